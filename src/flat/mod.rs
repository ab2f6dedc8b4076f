//! The algebra on plain lists of leaves.
//!
//! The trait solver decides the *type* of a result. These functions compute its run-time
//! values, and apply the checks that had to wait for them. They allocate nothing, and are
//! inlined so that what is static folds away.

mod coalesce;
mod compact;
mod complement;
mod compose;
mod counter;
mod fit;
mod injective;
mod inverse;
mod measure;
mod recast;
#[cfg(feature = "alloc")]
mod within;

pub use coalesce::*;
pub use compact::*;
pub use complement::*;
pub use compose::*;
pub use counter::{Boundary, Counter, NextRun, carry};
pub use fit::*;
pub use injective::*;
pub use inverse::*;
pub use measure::*;
pub use recast::*;
#[cfg(feature = "alloc")]
pub use within::is_within;

/// What a stride's type can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Static,
    Unsigned,
    Signed,
}

/// One `extent:stride` as a value, with a record of which of the two are static in its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlatLeaf {
    pub extent: usize,
    pub stride: isize,
    pub static_extent: bool,
    pub kind: Kind,
}

impl FlatLeaf {
    pub const UNIT: Self = Self::known(1, 0);

    /// A leaf that the algebra treats as static, whatever its type.
    #[inline(always)]
    pub const fn known(extent: usize, stride: isize) -> Self {
        Self { extent, stride, static_extent: true, kind: Kind::Static }
    }

    #[inline(always)]
    pub const fn static_stride(self) -> bool {
        matches!(self.kind, Kind::Static)
    }

    /// Whether the stride is a static 0.
    #[inline(always)]
    pub const fn broadcasts(self) -> bool {
        self.static_stride() && self.stride == 0
    }

    /// The magnitude of the stride.
    #[inline(always)]
    pub const fn step(self) -> usize {
        self.stride.unsigned_abs()
    }

    /// Whether the extent is a static 1.
    #[inline(always)]
    pub const fn is_unit(self) -> bool {
        self.static_extent && self.extent == 1
    }
}

/// Marks every leaf as static, so that run-time values can decide a merge too.
#[inline]
pub fn know_all(leaves: &mut [FlatLeaf]) -> &mut [FlatLeaf] {
    for leaf in leaves.iter_mut() {
        *leaf = FlatLeaf::known(leaf.extent, leaf.stride);
    }
    leaves
}

/// Keeps the leaves that pass `keep`, at the start of `leaves`.
#[inline]
pub fn retain(leaves: &mut [FlatLeaf], keep: impl Fn(FlatLeaf) -> bool) -> &mut [FlatLeaf] {
    let mut kept = 0;
    for k in 0..leaves.len() {
        if keep(leaves[k]) {
            leaves[kept] = leaves[k];
            kept += 1;
        }
    }
    &mut leaves[..kept]
}

/// A stable sort by the magnitude of the stride. Lists are short, and `core` has no stable sort.
#[inline]
pub fn sort_by_step(leaves: &mut [FlatLeaf]) {
    for end in 1..leaves.len() {
        for k in (0..end).rev() {
            if leaves[k].step() > leaves[k + 1].step() {
                leaves.swap(k, k + 1);
            }
        }
    }
}

/// Hands out leaves in order, and [`FlatLeaf::UNIT`] once it has none left.
pub trait Source {
    fn next_leaf(&mut self) -> FlatLeaf;
}

impl Source for &[FlatLeaf] {
    #[inline(always)]
    fn next_leaf(&mut self) -> FlatLeaf {
        let [first, rest @ ..] = *self else { return FlatLeaf::UNIT };
        *self = rest;
        *first
    }
}

impl Source for () {
    #[inline(always)]
    fn next_leaf(&mut self) -> FlatLeaf {
        FlatLeaf::UNIT
    }
}
