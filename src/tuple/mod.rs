//! Algorithms on nested tuples.
