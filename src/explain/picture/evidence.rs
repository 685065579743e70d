//! What to draw for a step. It reads a pattern's roles, facts, links and proof, and no finder's private shapes.

use std::collections::{BTreeMap, BTreeSet};

use super::hatching::{self, Hatch};
use super::look::Look;
use crate::explain::sight::{self, Premises};
use crate::grid::{Board, Cell, Mark, Unit};
use crate::logic::{
    Fact, Family, Inference, Link, LinkEnd, Part, Pattern, Proof, Role, Step, Technique,
};

/// More arrows than this, or the cross-hatching of more digits, hide the board that they explain.
const MOST_ARROWS: usize = 40;
const MOST_HATCHED: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub units: Vec<(Unit, Look)>,
    pub cells: BTreeMap<Cell, Look>,
    /// Cells that work as one, drawn with one outline.
    pub groups: Vec<(Vec<Cell>, Look)>,
    /// The candidates that the text says to pencil in.
    pub pencilled: BTreeSet<Mark>,
    /// The candidates that have a part in the argument.
    pub marks: BTreeMap<Mark, Look>,
    /// Marks that were ruled out before, which the argument needs to be.
    pub gone: BTreeSet<Mark>,
    /// Filled cells to look at.
    pub ringed: BTreeSet<Cell>,
    pub hatches: Vec<Hatch>,
    pub links: Vec<Link>,
    pub struck: BTreeSet<Mark>,
    pub placed: Vec<Mark>,
    /// The cells of a sum. One that it narrows shows what is left, and not only what goes.
    pub narrowed: Vec<Cell>,
    /// The places of the rules that the argument uses.
    pub clues: Vec<usize>,
    /// Whether the text says that cells see each other, which the key then explains.
    pub speaks_of_seeing: bool,
    /// What each look stands for here: a key of the table `key`.
    pub meanings: Vec<(Look, String)>,
}

impl Evidence {
    /// The argument of a step, without its conclusion.
    pub fn of(board: &Board, step: &Step) -> Self {
        if step.technique.family() == Family::Cages {
            return Self::of_sum(board, step);
        }
        let Premises { marks, gone, .. } = Premises::of(board, step);
        let mut evidence = Self::default();
        // A step on clues picks for itself what to show of its cells.
        if step.technique.family() != Family::Rules || step.technique == Technique::RulePointing {
            evidence.gone = gone;
        }
        let kept_out = sight::kept_out(board, step);
        let is_single = step.technique.family() == Family::Singles;
        let is_hatched = is_single || kept_out.len() <= MOST_HATCHED;
        for (digit, cells) in kept_out {
            let hatches = hatching::keep_out(board, digit, cells);
            evidence
                .ringed
                .extend(hatches.iter().map(|hatch| hatch.blocker));
            evidence
                .hatches
                .extend(hatches.into_iter().filter(|_| is_hatched));
        }
        if is_single {
            evidence.point_to(sight::regions(board, step));
        } else if step.technique.family() == Family::Rules {
            evidence.add_clues(board, step);
        } else {
            evidence.pencilled = marks;
            evidence.speaks_of_seeing = sight::speaks_of_seeing(step.technique);
            evidence.add_pattern(board, &step.pattern, step.technique.family());
        }
        // Facts are as weak as they can be, so they may name marks that the board no longer has.
        evidence
            .marks
            .retain(|mark, _| board.candidates(mark.cell).contains(mark.digit));
        evidence.cite_what_is_drawn(board.layout(), step);
        evidence
    }

    pub fn point_to(&mut self, units: impl IntoIterator<Item = Unit>) {
        self.units
            .extend(units.into_iter().map(|unit| (unit, Look::REGION)));
        self.means(Look::REGION, "region");
    }

    pub fn conclude(&mut self, board: &Board, step: &Step) {
        for mark in &step.eliminations {
            if self.narrowed.contains(&mark.cell) {
                self.pencil_in(board, mark.cell);
            }
        }
        self.struck.extend(&step.eliminations);
        self.placed.extend(&step.placements);
    }

    /// Another step on the same board shows just its candidates, or the unit in which it places a digit.
    pub fn add_aside(&mut self, board: &Board, step: &Step) {
        if step.technique.family() == Family::Singles {
            let units = sight::regions(board, step).into_iter();
            self.units.extend(units.map(|unit| (unit, Look::ASIDE)));
            self.ringed.append(&mut Self::of(board, step).ringed);
        } else if step.technique.family() == Family::Rules {
            self.add_clues_aside(step);
        } else if step.technique.family() == Family::Cages {
            let cells = step
                .pattern
                .parts_in(Role::Base)
                .flat_map(|base| base.cells.clone());
            let cells = Vec::from_iter(cells);
            self.narrowed.extend(&cells);
            self.groups.insert(0, (cells, Look::ASIDE));
        } else {
            for mark in Premises::of(board, step).marks {
                self.marks.entry(mark).or_insert(Look::ASIDE);
            }
        }
        self.means(Look::ASIDE, "aside");
    }

    /// Takes out whatever would single out a mark. If the argument runs through its cell, all candidates there stay.
    pub fn keep_back(&mut self, board: &Board, secret: Mark) {
        self.links.retain(|link| link.to != secret.into());
        let is_start = self.links.iter().any(|link| link.from == secret.into());
        if !is_start {
            self.marks.remove(&secret);
        }
        if self.pencilled.iter().any(|mark| mark.cell == secret.cell) {
            self.pencil_in(board, secret.cell);
        }
    }

