//! The arithmetic of cages, for the solvers and the hints alike.
//!
//! A *sum* says what some cells total. A cage states one. A *region* is a few units, whose total is known, so the cages
//! inside it imply a sum for the cells that are left: its *innies*. Counting also the cages that cross its border gives
//! one for the cells that stick out: its *outies*. Counting some of those gives the difference between the two.

mod clue;
mod fillings;
mod regions;
mod terms;

pub use clue::Clue;
pub use fillings::each_combination;
pub use regions::{Caged, Region, Regions};
pub use terms::{MOST_FREE, Terms};

use crate::grid::{CellSet, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum<const W: usize> {
    pub cells: CellSet<W>,
    /// Those of the cells that are subtracted.
    pub minus: CellSet<W>,
    pub total: i32,
}

impl<const W: usize> Sum<W> {
    /// The clue's units must not overlap, nor its cages. `None` if a cage has no sum.
    pub fn of(layout: &Layout, clue: &Clue) -> Option<Self> {
        let in_units = clue.units.iter().flat_map(|&unit| layout.cells_of(unit));
        let (mut caged, mut total) = (CellSet::EMPTY, 0);
        for &rule in &clue.rules {
            let cage = layout.rules()[rule].cage()?;
            caged |= cage.cells.iter().copied().collect();
            total -= cage.sum?;
        }
        total += clue.units.len() as i32 * layout.digits().total();
        Some(Self::between(in_units.copied().collect(), caged, total))
    }

    /// That one set of cells totals so much more than another.
    pub fn between(plus: CellSet<W>, minus: CellSet<W>, total: i32) -> Self {
        let (cells, minus) = (plus ^ minus, minus - plus);
        Self {
            cells,
            minus,
            total,
        }
        .upright()
    }

    /// The same with every sign turned, if all cells are subtracted.
    pub fn upright(self) -> Self {
        if self.minus != self.cells {
            return self;
        }
        let (minus, total) = (CellSet::EMPTY, -self.total);
        Self {
            minus,
            total,
            ..self
        }
    }

    /// Whether it only adds, and its cells all see each other, as those of a cage do.
    pub fn is_cage_like(&self, peers: &[CellSet<W>]) -> bool {
        let mut cells = self.cells.iter();
        self.minus.is_empty()
            && cells.all(|cell| self.cells.is_subset(peers[cell.index()].with(cell)))
    }
}
