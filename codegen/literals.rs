//! From integer literals to typenum types.

/// typenum names every number up to this one.
const LARGEST_NAMED: u32 = 1024;

pub fn source() -> String {
    let arms: String = (0..=LARGEST_NAMED).map(|n| format!("({n}) => {{ $crate::typenum::U{n} }};\n")).collect();
    let bytes: String = (0..=u8::MAX).map(byte_impl).collect();
    let marked = marked_macro();
    format!(
        "/// The type of a literal: by name where typenum has one, which checks fastest.
        #[doc(hidden)] #[macro_export]
        macro_rules! __literal {{ {arms} ($other:expr) => {{ $crate::__constant!($other) }}; }}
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
        macro_rules! __marked {{ {arms} ($name:tt static) => {{ false }}; ($name:tt $want:tt) => {{ $name }}; }}"
    )
}

/// Shifts the bits of `byte` into `N`, without ever leaving a leading zero.
fn byte_impl(byte: u8) -> String {
    let shifted = (0..8).rev().fold("N".to_owned(), |high, position| match byte >> position {
        0 => format!("<{high} as Nat>::Double"),
        bits => format!("UInt<{high}, B{}>", bits & 1),
    });
    format!("impl ShiftIn for Byte<{byte}> {{ type After<N: Nat> = {shifted}; }}\n")
}
