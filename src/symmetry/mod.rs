//! Equivalent puzzles.
