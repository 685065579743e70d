//! What the techniques of cages and of other rules share. A search finds far more of their steps than it keeps, so they
//! start as *sketches*, which have no facts yet.

use std::collections::HashSet;

use super::{cages, clues};
use crate::grid::{Candidates, Cell, DigitSet, Mark};
use crate::logic::{Fact, Family, Findings, Step, Technique, Variant};

/// Reports, with their facts, those of the sketches that are of the technique being looked for.
pub fn report_whole<const W: usize>(
    grid: &Candidates<W>,
    found: &mut Findings,
    sketch: impl FnOnce(&mut Findings),
) {
    if !grid.layout().has_rules() {
        return;
    }
    let (technique, mut sketches) = (found.technique(), Findings::steps(usize::MAX, found.stop()));
    sketch(&mut sketches);
    let mut reported = HashSet::new();
    for sketch in sketches.into_steps() {
        if found.is_done() {
            break;
        }
        // Where no pencil mark is struck yet, a plain step and a narrowed one are the same.
        let is_wanted = |step: &Step| {
            let (clues, parts) = (step.pattern.clues.clone(), step.pattern.parts.clone());
            step.technique == technique
                && reported.insert((
                    step.placements.clone(),
                    step.eliminations.clone(),
                    clues,
                    parts,
                ))
        };
        if let Some(step) = refresh(grid, &sketch, &[]).filter(is_wanted) {
            found.report(step.difficulty, step.placements, step.eliminations, || {
                step.pattern
            });
        }
    }
}

/// The digits that no peer of the cell holds.
pub fn by_sight<const W: usize>(grid: &Candidates<W>, cell: Cell) -> DigitSet {
    let filled = (grid.peers(cell) - grid.open()).iter();
    grid.layout().digits() - filled.map(|peer| grid.digit(peer)).collect()
}

/// Every cell's digit, or else its candidates.
pub fn options_of<const W: usize>(grid: &Candidates<W>) -> Vec<DigitSet> {
    grid.layout()
        .cells()
        .map(|cell| grid.options(cell))
        .collect()
}

/// The step with its facts in this position: for its placement, or else for `victims`, or else for all that it rules
/// out here. The facts deny as few as they can of the marks that have a price. `None` if it does not get there.
pub fn explain<const W: usize>(
    grid: &Candidates<W>,
    step: &Step,
    victims: Option<&[Mark]>,
    price: &dyn Fn(Mark) -> usize,
) -> Option<Step> {
    match step.technique.family() {
        Family::Cages => cages::explain(grid, step, victims, price),
        _ => clues::explain(grid, step, victims, price),
    }
}

/// The step as it is shown in this position, with all that it rules out here. `None` unless that includes `wanted`.
pub fn refresh<const W: usize>(grid: &Candidates<W>, step: &Step, wanted: &[Mark]) -> Option<Step> {
    let keeps_its_name = |step: &Step| {
        let open = step.pattern.parts[0].cells.len() + step.pattern.parts.len() - 1;
        step.technique.family() == Family::Rules
            || matches!(
                step.technique,
                Technique::CageLastCell | Technique::RuleOf45
            ) == (open == 1)
    };
    explain(grid, step, None, &|mark| price_to_tell(grid, mark))
        .filter(|fresh| wanted.iter().all(|mark| fresh.eliminations.contains(mark)))
        .filter(keeps_its_name)
}

/// A `plain` step needs pencil marks after all where a digit that it saw has been left out of its way.
pub fn own_up_to_marks<const W: usize>(grid: &Candidates<W>, step: &mut Step) {
    let needs_marks = |fact: &Fact| match *fact {
        Fact::Cell { cell, digits } => {
            grid.digit(cell) == 0 && !by_sight(grid, cell).is_subset(digits)
        }
        _ => false,
    };
    if matches!(
        step.technique,
        Technique::CageCombinations | Technique::ClueLimits
    ) && step.pattern.facts.iter().any(needs_marks)
    {
        step.pattern.variant = Variant::Narrowed;
    }
}

/// A reader can see for themselves why a cell lacks a digit that is in one of its peers.
pub fn price_to_tell<const W: usize>(grid: &Candidates<W>, mark: Mark) -> usize {
    let is_seen = (grid.peers(mark.cell) - grid.open())
        .iter()
        .any(|peer| grid.digit(peer) == mark.digit);
    2 - usize::from(is_seen)
}

/// Gives back to `options` as many as `holds` can bear of the marks that these cells lack, the dearest first. Marks
/// whose price is 0 are left out.
pub fn relax(
    options: &mut [DigitSet],
    (cells, all): (impl Iterator<Item = Cell>, DigitSet),
    price: &dyn Fn(Mark) -> usize,
    holds: impl Fn(&[DigitSet]) -> bool,
) {
    let lacking = |cell: Cell| {
        (all - options[cell.index()])
            .iter()
            .map(move |it| Mark::new(cell, it))
    };
    let mut marks = Vec::from_iter(cells.flat_map(lacking).map(|mark| (price(mark), mark)));
    marks.retain(|&(price, _)| price > 0);
    marks.sort_unstable_by_key(|&(price, mark)| (std::cmp::Reverse(price), mark));
    give_back(options, &marks, &holds);
}

/// Most marks can go back, so they are tried many at a time.
fn give_back(
    options: &mut [DigitSet],
    marks: &[(usize, Mark)],
    holds: &impl Fn(&[DigitSet]) -> bool,
) {
    let toggle = |options: &mut [DigitSet]| {
        for (_, mark) in marks {
            options[mark.cell.index()] = options[mark.cell.index()] ^ DigitSet::of(mark.digit);
        }
    };
    toggle(options);
    if marks.is_empty() || holds(options) {
        return;
    }
    toggle(options);
    if marks.len() > 1 {
        let (first, second) = marks.split_at(marks.len() / 2);
        give_back(options, first, holds);
        give_back(options, second, holds);
    }
}
