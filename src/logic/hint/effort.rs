//! What a step costs a person: what must be looked at, what must be held in mind, and how little known the technique
//! is. Natural hints, verdicts and solving times all count with this.
//!
//! The unit is about one glance. The weights are set by judgement, and `tests/bench/bench_teaching.py` measures them.

use super::steps::denied;
use crate::grid::{Candidates, Cell, CellSet, MAX_SIZE, Mark, Unit, UnitKind};
use crate::logic::{Fact, Family, Role, Step, Technique};

/// Any step but a single: its result has to be written down or remembered.
pub const REMEMBERING: usize = 14;
/// Reading the options of one cell, or the places of one digit, before the options themselves are counted.
const FINDING_A_FACT: usize = 2;
/// A longer argument gets written down, so from here on each line costs the same.
const HELD_AT_ONCE: usize = 15;
/// Beyond this many open cells, one unit looks as empty as another.
const OPEN_CELLS_NOTICED: usize = 4;

/// For a single that does not follow on from the last move, by what sets it apart.
const ANOTHER_DIGIT: usize = 3;
const ANOTHER_UNIT: usize = 2;
const OUT_OF_SIGHT: usize = 2;
const THERE_BEFORE: usize = 4;

/// A person who looks at one position.
pub struct Player<'a, const W: usize> {
    grid: &'a Candidates<'a, W>,
    /// The cells that hold each digit.
    holders: [CellSet<W>; MAX_SIZE + 1],
    last: Option<LastMove<'a, W>>,
}

struct LastMove<'a, const W: usize> {
    mark: Mark,
    /// What the digits on the board allowed before it.
    before: Candidates<'a, W>,
}

impl<'a, const W: usize> Player<'a, W> {
    /// `after` is the cell filled last. An open cell counts as none.
    pub fn new(grid: &'a Candidates<'a, W>, after: Option<Cell>) -> Self {
        let last = after.filter(|&cell| grid.digit(cell) != 0).map(|cell| {
            let mut digits = grid.filled().to_vec();
            digits[cell.index()] = 0;
            LastMove {
                mark: Mark::new(cell, grid.digit(cell)),
                before: Candidates::from_givens(grid.layout(), &digits),
            }
        });
        let mut holders = [CellSet::EMPTY; MAX_SIZE + 1];
        for cell in grid.layout().cells() {
            holders[usize::from(grid.digit(cell))].insert(cell);
        }
        Self {
            grid,
            holders,
            last,
        }
    }

    pub fn effort(&self, step: &Step) -> usize {
        if step.technique.family() == Family::Singles {
            return self.single(step);
        }
        if step.technique.family().reads_rules() {
            return self.arithmetic(step);
        }
        let facts = &step.pattern.facts;
        let looking: usize = facts.iter().map(looking_at).sum();
        let (held, depth) = match &step.pattern.proof {
            Some(proof) => (proof.length() + 1, proof.depth()),
            None => (facts.len(), 1),
        };
        REMEMBERING
            + strangeness(step.technique)
            + looking
            + depth * held * held.min(HELD_AT_ONCE) / 3
    }

    pub fn total(&self, steps: &[Step]) -> usize {
        steps.iter().map(|step| self.effort(step)).sum()
    }

