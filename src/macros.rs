//! `layout!`, `shape!`, and their type-level twins.

/// Builds a [`Layout`](struct@crate::Layout) from CuTe's notation, `shape:stride`.
///
/// - A literal, or a `usize` constant in braces, is static. So are `-3` and `-{N}`.
/// - Any other expression keeps its type: a `usize` is run-time, a typenum value is static.
///   **A bare `const N: usize` is therefore run-time.** Write `{N}` to make it static.
/// - `-w`, `-w * h` and `-(w + 1)` negate a `usize`.
/// - `(4)` and `(4,)` are both tuples of one mode.
/// - A printed layout can be pasted: `_4` and `_-4` are static. Past `_1024` that holds only for
///   powers of 2 and 10, so drop the `_` from any other.
///
/// An all-static layout is a zero-sized constant. Any other panics where
/// [`Layout::new`](crate::Layout::new) would.
///
/// ```
/// use strida::prelude::*;
///
/// const WIDTH: usize = 1920;
/// const FRAME: Layout![(1080, {WIDTH}):({WIDTH}, 1)] = layout!((1080, {WIDTH}):({WIDTH}, 1));
/// assert_eq!(FRAME.size(), 2_073_600);
///
/// let (h, w) = (4, 6);
/// assert_eq!(layout!((h, w, 3):(-w * 3, 3, 1)).to_string(), "(4,6,_3):(-18,_3,_1)");
/// assert_eq!(layout!((_4,_2048):(_-1,_4)), layout!((4, 2048):(-1, 4)));
/// ```
///
/// Rust hides what is inside a macro's `$w:expr`, so there only a literal stays static, and `{W}`
/// or a whole tuple is run-time. Take `$w:tt`, or put the braces in your macro, as `{$w}`.
///
/// ```
/// # use strida::prelude::*;
/// macro_rules! square {
///     ($w:expr) => { layout!(({$w}, {$w}):({$w}, 1)) };
/// }
/// const SIDE: usize = 8;
/// assert_eq!(square!(2 * SIDE), layout!((16, 16):(16, 1)));
/// ```
#[doc(alias = "make_layout")]
#[macro_export]
macro_rules! layout {
    ($($text:tt)*) => { $crate::__layout!(value [] $($text)*) };
}

/// The type of a [`layout!`], in the same notation. A leaf may also be a type, such as `usize`.
///
/// ```
/// use strida::prelude::*;
///
/// fn rows(n: usize) -> Layout![(usize, 8):(8, 1)] {
///     layout!((n, 8):(8, 1))
/// }
/// assert_eq!(rows(3).size(), 24);
/// ```
#[macro_export]
macro_rules! Layout {
    ($($text:tt)*) => { $crate::__layout!(type [] $($text)*) };
}

/// Builds a shape, a coordinate or a static integer, with leaves as in [`layout!`].
///
/// `shape!(4)` is a bare integer, and `shape!(4,)` a tuple of one.
///
/// ```
/// use strida::prelude::*;
///
/// let n = 5;
/// assert_eq!(shape!(4, (2, n)).display().to_string(), "(_4,(_2,5))");
/// ```
#[doc(alias = "make_shape", alias = "make_coord", alias = "make_stride", alias = "Int")]
#[macro_export]
macro_rules! shape {
    ($($text:tt)*) => { $crate::__tree!(value stride top [] $($text)*) };
}

/// The type of a [`shape!`], in the same notation. A leaf may also be a type, such as `usize`.
///
/// ```
/// use strida::prelude::*;
///
/// let tile: Shape![8, usize] = shape!(8, 2 * 3);
/// assert_eq!(tile.size(), 48);
/// ```
#[macro_export]
macro_rules! Shape {
    ($($text:tt)*) => { $crate::__tree!(type stride top [] $($text)*) };
}

/// Finds the colon between the shape and the stride.
#[doc(hidden)]
#[macro_export]
macro_rules! __layout {
    ($want:tt [[$($array:tt)*]] : $($stride:tt)+) => {
        ::core::compile_error!("cannot build a layout: a shape is a tuple and not an array, as in `(4,8):(1,4)`")
    };
    // The tuple hides the expected type from the leaves, so that a mismatch is one error.
    (value [$($shape:tt)+] : $($stride:tt)+) => {
        ($crate::__private::Builder::<
            $crate::__tree!(static shape top [] $($shape)+),
            $crate::__tree!(static stride top [] $($stride)+),
        >::layout($crate::__tree!(value shape top [] $($shape)+), $crate::__tree!(value stride top [] $($stride)+)),).0
    };
    (type [$($shape:tt)+] : $($stride:tt)+) => {
        $crate::Layout<$crate::__tree!(type shape top [] $($shape)+), $crate::__tree!(type stride top [] $($stride)+)>
    };
    ($want:tt [$($shape:tt)*] $next:tt $($rest:tt)*) => { $crate::__layout!($want [$($shape)* $next] $($rest)*) };
    ($want:tt [$($shape:tt)*]) => {
        ::core::compile_error!("cannot build a layout: expected `shape:stride`, as in `(4,8):(1,4)`")
    };
}

