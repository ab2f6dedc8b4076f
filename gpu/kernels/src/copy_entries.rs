//! The entry points of the copies.

use crate::by_index::{self, Leaf};
use crate::tiled::{self, Plan, Shared, Thread, square};
use strida_device as device;

struct Dynamic;

impl Shared for Dynamic {
    #[inline(always)]
    unsafe fn read<W: Copy>(&self, offset: u32) -> W {
        // SAFETY: the caller promises an aligned `W` that no other thread writes.
        unsafe { device::read_shared(offset) }
    }

    #[inline(always)]
    unsafe fn write<W: Copy>(&self, offset: u32, value: W) {
        // SAFETY: the caller promises aligned room that no other thread touches, and each word is an integer.
        unsafe { device::write_shared(offset, value) }
    }

    #[inline(always)]
    unsafe fn fetch(&self, offset: u32, from: *const u8) {
        // SAFETY: the caller promises two aligned vectors, and the kernel waits for the copy before its barrier.
        unsafe {
            let to = device::dynamic_shared::<u8>().add(offset as usize);
            device::copy_async::<u8, 16>(&mut *to.cast(), &*from.cast());
        }
    }
}

macro_rules! tiled {
    ($($name:ident: $Word:ty,)*) => {$(
        /// # Safety
        ///
        /// That of [`Thread::new`]: the plan is for the copy between `dst` and `src`. A block of
        /// `THREADS` runs for each of its tiles, with the shared memory that it needs.
        #[unsafe(no_mangle)]
        pub unsafe extern "ptx-kernel" fn $name(dst: *mut u8, src: *const u8, plan: Plan) {
            const SQUARE: usize = square(size_of::<$Word>());
            device::launch_bounds!(threads = tiled::THREADS, blocks = 6);
            // SAFETY: the caller promises the plan's own launch. Every thread comes to both
            // barriers, and its copies have arrived before the first.
            unsafe {
                let (block, number) = (device::block().0 as u32, device::thread(tiled::THREADS as usize) as u32);
                let thread = Thread::new(&plan, dst, src, &Dynamic, block, number);
                thread.load::<SQUARE>();
                device::commit_copies();
                device::wait_for_copies::<0>();
                device::sync_block();
                thread.permute::<$Word, SQUARE>();
                device::sync_block();
                thread.store::<$Word>();
            }
        }
    )*};
}

tiled! {
    copy_tiled_1: u8,
    copy_tiled_2: u16,
    copy_tiled_4: u32,
    copy_tiled_8: u64,
    copy_tiled_16: u128,
}

/// # Safety
///
/// Both sides have an aligned word of `bytes` at each index below `words`, and a block has
/// `THREADS` threads. `leaves` has those of the destination, and then those of the source.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn copy_by_index(
    dst: *mut u8,
    src: *const u8,
    leaves: *const Leaf,
    dst_leaves: usize,
    src_leaves: usize,
    bytes: u32,
    words: u64,
) {
    const THREADS: usize = by_index::THREADS as usize;
    // SAFETY: the caller promises both lists of leaves and blocks of `THREADS`, and the loop stays below `words`.
    unsafe {
        let (to, from) = core::slice::from_raw_parts(leaves, dst_leaves + src_leaves).split_at_unchecked(dst_leaves);
        let mut index = (device::block().0 * THREADS + device::thread(THREADS)) as u64;
        while index < words {
            by_index::copy_word((dst, to), (src, from), bytes, index);
            index += (device::blocks().0 * THREADS) as u64;
        }
    }
}
