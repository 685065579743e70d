//! SudokuPad's shortened JSON: bare keys and colours, single quotes, `t` and `f`, and nothing for `{}` in a list.

use std::str::Chars;

use serde_json::Value;

pub fn parse(text: &str) -> Option<Value> {
    let (mut json, mut rest) = (String::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let mut after = rest[first.len_utf8()..].chars();
        match first {
            '\'' | '"' => copy_string(first, &mut after, &mut json)?,
            ',' | ']' if json.ends_with(',') || first == ',' && json.ends_with('[') => {
                json.extend(['{', '}', first]);
            }
            _ if is_sign(first) => json.push(first),
            _ => {
                let (word, tail) = rest.split_at(rest.find(is_sign).unwrap_or(rest.len()));
                json += &bare(word.trim_end(), tail.starts_with(':')).to_string();
                after = tail.chars();
            }
        }
        rest = after.as_str().trim_start();
    }
    serde_json::from_str(&json).ok()
}

fn is_sign(sign: char) -> bool {
    "{}[],:".contains(sign)
}

fn bare(word: &str, is_key: bool) -> Value {
    match word {
        _ if is_key => word.into(),
        "t" => true.into(),
        "f" => false.into(),
        _ => serde_json::from_str(word).unwrap_or_else(|_| word.into()),
    }
}

fn copy_string(quote: char, text: &mut Chars, json: &mut String) -> Option<()> {
    json.push('"');
    loop {
        match text.next()? {
            sign if sign == quote => break,
            '"' => json.push_str("\\\""),
            '\\' => match text.next()? {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            sign => json.push(sign),
        }
    }
    json.push('"');
    Some(())
}
