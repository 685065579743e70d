//! One-line codes of other programs. Each announces itself, so a line that starts as one is read as one or refused.

mod coach;
mod hodoku;
mod killer;
pub mod link;
pub mod setters;
mod solo;
mod wiki;

use super::Options;
use super::characters::{is_wrapping, quoted};
use crate::error::{Error, Fix, Result};
use crate::grid::{Board, Layout, LayoutSpec};

type Test = fn(&str) -> bool;
type Reader = fn(&str, &Options) -> Result<Board>;

/// A code never holds a link, so the readers cannot call each other without end.
fn code_reader(text: &str) -> Option<Reader> {
    let codes: [(Test, Reader); 8] = [
        (killer::is_own, killer::read_own),
        (killer::is_jsudoku, killer::read_jsudoku),
        (killer::is_pointers, killer::read_pointers),
        (hodoku::is_library_line, hodoku::read_library_line),
        (hodoku::has_entries, hodoku::read_cells),
        (solo::is_id, solo::read),
        (coach::is_code, coach::read),
        (wiki::is_packed, wiki::read_packed),
    ];
    let code = codes.into_iter().find(|(is_meant, _)| is_meant(text));
    code.map(|(_, read)| read)
}

/// The board, if the whole text is meant as a code or a link.
pub fn read(text: &str, options: &Options) -> Option<Result<Board>> {
    if let Some(board) = setters::read(text, options) {
        return Some(board);
    } else if link::is_link(text) {
        return Some(link::read(text, options));
    }
    Some(code_reader(text)?(text, options))
}

/// Whether the text is meant as a code or a link, sound or not.
pub fn is_code(text: &str) -> bool {
    link::is_link(text) && text.contains("://")
        || code_reader(text).is_some()
        || setters::has_payload(text)
        || setters::short_link(text).is_some()
}

/// The part of a line that is a code, or a link long enough to hold a puzzle.
pub fn find(line: &str) -> Option<&str> {
    const SHORTEST_LINK: usize = 51;
    if hodoku::is_library_line(line.trim()) {
        return Some(line.trim());
    }
    let words = line.split_whitespace();
    if setters::has_payload(line.trim()) {
        // Its plus signs may have become spaces, and two links must fail together.
        let links = Vec::from_iter(words.filter(|word| setters::has_payload(word)).take(2));
        return match links[..] {
            [link] if link != line.trim() && setters::is_whole(link) => Some(link),
            _ => Some(line.trim()),
        };
    }
    // Its signs are those that other codes are wrapped in.
    let unquoted = words.clone().map(|word| word.trim_matches('"'));
    if let Some(pointers) = unquoted.into_iter().find(|word| killer::is_pointers(word)) {
        return Some(pointers);
    }
    let mut words = words.map(|word| word.trim_end_matches(',').trim_matches(is_wrapping));
    words.find(|word| {
        code_reader(word).is_some() || (link::is_link(word) && word.len() >= SHORTEST_LINK)
    })
}

/// The options for a code that states its layout. One that is merely usual gives way to the layout asked for.
fn stating(spec: LayoutSpec, options: &Options) -> Result<Options> {
    let own = Layout::new(spec).map_err(|error| Error::Parse(error.to_string()))?;
    match &options.layout {
        Some(asked) if own.is_usual() && asked.size() == own.size() => Ok(Options::of(asked)),
        Some(asked) if *asked != own => {
            let cause = "this puzzle states a layout of its own, which is not the one in use";
            Err(Error::Parse(cause.into()).with(Fix::OwnLayout))
        }
        _ => Ok(Options::of(&own)),
    }
}

fn damaged(what: &str) -> Error {
    Error::Parse(format!("this {what} is damaged: copy it again"))
}

fn unknown_rule(rule: &str) -> Error {
    Error::Parse(format!(
        "this puzzle has a rule that is not supported, {}: without it the answer would be wrong, so use a classic, \
         diagonal, windoku, jigsaw or killer puzzle",
        quoted(rule)
    ))
}
