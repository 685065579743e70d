//! Trying the tasks of a position from the easiest, and remembering those that have led nowhere.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::argument::{Argument, Neighbour};
use super::group::Group;
use super::tasks::{self, Source, Task};
use crate::grid::{Candidates, Cell, CellSet, Mark};
use crate::logic::find::sketches::by_sight;
use crate::logic::{Difficulty, Findings, Technique, TechniqueSet, Variant};
use crate::sums::{Clue, each_combination};

/// The hardest of the implied sums that a proof follows.
const FOLLOWED: Difficulty = Difficulty(51);

/// It serves for as long as the same cells are open and the candidates only dwindle.
pub struct Survey<const W: usize> {
    pub open: CellSet<W>,
    cages: Vec<Group>,
    /// The easiest first.
    entries: Vec<Entry>,
    has_regions: bool,
}

struct Entry {
    task: Task,
    /// Those of a task on a region.
    groups: OnceCell<Vec<Group>>,
    /// How many candidates its cells had when it last led nowhere.
    barren_at: usize,
}

impl<const W: usize> Survey<W> {
    pub fn new(grid: &Candidates<W>) -> Self {
        let is_open = |cell: &Cell| grid.digit(*cell) == 0;
        let unfinished = grid
            .layout()
            .cages()
            .filter(|(_, cage)| cage.cells.iter().any(is_open));
        let cages = unfinished.filter_map(|(rule, _)| Group::of(grid, &Clue::of_rule(rule)));
        let mut survey = Self {
            open: grid.open(),
            cages: cages.collect(),
            entries: Vec::new(),
            has_regions: false,
        };
        let mut tasks = Vec::with_capacity(4 * survey.cages.len());
        for (place, cage) in survey.cages.iter().enumerate() {
            tasks::of_cage(grid, place, cage, &mut tasks);
        }
        survey.add(tasks);
        survey
    }

    fn add(&mut self, tasks: Vec<Task>) {
        self.entries.extend(tasks.into_iter().map(|task| Entry {
            task,
            groups: OnceCell::new(),
            barren_at: usize::MAX,
        }));
        self.entries.sort_by_key(|entry| entry.task.difficulty);
    }

    fn add_regions(&mut self, grid: &Candidates<W>) {
        if !std::mem::replace(&mut self.has_regions, true) {
            let mut tasks = Vec::new();
            tasks::of_regions(grid, &mut tasks);
            self.add(tasks);
        }
    }

    /// The sums that a proof follows: every cage's, and then the short ones that the rule of 45 gives.
    pub fn followed(grid: &Candidates<W>) -> Vec<Group> {
        let mut survey = Self::new(grid);
        survey.add_regions(grid);
        let short = survey
            .entries
            .iter()
            .filter(|it| it.task.difficulty <= FOLLOWED);
        let implied = short.filter_map(|entry| match entry.task.subject {
            Source::Region(place, side) => tasks::region_group(grid, place, side),
            Source::Cage(_) => None,
        });
        let implied = Vec::from_iter(implied);
        [survey.cages, implied].concat()
    }

    /// Reports sketches of the steps within `range`, one difficulty at a time, until `is_enough`. Says whether it was.
    pub fn find(
        &mut self,
        grid: &Candidates<W>,
        techniques: TechniqueSet,
        mut range: Range<Difficulty>,
        found: &mut Findings,
        is_enough: &mut dyn FnMut(&mut Findings) -> bool,
    ) -> bool {
        let first_region = Technique::RuleOf45.difficulty();
        let wants_regions = || tasks::OF_REGIONS.iter().any(|&it| techniques.contains(it));
        if !self.has_regions && range.end > first_region && wants_regions() {
            if range.start < first_region
                && self.find(
                    grid,
                    techniques,
                    range.start..first_region,
                    found,
                    is_enough,
                )
            {
                return true;
            }
            range.start = range.start.max(first_region);
            self.add_regions(grid);
        }
        let [start, end] = [range.start, range.end].map(|limit| {
            self.entries
                .partition_point(|it| it.task.difficulty < limit)
        });
        let within = self.entries.get_mut(start..end).unwrap_or_default();
        for alike in within.chunk_by_mut(|a, b| a.task.difficulty == b.task.difficulty) {
            for entry in alike
                .iter_mut()
                .filter(|it| techniques.contains(it.task.technique))
            {
                entry.try_out(grid, &self.cages, found);
            }
            if is_enough(found) {
                return true;
            }
        }
        false
    }
}

