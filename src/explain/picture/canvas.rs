//! SVG text. It uses no ids, classes or style sheets, so pictures on one page cannot disturb each other.

use std::fmt::{self, Write};

use super::geometry::{CELL, Point, short};
use super::look::{INK, LINK, Look, PAPER, Shape};
use crate::grid::signs::Stroke;

const FONT: &str = "'Helvetica Neue',Helvetica,Arial,sans-serif";
/// How far below their middle digits stand, as a share of the font size.
const BASELINE: f32 = 0.355;
const RIM: &str = r##" stroke="#fff" stroke-opacity="0.8" stroke-width="2.6" stroke-linejoin="round" paint-order="stroke""##;

/// How much wider bold text is.
const BOLD: f32 = 1.2;

#[derive(Default)]
pub struct Canvas(String);

/// The part of the plane that a picture shows.
#[derive(Clone, Copy)]
pub struct Frame {
    pub corner: Point,
    pub size: Point,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: &'static str,
    pub width: f32,
    pub dashed: bool,
}

impl Pen {
    pub const fn new(colour: &'static str, width: f32) -> Self {
        Self {
            colour,
            width,
            dashed: false,
        }
    }

    pub const fn dashed(self, dashed: bool) -> Self {
        Self { dashed, ..self }
    }
}

