//! The one table of rule types, but for cages and diagonals: the fields of each, and what it asks of the digits.

use super::compile::Compiler;
use super::constraint::Constraint;
use crate::grid::{Cell, DigitSet};

pub struct Kind {
    /// Its `type` in the plain form.
    pub id: &'static str,
    /// What an error calls one.
    pub noun: &'static str,
    pub cells: Shape,
    pub order: Order,
    pub others: Option<Others>,
    /// The name of its number, and the value that it has when none is given.
    pub number: Option<(&'static str, Option<i32>)>,
    pub has_digits: bool,
    pub(super) compile: fn(&Constraint, &mut Compiler),
}

/// What its `cells` must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// It has no such field, and holds all over the grid.
    Global,
    Any,
    Two,
    /// Two or more.
    Path,
    /// A path that may come back to a cell.
    Walk,
    /// Two by two.
    Square,
    /// A whole row or column, from either end.
    Line,
    /// A whole diagonal of any length, from either end.
    Slant,
}

/// Which orders of its `cells` state the same rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Fixed,
    Reversible,
    Free,
}

/// A second list of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Others {
    /// One to three more, which are read as a number.
    Circle,
    /// One for each of its `cells`.
    Partners,
    /// Pairs that are spared, end to end.
    Exceptions,
}

impl Others {
    pub fn name(self) -> &'static str {
        match self {
            Self::Circle => "circle",
            Self::Partners => "other",
            Self::Exceptions => "except",
        }
    }
}

impl Kind {
    pub fn named(id: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.id == id)
    }

    const fn new(id: &'static str, noun: &'static str, cells: Shape, order: Order) -> Self {
        Self {
            id,
            noun,
            cells,
            order,
            others: None,
            number: None,
            has_digits: false,
            compile: |_, _| {},
        }
    }
}

use {Order::*, Shape::*};

