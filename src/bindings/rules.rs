//! Rules as arguments, and as the objects of `sudoku_hint.rules`.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyMapping, PyString};
use serde_json::{Map, Value, json};

use super::errors::type_name;
use super::json;
use crate::Error;
use crate::grid::{
    CellSpec, KINDS, Kind, Layout, MAX_SIZE, MOST_RULES, Order, Rule, RuleSpec, Shape,
};

/// A list of pairs of `(row, column)`.
const DEEPEST: usize = 3;
/// Several times what a rule on the largest grid can hold.
const MOST_VALUES: usize = 50_000;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(_check_rule, module)?)?;
    module.add_function(wrap_pyfunction!(_rule_kinds, module)?)
}

/// For a rule that has no grid yet: its plain form as JSON, its fields with `[row, column]` for a cell, and a text that
/// is the same for all ways to state it.
#[pyfunction]
fn _check_rule<'py>(rule: &Bound<'py, PyAny>) -> PyResult<(String, Bound<'py, PyAny>, String)> {
    let largest = Layout::for_size(MAX_SIZE).expect("it has boxes");
    let checked = Rule::from_json(&plain(rule)?, 1, &largest)?;
    let constraint = checked
        .constraint()
        .ok_or_else(|| PyTypeError::new_err("this type has a class of its own"))?;
    let mut fields = constraint.to_json_with(|cell| json!(largest.position(cell)));
    fields
        .as_object_mut()
        .map(|fields| fields.shift_remove("type"));
    let [stated, normal] = [&checked, &checked.normal()].map(|it| it.to_json(&largest).to_string());
    Ok((stated, json::to_python(rule.py(), &fields)?, normal))
}

/// The table, from which the classes are written.
#[pyfunction]
fn _rule_kinds(py: Python) -> PyResult<Bound<PyAny>> {
    let described = |kind: &Kind| {
        json!({
            "type": kind.id,
            "noun": kind.noun,
            "fields": kind.fields(),
            "default": kind.number.and_then(|(_, default)| default),
            "cells": cells_wanted(kind),
        })
    };
    json::to_python(py, &Vec::from_iter(KINDS.iter().map(described)))
}

fn cells_wanted(kind: &Kind) -> Option<String> {
    let cells = match kind.cells {
        Shape::Global => return None,
        Shape::Any => "one or more",
        Shape::Two => "two",
        Shape::Path | Shape::Walk => "two or more",
        Shape::Square => "the four around a corner",
        Shape::Line => "a whole row or column",
        Shape::Slant => "a whole diagonal",
    };
    let order = match kind.order {
        Order::Fixed => "and their order matters",
        Order::Reversible => "from either end",
        Order::Free => "in any order",
    };
    Some(format!("{cells}, {order}"))
}

/// The items of `rules=`, and one more than the most if there are too many.
pub fn listed<'py>(rules: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_one = rules.is_instance_of::<PyDict>() || rules.is_instance_of::<PyString>();
    let Some(items) = rules.try_iter().ok().filter(|_| !is_one) else {
        let found = type_name(rules);
        let cause = format!(
            "rules must be a list of rules, not {found}: for example [Cage([\"r1c1\", \"r1c2\"], sum=3)]"
        );
        return Err(PyTypeError::new_err(cause));
    };
    items.take(MOST_RULES + 1).collect()
}

/// The layout that a dict of the type `regions` states, if its size has no usual one.
pub fn needed_layout(items: &[Bound<PyAny>]) -> PyResult<Option<Layout>> {
    for item in items.iter().filter_map(|item| item.cast::<PyDict>().ok()) {
        if item.contains(intern!(item.py(), "map"))? {
            let layout = Layout::CLASSIC
                .with_json_regions(&plain(item)?)
                .transpose()?;
            return Ok(layout.filter(|it| Layout::for_size(it.size()).is_none()));
        }
    }
    Ok(None)
}

