//! Propagation without branches, on one board per lane.
//!
//! ```text
//!   nodes: a board each                        cells: a vector each
//!
//!            r1c1 r1c2 .. r9c9                       lane 0  lane 1  ..  lane 15
//!   lane 0 [  a0   a1  ..  a80 ]               r1c1 [  a0      b0    ..    p0   ]
//!   lane 1 [  b0   b1  ..  b80 ]   transpose   r1c2 [  a1      b1    ..    p1   ]
//!     ..                           <------->    ..
//!   lane 15[  p0   p1  ..  p80 ]               r9c9 [  a80     b80   ..    p80  ]
//! ```
//!
//! Each entry is a cell's candidates, so one instruction does the same thing to one cell of every board.
//! A *band* is three lines by three boxes, across or down. A *triad* is the three cells where a line meets a box.
//!
//! ```text
//!              box 0     box 1     box 2
//!   line 0   [ d . . ] [ . . . ] [ . . . ]     A digit takes one triad of each line and of each box,
//!   line 1   [ . . . ] [ . . . ] [ . d . ]     so it has six ways to lie in a band.
//!   line 2   [ . . . ] [ . . d ] [ . . . ]     A triad holds exactly three digits.
//! ```

use std::hint::black_box;

use super::node::{ALL, CHOICE, MASK_OF_DIGIT, Node, SLOTS};
use super::shape::Shape;
use super::tables::Tables;
use super::vector::{LaneSet, Tops, Vector};
use super::weights::Weights;
use super::{cages, primitives, units};
use crate::solve::Line;

pub type Cells<V> = [V; SLOTS];

/// The unit of a cell's score, which leaves the bits below it for the cell's number.
pub const POINT: u16 = 128;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub shape: &'a Shape,
    pub weights: &'a Weights,
    /// A *sweep* is a pass across, a pass down and a pass over the other units. A round has this many light ones, and then a full one.
    pub light_sweeps: u32,
    /// The lanes that need a [`CHOICE`] if they stall.
    pub choosing: LaneSet,
    /// Whether a lane that is still making progress counts as stalled.
    pub eager: bool,
}

/// How a round left each lane. A lane in none of these sets is still making progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub dead: LaneSet,
    pub solved: LaneSet,
    pub stalled: LaneSet,
}

impl Report {
    /// `change` is 0 in the lanes where the last pass changed nothing.
    #[inline(always)]
    pub fn new(alive: LaneSet, filled: LaneSet, change: impl Vector) -> Self {
        Self {
            dead: !alive,
            solved: alive & filled,
            stalled: alive & !filled & change.zero_lanes(),
        }
    }
}

/// Repeats a block for 0, 1 and 2, so that every index is a constant at any optimisation level.
macro_rules! thrice {
    ($index:ident, $body:block) => {
        thrice!($index, $body, 0 1 2)
    };
    ($index:ident, $body:block, $($value:literal)*) => {{
        $({ let $index: usize = $value; $body })*
    }};
}

/// Propagates in the node of every lane, with `cells` as working space. The classic grid has a copy of its own, since
/// the code for other shapes would slow it.
#[inline(always)]
pub fn round<V: Vector, const IS_CLASSIC: bool>(
    cells: &mut Cells<V>,
    nodes: &mut [Node],
    tops: &Tops,
    plan: Plan,
) -> Report {
    transpose_in(nodes, tops, cells);
    let (shape, has_bands) = (plan.shape, IS_CLASSIC || plan.shape.has_bands);
    let loose = if IS_CLASSIC { &[] } else { shape.loose_units() };
    for _ in 0..plan.light_sweeps {
        if has_bands {
            pass::<V, ACROSS, LIGHT>(cells);
            pass::<V, DOWN, LIGHT>(cells);
        }
        units::pass(cells, loose);
    }
    if has_bands {
        pass::<V, ACROSS, FULL>(cells);
    }
    // Or else the compiler copies every cell, so as to add them up later.
    let before = black_box(checksum(cells));
    if has_bands {
        pass::<V, DOWN, FULL>(cells);
    }
    units::pass(cells, loose);
    let mut report = if IS_CLASSIC {
        survey(cells, before)
    } else {
        units::survey(cells, shape, before)
    };
    if plan.eager {
        report.stalled = !report.dead & !report.solved;
    }
    if report.stalled & plan.choosing != 0 {
        cells[CHOICE] = if IS_CLASSIC {
            choose(cells, plan.weights)
        } else {
            units::choose(cells, shape, plan.weights)
        };
    }
    transpose_out(cells, nodes, tops);
    report
}

