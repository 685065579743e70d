//! One rule of a type in the table: its fields, their plain form, and the checks on them.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::CellSpec;
use super::kinds::{Kind, Order, Others, Shape};
use crate::error::{Error, Result};
use crate::grid::{Cell, Digit, Layout, MAX_SIZE};

/// Above the total of the largest grid.
const LARGEST_NUMBER: i64 = 9999;
/// A walk may visit each cell of the largest grid several times.
const MOST_CELLS: usize = 4 * MAX_SIZE * MAX_SIZE;

/// The fields that its kind lacks are empty, or 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint {
    pub kind: &'static Kind,
    pub cells: Vec<Cell>,
    pub others: Vec<Cell>,
    pub number: i32,
    pub digits: Vec<Digit>,
}

impl Constraint {
    /// For a reader or a generator, which fills in the other fields. The layout checks them all.
    pub fn new(id: &str, cells: Vec<Cell>) -> Self {
        let kind = Kind::named(id).expect("the id is in the table");
        Self {
            kind,
            cells,
            others: Vec::new(),
            number: kind.number.and_then(|(_, default)| default).unwrap_or(0),
            digits: Vec::new(),
        }
    }

    pub(super) fn from_json(
        kind: &'static Kind,
        value: &Value,
        layout: &Layout,
        malformed: &dyn Fn(String) -> Error,
    ) -> Result<Self> {
        let fields = kind.fields();
        let mut keys = value.as_object().into_iter().flat_map(Map::keys);
        if let Some(key) = keys.find(|key| *key != "type" && !fields.contains(&key.as_str())) {
            let key = String::from_iter(key.chars().take(40));
            return Err(malformed(format!(
                "it has no field {key:?}, only {fields:?}"
            )));
        }
        let field = |name: &str| Field {
            name: name.into(),
            value: &value[name],
            malformed,
        };
        let on_grid = |specs: Vec<CellSpec>| CellSpec::on_grid(&specs, kind.noun, layout);
        let mut rule = Self::new(kind.id, Vec::new());
        if kind.cells != Shape::Global {
            rule.cells = on_grid(field("cells").read()?)?;
        }
        match kind.others.map(|others| (others, field(others.name()))) {
            None => {}
            Some((Others::Exceptions, field)) => {
                let pairs: Option<Vec<[CellSpec; 2]>> = field.read()?;
                rule.others = on_grid(pairs.unwrap_or_default().concat())?;
            }
            Some((Others::Circle, field)) => {
                let circle = field.read().map(|cell| vec![cell]);
                rule.others = on_grid(circle.or_else(|_| field.read())?)?;
            }
            Some((Others::Partners, field)) => rule.others = on_grid(field.read()?)?,
        }
        if let Some((name, default)) = kind.number
            && (default.is_none() || !value[name].is_null())
        {
            rule.number = field(name).read::<i64>()?.clamp(-1, LARGEST_NUMBER + 1) as i32;
        }
        if kind.has_digits {
            rule.digits = field("digits").read()?;
        }
        rule.check_fields(layout)?;
        Ok(rule)
    }

    pub(super) fn to_json(&self, layout: &Layout) -> Value {
        self.to_json_with(|cell| layout.cell_name(cell).into())
    }

    /// The plain form, with each cell as `name` has it.
    pub fn to_json_with(&self, name: impl Fn(Cell) -> Value) -> Value {
        let names = |cells: &[Cell]| Value::from_iter(cells.iter().copied().map(&name));
        let mut plain = json!({ "type": self.kind.id });
        for field in self.kind.fields() {
            plain[field] = match field {
                "cells" => names(&self.cells),
                "circle" | "other" => names(&self.others),
                "except" => self.others.chunks(2).map(names).collect(),
                "digits" => json!(self.digits),
                _ => json!(self.number),
            };
        }
        plain
    }

