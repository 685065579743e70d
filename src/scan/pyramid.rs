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
        let shrink = 1.0 / scale;
        Pixels::from_fn(width, height, |x, y| {
            between(
                pixels,
                place(point(x as f32 + 0.5, y as f32 + 0.5)) * shrink,
            )
        })
    }
}

/// Bilinear, in 256ths of a pixel. The library's, in floats, took two fifths of a scan.
#[inline]
fn between<P: Pixel<Subpixel = u8>>(picture: &Pixels<P>, place: Point) -> P {
    let split = |value: f32, side: u32| {
        let fine = ((256.0 * value - 128.0) as u32).min(256 * (side - 1) - 1);
        (fine / 256, fine % 256)
    };
    let ((x, across), (y, down)) = (
        split(place.x, picture.width()),
        split(place.y, picture.height()),
    );
    let mixed = |a: P, b: P, share: u32| {
        a.map2(&b, |a, b| {
            ((u32::from(a) * (256 - share) + u32::from(b) * share + 128) / 256) as u8
        })
    };
    let in_row = |y: u32| mixed(picture[(x, y)], picture[(x + 1, y)], across);
    mixed(in_row(y), in_row(y + 1), down)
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
