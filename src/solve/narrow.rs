//! Cheap deductions on the candidates of any layout, and splitting them into smaller problems.

use crate::grid::{Cell, DigitSet, Layout};

/// Applies naked and hidden singles, and what rules rule out by themselves, until none is left. `None` means that there is no solution.
pub fn narrow(layout: &Layout, mut candidates: Vec<DigitSet>) -> Option<Vec<DigitSet>> {
    loop {
        let mut changed = false;
        for unit in layout.units() {
            changed |= narrow_unit(layout.cells_of(unit), layout.digits(), &mut candidates)?;
        }
        for piece in layout.pieces() {
            changed |= piece.narrow(&mut candidates)?;
        }
        if !changed {
            return Some(candidates);
        }
    }
}

/// Whether anything changed.
#[inline]
fn narrow_unit(
    cells: &[Cell],
    DigitSet(all): DigitSet,
    candidates: &mut [DigitSet],
) -> Option<bool> {
    let (mut once, mut twice, mut placed, mut clashing) = (0, 0, 0, 0);
    for cell in cells {
        let DigitSet(digits) = candidates[cell.index()];
        let single = if digits & digits.wrapping_sub(1) == 0 {
            digits
        } else {
            0
        };
        (clashing, placed) = (
            clashing | placed & single | u32::from(digits == 0),
            placed | single,
        );
        (twice, once) = (twice | once & digits, once | digits);
    }
    if once != all || clashing != 0 {
        return None;
    }
    if twice == all & !placed {
        return Some(false);
    }
    for cell in cells {
        let DigitSet(digits) = &mut candidates[cell.index()];
        if !digits.is_power_of_two() {
            let hidden = *digits & !twice;
            if hidden & hidden.wrapping_sub(1) != 0 {
                return None;
            }
            *digits = if hidden != 0 {
                hidden
            } else {
                *digits & !placed
            };
        }
    }
    Some(true)
}

/// The narrowed candidates with each of a cell's digits in turn, lowest first. Dead ends are left out.
pub fn split(layout: &Layout, candidates: &[DigitSet], cell: usize) -> Vec<Vec<DigitSet>> {
    let with = |digit| {
        let mut part = candidates.to_vec();
        part[cell] = DigitSet::of(digit);
        narrow(layout, part)
    };
    candidates[cell].iter().filter_map(with).collect()
}
