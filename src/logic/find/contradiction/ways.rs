//! Every way to meet a piece of a rule on an empty grid, as bits, so that a proof need not search for them.

use std::sync::OnceLock;

use crate::grid::{DigitSet, Layout};
use crate::logic::find::clues::Knot;

const MOST_WORDS: usize = 64;
const MOST_CELLS: usize = 7;

pub struct Ways {
    words: usize,
    /// For each cell and then each digit, a bit for each way that has it there.
    having: Vec<u64>,
}

/// By the layout's pieces.
struct Listed(Vec<OnceLock<Option<Ways>>>);

impl Ways {
    /// Those of the layout's piece at `place`, whose knot this is. `None` if they are too many.
    pub fn of<'a>(layout: &'a Layout, place: usize, knot: &Knot) -> Option<&'a Self> {
        let listed =
            layout.memo(|| Listed(layout.pieces().iter().map(|_| OnceLock::new()).collect()));
        listed.0[place]
            .get_or_init(|| Self::new(layout, knot))
            .as_ref()
    }

    fn new(layout: &Layout, knot: &Knot) -> Option<Self> {
        let options = vec![layout.digits(); layout.cell_count()];
        let knot = Some(knot).filter(|knot| knot.cells.len() <= MOST_CELLS)?;
        let ways = knot.ways(&options, 64 * MOST_WORDS)?;
        let words = ways.len().div_ceil(64).max(1);
        let mut having = vec![0; words * layout.size() * knot.cells.len()];
        for (number, way) in ways.iter().enumerate() {
            for (place, &digit) in way.iter().enumerate() {
                let row = place * layout.size() + usize::from(digit) - 1;
                having[row * words + number / 64] |= 1 << (number % 64);
            }
        }
        Some(Self { words, having })
    }

    /// The digits of those that fit the options of the cells.
    pub fn narrow(&self, own: &[DigitSet], size: usize) -> Vec<DigitSet> {
        let having = |place: usize, digit: u8| {
            &self.having[(place * size + usize::from(digit) - 1) * self.words..][..self.words]
        };
        let alive = &mut [u64::MAX; MOST_WORDS][..self.words];
        for (place, &digits) in own.iter().enumerate() {
            for digit in DigitSet::all(size) - digits {
                alive
                    .iter_mut()
                    .zip(having(place, digit))
                    .for_each(|(alive, dead)| *alive &= !dead);
            }
        }
        let kept = |(place, digits): (usize, &DigitSet)| {
            let is_kept = |&digit: &u8| {
                having(place, digit)
                    .iter()
                    .zip(&*alive)
                    .any(|(ways, alive)| ways & alive != 0)
            };
            digits.iter().filter(is_kept).collect()
        };
        own.iter().enumerate().map(kept).collect()
    }
}
