//! Search: solving and counting.
