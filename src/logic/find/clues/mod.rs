//! The techniques of rules other than cages. Each asks which digits some way to fill a few cells can have. They know no
//! type of rule, only its primitives.
//!
//! Evidence: each of the `clues` is one rule, as far as it speaks of the clue's cells. `Base` is the cells of the first,
//! with any digit that points, and a `Wing` is those of a further one. A `Pivot` is a lone cell beside them, and a
//! `Bridge` is a unit with its only places for a digit. A `Cover` is a unit that is filled as a whole. In `rule_pointing` such a unit is the `Base`, and every clue a
//! `Wing`. Variants: `plain` goes by the digits on the board alone, `narrowed` by pencil marks too, and `cell` by what
//! the rule allows each cell, whatever the others hold. In `rule_pointing`, `plain` has no clue.

mod facts;
mod knot;
mod pointing;
mod survey;
mod working;

pub use facts::explain;
pub use knot::Knot;
pub use survey::{RUNGS, Rung, Survey};
pub use working::Working;

use super::sketches;
use crate::grid::Candidates;
use crate::logic::Findings;

/// The steps of the technique that is being looked for.
pub fn find<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    let (mut survey, technique) = (Survey::default(), found.technique());
    sketches::report_whole(grid, found, |sketches| {
        for &rung in RUNGS.iter().filter(|rung| rung.technique == technique) {
            survey.find(grid, rung, sketches);
        }
    });
}
