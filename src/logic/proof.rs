//! An argument by contradiction, as data.

use super::pattern::Fact;
use crate::grid::Mark;

/// Assume a mark, follow what it forces, and reach a cell or unit with nothing left. So the mark is false.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Proof {
    pub assumed: Mark,
    pub inferences: Vec<Inference>,
    /// The options that the position leaves a cell or unit. The assumption and inferences rule them all out.
    pub impossible: Fact,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Inference {
    /// Of the options in `because`, what came before rules out all but `mark`.
    Forced { mark: Mark, because: Fact },
    /// Under the assumptions so far, one more fails too.
    Refuted(Proof),
}
