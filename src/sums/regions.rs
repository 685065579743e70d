//! The regions to which the rule of 45 is applied, and how the cages lie in each.

use std::ops::Range;

use super::{Clue, Sum};
use crate::grid::{CellSet, Layout, Unit, UnitKind};

/// The most neighbouring lines, and the most boxes, that make one region.
const MOST_LINES: usize = 5;
const MOST_BOXES: usize = 4;

#[derive(Clone, Copy)]
pub struct Caged<const W: usize> {
    pub rule: usize,
    pub cells: CellSet<W>,
    pub sum: i32,
}

pub struct Region<const W: usize> {
    /// A bit for each unit.
    units: u128,
    pub cells: CellSet<W>,
    /// Those that no whole cage covers, and their total.
    pub innies: CellSet<W>,
    pub total: i32,
    crossing: Range<usize>,
}

pub struct Regions<const W: usize> {
    /// Cages with sums, of which none overlaps another: the rule of 45 holds only over such.
    cages: Vec<Caged<W>>,
    /// Those of fewer units first.
    pub list: Vec<Region<W>>,
    /// The cages that cross each region's border, end to end.
    crossing: Vec<u16>,
}

impl<const W: usize> Region<W> {
    pub fn unit_count(&self) -> usize {
        self.units.count_ones() as usize
    }
}

impl<const W: usize> Regions<W> {
    pub fn of(layout: &Layout) -> &Self {
        layout.memo(|| {
            let mut regions = Self {
                cages: disjoint_cages(layout),
                list: Vec::with_capacity(160),
                crossing: Vec::with_capacity(1600),
            };
            let mut sets = line_sets(layout);
            sets.extend(regions.box_sets(layout));
            sets.sort_by_key(|units| units.count_ones());
            let masks = &layout.masks::<W>().units;
            for units in sets {
                let cells = each_unit(units).map(|unit| masks[unit.index()]);
                let cells = cells.fold(CellSet::EMPTY, |all, unit| all | unit);
                regions.add(units, cells, layout.digits().total());
            }
            regions
        })
    }

    fn add(&mut self, units: u128, cells: CellSet<W>, unit_total: i32) {
        let (mut innies, mut total) = (cells, unit_total * units.count_ones() as i32);
        let first = self.crossing.len();
        self.crossing.resize(first + self.cages.len(), 0);
        let mut end = first;
        // Without a branch, since which way it went could not be foreseen.
        for (number, cage) in (0..).zip(&self.cages) {
            let (is_inside, touches) = (cage.cells.is_subset(cells), cage.cells.intersects(cells));
            innies -= CellSet(cage.cells.0.map(|word| word * u64::from(is_inside)));
            total -= cage.sum * i32::from(is_inside);
            self.crossing[end] = number;
            end += usize::from(touches & !is_inside);
        }
        self.crossing.truncate(end);
        self.list.push(Region {
            units,
            cells,
            innies,
            total,
            crossing: first..self.crossing.len(),
        });
    }

    /// Sets of boxes that cages tie together. Those of a larger grid are too many to go as far.
    fn box_sets(&self, layout: &Layout) -> Vec<u128> {
        let mut tied = [0_u128; 128];
        for cage in &self.cages {
            let boxes = cage.cells.iter().map(|cell| layout.units_of(cell)[2]);
            let all = boxes.clone().fold(0, |all, unit| all | 1 << unit.0);
            boxes.for_each(|unit| tied[unit.index()] |= all);
        }
        let mut sets = Vec::from_iter(layout.boxes().map(|unit| 1_u128 << unit.0));
        let mut largest = 0..sets.len();
        for _ in 1..MOST_BOXES - usize::from(layout.size() > 9) {
            let mut larger = Vec::new();
            for &set in &sets[largest.clone()] {
                let around = each_unit(set).fold(0, |all, unit| all | tied[unit.index()]);
                larger.extend(each_unit(around & !set).map(|unit| set | 1 << unit.0));
            }
            larger.sort_unstable();
            larger.dedup();
            largest = sets.len()..sets.len() + larger.len();
            sets.append(&mut larger);
        }
        sets
    }

