//! The techniques of killer puzzles. Each works through the ways to make one sum, which its first clue gives.
//!
//! Evidence: `Base` is the sum's open cells, with the units of a rule of 45 and any digit that points. `Extra` is the
//! open cells that are subtracted. What spoils some combinations is a `Wing` for each further clue, a `Pivot` for a lone
//! cell, and a `Bridge` for a unit that needs a digit from the cage. Variants: `plain` goes by the digits on the board
//! alone, and `narrowed` by pencil marks too.

mod argument;
mod facts;
mod group;
mod survey;
mod tasks;
mod working;

pub use facts::explain;
pub use group::Group;
pub use survey::Survey;
pub use working::Working;

use super::sketches;
use crate::grid::Candidates;
use crate::logic::{Difficulty, Findings, TechniqueSet};

/// The steps of the technique that is being looked for.
pub fn find<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    let (only, all) = (
        TechniqueSet::EMPTY.with(found.technique()),
        Difficulty(0)..Difficulty(u8::MAX),
    );
    sketches::report_whole(grid, found, |sketches| {
        Survey::new(grid).find(grid, only, all, sketches, &mut |_| false);
    });
}
