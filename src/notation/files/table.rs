//! Tables with a puzzle to a row: in one column, or in 81.

use std::cmp::Reverse;
use std::io::Read;
use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

use super::chunk::{Chunk, Field, Puzzle};
use super::columns::{self, Likeness};
use super::decode::{BLOCK, Text};
use super::reader::ReadOptions;
use crate::error::{Error, Result};
use crate::grid::{Layout, LayoutSpec, Regions};
use crate::notation::alphabet::{is_blank, whole_number};
use crate::notation::characters::quoted;
use crate::notation::{self, Options, at_line, split};

/// How many rows are looked at to tell a table's shape.
const SAMPLE: usize = 60;

/// A record and the line where it starts.
type Row = (u64, StringRecord);

/// How a table is laid out, as its first rows show.
pub struct Plan {
    delimiter: u8,
    names: Vec<String>,
    /// The first line of data.
    start: u64,
    puzzle: Range<usize>,
    /// A column that gives each puzzle its jigsaw regions.
    regions: Option<usize>,
    title: Option<String>,
}

impl Plan {
    /// `None` if the text is not such a table.
    pub fn of(head: &str, options: &ReadOptions) -> Result<Option<Self>> {
        let delimiters = if options.is_parquet() { &b","[..] } else { b",;\t|" };
        let head = &head[..head.rfind('\n').unwrap_or(0)];
        let samples = delimiters.iter().map(|&delimiter| Sample::new(head, delimiter, options));
        let best = samples.flatten().min_by_key(|sample| (Reverse(sample.puzzle_rows), Reverse(sample.width)));
        best.map_or(Ok(None), |sample| sample.plan(options))
    }
}

/// The first rows, as one delimiter splits them.
struct Sample {
    delimiter: u8,
    rows: Vec<Row>,
    header: Option<usize>,
    /// The first row of data.
    first: usize,
    width: usize,
    likeness: Vec<Likeness>,
    puzzle_rows: usize,
    cell_columns: Option<Range<usize>>,
}

impl Sample {
    fn new(head: &str, delimiter: u8, options: &ReadOptions) -> Option<Self> {
        let text = format!("{head}\n");
        let (mut reader, mut record, mut rows) =
            (csv_reader(text.as_bytes(), delimiter), StringRecord::new(), Vec::new());
        while rows.len() < SAMPLE
            && let Ok(Some(line)) = read_row(&mut reader, &mut record)
        {
            rows.push((line, record.clone()));
        }
        let likeness_of =
            |(_, row): &Row| Vec::from_iter(row.iter().map(|field| Likeness::of(field, &options.notation)));
        let each: Vec<_> = rows.iter().map(likeness_of).collect();
        let cells = options.notation.size().map_or(81, |size| size * size);
        let has_puzzle = |index: &usize| {
            let row = &rows[*index].1;
            each[*index].iter().any(|&likeness| likeness > Likeness::None) || cell_columns(row, cells).is_some()
        };
        let puzzle_rows: Vec<_> = (0..rows.len()).filter(has_puzzle).collect();
        let above = &rows[..puzzle_rows.first().copied().unwrap_or(rows.len())];
        let data = rows.get(above.len()).map(|(_, row)| row);
        let header = if options.is_parquet() { Some(0) } else { header_among(above, data, options.column.as_deref()) };
        let first = header.map_or(above.len(), |header| header + 1);
        let width = match header {
            Some(header) => used_width(&rows.get(header)?.1),
            None => used_width(data?),
        };
        let is_even = puzzle_rows.iter().all(|&index| used_width(&rows[index].1) == width);
        let column =
            |column| each[first..].iter().filter_map(|row| row.get(column)).copied().max().unwrap_or(Likeness::None);
        let likeness: Vec<_> = (0..width).map(column).collect();
        let cell_columns = header.and(data).and_then(|row| cell_columns(row, cells));
        let is_table = match header {
            // Without one puzzle in sight, a lone word such as "Puzzle" more likely heads a grid.
            Some(_) => {
                data.is_some() || options.is_parquet() || first == rows.len() || (width > 1 && delimiter != b'|')
            }
            None => is_even && width > 1 && width < cells && delimiter != b'|' && !rows[first].1[0].starts_with('#'),
        };
        let is_grid = width == 1 && puzzle_rows.len() == 16 && rows[first..].iter().all(|(_, row)| row[0].len() == 16);
        let puzzle_rows = puzzle_rows.len();
        (is_table && !is_grid).then_some(Self {
            delimiter,
            rows,
            header,
            first,
            width,
            likeness,
            puzzle_rows,
            cell_columns,
        })
    }

