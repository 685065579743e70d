//! The core of `sudoku_hint`. A module imports only those that `docs/architecture.md` lists before it.
//!
//! A *cell* holds a *digit*. A *unit* is a group of cells that holds each digit once: a row, a column, a box.
//! Cells that share a unit are *peers*. A *mark* is one digit in one cell, and a *candidate* is a mark still possible.

pub mod batch;
#[cfg(feature = "python")]
mod bindings;
pub mod doubts;
pub mod error;
pub mod explain;
pub mod game;
pub mod generate;
pub mod grid;
pub mod logic;
pub mod notation;
pub mod rate;
pub mod scan;
pub mod solve;
pub mod stop;
pub mod sums;
pub mod symmetry;
#[cfg(feature = "web")]
mod web;

pub use error::{Error, Result};
pub use stop::Stop;
