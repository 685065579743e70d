//! A layout as the tables that drive the kernel.

use super::node::{ALL, FIRST_BLANK, mask_of};
use super::tables::Tables;
use crate::grid::{Layout, Regions};

/// The slots of a unit's cells. Below 9×9 it is filled up with slots that never hold a candidate.
pub type Slots = [u8; 9];

/// The rows, columns and boxes of the classic grid.
const BANDED_UNITS: usize = 27;

/// Windows cover rows and columns 1 to 3 and 5 to 7. Crossing these with each other and with the remaining ones gives
/// nine sets of cells: the four windows, and five more that must then hold every digit too.
const WINDOW_LINES: [[u8; 3]; 3] = [[1, 2, 3], [5, 6, 7], [0, 4, 8]];

pub struct Shape {
    pub cell_count: usize,
    /// Every digit of the grid, as a node has it.
    pub all: u16,
    /// Whether the first units are those of the classic grid, which the kernel sweeps faster band by band.
    pub has_bands: bool,
    /// Empty for the classic layout, which needs no table.
    pub units: Vec<Slots>,
    /// For rules other than further units.
    pub rules: Option<Tables>,
}

impl Shape {
    pub fn fits(layout: &Layout) -> bool {
        layout.size() <= 9
    }

    #[inline]
    pub fn of(layout: &Layout) -> &Self {
        static CLASSIC: Shape = Shape {
            cell_count: 81,
            all: ALL,
            has_bands: true,
            units: Vec::new(),
            rules: None,
        };
        if layout.is_classic() {
            return &CLASSIC;
        }
        assert!(Self::fits(layout));
        layout.memo(|| Self {
            cell_count: layout.cell_count(),
            all: mask_of(layout.digits()),
            has_bands: layout.size() == 9 && matches!(layout.spec().regions, Regions::Boxes { .. }),
            units: units(layout),
            rules: (layout.differing().next().is_some() || !layout.pieces().is_empty())
                .then(|| Tables::of(layout)),
        })
    }

    #[inline]
    pub fn is_classic(&self) -> bool {
        self.units.is_empty()
    }

    /// The units that no band covers.
    #[inline]
    pub fn loose_units(&self) -> &[Slots] {
        let banded = if self.has_bands { BANDED_UNITS } else { 0 };
        self.units.get(banded..).unwrap_or_default()
    }
}

fn units(layout: &Layout) -> Vec<Slots> {
    let slots_of = |unit| {
        let cells = layout.cells_of(unit);
        std::array::from_fn(|place| match cells.get(place) {
            Some(cell) => cell.index() as u8,
            None => (FIRST_BLANK + place - cells.len()) as u8,
        })
    };
    let mut units: Vec<Slots> = layout.units().map(slots_of).collect();
    if layout.spec().windows {
        for (down, across) in [(0, 2), (1, 2), (2, 0), (2, 1), (2, 2)] {
            let (rows, columns) = (WINDOW_LINES[down], WINDOW_LINES[across]);
            units.push(std::array::from_fn(|place| {
                9 * rows[place / 3] + columns[place % 3]
            }));
        }
    }
    units
}
