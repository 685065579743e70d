//! A small sample of a rule's sign, to stand beside its sentence.

use super::figures::{RIGHT, oblong, stamp, stroke};
use super::{Signs, USUAL};
use crate::explain::picture::canvas::{Canvas, Pen};
use crate::explain::picture::geometry::{CELL, Point, segment};
use crate::explain::picture::look::{INK, RULE, SHADE};
use crate::explain::words::Subject;
use crate::grid::signs::{Sign, Stroke};
use crate::grid::{Board, Constraint};

/// The size of a sample, whose middle is the origin.
pub const SAMPLE: Point = Point(66.0, 28.0);
/// The scale of what spans cells, and of what is small already.
const FAR: f32 = 0.4;
const NEAR: f32 = 0.7;

pub fn sample(board: &Board, subject: Subject) -> Canvas {
    let (mut canvas, origin) = (Canvas::default(), Point(0.0, 0.0));
    let square = oblong(origin, Point(12.0, 12.0));
    match subject {
        Subject::Other(rule) => return of_constraint(board, rule),
        Subject::Cage(sum) => {
            let outline = oblong(origin, Point(24.0, 11.0));
            canvas.stroke(&outline, Pen::new(INK, 1.0).dashed(true));
            if let Some(sum) = sum {
                canvas.sign_text(Point(-15.0, -4.0), &sum.to_string(), 11.0, INK);
            }
        }
        Subject::Diagonal => {
            canvas.fill(&square, SHADE);
            let line = segment(Point(-12.0, -12.0), Point(12.0, 12.0));
            canvas.stroke(&line, Pen::new(RULE, 1.0));
        }
        Subject::Window => canvas.fill(&square, SHADE),
    }
    canvas
}

fn of_constraint(board: &Board, rule: &Constraint) -> Canvas {
    let (mut signs, origin) = (Signs::default(), Point(0.0, 0.0));
    let sign = rule.shown(board.layout()).sign;
    let mut put = |cells: &[f32], others: &[f32], heading| {
        let centres = |places: &[f32]| Vec::from_iter(places.iter().map(|x| Point(x * CELL, 0.0)));
        signs.put(
            board,
            rule,
            sign,
            [&centres(cells), &centres(others)],
            heading,
        );
    };
    let (scale, middle) = match *sign {
        Sign::Arrow(_) if rule.others.len() > 1 => {
            put(&[1.3], &[-1.0, 0.0], RIGHT);
            (FAR, Point(-0.08 * CELL, 0.0))
        }
        Sign::Arrow(_) => {
            put(&[0.0, 1.3], &[-1.0], RIGHT);
            (FAR, Point(-0.08 * CELL, 0.0))
        }
        Sign::Line(..) if rule.unusual_number().is_some() => {
            put(&[-0.5, 0.5], &[], RIGHT);
            (0.55, origin)
        }
        Sign::Line(..) => {
            put(&[-0.9, 0.0, 0.9], &[], RIGHT);
            (FAR, origin)
        }
        Sign::Border(..) | Sign::Numeral(_) => {
            put(&[-0.5, 0.5], &[], RIGHT);
            let border = segment(Point(0.0, -16.0), Point(0.0, 16.0));
            signs.under.stroke(&border, Pen::new(RULE, 1.0));
            (0.85, origin)
        }
        Sign::Corner(_) => {
            put(&[0.0; 4], &[], RIGHT);
            (0.8, origin)
        }
        Sign::Outside(_) => {
            put(&[0.9], &[], RIGHT);
            let edge = segment(Point(0.4 * CELL, -16.0), Point(0.4 * CELL, 16.0));
            signs.under.stroke(&edge, Pen::new(INK, 4.0));
            (NEAR, origin)
        }
        Sign::Pointer => {
            put(&[0.5], &[], Point(1.0, 1.0));
            (NEAR, Point(-0.35, -0.76) * CELL)
        }
        Sign::Cells(_) | Sign::Lettered(_) => {
            put(&[0.0], &[], RIGHT);
            let cell = oblong(origin, Point(0.5, 0.5) * CELL);
            signs.over.stroke(&cell, Pen::new(RULE, 1.5));
            if let Sign::Lettered(_) = sign {
                signs.over.sign_text(Point(15.0, 13.0), "a", 26.0, INK);
            }
            (0.44, origin)
        }
        Sign::Emblem(figures) => {
            stamp(&mut signs.over, figures, origin, RIGHT);
            (0.44, origin)
        }
        Sign::Ban(operator) => {
            let bar = [Point(-18.0, 11.0), Point(18.0, -11.0)];
            stroke(&mut signs.over, &bar, Stroke::new(RULE, 0.04));
            let text = format!("{operator}{}", rule.number);
            signs.write(origin, &text, 22.0, CELL, INK);
            (NEAR, origin)
        }
        Sign::Total => unreachable!("a sum is shown by another sign"),
    };
    signs.flush(USUAL);
    signs.under.append(&signs.over);
    let mut canvas = Canvas::default();
    canvas.insert_scaled(&signs.under, middle * -scale, scale);
    canvas
}
