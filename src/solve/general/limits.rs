//! Rules, and the sums that cages imply, in the search. What one rules out is blamed on all that its cells have lost.

use std::ops::Range;

use super::cover::Cover;
use super::trail::{Conflict, Literal, Trail};
use crate::grid::{Cell, DigitSet, Layout, Primitive};
use crate::sums::{Regions, Sum, Terms};
use crate::with_width;

/// The most cells of an implied sum that is like a cage, and of any other.
const MOST_DISTINCT: usize = 6;
const MOST_FREE: usize = 3;

enum Limit {
    Sum(Terms),
    Primitive(Primitive, Vec<Cell>),
}

impl Limit {
    fn cells(&self) -> &[Cell] {
        match self {
            Self::Sum(terms) => terms.cells(),
            Self::Primitive(_, cells) => cells,
        }
    }

    /// Narrows its cells among `options`, and says whether that changed them. If it cannot be met, they have none left.
    fn narrow(&self, options: &mut [DigitSet]) -> bool {
        match self {
            Self::Sum(terms) => {
                let before = terms.gather(|cell| options[cell.index()]);
                let kept = terms.narrow(&before);
                terms
                    .cells()
                    .iter()
                    .zip(kept)
                    .for_each(|(cell, kept)| options[cell.index()] = kept);
                kept != before
            }
            Self::Primitive(primitive, cells) => primitive.narrow(options).unwrap_or_else(|| {
                cells
                    .iter()
                    .for_each(|cell| options[cell.index()] = DigitSet::EMPTY);
                true
            }),
        }
    }
}

#[derive(Default)]
pub struct Limits {
    limits: Vec<Limit>,
    /// Working space, by cell.
    options: Vec<DigitSet>,
    /// By cell, its limits and its variables. Empty if there are none.
    cells: Vec<(Vec<usize>, Range<usize>)>,
    /// The limits whose cells have changed since they were last looked at.
    waiting: Vec<usize>,
    is_waiting: Vec<bool>,
}

fn sums_of(layout: &Layout) -> Vec<Terms> {
    let mut sums = Vec::from_iter(layout.cages().map(|(_, cage)| Terms::of_cage(cage)));
    if sums.is_empty() {
        return sums;
    }
    with_width!(layout.size(), W => {
        let peers = &layout.masks::<W>().peers;
        let is_short = |sum: &Sum<W>| {
            let count = sum.cells.len();
            count > 0 && (count <= MOST_FREE || count <= MOST_DISTINCT && sum.is_cage_like(peers))
        };
        let implied = Regions::of(layout).implied(MOST_DISTINCT, is_short);
        sums.extend(implied.iter().filter_map(|sum| Terms::new(sum, peers)));
    });
    sums
}

impl Limits {
    /// `None` if one cannot be met.
    pub fn new(layout: &Layout, cover: &Cover, candidates: &[DigitSet]) -> Option<Self> {
        if !layout.has_rules() {
            return Some(Self::default());
        }
        let differing = layout.differing().filter(|(rule, _)| rule.cage().is_none());
        let differing = differing.map(|(_, cells)| Terms::distinct(cells.iter().copied(), None));
        let primitives = layout.pieces().iter().flat_map(|piece| &piece.primitives);
        let primitives = primitives.map(|one| Limit::Primitive(one.clone(), one.cells()));
        let sums = sums_of(layout).into_iter().chain(differing).map(Limit::Sum);
        let (limits, mut options) = (Vec::from_iter(sums.chain(primitives)), candidates.to_vec());
        limits
            .iter()
            .for_each(|limit| _ = limit.narrow(&mut options));
        if layout.excess() != 0 || options.contains(&DigitSet::EMPTY) {
            return None;
        }
        let before = |cell: Cell| cover.marks.partition_point(|mark| mark.cell < cell);
        let variables = |cell: Cell| (Vec::new(), before(cell)..before(Cell(cell.0 + 1)));
        let mut cells = Vec::from_iter(layout.cells().map(variables));
        for (number, limit) in limits.iter().enumerate() {
            for cell in limit.cells() {
                cells[cell.index()].0.push(number);
            }
        }
        Some(Self {
            waiting: (0..limits.len()).rev().collect(),
            is_waiting: vec![true; limits.len()],
            limits,
            options,
            cells,
        })
    }

    /// Notes that a variable has turned false.
    #[inline]
    pub fn touch(&mut self, literal: Literal, cover: &Cover) {
        if self.limits.is_empty() {
            return;
        }
        for &limit in &self.cells[cover.marks[literal.variable()].cell.index()].0 {
            if !std::mem::replace(&mut self.is_waiting[limit], true) {
                self.waiting.push(limit);
            }
        }
    }

    /// Looks at waiting limits until one rules something out, and says whether one did.
    #[inline]
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<bool, Conflict> {
        while let Some(limit) = self.waiting.pop() {
            self.is_waiting[limit] = false;
            if self.narrow(limit, trail)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Inlined, it would slow the search on grids without rules.
    #[inline(never)]
    fn narrow(&mut self, limit: usize, trail: &mut Trail) -> Result<bool, Conflict> {
        let limit = &self.limits[limit];
        let literals = |cell: Cell| self.cells[cell.index()].1.clone().map(Literal::of);
        let digit = |literal: Literal| trail.cover.marks[literal.variable()].digit;
        for &cell in limit.cells() {
            self.options[cell.index()] = match trail.cover.decided[cell.index()] {
                0 => literals(cell)
                    .filter(|&it| !trail.holds(!it))
                    .map(digit)
                    .collect(),
                decided => DigitSet::of(decided),
            };
        }
        if !limit.narrow(&mut self.options) {
            return Ok(false);
        }
        let (mut causes, mut victims) = (Vec::new(), Vec::new());
        for &cell in limit.cells() {
            let kept = self.options[cell.index()];
            match literals(cell).find(|&literal| trail.holds(literal)) {
                Some(winner) => causes.push(!winner),
                None => causes.extend(literals(cell).filter(|&literal| trail.holds(!literal))),
            }
            let is_lost = |&it: &Literal| !trail.holds(!it) && !kept.contains(digit(it));
            victims.extend(literals(cell).filter(is_lost));
        }
        let reason = trail.explain(causes);
        victims
            .into_iter()
            .try_for_each(|victim| trail.imply(!victim, reason))?;
        Ok(true)
    }
}
