//! Which reader the next lines go to, where their neighbours decide it.

use super::caged::is_gap;
use super::{SYMBOLS_COMMENT, Scanner};
use crate::grid::Symbols;
use crate::notation::coded::setters::short_link;
use crate::notation::kind::{self, Kind, Line};
use crate::notation::{line, split};

/// The smallest grid has this many rows.
const FEWEST_ROWS: usize = 4;

/// This many cells are a 4×4 puzzle, or a row of a 16×16 grid.
const TWO_WAY_WIDTH: usize = 16;

#[derive(PartialEq)]
pub enum Form {
    /// A puzzle on one line, sound or not.
    OneLine,
    Grid,
    /// A killer without givens.
    Cages,
    Title,
    /// Prose where a puzzle should be.
    Stray,
    Symbols(Symbols),
    Nothing,
}

impl Scanner {
    pub(super) fn choose(&self) -> Option<Form> {
        let line = self.lines.front()?;
        let text = line.text.trim();
        Some(match line.kind {
            _ if !is_gap(line) && self.has_cages_next() => Form::Cages,
            _ if line.is_dots() && self.is_separator(line) => Form::Nothing,
            Kind::Puzzle => Form::OneLine,
            Kind::Row(width) if self.is_listed(width) => Form::OneLine,
            Kind::Row(_) | Kind::Doubtful(_) => Form::Grid,
            Kind::Prose if is_qqwing_report(text) || is_end_mark(text) => Form::Nothing,
            Kind::Prose if is_damaged_puzzle(text) => Form::Stray,
            Kind::Prose if short_link(text).is_some() && !self.has_digits_next() => Form::Stray,
            Kind::Prose if self.is_title(text) => Form::Title,
            Kind::Prose => Form::Stray,
            Kind::Comment if self.options.symbols.is_none() || self.has_named_symbols => {
                let named = text.strip_prefix(SYMBOLS_COMMENT).map(Symbols::new);
                named
                    .and_then(Result::ok)
                    .map_or(Form::Nothing, Form::Symbols)
            }
            _ => Form::Nothing,
        })
    }

    /// A short link above a puzzle that is written out says where that is from. Any other stands for a puzzle itself.
    fn has_digits_next(&self) -> bool {
        let next = self.lines.iter().skip(1).find(|line| !is_gap(line));
        next.is_some_and(|next| !next.has_link && short_link(&next.text).is_none())
    }

    /// A line of dots is an empty puzzle, unless it stands among puzzles of another size.
    fn is_separator(&self, dots: &Line) -> bool {
        const WIDEST_PAGE: usize = 132;
        let next = self
            .lines
            .iter()
            .skip(1)
            .find(|line| line.kind != Kind::Empty);
        let puzzle = next.and_then(|next| kind::puzzle_in(&next.text, &self.options));
        let beside = [self.last_cell_count, puzzle.map(str::len)];
        let count = split::width(&dots.text);
        let is_row = dots.width().is_some_and(|width| {
            next.is_some_and(|next| next.width() == Some(width)) || !self.is_listed(width)
        });
        let is_puzzle = beside.contains(&Some(count)) || count == self.options.cell_count();
        beside != [None; 2] && count <= WIDEST_PAGE && !is_row && !is_puzzle
    }

    /// In a list of one-line puzzles, prose is a title only if it is like the last: `Puzzle 2` after `Puzzle 1`.
    fn is_title(&self, text: &str) -> bool {
        let letters = |text: &str| String::from_iter(text.matches(char::is_alphabetic));
        !self.in_list || (letters(text) == letters(&self.last_title) && !letters(text).is_empty())
    }

    /// Whether the row in front is a line of a list, and not the top of a grid.
    fn is_listed(&self, width: usize) -> bool {
        let rows = self.rows_ahead();
        if self.may_be_small_puzzles(&rows) {
            return self.are_small_puzzles(&rows);
        }
        let is_too_low = rows.len() < FEWEST_ROWS && !self.has_blank_rows(width);
        is_too_low && (self.in_list || self.has_puzzle_after(rows.len()))
    }

    /// The rows before the next title, section or one-line puzzle: as many as a choice needs.
    fn rows_ahead(&self) -> Vec<&Line> {
        let ends_run = |line: &Line| {
            matches!(
                line.kind,
                Kind::Section | Kind::Puzzle | Kind::Cages | Kind::Prose
            )
        };
        let run = self.lines.iter().take_while(|line| !ends_run(line));
        run.filter(|line| line.is_row())
            .take(TWO_WAY_WIDTH)
            .collect()
    }

    /// Whether enough of the next lines may be rows of blanks to make a grid with the row in front.
    fn has_blank_rows(&self, height: usize) -> bool {
        let grid = self.lines.iter().take(height);
        1 + grid.filter(|line| line.is_doubtful()).count() >= FEWEST_ROWS
    }

    /// Right after these rows, or after one line more.
    fn has_puzzle_after(&self, rows: usize) -> bool {
        (rows..=rows + 1)
            .filter_map(|index| self.lines.get(index))
            .any(|line| line.kind == Kind::Puzzle)
    }

    fn may_be_small_puzzles(&self, rows: &[&Line]) -> bool {
        let two_way = rows.iter().filter(|row| row.width() == Some(TWO_WAY_WIDTH));
        let are_most = two_way.count() > rows.len() / 2;
        are_most && self.options.size().is_none()
    }

    /// The lines that are not blank vote for 4×4 puzzles or for a 16×16 grid.
    fn are_small_puzzles(&self, rows: &[&Line]) -> bool {
        let (mut small, mut large) = (0, 0);
        for Line { text, .. } in rows {
            if text.contains('|') || line::parse(text, &self.options).is_err() {
                large += 1;
            } else if text.contains(['1', '2', '3', '4']) {
                small += 1;
            }
        }
        let is_empty_grid = small == 0 && rows.len() == TWO_WAY_WIDTH;
        small >= large && !is_empty_grid
    }
}

/// As the inputs of programming contests end.
fn is_end_mark(text: &str) -> bool {
    ["end", "eof"].contains(&text.trim_end_matches('.').to_lowercase().as_str())
}

/// Prose that is no title: it has a row's worth of digits, in half a puzzle's cells or in a word longer than a digest.
fn is_damaged_puzzle(text: &str) -> bool {
    const DIGESTS: [usize; 3] = [32, 40, 64];
    let is_digest = |word: &str| {
        DIGESTS.contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let mut words = split::words(text);
    words.retain(|word| !is_digest(word));
    let count = |signs: &str| words.concat().matches(|sign| signs.contains(sign)).count();
    let has_long_word = words.iter().any(|word| word.chars().count() > DIGESTS[2]);
    count("123456789") >= 9 && (has_long_word || 2 * count("0123456789.") > 81)
}

/// What qqwing prints about a puzzle with `--stats`, `--instructions`, `--timer` and `--count-solutions`.
pub fn is_qqwing_report(line: &str) -> bool {
    let starts = [
        "Number of ",
        "Difficulty: ",
        "Time: ",
        "The solution to the puzzle",
        "Puzzle has no solution",
        "Puzzle is not possible",
    ];
    let holds = [
        ". Round: ",
        " solutions to the puzzle",
        " generated in ",
        " solved in ",
        " is no solution",
    ];
    starts.iter().any(|start| line.starts_with(start))
        || holds.iter().any(|part| line.contains(part))
}
