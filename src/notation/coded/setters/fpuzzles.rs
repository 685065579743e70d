//! The format of f-puzzles, with the keys that its user scripts add. Each rule has a key, and a cell is `"R1C1"`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::draft::{Draft, Point, Role, SIDES, box_labels, usual_height};
use super::values::{clue, each, index, is_set, list, text};
use super::{NAME, damaged, unsupported};
use crate::error::{Error, Result};
use crate::grid::{Cell, DigitSet, Direction, Kind, Rule};
use crate::notation::characters::quoted;

/// The name of the metadata in which `to_link` keeps its remarks.
pub const REMARKS: &str = "sudokuhint";
pub const SLANTS: [(&str, Point); 4] = [
    ("UL", (-1, -1)),
    ("UR", (-1, 1)),
    ("DL", (1, -1)),
    ("DR", (1, 1)),
];

/// What a key holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Flag,
    /// A list of `{lines, value}`.
    Lines,
    /// A list of `{cells, value}`.
    Cells,
    /// A list of `{cell}`, which are one rule.
    EachCell,
    /// A list of `{cell, value}`, with the cell outside the grid.
    Outside,
}

/// Each key that states one of our types as it is, and that type.
pub const KEYS: [(&str, &str, Form); 23] = [
    ("antiknight", "anti_knight", Form::Flag),
    ("antiking", "anti_king", Form::Flag),
    ("disjointgroups", "disjoint_groups", Form::Flag),
    ("thermometer", "thermo", Form::Lines),
    ("slowthermometer", "slow_thermo", Form::Lines),
    ("palindrome", "palindrome", Form::Lines),
    ("betweenline", "between", Form::Lines),
    ("renban", "renban", Form::Lines),
    ("whispers", "whisper", Form::Lines),
    ("regionsumline", "region_sum", Form::Lines),
    ("entropicline", "entropic", Form::Lines),
    ("modularline", "modular", Form::Lines),
    ("zipperline", "zipper", Form::Lines),
    ("doublearrow", "double_arrow", Form::Lines),
    ("lockout", "lockout", Form::Lines),
    ("difference", "difference", Form::Cells),
    ("ratio", "ratio", Form::Cells),
    ("columnindexer", "column_index", Form::Cells),
    ("rowindexer", "row_index", Form::Cells),
    ("even", "even", Form::EachCell),
    ("odd", "odd", Form::EachCell),
    ("sandwichsum", "sandwich", Form::Outside),
    ("xsum", "x_sum", Form::Outside),
];

/// These say nothing of the rules, or are read apart from the others.
const PASSED_OVER: [&str; 13] = [
    "size",
    "title",
    "author",
    "ruleset",
    "solution",
    "grid",
    "negative",
    "nonconsecutive",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "successMessage",
    "source",
];

pub fn read(puzzle: &Value) -> Result<Draft> {
    let mut draft = grid(&puzzle["grid"])?;
    if is_set(&puzzle["size"]) && index(&puzzle["size"])? != draft.size {
        return Err(damaged(NAME));
    }
    draft.prose = text(&puzzle["ruleset"]).into();
    draft.set_solution(&puzzle["solution"]);
    for (key, value) in puzzle.as_object().into_iter().flatten() {
        if is_set(value) && !PASSED_OVER.contains(&key.as_str()) {
            read_key(&mut draft, key, value)?;
        }
    }
    read_negatives(&mut draft, puzzle)?;
    Ok(draft)
}

fn grid(rows: &Value) -> Result<Draft> {
    let rows = each(rows, list)?;
    let size = rows.len();
    let width = rows
        .iter()
        .map(|row| row.len())
        .find(|&width| width != size);
    let mut draft = Draft::new(size, width.unwrap_or(size))?;
    let usual = box_labels(size, usual_height(size));
    for (at, cell) in rows.into_iter().flatten().enumerate() {
        let marks = |key: &str| each(&cell[key], |it| draft.digit(it)).map(DigitSet::from_iter);
        let (allowed, notes) = (marks("givenPencilMarks")?, marks("centerPencilMarks"));
        let value = draft.digit(&cell["value"]);
        draft.allowed.push(if allowed.is_empty() {
            DigitSet::all(size)
        } else {
            allowed
        });
        draft.notes.push(notes.unwrap_or_default());
        draft.entries.push(value.clone().unwrap_or(0));
        draft.givens.push(
            match is_set(&cell["given"]) && is_set(&cell["value"]) && cell["value"] != 0 {
                true => value?,
                false => 0,
            },
        );
        draft.regions.push(match cell.get("region") {
            None => usual[at],
            Some(Value::Null) => return Err(unsupported("a cell in no region")),
            Some(region) => index(region)? as usize,
        });
        if is_set(&cell["c"]) && cell["c"] != 0 || is_set(&cell["cArray"]) {
            draft.draw("a coloured cell", vec![Cell::new(at)], Role::Colour);
        }
    }
    Ok(draft)
}

