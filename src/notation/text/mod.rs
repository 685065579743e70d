//! Finds the puzzles in lines of text. `choose` says what the next lines are, and one reader takes them.

mod caged;
mod choose;
mod game;
mod wrapped;

use std::collections::VecDeque;

use choose::Form;
pub use choose::is_qqwing_report;

use super::characters::{is_separator, quoted};
use super::coded::setters::short_link;
use super::kind::{self, Kind, Line};
use super::{Options, at_line, cells, grid, line, split};
use crate::error::{Error, Fault, Fix, Result};
use crate::grid::{Board, MOST_RULES, Symbols};

/// The longest line, in bytes.
pub const MAX_LINE: usize = 1 << 20;

/// Room for two 25×25 grids with a rule and an empty line under each row.
const LOOKAHEAD: usize = 160;

/// Names the symbols of the next puzzle, where they could not be told from its cells.
pub const SYMBOLS_COMMENT: &str = "# symbols: ";

/// A puzzle, or what stood in the place of one.
pub struct Found {
    pub line: u64,
    pub board: Result<Board>,
    /// The puzzle as it was written, if it stood on one line.
    pub written: Option<String>,
    /// What else that line holds.
    pub beside: String,
}

impl Found {
    fn new(line: u64, board: Result<Board>, written: Option<&str>) -> Self {
        Self {
            line,
            board,
            written: written.map(String::from),
            beside: String::new(),
        }
    }
}

/// Holds the lines read ahead. [`next_puzzle`] drives it.
#[derive(Default)]
pub struct Scanner {
    options: Options,
    lines: VecDeque<Line>,
    /// The symbols in `options` came from a comment, and last for one puzzle.
    has_named_symbols: bool,
    /// The symbols of the last puzzle, which settle those of a next one that are ambiguous.
    last_symbols: Symbols,
    /// The last puzzle stood on one line.
    in_list: bool,
    /// How many cells it had.
    last_cell_count: Option<usize>,
    /// The last line passed over, which may have been the spoilt first row of a grid.
    skipped: Option<Line>,
    last_title: String,
    /// The first line passed over as a title, and its text.
    pub first_title: Option<(u64, String)>,
}

impl Scanner {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    pub fn push(&mut self, number: u64, text: &str) {
        self.lines.push_back(Line::new(number, text, &self.options));
    }

    pub fn is_drained(&self) -> bool {
        self.lines.is_empty()
    }

    /// Notes that the caller read a plain one-line puzzle itself.
    pub fn skip_listed(&mut self) {
        (self.in_list, self.last_cell_count) = (true, Some(81));
    }

    /// Reads as far ahead as a choice may need. A puzzle on one line needs nothing after it.
    fn fill(&mut self, feed: &mut impl FnMut(&mut Self) -> Result<bool>) -> Result<()> {
        let is_open = |last: &Line| last.kind != Kind::Puzzle || last.is_dots() || last.has_link;
        let most = |lines: &VecDeque<Line>, last: &Line| {
            let may_be_long = last.kind == Kind::Cages || lines[0].has_link && !last.has_link;
            LOOKAHEAD + usize::from(may_be_long) * MOST_RULES
        };
        while self
            .lines
            .back()
            .is_none_or(|last| is_open(last) && self.lines.len() < most(&self.lines, last))
            && feed(self)?
        {}
        Ok(())
    }

    /// Uses up at least one line, and returns the puzzle that started there, if one did.
    fn next(&mut self) -> Option<Found> {
        let form = self.choose()?;
        if form == Form::Grid {
            self.in_list = false;
            let mut found = self.grid()?;
            found.board = found.board.and_then(|board| match self.has_cages_next() {
                true => self.with_cages(Some(board)),
                false => self.with_progress(board),
            });
            return Some(found);
        } else if form == Form::Cages {
            let number = self.lines[0].number;
            let is_adrift = std::mem::take(&mut self.in_list) && self.lines[0].kind == Kind::Cages;
            let mut board = self.with_cages(None);
            if is_adrift {
                let cause = "these rules stand below a puzzle on one line: write its givens as a grid, with the rules below that";
                board = Err(at_line(number, Error::Parse(cause.into())));
            }
            return Some(Found::new(number, board, None));
        }
        let line = self.lines.pop_front()?;
        match form {
            Form::OneLine if line.has_link => {
                let line = self.unwrapped(line);
                return Some(self.listed(&line));
            }
            Form::OneLine => return Some(self.listed(&line)),
            Form::Stray => return Some(stray(&line)),
            Form::Symbols(symbols) => self.name_symbols(symbols),
            Form::Title => {
                self.last_title.clone_from(&line.text);
                self.first_title
                    .get_or_insert((line.number, line.text.clone()));
            }
            Form::Grid | Form::Cages | Form::Nothing => {}
        }
        self.skipped = matches!(line.kind, Kind::Prose | Kind::Comment).then_some(line);
        None
    }

    fn listed(&mut self, line: &Line) -> Found {
        self.in_list = true;
        let puzzle = kind::puzzle_in(&line.text, &self.options).unwrap_or(&line.text);
        let board = self.in_symbols(line.number, |options| {
            match line::is_rounded(puzzle.as_bytes()) {
                true => Err(line::lost_digits(puzzle)),
                false => line::parse(puzzle, options),
            }
        });
        let (before, after) = line.text.split_once(puzzle).unwrap_or_default();
        Found {
            beside: beside(before, after),
            ..Found::new(line.number, board, Some(&puzzle.trim().replace('\n', "")))
        }
    }

