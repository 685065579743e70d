//! Finders, one file or folder per family. A finder only reports: it never changes the grid and writes no prose.

pub mod aligned;
mod almost_locked;
pub mod als;
pub mod cages;
pub mod chains;
mod choice;
mod claim;
pub mod clues;
pub mod colouring;
pub mod combinations;
pub mod contradiction;
pub mod fish;
pub mod forcing;
pub mod intersections;
pub mod singles;
pub mod sketches;
pub mod strong_links;
pub mod subsets;
pub mod templates;
pub mod turbots;
pub mod uniqueness;
pub mod wide_wings;
pub mod wings;
