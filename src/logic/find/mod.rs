//! Finders, one file or folder per family. A finder only reports: it never changes the grid and writes no prose.

pub mod aligned;
pub mod combinations;
pub mod contradiction;
pub mod forcing;
pub mod intersections;
pub mod singles;
pub mod strong_links;
pub mod subsets;
pub mod wide_wings;
