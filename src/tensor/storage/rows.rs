//! A layout for const generics of any value.
//!
//! A static extent is a typenum type, and stable Rust can turn only a few const parameters into
//! one: see [`ConstExtent`](crate::ConstExtent). [`ArrayLayout`] takes them all.

use super::Borrowed;
use super::mapping::{TypedLayout, ViewLayout, from_plain};
use super::view::{View, ViewMut};
use crate::error::Fault;
use crate::layout::{HasNode, IsLayout, Layout, NodeOf, Offsets};
use crate::meta::{Leaves, Nat, Node, Sealed, Size, U1};
use crate::tensor::TensorBase;

/// The layout of `[[T; W]; H]`: row-major, zero-sized, and with no bound on `H` or `W`.
///
/// A view of it indexes as the array does. To the trait solver its leaves are run-time, so what the
/// algebra derives from it has `usize` leaves, which the optimiser knows to be constants, and a
/// misuse is refused when the program runs.
///
/// ```
/// use strida::arrays::ArrayLayout;
/// use strida::prelude::*;
///
/// fn clear_corner<const H: usize, const W: usize>(frame: &mut [[u8; W]; H]) {
///     ArrayLayout::view_mut(frame).tile_mut(shape!(2, 8), (0, 0)).fill(0);
/// }
/// let mut frame = [[1; 1920]; 4];
/// clear_corner(&mut frame);
/// assert_eq!(ArrayLayout::view(&frame)[(1, 7)], 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ArrayLayout<const H: usize, const W: usize>;

type Plain = Layout<(usize, usize), (usize, U1)>;

impl<const H: usize, const W: usize> ArrayLayout<H, W> {
    /// The same function, as an ordinary layout.
    pub const LAYOUT: Layout<(usize, usize), (usize, U1)> = {
        // Only elements of no size, or an extent of 0, let an array be this large.
        const MOST: usize = isize::MAX as usize;
        let fits = H <= MOST && W <= MOST && H.saturating_mul(W) <= MOST;
        assert!(fits, "cannot build a layout: the size or the span does not fit `isize`");
        Layout::trusted((H, W), (W, U1::NEW))
    };

    /// A view of an array of rows, with no check at run time.
    #[inline(always)]
    pub const fn view<T>(rows: &[[T; W]; H]) -> View<'_, T, Self> {
        // SAFETY: the offsets are `0..H * W`, which are the array's elements.
        TensorBase { storage: unsafe { Borrowed::new(rows.as_ptr().cast::<T>().cast_mut()) }, layout: Self }
    }

    /// [`view`](Self::view), for writing.
    #[inline(always)]
    pub const fn view_mut<T>(rows: &mut [[T; W]; H]) -> ViewMut<'_, T, Self> {
        // SAFETY: the offsets are `0..H * W`, each once, which are the array's elements.
        TensorBase { storage: unsafe { Borrowed::new(rows.as_mut_ptr().cast::<T>()) }, layout: Self }
    }
}

impl<const H: usize, const W: usize> Sealed for ArrayLayout<H, W> {}

#[diagnostic::do_not_recommend]
impl<const H: usize, const W: usize> ViewLayout for ArrayLayout<H, W> {
    type Shown = Plain;
    const STRIDED: bool = true;
    from_plain!(Plain);

    #[inline(always)]
    fn shown(&self) -> Plain {
        Self::LAYOUT
    }

    #[inline(always)]
    fn place(&self, offset: isize) -> isize {
        offset
    }

    #[inline(always)]
    fn needed(&self) -> Result<usize, Fault> {
        Self::LAYOUT.needed()
    }
}

#[diagnostic::do_not_recommend]
impl<const H: usize, const W: usize> TypedLayout for ArrayLayout<H, W> {
    type Plain = Plain;
    type With<M: IsLayout> = M;
    type Part<M: IsLayout> = M;

    #[inline(always)]
    fn unswizzled(&self) -> Plain {
        Self::LAYOUT
    }

    #[inline(always)]
    fn with<M: IsLayout>(&self, plain: M) -> M {
        plain
    }

    #[inline(always)]
    fn part<M: IsLayout>(&self, plain: M, offset: isize) -> (M, isize) {
        (plain, offset)
    }
}
