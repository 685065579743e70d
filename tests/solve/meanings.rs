//! What each type of rule asks, as tests on digits. Nothing here reads how the crate compiles a rule.

use serde_json::{Value, json};
use sudoku_hint::grid::{Cell, Digit, Kind, Layout};

use crate::reference::Test;

/// What its `cells` are.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Global,
    Any,
    Two,
    Path,
    /// A path that may come back to a cell.
    Walk,
    Square,
    Line,
    Slant,
}

pub fn shape_of(kind: &Kind) -> Shape {
    match kind.id {
        "no_difference" | "no_ratio" | "no_sum" => Shape::Global,
        "anti_knight" | "anti_king" | "disjoint_groups" => Shape::Global,
        "sum" | "arrow" | "clone" | "even" | "odd" | "column_index" | "row_index" => Shape::Any,
        "difference" | "ratio" | "xv" | "greater_than" => Shape::Two,
        "whisper" => Shape::Walk,
        "quadruple" => Shape::Square,
        "sandwich" | "x_sum" => Shape::Line,
        "little_killer" => Shape::Slant,
        _ => Shape::Path,
    }
}

/// The name of its second list of cells.
pub fn others_of(kind: &Kind) -> Option<&'static str> {
    kind.others.map(|others| others.name())
}

/// A rule's fields. Cells are numbered in reading order.
#[derive(Clone)]
pub struct Stated {
    pub kind: &'static Kind,
    pub cells: Vec<usize>,
    /// A circle, partners, or excepted pairs end to end.
    pub others: Vec<usize>,
    pub number: i32,
    pub digits: Vec<i32>,
}

fn total(digits: &[i32]) -> i32 {
    digits.iter().sum()
}

fn all_same(totals: Vec<i32>) -> bool {
    totals.iter().all(|&it| it == totals[0])
}

/// The smaller end of a line, the larger, and the rest.
fn ends(digits: &[i32]) -> (i32, i32, &[i32]) {
    let last = digits.len() - 1;
    let (a, b) = (digits[0], digits[last]);
    (a.min(b), a.max(b), &digits[1..last])
}

fn classes_differ(digits: &[i32], class: impl Fn(i32) -> i32) -> bool {
    let differ = |gap: usize| {
        let mut pairs = digits.iter().zip(digits.iter().skip(gap));
        pairs.all(|(&a, &b)| class(a) != class(b))
    };
    differ(1) && differ(2)
}

fn is_run(digits: &[i32]) -> bool {
    let mut sorted = digits.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).all(|it| it[0] + 1 == it[1])
}

fn has_ratio(pair: &[i32], ratio: i32) -> bool {
    pair[0].max(pair[1]) == pair[0].min(pair[1]) * ratio
}

/// The pairs whose distances in rows and in columns are these, either way round.
fn pairs_apart(size: usize, near: usize, far: usize) -> Vec<Vec<usize>> {
    pairs_where(size, |a, b| {
        let apart = ((a / size).abs_diff(b / size), (a % size).abs_diff(b % size));
        apart == (near, far) || apart == (far, near)
    })
}

fn pairs_where(size: usize, is_pair: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let pairs = (0..size * size).flat_map(|b| (0..b).map(move |a| vec![a, b]));
    pairs.filter(|pair| is_pair(pair[0], pair[1])).collect()
}

fn each(sets: Vec<Vec<usize>>, passes: impl Fn(&[i32]) -> bool + Clone + 'static) -> Vec<Test> {
    let test = |cells| Test {
        cells,
        passes: Box::new(passes.clone()),
    };
    sets.into_iter().map(test).collect()
}

impl Stated {
    pub fn blank(kind: &'static Kind) -> Self {
        Self {
            kind,
            cells: Vec::new(),
            others: Vec::new(),
            number: 0,
            digits: Vec::new(),
        }
    }

    pub fn to_json(&self, size: usize) -> Value {
        let name = |cell: &usize| format!("r{}c{}", cell / size + 1, cell % size + 1);
        let names = |cells: &[usize]| Value::from_iter(cells.iter().map(name));
        let mut plain = json!({ "type": self.kind.id });
        if shape_of(self.kind) != Shape::Global {
            plain["cells"] = names(&self.cells);
        }
        match others_of(self.kind) {
            Some("except") => plain["except"] = self.others.chunks(2).map(names).collect(),
            Some(others) => plain[others] = names(&self.others),
            None => {}
        }
        if let Some((field, _)) = self.kind.number {
            plain[field] = json!(self.number);
        }
        if self.kind.has_digits {
            plain["digits"] = json!(self.digits);
        }
        plain
    }

    pub fn holds(&self, bare: &Layout, grid: &[Digit]) -> bool {
        self.tests(bare).iter().all(|test| test.allows(grid))
    }

