//! Finds the rows of one drawn grid among its borders, gaps and labels.

use std::cmp::Reverse;

use super::alphabet::whole_number;
use super::cells::{EVERY_CELL_ONCE, USUAL_SIZES};
use super::kind::{Kind, Line};
use super::split::{self, Cells};
use super::{Options, at_line};
use crate::error::{Error, Fault, Result};

/// A count of rows or cells that is off by this much is no slip.
const FAR: usize = 3;

type Rows<'a> = Vec<&'a Line>;

/// The number of a grid's first line, and its cells.
type Grid<'a> = (u64, Result<Cells<'a>>);

/// How many lines the first grid takes up, and that grid, unless they only draw borders.
pub fn first_grid<'a>(lines: &'a [Line], options: &Options) -> (usize, Option<Grid<'a>>) {
    let ends_drawing = |&index: &usize| match lines[index].kind {
        Kind::Prose => !is_spoilt_row(lines, index, options),
        kind => matches!(kind, Kind::Section | Kind::Puzzle | Kind::Cages),
    };
    let lines = &lines[..(0..lines.len()).find(ends_drawing).unwrap_or(lines.len())];
    let Some(shape) = Shape::of(lines, options) else {
        return (lines.len(), None);
    };
    let first = lines.iter().find(|line| line.is_row()).unwrap_or(&lines[0]);
    let (mut end, rows) = shape.gather(lines);
    let chosen = if shape.is_stack(&rows) {
        let (last, top) = shape.top_of_stack(&rows);
        end = lines.partition_point(|line| line.number <= last);
        top
    } else {
        shape.choose(&rows)
    };
    let cells = chosen.and_then(|rows| rows.iter().map(|row| shape.cells(row)).collect());
    (
        end,
        Some((first.number, cells.map(|rows: Vec<_>| rows.concat()))),
    )
}

/// Prose between two rows that has as many cells as they do, and about their length.
fn is_spoilt_row(lines: &[Line], index: usize, options: &Options) -> bool {
    let Some([before, Line { text, .. }, after]) = lines.get(index.wrapping_sub(1)..index + 2)
    else {
        return false;
    };
    before.kind == Kind::Row(split::likeliest(text, options).len())
        && after.is_row()
        && text.contains(['.', '0', ','])
        && text.len().abs_diff(before.text.len()) < 9
        && !text.trim_start().starts_with(char::is_alphabetic)
}

fn count_firm(rows: &[&Line]) -> usize {
    rows.iter().filter(|row| !row.is_doubtful()).count()
}

struct Shape<'o> {
    size: usize,
    /// Cells before the first of each row: labels, or a spreadsheet's empty columns.
    margin: usize,
    options: &'o Options,
}

impl<'o> Shape<'o> {
    fn of(lines: &[Line], options: &'o Options) -> Option<Self> {
        let (size, margin) = match commonest_width(lines) {
            Some(width) => size_and_margin(lines, width, options),
            None => (size_of_blanks(lines, options)?, 0),
        };
        Some(Self {
            size,
            margin,
            options,
        })
    }

