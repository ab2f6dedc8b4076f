//! Moving one element whose size is known only at run time.
//!
//! Sizes fall into classes, each with a branch-free way to move an element. A kernel is compiled
//! once for each class, and [`for_size!`] picks the instance.

use core::mem::MaybeUninit;
use core::ptr;

use super::dim::Pointers;
use super::hints::opaque_number;
use super::vector::REGISTER;

/// Few enough rows for their addresses to stay in registers.
pub const MAX_BAND: usize = 4;

/// A class of element sizes.
pub trait Class {
    /// The size, where the class has only one.
    const SIZE: Option<usize> = None;

    /// The largest size.
    const MOST: usize;

    /// How many rows a kernel should move together, to spread the cost of its loop.
    const BAND: usize = MAX_BAND;

    /// # Safety
    ///
    /// `size` is in this class, and the copy of `size` bytes at `at` is valid.
    unsafe fn copy(at: Pointers, size: usize);

    /// Whether `copy_loosely` takes fewer moves than `copy`: one of 4 bytes, say, for an element of 3.
    #[cfg_attr(optimised, inline(always))]
    fn is_loose(_size: usize) -> bool {
        false
    }

    /// Copies an element, and perhaps the start of the next.
    ///
    /// # Safety
    ///
    /// `size` is in this class, and the copy of `2 * size` bytes at `at` is valid.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy_loosely(at: Pointers, size: usize) {
        // SAFETY: the caller promises a `size` of this class, and a valid copy of twice as many bytes.
        unsafe { Self::copy(at, size) }
    }
}

/// Elements of `N` bytes.
pub struct Exactly<const N: usize>;

/// Elements of `N` to `2 * N` bytes, moved as a head and a tail that may overlap.
pub struct UpToTwice<const N: usize>;

/// Elements of more than 64 bytes.
pub struct Long;

impl<const N: usize> Class for Exactly<N> {
    const SIZE: Option<usize> = Some(N);
    const MOST: usize = N;
    const BAND: usize = if N <= 16 { MAX_BAND } else { 1 };

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(at: Pointers, _size: usize) {
        // SAFETY: both sides have `N` valid bytes, and this type takes any bytes at any address.
        unsafe { *at.dst.cast() = *at.src.cast::<MaybeUninit<[u8; N]>>() }
    }
}

impl<const N: usize> Class for UpToTwice<N> {
    const MOST: usize = 2 * N;
    const BAND: usize = if N < 16 { MAX_BAND } else { 1 };

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(at: Pointers, size: usize) {
        let tail = (size - N) as isize;
        // SAFETY: `size >= N`, so both pieces lie inside the element.
        unsafe {
            Exactly::<N>::copy(at, N);
            Exactly::<N>::copy(at.offset(tail, tail), N);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn is_loose(size: usize) -> bool {
        N <= 16 && size != 2 * N
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy_loosely(at: Pointers, _size: usize) {
        // SAFETY: the caller promises `2 * size` valid bytes, and `size >= N` in this class.
        unsafe { *at.dst.cast() = *at.src.cast::<MaybeUninit<[[u8; N]; 2]>>() }
    }
}

impl Class for Long {
    const MOST: usize = usize::MAX;
    const BAND: usize = 1;

    #[cfg_attr(optimised, inline(always))]
    unsafe fn copy(at: Pointers, size: usize) {
        // SAFETY: both sides have `size` valid bytes, and do not overlap.
        unsafe { ptr::copy_nonoverlapping(at.src, at.dst, size) }
    }
}

/// Calls `copy` with the offset of each register that covers a run. The final one is at `last`, and may overlap the one before.
#[inline(always)]
pub fn for_each_register(last: usize, copy: impl Fn(usize)) {
    let mut done = 0;
    while done + REGISTER < last {
        copy(done);
        copy(done + REGISTER);
        // If the compiler could see this step, it would unroll the loop, which short runs do not repay.
        done = opaque_number((done + 2 * REGISTER) as isize) as usize;
    }
    if done < last {
        copy(done);
    }
    copy(last);
}

/// The instance of `$kernel::<C: Class>` for elements of `$size` bytes, which is not 0.
macro_rules! for_size {
    ($kernel:ident, $size:expr) => {{
        use $crate::kernel::simd::element::{Exactly, Long, UpToTwice};
        match $size {
            1 => $kernel::<Exactly<1>>,
            2 => $kernel::<Exactly<2>>,
            3 => $kernel::<UpToTwice<2>>,
            4 => $kernel::<Exactly<4>>,
            5..8 => $kernel::<UpToTwice<4>>,
            8 => $kernel::<Exactly<8>>,
            9..16 => $kernel::<UpToTwice<8>>,
            16 => $kernel::<Exactly<16>>,
            17..=32 => $kernel::<UpToTwice<16>>,
            33..=64 => $kernel::<UpToTwice<32>>,
            _ => $kernel::<Long>,
        }
    }};
}
pub(crate) use for_size;

/// The instance of `$kernel::<Word, WORDS>` for elements of `$size` bytes, if those make a machine word. `WORDS` of them fill a register.
macro_rules! for_word {
    ($kernel:ident, $size:expr) => {{
        use $crate::kernel::simd::vector::REGISTER;
        match $size {
            1 => Some($kernel::<u8, REGISTER> as _),
            2 => Some($kernel::<u16, { REGISTER / 2 }> as _),
            4 => Some($kernel::<u32, { REGISTER / 4 }> as _),
            8 => Some($kernel::<u64, { REGISTER / 8 }> as _),
            _ => None,
        }
    }};
}
pub(crate) use for_word;
