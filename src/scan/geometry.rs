//! Points, and the perspective that takes a flat grid to its picture.

use std::ops::{Add, Mul, Sub};

/// In a picture, `x` runs right and `y` down from the outer corner of the first pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Positive if `other` lies clockwise of this.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// How many of each axis add up to this.
    pub fn along(self, [across, down]: [Self; 2]) -> Self {
        point(self.cross(down), across.cross(self)) * (1.0 / across.cross(down))
    }
}

/// Four corners, clockwise.
#[derive(Clone, Copy, Debug)]
pub struct Quad(pub [Point; 4]);

impl Quad {
    pub const UNIT: Self = Self([
        point(0.0, 0.0),
        point(1.0, 0.0),
        point(1.0, 1.0),
        point(0.0, 1.0),
    ]);

    pub fn centre(self) -> Point {
        let [a, b, c, d] = self.0;
        (a + b + c + d) * 0.25
    }

    /// The mean of each pair of opposite sides.
    pub fn axes(self) -> [Point; 2] {
        let [a, b, c, d] = self.0;
        [(b - a + c - d) * 0.5, (d - a + c - b) * 0.5]
    }

    pub fn area(self) -> f32 {
        let [across, down] = self.axes();
        across.cross(down)
    }

    pub fn sides(self) -> [Point; 4] {
        std::array::from_fn(|index| self.0[(index + 1) % 4] - self.0[index])
    }

    pub fn contains(self, place: Point) -> bool {
        let mut sides = self.sides().into_iter().zip(self.0);
        sides.all(|(side, start)| side.cross(place - start) > 0.0)
    }
}

#[derive(Clone, Copy)]
pub struct Perspective([f32; 8]);

impl Perspective {
    /// The best fit to pairs of a place on the grid and its place in the picture, by least squares.
    pub fn fitting(pairs: &[(Point, Point)]) -> Option<Self> {
        let mut system = [[0.0; 9]; 8];
        for (from, to) in pairs {
            let [x, y, u, v] = [from.x, from.y, to.x, to.y].map(f64::from);
            for equation in [
                [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u],
                [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v],
            ] {
                for (row, factor) in system.iter_mut().zip(equation) {
                    (0..9).for_each(|column| row[column] += factor * equation[column]);
                }
            }
        }
        // The system is symmetric and positive, so elimination needs no pivoting.
        for index in 0..8 {
            let pivot = system[index].map(|value| value / system[index][index]);
            for row in &mut system {
                let factor = row[index];
                (0..9).for_each(|column| row[column] -= factor * pivot[column]);
            }
            system[index] = pivot;
        }
        let terms = system.map(|row| row[8] as f32);
        terms
            .iter()
            .all(|term| term.is_finite())
            .then_some(Self(terms))
    }

    #[inline]
    pub fn at(&self, Point { x, y }: Point) -> Point {
        let [a, b, c, d, e, f, g, h] = self.0;
        point(a * x + b * y + c, d * x + e * y + f) * (1.0 / (g * x + h * y + 1.0))
    }
}
