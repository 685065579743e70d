//! What single characters mean.

use std::borrow::Cow;

const DOS_END_OF_FILE: char = '\u{1a}';

/// The blanks that also draw borders.
pub const BORDER_BLANKS: [&str; 3] = ["-", "_", "*"];

/// A blank other than `0` and `x`, which some grids use as symbols.
pub fn is_blank_mark(character: char) -> bool {
    matches!(character, '.' | '-' | '_' | '*')
}

/// A digit or a blank, as a grid of numbers writes them.
pub fn is_plain_cell(character: char) -> bool {
    character.is_ascii_digit() || is_blank_mark(character) || matches!(character, 'x' | 'X')
}

/// Stands between cells and is never one.
pub fn is_separator(character: char) -> bool {
    is_wrapping(character)
        || matches!(
            character,
            '|' | '!' | ':' | '+' | '=' | ',' | ';' | '/' | '\\'
        )
}

/// May surround a field.
pub fn is_wrapping(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>' | DOS_END_OF_FILE
        )
}

/// Turns full-width forms, typographic marks and box drawing into their ASCII likenesses.
pub fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.chars().filter_map(ascii_likeness).collect()
    }
}

pub fn ascii_likeness(character: char) -> Option<char> {
    Some(match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => return None,
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!'))?,
        '・' | '･' | '·' | '•' | '∙' | '⋅' => '.',
        '‐'..='―' | '−' => '-',
        '‘' | '’' | '“' | '”' => '"',
        '、' => ',',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        other => other,
    })
}

/// Text in quotes for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    quoted_within(text, 30)
}

pub fn quoted_within(text: &str, most: usize) -> String {
    let start: String = text.trim().chars().take(most).collect();
    let is_cut = start.len() < text.trim().len();
    let rest = if is_cut { "…" } else { "" };
    format!("'{}{rest}'", start.escape_debug())
}