    fn plan(self, options: &ReadOptions) -> Result<Option<Plan>> {
        let header = self.header.map(|header| &self.rows[header]);
        let numbered = |column: usize| format!("column_{}", column + 1);
        let name = |column| header.map_or_else(|| numbered(column), |(_, names)| unpadded(&names[column]).into());
        let mut names: Vec<String> = (0..self.width).map(name).collect();
        let listed: Vec<_> = names.iter().map(String::as_str).collect();
        let chosen = match columns::choose(&listed, &self.likeness, options.column.as_deref()) {
            Err(_) if header.is_none() && options.column.is_none() => {
                self.likeness.iter().position(|&likeness| Some(&likeness) == self.likeness.iter().max())
            }
            chosen => chosen?,
        };
        let puzzle = match (chosen, self.cell_columns) {
            (Some(column), None) => column..column + 1,
            (Some(column), Some(_)) if self.likeness[column] == Likeness::Open || options.column.is_some() => {
                column..column + 1
            }
            (_, Some(cells)) => cells,
            (None, None) => return Ok(None),
        };
        if header.is_none() {
            names[puzzle.start] = "puzzle".into();
        }
        let start = header.map_or_else(|| self.rows[self.first].0, |(line, _)| line + 1);
        let is_title =
            |(_, row): &&Row| used_width(row) > 0 && !row[0].starts_with(['#', '`']) && !row[0].starts_with("sep=");
        let title = self.rows[..self.header.unwrap_or(self.first)].iter().find(is_title);
        let title = title.map(|(line, row)| format!("line {line}, {}", quoted(&row[0])));
        let regions = names
            .iter()
            .position(|name| columns::same_name(name, "regions"))
            .filter(|&column| !puzzle.contains(&column));
        Ok(Some(Plan { delimiter: self.delimiter, names, start, puzzle, regions, title }))
    }
}

/// The header among the rows above the first puzzle: the last that names the puzzles' column, or else the first that
/// is as wide as the data and has no gap below it.
fn header_among(above: &[Row], data: Option<&StringRecord>, asked: Option<&str>) -> Option<usize> {
    let width = data.map_or(1, used_width);
    let is_name =
        |name: &str| columns::is_usual_name(name) || asked.is_some_and(|asked| columns::same_name(name, asked));
    let is_wide = |row: &StringRecord| used_width(row) >= width.min(2) && row.len() + 1 >= width;
    let named = above.iter().rposition(|(_, row)| is_wide(row) && row.iter().any(is_name));
    let is_full = |(_, row): &Row| {
        row.iter().filter(|name| !name.trim().is_empty()).count() + 1 >= width.max(3)
            || (width == 2 && used_width(row) == 2)
    };
    let mut block = (0..above.len()).rev().skip_while(|&index| used_width(&above[index].1) == 0);
    let last = block.next().filter(|&last| width > 1 && is_full(&above[last]));
    let joined = |&index: &usize| is_full(&above[index]) && above[index].0 + 1 == above[index + 1].0;
    named.or_else(|| last.map(|last| block.take_while(joined).last().unwrap_or(last)))
}

/// Where a row has a column for each cell. An index may stand before them, and a solution after them.
fn cell_columns(row: &StringRecord, cells: usize) -> Option<Range<usize>> {
    let is_cell = |field: &str| {
        is_blank(field.trim()) || whole_number(field.trim()).is_some_and(|digit| digit <= cells.isqrt() as i64)
    };
    let fields: Vec<_> = row.iter().collect();
    let mut start = 0;
    for run in fields.split(|field| !is_cell(field)) {
        if run.len() >= cells && run.len() % cells <= 2 && run.len() < 3 * cells {
            let trailing = run.iter().rev().take(run.len() % cells).take_while(|field| field.is_empty()).count();
            let first = start + run.len() % cells - if run.contains(&"0") { trailing } else { 0 };
            return Some(first..first + cells);
        }
        start += run.len() + 1;
    }
    None
}

fn used_width(row: &StringRecord) -> usize {
    (0..row.len()).rfind(|&column| !row[column].trim().is_empty()).map_or(0, |last| last + 1)
}

/// After `, ` the csv crate leaves a field its quotes.
fn unpadded(name: &str) -> &str {
    name.trim().trim_matches('"')
}

fn csv_reader<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(BLOCK / 4)
        .from_reader(text)
}

/// Returns the line where the row starts.
fn read_row<R: Read>(reader: &mut csv::Reader<R>, row: &mut StringRecord) -> Result<Option<u64>> {
    let before = reader.position().line();
    if !reader.read_record(row).map_err(|error| at_line(before, Error::Parse(error.to_string())))? {
        return Ok(None);
    }
    let after = reader.position().line();
    let inside = if after == before + 1 { 0 } else { row.as_slice().matches('\n').count() as u64 };
    Ok(Some(after.saturating_sub(1 + inside).max(before)))
}

pub struct Table {
    reader: csv::Reader<Text>,
    row: StringRecord,
    plan: Plan,
    options: Options,
    /// Rows read so far, if the table came from Parquet.
    parquet_rows: Option<u64>,
    is_json: Vec<bool>,
}