    /// The first meaning that a look is given stands.
    pub fn means(&mut self, look: Look, meaning: &str) {
        if self.meanings.iter().all(|(known, _)| *known != look) {
            self.meanings.push((look, meaning.to_owned()));
        }
    }

    fn add_pattern(&mut self, board: &Board, pattern: &Pattern, family: Family) {
        let is_colouring = family == Family::Chains && pattern.parts_in(Role::On).next().is_some();
        let is_chain = !pattern.links.is_empty() && !is_colouring;
        if let Some(proof) = &pattern.proof {
            self.add_proof(proof);
        } else {
            // Narrower roles are drawn over the base, and a bridge's digits over the sets that it joins.
            let mut parts: Vec<_> = pattern.parts.iter().collect();
            parts.sort_by_key(|part| part.role);
            for same_role in parts.chunk_by(|a, b| a.role == b.role) {
                for (nth, part) in same_role.iter().enumerate() {
                    let look = Look::of(part.role, nth);
                    if !is_chain {
                        self.add_part(part, look, family);
                        self.marks
                            .extend(part_marks(board, part).map(|mark| (mark, look)));
                    } else if matches!(part.role, Role::Set | Role::Wing | Role::Pivot) {
                        // The links say what each candidate does, so a part only tints its cells.
                        self.add_part(part, look, family);
                    }
                }
            }
        }
        if is_chain {
            self.add_chain(board, pattern);
        }
        if pattern.links.len() <= MOST_ARROWS {
            self.links.clone_from(&pattern.links);
        }
    }

    fn add_part(&mut self, part: &Part, look: Look, family: Family) {
        self.means(look, &format!("{}.{}", family.id(), part.role.id()));
        match part.role {
            Role::Set => self.groups.push((part.cells.clone(), look)),
            // These say where the cells lie, which the cells show well enough.
            Role::Wing | Role::Extra | Role::Pivot => {}
            _ => self
                .units
                .extend(part.units.iter().map(|&unit| (unit, look))),
        }
        if !matches!(part.role, Role::Bridge | Role::Cover | Role::Set) {
            self.cells
                .extend(part.cells.iter().map(|&cell| (cell, look)));
        }
    }

    /// A strong link reads "not this, so that", and a weak one "this, so not that".
    fn add_chain(&mut self, board: &Board, pattern: &Pattern) {
        for fact in pattern.facts.iter().filter(|_| pattern.proof.is_none()) {
            if let Fact::Unit { unit, .. } = *fact {
                sight::push_new(&mut self.units, (unit, Look::LINKED));
            }
        }
        let first = &pattern.links[0];
        let mut starts: Vec<_> = marks_of(&first.from).collect();
        starts.extend(
            pattern
                .parts_in(Role::On)
                .flat_map(|case| part_marks(board, case)),
        );
        self.marks
            .extend(starts.into_iter().map(|mark| (mark, Look::START)));
        for link in &pattern.links {
            let look = if link.strong { Look::ON } else { Look::OFF };
            for mark in marks_of(&link.to) {
                self.marks.entry(mark).or_insert(look);
            }
        }
        self.means(Look::START, if first.strong { "start" } else { "supposed" });
        self.means(Look::OFF, "false");
        self.means(Look::ON, "true");
        self.means(Look::LINKED, "linked");
    }

    /// A proof's outermost line: what is assumed, what follows, and where nothing is left.
    fn add_proof(&mut self, proof: &Proof) {
        for inference in &proof.inferences {
            match inference {
                Inference::Forced { mark, because } => {
                    self.marks.extend(
                        sight::options(because)
                            .into_iter()
                            .map(|option| (option, Look::OFF)),
                    );
                    self.marks.insert(*mark, Look::ON);
                }
                Inference::Narrowed { clue, removed, .. } => {
                    self.cite_clue(clue);
                    self.marks
                        .extend(removed.iter().map(|&mark| (mark, Look::OFF)));
                }
                Inference::Refuted(inner) => _ = self.marks.insert(inner.assumed, Look::OFF),
            }
        }
        match proof.impossible {
            Fact::Cell { cell, .. } => self.groups.push((vec![cell], Look::DEAD_END)),
            Fact::Unit { unit, .. } => self.units.push((unit, Look::DEAD_END)),
        }
        let lost = sight::options(&proof.impossible).into_iter();
        self.marks.extend(lost.map(|mark| (mark, Look::DEAD_END)));
        self.marks.insert(proof.assumed, Look::START);
        self.cells.insert(proof.assumed.cell, Look::START);
        self.means(Look::START, "supposed");
        self.means(Look::OFF, "false");
        self.means(Look::ON, "true");
        self.means(Look::DEAD_END, "dead_end");
    }
}

fn part_marks(board: &Board, part: &Part) -> impl Iterator<Item = Mark> {
    let in_cell = |&cell: &Cell| {
        (board.candidates(cell) & part.digits)
            .iter()
            .map(move |digit| Mark::new(cell, digit))
    };
    part.cells.iter().flat_map(in_cell)
}

pub fn marks_of(end: &LinkEnd) -> impl Iterator<Item = Mark> {
    end.cells.iter().map(|&cell| Mark::new(cell, end.digit))
}
