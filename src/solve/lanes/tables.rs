//! A layout's cages, and the sums that they imply, as the tables that drive `cages.rs`.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use super::node::mask_of;
use super::primitive_tables::Primitives;
use crate::grid::{Cell, CellSet, DigitSet, Layout, NARROW};
use crate::sums::{MOST_FREE, Regions, Sum};

/// The most cells of an implied sum that is like a cage or has a difference in it, and of any other.
const MOST_CELLS: usize = 5;
const MOST_ADDED: usize = 4;
/// What a cell's weight starts with for each sum, times the cells that the sum has fewer than nine.
const TIGHTNESS: f32 = 6.0;

type Cells = CellSet<NARROW>;

/// What a cell's digits allow in another: by the bottom nibble of its mask, by the top one, and for the digit 5.
pub struct Support {
    pub low: [u16; 16],
    pub high: [u16; 16],
    pub five: u16,
}

/// A sum of two cells.
pub struct Pair {
    pub slots: [u8; 2],
    /// For each cell, what the other one allows in it.
    pub supports: [&'static Support; 2],
    /// The cells that see both, if those see each other.
    pub victims: [u8; 16],
    pub victim_count: usize,
}

/// Three or more cells that all see each other.
pub struct Combined {
    pub slots: [u8; 9],
    pub count: usize,
    pub combinations: Cow<'static, [u16]>,
    pub pointers: Range<usize>,
}

/// A unit that has several cells of a cage.
pub struct Pointer {
    /// A bit for each of the cage's cells that is not in it.
    pub outside: u16,
    pub victims: [u8; 7],
    pub victim_count: usize,
}

/// Any other sum. A cell that is subtracted counts as ten less its digit.
pub struct Bounded {
    pub terms: [(u8, bool); MOST_FREE],
    pub count: usize,
    /// The total, and that of ten less each term.
    pub totals: [u16; 2],
}

pub struct Tables {
    /// The weight that each cell starts with.
    pub weights: [f32; 81],
    pub fixed: Vec<(u8, u16)>,
    pub pairs: Vec<Pair>,
    pub cages: Vec<Combined>,
    pub pointers: Vec<Pointer>,
    pub sums: Vec<Bounded>,
    pub primitives: Primitives,
}

impl Tables {
    pub fn of(layout: &Layout) -> Self {
        let mut tables = Self {
            weights: [1.0; 81],
            fixed: Vec::new(),
            pairs: Vec::new(),
            cages: Vec::new(),
            pointers: Vec::new(),
            sums: Vec::new(),
            primitives: Primitives::default(),
        };
        if layout.has_constraints() {
            tables.add_primitives(layout);
        }
        if layout.cages().next().is_none() {
            return tables;
        }
        if layout.excess() != 0 {
            tables.fixed.push((0, 0));
        }
        let peers = &layout.masks::<NARROW>().peers;
        let is_worth_following = |sum: &Sum<NARROW>| match sum.cells.len() {
            0 => sum.total != 0,
            count if count <= MOST_ADDED => true,
            count => count <= MOST_CELLS && (!sum.minus.is_empty() || sum.is_cage_like(peers)),
        };
        for (_, cage) in layout.cages() {
            tables.add_cage(layout, cage.cells.iter().copied().collect(), cage.sum);
        }
        for sum in Regions::of(layout).implied(MOST_CELLS, is_worth_following) {
            if sum.cells.is_empty() {
                tables.fixed.push((0, 0));
            } else if sum.is_cage_like(peers) {
                tables.add_cage(layout, sum.cells, Some(sum.total));
            } else {
                tables.add_sum(&sum, peers);
            }
        }
        tables
    }

    pub(super) fn add_cage(&mut self, layout: &Layout, cells: Cells, total: Option<i32>) {
        let (slots, count) = (listed::<2>(cells).0, cells.len());
        let combinations = combinations(count, total, mask_of(layout.digits()));
        let masks = layout.masks::<NARROW>();
        for cell in cells.iter().filter(|_| total.is_some()) {
            self.weights[cell.index()] += TIGHTNESS * (9 - count) as f32;
        }
        if count == 1 {
            let mask = combinations.iter().fold(0, |all, one| all | one);
            return self.fixed.push((slots[0], mask));
        }
        if count == 2 {
            let seeing = |slot: u8| masks.peers[usize::from(slot)];
            let (victims, victim_count) = listed(seeing(slots[0]) & seeing(slots[1]));
            return self.pairs.push(Pair {
                slots: [slots[0], slots[1]],
                supports: [support(total.map_or(Link::Any, Link::Sum), true); 2],
                victims,
                victim_count,
            });
        }
        self.add_combined(layout, cells, Cow::Borrowed(combinations));
    }