    pub(super) fn normalise(&mut self) {
        match self.kind.order {
            Order::Free => self.cells.sort_unstable(),
            Order::Reversible if self.cells.iter().rev().lt(&self.cells) => self.cells.reverse(),
            _ => {}
        }
        if self.kind.others == Some(Others::Exceptions) {
            let mut pairs = self.others.as_chunks::<2>().0.to_vec();
            pairs.iter_mut().for_each(|pair| pair.sort_unstable());
            pairs.sort_unstable();
            pairs.dedup();
            self.others = pairs.concat();
        }
        if self.kind.others == Some(Others::Partners) {
            let pairs = self.cells.iter().zip(&self.others);
            let pairs = BTreeSet::from_iter(pairs.map(|(&a, &b)| (a.min(b), a.max(b))));
            (self.cells, self.others) = pairs.into_iter().unzip();
        }
        self.digits.sort_unstable();
    }

    /// The cell by which it is known: its circle, or its first. A rule of the whole grid has none.
    pub fn head(&self) -> Option<Cell> {
        match self.kind.others {
            Some(Others::Circle) => self.others.first().or(self.cells.first()).copied(),
            _ => self.cells.first().copied(),
        }
    }

    /// As an error has it: `the thermometer at r1c1`.
    pub fn name(&self, layout: &Layout) -> String {
        match self.head() {
            Some(head) => format!("the {} at {}", self.kind.noun, layout.cell_name(head)),
            None => format!("the {}", self.kind.noun),
        }
    }

    /// Each cell with the next.
    pub fn steps(&self) -> Vec<[Cell; 2]> {
        Vec::from_iter(self.cells.windows(2).map(|pair| [pair[0], pair[1]]))
    }

    /// Each cell of the first half with the one as far from the other end.
    pub fn mirrored(&self) -> Vec<[Cell; 2]> {
        let pairs = self.cells.iter().zip(self.cells.iter().rev());
        Vec::from_iter(pairs.take(self.cells.len() / 2).map(|(&a, &b)| [a, b]))
    }

    pub(super) fn refusal(&self, layout: &Layout, why: &str) -> Error {
        Error::Parse(format!("{} {why}", self.name(layout)))
    }

    /// The checks that hold on a grid of any size.
    fn check_fields(&self, layout: &Layout) -> Result<()> {
        let refuse = |why: &str| Err(self.refusal(layout, why));
        let (count, others) = (self.cells.len(), self.others.len());
        let has = |count: usize| format!("has {count} cell{}", if count == 1 { "" } else { "s" });
        match self.kind.cells {
            Shape::Global => {}
            _ if count == 0 => return refuse("has no cells: give it some, or leave it out"),
            _ if count > MOST_CELLS => {
                return refuse(&format!("{}, and the most is {MOST_CELLS}", has(count)));
            }
            Shape::Two if count != 2 => return refuse(&format!("{}: give it two", has(count))),
            Shape::Path | Shape::Walk if count < 2 => {
                return refuse("has 1 cell: give it at least two");
            }
            Shape::Square if !is_square(&self.cells, layout) => {
                return refuse("is not on a square of cells: give it the four around one corner");
            }
            _ => {}
        }
        let mut named = self.cells.clone();
        match self.kind.others {
            Some(Others::Circle) if !(1..=3).contains(&others) => {
                return refuse(&format!(
                    "{} in its circle: give it one, or two or three for a pill",
                    has(others)
                ));
            }
            Some(Others::Circle) => named.extend(&self.others),
            Some(Others::Partners) if others != count => {
                return refuse(&format!(
                    "{}, and {others} in \"other\": give each one partner",
                    has(count)
                ));
            }
            _ => {}
        }
        named.sort_unstable();
        if let Some(twice) = named.windows(2).find(|pair| pair[0] == pair[1])
            && self.kind.cells != Shape::Walk
        {
            return refuse(&format!(
                "names {} twice: list each cell once",
                layout.cell_name(twice[0])
            ));
        }
        if let Some((name, _)) = self
            .kind
            .number
            .filter(|_| !(0..=LARGEST_NUMBER).contains(&self.number.into()))
        {
            return refuse(&format!(
                "has a {name} out of range: use 0 to {LARGEST_NUMBER}"
            ));
        }
        let is_digit = |&digit: &Digit| (1..=layout.size()).contains(&digit.into());
        if self.kind.has_digits
            && !((1..=count).contains(&self.digits.len()) && self.digits.iter().all(is_digit))
        {
            return refuse(&format!(
                "has the wrong digits: give one to four, each from 1 to {}",
                layout.size()
            ));
        }
        Ok(())
    }

