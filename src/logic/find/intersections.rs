//! Locked candidates. Evidence: `Base` is the unit that confines the digit, with its places; `Cover` is the other.

use crate::grid::{Candidates, DigitSet, Unit};
use crate::logic::{Findings, Part, Pattern, Role};

pub fn pointing<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    locked(grid, found, grid.layout().units().filter(|&unit| !grid.layout().is_line(unit)));
}

pub fn claiming<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    locked(grid, found, grid.layout().units().filter(|&unit| grid.layout().is_line(unit)));
}

/// A digit whose places in one unit all lie in a second has no place in the rest of the second.
fn locked<const W: usize>(grid: &Candidates<W>, found: &mut Findings, bases: impl Iterator<Item = Unit>) {
    for base in bases {
        for digit in grid.digits_in(grid.cells_of(base) & grid.open()) {
            let places = grid.places_in(base, digit);
            let Some(first) = places.first().filter(|_| places.only().is_none()) else { continue };
            for &cover in grid.layout().units_of(first) {
                let victims = grid.places_in(cover, digit) - places;
                if victims.is_empty() || !places.is_subset(grid.cells_of(cover)) {
                    continue;
                }
                found.eliminate(grid.marks(victims, DigitSet::of(digit)), || {
                    Pattern::default()
                        .unit_confines(base, digit, grid.cells_of(base) & grid.cells_of(cover))
                        .part(Part::new(Role::Base).units([base]).cells(places).digits([digit]))
                        .part(Part::new(Role::Cover).units([cover]))
                });
            }
        }
    }
}
