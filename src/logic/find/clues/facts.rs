//! The fewest clues and the weakest facts that a step needs, which turn its sketch into a step.

use super::knot::Knot;
use crate::grid::{Candidates, Cell, CellSet, DigitSet, Layout, Mark, Primitive};
use crate::logic::find::sketches::{by_sight, options_of, relax};
use crate::logic::{Fact, Part, Pattern, Role, Step, Technique, Variant};
use crate::sums::Clue;

/// See [`sketches::explain`](crate::logic::find::sketches::explain).
pub fn explain<const W: usize>(
    grid: &Candidates<W>,
    step: &Step,
    victims: Option<&[Mark]>,
    price: &dyn Fn(Mark) -> usize,
) -> Option<Step> {
    let (layout, mut pattern) = (grid.layout(), step.pattern.clone());
    let is_whole =
        step.technique == Technique::ClueLimits && step.placements.is_empty() && victims.is_none();
    if is_whole {
        let cells = pattern.clues.first()?.piece(layout)?.cells.clone();
        (pattern.clues[0].cells, pattern.parts.first_mut()?.cells) = (cells.clone(), cells);
    }
    for fact in &step.pattern.facts {
        if let Fact::Unit { cells, .. } = fact
            && let Some(need) = pattern.parts.iter_mut().find(|part| !part.units.is_empty())
        {
            need.cells = cells.clone();
        }
    }
    if !needs(&pattern).all(|need| is_met(grid, need)) {
        return None;
    }
    let (knot, mut options) = (Knot::of(layout, &pattern)?, options_of(grid));
    for &cell in &knot.cells {
        if pattern.variant != Variant::Narrowed && grid.digit(cell) == 0 {
            options[cell.index()] = by_sight(grid, cell);
        }
    }
    let mut doomed = match (step.placements.first(), victims) {
        (Some(mark), _) => Vec::from_iter(
            layout
                .digits()
                .without(mark.digit)
                .iter()
                .map(|it| Mark::new(mark.cell, it)),
        ),
        (None, Some(victims)) => victims.to_vec(),
        (None, None) if is_whole => {
            let mut kept = options.clone();
            knot.narrow(&mut kept, &mut |_| {})?;
            let lost =
                |&cell: &Cell| grid.marks(CellSet::of(cell), grid.at(cell) - kept[cell.index()]);
            knot.cells.iter().flat_map(lost).collect()
        }
        (None, None) => step
            .eliminations
            .iter()
            .copied()
            .filter(|&mark| grid.has(mark))
            .collect(),
    };
    doomed.sort_unstable();
    if doomed.is_empty() || !knot.refutes(layout, &mut options, &doomed) {
        return None;
    }
    let mut proves = |pattern: &Pattern| {
        (step.technique != Technique::RulePointing
            || clashes_with_each_place(layout, pattern, &doomed))
            && Knot::of(layout, pattern)
                .is_some_and(|knot| knot.refutes(layout, &mut options, &doomed))
    };
    trim(layout, &mut pattern, &doomed, &mut proves);
    let knot = Knot::of(layout, &pattern)?;
    let open = knot
        .cells
        .iter()
        .copied()
        .filter(|&cell| grid.digit(cell) == 0);
    relax(&mut options, (open, layout.digits()), price, |options| {
        knot.refutes(layout, &mut options.to_vec(), &doomed)
    });
    let mut facts = Pattern::default();
    for &cell in knot
        .cells
        .iter()
        .filter(|cell| options[cell.index()] != layout.digits())
    {
        facts = facts.cells_hold([cell], options[cell.index()]);
    }
    for need in needs(&pattern) {
        facts = facts.unit_confines(need.units[0], need.digits.only()?, need.cells.clone());
    }
    if let (Technique::RulePointing, Some(digit)) = (step.technique, pattern.parts[0].digits.only())
    {
        pattern.parts[0]
            .cells
            .retain(|&cell| grid.has(Mark::new(cell, digit)));
    }
    let technique = match step.technique {
        Technique::CluesInUnit
            if pattern.parts_in(Role::Cover).next().is_none() && pattern.clues.len() <= 2 =>
        {
            [Technique::ClueLimits, Technique::LinkedClues][pattern.clues.len() - 1]
        }
        Technique::ClueNeighbours | Technique::LinkedClues if pattern.parts.len() == 1 => {
            Technique::ClueLimits
        }
        technique => technique,
    };
    Some(Step {
        technique,
        placements: step.placements.clone(),
        eliminations: if step.placements.is_empty() {
            doomed
        } else {
            Vec::new()
        },
        pattern: Pattern {
            facts: facts.facts,
            ..pattern
        },
        ..*step
    })
}

