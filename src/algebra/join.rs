//! Putting layouts side by side as modes.

use super::operation::{Operation, operation};
use crate::error::{Error, Fault, Verb, or_panic};
use crate::layout::{IsLayout, Layout, Spelled, spelled};
use crate::meta::{
    Bool, False, Fine, Fits, HCons, IfNode, Modes, Node, One, Sealed, SealedWith, Shape, Stride, True, for_each_tuple,
    given, holds, pair,
};

/// Puts another layout before or after the modes of this one, whole or mode by mode.
pub struct Adding<Before, Whole>(Before, Whole);

impl<B: IsLayout, Before: Bool, Whole: Bool> Operation<B> for Adding<Before, Whole> {
    type Grows = True;
    type Out<A: Node> = IfNode<Before, HCons<B::Node, A::Modes>, A::Chain<IfNode<Whole, One<B::Node>, Modes<B::Node>>>>;
    type Status<A: Node> = Fine;

    #[inline]
    fn run<A: Node>(a: A, b: B) -> Result<Self::Out<A>, Fault> {
        Ok(if Before::BOOL { pair(b.node(), a).regroup() } else { pair(a, b.node()).regroup() })
    }
}

operation! {
    /// This layout with `mode` as one more mode at the end. Past 12, the last mode holds the rest.
    ///
    /// Law: `R(i0, …, j) = A(i0, …) + B(j)`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, 3):(1, 2)).append(layout!(4:6)), layout!((2, 3, 4):(1, 2, 6)));
    /// ```
    fn append / try_append(mode: B is IsLayout) -> Appended where Append by Adding<False, True>
}

operation! {
    /// This layout with `mode` as one more mode at the start.
    ///
    /// Law: `R(j, i0, …) = B(j) + A(i0, …)`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!((2, 3):(1, 2)).prepend(layout!(4:6)), layout!((4, 2, 3):(6, 1, 2)));
    /// ```
    fn prepend / try_prepend(mode: B is IsLayout) -> Prepended where Prepend by Adding<True, True>
}

operation! {
    /// The modes of this layout, and then those of `other`.
    ///
    /// Law: `R(i0, …, j0, …) = A(i0, …) + B(j0, …)`.
    ///
    /// ```
    /// # use strida::prelude::*;
    /// assert_eq!(layout!(2:1).concat(layout!((3, 4):(2, 6))), layout!((2, 3, 4):(1, 2, 6)));
    /// ```
    fn concat / try_concat(other: B is IsLayout) -> Concatenated where Concat by Adding<False, False>
}

/// The bound of [`join`]: a tuple of layouts.
pub trait Join: Sealed {
    /// The result: see [`Joined`].
    type Output: IsLayout;

    #[doc(hidden)]
    fn try_join(self) -> Result<Self::Output, Error>;
}

/// The result of [`join`].
pub type Joined<T> = <T as Join>::Output;

impl<T: Layouts> Join for T
where
    Fits<<T::Shape as Shape>::Zip<T::Stride>>: holds::Join,
{
    type Output = Layout<T::Shape, T::Stride>;

    #[inline]
    fn try_join(self) -> Result<Self::Output, Error> {
        let (shape, stride) = self.unzip();
        Layout::trusted(shape, stride).validated().map_err(|fault| fault.during(Verb::Append))
    }
}

/// A tuple of layouts, as the tuple of their shapes and that of their strides.
#[diagnostic::on_unimplemented(message = "cannot join this value: it is not a tuple of layouts")]
pub trait Layouts: Sealed {
    type Shape: Shape;
    type Stride: Stride;

    fn unzip(self) -> (Self::Shape, Self::Stride);
}

macro_rules! layouts {
    ($($T:ident $t:ident),+) => {
        #[diagnostic::do_not_recommend]
        impl<$($T: IsLayout),+> Layouts for ($($T,)+) {
            type Shape = ($($T::Shape,)+);
            type Stride = ($($T::Stride,)+);

            #[inline]
            fn unzip(self) -> (Self::Shape, Self::Stride) {
                let ($($t,)+) = self;
                (($($t.shape(),)+), ($($t.stride(),)+))
            }
        }
    };
}

for_each_tuple!(layouts);

/// The layout that has each of `modes` as a mode.
///
/// Law: `R(i, j, …) = A(i) + B(j) + …`.
///
/// # Panics
///
/// If the size or the span does not fit `isize`.
///
/// ```
/// # use strida::prelude::*;
/// assert_eq!(join((layout!(3:1), layout!((2, 2):(3, 6)))), layout!((3, (2, 2)):(1, (3, 6))));
/// ```
#[doc(alias = "make_layout", alias = "replace")]
#[inline]
#[track_caller]
pub fn join<T: Join<Output = O>, O: IsLayout>(modes: T) -> Spelled<O> {
    or_panic(try_join(modes))
}

/// [`join`], with an error if the size or the span does not fit `isize`.
#[inline]
pub fn try_join<T: Join<Output = O>, O: IsLayout>(modes: T) -> Result<Spelled<O>, Error> {
    modes.try_join().map(spelled)
}
