//! Recognising plain numbers behind a bound such as `T: Clone`, since Rust has no specialisation. Each answer folds to a constant.

#[cfg(feature = "alloc")]
macro_rules! is_any_of {
    ($T:ty: $($Known:ty),*) => { $(typeid::of::<$T>() == core::any::TypeId::of::<$Known>())||* };
}

/// The barest builds do without the crate that tells types apart, and take the general loops.
#[cfg(not(feature = "alloc"))]
macro_rules! is_any_of {
    ($T:ty: $($Known:ty),*) => {
        false
    };
}

/// Whether `T` is a number, or a short array of one of the kinds that pixels and vectors are made of.
/// If so, its clone is a copy, and its default has every bit 0.
#[inline(always)]
pub fn is_primitive<T>() -> bool {
    if const { core::mem::needs_drop::<T>() } {
        return false;
    }
    is_integer::<T>()
        || is_any_of!(T: f32, f64, bool, char, [u8; 2], [u8; 3], [u8; 4], [u16; 3], [u16; 4], [f32; 2], [f32; 3], [f32; 4], [f64; 2])
}

#[inline(always)]
#[allow(clippy::extra_unused_type_parameters, reason = "the barest builds do not look at it")]
pub fn is_integer<T>() -> bool {
    is_any_of!(T: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize)
}
