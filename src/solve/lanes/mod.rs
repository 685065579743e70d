//! The solver for boards up to 9×9: a depth-first search in every lane of a vector.

mod backend;
mod cages;
mod kernel;
mod node;
mod primitive_tables;
mod primitives;
mod search;
mod shape;
mod singles;
mod tables;
mod units;
mod vector;
mod weights;

pub use backend::Backend;
pub use node::Node;
pub use search::{Event, Goal, search};
pub use shape::Shape;
pub use singles::Filled;
