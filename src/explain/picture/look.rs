//! The palette. Every meaning has a shape or a line of its own as well as a colour, so a picture survives grey print.

use crate::grid::signs;
use crate::logic::Role;

/// A picture brings its own paper, so it reads the same on a light page and a dark one.
pub const PAPER: &str = signs::PAPER;
pub const INK: &str = signs::INK;
pub const RULE: &str = "#a9b0bb";
pub const SHADE: &str = "#e6e8ec";
pub const PENCIL: &str = "#5f6875";
/// Over the signs of rules.
pub const DARK_PENCIL: &str = "#363d48";
pub const ENTRY: &str = "#1d5fc4";
pub const WRONG: &str = "#c81e1e";
pub const HINTED: &str = "pink";
/// The same colour under another name, so that a program finds only the one pink cell.
pub const HINTED_SAMPLE: &str = "#ffc0cb";
pub const GONE: &str = "#a3abb8";
pub const HINTED_EDGE: &str = "#c2185b";
pub const STRIKE: &str = "#f08070";
pub const HATCH: &str = "#f3b98a";
pub const GROUP: &str = "#c5b3ee";
pub const LINK: &str = "#5b2fb5";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Square,
    Diamond,
    Hexagon,
}

/// How one part of a pattern is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub ink: &'static str,
    pub tint: &'static str,
    /// What its candidates sit in.
    pub shape: Shape,
    /// Whether that shape is filled with ink, or hollow.
    pub solid: bool,
    /// Whether its outlines are dashed.
    pub dashed: bool,
}

impl Look {
    pub const BASE: Self = Self::new("#1d5fc4", "#d3e4fd", Shape::Circle);
    pub const COVER: Self = Self::new("#a86400", "#fdf0c2", Shape::Square)
        .hollow()
        .dashed();
    pub const EXTRA: Self = Self::new("#b8480a", "#ffdfbd", Shape::Diamond);
    pub const PIVOT: Self = Self::new("#6d35c9", "#e5dafc", Shape::Square);
    pub const WING: Self = Self::new("#0b7580", "#c9eff0", Shape::Hexagon);
    pub const ON: Self = Self::new("#15773a", "#d2f2da", Shape::Circle);
    pub const OFF: Self = Self::new("#1d5fc4", "#d3e4fd", Shape::Square).hollow();
    pub const STRUCK: Self = Self::new(WRONG, PAPER, Shape::Circle).hollow();
    /// Where a chain or a proof begins.
    pub const START: Self = Self::new("#6d35c9", "#e5dafc", Shape::Hexagon);
    /// A unit in which a chain has two places for a digit.
    pub const LINKED: Self = Self::new(RULE, "#e9edf5", Shape::Square).hollow();
    /// Around a digit on the board, and around one that is placed.
    pub const RING: Self = Self::new("#b8480a", "#ffdfbd", Shape::Circle).hollow();
    pub const PLACED: Self = Self::new(Self::ON.ink, PAPER, Shape::Circle).hollow();
    /// Where a proof runs out of options.
    pub const DEAD_END: Self = Self::new(WRONG, "#ffe9c9", Shape::Diamond)
        .hollow()
        .dashed();
    /// The lesser steps of a hint, beside the one that is drawn in full.
    pub const ASIDE: Self = Self::new("#3d4551", SHADE, Shape::Hexagon).hollow();
    /// The cages whose sums are counted.
    pub const COUNTED: Self = Self::new("#6f8f7a", "#cfe8d5", Shape::Square).hollow();
    /// Where to look first.
    pub const REGION: Self = Self {
        dashed: false,
        ..Self::COVER
    };

    const fn new(ink: &'static str, tint: &'static str, shape: Shape) -> Self {
        Self {
            ink,
            tint,
            shape,
            solid: true,
            dashed: false,
        }
    }

    const fn hollow(self) -> Self {
        Self {
            solid: false,
            ..self
        }
    }

    pub const fn dashed(self) -> Self {
        Self {
            dashed: true,
            ..self
        }
    }

    /// The look of a pattern's `nth` part in this role. Sets and colours come several at a time, and must differ.
    pub fn of(role: Role, nth: usize) -> Self {
        let cycle = |looks: &[Self]| looks[nth % looks.len()];
        match role {
            Role::Base | Role::Blocker => Self::BASE,
            Role::Cover | Role::Bridge => Self::COVER,
            Role::Extra => Self::EXTRA,
            Role::Pivot => Self::PIVOT,
            Role::Wing => Self::WING,
            Role::Set => cycle(&[
                Self::BASE,
                Self::WING.dashed(),
                Self::EXTRA,
                Self::ON.hollow().dashed(),
            ]),
            Role::On => cycle(&[Self::ON, Self::EXTRA]),
            Role::Off => cycle(&[
                Self::OFF,
                Self {
                    shape: Shape::Hexagon,
                    ..Self::PIVOT.hollow()
                },
            ]),
        }
    }
}
