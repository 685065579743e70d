//! Where each lane's guesses have failed. A guess that failed quickly once tends to do so again in other branches, so
//! its cell is preferred.

use super::kernel::POINT;
use super::vector::{LaneSet, MAX_LANES, Vector, each};
use crate::grid::{Cell, CellSet, NARROW};

const GAIN: u16 = 3 * POINT;
/// More would let a filled cell outscore the open ones.
const MOST: u16 = 40 * POINT;

/// With rules, all weights are halved after so many failures.
const HALF_LIFE: u32 = 1 << 14;

#[repr(align(64))]
pub struct Weights {
    by_cell: [[u16; MAX_LANES]; 81],
    /// For each lane, the cells that it alone has weighted.
    own: [CellSet<NARROW>; MAX_LANES],
    weighted: LaneSet,
    is_shared: bool,
    /// With rules, all lanes share a tally of each cell's failures, and `128 * its logarithm + the cell`.
    failures: [f32; 81],
    pub scores: [u16; 81],
    since_decay: u32,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            by_cell: [[0; MAX_LANES]; 81],
            own: Default::default(),
            weighted: 0,
            is_shared: false,
            failures: [0.0; 81],
            scores: [0; 81],
            since_decay: 0,
        }
    }
}

impl Weights {
    #[inline(always)]
    pub fn of<V: Vector>(&self, cell: usize) -> V {
        V::read(&self.by_cell[cell])
    }

    #[inline]
    pub fn add(&mut self, cell: usize, lane: usize) {
        let weight = &mut self.by_cell[cell][lane];
        *weight = MOST.min(*weight + GAIN);
        self.own[lane].insert(Cell::new(cell));
        self.weighted |= 1 << lane;
    }

    /// For when all lanes search one board, which is the last.
    #[inline]
    pub fn add_for_all(&mut self, cell: usize) {
        self.by_cell[cell] = [MOST.min(self.by_cell[cell][0] + GAIN); MAX_LANES];
        self.is_shared = true;
    }

    /// Before a search with rules. A cell starts with more weight the tighter its sums are.
    pub fn start_from(&mut self, failures: &[f32; 81]) {
        (self.failures, self.since_decay) = (*failures, 0);
        (0..81).for_each(|cell| self.rescore(cell));
    }

    #[inline]
    pub fn tally(&mut self, cell: usize) {
        self.failures[cell] += 1.0;
        self.rescore(cell);
        self.since_decay += 1;
        if self.since_decay == HALF_LIFE {
            self.start_from(&self.failures.map(|failures| 1.0 + failures / 2.0));
        }
    }

    /// A float's bits are its logarithm, nearly: these give 16 points for each doubling.
    #[inline]
    fn rescore(&mut self, cell: usize) {
        let logarithm = (self.failures[cell].to_bits() - 1_f32.to_bits()) >> 19;
        self.scores[cell] = (200 + logarithm as u16).min(511) * POINT + cell as u16;
    }

    /// Before these lanes start on other boards.
    #[inline]
    pub fn clear(&mut self, lanes: LaneSet) {
        for lane in each(lanes & self.weighted) {
            for cell in std::mem::take(&mut self.own[lane]) {
                self.by_cell[cell.index()][lane] = 0;
            }
        }
        self.weighted &= !lanes;
    }

    pub fn clear_all(&mut self) {
        if self.is_shared || self.weighted != 0 {
            *self = Self::default();
        }
    }
}
