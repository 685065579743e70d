//! Signs that run from cell to cell.

use super::Signs;
use super::figures::{RIGHT, capsule, hollow, stamp, stroke};
use crate::explain::picture::geometry::{CELL, Point};
use crate::grid::signs::{Figure, Form, INK, PAPER, SLATE, Stroke};

/// What joins cells that do not touch. It is too thin to be taken for a line through the cells that it crosses.
const LEAP: Stroke = Stroke::new(INK, 0.035).dashed(0.0, 0.08);
/// How far a line follows a leap out of its cell.
const STUB: f32 = 0.3 * CELL;
const CIRCLE: f32 = 0.41 * CELL;
const HEAD: Form = Form::Path(&[[-0.17, -0.15], [0.0, 0.0], [-0.17, 0.15]]);

impl Signs {
    pub(super) fn line(&mut self, centres: &[Point], strokes: &[Stroke], ends: [&[Figure]; 2]) {
        let mut runs = self.runs(centres);
        let mut axes = [RIGHT; 2];
        // Each end in turn is made the start.
        for (axis, figures) in axes.iter_mut().zip(ends) {
            if let [start, next, ..] = &mut runs[0][..] {
                *axis = (*next - *start).resized(1.0);
                *start = *start + *axis * hollow(figures).min((*next - *start).length());
            }
            runs.reverse();
            runs.iter_mut().for_each(|run| run.reverse());
        }
        for (run, &pen) in runs
            .iter()
            .flat_map(|run| strokes.iter().map(move |it| (run, it)))
        {
            stroke(&mut self.layer, run, pen);
        }
        let tips = [centres[0], centres[centres.len() - 1]];
        for ((figures, tip), axis) in ends.into_iter().zip(tips).zip(axes) {
            let is_upright = |it: &Figure| it.fill.is_some() && it.at == [0.0, 0.0];
            for figure in figures {
                let axis = if is_upright(figure) { RIGHT } else { axis };
                stamp(&mut self.layer, &[*figure], tip, axis);
            }
        }
    }

    /// The unbroken parts of a line. It draws the leaps between them.
    fn runs(&mut self, centres: &[Point]) -> Vec<Vec<Point>> {
        let (mut runs, mut run) = (Vec::new(), vec![centres[0]]);
        for pair in centres.windows(2).filter(|pair| pair[0] != pair[1]) {
            if (pair[1] - pair[0]).length() > 1.5 * CELL {
                let [from, bend, to] = leap(pair[0], pair[1]);
                stroke(&mut self.layer, &[from, bend, to], LEAP);
                run.push(from);
                runs.push(std::mem::replace(&mut run, vec![to]));
            }
            run.push(pair[1]);
        }
        runs.push(run);
        runs
    }

    pub(super) fn arrow(&mut self, circle: &[Point], shaft: &[Point], pen: Stroke) {
        let steps = Vec::from_iter(circle.windows(2).map(|pair| pair[1] - pair[0]));
        let is_pill = [Point(CELL, 0.0), Point(0.0, CELL)]
            .iter()
            .any(|onward| steps.iter().all(|step| step == onward));
        if is_pill {
            let pill = capsule([circle[0], circle[circle.len() - 1]], CIRCLE);
            self.layer.paint(&pill, None, Some(pen));
        } else {
            self.scattered_pill(circle, pen);
        }
        let gap = |centre: &&Point| (**centre - shaft[0]).length() as u32;
        let nearest = *circle.iter().min_by_key(gap).expect("a circle has a cell");
        let mut runs = self.runs(&[&[nearest], shaft].concat());
        let outward = runs[0][1] - nearest;
        runs[0][0] = nearest + outward.resized(CIRCLE);
        if outward.length() < CIRCLE {
            runs.remove(0);
        }
        let last = runs.last_mut().expect("a shaft has a cell");
        let (tip, before) = (last[last.len() - 1], last[last.len() - 2]);
        let axis = (tip - before).resized(1.0);
        // The head stops short of the centre, clear of another that ends in its cell.
        let tip = tip - axis * (0.08 * CELL);
        last.pop();
        last.push(tip);
        for run in &runs {
            stroke(&mut self.layer, run, pen);
        }
        let head = HEAD.edged(pen.colour, pen.width);
        stamp(&mut self.layer, &[head], tip, axis);
    }

    /// Where a pill cannot be read across or down, each of its cells is a circle that says what its digit counts for.
    fn scattered_pill(&mut self, circle: &[Point], pen: Stroke) {
        for (&centre, place) in circle.iter().rev().zip(0..) {
            self.layer
                .paint(&capsule([centre; 2], CIRCLE), None, Some(pen));
            let worth = format!("×{}", 10_u32.pow(place));
            self.tag(
                centre - Point(0.0, CIRCLE),
                &worth,
                Stroke::new(SLATE, 0.02),
            );
        }
        for pair in circle.windows(2) {
            let along = (pair[1] - pair[0]).resized(CIRCLE);
            stroke(&mut self.layer, &[pair[0] + along, pair[1] - along], LEAP);
        }
    }

    /// A free place for a sign between two cells. Unless they share a side, it is tied to both.
    pub(super) fn between(&mut self, one: Point, other: Point) -> Point {
        if (other - one).length() > CELL {
            let tie = leap(one, other);
            stroke(&mut self.over, &tie, Stroke::new(SLATE, 0.02));
            for end in [tie[0], tie[2]] {
                let knot = Form::Disc(0.04).filled(SLATE).edged(PAPER, 0.01);
                stamp(&mut self.over, &[knot], end, RIGHT);
            }
        }
        self.free_between(one, other)
    }

    /// Signs on one border stand side by side.
    pub(super) fn free_between(&mut self, one: Point, other: Point) -> Point {
        let middle = match (other - one).length() {
            0.0 => return one - Point(0.0, 0.33 * CELL),
            CELL => (one + other) * 0.5,
            _ => leap(one, other)[1],
        };
        let aside = (other - one).quarter_turn().resized(0.31 * CELL);
        let mut places = [0.0, 1.0, -1.0].map(|by| middle + aside * by).into_iter();
        let place = places.find(|&place| self.is_free(place, 0.25 * CELL));
        self.taken.push(place.unwrap_or(middle));
        place.unwrap_or(middle)
    }
}

/// It bends at the corner of cells that is nearest to halfway, where no digit stands.
fn leap(from: Point, to: Point) -> [Point; 3] {
    let halfway = (from + to) * 0.5;
    let on_line = |at: f32| (at / CELL - 0.01).round().max(1.0) * CELL;
    let bend = Point(on_line(halfway.0), on_line(halfway.1));
    let stub = |centre: Point| centre + (bend - centre).resized(STUB);
    [stub(from), bend, stub(to)]
}
