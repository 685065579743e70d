//! Showing a way one step after another. Its steps were found among many others, in positions with fewer candidates,
//! so each is found again in the position where the player will meet it.

use super::scout::Scout;
use super::steps::{cost, denied};
use crate::grid::{Candidates, Mark};
use crate::logic::find::{contradiction, sketches};
use crate::logic::{Fact, Family, Pattern, Step, Technique, TechniqueSet, Variant};
use crate::{Result, Stop};

/// Up to this length, a way is replayed without each step in turn, in case a later step then does that one's work.
const SHORT_WAY: usize = 5;

fn holds<const W: usize>(step: &Step, grid: &Candidates<W>) -> bool {
    let Pattern {
        facts,
        parts,
        clues,
        ..
    } = &step.pattern;
    // The cells of a sum that no part shows were filled, and one candidate left is not the same.
    let is_unfilled = |fact: &Fact| match *fact {
        Fact::Cell { cell, .. } => {
            grid.digit(cell) == 0 && !parts.iter().any(|part| part.cells.contains(&cell))
        }
        Fact::Unit { .. } => false,
    };
    facts.iter().all(|fact| denied(fact, grid).next().is_none())
        && (clues.is_empty() || !facts.iter().any(is_unfilled))
}

fn all_hold<const W: usize>(steps: &[Step], mut grid: Candidates<W>) -> bool {
    steps.iter().all(|step| {
        let held = holds(step, &grid);
        step.apply_to(&mut grid);
        held
    })
}

fn after<'a, const W: usize>(start: &Candidates<'a, W>, steps: &[Step]) -> Candidates<'a, W> {
    let mut grid = start.clone();
    steps.iter().for_each(|step| step.apply_to(&mut grid));
    grid
}

/// The way as it will be shown, without any step that it can spare. `None` if some step is not found again.
pub fn settle<const W: usize>(
    start: &Candidates<W>,
    way: &[Step],
    techniques: TechniqueSet,
    scout: &mut Scout<W>,
) -> Result<Option<Vec<Step>>> {
    let Some(mut steps) = replay(start.clone(), way, techniques, scout)? else {
        return Ok(None);
    };
    let mut index = steps.len() - 1;
    while index > 0 {
        index -= 1;
        let (grid, rest) = (after(start, &steps[..index]), &steps[index + 1..]);
        if (steps.len() <= SHORT_WAY || all_hold(rest, grid.clone()))
            && let Some(rest) = replay(grid, rest, techniques, scout)?
        {
            steps.splice(index.., rest);
            index = steps.len() - 1;
        }
    }
    Ok(Some(steps))
}

/// The last resort for a way that does not settle: its steps as they were found, which are true all the same.
pub fn tidy<const W: usize>(start: &Candidates<W>, mut steps: Vec<Step>) -> Vec<Step> {
    for index in (0..steps.len() - 1).rev() {
        if all_hold(&steps[index + 1..], after(start, &steps[..index])) {
            steps.remove(index);
        }
    }
    let mut grid = start.clone();
    for step in &mut steps {
        step.eliminations.retain(|&mark| grid.has(mark));
        step.apply_to(&mut grid);
    }
    steps
}

/// The way with each step but the last keeping only the eliminations that a later one needs, which may be none. What a
/// clue leaves in its own cells is pencilled in at one go, so such a step keeps all or none.
pub fn needed_only<const W: usize>(start: &Candidates<W>, mut steps: Vec<Step>) -> Vec<Step> {
    let mut in_the_way = Vec::new();
    for (from_the_end, step) in steps.iter_mut().rev().enumerate() {
        let is_kept_whole =
            narrows_a_clue(step) && step.eliminations.iter().any(|it| in_the_way.contains(it));
        if from_the_end > 0 && !is_kept_whole {
            step.eliminations.retain(|mark| in_the_way.contains(mark));
        }
        if !step.does_nothing() {
            in_the_way.extend(
                step.pattern
                    .facts
                    .iter()
                    .flat_map(|fact| denied(fact, start)),
            );
        }
    }
    let mut grid = start.clone();
    for step in &mut steps {
        step.eliminations.retain(|&mark| grid.has(mark));
        step.apply_to(&mut grid);
    }
    steps
}

fn narrows_a_clue(step: &Step) -> bool {
    match step.technique {
        Technique::ClueLimits => step.pattern.variant != Variant::Cell,
        technique => technique.family() == Family::Cages && technique != Technique::CagePointing,
    }
}

/// The way without any elimination or step that it can spare. That leaves its steps in other positions than those
/// where they were found, so each is found again, which may in turn spare more.
pub fn pared<const W: usize>(
    start: &Candidates<W>,
    way: Vec<Step>,
    techniques: TechniqueSet,
    stop: Stop,
) -> Result<Vec<Step>> {
    let lean = |steps| {
        let mut steps = needed_only(start, steps);
        steps.retain(|step| !step.does_nothing());
        steps
    };
    let (mut steps, scout) = (lean(way), &mut Scout::new(start, stop));
    loop {
        let mut grid = start.clone();
        let count = steps.len();
        for (index, old) in std::mem::take(&mut steps).into_iter().enumerate() {
            let fresh = match old.technique.family() {
                Family::Cages | Family::Rules => vec![clue_again(&grid, old, index + 1 == count)],
                _ => refreshed(old, (start, &grid), techniques, scout)?,
            };
            for step in fresh {
                step.apply_to(&mut grid);
                steps.push(step);
            }
        }
        let leaner = lean(steps.clone());
        if leaner == steps {
            return Ok(steps);
        }
        steps = leaner;
    }
}

