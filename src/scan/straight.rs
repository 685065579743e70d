//! The grid as if seen from straight above, and its cells as the network takes them. `training/cells.py` must agree.

use image::{GenericImageView, Rgb, RgbImage};

use super::colour::brightness;
use super::geometry::point;
use super::mesh::Mesh;
use super::pyramid::{Pyramid, halved};

/// In pixels: a cell, and what the network sees around its centre, since handwriting crosses lines.
const PITCH: u32 = 28;
pub const VIEW: u32 = 32;

pub type View = Vec<f32>;

/// The grid and a narrow margin, twice as fine as the network needs, since people look at it too.
pub fn straightened(picture: &Pyramid<Rgb<u8>>, mesh: &Mesh) -> RgbImage {
    let side = 2 * (8 * PITCH + VIEW);
    let origin = point(1.0, 1.0) * (VIEW - PITCH) as f32;
    picture.warped(side, side, |pixel| {
        mesh.at((pixel - origin) * (0.5 / PITCH as f32))
    })
}

/// The pixels around each cell, in reading order.
pub fn cells(straight: &RgbImage) -> Vec<RgbImage> {
    let small = halved(straight);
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
