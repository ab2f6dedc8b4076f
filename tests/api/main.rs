//! Pins the public API. A change that stops this from compiling would break users too: add to it,
//! and never edit what is here.
//!
//! The compiler checks the signatures, so most of the tests have nothing to run.
#![cfg(feature = "std")]
#![allow(clippy::type_complexity, reason = "the types are spelled out on purpose")]

/// `pin!(function: type)` holds if the function, with its generic arguments inferred, has that type.
macro_rules! pin {
    ($($function:path: $Type:ty;)*) => {$(
        let _: $Type = $function;
    )*};
}

/// Pins operations beside their `try_` twins, for a receiver `$Self` and the type `$Owner` that has them.
macro_rules! pin_twins {
    ($Owner:ty, $Self:ty; $($plain:ident / $twin:ident $(::<$N:literal>)? ($($Arg:ty),*) -> $Out:ty;)*) => {$(
        let _: fn($Self, $($Arg),*) -> $Out = <$Owner>::$plain $(::<$N>)?;
        let _: fn($Self, $($Arg),*) -> Result<$Out, Error> = <$Owner>::$twin $(::<$N>)?;
    )*};
}

mod arrays;
mod atoms;
mod bounds;
mod constants;
mod dynamic;
mod generic_callers;
mod layouts;
mod names;
mod signatures;
mod syntax;
mod text;
mod views;