    pub(super) fn check(&self, layout: &Layout) -> Result<()> {
        self.check_fields(layout)?;
        let why = match (self.kind.cells, self.heading(layout)) {
            (Shape::Line, Some((0, _) | (_, 0))) | (Shape::Slant, Some((-1 | 1, -1 | 1))) => {
                return Ok(());
            }
            (Shape::Line, _) => {
                "is not on a whole row or column: list all its cells, from the one nearest the clue"
            }
            (Shape::Slant, _) => {
                "is not on a whole diagonal: list its cells from edge to edge, or use the type sum"
            }
            _ => return Ok(()),
        };
        Err(self.refusal(layout, why))
    }

    /// The step in rows and columns from each cell to the next, if they run straight from edge to edge. A corner alone
    /// is a diagonal.
    pub fn heading(&self, layout: &Layout) -> Option<(i32, i32)> {
        let at = |&cell: &Cell| {
            let (row, column) = layout.position(cell);
            (row as i32, column as i32)
        };
        let (first, last) = (at(self.cells.first()?), at(self.cells.last()?));
        let inside = 0..layout.size() as i32;
        let is_off =
            |(row, column): (i32, i32)| !inside.contains(&row) || !inside.contains(&column);
        let fits = |&(down, across): &(i32, i32)| {
            let mut cells = self.cells.iter().zip(0..);
            cells.all(|(cell, far)| at(cell) == (first.0 + far * down, first.1 + far * across))
                && is_off((first.0 - down, first.1 - across))
                && is_off((last.0 + down, last.1 + across))
        };
        [
            (1, 1),
            (1, -1),
            (-1, 1),
            (-1, -1),
            (0, 1),
            (1, 0),
            (0, -1),
            (-1, 0),
        ]
        .into_iter()
        .find(fits)
    }
}

fn is_square(cells: &[Cell], layout: &Layout) -> bool {
    let mut places = Vec::from_iter(cells.iter().map(|&cell| layout.position(cell)));
    places.sort_unstable();
    let (row, column) = places[0];
    places
        == [
            (row, column),
            (row, column + 1),
            (row + 1, column),
            (row + 1, column + 1),
        ]
}

struct Field<'a> {
    name: String,
    value: &'a Value,
    malformed: &'a dyn Fn(String) -> Error,
}

impl<'a> Field<'a> {
    fn read<T: Deserialize<'a>>(&self) -> Result<T> {
        T::deserialize(self.value).map_err(|why| {
            (self.malformed)(match self.value {
                Value::Null => format!("it needs the field {:?}", self.name),
                _ => format!("in {:?}, {why}", self.name),
            })
        })
    }
}

impl Kind {
    /// Their names in the plain form.
    pub fn fields(&self) -> Vec<&'static str> {
        let others = |is_first: bool| {
            let others = self
                .others
                .filter(|&others| (others == Others::Circle) == is_first);
            others.map(Others::name)
        };
        let fields = [
            others(true),
            (self.cells != Shape::Global).then_some("cells"),
            self.number.map(|(name, _)| name),
            others(false),
            self.has_digits.then_some("digits"),
        ];
        fields.into_iter().flatten().collect()
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Kind {}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Kind {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(other.id)
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id)
    }
}
