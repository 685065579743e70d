//! Writes chunks: their boards in any format, or their records with columns of results.

use std::borrow::Cow;

use super::chunk::{Chunk, Field};
use super::format::Format;
use super::forms;
use super::forms::unmistakable;
use super::sink::{Records, Sink, without_controls};
use crate::error::{Error, Fix, Result};
use crate::grid::{Board, Layout};
use crate::notation::{self, Options, Row};

const MOST_LEFT_OUT: usize = 10;
/// Enough for a solution and a status.
const RESULT_BYTES: usize = 96;

/// A result for each record of a chunk. An empty text stands for none.
pub enum Values<'a> {
    /// Digits, or zeros for no board.
    Boards(&'a [u8]),
    /// The same as text, for classic boards.
    Lines(String),
    Texts(Vec<&'a str>),
    Numbers(Vec<String>),
    /// Places among some ids.
    Labels(&'a [u8], &'a [String]),
}

#[derive(Default)]
pub struct WriteOptions {
    /// The layout that the reader will be told, so that the file need not hold it.
    pub layout: Option<Layout>,
    /// Where the format cannot hold entries and notes, leave them out and say so, instead of failing.
    pub may_drop_progress: bool,
    /// The output may reach a terminal.
    pub escapes_controls: bool,
}

pub struct Writer {
    pub format: Format,
    options: WriteOptions,
    sink: Sink,
    /// What the format had no room for.
    pub left_out: Vec<String>,
}

impl Writer {
    pub fn new(format: Format, options: WriteOptions) -> Self {
        Self {
            format,
            options,
            sink: Sink::new(format),
            left_out: Vec::new(),
        }
    }

    /// Each board, with its other columns where the format has them. A record without one keeps its place if it can.
    pub fn boards<'a>(&mut self, chunk: &'a Chunk) -> Result<Records<'a>> {
        let count = chunk.len();
        let puzzle_columns = |index| {
            let parts = chunk.fields(index).filter(|&(_, is_puzzle)| is_puzzle);
            parts.map(|(field, _)| field.column)
        };
        let mut records = records_for(chunk, &[]);
        // A puzzle spread over a column per cell is gathered in a new one.
        let is_spread = count > 0 && puzzle_columns(0).count() > 1;
        if is_spread {
            records = records_for(chunk, &["puzzle"]);
            puzzle_columns(0).for_each(|column| records.names[column] = None);
        }
        for index in 0..count {
            let mut form = self.form(chunk, index)?;
            let keeps_written = form.is_none() && !is_spread;
            for (field, is_puzzle) in chunk.fields(index).filter(|_| self.format.has_columns()) {
                if !is_puzzle || keeps_written {
                    records.fields.push(field);
                } else if !is_spread {
                    records.fields.extend(form.take().map(|form| Field {
                        column: field.column,
                        ..form
                    }));
                }
            }
            let column = records.names.len().saturating_sub(1);
            records
                .fields
                .extend(form.map(|form| Field { column, ..form }));
            records.ends.push(records.fields.len());
        }
        Ok(records)
    }

    /// Each record with its results. Text has the results alone, or the last column where the others are empty.
    pub fn results<'a>(
        &self,
        chunk: &'a Chunk,
        names: &[&str],
        columns: &'a mut [Values],
    ) -> Records<'a> {
        columns.iter_mut().for_each(|values| values.spell(chunk));
        let columns = &*columns;
        let mut records = records_for(chunk, names);
        let fields = &mut records.fields;
        for index in 0..chunk.len() {
            let results = columns.iter().zip(chunk.names.len()..);
            let results = results.map(|(values, column)| values.field(column, chunk, index));
            if self.format.has_columns() {
                fields.extend(chunk.fields(index).map(|(field, _)| field).chain(results));
            } else {
                let start = fields.len();
                fields.extend(results.filter(|field| !field.is_null()));
                fields.truncate(fields.len().saturating_sub(1).max(start + 1));
            }
            records.ends.push(fields.len());
        }
        records
    }

    /// The bytes of [`Writer::results`] for a [`Run`](super::run::Run), whose lines are copied whole. `None` unless
    /// nothing needs quotes or escapes.
    pub fn plain_results(
        &self,
        chunk: &Chunk,
        names: &[&str],
        columns: &[Values],
    ) -> Option<Vec<u8>> {
        let is_free_text = |values: &Values| matches!(values, Values::Lines(_) | Values::Texts(_));
        let run = chunk
            .run
            .as_ref()
            .filter(|_| !columns.iter().any(is_free_text))?;
        let (delimiter, room) = (run.columns.delimiter, RESULT_BYTES * chunk.len());
        if self.format == Format::Text {
            let ((status, results), mut bytes) = (columns.split_last()?, Vec::with_capacity(room));
            for index in 0..chunk.len() {
                let start = bytes.len();
                for values in results {
                    let before = bytes.len();
                    values.append(index, &mut bytes);
                    if bytes.len() > before {
                        bytes.push(b'\t');
                    }
                }
                if bytes.len() == start {
                    status.append(index, &mut bytes);
                } else {
                    bytes.pop();
                }
                bytes.push(b'\n');
            }
            return Some(bytes);
        }
        self.sink
            .continues_with(&names_for(chunk, names), delimiter)
            .then(|| {
                let mut bytes = Vec::with_capacity(run.byte_count() + room);
                for index in 0..chunk.len() {
                    bytes.extend_from_slice(run.line(index));
                    for values in columns {
                        bytes.push(delimiter);
                        values.append(index, &mut bytes);
                    }
                    bytes.push(b'\n');
                }
                bytes
            })
    }

    /// The next part of the file.
    pub fn bytes(&mut self, records: &Records) -> Vec<u8> {
        let bytes = self.sink.write(records, |name| {
            leave_out(
                &mut self.left_out,
                format!("the column {name:?}, which the first rows lack"),
            );
        });
        if self.options.escapes_controls {
            without_controls(bytes)
        } else {
            bytes
        }
    }

    /// What closes the file.
    pub fn finish(&self) -> String {
        self.sink.ending()
    }

    /// A record's board in the format's notation.
    fn form(&mut self, chunk: &Chunk, index: usize) -> Result<Option<Field<'static>>> {
        let format = self.format;
        let text = |form: String| Ok(Some(Field::of_text(0, form)));
        let is_line = format == Format::Text || format.has_columns();
        let board = match (&*chunk.puzzle(index), chunk.status(index)) {
            (Row::Line(line), _) if is_line && self.options.layout.is_none() => {
                return text(unmistakable(line_of(line)));
            }
            (_, Some(status)) if format == Format::Text => return text(status.into()),
            (_, Some(_)) => return Ok(None),
            (_, None) => chunk.board(index)?,
        };
        let is_json = matches!(format, Format::Json | Format::JsonLines);
        let options = Options {
            layout: self.options.layout.clone().filter(|_| !is_json),
            symbols: None,
        };
        let has_instructions = board.instructions().is_some();
        if has_instructions && !is_json {
            leave_out(&mut self.left_out, "the setter's instructions".into());
        }
        let is_plain_text = board.symbols().characters().is_none()
            && !board.layout().has_rules()
            && !has_instructions;
        match forms::faithful(&board, format, &options) {
            Some(form) if !is_json || is_plain_text => return text(form),
            _ if is_json => {
                let saved = Field::of_text(0, board.to_json().to_string());
                return Ok(Some(Field { is_json, ..saved }));
            }
            _ => {}
        }
        let refusal = |what| {
            let (name, fix) = (format.name(), "write JSON, which holds everything");
            Error::Invalid(format!("{name} cannot hold this board's {what}: {fix}"))
                .at(chunk.place(index))
        };
        match forms::faithful(&board.puzzle(), format, &options) {
            Some(form) if self.options.may_drop_progress => {
                leave_out(&mut self.left_out, "entries and notes".into());
                text(form)
            }
            Some(_) => Err(refusal("entries and notes").with(Fix::DropProgress)),
            None if board.has_allowed() => Err(refusal("pencil marks")),
            None if board.layout().has_rules() && board.layout().is_usual() => {
                Err(refusal("cages or other rules"))
            }
            None => {
                Err(refusal("layout").with(Fix::OrPass("layout", "alike when writing and reading")))
            }
        }
    }
}

