//! What lies behind a step on clues, for words and pictures.

use super::knot::Knot;
use crate::grid::{Board, Cell, DigitSet};
use crate::logic::{Fact, Step};

pub struct Working {
    pub knot: Knot,
    /// For every cell, its digit or what the step's facts leave it.
    pub options: Vec<DigitSet>,
    /// The same, once the knot has narrowed its cells.
    pub kept: Vec<DigitSet>,
    /// The cells of the knot that are not filled.
    pub open: Vec<Cell>,
}

impl Working {
    /// `None` if the step does not fit the board.
    pub fn of(board: &Board, step: &Step) -> Option<Self> {
        let layout = board.layout();
        let (knot, mut options) = (
            Knot::of(layout, &step.pattern)?,
            vec![layout.digits(); layout.cell_count()],
        );
        for fact in &step.pattern.facts {
            if let Fact::Cell { cell, digits } = *fact {
                options[cell.index()] = digits;
            }
        }
        let (mut kept, mut open) = (options.clone(), knot.cells.clone());
        knot.narrow(&mut kept, &mut |_| {})?;
        open.retain(|&cell| board.digit(cell) == 0);
        Some(Self {
            knot,
            options,
            kept,
            open,
        })
    }
}
