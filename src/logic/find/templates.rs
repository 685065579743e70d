//! Templates: the ways to place one digit in every unit at once.
//!
//! Evidence: `Base` is the digit with all its places. Variant `eliminate` removes the places that no template uses,
//! and `place` fills one that every template uses.

use crate::grid::{Candidates, CellSet, Digit, DigitSet, Mark, Unit, UnitKind};
use crate::logic::{Findings, Part, Pattern, Role};

/// How many placements are tried for one cell before it is left undecided. 9×9 needs far fewer.
const EFFORT: u32 = 20_000;

pub fn find<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    for digit in grid.layout().digits() {
        let unused = unused_places(grid, digit, found);
        if unused.is_empty() {
            continue;
        }
        found.eliminate(grid.marks(unused, DigitSet::of(digit)), || evidence(grid, digit, "eliminate"));
        for cell in grid.layout().rows().filter_map(|row| (grid.places_in(row, digit) - unused).only()) {
            found.place(Mark::new(cell, digit), || evidence(grid, digit, "place"));
        }
    }
}

/// The places of a digit that are shown to be in no template.
pub(super) fn unused_places<const W: usize>(grid: &Candidates<W>, digit: Digit, found: &Findings) -> CellSet<W> {
    let units: Vec<_> = waiting_units(grid, digit).map(|unit| grid.cells_of(unit)).collect();
    let (mut used, mut unused) = (CellSet::EMPTY, CellSet::EMPTY);
    for cell in grid.places(digit) {
        if used.contains(cell) || found.is_done() {
            continue;
        }
        let mut effort = EFFORT;
        let free = grid.places(digit) - unused - grid.peers(cell);
        match complete(grid, &units, CellSet::of(cell), free, &mut effort) {
            Some(template) => used |= template,
            None if effort > 0 => unused.insert(cell),
            None => {}
        }
    }
    unused
}

/// Extends `chosen` from `free` until each unit has a cell, starting with the unit that has the least choice.
fn complete<const W: usize>(
    grid: &Candidates<W>,
    units: &[CellSet<W>],
    chosen: CellSet<W>,
    free: CellSet<W>,
    effort: &mut u32,
) -> Option<CellSet<W>> {
    *effort = effort.checked_sub(1)?;
    let choices = units.iter().filter(|unit| !unit.intersects(chosen)).map(|&unit| unit & free);
    match choices.min_by_key(|choice| choice.len()) {
        None => Some(chosen),
        Some(choice) => {
            choice.iter().find_map(|cell| complete(grid, units, chosen.with(cell), free - grid.peers(cell), effort))
        }
    }
}

fn waiting_units<const W: usize>(grid: &Candidates<W>, digit: Digit) -> impl Iterator<Item = Unit> {
    grid.layout().units().filter(move |&unit| !grid.places_in(unit, digit).is_empty())
}

fn evidence<const W: usize>(grid: &Candidates<W>, digit: Digit, variant: &'static str) -> Pattern {
    // The rows already list every place, and filling them fills as many columns and boxes.
    waiting_units(grid, digit)
        .filter(|&unit| !matches!(grid.layout().kind(unit), UnitKind::Column | UnitKind::Box))
        .fold(Pattern::variant(variant), |pattern, unit| {
            pattern.unit_confines(unit, digit, grid.places_in(unit, digit))
        })
        .part(Part::new(Role::Base).cells(grid.places(digit)).digits([digit]))
}
