//! The operations that rearrange or repeat the coordinates of a swizzled layout, under its swizzle.

use super::function::IsSwizzle;
use super::layout::Swizzled;
use crate::algebra::{
    Append, BlockedProduct, Coalesce, CoalesceBy, Coalesced, Compose, Concat, Filter, FilterZeros, Filtered,
    FlatDivide, FlatProduct, Flatten, Flattened, Group, LogicalDivide, LogicalProduct, MaxCommon, Modal, ModeAt,
    Prepend, RakedProduct, Select, SpelledMode, Take, TileToShape, TileToShapeBy, TiledDivide, TiledProduct,
    ZerosFiltered, ZippedDivide, ZippedProduct,
};
use crate::error::{Error, or_panic};
use crate::layout::{IsLayout, Layout};
use crate::meta::{Extent, Shape, Stride};

macro_rules! refusing {
    ($($method:ident / $try_method:ident ($($x:ident: $X:ident),+): $Trait:ident,)*) => {$(
        #[doc = concat!("[`Layout::", stringify!($method), "`], under the swizzle. It panics where that does.")]
        #[inline]
        #[track_caller]
        pub fn $method<$($X,)+ O: IsLayout>(self, $($x: $X),+) -> Swizzled<W, O, B>
        where
            L: $Trait<$($X,)+ Output = O>,
        {
            or_panic(self.$try_method($($x),+))
        }

        #[doc = concat!("[`Layout::", stringify!($try_method), "`], under the swizzle.")]
        #[inline]
        pub fn $try_method<$($X,)+ O: IsLayout>(self, $($x: $X),+) -> Result<Swizzled<W, O, B>, Error>
        where
            L: $Trait<$($X,)+ Output = O>,
        {
            Ok(Swizzled::new(self.base(), self.plain().$try_method($($x),+)?))
        }
    )*};
}

macro_rules! total {
    ($($method:ident: $Trait:ident -> $Alias:ident,)*) => {$(
        #[doc = concat!("[`Layout::", stringify!($method), "`], under the swizzle.")]
        #[inline]
        pub fn $method(self) -> Swizzled<W, $Alias<L>, B> {
            Swizzled::new(self.base(), $Trait::$method(self.plain()))
        }
    )*};
}

impl<W: IsSwizzle, L: IsLayout, B: Extent> Swizzled<W, L, B> {
    refusing! {
        select / try_select(modes: X): Select,
        take / try_take(range: X): Take,
        group / try_group(range: X): Group,
        append / try_append(mode: X): Append,
        prepend / try_prepend(mode: X): Prepend,
        concat / try_concat(other: X): Concat,
        coalesce_by / try_coalesce_by(profile: X): CoalesceBy,
        compose / try_compose(tiler: X): Compose,
        logical_divide / try_logical_divide(tiler: X): LogicalDivide,
        zipped_divide / try_zipped_divide(tiler: X): ZippedDivide,
        tiled_divide / try_tiled_divide(tiler: X): TiledDivide,
        flat_divide / try_flat_divide(tiler: X): FlatDivide,
        logical_product / try_logical_product(tiler: X): LogicalProduct,
        zipped_product / try_zipped_product(tiler: X): ZippedProduct,
        tiled_product / try_tiled_product(tiler: X): TiledProduct,
        flat_product / try_flat_product(tiler: X): FlatProduct,
        blocked_product / try_blocked_product(grid: X): BlockedProduct,
        raked_product / try_raked_product(grid: X): RakedProduct,
        tile_to_shape / try_tile_to_shape(target: X): TileToShape,
        tile_to_shape_by / try_tile_to_shape_by(target: X, order: Y): TileToShapeBy,
    }

    total! {
        flatten: Flatten -> Flattened,
        coalesce: Coalesce -> Coalesced,
        filter_zeros: FilterZeros -> ZerosFiltered,
        filter: Filter -> Filtered,
    }

    /// [`Layout::mode`], under the swizzle.
    #[inline]
    pub fn mode<const I: usize>(self) -> Swizzled<W, SpelledMode<L, I>, B>
    where
        L: ModeAt<I>,
    {
        Swizzled::new(self.base(), Modal::mode::<I>(self.plain()))
    }

    /// The count of top-level modes.
    #[inline]
    pub fn rank(self) -> usize {
        self.plain().rank()
    }

    /// How deep the tuples nest.
    #[inline]
    pub fn depth(self) -> usize {
        self.plain().depth()
    }

    /// How many elements a copy to or from the plain layout `other` can move as one vector:
    /// [`Layout::max_common_vector`], within one of the runs that the swizzle leaves whole.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let rows = layout!((8, 64):(64, 1));
    /// assert_eq!(rows.swizzled(swizzle!(3, 3, 3)).max_common_vector(rows), 8);
    /// ```
    #[inline]
    pub fn max_common_vector<S: Shape, D: Stride>(self, other: Layout<S, D>) -> usize {
        self.plain().max_common_vector(other).min(super::function::run_from(W::NUMBERS, self.base().get()))
    }
}
