//! Some consecutive records of a file: each a puzzle and the fields beside it.

use std::borrow::Cow;
use std::ops::Range;

use super::run::Run;
use crate::error::{Error, Place, Result};
use crate::grid::{Board, Layout};
use crate::notation::Row;

/// A chunk ends early at about this many bytes.
pub(super) const MAX_WEIGHT: usize = 4 << 20;
const CELL_WEIGHT: usize = 10;
/// Names are searched one by one, so records that keep bringing new ones must end a chunk soon.
const NEW_COLUMN_WEIGHT: usize = 512;

pub struct Field<'a> {
    /// An index into the names of the columns.
    pub column: usize,
    pub text: Cow<'a, str>,
    /// The text is a JSON value other than a string, or empty for none.
    pub is_json: bool,
}

impl<'a> Field<'a> {
    pub fn of_text(column: usize, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            column,
            text: text.into(),
            is_json: false,
        }
    }

    pub fn is_null(&self) -> bool {
        self.is_json && matches!(&*self.text, "" | "null")
    }
}

/// A field in a chunk's text.
struct Span {
    column: u32,
    text: Range<u32>,
    is_json: bool,
    /// The field is the puzzle, or one cell of it.
    is_puzzle: bool,
}

struct Record {
    place: Place,
    puzzle: Row,
    spans: Range<usize>,
}

/// The boards of a chunk that was read share one layout, so that it can be solved as a batch.
#[derive(Default)]
pub struct Chunk {
    pub(super) names: Vec<String>,
    layout: Option<Layout>,
    records: Vec<Record>,
    spans: Vec<Span>,
    text: String,
    /// Roughly how many bytes the records take.
    weight: usize,
    /// It stands in for all the records.
    pub(super) run: Option<Run>,
}

impl Chunk {
    pub(super) fn new(names: Vec<String>) -> Self {
        Self {
            names,
            ..Self::default()
        }
    }

    pub fn of_boards(boards: impl IntoIterator<Item = Board>, first_number: u64) -> Self {
        let mut chunk = Self::new(vec!["puzzle".into()]);
        for (number, board) in (first_number..).zip(boards) {
            chunk.push_text("puzzle", "");
            chunk.end_record(Place::Row(number), board.into());
        }
        chunk
    }

    pub(super) fn of_run(names: Vec<String>, run: Run) -> Self {
        Self {
            run: Some(run),
            ..Self::new(names)
        }
    }

    pub fn len(&self) -> usize {
        self.lines().map_or(self.records.len(), <[_]>::len)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All the puzzles, if they lie side by side as classic lines.
    pub fn lines(&self) -> Option<&[[u8; 81]]> {
        self.run.as_ref().map(|run| &run.puzzles[..])
    }

    pub fn puzzle(&self, index: usize) -> Cow<'_, Row> {
        match self.lines() {
            Some(lines) => Cow::Owned(Row::Line(lines[index])),
            None => Cow::Borrowed(&self.records[index].puzzle),
        }
    }

    /// Whether some puzzle is more than classic givens.
    pub(super) fn has_boards(&self) -> bool {
        let is_board = |record: &Record| matches!(record.puzzle, Row::Board(_));
        self.records.iter().any(is_board)
    }

    pub fn layout(&self) -> Layout {
        self.layout.clone().unwrap_or_default()
    }

    /// Where a record starts in its file.
    pub fn place(&self, index: usize) -> Place {
        match &self.run {
            Some(run) => Place::Line(run.first_line + index as u64),
            None => self.records[index].place,
        }
    }

    pub fn board(&self, index: usize) -> Result<Board> {
        self.puzzle(index).into_owned().board().unwrap_or_else(|| {
            let cause = "the puzzle is missing: fill it in or remove the row";
            Err(Error::Parse(cause.into()).at(self.place(index)))
        })
    }

    /// The boards that came from setters' links, each after its place.
    pub fn doubted(&mut self) -> impl Iterator<Item = (Place, &mut Board)> {
        self.records
            .iter_mut()
            .filter_map(|record| match &mut record.puzzle {
                Row::Board(board) if board.doubts().is_some() => Some((record.place, &mut **board)),
                _ => None,
            })
    }

