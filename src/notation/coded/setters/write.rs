//! A board as a SudokuPad address with an f-puzzles payload. It is read back, so that nothing is lost unnoticed.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use super::captions::{Look, look, with_captions};
use super::draft::{Point, SIDES, box_labels, usual_height, windows};
use super::fpuzzles::{Form, KEYS, REMARKS, SLANTS};
use super::packing::pack;
use crate::error::{Error, Result};
use crate::grid::{Board, Cage, Cell, Constraint, Layout, Order, Regions, Rule, Shape};
use crate::notation::Options;

const ADDRESS: &str = "https://sudokupad.app/fpuzzles";

pub fn to_link(board: &Board) -> Result<String> {
    let layout = board.layout();
    let mut page = Page {
        layout,
        puzzle: outline(board),
        taken: HashSet::new(),
    };
    page.add_layout(board);
    // A clue that reads the same from both ends gives way to one that does not.
    let mut rules = Vec::from_iter(layout.rules().iter().zip(0..));
    rules.sort_by_key(|(rule, _)| rule.id() != "x_sum");
    rules
        .into_iter()
        .try_for_each(|(rule, place)| page.add_rule(rule, place))?;
    page.add_extremes();
    let link = format!("{ADDRESS}{}", pack(&page.puzzle.to_string()));
    let read = super::read(&link, &Options::default()).expect("it has a payload");
    let read = read.map_err(|why| refusal(&format!("this board ({})", why.cause())))?;
    let normal =
        |board: &Board| BTreeSet::from_iter(board.layout().rules().iter().map(Rule::normal));
    match normal(board).symmetric_difference(&normal(&read)).next() {
        Some(rule) => Err(inexpressible(rule, layout)),
        None if read != *board => Err(refusal("a cell with no digit left to it")),
        None => Ok(link),
    }
}

fn refusal(what: &str) -> Error {
    Error::Invalid(format!(
        "a link cannot hold {what}: save the board as JSON, which holds everything"
    ))
}

fn inexpressible(rule: &Rule, layout: &Layout) -> Error {
    let name = rule
        .constraint()
        .map_or(format!("this {}", rule.id()), |it| it.name(layout));
    let why = match rule.id() {
        "greater_than" => "has only cells that are above or below all their neighbours",
        "no_difference" | "no_ratio" | "no_sum" => {
            "has only \"all white dots\", \"all black dots\" and \"all X and V are given\", which spare just the marked pairs"
        }
        id if id == "arrow" || KEYS.iter().any(|row| row.1 == id) => {
            "cannot state it with these cells and this number"
        }
        _ => "has no such rule",
    };
    refusal(&format!("{name} (type {}), as f-puzzles {why}", rule.id()))
}

/// The cells and the text.
fn outline(board: &Board) -> Value {
    let layout = board.layout();
    let usual = box_labels(layout.size(), usual_height(layout.size()));
    let square = |cell: Cell| {
        let mut square = json!({});
        let region = layout.number(layout.units_of(cell)[2]);
        let allowed = Some(board.allowed(cell)).filter(|&it| it != layout.digits());
        // SudokuPad shows centre marks, and not given ones.
        let shown = if board.has_struck() {
            Some(board.notes(cell))
        } else {
            allowed
        };
        for (key, marks) in [("givenPencilMarks", allowed), ("centerPencilMarks", shown)] {
            if let Some(marks) = marks.filter(|marks| !marks.is_empty()) {
                square[key] = marks.iter().collect();
            }
        }
        for (key, value, is_needed) in [
            ("value", board.digit(cell).into(), board.digit(cell) != 0),
            ("given", true.into(), board.given(cell) != 0),
            ("region", region.into(), region != usual[cell.index()]),
        ] {
            if is_needed {
                square[key] = value;
            }
        }
        square
    };
    json!({
        "size": layout.size(),
        "ruleset": with_captions(board.instructions(), layout),
        "grid": layout.by_rows(square),
    })
}

