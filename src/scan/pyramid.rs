//! A picture at several sizes, each half the last, so that it can be sampled sparsely without losing thin lines.

use image::{ImageBuffer, Pixel};

use super::geometry::{Point, point};

pub type Pixels<P> = ImageBuffer<P, Vec<u8>>;

/// In pixels. No smaller level is of use.
const SHORTEST_SIDE: u32 = 32;
/// In pixels. Samples that are further apart can miss a line.
const LONGEST_STEP: f32 = 1.45;

pub struct Level<P: Pixel> {
    pub pixels: Pixels<P>,
    /// How many of the original's pixels one of these spans.
    pub scale: f32,
}

/// The finest level first. Places are always in the original's pixels.
pub struct Pyramid<P: Pixel>(pub Vec<Level<P>>);

impl<P: Pixel<Subpixel = u8>> Pyramid<P> {
    pub fn new(pixels: Pixels<P>, scale: f32) -> Self {
        let next = |Level { pixels, scale }: &Level<P>| {
            let has_room = pixels.width().min(pixels.height()) >= 2 * SHORTEST_SIDE;
            has_room.then(|| Level {
                pixels: halved(pixels),
                scale: 2.0 * scale,
            })
        };
        Self(std::iter::successors(Some(Level { pixels, scale }), next).collect())
    }

    /// The finest level with no more pixels than this, and those after it.
    pub fn within(&self, most: usize) -> &[Level<P>] {
        let first = self
            .0
            .iter()
            .position(|level| level.pixels.pixels().len() <= most);
        &self.0[first.unwrap_or(self.0.len())..]
    }

    pub fn contains(&self, place: Point) -> bool {
        let Level { pixels, scale } = &self.0[0];
        let is_within = |value: f32, side: u32| (0.0..side as f32 * scale).contains(&value);
        is_within(place.x, pixels.width()) && is_within(place.y, pixels.height())
    }

    /// Each pixel of the result shows its `place` in the picture. Beyond the picture's edge, the edge goes on.
    pub fn warped(&self, width: u32, height: u32, place: impl Fn(Point) -> Point) -> Pixels<P> {
        let middle = point(width as f32, height as f32) * 0.5;
        let step = (place(middle + point(0.7, 0.7)) - place(middle)).length();
        let suitable = self
            .0
            .iter()
            .find(|level| step <= LONGEST_STEP * level.scale);
        let Level { pixels, scale } = suitable.unwrap_or(&self.0[self.0.len() - 1]);
        let (mut warped, shrink) = (Pixels::<P>::new(width, height), 1.0 / scale);
        let channels = usize::from(P::CHANNEL_COUNT);
        for (y, row) in warped
            .chunks_exact_mut(width as usize * channels)
            .enumerate()
        {
            for (x, pixel) in row.chunks_exact_mut(channels).enumerate() {
                sample(
                    pixels,
                    place(point(x as f32 + 0.5, y as f32 + 0.5)) * shrink,
                    pixel,
                );
            }
        }
        warped
    }
}

/// Bilinear, in 256ths of a pixel. The library's, in floats, took two fifths of a scan.
#[inline(always)]
fn sample<P: Pixel<Subpixel = u8>>(picture: &Pixels<P>, place: Point, pixel: &mut [u8]) {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let x = ((256.0 * place.x - 128.0) as u32 as usize).min(256 * (width - 1) - 1);
    let y = ((256.0 * place.y - 128.0) as u32 as usize).min(256 * (height - 1) - 1);
    let (channels, samples) = (usize::from(P::CHANNEL_COUNT), picture.as_raw());
    let in_row = |at: usize| {
        usize::from(samples[at]) * (256 - x % 256) + usize::from(samples[at + channels]) * (x % 256)
    };
    for (channel, value) in pixel.iter_mut().enumerate() {
        let at = (y / 256 * width + x / 256) * channels + channel;
        let sum = in_row(at) * (256 - y % 256) + in_row(at + width * channels) * (y % 256);
        *value = ((sum + (1 << 15)) >> 16) as u8;
    }
}

/// An odd last row or column is dropped, so that the scale is exact, which the library's resizing does not offer.
pub fn halved<P: Pixel<Subpixel = u8>>(picture: &Pixels<P>) -> Pixels<P> {
    let channels = usize::from(P::CHANNEL_COUNT);
    let mut half = Pixels::<P>::new(picture.width() / 2, picture.height() / 2);
    let (long, short) = (
        picture.width() as usize * channels,
        half.width() as usize * channels,
    );
    for (row, rows) in half
        .chunks_exact_mut(short)
        .zip(picture.chunks_exact(2 * long))
    {
        let pairs = rows[..long]
            .chunks_exact(2 * channels)
            .zip(rows[long..].chunks_exact(2 * channels));
        for (pixel, (upper, lower)) in row.chunks_exact_mut(channels).zip(pairs) {
            for (index, value) in pixel.iter_mut().enumerate() {
                let four = [
                    upper[index],
                    upper[index + channels],
                    lower[index],
                    lower[index + channels],
                ];
                *value = ((four.into_iter().map(u16::from).sum::<u16>() + 2) / 4) as u8;
            }
        }
    }
    half
}
