//! A layout followed by a swizzle.

use super::function::{IsSwizzle, block};
use crate::algebra::Slice;
use crate::error::{Cause, Error, Fault, Verb, or_panic, require};
use crate::flat;
use crate::layout::{IsLayout, Layout};
use crate::meta::{Array, Bare, Extent, Nat, Node, Sealed, Shape, Stride, U0, bare, is_static};
use crate::shape::{CoordOf, InRange};
use core::fmt;
use core::marker::PhantomData;

/// The function `W(base + L(c))`, from [`Layout::swizzled`].
///
/// A swizzle does not distribute over addition, so a slice keeps its offset inside, as `base`.
/// Until then `B` is a static 0, and a static swizzled layout is zero-sized.
///
/// ```
/// use strida::prelude::*;
///
/// let tile = layout!((8, 8):(8, 1)).swizzled(swizzle!(3, 0, 3));
/// assert_eq!(tile.offset((1, 0)), 9);
/// assert_eq!(tile.slice((1, ..)).to_string(), "Sw<3,0,3> o 8 o (_8):(_1)");
/// // The algebra acts on the layout under the swizzle.
/// assert_eq!(tile.zipped_divide(shape!(4, 4)).offset(((1, 0), (1, 1))), tile.offset((5, 4)));
/// ```
#[doc(alias = "ComposedLayout")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Swizzled<W, L, B = U0> {
    swizzle: PhantomData<W>,
    // Invariant: read as an `isize`, it is an offset of the layout that this one came from, and
    // so is `base + layout(c)` for each coordinate, unless a product or an overhang has grown it.
    base: B,
    layout: L,
}

impl<S: Shape, D: Stride> Layout<S, D> {
    /// This layout, with `swizzle` applied to each of its offsets.
    ///
    /// Law: `R(c) = swizzle.apply(A(c))`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((8, 8):(8, 1)).swizzled(swizzle!(3, 0, 3)).offset((1, 0)), 9);
    /// ```
    #[doc(alias = "composition")]
    #[inline]
    pub const fn swizzled<W: IsSwizzle>(self, _swizzle: W) -> Swizzled<W, Self> {
        Swizzled::new(U0::NEW, self)
    }
}

impl<W: IsSwizzle, L: IsLayout, B: Extent> Swizzled<W, L, B> {
    #[inline(always)]
    pub(crate) const fn new(base: B, layout: L) -> Self {
        Self { swizzle: PhantomData, base, layout }
    }

    #[inline(always)]
    pub(crate) fn base(self) -> B {
        self.base
    }

    /// The layout under the swizzle.
    #[inline(always)]
    pub const fn plain(self) -> L {
        self.layout
    }

    /// The extents.
    #[inline(always)]
    pub fn shape(self) -> L::Shape {
        self.layout.shape()
    }

    /// The count of coordinates.
    #[inline(always)]
    pub fn size(self) -> usize {
        self.layout.size()
    }

    /// How long a buffer must be: it holds each offset, both before and after the swizzle.
    ///
    /// Past 2²⁴ coordinates it may be rounded up to a whole block of the swizzle.
    ///
    /// # Panics
    ///
    /// If an offset is negative, or the length does not fit `isize`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!(3:1).swizzled(swizzle!(1, 0, 1)).cosize(), 4); // offset 2 moves to 3
    /// ```
    #[inline]
    #[track_caller]
    pub fn cosize(self) -> usize {
        or_panic(self.needed().map_err(|fault| fault.during(Verb::Swizzle)))
    }

    #[inline]
    pub(crate) fn needed(self) -> Result<usize, Fault> {
        if self.size() == 0 {
            return Ok(0);
        }
        let lowest = (self.base.get() as isize).saturating_add(flat::lowest(self.layout.node().leaves().slice()));
        require(lowest >= 0, Cause::NegativeStride.of(lowest.unsigned_abs(), 0))?;
        let end = lowest as usize + self.layout.cosize();
        // An offset stays inside its aligned block, so only a partial last block needs a search.
        let block = block(W::NUMBERS);
        let needed = if end.is_multiple_of(block) {
            end
        } else if self.size() <= SEARCH_LIMIT {
            self.offsets().fold(end, |needed, offset| needed.max((offset as usize).saturating_add(1)))
        } else {
            end.checked_next_multiple_of(block).unwrap_or(usize::MAX)
        };
        require(needed <= isize::MAX as usize, Cause::TooLarge.fault()).map(|()| needed)
    }

