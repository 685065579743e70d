//! The way to a digit in a puzzle with rules.
//!
//! Such a grid starts with nearly all its candidates, and hundreds may go before a digit appears. So the ladder is first
//! climbed with sketches of steps, noting which one removes each mark. Then the notes are followed back from the digit,
//! and only the steps that are met on the way get their facts, for only the marks that are wanted of them.

use super::effort::Player;
use super::goal::Goal;
use super::replay::{pared, settle, tidy};
use super::request::Prefer;
use super::scout::Scout;
use super::steps::{cost, denied};
use crate::grid::{Candidates, Cell, DigitSet, Mark};
use crate::logic::find::{contradiction, sketches};
use crate::logic::{Climber, Difficulty, Fact, Family, Findings, Step, Technique, TechniqueSet};
use crate::{Result, Stop};

/// Of the steps that end a way, so many are followed back.
const ENDS_COMPARED: usize = 6;
/// A natural hint weighs any step up to this difficulty against several easier ones.
const WELL_KNOWN: Difficulty = Difficulty(30);

pub struct Quest {
    pub techniques: TechniqueSet,
    pub goal: Goal,
    pub prefer: Prefer,
    pub after: Option<Cell>,
    /// Whether the way may fill other cells, and nest its proofs.
    pub is_free: bool,
}

/// The steps to the goal. `None` if the techniques do not get there.
pub fn way<const W: usize>(
    start: &Candidates<W>,
    quest: &Quest,
    stop: Stop,
) -> Result<Option<Vec<Step>>> {
    let (mut way, mut grid) = (best_way(start, quest, stop)?, start.clone());
    for step in way.iter_mut().flatten() {
        sketches::own_up_to_marks(&grid, step);
        step.apply_to(&mut grid);
    }
    Ok(way)
}

fn best_way<const W: usize>(
    start: &Candidates<W>,
    quest: &Quest,
    stop: Stop,
) -> Result<Option<Vec<Step>>> {
    let techniques = quest.techniques.for_layout(start.layout());
    let (mut ways, hardest) = Trace::new(start, quest, stop).run(None)?;
    let ceiling = match quest.prefer {
        Prefer::Easiest => hardest,
        Prefer::Natural => hardest.max(WELL_KNOWN),
    };
    let shortest = ways.iter().map(Vec::len).min().unwrap_or(0);
    if shortest > 1 && hardest < Technique::Contradiction.difficulty() {
        ways.extend(Trace::new(start, quest, stop).run(Some(ceiling))?.0);
    }
    if quest.prefer == Prefer::Natural {
        let player = Player::new(start, quest.after);
        let effort = |way: &Vec<Step>| (player.total(way), player.distance(&way[way.len() - 1]));
        let Some(way) = ways.into_iter().min_by_key(effort) else {
            return Ok(None);
        };
        return pared(start, way, techniques, stop).map(Some);
    }
    let Some(way) = ways
        .into_iter()
        .min_by_key(|way| way.iter().map(cost).sum::<usize>())
    else {
        return Ok(None);
    };
    let settled = settle(start, &way, techniques, &mut Scout::new(start, stop))?;
    Ok(Some(settled.unwrap_or_else(|| tidy(start, way))))
}

struct Trace<'a, const W: usize> {
    quest: &'a Quest,
    /// The start, and the position after each round.
    positions: Vec<Candidates<'a, W>>,
    /// Each with the position where it was found.
    taken: Vec<(usize, Step)>,
    /// By mark, the first step that removed or placed it, counted from 1.
    removers: Vec<usize>,
    /// Proofs that are found but not yet taken, the shortest last.
    proofs: Vec<(usize, Step)>,
    stop: Stop<'a>,
}

impl<'a, const W: usize> Trace<'a, W> {
    fn new(start: &Candidates<'a, W>, quest: &'a Quest, stop: Stop<'a>) -> Self {
        Self {
            quest,
            positions: vec![start.clone()],
            taken: Vec::new(),
            removers: vec![0; start.layout().size().pow(3)],
            proofs: Vec::new(),
            stop,
        }
    }

    /// A few ways, and the hardest step that was taken to find them. Each round takes the easiest steps that there
    /// are, or with a `ceiling`, all those up to it.
    fn run(mut self, ceiling: Option<Difficulty>) -> Result<(Vec<Vec<Step>>, Difficulty)> {
        let Quest {
            techniques,
            goal,
            is_free,
            ..
        } = *self.quest;
        let mut climber = Climber::new(&self.positions[0], techniques);
        let singles: TechniqueSet = techniques.singles(self.positions[0].layout()).collect();
        let mut glance = Climber::new(&self.positions[0], singles);
        let (mut found, mut hardest) = (Findings::steps(usize::MAX, self.stop), Difficulty(0));
        loop {
            let now = self.positions.len() - 1;
            let (grid, mut steps) = (&self.positions[now], Vec::new());
            let is_useful =
                |step: &Step| is_free || step.placements.is_empty() || goal.is_met_by(step, grid);
            let mut gather = |found: &mut Findings| {
                steps.extend(found.take_steps().into_iter().filter(is_useful));
                !steps.is_empty() && ceiling.is_none()
            };
            let has_singles = ceiling.is_none()
                && glance.climb(
                    grid,
                    Technique::NakedSingle.difficulty(),
                    &mut found,
                    &mut gather,
                );
            if !has_singles {
                climber.climb(
                    grid,
                    ceiling.unwrap_or(Difficulty(u8::MAX)),
                    &mut found,
                    gather,
                );
            }
            self.stop.check()?;
            let mut steps = Vec::from_iter(steps.into_iter().map(|step| (now, step)));
            if steps.is_empty()
                && ceiling.is_none()
                && techniques.contains(Technique::Contradiction)
            {
                steps = self.next_proofs()?;
            }
            if steps.is_empty() {
                return Ok((Vec::new(), hardest));
            }
            let difficulties = steps.iter().map(|(_, step)| step.difficulty);
            hardest = difficulties.fold(hardest, Difficulty::max);
            let ends = steps
                .iter()
                .filter(|(at, step)| goal.is_met_by(step, &self.positions[*at]));
            let ways = ends.take(ENDS_COMPARED).map(|end| self.back_from(end));
            let ways = Vec::from_iter(ways);
            if !ways.is_empty() {
                return Ok((ways, hardest));
            }
            self.take_round(steps);
        }
    }

