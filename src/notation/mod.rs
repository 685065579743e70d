//! Text and file formats, in and out.
//!
//! Text goes down one road: a line is cut into cells (`split`), lines are gathered into puzzles (`text`, `grid`), and
//! the cells become a board (`cells`) in the symbols that they turn out to use (`alphabet`).

mod alphabet;
mod answer;
mod cages;
mod cells;
mod characters;
mod coded;
mod constraints;
mod draw;
mod dressing;
pub mod files;
mod grid;
mod kind;
mod line;

mod progress;
mod row;
mod split;
mod text;
mod value;

pub use answer::last_grid;
pub use cells::from_fields;
use coded::link;
pub use coded::{
    is_code,
    setters::{has_payload as is_setters_link, to_link},
};
pub use draw::{to_grid, to_line, to_marked_grid, to_symbol_line, to_whole_line};
use line::lost_digits;
pub use line::{classic_line, has_lost_digits, is_rounded};
pub use row::Row;
pub use value::{FLAT_ONE_HOT, Value, from_value, too_many};

use crate::error::{Error, Fix, Place, Result};
use crate::grid::{Board, Layout, Symbols};

/// What the text cannot say for itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub layout: Option<Layout>,
    pub symbols: Option<Symbols>,
}

impl Options {
    pub fn of(layout: &Layout) -> Self {
        Self::default().on(layout.clone())
    }

    fn on(&self, layout: Layout) -> Self {
        let (layout, symbols) = (Some(layout), self.symbols.clone());
        Self { layout, symbols }
    }

    /// The side of the grid, if the options settle it.
    fn size(&self) -> Option<usize> {
        match &self.layout {
            Some(layout) => Some(layout.size()),
            None => Some(self.symbols.as_ref()?.characters()?.len()),
        }
    }

    /// That of a classic grid, unless the options say otherwise.
    fn cell_count(&self) -> usize {
        self.size().map_or(81, |size| size * size)
    }

    /// Whether a plain line of 81 cells is a classic puzzle.
    fn is_classic(&self) -> bool {
        self.symbols.is_none() && self.layout.as_ref().is_none_or(Layout::is_classic)
    }

    /// Whether a grid may have this many cells on a side.
    fn admits(&self, size: usize) -> bool {
        self.size()
            .map_or_else(|| cells::USUAL_SIZES.contains(&size), |known| known == size)
    }
}

/// One board, from text in any notation, which may stand in a sentence or a line of code.
pub fn parse(text: &str, options: &Options) -> Result<Board> {
    parse_bare(text, options).or_else(|error| among_words(text, options).ok_or(error))
}

/// With many more digits beside it, the board could be a solution next to its damaged puzzle.
fn among_words(line: &str, options: &Options) -> Option<Board> {
    const MOST_BESIDE: usize = 40;
    let mut words = line.split(|letter: char| !letter.is_alphabetic());
    let has_word = words.any(|word| word.chars().count() > 1);
    // `easy;300000201…` is a record of a table that was split at another sign.
    let is_glued = |pair: &[u8]| b",;".contains(&pair[0]) && pair[1] != b' ';
    let is_record = line.trim().contains(['\t', '|'])
        || (!line.contains('[') && line.as_bytes().windows(2).any(is_glued));
    if !has_word || is_record || line.len() > text::MAX_LINE || is_several_lines(line) {
        return None;
    }
    let board = text::only_board(line, options).ok()?;
    let cells = line.matches(|cell: char| cell.is_ascii_digit() || cell == '.');
    (cells.count() <= to_line(&board).len() + MOST_BESIDE).then_some(board)
}

fn is_several_lines(text: &str) -> bool {
    text.trim().contains(['\n', '\r'])
}

/// As [`parse`], but one line must hold nothing else.
fn parse_bare(text: &str, options: &Options) -> Result<Board> {
    if text.len() > text::MAX_LINE {
        let cause = format!("{} bytes of text is too long for one board", text.len());
        return Err(Error::Parse(cause).with(Fix::ReadAsMany));
    }
    if is_several_lines(text) {
        text::only_board(text, options)
    } else {
        line::parse(text, options)
    }
}

fn at_line(number: u64, error: Error) -> Error {
    error.at(Place::Line(number))
}
