//! A puzzle while it is read from a link, and the shapes that the formats have in common.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::values::{index, is_set, text};
use super::{NAME, captions, damaged, prose, unsupported};
use crate::error::{Error, Fault, Result};
use crate::grid::{
    Board, Cage, Cell, Constraint, Digit, DigitSet, Direction, Layout, LayoutSpec, MAX_SIZE,
    MOST_RULES, Regions, Rule, Shape, UnitKind,
};
use crate::notation::Options;
use crate::notation::characters::quoted;
use crate::notation::coded::stating;

/// Rows and columns from 0. Clues stand outside the grid, at -1 and at its size.
pub type Point = (i32, i32);

pub const SIDES: [Point; 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

/// A shape with no meaning of its own.
pub struct Drawing {
    /// As a message names it.
    pub noun: String,
    pub cells: Vec<Cell>,
    pub role: Role,
}

#[derive(PartialEq)]
pub enum Role {
    /// It is the picture of a rule if one has just these cells, or if it marks an end of one.
    Outline,
    /// The editor says that it is the picture of a rule, which is believed if its cells are in rules.
    Tagged,
    /// It has a label, or no place among the cells, so no rule explains it.
    Unexplained,
    /// Cells are often coloured for show, so these count only if the prose speaks of colours.
    Colour,
}

#[derive(Default)]
pub struct Draft {
    pub size: i32,
    pub givens: Vec<Digit>,
    /// Each of these is empty, or has an item for each cell.
    pub allowed: Vec<DigitSet>,
    pub entries: Vec<Digit>,
    pub notes: Vec<DigitSet>,
    pub solution: Vec<Digit>,
    pub regions: Vec<usize>,
    pub prose: String,
    pub drawings: Vec<Drawing>,
    /// The format has no other way to state most rules, so a drawing is taken for one.
    pub draws_its_rules: bool,
    /// What `to_link` noted of the board, which the format's own keys cannot tell apart.
    pub remarks: String,
    rules: Vec<Rule>,
}

impl Draft {
    pub fn new(height: usize, width: usize) -> Result<Self> {
        if height != width || !(4..=MAX_SIZE).contains(&height) {
            return Err(unsupported(format!("a grid of {height}×{width} cells")));
        }
        Ok(Self {
            size: height as i32,
            ..Self::default()
        })
    }

    pub fn cell_count(&self) -> usize {
        (self.size * self.size) as usize
    }

    pub fn cell_at(&self, (row, column): Point) -> Option<Cell> {
        let is_inside = [row, column].iter().all(|at| (0..self.size).contains(at));
        is_inside.then(|| Cell::new((row * self.size + column) as usize))
    }

    pub fn cell(&self, point: Point) -> Result<Cell> {
        self.cell_at(point)
            .ok_or_else(|| unsupported("a rule on a cell outside the grid"))
    }

    pub fn point(&self, cell: Cell) -> Point {
        (
            cell.index() as i32 / self.size,
            cell.index() as i32 % self.size,
        )
    }

    pub fn digit(&self, value: &Value) -> Result<Digit> {
        let digit = index(value)
            .ok()
            .filter(|digit| (1..=self.size).contains(digit));
        digit.map(|digit| digit as Digit).ok_or_else(|| {
            let (found, size) = (quoted(&text(value)), self.size);
            unsupported(format!("{found} in place of a digit from 1 to {size}"))
        })
    }

    /// A list, or a text with or without commas. What is no digit is a cell that the setter left open.
    pub fn set_solution(&mut self, value: &Value) {
        let text = text(value);
        let digit = |cell: &str| cell.trim().parse().unwrap_or(0);
        self.solution = match text.contains([',', '\n']) {
            true => text.split([',', '\n']).map(digit).collect(),
            false => text.trim().matches(|_| true).map(digit).collect(),
        };
        if self.solution.len() != self.cell_count() {
            self.solution.clear();
        }
    }

    pub fn draw(&mut self, noun: impl Into<String>, cells: Vec<Cell>, role: Role) {
        let noun = noun.into();
        self.drawings.push(Drawing { noun, cells, role });
    }

    /// The role of a shape that may have a label.
    pub fn role_with(label: &Value) -> Role {
        if is_set(label) {
            Role::Unexplained
        } else {
            Role::Outline
        }
    }

    pub fn push(&mut self, rule: Rule) -> Result<()> {
        if self.rules.len() == MOST_RULES {
            return Err(unsupported(format!(
                "a list of more than {MOST_RULES} rules"
            )));
        }
        self.rules.push(rule);
        Ok(())
    }

    /// Without a `number` it has the usual one. One with no cells says nothing, and is left out.
    pub fn add(&mut self, id: &str, cells: Vec<Cell>, number: Option<i32>) -> Result<()> {
        let mut rule = Constraint::new(id, cells);
        rule.number = number.unwrap_or(rule.number);
        match rule.kind.number {
            _ if rule.cells.is_empty() && rule.kind.cells != Shape::Global => {}
            Some((_, None)) if number.is_none() => {
                let noun = format!("a {} with no number", rule.kind.noun);
                self.draw(noun, rule.cells, Role::Unexplained);
            }
            _ => self.push(Rule::Other(rule))?,
        }
        Ok(())
    }

    pub fn add_cage(&mut self, cells: Vec<Cell>, sum: Option<i32>) -> Result<()> {
        let sum = sum.filter(|&sum| sum != 0);
        match cells.is_empty() {
            true => Ok(()),
            false => self.push(Rule::Cage(Cage { cells, sum })),
        }
    }

    /// Editors leave lines of one cell behind, and close a loop by naming its first cell again.
    pub fn add_line(&mut self, id: &str, mut cells: Vec<Cell>, number: Option<i32>) -> Result<()> {
        cells.dedup();
        let (count, is_loop) = (cells.len(), cells.first() == cells.last());
        match id {
            _ if count < 2 => return Ok(()),
            "renban" => {
                let mut seen = HashSet::new();
                cells.retain(|&cell| seen.insert(cell));
            }
            "entropic" | "modular" if is_loop && count > 3 => {
                cells.pop();
                if count > 4 {
                    self.add(id, [&cells[count - 3..], &cells[..2]].concat(), None)?;
                }
            }
            "region_sum" if is_loop => {
                cells.pop();
                let last = self.regions.get(cells[count - 2].index());
                let is_in_last = |cell: &&Cell| self.regions.get(cell.index()) == last;
                let joined = cells.iter().take_while(is_in_last).count();
                cells.rotate_left(joined);
            }
            _ => {}
        }
        self.add(id, cells, number)
    }

    /// Each line starts in the circle. A pill is read as players read it, whichever way it was drawn.
    pub fn add_arrows(&mut self, mut circle: Vec<Cell>, mut lines: Vec<Vec<Cell>>) -> Result<()> {
        circle.sort_unstable();
        let points = Vec::from_iter(circle.iter().map(|&cell| self.point(cell)));
        let is_straight = |(down, across): Point| {
            points
                .windows(2)
                .all(|pair| pair[1] == (pair[0].0 + down, pair[0].1 + across))
        };
        if circle.len() > 3 || !(is_straight((0, 1)) || is_straight((1, 0))) {
            return Err(unsupported(
                "an arrow whose pill is bent or longer than three cells",
            ));
        }
        lines.retain(|line| line.len() > 1);
        if lines.is_empty() && !circle.is_empty() {
            self.draw("a circle with no arrow", circle.clone(), Role::Outline);
        }
        for line in lines {
            if !circle.contains(&line[0]) {
                return Err(unsupported("an arrow that does not start in its circle"));
            }
            self.push(Rule::Other(Constraint {
                others: circle.clone(),
                ..Constraint::new("arrow", line[1..].to_vec())
            }))?;
        }
        Ok(())
    }

    pub fn add_quadruple(&mut self, cells: Vec<Cell>, digits: Vec<Digit>) -> Result<()> {
        if digits.is_empty() {
            self.draw("a quadruple with no digits", cells, Role::Unexplained);
            return Ok(());
        }
        self.push(Rule::Other(Constraint {
            digits,
            ..Constraint::new("quadruple", cells)
        }))
    }

    pub fn add_clone(&mut self, cells: Vec<Cell>, others: Vec<Cell>) -> Result<()> {
        match cells == others {
            true => Ok(()),
            false => self.push(Rule::Other(Constraint {
                others,
                ..Constraint::new("clone", cells)
            })),
        }
    }

    /// Each of these cells is above, or below, every neighbour that is not one of them.
    pub fn add_extremes(&mut self, cells: &BTreeSet<Cell>, are_larger: bool) -> Result<()> {
        for &cell in cells {
            let (row, column) = self.point(cell);
            let neighbours =
                SIDES.map(|(down, across)| self.cell_at((row + down, column + across)));
            for other in neighbours
                .into_iter()
                .flatten()
                .filter(|it| !cells.contains(it))
            {
                let pair = if are_larger {
                    [cell, other]
                } else {
                    [other, cell]
                };
                self.add("greater_than", pair.into(), None)?;
            }
        }
        Ok(())
    }

    /// A negative rule, which spares the pairs of the rules so far that have these types.
    pub fn add_negative(&mut self, id: &str, number: i32, spared: &[&str]) -> Result<()> {
        let marks = self.of_types(spared).filter(|mark| mark.cells.len() == 2);
        let others = marks.flat_map(|mark| mark.cells.clone()).collect();
        self.push(Rule::Other(Constraint {
            others,
            number,
            ..Constraint::new(id, Vec::new())
        }))
    }

    pub fn of_types(&self, ids: &[&str]) -> impl Iterator<Item = &Constraint> {
        let constraints = self.rules.iter().filter_map(Rule::constraint);
        constraints.filter(|rule| ids.contains(&rule.kind.id))
    }

    /// The cells that a clue outside the grid looks at, by the first of these steps that leads into it.
    pub fn ray(&self, (row, column): Point, steps: &[Point]) -> Result<Vec<Cell>> {
        let cells = |&(down, across): &Point| {
            Vec::from_iter(
                (1..).map_while(|far| self.cell_at((row + far * down, column + far * across))),
            )
        };
        let ray = steps.iter().map(cells).find(|cells| !cells.is_empty());
        ray.filter(|_| self.cell_at((row, column)).is_none())
            .ok_or_else(|| damaged(NAME))
    }

    pub fn finish(mut self, options: &Options) -> Result<Board> {
        let layout = self.layout(options)?;
        let mut board = Board::new(layout, self.givens.clone())?;
        if !self.allowed.is_empty() {
            board = board.with_allowed(&self.allowed)?;
        }
        let prose = captions::without_captions(&self.prose, board.layout());
        let doubts = self.doubts(&board, prose)?;
        // What `to_link` wrote is exact, and may well be a draft with many solutions.
        if prose.len() == self.prose.len() || !doubts.is_empty() {
            board = board.with_doubts(doubts);
        }
        if self.has_remark("entries") {
            board = board.with_entries(&self.entries)?;
        }
        if self.has_remark("notes") {
            board = board.with_notes(&self.notes)?;
        }
        let symbols = options.symbols.clone().unwrap_or_default();
        board.with_instructions(prose).with_symbols(symbols)
    }

    fn has_remark(&self, remark: &str) -> bool {
        self.remarks.split(' ').any(|word| word == remark)
    }

    /// Diagonals, windows and regions are read as rules and a jigsaw, unless a remark or the options say otherwise.
    fn layout(&mut self, options: &Options) -> Result<Layout> {
        if self.regions.len() != self.cell_count() {
            return Err(unsupported("a grid without boxes"));
        }
        let asked = options.layout.as_ref().map(Layout::spec);
        let mut wants = |remark: &str, is_asked: fn(&LayoutSpec) -> bool, rules: &[Rule]| {
            let own = Vec::from_iter(self.rules.iter().map(Rule::normal));
            let is_wanted = asked.map_or(self.has_remark(remark), is_asked)
                && rules.iter().all(|it| own.contains(it));
            self.rules
                .retain(|rule| !(is_wanted && rules.contains(&rule.normal())));
            is_wanted
        };
        let diagonals = wants(
            "diagonals",
            |it| it.diagonals,
            &[Direction::Down, Direction::Up].map(Rule::Diagonal),
        );
        let windows = wants("windows", |it| it.windows, &windows());
        let wants_boxes = wants(
            "boxes",
            |it| matches!(it.regions, Regions::Boxes { .. }),
            &[],
        );
        let wants_jigsaw = wants("jigsaw", |it| matches!(it.regions, Regions::Jigsaw(_)), &[]);
        let size = self.size as usize;
        let jigsaw = |labels| {
            Layout::new(LayoutSpec {
                regions: Regions::Jigsaw(labels),
                diagonals,
                windows,
            })
        };
        let own = jigsaw(self.regions.clone())
            .map_err(|why| unsupported(format!("an uneven set of regions ({why})")))?;
        let mut heights = (2..size).filter(|&height| size.is_multiple_of(height) && !wants_jigsaw);
        let height = heights.find(|&height| {
            (wants_boxes || height == usual_height(size))
                && jigsaw(box_labels(size, height)).is_ok_and(|it| it == own)
        });
        // Editors differ on whether the places are then those in the regions or in the usual boxes.
        if self.of_types(&["disjoint_groups"]).next().is_some()
            && !jigsaw(box_labels(size, usual_height(size))).is_ok_and(|usual| usual == own)
        {
            return Err(unsupported(
                "the rule of disjoint groups on irregular regions",
            ));
        }
        let spec = LayoutSpec {
            regions: height.map_or(own.spec().regions.clone(), |height| Regions::Boxes {
                height,
                width: size / height,
            }),
            diagonals,
            windows,
        };
        let grid = stating(spec, options)?.layout.unwrap_or_default();
        grid.with_rules(std::mem::take(&mut self.rules))
    }

    /// The signs of a rule that was not read. A drawing alone may be for show, but with another sign it is a refusal.
    fn doubts(&self, board: &Board, prose: &str) -> Result<Vec<String>> {
        let drawing = self.unexplained(board.layout(), prose::speaks_of_colours(prose));
        let mut doubts = Vec::new();
        let unread = prose::unread(prose, board.layout(), drawing.is_some());
        if !unread.is_empty() {
            doubts.push(format!(
                "its text speaks of {}, for which it has no rule",
                unread.join(" and ")
            ));
        }
        let stored = board.clone().with_entries(&self.solution);
        if !self.solution.is_empty() && stored.and_then(|it| it.check_conflicts()).is_err() {
            doubts.push("the solution stored in it breaks the rules that were read".into());
        }
        let Some(drawing) = drawing else {
            return Ok(doubts);
        };
        let place = drawing
            .cells
            .first()
            .map(|&cell| format!(" at {}", board.layout().cell_name(cell)));
        let found = format!("{}{}", drawing.noun, place.unwrap_or_default());
        if drawing.role == Role::Colour || doubts.is_empty() && !self.draws_its_rules {
            doubts.push(format!("it has {found} that is only a drawing"));
            return Ok(doubts);
        }
        Err(drawn_rule(found, &doubts))
    }

    /// The first drawing that is not the picture of a rule. Colours come last.
    fn unexplained(&self, layout: &Layout, heeds_colours: bool) -> Option<&Drawing> {
        let (mut shapes, mut ruled) = (HashSet::new(), HashSet::<Cell>::new());
        let set = |cells: &[Cell]| BTreeSet::from_iter(cells.iter().copied());
        let units = layout.units().map(|unit| layout.cells_of(unit));
        shapes.extend(units.skip(2 * layout.size()).map(set));
        for rule in layout.rules() {
            let (cells, others) = match rule {
                Rule::Cage(cage) => (&cage.cells[..], &[][..]),
                Rule::Other(rule) => (&rule.cells[..], &rule.others[..]),
                Rule::Diagonal(_) => continue,
            };
            ruled.extend(cells.iter().chain(others));
            shapes.extend([cells, others, &[cells, others].concat()].map(set));
            if ["between", "lockout", "double_arrow", "slow_thermo"].contains(&rule.id()) {
                shapes.extend([&cells[..1], &cells[cells.len() - 1..]].map(set));
            }
        }
        let is_unexplained = |drawing: &&Drawing| {
            let is_ruled = drawing.cells.iter().all(|cell| ruled.contains(cell));
            match drawing.role {
                Role::Outline => drawing.cells.is_empty() || !shapes.contains(&set(&drawing.cells)),
                Role::Tagged => !is_ruled || ruled.is_empty(),
                Role::Unexplained => true,
                Role::Colour => heeds_colours && !is_ruled,
            }
        };
        let unexplained = self.drawings.iter().filter(is_unexplained);
        unexplained.min_by_key(|drawing| drawing.role == Role::Colour)
    }
}

fn drawn_rule(found: String, doubts: &[String]) -> Error {
    let signs = String::from_iter(doubts.iter().map(|doubt| format!(", and {doubt}")));
    Fault::DrawnRule { found, signs }.advising(
        "use a link from f-puzzles or SudokuMaker in which it is set as a rule, or type the puzzle with its rules",
    )
}

/// The boxes are as near square as can be, and no higher than wide. A prime size has rows instead.
pub fn usual_height(size: usize) -> usize {
    (1..=size.isqrt())
        .rfind(|&height| size.is_multiple_of(height))
        .unwrap_or(1)
}

pub fn box_labels(size: usize, height: usize) -> Vec<usize> {
    let label = |cell| cell / size / height * height + cell % size / (size / height);
    (0..size * size).map(label).collect()
}

/// Those of windoku, as cages.
pub fn windows() -> Vec<Rule> {
    let spec = LayoutSpec {
        windows: true,
        ..LayoutSpec::boxes(3, 3)
    };
    let layout = Layout::new(spec).expect("it is 9×9");
    let units = layout
        .units()
        .filter(|&unit| layout.kind(unit) == UnitKind::Window);
    let cage = |unit| {
        Rule::Cage(Cage {
            cells: layout.cells_of(unit).to_vec(),
            sum: None,
        })
    };
    units.map(cage).collect()
}
