//! JSON as editors write it, where a number may be a string and an unused field may be anything empty.

use std::borrow::Cow;

use serde_json::Value;

use super::{NAME, damaged, unsupported};
use crate::error::Result;
use crate::notation::characters::quoted;

pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        _ => true,
    }
}

pub fn list(value: &Value) -> Result<&[Value]> {
    match value {
        Value::Array(items) => Ok(items),
        _ if is_set(value) => Err(damaged(NAME)),
        _ => Ok(&[]),
    }
}

pub fn each<'a, T>(value: &'a Value, read: impl Fn(&'a Value) -> Result<T>) -> Result<Vec<T>> {
    list(value)?.iter().map(read).collect()
}

/// A list of texts is their lines.
pub fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        Value::Array(lines) => Vec::from_iter(lines.iter().map(text)).join("\n").into(),
        other => other.to_string().into(),
    }
}

/// A number that the format needs, such as a size or a cell's.
pub fn index(value: &Value) -> Result<i32> {
    let number = text(value).trim().parse::<u16>();
    number.map(i32::from).map_err(|_| damaged(NAME))
}

/// The number of a clue, if it has one. Any other label, such as `<10`, stands for a rule of the setter's own.
pub fn clue(value: &Value, noun: &str) -> Result<Option<i32>> {
    let refusal = |_| unsupported(format!("the label {} on a {noun}", quoted(&text(value))));
    is_set(value)
        .then(|| index(value).map_err(refusal))
        .transpose()
}
