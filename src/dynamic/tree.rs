//! Flat storage for a nested layout.
//!
//! The leaves lie side by side, so any mode is a slice that `flat` can take as it is, and a
//! result costs two allocations at most, however it nests.

use crate::flat::{self, FlatLeaf};
use smallvec::SmallVec;

/// A layout with no more leaves than this is not on the heap, and nor are the lists that are made from it.
pub const INLINE_LEAVES: usize = 8;

/// Enough for 16 leaves and tuples together. With the list's tag, they fill whole words.
const INLINE_MARKS: usize = 31;

/// A list with an item for each leaf.
pub type PerLeaf<T> = SmallVec<[T; INLINE_LEAVES]>;

/// One sign in the nesting of a layout, as it would be printed: `(4,(2,3))` is `Open Leaf Open Leaf Leaf Close Close`.
/// Each takes one byte, since every operation on a view moves its whole layout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    Close = -1,
    Leaf = 0,
    Open = 1,
}

/// A layout that is being written from left to right, or is complete. Nothing here validates it.
#[derive(PartialEq, Eq)]
pub struct Draft {
    pub marks: SmallVec<[Mark; INLINE_MARKS]>,
    /// Each is [`FlatLeaf::known`].
    pub leaves: PerLeaf<FlatLeaf>,
}

impl Clone for Draft {
    // `SmallVec` clones its items one by one. The compiler can merge a copy of the whole with the moves that follow it.
    #[inline(always)]
    fn clone(&self) -> Self {
        if self.marks.spilled() || self.leaves.spilled() {
            return self.root().to_draft();
        }
        // SAFETY: lists that are not on the heap own nothing but their items, which are `Copy`.
        unsafe { core::ptr::read(self) }
    }
}

impl Draft {
    #[inline]
    pub fn new() -> Self {
        Self { marks: SmallVec::new(), leaves: SmallVec::new() }
    }

    /// Starts an empty draft, and has `write` fill it.
    #[inline(always)]
    pub fn written(write: impl FnOnce(&mut Self)) -> Self {
        let mut tree = Self::new();
        write(&mut tree);
        tree
    }

    #[inline]
    pub fn root(&self) -> Part<'_> {
        Part { marks: &self.marks, leaves: &self.leaves }
    }

    #[inline]
    pub fn push_leaf(&mut self, leaf: FlatLeaf) {
        self.marks.push(Mark::Leaf);
        self.leaves.push(leaf);
    }

    #[inline]
    pub fn push(&mut self, part: Part<'_>) {
        // Most parts are leaves, and a slice would call `memcpy`.
        if let Some(leaf) = part.as_leaf() {
            return self.push_leaf(leaf);
        }
        self.marks.extend_from_slice(part.marks);
        self.leaves.extend_from_slice(part.leaves);
    }

    #[inline]
    pub fn push_each<'a>(&mut self, parts: impl IntoIterator<Item = Part<'a>>) {
        parts.into_iter().for_each(|part| self.push(part));
    }

    /// Adds a tuple whose modes are whatever `write` adds.
    #[inline]
    pub fn push_tuple<R>(&mut self, write: impl FnOnce(&mut Self) -> R) -> R {
        self.marks.push(Mark::Open);
        let result = write(self);
        self.marks.push(Mark::Close);
        result
    }

    /// Adds a tuple of leaves, however few.
    pub fn push_flat(&mut self, leaves: &[FlatLeaf]) {
        self.push_tuple(|out| leaves.iter().for_each(|&leaf| out.push_leaf(leaf)));
    }

    /// Adds leaves as CuTe spells a computed list: none is `1:0`, and one is no tuple.
    pub fn push_list(&mut self, leaves: &[FlatLeaf]) {
        match leaves {
            [] => self.push_leaf(FlatLeaf::UNIT),
            [only] => self.push_leaf(*only),
            _ => self.push_flat(leaves),
        }
    }

    /// A tuple of leaves, however few.
    #[inline]
    pub fn of_tuple(leaves: impl IntoIterator<Item = FlatLeaf>) -> Self {
        Self::written(|out| out.push_tuple(|out| leaves.into_iter().for_each(|leaf| out.push_leaf(leaf))))
    }

    pub fn of_list(leaves: &[FlatLeaf]) -> Self {
        Self::written(|out| out.push_list(leaves))
    }
}

/// A whole layout or one of its modes, at any depth.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    marks: &'a [Mark],
    pub leaves: &'a [FlatLeaf],
}

impl<'a> Part<'a> {
    /// `1:0`, which stands in wherever a mode is missing.
    pub const UNIT: Self = Self::leaf(&FlatLeaf::UNIT);

    pub const fn leaf(leaf: &'a FlatLeaf) -> Self {
        Self { marks: &[Mark::Leaf], leaves: core::slice::from_ref(leaf) }
    }

    #[inline]
    pub fn as_leaf(self) -> Option<FlatLeaf> {
        (self.marks.len() == 1).then(|| self.leaves[0])
    }

    /// It goes through the whole part.
    #[inline]
    pub fn rank(self) -> usize {
        self.modes().count()
    }

    pub fn size(self) -> usize {
        flat::size(self.leaves)
    }

    /// The leaves and the tuples together.
    #[cfg(feature = "cli")]
    pub fn count_parts(self) -> usize {
        self.marks.iter().filter(|&&mark| mark != Mark::Close).count()
    }

    pub fn depth(self) -> usize {
        match self.as_leaf() {
            Some(_) => 0,
            None => 1 + self.modes().map(Self::depth).max().unwrap_or(0),
        }
    }

    /// The top-level modes. A leaf is its own only mode.
    #[inline]
    pub fn modes(self) -> Modes<'a> {
        let marks = if let [_, inside @ .., _] = self.marks { inside } else { self.marks };
        Modes { marks, leaves: self.leaves }
    }

    /// The top-level modes, and then `1:0` up to `rank`.
    pub fn padded_modes(self, rank: usize) -> impl Iterator<Item = Self> {
        self.modes().chain(core::iter::repeat(Self::UNIT)).take(rank)
    }

    pub fn to_draft(self) -> Draft {
        Draft { marks: SmallVec::from_slice(self.marks), leaves: SmallVec::from_slice(self.leaves) }
    }
}

/// The modes that are still to come.
#[derive(Clone)]
pub struct Modes<'a> {
    marks: &'a [Mark],
    leaves: &'a [FlatLeaf],
}

impl<'a> Iterator for Modes<'a> {
    type Item = Part<'a>;

    #[inline]
    fn next(&mut self) -> Option<Part<'a>> {
        if let ([Mark::Leaf, marks @ ..], [leaf, leaves @ ..]) = (self.marks, self.leaves) {
            *self = Self { marks, leaves };
            return Some(Part::leaf(leaf));
        }
        let (mut depth, mut count) = (0_isize, 0);
        let last = self.marks.iter().position(|&mark| {
            (depth, count) = (depth + mark as isize, count + usize::from(mark == Mark::Leaf));
            depth == 0
        })?;
        let (marks, leaves);
        (marks, self.marks) = self.marks.split_at(last + 1);
        (leaves, self.leaves) = self.leaves.split_at(count);
        Some(Part { marks, leaves })
    }
}
