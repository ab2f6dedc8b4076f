//! `DynLayout` and its parser.
#![cfg(feature = "alloc")]

mod against_static;
mod against_typed;
mod fuzz;
mod parse;
mod strategies;
mod values;
