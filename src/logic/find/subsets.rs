//! Naked and hidden subsets. Evidence: `Base` is the unit, the cells and the digits.

use super::combinations::{each_locked, select};
use crate::grid::{Candidates, CellSet, DigitSet, MAX_SIZE, Unit};
use crate::logic::{Findings, Part, Pattern, Role};

/// N cells of a unit that hold only N digits between them: no other cell there can take those digits.
pub fn naked<const W: usize>(grid: &Candidates<W>, found: &mut Findings, size: usize) {
    for unit in roomy_units(grid, size) {
        let members = grid.layout().cells_of(unit);
        let mut options = [0; MAX_SIZE];
        for (option, &cell) in options.iter_mut().zip(members) {
            *option = grid.at(cell).0;
        }
        each_locked(&options[..members.len()], size, &mut |chosen, digits| {
            let (cells, digits) = (select(members, chosen).collect::<CellSet<W>>(), DigitSet(digits));
            found.eliminate(grid.marks(grid.cells_of(unit) - cells, digits), || {
                base(unit, cells, digits).cells_hold(cells, digits)
            });
        });
    }
}

/// N digits that have only N places in a unit between them: those cells can take no other digit.
pub fn hidden<const W: usize>(grid: &Candidates<W>, found: &mut Findings, size: usize) {
    for unit in roomy_units(grid, size) {
        let members = grid.layout().cells_of(unit);
        let mut places = [0; MAX_SIZE];
        for (index, &cell) in members.iter().enumerate() {
            for digit in grid.at(cell) {
                places[usize::from(digit) - 1] |= 1 << index;
            }
        }
        each_locked(&places[..members.len()], size, &mut |digits, chosen| {
            let (cells, digits) = (select(members, chosen).collect::<CellSet<W>>(), DigitSet(digits));
            found.eliminate(grid.marks(cells, grid.layout().digits() - digits), || {
                digits
                    .iter()
                    .fold(base(unit, cells, digits), |pattern, digit| pattern.unit_confines(unit, digit, cells))
            });
        });
    }
}

/// The units with more open cells than a subset of this size takes.
fn roomy_units<const W: usize>(grid: &Candidates<W>, size: usize) -> impl Iterator<Item = Unit> {
    grid.layout().units().filter(move |&unit| (grid.cells_of(unit) & grid.open()).len() > size)
}

fn base<const W: usize>(unit: Unit, cells: CellSet<W>, digits: DigitSet) -> Pattern {
    Pattern::default().part(Part::new(Role::Base).units([unit]).cells(cells).digits(digits))
}
