//! What the digits on the board show a player who has no pencil marks.

use crate::grid::{Board, Cell, Digit, DigitSet};

/// The digits in a cell's peers.
pub fn seen(board: &Board, cell: Cell) -> DigitSet {
    board.layout().peers(cell).iter().map(|&peer| board.digit(peer)).filter(|&digit| digit != 0).collect()
}

/// A few cells that hold `digit` and keep it from as many of `cells` as the board does, in reading order.
pub fn blockers(board: &Board, digit: Digit, mut cells: Vec<Cell>) -> Vec<Cell> {
    let layout = board.layout();
    let holders = layout.cells().filter(|&cell| board.digit(cell) == digit);
    let reach = |holder, cells: &[Cell]| cells.iter().filter(|cell| layout.peers(holder).contains(cell)).count();
    let mut chosen = Vec::new();
    while let Some((1.., widest)) = holders.clone().map(|holder| (reach(holder, &cells), holder)).max() {
        cells.retain(|cell| !layout.peers(widest).contains(cell));
        chosen.push(widest);
    }
    chosen.sort_unstable();
    chosen
}