fn read_key(draft: &mut Draft, key: &str, value: &Value) -> Result<()> {
    match (key, KEYS.iter().find(|row| row.0 == key)) {
        (_, Some(&(_, id, form))) => read_plain(draft, id, form, value),
        ("diagonal-", _) => draft.push(Rule::Diagonal(Direction::Down)),
        ("diagonal+", _) => draft.push(Rule::Diagonal(Direction::Up)),
        ("fogofwar" | "foglight", _) => Err(unsupported(format!("fog ({key})"))),
        ("minimum" | "maximum", _) => {
            let cells = each(value, |item| cell(draft, &item["cell"]))?;
            draft.add_extremes(&BTreeSet::from_iter(cells), key == "maximum")
        }
        _ => match value.as_array() {
            Some(items) => items
                .iter()
                .try_for_each(|item| read_item(draft, key, item)),
            None => Err(unknown(key)),
        },
    }
}

fn unknown(key: &str) -> Error {
    unsupported(format!("the rule {}", quoted(key)))
}

fn read_plain(draft: &mut Draft, id: &str, form: Form, value: &Value) -> Result<()> {
    if form == Form::Flag {
        return draft.add(id, Vec::new(), None);
    }
    let kind = Kind::named(id).expect("the id is in the table");
    let mut sets = BTreeMap::<_, BTreeSet<Cell>>::new();
    for item in list(value)? {
        let number = clue(&item["value"], kind.noun)?;
        if let (Some(number), None) = (number, kind.number) {
            return Err(unsupported(format!(
                "the number {number} on a {}",
                kind.noun
            )));
        }
        match form {
            Form::Lines => {
                for line in lines(draft, item)? {
                    draft.add_line(id, line, number.or(usual_gap(id, draft.size)))?;
                }
            }
            Form::Outside => draft.add(id, draft.ray(point(&item["cell"])?, &SIDES)?, number)?,
            Form::EachCell => {
                _ = sets
                    .entry(item["set"].as_u64())
                    .or_default()
                    .insert(cell(draft, &item["cell"])?)
            }
            _ => draft.add(id, cells(draft, &item["cells"])?, number)?,
        }
    }
    sets.into_values()
        .try_for_each(|cells| draft.add(id, Vec::from_iter(cells), None))
}

/// The difference of a line that states none.
pub fn usual_gap(id: &str, size: i32) -> Option<i32> {
    match id {
        "whisper" => Some((size + 1) / 2),
        "lockout" => Some(size / 2),
        _ => None,
    }
}

fn read_item(draft: &mut Draft, key: &str, item: &Value) -> Result<()> {
    let (own, label) = (cells(draft, &item["cells"]), &item["value"]);
    match key {
        "killercage" | "cage" if read_metadata(draft, &text(label))? => Ok(()),
        "killercage" | "extraregion" => draft.add_cage(own?, clue(label, "cage")?),
        "arrow" => draft.add_arrows(own?, lines(draft, item)?),
        "quadruple" => draft.add_quadruple(own?, each(&item["values"], |it| draft.digit(it))?),
        "clone" => draft.add_clone(own?, cells(draft, &item["cloneCells"])?),
        "xv" => {
            let sum = match text(label).to_uppercase().as_str() {
                "X" => Some(10),
                "V" => Some(5),
                _ => clue(label, "pair of cells")?,
            };
            draft.add("xv", own?, sum)
        }
        "littlekillersum" => {
            let step = SLANTS.iter().find(|(name, _)| item["direction"] == *name);
            let cells = match step {
                Some(&(_, step)) => draft.ray(point(&item["cell"])?, &[step])?,
                None => own.and_then(|own| {
                    (!own.is_empty())
                        .then_some(own)
                        .ok_or_else(|| damaged(NAME))
                })?,
            };
            draft.add("little_killer", cells, clue(label, "little killer")?)
        }
        "line" | "circle" | "rectangle" | "text" | "cage" => read_drawing(draft, key, item),
        _ => Err(unknown(key)),
    }
}

