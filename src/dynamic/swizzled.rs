//! A `DynLayout` followed by a swizzle.

use super::{DynLayout, DynSwizzle, DynTiler, DynTuple};
use crate::error::{Cause, Error, Verb, or_panic, require};
use crate::swizzle::{pattern, run_from};
use core::fmt;
use core::ops::Range;

/// The function `swizzle(base + layout(c))`: [`Swizzled`](crate::Swizzled) on values.
///
/// ```
/// use strida::prelude::*;
///
/// let row = DynLayout::new((8, 8), (8, 1)).swizzled(swizzle!(3, 0, 3)).slice((1, ..));
/// assert_eq!(row.offset(0), 9);
/// assert_eq!("Sw<3,0,3> o 8 o (_8):(_1)".parse(), Ok(row));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DynSwizzled {
    swizzle: DynSwizzle,
    base: isize,
    layout: DynLayout,
}

impl DynLayout {
    /// This layout, with `swizzle` applied to each of its offsets.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(DynLayout::new((8, 8), (8, 1)).swizzled(swizzle!(3, 0, 3)).offset((1, 0)), 9);
    /// ```
    pub fn swizzled(&self, swizzle: impl Into<DynSwizzle>) -> DynSwizzled {
        DynSwizzled { swizzle: swizzle.into(), base: 0, layout: self.clone() }
    }
}

/// Gives each `try_` method the twin that panics.
macro_rules! twins {
    ($($method:ident / $try_method:ident ($($x:ident: $X:ty),*),)*) => {$(
        #[doc = concat!("[`", stringify!($try_method), "`](Self::", stringify!($try_method), "), with a panic in place of an error.")]
        #[track_caller]
        pub fn $method(&self $(, $x: $X)*) -> Self {
            or_panic(self.$try_method($($x),*))
        }
    )*};
}

/// Applies an operation to the layout under the swizzle.
macro_rules! underneath {
    ($($method:ident),*; $($refusing:ident / $try_method:ident ($($x:ident: $X:ty),*),)*) => {
        $(
            #[doc = concat!("[`DynLayout::", stringify!($method), "`], under the swizzle.")]
            pub fn $method(&self) -> Self {
                Self { layout: self.layout.$method(), ..*self }
            }
        )*
        $(
            twins!($refusing / $try_method($($x: $X),*),);

            #[doc = concat!("[`DynLayout::", stringify!($try_method), "`], under the swizzle.")]
            pub fn $try_method(&self $(, $x: $X)*) -> Result<Self, Error> {
                Ok(Self { layout: self.layout.$try_method($($x),*)?, ..*self })
            }
        )*
    };
}

impl DynSwizzled {
    /// The function `swizzle(base + layout(c))`.
    pub fn new(swizzle: impl Into<DynSwizzle>, base: isize, layout: impl Into<DynLayout>) -> Self {
        Self { swizzle: swizzle.into(), base, layout: layout.into() }
    }

    /// The swizzle.
    pub fn swizzle(&self) -> DynSwizzle {
        self.swizzle
    }

    /// What is added to an offset before the swizzle: where a slice starts.
    pub fn base(&self) -> isize {
        self.base
    }

    /// The layout under the swizzle.
    pub fn plain(&self) -> &DynLayout {
        &self.layout
    }

    fn place(&self, offset: isize) -> isize {
        self.swizzle.apply(self.base.wrapping_add(offset) as usize) as isize
    }

    /// The offset of a coordinate, as [`DynLayout::offset`] gives it, swizzled. It panics where
    /// that does.
    #[track_caller]
    pub fn offset(&self, coord: impl Into<DynTuple<usize>>) -> isize {
        self.place(self.layout.offset(coord))
    }

    /// The offset of each index in turn.
    pub fn offsets(&self) -> impl ExactSizeIterator<Item = isize> + Clone {
        self.layout.offsets().map(|offset| self.place(offset))
    }

    /// [`DynLayout::slice`], with the offset kept under the swizzle. It panics where that does.
    #[track_caller]
    pub fn slice(&self, coord: impl Into<DynTuple<Option<usize>>>) -> Self {
        or_panic(self.try_slice(coord))
    }

    /// [`slice`](Self::slice), with an error in place of a panic.
    pub fn try_slice(&self, coord: impl Into<DynTuple<Option<usize>>>) -> Result<Self, Error> {
        let (layout, offset) = self.layout.try_slice(coord)?;
        Ok(Self { layout, base: self.base.wrapping_add(offset), ..*self })
    }

