//! The solver for classic boards: a depth-first search in every lane of a vector.

mod backend;
mod kernel;
mod node;
mod search;
mod vector;

pub use backend::Backend;
pub use node::Node;
pub use search::{Event, Goal, search};
