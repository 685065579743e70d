//! Rows in, statuses out: threads, progress and cancellation.