    /// The lines that may be rows, and how many lines they span. Empty lines may stand inside a grid, but a grid
    /// never ends in the middle of a paragraph that it did not start.
    fn gather<'l>(&self, lines: &'l [Line]) -> (usize, Rows<'l>) {
        let (mut end, mut rows) = (0, Rows::new());
        for paragraph in lines.split_inclusive(|line| line.kind == Kind::Empty) {
            let mut more = Vec::from_iter(paragraph.iter().filter(|line| self.may_be_row(line)));
            let found = count_firm(&rows);
            if found == 0 && self.has_markdown_heading(&more) {
                more.drain(..2);
            } else if found == 0 && self.has_heading(&more) {
                more.remove(0);
            }
            if found >= self.size || (found > 0 && found + count_firm(&more) > self.size) {
                break;
            }
            rows.extend(more);
            end += paragraph.len();
        }
        (end, rows)
    }

    fn fit<'l>(&self, line: &'l Line) -> Option<Cells<'l>> {
        let width = self.margin + self.size;
        let readings = split::readings(&line.text, self.options);
        let padded = Some(&readings[0]).filter(|cells| (used(cells)..cells.len()).contains(&width));
        let exact = readings.iter().find(|cells| cells.len() == width);
        Some(exact.or(padded)?[self.margin..width].to_vec())
    }

    fn cells<'l>(&self, line: &'l Line) -> Result<Cells<'l>> {
        self.fit(line).ok_or_else(|| {
            let counted = || split::likeliest(&line.text, self.options).len();
            let found = line.width().unwrap_or_else(counted);
            let (found, expected) = (found.saturating_sub(self.margin), self.size);
            let fault = Fault::RowLength { found, expected };
            at_line(line.number, fault.advising(EVERY_CELL_ONCE))
        })
    }

    /// Prose gets here only from between two rows, where it is a row gone wrong.
    fn may_be_row(&self, line: &Line) -> bool {
        let is_blanks = line.is_doubtful() && self.fit(line).is_some();
        line.is_row() || line.kind == Kind::Prose || is_blanks
    }

    /// Whether the first of these lines is a number for a title, or labels the columns. `1 2 3 4 5 6 7 8 9` may as
    /// well be a row.
    fn has_heading(&self, rows: &[&Line]) -> bool {
        let Some(first) = rows.first().filter(|first| first.is_row()) else {
            return false;
        };
        let mut labels = split::likeliest(&first.text, self.options);
        labels.retain(|label| !label.is_empty());
        let is_spare = self.margin > 0
            || count_firm(rows) == self.size + 1
            || (rows.len() == self.size + 1 && labels.first() == Some(&"0"));
        let is_short = labels.len() + FAR <= self.size && self.fit(first).is_none();
        let is_labels = labels.len() == self.size && is_sequence(&labels);
        (is_spare && (is_short || is_labels)) || (is_short && rows.len() == 1)
    }

    /// A Markdown table starts with a heading, even an empty one, and a rule with a bar between every two cells.
    fn has_markdown_heading(&self, rows: &[&Line]) -> bool {
        let is_rule = |Line { text, kind, .. }: &Line| {
            let has_dashes = text.contains("--") || text.contains(":-");
            *kind == Kind::Doubtful("-") && has_dashes && text.matches('|').count() > self.size
        };
        rows.len() == self.size + 2 && is_rule(rows[1]) && !rows[2..].iter().copied().any(is_rule)
    }

    /// The rows without the doubtful lines whose blank no firm row uses.
    fn likely<'l>(&self, rows: &[&'l Line]) -> Rows<'l> {
        let firm = || rows.iter().filter(|row| !row.is_doubtful());
        let is_likely = |row: &&Line| match row.kind {
            Kind::Doubtful(blank) => firm()
                .flat_map(|row| self.fit(row))
                .any(|cells| cells.contains(&blank)),
            _ => true,
        };
        rows.iter().copied().filter(is_likely).collect()
    }

    /// Takes as many of the doubtful lines for rows of blanks as make the grid whole.
    fn choose<'l>(&self, rows: &[&'l Line]) -> Result<Rows<'l>> {
        let firm = count_firm(rows);
        if firm > self.size || rows.len() < self.size {
            return Err(self.wrong_height(rows));
        }
        let likely = Some(self.likely(rows)).filter(|likely| likely.len() >= self.size);
        let mut early = likely.unwrap_or(rows.to_vec());
        let mut late = Vec::from_iter(early.iter().rev().copied());
        for choice in [&mut early, &mut late] {
            let mut wanted = firm..self.size;
            choice.retain(|row| !row.is_doubtful() || wanted.next().is_some());
        }
        // Every other choice lies between these two, so if they agree, all do.
        let mut pairs = early.iter().zip(late.iter().rev());
        match pairs.find(|(a, b)| a.is_doubtful() != b.is_doubtful()) {
            None => Ok(early),
            Some((line, _)) => Err(ambiguous(line)),
        }
    }

    /// Whether these are several grids with no empty line between them.
    fn is_stack(&self, rows: &[&Line]) -> bool {
        let firm = count_firm(rows);
        firm > self.size && (rows.len() >= 2 * self.size || firm > self.size + FAR)
    }

    /// The number of the first grid's last line, and its rows.
    fn top_of_stack<'l>(&self, rows: &[&'l Line]) -> (u64, Result<Rows<'l>>) {
        let is_gap = |row: &&Line| row.kind == Kind::Doubtful("");
        let likely = self.likely(rows).into_iter().skip_while(is_gap);
        let top: Rows = likely.take(self.size).collect();
        let last = top[self.size - 1];
        let next = rows.iter().find(|row| row.number > last.number);
        // Where bare separators stand between grids, this grid must end just before one.
        let ends_well = !is_gap(&last) && next.is_none_or(is_gap);
        match top.iter().copied().find(is_gap) {
            Some(gap) if !ends_well => (last.number, Err(ambiguous(gap))),
            _ => (last.number, Ok(top)),
        }
    }

    fn wrong_height(&self, rows: &[&Line]) -> Error {
        let (found, width, expected) = (count_firm(rows), self.size, self.size);
        let first = rows.iter().find(|row| !row.is_doubtful()).or(rows.first());
        let error = match rows.iter().find_map(|row| self.cells(row).err()) {
            Some(error) if found > 1 => return error,
            _ if found == 1 => Error::Parse(format!(
                "one row of {width} cells is not a puzzle: a classic one has 81 cells"
            )),
            _ => Fault::RowCount {
                found,
                width,
                expected,
            }
            .advising("add or remove rows"),
        };
        at_line(first.map_or(1, |row| row.number), error)
    }
}

