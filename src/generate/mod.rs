//! New puzzles, each with exactly one solution.
//!
//! A *draft* is a proper puzzle with its solution. *Digging* takes clues out of one for as long as it stays proper.
//! A draft's *gap* says how far it is from what was asked, and the search ends at the first draft with none.

mod dig;
mod draft;
mod examples;
mod gap;
mod limits;
mod orbits;
mod practice;
mod request;
mod search;
mod solution;
mod walk;

pub use examples::example;
pub use orbits::Symmetry;
pub use request::{Options, Request};
