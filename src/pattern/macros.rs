//! `rearrange!`. It only writes a pattern as types: `text.rs` finds any flaw in it.

/// A view under an [einops](https://einops.rocks) pattern. Nothing is copied.
///
/// The left side names the modes, and the right side puts them in a new order.
///
/// | In a pattern | Means |
/// |---|---|
/// | `(h d)` | one mode of size `h * d`, in which the last name runs fastest |
/// | `()` or `1` | a mode of size 1, which is dropped on the left and added on the right |
/// | `...` | all the other modes |
/// | `, h = 12` | a size: all but one name in a group on the left need one. It is static as in [`shape!`](crate::shape!) |
///
/// A merge on the right is a nested mode, so it needs no copy even where the modes are not
/// contiguous. [`to_c_order`](crate::TensorBase::to_c_order) gives NumPy's array.
///
/// It consumes a view and gives one of the same kind, and borrows a shared view from an owner. It
/// also takes a layout. A side has up to 32 names.
///
/// # Panics
///
/// If a size does not divide its mode, or cuts a nested mode so that no view has the elements.
/// Where the numbers are static, that is a compile error, as a flaw in the pattern always is.
///
/// ```
/// use strida::prelude::*;
///
/// let data: Vec<_> = (0..24).collect();
/// let tokens = View::new(&data, row_major((4, 6)))?;
/// let heads = strida::rearrange!(tokens, t (h d) -> h t d, h = 2);
/// assert_eq!(heads.layout().to_string(), "(_2,4,3):(3,6,_1)");
///
/// let merged = strida::rearrange!(heads, h t d -> (h t) d);
/// assert_eq!(merged.to_c_order().into_vec()[..6], [0, 1, 2, 6, 7, 8]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "einops", alias = "squeeze", alias = "unsqueeze", alias = "insert_axis", alias = "remove_axis")]
#[macro_export]
macro_rules! rearrange {
    ($($text:tt)*) => { $crate::__private::or_panic($crate::try_rearrange!($($text)*)) };
}

/// [`rearrange!`], with an [`Error`](crate::Error) in place of a panic.
///
/// ```
/// # use strida::prelude::*;
/// let refusal = strida::try_rearrange!(row_major((4, 6)), t (h d) -> h t d, h = 4).unwrap_err();
/// assert_eq!(refusal.to_string(), "cannot rearrange: 6 is not a multiple of 4");
/// ```
#[macro_export]
macro_rules! try_rearrange {
    ($view:expr, $($pattern:tt)*) => { $view.__rearranged($crate::__pattern!(left [] $($pattern)*)) };
    ($($other:tt)*) => { $crate::__pattern!(malformed) };
}

