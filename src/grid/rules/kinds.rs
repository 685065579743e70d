//! The one table of rule types, but for cages and diagonals: the fields of each, what it asks of the digits, and
//! its sign.

use super::compile::Compiler;
use super::constraint::Constraint;
use super::signs::*;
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
    pub sign: Sign,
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
            sign: Sign::Emblem(&[]),
            compile: |_, _| {},
        }
    }
}

use {Order::*, Shape::*};

pub static KINDS: &[Kind] = &[
    Kind {
        number: Some(("sum", None)),
        compile: |rule, out| out.total(&rule.cells, rule.number),
        sign: Sign::Total,
        ..Kind::new("sum", "sum", Any, Free)
    },
    Kind {
        number: Some(("sum", None)),
        compile: |rule, out| out.total(&rule.cells, rule.number),
        sign: Sign::Pointer,
        ..Kind::new("little_killer", "little killer", Slant, Reversible)
    },
    Kind {
        others: Some(Others::Circle),
        compile: |rule, out| {
            let weights = [-100, -10, -1].into_iter().skip(3 - rule.others.len());
            let circle = rule.others.iter().copied().zip(weights);
            out.linear(circle.chain(rule.cells.iter().map(|&cell| (cell, 1))), 0);
        },
        sign: Sign::Arrow(Stroke::new(INK, 0.045)),
        ..Kind::new("arrow", "arrow", Any, Free)
    },
    Kind {
        compile: |rule, out| out.linked(rule.steps(), |a, b| a < b),
        sign: Sign::Line(&[TUBE], [&[BULB], &[]]),
        ..Kind::new("thermo", "thermometer", Path, Fixed)
    },
    Kind {
        compile: |rule, out| out.linked(rule.steps(), |a, b| a <= b),
        sign: Sign::Line(
            &[TUBE, Stroke::new(PAPER, 0.14).dashed(0.0, 0.25)],
            [&[BULB, Form::Disc(0.26).filled(PAPER)], &[]],
        ),
        ..Kind::new("slow_thermo", "slow thermometer", Path, Fixed)
    },
    Kind {
        number: Some(("value", Some(1))),
        compile: |rule, out| out.linked(rule.steps(), |a, b| (a - b).abs() == rule.number),
        sign: Sign::Border(&[DOT.filled(WHITE).edged(INK, 0.025)], BLACK),
        ..Kind::new("difference", "white dot", Two, Free)
    },
    Kind {
        number: Some(("value", Some(2))),
        compile: |rule, out| out.linked(rule.steps(), |a, b| has_ratio(a, b, rule.number)),
        sign: Sign::Border(&[DOT.filled(BLACK).edged(INK, 0.025)], WHITE),
        ..Kind::new("ratio", "black dot", Two, Free)
    },
    Kind {
        number: Some(("sum", None)),
        compile: |rule, out| match rule.number {
            5 | 10 => out.total(&rule.cells, rule.number),
            _ => out.refuse("must total 5 or 10: for another total, use the type sum"),
        },
        sign: Sign::Numeral(&[Form::Disc(0.15).filled(PAPER)]),
        ..Kind::new("xv", "X or V", Two, Free)
    },
    Kind {
        compile: |rule, out| out.linked(rule.steps(), |a, b| a > b),
        sign: Sign::Border(
            &[CHEVRON.edged(PAPER, 0.13), CHEVRON.edged(INK, 0.045)],
            INK,
        ),
        ..Kind::new("greater_than", "inequality", Two, Fixed)
    },
    Kind {
        others: Some(Others::Exceptions),
        number: Some(("value", Some(1))),
        compile: |rule, out| out.each(out.sides(&rule.others), |a, b| (a - b).abs() != rule.number),
        sign: Sign::Ban('−'),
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
        sign: Sign::Ban('×'),
        ..Kind::new("no_ratio", "rule against a ratio", Global, Free)
    },
    Kind {
        others: Some(Others::Exceptions),
        number: Some(("sum", None)),
        compile: |rule, out| out.each(out.sides(&rule.others), |a, b| a + b != rule.number),
        sign: Sign::Ban('+'),
        ..Kind::new("no_sum", "rule against a sum", Global, Free)
    },
    Kind {
        number: Some(("difference", Some(5))),
        compile: |rule, out| out.linked(rule.steps(), |a, b| (a - b).abs() >= rule.number),
        sign: Sign::Line(&[Stroke::new(GREEN, 0.15)], PLAIN),
        ..Kind::new("whisper", "whisper line", Walk, Reversible)
    },
    Kind {
        compile: |rule, out| {
            let count = rule.cells.len() as i32;
            let runs = (count..=out.size()).map(|high| DigitSet::between(high - count + 1, high));
            out.cases(&rule.cells, runs.map(|run| (run, move |_| run)));
            out.differ(&rule.cells);
        },
        sign: Sign::Line(
            &[Stroke::new(PURPLE, 0.32), Stroke::new(LILAC, 0.24)],
            PLAIN,
        ),
        ..Kind::new("renban", "renban line", Path, Free)
    },
    Kind {
        compile: |rule, out| out.each(rule.mirrored(), |a, b| a == b),
        sign: Sign::Line(
            &[Stroke::new(GREY, 0.19)],
            [&[Form::Path(&[[-0.05, -0.26], [-0.05, 0.26]]).edged(GREY, 0.1)]; 2],
        ),
        ..Kind::new("palindrome", "palindrome", Path, Reversible)
    },
    Kind {
        compile: |rule, out| {
            by_ends(rule, out, |low, high| {
                Some(DigitSet::between(low + 1, high - 1))
            })
        },
        sign: Sign::Line(&[Stroke::new(GREY, 0.1)], [&[RING.edged(SLATE, 0.07)]; 2]),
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
        sign: Sign::Line(
            &[Stroke::new(BLUE, 0.09)],
            [&[DIAMOND.filled(SKY).edged(SLATE, 0.04)]; 2],
        ),
        ..Kind::new("lockout", "lockout line", Path, Reversible)
    },
    Kind {
        compile: |rule, out| {
            let box_of = |&cell: &Cell| out.layout.units_of(cell)[2];
            out.equal_totals(rule.cells.chunk_by(|a, b| box_of(a) == box_of(b)).collect());
        },
        sign: Sign::Line(
            &[
                Stroke::new(BLUE, 0.22),
                Stroke::new(PAPER, 0.07).dashed(0.2, 0.133),
            ],
            PLAIN,
        ),
        ..Kind::new("region_sum", "region sum line", Path, Reversible)
    },
    Kind {
        compile: |rule, out| {
            let (pairs, count) = (rule.mirrored(), rule.cells.len());
            let middle = (count % 2 == 1).then(|| &rule.cells[count / 2..=count / 2]);
            out.equal_totals(pairs.iter().map(|pair| &pair[..]).chain(middle).collect());
        },
        sign: Sign::Line(
            &[
                Stroke::new(RED, 0.06),
                Stroke::new(RED, 0.24).dashed(0.045, 0.08),
            ],
            PLAIN,
        ),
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
        sign: Sign::Line(
            &[Stroke::new(INK, 0.045)],
            [&[
                RING.edged(INK, 0.045),
                CHEVRON.edged(INK, 0.045).at(0.68, 0.0),
            ]; 2],
        ),
        ..Kind::new("double_arrow", "double arrow", Path, Reversible)
    },
    Kind {
        compile: |rule, out| match out.size() {
            size if size % 3 == 0 => by_classes(rule, out, |digit| (digit - 1) * 3 / size),
            _ => {
                out.refuse("needs a grid whose digits fall into three equal groups: use 6×6 or 9×9")
            }
        },
        sign: Sign::Line(
            &[
                Stroke::new(ORANGE, 0.05),
                Stroke::new(ORANGE, 0.2).dashed(0.0, 0.25),
            ],
            PLAIN,
        ),
        ..Kind::new("entropic", "entropic line", Path, Reversible)
    },
    Kind {
        compile: |rule, out| by_classes(rule, out, |digit| digit % 3),
        sign: Sign::Line(
            &[
                Stroke::new(TEAL, 0.05),
                Stroke::new(TEAL, 0.2).dashed(0.33, 0.17),
            ],
            PLAIN,
        ),
        ..Kind::new("modular", "modular line", Path, Reversible)
    },
    Kind {
        has_digits: true,
        compile: quadruple,
        sign: Sign::Corner(&[Form::Disc(0.27).filled(PAPER).edged(INK, 0.025)]),
        ..Kind::new("quadruple", "quadruple", Square, Free)
    },
    Kind {
        number: Some(("sum", None)),
        compile: sandwich,
        sign: Sign::Outside(&[CRUST.at(0.0, -0.23), CRUST.at(0.0, 0.23)]),
        ..Kind::new("sandwich", "sandwich", Line, Reversible)
    },
    Kind {
        number: Some(("sum", None)),
        compile: x_sum,
        sign: Sign::Outside(&[Form::Disc(0.29).edged(INK, 0.025)]),
        ..Kind::new("x_sum", "X-sum", Line, Fixed)
    },
    Kind {
        others: Some(Others::Partners),
        compile: |rule, out| {
            let pairs = rule.cells.iter().zip(&rule.others);
            out.each(pairs.map(|(&a, &b)| [a, b]).collect(), |a, b| a == b);
        },
        sign: Sign::Lettered(&[Form::Square(0.5).filled(SAND)]),
        ..Kind::new("clone", "clone", Any, Fixed)
    },
    Kind {
        compile: |rule, out| out.digits(&rule.cells, |digit| digit % 2 == 0),
        sign: Sign::Cells(&[Form::Square(0.36).filled(SILVER)]),
        ..Kind::new("even", "even cell", Any, Free)
    },
    Kind {
        compile: |rule, out| out.digits(&rule.cells, |digit| digit % 2 == 1),
        sign: Sign::Cells(&[Form::Disc(0.36).filled(SILVER)]),
        ..Kind::new("odd", "odd cell", Any, Free)
    },
    Kind {
        compile: |rule, out| index(rule, out, 0),
        sign: Sign::Cells(&[
            Form::Square(0.5).filled(PEACH),
            Form::Path(&[[-0.48, 0.0], [-0.36, -0.14], [-0.36, 0.14]]).filled(INK),
            Form::Path(&[[0.48, 0.0], [0.36, -0.14], [0.36, 0.14]]).filled(INK),
        ]),
        ..Kind::new("column_index", "column indexer", Any, Free)
    },
    Kind {
        compile: |rule, out| index(rule, out, 1),
        sign: Sign::Cells(&[
            Form::Square(0.5).filled(SKY),
            Form::Path(&[[0.0, -0.48], [-0.14, -0.36], [0.14, -0.36]]).filled(INK),
            Form::Path(&[[0.0, 0.48], [-0.14, 0.36], [0.14, 0.36]]).filled(INK),
        ]),
        ..Kind::new("row_index", "row indexer", Any, Free)
    },
    Kind {
        compile: |_, out| out.differ_at(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
        sign: Sign::Emblem(&[
            Form::Path(&[[-0.6, 0.3], [0.6, 0.3], [0.6, -0.3]]).edged(INK, 0.06),
            PIECE.at(-0.6, 0.3),
            PIECE.at(0.6, -0.3),
        ]),
        ..Kind::new("anti_knight", "anti-knight rule", Global, Free)
    },
    Kind {
        compile: |_, out| out.differ_at(&[(1, -1), (1, 1)]),
        sign: Sign::Emblem(&[
            Form::Path(&[[-0.3, 0.3], [0.3, -0.3]]).edged(INK, 0.06),
            PIECE.at(-0.3, 0.3),
            PIECE.at(0.3, -0.3),
        ]),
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
        sign: Sign::Emblem(&[
            Form::Square(0.45).edged(INK, 0.06).at(-0.45, 0.0),
            Form::Square(0.45).edged(INK, 0.06).at(0.45, 0.0),
            PIECE.at(-0.65, -0.2),
            PIECE.at(0.25, -0.2),
        ]),
        ..Kind::new("disjoint_groups", "rule of disjoint groups", Global, Free)
    },
];

const PLAIN: [&[Figure]; 2] = [&[]; 2];
const TUBE: Stroke = Stroke::new(GREY, 0.28);
const BULB: Figure = Form::Disc(0.4).filled(GREY);
const RING: Form = Form::Disc(0.41);
const DOT: Form = Form::Disc(0.115);
const DIAMOND: Form = Form::Path(&[[0.46, 0.0], [0.0, 0.46], [-0.46, 0.0], [0.0, -0.46]]);
const CHEVRON: Form = Form::Path(&[[-0.08, -0.14], [0.08, 0.0], [-0.08, 0.14]]);
const CRUST: Figure = Form::Path(&[[-0.22, 0.0], [0.22, 0.0]]).edged(SLATE, 0.05);
const PIECE: Figure = Form::Disc(0.15).filled(INK);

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