    /// The swizzled form of an offset of the plain layout.
    #[inline(always)]
    pub(crate) fn place(self, offset: isize) -> isize {
        let plain = self.base.get().wrapping_add_signed(offset);
        if cfg!(target_arch = "nvptx64") {
            // The same number. As a sum, it lets a static offset of whole patterns fold into the
            // instruction, where each would otherwise take a register.
            let low = plain & (super::function::pattern(W::NUMBERS) - 1);
            return plain.wrapping_add(W::NEW.apply(low).wrapping_sub(low)) as isize;
        }
        W::NEW.apply(plain) as isize
    }

    /// The offset of a coordinate, with no check at run time.
    #[inline(always)]
    pub fn offset<C: CoordOf<L::Shape>>(self, coord: C) -> isize {
        self.place(self.layout.offset(coord))
    }

    /// Where a coordinate lies in a slice of [`cosize`](Self::cosize) elements.
    ///
    /// # Panics
    ///
    /// If the coordinate is out of range, or its offset is negative.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let tile = layout!((2, 2):(2, 1)).swizzled(swizzle!(1, 0, 1));
    /// assert_eq!(tile.index((1, 0)), 3);
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn index<C: CoordOf<L::Shape>>(self, coord: C) -> usize {
        or_panic(self.try_index(coord))
    }

    /// [`index`](Self::index), with an error in place of a panic.
    #[inline(always)]
    pub fn try_index<C: CoordOf<L::Shape>>(self, coord: C) -> Result<usize, Error> {
        bare(coord).matches::<InRange, _>(self.layout.node()).map_err(|fault| fault.during(Verb::Index))?;
        let offset = self.offset(coord);
        usize::try_from(offset).map_err(|_| Cause::NegativeStride.of(offset.unsigned_abs(), 0).during(Verb::Index))
    }

    /// The offset of each index in turn.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let tile = layout!((2, 2):(2, 1)).swizzled(swizzle!(1, 0, 1));
    /// assert!(tile.offsets().eq([0, 3, 1, 2]));
    /// ```
    #[inline]
    pub fn offsets(self) -> impl ExactSizeIterator<Item = isize> + Clone {
        self.layout.offsets().map(move |offset| self.place(offset))
    }

    /// [`Layout::slice`], with the offset kept under the swizzle. It panics where that does.
    #[inline]
    #[track_caller]
    pub fn slice<C, O: IsLayout>(self, coord: C) -> Swizzled<W, O, usize>
    where
        L: Slice<C, Output = O>,
    {
        or_panic(self.try_slice(coord))
    }

    /// [`slice`](Self::slice), with an error in place of a panic.
    #[inline]
    pub fn try_slice<C, O: IsLayout>(self, coord: C) -> Result<Swizzled<W, O, usize>, Error>
    where
        L: Slice<C, Output = O>,
    {
        let (kept, offset) = self.layout.try_slice(coord)?;
        Ok(Swizzled::new(self.base.get().wrapping_add_signed(offset), kept))
    }
}

/// The most coordinates that [`Swizzled::cosize`] visits. Past it, the last block counts whole.
const SEARCH_LIMIT: usize = 1 << 24;

impl<W, L, B> Sealed for Swizzled<W, L, B> {}
impl<W, L, B> crate::tuple::Leaf for Swizzled<W, L, B> {}

/// CuTe's form: `Sw<3,0,3> o _0 o (_8,_8):(_8,_1)`.
impl<W: IsSwizzle, L: IsLayout, B: Extent> fmt::Display for Swizzled<W, L, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if is_static::<Bare<B>>() { "_" } else { "" };
        write!(f, "{} o {mark}{} o {}", W::NEW, self.base.get() as isize, self.layout)
    }
}

impl<W: IsSwizzle, L: IsLayout, B: Extent> fmt::Debug for Swizzled<W, L, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
