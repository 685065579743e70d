//! Links to puzzles on SudokuWiki, Sudoku Exchange and other sites that put the cells in the address.

use std::borrow::Cow;

use super::{code_reader, wiki};
use crate::error::{Error, Result};
use crate::grid::Board;
use crate::notation::characters::quoted;
use crate::notation::{Options, line};

pub fn is_link(text: &str) -> bool {
    let text = text.trim_start_matches('<');
    let starts = |prefix: &str| {
        text.get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    let is_site = ["sudokuwiki.org", "sudokuexchange.com"]
        .into_iter()
        .any(starts);
    let is_address = ["http://", "https://", "www."].into_iter().any(starts);
    is_address || is_site
}

/// Only the address is read. Nothing is fetched.
pub fn read(link: &str, options: &Options) -> Result<Board> {
    let link = percent_decoded(link.trim_matches(['<', '>']));
    let parts = || link.split(['?', '&', '#', '/']);
    let values = || parts().filter_map(|part| part.rsplit('=').next());
    let parameter = |name: &str| parts().find_map(|part| part.strip_prefix(name));
    if let Some((code, read)) = values().find_map(|value| Some((value, code_reader(value)?))) {
        return read(code, options);
    }
    if let Some(cells) = parameter("bd=") {
        let page = link
            .split('?')
            .next()
            .and_then(|path| path.rsplit('/').next());
        return wiki::read_page(
            page.unwrap_or_default(),
            cells,
            parameter("jigmap="),
            options,
        );
    }
    let is_run = |character: char| character.is_ascii_alphabetic() && !"xX".contains(character);
    match (parameter("s="), values().find(|value| value.len() >= 81)) {
        (Some(runs), _) if runs.len() < 81 && runs.contains(is_run) => {
            line::parse_cells(&expand_runs(runs), options)
        }
        (Some(cells), _) | (None, Some(cells)) => line::parse_cells(cells, options),
        (None, None) => Err(Error::Parse(format!(
            "the link {} holds no puzzle: use the site's share or export link, or paste the digits",
            quoted(&link)
        ))),
    }
}

/// With the escapes of ASCII undone. An address inside another has had them escaped again, as in `%252B`.
pub fn percent_decoded(link: &str) -> Cow<'_, str> {
    let Some((first, rest)) = link.split_once('%') else {
        return link.into();
    };
    let mut decoded = first.to_owned();
    for part in rest.split('%').map(|part| part.trim_start_matches("25")) {
        let code = part
            .get(..2)
            .and_then(|hex| u8::from_str_radix(hex, 16).ok());
        match code.filter(u8::is_ascii) {
            Some(code) => decoded.extend([char::from(code)].into_iter().chain(part[2..].chars())),
            None => decoded.extend(["%", part]),
        }
    }
    decoded.into()
}

/// Sudoku Exchange shortens a digit and the blanks after it to one base-62 character: ten times the blanks, plus
/// the digit.
fn expand_runs(runs: &str) -> String {
    let expand = |character: char| match character.to_digit(36) {
        Some(code) => {
            let code = code as usize + 26 * usize::from(character.is_ascii_lowercase());
            format!("{}{}", code % 10, "0".repeat(code / 10))
        }
        None => character.into(),
    };
    runs.chars().map(expand).collect()
}
