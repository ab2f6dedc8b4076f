//! The layout algebra, applied to views and owners.

use super::tiler::{TilerFor, ToCompose, ToDivide, ViewTiler};
use crate::algebra::{
    Coalesce, CoalesceBy, Coalesced, Compose, Filter, FilterZeros, Filtered, FlatDivide, Flatten, Flattened, Group,
    LogicalDivide, NoneTwice, Select, Take, TiledDivide, ZerosFiltered, ZippedDivide,
};
use crate::error::{Error, Fault, Verb, or_panic, verb_of};
use crate::layout::IsLayout;
use crate::meta::{Nat, Shape, U0, holds, screen};
use crate::swizzle::{IsSwizzle, Swizzled};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{TypedLayout, check_fits};
use crate::tensor::storage::raw::Raw;
use crate::tensor::storage::slices::contiguous_from;
use crate::tensor::storage::view::View;
use crate::tensor::storage::{Borrowed, Buffer, Owned, Reference};
use typenum::Bit;

/// Mode numbers with none twice. Selecting `4:1` twice would give `(4, 4):(1, 1)`, which reaches past the view.
pub trait Permutation: Shape {}

impl<I: Shape> Permutation for I where NoneTwice<I>: holds::Permutation {}

impl<R: Reference, L: TypedLayout> TensorBase<Borrowed<R>, L> {
    /// The view with the same origin and swizzle, under the layout `plain`.
    ///
    /// # Safety
    ///
    /// Unless `self` is empty, each offset of `plain` is a plain offset of `self`. If `R` is
    /// exclusive, none comes twice.
    #[inline(always)]
    pub(in crate::tensor) unsafe fn relaid<M: IsLayout>(
        self,
        plain: M,
    ) -> Result<TensorBase<Borrowed<R>, L::With<M>>, Fault> {
        // SAFETY: the caller promises that `plain` reaches only elements of `self`, and none twice if `R` is
        // exclusive. If `self` is empty, `with` refuses a `plain` that is not.
        self.into_raw().with(plain).map(|raw| unsafe { raw.view() })
    }
}

/// For a mutable view, refuses a tiler that gives a position twice. [`TilerFor`] sees only its static parts.
#[inline(always)]
pub(in crate::tensor) fn check_tiler<R: Reference>(tiler: impl ViewTiler) -> Result<(), Error> {
    if R::Exclusive::BOOL { tiler.check_injective().map_err(|fault| fault.during(Verb::Mutate)) } else { Ok(()) }
}

/// Forwards layout operations that can refuse to views and owners. The bound `$Extra` on the argument
/// (`$Owner` for an owner) and the run-time `$check` keep the result inside the view, and a mutable
/// one free of repeats. An argument with two bounds goes through `screen!`, so that a bad one is one error.
macro_rules! refusing {
    ($($(#[$example:meta])* $method:ident / $try_method:ident ($x:ident: $Argument:ty $(=> $screened:expr)?): $Trait:ident,
        [$($Extra:tt)*] / [$($Owner:tt)*] $check:expr;)*) => {
        /// # The layout algebra on a view
        ///
        /// `select` permutes the modes, so `select(shape!(1, 0))` is the transpose.
        impl<R: Reference, L: TypedLayout> TensorBase<Borrowed<R>, L> {$(
            #[doc = concat!("The view under [`Layout::", stringify!($method), "`](crate::Layout::", stringify!($method), ").")]
            #[doc = ""]
            $(#[$example])*
            #[inline]
            #[track_caller]
            pub fn $method<X: $($Extra)*, O: IsLayout>(self, $x: $Argument) -> TensorBase<Borrowed<R>, L::With<O>>
            where
                L::Plain: $Trait<X, Output = O>,
            {
                or_panic(self.$try_method($x))
            }

            #[doc = concat!("`", stringify!($method), "`, with an error in place of a panic.")]
            #[inline]
            pub fn $try_method<X: $($Extra)*, O: IsLayout>(self, $x: $Argument) -> Result<TensorBase<Borrowed<R>, L::With<O>>, Error>
            where
                L::Plain: $Trait<X, Output = O>,
            {
                $(let $x = $screened;)?
                $check?;
                let plain = self.layout.unswizzled().$try_method($x)?;
                // SAFETY: each offset of the result is that of a coordinate of `self`. For a mutable view,
                // the bound and the check on the argument rule out reaching one twice.
                unsafe { self.relaid(plain) }.map_err(|fault| fault.during(verb_of::$Trait))
            }
        )*}

        /// The same on an owner, which lends a shared view.
        impl<B: Buffer, L: TypedLayout> TensorBase<Owned<B>, L> {$(
            #[doc = concat!("A shared view under [`Layout::", stringify!($method), "`](crate::Layout::", stringify!($method), ").")]
            #[inline]
            #[track_caller]
            pub fn $method<'s, X: $($Owner)*, O: IsLayout>(&'s self, $x: $Argument) -> View<'s, B::Elem, L::With<O>>
            where
                L::Plain: $Trait<X, Output = O>,
            {
                self.view().$method($x)
            }

            #[doc = concat!("`", stringify!($method), "`, with an error in place of a panic.")]
            #[inline]
            pub fn $try_method<'s, X: $($Owner)*, O: IsLayout>(&'s self, $x: $Argument) -> Result<View<'s, B::Elem, L::With<O>>, Error>
            where
                L::Plain: $Trait<X, Output = O>,
            {
                self.view().$try_method($x)
            }
        )*}
    };
}

