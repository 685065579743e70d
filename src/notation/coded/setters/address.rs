//! Where in a text a link's payload is, after browsers, mail and chat programs have had their way with it.

use std::collections::BTreeSet;

use super::packing::bits_of;
use crate::error::{Error, Fault};
use crate::notation::characters::{is_wrapping, quoted};
use crate::notation::link::percent_decoded;

/// What comes just before a payload. The longer of two comes first.
const MARKERS: [&str; 6] = ["load=", "puzzle=", "fpuzzles", "fpuz", "scl", "ctc"];
/// Every packed text that starts with `{` starts so.
const OPENING: &str = "N4";
/// So does every one that starts with `{"`, which is enough to know it without an address.
const BARE_OPENING: &str = "N4Ig";
/// A setter may choose a short link's name, but not one as long as this.
const SHORTEST_PAYLOAD: usize = 80;
const SITES: [&str; 6] = [
    "f-puzzles.com",
    "sudokupad.app",
    "sudokupad.svencodes.com",
    "crackingthecryptic.com",
    "cracking-the-cryptic.web.app",
    "sudokumaker.app",
];
const SHORTENERS: [&str; 2] = ["tinyurl.com", "bit.ly"];

pub fn has_payload(text: &str) -> bool {
    starts(&percent_decoded(text)).next().is_some()
}

/// How many different payloads the text has. Markdown may give one twice.
pub fn count(text: &str) -> usize {
    let text = percent_decoded(text);
    let run = |start: usize| text[start..].split(|sign| bits_of(sign).is_none()).next();
    BTreeSet::from_iter(starts(&text).take(100).map(run)).len()
}

/// The payload as groups of six bits, once for each thing that its white space could be: a plus sign, an indent or a
/// break. Words after it may be taken too, which unpacking never reaches.
pub fn payloads(text: &str) -> Vec<Vec<u8>> {
    let unquoted = |line| str::trim_start_matches(line, [' ', '\t', '>']).trim_end();
    let mut readings: Vec<String> = vec![
        text.lines().collect(),
        text.lines().map(unquoted).collect(),
        text.split_whitespace().collect(),
    ];
    readings.dedup();
    let payload = |text: &String| {
        let text = percent_decoded(text);
        let signs = text[starts(&text).next()?..]
            .replace(' ', "+")
            .replace('\\', "");
        Some(signs.chars().map_while(bits_of).collect())
    };
    readings.iter().filter_map(payload).collect()
}

/// Whether a line is what can be left of a wrapped link after its last bit.
pub fn is_padding(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '>']).trim_end();
    let rest = line.strip_prefix('A').unwrap_or(line);
    let rest = rest.trim_end_matches(['.', ',', ')', '>']);
    line.len() < SHORTEST_PAYLOAD
        && (line.starts_with('A') && rest.is_empty() || rest.starts_with(['=', '%', '?', '&']))
}

/// The refusal, if the text is the address of a puzzle that a server holds.
pub fn short_link(text: &str) -> Option<Error> {
    let text = text.trim_matches(is_wrapping);
    let name = path_on(text, &SITES).or_else(|| path_on(text, &SHORTENERS))?;
    let name = name.trim_start_matches('/');
    // Some have the cells in the address, as other sites do.
    if text.contains(char::is_whitespace) || name.matches(char::is_numeric).count() > 80 {
        return None;
    }
    let found = quoted(name);
    Some(if name.trim_start_matches("sudoku/").starts_with("scf") {
        Error::Parse(format!(
            "the link {found} is in SudokuPad's compact form, scf, which is not supported: paste the digits"
        ))
    } else {
        Fault::ShortLink { found }.advising(
            "open it in a browser, and copy the long link from the address bar, or export one from the setter's \
             editor. SudokuPad shows what to paste at sudokupad.app/api/puzzle/ and then the short name",
        )
    })
}

fn starts(text: &str) -> impl Iterator<Item = usize> {
    let is_marked = move |&at: &usize| {
        let starts_word = |before: &str| !before.ends_with(char::is_alphanumeric);
        let mut marked = MARKERS
            .iter()
            .filter_map(|marker| text[..at].strip_suffix(marker));
        marked.any(starts_word) || at == 0 && text.starts_with(BARE_OPENING)
    };
    let openings = text.match_indices(OPENING).map(|(at, _)| at);
    openings.filter(is_marked).chain(start_on_site(text))
}

/// On one of the sites, whatever follows a marker is meant as a payload.
fn start_on_site(text: &str) -> Option<usize> {
    let path = path_on(text, &SITES)?.trim_start_matches(['/', '?']);
    let path = path.strip_prefix("sudoku/").unwrap_or(path);
    let (marker, payload) = MARKERS
        .iter()
        .find_map(|it| Some((it, path.strip_prefix(it)?)))?;
    (marker.ends_with('=') || payload.len() >= SHORTEST_PAYLOAD).then(|| text.len() - payload.len())
}

/// What follows the host, if the text starts with an address on one of these sites or below it.
fn path_on<'a>(text: &'a str, sites: &[&str]) -> Option<&'a str> {
    let text = text.trim_start_matches(is_wrapping);
    let schemeless = match text.split_once(":/") {
        Some((scheme, rest)) if scheme.len() <= "https".len() => rest.trim_start_matches('/'),
        _ => text,
    };
    let (host, path) = schemeless.split_at(schemeless.find(['/', '?'])?);
    let host = format!(".{}", host.to_ascii_lowercase());
    let is_on = |site: &&str| {
        host.strip_suffix(site)
            .is_some_and(|sub| sub.ends_with('.'))
    };
    (sites.iter().any(is_on) && !host.contains(' ')).then_some(path)
}
