//! What to draw for a step on clues, and which rules any argument rests on. Their signs stand out, and their
//! sentences go with the key.

use super::evidence::Evidence;
use super::look::Look;
use crate::explain::sight;
use crate::grid::{Board, Cell, Layout, Mark, Rule, Unit, UnitKind};
use crate::logic::find::clues::Working;
use crate::logic::{Link, Part, Role, Step, Technique, Variant};
use crate::sums::Clue;

/// More arrows than this, from a unit's places to what they rule out, would hide those marks.
const MOST_POINTED: usize = 6;

impl Evidence {
    pub(super) fn add_clues(&mut self, board: &Board, step: &Step) {
        let pattern = &step.pattern;
        pattern.clues.iter().for_each(|clue| self.cite_clue(clue));
        let Some(working) = Working::of(board, step) else {
            return;
        };
        for part in &pattern.parts {
            self.add_clue_part(board, step, part, &working);
        }
        if step.technique == Technique::RulePointing {
            return;
        }
        for &cell in &working.open {
            let is_placed = step.placements.iter().any(|mark| mark.cell == cell);
            let left = working.options[cell.index()];
            let denied = board.layout().digits() - left;
            // To ring all that such a cell sees would cover the board.
            if denied.len() > left.len() && !is_placed {
                self.pencil_in(board, cell);
            } else {
                self.show_limits(board, cell, denied, is_placed);
            }
        }
        self.narrowed = working.open;
    }

    fn add_clue_part(&mut self, board: &Board, step: &Step, part: &Part, working: &Working) {
        let (look, meaning) = match (part.role, &part.units[..]) {
            (Role::Cover, _) => (Look::COVER, "rules.cover"),
            (_, [_, ..]) => (Look::COVER, "rules.places"),
            (Role::Pivot, _) => (Look::PIVOT, "rules.pivot"),
            (Role::Wing, _) if step.technique != Technique::RulePointing => {
                (Look::WING.dashed(), "rules.wing")
            }
            _ => (Look::BASE, "rules.base"),
        };
        self.means(look, meaning);
        self.units
            .extend(part.units.iter().map(|&unit| (unit, look)));
        if part.units.is_empty() {
            self.groups.push((cells_told(step, part), look));
        } else if part.role == Role::Cover {
            self.groups.push((part.cells.clone(), look));
        }
        for &cell in &part.cells {
            let mut digits = part.digits & board.candidates(cell);
            if part.units.is_empty() {
                digits &= working.kept[cell.index()];
            }
            let marks = digits.iter().map(|digit| (Mark::new(cell, digit), look));
            self.marks.extend(marks);
            if part.role == Role::Pivot {
                self.pencil_in(board, cell);
            }
        }
    }

    /// A lesser step on clues shows only their cells.
    pub(super) fn add_clues_aside(&mut self, step: &Step) {
        let pattern = &step.pattern;
        pattern.clues.iter().for_each(|clue| self.cite_clue(clue));
        for base in pattern.parts_in(Role::Base) {
            let cells = cells_told(step, base);
            self.narrowed.extend(&cells);
            self.groups.insert(0, (cells, Look::ASIDE));
        }
    }

    /// Arrows from each place of a unit's digit to the marks that it rules out only by a rule.
    pub(super) fn point_at_victims(&mut self, layout: &Layout, step: &Step) {
        let mut links = Vec::new();
        for base in step.pattern.parts_in(Role::Base) {
            let marks = |&cell: &Cell| base.digits.iter().map(move |it| Mark::new(cell, it));
            for from in base.cells.iter().flat_map(marks) {
                let is_unusual = |to: &&Mark| {
                    let mut shared = layout.shared_units(from.cell, to.cell);
                    from.cell != to.cell && (from.digit != to.digit || shared.next().is_none())
                };
                let victims = step.eliminations.iter().filter(is_unusual);
                links.extend(victims.map(|&to| Link {
                    from: from.into(),
                    to: to.into(),
                    strong: false,
                }));
            }
        }
        if links.len() <= MOST_POINTED {
            self.links.extend(links);
        }
    }

    /// The rules through which the marks of a pattern see those that it removes.
    fn cite_reach(&mut self, layout: &Layout, step: &Step) {
        for mark in Vec::from_iter(self.marks.keys().copied()) {
            let victims = step.eliminations.iter();
            for victim in victims.filter(|it| it.digit == mark.digit && it.cell != mark.cell) {
                self.cite_between(layout, mark.cell, victim.cell);
            }
        }
    }

    pub(super) fn cite_clue(&mut self, clue: &Clue) {
        for &rule in &clue.rules {
            sight::push_new(&mut self.clues, rule);
        }
    }

    /// Finds the rules behind the units, the cross-hatching, the links and the eliminations.
    pub(super) fn cite_what_is_drawn(&mut self, layout: &Layout, step: &Step) {
        if !layout.has_constraints() {
            return;
        }
        self.cite_reach(layout, step);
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

/// A rule that speaks of each cell by itself may have cells all over the grid, so only those that it narrows are shown.
fn cells_told(step: &Step, part: &Part) -> Vec<Cell> {
    let results = step.eliminations.iter().chain(&step.placements);
    let is_told = |&cell: &Cell| results.clone().any(|mark| mark.cell == cell);
    let mut cells = part.cells.clone();
    cells.retain(|cell| step.pattern.variant != Variant::Cell || is_told(cell));
    cells
}
