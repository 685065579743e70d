//! Cross-hatching: showing by the digits already on the board where a digit cannot go.

use crate::explain::sight;
use crate::grid::{Board, Cell, Digit, Layout, Rule, Unit, UnitKind};

/// A filled cell, and the open cells of one of its units, if any, that it is needed to keep its digit from.
#[derive(Clone, Debug)]
pub struct Hatch {
    pub blocker: Cell,
    /// `None` for a rule that makes cells differ, such as a cage or a knight's move.
    pub through: Option<Unit>,
    pub blocked: Vec<Cell>,
}

impl Hatch {
    /// The box or window that it fills.
    pub fn area(&self, layout: &Layout) -> Option<Unit> {
        let is_area = |&unit: &Unit| matches!(layout.kind(unit), UnitKind::Box | UnitKind::Window);
        self.through
            .filter(|unit| is_area(unit) && !self.blocked.is_empty())
    }

    /// The cells that it reaches by a rule of the whole grid, which has no sign to follow.
    pub fn leaps(&self, layout: &Layout) -> Vec<Cell> {
        let is_leap = |&cell: &Cell| match self.through {
            Some(unit) => layout.kind(unit) == UnitKind::Group,
            None => (layout.rule_between(self.blocker, cell))
                .and_then(Rule::constraint)
                .is_some_and(|rule| rule.cells.is_empty()),
        };
        self.blocked.iter().copied().filter(is_leap).collect()
    }
}

/// The filled cells that keep `digit` out of the cells `left`, which are the ones that the text names.
pub fn keep_out(board: &Board, digit: Digit, mut left: Vec<Cell>) -> Vec<Hatch> {
    let layout = board.layout();
    let mut reaches = Vec::new();
    for blocker in sight::blockers(board, digit, &left) {
        reaches.extend(layout.units_of(blocker).iter().map(|&unit| (blocker, unit)));
    }
    // A line is easier to follow than a box.
    reaches.sort_by_key(|&(_, unit)| !layout.is_line(unit));
    let caged = reaches
        .iter()
        .map(|&(blocker, _)| (blocker, None))
        .filter(|_| layout.has_rules());
    let reaches = Vec::from_iter(
        reaches
            .iter()
            .map(|&(blocker, unit)| (blocker, Some(unit)))
            .chain(caged),
    );
    let hatch = |(blocker, through): (Cell, Option<Unit>)| {
        let reached = through.map_or(layout.peers(blocker), |unit| layout.cells_of(unit));
        let is_reached = |cell: &mut Cell| reached.contains(cell);
        let blocked = left.extract_if(.., is_reached).collect();
        Hatch {
            blocker,
            through,
            blocked,
        }
    };
    reaches.into_iter().map(hatch).collect()
}
