//! Thread-value layouts, on the CPU.

mod fragments;
mod share;
mod vectors;
