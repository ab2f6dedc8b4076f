//! A static layout and its offsets, in a `const`.

use super::Word::Count;
use super::description::Described;
use super::{Description, Message, StaticLayout, Word};
use crate::layout::Layout;
use crate::meta::*;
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
        Self::trusted(zero_sized(), zero_sized())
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
    if index >= function.size {
        let words = [Count(index), Count(function.size)];
        Message::new("cannot index: coordinate {} is out of range for extent {}", &words).panic();
    }
    function.offset(index)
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
