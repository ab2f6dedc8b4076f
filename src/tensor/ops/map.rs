//! Computing each element of a tensor from the elements of others, which are taken by value.

use super::fields;
use super::together::Together;
use crate::error::{Error, Fault, Verb, or_panic};
use crate::tensor::TensorBase;
use crate::tensor::storage::access::AsView;
use crate::tensor::storage::lent::Lent;
use crate::tensor::storage::mapping::ViewLayout;
use crate::tensor::storage::sizes::{ZipWith, check_same_sizes};
use crate::tensor::storage::{Storage, StorageMut};
use crate::walk::Access;
use core::mem::MaybeUninit;
use core::ops::{Add, Mul};

/// What [`map_from`](TensorBase::map_from) reads into a tensor of layout `L`: one tensor of `Copy`
/// elements, or a tuple of up to four. Each needs [`ZipWith`].
#[diagnostic::on_unimplemented(
    message = "cannot map from this value",
    label = "not a tensor of `Copy` elements, nor a tuple of up to four"
)]
pub trait Sources<L> {
    /// What the closure takes: an element, or a tuple of them.
    type Item;

    #[doc(hidden)]
    fn check_sizes(&self, dst: &L) -> Result<(), Fault>;

    /// # Safety
    ///
    /// The sizes are equal. `dst` may be written, and its elements are distinct and none of a source's.
    #[doc(hidden)]
    unsafe fn map_into<T>(&self, dst: Lent<'_, T, L>, write: impl Writer<T, Self::Item>);

    /// # Safety
    ///
    /// The sizes are equal. The elements of `dst` are distinct and none of a source's, and those in
    /// `share` may be written.
    #[doc(hidden)]
    #[cfg(feature = "rayon")]
    unsafe fn map_share_into<T>(
        &self,
        dst: Lent<'_, T, L>,
        share: crate::walk::Share,
        write: impl Writer<T, Self::Item>,
    );
}

/// A closure that writes the result for an item.
pub trait Writer<T, Item>: FnMut(&mut MaybeUninit<T>, Item) {}

impl<T, Item, F: FnMut(&mut MaybeUninit<T>, Item)> Writer<T, Item> for F {}

/// Writes the results of `f`. The exclusive reference tells the compiler that this changes nothing which `f` has borrowed,
/// such as a `Vec` of gains. Otherwise it would load those again for each element, in a scalar loop.
#[inline(always)]
pub fn writer<T, Item>(mut f: impl FnMut(Item) -> T) -> impl Writer<T, Item> {
    // SAFETY: the reference may be written.
    move |to: &mut MaybeUninit<T>, item| unsafe { fields::write(to.as_mut_ptr(), f(item)) }
}

/// Implements [`Sources`] for `$Self`, which `$parts` takes apart. `$item` puts its elements together.
macro_rules! sources {
    ($Self:ty => $Item:ty, $parts:pat => $item:expr; $($V:ident $v:ident),+) => {
        impl<L: ViewLayout, $($V: AsView<Elem: Copy>),+> Sources<L> for $Self
        where
            $(L: ZipWith<$V::Layout>),+
        {
            type Item = $Item;

            #[inline(always)]
            fn check_sizes(&self, dst: &L) -> Result<(), Fault> {
                let $parts = self;
                $(check_same_sizes(dst, $v.lent().layout)?;)+
                Ok(())
            }

            #[inline(always)]
            unsafe fn map_into<T>(&self, dst: Lent<'_, T, L>, mut write: impl Writer<T, Self::Item>) {
                let $parts = self;
                // SAFETY: the caller promises equal sizes, and distinct writable elements in `dst`, apart from
                // the sources. Those stay borrowed, and are only read.
                unsafe {
                    (dst, $($v.lent()),+).fold::<(), false>(writes_first(), (), move |(), (to, $($v),+)| {
                        $(let $v = fields::read($v);)+
                        write(&mut *to.cast(), $item);
                    });
                }
            }

            #[cfg(feature = "rayon")]
            #[inline(always)]
            unsafe fn map_share_into<T>(
                &self,
                dst: Lent<'_, T, L>,
                share: crate::walk::Share,
                mut write: impl Writer<T, Self::Item>,
            ) {
                let $parts = self;
                // SAFETY: the caller promises equal sizes, and distinct writable elements in this share of `dst`,
                // apart from the sources. Those stay borrowed, and are only read.
                unsafe {
                    (dst, $($v.lent()),+).fold_share::<(), false, false>(writes_first(), share, (), move |(), (to, $($v),+)| {
                        $(let $v = fields::read($v);)+
                        write(&mut *to.cast(), $item);
                    });
                }
            }
        }
    };
}

sources!(A => A::Elem, a => a; A a);
sources!((A,) => (A::Elem,), (a,) => (a,); A a);
sources!((A, B) => (A::Elem, B::Elem), (a, b) => (a, b); A a, B b);
sources!((A, B, C) => (A::Elem, B::Elem, C::Elem), (a, b, c) => (a, b, c); A a, B b, C c);
sources!((A, B, C, D) => (A::Elem, B::Elem, C::Elem, D::Elem), (a, b, c, d) => (a, b, c, d); A a, B b, C c, D d);

#[inline(always)]
const fn writes_first<const N: usize>() -> [Access; N] {
    let mut access = [Access::Read; N];
    access[0] = Access::Write;
    access
}

/// # Converting and combining
impl<T: Copy, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// Sets each element to `f` of the element at the same coordinate of `sources`: one tensor, or
    /// a tuple of up to four. They may have any layouts, but need equal sizes mode by mode, as in
    /// [`copy_from`](Self::copy_from). A stride of 0 broadcasts.
    ///
    /// `f` is called once for each element, in an unspecified order, and in a loop without strides
    /// that the compiler can vectorise. If it panics, each element is either old or new.
    ///
    /// # Panics
    ///
    /// If the sizes differ, before anything is written.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let pixels = View::new(&[0_u8, 51, 255, 102], row_major((2, 2)))?;
    /// let mut planes = HeapTensor::new(col_major((2, 2)));
    /// planes.map_from(pixels, |x| f32::from(x) / 255.0);
    /// assert_eq!(planes.as_slice(), Some(&[0.0, 1.0, 0.2, 0.4][..]));
    ///
    /// let gains = View::new(&[1.0, 10.0], layout!((2, 2):(0, 1)))?;
    /// planes.map_from((pixels, gains), |(x, gain)| f32::from(x) * gain);
    /// assert_eq!(planes.into_vec(), [0.0, 255.0, 510.0, 1020.0]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "convert")]
    #[inline(always)]
    #[track_caller]
    pub fn map_from<V: Sources<L, Item = X>, X>(&mut self, sources: V, f: impl FnMut(X) -> T)
    where
        S: StorageMut,
    {
        or_panic(self.try_map_from(sources, f));
    }

