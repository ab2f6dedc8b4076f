//! CuTe's layout algebra for stable Rust.
//!
//! A [`Layout`](struct@Layout), `shape:stride`, maps coordinates to offsets. [`layout!`] builds
//! one, and its methods derive others. Static leaves are types, so that work is done by the trait
//! solver, and a misuse is a compile error. A [`View`], a [`ViewMut`] or a [`Tensor`] lays a layout
//! over data; their methods are listed on [`TensorBase`].
//!
//! ```
//! use strida::prelude::*;
//!
//! let matrix = layout!((4, 6):(6, 1));
//! let tiles = matrix.zipped_divide(shape!(2, 3));
//! assert_eq!(tiles, layout!(((2, 3), (2, 2)):((6, 1), (12, 3))));
//!
//! let data: Vec<_> = (0..24).collect();
//! let view = View::new(&data, tiles)?;
//! assert_eq!(view.slice((.., (1, 1))).to_vec(), [15, 21, 16, 22, 17, 23]);
//! # Ok::<(), Error>(())
//! ```
//!
//! An operation that can refuse panics at the caller's line, and has a `try_` twin that returns an
//! [`Error`]. In generic code it needs one bound, the trait named after it.
//!
//! # Where things are
//!
//! | To | See |
//! |---|---|
//! | slice, flip, reshape, tile, copy, convert or reduce data | [`TensorBase`], [`rearrange!`], [`ops`] |
//! | compose, divide, multiply or invert layouts | [`Layout`](struct@Layout), [`Swizzled`], [`layout_algebra`] |
//! | do that on layouts from text, or of run-time rank | `DynLayout`, `dyn_layouts` |
//! | write a function that takes a view | [`layouts`], [`views`], [`shapes`] |
//! | check a layout at compile time | the `assert_…!` macros, [`checks`], [`verify`] |
//! | write a GPU kernel | [`thread_values`], [`atoms`] |
//! | draw a layout, or write a proc macro | `picture`, `tokens` |
//!
//! Everything in `layout_algebra`, `shapes`, `views`, `checks`, `dyn_layouts` and `thread_values` is
//! also at the root, and in the [`prelude`].
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | the algebra, views and inline tensors, `no_std` with no allocator |
//! | `alloc` | `HeapTensor` and the methods that make one, `DynLayout`, `picture` |
//! | `std` (default) | `alloc`, and detection of the processor at run time |
//! | `rayon` | the `par_` methods, and parallel iterators over tiles and sub-views |
//! | `ndarray-0_17` | conversions to and from ndarray's arrays and views |
//! | `bytemuck` | `cast` |
//! | `matrixmultiply` | a fast `gemm` for large run-time matrices of `f32` and `f64` |
//! | `tokens` | `tokens`, and the `…_tokens` methods of `DynLayout` |
//! | `cli` | the `strida` command |
#![no_std]
// The next trait solver needs it for generic-array's lengths. A user's crate does not.
#![recursion_limit = "256"]
#![cfg_attr(not(test), warn(clippy::wildcard_imports))]
// `__aliases` shows rustdoc the machinery. Every other build still checks for missing docs.
#![cfg_attr(doc, allow(missing_docs))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod macros;

// The layers, lowest first. The reference lists methods in this order too.
mod error;
mod flat;
mod meta;
pub mod tuple;

mod shape;

mod layout;

mod algebra;
mod swizzle;

mod check;
#[cfg(feature = "alloc")]
mod dynamic;
mod pattern;

mod walk;

#[cfg(has_kernels)]
mod kernel;
mod tensor;

mod thread;

mod api;
pub mod atoms;
mod interop;
pub mod layouts;
#[cfg(feature = "alloc")]
pub mod picture;
#[cfg(feature = "tokens")]
pub mod tokens;

pub use {frunk, generic_array, typenum};

#[cfg(feature = "alloc")]
pub use api::dyn_layouts;
pub use api::{checks, essentials::*, layout_algebra, shapes, thread_values, views};
pub use check::verify;
pub use tensor::arrays;

#[cfg(feature = "alloc")]
#[doc(no_inline)]
pub use dyn_layouts::*;
#[cfg(feature = "tokens")]
#[doc(no_inline)]
pub use tokens::{LayoutSyntax, LeafSyntax};
#[doc(no_inline)]
pub use {checks::*, layout_algebra::*, shapes::*, thread_values::*, views::*};

/// Loops over several tensors at once, and the bounds that generic code needs for them.
pub mod ops {
    pub use crate::tensor::loops::*;
}

/// The types, traits, functions and macros of the crate's root, for a glob import.
pub mod prelude {
    #[cfg(feature = "alloc")]
    #[doc(no_inline)]
    pub use crate::dyn_layouts::*;
    #[cfg(feature = "tokens")]
    #[doc(no_inline)]
    pub use crate::tokens::{LayoutSyntax, LeafSyntax};
    // `frunk` and `generic_array` stay out: they would clash with a user's own dependency on
    // another crate or version of that name.
    #[doc(no_inline)]
    pub use crate::{
        Layout, Shape, api::essentials::*, assert_contiguous, assert_fits, assert_injective, assert_no_bank_conflict,
        assert_same_function, assert_same_type, assert_vectorizable, checks::*, layout, layout_algebra::*, shape,
        shapes::*, swizzle, thread_values::*, tuple, typenum, views::*,
    };
}

#[doc(hidden)]
pub use check::__check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use dynamic::__cli;

/// What `strida-cuda` needs beyond the public API. It may change in any release.
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod __gpu {
    pub use crate::walk::Loop;

    /// The loops that two layouts of one size share, in bytes and in the first one's memory order,
    /// and the offsets at which they start. The size is not 0.
    pub fn shared_loops(
        layouts: [&crate::DynLayout; 2],
        bytes: usize,
    ) -> Option<([isize; 2], alloc::vec::Vec<Loop<2>>)> {
        let mut nest = crate::walk::Nest::<2>::new();
        nest.refine(&mut layouts.map(crate::DynLayout::leaves), [bytes; 2]).then(|| {
            nest.order_by(0);
            (nest.start, nest.loops.to_vec())
        })
    }
}

/// What the macros expand to.
#[doc(hidden)]
pub mod __private {
    pub use crate::error::or_panic;
    pub use crate::layout::Builder;
    pub use crate::meta::literal::{Counted, FromBytes, Minus, byte, constant, minus};
    pub use crate::pattern::text::flaw_in;
    pub use crate::pattern::typed::{Checked, Dots, Merge, Take, given, inferred, sides};
    pub use crate::shape::negate;
    pub use crate::swizzle::swizzle;
}

/// rustdoc spells out each alias that is not exported, which makes some signatures a page long.
/// This exports them to rustdoc alone.
#[cfg(doc)]
#[doc(hidden)]
pub mod __aliases {
    pub use crate::{algebra::*, layout::*, meta::*, tensor::aliases::*, thread::aliases::*};
}

/// Runs the code in the manual as doctests.
#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/tensors.md")]
#[doc = include_str!("../docs/arrays.md")]
#[doc = include_str!("../docs/cute.md")]
#[doc = include_str!("../docs/kernels.md")]
#[doc = include_str!("../docs/recipes.md")]
#[cfg_attr(feature = "ndarray-0_17", doc = include_str!("../docs/ndarray.md"))]
#[cfg_attr(feature = "tokens", doc = include_str!("../docs/macros.md"))]
struct Manual;
