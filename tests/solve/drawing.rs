//! Random rules of any kind that hold on a grid, and slips in them.

use sudoku_hint::grid::{Digit, Kind, Layout};

use crate::boards::Random;
use crate::meanings::{Shape, Stated, others_of, shape_of};

/// `None` if none turns up.
pub fn rule_on(
    random: &mut Random,
    kind: &'static Kind,
    bare: &Layout,
    grid: &[Digit],
) -> Option<Stated> {
    let size = bare.size();
    let mut length = 1 + random.below(size + 2);
    let circle = [1, 1, 2][random.below(3)];
    for attempt in 1..2000 {
        length -= usize::from(attempt % 100 == 0 && length > 1);
        let mut rule = Stated {
            cells: cells(random, shape_of(kind), size, length),
            ..Stated::blank(kind)
        };
        match others_of(kind) {
            Some("circle") => {
                rule.cells = walk(random, size, circle + length * circle, false);
                rule.others = rule
                    .cells
                    .drain(..circle.min(rule.cells.len() - 1))
                    .collect();
            }
            Some("other") => {
                let twin = |&cell: &usize| {
                    let twins =
                        Vec::from_iter((0..grid.len()).filter(|&it| grid[it] == grid[cell]));
                    twins[random.below(size)]
                };
                rule.others = rule.cells.iter().map(twin).collect();
            }
            Some(_) => return Some(with_exceptions(random, rule, bare, grid)),
            None => {}
        }
        if kind.has_digits {
            let listed = (0..=random.below(4)).map(|_| grid[rule.cells[random.below(4)]].into());
            rule.digits = listed.collect();
        }
        let mut numbers = match (kind.id, kind.number) {
            ("xv", _) => vec![5, 10],
            (_, Some(("sum", _))) => Vec::from_iter(0..=(size * rule.cells.len()) as i32),
            (_, Some(_)) => Vec::from_iter(0..size as i32),
            (_, None) => vec![0],
        };
        // The largest number that holds is the tightest.
        while let Some(number) = numbers.pop() {
            rule.number = number;
            if rule.holds(bare, grid) {
                return Some(rule);
            }
        }
    }
    None
}

fn with_exceptions(random: &mut Random, mut rule: Stated, bare: &Layout, grid: &[Digit]) -> Stated {
    rule.number = 1 + random.below(bare.size()) as i32;
    for test in rule.tests(bare) {
        if !test.allows(grid) || random.below(20) == 0 {
            let first = random.below(2);
            rule.others
                .extend([test.cells[first], test.cells[1 - first]]);
        }
    }
    rule
}

/// The rule with its number or a digit off by one, an exception left out, or another cell at its end.
pub fn with_slip(random: &mut Random, mut rule: Stated, size: usize) -> Stated {
    match rule.kind {
        Kind { id: "xv", .. } => rule.number = 15 - rule.number,
        kind if others_of(kind) == Some("except") => {
            drop(rule.others.drain(..rule.others.len().min(2)))
        }
        Kind {
            number: Some(_), ..
        } => rule.number = (rule.number + [1, -1][random.below(2)]).abs(),
        Kind {
            has_digits: true, ..
        } => rule.digits[0] = rule.digits[0] % size as i32 + 1,
        _ => {
            let mut free = Vec::from_iter(0..size * size);
            free.retain(|cell| !rule.cells.contains(cell) && !rule.others.contains(cell));
            if let Some(last) = rule.cells.last_mut() {
                *last = free[random.below(free.len())];
            }
        }
    }
    rule
}

fn cells(random: &mut Random, shape: Shape, size: usize, length: usize) -> Vec<usize> {
    let mut cells = match shape {
        Shape::Global => Vec::new(),
        Shape::Any => walk(random, size, length, false),
        Shape::Two => walk(random, size, 2, false),
        Shape::Path | Shape::Walk => walk(random, size, length + 1, shape == Shape::Walk),
        Shape::Square => {
            let corner = random.below(size - 1) * size + random.below(size - 1);
            vec![corner, corner + 1, corner + size, corner + size + 1]
        }
        Shape::Line | Shape::Slant => {
            let (through, way) = (random.below(size * size), random.below(2));
            let key = |cell: usize| match (shape, way) {
                (Shape::Line, 0) => cell / size,
                (Shape::Line, _) => cell % size,
                (_, 0) => cell / size + cell % size,
                _ => cell / size + size - cell % size,
            };
            Vec::from_iter((0..size * size).filter(|&cell| key(cell) == key(through)))
        }
    };
    if random.below(2) == 0 {
        cells.reverse();
    }
    cells
}

/// By a king's moves. It stops short if it is hemmed in.
fn walk(random: &mut Random, size: usize, length: usize, may_return: bool) -> Vec<usize> {
    let mut cells = vec![random.below(size * size)];
    while cells.len() < length {
        let at = cells[cells.len() - 1];
        let touches = |cell: &usize| {
            (cell / size)
                .abs_diff(at / size)
                .max((cell % size).abs_diff(at % size))
                == 1
        };
        let mut next = Vec::from_iter((0..size * size).filter(touches));
        next.retain(|cell| may_return || !cells.contains(cell));
        if next.is_empty() {
            break;
        }
        cells.push(next[random.below(next.len())]);
    }
    cells
}
