//! The rules applied directly. Evidence: `Base` is the unit with its one cell, or the cell alone.

use crate::grid::{Candidates, DigitSet, Mark, Unit};
use crate::logic::{Findings, Part, Pattern, Role};

/// The last open cell of a unit takes the digit that is missing. Boxes come first, as they are the easiest to see.
pub fn full_house<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    let layout = grid.layout();
    let boxes = layout.units().filter(|&unit| !layout.is_line(unit));
    for unit in boxes.chain(layout.units().filter(|&unit| layout.is_line(unit))) {
        let Some(cell) = (grid.open() & grid.cells_of(unit)).only() else { continue };
        let Some(digit) = grid.at(cell).only() else { continue };
        found.place(Mark::new(cell, digit), || {
            let filled = grid.cells_of(unit).without(cell);
            filled
                .iter()
                .fold(Pattern::default().part(Part::new(Role::Base).units([unit]).cells([cell])), |pattern, other| {
                    pattern.cells_hold([other], DigitSet::of(grid.digit(other)))
                })
        });
    }
}

/// Cross-hatching: lowest digit first, then boxes in reading order.
pub fn hidden_in_box<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    hidden(grid, found, grid.layout().units().filter(|&unit| !grid.layout().is_line(unit)));
}

pub fn hidden_in_line<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    hidden(grid, found, grid.layout().units().filter(|&unit| grid.layout().is_line(unit)));
}

/// A digit with one place left in a unit goes there.
fn hidden<const W: usize>(grid: &Candidates<W>, found: &mut Findings, units: impl Iterator<Item = Unit> + Clone) {
    for digit in grid.layout().digits() {
        for unit in units.clone() {
            let Some(cell) = grid.places_in(unit, digit).only() else { continue };
            found.place(Mark::new(cell, digit), || {
                Pattern::default()
                    .unit_confines(unit, digit, [cell])
                    .part(Part::new(Role::Base).units([unit]).cells([cell]).digits([digit]))
            });
        }
    }
}

/// A cell with one candidate left takes it.
pub fn naked<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    for cell in grid.open() {
        let Some(digit) = grid.at(cell).only() else { continue };
        found.place(Mark::new(cell, digit), || {
            Pattern::default()
                .cells_hold([cell], grid.at(cell))
                .part(Part::new(Role::Base).cells([cell]).digits([digit]))
        });
    }
}
