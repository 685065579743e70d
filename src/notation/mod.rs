//! Text and file formats, in and out.
