//! From integer literals to typenum types.

/// typenum names every number up to this one.
const LARGEST_NAMED: u32 = 1024;

/// Up to this one, each multiple of 8 has an arm too, which covers the usual sizes of images. In a
/// type, rust-analyzer can read no other literal.
const LARGEST_LISTED: u32 = 8192;

pub fn source() -> String {
    let arm = |n: u32, number: String| format!("({n} $want:tt) => {{ $crate::__static!($want $crate::{number}) }};\n");
    let named = (0..=LARGEST_NAMED).map(|n| arm(n, format!("typenum::U{n}")));
    let listed = (LARGEST_NAMED..=LARGEST_LISTED).step_by(8).skip(1);
    let listed = listed.map(|n| arm(n, format!("__private::FromBytes<{}, {}>", n % 256, n / 256)));
    let arms: String = named.chain(listed).collect();
    let bytes: String = (0..=u8::MAX).map(byte_impl).collect();
    let marked = marked_macro();
    format!(
        "/// A literal as a static `type` or `value`: from a table where it can be, which checks fastest.
        #[doc(hidden)] #[macro_export]
        macro_rules! __literal {{
            {arms}
            ($other:tt type) => {{ $crate::__constant!($other) }};
            ($other:tt value) => {{ $crate::__constant_value!($other) }};
        }}
        {marked}
        {bytes}"
    )
}

/// The numbers that a method's const argument can be.
pub fn arguments() -> String {
    (0..=256).map(|n| format!("impl Named for Argument<{n}> {{ type Nat = typenum::U{n}; }}\n")).collect()
}

/// A macro for a leaf that is a name. CuTe prints a static 4 as `_4`, which Rust reads as a name,
/// and `macro_rules` cannot look inside one. So each number that typenum names gets an arm.
fn marked_macro() -> String {
    let powers = |base: u64| (1..).map_while(move |exponent| base.checked_pow(exponent));
    let round = powers(2).chain(powers(10)).filter(|&n| n > LARGEST_NAMED.into() && n <= i64::MAX as u64);
    let arm = |n| format!("(_{n} $want:tt) => {{ $crate::__leaf!($want stride {n}) }};\n");
    let arms: String = (0..=LARGEST_NAMED.into()).chain(round).map(arm).collect();
    format!(
        "#[doc(hidden)] #[macro_export]
        macro_rules! __marked {{ {arms} ($name:tt static) => {{ $crate::typenum::B0 }}; ($name:tt $want:tt) => {{ $name }}; }}"
    )
}

/// The two hexadecimal digits of `byte`.
fn byte_impl(byte: u8) -> String {
    let (high, low) = (byte / 16, byte % 16);
    format!("impl TwoDigits for Byte<{byte}> {{ type High = X{high}; type Low = X{low}; }}\n")
}