    pub fn tests(&self, bare: &Layout) -> Vec<Test> {
        let (size, number, cells) = (bare.size(), self.number, &self.cells);
        let (whole, highest) = (vec![cells.clone()], size as i32);
        let steps = Vec::from_iter(cells.windows(2).map(<[_]>::to_vec));
        let singly = Vec::from_iter(cells.iter().map(|&cell| vec![cell]));
        let box_of = |cell: usize| bare.units_of(Cell::new(cell))[2];
        let unmarked = || {
            let is_spared = |pair: &[usize]| {
                let mut spared = self.others.chunks(2);
                spared.any(|it| it.contains(&pair[0]) && it.contains(&pair[1]))
            };
            Vec::from_iter(
                pairs_apart(size, 0, 1)
                    .into_iter()
                    .filter(|it| !is_spared(it)),
            )
        };
        match self.kind.id {
            "sum" | "little_killer" | "xv" => each(whole, move |it| total(it) == number),
            "arrow" => {
                let length = self.others.len();
                each(vec![[&self.others[..], cells].concat()], move |it| {
                    let (circle, shaft) = it.split_at(length);
                    circle.iter().fold(0, |read, digit| 10 * read + digit) == total(shaft)
                })
            }
            "quadruple" => {
                let listed = self.digits.clone();
                let count = |among: &[i32], digit| among.iter().filter(|&&it| it == digit).count();
                each(whole, move |it| {
                    listed
                        .iter()
                        .all(|&digit| count(it, digit) >= count(&listed, digit))
                })
            }
            "clone" => {
                let pairs = cells.iter().zip(&self.others).map(|(&a, &b)| vec![a, b]);
                each(pairs.collect(), |it| it[0] == it[1])
            }
            "thermo" => each(steps, |it| it[1] > it[0]),
            "slow_thermo" => each(steps, |it| it[1] >= it[0]),
            "whisper" => each(steps, move |it| (it[0] - it[1]).abs() >= number),
            "renban" => each(whole, is_run),
            "palindrome" => each(whole, |it| it.iter().eq(it.iter().rev())),
            "between" => each(whole, |it| {
                let (low, high, rest) = ends(it);
                rest.iter().all(|&digit| low < digit && digit < high)
            }),
            "lockout" => each(whole, move |it| {
                let (low, high, rest) = ends(it);
                high - low >= number && rest.iter().all(|&digit| digit < low || digit > high)
            }),
            "region_sum" => {
                let boxes = Vec::from_iter(cells.iter().map(|&cell| box_of(cell)));
                each(whole, move |it| {
                    let mut totals = vec![it[0]];
                    for place in 1..it.len() {
                        totals.extend((boxes[place] != boxes[place - 1]).then_some(0));
                        *totals.last_mut().unwrap() += it[place];
                    }
                    all_same(totals)
                })
            }
            "zipper" => each(whole, |it| {
                let last = it.len() - 1;
                let partner = |place| {
                    if 2 * place == last {
                        0
                    } else {
                        it[last - place]
                    }
                };
                all_same((0..=last).map(|place| it[place] + partner(place)).collect())
            }),
            "double_arrow" => each(whole, |it| {
                let (low, high, rest) = ends(it);
                low + high == total(rest)
            }),
            "entropic" => each(whole, move |it| {
                classes_differ(it, |digit| (digit - 1) / (highest / 3))
            }),
            "modular" => each(whole, |it| classes_differ(it, |digit| digit % 3)),
            "difference" => each(whole, move |it| (it[0] - it[1]).abs() == number),
            "ratio" => each(whole, move |it| has_ratio(it, number)),
            "greater_than" => each(whole, |it| it[0] > it[1]),
            "no_difference" => each(unmarked(), move |it| (it[0] - it[1]).abs() != number),
            "no_ratio" => each(unmarked(), move |it| !has_ratio(it, number)),
            "no_sum" => each(unmarked(), move |it| total(it) != number),
            "sandwich" => each(whole, move |it| {
                let filling = it.split(|&digit| digit == 1 || digit == highest).nth(1);
                filling.map(total) == Some(number)
            }),
            "x_sum" => each(whole, move |it| total(&it[..it[0] as usize]) == number),
            "even" => each(singly, |it| it[0] % 2 == 0),
            "odd" => each(singly, |it| it[0] % 2 == 1),
            "column_index" | "row_index" => {
                let test = |&cell: &usize| {
                    let (row, column) = (cell / size, cell % size);
                    let (line, own) = match self.kind.id {
                        "column_index" => {
                            (Vec::from_iter((0..size).map(|it| row * size + it)), column)
                        }
                        _ => (Vec::from_iter((0..size).map(|it| it * size + column)), row),
                    };
                    each(vec![line], move |it| {
                        it[it[own] as usize - 1] == own as i32 + 1
                    })
                };
                cells.iter().flat_map(test).collect()
            }
            "anti_knight" => each(pairs_apart(size, 1, 2), |it| it[0] != it[1]),
            "anti_king" => each(pairs_apart(size, 1, 1), |it| it[0] != it[1]),
            "disjoint_groups" => {
                let position = |cell| (0..cell).filter(|&it| box_of(it) == box_of(cell)).count();
                let positions = Vec::from_iter((0..size * size).map(position));
                let alike = pairs_where(size, |a, b| positions[a] == positions[b]);
                each(alike, |it| it[0] != it[1])
            }
            id => panic!("the type {id} has no direct check"),
        }
    }
}
