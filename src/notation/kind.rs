//! What part a line plays in a text.

use super::alphabet::{is_blank, whole_number};
use super::characters::{ascii_likeness, is_blank_mark, is_plain_cell, is_separator, normalize};
use super::dressing::undressed;
use super::progress::Move;
use super::split::{self, Cells};
use super::{Options, cages, cells, coded, line};
use crate::grid::{MAX_SIZE, Symbols};

/// A row has a label and a cell per digit at most.
const WIDEST_ROW: usize = MAX_SIZE + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    /// Starts with `#` or `//`, or is a code fence.
    Comment,
    /// `[Puzzle]`, `[State]` and the like.
    Section,
    Border,
    /// Holds only this blank, so it is a border or a row of blanks. Bare separators count as `""`.
    Doubtful(&'static str),
    /// A row of a grid, with its likeliest number of cells.
    Row(usize),
    /// A whole puzzle, sound or not, perhaps with text beside it.
    Puzzle,
    /// The sums of cages.
    Cages,
    Prose,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    /// Normalized.
    pub text: String,
    pub kind: Kind,
    /// It holds a setter's link, which may go on in the next lines.
    pub has_link: bool,
}

impl Line {
    pub fn new(number: u64, text: &str, options: &Options) -> Self {
        let text = undressed(&normalize(text));
        let kind = kind_of(&text, options);
        let has_link = kind == Kind::Puzzle && coded::setters::has_payload(text.trim());
        Self {
            number,
            text,
            kind,
            has_link,
        }
    }

    pub fn is_row(&self) -> bool {
        self.width().is_some()
    }

    pub fn width(&self) -> Option<usize> {
        match self.kind {
            Kind::Row(width) => Some(width),
            _ => None,
        }
    }

    pub fn is_dots(&self) -> bool {
        are_dots(&self.text)
    }

    pub fn is_doubtful(&self) -> bool {
        matches!(self.kind, Kind::Doubtful(_))
    }
}

fn kind_of(line: &str, options: &Options) -> Kind {
    match line.trim() {
        text if is_comment(text) => Kind::Comment,
        text if is_section(text) => Kind::Section,
        text if cages::is_items(text) => Kind::Cages,
        text if Move::parse(text).is_some() || is_date(text) => Kind::Prose,
        _ => drawing(line, options).unwrap_or_else(|| row_or_puzzle(line, options)),
    }
}

/// In `#12 53..7....` the sign starts an id, where `# 53..7....` is a puzzle commented out.
fn is_comment(line: &str) -> bool {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or_default();
    let id = first.strip_prefix('#').unwrap_or_default();
    let is_numbered = id.trim_end_matches(':').parse::<u32>().is_ok() && rest.len() >= 81;
    let starts = ["#", "//", "```", "[code", "[/code"];
    starts.iter().any(|start| line.starts_with(start)) && !is_numbered
}

/// `[ABCD]` is a row of a 4×4 grid.
fn is_section(line: &str) -> bool {
    let is_name =
        |name: &str| name.len() > 4 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let inside = line.strip_prefix('[').unwrap_or_default();
    inside.strip_suffix(']').is_some_and(is_name)
}

fn is_date(line: &str) -> bool {
    let length = |part: &str| part.parse::<u16>().map_or(0, |_| part.len());
    let lengths: Vec<_> = line.split(['-', '/']).map(length).collect();
    matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
}