impl fmt::Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            r#"stroke="{}" stroke-width="{}""#,
            self.colour,
            short(self.width)
        )?;
        if self.dashed {
            write!(f, r#" stroke-dasharray="{}""#, Point(3.0, 2.2) * self.width)
        } else {
            f.write_str(r#" stroke-linecap="square""#)
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Font {
    pub colour: &'static str,
    pub size: f32,
    pub bold: bool,
    /// Whether a rim of paper parts it from the lines below.
    pub has_rim: bool,
}

impl Font {
    pub const fn plain(colour: &'static str, size: f32) -> Self {
        Self {
            colour,
            size,
            bold: false,
            has_rim: false,
        }
    }

    pub const fn bold(colour: &'static str, size: f32) -> Self {
        Self {
            bold: true,
            ..Self::plain(colour, size)
        }
    }

    pub const fn rimmed(self, has_rim: bool) -> Self {
        Self { has_rim, ..self }
    }
}

/// Text centred on a point.
pub struct Label {
    pub at: Point,
    pub text: String,
    pub font: Font,
}

impl Canvas {
    fn put(&mut self, markup: fmt::Arguments) {
        let _ = self.0.write_fmt(markup);
    }

    pub fn fill(&mut self, path: &str, colour: &str) {
        if !path.is_empty() {
            self.put(format_args!(r#"<path d="{path}" fill="{colour}"/>"#));
        }
    }

    /// Fills thinly, so that what lies below shows through.
    pub fn wash(&mut self, path: &str, colour: &str) {
        self.put(format_args!(
            r#"<path d="{path}" fill="{colour}" fill-opacity="0.6"/>"#
        ));
    }

    pub fn stroke(&mut self, path: &str, pen: Pen) {
        if !path.is_empty() {
            self.put(format_args!(r#"<path d="{path}" fill="none" {pen}/>"#));
        }
    }

    /// A part of a rule's sign, whose stroke is in cell units and has round corners.
    pub fn paint(&mut self, path: &str, fill: Option<&str>, stroke: Option<Stroke>) {
        let fill = fill.unwrap_or("none");
        self.put(format_args!(r#"<path d="{path}" fill="{fill}""#));
        if let Some(Stroke {
            colour,
            width,
            dash,
        }) = stroke
        {
            let width = short(width * CELL);
            self.put(format_args!(
                r#" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round""#
            ));
            if let Some([dash, gap]) = dash {
                // Some renderers skip a dash of no length.
                let pattern = Point((dash * CELL).max(0.1), gap * CELL);
                self.put(format_args!(r#" stroke-dasharray="{pattern}""#));
            }
            if dash.is_none_or(|[dash, _]| dash == 0.0) {
                self.0.push_str(r#" stroke-linecap="round""#);
            }
        }
        self.0.push_str("/>");
    }

    /// The text of a rule's sign. It is in no group of labels, so that a program does not take it for a cell's digit.
    pub fn sign_text(&mut self, at: Point, text: &str, size: f32, colour: &str) {
        let (x, y, size) = (short(at.0), short(at.1 + BASELINE * size), short(size));
        self.put(format_args!(
            r#"<text x="{x}" y="{y}" fill="{colour}" font-size="{size}" font-weight="700">{}</text>"#,
            Escaped(text)
        ));
    }

    pub fn rectangle(&mut self, Frame { corner, size }: Frame, colour: &str) {
        let (Point(x, y), Point(width, height)) = (corner, size);
        self.put(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>"#
        ));
    }

    pub fn shape(&mut self, shape: Shape, at: Point, radius: f32, colour: &str, pen: Pen) {
        let corners: &[(f32, f32)] = match shape {
            Shape::Circle => {
                let (x, y, radius) = (short(at.0), short(at.1), short(radius));
                return self.put(format_args!(
                    r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" {pen}/>"#
                ));
            }
            Shape::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Shape::Diamond => &[(0.0, -1.25), (1.15, 0.0), (0.0, 1.25), (-1.15, 0.0)],
            Shape::Hexagon => &[
                (0.0, -1.1),
                (0.95, -0.55),
                (0.95, 0.55),
                (0.0, 1.1),
                (-0.95, 0.55),
                (-0.95, -0.55),
            ],
        };
        let points: Vec<_> = corners
            .iter()
            .map(|&(x, y)| (at + Point(x, y) * radius).to_string())
            .collect();
        self.put(format_args!(
            r#"<path d="M{}z" fill="{colour}" {pen}/>"#,
            points.join("L")
        ));
    }

    /// Draws what a pencil mark sits in, and returns the colour for its digit.
    pub fn badge(&mut self, look: Look, at: Point, pitch: f32) -> &'static str {
        let pen = Pen::new(look.ink, pitch / 14.0);
        let ground = if look.solid { look.ink } else { PAPER };
        self.shape(look.shape, at, pitch * 0.46, ground, pen);
        if look.solid { PAPER } else { look.ink }
    }

    /// A badge or a ring for the key. It is a path, so that a program finds circles only around digits.
    pub fn sample(&mut self, look: Look, at: Point, radius: f32) {
        let pen = Pen::new(look.ink, 1.4);
        let ground = match look {
            Look::RING => look.tint,
            _ if look.solid => look.ink,
            _ => PAPER,
        };
        if look.shape != Shape::Circle {
            return self.shape(look.shape, at, radius, ground, pen);
        }
        let (top, radius) = (at - Point(0.0, radius), short(radius));
        self.put(format_args!(
            r#"<path d="M{top}a{radius} {radius} 0 1 0 .1 0z" fill="{ground}" {pen}/>"#
        ));
    }

    /// An arrow that bends towards `bow`, solid if strong and dashed if weak.
    pub fn arrow(&mut self, tail: Point, bow: Point, tip: Point, strong: bool) {
        let back = (bow - tip).resized(8.0);
        let (neck, barb) = (tip + back, back.quarter_turn() * 0.45);
        self.stroke(
            &format!("M{tail}Q{bow} {neck}"),
            Pen::new(LINK, 1.7).dashed(!strong),
        );
        self.fill(&format!("M{tip}L{}L{}z", neck + barb, neck - barb), LINK);
    }

    /// Labels that begin at their points.
    pub fn labels_from_left(&mut self, labels: Vec<Label>) {
        for Label { at, text, font } in labels {
            let (x, y) = (short(at.0), short(at.1 + BASELINE * font.size));
            self.put(format_args!(
                r#"<text x="{x}" y="{y}" fill="{}" font-size="{}" text-anchor="start">{}</text>"#,
                font.colour,
                short(font.size),
                Escaped(&text)
            ));
        }
    }

    /// Labels in one font share a group, which halves the size of a board full of pencil marks.
    pub fn labels(&mut self, mut labels: Vec<Label>) {
        while let Some(font) = labels.first().map(|label| label.font) {
            let weight = if font.bold { 700 } else { 400 };
            let (colour, size) = (font.colour, short(font.size));
            let rim = if font.has_rim { RIM } else { "" };
            self.put(format_args!(
                r#"<g fill="{colour}" font-size="{size}" font-weight="{weight}"{rim}>"#
            ));
            for Label { at, text, .. } in labels.extract_if(.., |label| label.font == font) {
                let (x, y) = (short(at.0), short(at.1 + BASELINE * size));
                self.put(format_args!(
                    r#"<text x="{x}" y="{y}">{}</text>"#,
                    Escaped(&text)
                ));
            }
            self.0.push_str("</g>");
        }
    }

    /// A bold line of text, made smaller if it would be wider than `room`.
    pub fn heading(&mut self, text: &str, at: Point, room: f32) {
        let font = Font::bold(INK, (room / (ems(text) * BOLD)).min(24.0));
        self.labels(vec![Label {
            at,
            text: text.to_owned(),
            font,
        }]);
    }

    pub fn insert(&mut self, other: &Self, shift: Point) {
        self.put(format_args!(
            r#"<g transform="translate({shift})">{}</g>"#,
            other.0
        ));
    }

    pub fn insert_scaled(&mut self, other: &Self, shift: Point, scale: f32) {
        self.put(format_args!(
            r#"<g transform="translate({shift}) scale({scale:.3})">{}</g>"#,
            other.0
        ));
    }

    pub fn append(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    /// Adds another canvas as one thin film.
    pub fn fade(&mut self, other: &Self, strength: f32) {
        if !other.0.is_empty() {
            self.put(format_args!(r#"<g opacity="{strength}">{}</g>"#, other.0));
        }
    }

    /// The document, on its own paper, at `scale` pixels to a unit. `name` and `description` are its text alternative.
    pub fn finish(self, frame: Frame, scale: f32, name: &str, description: &str) -> String {
        let mut page = Self::default();
        let Point(width, height) = frame.size * scale;
        page.put(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="{} {}" width="{width:.0}" height="{height:.0}" "#,
            frame.corner, frame.size,
        ));
        page.put(format_args!(
            r#"style="max-width:100%;height:auto" font-family="{FONT}" text-anchor="middle">"#
        ));
        page.put(format_args!(
            "<title>{}</title><desc>{}</desc>",
            Escaped(name),
            Escaped(description)
        ));
        page.rectangle(frame, PAPER);
        page.0 + &self.0 + "</svg>"
    }
}

/// About how wide a text is, in units of its font size.
pub fn ems(text: &str) -> f32 {
    let width = |character: char| if character.is_ascii() { 0.5 } else { 1.0 };
    text.chars().map(width).sum()
}

/// Text that stays text in XML and HTML.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write most of these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
