//! A rule of the table as one word: its type, and then its fields in their order with colons between them.
//!
//! ```text
//!   thermo=r1c1+r1c2+r1c3     arrow=r1c1:r1c2+r1c3     sum=r1c1+r1c2:12     no_sum=5:r1c1-r1c2+r4c4-r5c4     anti_king
//! ```

use serde_json::{Value, json};

use crate::grid::{CellSpec, Constraint, KINDS, Kind, Layout, Shape};

/// The plain form, if the word is meant as a rule. A wrong type or field is left for the table's checks to name.
pub fn parse(word: &str) -> Option<Value> {
    let (name, fields) = word.split_once(['=', ':']).unwrap_or((word, ""));
    let id = name.to_ascii_lowercase().replace('-', "_");
    let is_assigned = word[name.len()..].starts_with('=');
    let starts_with_cell = fields.split(['+', ':']).next().is_some_and(is_cell);
    let Some(kind) = Kind::named(&id) else {
        let is_name = id.len() > 1
            && id
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        return (is_name && is_assigned && starts_with_cell).then(|| json!({ "type": id }));
    };
    // `Thermo`, `Anti-Knight` and `Sum: 45` are titles.
    if !(starts_with_cell || name == id && (kind.cells == Shape::Global || is_assigned)) {
        return None;
    }
    let mut plain = json!({ "type": id });
    let names = kind.fields().into_iter().chain(["further text"]);
    for (name, text) in names
        .zip(fields.split(':'))
        .filter(|(_, text)| !text.is_empty())
    {
        let parts = text.split('+');
        plain[name] = match name {
            "cells" | "circle" | "other" => parts.collect(),
            "except" => parts
                .map(|pair| Value::from_iter(pair.split('-')))
                .collect(),
            "digits" => parts.map(number).collect(),
            _ => number(text),
        };
    }
    Some(plain)
}

/// Whether a line of these words starts with a rule, so that it must not pass for a title even if the rest is wrong.
pub fn starts_line(words: &[String]) -> bool {
    let is_rule = |word: &String| parse(word).is_some();
    is_rule(&words[0]) && (words[0].contains(['=', ':']) || words.iter().all(is_rule))
}

/// Whether a line starts with the type of a rule that needs no fields.
pub fn may_be_bare(line: &str) -> bool {
    KINDS
        .iter()
        .any(|kind| kind.cells == Shape::Global && line.starts_with(kind.id))
}

fn is_cell(name: &str) -> bool {
    CellSpec::Name(name.into()).position().is_some()
}

fn number(text: &str) -> Value {
    text.parse::<i64>().map_or(text.into(), Value::from)
}

/// The usual number is left out where nothing follows it, unless it is the only field.
pub fn to_item(rule: &Constraint, layout: &Layout) -> String {
    let plain = rule.to_json_with(|cell| layout.cell_name(cell).into());
    let mut fields = Vec::from_iter(
        rule.kind
            .fields()
            .iter()
            .map(|name| spelled(&plain[name], "+")),
    );
    fields.retain(|text| !text.is_empty());
    if rule.kind.cells != Shape::Global
        && rule
            .kind
            .number
            .is_some_and(|(_, usual)| usual == Some(rule.number))
    {
        fields.pop();
    }
    match fields.is_empty() {
        true => rule.kind.id.into(),
        false => format!("{}={}", rule.kind.id, fields.join(":")),
    }
}

fn spelled(field: &Value, separator: &str) -> String {
    match field {
        Value::Array(items) => {
            Vec::from_iter(items.iter().map(|item| spelled(item, "-"))).join(separator)
        }
        Value::String(name) => name.clone(),
        number => number.to_string(),
    }
}
