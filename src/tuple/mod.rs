//! CuTe's algorithms on nested tuples of mixed types.
//!
//! An argument is a [`Tree`]: a native tuple of up to 12 elements, or a [`Leaf`]. As in CuTe, most
//! algorithms take a bare leaf for a tuple of one element. Those that ask for a [`Tuple`] do not.
//!
//! Rust has no generic closures, so [`func!`] writes a function over elements of different types.
//! Where they all have one type, a closure with typed parameters will do.
//!
//! ```
//! use strida::tuple::{self, func};
//! use strida::{Extent, shape};
//!
//! let tile = (shape!(4), (3_usize, shape!(8)));
//! let values = tuple::transform_leaf(tile, func!(for[E: Extent] |e: E| -> usize { e.get() }));
//! assert_eq!(values, (4, (3, 8)));
//! assert_eq!(tuple::fold(tuple::flatten(values), 1, |a: usize, b: usize| a * b), 96);
//! ```
//!
//! | CuTe | Here |
//! |---|---|
//! | `transform(a, b, f)`, and the other overloads on several tuples | `transform2(a, b, f)`, `transform3(a, b, c, f)` |
//! | `take<B, E>(t)`, `insert<N>(t, x)` | `take(t, shape!(B, E))`, `insert(t, shape!(N), x)` |
//! | `append<N>(t, x)`, `prepend<N>(t, x)` | `append_to_rank(t, shape!(N), x)`, `prepend_to_rank(t, shape!(N), x)` |
//! | `zip(a, b)` | `zip((a, b))` |
//! | `true_type`, `false_type` | typenum's `B1`, `B0` |
//!
//! Every algorithm takes its tuples by value, and visits their elements from left to right.
//!
//! Each turns its tuples into frunk lists, works on those, and turns the result back, so that only
//! the conversions are written for each length.
#![doc(alias = "tuple_algorithms")]

mod convert;
mod edit;
mod equal;
mod fold;
mod func;
mod list;
mod map;
mod nesting;
mod rows;
mod search;
mod splice;
mod transform;
mod tree;
mod truth;
mod zip;

pub use convert::{from_array, from_generic_array, from_hlist, to_array, to_generic_array, to_hlist};
pub use edit::{
    append, append_to_rank, group, insert, prepend, prepend_to_rank, remove, repeat, replace, replace_back,
    replace_front, take,
};
pub use fold::{escan, fold, fold_first, iscan};
pub use func::Func;
pub use nesting::{back, flatten, flatten_to_tuple, front, unwrap};
pub use search::{all_of, any_of, find, find_if, none_of};
pub use transform::{
    apply, filter_tuple, filter_tuple2, for_each, for_each_leaf, repeat_like, transform, transform_apply,
    transform_apply2, transform_apply3, transform_leaf, transform_leaf2, transform2, transform3,
};
pub use tree::{Leaf, Tree, Tuple};
pub use zip::{zip, zip2_by};

#[doc(inline)]
pub use crate::__func as func;

/// The steps that the algorithms' `where` clauses name, for generic code that repeats one.
pub mod bounds {
    pub use super::convert::Uniform;
    pub use super::fold::{ExclusiveScan, Fold, InclusiveScan};
    pub use super::list::{Copies, IntoTuple, List, NonEmpty, Rebuild, Split};
    pub use super::map::{Concat, Map, OverLeaves};
    pub use super::nesting::{Back, Flatten, Front, Unwrap};
    pub use super::rows::Rows;
    pub use super::search::Is;
    pub use super::splice::{Enclose, Pad, Span, Splice};
    pub use super::transform::Always;
    pub use super::truth::{Truth, Truths};
    pub use super::zip::{Zip, Zip2By};
}
