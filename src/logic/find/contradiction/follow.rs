//! Following the singles that an assumption forces, those with the shortest reasons first.
//!
//! A hint wants the proof that is shortest to read, so this keeps a heap. `forcing::NodeFollower` goes breadth first, as
//! the rating scale does. Either order in the other's place would change hints or scores.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::narrowing::{Clues, Narrowing};
use crate::grid::{Candidates, CellSet, Mark};
use crate::logic::UnitSet;
use crate::logic::find::choice::Choice;

/// Holds the working memory, so that thousands of assumptions share it.
pub struct SinglesFollower<const W: usize> {
    size: usize,
    /// For each mark ruled out, the place in `supports` of what did it.
    culprits: Vec<u16>,
    /// For the assumption and each inference, a cell for each of the inferences that it needs, itself included.
    supports: Vec<CellSet<W>>,
    /// Choices with one option left, or none, by the number of inferences that it takes to show this.
    waiting: BinaryHeap<Reverse<(usize, Option<Mark>, Choice)>>,
    /// What the last call placed, and the choice that forced each.
    pub forced: Vec<(Mark, Choice)>,
    /// What clues ruled out in the last call, each after so many of those placements.
    pub narrowed: Vec<(usize, Narrowing)>,
    clues: Clues<W>,
}

/// A choice with no option left.
#[derive(Clone, Copy)]
pub struct Impasse {
    pub choice: Choice,
    /// How many forced placements it takes to get there.
    pub length: usize,
}

impl<const W: usize> SinglesFollower<W> {
    pub fn new(root: &Candidates<W>) -> Self {
        let size = root.layout().size();
        Self {
            size,
            culprits: vec![0; size.pow(3)],
            supports: Vec::new(),
            waiting: BinaryHeap::new(),
            forced: Vec::new(),
            narrowed: Vec::new(),
            clues: Clues::of(root),
        }
    }

    /// Places `assumed` in `grid`, and then singles until none is left or there is an impasse. `tight` must cover the
    /// choices that have fewer than two options already.
    pub fn follow(
        &mut self,
        grid: &mut Candidates<W>,
        assumed: Option<Mark>,
        tight: impl IntoIterator<Item = Choice>,
    ) -> Option<Impasse> {
        let start = grid.clone();
        self.waiting.clear();
        self.forced.clear();
        self.supports.clear();
        self.supports.push(CellSet::EMPTY);
        self.narrowed.clear();
        self.clues.reset();
        for choice in tight {
            if let Choice::Cell(cell) = choice {
                self.clues.changed.insert(cell);
            }
            self.watch(&start, grid, choice);
        }
        if let Some(mark) = assumed {
            self.place(&start, grid, mark);
        }
        loop {
            while let Some(Reverse((length, last_option, choice))) = self.waiting.pop() {
                let Some(mark) = last_option else {
                    return Some(Impasse { choice, length });
                };
                if grid.has(mark) {
                    let support = self.support(&start, grid, choice);
                    self.supports.push(support.with(mark.cell));
                    self.forced.push((mark, choice));
                    self.place(&start, grid, mark);
                }
            }
            let narrowing = self.clues.narrow(grid, start.open())?;
            if let Some(impasse) = self.narrow(&start, grid, narrowing) {
                return Some(impasse);
            }
        }
    }

    #[cold]
    fn narrow(
        &mut self,
        start: &Candidates<W>,
        grid: &mut Candidates<W>,
        narrowing: Narrowing,
    ) -> Option<Impasse> {
        let cell = narrowing.removed[0].cell;
        let cells = narrowing.followed.cells().iter();
        let causes = cells.map(|&cell| self.support(start, grid, Choice::Cell(cell)));
        let support = causes.fold(CellSet::of(cell), |all, causes| all | causes);
        let impasse = narrowing.is_broken.then_some(Impasse {
            choice: Choice::Cell(cell),
            length: support.len(),
        });
        self.supports.push(support);
        for &mark in narrowing.removed.iter().filter(|_| impasse.is_none()) {
            grid.eliminate(mark);
            self.blame(mark);
            self.clues.changed.insert(mark.cell);
            Choice::around(grid.layout(), mark).for_each(|choice| self.watch(start, grid, choice));
        }
        self.narrowed.push((self.forced.len(), narrowing));
        impasse
    }

    /// Notes that the latest inference has ruled out a mark.
    #[inline]
    fn blame(&mut self, mark: Mark) {
        let slot = self.slot(mark);
        self.culprits[slot] = self.supports.len() as u16 - 1;
    }

    fn place(&mut self, start: &Candidates<W>, grid: &mut Candidates<W>, mark: Mark) {
        let others = grid.at(mark.cell).without(mark.digit);
        let peers = grid.places(mark.digit) & grid.peers(mark.cell);
        grid.place(mark);
        self.clues.changed |= peers.with(mark.cell);
        self.blame(mark);
        let layout = grid.layout();
        for digit in others {
            self.blame(Mark::new(mark.cell, digit));
            for &unit in layout.units_of(mark.cell) {
                self.watch(start, grid, Choice::Unit(unit, digit));
            }
        }
        let mut crossing = UnitSet::default();
        for peer in peers {
            self.blame(Mark::new(peer, mark.digit));
            self.watch(start, grid, Choice::Cell(peer));
            crossing |= UnitSet::around(layout, peer);
        }
        for unit in (crossing - UnitSet::around(layout, mark.cell)).iter() {
            self.watch(start, grid, Choice::Unit(unit, mark.digit));
        }
    }

    #[inline]
    fn watch(&mut self, start: &Candidates<W>, grid: &Candidates<W>, choice: Choice) {
        if choice.is_tight(grid) {
            self.enqueue(start, grid, choice);
        }
    }

    fn enqueue(&mut self, start: &Candidates<W>, grid: &Candidates<W>, choice: Choice) {
        let length = self.support(start, grid, choice).len() + choice.count(grid);
        let last_option = choice.options(grid).next();
        self.waiting.push(Reverse((length, last_option, choice)));
    }

    /// The placements needed to rule out the options that a choice has lost.
    fn support(&self, start: &Candidates<W>, grid: &Candidates<W>, choice: Choice) -> CellSet<W> {
        let add = |all, lost| all | self.supports[usize::from(self.culprits[self.slot(lost)])];
        match choice {
            Choice::Cell(cell) => {
                let lost = (start.at(cell) - grid.at(cell)).iter();
                lost.fold(CellSet::EMPTY, |all, digit| {
                    add(all, Mark::new(cell, digit))
                })
            }
            Choice::Unit(unit, digit) => {
                let lost = (start.places_in(unit, digit) - grid.places(digit)).iter();
                lost.fold(CellSet::EMPTY, |all, cell| add(all, Mark::new(cell, digit)))
            }
        }
    }

    #[inline]
    fn slot(&self, mark: Mark) -> usize {
        mark.cell.index() * self.size + usize::from(mark.digit) - 1
    }
}
