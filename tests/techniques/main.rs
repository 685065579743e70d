//! Every technique on its own: known cases, and soundness against the true solution.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod known;
mod positions;
mod reglib;
mod soundness;
