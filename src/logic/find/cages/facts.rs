//! The weakest facts that an argument on a sum needs, which turn its sketch into a step.

use super::argument::{Argument, Neighbour};
use super::group::Group;
use crate::grid::{Candidates, CellSet, DigitSet, Mark};
use crate::logic::find::sketches::{by_sight, relax};
use crate::logic::{Fact, Pattern, Step, Technique, Variant};

impl<'a> Argument<'a> {
    fn proves<const W: usize>(
        &self,
        grid: &Candidates<W>,
        options: &[DigitSet],
        goal: &Goal,
    ) -> bool {
        let (outcome, cells) = (self.outcome(grid, options), self.subject.terms.cells());
        let kept = |cell| {
            cells
                .iter()
                .position(|&it| it == cell)
                .map(|at| outcome.kept[at])
        };
        match goal {
            Goal::Place(mark) => kept(mark.cell) == Some(DigitSet::of(mark.digit)),
            Goal::Remove(marks) if self.pointing.is_some() => {
                let victims = self.victims(grid, &outcome);
                marks.iter().all(|mark| victims.contains(mark))
            }
            Goal::Remove(marks) => marks
                .iter()
                .all(|mark| kept(mark.cell).is_some_and(|kept| !kept.contains(mark.digit))),
        }
    }

    fn groups(&self) -> impl Iterator<Item = &'a Group> {
        let beside = self
            .neighbours
            .iter()
            .filter_map(|&neighbour| match neighbour {
                Neighbour::Group(group) => Some(group),
                _ => None,
            });
        [self.subject].into_iter().chain(beside)
    }

    /// The open cells whose options it reads.
    fn cells<const W: usize>(&self) -> CellSet<W> {
        let lone = self
            .neighbours
            .iter()
            .filter_map(|&neighbour| match neighbour {
                Neighbour::Cell(cell) => Some(cell),
                _ => None,
            });
        self.groups()
            .fold(lone.collect(), |all, group| all | group.open())
    }

    fn facts<const W: usize>(&self, grid: &Candidates<W>, options: &[DigitSet]) -> Pattern {
        let filled = self
            .groups()
            .fold(CellSet::EMPTY, |all, it| all | it.filled(grid));
        let mut pattern = Pattern::default().cells_keep(grid, filled);
        for cell in self.cells::<W>() {
            if options[cell.index()] != grid.layout().digits() {
                pattern = pattern.cells_hold([cell], options[cell.index()]);
            }
        }
        for &neighbour in &self.neighbours {
            if let Neighbour::Need(unit, digit) = neighbour {
                let places = grid.cells_of(unit) & self.subject.open();
                pattern = pattern.unit_confines(unit, digit, places);
            }
        }
        pattern
    }
}

enum Goal {
    Place(Mark),
    Remove(Vec<Mark>),
}

/// See [`sketches::explain`](crate::logic::find::sketches::explain).
pub fn explain<const W: usize>(
    grid: &Candidates<W>,
    step: &Step,
    victims: Option<&[Mark]>,
    price: &dyn Fn(Mark) -> usize,
) -> Option<Step> {
    let (clues, variant) = (step.pattern.clues.iter(), step.pattern.variant);
    let groups: Vec<_> = clues
        .map(|clue| Group::of(grid, clue))
        .collect::<Option<_>>()?;
    let mut argument = Argument::of(&step.pattern, &groups)?;
    let open = argument.subject.open();
    argument.neighbours.retain(|one| one.is_beside(grid, open));
    let mut options = *grid.by_cell();
    let options = options.as_flattened_mut();
    if variant != Variant::Narrowed {
        for cell in argument.cells::<W>() {
            options[cell.index()] = by_sight(grid, cell);
        }
    }
    let goal = match (step.placements.first(), victims) {
        (Some(&mark), _) => Goal::Place(mark),
        (None, Some(victims)) => Goal::Remove(victims.to_vec()),
        (None, None) => Goal::Remove(argument.victims(grid, &argument.outcome(grid, options))),
    };
    if !argument.proves(grid, options, &goal) {
        return None;
    }
    for index in (0..argument.neighbours.len()).rev() {
        let mut fewer = argument.clone();
        fewer.neighbours.remove(index);
        if step.technique == Technique::CageNeighbours && fewer.proves(grid, options, &goal) {
            argument = fewer;
        }
    }
    let cells = (argument.cells::<W>().iter(), grid.layout().digits());
    relax(options, cells, price, |options| {
        argument.proves(grid, options, &goal)
    });
    let mut eliminations = match goal {
        Goal::Place(_) => Vec::new(),
        Goal::Remove(marks) => marks,
    };
    eliminations.sort_unstable();
    let facts: Vec<Fact> = argument.facts(grid, options).facts;
    let technique = match step.technique {
        Technique::CageNeighbours if argument.neighbours.is_empty() => Technique::CageCombinations,
        technique => technique,
    };
    let step = Step {
        technique,
        placements: step.placements.clone(),
        eliminations,
        pattern: Pattern {
            facts,
            ..argument.sketch(grid, variant)
        },
        ..*step
    };
    Some(step).filter(|step| !step.does_nothing())
}
