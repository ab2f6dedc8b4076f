//! The leaves of a static layout, as a `const` slice.

use crate::meta::Outline;

/// An array's length cannot depend on a generic parameter, so the leaves sit in one with room to
/// spare. The trait solver reaches its recursion limit on fewer.
const MOST_LEAVES: usize = 256;

pub struct LeafTable {
    leaves: [(usize, isize); MOST_LEAVES],
    count: usize,
}

impl LeafTable {
    #[inline]
    pub const fn of(tree: &Outline) -> Self {
        let mut table = Self { leaves: [(0, 0); MOST_LEAVES], count: 0 };
        table.extend(tree);
        table
    }

    #[inline]
    const fn extend(&mut self, tree: &Outline) {
        match tree {
            Outline::Leaf(leaf) => {
                self.leaves[self.count] = (leaf.extent, leaf.stride);
                self.count += 1;
            }
            Outline::List(head, tail) => {
                self.extend(head);
                self.extend(tail);
            }
            Outline::End => {}
        }
    }

    #[inline]
    pub const fn as_slice(&self) -> &[(usize, isize)] {
        self.leaves.split_at(self.count).0
    }
}