    /// That of a record without a board.
    pub fn status(&self, index: usize) -> Option<&'static str> {
        match *self.puzzle(index) {
            Row::Line(_) | Row::Board(_) => None,
            Row::Missing => Some("missing"),
            Row::Malformed(_) => Some("malformed"),
        }
    }

    /// A record's fields, each with whether it is the puzzle or a part of it.
    pub(super) fn fields(&self, index: usize) -> impl Iterator<Item = (Field<'_>, bool)> {
        let spans = self.records.get(index).map(|record| record.spans.clone());
        let of_spans = self.spans[spans.unwrap_or_default()].iter().map(|span| {
            let field = Field {
                column: span.column as usize,
                text: self.text[span.text.start as usize..span.text.end as usize].into(),
                is_json: span.is_json,
            };
            (field, span.is_puzzle)
        });
        let of_run = self.run.iter().flat_map(move |run| {
            let line = str::from_utf8(run.line(index)).expect("a run is ASCII");
            let texts = line.split(char::from(run.columns.delimiter)).enumerate();
            texts.map(|(column, text)| (Field::of_text(column, text), column == run.columns.puzzle))
        });
        of_spans.chain(of_run)
    }

    pub(super) fn field_count(&self) -> usize {
        self.spans.len()
            + self
                .lines()
                .map_or(0, |lines| lines.len() * self.names.len())
    }

    /// The index of a column, which is added if it is new.
    pub(super) fn column(&mut self, name: &str) -> usize {
        let known = self.names.iter().position(|known| known == name);
        known.unwrap_or_else(|| {
            self.weight += NEW_COLUMN_WEIGHT;
            self.names.push(name.into());
            self.names.len() - 1
        })
    }

    pub(super) fn push(&mut self, field: Field, is_puzzle: bool) {
        let start = self.text.len() as u32;
        self.text.push_str(&field.text);
        self.weight += field.text.len() + size_of::<Span>();
        self.spans.push(Span {
            column: field.column as u32,
            text: start..self.text.len() as u32,
            is_json: field.is_json,
            is_puzzle,
        });
    }

    pub(super) fn push_text(&mut self, name: &str, text: &str) {
        let field = Field::of_text(self.column(name), text);
        self.push(field, name == "puzzle");
    }

    /// Closes a record over the fields pushed since the last one.
    pub(super) fn end_record(&mut self, place: Place, puzzle: Row) {
        if self.layout.is_none() {
            self.layout = puzzle.layout().cloned();
        }
        if let Row::Board(board) = &puzzle {
            self.weight += CELL_WEIGHT * board.layout().cell_count();
        }
        let first = self.records.last().map_or(0, |last| last.spans.end);
        self.records.push(Record {
            place,
            puzzle,
            spans: first..self.spans.len(),
        });
    }

    /// As [`Chunk::end_record`], for a puzzle whose error does not yet say where it is.
    pub(super) fn end_parsed(&mut self, place: Place, puzzle: Row) {
        match puzzle {
            Row::Malformed(error) => self.end_record(place, Row::Malformed(error.at(place))),
            puzzle => self.end_record(place, puzzle),
        }
    }

    pub(super) fn has_room(&self, rows: usize) -> bool {
        self.records.len() < rows && self.weight < MAX_WEIGHT
    }

    /// Moves the last record to a chunk of its own, if its layout is not this one's.
    pub(super) fn split_other_layout(&mut self) -> Option<Self> {
        let (own, last) = (self.layout.as_ref()?, self.records.last()?.puzzle.layout()?);
        if (own.is_classic() && last.is_classic()) || own == last {
            return None;
        }
        let mut next = Self::new(self.names.clone());
        for (field, is_puzzle) in self.fields(self.records.len() - 1) {
            next.push(field, is_puzzle);
        }
        let record = self.records.pop()?;
        next.end_record(record.place, record.puzzle);
        Some(next)
    }
}