impl Table {
    pub fn new(text: Text, plan: Plan, options: ReadOptions) -> Self {
        let is_json = plan.names.iter().map(|name| options.json_columns.contains(name)).collect();
        let (reader, parquet_rows) = (csv_reader(text, plan.delimiter), options.is_parquet().then_some(0));
        Self { reader, row: StringRecord::new(), plan, options: options.notation, parquet_rows, is_json }
    }

    pub fn names(&self) -> &[String] {
        &self.plan.names
    }

    pub fn skipped(&self) -> Option<String> {
        self.plan.title.clone()
    }

    pub fn next(&mut self, chunk: &mut Chunk) -> Result<bool> {
        let line = loop {
            self.reader.get_mut().end_record();
            match read_row(&mut self.reader, &mut self.row)? {
                None => return Ok(false),
                Some(line) if line >= self.plan.start && !self.is_filler() => break line,
                Some(_) => {}
            }
        };
        if self.reader.position().line() != line + 1 && self.parquet_rows.is_none() {
            self.check_quotes().map_err(|error| at_line(line, error))?;
        }
        for (column, text) in self.row.iter().take(self.plan.names.len()).enumerate() {
            let is_puzzle = self.plan.puzzle.contains(&column);
            chunk.push_field(Field { column, text, is_json: self.is_json[column], is_puzzle });
        }
        self.parquet_rows = self.parquet_rows.map(|rows| rows + 1);
        chunk.end_parsed(self.parquet_rows.unwrap_or(line), self.puzzle());
        Ok(true)
    }

    /// An empty row, a comment, a code fence, a rule, or the header again where files were joined.
    fn is_filler(&self) -> bool {
        let (row, plan) = (&self.row, &self.plan);
        let puzzle = row.get(plan.puzzle.start).unwrap_or_default();
        if self.parquet_rows.is_some() || (puzzle.len() == 81 && !puzzle.starts_with('#')) {
            return false;
        }
        let is_rule = plan.delimiter == b'|' && row.as_slice().chars().all(|mark| "-: ".contains(mark));
        let is_comment = row[0].starts_with("```")
            || (row[0].starts_with('#')
                && Likeness::of(puzzle, &self.options) == Likeness::None
                && (row.len() != plan.names.len() || row[0].starts_with("# ")));
        let is_header = || row.iter().zip(&plan.names).all(|(field, name)| columns::same_name(field, name));
        used_width(row) == 0
            || is_rule
            || is_comment
            || text_is_report(row)
            || (plan.puzzle.len() == 1 && row.len() >= plan.names.len() && is_header())
    }

    /// A stray quote makes one field of all the rows up to the next quote.
    fn check_quotes(&self) -> Result<()> {
        let delimiter = char::from(self.plan.delimiter);
        let swallowed = self.row.iter().flat_map(|field| field.split('\n').skip(1));
        let is_row = |line: &str| {
            let puzzle = line.split(delimiter).nth(self.plan.puzzle.start).unwrap_or_default();
            puzzle.len() > 25 && Likeness::of(puzzle, &self.options) > Likeness::None
        };
        if swallowed.into_iter().any(is_row) {
            return Err(Error::Parse("a quote opens here and swallows the rows below: close it or remove it".into()));
        }
        Ok(())
    }

    fn puzzle(&self) -> Result<Puzzle> {
        let (row, plan) = (&self.row, &self.plan);
        let (found, expected) = (row.len(), plan.names.len());
        if (found > expected && used_width(row) > expected) || (found < plan.puzzle.end && found < expected) {
            return Err(Error::Parse(format!(
                "{found} fields, expected {expected}: give every row the same columns, and quote text that holds {:?}",
                char::from(plan.delimiter)
            )));
        }
        let regions = plan.regions.and_then(|column| row.get(column)).filter(|labels| labels.len() >= 16);
        let jigsaw = regions.map(|labels| self.with_regions(labels)).transpose()?;
        let options = jigsaw.as_ref().unwrap_or(&self.options);
        if plan.puzzle.len() == 1 {
            return Puzzle::parse(&row[plan.puzzle.start], options);
        }
        let cells: Vec<_> = row.iter().skip(plan.puzzle.start).take(plan.puzzle.len()).collect();
        notation::from_fields(&cells, options).map(Puzzle::from)
    }

    fn with_regions(&self, labels: &str) -> Result<Options> {
        let words = split::words(labels);
        let labels = if words.len() > 25 { words } else { split::packed(&words) };
        let numbers =
            labels.iter().take(626).filter_map(|label| labels.iter().position(|first| first == label)).collect();
        let rules = self.options.layout.clone().unwrap_or_default();
        let spec = LayoutSpec { regions: Regions::Jigsaw(numbers), ..rules.spec().clone() };
        let layout = Layout::new(spec).map_err(|error| Error::Parse(error.to_string()))?;
        Ok(Options { layout: Some(layout), ..self.options.clone() })
    }
}

fn text_is_report(row: &StringRecord) -> bool {
    row.len() == 1 && notation::text::is_qqwing_report(&row[0])
}
