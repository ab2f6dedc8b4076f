//! Walking several tensors together, with a reference to each element.

use super::together::Together;
use crate::error::{Error, Fault, Verb, or_panic};
use crate::tensor::TensorBase;
use crate::tensor::storage::lent::Lent;
use crate::tensor::storage::mapping::ViewLayout;
use crate::tensor::storage::sizes::{ZipWith, check_same_sizes};
use crate::tensor::storage::{Borrowed, Reference, Storage, StorageMut};
use crate::walk::Access;

/// Walks a tuple of up to six tensors together. A [`ViewMut`](crate::ViewMut) or a `&mut` tensor
/// gives `&mut T`, and a [`View`](crate::View) or a `&` tensor gives `&T`.
///
/// References point to the elements themselves, so tensors that run across one another are walked
/// in blocks, but not vectorised. Where values will do, [`map_from`](TensorBase::map_from) is faster.
///
/// # Panics
///
/// If the sizes differ in a mode.
///
/// ```
/// # use strida::prelude::*;
/// let src = View::new(&[5, 1], layout!(2:1))?;
/// let (mut min, mut max) = (src.map(|_| 3), src.map(|_| 3));
/// strida::ops::zip((&mut min, &mut max, src)).for_each(|(lo, hi, &x)| (*lo, *hi) = (x.min(*lo), x.max(*hi)));
/// assert_eq!((min.to_vec(), max.to_vec()), (vec![3, 1], vec![5, 3]));
/// # Ok::<(), Error>(())
/// ```
#[inline(always)]
#[track_caller]
pub fn zip<P: Parts>(tensors: P) -> Zip<P> {
    or_panic(try_zip(tensors))
}

/// [`zip`], with an error if the sizes differ.
#[inline(always)]
pub fn try_zip<P: Parts>(tensors: P) -> Result<Zip<P>, Error> {
    tensors.check_sizes().map_err(|fault| fault.during(Verb::Zip))?;
    Ok(Zip(tensors))
}

/// Tensors with equal sizes, from [`zip`].
#[must_use = "a zip does nothing until `for_each` or `fold` is called"]
pub struct Zip<P>(pub(crate) P);

impl<P: Parts> Zip<P> {
    /// Calls `f` on the elements at each coordinate, in an unspecified order.
    #[inline(always)]
    pub fn for_each(self, mut f: impl FnMut(P::Item)) {
        self.fold((), move |(), elements| f(elements));
    }

    /// Folds over the elements at each coordinate, in an unspecified order.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let (a, b) = (View::new(&[1, 2], layout!(2:1))?, View::new(&[10, 20], layout!(2:-1))?);
    /// assert_eq!(strida::ops::zip((a, b)).fold(0, |dot, (a, b)| dot + a * b), 40);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn fold<A>(mut self, start: A, f: impl FnMut(A, P::Item) -> A) -> A {
        // SAFETY: `try_zip` checked the sizes, and this consumes `self`, so no element is handed out again.
        unsafe { self.0.fold(start, f) }
    }
}

impl<P> core::fmt::Debug for Zip<P> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Zip").finish_non_exhaustive()
    }
}

/// One tensor of a zip.
#[diagnostic::on_unimplemented(
    message = "cannot zip this value",
    label = "not a view, nor a reference to a tensor",
    note = "write `&tensor` to read an owner, or `&mut tensor` to write it"
)]
pub trait Part {
    /// Each element may be borrowed as this, once.
    type Item: Reference;
    type Layout: ViewLayout;

    fn layout_of(&self) -> &Self::Layout;
    fn lend_part(&mut self) -> Lent<'_, <Self::Item as Reference>::Elem, Self::Layout>;
}

macro_rules! part {
    ([$($generics:tt)*] $Self:ty => $Item:ty, $this:ident => $lend:expr) => {
        impl<$($generics)*, L: ViewLayout> Part for $Self {
            type Item = $Item;
            type Layout = L;

            #[inline(always)]
            fn layout_of(&self) -> &L {
                &self.layout
            }

            #[inline(always)]
            fn lend_part(&mut self) -> Lent<'_, <$Item as Reference>::Elem, L> {
                let $this = self;
                $lend
            }
        }
    };
}

