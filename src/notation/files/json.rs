//! JSON and JSON Lines. A list at the top is read one item at a time.

use std::collections::VecDeque;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::chunk::{Chunk, Field, Puzzle};
use super::columns::{self, Likeness};
use super::decode::Text;
use super::reader::ReadOptions;
use crate::error::{Error, Result};
use crate::grid::{Board, MAX_SIZE};
use crate::notation::characters::quoted;
use crate::notation::{self, Options, at_line};

/// The most bytes in one value that has to be held whole.
const MAX_VALUE: usize = 16 << 20;
const MAX_DEPTH: usize = 64;

/// Whether text that starts with a bracket is JSON, rather than a grid as Python or numpy prints it.
pub fn is_json(head: &str) -> bool {
    let is_row = |value: &RawValue| {
        serde_json::from_str(value.get()).is_ok_and(|cells: Vec<&RawValue>| {
            (1..=MAX_SIZE).contains(&cells.len()) && cells.iter().all(|cell| cell.get().len() <= 4)
        })
    };
    match serde_json::Deserializer::from_str(head).into_iter::<&RawValue>().next() {
        Some(Ok(value)) => head.starts_with('{') || (head.starts_with('[') && !is_row(value)),
        Some(Err(error)) => head.starts_with(['[', '{']) && (error.is_eof() || head.contains("\":")),
        None => false,
    }
}

pub struct Json {
    text: Text,
    options: ReadOptions,
    line: u64,
    /// Inside a list at the top, and whether an item has been read since the last comma.
    list: Option<bool>,
    /// The items of an object that wraps them.
    unwrapped: VecDeque<String>,
    record_line: u64,
    /// The puzzles' key in the last object.
    key: Option<String>,
}

impl Json {
    pub fn new(text: Text, options: ReadOptions) -> Self {
        Self { text, options, line: 1, list: None, unwrapped: VecDeque::new(), record_line: 1, key: None }
    }

    pub fn next(&mut self, chunk: &mut Chunk) -> Result<bool> {
        loop {
            let value = match self.unwrapped.pop_front() {
                Some(value) => Some(value),
                None => self.next_value().map_err(|error| at_line(self.line, error))?,
            };
            let Some(value) = value else { return Ok(false) };
            if self.record(&value, chunk).map_err(|error| at_line(self.record_line, error))? {
                return Ok(true);
            }
        }
    }

