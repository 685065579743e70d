//! Cross-hatching: showing a fact by the digits already on the board, as a player without pencil marks sees it.

use crate::grid::{Board, Cell, Mark, Unit};
use crate::logic::Fact;

/// A filled cell, and the open cells of one of its units that it keeps its digit from.
#[derive(Clone, Debug)]
pub struct Hatch {
    pub blocker: Cell,
    pub through: Unit,
    pub blocked: Vec<Cell>,
}

/// A few filled cells that rule out all that the fact does, or `None` if it takes pencil marks to see that.
pub fn explain(board: &Board, fact: &Fact) -> Option<Vec<Hatch>> {
    let mut left = ruled_out(board, fact);
    let mut hatches = Vec::new();
    while let Some(&mark) = left.first() {
        let hatch = widest_hatch(board, mark, &left)?;
        left.retain(|other| other.digit != mark.digit || !hatch.blocked.contains(&other.cell));
        hatches.push(hatch);
    }
    Some(hatches)
}

fn ruled_out(board: &Board, fact: &Fact) -> Vec<Mark> {
    let layout = board.layout();
    let marks: Vec<_> = match fact {
        Fact::Cell { cell, digits } => {
            (layout.digits() - *digits).iter().map(|digit| Mark::new(*cell, digit)).collect()
        }
        Fact::Unit { unit, digit, cells } => {
            let others = layout.cells_of(*unit).iter().filter(|cell| !cells.contains(cell));
            others.map(|&cell| Mark::new(cell, *digit)).collect()
        }
    };
    marks.into_iter().filter(|mark| board.digit(mark.cell) == 0).collect()
}

/// Of the hatches that rule out `mark`, the one that takes the most of `left` with it; a line, if that is as good.
fn widest_hatch(board: &Board, mark: Mark, left: &[Mark]) -> Option<Hatch> {
    let layout = board.layout();
    let hatches = layout.units_of(mark.cell).iter().filter_map(|&through| {
        let cells = layout.cells_of(through);
        let blocker = *cells.iter().find(|&&cell| board.digit(cell) == mark.digit)?;
        let blocked = left.iter().filter(|other| other.digit == mark.digit && cells.contains(&other.cell));
        Some(Hatch { blocker, through, blocked: blocked.map(|other| other.cell).collect() })
    });
    hatches.max_by_key(|hatch| (hatch.blocked.len(), layout.is_line(hatch.through)))
}
