//! Cutting a panel into slices of a few kilobytes, with next to no work for each.

use super::batch::{Batch, Body, OPERANDS, addresses};
use crate::kernel::simd::cache::{LINE, WAYS};
use crate::kernel::simd::prefetch::prefetch_run;
use crate::walk::block::BLOCK_LOOPS;
use crate::walk::{Loop, Nest, Panel, bring_longest_to};

/// The bytes of the widest operand in a slice that is prefetched, and how far ahead that happens.
const PREFETCHED_BYTES: usize = 1 << 10;
const LEAD_BYTES: usize = 4 << 10;

/// Calls `visit` with slices of up to `height` rows, of up to `width` elements, and the number of the first row in each.
/// Neither bound is 0, and the first operand's elements have bytes. A `width` that cuts the rows fills a line of that
/// operand or more, and the cuts fall between such lines where the element size allows.
///
/// The slices share one batch, and only its starts and extents are set for each.
#[inline(always)]
pub fn for_each_slice(
    origins: &[*mut u8; OPERANDS],
    &Panel { start, row, rows }: &Panel<OPERANDS>,
    sizes: [usize; OPERANDS],
    [width, height]: [usize; 2],
    mut visit: impl FnMut(usize, &mut Batch),
) {
    let mut slice = Batch::new(*origins, row, rows, sizes);
    for first_row in (0..rows.extent).step_by(height) {
        let corner = addresses(origins, rows.advance(start, first_row));
        let (mut done, mut cut) =
            (0, if row.extent > width { width - corner[0].addr() % LINE / sizes[0] } else { width });
        while done < row.extent {
            slice.start = addresses(&corner, row.advance([0; OPERANDS], done));
            (slice.row.extent, slice.rows.extent) = (cut.min(row.extent) - done, height.min(rows.extent - first_row));
            visit(first_row, &mut slice);
            (done, cut) = (cut, cut + width);
        }
    }
}

/// Runs `body` on a batch of long rows a slice at a time, and prefetches further along the rows of its sources.
/// The first operand's elements have bytes.
pub fn visit_prefetched(body: &mut Body, &Batch { ref start, row, rows, .. }: &Batch) {
    let (sizes, panel) = (body.sizes, Panel { start: [0; OPERANDS], row, rows });
    let width = (PREFETCHED_BYTES / sizes.into_iter().fold(1, usize::max)).max(LINE);
    for_each_slice(start, &panel, sizes, [width, 1], |_, slice| {
        for k in (1..OPERANDS).filter(|&k| row.strides[k] > 0) {
            prefetch_run(slice.start[k].wrapping_add(LEAD_BYTES), slice.row.extent * sizes[k]);
        }
        (body.visit)(slice);
    });
}

/// Runs `body` on a block whose rows cross those of the operand `k`, which would evict one another. It takes only as many
/// of those at a time as stay cached, and runs along them to their end.
pub fn run_in_strips(body: &mut Body, origins: &[*mut u8; OPERANDS], mut block: Nest<OPERANDS, BLOCK_LOOPS>, k: usize) {
    // The second loop becomes the one with that operand's shortest step.
    bring_longest_to(&mut block.loops, 1, |each| usize::MAX - each.rank_in(k));
    block.for_each_panel(block.start, |&Panel { start, row, rows }| {
        for first in (0..row.extent).step_by(WAYS.into()) {
            let strip = Loop { extent: (row.extent - first).min(WAYS.into()), ..row };
            (body.visit)(&Batch::new(addresses(origins, row.advance(start, first)), strip, rows, body.sizes));
        }
    });
}