struct Page<'a> {
    layout: &'a Layout,
    puzzle: Value,
    /// The places outside the grid that have a clue.
    taken: HashSet<Point>,
}

impl Page<'_> {
    fn push(&mut self, key: &str, item: Value) {
        match self.puzzle[key].as_array_mut() {
            Some(items) => items.push(item),
            None => self.puzzle[key] = json!([item]),
        }
    }

    fn point(&self, cell: Cell) -> Point {
        let (row, column) = self.layout.position(cell);
        (row as i32, column as i32)
    }

    fn names(&self, cells: &[Cell]) -> Value {
        cells.iter().map(|&cell| name(self.point(cell))).collect()
    }

    /// In rows and in columns.
    fn distance(&self, one: Cell, other: Cell) -> Point {
        let (one, other) = (self.point(one), self.point(other));
        ((one.0 - other.0).abs(), (one.1 - other.1).abs())
    }

    /// Whether a line through these cells passes over no other.
    fn is_unbroken(&self, cells: &[Cell]) -> bool {
        cells
            .windows(2)
            .all(|pair| matches!(self.distance(pair[0], pair[1]), (..=1, ..=1)))
    }

    fn add_layout(&mut self, board: &Board) {
        let (spec, size) = (self.layout.spec(), self.layout.size());
        for (key, is_unit) in ["diagonal-", "diagonal+"]
            .into_iter()
            .zip(self.layout.diagonals())
        {
            if is_unit {
                self.puzzle[key] = true.into();
            }
        }
        for window in windows()
            .iter()
            .filter_map(Rule::cage)
            .filter(|_| spec.windows)
        {
            self.push("extraregion", json!({ "cells": self.names(&window.cells) }));
        }
        let usual = usual_height(size);
        let remarks = [
            ("diagonals", spec.diagonals),
            ("windows", spec.windows),
            (
                "boxes",
                matches!(spec.regions, Regions::Boxes { height, .. } if height != usual),
            ),
            (
                "jigsaw",
                spec.regions == Regions::Jigsaw(box_labels(size, usual)),
            ),
            ("entries", board.has_entries()),
            ("notes", board.has_struck()),
        ];
        let remarks = Vec::from_iter(remarks.iter().filter(|it| it.1).map(|it| it.0)).join(" ");
        if !remarks.is_empty() {
            self.push(
                "cage",
                json!({ "cells": [], "value": format!("{REMARKS}: {remarks}") }),
            );
        }
    }

    /// One that has no key is left for the reading back to miss.
    fn add_rule(&mut self, rule: &Rule, place: usize) -> Result<()> {
        match rule {
            Rule::Cage(Cage { cells, sum }) => {
                let mut cage = json!({ "cells": self.names(cells) });
                sum.inspect(|sum| cage["value"] = sum.to_string().into());
                self.push("killercage", cage);
            }
            Rule::Diagonal(_) => {}
            Rule::Other(constraint) => {
                if let Some(why) = self.why_misleading(constraint) {
                    return Err(refusal(&format!(
                        "{}, as {why}",
                        constraint.name(self.layout)
                    )));
                }
                match KEYS.iter().find(|row| row.1 == rule.id()) {
                    Some(&(key, _, form)) => self.add_plain(key, form, constraint, place),
                    None => self.add_special(constraint),
                }
            }
        }
        Ok(())
    }

    /// SudokuPad would draw these as other rules than they are.
    fn why_misleading(&self, rule: &Constraint) -> Option<&'static str> {
        let is_line = matches!(rule.kind.cells, Shape::Path | Shape::Walk);
        if rule.kind.cells == Shape::Two
            && !matches!(self.distance(rule.cells[0], rule.cells[1]), (0, 1) | (1, 0))
        {
            Some("its cells do not share a side")
        } else if is_line && !self.is_unbroken(&rule.cells)
            || rule.kind.id == "arrow" && !self.is_unbroken(&self.shaft(rule))
        {
            Some("its cells are not listed so that each touches the next")
        } else {
            None
        }
    }

    /// An arrow's cells, after the cell of its circle that it leaves from.
    fn shaft(&self, arrow: &Constraint) -> Vec<Cell> {
        let nearness = |&&cell: &&Cell| {
            let (rows, columns) = self.distance(cell, arrow.cells[0]);
            rows + columns
        };
        arrow
            .others
            .iter()
            .min_by_key(nearness)
            .into_iter()
            .chain(&arrow.cells)
            .copied()
            .collect()
    }

    fn add_plain(&mut self, key: &str, form: Form, rule: &Constraint, place: usize) {
        let mut item = match form {
            Form::Flag => return self.puzzle[key] = true.into(),
            Form::EachCell => return self.add_each_cell(key, rule, place),
            Form::Lines => json!({ "lines": [self.names(&rule.cells)] }),
            Form::Cells => json!({ "cells": self.names(&rule.cells) }),
            Form::Outside => json!({ "cell": name(self.outside(rule).0) }),
        };
        // A dot shows its number, and no reader heeds that of a lockout line.
        if let Some((_, usual)) = rule.kind.number
            && !(form == Form::Cells && usual == Some(rule.number) || key == "lockout")
        {
            item["value"] = rule.number.to_string().into();
        }
        if let Some(look) = look(rule, self.layout) {
            self.add_drawing(&look, rule, &item);
        }
        self.push(key, item);
    }

    /// The cells of a second rule of the type are marked, so that the two are not read as one.
    fn add_each_cell(&mut self, key: &str, rule: &Constraint, place: usize) {
        let is_first = self.puzzle.get(key).is_none();
        for &cell in &rule.cells {
            let cell = name(self.point(cell));
            self.push(
                key,
                if is_first {
                    json!({ "cell": cell })
                } else {
                    json!({ "cell": cell, "set": place })
                },
            );
        }
    }

    fn add_special(&mut self, rule: &Constraint) {
        let cells = self.names(&rule.cells);
        let (key, item) = match (rule.kind.id, rule.number) {
            ("arrow", _) => (
                "arrow",
                json!({ "lines": [self.names(&self.shaft(rule))], "cells": self.names(&rule.others) }),
            ),
            ("xv", sum) => (
                "xv",
                json!({ "cells": cells, "value": if sum == 5 { "V" } else { "X" } }),
            ),
            ("quadruple", _) => (
                "quadruple",
                json!({ "cells": cells, "values": rule.digits }),
            ),
            ("clone", _) => (
                "clone",
                json!({ "cells": cells, "cloneCells": self.names(&rule.others) }),
            ),
            ("little_killer", sum) => {
                let (place, step, cells) = self.outside(rule);
                let direction = SLANTS
                    .iter()
                    .find(|slant| slant.1 == step)
                    .map(|slant| slant.0);
                let item = json!({ "cell": name(place), "cells": cells, "direction": direction, "value": sum.to_string() });
                ("littlekillersum", item)
            }
            ("no_difference", 1) => return self.puzzle["nonconsecutive"] = true.into(),
            ("no_ratio", _) => ("negative", "ratio".into()),
            ("no_sum", 5) => ("negative", "xv".into()),
            _ => return,
        };
        if key != "negative"
            || !self.puzzle[key]
                .as_array()
                .is_some_and(|it| it.contains(&item))
        {
            self.push(key, item);
        }
    }

    /// Where a clue stands, the step from there into the grid, and its cells from that end.
    fn outside(&mut self, rule: &Constraint) -> (Point, Point, Value) {
        let (down, across) = rule
            .heading(self.layout)
            .expect("the layout has checked it");
        let before = |cell, (down, across): Point| {
            let (row, column) = self.point(cell);
            (row - down, column - across)
        };
        let (mut cells, mut step) = (rule.cells.clone(), (down, across));
        if rule.kind.order != Order::Fixed && self.taken.contains(&before(cells[0], step)) {
            cells.reverse();
            step = (-down, -across);
        }
        let place = before(cells[0], step);
        self.taken.insert(place);
        (place, step, self.names(&cells))
    }

    fn add_drawing(&mut self, look: &Look, rule: &Constraint, item: &Value) {
        let (colour, last) = (look.colour, rule.cells.len() - 1);
        let end = |place: usize, fill, width: f64, angle| {
            let cells = self.names(&rule.cells[place..=place]);
            json!({ "cells": cells, "baseC": fill, "outlineC": colour, "fontC": colour, "width": width, "height": width, "angle": angle })
        };
        let text = |value: &Value, size: f64| json!({ "cells": [item["cell"]], "value": value, "fontC": colour, "size": size });
        let mut shapes = match rule.kind.id {
            "x_sum" => vec![
                ("text", text(&"◯".into(), 1.2)),
                ("text", text(&item["value"], 0.7)),
            ],
            "row_index" | "column_index" => vec![(
                "cage",
                json!({ "cells": item["cells"], "outlineC": colour, "fontC": colour }),
            )],
            "slow_thermo" => vec![("circle", end(0, colour, 0.8, 0))],
            "double_arrow" => [0, last]
                .map(|at| ("circle", end(at, "#FFFFFF", 0.8, 0)))
                .into(),
            "lockout" => [0, last]
                .map(|at| ("rectangle", end(at, "#FFFFFF", 0.6, 45)))
                .into(),
            _ => Vec::new(),
        };
        if let Some(lines) = item.get("lines") {
            shapes.push((
                "line",
                json!({ "lines": lines, "outlineC": colour, "width": 0.3 }),
            ));
        }
        for (key, mut shape) in shapes {
            shape["fromConstraint"] = look.tag.into();
            self.push(key, shape);
        }
    }

    /// The inequalities as maximum cells, minimum cells or both, whichever states them all with the fewest.
    fn add_extremes(&mut self) {
        let rules = self.layout.rules().iter().filter_map(Rule::constraint);
        let signs = rules
            .filter(|rule| rule.kind.id == "greater_than")
            .map(|rule| [rule.cells[0], rule.cells[1]]);
        let signs = BTreeSet::from_iter(signs);
        if signs.is_empty() {
            return;
        }
        let [larger, smaller] = [0, 1].map(|side| self.extremes(&signs, side));
        let none = BTreeSet::new();
        let mut ways = [[&larger, &none], [&none, &smaller], [&larger, &smaller]];
        ways.sort_by_key(|[larger, smaller]| larger.len() + smaller.len());
        let states_all = |way: &[&BTreeSet<Cell>; 2]| {
            signs
                .iter()
                .all(|sign| (0..2).any(|side| way[side].contains(&sign[side])))
        };
        let way = ways
            .into_iter()
            .find(states_all)
            .unwrap_or([&larger, &smaller]);
        for (key, cells) in ["maximum", "minimum"].into_iter().zip(way) {
            for &cell in cells {
                self.push(key, json!({ "cell": name(self.point(cell)) }));
            }
        }
    }

    /// The most cells such that each is at this `side` of a sign with every neighbour that is not among them.
    fn extremes(&self, signs: &BTreeSet<[Cell; 2]>, side: usize) -> BTreeSet<Cell> {
        let mut cells = BTreeSet::from_iter(self.layout.cells());
        signs
            .iter()
            .for_each(|sign| _ = cells.remove(&sign[1 - side]));
        let neighbours = |cell| {
            let (row, column) = self.point(cell);
            SIDES.into_iter().flat_map(move |(down, across)| {
                self.layout
                    .checked_cell((row + down).into(), (column + across).into())
            })
        };
        let has_sign = |cell, other| signs.contains(&[[cell, other], [other, cell]][side]);
        while let Some(&stray) = cells
            .iter()
            .find(|&&cell| neighbours(cell).any(|it| !cells.contains(&it) && !has_sign(cell, it)))
        {
            cells.remove(&stray);
        }
        cells
    }
}

fn name((row, column): Point) -> String {
    format!("R{}C{}", row + 1, column + 1)
}
