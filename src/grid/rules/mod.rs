//! The rules that a puzzle adds to its grid, and their plain form: `{"type": "cage", "cells": ["r1c1"], "sum": 4}`.

mod cage;
mod compile;
mod constraint;
mod kinds;
mod primitives;
pub mod signs;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Cell, Layout};
use crate::error::{Error, Position, Result};

pub use cage::{Cage, Remainder};
pub use compile::{Compiled, Piece};
pub use constraint::Constraint;
pub use kinds::{KINDS, Kind, Order, Shape};
pub use primitives::{Cases, Linear, Primitive, Relation, Run};

/// More than the largest grid has cells, so that cages may overlap.
pub const MOST_RULES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    Cage(Cage),
    Diagonal(Direction),
    /// One of the [`KINDS`].
    Other(Constraint),
}

/// `Down` starts at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Down,
    Up,
}

/// A cage or a diagonal as it was stated, before it is checked against a grid.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum RuleSpec {
    Cage {
        cells: Vec<CellSpec>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sum: Option<i64>,
    },
    Diagonal {
        direction: Direction,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a cell is \"r1c2\", or (row, column) from 0")]
pub enum CellSpec {
    Name(String),
    At(i64, i64),
}

impl Rule {
    pub fn id(&self) -> &'static str {
        match self {
            Self::Cage(_) => "cage",
            Self::Diagonal(_) => "diagonal",
            Self::Other(constraint) => constraint.kind.id,
        }
    }

    pub fn cage(&self) -> Option<&Cage> {
        match self {
            Self::Cage(cage) => Some(cage),
            _ => None,
        }
    }

    pub fn constraint(&self) -> Option<&Constraint> {
        match self {
            Self::Other(constraint) => Some(constraint),
            _ => None,
        }
    }

    /// `number` counts from 1, and names the rule in an error.
    pub fn from_json(value: &Value, number: usize, layout: &Layout) -> Result<Self> {
        let Some(id) = value["type"].as_str() else {
            return Err(Error::Parse(format!(
                "rule {number} has no type: write it like {{\"type\": \"cage\", \"cells\": [\"r1c1\", \"r1c2\"], \"sum\": 3}}"
            )));
        };
        let malformed = |why: String| {
            Error::Parse(format!(
                "rule {number}, of the type {id}, is not well formed ({why})"
            ))
        };
        match Kind::named(id) {
            Some(kind) => Constraint::from_json(kind, value, layout, &malformed).map(Self::Other),
            None if matches!(id, "cage" | "diagonal") => RuleSpec::deserialize(value)
                .map_err(|why| malformed(why.to_string()))?
                .build(layout),
            None => Err(Error::Parse(format!(
                "rule {number} is of the type {:?}, which is not supported: without it the answer would be wrong, \
                 so use a puzzle whose types are among cage, diagonal, {}",
                String::from_iter(id.chars().take(40)),
                Vec::from_iter(KINDS.iter().map(|kind| kind.id)).join(", ")
            ))),
        }
    }

    pub fn to_json(&self, layout: &Layout) -> Value {
        let name = |&cell: &Cell| CellSpec::Name(layout.cell_name(cell));
        serde_json::json!(match *self {
            Self::Cage(Cage { ref cells, sum }) => RuleSpec::Cage {
                cells: cells.iter().map(name).collect(),
                sum: sum.map(i64::from),
            },
            Self::Diagonal(direction) => RuleSpec::Diagonal { direction },
            Self::Other(ref constraint) => return constraint.to_json(layout),
        })
    }

    /// The same for all ways to state it.
    pub fn normal(&self) -> Self {
        let mut rule = self.clone();
        match &mut rule {
            Self::Cage(cage) => cage.cells.sort_unstable(),
            Self::Diagonal(_) => {}
            Self::Other(constraint) => constraint.normalise(),
        }
        rule
    }
}

impl RuleSpec {
    pub fn build(&self, layout: &Layout) -> Result<Rule> {
        match *self {
            Self::Diagonal { direction } => Ok(Rule::Diagonal(direction)),
            Self::Cage { ref cells, sum } => {
                let cells = CellSpec::on_grid(cells, "cage", layout)?;
                let sum = sum.map(|sum| sum.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
                Ok(Rule::Cage(Cage { cells, sum }))
            }
        }
    }
}

impl CellSpec {
    /// The cells of a rule, which `noun` names in an error.
    fn on_grid(specs: &[Self], noun: &str, layout: &Layout) -> Result<Vec<Cell>> {
        let size = layout.size();
        let checked = |spec: &Self| match spec.position().filter(|at| at.0.max(at.1) < size) {
            Some((row, column)) => Ok(layout.cell(row, column)),
            None => Err(Error::Parse(format!(
                "the {noun} at {} has {}, which is not on the grid: use r1c1 to r{size}c{size}, \
                 or (0, 0) to ({last}, {last})",
                specs[0].shown(),
                spec.shown(),
                last = size - 1
            ))),
        };
        specs.iter().map(checked).collect()
    }

    pub fn position(&self) -> Option<Position> {
        match *self {
            Self::At(row, column) => Some((row.try_into().ok()?, column.try_into().ok()?)),
            Self::Name(ref name) => {
                let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
                let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
                Some((index(row)?, index(column)?))
            }
        }
    }

    fn shown(&self) -> String {
        match (self, self.position()) {
            (_, Some(position)) => crate::error::cell_name(position),
            (Self::At(row, column), None) => format!("({row}, {column})"),
            (Self::Name(name), None) => format!("{:?}", String::from_iter(name.chars().take(20))),
        }
    }
}
