//! What a row of a batch or a record of a file holds in the place of its puzzle.

use super::{Options, classic_line, is_rounded, lost_digits, parse, parse_bare};
use crate::error::{Error, Result};
use crate::grid::{Board, Layout};

/// An integer with fewer digits fits 64 bits, so it is an id or a count rather than a 9×9 puzzle.
const FEWEST_DIGITS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    /// Classic givens, which are most puzzles and need no allocation.
    Line([u8; 81]),
    Board(Box<Board>),
    Missing,
    Malformed(Error),
}

impl Row {
    pub fn from_text(text: &str, options: &Options) -> Self {
        Self::read(text, options, parse)
    }

    fn read(text: &str, options: &Options, parse: fn(&str, &Options) -> Result<Board>) -> Self {
        let mut line = [0; 81];
        if options.is_classic() && classic_line(text.trim_ascii().as_bytes(), &mut line) {
            Self::Line(line)
        } else if text.trim().is_empty() {
            Self::Missing
        } else if is_rounded(text.trim().as_bytes()) {
            Self::Malformed(lost_digits(text))
        } else {
            parse(text, options).into()
        }
    }

    /// A row of a batch. It may be an answer to mark, so words around its cells make it malformed.
    pub fn from_bytes(bytes: &[u8], layout: &Layout) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => Self::read(text, &Options::of(layout), parse_bare),
            Err(_) => Self::refused("the bytes are not UTF-8 text: decode them first".into()),
        }
    }

    /// A one-line puzzle that was read as an integer, written in decimal. It gets its leading zeros back.
    pub fn from_integer(decimal: &str, options: &Options) -> Self {
        let cells = options.cell_count();
        let is_long = decimal.len() >= FEWEST_DIGITS.min(cells / 4) || decimal == "0";
        if is_long && cells <= 81 && !decimal.starts_with('-') {
            return Self::from_text(&format!("{decimal:0>cells$}"), options);
        }
        Self::refused(format!(
            "the number {decimal} is not a board: give {cells} cells, as text or as a list"
        ))
    }

    pub fn from_float(number: f64) -> Self {
        if number.is_nan() {
            return Self::Missing;
        }
        Self::Malformed(lost_digits(&format!("{number:e}")))
    }

    pub fn refused(reason: String) -> Self {
        Self::Malformed(Error::Parse(reason))
    }

    /// `None` if the row is missing.
    pub fn board(self) -> Option<Result<Board>> {
        match self {
            Self::Line(line) => Some(Board::new(Layout::CLASSIC, line.to_vec())),
            Self::Board(board) => Some(Ok(*board)),
            Self::Missing => None,
            Self::Malformed(error) => Some(Err(error)),
        }
    }

    /// Without any rules.
    pub fn layout(&self) -> Option<&Layout> {
        static CLASSIC: Layout = Layout::CLASSIC;
        match self {
            Self::Line(_) => Some(&CLASSIC),
            Self::Board(board) => Some(board.layout().bare()),
            Self::Missing | Self::Malformed(_) => None,
        }
    }
}

impl From<Board> for Row {
    fn from(board: Board) -> Self {
        let is_classic = board.layout().is_classic() && board.symbols().characters().is_none();
        let is_bare =
            board.is_plain() && board.instructions().is_none() && board.doubts().is_none();
        match board.givens().try_into() {
            Ok(line) if is_classic && is_bare => Self::Line(line),
            _ => Self::Board(Box::new(board)),
        }
    }
}

impl From<Result<Board>> for Row {
    fn from(board: Result<Board>) -> Self {
        board.map_or_else(Self::Malformed, Self::from)
    }
}