pub static KINDS: &[Kind] = &[
    Kind {
        number: Some(("sum", None)),
        compile: |rule, out| out.total(&rule.cells, rule.number),
        ..Kind::new("sum", "sum", Any, Free)
    },
    Kind {
        number: Some(("sum", None)),
        compile: |rule, out| out.total(&rule.cells, rule.number),
        ..Kind::new("little_killer", "little killer", Slant, Free)
    },
    Kind {
        others: Some(Others::Circle),
        compile: |rule, out| {
            let weights = [-100, -10, -1].into_iter().skip(3 - rule.others.len());
            let circle = rule.others.iter().copied().zip(weights);
            out.linear(circle.chain(rule.cells.iter().map(|&cell| (cell, 1))), 0);
        },
        ..Kind::new("arrow", "arrow", Any, Free)
    },
    Kind {
        compile: |rule, out| out.linked(rule.steps(), |a, b| a < b),
        ..Kind::new("thermo", "thermometer", Path, Fixed)
    },
    Kind {
        compile: |rule, out| out.linked(rule.steps(), |a, b| a <= b),
        ..Kind::new("slow_thermo", "slow thermometer", Path, Fixed)
    },
    Kind {
        number: Some(("value", Some(1))),
        compile: |rule, out| out.linked(rule.steps(), |a, b| (a - b).abs() == rule.number),
        ..Kind::new("difference", "white dot", Two, Free)
    },
    Kind {
        number: Some(("value", Some(2))),
        compile: |rule, out| out.linked(rule.steps(), |a, b| has_ratio(a, b, rule.number)),
        ..Kind::new("ratio", "black dot", Two, Free)
    },
    Kind {
        number: Some(("sum", None)),
        compile: |rule, out| match rule.number {
            5 | 10 => out.total(&rule.cells, rule.number),
            _ => out.refuse("must total 5 or 10: for another total, use the type sum"),
        },
        ..Kind::new("xv", "X or V", Two, Free)
    },
    Kind {
        compile: |rule, out| out.linked(rule.steps(), |a, b| a > b),
        ..Kind::new("greater_than", "inequality", Two, Fixed)
    },
    Kind {
        others: Some(Others::Exceptions),
        number: Some(("value", Some(1))),
        compile: |rule, out| out.each(out.sides(&rule.others), |a, b| (a - b).abs() != rule.number),
        ..Kind::new("no_difference", "rule against a difference", Global, Free)
    },
    Kind {
        others: Some(Others::Exceptions),
        number: Some(("value", Some(2))),
        compile: |rule, out| {
            out.each(out.sides(&rule.others), |a, b| {
                !has_ratio(a, b, rule.number)
            })
        },
        ..Kind::new("no_ratio", "rule against a ratio", Global, Free)
    },
    Kind {
        others: Some(Others::Exceptions),
        number: Some(("sum", None)),
        compile: |rule, out| out.each(out.sides(&rule.others), |a, b| a + b != rule.number),
        ..Kind::new("no_sum", "rule against a sum", Global, Free)
    },
    Kind {
        number: Some(("difference", Some(5))),
        compile: |rule, out| out.linked(rule.steps(), |a, b| (a - b).abs() >= rule.number),
        ..Kind::new("whisper", "whisper line", Walk, Reversible)
    },
    Kind {
        compile: |rule, out| {
            let count = rule.cells.len() as i32;
            let runs = (count..=out.size()).map(|high| DigitSet::between(high - count + 1, high));
            out.cases(&rule.cells, runs.map(|run| (run, move |_| run)));
            out.differ(&rule.cells);
        },
        ..Kind::new("renban", "renban line", Path, Free)
    },
    Kind {
        compile: |rule, out| out.each(rule.mirrored(), |a, b| a == b),
        ..Kind::new("palindrome", "palindrome", Path, Reversible)
    },
    Kind {
        compile: |rule, out| {
            by_ends(rule, out, |low, high| {
                Some(DigitSet::between(low + 1, high - 1))
            })
        },
        ..Kind::new("between", "between line", Path, Reversible)
    },
    Kind {
        number: Some(("difference", Some(4))),
        compile: |rule, out| {
            let all = out.layout.digits();
            by_ends(rule, out, |low, high| {
                (high - low >= rule.number).then(|| all - DigitSet::between(low, high))
            });
        },
        ..Kind::new("lockout", "lockout line", Path, Reversible)
    },
    Kind {
        compile: |rule, out| {
            let box_of = |&cell: &Cell| out.layout.units_of(cell)[2];
            out.equal_totals(rule.cells.chunk_by(|a, b| box_of(a) == box_of(b)).collect());
        },
        ..Kind::new("region_sum", "region sum line", Path, Reversible)
    },
    Kind {
        compile: |rule, out| {
            let (pairs, count) = (rule.mirrored(), rule.cells.len());
            let middle = (count % 2 == 1).then(|| &rule.cells[count / 2..=count / 2]);
            out.equal_totals(pairs.iter().map(|pair| &pair[..]).chain(middle).collect());
        },
        ..Kind::new("zipper", "zipper line", Path, Reversible)
    },
    Kind {
        compile: |rule, out| {
            let last = rule.cells.len() - 1;
            out.equal_totals(vec![
                &[rule.cells[0], rule.cells[last]],
                &rule.cells[1..last],
            ]);
        },
        ..Kind::new("double_arrow", "double arrow", Path, Reversible)
    },
    Kind {
        compile: |rule, out| match out.size() {
            size if size % 3 == 0 => by_classes(rule, out, |digit| (digit - 1) * 3 / size),
            _ => {
                out.refuse("needs a grid whose digits fall into three equal groups: use 6×6 or 9×9")
            }
        },
        ..Kind::new("entropic", "entropic line", Path, Reversible)
    },
    Kind {
        compile: |rule, out| by_classes(rule, out, |digit| digit % 3),
        ..Kind::new("modular", "modular line", Path, Reversible)
    },
    Kind {
        has_digits: true,
        compile: quadruple,
        ..Kind::new("quadruple", "quadruple", Square, Free)
    },
    Kind {
        number: Some(("sum", None)),
        compile: sandwich,
        ..Kind::new("sandwich", "sandwich", Line, Reversible)
    },
    Kind {
        number: Some(("sum", None)),
        compile: x_sum,
        ..Kind::new("x_sum", "X-sum", Line, Fixed)
    },
    Kind {
        others: Some(Others::Partners),
        compile: |rule, out| {
            let pairs = rule.cells.iter().zip(&rule.others);
            out.each(pairs.map(|(&a, &b)| [a, b]).collect(), |a, b| a == b);
        },
        ..Kind::new("clone", "clone", Any, Fixed)
    },
    Kind {
        compile: |rule, out| out.digits(&rule.cells, |digit| digit % 2 == 0),
        ..Kind::new("even", "even cell", Any, Free)
    },
    Kind {
        compile: |rule, out| out.digits(&rule.cells, |digit| digit % 2 == 1),
        ..Kind::new("odd", "odd cell", Any, Free)
    },
    Kind {
        compile: |rule, out| index(rule, out, 0),
        ..Kind::new("column_index", "column indexer", Any, Free)
    },
    Kind {
        compile: |rule, out| index(rule, out, 1),
        ..Kind::new("row_index", "row indexer", Any, Free)
    },
    Kind {
        compile: |_, out| out.differ_at(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
        ..Kind::new("anti_knight", "anti-knight rule", Global, Free)
    },
    Kind {
        compile: |_, out| out.differ_at(&[(1, -1), (1, 1)]),
        ..Kind::new("anti_king", "anti-king rule", Global, Free)
    },
    Kind {
        compile: |_, out| {
            let layout = out.layout;
            for place in 0..layout.size() {
                out.unit(
                    layout
                        .boxes()
                        .map(|unit| layout.cells_of(unit)[place])
                        .collect(),
                );
            }
        },
        ..Kind::new("disjoint_groups", "rule of disjoint groups", Global, Free)
    },
];

const NONE: DigitSet = DigitSet::EMPTY;

fn only(digit: i32) -> DigitSet {
    DigitSet::between(digit, digit)
}

fn has_ratio(a: i32, b: i32, ratio: i32) -> bool {
    a == b * ratio || b == a * ratio
}

/// `inner` gives what the lower end and the higher leave the other cells, if they go together.
fn by_ends(rule: &Constraint, out: &mut Compiler, inner: impl Fn(i32, i32) -> Option<DigitSet>) {
    let (size, last) = (out.size(), rule.cells.len() - 1);
    let ends = (1..=size).flat_map(|first| (1..=size).map(move |second| (first, second)));
    let cases = ends.filter_map(|(first, second)| {
        let inner = inner(first.min(second), first.max(second))?;
        Some((NONE, move |place| match place {
            0 => only(first),
            _ if place == last => only(second),
            _ => inner,
        }))
    });
    out.cases(&rule.cells, cases);
}

/// Any three cells in a row are of three classes, so the classes repeat along the line.
fn by_classes(rule: &Constraint, out: &mut Compiler, class_of: impl Fn(i32) -> i32) {
    let classes = [0, 1, 2].map(|class| out.matching(|digit| class_of(digit) == class));
    let rotations = (0..3).flat_map(|first| [(first, 1), (first, 2)]);
    let case = |(first, stride)| {
        (NONE, move |place: usize| {
            classes[(first + stride * place) % 3]
        })
    };
    out.cases(&rule.cells, rotations.map(case));
}

fn quadruple(rule: &Constraint, out: &mut Compiler) {
    let mut ways = vec![[out.layout.digits(); 4]];
    for &digit in &rule.digits {
        let placings = |way: &[DigitSet; 4]| {
            let (way, free) = (*way, (0..4).filter(|&place| way[place].len() > 1));
            Vec::from_iter(free.map(|place| {
                std::array::from_fn(|at| {
                    if at == place {
                        DigitSet::of(digit)
                    } else {
                        way[at]
                    }
                })
            }))
        };
        ways = ways.iter().flat_map(placings).collect();
    }
    ways.sort_unstable();
    ways.dedup();
    out.cases(
        &rule.cells,
        ways.into_iter()
            .map(|way| (NONE, move |place: usize| way[place])),
    );
}

fn sandwich(rule: &Constraint, out: &mut Compiler) {
    let (size, all) = (out.layout.size(), out.layout.digits());
    let crusts = only(1) | only(out.size());
    let mut ways = Vec::new();
    for count in 0..=size - 2 {
        for filling in out.subsets(all - crusts, count, rule.number) {
            ways.extend((0..size - count - 1).map(|first| (first, first + count + 1, filling)));
        }
    }
    let case = |(first, last, filling)| {
        (all, move |place| match place {
            _ if place == first || place == last => crusts,
            _ if (first..last).contains(&place) => filling,
            _ => all - crusts - filling,
        })
    };
    out.cases(&rule.cells, ways.into_iter().map(case));
}

fn x_sum(rule: &Constraint, out: &mut Compiler) {
    let (all, mut ways) = (out.layout.digits(), Vec::new());
    for first in 1..=out.size() {
        let rests = out.subsets(all - only(first), first as usize - 1, rule.number - first);
        ways.extend(rests.into_iter().map(|rest| (first, rest)));
    }
    let case = |(first, rest)| {
        (all, move |place| match place {
            0 => only(first),
            _ if place < first as usize => rest,
            _ => all - only(first) - rest,
        })
    };
    out.cases(&rule.cells, ways.into_iter().map(case));
}

/// Each cell says where in its row, or its column, the digit of its own place is. `line` is 0 for the row.
fn index(rule: &Constraint, out: &mut Compiler, line: usize) {
    let (layout, all) = (out.layout, out.layout.digits());
    for &cell in &rule.cells {
        let mut cells = layout.cells_of(layout.units_of(cell)[line]).to_vec();
        let own = cells.partition_point(|&other| other < cell);
        cells[..=own].rotate_right(1);
        let sought = only(own as i32 + 1);
        let case = |target: usize| {
            (NONE, move |place: usize| match place {
                0 => only(target as i32 + 1),
                _ if place - usize::from(place <= own) == target => sought,
                _ => all - sought,
            })
        };
        out.cases(&cells, (0..layout.size()).map(case));
        out.end_piece();
    }
}
