//! Thread-value layouts.
