//! What one sum rules out, with the help of its neighbours.

use super::group::Group;
use crate::grid::{Candidates, Cell, CellSet, Digit, DigitSet, MAX_SIZE, Mark, Unit};
use crate::logic::{Pattern, Role, Variant};
use crate::sums::each_combination;

/// Something that sees all the open cells of a sum, and so may spoil some of its combinations.
#[derive(Clone, Copy)]
pub enum Neighbour<'a> {
    Group(&'a Group),
    Cell(Cell),
    /// The unit has no other place for the digit.
    Need(Unit, Digit),
}

#[derive(Clone)]
pub struct Argument<'a> {
    pub subject: &'a Group,
    pub neighbours: Vec<Neighbour<'a>>,
    /// A digit that the sum must have, and so takes from other cells. Without one, the sum narrows its own cells.
    pub pointing: Option<Digit>,
}

/// What the ways to make a sum have in them.
pub struct Outcome {
    /// By the sum's cells.
    pub kept: [DigitSet; MAX_SIZE],
    /// The digits of every way. It is worked out only with neighbours, or for pointing.
    pub needed: DigitSet,
}

impl<'a> Argument<'a> {
    pub fn alone(subject: &'a Group) -> Self {
        let (neighbours, pointing) = (Vec::new(), None);
        Self {
            subject,
            neighbours,
            pointing,
        }
    }

    pub fn outcome<const W: usize>(&self, grid: &Candidates<W>, options: &[DigitSet]) -> Outcome {
        if self.neighbours.is_empty() && self.pointing.is_none() {
            let kept = self.subject.terms.narrow(&self.subject.gather(options));
            let needed = DigitSet::EMPTY;
            return Outcome { kept, needed };
        }
        self.by_combinations(grid, options)
    }

    pub fn by_combinations<const W: usize>(
        &self,
        grid: &Candidates<W>,
        options: &[DigitSet],
    ) -> Outcome {
        let (own, cells) = (self.subject.gather(options), self.subject.terms.cells());
        let (mut kept, mut needed) = ([DigitSet::EMPTY; MAX_SIZE], grid.layout().digits());
        let is_whole =
            each_combination(&own[..cells.len()], self.subject.total(), |set, shares| {
                if self.neighbours.iter().all(|one| one.allows(set, options)) {
                    needed &= set;
                    kept.iter_mut()
                        .zip(shares)
                        .for_each(|(kept, &share)| *kept |= share);
                }
            });
        if !is_whole {
            (kept, needed) = (own, DigitSet::EMPTY);
        }
        for neighbour in &self.neighbours {
            if let Neighbour::Need(unit, digit) = *neighbour {
                for (kept, &cell) in kept.iter_mut().zip(cells) {
                    if !grid.cells_of(unit).contains(cell) {
                        *kept = kept.without(digit);
                    }
                }
            }
        }
        Outcome { kept, needed }
    }

    /// The candidates that it rules out.
    pub fn victims<const W: usize>(&self, grid: &Candidates<W>, outcome: &Outcome) -> Vec<Mark> {
        let cells = self.subject.terms.cells().iter().copied().zip(outcome.kept);
        match self.pointing {
            None => {
                let lost = |(cell, kept)| grid.marks(CellSet::of(cell), grid.at(cell) - kept);
                cells
                    .filter(|&(cell, kept)| !grid.at(cell).is_subset(kept))
                    .flat_map(lost)
                    .collect()
            }
            Some(digit) if outcome.needed.contains(digit) => {
                let places = cells
                    .filter(|(_, kept)| kept.contains(digit))
                    .map(|it| it.0);
                let seeing = grid.common_peers(places.collect()) - self.subject.open();
                grid.marks_of(digit, seeing).collect()
            }
            Some(_) => Vec::new(),
        }
    }

    pub fn sketch<const W: usize>(&self, grid: &Candidates<W>, variant: Variant) -> Pattern {
        let Group { clue, terms, .. } = self.subject;
        let (added, subtracted) = terms.cells().split_at(terms.added);
        let units = clue.units.iter().copied();
        let mut pattern =
            Pattern::variant(variant).part_in(Role::Base, units, added.to_vec(), self.pointing);
        pattern.clues.push(clue.clone());
        if !subtracted.is_empty() {
            pattern = pattern.part(Role::Extra, subtracted.to_vec(), []);
        }
        for &neighbour in &self.neighbours {
            pattern = match neighbour {
                Neighbour::Cell(cell) => pattern.part(Role::Pivot, [cell], []),
                Neighbour::Need(unit, digit) => {
                    let places = grid.cells_of(unit) & self.subject.open();
                    pattern.part_in(Role::Bridge, [unit], places, [digit])
                }
                Neighbour::Group(group) => {
                    pattern.clues.push(group.clue.clone());
                    pattern.part(Role::Wing, group.terms.cells().to_vec(), [])
                }
            };
        }
        pattern
    }

    /// The argument of a pattern, whose clues have these groups.
    pub fn of(pattern: &Pattern, groups: &'a [Group]) -> Option<Self> {
        let (subject, mut others) = (groups.first()?, groups[1..].iter());
        let neighbours = pattern.parts.iter().filter_map(|part| match part.role {
            Role::Wing => others.next().map(Neighbour::Group),
            Role::Pivot => part.cells.first().copied().map(Neighbour::Cell),
            Role::Bridge => Some(Neighbour::Need(*part.units.first()?, part.digits.only()?)),
            _ => None,
        });
        Some(Self {
            subject,
            neighbours: neighbours.collect(),
            pointing: pattern.parts.first()?.digits.only(),
        })
    }
}

impl Neighbour<'_> {
    /// Whether it bears on a sum with these open cells. In another position than its own, it may not.
    pub fn is_beside<const W: usize>(self, grid: &Candidates<W>, open: CellSet<W>) -> bool {
        match self {
            Self::Cell(cell) => grid.common_peers(open).contains(cell),
            Self::Group(group) => group.open().is_subset(grid.common_peers(open)),
            Self::Need(unit, digit) => {
                let mut elsewhere = (grid.cells_of(unit) - open).iter();
                elsewhere.all(|cell| !grid.options(cell).contains(digit))
            }
        }
    }

    pub fn allows(self, combination: DigitSet, options: &[DigitSet]) -> bool {
        match self {
            Self::Cell(cell) => !options[cell.index()].is_subset(combination),
            Self::Need(_, digit) => combination.contains(digit),
            Self::Group(group) => {
                let left = group.gather(options).map(|digits| digits - combination);
                let (count, mut has_a_way) = (group.terms.cells().len(), false);
                let is_whole =
                    each_combination(&left[..count], group.total(), |_, _| has_a_way = true);
                has_a_way || !is_whole
            }
        }
    }
}
