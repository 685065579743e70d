//! Reads a classic Sudoku from a photograph or a screenshot.
//!
//! ```text
//! decode → patches → lattice → lines → mesh → straight → network → ink → reading
//!          └─────────── find ────────────┘
//! ```

mod decode;
mod find;
mod geometry;
mod ink;
mod lattice;
mod lines;
mod mesh;
mod network;
mod orientation;
mod patches;
mod pixels;
mod reading;
mod refusal;
mod straight;

use data_encoding::BASE64;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, RgbImage};

use crate::error::Position;
use crate::grid::{Board, Cell};
pub use decode::{check_size, decode, is_picture};
pub use refusal::Refusal;

/// A picture is shrunk to this before any work.
const WORKING_PIXELS: u32 = 4_000_000;
/// In pixels. A picture with a shorter side has no room for a grid.
const SHORTEST_SIDE: u32 = 64;

pub struct Scan {
    /// Printed digits are givens, and written ones are entries.
    pub board: Board,
    /// The least sure first.
    pub doubtful: Vec<Cell>,
    /// In the picture's pixels, clockwise from the grid's own top left.
    pub corners: [(f32, f32); 4],
    straight: RgbImage,
    /// How many the picture shows. This is the largest.
    pub grids: usize,
}

impl Scan {
    pub fn doubtful_positions(&self) -> Vec<Position> {
        let layout = self.board.layout();
        self.doubtful
            .iter()
            .map(|&cell| layout.position(cell))
            .collect()
    }

    /// A JPEG of the grid, upright and square.
    pub fn straight_as_base64(&self) -> String {
        let mut jpeg = Vec::new();
        let written = JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(&self.straight);
        written.expect("its size is fixed, and memory takes it");
        BASE64.encode(&jpeg)
    }
}

pub fn scan(picture: DynamicImage) -> Result<Scan, Refusal> {
    let (width, height) = (picture.width(), picture.height());
    let factor = pixels::factor_for((width, height), WORKING_PIXELS).max(1);
    if width.min(height) / factor < SHORTEST_SIDE {
        return Err(Refusal::NoGrid);
    }
    let picture = pixels::shrunk(&pixels::opaque(picture), factor);
    let grids = find::grids(&pixels::grey(&picture))?;
    let as_found = straight::cells(&straight::straightened(&picture, &grids[0]));
    let mesh = grids[0].turned(orientation::quarters_turned(&straight::views(&as_found)));
    let straight = straight::straightened(&picture, &mesh);
    let cells = straight::cells(&straight);
    let mut odds = Vec::from_iter(straight::views(&cells).iter().map(network::odds));
    ink::set_entries_apart(&mut odds, &cells);
    let (board, doubtful) = reading::read(&odds);
    let (across, down) = (
        width as f32 / picture.width() as f32,
        height as f32 / picture.height() as f32,
    );
    let corners = mesh
        .outline()
        .0
        .map(|corner| (corner.x * across, corner.y * down));
    Ok(Scan {
        board,
        doubtful,
        corners,
        straight,
        grids: grids.len(),
    })
}
