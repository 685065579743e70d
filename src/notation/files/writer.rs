//! Writes chunks: their boards in any format, or their records with columns of results.

use std::borrow::Cow;

use serde_json::Value;

use super::chunk::{Chunk, Puzzle};
use super::format::Format;
use super::{forms, opensudoku};
use crate::error::{Error, Result};
use crate::grid::{Board, Layout};
use crate::notation::{self, Options};

/// The same number of bytes for each record of a chunk.
pub enum Values<'a> {
    /// Digits, or zeros for no board.
    Boards(&'a [u8]),
    /// UTF-8, padded with zeros.
    Texts(&'a [u8]),
    Numbers(&'a [u8]),
}

pub struct Column<'a> {
    pub name: &'a str,
    pub values: Values<'a>,
}

#[derive(Default)]
pub struct WriteOptions {
    /// The layout that the reader will be told, so that the file need not hold it.
    pub layout: Option<Layout>,
    /// Where the format cannot hold entries and notes, leave them out and say so, instead of failing.
    pub may_drop_progress: bool,
}

/// A value on its way out.
struct Output<'a> {
    column: usize,
    text: Cow<'a, str>,
    is_json: bool,
}

pub struct Writer {
    format: Format,
    options: WriteOptions,
    /// The header of a CSV file, once it is written.
    header: Option<Vec<String>>,
    written: u64,
    /// What the format had no room for.
    pub left_out: Vec<String>,
}

impl Writer {
    pub fn new(format: Format, options: WriteOptions) -> Self {
        Self { format, options, header: None, written: 0, left_out: Vec::new() }
    }

    /// Each board, with its other columns where the format has them. A record without one keeps its place if it can.
    pub fn boards(&mut self, chunk: &Chunk) -> Result<Vec<u8>> {
        let mut names = chunk.names.clone();
        let is_spread = chunk.puzzles().len() > 0 && chunk.fields(0).filter(|field| field.is_puzzle).count() > 1;
        if is_spread {
            names.push(unused_name("puzzle", &names));
        }
        let mut sink = self.sink(&names, |column| {
            !is_spread || !chunk.fields(0).any(|field| field.is_puzzle && field.column == column)
        });
        let mut record = Vec::new();
        for index in 0..chunk.puzzles().len() {
            let form = self.form(chunk, index)?;
            record.clear();
            if self.format.has_columns() {
                record.extend(kept(chunk, index, form.is_none() && !is_spread));
            }
            let own = chunk.fields(index).find(|field| field.is_puzzle).filter(|_| !is_spread);
            let column = own.map_or(names.len().saturating_sub(1), |field| field.column);
            let status = || {
                chunk
                    .puzzle(index)
                    .status()
                    .filter(|_| self.format == Format::Text)
                    .map(|status| (status.into(), false))
            };
            if let Some((text, is_json)) = form.or_else(status) {
                let at = record.partition_point(|output: &Output| output.column < column);
                record.insert(at, Output { column, text: text.into(), is_json });
            }
            self.write(&mut sink, &record)?;
        }
        sink.finish()
    }

    /// Each record with its results. Text has the results alone, or the last column where the others are empty.
    pub fn results(&mut self, chunk: &Chunk, columns: &[Column]) -> Result<Vec<u8>> {
        let mut names = chunk.names.clone();
        for column in columns {
            names.push(unused_name(column.name, &names));
        }
        let mut sink = self.sink(&names, |_| true);
        let mut record = Vec::new();
        for index in 0..chunk.puzzles().len() {
            record.clear();
            let results =
                columns.iter().zip(chunk.names.len()..).map(|(values, column)| values.output(column, chunk, index));
            if self.format.has_columns() {
                record.extend(kept(chunk, index, true).chain(results));
            } else {
                record.extend(results.filter(|output| !output.text.is_empty()));
                record.truncate(record.len().saturating_sub(1).max(1));
            }
            self.write(&mut sink, &record)?;
        }
        sink.finish()
    }

    /// What closes the file.
    pub fn finish(&self) -> String {
        match (self.format, self.written) {
            (Format::Json, 0) => "[]\n".into(),
            (Format::Json, _) => "\n]\n".into(),
            (Format::OpenSudoku, 0) => [opensudoku::START, opensudoku::END].concat(),
            (Format::OpenSudoku, _) => opensudoku::END.into(),
            _ => String::new(),
        }
    }

