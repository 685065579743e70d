//! Steps as they are taught: with only the eliminations that are needed, and no further than the proof of the digit.

use super::Reveal;
use crate::grid::{Board, Mark, Unit};
use crate::logic::hint::{apply_step, needed_steps};
use crate::logic::{Fact, Family, Role, Step, Technique};
use crate::{Error, Result};

pub struct Lesson {
    /// One for each of the steps given.
    pub steps: Vec<Step>,
    /// The position before each step, had the player struck only what the lesson shows.
    pub boards: Vec<Board>,
    /// How many of the steps are told. The last of these places the digit, if the way does.
    pub told: usize,
}

impl Lesson {
    pub fn new(start: &Board, steps: &[Step]) -> Self {
        let mut steps = match steps {
            [] | [_] => steps.to_vec(),
            _ => needed_steps(start, steps),
        };
        let (mut board, mut boards) = (start.clone(), Vec::new());
        for step in &mut steps {
            refit(step, &board);
            boards.push(board.clone());
            apply_step(&mut board, step).expect("steps fill only open cells");
        }
        let mut told = steps.len();
        if let Some(&goal) = steps.last().and_then(|last| last.placements.first())
            && let Some(index) = steps.iter().position(|step| proves(step, goal))
        {
            steps[index].placements = vec![goal];
            steps[index].eliminations.clear();
            told = index + 1;
        }
        Self {
            steps,
            boards,
            told,
        }
    }

    /// Checks a step's number.
    pub fn index(&self, number: i64) -> Result<usize> {
        let count = self.steps.len();
        let index = usize::try_from(number).ok().filter(|&index| index < count);
        index.ok_or_else(|| {
            Error::Invalid(format!(
                "there is no step {number}: this hint has {count}, from 0"
            ))
        })
    }

    /// What a level of the whole means for one step. The pattern of a hint keeps back only the digit at its end.
    pub fn reveal_at(&self, index: usize, reveal: Reveal) -> Reveal {
        match reveal {
            Reveal::Pattern if index + 1 < self.told => Reveal::Answer,
            _ => reveal,
        }
    }
}

/// Whether a step that only eliminates has shown on its way that `goal` is true.
fn proves(step: &Step, goal: Mark) -> bool {
    let pattern = &step.pattern;
    if step.technique == Technique::BivalueUniversalGrave {
        let mut extras = pattern.parts_in(Role::Extra);
        return extras
            .all(|part| part.cells == [goal.cell] && part.digits.only() == Some(goal.digit));
    }
    match &pattern.links[..] {
        [first, .., last] if first.strong && last.strong => {
            let is_colouring = pattern.parts_in(Role::On).next().is_some();
            !is_colouring && first.from == goal.into() && last.to == first.from
        }
        _ => false,
    }
}

/// Fits a pattern to the eliminations that are told. It regains the candidates that untold ones had taken from it,
/// which its facts allow for, and loses a unit in which it now clears nothing.
fn refit(step: &mut Step, board: &Board) {
    let pattern = &mut step.pattern;
    match step.technique.family() {
        family
            if matches!(family, Family::Intersections | Family::Fish)
                || step.technique == Technique::RulePointing =>
        {
            let mut places = Vec::new();
            for fact in &pattern.facts {
                if let Fact::Unit { digit, cells, .. } = fact {
                    places.extend(
                        cells
                            .iter()
                            .filter(|&&cell| board.candidates(cell).contains(*digit)),
                    );
                }
            }
            places.retain(|cell| pattern.parts.iter().all(|part| !part.cells.contains(cell)));
            if let Some(base) = pattern.parts.first_mut() {
                base.cells.append(&mut places);
                base.cells.sort_unstable();
                base.cells.dedup();
            }
        }
        Family::Uniqueness if step.technique != Technique::BivalueUniversalGrave => {
            if let [base, roof, ..] = &mut pattern.parts[..] {
                for &cell in &roof.cells {
                    roof.digits |= board.candidates(cell) - base.digits;
                }
            }
        }
        Family::Subsets => {
            let is_cleared = |unit: &Unit| {
                let mut victims = step.eliminations.iter();
                victims.any(|mark| board.layout().units_of(mark.cell).contains(unit))
            };
            for base in pattern
                .parts
                .iter_mut()
                .filter(|base| base.units.iter().any(is_cleared))
            {
                base.units.retain(is_cleared);
            }
        }
        _ => {}
    }
}
