//! The tile kernel for gapless rows of elements that are not transposed in registers, such as 6 or 24 bytes.

use super::blocks::stretches;
use super::cache::{LINE, WAYS, period};
use super::dim::Pointers;
use super::element::{Class, UpToTwice, for_size};
use super::spacing::{Band, Spacing};
use super::tile::{Kernel, Tile};
use super::vector::{Vector, with_registers};

/// Elements up to this size are moved several to a turn of the loop.
const SHORT: usize = 32;
const UNROLL: usize = 4;

pub fn kernel(size: usize) -> Option<Kernel> {
    (!matches!(size, 1 | 2 | 4 | 8)).then(|| kernel_of(for_size!(copy_rows, size), size))
}

/// The same kernel compiled for `V`, for the sizes at which registers of 32 bytes halve the number of moves.
///
/// Elements of exactly 32 bytes do better as two halves: an allocator aligns only to 16 bytes, so
/// every other whole store would cross a cache line.
pub fn kernel_in<V: Vector>(size: usize) -> Option<Kernel> {
    fn instance<V: Vector, C: Class>() -> unsafe fn(&Tile) {
        // SAFETY: a `Kernel`'s caller promises a valid tile with the rows that `kernel_of` asks for, and `V`.
        |tile| unsafe { with_registers!(V, copy_rows::<C>(tile)) }
    }
    let copy = match size {
        17..=31 => instance::<V, UpToTwice<16>>(),
        33..=64 => instance::<V, UpToTwice<32>>(),
        65..=128 => instance::<V, UpToTwice<64>>(),
        129..=256 => instance::<V, UpToTwice<128>>(),
        _ => return None,
    };
    Some(kernel_of(copy, size))
}

/// The kernel around an instance of [`copy_rows`].
fn kernel_of(copy: unsafe fn(&Tile), size: usize) -> Kernel {
    // With fewer rows than these, the edges would be most of a tile of short elements.
    if size <= SHORT { Kernel::new(copy, 2 * UNROLL, 2) } else { Kernel::new(copy, 1, 1) }
}

/// Moves each element with a few bytes too many, in the order of its destination row, so that the next element
/// overwrites the excess. The last element of a row on either side has no next one, and is moved exactly.
///
/// # Safety
///
/// The tile is a valid copy with no gaps in its rows and as many as [`kernel_of`] asks for, and its
/// element size is in class `C`.
#[cfg_attr(optimised, inline(always))]
unsafe fn copy_rows<C: Class>(tile: &Tile) {
    let Tile { at, size, src_rows, dst_rows, .. } = *tile;
    if !C::is_loose(size) {
        // SAFETY: the caller promises a valid tile, and `kernel_of` asks for over `UNROLL` rows of short elements.
        return unsafe {
            if C::MOST <= SHORT { copy_all::<C, UNROLL, false>(tile) } else { copy_all::<C, 1, false>(tile) }
        };
    }
    let (last_j, last_i) = (src_rows.len() - 1, dst_rows.len() - 1);
    let inside = Tile { src_rows: &src_rows[..last_j], dst_rows: &dst_rows[..last_i], ..*tile };
    let element = |j: usize, i: usize| at.offset(dst_rows[i] + (j * size) as isize, src_rows[j] + (i * size) as isize);
    // SAFETY: each element of `inside` has a next one on both sides, and its source rows are
    // `UNROLL` or more. The two edges are the rest of the valid tile, and are written last.
    unsafe {
        copy_all::<C, UNROLL, true>(&inside);
        (0..last_i).for_each(|i| C::copy(element(last_j, i), size));
        (0..=last_j).for_each(|j| C::copy(element(j, last_i), size));
    }
}

/// # Safety
///
/// The tile is a valid, gapless copy of class `C`, with `TURN` source rows or more. If `LOOSE`,
/// each row on both sides has one more element after its end.
#[cfg_attr(optimised, inline(always))]
unsafe fn copy_all<C: Class, const TURN: usize, const LOOSE: bool>(tile: &Tile) {
    // SAFETY: the caller promises the tile that `copy_stretches` needs, and either spacing gives its source rows.
    unsafe {
        match tile.even_src() {
            Some(src) => copy_stretches::<C, TURN, LOOSE>(src, tile),
            None => copy_stretches::<C, TURN, LOOSE>(tile.listed_src(), tile),
        }
    }
}

/// # Safety
///
/// `src` is the tile's source rows. The tile is one for [`copy_all`]: valid, with `TURN` source
/// rows or more, and if `LOOSE`, with an element after each row.
#[cfg_attr(optimised, inline(always))]
unsafe fn copy_stretches<C: Class, const TURN: usize, const LOOSE: bool>(src: impl Spacing, tile: &Tile) {
    let Tile { at, size, dst_rows, .. } = *tile;
    for stretch in stretches(src.count(), TURN, rows_in_stretch(tile)) {
        let (mut column, start) = (0, at.dst.wrapping_add(stretch.start * size));
        for &row in dst_rows {
            let (mut j, mut dst) = (stretch.start, start.wrapping_offset(row));
            while j < stretch.end {
                // SAFETY: `stretches` keeps the band within the tile.
                unsafe {
                    let mut band = src.band::<TURN>(j, column);
                    for _ in 0..TURN {
                        let at = Pointers { dst, src: band.next_row() };
                        if LOOSE {
                            C::copy_loosely(at, size)
                        } else {
                            C::copy(at, size)
                        }
                        dst = dst.wrapping_add(size);
                    }
                }
                j += TURN;
            }
            column += size;
        }
    }
}

/// How many source rows are crossed at a time. The rest of a line of each must stay in the nearest cache until the next destination row.
#[inline]
fn rows_in_stretch(&Tile { size, src_rows, .. }: &Tile) -> usize {
    let (usual, ways) = ((512 / size).max(16), usize::from(WAYS));
    let [first, second, ..] = *src_rows else { return usual };
    // Rows that keep to a few sets get half of each.
    let sets = period(second - first, usual.min(src_rows.len() - 1) / ways).filter(|_| size < LINE);
    sets.map_or(usual, |sets| sets * ways / 2)
}
