//! The grid as if seen from straight above, and its cells as the network takes them. `training/cells.py` must agree.

use image::{GenericImageView, RgbImage};

use super::geometry::point;
use super::mesh::Mesh;
use super::pixels::{brightness, shrunk, warped};

/// In pixels: a cell, and what the network sees around its centre, since handwriting crosses lines.
const PITCH: u32 = 28;
pub const VIEW: u32 = 32;
/// How much finer the picture is that people see.
const DETAIL: u32 = 2;

pub type View = Vec<f32>;

/// The grid and a narrow margin.
pub fn straightened(picture: &RgbImage, mesh: &Mesh) -> RgbImage {
    let side = DETAIL * (8 * PITCH + VIEW);
    let in_cells =
        |pixel: f32| (pixel / DETAIL as f32 - (VIEW - PITCH) as f32 / 2.0) / PITCH as f32;
    warped(picture, (side, side), |x, y| {
        mesh.at(point(in_cells(x), in_cells(y)))
    })
}

/// The pixels around each cell, in reading order.
pub fn cells(straight: &RgbImage) -> Vec<RgbImage> {
    let small = shrunk(straight, DETAIL);
    let around = |cell: u32| {
        small
            .view(cell % 9 * PITCH, cell / 9 * PITCH, VIEW, VIEW)
            .to_image()
    };
    (0..81).map(around).collect()
}

/// Each is scaled halfway between its own contrast and the grid's, so that a shadow is lifted but a smudge stays faint.
pub fn views(cells: &[RgbImage]) -> Vec<View> {
    let centred = |cell: &RgbImage| {
        let values = Vec::from_iter(cell.pixels().map(|pixel| f32::from(brightness(pixel.0))));
        let mean = mean(values.iter().copied());
        Vec::from_iter(values.iter().map(|value| value - mean))
    };
    let spread = |view: &View| mean(view.iter().map(|value| value * value)).sqrt();
    let mut views = Vec::from_iter(cells.iter().map(centred));
    let typical = mean(views.iter().map(spread));
    for view in &mut views {
        let scale = (spread(view) * typical).sqrt() + 1.0;
        view.iter_mut().for_each(|value| *value /= scale);
    }
    views
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len();
    values.sum::<f32>() / count as f32
}
