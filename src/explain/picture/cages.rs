//! Cages, as newspapers print them: a dashed line inside the cells, and the sum in a corner.

use super::canvas::{Canvas, Font, Frame, Label, Pen};
use super::geometry::{Point, corner, outline};
use super::look::{INK, PAPER};
use super::signs::Signs;
use crate::grid::{Cell, Layout};

const INSET: f32 = 4.5;
/// How much further in a cage is drawn than one that it overlaps.
const LAYER: f32 = 3.0;
const SUM: f32 = 14.5;
/// How far a sum moves aside for a sign on its corner.
const ASIDE: f32 = 14.5;

pub fn draw_outlines(canvas: &mut Canvas, layout: &Layout) {
    let (mut layers, mut path) = (vec![0_u8; layout.cell_count()], String::new());
    for (_, cage) in layout.cages() {
        let layer = cage
            .cells
            .iter()
            .map(|cell| layers[cell.index()])
            .max()
            .unwrap_or(0);
        cage.cells
            .iter()
            .for_each(|cell| layers[cell.index()] = (layer + 1).min(3));
        path += &outline(layout, &cage.cells, INSET + LAYER * f32::from(layer));
    }
    canvas.stroke(&path, Pen::new(INK, 1.25).dashed(true));
}

/// A sum stands in its cage's first cell that has none yet, and in each further piece of a cage that is not connected.
pub fn draw_sums(canvas: &mut Canvas, layout: &Layout, signs: &Signs) {
    let (mut taken, mut labels) = (vec![0.0; layout.cell_count()], Vec::new());
    for (_, cage) in layout.cages() {
        let Some(sum) = cage.sum else { continue };
        let pieces = pieces(layout, &cage.cells);
        let heads = pieces.iter().filter_map(|piece| {
            piece
                .iter()
                .copied()
                .min_by_key(|cell| (taken[cell.index()] > 0.0, *cell))
        });
        for (index, head) in Vec::from_iter(heads).into_iter().enumerate() {
            let text = if index == 0 {
                sum.to_string()
            } else {
                format!("({sum})")
            };
            let size = Point(
                0.56 * SUM * (text.len() - index.min(1)) as f32 + 2.0,
                SUM - 1.5,
            );
            let corner = corner(layout, head);
            let aside = if signs.is_free(corner, 1.0) {
                0.0
            } else {
                ASIDE
            };
            let corner = corner + Point(2.5 + aside + taken[head.index()], 2.5);
            taken[head.index()] += size.0 + 2.0;
            canvas.rectangle(Frame { corner, size }, PAPER);
            let (at, font) = (corner + size * 0.5, Font::bold(INK, SUM));
            labels.push(Label { at, text, font });
        }
    }
    canvas.labels(labels);
}

/// The sets of cells that touch along a side, in reading order.
fn pieces(layout: &Layout, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let touch = |one: Cell, other: Cell| {
        let ((row, column), (down, across)) = (layout.position(one), layout.position(other));
        row.abs_diff(down) + column.abs_diff(across) == 1
    };
    let mut pieces: Vec<Vec<Cell>> = Vec::new();
    for &cell in cells {
        let touching = pieces.extract_if(.., |piece| piece.iter().any(|&it| touch(it, cell)));
        let mut joined = Vec::from_iter(touching.flatten().chain([cell]));
        joined.sort_unstable();
        pieces.push(joined);
    }
    pieces.sort_unstable();
    pieces
}
