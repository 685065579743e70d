//! A step or a hint as words and as a picture.

pub mod picture;
mod reveal;
pub mod words;

pub use reveal::Reveal;
