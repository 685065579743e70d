//! The few shapes in which a rule's sign is written. Lengths are in cells, with x to the right and y down.
//!
//! Each sign must differ from the others by more than colour. What lies under the digits is drawn at half strength.

mod shown;

pub use shown::{Shown, Spared};

pub type Colour = &'static str;

/// Players name a dot by these two, so a dark theme must not swap them as it does `PAPER` and `INK`.
pub const WHITE: Colour = "white";
pub const BLACK: Colour = "black";
pub const PAPER: Colour = "#fff";
pub const INK: Colour = "#1b1f27";
pub const GREY: Colour = "#949aa3";
pub const SILVER: Colour = "#a6abb4";
pub const SLATE: Colour = "#46566e";
pub const GREEN: Colour = "#12b33f";
pub const PURPLE: Colour = "#8a2bd0";
pub const LILAC: Colour = "#e3b8ff";
pub const BLUE: Colour = "#2a9df4";
pub const SKY: Colour = "#bfe0ff";
pub const TEAL: Colour = "#10a5a0";
pub const ORANGE: Colour = "#f58a1f";
pub const RED: Colour = "#d9485f";
pub const PEACH: Colour = "#ffd9c4";
pub const SAND: Colour = "#ddd3ac";

/// Where a rule's figures go.
#[derive(PartialEq)]
pub enum Sign {
    /// Strokes through its cells, one over the other, and figures on the first cell and the last, with x along the
    /// line. A number other than the usual one goes on a tag.
    Line(&'static [Stroke], [&'static [Figure]; 2]),
    /// From a circle or a pill.
    Arrow(Stroke),
    /// On the border of its two cells, with x towards the second, and a number other than the usual one in this colour.
    Border(&'static [Figure], Colour),
    /// The same with a Roman numeral.
    Numeral(&'static [Figure]),
    /// Where its four cells meet, under its digits.
    Corner(&'static [Figure]),
    /// In the margin before its first cell, under its number.
    Outside(&'static [Figure]),
    /// Its number in the margin, with an arrow along its diagonal.
    Pointer,
    /// In each of its cells.
    Cells(&'static [Figure]),
    /// The same, and partners share a letter.
    Lettered(&'static [Figure]),
    /// Whichever suits its cells: see [`Shown`].
    Total,
    /// Only beside its sentence.
    Emblem(&'static [Figure]),
    /// This operator and its number: struck out beside its sentence, and ringed on a spared pair that has no other sign.
    Ban(char),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of a dash and of a gap. Dashes of no length are beads.
    pub dash: Option<[f32; 2]>,
}

impl Stroke {
    pub const fn new(colour: Colour, width: f32) -> Self {
        Self {
            colour,
            width,
            dash: None,
        }
    }

    pub const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self {
            dash: Some([dash, gap]),
            ..self
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// By its radius.
    Disc(f32),
    /// By half its side.
    Square(f32),
    /// Through these points. If it is filled, it is closed.
    Path(&'static [[f32; 2]]),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Figure {
    pub form: Form,
    pub at: [f32; 2],
    pub fill: Option<Colour>,
    pub edge: Option<Stroke>,
}

impl Form {
    pub const fn filled(self, colour: Colour) -> Figure {
        Figure {
            form: self,
            at: [0.0, 0.0],
            fill: Some(colour),
            edge: None,
        }
    }

    pub const fn edged(self, colour: Colour, width: f32) -> Figure {
        Figure {
            fill: None,
            ..self.filled(colour).edged(colour, width)
        }
    }
}

impl Figure {
    pub const fn edged(self, colour: Colour, width: f32) -> Self {
        Self {
            edge: Some(Stroke::new(colour, width)),
            ..self
        }
    }

    pub const fn at(self, x: f32, y: f32) -> Self {
        Self { at: [x, y], ..self }
    }
}