    /// How far the eye travels from the last move to a step's digit, in cells. It only settles ties.
    pub fn distance(&self, step: &Step) -> usize {
        let (Some(last), Some(placed)) = (&self.last, step.placements.first()) else {
            return 0;
        };
        let layout = self.grid.layout();
        let (from, to) = (
            layout.position(last.mark.cell),
            layout.position(placed.cell),
        );
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// A sum takes a glance at each number that goes into it, and a closer look at each open cell that it limits.
    fn arithmetic(&self, step: &Step) -> usize {
        let pattern = &step.pattern;
        let sums: usize = pattern
            .clues
            .iter()
            .map(|clue| clue.units.len() + clue.rules.len())
            .sum();
        let look = |fact: &Fact| match *fact {
            Fact::Cell { cell, .. } if self.grid.digit(cell) != 0 => 1,
            _ => FINDING_A_FACT + 2,
        };
        let remembering = if step.placements.is_empty() {
            REMEMBERING
        } else {
            1
        };
        let strangeness = usize::from(step.difficulty.0).saturating_sub(10) * 4 / 5;
        remembering + strangeness + sums + pattern.facts.iter().map(look).sum::<usize>()
    }

    fn single(&self, step: &Step) -> usize {
        let mark = step.placements[0];
        let named = step
            .pattern
            .parts_in(Role::Base)
            .find_map(|base| base.units.first());
        let unit = named
            .copied()
            .unwrap_or_else(|| self.fullest_unit(mark.cell));
        let others = self.open_in(unit).without(mark.cell);
        let scanning = match step.technique {
            Technique::NakedSingle => others.len(),
            _ => self.lines_to_scan(mark, others),
        };
        let is_long = !matches!(
            self.grid.layout().kind(unit),
            UnitKind::Box | UnitKind::Window
        );
        let looking = others.len().min(OPEN_CELLS_NOTICED) + scanning + 2 * usize::from(is_long);
        strangeness(step.technique) + looking + self.turning_to(step, unit)
    }

    /// The cost of leaving the last move for a single in `unit`.
    fn turning_to(&self, step: &Step, unit: Unit) -> usize {
        let Some(LastMove { mark: last, before }) = &self.last else {
            return 0;
        };
        let mark = step.placements[0];
        let mut facts = step.pattern.facts.iter();
        let costs = [
            (ANOTHER_DIGIT, mark.digit != last.digit),
            (ANOTHER_UNIT, !self.grid.cells_of(unit).contains(last.cell)),
            (
                OUT_OF_SIGHT,
                !self.grid.peers(last.cell).contains(mark.cell),
            ),
            (
                THERE_BEFORE,
                facts.all(|fact| denied(fact, before).next().is_none()),
            ),
        ];
        costs
            .iter()
            .filter(|(_, applies)| *applies)
            .map(|(cost, _)| cost)
            .sum()
    }

    /// How many digits on the board it takes to keep the mark's digit from `cells`. A cell that none of them sees
    /// counts for one more.
    fn lines_to_scan(&self, mark: Mark, mut cells: CellSet<W>) -> usize {
        let holders = self.holders[usize::from(mark.digit)];
        let sights = || holders.iter().map(|holder| self.grid.peers(holder));
        let mut lines = 0;
        while let Some(widest) = sights().max_by_key(|&sight| (sight & cells).len())
            && widest.intersects(cells)
        {
            cells -= widest;
            lines += 1;
        }
        lines + cells.len()
    }

    fn fullest_unit(&self, cell: Cell) -> Unit {
        let units = self.grid.layout().units_of(cell).iter().rev().copied();
        units
            .min_by_key(|&unit| self.open_in(unit).len())
            .expect("a cell is in a row")
    }

    fn open_in(&self, unit: Unit) -> CellSet<W> {
        self.grid.cells_of(unit) & self.grid.open()
    }
}

/// No step of this technique costs less. It must not be a single.
pub fn least_effort_of(technique: Technique) -> usize {
    REMEMBERING + strangeness(technique) + FINDING_A_FACT
}

fn looking_at(fact: &Fact) -> usize {
    FINDING_A_FACT
        + match fact {
            // A cell's options take a look along all of its units, and a digit's places only one.
            Fact::Cell { digits, .. } => digits.len() + 1,
            Fact::Unit { cells, .. } => cells.len(),
        }
}

/// How little known a technique is. That goes with its place on the rating scale, but everyone knows "what if".
fn strangeness(technique: Technique) -> usize {
    let on_the_scale = usize::from(technique.difficulty().0).saturating_sub(23) * 3 / 5;
    let exotic = if technique.is_in_ladder() { 0 } else { 8 };
    match (technique, technique.family()) {
        (Technique::FullHouse, _) => 0,
        (Technique::HiddenSingleBox, _) => 1,
        (Technique::HiddenSingleLine, _) => 3,
        (Technique::NakedSingle, _) => 8,
        (Technique::Contradiction, _) => 28,
        (_, Family::Intersections | Family::Subsets) => on_the_scale,
        (_, Family::AlmostLockedSets) => on_the_scale + exotic + 16,
        _ => on_the_scale + exotic + 4,
    }
}
