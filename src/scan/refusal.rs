//! Why a picture gives no board.

use crate::error::{Error, Fix};

/// The largest phones take 200 megapixels.
pub const MOST_PIXELS: u64 = 250_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("this is not a JPEG, PNG or WebP picture")]
    UnknownFormat,
    #[error("this picture is HEIC or AVIF, which cannot be read")]
    Heic,
    #[error("the picture's file is truncated or damaged ({0})")]
    Damaged(String),
    #[error("the picture is too large: {width}×{height} pixels, where the limit is {} megapixels", MOST_PIXELS / 1_000_000)]
    TooLarge { width: u32, height: u32 },
    #[error("no Sudoku grid was found in the picture")]
    NoGrid,
    #[error("the grid in the picture seems to be {rows}×{columns}, and only 9×9 can be scanned")]
    OtherSize { rows: usize, columns: usize },
}

impl Refusal {
    pub fn with_advice(self) -> Error {
        let advice = match self {
            Self::UnknownFormat => "convert it to one of those",
            Self::Heic => {
                "convert it to JPEG, or on an iPhone choose Settings > Camera > Formats > Most Compatible"
            }
            Self::Damaged(_) => "copy or download it again",
            Self::TooLarge { .. } => "crop it or scale it down",
            Self::NoGrid => {
                "take it again from straight above, in focus and with the whole grid in view"
            }
            Self::OtherSize { .. } => {
                "type the puzzle in or, if part is cut off, take it again with the whole grid in view"
            }
        };
        Error::Parse(self.to_string()).with(Fix::Say(advice.into()))
    }
}
