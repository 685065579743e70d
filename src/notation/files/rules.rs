//! Fields beside a puzzle that change its rules, and so must not be passed over.

use std::borrow::Cow;

use serde_json::Value;

use super::likeness::FEWEST_CELLS;
use super::source::ReadOptions;
use crate::error::{Error, Fix, Result};
use crate::grid::{Board, Layout, LayoutSpec, MAX_SIZE, Regions};
use crate::notation::characters::quoted;
use crate::notation::{Options, Row, split};

const REGIONS: &str = "regions";

/// How the names of such fields end, as in `killerCages` and `killer_cages`.
const ENDINGS: [&str; 7] = [
    "cages",
    "cage",
    "rules",
    "constraints",
    "thermos",
    "thermometers",
    "arrows",
];

pub fn is_rule(name: &str) -> bool {
    let ends_with = |ending: &&str| {
        let end = name.get(name.len().saturating_sub(ending.len())..);
        end.is_some_and(|end| end.eq_ignore_ascii_case(ending))
    };
    name.eq_ignore_ascii_case(REGIONS) || ENDINGS.iter().any(ends_with)
}

/// Reads a puzzle under the fields for which [`is_rule`] holds, each a name and its text.
pub fn read_under<'a>(
    fields: impl Iterator<Item = (&'a str, Cow<'a, str>)>,
    options: &ReadOptions,
    read: impl Fn(&Options) -> Row,
) -> Row {
    let (mut jigsaw, mut rules) = (None, Vec::new());
    for (name, text) in fields {
        if let Some(typed) = typed_rules(&text) {
            rules.extend(typed);
        } else if !name.eq_ignore_ascii_case(REGIONS) {
            // Whoever names the column has asked for that alone.
            if is_structured(&text) && options.column.is_none() {
                let cause = format!(
                    "{} holds rules in a form that cannot be read, which is any but \
                     [{{\"type\": \"cage\", \"cells\": [\"r1c1\"], \"sum\": 4}}]",
                    quoted(name)
                );
                let fix = Fix::Pass("column", "with the name of the givens to read them alone");
                return Row::Malformed(Error::Parse(cause).with(fix));
            }
        } else if text.len() >= FEWEST_CELLS {
            match with_regions(&text, &options.notation) {
                Ok(options) => jigsaw = Some(options),
                Err(error) => return Row::Malformed(error),
            }
        }
    }
    // A size such as 7×7 has no layout but its regions.
    if jigsaw.is_none() && options.notation.layout.is_none() {
        let regions = rules
            .iter()
            .find_map(|rule| Layout::CLASSIC.with_json_regions(rule)?.ok());
        let regions = regions.filter(|it| Layout::for_size(it.size()).is_none());
        jigsaw = regions.map(|layout| options.notation.on(layout));
    }
    let row = read(jigsaw.as_ref().unwrap_or(&options.notation));
    if rules.is_empty() {
        return row;
    }
    let ruled = |board: Board| {
        let layout = board.layout().with_json_rules(&rules)?;
        board.on(layout)
    };
    row.board()
        .map_or(Row::Missing, |board| board.and_then(ruled).into())
}

/// A list of rules that each name their type.
fn typed_rules(text: &str) -> Option<Vec<Value>> {
    let rules: Vec<Value> = serde_json::from_str(text).ok()?;
    rules
        .iter()
        .all(|rule| rule["type"].is_string())
        .then_some(rules)
}

/// Objects, or lists of lists, rather than prose or a list of sentences.
fn is_structured(text: &str) -> bool {
    text.strip_prefix(['[', '{'])
        .is_some_and(|inside| inside.contains(['[', '{']))
}

fn with_regions(labels: &str, options: &Options) -> Result<Options> {
    let mut labels = split::words(labels);
    if labels.len() <= MAX_SIZE {
        labels = split::packed(&labels);
    }
    labels.truncate(MAX_SIZE * MAX_SIZE + 1);
    let number = |label| labels.iter().position(|first| first == label);
    let spec = LayoutSpec {
        regions: Regions::Jigsaw(labels.iter().filter_map(number).collect()),
        ..options.layout.clone().unwrap_or_default().spec().clone()
    };
    let layout = Layout::new(spec).map_err(|error| Error::Parse(error.to_string()))?;
    Ok(Options {
        layout: Some(layout),
        ..options.clone()
    })
}
