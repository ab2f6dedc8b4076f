//! Flat storage for a nested layout.
//!
//! The leaves lie side by side, so any mode is a slice that `flat` can take as it is, and a
//! result costs two allocations at most, however it nests.

use crate::flat::{self, FlatLeaf};
use smallvec::SmallVec;

/// A layout with no more leaves than this is not on the heap, and nor are the lists that are made from it.
pub const INLINE_LEAVES: usize = 8;

/// A list with an item for each leaf.
pub type PerLeaf<T> = SmallVec<[T; INLINE_LEAVES]>;

/// A leaf or a tuple. A tuple's modes follow it, depth first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    rank: u32,
    /// The count of nodes in this part, itself included.
    nodes: u32,
    leaves: u32,
}

impl Node {
    const LEAF: Self = Self { rank: 1, nodes: 1, leaves: 1 };
}

/// A layout that is being written from left to right, or is complete. Nothing here validates it.
#[derive(PartialEq, Eq)]
pub struct Draft {
    pub nodes: SmallVec<[Node; 2 * INLINE_LEAVES]>,
    /// Each is [`FlatLeaf::known`].
    pub leaves: PerLeaf<FlatLeaf>,
}

impl Clone for Draft {
    // `SmallVec` clones its items one by one.
    fn clone(&self) -> Self {
        self.root().to_draft()
    }
}

impl Draft {
    #[inline]
    pub fn new() -> Self {
        Self { nodes: SmallVec::new(), leaves: SmallVec::new() }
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
        Part { nodes: &self.nodes, leaves: &self.leaves }
    }

    #[inline]
    pub fn push_leaf(&mut self, leaf: FlatLeaf) {
        self.nodes.push(Node::LEAF);
        self.leaves.push(leaf);
    }

    pub fn push(&mut self, part: Part<'_>) {
        self.nodes.extend_from_slice(part.nodes);
        self.leaves.extend_from_slice(part.leaves);
    }

    pub fn push_each<'a>(&mut self, parts: impl IntoIterator<Item = Part<'a>>) {
        parts.into_iter().for_each(|part| self.push(part));
    }

    /// Adds a tuple whose modes are whatever `write` adds.
    pub fn push_tuple<R>(&mut self, write: impl FnOnce(&mut Self) -> R) -> R {
        let (first_node, first_leaf) = (self.nodes.len(), self.leaves.len());
        self.nodes.push(Node::LEAF);
        let result = write(self);
        self.close_tuple(first_node, first_leaf);
        result
    }

    fn close_tuple(&mut self, first_node: usize, first_leaf: usize) {
        let (mut rank, mut next) = (0, first_node + 1);
        while let Some(mode) = self.nodes.get(next) {
            rank += 1;
            next += mode.nodes as usize;
        }
        let nodes = u32::try_from(next - first_node).expect("a layout has fewer than 2³² parts");
        self.nodes[first_node] = Node { rank, nodes, leaves: (self.leaves.len() - first_leaf) as u32 };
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
    nodes: &'a [Node],
    pub leaves: &'a [FlatLeaf],
}

impl<'a> Part<'a> {
    /// `1:0`, which stands in wherever a mode is missing.
    pub const UNIT: Self = Self::leaf(&FlatLeaf::UNIT);

    pub const fn leaf(leaf: &'a FlatLeaf) -> Self {
        Self { nodes: &[Node::LEAF], leaves: core::slice::from_ref(leaf) }
    }

    #[inline]
    pub fn as_leaf(self) -> Option<FlatLeaf> {
        (self.nodes[0] == Node::LEAF).then(|| self.leaves[0])
    }

    #[inline]
    pub fn rank(self) -> usize {
        self.nodes[0].rank as usize
    }

    pub fn size(self) -> usize {
        flat::size(self.leaves)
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
        let header = usize::from(self.nodes[0] != Node::LEAF);
        Modes { nodes: &self.nodes[header..], leaves: self.leaves }
    }

    /// The top-level modes, and then `1:0` up to `rank`.
    pub fn padded_modes(self, rank: usize) -> impl Iterator<Item = Self> {
        self.modes().chain(core::iter::repeat(Self::UNIT)).take(rank)
    }

    pub fn to_draft(self) -> Draft {
        Draft { nodes: SmallVec::from_slice(self.nodes), leaves: SmallVec::from_slice(self.leaves) }
    }
}

/// The modes that are still to come.
#[derive(Clone)]
pub struct Modes<'a> {
    nodes: &'a [Node],
    leaves: &'a [FlatLeaf],
}

impl<'a> Iterator for Modes<'a> {
    type Item = Part<'a>;

    #[inline]
    fn next(&mut self) -> Option<Part<'a>> {
        let first = self.nodes.first()?;
        let (nodes, leaves);
        (nodes, self.nodes) = self.nodes.split_at(first.nodes as usize);
        (leaves, self.leaves) = self.leaves.split_at(first.leaves as usize);
        Some(Part { nodes, leaves })
    }
}
