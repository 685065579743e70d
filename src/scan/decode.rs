//! A picture's file to its pixels. The EXIF orientation is ignored, since the digits tell which way is up.

use std::io::Cursor;

use image::{ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};
use memchr::memmem;

use super::colour::opaque;
use super::refusal::{MOST_PIXELS, Refusal};

const JPEG_START_OF_SCAN: u8 = 0xda;
const JPEG_END: [u8; 2] = [0xff, 0xd9];

/// Whether a file that starts so is a picture that [`decode`] reads, or refuses by name.
pub fn is_picture(start: &[u8]) -> bool {
    format_of(start) != Err(Refusal::UnknownFormat)
}

pub fn decode(file: &[u8]) -> Result<RgbImage, Refusal> {
    let format = format_of(file)?;
    let damaged = |error: ImageError| Refusal::Damaged(error.to_string().trim().into());
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(4 * MOST_PIXELS);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    // The decoder would fill in the rest with grey.
    if format == ImageFormat::Jpeg && is_cut_short(file) {
        return Err(Refusal::Damaged("it ends before the picture does".into()));
    }
    let colour = decoder.color_type();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(damaged)?;
    if colour.bytes_per_pixel() > colour.channel_count() {
        let coarse = |&sample: &[u8; 2]| (u16::from_ne_bytes(sample) >> 8) as u8;
        samples = samples.as_chunks().0.iter().map(coarse).collect();
    }
    opaque(samples, width, height).ok_or(Refusal::NoGrid)
}

pub fn check_size(width: u32, height: u32) -> Result<(), Refusal> {
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Refusal::TooLarge { width, height });
    }
    Ok(())
}

fn format_of(file: &[u8]) -> Result<ImageFormat, Refusal> {
    match (image::guess_format(file), file.get(4..11)) {
        (Ok(format), _) if format.reading_enabled() => Ok(format),
        (_, Some(b"ftyphei" | b"ftyphev" | b"ftypmif" | b"ftypmsf" | b"ftypavi")) => {
            Err(Refusal::Heic)
        }
        _ => Err(Refusal::UnknownFormat),
    }
}

/// The segments before the scan are skipped, because a thumbnail among them has an end of its own.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let mut rest = &jpeg[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != JPEG_START_OF_SCAN
    {
        let length = match marker {
            0xff => 1,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    memmem::find(rest, &JPEG_END).is_none()
}
