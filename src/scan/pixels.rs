//! Shrinking a picture, and reading it between its pixels.

use image::{DynamicImage, GrayImage, ImageBuffer, Pixel, RgbImage, imageops};

use super::geometry::Point;

pub type Pixels<P> = ImageBuffer<P, Vec<u8>>;

/// With white behind whatever is transparent.
pub fn opaque(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [colour @ .., alpha] = picture[(x, y)].0;
        let over_white = |value: u8| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8;
        colour.map(over_white).into()
    })
}

/// With the weights that training uses.
pub fn brightness([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

pub fn grey(picture: &RgbImage) -> GrayImage {
    let values = picture.pixels().map(|pixel| brightness(pixel.0)).collect();
    GrayImage::from_raw(picture.width(), picture.height(), values).expect("the size is the same")
}

/// The smallest whole factor that shrinks a picture to this many pixels.
pub fn factor_for((width, height): (u32, u32), most: u32) -> u32 {
    (width as f32 * height as f32 / most as f32).sqrt().ceil() as u32
}

pub fn shrunk<P: Pixel<Subpixel = u8> + 'static>(picture: &Pixels<P>, factor: u32) -> Pixels<P> {
    let [width, height] = [picture.width(), picture.height()].map(|side| side.div_ceil(factor));
    imageops::thumbnail(picture, width, height)
}

/// Pixel `(x, y)` of the result shows `place(x, y)` in `picture`. Beyond the picture's edge, the edge goes on.
pub fn warped<P: Pixel<Subpixel = u8>>(
    picture: &Pixels<P>,
    (width, height): (u32, u32),
    place: impl Fn(f32, f32) -> Point,
) -> Pixels<P> {
    let within = |value: f32, side: u32| (value - 0.5).max(0.0).min(side as f32 - 1.0);
    Pixels::from_fn(width, height, |x, y| {
        let Point { x, y } = place(x as f32 + 0.5, y as f32 + 0.5);
        let (x, y) = (within(x, picture.width()), within(y, picture.height()));
        imageops::interpolate_bilinear(picture, x, y).unwrap_or(picture[(0, 0)])
    })
}
