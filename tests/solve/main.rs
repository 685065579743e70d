//! The solvers against a plain backtracker and against the outside data.

#[path = "../common/mod.rs"]
mod common;

mod boards;
mod cages;
mod classic;
mod corpus;
mod drawing;
mod layouts;
mod meanings;
mod reference;
mod rules;