/// [`round`] for a shape with rules. Their pass is so dear that a round is one full sweep.
#[inline(always)]
pub fn ruled_round<V: Vector>(
    cells: &mut Cells<V>,
    nodes: &mut [Node],
    tops: &Tops,
    plan: Plan,
    tables: &Tables,
) -> Report {
    transpose_in(nodes, tops, cells);
    let (shape, mut was_full) = (plan.shape, 0);
    let mut report = loop {
        if shape.has_bands {
            pass::<V, ACROSS, FULL>(cells);
            pass::<V, DOWN, FULL>(cells);
        }
        units::pass(cells, shape.loose_units());
        let before = black_box(checksum(cells));
        primitives::pass(cells, &tables.primitives);
        cages::bounds_pass(cells, &tables.sums);
        cages::pass(cells, tables);
        let report = units::survey(cells, shape, before);
        // A board counts as solved only if it was full before its rules were last looked at.
        if report.solved & plan.choosing == 0 || was_full != 0 {
            break report;
        }
        was_full = report.solved;
    };
    if plan.eager {
        report.stalled = !report.dead & !report.solved;
    }
    report.solved &= was_full;
    if report.stalled & plan.choosing != 0 {
        cells[CHOICE] = match tables.primitives.only_order {
            true => primitives::choose_by_digit(cells, shape, plan.weights),
            false => cages::choose(cells, shape, plan.weights),
        };
    }
    transpose_out(cells, nodes, tops);
    report
}

const ACROSS: bool = false;
const DOWN: bool = true;
const LIGHT: bool = false;
const FULL: bool = true;

#[inline(always)]
fn pass<V: Vector, const IS_DOWN: bool, const IS_FULL: bool>(cells: &mut Cells<V>) {
    for number in 0..3 {
        band::<V, IS_DOWN, IS_FULL>(&mut cells[number * if IS_DOWN { 3 } else { 27 }..]);
    }
}

#[inline(always)]
const fn others(index: usize) -> (usize, usize) {
    ((index + 1) % 3, (index + 2) % 3)
}