    pub fn crossing(&self, region: &Region<W>) -> impl Iterator<Item = &Caged<W>> + Clone {
        let numbers = self.crossing[region.crossing.clone()].iter();
        numbers.map(|&number| &self.cages[usize::from(number)])
    }

    /// The region less its whole cages, and less those that cross its border and are `counted`.
    #[inline]
    pub fn sum(&self, region: &Region<W>, counted: impl Fn(&Caged<W>) -> bool) -> Sum<W> {
        let (mut caged, mut total) = (CellSet::EMPTY, region.total);
        for cage in self.crossing(region).filter(|cage| counted(cage)) {
            (caged, total) = (caged | cage.cells, total - cage.sum);
        }
        Sum::between(region.innies, caged, total)
    }

    /// Where [`Regions::sum`] comes from.
    pub fn clue(&self, region: &Region<W>, counted: impl Fn(&Caged<W>) -> bool) -> Clue {
        let is_taken = |cage: &&Caged<W>| {
            cage.cells.is_subset(region.cells)
                || cage.cells.intersects(region.cells) && counted(cage)
        };
        Clue {
            units: each_unit(region.units).collect(),
            rules: Vec::from_iter(self.cages.iter().filter(is_taken).map(|cage| cage.rule)),
            cells: Vec::new(),
        }
    }

    /// Every region's innies, outies and shortest difference, where `is_wanted`, without repeats. None with more than
    /// `most` cells is.
    pub fn implied(&self, most: usize, is_wanted: impl Fn(&Sum<W>) -> bool) -> Vec<Sum<W>> {
        let mut sums = Vec::with_capacity(self.list.len());
        for region in self.list.iter().filter(|it| it.crossing.len() <= most) {
            let is_mostly_inside = |cage: &Caged<W>| {
                (cage.cells - region.cells).len() < (cage.cells & region.cells).len()
            };
            let three = [
                Sum::between(region.innies, CellSet::EMPTY, region.total),
                self.sum(region, |_| true),
                self.sum(region, is_mostly_inside),
            ];
            sums.extend(three.into_iter().filter(&is_wanted));
        }
        sums.sort_unstable();
        sums.dedup();
        sums
    }
}

fn each_unit(mut units: u128) -> impl Iterator<Item = Unit> {
    std::iter::from_fn(move || {
        let unit = (units != 0).then(|| Unit(units.trailing_zeros() as u8))?;
        units &= units - 1;
        Some(unit)
    })
}

/// Of cages that overlap, the first is kept.
fn disjoint_cages<const W: usize>(layout: &Layout) -> Vec<Caged<W>> {
    let (mut cages, mut covered) = (Vec::new(), CellSet::EMPTY);
    for (rule, cage) in layout.cages() {
        let cells: CellSet<W> = cage.cells.iter().copied().collect();
        if let Some(sum) = cage.sum.filter(|_| !cells.intersects(covered)) {
            covered |= cells;
            cages.push(Caged { rule, cells, sum });
        }
    }
    cages
}

/// Runs of rows or of columns, and each diagonal and window alone.
fn line_sets(layout: &Layout) -> Vec<u128> {
    let (size, mut sets) = (layout.size(), Vec::with_capacity(160));
    for length in 1..=MOST_LINES.min(size - 1) {
        let starts = (0..=size - length).flat_map(|start| [start, size + start]);
        sets.extend(starts.map(|start| ((1 << length) - 1) << start));
    }
    let is_extra = |&unit: &Unit| layout.kind(unit) > UnitKind::Box;
    sets.extend(layout.units().filter(is_extra).map(|unit| 1 << unit.0));
    sets
}