fn read_drawing(draft: &mut Draft, key: &str, item: &Value) -> Result<()> {
    let label = &item["value"];
    let tags = ["isNewConstraint", "fromConstraint", "fromRangskSolver"];
    let is_tagged = tags.iter().any(|tag| is_set(&item[tag]));
    let noun = match (key, is_set(label)) {
        ("text", false) => return Ok(()),
        ("text", true) => format!("the text {}", quoted(&text(label))),
        (_, true) => format!("a {key} labelled {}", quoted(&text(label))),
        (_, false) => format!("a {key}"),
    };
    for shape in list(&item["lines"])?
        .iter()
        .chain(item.get("cells"))
        .chain(item.get("cell"))
    {
        let names = shape
            .as_array()
            .map_or(std::slice::from_ref(shape), Vec::as_slice);
        let cells = names
            .iter()
            .filter_map(|name| cell(draft, name).ok())
            .collect();
        let role = if is_tagged {
            Role::Tagged
        } else {
            Draft::role_with(label)
        };
        if !names.is_empty() {
            draft.draw(&noun, cells, role);
        }
    }
    Ok(())
}

/// Whether a cage's label is `name: text`, which SudokuPad takes for metadata in both formats.
pub fn read_metadata(draft: &mut Draft, label: &str) -> Result<bool> {
    if ["FOW", "FOGLIGHT"]
        .iter()
        .any(|fog| label.eq_ignore_ascii_case(fog))
    {
        return Err(unsupported("fog"));
    }
    let is_name =
        |name: &str| name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let Some((name, value)) = label.split_once(':').filter(|(name, _)| is_name(name)) else {
        return Ok(false);
    };
    read_named(
        draft,
        name,
        &value.strip_prefix(' ').unwrap_or(value).into(),
    )?;
    Ok(true)
}

/// One item of metadata. A flag that is on is a rule, and other texts are titles and the like.
pub fn read_named(draft: &mut Draft, name: &str, value: &Value) -> Result<()> {
    let flag = KEYS.iter().find(|row| row.0 == name && row.2 == Form::Flag);
    match (name, flag) {
        _ if !is_set(value) || value == "false" => {}
        (_, Some((_, id, _))) if draft.of_types(&[id]).next().is_some() => {}
        (_, Some((_, id, _))) => draft.add(id, Vec::new(), None)?,
        ("rules", _) if draft.prose.is_empty() => draft.prose = text(value).into(),
        ("rules", _) => draft.prose.extend(["\n", &text(value)]),
        ("solution", _) => draft.set_solution(value),
        ("bgimage", _) => draft.draw("a background picture", Vec::new(), Role::Unexplained),
        ("foglight" | "fogofwar", _) => return Err(unsupported("fog")),
        (REMARKS, _) => draft.remarks = text(value).into(),
        _ if value == true || value == "true" => return Err(unknown(name)),
        _ => {}
    }
    Ok(())
}

/// A dot of either colour lifts both negative rules on dots. The one on ratios covers each ratio that a dot has.
fn read_negatives(draft: &mut Draft, puzzle: &Value) -> Result<()> {
    const DOTS: [&str; 2] = ["difference", "ratio"];
    if is_set(&puzzle["nonconsecutive"]) {
        draft.add_negative("no_difference", 1, &DOTS)?;
    }
    for name in list(&puzzle["negative"])?.iter().map(text) {
        match &*name {
            "ratio" => {
                let mut ratios =
                    BTreeSet::from_iter(draft.of_types(&["ratio"]).map(|dot| dot.number));
                ratios.extend(ratios.is_empty().then_some(2));
                ratios
                    .into_iter()
                    .try_for_each(|ratio| draft.add_negative("no_ratio", ratio, &DOTS))?;
            }
            "xv" => [5, 10]
                .into_iter()
                .try_for_each(|sum| draft.add_negative("no_sum", sum, &["xv"]))?,
            "foglight" => return Err(unsupported("fog")),
            other => return Err(unsupported(format!("the negative rule {}", quoted(other)))),
        }
    }
    Ok(())
}

fn point(name: &Value) -> Result<Point> {
    let name = text(name);
    let parts = name
        .strip_prefix(['R', 'r'])
        .and_then(|it| it.split_once(['C', 'c']));
    let (row, column) = parts.ok_or_else(|| damaged(NAME))?;
    Ok((index(&row.into())? - 1, index(&column.into())? - 1))
}

fn cell(draft: &Draft, name: &Value) -> Result<Cell> {
    draft.cell(point(name)?)
}

fn cells(draft: &Draft, names: &Value) -> Result<Vec<Cell>> {
    each(names, |name| cell(draft, name))
}

fn lines(draft: &Draft, item: &Value) -> Result<Vec<Vec<Cell>>> {
    each(&item["lines"], |line| cells(draft, line))
}
