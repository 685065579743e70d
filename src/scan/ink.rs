//! Tells an app's givens from its player's digits, which are in the same type but another colour.

use image::RgbImage;

use super::colour::brightness;
use super::geometry::{Point, point};
use super::network::Odds;
use super::reading::{likeliest_given, solution};
use super::straight::VIEW;

/// Inks whose tints are further apart are different ones.
const SAME_INK: f32 = 28.0;

/// Counts printed digits as written, if those in the other inks are a whole puzzle without them.
pub fn set_entries_apart(odds: &mut [Odds], cells: &[RgbImage]) {
    let printed = Vec::from_iter(odds.iter().map(likeliest_given));
    let tints = (0..81)
        .filter(|&cell| printed[cell] != 0)
        .map(|cell| (cell, tint(&cells[cell])));
    let inks = grouped(tints.collect());
    // Givens are in the greyest ink, except those that the app has highlighted.
    let without = |inks: &[Vec<usize>]| {
        let mut givens = printed.clone();
        inks.iter().flatten().for_each(|&cell| givens[cell] = 0);
        givens
    };
    let others = inks.get(1..).unwrap_or_default();
    let mut choices = [others].into_iter().chain(others.chunks(1));
    if let Some(entered) = choices.find(|inks| solution(&without(inks)).is_some()) {
        for &cell in entered.iter().flatten() {
            let Odds {
                printed, written, ..
            } = &mut odds[cell];
            (0..9).for_each(|digit| written[digit] += std::mem::take(&mut printed[digit]));
        }
    }
}

/// The colour of the pixels that differ most from the cell's background, without its brightness.
fn tint(cell: &RgbImage) -> Point {
    let inner = VIEW / 5..VIEW - VIEW / 5;
    let pixels = cell
        .enumerate_pixels()
        .filter(|(x, y, _)| inner.contains(x) && inner.contains(y));
    let mut pixels = Vec::from_iter(pixels.map(|(_, _, pixel)| pixel.0));
    pixels.sort_by_key(|&pixel| brightness(pixel));
    let background = brightness(pixels[pixels.len() / 2]);
    pixels.sort_by_key(|&pixel| brightness(pixel).abs_diff(background));
    let ink = &pixels[pixels.len() - pixels.len() / 20..];
    let tints = ink.iter().map(|pixel| pixel.map(f32::from));
    let tints = tints.map(|[red, green, blue]| point(red - green, blue - green));
    tints.fold(Point::default(), |sum, tint| sum + tint) * (1.0 / ink.len() as f32)
}

/// The cells of each ink, the greyest first.
fn grouped(mut rest: Vec<(usize, Point)>) -> Vec<Vec<usize>> {
    rest.sort_by(|a, b| b.1.length().total_cmp(&a.1.length()));
    let mut inks = Vec::new();
    while let Some(greyest) = rest.pop() {
        let (mut ink, mut next) = (vec![greyest], 0);
        while let Some(&(_, tint)) = ink.get(next) {
            ink.extend(rest.extract_if(.., |other| (other.1 - tint).length() < SAME_INK));
            next += 1;
        }
        inks.push(ink.into_iter().map(|(cell, _)| cell).collect());
    }
    inks
}