    /// The shortest proofs that still remove something. The others wait, as these may be enough.
    fn next_proofs(&mut self) -> Result<Vec<(usize, Step)>> {
        let now = self.positions.len() - 1;
        let grid = &self.positions[now];
        self.proofs
            .retain(|(_, proof)| grid.has(proof.eliminations[0]));
        if self.proofs.is_empty() {
            let plain = contradiction::plain(grid, self.stop)?;
            if plain.is_empty() && self.quest.is_free {
                let nested = contradiction::breakthrough(grid, self.stop)?;
                return Ok(nested.into_iter().map(|step| (now, step)).collect());
            }
            self.proofs
                .extend(plain.into_iter().map(|step| (now, step)));
            self.proofs
                .sort_by_key(|(_, proof)| std::cmp::Reverse(proof.difficulty));
        }
        let shortest = self.proofs.last().map(|(_, proof)| proof.difficulty);
        let longer = self
            .proofs
            .partition_point(|(_, proof)| Some(proof.difficulty) != shortest);
        Ok(self.proofs.split_off(longer))
    }

    fn take_round(&mut self, steps: Vec<(usize, Step)>) {
        let mut grid = self.positions[self.positions.len() - 1].clone();
        for (found_at, step) in steps {
            // Once a cell of its clues is filled it is another step, which the next round finds.
            let mut cells = step.pattern.parts.iter().flat_map(|part| &part.cells);
            if !step.pattern.clues.is_empty()
                && cells.any(|&cell| grid.digit(cell) != self.positions[found_at].digit(cell))
            {
                continue;
            }
            let mut gone = step.eliminations.clone();
            for &Mark { cell, digit } in &step.placements {
                gone.extend(grid.marks(crate::grid::CellSet::of(cell), grid.at(cell)));
                gone.extend(grid.marks(grid.peers(cell), DigitSet::of(digit)));
            }
            for mark in gone.into_iter().filter(|&mark| grid.has(mark)) {
                self.removers[grid.number_of(mark)] = self.taken.len() + 1;
            }
            step.apply_to(&mut grid);
            self.taken.push((found_at, step));
        }
        self.positions.push(grid);
    }

    /// The steps that `end` needs, in the order in which they were taken, and then itself.
    fn back_from(&self, end: &(usize, Step)) -> Vec<Step> {
        let mut wanted = vec![Vec::new(); self.taken.len()];
        let last = match self.quest.goal {
            Goal::Remove(mark) | Goal::Exclude(mark) if end.1.placements.is_empty() => vec![mark],
            _ => end.1.eliminations.clone(),
        };
        let mut way = vec![self.justified(end, last, &mut wanted)];
        for (index, taken) in self.taken.iter().enumerate().rev() {
            let marks = std::mem::take(&mut wanted[index]);
            if !marks.is_empty() {
                way.push(self.justified(taken, marks, &mut wanted));
            }
        }
        way.reverse();
        way
    }

    /// The step with facts enough to remove `marks`. What those need of each earlier step is added to `wanted`.
    fn justified(
        &self,
        (found_at, step): &(usize, Step),
        marks: Vec<Mark>,
        wanted: &mut [Vec<Mark>],
    ) -> Step {
        let (start, grid) = (&self.positions[0], &self.positions[*found_at]);
        let remover = |mark| self.removers[start.number_of(mark)];
        // A step that is not yet wanted is dearer than any that is, and a late one is likely to need more than an early one.
        let price = |mark| match remover(mark) {
            0 => 0,
            number => number + wanted.len() * usize::from(wanted[number - 1].is_empty()),
        };
        let step = match step.technique.family() {
            Family::Cages | Family::Rules => {
                sketches::explain(grid, step, Some(&marks), &price).expect("it was found there")
            }
            _ if step.placements.is_empty() => Step {
                eliminations: marks,
                ..step.clone()
            },
            _ => step.clone(),
        };
        for fact in &step.pattern.facts {
            let needed = match *fact {
                Fact::Cell { cell, .. } if grid.digit(cell) != 0 => {
                    vec![Mark::new(cell, grid.digit(cell))]
                }
                _ => denied(fact, start).collect(),
            };
            for mark in needed.into_iter().filter(|&mark| remover(mark) > 0) {
                let of_remover = &mut wanted[remover(mark) - 1];
                if !of_remover.contains(&mark) {
                    of_remover.push(mark);
                }
            }
        }
        step
    }
}