    /// The text of a record's board, and whether it is JSON.
    fn form(&mut self, chunk: &Chunk, index: usize) -> Result<Option<(String, bool)>> {
        let is_line = self.format == Format::Text || self.format.has_columns();
        let board = match chunk.puzzle(index) {
            Puzzle::Line(line) if is_line && self.options.layout.is_none() => return Ok(Some((line_of(line), false))),
            Puzzle::Missing | Puzzle::Malformed(_) => return Ok(None),
            _ => chunk.board(index)?,
        };
        let is_json = matches!(self.format, Format::Json | Format::JsonLines);
        let options = Options { layout: self.options.layout.clone().filter(|_| !is_json), symbols: None };
        let format = self.format;
        let faithful = |board: &Board| forms::faithful(board, format, &options);
        if let Some(form) = faithful(&board).filter(|_| !is_json || board.symbols().characters().is_none()) {
            return Ok(Some((form, false)));
        } else if is_json {
            return Ok(Some((board.to_json().to_string(), true)));
        }
        let puzzle = faithful(&board.puzzle());
        let (what, fix) = match puzzle {
            Some(form) if self.options.may_drop_progress => {
                self.leave_out("entries and notes".into());
                return Ok(Some((form, false)));
            }
            Some(_) => ("entries and notes", "write JSON, which holds everything, or write board.puzzle"),
            None if board.has_allowed() => ("pencil marks", "write JSON, which holds everything"),
            None => ("layout", "write JSON, which holds everything, or pass the same layout= to write and to read"),
        };
        Err(Error::Invalid(format!("{}: {} cannot hold this board's {what}: {fix}", chunk.place(index), format.name())))
    }

    fn leave_out(&mut self, what: String) {
        if !self.left_out.contains(&what) && self.left_out.len() < 10 {
            self.left_out.push(what);
        }
    }

    fn sink(&mut self, names: &[String], is_kept: impl Fn(usize) -> bool) -> Sink {
        let delimiter = match self.format {
            Format::Csv => b',',
            Format::Tsv => b'\t',
            _ => {
                return Sink::Bytes {
                    bytes: Vec::new(),
                    keys: names.iter().map(|name| Value::from(&**name).to_string()).collect(),
                };
            }
        };
        let mut writer = Box::new(csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new()));
        let kept = || (0..names.len()).filter(|&column| is_kept(column));
        let header = self.header.get_or_insert_with(|| {
            let header: Vec<_> = kept().map(|column| names[column].clone()).collect();
            if !header.is_empty() {
                writer
                    .write_record(header.iter().map(|name| inert(name).into_owned()))
                    .expect("memory takes any write");
            }
            header
        });
        // A name may stand twice, so each column takes the first place that is still free.
        let (mut places, width) = (vec![None; names.len()], header.len());
        for column in kept() {
            places[column] = (0..width).find(|&place| header[place] == names[column] && !places.contains(&Some(place)));
        }
        for column in kept().filter(|&column| places[column].is_none()) {
            self.leave_out(format!("the column {:?}, which the first rows lack", names[column]));
        }
        Sink::Csv { writer, places, sources: vec![None; width] }
    }

    fn write(&mut self, sink: &mut Sink, record: &[Output]) -> Result<()> {
        match sink {
            Sink::Csv { writer, places, sources } => {
                sources.fill(None);
                for (at, output) in record.iter().enumerate() {
                    places[output.column].into_iter().for_each(|place| sources[place] = Some(at));
                }
                for output in sources.iter().map(|source| source.map(|at| &record[at])) {
                    let text = output
                        .filter(|output| !(output.is_json && output.text == "null"))
                        .map_or("", |output| &output.text);
                    writer.write_field(&*inert(text)).map_err(unwritable)?;
                }
                writer.write_record(None::<&[u8]>).map_err(unwritable)?;
            }
            Sink::Bytes { .. } if record.is_empty() && !self.format.has_columns() => return Ok(()),
            Sink::Bytes { bytes, keys } => self.write_bytes(bytes, keys, record),
        }
        self.written += 1;
        Ok(())
    }

    fn write_bytes(&self, bytes: &mut Vec<u8>, keys: &[String], record: &[Output]) {
        let is_first = self.written == 0;
        match self.format {
            Format::Json => {
                bytes.extend(if is_first { b"[\n" } else { b",\n" });
                write_object(bytes, keys, record);
            }
            Format::JsonLines | Format::Parquet => {
                write_object(bytes, keys, record);
                bytes.push(b'\n');
            }
            Format::Text => {
                for (at, output) in record.iter().enumerate() {
                    bytes.extend(output.text.as_bytes());
                    bytes.push(if at + 1 == record.len() { b'\n' } else { b'\t' });
                }
            }
            Format::OpenSudoku => {
                bytes.extend(if is_first { opensudoku::START } else { "" }.bytes());
                bytes.extend(opensudoku::game_element(&record[0].text).bytes());
            }
            _ => {
                bytes.extend(if is_first { "" } else { "\n" }.bytes());
                bytes.extend(record[0].text.bytes());
            }
        }
    }
}

