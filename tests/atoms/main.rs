//! The kernel layer, on the CPU: against a model of the instructions, and against CuTe's answers.
#![cfg(feature = "std")]

mod arranged;
mod coordinates;
mod hardware;
mod hopper;
mod instructions;
