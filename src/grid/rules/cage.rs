//! The cage, which has more arithmetic and more techniques than any other rule.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::grid::{Cell, Digit, DigitSet, Layout};

/// Cells whose digits all differ, and total `sum` if there is one. Unlike a unit, it need not hold every digit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cage {
    pub cells: Vec<Cell>,
    pub sum: Option<i32>,
}

/// What a cage still has to do.
pub struct Remainder {
    pub open: usize,
    /// The digits that it holds.
    pub used: DigitSet,
    pub filled_total: i32,
}

impl Cage {
    /// Its first cell in reading order, where its sum is written.
    pub fn head(&self) -> Cell {
        *self.cells.iter().min().expect("a cage has a cell")
    }

    /// What so many different digits of a grid can total.
    pub fn totals(count: usize, size: usize) -> RangeInclusive<i32> {
        let least = count * (count + 1) / 2;
        least as i32..=(least + count * (size - count)) as i32
    }

    pub fn remainder(&self, digits: &[Digit]) -> Remainder {
        let filled = self.cells.iter().map(|cell| digits[cell.index()]);
        let filled = filled.filter(|&digit| digit != 0);
        Remainder {
            open: self.cells.len() - filled.clone().count(),
            used: filled.clone().collect(),
            filled_total: filled.map(i32::from).sum(),
        }
    }

    /// Whether other digits in its open cells can complete its sum.
    pub fn can_add_up(&self, digits: &[Digit], all: DigitSet) -> bool {
        let remainder = self.remainder(digits);
        let unused = all - remainder.used;
        self.sum.is_none_or(|sum| {
            !unused.each_subset(remainder.open, sum - remainder.filled_total, &mut |_| false)
        })
    }

    pub(in crate::grid) fn check(&self, layout: &Layout) -> Result<()> {
        let (count, size) = (self.cells.len(), layout.size());
        if count == 0 {
            let cause = "a cage has no cells: give it some, or leave it out";
            return Err(Error::Parse(cause.into()));
        }
        let refuse = |why: String| {
            let head = layout.cell_name(self.head());
            Err(Error::Parse(format!("the cage at {head} {why}")))
        };
        let mut known = self.cells.iter().enumerate().take(size + 1);
        if let Some((_, &cell)) = known.find(|(index, cell)| self.cells[..*index].contains(cell)) {
            let cell = layout.cell_name(cell);
            return refuse(format!("names {cell} twice: list each cell once"));
        }
        if count > size {
            return refuse(format!(
                "has {count} cells, and there are only {size} digits to fill them: check its cells"
            ));
        }
        let (least, most) = Self::totals(count, size).into_inner();
        match self.sum {
            Some(sum) if !(least..=most).contains(&sum) => refuse(format!(
                "cannot total {sum}, as {count} different digit{} from 1 to {size} make {least} to {most}: \
                 check its sum and its cells",
                if count == 1 { "" } else { "s" }
            )),
            _ => Ok(()),
        }
    }
}