/// Cuts a pattern into its sides and its sizes, numbers the names on the left, and writes it all.
#[doc(hidden)]
#[macro_export]
macro_rules! __pattern {
    (left $left:tt -> $($rest:tt)*) => { $crate::__pattern!(right $left [] $($rest)*) };
    (left [$($left:tt)*] $next:tt $($rest:tt)*) => { $crate::__pattern!(left [$($left)* $next] $($rest)*) };

    (right $left:tt $right:tt $(, $($rest:tt)*)?) => { $crate::__pattern!(sizes $left $right [] $($($rest)*)?) };
    (right $left:tt [$($right:tt)*] $next:tt $($rest:tt)*) => {
        $crate::__pattern!(right $left [$($right)* $next] $($rest)*)
    };

    // A single token is kept as one, so that `{N}` stays static.
    (sizes $left:tt $right:tt [$($sizes:tt)*] $name:ident = $size:tt $(, $($rest:tt)*)?) => {
        $crate::__pattern!(sizes $left $right [$($sizes)* [$name $size]] $($($rest)*)?)
    };
    (sizes $left:tt $right:tt [$($sizes:tt)*] $name:ident = $size:expr $(, $($rest:tt)*)?) => {
        $crate::__pattern!(sizes $left $right [$($sizes)* [$name $size]] $($($rest)*)?)
    };
    (sizes $left:tt $right:tt $sizes:tt) => {
        $crate::__pattern!(number $left [] [
            U0 U1 U2 U3 U4 U5 U6 U7 U8 U9 U10 U11 U12 U13 U14 U15 U16 U17 U18 U19 U20 U21 U22 U23 U24 U25 U26 U27 U28 U29 U30 U31
        ] $left $right $sizes)
    };

    (number [($($group:tt)*) $($later:tt)*] $($rest:tt)*) => { $crate::__pattern!(number [$($group)* $($later)*] $($rest)*) };
    (number [1 $($later:tt)*] $($rest:tt)*) => { $crate::__pattern!(number [$($later)*] $($rest)*) };
    (number [$name:tt $($later:tt)*] [$($done:tt)*] [$place:ident $($free:ident)*] $($rest:tt)*) => {
        $crate::__pattern!(number [$($later)*] [$($done)* [$name $place]] [$($free)*] $($rest)*)
    };
    // `macro_rules` cannot compare two names, but a macro that it defines can have a rule for each.
    (number $none:tt [$([$name:tt $place:ident])*] $free:tt [$($left:tt)*] [$($right:tt)*] [$([$sized:ident $size:tt])*]) => {{
        #[allow(unused_macros)]
        macro_rules! __place_of {
            $(($name) => { $crate::typenum::$place };)*
            ($other:tt) => { $crate::typenum::U0 };
        }
        #[allow(unused_macros)]
        macro_rules! __size_of {
            $(($sized) => { $crate::__private::given($crate::__size!($size)) };)*
            ($other:tt) => { $crate::__private::inferred() };
        }
        const __TEXT: &::core::primitive::str = ::core::stringify!($($left)* -> $($right)*);
        $crate::__private::sides::<
            $crate::__private::Checked<{
                match $crate::__private::flaw_in(__TEXT, &[$((::core::stringify!($sized), 0)),*]) {
                    ::core::option::Option::Some(flaw) => ::core::panic!("{}", flaw.as_str()),
                    ::core::option::Option::None => true,
                }
            }>,
            _,
            $crate::__right!(top __place_of $($right)*),
        >($crate::__left!(__size_of $($left)*), __TEXT)
    }};

    ($($other:tt)*) => {
        ::core::compile_error!("cannot rearrange: expected a view, a pattern with no quotes, and any sizes, as in `v, a (b c) -> c a b, b = 2`")
    };
}

/// A size, in which brackets are arithmetic's and make no tuple.
#[doc(hidden)]
#[macro_export]
macro_rules! __size {
    (($size:expr)) => {
        $size
    };
    ($size:tt) => {
        $crate::shape!($size)
    };
}

/// The value of a left side, or after `@`, of a group in it.
#[doc(hidden)]
#[macro_export]
macro_rules! __left {
    ($(@)? $size_of:ident) => { $crate::frunk::hlist::HNil };
    (@ $size_of:ident 1 $($rest:tt)*) => { $crate::__left!(@ $size_of $($rest)*) };
    (@ $size_of:ident $name:tt $($rest:tt)*) => {
        $crate::frunk::hlist::HCons { head: $size_of!($name), tail: $crate::__left!(@ $size_of $($rest)*) }
    };
    ($size_of:ident ... $($rest:tt)*) => { $crate::__private::Dots($crate::__left!($size_of $($rest)*)) };
    ($size_of:ident ($($group:tt)*) $($rest:tt)*) => {
        $crate::frunk::hlist::HCons { head: $crate::__left!(@ $size_of $($group)*), tail: $crate::__left!($size_of $($rest)*) }
    };
    ($size_of:ident $name:tt $($rest:tt)*) => { $crate::__left!($size_of ($name) $($rest)*) };
}

/// The type of a right side at the `top`, or of a `group` in it.
#[doc(hidden)]
#[macro_export]
macro_rules! __right {
    ($level:tt $place_of:ident) => { $crate::frunk::hlist::HNil };
    (group $place_of:ident 1 $($rest:tt)*) => { $crate::__right!(group $place_of $($rest)*) };
    (top $place_of:ident 1 $($rest:tt)*) => { $crate::__right!(top $place_of () $($rest)*) };
    ($level:tt $place_of:ident ($($group:tt)*) $($rest:tt)*) => {
        $crate::__private::Merge<$crate::__right!(group $place_of $($group)*), $crate::__right!($level $place_of $($rest)*)>
    };
    ($level:tt $place_of:ident ... $($rest:tt)*) => {
        $crate::__private::Take<$place_of!(...), $crate::typenum::B1, $crate::__right!($level $place_of $($rest)*)>
    };
    ($level:tt $place_of:ident $name:tt $($rest:tt)*) => {
        $crate::__private::Take<$place_of!($name), $crate::typenum::B0, $crate::__right!($level $place_of $($rest)*)>
    };
}
