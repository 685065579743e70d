//! The four-sided patches of a picture: cells, boxes and the outlines of whole grids.

use image::{GrayImage, Luma};

use super::geometry::{Point, Quad, point};
use super::pyramid::Level;

/// In pixels. No digit can be read in a smaller cell.
const SMALLEST_SIDE: f32 = 7.0;

/// Pixels side by side, all of lines or all between lines.
#[derive(Clone, Copy)]
struct Run {
    y: u32,
    start: u32,
    end: u32,
    is_line: bool,
    /// An earlier run of the same patch, or else itself.
    parent: usize,
}

/// A pixel is of a line if it is `contrast` lighter than its `surroundings`, or for a negative one that much darker.
pub fn patches(level: &Level<Luma<u8>>, surroundings: &GrayImage, contrast: i16) -> Vec<Quad> {
    let picture = &level.pixels;
    let is_line = |(&own, &around): (&u8, &u8)| {
        (i16::from(own) - i16::from(around)) * contrast.signum() >= contrast.abs()
    };
    let mask = Vec::from_iter(picture.iter().zip(surroundings.iter()).map(is_line));
    let mut runs = joined_runs(&mask, picture.width() as usize);
    // A stable sort keeps each patch's runs in reading order.
    runs.sort_by_key(|run| run.parent);
    let patches = runs.chunk_by(|a, b| a.parent == b.parent);
    let enlarged = |quad: Quad| Quad(quad.0.map(|corner| corner * level.scale));
    patches.filter_map(outline).map(enlarged).collect()
}

/// Each run's parent is the first run of its patch.
fn joined_runs(mask: &[bool], width: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut above = 0;
    for (y, row) in (0..).zip(mask.chunks(width)) {
        let (first, mut start) = (runs.len(), 0);
        for pixels in row.chunk_by(|a, b| a == b) {
            let (end, is_line, parent) = (start + pixels.len() as u32, pixels[0], runs.len());
            runs.push(Run {
                y,
                start,
                end,
                is_line,
                parent,
            });
            while above < first {
                if runs[above].is_line == is_line && runs[above].start < end {
                    let (a, b) = (root(&mut runs, above), root(&mut runs, parent));
                    runs[a.max(b)].parent = a.min(b);
                }
                if runs[above].end > end {
                    break;
                }
                above += 1;
            }
            start = end;
        }
        above = first;
    }
    for index in 0..runs.len() {
        runs[index].parent = runs[runs[index].parent].parent;
    }
    runs
}

fn root(runs: &mut [Run], mut index: usize) -> usize {
    while runs[index].parent != index {
        runs[index].parent = runs[runs[index].parent].parent;
        index = runs[index].parent;
    }
    index
}

/// The patch's corners, if it could be a square seen at an angle. Its holes, which are digits, do not count.
fn outline(patch: &[Run]) -> Option<Quad> {
    if (patch.len() as f32) < SMALLEST_SIDE {
        return None;
    }
    let (mut edge, mut area) = (Vec::new(), 0.0);
    for row in patch.chunk_by(|a, b| a.y == b.y) {
        let (y, start, end) = (
            row[0].y as f32 + 0.5,
            row[0].start as f32,
            row[row.len() - 1].end as f32,
        );
        edge.extend([point(start, y), point(end, y)]);
        area += end - start;
    }
    let furthest = |measure: &dyn Fn(Point) -> f32| {
        let measured = edge.iter().map(|&place| (measure(place), place));
        measured
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, place)| place)
    };
    let centre = edge
        .iter()
        .fold(Point::default(), |sum, &place| sum + place)
        * (1.0 / edge.len() as f32);
    let a = furthest(&|place| (place - centre).length())?;
    let c = furthest(&|place| (place - a).length())?;
    let b = furthest(&|place| place.cross(c - a))?;
    let d = furthest(&|place| (c - a).cross(place))?;
    let quad = Quad([a, b, c, d]);
    let lengths = quad.sides().map(Point::length);
    let shortest = lengths.into_iter().fold(f32::MAX, f32::min);
    let is_square =
        shortest >= SMALLEST_SIDE && lengths.iter().all(|&length| length < 2.0 * shortest);
    (is_square && (0.75..1.35).contains(&(area / quad.area()))).then_some(quad)
}
