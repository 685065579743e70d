//! Files of puzzles. They are read and written in chunks, so that memory does not grow with the file.

mod chunk;
mod columns;
mod decode;
mod format;
mod forms;
mod json;
mod lines;
mod opensudoku;
mod reader;
mod sink;
mod table;
mod writer;

pub use chunk::{Chunk, Puzzle};
pub use format::Format;
pub use reader::{ReadOptions, Reader};
pub use writer::{Column, Values, WriteOptions, Writer};
