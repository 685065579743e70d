//! How one rule shows on its grid, which its picture and its sentence must agree on.

use super::{Form, INK, PAPER, SLATE, Sign, Stroke};
use crate::grid::rules::kinds::{Order, Shape};
use crate::grid::{Cell, Constraint, Kind, Layout, Rule};

/// After so many tries at an unbroken line through some cells, a line with leaps will do.
const MOST_TRIES: usize = 2000;

const FRAME: Sign = Sign::Outside(&[]);
const PAIR: Sign = Sign::Border(&[Form::Square(0.16).filled(PAPER).edged(INK, 0.02)], INK);
const KNOT: &[super::Figure] = &[Form::Square(0.09).filled(SLATE)];
const STRING: Sign = Sign::Line(&[Stroke::new(SLATE, 0.05).dashed(0.1, 0.07)], [KNOT; 2]);

pub struct Shown {
    /// Its key among the sentences: the id of its kind, unless it is a sum that looks like something else.
    pub name: &'static str,
    pub sign: &'static Sign,
    /// In the order of drawing.
    pub cells: Vec<Cell>,
    /// The step in rows and columns from a clue in the margin to its first cell.
    pub heading: (i32, i32),
}

/// How a player knows the pairs that a negative rule spares.
pub struct Spared {
    /// The kinds whose every sign is on such a pair.
    pub by: Vec<&'static Kind>,
    /// The pairs that have none of those.
    pub unmarked: Vec<[Cell; 2]>,
}

impl Constraint {
    pub fn shown(&self, layout: &Layout) -> Shown {
        let (name, sign) = (self.kind.id, &self.kind.sign);
        let cells = match (sign, self.kind.order) {
            (Sign::Total, _) => return self.shown_as_total(layout),
            (Sign::Line(..) | Sign::Arrow(_), Order::Free) => {
                route(layout, &self.others, &self.cells)
            }
            _ => self.cells.clone(),
        };
        let heading = self.heading(layout).unwrap_or_default();
        Shown {
            name,
            sign,
            cells,
            heading,
        }
    }

    fn shown_as_total(&self, layout: &Layout) -> Shown {
        let mut sorted = self.clone();
        sorted.cells.sort_unstable();
        let shown = |name, sign, cells, heading| Shown {
            name,
            sign,
            cells,
            heading,
        };
        for heading in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let run = from_edge(layout, self.cells[0], heading);
            if run.len() == self.cells.len() && run.iter().all(|cell| self.cells.contains(cell)) {
                return shown("frame_sum", &FRAME, run, heading);
            }
        }
        for rule in [self, &sorted] {
            if let Some(heading @ (-1 | 1, -1 | 1)) = rule.heading(layout) {
                return shown("little_killer", &Sign::Pointer, rule.cells.clone(), heading);
            }
        }
        match self.cells[..] {
            [a, b] if distance(layout, a, b) == 1 => shown("pair_sum", &PAIR, sorted.cells, (0, 0)),
            _ => shown("sum", &STRING, route(layout, &[], &self.cells), (0, 0)),
        }
    }

    /// Its number, unless that goes without saying.
    pub fn unusual_number(&self) -> Option<i32> {
        let (_, usual) = self.kind.number?;
        (usual != Some(self.number)).then_some(self.number)
    }

    /// For a rule whose sign is a [`Sign::Ban`].
    pub fn spared(&self, layout: &Layout) -> Spared {
        let pair = |cells: &[Cell]| [cells[0].min(cells[1]), cells[0].max(cells[1])];
        let mut unmarked = Vec::from_iter(self.others.chunks(2).map(pair));
        unmarked.sort_unstable();
        unmarked.dedup();
        let rules = layout.rules().iter().filter_map(Rule::constraint);
        let signs = rules.filter(|rule| rule.kind.cells == Shape::Two);
        let mut by = Vec::from_iter(signs.clone().map(|rule| rule.kind));
        by.sort_unstable();
        by.dedup();
        for rule in signs.clone() {
            if unmarked.binary_search(&pair(&rule.cells)).is_err() {
                by.retain(|&kind| kind != rule.kind);
            }
        }
        for rule in signs.filter(|rule| by.contains(&rule.kind)) {
            unmarked.retain(|&spared| spared != pair(&rule.cells));
        }
        Spared { by, unmarked }
    }
}

/// The cells of a cell's row or column, from the edge to the end of the first box.
fn from_edge(layout: &Layout, cell: Cell, (down, across): (i32, i32)) -> Vec<Cell> {
    let mut line = layout
        .cells_of(layout.units_of(cell)[usize::from(down != 0)])
        .to_vec();
    if down + across < 0 {
        line.reverse();
    }
    let box_of = |cell: Cell| layout.units_of(cell)[2];
    let is_in_first = |cell: &Cell| box_of(*cell) == box_of(line[0]);
    line.iter().copied().take_while(is_in_first).collect()
}

/// Squared: 1 across a side, and 2 across a corner.
fn distance(layout: &Layout, one: Cell, other: Cell) -> usize {
    let ((row, column), (down, across)) = (layout.position(one), layout.position(other));
    row.abs_diff(down).pow(2) + column.abs_diff(across).pow(2)
}

/// The cells in an order in which each touches the last, if one is found, and the first touches one of `start`.
fn route(layout: &Layout, start: &[Cell], cells: &[Cell]) -> Vec<Cell> {
    let gap = |from: &[Cell], cell: Cell| {
        let gaps = from.iter().map(|&other| distance(layout, other, cell));
        gaps.min().unwrap_or(0)
    };
    if gap(start, cells[0]) <= 2 && cells.windows(2).all(|pair| gap(&pair[..1], pair[1]) <= 2) {
        return cells.to_vec();
    }
    let onward = |path: &[Cell]| {
        let from = path.last().map_or(start, std::slice::from_ref);
        let left = cells.iter().filter(|cell| !path.contains(cell));
        let mut left = Vec::from_iter(left.map(|&cell| (gap(from, cell), cell)));
        left.sort_unstable();
        left
    };
    let mut paths = vec![Vec::new()];
    for _ in 0..MOST_TRIES / cells.len().isqrt() {
        let Some(path) = paths.pop() else { break };
        if path.len() == cells.len() {
            return path;
        }
        let touching = onward(&path).into_iter().filter(|&(gap, _)| gap <= 2);
        paths.extend(
            touching
                .rev()
                .map(|(_, cell)| [&path[..], &[cell]].concat()),
        );
    }
    let mut path = Vec::new();
    while let Some(&(_, nearest)) = onward(&path).first() {
        path.push(nearest);
    }
    path
}