fn leave_out(left_out: &mut Vec<String>, what: String) {
    if !left_out.contains(&what) && left_out.len() < MOST_LEFT_OUT {
        left_out.push(what);
    }
}

/// The input's own columns keep their names, so one that is added may have to take `solution_2`.
fn names_for(chunk: &Chunk, added: &[&str]) -> Vec<Option<String>> {
    let unused = |&name: &&str| {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        names.find(|name| !chunk.names.contains(name))
    };
    let own = chunk.names.iter().cloned().map(Some);
    own.chain(added.iter().map(unused)).collect()
}

fn records_for<'a>(chunk: &Chunk, added: &[&str]) -> Records<'a> {
    Records {
        names: names_for(chunk, added),
        fields: Vec::with_capacity(chunk.field_count() + chunk.len() * added.len()),
        ends: Vec::with_capacity(chunk.len()),
    }
}

impl Values<'_> {
    /// One string for a whole column of classic boards is much quicker than one for each.
    fn spell(&mut self, chunk: &Chunk) {
        if let Self::Boards(digits) = self
            && digits.len() == 81 * chunk.len()
            && !chunk.has_boards()
        {
            *self = Self::Lines(line_of(digits));
        }
    }

    /// Adds the value of a classic record.
    #[inline(always)]
    fn append(&self, index: usize, bytes: &mut Vec<u8>) {
        match self {
            Self::Boards(boards) => match &boards.as_chunks::<81>().0[index] {
                [0, ..] => {}
                digits => {
                    bytes.extend_from_slice(digits);
                    let added = bytes.last_chunk_mut::<81>().expect("it was just added");
                    added.iter_mut().for_each(|digit| *digit |= b'0');
                }
            },
            Self::Labels(codes, ids) => {
                bytes.extend_from_slice(label(ids, codes[index]).as_bytes())
            }
            Self::Numbers(numbers) => bytes.extend_from_slice(numbers[index].as_bytes()),
            Self::Lines(_) | Self::Texts(_) => unreachable!("they may need quotes"),
        }
    }

    fn field(&self, column: usize, chunk: &Chunk, index: usize) -> Field<'_> {
        let text: Cow<str> = match self {
            Self::Boards(boards) => board_text(boards, chunk, index).into(),
            Self::Lines(lines) if lines.as_bytes()[index * 81] == b'0' => "".into(),
            Self::Lines(lines) => lines[index * 81..][..81].into(),
            Self::Texts(texts) => texts[index].into(),
            Self::Numbers(numbers) => numbers[index].as_str().into(),
            Self::Labels(codes, ids) => label(ids, codes[index]).into(),
        };
        Field {
            column,
            is_json: text.is_empty() || matches!(self, Self::Numbers(_)),
            text,
        }
    }
}

fn label(ids: &[String], code: u8) -> &str {
    ids.get(usize::from(code)).map_or("", String::as_str)
}

/// One of `boards`, in the symbols of its record.
fn board_text(boards: &[u8], chunk: &Chunk, index: usize) -> String {
    let cells = boards.len() / chunk.len();
    match (&boards[index * cells..][..cells], &*chunk.puzzle(index)) {
        ([0, ..], _) => String::new(),
        (digits, Row::Board(puzzle)) => Board::new(puzzle.layout().bare().clone(), digits.to_vec())
            .and_then(|board| board.with_symbols(puzzle.symbols().clone()))
            .map(|board| notation::to_symbol_line(&board))
            .unwrap_or_default(),
        (digits, _) => line_of(digits),
    }
}

fn line_of(digits: &[u8]) -> String {
    let characters = digits.iter().map(|digit| b'0'.wrapping_add(*digit));
    String::from_utf8(characters.collect()).unwrap_or_default()
}
