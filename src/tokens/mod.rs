//! Layouts to and from tokens.
