//! The algebra on heap values.
