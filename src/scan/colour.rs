//! Taking the transparency and the colour out of a picture.

use image::{DynamicImage, GrayImage, RgbImage};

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
