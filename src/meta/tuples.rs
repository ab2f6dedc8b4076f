//! Native tuples as shapes and strides, and their way to and from a [`Node`].

use super::{Array, Extent, HCons, HNil, Int, Leaf, Nat, Node, Sealed, U0, U1};
use crate::flat::Source;

/// An [`Extent`], or a tuple of up to 12 shapes. A coordinate has the same form.
#[diagnostic::on_unimplemented(
    message = "cannot use this value as a shape or a coordinate",
    label = "not an extent, nor a tuple of up to 12 of them",
    note = "an extent is a `usize` or a static integer from `shape!`, and is never negative: convert any other integer"
)]
pub trait Shape: Copy + Default + Sealed + Send + Sync + Unpin + 'static {
    /// Pairs each extent with its stride. An integer in `D` serves a whole tuple of extents.
    #[doc(hidden)]
    type Zip<D: Stride>: Node;
    /// The tuple with `X` appended. A tuple of 12 appends it to its last mode instead.
    #[doc(hidden)]
    type Push<X: Shape>: Shape;

    #[doc(hidden)]
    fn zip<D: Stride>(self, stride: D) -> Self::Zip<D>;
    #[doc(hidden)]
    fn read_extents(source: &mut impl Source) -> Self;
}

/// The stride of a layout: a `usize`, an `isize`, a typenum `U*` or `N*`, or a tuple of strides.
#[diagnostic::on_unimplemented(
    message = "cannot use this value as a stride",
    label = "not an integer, nor a tuple of up to 12 of them"
)]
pub trait Stride: Copy + Default + Sealed + Send + Sync + Unpin + 'static {
    /// The stride as a node, with extents of 1.
    #[doc(hidden)]
    type Profile: Node;
    #[doc(hidden)]
    type Int: Int;
    #[doc(hidden)]
    type Front: Stride;
    #[doc(hidden)]
    type Back: Stride;
    #[doc(hidden)]
    type PushStride<X: Stride>: Stride;

    #[doc(hidden)]
    fn int(self) -> Self::Int;
    #[doc(hidden)]
    fn split(self) -> (Self::Front, Self::Back);
    #[doc(hidden)]
    fn read_strides(source: &mut impl Source) -> Self;
}

/// A shape or a coordinate as a node, with strides of 0.
pub type Bare<S> = <S as Shape>::Zip<U0>;

#[inline(always)]
pub fn bare<S: Shape>(shape: S) -> Bare<S> {
    shape.zip(U0::NEW)
}

/// The extents of a node as a native tuple.
#[inline(always)]
pub fn shape_of<A: Node>(node: A) -> A::Shape {
    A::Shape::read_extents(&mut node.leaves().slice())
}

#[diagnostic::do_not_recommend]
impl<E: Extent> Shape for E {
    type Zip<D: Stride> = Leaf<E, D::Int>;
    type Push<X: Shape> = (E, X);

    #[inline(always)]
    fn zip<D: Stride>(self, stride: D) -> Self::Zip<D> {
        Leaf(self, stride.int())
    }

    #[inline(always)]
    fn read_extents(source: &mut impl Source) -> Self {
        E::from_value(source.next_leaf().extent)
    }
}

#[diagnostic::do_not_recommend]
impl<I: Int> Stride for I {
    type Profile = Leaf<U1, I>;
    type Int = I;
    type Front = I;
    type Back = I;
    type PushStride<X: Stride> = (I, X);

    #[inline(always)]
    fn int(self) -> I {
        self
    }

    #[inline(always)]
    fn split(self) -> (I, I) {
        (self, self)
    }

    #[inline(always)]
    fn read_strides(source: &mut impl Source) -> Self {
        I::from_signed(source.next_leaf().stride)
    }
}

impl Sealed for () {}

#[diagnostic::do_not_recommend]
impl Shape for () {
    type Zip<D: Stride> = HNil;
    type Push<X: Shape> = (X,);

    #[inline(always)]
    fn zip<D: Stride>(self, _: D) -> HNil {
        HNil
    }

    #[inline(always)]
    fn read_extents(_: &mut impl Source) {}
}

#[diagnostic::do_not_recommend]
impl Stride for () {
    type Profile = HNil;
    type Int = U0;
    type Front = U0;
    type Back = ();
    type PushStride<X: Stride> = (X,);

    #[inline(always)]
    fn int(self) -> U0 {
        U0::NEW
    }

    #[inline(always)]
    fn split(self) -> (U0, ()) {
        (U0::NEW, ())
    }

    #[inline(always)]
    fn read_strides(_: &mut impl Source) {}
}

/// Calls `$each!(A a, B b, …)` for the tuples of 1 to 12 modes.
macro_rules! for_each_tuple {
    ($each:ident) => {
        $crate::meta::for_each_tuple!($each: T0 t0, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11);
    };
    ($each:ident:) => {};
    ($each:ident: $First:ident $first:ident $(, $Rest:ident $rest:ident)*) => {
        $each!($First $first $(, $Rest $rest)*);
        $crate::meta::for_each_tuple!($each: $($Rest $rest),*);
    };
}
pub(crate) use for_each_tuple;

/// The tuple with `X` added, through `$push` of the last mode if it is full.
macro_rules! pushed {
    ($push:ident: $A:ident $B:ident $C:ident $D:ident $E:ident $F:ident $G:ident $H:ident $I:ident $J:ident $K:ident $L:ident) => {
        ($A, $B, $C, $D, $E, $F, $G, $H, $I, $J, $K, $L::$push<X>)
    };
    ($push:ident: $($T:ident)*) => { ($($T,)* X) };
}

macro_rules! shape_and_stride {
    ($First:ident $first:ident $(, $Rest:ident $rest:ident)*) => {
        impl<$First, $($Rest),*> Sealed for ($First, $($Rest,)*) {}

        #[diagnostic::do_not_recommend]
        impl<$First: Shape, $($Rest: Shape),*> Shape for ($First, $($Rest,)*) {
            type Zip<D: Stride> = HCons<$First::Zip<D::Front>, <($($Rest,)*) as Shape>::Zip<D::Back>>;
            type Push<X: Shape> = pushed!(Push: $First $($Rest)*);

            #[inline(always)]
            fn zip<D: Stride>(self, stride: D) -> Self::Zip<D> {
                let (($first, $($rest,)*), (front, back)) = (self, stride.split());
                HCons { head: $first.zip(front), tail: Shape::zip(($($rest,)*), back) }
            }

            #[inline(always)]
            fn read_extents(source: &mut impl Source) -> Self {
                ($First::read_extents(source), $($Rest::read_extents(source),)*)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$First: Stride, $($Rest: Stride),*> Stride for ($First, $($Rest,)*) {
            type Profile = HCons<$First::Profile, <($($Rest,)*) as Stride>::Profile>;
            type Int = U0;
            type Front = $First;
            type Back = ($($Rest,)*);
            type PushStride<X: Stride> = pushed!(PushStride: $First $($Rest)*);

            #[inline(always)]
            fn int(self) -> U0 {
                U0::NEW
            }

            #[inline(always)]
            fn split(self) -> (Self::Front, Self::Back) {
                let ($first, $($rest,)*) = self;
                ($first, ($($rest,)*))
            }

            #[inline(always)]
            fn read_strides(source: &mut impl Source) -> Self {
                ($First::read_strides(source), $($Rest::read_strides(source),)*)
            }
        }
    };
}

for_each_tuple!(shape_and_stride);
