//! A static layout and its offsets, in a `const`.

use super::Word::Count;
use super::description::Described;
use super::fixed::cosize;
use super::{Description, Message, StaticLayout, Word};
use crate::algebra::CompactShape;
use crate::layout::Layout;
use crate::meta::{Nat, Shape, Stride, U0};
use crate::shape::StrideFor;
use crate::swizzle::{IsSwizzle, Swizzled};

impl<S: Shape, D: Stride> Layout<S, D> {
    /// The only value of a static layout's type. Unlike `default`, it works in a `const`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// type Flat = Coalesced<Layout![(2, 6):(1, 2)]>;
    /// const FLAT: Flat = Flat::constant();
    /// assert_eq!(FLAT, layout!(12:1));
    /// ```
    #[inline]
    pub const fn constant() -> Self
    where
        Self: StaticLayout,
        D: StrideFor<S>,
    {
        Self::CONSTANT
    }

    /// [`row_major`](crate::row_major) of a static shape, in a `const`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// const FRAME: Layout![(240, 320):(320, 1)] = Layout::const_row_major(shape!(240, 320));
    /// ```
    #[inline]
    pub const fn const_row_major(_shape: S) -> Self
    where
        S: CompactShape<RowMajor = D>,
        Self: StaticLayout,
    {
        Self::CONSTANT
    }

    /// [`col_major`](crate::col_major) of a static shape, in a `const`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// const GLYPH: Layout![(8, 6):(1, 8)] = Layout::const_col_major(shape!(8, 6));
    /// ```
    #[inline]
    pub const fn const_col_major(_shape: S) -> Self
    where
        S: CompactShape<ColMajor = D>,
        Self: StaticLayout,
    {
        Self::CONSTANT
    }

    /// The offset of an index of a static layout, in a `const`.
    ///
    /// # Panics
    ///
    /// If the index is out of range.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// const LAST: isize = layout!((4, 8):(16, 1)).const_offset(31);
    /// assert_eq!(LAST, 55);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn const_offset(self, index: usize) -> isize
    where
        Self: StaticLayout,
    {
        offset(Self::DESCRIPTION, index)
    }

    /// The offset of a coordinate of a static layout, in a `const`: an index for each top-level mode.
    ///
    /// # Panics
    ///
    /// If `RANK` is not the rank, or an index is out of range.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// const CORNER: isize = layout!((4, 8):(16, 1)).const_offset_at([3, 2]);
    /// assert_eq!(CORNER, 50);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn const_offset_at<const RANK: usize>(self, coord: [usize; RANK]) -> isize
    where
        Self: StaticLayout,
    {
        self.const_offset(index_of::<Self>(&coord))
    }

    /// The offset of each index of a static layout, in a `const`.
    ///
    /// The algebra's methods are not `const`: for a derived layout, name its type and start from
    /// [`constant`](Self::constant).
    ///
    /// # Panics
    ///
    /// If `N` is not the size.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// const TRANSPOSE: [isize; 6] = layout!((2, 3):(3, 1)).offset_table();
    /// assert_eq!(TRANSPOSE, [0, 3, 1, 4, 2, 5]);
    ///
    /// type Back = RightInverseOf<Layout![(2, 3):(3, 1)]>;
    /// const BACK: [isize; Back::SIZE] = Back::constant().offset_table();
    /// assert_eq!(BACK, [0, 2, 4, 1, 3, 5]);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn offset_table<const N: usize>(self) -> [isize; N]
    where
        Self: StaticLayout,
    {
        table(Self::DESCRIPTION)
    }
}

impl<W: IsSwizzle, L: StaticLayout> Swizzled<W, L> {
    /// The count of coordinates.
    pub const SIZE: usize = L::SIZE;
    /// How long a buffer must be: see [`cosize`](Self::cosize).
    pub const COSIZE: usize = cosize::<Self>();
    /// The count of top-level modes.
    pub const RANK: usize = L::RANK;
    /// The `(extent, stride)` of each leaf under the swizzle, in order.
    pub const LEAVES: &'static [(usize, isize)] = L::LEAVES;
    /// The layout itself.
    pub const CONSTANT: Self = Self::new(U0::NEW, L::CONSTANT);

    /// [`Layout::constant`], swizzled.
    #[inline]
    pub const fn constant() -> Self {
        Self::CONSTANT
    }

    /// [`Layout::const_offset`], swizzled. It panics if the index is out of range.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// const SECOND_ROW: isize = layout!((8, 8):(8, 1)).swizzled(swizzle!(3, 0, 3)).const_offset(1);
    /// assert_eq!(SECOND_ROW, 9);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn const_offset(self, index: usize) -> isize {
        offset(Self::DESCRIPTION, index)
    }

    /// [`Layout::const_offset_at`], swizzled. It panics where that does.
    #[inline]
    #[track_caller]
    pub const fn const_offset_at<const RANK: usize>(self, coord: [usize; RANK]) -> isize {
        self.const_offset(index_of::<L>(&coord))
    }

    /// [`Layout::offset_table`], swizzled. It panics if `N` is not the size.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// const TABLE: [isize; 4] = layout!(4:1).swizzled(swizzle!(1, 0, 1)).offset_table();
    /// assert_eq!(TABLE, [0, 1, 3, 2]);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn offset_table<const N: usize>(self) -> [isize; N] {
        table(Self::DESCRIPTION)
    }
}

#[inline]
#[track_caller]
const fn offset(layout: Description, index: usize) -> isize {
    let function = layout.function();
    assert_in_range(index, function.size);
    function.offset(index)
}

/// The one index that stands for an index in each top-level mode.
#[inline]
#[track_caller]
const fn index_of<L: StaticLayout>(mut coord: &[usize]) -> usize {
    if coord.len() != L::RANK {
        let words = [Count(coord.len()), Count(L::RANK)];
        Message::new("cannot index: the coordinate has {} modes, and the layout has {}", &words).panic();
    }
    let (mut modes, mut index, mut step) = (L::DESCRIPTION.tree, 0, 1);
    while let ([first, later @ ..], Some((mode, rest))) = (coord, modes.split()) {
        assert_in_range(*first, mode.size());
        (coord, modes, index, step) = (later, rest, index + *first * step, step * mode.size());
    }
    index
}

#[inline]
#[track_caller]
const fn assert_in_range(index: usize, extent: usize) {
    if index >= extent {
        Message::new("cannot index: coordinate {} is out of range for extent {}", &[Count(index), Count(extent)])
            .panic();
    }
}

#[inline]
#[track_caller]
const fn table<const N: usize>(layout: Description) -> [isize; N] {
    let function = layout.function();
    if N != function.size {
        let words = [Word::Layout(layout), Count(function.size), Count(N)];
        Message::new("cannot build a table: {} has {} offsets, but the array has {}", &words).panic();
    }
    let (mut table, mut index) = ([0; N], 0);
    while index < N {
        table[index] = function.offset(index);
        index += 1;
    }
    table
}