/// Cuts a list at its commas. It yields a `value`, a `type`, or a type that tells which leaves are
/// written as `static`. At the `top`, a single item with no comma is not a tuple.
#[doc(hidden)]
#[macro_export]
macro_rules! __tree {
    ($want:tt $side:tt top [] $item:tt) => { $crate::__leaf!($want $side $item) };
    ($want:tt $side:tt $level:tt [] $($item:tt),+) => { $crate::__tree!($want $side list [$([$item])+]) };
    (static $side:tt $level:tt [$([$($item:tt)*])*]) => {
        $(fn($crate::__leaf!(static $side $($item)*)) ->)* $crate::typenum::B1
    };
    ($want:tt $side:tt top [[$($item:tt)*]]) => { $crate::__leaf!($want $side $($item)*) };
    ($want:tt $side:tt $level:tt [$([$($item:tt)*])*]) => { ($($crate::__leaf!($want $side $($item)*),)*) };

    // An item is cut off whole where that takes one step, since each step counts towards the
    // recursion limit.
    ($want:tt $side:tt $level:tt [$($done:tt)*] , $($rest:tt)*) => { $crate::__malformed!($want) };
    ($want:tt $side:tt $level:tt [$($done:tt)*] $a:tt , $($rest:tt)*) => {
        $crate::__tree!($want $side list [$($done)* [$a]] $($rest)*)
    };
    ($want:tt $side:tt $level:tt [$($done:tt)*] $a:tt) => { $crate::__tree!($want $side $level [$($done)* [$a]]) };
    ($want:tt $side:tt $level:tt [$($done:tt)*] _ - $($rest:tt)+) => {
        $crate::__tree!($want $side $level [$($done)*] - $($rest)+)
    };
    ($want:tt $side:tt $level:tt [$($done:tt)*] - $a:tt $(* $b:tt)* , $($rest:tt)*) => {
        $crate::__tree!($want $side list [$($done)* [- $a $(* $b)*]] $($rest)*)
    };
    ($want:tt $side:tt $level:tt [$($done:tt)*] - $a:tt $(* $b:tt)*) => {
        $crate::__tree!($want $side $level [$($done)* [- $a $(* $b)*]])
    };
    ($want:tt $side:tt $level:tt [$($done:tt)*] - $a:ident $(. $b:ident $(($($arg:tt)*))?)+ $(, $($rest:tt)*)?) => {
        $crate::__tree!($want $side $level [$($done)* [- ($a $(. $b $(($($arg)*))?)+)]] $($($rest)*)?)
    };
    (type $side:tt $level:tt [$($done:tt)*] $item:ty , $($rest:tt)*) => {
        $crate::__tree!(type $side list [$($done)* [@ $item]] $($rest)*)
    };
    (type $side:tt $level:tt [$($done:tt)*] $item:ty) => { $crate::__tree!(type $side $level [$($done)* [@ $item]]) };
    ($want:tt $side:tt $level:tt [$($done:tt)*] $item:expr , $($rest:tt)*) => {
        $crate::__tree!($want $side list [$($done)* [@ $item]] $($rest)*)
    };
    ($want:tt $side:tt $level:tt [$($done:tt)*] $item:expr) => { $crate::__tree!($want $side $level [$($done)* [@ $item]]) };
    ($want:tt $($rest:tt)*) => { $crate::__malformed!($want) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __malformed {
    (static) => {
        $crate::typenum::B0
    };
    ($want:tt) => {
        ::core::compile_error!(
            "cannot read this shape or stride: expected integers or tuples, with one comma between each two"
        )
    };
}

/// One item of a list. `@` marks a whole expression or type.
#[doc(hidden)]
#[macro_export]
macro_rules! __leaf {
    ($want:tt $side:tt ($($list:tt)*)) => { $crate::__tree!($want $side list [] $($list)*) };
    ($want:tt $side:tt $name:ident) => { $crate::__marked!($name $want) };

    (static stride - {$constant:expr}) => { $crate::typenum::B1 };
    (static stride - $literal:literal) => { $crate::typenum::B1 };
    (static $side:tt - $($other:tt)*) => { $crate::typenum::B0 };
    (static $side:tt {$constant:expr}) => { $crate::typenum::B1 };
    (static $side:tt $literal:literal) => { $crate::typenum::B1 };
    (static $side:tt $($other:tt)*) => { $crate::typenum::B0 };

    ($want:tt shape - $($other:tt)*) => { ::core::compile_error!("cannot build a layout: an extent is negative") };

    (type $side:tt - $item:tt) => { $crate::__private::Minus<$crate::__leaf!(type $side $item)> };
    (type $side:tt {$constant:expr}) => { $crate::__constant!($constant) };
    (type $side:tt @ $type:ty) => { $type };
    (type $side:tt $item:tt) => { $crate::__literal!($item type) };

    (value $side:tt - {$($constant:tt)+}) => { $crate::__private::minus($crate::__braced!($($constant)+)) };
    (value $side:tt - ($value:expr)) => { $crate::__private::negate($value) };
    (value $side:tt - $item:tt) => { $crate::__single!([-] $item $item) };
    (value $side:tt - $($product:tt)+) => { $crate::__private::negate($($product)+) };
    (value $side:tt {$($constant:tt)+}) => { $crate::__braced!($($constant)+) };
    (value $side:tt @ $value:expr) => { $value };
    (value $side:tt $item:tt) => { $crate::__single!([] $item $item) };
}

/// A single token, given twice: matching one copy as a literal would hide it from `__literal!`.
#[doc(hidden)]
#[macro_export]
macro_rules! __single {
    ([] $literal:literal $item:tt) => { $crate::__literal!($item value) };
    ([-] $literal:literal $item:tt) => { $crate::__private::minus($crate::__literal!($item value)) };
    ([-] $other:tt $item:tt) => { $crate::__private::negate($item) };
    ([] $other:tt $item:tt) => { $item };
}

/// The typenum type of any `usize` constant.
#[doc(hidden)]
#[macro_export]
macro_rules! __constant {
    ($n:expr) => { $crate::__constant!($n; 0 1 2 3 4 5 6 7) };
    ($n:expr; $($position:literal)*) => {
        $crate::__private::FromBytes<$({ $crate::__private::byte($n, $position) }),*>
    };
}

/// The static value of a constant in braces. An item cannot name `Self`, so only the forms that are
/// sure not to are written as items.
#[doc(hidden)]
#[macro_export]
macro_rules! __braced {
    (Self $($rest:tt)+) => { $crate::__private::constant::<$crate::__constant!(Self $($rest)+)>() };
    // If the name is a variable, the alias makes rustc suggest a constant. Its mention outside any
    // item gives the same error, which is printed once, and spares the next solver a different one.
    ($name:ident) => {{
        type __Units = [(); $name];
        let _ = const { $name };
        $crate::__constant_value!(<__Units as $crate::__private::Counted>::COUNT)
    }};
    ($left:ident $operator:tt $right:ident) => { $crate::__constant_value!($left $operator $right) };
    ($left:ident $operator:tt $right:literal) => { $crate::__constant_value!($left $operator $right) };
    ($left:literal $operator:tt $right:ident) => { $crate::__constant_value!($left $operator $right) };
    ($constant:expr) => { $crate::__private::constant::<$crate::__constant!($constant)>() };
}

/// The static value of a constant expression. Each byte is an item, because rust-analyzer
/// evaluates an item, and not an expression in a type.
#[doc(hidden)]
#[macro_export]
macro_rules! __constant_value {
    ($n:expr) => { $crate::__constant_value!($n; __BYTE0 0 __BYTE1 1 __BYTE2 2 __BYTE3 3 __BYTE4 4 __BYTE5 5 __BYTE6 6 __BYTE7 7) };
    ($n:expr; $($name:ident $position:literal)*) => {{
        const __NUMBER: ::core::primitive::usize = $n;
        $(const $name: ::core::primitive::u8 = $crate::__private::byte(__NUMBER, $position);)*
        $crate::__private::constant::<$crate::__private::FromBytes<$($name),*>>()
    }};
}

/// A known static integer, as a `type` or as a `value`.
#[doc(hidden)]
#[macro_export]
macro_rules! __static {
    (type $N:ty) => {
        $N
    };
    (value $N:ty) => {
        $crate::__private::constant::<$N>()
    };
}
