//! A tiled copy through a thread-value layout.

use strida::atoms::coordinates;
use strida::layouts::Rows;
use strida::prelude::*;
use strida_device as device;

const TILE: Shape![4, 512] = shape!(4, 512);
const THREADS: Layout![(2, 128):(128, 1)] = layout!((2, 128):(128, 1));
/// Four neighbours in a row, which fill 128 bits.
const VALUES: Layout![(1, 4):(4, 1)] = layout!((1, 4):(4, 1));

/// Copies a row-major matrix of any size and alignment.
///
/// # Safety
///
/// A block of 256 threads runs for each 4 by 512 tile, with `x` along a row and `y` down a column.
/// `dst` and `src` are separate matrices of `rows` by `columns`.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn copy_matrix(dst: *mut f32, src: *const f32, rows: u32, columns: u32) {
    let matrix = row_major((rows as usize, columns as usize));
    // SAFETY: the caller promises 256 threads and two separate matrices of this shape. Each thread
    // touches only its share of its block's tile.
    let (thread, mut dst, src) = unsafe {
        (device::thread(THREADS.size()), ViewMut::from_raw_parts(dst, matrix), View::from_raw_parts(src, matrix))
    };
    let (x, y) = device::block();
    let deal = tiled_copy(THREADS, VALUES);

    if let Ok(from) = src.try_tile(TILE, (y, x)) {
        let mut to = dst.tile_mut(TILE, (y, x));
        let (mut to, from) = (to.share_mut(deal, thread), from.share(deal, thread));
        if let Ok(from) = from.try_vectors::<4>()
            && let Ok(mut to) = to.view_mut().try_vectors::<4>()
        {
            to.copy_from(from);
        } else {
            to.copy_from(from);
        }
    } else {
        // The tile hangs over an edge, so each element is checked.
        copy_predicated(dst, src, (y, x), thread);
    }
}

#[inline(always)]
fn copy_predicated(mut dst: ViewMut<f32, Rows<2>>, src: View<f32, Rows<2>>, tile: (usize, usize), thread: usize) {
    for coord in coordinates(src.shape()).tile(TILE, tile).share(tiled_copy(THREADS, VALUES), thread).iter() {
        if let (Some(to), Some(from)) = (dst.get_mut(coord), src.get(coord)) {
            *to = *from;
        }
    }
}

/// [`copy_matrix`], with each element of each tile checked.
///
/// # Safety
///
/// That of [`copy_matrix`]: a block of 256 threads for each tile, and separate matrices of `rows` by `columns`.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn copy_ragged(dst: *mut f32, src: *const f32, rows: u32, columns: u32) {
    let (matrix, (x, y)) = (row_major((rows as usize, columns as usize)), device::block());
    // SAFETY: the caller promises 256 threads and two separate matrices of this shape. Each thread
    // touches only its share of its block's tile.
    let (thread, dst, src) = unsafe {
        (device::thread(THREADS.size()), ViewMut::from_raw_parts(dst, matrix), View::from_raw_parts(src, matrix))
    };
    copy_predicated(dst, src, (y, x), thread);
}