/// Singles and locked candidates in the band that starts at `cells[0]`. A full pass also counts each triad's digits.
#[inline(always)]
fn band<V: Vector, const IS_DOWN: bool, const IS_FULL: bool>(cells: &mut [V]) {
    let (line_step, step) = if IS_DOWN { (1, 9) } else { (9, 1) };
    let cells = &mut cells[..=2 * line_step + 8 * step];
    let zero = V::splat(0);

    // A triad must hold its singles, and all of its candidates if it has only three. The rest of its line may not.
    let mut may = [[zero; 3]; 3];
    thrice!(line, {
        let mut must = [zero; 3];
        thrice!(boxed, {
            let at = line * line_step + 3 * boxed * step;
            let (a, b, c) = (cells[at], cells[at + step], cells[at + 2 * step]);
            may[line][boxed] = a | b | c;
            must[boxed] = a.if_single() | b.if_single() | c.if_single();
            if IS_FULL {
                must[boxed] = must[boxed] | may[line][boxed].if_exactly(3);
            }
        });
        thrice!(boxed, {
            let (left, right) = others(boxed);
            may[line][boxed] = may[line][boxed].without(must[left] | must[right]);
        });
    });

    // A triad keeps the digits that have one of their six ways through it.
    let mut keep = [[zero; 3]; 3];
    thrice!(first, {
        let (left, right) = others(first);
        for (second, third) in [(left, right), (right, left)] {
            let way = may[0][first] & may[1][second] & may[2][third];
            keep[0][first] = keep[0][first] | way;
            keep[1][second] = keep[1][second] | way;
            keep[2][third] = keep[2][third] | way;
        }
    });

    // Reading the cells again is faster than what the compiler would do: keep a copy of all 27 on the stack.
    black_box(cells.as_mut_ptr());
    thrice!(line, {
        thrice!(boxed, {
            let (left, right) = others(boxed);
            let elsewhere = keep[line][left] | keep[line][right];
            // If the rest of the line can take only six digits, it needs them all.
            let allowed = if IS_FULL {
                keep[line][boxed].without(elsewhere.if_exactly(6))
            } else {
                keep[line][boxed]
            };
            let at = line * line_step + 3 * boxed * step;
            let mut triad = [
                cells[at] & allowed,
                cells[at + step] & allowed,
                cells[at + 2 * step] & allowed,
            ];
            // After the pass across, a row's hidden single is also its box's, so the pass down finds all three kinds.
            if IS_DOWN {
                let [a, b, c] = triad;
                let shared = elsewhere | (a & b) | (c & (a | b));
                thrice!(cell, {
                    triad[cell] = triad[cell].without(shared.if_any(triad[cell].without(shared)));
                });
            }
            thrice!(cell, {
                cells[at + cell * step] = triad[cell];
            });
        });
    });
}

/// Masks only shrink, so an equal sum all but proves that nothing changed. A false stall merely costs a guess.
#[inline(always)]
fn checksum<V: Vector>(cells: &Cells<V>) -> V {
    let mut sum = V::splat(0);
    for row in cells.as_chunks::<9>().0 {
        sum = sum + row_sum(row);
    }
    sum
}

#[inline(always)]
fn row_sum<V: Vector>(row: &[V; 9]) -> V {
    (row[0] + row[1] + row[2]) + (row[3] + row[4] + row[5]) + (row[6] + row[7] + row[8])
}

/// A board is alive while no cell is empty and each unit has every digit. It is solved once no row has any twice.
#[inline(always)]
fn survey<V: Vector>(cells: &Cells<V>, checksum_before: V) -> Report {
    let (zero, all) = (V::splat(0), V::splat(ALL));
    let (mut least, mut everywhere, mut fullest_row, mut checksum) = (all, all, zero, zero);
    let mut columns = [zero; 9];
    for rows in cells.as_chunks::<9>().0.as_chunks::<3>().0 {
        let mut boxes = [zero; 3];
        for row in rows {
            let mut in_row = zero;
            thrice!(boxed, {
                let (a, b, c) = (row[3 * boxed], row[3 * boxed + 1], row[3 * boxed + 2]);
                least = least.min(a.min(b).min(c));
                in_row = in_row | (a | b | c);
                boxes[boxed] = boxes[boxed] | (a | b | c);
                thrice!(cell, {
                    columns[3 * boxed + cell] = columns[3 * boxed + cell] | row[3 * boxed + cell];
                });
            });
            let sum = row_sum(row);
            (everywhere, fullest_row, checksum) =
                (everywhere & in_row, fullest_row.max(sum), checksum + sum);
        }
        everywhere = everywhere & boxes[0] & boxes[1] & boxes[2];
    }
    for column in columns {
        everywhere = everywhere & column;
    }
    let alive = (everywhere ^ all).zero_lanes() & !least.zero_lanes();
    Report::new(
        alive,
        (fullest_row ^ all).zero_lanes(),
        checksum ^ checksum_before,
    )
}

