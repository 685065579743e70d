//! New puzzles, each with exactly one solution.
//!
//! A *draft* is a proper puzzle with its solution. *Digging* takes clues out of one for as long as it stays proper.
//! A draft's *gap* says how far it is from what was asked, and the search ends at the first draft with none.
//! Nothing here reads a clock: the caller brings the seed, and a deadline as its `Stop`.

mod cutting;
mod dig;
mod draft;
mod examples;
mod gap;
mod genre;
mod limits;
mod options;
mod orbits;
mod pattern;
mod practice;
mod refill;
mod repair;
mod request;
mod ruled;
mod search;
mod solution;
mod walk;

pub use examples::example;
pub use genre::Genre;
pub use options::Options;
pub use orbits::Symmetry;
pub use pattern::Pattern;
pub use repair::repair;
pub use request::Request;
