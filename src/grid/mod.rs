//! Digits, cells, units, their bit sets, and the board that they make up.

mod board;
mod candidates;
mod cells;
mod digits;
mod layout;
mod rules;
mod saved;
mod symbols;

pub use board::Board;
pub use candidates::Candidates;
pub use cells::{Cell, CellSet, Mark, NARROW, WIDE};
pub use digits::{Digit, DigitSet, MAX_SIZE};
pub use layout::{Layout, LayoutSpec, Regions, Unit, UnitKind};
pub use rules::signs;
pub use rules::{
    Cage, Cases, CellSpec, Constraint, Direction, KINDS, Kind, Linear, MOST_RULES, Order, Piece,
    Primitive, Relation, Remainder, Rule, RuleSpec, Run, Shape,
};
pub use saved::unknown_keys;
pub(crate) use saved::{check_version, version_for};
pub use symbols::Symbols;