part!([R: Reference] TensorBase<Borrowed<R>, L> => R, view => Lent { origin: view.storage.ptr(), layout: &view.layout });
part!(['a, S: Storage] &'a TensorBase<S, L> => &'a S::Elem, tensor => tensor.lend());
part!(['a, S: StorageMut] &'a mut TensorBase<S, L> => &'a mut S::Elem, tensor => tensor.lend_mut());

/// What [`zip`] takes: a tuple of up to six views, or references to tensors. The first one's layout
/// needs [`ZipWith`] for each other's.
#[diagnostic::on_unimplemented(message = "cannot zip this value", label = "not a tuple of up to six tensors")]
pub trait Parts {
    /// A tuple with a reference into each tensor.
    type Item;
    #[doc(hidden)]
    type Lent<'a>: Copy
    where
        Self: 'a;

    #[doc(hidden)]
    fn check_sizes(&self) -> Result<(), Fault>;

    #[doc(hidden)]
    fn lend(&mut self) -> Self::Lent<'_>;

    /// # Safety
    ///
    /// The sizes are equal, and no element is handed out again.
    #[doc(hidden)]
    unsafe fn fold<State>(&mut self, state: State, f: impl FnMut(State, Self::Item) -> State) -> State;

    /// The bytes of all the elements.
    #[doc(hidden)]
    #[cfg(feature = "rayon")]
    fn bytes(&self) -> usize;

    /// # Safety
    ///
    /// The sizes are equal, the tensors stay borrowed, and no element of `share` is handed out again.
    #[doc(hidden)]
    #[cfg(feature = "rayon")]
    unsafe fn for_share<'a>(tensors: Self::Lent<'a>, share: crate::walk::Share, f: impl FnMut(Self::Item))
    where
        Self: 'a;
}

macro_rules! parts {
    ($N:literal: $($P:ident $item:ident $k:tt),+; $($Other:ident),*) => { const _: () = {
        /// Hands `f` the elements as separate arguments. In a tuple, a reference would not tell the compiler that writing it
        /// changes nothing else, such as a `Vec` that a closure has borrowed. The loop could then stay scalar.
        ///
        /// # Safety
        ///
        /// The result is called only on elements that may be borrowed as those arguments.
        #[inline(always)]
        unsafe fn by_reference<State, $($P: Reference),+>(
            mut f: impl FnMut(State, $($P),+) -> State,
        ) -> impl FnMut(State, ($(*mut $P::Elem,)+)) -> State {
            // SAFETY: the caller vouches for the elements.
            move |state, at| unsafe { f(state, $($P::from_ptr(at.$k)),+) }
        }

        impl<$($P: Part),+> Parts for ($($P,)+)
        where
            $(A::Layout: ZipWith<$Other::Layout>,)*
        {
            type Item = ($($P::Item,)+);
            type Lent<'a>
                = ($(Lent<'a, <$P::Item as Reference>::Elem, $P::Layout>,)+)
            where
                Self: 'a;

            #[inline(always)]
            fn check_sizes(&self) -> Result<(), Fault> {
                $(if $k != 0 {
                    check_same_sizes(self.0.layout_of(), self.$k.layout_of())?;
                })+
                Ok(())
            }

            #[inline(always)]
            fn lend(&mut self) -> Self::Lent<'_> {
                ($(self.$k.lend_part(),)+)
            }

            #[inline(always)]
            unsafe fn fold<State>(&mut self, state: State, mut f: impl FnMut(State, Self::Item) -> State) -> State {
                // SAFETY: the caller promises equal sizes, and that no element is handed out again. The elements
                // of each `Part` may be borrowed as its `Item`.
                unsafe {
                    let each = by_reference(move |state, $($item: $P::Item),+| f(state, ($($item,)+)));
                    self.lend().fold::<State, true>([Access::Pinned; $N], state, each)
                }
            }

            #[cfg(feature = "rayon")]
            fn bytes(&self) -> usize {
                self.0.layout_of().count().saturating_mul(0 $(+ size_of::<<$P::Item as Reference>::Elem>())+)
            }

            #[cfg(feature = "rayon")]
            #[inline(always)]
            unsafe fn for_share<'a>(tensors: Self::Lent<'a>, share: crate::walk::Share, mut f: impl FnMut(Self::Item))
            where
                Self: 'a,
            {
                // SAFETY: the caller promises equal sizes, and that no element of the share is handed out again.
                // The elements of each `Part` may be borrowed as its `Item`.
                unsafe {
                    let each = by_reference(move |(), $($item: $P::Item),+| f(($($item,)+)));
                    tensors.fold_share::<(), true, false>([Access::Pinned; $N], share, (), each);
                }
            }
        }
    }; };
}

parts!(1: A a 0;);
parts!(2: A a 0, B b 1; B);
parts!(3: A a 0, B b 1, C c 2; B, C);
parts!(4: A a 0, B b 1, C c 2, D d 3; B, C, D);
parts!(5: A a 0, B b 1, C c 2, D d 3, E e 4; B, C, D, E);
parts!(6: A a 0, B b 1, C c 2, D d 3, E e 4, F f 5; B, C, D, E, F);