screen! {
    #[diagnostic::on_unimplemented(message = "cannot select: the argument is not mode numbers from `shape!`")]
    pub trait ToSelect for X where X: Shape
}

refusing! {
    /// ```
    /// # use strida::prelude::*;
    /// let matrix = View::new(&[1, 2, 3, 4, 5, 6], row_major(shape!(2, 3)))?;
    /// assert_eq!(matrix.compose((.., layout!(2:2))).to_vec(), [1, 4, 3, 6]);
    /// # Ok::<(), Error>(())
    /// ```
    compose / try_compose(tiler: impl ToCompose<Itself = X> => tiler.itself()): Compose,
        [TilerFor<R>] / [ViewTiler] check_tiler::<R>(tiler);
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..24).collect();
    /// let matrix = View::new(&data, row_major(shape!(4, 6)))?;
    /// assert_eq!(matrix.logical_divide(shape!(2, 3))[((0, 1), (2, 1))], matrix[(2, 5)]);
    /// # Ok::<(), Error>(())
    /// ```
    logical_divide / try_logical_divide(tiler: impl ToDivide<Itself = X> => tiler.itself()): LogicalDivide,
        [TilerFor<R>] / [ViewTiler] check_tiler::<R>(tiler);
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..24).collect();
    /// let matrix = View::new(&data, row_major(shape!(4, 6)))?;
    /// assert_eq!(matrix.zipped_divide(shape!(2, 3))[((0, 2), (1, 1))], matrix[(2, 5)]);
    /// # Ok::<(), Error>(())
    /// ```
    zipped_divide / try_zipped_divide(tiler: impl ToDivide<Itself = X> => tiler.itself()): ZippedDivide,
        [TilerFor<R>] / [ViewTiler] check_tiler::<R>(tiler);
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..24).collect();
    /// let matrix = View::new(&data, row_major(shape!(4, 6)))?;
    /// assert_eq!(matrix.tiled_divide(shape!(2, 3))[((0, 2), 1, 1)], matrix[(2, 5)]);
    /// # Ok::<(), Error>(())
    /// ```
    tiled_divide / try_tiled_divide(tiler: impl ToDivide<Itself = X> => tiler.itself()): TiledDivide,
        [TilerFor<R>] / [ViewTiler] check_tiler::<R>(tiler);
    /// ```
    /// # use strida::prelude::*;
    /// let data: Vec<_> = (0..24).collect();
    /// let matrix = View::new(&data, row_major(shape!(4, 6)))?;
    /// assert_eq!(matrix.flat_divide(shape!(2, 3))[(0, 2, 1, 1)], matrix[(2, 5)]);
    /// # Ok::<(), Error>(())
    /// ```
    flat_divide / try_flat_divide(tiler: impl ToDivide<Itself = X> => tiler.itself()): FlatDivide,
        [TilerFor<R>] / [ViewTiler] check_tiler::<R>(tiler);
    /// ```
    /// # use strida::prelude::*;
    /// let view = View::new(&[0; 24], layout!((2, (3, 4)):(1, (2, 6))))?;
    /// assert_eq!(view.coalesce_by(shape!(1, 1)).layout(), layout!((2, 12):(1, 2)));
    /// # Ok::<(), Error>(())
    /// ```
    coalesce_by / try_coalesce_by(profile: X): CoalesceBy, [Sized] / [Sized] Ok::<(), Error>(());
    /// ```
    /// # use strida::prelude::*;
    /// let matrix = View::new(&[1, 2, 3, 4, 5, 6], row_major(shape!(2, 3)))?;
    /// assert_eq!(matrix.select(shape!(1, 0))[(2, 1)], matrix[(1, 2)]);
    /// # Ok::<(), Error>(())
    /// ```
    select / try_select(modes: impl ToSelect<Itself = X> => modes.itself()): Select,
        [Permutation] / [Permutation] Ok::<(), Error>(());
    /// ```
    /// # use strida::prelude::*;
    /// let cube = View::new(&[0; 24], layout!((2, 3, 4):(1, 2, 6)))?;
    /// assert_eq!(cube.take(shape!(1, 3)).layout(), layout!((3, 4):(2, 6)));
    /// # Ok::<(), Error>(())
    /// ```
    take / try_take(range: X): Take, [Sized] / [Sized] Ok::<(), Error>(());
    /// ```
    /// # use strida::prelude::*;
    /// let cube = View::new(&[0; 24], layout!((2, 3, 4):(1, 2, 6)))?;
    /// assert_eq!(cube.group(shape!(1, 3)).layout(), layout!((2, (3, 4)):(1, (2, 6))));
    /// # Ok::<(), Error>(())
    /// ```
    group / try_group(range: X): Group, [Sized] / [Sized] Ok::<(), Error>(());
}