    fn grid(&mut self) -> Option<Found> {
        let mut lines = std::mem::take(&mut self.lines);
        let ahead = lines.make_contiguous();
        let (used, grid) = grid::first_grid(&ahead[..caged::before_map(ahead)], &self.options);
        let found = grid.map(|(first, cells)| {
            let cells = cells.map_err(|error| self.blaming_title(first, error));
            let read = |cells: split::Cells| {
                self.in_symbols(first, |options| cells::from_text(&cells, options))
            };
            Found::new(first, cells.and_then(read), None)
        });
        lines.drain(..used);
        self.lines = lines;
        found
    }

    /// A first row with a word in it passes for a title, so the error of a faulty grid names that too.
    fn blaming_title(&self, first: u64, error: Error) -> Error {
        match &self.skipped {
            Some(Line { number, text, .. }) if number + 1 == first => {
                let note = format!("line {number}, {}, was taken for a title", quoted(text));
                error.with(Fix::Note(note))
            }
            _ => error,
        }
    }

    fn name_symbols(&mut self, symbols: Symbols) {
        (self.options.symbols, self.has_named_symbols) = (Some(symbols), true);
        for line in std::mem::take(&mut self.lines) {
            self.push(line.number, &line.text);
        }
    }

    fn in_symbols(&mut self, line: u64, read: impl Fn(&Options) -> Result<Board>) -> Result<Board> {
        let mut options = self.options.clone();
        if std::mem::take(&mut self.has_named_symbols) {
            self.options.symbols = None;
        }
        let mut board = read(&options);
        if board.is_err() && options.symbols.is_none() && self.last_symbols != Symbols::NUMBERS {
            options.symbols = Some(self.last_symbols.clone());
            board = read(&options).or(board);
        }
        let board = board.map_err(|error| at_line(line, error))?;
        self.last_symbols = board.symbols().clone();
        self.last_cell_count = Some(board.layout().cell_count());
        Ok(board)
    }
}

fn stray(line: &Line) -> Found {
    let found = quoted(&line.text);
    let advice = "correct it, or start it with # to make it a comment";
    let error =
        short_link(&line.text).unwrap_or_else(|| Fault::NotAPuzzle { found }.advising(advice));
    let error = at_line(line.number, error);
    Found::new(line.number, Err(error), Some(line.text.trim()))
}

/// The text on both sides of a puzzle, joined.
pub fn beside(before: &str, after: &str) -> String {
    let is_edge = |edge| is_separator(edge) && !"()[]+=".contains(edge);
    // A sign that ties words to the puzzle is no part of them, but a comment may start with one.
    let before = before.trim_end_matches(is_edge).trim_end_matches('=');
    let after = after.trim_start_matches(['+', '=']);
    match [before, after].map(|part| part.trim_matches(is_edge)) {
        [only, ""] | ["", only] => only.into(),
        both => both.join(" "),
    }
}

/// The next puzzle. `feed` pushes one more line, or says that there is none.
pub fn next_puzzle(
    scanner: &mut Scanner,
    mut feed: impl FnMut(&mut Scanner) -> Result<bool>,
) -> Result<Option<Found>> {
    scanner.fill(&mut feed)?;
    while !scanner.is_drained() {
        if let Some(mut found) = scanner.next() {
            // A history can be longer than the lookahead.
            while !scanner.in_list && found.board.is_ok() {
                scanner.fill(&mut feed)?;
                if !scanner.play_move(&mut found.board) {
                    break;
                }
            }
            return Ok(Some(found));
        }
        scanner.fill(&mut feed)?;
    }
    Ok(None)
}

/// The one puzzle in several lines of text.
pub fn only_board(text: &str, options: &Options) -> Result<Board> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = (1..).zip(text.lines());
    let mut feed = |scanner: &mut Scanner| {
        let line = lines.next();
        Ok(line.map(|(at, line)| scanner.push(at, line)).is_some())
    };
    let (mut scanner, mut boards) = (Scanner::new(options.clone()), Vec::new());
    while let Some(found) = next_puzzle(&mut scanner, &mut feed)? {
        boards.push(found.board);
    }
    let error = match Result::<Vec<_>>::from_iter(boards) {
        Ok(mut boards) => match boards.len() {
            0 => no_puzzle(scanner.first_title),
            1 => return Ok(boards.remove(0)),
            count => Error::Fault(Fault::SeveralPuzzles { count }).with(Fix::ReadAsMany),
        },
        Err(error) => error,
    };
    folded_line(&text, options).ok_or(error)
}

/// One long line that was folded. Rows of unequal length are not that: they would shift cells.
fn folded_line(text: &str, options: &Options) -> Option<Board> {
    let is_written = |line: &&str| split::width(line) > 0;
    let lines: Vec<_> = text.lines().map(str::trim).filter(is_written).collect();
    let (last, others) = lines.split_last()?;
    let width = split::width(lines[0]);
    let is_even = others.iter().all(|line| split::width(line) == width);
    let board = line::parse(&lines.join(" "), options).ok()?;
    // Nine short rows of a classic puzzle must not pass for a smaller grid.
    let size = board.layout().size();
    let is_meant = size == 9 || lines.len() == size || options.size().is_some();
    (is_even && split::width(last) <= width && is_meant).then_some(board)
}

pub fn no_puzzle(first_title: Option<(u64, String)>) -> Error {
    let advice = "write 81 cells on a line or as a grid, with 0 or . for a blank";
    let error = first_title.map_or(Fault::NoPuzzle.advising(advice), |(number, text)| {
        let found = quoted(&text);
        at_line(number, Fault::NotAPuzzle { found }.advising(advice))
    });
    error.with(Fix::OrPass("symbols", "for letters"))
}
