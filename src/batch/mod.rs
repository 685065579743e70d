//! Rows in, statuses out. One bad row never fails a batch.
//!
//! A [`Source`] holds the rows as the caller has them, a [`Crew`] shares them among threads in pieces, and each job
//! writes its piece of columns that the caller allocated.

mod boards;
mod checking;
mod columns;
mod crew;
mod fixed_text;
mod hinting;
mod numbers;
mod rating;
mod row;
mod rows;
mod solving;
mod stored;

pub use boards::{canonical, digits, generate, shuffle};
pub use checking::check;
pub use crew::Crew;
pub use fixed_text::{Encoding, FixedText};
pub use hinting::{HINT_KINDS, Hints, TraceStep, hint, traces};
pub use numbers::{Number, Numbers, Strided};
pub use rating::{Ratings, rate};
pub use row::{Row, Status};
pub use rows::{Rows, Source};
pub use solving::{count, solve};
pub use stored::Stored;
