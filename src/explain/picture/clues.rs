//! The rules that an argument rests on, whose signs then stand out and whose sentences go with the key.

use super::evidence::Evidence;
use super::look::Look;
use crate::explain::sight;
use crate::grid::{Board, Cell, Layout, Rule, Unit, UnitKind};

impl Evidence {
    /// Finds the rules behind the units, the cross-hatching and the links that are drawn.
    pub(super) fn cite_what_is_drawn(&mut self, layout: &Layout) {
        if !layout.has_constraints() {
            return;
        }
        for (unit, _) in self.units.clone() {
            self.cite_unit(layout, unit);
        }
        for hatch in self.hatches.clone() {
            for &cell in &hatch.blocked {
                self.cite_between(layout, hatch.blocker, cell);
            }
        }
        for link in self.links.clone() {
            if link.from.digit == link.to.digit {
                self.cite_between(layout, link.from.cells[0], link.to.cells[0]);
            }
        }
    }

    /// The rules that an entry breaks, by itself or with its twins.
    pub(super) fn show_broken(&mut self, board: &Board, cell: Cell) {
        for piece in board.broken_pieces() {
            let faulty = board.at_fault(piece);
            if faulty.contains(&cell) {
                self.groups.push((faulty, Look::DEAD_END));
                self.means(Look::DEAD_END, "broken_rule");
                sight::push_new(&mut self.clues, piece.rule);
            }
        }
        for twin in self.ringed.clone() {
            self.cite_between(board.layout(), twin, cell);
        }
    }

    /// What makes two cells see each other, unless the grid alone does.
    pub(super) fn cite_between(&mut self, layout: &Layout, one: Cell, other: Cell) {
        match (
            layout.shared_units(one, other).next(),
            layout.rule_between(one, other),
        ) {
            (Some(unit), _) => self.cite_unit(layout, unit),
            (None, Some(rule)) => self.cite(layout, |other| other == rule),
            (None, None) => {}
        }
    }

    fn cite_unit(&mut self, layout: &Layout, unit: Unit) {
        if layout.kind(unit) == UnitKind::Group {
            self.cite(layout, |rule| rule.id() == "disjoint_groups");
        }
    }

    fn cite(&mut self, layout: &Layout, is_meant: impl Fn(&Rule) -> bool) {
        if let Some(place) = layout.rules().iter().position(is_meant) {
            sight::push_new(&mut self.clues, place);
        }
    }
}