/// Forwards operations that cannot refuse on a layout.
macro_rules! total {
    ($($(#[$meta:meta])* $method:ident -> $Alias:ident;)*) => {
        impl<R: Reference, L: TypedLayout> TensorBase<Borrowed<R>, L> {$(
            #[doc = concat!("The view under [`Layout::", stringify!($method), "`](crate::Layout::", stringify!($method), ").")]
            $(#[$meta])*
            #[inline]
            #[track_caller]
            pub fn $method(self) -> TensorBase<Borrowed<R>, L::With<$Alias<L::Plain>>> {
                let plain = self.layout.unswizzled().$method();
                // SAFETY: the operation only regroups, merges or drops leaves, so it adds no offset and no repeat.
                or_panic(unsafe { self.relaid(plain) }.map_err(|fault| fault.during(Verb::View)))
            }
        )*}

        /// The same on an owner, which lends a shared view.
        impl<B: Buffer, L: TypedLayout> TensorBase<Owned<B>, L> {$(
            #[doc = concat!("A shared view under [`Layout::", stringify!($method), "`](crate::Layout::", stringify!($method), ").")]
            #[inline]
            #[track_caller]
            pub fn $method(&self) -> View<'_, B::Elem, L::With<$Alias<L::Plain>>> {
                self.view().$method()
            }
        )*}
    };
}

total! {
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let view = View::new(&[0; 24], layout!((2, (3, 4)):(1, (2, 6))))?;
    /// assert_eq!(view.flatten().layout(), layout!((2, 3, 4):(1, 2, 6)));
    /// # Ok::<(), Error>(())
    /// ```
    flatten -> Flattened;
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let cube = View::new(&[0; 24], layout!((2, 3, 4):(1, 2, 6)))?;
    /// assert_eq!(cube.coalesce().layout(), layout!(24:1));
    /// # Ok::<(), Error>(())
    /// ```
    coalesce -> Coalesced;
    /// It panics if the only empty modes have stride 0, since the result would have elements.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2], layout!((2, 3):(1, 0)))?.filter_zeros().to_vec(), [1, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    filter_zeros -> ZerosFiltered;
    /// It panics if the only empty modes have stride 0, since the result would have elements.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(View::new(&[1, 2], layout!((2, 3):(1, 0)))?.filter().layout(), layout!(2:1));
    /// # Ok::<(), Error>(())
    /// ```
    filter -> Filtered;
}

impl<R: Reference, L: IsLayout> TensorBase<Borrowed<R>, L> {
    /// The view with `swizzle` applied to each offset. It refuses unless the view is contiguous
    /// from offset 0, and the swizzle keeps every offset inside it.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let tile = View::new(&[0, 1, 2, 3], row_major(shape!(2, 2)))?.swizzled(swizzle!(1, 0, 1))?;
    /// assert_eq!(tile.slice((1, ..)).to_vec(), [3, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn swizzled<W: IsSwizzle>(self, _swizzle: W) -> Result<TensorBase<Borrowed<R>, Swizzled<W, L>>, Error> {
        let layout = Swizzled::new(U0::NEW, self.layout);
        let inside = contiguous_from(&self.layout) == Some(0) && check_fits(&layout, self.layout.size()).is_ok();
        crate::error::require(inside, crate::error::Cause::Escapes.fault())
            .map_err(|fault| fault.during(Verb::Swizzle))?;
        // SAFETY: the view has every offset in `0..size`, and the swizzle maps those one to one into that range.
        Ok(unsafe { Raw { origin: self.into_raw().origin, layout }.view() })
    }
}

/// The same on an owner, which lends a shared view.
impl<B: Buffer, L: IsLayout> TensorBase<Owned<B>, L> {
    /// A shared view with `swizzle` applied to each offset, if the tensor is contiguous and the
    /// swizzle keeps every offset inside it.
    #[inline]
    pub fn swizzled<W: IsSwizzle>(&self, swizzle: W) -> Result<View<'_, B::Elem, Swizzled<W, L>>, Error> {
        self.view().swizzled(swizzle)
    }
}
