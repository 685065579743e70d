//! The kinds of puzzle whose rules are made for them, and the clues of each but the killer, laid on a solved grid.

use std::str::FromStr;

use crate::grid::{Cell, Constraint, Digit, Layout, Rule};
use crate::symmetry::Random;
use crate::{Error, Result};

/// Of the grid's cells, the share that lines may cover, in tenths.
const COVERED: usize = 6;
/// Walks from random cells, of which the best becomes the next line.
const WALKS: usize = 40;
/// Lines that run straight and along the grid are the easiest to read, so those steps come first.
const STEPS: [(isize, isize); 8] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, -1),
    (-1, 1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Killer,
    Thermo,
    Arrow,
    Kropki,
}

impl FromStr for Genre {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name {
            "killer" => Self::Killer,
            "thermo" => Self::Thermo,
            "arrow" => Self::Arrow,
            "kropki" => Self::Kropki,
            _ => {
                let kinds = "use killer, thermo, arrow or kropki, or in Python a list of rules";
                return Err(Error::Invalid(format!(
                    "unknown kind of rules {name:?}: {kinds}"
                )));
            }
        })
    }
}

impl Genre {
    /// Rules that the solution meets. A killer's cages are cut elsewhere.
    pub(super) fn clues(
        self,
        layout: &Layout,
        solution: &[Digit],
        random: &mut Random,
    ) -> Vec<Rule> {
        let digit = |cell: &Cell| i32::from(solution[cell.index()]);
        let lines = |random,
                     goes_on: &dyn Fn(&[Cell], &Cell) -> bool,
                     is_whole: &dyn Fn(&[Cell]) -> bool| {
            Lines {
                layout,
                laid: Vec::new(),
            }
            .lay(random, goes_on, is_whole)
        };
        let clues: Vec<_> = match self {
            Self::Killer => Vec::new(),
            Self::Thermo => {
                let rises = |line: &[Cell], next: &Cell| {
                    (1..=3).contains(&(digit(next) - digit(&line[line.len() - 1])))
                };
                let lines = lines(random, &rises, &|line| line.len() > 2).into_iter();
                lines
                    .map(|cells| Constraint::new("thermo", cells))
                    .collect()
            }
            Self::Arrow => {
                let left =
                    |line: &[Cell]| digit(&line[0]) - line[1..].iter().map(digit).sum::<i32>();
                let lines = lines(random, &|line, next| digit(next) <= left(line), &|line| {
                    line.len() > 2 && left(line) == 0
                });
                let arrow = |line: Vec<Cell>| Constraint {
                    others: vec![line[0]],
                    ..Constraint::new("arrow", line[1..].to_vec())
                };
                lines.into_iter().map(arrow).collect()
            }
            Self::Kropki => {
                let sides = |cell| {
                    STEPS[..2]
                        .iter()
                        .filter_map(move |&step| Some([cell, layout.moved(cell, step)?]))
                };
                let dot = |pair: [Cell; 2]| {
                    let [low, high] = [
                        digit(&pair[0]).min(digit(&pair[1])),
                        digit(&pair[0]).max(digit(&pair[1])),
                    ];
                    let id = (high == 2 * low)
                        .then_some("ratio")
                        .or((high == low + 1).then_some("difference"))?;
                    Some(Constraint::new(id, pair.to_vec()))
                };
                layout.cells().flat_map(sides).filter_map(dot).collect()
            }
        };
        clues.into_iter().map(Rule::Other).collect()
    }
}

/// Lines that share no cell and do not cross.
struct Lines<'a> {
    layout: &'a Layout,
    laid: Vec<Vec<Cell>>,
}

impl Lines<'_> {
    fn lay(
        mut self,
        random: &mut Random,
        goes_on: &dyn Fn(&[Cell], &Cell) -> bool,
        is_whole: &dyn Fn(&[Cell]) -> bool,
    ) -> Vec<Vec<Cell>> {
        while 10 * self.laid.iter().map(Vec::len).sum::<usize>()
            < COVERED * self.layout.cell_count()
        {
            let walks = (0..WALKS).filter_map(|_| self.walk(random, goes_on));
            match walks.filter(|line| is_whole(line)).max_by_key(Vec::len) {
                Some(line) => self.laid.push(line),
                None => break,
            }
        }
        self.laid
    }

    /// As far as it goes from a random cell, with no sharp turn. `None` if that cell is taken.
    fn walk(
        &self,
        random: &mut Random,
        goes_on: &dyn Fn(&[Cell], &Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let is_free = |cell: &Cell| self.laid.iter().all(|line| !line.contains(cell));
        let start = Some(Cell::new(random.below(self.layout.cell_count()))).filter(is_free)?;
        let (mut line, mut heading, mut steps) = (vec![start], (0, 0), STEPS);
        loop {
            let last = line[line.len() - 1];
            random.shuffle(&mut steps[..4]);
            random.shuffle(&mut steps[4..]);
            let may_take = |&step: &(isize, isize)| {
                let next = self
                    .layout
                    .moved(last, step)
                    .filter(|next| is_free(next) && !line.contains(next));
                let corners = [(step.0, 0), (0, step.1)].map(|part| self.layout.moved(last, part));
                let joins = |pair: &[Cell]| pair.iter().all(|&cell| corners.contains(&Some(cell)));
                let crosses = self
                    .laid
                    .iter()
                    .chain([&line])
                    .any(|other| other.windows(2).any(joins));
                step.0 * heading.0 + step.1 * heading.1 >= 0
                    && !crosses
                    && next.is_some_and(|next| goes_on(&line, &next))
            };
            let Some(step) = steps.into_iter().find(may_take) else {
                return Some(line);
            };
            line.extend(self.layout.moved(last, step));
            heading = step;
        }
    }
}