/// The reason that `rule_pointing` gives. Fewer clues may rule the marks out by some other, which its words do not tell.
fn clashes_with_each_place(layout: &Layout, pattern: &Pattern, doomed: &[Mark]) -> bool {
    let base = &pattern.parts[0];
    let clashes = |mark: &Mark, place: Cell| {
        let mut ties = pattern.clues.clone();
        ties.retain(|clue| clue.cells.contains(&mark.cell) && clue.cells.contains(&place));
        let mut options = vec![layout.digits(); layout.cell_count()];
        options[place.index()] = base.digits;
        Knot::of_clues(layout, &ties).is_some_and(|mut knot| {
            knot.add_cell(layout, place);
            knot.refutes(layout, &mut options, &[*mark])
        })
    };
    let is_caught = |mark: &Mark| base.cells.iter().all(|&place| clashes(mark, place));
    doomed.iter().all(is_caught)
}

/// The parts that say where a unit has a digit.
fn needs(pattern: &Pattern) -> impl Iterator<Item = &Part> {
    pattern
        .parts
        .iter()
        .filter(|part| !part.units.is_empty() && !part.digits.is_empty())
}

fn is_met<const W: usize>(grid: &Candidates<W>, need: &Part) -> bool {
    let mut others = grid
        .cells_of(need.units[0])
        .iter()
        .filter(|cell| !need.cells.contains(cell));
    others.all(|cell| grid.options(cell) & need.digits == DigitSet::EMPTY)
}

/// Drops each part that `proves` can do without, and then each such cell of a clue.
fn trim(
    layout: &Layout,
    pattern: &mut Pattern,
    doomed: &[Mark],
    proves: &mut dyn FnMut(&Pattern) -> bool,
) {
    // The parts of the clues come last but for a neighbour.
    let first_clue = |pattern: &Pattern| usize::from(!pattern.parts[0].units.is_empty());
    let can_spare = |pattern: &Pattern, index: usize| match pattern.parts[index].role {
        Role::Base => pattern.clues.len() > 1 && pattern.parts[index].units.is_empty(),
        Role::Cover => pattern.clues.len() <= 2,
        _ => true,
    };
    // The unit goes last, since it is needed to hold more than two clues together.
    let is_unit = |index: &usize| pattern.parts[*index].role == Role::Cover;
    let (units, others): (Vec<_>, Vec<_>) = (0..pattern.parts.len()).rev().partition(is_unit);
    for index in others.into_iter().chain(units) {
        let index = index.min(pattern.parts.len() - 1);
        if !can_spare(pattern, index) {
            continue;
        }
        let mut fewer = pattern.clone();
        if matches!(fewer.parts.remove(index).role, Role::Base | Role::Wing) {
            fewer.clues.remove(index - first_clue(pattern));
        }
        fewer.parts[0].role = Role::Base;
        // What is left must still hold the cells that it narrows, or it would be pointing.
        let holds = |mark: &Mark| {
            fewer
                .parts
                .iter()
                .any(|part| part.cells.contains(&mark.cell))
        };
        let is_same_kind = doomed.iter().all(holds)
            && (!fewer.clues.is_empty() || pattern.variant == Variant::Plain);
        let is_left_out = |clue: &Clue| clue.piece(layout).is_none();
        if is_same_kind && !fewer.clues.first().is_some_and(is_left_out) && proves(&fewer) {
            *pattern = fewer;
        }
    }
    for index in 0..pattern.clues.len() {
        let cells = pattern.clues[index].cells.clone();
        for &cell in cells.iter().chain(cells.iter().rev()) {
            let mut shorter = pattern.clone();
            let clue = &mut shorter.clues[index];
            if doomed.iter().any(|mark| mark.cell == cell) || !clue.cells.contains(&cell) {
                continue;
            }
            clue.cells.retain(|&other| other != cell);
            let primitives = clue.primitives(layout).unwrap_or_default();
            let left = Vec::from_iter(primitives.iter().flat_map(Primitive::cells));
            clue.cells.retain(|cell| left.contains(cell));
            // A line with a gap in it would be misread.
            let has_gap = matches!(primitives[..], [Primitive::Pair(..), ..])
                && primitives.len() + 1 < clue.cells.len();
            let is_lost = |mark: &Mark| cells.contains(&mark.cell) && !left.contains(&mark.cell);
            shorter.parts[index + first_clue(pattern)].cells = clue.cells.clone();
            if !left.is_empty() && !has_gap && !doomed.iter().any(is_lost) && proves(&shorter) {
                *pattern = shorter;
            }
        }
    }
}
