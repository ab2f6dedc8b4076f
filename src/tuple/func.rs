//! Functions over arguments of more than one type.

use crate::meta::for_each_tuple;

/// A function that may take arguments of several types. `Args` is the tuple of its arguments.
///
/// Closures implement it, and [`func!`](super::func) writes the rest. frunk's trait of this name
/// has no `self`, and so cannot hold state. Implement this one by hand for a function with a name:
///
/// ```
/// use strida::tuple::{self, Func};
///
/// struct Number(usize);
///
/// impl<T> Func<(T,)> for Number {
///     type Output = (usize, T);
///
///     fn call(&mut self, (x,): (T,)) -> (usize, T) {
///         self.0 += 1;
///         (self.0, x)
///     }
/// }
/// assert_eq!(tuple::transform(('a', "b"), Number(0)), ((1, 'a'), (2, "b")));
/// ```
#[diagnostic::on_unimplemented(
    message = "cannot call this function with the arguments `{Args}`",
    note = "a closure takes one type only; `strida::tuple::func!` writes a function over several"
)]
pub trait Func<Args> {
    /// What it returns for these arguments.
    type Output;

    /// Calls the function.
    ///
    /// ```
    /// # use strida::tuple::Func;
    /// assert_eq!(Func::call(&mut u8::max, (2, 3)), 3);
    /// ```
    fn call(&mut self, args: Args) -> Self::Output;
}

macro_rules! closure {
    ($($T:ident $t:ident),*) => {
        #[diagnostic::do_not_recommend]
        impl<F: FnMut($($T),*) -> R, R, $($T),*> Func<($($T,)*)> for F {
            type Output = F::Output;

            #[inline]
            fn call(&mut self, ($($t,)*): ($($T,)*)) -> R {
                self($($t),*)
            }
        }
    };
}

closure!();
for_each_tuple!(closure);

/// Writes a [`Func`](crate::tuple::Func): a closure that is generic, or has a case for each type.
///
/// Each case reads `for[generics] |name: Type, …| -> Type { body }`. The generics and the return
/// type are optional, and commas separate the cases.
///
/// ```
/// use strida::tuple::{self, func};
///
/// let length = func!(|s: &str| -> usize { s.len() }, for[T, const N: usize] |_a: [T; N]| -> usize { N });
/// assert_eq!(tuple::transform(("four", [0.5; 3]), length), (4, 3));
/// ```
///
/// It captures only the variables that a leading `use(name: Type, …);` lists. Each is borrowed
/// mutably, so that a body sees it as a `&mut Type`.
///
/// ```
/// use std::fmt::Display;
/// use strida::tuple::{self, func};
///
/// let mut text = String::new();
/// let print = func!(use(text: String); for[T: Display] |x: T| { *text += &x.to_string() });
/// tuple::for_each_leaf((1_u8, ('+', 2.5_f32)), print);
/// assert_eq!(text, "1+2.5");
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __func {
    (use($($state:ident: $State:ty),* $(,)?); $($cases:tt)*) => {
        $crate::__cases!(@cases ($($state: $State),*) ($($state),*) $($cases)*)
    };
    ($($cases:tt)*) => { $crate::__cases!(@cases () () $($cases)*) };
}

/// Writes the type that holds the captures, and an `impl` for each case.
#[doc(hidden)]
#[macro_export]
macro_rules! __cases {
    (@case $Name:ident ($($state:ident: $State:ty),*) [$($generics:tt)*] ($($arg:pat_param = $Arg:ty),*) [$($Out:ty)?] $body:block) => {
        #[allow(unused_parens)]
        impl<$($generics)*> $crate::tuple::Func<($($Arg,)*)> for $Name<($(&mut $State,)*)> {
            type Output = ($($Out)?);

            #[inline]
            fn call(&mut self, ($($arg,)*): ($($Arg,)*)) -> ($($Out)?) {
                let ($($state,)*) = &mut self.0;
                $(#[allow(unused_variables)] let $state: &mut $State = $state;)*
                $body
            }
        }
    };
    // The captures come twice, since a repetition cannot be expanded inside an unrelated one.
    (@cases $captures:tt ($($state:ident),*) $(
        $(for[$($generics:tt)*])? |$($arg:tt: $Arg:ty),*| $(-> $Out:ty)? $body:block
    ),+ $(,)?) => {{
        #[derive(Clone, Copy)]
        struct Cases<State>(State);
        $($crate::__cases!(@case Cases $captures [$($($generics)*)?] ($($arg = $Arg),*) [$($Out)?] $body);)+
        Cases(($(&mut $state,)*))
    }};
    (@cases $($other:tt)*) => {
        ::core::compile_error!("cannot read this function: expected `for[T: Bound] |x: T| -> Type { body }`")
    };
}
