//! The way from a position to its next digit.

use super::Step;
use crate::grid::{Board, Cell, Mark, Unit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The position that the hint speaks of.
    pub board: Board,
    pub kind: HintKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HintKind {
    /// `steps` ends by placing `mark`. `region` is the unit to look at first.
    Placement {
        mark: Mark,
        region: Unit,
        steps: Vec<Step>,
    },
    Mistake(Mistake),
    Solved,
    Stuck,
    Ambiguous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// The cell's entry is wrong.
    Entry(Cell),
    /// This true mark was struck.
    Struck(Mark),
}
