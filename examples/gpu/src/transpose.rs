//! A tiled transpose through swizzled shared memory.

use strida::atoms::coordinates;
use strida::prelude::*;
use strida_device as device;

const TILE: Shape![64, 64] = shape!(64, 64);
/// A warp reads along a row of the tile, and writes down a column of it.
const READERS: Layout![(8, 32):(32, 1)] = layout!((8, 32):(32, 1));
const WRITERS: Layout![(32, 8):(1, 32)] = layout!((32, 8):(1, 32));

type Staging = Swizzled<Swizzle<Shape![5], Shape![0], Shape![6]>, Layout![(64, 64):(64, 1)]>;
/// The tile in shared memory. Without the swizzle, a whole column would lie in one bank.
const STAGING: Staging = layout!((64, 64):(64, 1)).swizzled(swizzle!(5, 0, 6));

assert_no_bank_conflict!(STAGING, threads = READERS, element_bytes = size_of::<f32>());
assert_no_bank_conflict!(STAGING, threads = WRITERS, element_bytes = size_of::<f32>());

/// Transposes a row-major matrix of any size.
///
/// # Safety
///
/// A block of 256 threads runs for each 64 by 64 tile of `src`, all along `x`. `src` is a matrix
/// of `rows` by `columns`, and `dst` a separate one of `columns` by `rows`.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn transpose(dst: *mut f32, src: *const f32, rows: u32, columns: u32) {
    let shape = (rows as usize, columns as usize);
    // SAFETY: the caller promises 256 threads and two separate matrices. Each thread writes only its own
    // part of `dst` and of `staging`, and reads the others' parts of `staging` only after the barrier.
    let (thread, src, mut dst, mut staging) = unsafe {
        (
            device::thread(READERS.size()),
            View::from_raw_parts(src, row_major(shape)),
            // Under the same coordinates as `src`, the transpose is column-major.
            ViewMut::from_raw_parts(dst, col_major(shape)),
            device::shared_view::<f32, _>(STAGING),
        )
    };
    let (block, _) = device::block();
    let (Some(from), Some(mut to)) = (src.tiles(TILE).nth(block), dst.tiles_mut(TILE).nth(block)) else { return };

    match from.full() {
        Some(from) => staging.partition_mut(READERS, thread).copy_from(from.partition(READERS, thread)),
        None => coordinates(TILE).partition(READERS, thread).iter().for_each(|coord| {
            if let Some(from) = from.get(coord) {
                staging[coord] = *from;
            }
        }),
    }
    // SAFETY: the block's threads share one tile, so all or none of them get here.
    unsafe { device::sync_block() };
    match to.full() {
        Some(mut to) => to.partition_mut(WRITERS, thread).copy_from(staging.partition(WRITERS, thread)),
        None => coordinates(TILE).partition(WRITERS, thread).iter().for_each(|coord| {
            if let Some(to) = to.get_mut(coord) {
                *to = staging[coord];
            }
        }),
    }
}
