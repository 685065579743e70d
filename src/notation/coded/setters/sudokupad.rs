//! SudokuPad's own format. Only givens, regions, cages and a few flags have a meaning: every other rule is a drawing.

use serde_json::Value;

use super::draft::{Draft, Role};
use super::fpuzzles::{read_metadata, read_named};
use super::values::{clue, each, is_set, list, text};
use super::{NAME, damaged, unsupported};
use crate::error::Result;
use crate::grid::Cell;
use crate::notation::characters::quoted;

/// The keys that are read, each with its short form.
const SHORT_KEYS: [(&str, &str); 14] = [
    ("cells", "ce"),
    ("regions", "re"),
    ("cages", "ca"),
    ("lines", "l"),
    ("arrows", "a"),
    ("overlays", "o"),
    ("underlays", "u"),
    ("value", "v"),
    ("wayPoints", "wp"),
    ("center", "ct"),
    ("width", "w"),
    ("title", "t"),
    ("cellSize", "cs"),
    ("videos", "vd"),
];

fn field<'a>(object: &'a Value, key: &str) -> &'a Value {
    let short = SHORT_KEYS.iter().find(|(long, _)| *long == key);
    short
        .and_then(|(_, short)| object.get(short))
        .unwrap_or(&object[key])
}

pub fn read(puzzle: &Value) -> Result<Draft> {
    let mut draft = grid(puzzle)?;
    draft.draws_its_rules = true;
    for (key, value) in puzzle.as_object().into_iter().flatten() {
        let long = SHORT_KEYS.iter().find(|(_, short)| short == key);
        match long.map_or(key.as_str(), |(long, _)| long) {
            "foglight" | "fogofwar" | "triggereffect" => return Err(unsupported("fog")),
            _ if !is_set(value) => {}
            "cells" | "regions" | "cellSize" | "videos" | "settings" | "id" => {}
            "cages" => read_cages(&mut draft, list(value)?)?,
            "metadata" | "metaData" => {
                for (name, value) in value.as_object().into_iter().flatten() {
                    read_named(&mut draft, name, value)?;
                }
            }
            "global" => {
                for name in list(value)? {
                    read_named(&mut draft, &text(name), &true.into())?;
                }
            }
            key @ ("lines" | "arrows" | "overlays" | "underlays") => {
                list(value)?
                    .iter()
                    .for_each(|shape| read_shape(&mut draft, key, shape));
            }
            key if key == "rules" || !(value.is_array() || value.is_object()) => {
                read_named(&mut draft, key, value)?
            }
            "solution" => draft.set_solution(value),
            key => return Err(unsupported(format!("the rule {}", quoted(key)))),
        }
    }
    Ok(draft)
}

fn grid(puzzle: &Value) -> Result<Draft> {
    let rows = each(field(puzzle, "cells"), list)?;
    let width = rows
        .iter()
        .map(|row| row.len())
        .find(|&width| width != rows.len());
    let mut draft = Draft::new(rows.len(), width.unwrap_or(rows.len()))?;
    for (at, cell) in rows.into_iter().flatten().enumerate() {
        let value = field(cell, "value");
        draft.givens.push(if is_set(value) {
            draft.digit(value)?
        } else {
            0
        });
        if is_set(&cell["pencilMarks"]) || is_set(&cell["centremarks"]) {
            draft.draw("a pencil mark", vec![Cell::new(at)], Role::Unexplained);
        }
    }
    let mut labels = vec![None; draft.cell_count()];
    for (label, region) in list(field(puzzle, "regions"))?.iter().enumerate() {
        for cell in cells(&draft, region)? {
            if labels[cell.index()].replace(label).is_some() {
                return Err(unsupported("a cell in two regions"));
            }
        }
    }
    draft.regions = labels.into_iter().flatten().collect();
    Ok(draft)
}

/// Older puzzles say of no cage that its digits differ. Where some do, or one has colours of its own, it is a drawing.
fn read_cages(draft: &mut Draft, cages: &[Value]) -> Result<()> {
    let says_unique = cages
        .iter()
        .any(|cage| cage["unique"] == true && cage["hidden"] != true);
    for cage in cages {
        let label = field(cage, "value");
        if read_metadata(draft, &text(label))? {
            continue;
        }
        let cells = cells(draft, field(cage, "cells"))?;
        let is_styled = ["outlineC", "style"]
            .iter()
            .any(|key| is_set(&cage[key]) && cage[key] != "killer");
        let is_hidden = cage["hidden"] == true;
        match cage["unique"].as_bool() {
            _ if cells.is_empty() => {}
            Some(true) if is_hidden && !is_set(label) && is_unit(draft, &cells) => {}
            Some(false) if is_set(&cage["sum"]) => {
                draft.add("sum", cells, clue(&cage["sum"], "cage")?)?
            }
            Some(false) | None if is_hidden && !is_set(label) => {}
            Some(false) => draft.draw("a cage", cells, Draft::role_with(label)),
            None if says_unique || is_styled => {
                draft.draw("a cage", cells, Draft::role_with(label))
            }
            _ => draft.add_cage(cells, clue(label, "cage")?.or(clue(&cage["sum"], "cage")?))?,
        }
    }
    Ok(())
}

/// Editors state rows, columns and boxes again as hidden cages.
fn is_unit(draft: &Draft, cells: &[Cell]) -> bool {
    let keys = |&cell: &Cell| {
        let (row, column) = draft.point(cell);
        [
            row as usize,
            column as usize,
            draft
                .regions
                .get(cell.index())
                .copied()
                .unwrap_or(cell.index()),
        ]
    };
    (0..3).any(|way| {
        cells
            .iter()
            .all(|cell| keys(cell)[way] == keys(&cells[0])[way])
    })
}

fn read_shape(draft: &mut Draft, key: &str, shape: &Value) {
    let place = field(shape, "wayPoints")
        .get(0)
        .unwrap_or(field(shape, "center"));
    let cells = Vec::from_iter(cell(draft, place));
    match key {
        _ if !is_set(shape) => {}
        "underlays" if field(shape, "width") == 1 && !cells.is_empty() => {
            draft.draw("a coloured cell", cells, Role::Colour)
        }
        "lines" => draft.draw("a line", cells, Role::Unexplained),
        "arrows" => draft.draw("an arrow", cells, Role::Unexplained),
        _ => draft.draw("a shape", cells, Role::Unexplained),
    }
}

fn cell(draft: &Draft, place: &Value) -> Result<Cell> {
    let at = |index: usize| place[index].as_f64().map(|at| at.floor() as i32);
    draft.cell(at(0).zip(at(1)).ok_or_else(|| damaged(NAME))?)
}

fn cells(draft: &Draft, places: &Value) -> Result<Vec<Cell>> {
    each(places, |place| cell(draft, place))
}