/// The kind of a line that has no symbols, unless it is plainly blanks.
fn drawing(line: &str, options: &Options) -> Option<Kind> {
    let mut marks = line.chars().filter(|&character| !is_separator(character));
    let is_drawn = |mark| is_blank_mark(mark) || matches!(mark, '~' | '#');
    if !marks.clone().all(is_drawn) {
        return None;
    }
    let (first, is_delimited) = (marks.next(), split::fields(line).is_some());

    let is_mixed = line.contains(['+', '=']) || marks.any(|mark| Some(mark) != first);
    Some(match first {
        None if is_delimited && line.contains('+') => return None,
        _ if is_bulleted_dots(line) => return None,
        _ if is_mixed => Kind::Border,
        None if is_delimited || line.contains('|') => Kind::Doubtful(""),
        None => Kind::Empty,
        Some('.') if is_dotted_rule(line, options) => Kind::Border,
        Some('.') => return None,
        Some('-') => Kind::Doubtful("-"),
        Some('_') => Kind::Doubtful("_"),
        Some('*') => Kind::Doubtful("*"),
        Some(_) => Kind::Border,
    })
}

fn is_bulleted_dots(line: &str) -> bool {
    let row = line.trim_start().strip_prefix(['-', '*']);
    row.is_some_and(|row| row.starts_with(" .") && are_dots(row))
}

fn are_dots(text: &str) -> bool {
    text.contains('.') && text.chars().all(|mark| matches!(mark, '.' | ' '))
}

/// Unbroken dots that are too many for a classic row, and no row of another size even with a slip.
fn is_dotted_rule(line: &str, options: &Options) -> bool {
    let dots = line.trim();
    let is_near_row = (dots.len() - 1..=dots.len() + 1).any(|size| options.admits(size));
    dots.bytes().all(|byte| byte == b'.')
        && (10..MAX_SIZE).contains(&dots.len())
        && dots.len() != 16
        && !is_near_row
}

fn row_or_puzzle(line: &str, options: &Options) -> Kind {
    if puzzle_in(line, options).is_some() {
        return Kind::Puzzle;
    }
    let readings = split::readings(line, options);
    let likeliest = &readings[0];
    let may_be_row =
        |cells: &&Cells| options.admits(cells.len()) && likeliest.len() <= 2 * MAX_SIZE;
    let is_enough = |cells: &&Cells| cells.len() >= likeliest.len().min(9) || are_rows(cells);
    let row = readings.iter().find(may_be_row).filter(is_enough);
    let cells = row.unwrap_or(likeliest);
    let fills_grid = |size: usize| readings.iter().any(|cells| cells.len() == size * size);
    let is_whole = options.size().is_some_and(fills_grid) && !options.admits(cells.len());
    if cells.len() < 4 || !looks_like_cells(cells, options) {
        Kind::Prose
    } else if cells.len() > WIDEST_ROW || are_rows(cells) || is_whole {
        Kind::Puzzle
    } else {
        Kind::Row(cells.len())
    }
}

/// Nine rows of nine on one line are also nine words, as is a row of slotted pencil marks.
fn are_rows(words: &[&str]) -> bool {
    words.len() > 4
        && words.iter().all(|word| word.len() == words.len())
        && !words.iter().copied().all(split::is_slotted)
}

/// Whether these are digits and blanks, with a slip at most here and there, or the symbols of a grid this wide.
fn looks_like_cells(cells: &[&str], options: &Options) -> bool {
    let is_number = |cell: &str| {
        let untagged = cells::without_tag(cell).filter(|_| cells.len() == 9);
        whole_number(untagged.or(cell.strip_prefix('u')).unwrap_or(cell)).is_some()
    };
    let mut letters = String::new();
    for cell in cells
        .iter()
        .filter(|cell| !is_blank(cell) && !is_number(cell))
    {
        letters.extend(cell.matches(char::is_alphabetic));
    }
    let most_slips = (cells.len() / 8).max(1);
    // One letter throughout is one slip, such as O for 0.
    let is_one_slip = letters.chars().all(|letter| letters.starts_with(letter))
        && cells.iter().any(|cell| is_number(cell));
    letters.chars().count() <= most_slips || is_one_slip || are_symbols(&letters, cells, options)
}

