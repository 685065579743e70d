//! What can be asked for.

use super::genre::Genre;
use super::orbits::Symmetry;
use super::pattern::Pattern;
use crate::grid::Layout;
use crate::logic::Technique;
use crate::rate::Level;

/// A request as it was made, before it is checked. Ranges are `(low, high)`, inclusive.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// If it has rules, givens are found for them.
    pub layout: Layout,
    /// The rules to make.
    pub genre: Option<Genre>,
    pub level: Option<Level>,
    pub score: Option<(f64, f64)>,
    /// The easier techniques must get stuck, and allowing this one too must solve the puzzle.
    pub technique: Option<Technique>,
    pub symmetry: Option<Symmetry>,
    /// The clues are in exactly these cells.
    pub pattern: Option<Pattern>,
    pub clues: Option<(i64, i64)>,
}
