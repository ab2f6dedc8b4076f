//! How a matrix lies in each operand, which decides the tiles that suit it.

use super::batch::OPERANDS;
use super::rows::LARGEST_STAGED;
use crate::kernel::simd::cache::{LINE, LONG_RUN, share_a_set};
use crate::kernel::simd::prefetch::STREAMS;
use crate::walk::Loop;

/// The fewest elements in a row that a tile is worth, and the fewest bytes in a column.
const SHORTEST_ROW: usize = 16;
pub const SHORTEST_COLUMN_BYTES: usize = 32;

/// The element sizes of a matrix that has transposed operands.
#[derive(Clone, Copy)]
pub struct Crossing {
    /// Bytes for each coordinate, in the operands that are transposed and in those that stay in place.
    pub transposed: usize,
    pub in_place: usize,
    /// The smallest size among the transposed operands.
    pub narrowest: usize,
}

impl Crossing {
    /// `None` unless each operand with gaps in its rows is stored transposed or repeats one value along them. `None`
    /// also if none is transposed, or the matrix is narrow or scattered.
    #[inline]
    pub fn of([row, rows]: [Loop<OPERANDS>; 2], sizes: [usize; OPERANDS]) -> Option<Self> {
        let (mut transposed, mut in_place, mut narrowest) = (0, 0, LARGEST_STAGED);
        for (k, size) in sizes.into_iter().enumerate().filter(|&(k, _)| row.strides[k] != 0) {
            match [row.strides[k], rows.strides[k]] {
                [along, down] if along == size as isize => in_place += if down == 0 { 0 } else { size },
                [_, down] if down == size as isize => {
                    (transposed, narrowest) = (transposed + size, narrowest.min(size))
                }
                _ => return None,
            }
        }
        let widest = sizes.into_iter().max()?;
        let is_thin =
            row.extent < SHORTEST_ROW.max(LINE / widest.max(1)) || rows.extent * narrowest < SHORTEST_COLUMN_BYTES;
        // Writing to rows that all share a cache set is fast only in long runs.
        let shortest_row = if share_a_set(rows.strides[0]) { LONG_RUN } else { 2 * LINE };
        if transposed == 0
            || is_thin
            || is_scattered([row, rows], sizes, shortest_row)
            || is_scattered([rows, row], sizes, LINE)
        {
            return None;
        }
        Some(Self { transposed, in_place, narrowest })
    }

    /// Whether one cached tile should follow another along the rows, which is so if those have the greater number of bytes.
    pub fn follows_rows(self) -> bool {
        self.in_place > self.transposed
    }
}

/// Whether a small tile can span all of the `short` side.
pub fn is_narrow(short: Loop<OPERANDS>, long: Loop<OPERANDS>, sizes: [usize; OPERANDS]) -> bool {
    is_short(short.extent, &sizes) && !is_scattered([short, long], sizes, 2 * LINE)
}

/// Whether a side of so many elements is short enough for that.
#[inline(always)]
pub fn is_short(extent: usize, sizes: &[usize; OPERANDS]) -> bool {
    extent <= STREAMS || sizes.iter().all(|size| extent * size < LINE)
}

/// The shortest side of a broad tile, whose transposed operands have elements of this size or more.
pub fn least_side(narrowest: usize) -> usize {
    (SHORTEST_COLUMN_BYTES / narrowest).max(SHORTEST_ROW)
}

/// The operands that have no gaps along this loop.
pub fn running_along(each: Loop<OPERANDS>, sizes: [usize; OPERANDS]) -> impl Iterator<Item = usize> {
    (0..OPERANDS).filter(move |&k| sizes[k] != 0 && each.strides[k] == sizes[k] as isize)
}

/// Whether some operand has runs of under `shortest` bytes, which lie far apart. A third loop
/// usually continues them, and a block can take that loop too.
pub fn is_scattered([along, across]: [Loop<OPERANDS>; 2], sizes: [usize; OPERANDS], shortest: usize) -> bool {
    running_along(along, sizes).any(|k| {
        let bytes = along.extent * sizes[k];
        bytes < shortest && across.strides[k].unsigned_abs() > 2 * bytes
    })
}

/// For each of a matrix's loops: how many elements into a cache line the first operand that runs along it starts, if
/// all its runs start at the same place in a register.
pub fn shifts_in_line(
    [first, second]: [Loop<OPERANDS>; 2],
    start: [isize; OPERANDS],
    origins: &[*mut u8; OPERANDS],
    sizes: [usize; OPERANDS],
) -> [Option<usize>; 2] {
    [[first, second], [second, first]].map(|[along, across]| {
        let k = running_along(along, sizes).find(|&k| across.strides[k] != 0)?;
        let corner = origins[k].wrapping_offset(start[k]);
        across.strides[k].unsigned_abs().is_multiple_of(LINE / 2).then(|| corner.addr() % LINE / sizes[k])
    })
}

/// How many steps back from its element at `corner` the first operand starts a cache line, if it ever does.
pub fn steps_from_line(corner: *mut u8, along: Loop<OPERANDS>) -> Option<usize> {
    let before = |steps: usize| corner.wrapping_offset(along.advance([0; OPERANDS], steps.wrapping_neg())[0]);
    (0..LINE).find(|&steps| before(steps).addr().is_multiple_of(LINE))
}
