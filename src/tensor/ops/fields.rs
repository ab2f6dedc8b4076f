//! Moving a small element of an odd size, such as an RGB pixel, field by field.
//!
//! rustc passes such a value as one integer of 24 to 56 bits, and the compiler vectorises no loop that loads or stores those.

use core::mem::MaybeUninit;

/// Whether a `T` is passed so. Its alignment is then 1 or 2, and a *field* here is a piece of that many bytes.
const fn is_odd<T>() -> bool {
    matches!(size_of::<T>(), 3 | 5..8)
}

/// # Safety
///
/// That of `ptr::read`.
#[inline(always)]
pub unsafe fn read<T>(from: *const T) -> T {
    // SAFETY: the caller's element is copied whole, so the local has a valid one.
    unsafe {
        if const { is_odd::<T>() } {
            let mut value = MaybeUninit::<T>::uninit();
            copy_fields(value.as_mut_ptr(), from);
            value.assume_init()
        } else {
            from.read()
        }
    }
}

/// # Safety
///
/// That of `ptr::write`.
#[inline(always)]
pub unsafe fn write<T>(to: *mut T, value: T) {
    // SAFETY: the value is copied whole, and is not dropped here.
    unsafe { if const { is_odd::<T>() } { copy_fields(to, MaybeUninit::new(value).as_ptr()) } else { to.write(value) } }
}

/// # Safety
///
/// Both are aligned, and apart. One `T` may be read at `from`, and written at `to`.
#[inline(always)]
unsafe fn copy_fields<T>(to: *mut T, from: *const T) {
    macro_rules! copy_each {
        ($Field:ty: $($place:literal)*) => {{
            let (to, from) = (to.cast::<MaybeUninit<$Field>>(), from.cast::<MaybeUninit<$Field>>());
            $(if $place < size_of::<T>() / size_of::<$Field>() {
                *to.add($place) = *from.add($place);
            })*
        }};
    }
    // SAFETY: the fields make up a `T`, which is aligned for them. `MaybeUninit` takes any bytes.
    unsafe { if const { align_of::<T>() == 2 } { copy_each!(u16: 0 1 2) } else { copy_each!(u8: 0 1 2 3 4 5 6) } }
}