    underneath! {
        flatten, coalesce, filter_zeros, filter;
        mode / try_mode(k: usize),
        select / try_select(modes: &[usize]),
        take / try_take(range: Range<usize>),
        group / try_group(range: Range<usize>),
        append / try_append(mode: impl Into<DynLayout>),
        prepend / try_prepend(mode: impl Into<DynLayout>),
        concat / try_concat(other: impl Into<DynLayout>),
        coalesce_by / try_coalesce_by(profile: impl Into<DynTiler>),
        compose / try_compose(tiler: impl Into<DynTiler>),
        logical_divide / try_logical_divide(tiler: impl Into<DynTiler>),
        zipped_divide / try_zipped_divide(tiler: impl Into<DynTiler>),
        tiled_divide / try_tiled_divide(tiler: impl Into<DynTiler>),
        flat_divide / try_flat_divide(tiler: impl Into<DynTiler>),
        logical_product / try_logical_product(tiler: impl Into<DynTiler>),
        zipped_product / try_zipped_product(tiler: impl Into<DynTiler>),
        tiled_product / try_tiled_product(tiler: impl Into<DynTiler>),
        flat_product / try_flat_product(tiler: impl Into<DynTiler>),
        blocked_product / try_blocked_product(grid: impl Into<DynLayout>),
        raked_product / try_raked_product(grid: impl Into<DynLayout>),
        tile_to_shape / try_tile_to_shape(target: impl Into<DynTuple<usize>>),
        tile_to_shape_by / try_tile_to_shape_by(target: impl Into<DynTuple<usize>>, order: impl Into<DynTuple<usize>>),
    }

    twins! {
        upcast / try_upcast(n: usize),
        downcast / try_downcast(n: usize),
        right_inverse / try_right_inverse(),
        left_inverse / try_left_inverse(),
    }

    /// [`Swizzled::upcast`](crate::Swizzled::upcast), with an error where that refuses.
    pub fn try_upcast(&self, n: usize) -> Result<Self, Error> {
        let (swizzle, layout) = (self.swizzle.try_upcast(n)?, self.layout.try_upcast(n)?);
        require(self.base % n as isize == 0, Cause::PartialGroups.of(n, 0))
            .map_err(|fault| fault.during(Verb::Upcast))?;
        Ok(Self { swizzle, base: self.base / n as isize, layout })
    }

    /// [`Swizzled::downcast`](crate::Swizzled::downcast), with an error where that refuses.
    pub fn try_downcast(&self, n: usize) -> Result<Self, Error> {
        let (swizzle, layout) = (self.swizzle.try_downcast(n)?, self.layout.try_downcast(n)?);
        let base = self.base.checked_mul(n as isize).ok_or(Cause::TooLarge.fault().during(Verb::Downcast))?;
        Ok(Self { swizzle, base, layout })
    }

    /// [`Swizzled::right_inverse`](crate::Swizzled::right_inverse), with an error where that refuses.
    pub fn try_right_inverse(&self) -> Result<Self, Error> {
        let layout = self.layout.right_inverse();
        let swizzle = moved(self.swizzle, &layout).filter(|_| self.base == 0).ok_or(SCATTERED)?;
        Ok(Self { swizzle, base: 0, layout })
    }

    /// [`Swizzled::left_inverse`](crate::Swizzled::left_inverse), with an error where that refuses.
    pub fn try_left_inverse(&self) -> Result<Self, Error> {
        Some(self.try_right_inverse()?).filter(|inverse| inverse.layout.size() == self.layout.size()).ok_or(SCATTERED)
    }

    /// [`Swizzled::max_common_vector`](crate::Swizzled::max_common_vector).
    pub fn max_common_vector(&self, other: impl Into<DynLayout>) -> usize {
        self.layout.max_common_vector(other).min(run_from(self.swizzle.numbers(), self.base as usize))
    }
}

const SCATTERED: Error = Cause::ScatteredBits.fault().during(Verb::Invert);

/// The swizzle `W'` for which `inverse ∘ swizzle = W' ∘ inverse`. There is one if the right inverse
/// covers whole patterns of the swizzle, and moves each of its two runs of bits as a whole.
fn moved(swizzle: DynSwizzle, inverse: &DynLayout) -> Option<DynSwizzle> {
    let (bits, base, shift) = swizzle.numbers();
    if bits == 0 {
        return Some(DynSwizzle::new(0, 0, 0));
    }
    let span = pattern(swizzle.numbers());
    let patterns = Some(inverse.size() / span).filter(|patterns| patterns * span == inverse.size())?;
    let runs = [1_usize << base, 1 << bits, 1 << (shift.unsigned_abs() - bits), 1 << bits, patterns];
    let runs = inverse.try_compose(DynLayout::try_col_major(runs).ok()?).ok()?;
    let lowest_bit = |k| match runs.mode(k).stride() {
        DynTuple::Leaf(stride) if stride.count_ones() == 1 => Some(stride.trailing_zeros()),
        _ => None,
    };
    let (to, from) = if shift > 0 { (lowest_bit(1)?, lowest_bit(3)?) } else { (lowest_bit(3)?, lowest_bit(1)?) };
    DynSwizzle::try_new(bits, to.min(from), from as i32 - to as i32).ok()
}

/// CuTe's form: `Sw<3,0,3> o 0 o (8,8):(8,1)`. It parses back.
impl fmt::Display for DynSwizzled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} o {} o {}", self.swizzle, self.base, self.layout)
    }
}

impl fmt::Debug for DynSwizzled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
