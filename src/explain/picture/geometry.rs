//! Where things lie. The grid's top left corner is the origin.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use crate::grid::{Cell, Layout, Mark};

pub const CELL: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f32, pub f32);

impl Point {
    pub fn length(self) -> f32 {
        (self.0 * self.0 + self.1 * self.1).sqrt()
    }

    /// The same direction at another length.
    pub fn resized(self, length: f32) -> Self {
        self * (length / self.length())
    }

    pub fn quarter_turn(self) -> Self {
        Self(self.1, -self.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", short(self.0), short(self.1))
    }
}

/// Rounded to a tenth, which is finer than the eye and keeps the file small.
pub fn short(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

pub fn side(layout: &Layout) -> f32 {
    layout.size() as f32 * CELL
}

pub fn corner(layout: &Layout, cell: Cell) -> Point {
    let (row, column) = layout.position(cell);
    Point(column as f32, row as f32) * CELL
}

pub fn centre(layout: &Layout, cell: Cell) -> Point {
    corner(layout, cell) + Point(CELL, CELL) * 0.5
}

/// Pencil marks stand in rows of this many.
fn marks_per_row(layout: &Layout) -> usize {
    (layout.size() - 1).isqrt() + 1
}

/// What a cage's sum takes from the top of a cell.
fn headroom(layout: &Layout) -> f32 {
    if layout.cages().next().is_some() {
        11.0
    } else {
        0.0
    }
}

/// The distance between neighbouring pencil marks.
pub fn mark_pitch(layout: &Layout) -> f32 {
    // The signs of other rules stand on a cell's borders and corners.
    let taken = headroom(layout).max(if layout.has_constraints() { 7.5 } else { 0.0 });
    ((54.0 - taken) / marks_per_row(layout) as f32).min(22.0 - taken / 3.0)
}

pub fn mark_centre(layout: &Layout, mark: Mark) -> Point {
    let (columns, index) = (marks_per_row(layout), usize::from(mark.digit) - 1);
    let from_middle = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
    let offset = Point(
        from_middle(index % columns, columns),
        from_middle(index / columns, layout.size().div_ceil(columns)),
    );
    centre(layout, mark.cell) + Point(0.0, 0.38 * headroom(layout)) + offset * mark_pitch(layout)
}

pub fn segment(start: Point, end: Point) -> String {
    format!("M{start}L{end}")
}

pub fn slash(at: Point, reach: f32) -> String {
    segment(at + Point(-reach, reach), at + Point(reach, -reach))
}

pub fn cross(at: Point, reach: f32) -> String {
    slash(at, reach) + &segment(at - Point(reach, reach), at + Point(reach, reach))
}

/// A path that covers these cells.
pub fn area(layout: &Layout, cells: &[Cell]) -> String {
    cells
        .iter()
        .map(|&cell| format!("M{}h{CELL}v{CELL}h-{CELL}z", corner(layout, cell)))
        .collect()
}

/// A path along the border of these cells, `inset` inside it.
pub fn outline(layout: &Layout, cells: &[Cell], inset: f32) -> String {
    let centres: Vec<_> = cells.iter().map(|&cell| centre(layout, cell)).collect();
    let inside = |point| centres.contains(&point);
    let mut path = String::new();
    for &start in &centres {
        for out in [
            Point(0.0, -CELL),
            Point(CELL, 0.0),
            Point(0.0, CELL),
            Point(-CELL, 0.0),
        ] {
            let along = out.quarter_turn();
            let on_border = |point| inside(point) && !inside(point + out);
            if !on_border(start) || on_border(start - along) {
                continue;
            }
            let mut end = start;
            while on_border(end + along) {
                end = end + along;
            }
            // A straight run stops short at an outer corner, and runs on at an inner one.
            let tip = |point: Point, onward: Point| {
                let overshoot = if inside(point + onward) {
                    inset
                } else {
                    -inset
                };
                point + out.resized(CELL / 2.0 - inset) + onward.resized(CELL / 2.0 + overshoot)
            };
            path += &segment(tip(start, along * -1.0), tip(end, along));
        }
    }
    path
}
