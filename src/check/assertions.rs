//! Assertions that `cargo check` evaluates.
//!
//! Each expands to a `const` item, and not to a `const` block, which only a full build evaluates.
//! The panic is in the expansion, so the error is at the user's line with no backtrace.

/// Asserts at compile time that two layouts have the same type: the same nesting, and the same
/// static leaves.
///
/// Like each assertion, it is an item, for a module or a function. A layout is any expression that
/// uses no local variable and no generic parameter. Only its type counts, and it is never run. For
/// a type `L`, write `L::default()`, and in generic code, use [`verify`](crate::verify). A string
/// may come last, and then starts the message.
///
/// ```
/// use strida::prelude::*;
///
/// assert_same_type!(layout!((2, 6):(1, 2)).coalesce(), layout!(12:1));
/// assert_same_type!(row_major(shape!(2, 6)), layout!((2, 6):(6, 1)), "the driver reads rows");
/// ```
#[macro_export]
macro_rules! assert_same_type {
    ($a:expr, $b:expr $(, $note:expr)? $(,)?) => {
        $crate::__assert!(same_type($crate::__check::describe(|| $a), $crate::__check::describe(|| $b)) $(, $note)?);
    };
}

/// Asserts at compile time that two static layouts have the same size, and the same offset for
/// each index. The arguments are as in [`assert_same_type!`].
///
/// ```
/// use strida::prelude::*;
///
/// assert_same_function!(layout!((2, 6):(1, 2)), layout!((4, 3):(1, 4)));
/// ```
#[macro_export]
macro_rules! assert_same_function {
    ($a:expr, $b:expr $(, $note:expr)? $(,)?) => {
        $crate::__assert!(same_function($crate::__check::describe(|| $a), $crate::__check::describe(|| $b)) $(, $note)?);
    };
}

/// Asserts at compile time that the offsets of a static layout are `0..size`, each once, in any
/// order. The argument is as in [`assert_same_type!`].
///
/// ```
/// use strida::prelude::*;
///
/// assert_contiguous!(row_major(shape!(4, 8)));
/// ```
#[macro_export]
macro_rules! assert_contiguous {
    ($layout:expr $(, $note:expr)? $(,)?) => {
        $crate::__assert!(contiguous($crate::__check::describe(|| $layout)) $(, $note)?);
    };
}

/// Asserts at compile time that no two coordinates of a static layout share an offset. The
/// argument is as in [`assert_same_type!`].
///
/// ```
/// use strida::prelude::*;
///
/// assert_injective!(layout!((3, 2):(2, 3)));
/// ```
#[macro_export]
macro_rules! assert_injective {
    ($layout:expr $(, $note:expr)? $(,)?) => {
        $crate::__assert!(injective($crate::__check::describe(|| $layout)) $(, $note)?);
    };
}

/// Asserts at compile time that a buffer of `len` elements holds a static layout: its cosize is
/// at most `len`. The layout is as in [`assert_same_type!`].
///
/// ```
/// use strida::prelude::*;
///
/// assert_fits!(layout!((32, 32):(33, 1)), 32 * 33);
/// ```
#[macro_export]
macro_rules! assert_fits {
    ($layout:expr, $len:expr $(, $note:expr)? $(,)?) => {
        $crate::__assert!(fits($crate::__check::describe(|| $layout), $len) $(, $note)?);
    };
}

/// Asserts at compile time that a static layout can be read in vectors of `width`: each group of
/// `width` indices has consecutive offsets, from a multiple of `width`.
///
/// Indices run through the first mode fastest, so put the mode to be read first. The layout is as
/// in [`assert_same_type!`].
///
/// ```
/// use strida::prelude::*;
///
/// assert_vectorizable!(layout!((8, 4):(1, 12)), 4);
/// assert_vectorizable!(layout!((4, 8):(12, 1)).select(shape!(1, 0)), 4);
/// ```
#[macro_export]
macro_rules! assert_vectorizable {
    ($layout:expr, $width:expr $(, $note:expr)? $(,)?) => {
        $crate::__assert!(vectorizable($crate::__check::describe(|| $layout), $width) $(, $note)?);
    };
}

/// Asserts at compile time that threads read a static tile, swizzled or not, from a GPU's shared
/// memory with no bank conflict. The layouts are as in [`assert_same_type!`].
///
/// - `threads = T` maps a coordinate to a thread's number, and repeats over the tile, as in
///   [`partition`](crate::TensorBase::partition).
/// - `thread_values = TV` instead maps `(thread, value)` to an index of the tile.
/// - `element_bytes` is the size of an element.
/// - `vector`, which is 1 unless given, is how many of its values a thread reads at once.
///
/// There are 32 banks of 4 bytes. Each 32 consecutive threads read a value together; 16 do if a
/// read is 8 bytes, and 8 if it is 16. Two of them conflict if they read different words of one
/// bank. Reading the same word is a broadcast, and no conflict.
///
/// ```
/// use strida::prelude::*;
///
/// // A warp reads down a column of a row-major tile.
/// assert_no_bank_conflict!(
///     layout!((64, 64):(64, 1)).swizzled(swizzle!(5, 0, 6)),
///     threads = layout!((32, 8):(1, 32)),
///     element_bytes = size_of::<f32>(),
/// );
/// // Each thread reads a row of halves, 8 at a time.
/// assert_no_bank_conflict!(
///     layout!((32, 64):(64, 1)).swizzled(swizzle!(3, 3, 3)),
///     thread_values = layout!((32, 64):(1, 32)),
///     element_bytes = 2,
///     vector = 8,
/// );
/// ```
#[macro_export]
macro_rules! assert_no_bank_conflict {
    ($tile:expr, threads = $by:expr, element_bytes = $bytes:expr $(, vector = $vector:expr)? $(, $note:literal)? $(,)?) => {
        $crate::__assert_banks!(Threads, $tile, $by, $bytes, 1 $(* $vector)? $(, $note)?);
    };
    ($tile:expr, thread_values = $by:expr, element_bytes = $bytes:expr $(, vector = $vector:expr)? $(, $note:literal)? $(,)?) => {
        $crate::__assert_banks!(ThreadValues, $tile, $by, $bytes, 1 $(* $vector)? $(, $note)?);
    };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "cannot check the banks: expected `tile, threads = layout, element_bytes = n`, or `thread_values` for `threads`"
        );
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __assert_banks {
    ($Readers:ident, $tile:expr, $by:expr, $bytes:expr, $vector:expr $(, $note:expr)?) => {
        $crate::__assert!(no_bank_conflict(
            $crate::__check::describe(|| $tile),
            $crate::__check::Readers::$Readers($crate::__check::describe(|| $by)),
            $bytes,
            $vector,
        ) $(, $note)?);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __assert {
    ($verdict:ident $arguments:tt $(, $note:expr)?) => {
        // Each search ends, but one over a large swizzled tile takes more steps than the lint likes.
        #[allow(long_running_const_eval)]
        const _: () = if let ::core::option::Option::Some(message) = $crate::__check::$verdict $arguments {
            ::core::panic!("{}", message$(.after($note))?.as_str())
        };
    };
}
