//! Patches that lie side by side as cells do, and the perspective that they imply.

use std::collections::BTreeMap;

use super::geometry::{Perspective, Point, Quad, point};

/// Pairing patches takes quadratic time, so of very many only the largest are used.
const MOST_PATCHES: usize = 1500;

pub struct Lattice {
    /// From the top left corner of the patches, in cells.
    pub perspective: Perspective,
    pub columns: usize,
    pub rows: usize,
    pub patches: usize,
}

impl Lattice {
    pub fn outline(&self) -> Quad {
        let (width, height) = (self.columns as f32, self.rows as f32);
        let corner = |unit: Point| self.perspective.at(point(unit.x * width, unit.y * height));
        Quad(Quad::UNIT.0.map(corner))
    }

    fn single(patch: Quad) -> Option<Self> {
        let pairs = Vec::from_iter(Quad::UNIT.0.into_iter().zip(patch.0));
        let perspective = Perspective::fitting(&pairs)?;
        Some(Self {
            perspective,
            columns: 1,
            rows: 1,
            patches: 1,
        })
    }

    fn of(centres: &BTreeMap<[i32; 2], Point>) -> Option<Self> {
        let range = |axis: usize| {
            let places = centres.keys().map(|place| place[axis]);
            let least = places.clone().min()?;
            Some((least, (places.max()? - least + 1) as usize))
        };
        let ((left, columns), (top, rows)) = (range(0)?, range(1)?);
        if centres.len() < 5 || columns.min(rows) < 2 {
            return None;
        }
        let middle = |[x, y]: [i32; 2]| point((x - left) as f32 + 0.5, (y - top) as f32 + 0.5);
        let pairs = Vec::from_iter(
            centres
                .iter()
                .map(|(&place, &centre)| (middle(place), centre)),
        );
        let perspective = Perspective::fitting(&pairs)?;
        Some(Self {
            perspective,
            columns,
            rows,
            patches: centres.len(),
        })
    }
}

/// The lattices with the most patches, and then each of the largest patches as a lattice of its own.
pub fn lattices(mut patches: Vec<Quad>, most_of_each: usize) -> Vec<Lattice> {
    patches.sort_by(|a, b| b.area().total_cmp(&a.area()));
    patches.truncate(MOST_PATCHES);
    let mut is_free = vec![true; patches.len()];
    let mut found = Vec::new();
    for seed in 0..patches.len() {
        if is_free[seed] {
            found.extend(Lattice::of(&grown(seed, &patches, &mut is_free)));
        }
    }
    found.sort_by_key(|lattice| std::cmp::Reverse(lattice.patches));
    found.truncate(most_of_each);
    found.extend(
        patches
            .into_iter()
            .take(most_of_each)
            .filter_map(Lattice::single),
    );
    found
}

/// The centres of the patches that can be reached from `seed` by steps of one cell, by their column and row.
fn grown(seed: usize, patches: &[Quad], is_free: &mut [bool]) -> BTreeMap<[i32; 2], Point> {
    is_free[seed] = false;
    let mut centres = BTreeMap::from([([0, 0], patches[seed].centre())]);
    let mut queue =
        std::collections::VecDeque::from([(patches[seed], [0, 0], patches[seed].axes())]);
    while let Some((patch, [x, y], axes)) = queue.pop_front() {
        let (centre, area) = (patch.centre(), patch.area());
        for (&other, is_free) in patches.iter().zip(&mut *is_free) {
            if *is_free
                && (0.65..1.55).contains(&(other.area() / area))
                && let Some([across, down]) = step((other.centre() - centre).along(axes))
                && let Some(axes) = turned_like(other.axes(), axes)
                && let place = [x + across, y + down]
                && !centres.contains_key(&place)
            {
                *is_free = false;
                centres.insert(place, other.centre());
                queue.push_back((other, place, axes));
            }
        }
    }
    centres
}

/// `offset` is in patches, which are smaller than cells by the width of a line.
fn step(offset: Point) -> Option<[i32; 2]> {
    let whole = |distance: f32| match distance.abs() {
        ..0.25 => Some(0),
        0.85..1.6 => Some(distance.signum() as i32),
        _ => None,
    };
    Some([whole(offset.x)?, whole(offset.y)?])
}

/// The same axes, starting from the corner that makes them nearly equal to `model`.
fn turned_like([across, down]: [Point; 2], model: [Point; 2]) -> Option<[Point; 2]> {
    let (back, up) = (across * -1.0, down * -1.0);
    let is_near = |own: Point, other: Point| (own - other).length() < 0.3 * other.length();
    let mut turns = [[across, down], [down, back], [back, up], [up, across]].into_iter();
    turns.find(|axes| is_near(axes[0], model[0]) && is_near(axes[1], model[1]))
}