    fn advance(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.text.ahead().as_bytes()[..length]).count() as u64;
        self.text.advance(length);
    }

    fn next_value(&mut self) -> Result<Option<String>> {
        loop {
            let ahead = self.text.ahead();
            let space = ahead.len() - ahead.trim_start().len();
            match (ahead.bytes().next(), self.list) {
                (None, _) if self.text.grow()? => {}
                (None, None) => return Ok(None),
                (None, Some(_)) => return Err(not_json("the list never ends")),
                _ if space > 0 => self.advance(space),
                (Some(b'`' | b'/' | b'#'), _) => self.line += u64::from(self.text.next_line()?.is_some()),
                (Some(b']'), Some(_)) => self.punctuation(None),
                (Some(b','), Some(true)) => self.punctuation(Some(false)),
                (_, Some(true)) => return Err(not_json("a comma is missing between two items")),
                (Some(b'['), None) if !self.starts_board()? => self.punctuation(Some(false)),
                _ => break,
            }
        }
        self.list = self.list.map(|_| true);
        self.record_line = self.line;
        let length = self.value_length()?;
        let value = self.text.ahead()[..length].to_owned();
        self.advance(length);
        Ok(Some(value))
    }

    fn punctuation(&mut self, list: Option<bool>) {
        self.text.advance(1);
        self.list = list;
    }

    /// Whether the list ahead is one board, and not a list of them.
    fn starts_board(&mut self) -> Result<bool> {
        const LARGEST_BOARD: usize = 1 << 15;
        while self.text.ahead().len() < LARGEST_BOARD && self.text.grow()? {}
        let ahead = self.text.ahead();
        let end = (0..=LARGEST_BOARD.min(ahead.len())).rfind(|&end| ahead.is_char_boundary(end)).unwrap_or(0);
        let list = serde_json::Deserializer::from_str(&ahead[..end]).into_iter::<Value>().next();
        Ok(list.is_some_and(|list| list.is_ok_and(|list| is_one_board(&list))))
    }

    fn value_length(&mut self) -> Result<usize> {
        loop {
            let ahead = self.text.ahead();
            let (available, value) =
                (ahead.len(), serde_json::Deserializer::from_str(ahead).into_iter::<&RawValue>().next());
            // A number at the very end may go on in what is not read yet.
            let error = match value {
                Some(Ok(value)) if value.get().len() < available => {
                    return check_depth(value.get()).map(|()| value.get().len());
                }
                Some(Err(error)) if !error.is_eof() => {
                    self.line += error.line() as u64 - 1;
                    return Err(not_json(error.to_string().split(" at line").next().unwrap_or_default()));
                }
                _ => not_json("it ends in the middle of a value"),
            };
            check_depth(ahead)?;
            if available > MAX_VALUE {
                return Err(Error::Parse(
                    "one JSON value is larger than the limit of 16 MiB: use a list at the top, or JSON Lines".into(),
                ));
            }
            while self.text.ahead().len() < (2 * available).min(MAX_VALUE + 1) && self.text.grow()? {}
            if self.text.ahead().len() == available {
                return Err(error);
            }
        }
    }

    /// Adds a record, unless the value only wraps others.
    fn record(&mut self, json: &str, chunk: &mut Chunk) -> Result<bool> {
        let members = serde_json::from_str(json).map(|Members(members)| members).ok();
        let is_saved = |members: &[(String, &RawValue)]| {
            ["version", "givens"]
                .iter()
                .all(|key| members.iter().any(|(name, value)| name == key && !value.get().starts_with('"')))
        };
        let (members, index) = match members.filter(|members| !is_saved(members)) {
            Some(members) => (
                members.iter().map(|(name, value)| (name.clone(), value.get())).collect(),
                self.puzzle_among(&members)?,
            ),
            None => (vec![("puzzle".to_owned(), json)], Some(0)),
        };
        let puzzle = index.map_or("null", |index| members[index].1);
        if puzzle.starts_with(['[', '{']) && !serde_json::from_str(puzzle).is_ok_and(|value| is_one_board(&value)) {
            let items = unwrap(&members, index.unwrap_or(0));
            if let Some(items) = items.filter(|_| puzzle != json || json.starts_with('[')) {
                items.into_iter().rev().for_each(|item| self.unwrapped.push_front(item));
                return Ok(false);
            }
        }
        for (at, (name, value)) in members.iter().enumerate() {
            let (column, text) = (chunk.column(name), string(value));
            let (is_json, text) = (text.is_none(), text.as_deref().unwrap_or(value));
            chunk.push_field(Field { column, text, is_json, is_puzzle: Some(at) == index });
        }
        chunk.end_parsed(self.record_line, read_puzzle(puzzle, &self.options.notation));
        Ok(true)
    }

    fn puzzle_among(&mut self, members: &[(String, &RawValue)]) -> Result<Option<usize>> {
        if let Some(key) = &self.key {
            return Ok(members
                .iter()
                .position(|(name, _)| name == key)
                .or_else(|| members.iter().position(|(name, _)| columns::same_name(name, key))));
        }
        let names: Vec<_> = members.iter().map(|(name, _)| name.as_str()).collect();
        let likeness: Vec<_> = members.iter().map(|(_, value)| likeness(value.get(), &self.options.notation)).collect();
        let is_wrapper = |index: usize| {
            let value = members[index].1.get();
            value.starts_with(['[', '{']) && !serde_json::from_str(value).is_ok_and(|value| is_one_board(&value))
        };
        // The key asked for may lie further in.
        let inner = || columns::choose(&names, &likeness, None).ok().flatten().filter(|&index| is_wrapper(index));
        let chosen = columns::choose(&names, &likeness, self.options.column.as_deref())
            .or_else(|error| inner().map(Some).ok_or(error))?;
        let Some(index) = chosen else {
            let keys = quoted(&names.join(", "));
            return Err(Error::Parse(format!(
                "none of the keys {keys} holds a puzzle: name the right one with column="
            )));
        };
        self.key = (!is_wrapper(index)).then(|| names[index].to_owned());
        Ok(Some(index))
    }
}

fn not_json(why: &str) -> Error {
    Error::Parse(format!("this is not valid JSON ({why}): correct it, or export it again"))
}

fn check_depth(json: &str) -> Result<()> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for byte in json.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(Error::Parse(format!(
                "the JSON is nested deeper than the limit of {MAX_DEPTH} levels: flatten it"
            )));
        }
    }
    Ok(())
}

fn string(json: &str) -> Option<String> {
    json.starts_with('"').then(|| serde_json::from_str(json).ok()).flatten()
}

