//! The few things that rules are made of, and what each rules out by itself. That is exact once its cells are filled.

use std::sync::Arc;

use crate::grid::{Cell, Digit, DigitSet, Layout, MAX_SIZE};

const MOST_TRIES: usize = 2000;

#[derive(Clone)]
pub enum Primitive {
    Digits(Cell, DigitSet),
    Pair([Cell; 2], Arc<Relation>),
    Linear(Linear),
    Cases(Cases),
}

/// For each cell of a pair, what each digit of the other allows in it.
#[derive(PartialEq)]
pub struct Relation(pub [[DigitSet; MAX_SIZE]; 2]);

/// The digits, each times the weight of its run, make a total.
#[derive(Clone)]
pub struct Linear {
    pub runs: Vec<Run>,
    pub total: i32,
}

/// Cells that all see each other.
#[derive(Clone)]
pub struct Run {
    pub cells: Vec<Cell>,
    pub weight: i32,
}

/// One of some cases holds. A case limits each cell, and may need some digits among them.
#[derive(Clone)]
pub struct Cases {
    pub cells: Vec<Cell>,
    /// For each case in turn, the digits that it needs and then those of each cell.
    pub(super) rows: Arc<[DigitSet]>,
}

impl Primitive {
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Digits(cell, _) => vec![*cell],
            Self::Pair(cells, _) => cells.to_vec(),
            Self::Linear(linear) => linear.terms().map(|(cell, _)| cell).collect(),
            Self::Cases(cases) => cases.cells.clone(),
        }
    }

    /// Takes digits from `options`, which has an entry for every cell of the grid, and says whether it did. `None` if
    /// it cannot be met.
    pub fn narrow(&self, options: &mut [DigitSet]) -> Option<bool> {
        match self {
            Self::Digits(cell, digits) => keep(options, *cell, *digits),
            Self::Pair([first, second], relation) => {
                let one = keep(
                    options,
                    *first,
                    relation.allowed(0, options[second.index()]),
                )?;
                Some(
                    one | keep(
                        options,
                        *second,
                        relation.allowed(1, options[first.index()]),
                    )?,
                )
            }
            Self::Linear(linear) => linear.narrow(options),
            Self::Cases(cases) => cases.narrow(options),
        }
    }
}

#[inline]
fn keep(options: &mut [DigitSet], cell: Cell, digits: DigitSet) -> Option<bool> {
    let before = options[cell.index()];
    options[cell.index()] &= digits;
    (!(before & digits).is_empty()).then_some(!before.is_subset(digits))
}

impl Relation {
    pub fn new(size: usize, holds: impl Fn(i32, i32) -> bool) -> Self {
        let mut allowed = [[DigitSet::EMPTY; MAX_SIZE]; 2];
        for (first, second) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))) {
            let holds = u32::from(holds(first as i32 + 1, second as i32 + 1));
            allowed[0][second].0 |= holds << first;
            allowed[1][first].0 |= holds << second;
        }
        Self(allowed)
    }

    /// The same between cells that see each other.
    pub fn unequal(&self) -> Self {
        Self(
            self.0
                .map(|side| std::array::from_fn(|digit| side[digit] - DigitSet(1 << digit))),
        )
    }

    /// What the cell at `place` can be, given the other's digits.
    #[inline]
    pub fn allowed(&self, place: usize, other: DigitSet) -> DigitSet {
        let each = other
            .iter()
            .map(|digit| self.0[place][usize::from(digit) - 1]);
        each.fold(DigitSet::EMPTY, |all, digits| all | digits)
    }
}

impl Linear {
    /// Each cell with its weight.
    pub fn terms(&self) -> impl Iterator<Item = (Cell, i32)> + Clone {
        let runs = self.runs.iter();
        runs.flat_map(|run| run.cells.iter().map(|&cell| (cell, run.weight)))
    }

    /// Visits each way to make it, as digits in the order of the terms. Returns false as soon as `visit` does, or if the
    /// ways are hard to find.
    pub fn each_way(&self, layout: &Layout, visit: &mut dyn FnMut(&[Digit]) -> bool) -> bool {
        let (terms, mut way) = (Vec::from_iter(self.terms()), Vec::new());
        let mut later = vec![(0, 0); terms.len() + 1];
        for (place, &(_, weight)) in terms.iter().enumerate().rev() {
            let ((low, high), (least, most)) = (layout.digits().bounds(), later[place + 1]);
            later[place] = (
                least + (low * weight).min(high * weight),
                most + (low * weight).max(high * weight),
            );
        }
        let rivals = |(place, &(cell, _)): (usize, &(Cell, i32))| {
            Vec::from_iter((0..place).filter(|&at| layout.sees(cell, terms[at].0)))
        };
        let rivals = Vec::from_iter(terms.iter().enumerate().map(rivals));
        // For each place so far: the digits still to try there, and what is left of the total before it.
        let choices = |way: &[Digit], left: i32| {
            let (place, (least, most)) = (way.len(), later[way.len() + 1]);
            let (_, weight) = terms[place];
            let taken = rivals[place].iter().map(|&at| way[at]).collect();
            (
                ((layout.digits() - taken) & digits_making(weight, left - most, left - least))
                    .iter(),
                left,
            )
        };
        let mut stack = vec![choices(&way, self.total)];
        for _ in 0..MOST_TRIES {
            way.truncate(stack.len().saturating_sub(1));
            let Some((digits, left)) = stack.last_mut() else {
                return true;
            };
            let Some(digit) = digits.next() else {
                stack.pop();
                continue;
            };
            let left = *left - terms[way.len()].1 * i32::from(digit);
            way.push(digit);
            if way.len() < terms.len() {
                stack.push(choices(&way, left));
            } else if !visit(&way) {
                break;
            }
        }
        false
    }

