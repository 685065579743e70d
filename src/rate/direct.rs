//! Direct techniques: eliminations that leave a hidden single at once. They place its digit and keep no eliminations.

use crate::grid::{Candidates, Mark};
use crate::logic::find::intersections::{Locked, each_locked};
use crate::logic::find::subsets::each_hidden;
use crate::logic::{Difficulty, Findings, Pattern};

/// The single must be in a unit like the base: another box for pointing, a parallel line for claiming.
pub fn locked<const W: usize>(grid: &Candidates<W>, found: &mut Findings, in_lines: bool, value: Difficulty) {
    let layout = grid.layout();
    each_locked(grid, found, in_lines, |found, Locked { base, digit, victims, .. }| {
        let is_like_base = |unit| if in_lines { layout.kind(unit) == layout.kind(base) } else { !layout.is_line(unit) };
        for &unit in victims.iter().flat_map(|cell| layout.units_of(cell)).filter(|&&unit| is_like_base(unit)) {
            if let Some(cell) = (grid.places_in(unit, digit) - victims).only() {
                found.report(value, [Mark::new(cell, digit)], [], Pattern::default);
            }
        }
    });
}

/// The single must be in the subset's own unit.
pub fn hidden_subset<const W: usize>(grid: &Candidates<W>, found: &mut Findings, size: usize, value: Difficulty) {
    each_hidden(grid, found, size, |found, unit, cells, digits| {
        for digit in grid.digits_in(cells) - digits {
            if let Some(cell) = (grid.places_in(unit, digit) - cells).only() {
                found.report(value, [Mark::new(cell, digit)], [], Pattern::default);
            }
        }
    });
}