    pub(super) fn add_combined(
        &mut self,
        layout: &Layout,
        cells: Cells,
        combinations: Cow<'static, [u16]>,
    ) {
        let ((slots, count), masks) = (listed(cells), layout.masks::<NARROW>());
        let (first, mut done) = (self.pointers.len(), 0_u64);
        for &unit in cells.iter().flat_map(|cell| layout.units_of(cell)) {
            let inside = masks.units[unit.index()];
            if done >> unit.0 & 1 == 0 && (cells & inside).has_more_than(1) {
                let outside = cells.iter().zip(0..).filter(|it| !inside.contains(it.0));
                let (victims, victim_count) = listed(inside - cells);
                self.pointers.push(Pointer {
                    outside: outside.map(|(_, place)| 1 << place).sum(),
                    victims,
                    victim_count,
                });
            }
            done |= 1 << unit.0;
        }
        self.cages.push(Combined {
            slots,
            count,
            combinations,
            pointers: first..self.pointers.len(),
        });
    }

    fn add_sum(&mut self, sum: &Sum<NARROW>, peers: &[Cells]) {
        let (mut terms, count) = ([(0, false); MOST_FREE], sum.cells.len());
        let ordered = (sum.cells - sum.minus).iter().chain(sum.minus);
        for (term, cell) in terms.iter_mut().zip(ordered) {
            *term = (cell.0 as u8, sum.minus.contains(cell));
        }
        if count == 2 {
            let [(first, _), (second, is_subtracted), ..] = terms;
            let differ = peers[usize::from(first)].contains(Cell(second.into()));
            let links = match is_subtracted {
                true => [Link::Above(sum.total), Link::Above(-sum.total)],
                false => [Link::Sum(sum.total); 2],
            };
            return self.pairs.push(Pair {
                slots: [first, second],
                supports: links.map(|link| support(link, differ)),
                victims: [0; _],
                victim_count: 0,
            });
        }
        let total = sum.total + 10 * sum.minus.len() as i32;
        let totals = [total, 10 * count as i32 - total].map(|total| total.clamp(0, 100) as u16);
        self.sums.push(Bounded {
            terms,
            count,
            totals,
        });
    }
}

/// As many of the cells as fit.
fn listed<const MOST: usize>(cells: Cells) -> ([u8; MOST], usize) {
    let (mut slots, mut count) = ([0; MOST], 0);
    for (slot, cell) in slots.iter_mut().zip(cells) {
        (*slot, count) = (cell.0 as u8, count + 1);
    }
    (slots, count)
}

/// Those of so many digits among `all`, with this total or with any.
fn combinations(count: usize, total: Option<i32>, all: u16) -> &'static [u16] {
    /// By count and total, lowest first. Under the total 0 are all of that count.
    static TABLE: LazyLock<Vec<[Vec<u16>; 46]>> = LazyLock::new(|| {
        let mut table = vec![[const { Vec::new() }; 46]; 10];
        for digits in (1..512).map(DigitSet) {
            for total in [0, digits.total() as usize] {
                table[digits.len()][total].push(mask_of(digits));
            }
        }
        table
    });
    let masks: &[u16] = match total {
        None => &TABLE[count][0],
        Some(total @ 1..=45) => &TABLE[count][total as usize],
        Some(_) => &[],
    };
    &masks[..masks.partition_point(|&mask| mask <= all)]
}

/// How a cell's digit depends on another's.
#[derive(Clone, Copy)]
enum Link {
    Any,
    Sum(i32),
    Above(i32),
}

fn support(link: Link, differ: bool) -> &'static Support {
    const SPAN: i32 = 20;
    /// For digits that may be equal and then those that may not: any, each sum from 0, each difference from -10.
    static TABLE: LazyLock<Vec<Support>> = LazyLock::new(|| {
        let differences = (0..SPAN).map(|above| Link::Above(above - SPAN / 2));
        let links = [Link::Any].into_iter().chain((0..SPAN).map(Link::Sum));
        let links = links.chain(differences);
        let both = links.flat_map(|link| [false, true].map(|differ| Support::new(link, differ)));
        both.collect()
    });
    let place = match link {
        Link::Any => 0,
        Link::Sum(total) => 1 + total.clamp(0, SPAN - 1),
        Link::Above(above) => 1 + SPAN + (above + SPAN / 2).clamp(0, SPAN - 1),
    };
    &TABLE[2 * place as usize + usize::from(differ)]
}

impl Support {
    fn new(link: Link, differ: bool) -> Self {
        Self::by(|other| {
            let digits = match link {
                Link::Any => DigitSet::all(9),
                Link::Sum(total) => {
                    DigitSet::between(total - i32::from(other), total - i32::from(other))
                }
                Link::Above(above) => {
                    DigitSet::between(i32::from(other) + above, i32::from(other) + above)
                }
            };
            if differ {
                digits.without(other)
            } else {
                digits
            }
        })
    }

    /// From what each digit of the other cell allows.
    pub fn by(allowed: impl Fn(u8) -> DigitSet) -> Self {
        let allowed_by = |other| mask_of(allowed(other));
        let by_nibble = |shift: usize| {
            std::array::from_fn(|nibble| {
                let others = DigitSet((nibble << shift) as u32).iter();
                others.fold(0, |all, other| all | allowed_by(other))
            })
        };
        Self {
            low: by_nibble(0),
            high: by_nibble(5),
            five: allowed_by(5),
        }
    }
}
