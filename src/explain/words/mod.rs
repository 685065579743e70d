//! Steps, hints and verdicts as words, from one file of templates per language.

mod clues;
mod evidence;
mod hints;
mod language;
mod narrator;
mod reasoning;
mod speaker;
mod statements;
mod steps;
mod sums;
mod template;
mod totals;

pub use hints::{advice, hint, hint_step, verdict};
pub use language::Language;
pub use narrator::Narrator;
pub use statements::{Statement, Subject, clues, prose, stated, statements};
pub use steps::{describe, name, seeing, step, walkthrough};
