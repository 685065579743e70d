//! Any file, and any drawing, is a scan or a refusal. Random files seldom get past a decoder, hence the drawings.

#![no_main]

use image::{Rgb, RgbImage};
use sudoku_hint::scan::{decode, is_picture, scan};

/// A slanted lattice, with rectangles on it.
fn drawing(recipe: &[u8]) -> Option<RgbImage> {
    let (&[width, height, pitch, cells, slant, depth, ink], rectangles) =
        recipe.split_first_chunk()?;
    let (pitch, cells) = (4.0 + f32::from(pitch % 24), f32::from(7 + cells % 5));
    let (slant, depth) = (
        f32::from(slant as i8) / 256.0,
        f32::from(depth as i8) / 30000.0,
    );
    let mut picture = RgbImage::from_fn(width.into(), height.into(), |x, y| {
        let (x, y) = (x as f32, y as f32);
        let place =
            [x + slant * y, y - slant * x].map(|along| along / (1.0 + depth * x) / pitch - 0.5);
        let is_inside = place
            .iter()
            .all(|along| (0.0..cells + 0.15).contains(along));
        let is_line = is_inside && place.iter().any(|along| along.fract() < 0.15);
        Rgb([if is_line { ink } else { !ink }; 3])
    });
    for &[left, top, across, down, shade] in rectangles.as_chunks().0 {
        for y in top..top.saturating_add(down % 32).min(height) {
            for x in left..left.saturating_add(across % 32).min(width) {
                picture[(x.into(), y.into())] = Rgb([shade, shade, left]);
            }
        }
    }
    Some(picture)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let picture = match is_picture(bytes) {
        true => decode(bytes).ok(),
        false => drawing(bytes),
    };
    if let Some(Ok(found)) = picture.map(scan) {
        assert!(
            found
                .corners
                .iter()
                .all(|(x, y)| x.is_finite() && y.is_finite())
        );
        assert!(found.doubtful.len() <= 81 && !found.straight_as_base64().is_empty());
    }
});