enum Sink {
    /// `places` has each column's place in the header, and `sources` each place's value in the record at hand.
    Csv { writer: Box<csv::Writer<Vec<u8>>>, places: Vec<Option<usize>>, sources: Vec<Option<usize>> },
    /// `keys` has each column's name as JSON.
    Bytes { bytes: Vec<u8>, keys: Vec<String> },
}

impl Sink {
    fn finish(self) -> Result<Vec<u8>> {
        match self {
            Self::Csv { writer, .. } => writer.into_inner().map_err(unwritable),
            Self::Bytes { bytes, .. } => Ok(bytes),
        }
    }
}

impl Column<'_> {
    fn output(&self, column: usize, chunk: &Chunk, index: usize) -> Output<'_> {
        let (Values::Boards(bytes) | Values::Texts(bytes) | Values::Numbers(bytes)) = self.values;
        let width = bytes.len() / chunk.puzzles().len();
        let bytes = &bytes[index * width..][..width];
        let text = match (&self.values, chunk.puzzle(index)) {
            _ if bytes.first().is_none_or(|&byte| byte == 0) => "".into(),
            (Values::Boards(_), Puzzle::Board(puzzle)) => {
                let board = Board::new(puzzle.layout().clone(), bytes.to_vec())
                    .and_then(|board| board.with_symbols(puzzle.symbols().clone()));
                board.map(|board| notation::to_symbol_line(&board)).unwrap_or_default().into()
            }
            (Values::Boards(_), _) => line_of(bytes).into(),
            _ => str::from_utf8(&bytes[..memchr::memchr(0, bytes).unwrap_or(width)]).unwrap_or_default().into(),
        };
        let text: Cow<str> = text;
        Output { column, is_json: text.is_empty() || matches!(self.values, Values::Numbers(_)), text }
    }
}

fn kept(chunk: &Chunk, index: usize, with_puzzle: bool) -> impl Iterator<Item = Output<'_>> {
    let fields = chunk.fields(index).filter(move |field| with_puzzle || !field.is_puzzle);
    fields.map(|field| Output { column: field.column, text: field.text.into(), is_json: field.is_json })
}

fn line_of(digits: &[u8]) -> String {
    String::from_utf8(digits.iter().map(|digit| b'0'.wrapping_add(*digit)).collect()).unwrap_or_default()
}

/// The input's own columns keep their names, so a result may have to take `solution_2`.
fn unused_name(name: &str, names: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !names.contains(name)).unwrap_or_default()
}

fn write_object(bytes: &mut Vec<u8>, keys: &[String], record: &[Output]) {
    bytes.push(b'{');
    for (at, Output { column, text, is_json }) in record.iter().enumerate() {
        bytes.extend(if at == 0 { "" } else { "," }.bytes().chain(keys[*column].bytes()).chain([b':']));
        match &**text {
            "" | "nan" | "inf" | "-inf" if *is_json => bytes.extend(b"null"),
            // JSON has line ends only between its tokens.
            json if *is_json => bytes.extend(json.bytes().filter(|&byte| byte != b'\n')),
            text => serde_json::to_writer(&mut *bytes, text).expect("memory takes any write"),
        }
    }
    bytes.push(b'}');
}

/// Puts `'` before text that a spreadsheet would run as a formula.
fn inert(text: &str) -> Cow<'_, str> {
    let is_sign = |first: char| matches!(first, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠');
    let is_number = || text.trim().replacen(',', ".", 1).parse::<f64>().is_ok_and(f64::is_finite);
    if text.starts_with(['\t', '\r']) || (text.trim_start().starts_with(is_sign) && !is_number()) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

fn unwritable(error: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("cannot write CSV: {error}"))
}
