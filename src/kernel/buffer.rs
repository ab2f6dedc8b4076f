//! Scratch memory on the stack.

use core::mem::MaybeUninit;

/// `BYTES` uninitialised bytes that start on a cache line, and so are aligned for any element of up to 64 bytes.
#[repr(align(128))]
pub struct Buffer<const BYTES: usize>([u8; BYTES]);

/// A value that starts on a cache line. A vector that is stored in it then never lies across two pages, which takes
/// dozens of cycles.
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// Declares `$start`, a pointer to a [`Buffer`] that lasts to the end of the block. As a constant,
/// the buffer takes its room only once in a debug build.
macro_rules! buffer {
    ($start:ident: $bytes:expr) => {
        let mut room = const { $crate::kernel::buffer::Buffer::<{ $bytes }>::UNINIT };
        let $start = room.as_mut_ptr().cast::<u8>();
    };
}
pub(crate) use buffer;

impl<const BYTES: usize> Buffer<BYTES> {
    pub const UNINIT: MaybeUninit<Self> = MaybeUninit::uninit();
}

/// Calls `run` with a buffer in a frame of its own, so that the caller's other paths do not pay for it.
#[inline(never)]
pub fn with_buffer<const BYTES: usize>(run: &mut dyn FnMut(*mut u8)) {
    buffer!(start: BYTES);
    run(start);
}
