//! The rules applied directly. Evidence: `Base` is the unit with its one cell, or the cell alone.

use std::ops::Range;

use crate::grid::{Candidates, Cell, CellSet, Layout, Mark, Unit};
use crate::logic::{Findings, Pattern, Role};

/// The last open cell of a unit takes the digit that is missing. Boxes come first, as they are the easiest to see.
pub fn full_house<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    let units = unit_ranges(grid.layout());
    each_lone_cell(grid, grid.open(), &units, |unit, cell| {
        if let Some(digit) = grid.at(cell).only() {
            found.place(Mark::new(cell, digit), || {
                Pattern::default()
                    .cells_keep(grid, grid.cells_of(unit).without(cell))
                    .part_in(Role::Base, [unit], [cell], [])
            });
        }
    });
}

/// Cross-hatching: lowest digit first, then boxes in reading order.
pub fn hidden_in_box<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    hidden(grid, found, &unit_ranges(grid.layout())[..2]);
}

pub fn hidden_in_line<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    hidden(grid, found, &unit_ranges(grid.layout())[2..]);
}

/// A digit with one place left in a unit goes there.
fn hidden<const W: usize>(grid: &Candidates<W>, found: &mut Findings, units: &[Range<u8>]) {
    for digit in found.digits(grid) {
        each_lone_cell(grid, grid.places(digit), units, |unit, cell| {
            found.place(Mark::new(cell, digit), || {
                let pattern = Pattern::default().unit_confines(unit, digit, [cell]);
                pattern.part_in(Role::Base, [unit], [cell], [digit])
            });
        });
        if found.has_enough() {
            return;
        }
    }
}

/// A cell with one candidate left takes it.
pub fn naked<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    let [mut once, mut twice] = [CellSet::EMPTY; 2];
    for digit in grid.layout().digits() {
        twice |= once & grid.places(digit);
        once |= grid.places(digit);
    }
    for cell in once - twice {
        let Some(digit) = grid.at(cell).only() else {
            continue;
        };
        found.place(Mark::new(cell, digit), || {
            let pattern = Pattern::default().cells_hold([cell], grid.at(cell));
            pattern.part(Role::Base, [cell], [digit])
        });
    }
}

/// The numbers of the boxes, the windows, the rows and columns, the diagonals, and the disjoint groups.
#[inline]
fn unit_ranges(layout: &Layout) -> [Range<u8>; 5] {
    let size = layout.size() as u8;
    let [falling, rising] = layout.diagonals().map(u8::from);
    let first_window = 3 * size + falling + rising;
    let first_group = first_window + 4 * u8::from(layout.spec().windows);
    [
        2 * size..3 * size,
        first_window..first_group,
        0..2 * size,
        3 * size..first_window,
        first_group..layout.units().len() as u8,
    ]
}

/// Visits each of `units` that has exactly one of `cells`. A rating spends much of its time in this loop.
#[inline]
fn each_lone_cell<const W: usize>(
    grid: &Candidates<W>,
    cells: CellSet<W>,
    units: &[Range<u8>],
    mut visit: impl FnMut(Unit, Cell),
) {
    for range in units {
        for unit in range.clone().map(Unit) {
            let inside = cells & grid.cells_of(unit);
            // A set of one cell still has one bit when its words are laid over each other, which is quick to test.
            let overlaid = inside.0.iter().fold(0, |all, word| all | word);
            let below = overlaid.wrapping_sub(1);
            if overlaid ^ below > below
                && let Some(cell) = inside.only()
            {
                visit(unit, cell);
            }
        }
    }
}
