//! Rules as arguments, and as the objects of `sudoku_hint.rules`.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::errors::type_name;
use super::json;
use crate::grid::{CellSpec, Layout, MOST_RULES, Rule, RuleSpec};

/// The layout with these rules after its own: objects with `to_dict`, or dicts.
pub fn added(layout: &Layout, rules: &Bound<PyAny>) -> PyResult<Layout> {
    let is_one = rules.is_instance_of::<PyDict>() || rules.is_instance_of::<PyString>();
    let Some(items) = rules.try_iter().ok().filter(|_| !is_one) else {
        let found = type_name(rules);
        let cause = format!(
            "rules must be a list of rules, not {found}: for example [Cage([\"r1c1\", \"r1c2\"], sum=3)]"
        );
        return Err(PyTypeError::new_err(cause));
    };
    let (mut grid, mut built) = (layout.clone(), layout.rules().to_vec());
    for (number, item) in (1..).zip(items.take(MOST_RULES + 1)) {
        let item = item?;
        let rule = match plain_cage(&item) {
            Some(spec) => spec.build(&grid)?,
            None => {
                let plain = rules
                    .py()
                    .import("sudoku_hint.rules")?
                    .call_method1("_plain", (item,))?;
                let value = json::from_python(&plain)?;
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
            .filter(|sum| !sum.is_instance_of::<pyo3::types::PyBool>())?
            .extract()
            .ok()?,
    })
}

pub fn objects<'py>(py: Python<'py>, layout: &Layout) -> PyResult<Bound<'py, PyAny>> {
    let plain = json::to_python(py, &layout.rules_to_json())?;
    py.import("sudoku_hint.rules")?
        .call_method1("_from_dicts", (plain,))
}
