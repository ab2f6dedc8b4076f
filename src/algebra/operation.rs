//! What all operations share: the step from a node to a checked layout, and the public face.

use crate::error::Fault;
use crate::layout::{IsLayout, Layout, LayoutOf, NodeOf};
use crate::meta::{Array, Bool, Call, DeepStatus, Fits, Function, HNil, IfNode, Node, OfKind, Status, Then};

/// An operation that can refuse, with an argument `X`.
pub trait Operation<X> {
    /// Whether the result can be larger than the input, and so needs validating.
    type Grows: Bool;
    type Out<A: Node>: Node;
    type Status<A: Node>: Status;

    /// The values of the result. It may assume that the status is `Fine`.
    fn run<A: Node>(a: A, x: X) -> Result<Self::Out<A>, Fault>;
}

/// `Op` with its argument, and the check that its result is valid.
pub struct Applied<Op, X>(Op, X);

impl<Op: Operation<X>, X> Function for Applied<Op, X> {
    type Out<A: Node> = Op::Out<A>;
    type Status<A: Node> = Then<Op::Status<A>, Fits<IfNode<Op::Grows, Op::Out<A>, HNil>>>;
}

/// The node that `Op` makes of the layout `L` and the argument `X`.
pub type Outcome<Op, L, X> = Call<Applied<Op, X>, NodeOf<L>>;
/// The status of that operation, which includes the check that its result is valid.
pub type Verdict<Op, L, X> = DeepStatus<Applied<Op, X>, NodeOf<L>>;

/// The [`Verdict`] holds. The compiler works out a type anew in each of its passes, but remembers
/// that a trait is implemented, so behind this trait the verdict is computed only once.
pub trait Admits<Op, X> {}

/// The kind of the arguments that `Op` takes.
pub struct ForOperation<Op>(Op);

impl<Op: Operation<X>, X> OfKind<X> for ForOperation<Op> {}

#[inline(always)]
pub fn perform<Op: Operation<X>, L: IsLayout, X>(layout: L, x: X) -> Result<LayoutOf<Outcome<Op, L, X>>, Fault> {
    if const { size_of::<(L, X, Outcome<Op, L, X>)>() == 0 } {
        // The trait solver has done all the work, and unoptimised builds need not repeat it.
        return Ok(Layout::trusted(Default::default(), Default::default()));
    }
    let result = Layout::from_leaves(Op::run(layout.node(), x)?.leaves().slice());
    if const { <Op::Grows as typenum::Bit>::BOOL } { result.validated() } else { Ok(result) }
}

/// The public face of an [`Operation`]: a trait to use as a bound, an alias for the result, and
/// the method with its `try_` twin, both on the trait and on `Layout` itself.
///
/// The methods on `Layout` take the bound in a `where` clause and name its output in a parameter.
/// That makes a refusal one error, with the message of the status. `codegen/methods.rs` writes
/// them, so list a new operation there.
macro_rules! operation {
    (
        $(#[$meta:meta])*
        fn $method:ident / $try_method:ident ($($arg:ident: $X:ident $(is $Kind:path)?)?) -> $Alias:ident
        where $Trait:ident by $Op:ty
    ) => {
        $crate::meta::with_missing_bound! {
            $Trait,
            #[doc = concat!("The bound of [`Layout::", stringify!($method), "`].")]
            pub trait $Trait<$($X)?>: IsLayout $(+ SealedWith<$X>)? {
                #[doc = concat!("The result: see [`", stringify!($Alias), "`].")]
                type Output: IsLayout;

                #[doc = concat!("See [`Layout::", stringify!($method), "`].")]
                #[inline]
                #[track_caller]
                fn $method(self $(, $arg: $X)?) -> Self::Output {
                    $crate::error::or_panic(self.$try_method($($arg)?))
                }

                #[doc = concat!("See [`Layout::", stringify!($try_method), "`].")]
                fn $try_method(self $(, $arg: $X)?) -> Result<Self::Output, $crate::Error>;
            }
        }

        #[doc = concat!("The result of [`Layout::", stringify!($method), "`].")]
        pub type $Alias<L $(, $X)?> = <L as $Trait<$($X)?>>::Output;

        #[allow(unused_parens)]
        impl<S: Shape, D: Stride $(, $X $(: $Kind)?)?> $crate::algebra::operation::Admits<$Op, ($($X)?)> for Layout<S, D>
        where
            $crate::algebra::operation::Verdict<$Op, Self, ($($X)?)>: holds::$Trait,
        {
        }

        #[allow(unused_parens)]
        #[cfg_attr(short_errors, diagnostic::do_not_recommend)]
        impl<S: Shape, D: Stride, Argument $(, $X $(: $Kind)?)?> $Trait<$($X)?> for Layout<S, D>
        where
            ($($X)?): given::$Trait<$crate::algebra::operation::ForOperation<$Op>, Itself = Argument>,
            $Op: $crate::algebra::operation::Operation<Argument>,
            Self: $crate::algebra::operation::Admits<$Op, Argument>,
        {
            type Output = $crate::layout::LayoutOf<$crate::algebra::operation::Outcome<$Op, Self, Argument>>;

            #[inline]
            fn $try_method(self $(, $arg: $X)?) -> Result<Self::Output, $crate::Error> {
                let argument = given::$Trait::<$crate::algebra::operation::ForOperation<$Op>>::itself(($($arg)?));
                $crate::algebra::operation::perform::<$Op, _, Argument>(self, argument)
                    .map_err(|fault| fault.during($crate::error::verb_of::$Trait))
            }
        }

        macro_rules! $Trait {
            ($item:item) => {
                $(#[$meta])*
                ///
                /// # Panics
                ///
                #[doc = concat!("Where [`", stringify!($try_method), "`](Self::", stringify!($try_method), ") gives an error.")]
                /// Every operation refuses a result whose size or span is beyond `isize`. A refusal that
                /// static leaves decide is a compile error instead.
                $item
            };
        }
        include!(concat!(env!("OUT_DIR"), "/methods/", stringify!($method), ".rs"));
    };
}
pub(super) use operation;

/// The public face of an operation that cannot refuse. Every `IsLayout` has it.
///
/// `$Out` is the node of the result, in terms of `L`. `$values` gives its leaves, from the array
/// of the input's.
macro_rules! total {
    (
        $(#[$meta:meta])*
        fn $method:ident() -> $Alias:ident = $Out:ty, where $Trait:ident by |$leaves:ident| $values:expr
    ) => {
        #[doc = concat!("Gives every [`IsLayout`] the method [`Layout::", stringify!($method), "`].")]
        pub trait $Trait: IsLayout {
            #[doc = concat!("See [`Layout::", stringify!($method), "`].")]
            #[inline]
            fn $method(self) -> $Alias<Self> {
                if const { size_of::<$Alias<Self>>() == 0 } {
                    return Layout::from_leaves(&[]);
                }
                #[allow(unused_mut)]
                let mut $leaves = self.node().leaves();
                Layout::from_leaves($values)
            }
        }

        impl<L: IsLayout> $Trait for L {}

        #[doc = concat!("The result of [`Layout::", stringify!($method), "`].")]
        pub type $Alias<L> = $crate::layout::LayoutOf<$Out>;

        impl<S: Shape, D: Stride> Layout<S, D> {
            $(#[$meta])*
            #[inline]
            pub fn $method(self) -> $Alias<Self> {
                $Trait::$method(self)
            }
        }
    };
}
pub(super) use total;
