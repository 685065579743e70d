//! Steps and hints as sentences.