/// The layout with these rules after its own: objects with `to_dict`, or dicts.
pub fn added(layout: &Layout, rules: &Bound<PyAny>) -> PyResult<Layout> {
    let (mut grid, mut built) = (layout.clone(), layout.rules().to_vec());
    for (number, item) in (1..).zip(&listed(rules)?) {
        let rule = match plain_cage(item) {
            Some(spec) => spec.build(&grid)?,
            None => {
                let value = plain(item)?;
                if value["type"] == "regions" {
                    grid = grid.bare().with_json_rules(&[value])?;
                    continue;
                }
                Rule::from_json(&value, number, &grid)?
            }
        };
        if !layout.rules().contains(&rule) {
            built.push(rule);
        }
    }
    Ok(grid.with_rules(built)?)
}

/// One item of `rules=`, as JSON has it.
fn plain(rule: &Bound<PyAny>) -> PyResult<Value> {
    let to_dict = intern!(rule.py(), "to_dict");
    let fields = match rule.cast::<PyMapping>() {
        Ok(fields) => fields.clone(),
        Err(_) if rule.hasattr(to_dict)? => rule.call_method0(to_dict)?.cast_into()?,
        Err(_) => {
            let found = type_name(rule);
            let cause = format!("a rule is an object of sudoku_hint.rules or a dict, not {found}");
            return Err(PyTypeError::new_err(cause));
        }
    };
    let (mut plain, mut room) = (Map::new(), MOST_VALUES);
    for field in fields.items()? {
        let (name, value): (String, Bound<PyAny>) = field.extract()?;
        plain.insert(name, value_of(&value, 0, &mut room)?);
    }
    Ok(plain.into())
}

/// Takes numpy's ints and any iterable, which `json` would not.
fn value_of(item: &Bound<PyAny>, depth: usize, room: &mut usize) -> PyResult<Value> {
    if depth > DEEPEST || *room == 0 {
        let cause = "a rule holds more than a grid has room for: give it a plain list of cells";
        return Err(Error::Parse(cause.into()).into());
    }
    *room -= 1;
    Ok(if let Ok(text) = item.cast::<PyString>() {
        text.to_string_lossy().into()
    } else if item.is_none() {
        Value::Null
    } else if let Ok(flag) = item.cast::<PyBool>() {
        flag.is_true().into()
    } else if let Ok(number) = item.cast::<PyFloat>() {
        // NaN would become null, and so the default.
        json!(number.value())
            .as_number()
            .map_or(number.to_string().into(), |it| it.clone().into())
    } else if !item.hasattr(intern!(item.py(), "__iter__"))? || item.is_instance_of::<PyBytes>() {
        item.extract::<i64>()?.into()
    } else {
        let values = item.try_iter()?.map(|it| value_of(&it?, depth + 1, room));
        values.collect::<PyResult<_>>()?
    })
}

/// The short cut for a `Cage`, or a dict that is plainly one. Anything else, every error included, goes through JSON.
fn plain_cage(item: &Bound<PyAny>) -> Option<RuleSpec> {
    let py = item.py();
    let (kind, cells, sum) = (
        intern!(py, "type"),
        intern!(py, "cells"),
        intern!(py, "sum"),
    );
    let field = |name| match item.cast::<PyDict>() {
        Ok(dict) => dict.get_item(name).ok()?.filter(|_| dict.len() == 3),
        Err(_) => item.getattr(name).ok(),
    };
    let cell = |cell: Bound<PyAny>| match cell.cast::<PyString>() {
        Ok(name) => Some(CellSpec::Name(name.to_str().ok()?.into())),
        Err(_) => cell
            .extract()
            .ok()
            .map(|(row, column)| CellSpec::At(row, column)),
    };
    field(kind).filter(|kind| kind.extract::<&str>().is_ok_and(|kind| kind == "cage"))?;
    let cells: Vec<Bound<PyAny>> = field(cells)?.extract().ok()?;
    Some(RuleSpec::Cage {
        cells: cells.into_iter().map(cell).collect::<Option<_>>()?,
        sum: field(sum)
            .filter(|sum| !sum.is_instance_of::<PyBool>())?
            .extract()
            .ok()?,
    })
}

pub fn objects<'py>(py: Python<'py>, layout: &Layout) -> PyResult<Bound<'py, PyAny>> {
    let plain = json::to_python(py, &layout.rules_to_json())?;
    // The package imports the classes only when they are asked for.
    py.import("sudoku_hint.rules")?;
    py.import("sudoku_hint._rules")?
        .call_method1("_from_dicts", (plain,))
}
