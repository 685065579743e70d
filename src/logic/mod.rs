//! Human reasoning: techniques, the steps that they find, and hints.

mod catalogue;
mod completions;
pub mod find;
mod findings;
pub mod hint;
mod pattern;
mod proof;
mod step;
mod technique_set;

pub use catalogue::{Family, Technique};
pub(crate) use findings::scramble;
pub use findings::{Findings, Focus, Results};
pub use pattern::{Fact, Link, Node, Part, Pattern, Role};
pub use proof::{Inference, Proof};
pub use step::{Difficulty, Step};
pub use technique_set::TechniqueSet;