/// A step on a clue, as it is told in this position. One that ends a way does no more than it did.
fn clue_again<const W: usize>(grid: &Candidates<W>, mut old: Step, is_last: bool) -> Step {
    old.eliminations.retain(|&mark| grid.has(mark));
    let victims = (is_last || !narrows_a_clue(&old)).then_some(&old.eliminations[..]);
    let fresh = sketches::explain(grid, &old, victims, &|mark| {
        sketches::price_to_tell(grid, mark)
    });
    let does_the_work = |new: &Step| {
        old.eliminations
            .iter()
            .all(|it| new.eliminations.contains(it))
    };
    fresh.filter(does_the_work).unwrap_or(old)
}

/// The steps that make just this one's eliminations in the position as it is now.
fn refreshed<const W: usize>(
    old: Step,
    (start, now): (&Candidates<W>, &Candidates<W>),
    techniques: TechniqueSet,
    scout: &mut Scout<W>,
) -> Result<Vec<Step>> {
    if !may_have_changed(&old, start, now) {
        return Ok(vec![old]);
    }
    if let Some(fresh) = find_again(now, &old, &old.eliminations, techniques, scout)? {
        let eliminations = old.eliminations;
        return Ok(vec![Step {
            eliminations,
            ..fresh
        }]);
    }
    // A link that is down to one end is a single, which no pattern goes through but a proof does.
    if old.placements.is_empty() && techniques.contains(Technique::Contradiction) {
        let (mut grid, mut proofs) = (now.clone(), Vec::new());
        for &mark in &old.eliminations {
            proofs.extend(contradiction::refute(&grid, mark, scout.stop)?);
            grid.eliminate(mark);
        }
        if proofs.len() == old.eliminations.len() {
            return Ok(proofs);
        }
    }
    Ok(vec![old])
}

/// A single or a proof shows just its facts. Other patterns also show candidates that their facts leave open.
fn may_have_changed<const W: usize>(
    step: &Step,
    start: &Candidates<W>,
    now: &Candidates<W>,
) -> bool {
    let shows_only_facts =
        step.technique.family() == Family::Singles || step.technique == Technique::Contradiction;
    !shows_only_facts
        || step
            .pattern
            .facts
            .iter()
            .any(|fact| is_outdated(fact, start, now))
}

/// Whether a fact names an option that was there at the start and is gone now.
fn is_outdated<const W: usize>(fact: &Fact, start: &Candidates<W>, now: &Candidates<W>) -> bool {
    let is_gone =
        |cell, digit| start.has(Mark::new(cell, digit)) && !now.has(Mark::new(cell, digit));
    match fact {
        Fact::Cell { cell, digits } => digits.iter().any(|digit| is_gone(*cell, digit)),
        Fact::Unit { digit, cells, .. } => cells.iter().any(|&cell| is_gone(cell, *digit)),
    }
}

fn replay<const W: usize>(
    mut grid: Candidates<W>,
    way: &[Step],
    techniques: TechniqueSet,
    scout: &mut Scout<W>,
) -> Result<Option<Vec<Step>>> {
    let mut steps = Vec::new();
    for (index, step) in way.iter().enumerate() {
        let later_facts = way[index + 1..]
            .iter()
            .flat_map(|later| &later.pattern.facts);
        let mut in_the_way = Vec::new();
        if step.placements.is_empty() {
            in_the_way.extend(later_facts.flat_map(|fact| denied(fact, &grid)));
            if !step
                .eliminations
                .iter()
                .any(|mark| in_the_way.contains(mark))
            {
                continue;
            }
        }
        if !holds(step, &grid) {
            return Ok(None);
        }
        let Some(step) = find_again(&grid, step, &in_the_way, techniques, scout)? else {
            return Ok(None);
        };
        step.apply_to(&mut grid);
        steps.push(step);
    }
    Ok(Some(steps))
}

/// A step in this position that does the work of `old`: the same placements, and the same eliminations among the
/// marks that are in the way of later steps. It is of the same technique if that can be, or the easiest single.
fn find_again<const W: usize>(
    grid: &Candidates<W>,
    old: &Step,
    in_the_way: &[Mark],
    techniques: TechniqueSet,
    scout: &mut Scout<W>,
) -> Result<Option<Step>> {
    if old.technique == Technique::Contradiction {
        let is_there = |mark: &Mark| grid.options(mark.cell).contains(mark.digit);
        let is_current = |fact: &Fact| fact.options().iter().all(is_there);
        // Under such rules, finding a nested proof again can take seconds.
        if grid.layout().has_constraints()
            && old.pattern.variant == Variant::Nested
            && old.pattern.facts.iter().all(is_current)
            && holds(old, grid)
        {
            return Ok(Some(old.clone()));
        }
        return contradiction::refute(grid, old.eliminations[0], scout.stop);
    }
    let useful = |mark: &&Mark| in_the_way.contains(mark);
    if old.technique.family().reads_rules() {
        let wanted = Vec::from_iter(old.eliminations.iter().filter(useful).copied());
        return Ok(sketches::refresh(grid, old, &wanted));
    }
    let does_the_work = |new: &Step| {
        new.placements == old.placements
            && old
                .eliminations
                .iter()
                .filter(useful)
                .all(|mark| new.eliminations.contains(mark))
    };
    let own = Some(old.technique).filter(|technique| technique.family() != Family::Singles);
    for technique in own
        .into_iter()
        .chain(techniques.iter().filter(|&other| Some(other) != own))
    {
        let fitting = scout
            .find(grid, TechniqueSet::EMPTY.with(technique))?
            .into_iter()
            .filter(does_the_work);
        let best = fitting.min_by_key(|new| {
            (
                std::cmp::Reverse(new.eliminations.iter().filter(useful).count()),
                cost(new),
            )
        });
        if best.is_some() {
            return Ok(best);
        }
    }
    Ok(None)
}
