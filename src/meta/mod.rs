//! The small language in which the trait solver computes layouts.
//!
//! Each trait here is a *kind* of type, and its generic associated types are total functions on
//! that kind: every result is again bounded by a kind, so no caller needs a `where` clause. A
//! computation that can fail returns some result anyway, beside a [`Status`].
//!
//! The kinds refer to each other (a [`Bool`] can choose between two [`Node`]s), so they form one
//! layer. Both branches of a choice are always computed.

mod array;
mod boolean;
mod decimal;
mod division;
mod editor;
mod extent;
mod hex;
mod int;
mod leaf;
mod list;
pub mod literal;
mod nat;
mod node;
mod number;
mod report;
mod status;
#[cfg(test)]
mod tests;
mod tuples;
mod validity;

pub use array::Array;
pub use boolean::*;
pub use division::Division;
pub use editor::DeepStatus;
pub use extent::*;
pub use int::*;
pub use nat::*;
pub use node::*;
pub use number::*;
#[cfg(short_errors)]
pub use report::Computed;
pub(crate) use report::screen;
pub use report::{Never, NotRefused, OfKind, Passes};
pub use status::*;
pub use tuples::*;
pub use validity::*;

pub use frunk::hlist::{HCons, HNil};
pub use typenum::{B0 as False, B1 as True, U0, U1, U2};

/// Keeps the traits that unsafe code trusts from being implemented elsewhere.
pub trait Sealed {}

/// An argument that only this crate can make. It guards the hidden methods that trust their
/// caller, which generic code elsewhere could otherwise reach through a public bound.
#[derive(Clone, Copy)]
pub struct Internal(pub(crate) ());

pub(crate) const INTERNAL: Internal = Internal(());

/// Seals a trait with a parameter, which could otherwise be a type of another crate.
pub trait SealedWith<T> {}