fn are_symbols(letters: &str, cells: &[&str], options: &Options) -> bool {
    let is_row = cells.len() <= WIDEST_ROW;
    let size = if is_row {
        cells.len()
    } else {
        cells.len().isqrt()
    };
    let asked = options.symbols.as_ref().and_then(Symbols::characters);
    let is_symbol = |letter: char| match asked {
        Some(symbols) => symbols
            .iter()
            .filter_map(|&symbol| ascii_likeness(symbol))
            .any(|symbol| symbol.eq_ignore_ascii_case(&letter)),
        None => letter.is_digit(36.min(10 + size as u32)),
    };
    let is_word = |cell: &&str| cell.chars().count() > 1 && cell.contains(char::is_lowercase);
    let is_letter = |cell: &str| cell.starts_with(char::is_alphabetic) && !is_blank(cell);
    let is_repeat = |&at: &usize| is_letter(cells[at]) && cells[..at].contains(&cells[at]);
    // A sentence repeats its letters. A row seldom does, and then only by mistake.
    let is_sentence =
        cells.iter().any(is_word) || (is_row && (0..size).filter(is_repeat).count() > 2);
    (options.admits(size) || size > 10) && !is_sentence && letters.chars().all(is_symbol)
}

/// The word of a line that is meant as its puzzle, where ids, ratings or a solution stand beside it.
pub fn puzzle_in<'a>(line: &'a str, options: &Options) -> Option<&'a str> {
    if let Some(code) = coded::find(line) {
        return Some(code);
    }
    let mut words = Cells::from_iter(split::words(line).iter().flat_map(|word| word.split('#')));
    let full = options.cell_count();
    drop_full_stop(&mut words, full);
    let nearly_full = full * 7 / 8;
    let is_puzzle = |word: &&str| {
        let is_long = word.chars().count() > nearly_full.max(WIDEST_ROW);
        line::has_lost_digits(word)
            || (is_long && looks_like_cells(&split::packed(&[word]), options))
    };
    let mut puzzles: Cells = words.iter().copied().filter(is_puzzle).collect();
    // A digest or another long id is no puzzle, so the shorter sizes come second.
    let Some(&first) = puzzles.first() else {
        return small_puzzle_among(&words, options);
    };
    let blanks = |text: &str| {
        text.matches(|cell| matches!(cell, '0' | '?') || is_blank_mark(cell))
            .count()
    };
    puzzles.retain(|word| word.len() == first.len() && blanks(word) > 0);
    let digits_beside = line
        .matches(char::is_numeric)
        .count()
        .saturating_sub(first.len());
    match puzzles[..] {
        // A solution must not stand in for the pieces of its puzzle.
        [] if 3 * blanks(line) > full && digits_beside > 9 => Some(line),
        [] => Some(first),
        [only] => Some(only),
        // Taking one would drop the others, so the line is left to fail as a whole.
        _ => Some(line),
    }
}

/// A sentence may end on its puzzle. Among dots for blanks, it takes two words to show that the last is no cell.
fn drop_full_stop(words: &mut [&str], cell_count: usize) {
    let mut spelt = 0;
    for word in words {
        if let Some(cells) = word.strip_suffix(['.', '?', '。'])
            && cells.len() == cell_count
            && spelt > usize::from(cells.contains(['.', '?']))
        {
            *word = cells;
        }
        spelt += usize::from(word.chars().all(char::is_alphabetic));
    }
}

/// Beside its solution at most: more long words are rows.
fn small_puzzle_among<'a>(words: &[&'a str], options: &Options) -> Option<&'a str> {
    let is_puzzle = |word: &&str| {
        let size = word.len().isqrt();
        let fits =
            |cell: char| is_plain_cell(cell) && cell.to_digit(10).unwrap_or(0) as usize <= size;
        size * size == word.len() && options.admits(size) && word.chars().all(fits)
    };
    let long = words.iter().filter(|word| word.chars().count() >= 16);
    let is_beside = words.len() > 1 && long.count() <= 2;
    words.iter().copied().find(is_puzzle).filter(|_| is_beside)
}
