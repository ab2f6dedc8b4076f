//! A copy between any two layouts, a word to a thread. It serves those that share no loops, as
//! `(2,3)` and `(3,2)` may not, or more than a tiled plan has room for.

/// The threads of a block.
pub const THREADS: u32 = 256;

/// An extent, and a stride in bytes.
pub type Leaf = [i64; 2];

#[inline(always)]
fn offset(leaves: &[Leaf], mut index: u64) -> isize {
    let mut offset = 0;
    for &[extent, stride] in leaves {
        let extent = (extent as u64).max(1);
        offset += (index % extent) as i64 * stride;
        index /= extent;
    }
    offset as isize
}

/// Copies the word of `bytes` at `index`. Each side is its address at offset 0, and its leaves.
///
/// # Safety
///
/// Both have that index, and their words there are aligned to their size of 1, 2, 4, 8 or 16 bytes.
#[inline(always)]
pub unsafe fn copy_word(dst: (*mut u8, &[Leaf]), src: (*const u8, &[Leaf]), bytes: u32, index: u64) {
    let (to, from) = (dst.0.wrapping_offset(offset(dst.1, index)), src.0.wrapping_offset(offset(src.1, index)));
    // SAFETY: the caller promises a word of `bytes` at `index` on both sides, aligned to its size.
    unsafe {
        match bytes {
            1 => to.write(from.read()),
            2 => to.cast::<u16>().write(from.cast::<u16>().read()),
            4 => to.cast::<u32>().write(from.cast::<u32>().read()),
            8 => to.cast::<u64>().write(from.cast::<u64>().read()),
            _ => to.cast::<u128>().write(from.cast::<u128>().read()),
        }
    }
}