/// `128 * score + cell` for the open cell that scores best: one point for each candidate in its row, column and box,
/// less 31 for each of its own, plus its weight.
#[inline(always)]
fn choose<V: Vector>(cells: &Cells<V>, weights: &Weights) -> V {
    // Keeps an open cell's score above 0, and every score below the wrapped penalty of a single.
    const START: u16 = (54 + 7 * 31) * POINT;
    let zero = V::splat(0);
    let (mut rows, mut columns, mut boxes) = ([zero; 9], [zero; 9], [zero; 9]);
    for (number, column) in columns.iter_mut().enumerate() {
        *column = V::splat(START + number as u16);
    }
    for row in 0..9 {
        rows[row] = V::splat(9 * row as u16);
        thrice!(boxed, {
            let mut triad = zero;
            thrice!(cell, {
                let column = 3 * boxed + cell;
                let points = cells[9 * row + column].surplus(2, POINT);
                (columns[column], triad) = (columns[column] + points, triad + points);
            });
            rows[row] = rows[row] + triad;
            boxes[row / 3 * 3 + boxed] = boxes[row / 3 * 3 + boxed] + triad;
        });
    }
    let mut best = zero;
    for row in 0..9 {
        thrice!(boxed, {
            let shared = rows[row] + boxes[row / 3 * 3 + boxed];
            thrice!(cell, {
                let column = 3 * boxed + cell;
                let penalty = cells[9 * row + column].surplus(2, 31 * POINT);
                let score = shared + columns[column] + weights.of(9 * row + column);
                best = best.max(score.minus(penalty));
            });
        });
    }
    best
}

/// Transposes the 8×8 square in each group of eight vectors.
#[inline(always)]
fn transpose<V: Vector>(mut square: [V; 8]) -> [V; 8] {
    thrice!(_step, {
        let [a, b] = square[0].interleave(square[4]);
        let [c, d] = square[1].interleave(square[5]);
        let [e, f] = square[2].interleave(square[6]);
        let [g, h] = square[3].interleave(square[7]);
        square = [a, b, c, d, e, f, g, h];
    });
    square
}

#[inline(always)]
pub fn transpose_in<V: Vector>(nodes: &[Node], tops: &Tops, cells: &mut Cells<V>) {
    // This spares the checks in the loop.
    assert!(tops[..V::LANES].iter().all(|&top| top < nodes.len()));
    for (block, cells) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut square = [V::splat(0); 8];
        for (lane, vector) in square.iter_mut().enumerate() {
            *vector = V::load(nodes, tops, lane, block);
        }
        *cells = transpose(square);
    }
}

#[inline(always)]
pub fn transpose_out<V: Vector>(cells: &Cells<V>, nodes: &mut [Node], tops: &Tops) {
    assert!(tops[..V::LANES].iter().all(|&top| top < nodes.len()));
    for (block, &square) in cells.as_chunks::<8>().0.iter().enumerate() {
        for (lane, vector) in transpose(square).iter().enumerate() {
            for group in 0..V::LANES / 8 {
                *nodes[tops[8 * group + lane]].block_mut(block) = vector.group(group);
            }
        }
    }
}

/// Returns false, leaving the node as it was, if a digit is above 9.
#[inline(always)]
pub fn read_line<V: Vector>(line: &Line, node: &mut Node) -> bool {
    if line
        .iter()
        .fold(0, |excess, &digit| excess | digit.saturating_sub(9))
        != 0
    {
        return false;
    }
    for start in (0..80).step_by(V::LANES) {
        let start = start.min(80 - V::LANES);
        V::from_digits(&line[start..]).write(&mut node.0[start..]);
    }
    node.0[80] = MASK_OF_DIGIT[usize::from(line[80])];
    true
}

/// The digits of a solved node.
#[inline(always)]
pub fn write_line<V: Vector>(node: &Node, line: &mut Line) {
    for start in (0..81).step_by(V::LANES) {
        let start = start.min(81 - V::LANES);
        let masks = V::read(&node.0[start..]);
        let up_to_digit = (masks ^ (masks + V::splat(u16::MAX))) & V::splat(ALL);
        up_to_digit
            .surplus(0, 256)
            .write_high_bytes(&mut line[start..]);
    }
}