    /// [`map_from`](Self::map_from), with an error if the sizes differ.
    #[inline(always)]
    pub fn try_map_from<V: Sources<L, Item = X>, X>(&mut self, sources: V, f: impl FnMut(X) -> T) -> Result<(), Error>
    where
        S: StorageMut,
    {
        sources.check_sizes(&self.layout).map_err(|fault| fault.during(Verb::Zip))?;
        // SAFETY: the sizes are equal, and the exclusive borrow keeps `self` apart from the sources.
        unsafe { sources.map_into(self.lend_mut(), writer(f)) };
        Ok(())
    }
}

impl<T, S: Storage<Elem = T>, L: ViewLayout> TensorBase<S, L> {
    /// `self = alpha·x + beta·self`. As in CuTe and BLAS, a `beta` of 0 ignores what was here,
    /// even a NaN.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// let mut y = [1.0, 2.0];
    /// ViewMut::new(&mut y, layout!(2:1))?.axpby(2.0, View::new(&[10.0, 20.0], layout!(2:1))?, -1.0);
    /// assert_eq!(y, [19.0, 38.0]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn axpby<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(&mut self, alpha: T, x: V, beta: T)
    where
        S: StorageMut,
        L: ZipWith<M>,
        T: Copy + Default + PartialEq + Add<Output = T> + Mul<Output = T>,
    {
        or_panic(self.try_axpby(alpha, x, beta));
    }

    /// [`axpby`](Self::axpby), with an error if the sizes differ.
    #[inline(always)]
    pub fn try_axpby<V: AsView<Elem = T, Layout = M>, M: ViewLayout>(
        &mut self,
        alpha: T,
        x: V,
        beta: T,
    ) -> Result<(), Error>
    where
        S: StorageMut,
        L: ZipWith<M>,
        T: Copy + Default + PartialEq + Add<Output = T> + Mul<Output = T>,
    {
        if beta == T::default() {
            return self.try_map_from(x, move |x| alpha * x);
        }
        check_same_sizes(&self.layout, x.lent().layout).map_err(|fault| fault.during(Verb::Zip))?;
        // SAFETY: the sizes are equal, and the exclusive borrow keeps `self` apart from `x`.
        unsafe {
            let update = move |(), (y, x): (*mut T, *mut T)| *y = alpha * *x + beta * *y;
            (self.lend_mut(), x.lent()).fold::<(), false>([Access::Update, Access::Read], (), update);
        }
        Ok(())
    }
}