/// An object's members in their order, with the values left as they were written.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// The items of a list, or the values of an object whose keys are row numbers, as pandas writes a column.
fn items(json: &str) -> Option<Vec<&str>> {
    let is_numbered = |Members(members): &Members| members.iter().all(|(key, _)| key.parse::<i64>().is_ok());
    let numbered =
        || Some(serde_json::from_str(json).ok().filter(is_numbered)?.0.into_iter().map(|(_, value)| value).collect());
    let items: Vec<&RawValue> = serde_json::from_str(json).ok().or_else(numbered)?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// The records under one member. If every member is a column of that length, they are put together row by row.
fn unwrap(members: &[(String, &str)], index: usize) -> Option<Vec<String>> {
    let Some(records) = items(members[index].1) else { return Some(vec![members[index].1.to_owned()]) };
    let columns: Option<Vec<_>> =
        members.iter().map(|(_, json)| items(json).filter(|items| items.len() == records.len())).collect();
    let Some(columns) = columns.filter(|_| members.len() > 1 && !records.iter().any(|record| record.starts_with('{')))
    else {
        return Some(records.into_iter().map(String::from).collect());
    };
    let row = |row: usize| {
        let pairs = members
            .iter()
            .zip(&columns)
            .map(|((name, _), column)| format!("{}:{}", Value::from(name.as_str()), column[row]));
        format!("{{{}}}", pairs.collect::<Vec<_>>().join(","))
    };
    Some((0..records.len()).map(row).collect())
}

fn likeness(json: &str, options: &Options) -> Likeness {
    if !json.starts_with(['[', '{']) {
        return Likeness::of(&string(json).unwrap_or_else(|| json.into()), options);
    }
    match read_puzzle(json, options) {
        Ok(Puzzle::Line(line)) if !line.contains(&0) => Likeness::Full,
        Ok(Puzzle::Board(board)) if !board.givens().contains(&0) => Likeness::Full,
        Ok(_) => Likeness::Open,
        Err(_) => {
            let values = || {
                Some(serde_json::from_str::<Members>(json).ok()?.0.into_iter().map(|(_, value)| value.get()).collect())
            };
            let inner = items(json).or_else(values).unwrap_or_default();
            inner.iter().take(12).map(|json| likeness(json, options)).max().unwrap_or(Likeness::None)
        }
    }
}

/// Whether a value is meant as a single board, sound or not: cells, rows of cells, or a saved board.
fn is_one_board(value: &Value) -> bool {
    let is_cell = |cell: &Value| {
        cell.is_null()
            || cell.as_f64().is_some_and(|number| number < 1e4)
            || cell.as_str().is_some_and(|text| text.len() <= 4)
    };
    let width = |row: &Value| match row {
        Value::Array(cells) => cells.iter().all(is_cell).then_some(cells.len()),
        Value::String(row) => Some(notation::split::packed(&notation::split::words(row)).len()),
        _ => None,
    };
    match value {
        Value::Object(members) => members.contains_key("version") && members.contains_key("givens"),
        Value::Array(items) if items.iter().all(is_cell) => {
            items.iter().any(|cell| !cell.is_null()) || items.len() >= 16
        }
        // Sixteen cells are a row only where there are sixteen such.
        Value::Array(rows) => {
            rows.iter().all(|row| width(row).is_some_and(|width| width <= MAX_SIZE)) && width(&rows[0]) != Some(16)
                || (rows.len() == 16 && rows.iter().all(|row| width(row) == Some(16)) && !are_small(rows))
        }
        _ => true,
    }
}

fn are_small(rows: &[Value]) -> bool {
    rows.iter().all(|row| read_puzzle(&row.to_string(), &Options::default()).is_ok())
}

fn read_puzzle(json: &str, options: &Options) -> Result<Puzzle> {
    if let Some(text) = string(json) {
        return Puzzle::parse(&text, options);
    }
    let cells = options.size().map_or(81, |size| size * size);
    if json.len() >= 20 && json.bytes().all(|byte| byte.is_ascii_digit()) {
        // As a number, the puzzle has lost its leading zeros.
        return Puzzle::parse(&format!("{json:0>cells$}"), options);
    }
    let board = match serde_json::from_str(json).map_err(|error| not_json(&error.to_string()))? {
        Value::Null => return Ok(Puzzle::Missing),
        Value::Array(items) => from_list(&items, options),
        saved @ Value::Object(_) => Board::from_json(&saved),
        _ => notation::parse(json, options),
    };
    board.map(Puzzle::from)
}

fn from_list(items: &[Value], options: &Options) -> Result<Board> {
    let cell = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), String::from);
    let rows: Option<Vec<_>> = items.iter().map(Value::as_array).collect();
    let cells: Vec<_> = match rows {
        Some(rows) => {
            if let Some(row) = rows.iter().position(|row| row.len() != rows.len()) {
                let (found, count) = (rows[row].len(), rows.len());
                return Err(Error::Parse(format!(
                    "row {} has {found} cells, but there are {count} rows: a grid is square",
                    row + 1
                )));
            }
            rows.into_iter().flatten().map(cell).collect()
        }
        None => items.iter().map(cell).collect(),
    };
    if items.iter().all(|row| row.as_str().is_some_and(|row| row.len() >= 4)) {
        return notation::parse(&cells.join("\n"), options);
    }
    notation::from_fields(&Vec::from_iter(cells.iter().map(String::as_str)), options)
}