    /// A cell must make up what the others leave of the total, at their least and at their most.
    fn narrow(&self, options: &mut [DigitSet]) -> Option<bool> {
        let (mut least, mut most, mut changed) = (0, 0, false);
        for run in &self.runs {
            let (low, high) = run.weighted(run.range(options, None)?);
            (least, most) = (least + low, most + high);
        }
        if !(least..=most).contains(&self.total) {
            return None;
        }
        for run in &self.runs {
            let (low, high) = run.weighted(run.range(options, None)?);
            let (rest_least, rest_most) = (least - low, most - high);
            for &cell in &run.cells {
                if options[cell.index()].len() == 1 {
                    continue;
                }
                let (low, high) = run.weighted(run.range(options, Some(cell))?);
                let (from, to) = (self.total - rest_most - high, self.total - rest_least - low);
                changed |= keep(options, cell, digits_making(run.weight, from, to))?;
            }
        }
        Some(changed)
    }
}

/// Those that, times the weight, are within the bounds.
fn digits_making(weight: i32, from: i32, to: i32) -> DigitSet {
    match weight {
        1 => DigitSet::between(from, to),
        _ if weight < 0 => digits_making(-weight, -to, -from),
        _ => DigitSet::between(
            (from + weight - 1).div_euclid(weight),
            to.div_euclid(weight),
        ),
    }
}

impl Run {
    /// No different digits in its cells, but for one that is `left_out`, total less or more. `None` if there are too few.
    pub fn range(&self, options: &[DigitSet], left_out: Option<Cell>) -> Option<(i32, i32)> {
        let cells = self.cells.iter().filter(|&&cell| Some(cell) != left_out);
        let each = cells.map(|cell| options[cell.index()]);
        let (mut fixed, mut any) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digits in each.clone() {
            match digits.len() {
                1 if digits.is_subset(fixed) => return None,
                1 => fixed |= digits,
                _ => any |= digits,
            }
        }
        // Each open cell in turn takes the first free digit from its own extreme on. Their order makes no difference.
        let (mut lowest, mut highest) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digits in each.filter(|digits| digits.len() != 1) {
            let (low, high) = (digits - fixed).bounds();
            let above = (any - fixed - lowest) & DigitSet::between(low, MAX_SIZE as i32);
            let below = (any - fixed - highest) & DigitSet::between(1, high);
            lowest = lowest.with(above.first()?);
            highest = highest.with(below.first().map(|_| below.bounds().1 as u8)?);
        }
        Some(((fixed | lowest).total(), (fixed | highest).total()))
    }

    fn weighted(&self, (low, high): (i32, i32)) -> (i32, i32) {
        let (low, high) = (low * self.weight, high * self.weight);
        (low.min(high), low.max(high))
    }
}

impl Cases {
    /// That one of the cells has the digit.
    pub fn somewhere(cells: &[Cell], digit: Digit, all: DigitSet) -> Self {
        let width = cells.len() + 1;
        let is_digit = |at: usize| [0, at / width + 1].contains(&(at % width));
        let rows = (0..cells.len() * width).map(|at| {
            if is_digit(at) {
                DigitSet::of(digit)
            } else {
                all
            }
        });
        let (cells, rows) = (cells.to_vec(), rows.collect());
        Self { cells, rows }
    }

    /// Each as the digits that it needs, and those of each cell.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (DigitSet, &[DigitSet])> + Clone {
        let rows = self.rows.chunks_exact(self.cells.len() + 1);
        rows.map(|row| (row[0], &row[1..]))
    }

    /// Those that the options still allow.
    pub fn alive<'a>(&'a self, options: &[DigitSet]) -> impl Iterator<Item = &'a [DigitSet]> {
        let is_alive = |&(needed, limits): &(DigitSet, &[DigitSet])| {
            let mut shares = self
                .cells
                .iter()
                .zip(limits)
                .map(|(cell, &limit)| options[cell.index()] & limit);
            let any = shares.try_fold(DigitSet::EMPTY, |any, share| {
                (!share.is_empty()).then_some(any | share)
            });
            any.is_some_and(|any| needed.is_subset(any))
        };
        self.iter().filter(is_alive).map(|(_, limits)| limits)
    }

    fn narrow(&self, options: &mut [DigitSet]) -> Option<bool> {
        let mut kept = vec![DigitSet::EMPTY; self.cells.len()];
        for limits in self.alive(options) {
            kept.iter_mut()
                .zip(limits)
                .for_each(|(kept, &limit)| *kept |= limit);
        }
        let mut cells = self.cells.iter().zip(kept);
        cells.try_fold(false, |changed, (&cell, kept)| {
            Some(changed | keep(options, cell, kept)?)
        })
    }
}