/// Among the first four rows. A tie goes to the classic width.
fn commonest_width(lines: &[Line]) -> Option<usize> {
    let widths = || lines.iter().filter_map(Line::width).take(4);
    let count = |width| widths().filter(|&other| other == width).count();
    widths().min_by_key(|&width| (Reverse(count(width)), width != 9))
}

/// Rows may be wider than their grid by a label, or by empty fields on either side.
fn size_and_margin(lines: &[Line], width: usize, options: &Options) -> (usize, usize) {
    let usual = USUAL_SIZES.into_iter().rfind(|&size| size <= width);
    let size = options.size().or(usual).unwrap_or(width);
    let mut rows = Vec::new();
    // Between bars, a label and eight digits pass for a row of nine.
    let may_fit =
        |line: &&Line| line.width() == Some(width) || (line.is_row() && line.text.contains('|'));
    for line in lines.iter().filter(may_fit).take(size) {
        let mut readings = split::readings(&line.text, options).into_iter();
        rows.extend(readings.find(|cells| cells.len() == width));
    }
    let widest = rows.iter().map(|cells| used(cells)).max().unwrap_or(0);
    let margin = widest.saturating_sub(size);
    let mut labels = Cells::from_iter(rows.iter().flat_map(|cells| &cells[..margin]).copied());
    labels.retain(|label| !label.is_empty());
    match labels.len() {
        0 => (size, margin),
        FAR.. if margin == 1 && (is_sequence(&labels) || are_bullets(&labels, rows.len())) => {
            (size, margin)
        }
        _ => (options.size().unwrap_or(width), 0),
    }
}

/// With no digit to go by, only a square of blanks is a grid.
fn size_of_blanks(lines: &[Line], options: &Options) -> Option<usize> {
    let blanks = lines.iter().filter(|line| line.is_doubtful());
    let widths = Vec::from_iter(blanks.map(|line| split::likeliest(&line.text, options).len()));
    let is_square = |size| widths.iter().filter(|&&width| width == size).count() == size;
    widths
        .iter()
        .copied()
        .find(|&size| options.admits(size) && is_square(size))
}

fn ambiguous(line: &Line) -> Error {
    let message = "ambiguous: this could be a row of blanks, or a border or gap; write blanks as 0 or . to tell them apart";
    at_line(line.number, Error::Parse(message.into()))
}

/// How many cells there are without the empty fields at the end.
fn used(cells: &[&str]) -> usize {
    let last = cells.iter().rposition(|cell| !cell.is_empty());
    last.map_or(0, |last| last + 1)
}

fn are_bullets(labels: &[&str], rows: usize) -> bool {
    let is_bullet =
        |bullet: &str| labels.len() == rows && labels.iter().all(|label| *label == bullet);
    ["-", "*"].into_iter().any(is_bullet)
}

/// `0 1 2`, `1 2 3`, `r1 r2 r3` or `A B C`, where some skip the letter I.
fn is_sequence(labels: &[&str]) -> bool {
    let number = |label: &&str| whole_number(label.trim_start_matches(['r', 'R', 'c', 'C']));
    let counts_from = |start| {
        labels
            .iter()
            .zip(start..)
            .all(|(label, count)| number(label) == Some(count))
    };
    let spells = |letters: &str| letters.starts_with(&labels.concat().to_uppercase());
    counts_from(0) || counts_from(1) || spells("ABCDEFGHIJKLMNOPQRSTUVWXY") || spells("ABCDEFGHJ")
}
