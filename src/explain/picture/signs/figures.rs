//! The shapes of a sign, from cell units to the canvas.

use crate::explain::picture::canvas::Canvas;
use crate::explain::picture::geometry::{CELL, Point, short};
use crate::grid::signs::{Figure, Form, Stroke};

pub const RIGHT: Point = Point(1.0, 0.0);

/// Figures around `origin`, with their x along `axis`, whose length enlarges them.
pub fn stamp(canvas: &mut Canvas, figures: &[Figure], origin: Point, axis: Point) {
    for figure in figures {
        let place = |&[x, y]: &[f32; 2]| {
            let (x, y) = (x + figure.at[0], y + figure.at[1]);
            origin + (axis * x - axis.quarter_turn() * y) * CELL
        };
        let (middle, unit) = (place(&[0.0, 0.0]), axis.length() * CELL);
        let path = match figure.form {
            Form::Disc(radius) => capsule([middle; 2], radius * unit),
            Form::Square(half) => oblong(middle, Point(half, half) * unit),
            Form::Path(points) => {
                let points = Vec::from_iter(points.iter().map(place));
                through(&points) + figure.fill.map_or("", |_| "z")
            }
        };
        canvas.paint(&path, figure.fill, figure.edge);
    }
}

pub fn stroke(canvas: &mut Canvas, points: &[Point], stroke: Stroke) {
    canvas.paint(&through(points), None, Some(stroke));
}

fn through(points: &[Point]) -> String {
    let points = Vec::from_iter(points.iter().map(Point::to_string));
    format!("M{}", points.join("L"))
}

/// A circle that is drawn out from one centre to another.
pub fn capsule([first, last]: [Point; 2], radius: f32) -> String {
    let along = if first == last { RIGHT } else { last - first };
    let (side, radius) = (along.quarter_turn().resized(radius), short(radius));
    let arc = format!("A{radius} {radius} 0 0 1");
    let [a, b, c, d] = [first + side, last + side, last - side, first - side];
    format!("M{a}L{b}{arc} {c}L{d}{arc} {a}z")
}

pub fn oblong(middle: Point, half: Point) -> String {
    let (width, height) = (short(2.0 * half.0), short(2.0 * half.1));
    format!("M{}h{width}v{height}h-{width}z", middle - half)
}

/// How far from its cell's centre a line stops, so as to leave these figures hollow.
pub fn hollow(figures: &[Figure]) -> f32 {
    let radius = |figure: &Figure| match (figure.form, figure.fill) {
        (Form::Disc(radius), None) => radius * CELL,
        _ => 0.0,
    };
    figures.iter().map(radius).fold(0.0, f32::max)
}
