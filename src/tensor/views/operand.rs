//! Views and owners as arguments of the free functions `coalesce`, `flatten`, and their like.

use crate::error::{Cause, Fault, require};
use crate::layout::{Holder, IsLayout, Verbose, operand};
use crate::meta::{False, Internal};
use crate::tensor::TensorBase;
use crate::tensor::storage::mapping::{TypedLayout, ViewLayout};
use crate::tensor::storage::view::{View, ViewMut};
use crate::tensor::storage::{Borrowed, Buffer, BufferMut, Owned, Reference};

/// A whole tensor, waiting for its new layout.
pub struct Holding<S, L>(TensorBase<S, L>);

impl<R: Reference, L: TypedLayout> Holder for Holding<Borrowed<R>, L> {
    type IsShape = False;
    type With<M: IsLayout> = TensorBase<Borrowed<R>, L::With<M>>;

    #[inline(always)]
    fn rebuild<M: IsLayout>(self, _: impl IsLayout, derived: M, _: Internal) -> Result<Self::With<M>, Fault> {
        // SAFETY: only this crate can call `rebuild`. It passes a `derived` that has only offsets of the
        // view's layout, and adds no repeat.
        unsafe { self.0.relaid(derived) }
    }
}

/// An owner keeps its buffer, with the elements that the new layout leaves out.
impl<B: BufferMut, L: TypedLayout> Holder for Holding<Owned<B>, L> {
    type IsShape = False;
    type With<M: IsLayout> = TensorBase<Owned<B>, L::With<M>>;

    #[inline]
    fn rebuild<M: IsLayout>(self, parent: impl IsLayout, derived: M, _: Internal) -> Result<Self::With<M>, Fault> {
        require(parent.size() != 0 || derived.size() == 0, Cause::Escapes.fault())?;
        let TensorBase { mut storage, layout: old } = self.0;
        let layout = old.with(derived);
        // Dropping a mode with a negative stride raises the lowest offset, which must stay first.
        storage.0.elements_mut().rotate_left(old.origin_index() - layout.origin_index());
        Ok(TensorBase { storage, layout })
    }
}

impl<S, L> Verbose for TensorBase<S, L> {
    type Then<X> = X;
}

macro_rules! tensors {
    ($([$($generics:tt)*] $X:ty => $Storage:ty, |$x:ident| $tensor:expr;)*) => {$(
        operand!(#[diagnostic::do_not_recommend] [$($generics)*, L: TypedLayout] $X {
            type Layout = L::Plain;
            type Holder = Holding<$Storage, L>;

            #[inline(always)]
            fn parts(self, _: Internal) -> (Self::Holder, L::Plain) {
                let (plain, $x) = (self.layout.unswizzled(), self);
                (Holding($tensor), plain)
            }
        });
    )*};
}

// A reference to a `View` is covered with the other `Copy` arguments.
tensors! {
    ['a, T] View<'a, T, L> => Borrowed<&'a T>, |view| view;
    ['a, T] ViewMut<'a, T, L> => Borrowed<&'a mut T>, |view| view;
    ['s, 'a, T] &'s ViewMut<'a, T, L> => Borrowed<&'s T>, |view| view.view();
    ['s, 'a, T] &'s mut ViewMut<'a, T, L> => Borrowed<&'s mut T>, |view| view.view_mut();
    [B: BufferMut] TensorBase<Owned<B>, L> => Owned<B>, |owner| owner;
    ['s, B: Buffer] &'s TensorBase<Owned<B>, L> => Borrowed<&'s B::Elem>, |owner| owner.view();
    ['s, B: BufferMut] &'s mut TensorBase<Owned<B>, L> => Borrowed<&'s mut B::Elem>, |owner| owner.view_mut();
}
