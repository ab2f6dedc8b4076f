//! Strided copies on raw pointers: a planner, and the kernels that it chooses from.
//!
//! A copy is a nest of loops, each an [`Axis`]. [`plan`] simplifies the nest and picks one of
//! four strategies:
//!
//! - [`shuffled`], when only the bytes within short records change places;
//! - [`lines`], when both sides are best walked along the same axis;
//! - [`narrow`], when a few long rows are interleaved into short records, or split out of them;
//! - [`tiled`], for every other change of order. [`runs`] views the nest as matrices, [`grid`]
//!   cuts those into tiles, and a kernel transposes each [`tile`], perhaps into a [`staged`]
//!   buffer, as [`collisions`] decide.
//!
//! The kernels are in [`portable`] and [`wide`], in plain Rust, and in [`arch`], for the target's vectors.
//!
//! Two rules hold in every file:
//!
//! 1. Only the bytes of the listed elements are read or written, since a gap between them may
//!    belong to another thread. An element may be written more than once.
//! 2. Elements may hold padding and pointers, so their bytes move only as `MaybeUninit`, through
//!    `ptr::copy_nonoverlapping` or through inline assembly, and never as integers.
//!
//! Below [`copy`], nothing is generic over the element type, and strides count bytes. A copy,
//! or a part of one, is called *valid* when it meets the safety conditions of [`copy`].

mod axes;
mod blocks;
mod collisions;
mod element;
mod grid;
mod lines;
mod machine;
mod narrow;
mod plan;
mod portable;
mod runs;
mod shuffled;
mod spacing;
mod staged;
#[cfg(test)]
mod tests;
mod tile;
mod tiled;
mod wide;
mod window;

#[cfg(all(target_arch = "x86_64", target_pointer_width = "64", target_feature = "sse2", not(miri)))]
#[path = "x86/mod.rs"]
mod arch;
#[cfg(not(all(target_arch = "x86_64", target_pointer_width = "64", target_feature = "sse2", not(miri))))]
#[path = "no_simd.rs"]
mod arch;

use axes::Pointers;
use machine::Machine;

/// One loop of a copy; strides count elements.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Axis {
    pub extent: usize,
    pub src: isize,
    pub dst: isize,
}

impl Axis {
    /// The loop that runs once.
    const ONCE: Self = Self { extent: 1, src: 0, dst: 0 };
}

/// Copies `src[Σ i·axis.src]` to `dst[Σ i·axis.dst]` for every coordinate.
///
/// `axes` may come in any order and number, with extents of 0 and 1. It is scratch space: its
/// contents afterwards are unspecified.
///
/// # Safety
///
/// All those elements are valid to read or write, though they need not be aligned; the `dst`
/// offsets are distinct; and no `dst` element overlaps a `src` element. `src` strides may be 0,
/// negative or overlapping, and `dst` strides may be negative.
#[inline]
pub(crate) unsafe fn copy<T: Copy>(dst: *mut T, src: *const T, axes: &mut [Axis]) {
    let at = Pointers { dst: dst.cast(), src: src.cast() };
    // SAFETY: the caller's conditions are those of `plan::copy`, and the machine is this one.
    unsafe { plan::copy(at, size_of::<T>(), axes, Machine::detect()) }
}