impl Entry {
    fn try_out<const W: usize>(
        &mut self,
        grid: &Candidates<W>,
        cages: &[Group],
        found: &mut Findings,
    ) {
        let task = self.task;
        let of_region = |source| match source {
            Source::Region(place, side) => tasks::region_group(grid, place, side),
            Source::Cage(_) => None,
        };
        let groups = match task.subject {
            Source::Cage(place) => &cages[place..=place],
            source => self.groups.get_or_init(|| {
                [source]
                    .into_iter()
                    .chain(task.other_part)
                    .map_while(of_region)
                    .collect()
            }),
        };
        let cells = groups.iter().flat_map(|group| group.terms.cells());
        let candidates = cells.map(|&cell| grid.at(cell).len()).sum();
        if groups.is_empty() || candidates == self.barren_at {
            return;
        }
        found.begin(task.technique);
        let mut argument = Argument::alone(&groups[0]);
        argument
            .neighbours
            .extend(groups.get(1).map(Neighbour::Group));
        let is_fruitful = match task.technique {
            Technique::CagePointing => point(grid, argument, task, found),
            Technique::CageNeighbours => {
                // Other cells than its own decide whether it leads anywhere.
                argument.neighbours = spoilers(grid, argument.subject, cages);
                narrow_by_neighbours(grid, &argument, task, found);
                true
            }
            _ => narrow(grid, &argument, task, found),
        };
        if !is_fruitful {
            self.barren_at = candidates;
        }
    }
}

/// Reports each digit that the argument leaves alone in its cell, and all that it rules out.
fn narrow<const W: usize>(
    grid: &Candidates<W>,
    argument: &Argument,
    task: Task,
    found: &mut Findings,
) -> bool {
    let (mut options, cells) = (
        Cow::Borrowed(grid.by_cell()),
        argument.subject.terms.cells(),
    );
    if task.variant != Variant::Narrowed {
        for &cell in cells {
            options.to_mut().as_flattened_mut()[cell.index()] = by_sight(grid, cell);
        }
    }
    let options = options.as_flattened();
    let outcome = argument.outcome(grid, options);
    let sketch = || argument.sketch(grid, task.variant);
    let mut is_fruitful = false;
    for (&cell, kept) in cells.iter().zip(outcome.kept) {
        let is_news = cells.len() == 1 || options[cell.index()] != kept;
        if let Some(digit) = kept
            .only()
            .filter(|&it| is_news && grid.at(cell).contains(it))
        {
            found.report(task.difficulty, [Mark::new(cell, digit)], [], sketch);
            is_fruitful = true;
        }
    }
    // A position with a mistake in it may have no way at all, which proves nothing worth telling.
    let victims = argument.victims(grid, &outcome);
    if victims.is_empty() || outcome.kept[0].is_empty() {
        return is_fruitful;
    }
    if cells.len() > 1 {
        found.report(task.difficulty, [], victims, sketch);
    }
    true
}

fn point<const W: usize>(
    grid: &Candidates<W>,
    mut argument: Argument,
    task: Task,
    found: &mut Findings,
) -> bool {
    let outcome = argument.by_combinations(grid, grid.by_cell().as_flattened());
    let mut is_fruitful = false;
    for digit in outcome
        .needed
        .iter()
        .filter(|_| !outcome.kept[0].is_empty())
    {
        argument.pointing = Some(digit);
        let victims = argument.victims(grid, &outcome);
        is_fruitful |= !victims.is_empty();
        found.report(task.difficulty, [], victims, || {
            argument.sketch(grid, task.variant)
        });
    }
    is_fruitful
}

fn narrow_by_neighbours<const W: usize>(
    grid: &Candidates<W>,
    argument: &Argument,
    task: Task,
    found: &mut Findings,
) {
    let options = grid.by_cell().as_flattened();
    let kept = |argument: &Argument| argument.outcome(grid, options).kept;
    if !argument.neighbours.is_empty() && kept(argument) != kept(&Argument::alone(argument.subject))
    {
        narrow(grid, argument, task, found);
    }
}

/// The neighbours that spoil some combination of a cage, the plainest first.
fn spoilers<'a, const W: usize>(
    grid: &Candidates<W>,
    cage: &Group,
    cages: &'a [Group],
) -> Vec<Neighbour<'a>> {
    let (open, options) = (cage.open::<W>(), grid.by_cell().as_flattened());
    let (mut combinations, own) = (Vec::new(), cage.gather(options));
    each_combination(&own[..open.len()], cage.total(), |set, _| {
        combinations.push(set)
    });
    let mut neighbours = Vec::new();
    let mut units = Vec::from_iter(open.iter().flat_map(|cell| grid.layout().units_of(cell)));
    units.sort_unstable();
    units.dedup();
    for &unit in units {
        let elsewhere = grid.digits_in(grid.cells_of(unit) - open);
        let needed = grid.digits_in(grid.cells_of(unit) & open) - elsewhere;
        let is_missing = |&digit: &u8| grid.cells_of(unit).iter().all(|it| grid.digit(it) != digit);
        neighbours.extend(
            needed
                .iter()
                .filter(is_missing)
                .map(|digit| Neighbour::Need(unit, digit)),
        );
    }
    let seeing = grid.common_peers(open);
    let is_tight = |&cell: &Cell| grid.at(cell).len() <= open.len();
    neighbours.extend(seeing.iter().filter(is_tight).map(Neighbour::Cell));
    let is_beside = |other: &&Group| {
        other
            .terms
            .cells()
            .iter()
            .all(|&cell| seeing.contains(cell))
    };
    neighbours.extend(cages.iter().filter(is_beside).map(Neighbour::Group));
    neighbours.retain(|one| combinations.iter().any(|&set| !one.allows(set, options)));
    neighbours
}
