//! The links that setters share: f-puzzles, SudokuPad and SudokuMaker. Each packs a JSON object into its address.
//!
//! `address` finds the payload and `packing` unpacks it. The reader of its format fills a `draft`, which becomes a
//! board once its drawings and its `prose` show no sign of a rule that was left out.

mod address;
mod captions;
mod dialect;
mod draft;
mod fpuzzles;
mod maker;
mod packing;
mod prose;
mod sudokupad;
mod values;
mod write;

use serde_json::Value;

pub use address::{has_payload, is_padding, short_link};
pub use write::to_link;

use super::damaged;
use crate::error::{Error, Fault, Fix, Result};
use crate::grid::Board;
use crate::notation::Options;

const NAME: &str = "link";

/// The board, if the text holds such a link or is a short one.
pub fn read(text: &str, options: &Options) -> Option<Result<Board>> {
    if !has_payload(text) {
        return short_link(text).map(Err);
    }
    Some(match address::count(text) {
        count @ 2.. => Err(Error::Fault(Fault::SeveralPuzzles { count }).with(Fix::ReadAsMany)),
        _ => unpack(text).and_then(|puzzle| board_of(&puzzle, options)),
    })
}

/// Whether the text holds all of a link, so that what follows is no part of it.
pub fn is_whole(text: &str) -> bool {
    unpack(text).is_ok()
}

fn unpack(text: &str) -> Result<Value> {
    let object = |text: &str| {
        let value = serde_json::from_str(text)
            .ok()
            .or_else(|| dialect::parse(text));
        value.filter(Value::is_object)
    };
    packing::unpack(address::payloads(text), object)?.ok_or_else(|| {
        Error::Parse("this link is damaged or cut short: copy all of it again".into())
    })
}

/// The keys tell the format, since other sites pass these payloads on under prefixes of their own.
fn board_of(puzzle: &Value, options: &Options) -> Result<Board> {
    let draft = match ["grid", "puzzle", "cells", "ce"].map(|key| puzzle.get(key)) {
        [Some(_), ..] => fpuzzles::read(puzzle),
        [_, Some(puzzle), ..] => maker::read(puzzle),
        [.., None, None] => Err(damaged(NAME)),
        _ => sudokupad::read(puzzle),
    };
    draft?.finish(options)
}

/// `found` is a noun, with any of the setter's words in it quoted.
fn unsupported(found: impl Into<String>) -> Error {
    let found = found.into();
    Fault::UnsupportedRule { found }
        .advising("without it the answer could be wrong, so play this one on its own site")
}
