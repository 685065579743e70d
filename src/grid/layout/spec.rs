//! The units of a grid, and a layout as it is asked for.

use std::collections::HashMap;

use crate::error::{self, Error, Result};
use crate::grid::MAX_SIZE;

const MIN_SIZE: usize = 4;

/// A unit's number in its layout: rows, columns, boxes, diagonals, windows, then groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(pub u8);

impl Unit {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A jigsaw's regions are its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    Row,
    Column,
    Box,
    /// Number 0 starts at the top left and number 1 at the top right.
    Diagonal,
    Window,
    /// The cells at one place in their boxes, under the rule of disjoint groups.
    Group,
}

impl UnitKind {
    pub fn id(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Diagonal => "diagonal",
            Self::Window => "window",
            Self::Group => "group",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Regions {
    Boxes {
        height: usize,
        width: usize,
    },
    /// Each cell's region. A [`Layout`] numbers them from 0 in the order that reading meets them.
    Jigsaw(Vec<usize>),
}

/// A layout as asked for, before it is checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LayoutSpec {
    pub regions: Regions,
    pub diagonals: bool,
    pub windows: bool,
}

impl LayoutSpec {
    pub const fn boxes(height: usize, width: usize) -> Self {
        Self {
            regions: Regions::Boxes { height, width },
            diagonals: false,
            windows: false,
        }
    }
}

pub fn size_of_boxes(height: usize, width: usize) -> Result<usize> {
    let size = height.saturating_mul(width);
    if height.min(width) < 2 || size > MAX_SIZE {
        return Err(Error::Invalid(format!(
            "a {height}×{width} box is not supported: each side must be at least 2, and the box at most {MAX_SIZE} cells"
        )));
    }
    Ok(size)
}

/// Checks a jigsaw's labels, numbers them in reading order and returns the grid's size.
pub fn renumber_regions(labels: &mut [usize]) -> Result<usize> {
    let size = labels.len().isqrt();
    if size * size != labels.len() || !(MIN_SIZE..=MAX_SIZE).contains(&size) {
        return Err(Error::Invalid(format!(
            "regions has {} labels: give one per cell of a square grid, from 4×4 to 25×25",
            labels.len()
        )));
    }
    let mut seen = HashMap::new();
    for label in labels.iter_mut() {
        let next = seen.len();
        *label = *seen.entry(*label).or_insert(next);
    }
    if seen.len() != size {
        return Err(Error::Invalid(format!(
            "there are {} regions, expected {size} in a {size}×{size} grid",
            seen.len()
        )));
    }
    for (first, region) in labels.iter().enumerate() {
        let cells = labels.iter().filter(|&label| label == region).count();
        if cells != size {
            let cell = error::cell_name((first / size, first % size));
            return Err(Error::Invalid(format!(
                "the region at {cell} has {cells} cells, expected {size}"
            )));
        }
    }
    Ok(size)
}
