//! Running a closure on matrices, with some operands staged in a buffer a tile at a time.
//!
//! Where those are stored transposed, the tiles are small. Reading the sources and writing the result then take
//! turns so quickly that the processor overlaps them. That pays only if a tile needs next to no set-up, so all is
//! planned once. Any other matrix is a single tile, if it fits the buffer.

use arrayvec::ArrayVec;

use super::batch::{Batch, Body, OPERANDS, Stepping};
use super::rows::LARGEST_STAGED;
use super::stage::{Sides, Stage};
use crate::kernel::buffer::buffer;
use crate::kernel::machine::Machine;
use crate::kernel::simd::cache::{LINE, SETS};
use crate::walk::{Access, Loop, Nest, Panel, offsets_at, volume};

pub const BUFFER_BYTES: usize = 48 << 10;

/// Bytes in a small tile, summed over the operands that are stored transposed.
const TILE_BYTES: usize = 8 << 10;

/// A lone matrix of no more elements does not repay the choice of tiles.
const FEW_ELEMENTS: usize = 2048;

/// A processor's prefetcher follows about this many rows at once.
const STREAMS: usize = 32;

/// Rows that are a multiple of this apart share a few sets of the cache, so small tiles do not suit them.
const COLLIDING_BYTES: usize = SETS * LINE / 4;

/// The fewest elements in a row that a small tile is worth, and the fewest bytes in a column.
const SHORTEST_ROW: usize = 16;
const SHORTEST_COLUMN_BYTES: usize = 32;

/// How a loop of `whole` steps is cut into pieces of `usual` steps. A remainder shorter than `least` joins the
/// last piece, so no piece is shorter than that.
#[derive(Clone, Copy)]
struct Pieces {
    whole: usize,
    usual: usize,
    least: usize,
}

impl Pieces {
    fn new(whole: usize, usual: usize, least: usize) -> Self {
        if whole < usual + least { Self::one(whole) } else { Self { whole, usual, least } }
    }

    fn one(whole: usize) -> Self {
        Self { whole, usual: whole, least: whole }
    }

    fn longest(self) -> usize {
        self.whole.min(self.usual + self.least - 1)
    }

    /// Each piece's start and length.
    fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        let piece_at = move |start: usize| match self.whole - start {
            0 => None,
            left => Some((start, if left < self.usual + self.least { left } else { self.usual })),
        };
        core::iter::successors(piece_at(0), move |(start, len)| piece_at(start + len))
    }
}

/// How a matrix is cut into tiles.
struct Tiling {
    /// The tiles' widths, and their heights.
    pieces: [Pieces; 2],
    /// Whether one tile follows another along a row, rather than down a column.
    follows_rows: bool,
}

impl Tiling {
    /// Small tiles, if each operand with gaps in its rows is stored transposed or repeats one value along them.
    /// `None` also if none is transposed, the matrix is narrow, or a transposed source would meet colliding rows.
    fn small(&Panel { row, rows, .. }: &Panel<OPERANDS>, sizes: [usize; OPERANDS]) -> Option<Self> {
        // Bytes for each coordinate, in the operands that are transposed and in those that stay in place.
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
        let stages_dst = row.strides[0] != sizes[0] as isize;
        let collides = |pitch: &isize| *pitch != 0 && pitch.unsigned_abs().is_multiple_of(COLLIDING_BYTES);
        let widest = sizes.into_iter().max()?;
        let is_narrow =
            row.extent < SHORTEST_ROW.max(LINE / widest.max(1)) || rows.extent * narrowest < SHORTEST_COLUMN_BYTES;
        if transposed == 0 || is_narrow || (!stages_dst && row.strides.iter().chain(&rows.strides).any(collides)) {
            return None;
        }

        // One tile follows another along the sources' memory. Where those differ, the greater number of bytes decides.
        let follows_rows = stages_dst || in_place > transposed;
        // A tile is long in the `followed` direction. Its `span` the other way is a cache line or two.
        let span = match (stages_dst, follows_rows) {
            (true, _) => (LINE / narrowest).max(STREAMS),
            (false, true) => (LINE / narrowest).max(STREAMS / 2),
            (false, false) => (2 * LINE / widest).max(STREAMS),
        };
        let ([whole_followed, whole_span], least) = (
            swapped_unless(follows_rows, [row.extent, rows.extent]),
            (SHORTEST_COLUMN_BYTES / narrowest).max(SHORTEST_ROW),
        );
        let span = Pieces::new(whole_span, span.max(least), least);
        let followed = (TILE_BYTES / (transposed * span.usual)).next_power_of_two();
        let followed = Pieces::new(whole_followed, followed.max(if follows_rows { STREAMS } else { least }), least);
        Some(Self { pieces: swapped_unless(follows_rows, [followed, span]), follows_rows })
    }

    /// Calls `visit` with each tile's first column and row, and its sides.
    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut([usize; 2], Sides)) {
        let [followed, span] = swapped_unless(self.follows_rows, self.pieces);
        for (across, breadth) in span.iter() {
            for (along, length) in followed.iter() {
                let order = |pair| swapped_unless(self.follows_rows, pair);
                visit(order([along, across]), order([length, breadth]));
            }
        }
    }
}

fn swapped_unless<T>(keep: bool, [a, b]: [T; 2]) -> [T; 2] {
    if keep { [a, b] } else { [b, a] }
}

/// [`try_run`], on the matrices that the nest's first loop makes with the one at `across`.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says. The nest's offsets count bytes from `origins`.
#[inline(never)] // Keeps the second list of loops out of the frames of other jobs.
pub unsafe fn try_nest(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    access: &[Access],
    nest: &Nest<OPERANDS>,
    across: usize,
) -> bool {
    let mut outer = nest.loops.clone();
    let panel = Panel { start: nest.start, rows: outer.remove(across), row: outer.remove(0) };
    // SAFETY: the panel and the outer loops are those of the nest, and the caller vouches for `access`.
    unsafe { try_run(body, origins, access, &panel, &outer) }
}

/// Runs the closure on the panel at each step of `outer`. Returns false, with nothing done, if small tiles do not
/// suit the job, and it is not a single matrix whose sources alone need staging and fit the buffer.
///
/// # Safety
///
/// That of `apply`: each operand may be used as `access` says. The loops, whose offsets count bytes
/// from `origins`, visit no coordinate twice.
#[inline(never)] // Keeps the buffer out of the frames of smaller jobs.
pub unsafe fn try_run(
    body: &mut Body,
    origins: &[*mut u8; OPERANDS],
    access: &[Access],
    panel: &Panel<OPERANDS>,
    outer: &[Loop<OPERANDS>],
) -> bool {
    let (Panel { start, row, rows }, sizes, machine) = (*panel, body.sizes, Machine::detect().within_caches());
    let is_one_tile = outer.is_empty() && row.extent * rows.extent <= FEW_ELEMENTS;
    let (tiling, is_small) = match if is_one_tile { None } else { Tiling::small(panel, sizes) } {
        Some(tiling) => (tiling, true),
        None if outer.is_empty() && row.extent * rows.extent <= BUFFER_BYTES => {
            (Tiling { pieces: [row.extent, rows.extent].map(Pieces::one), follows_rows: true }, false)
        }
        None => return false,
    };
    let rows_are_whole = tiling.pieces[0].usual == row.extent;

    buffer!(buffer: BUFFER_BYTES);
    let (mut stages, mut used) = (ArrayVec::<(usize, Stage), OPERANDS>::new(), 0);
    let mut batch = Batch { start: *origins, row, rows, stepping: Stepping::Unit };
    for k in (0..access.len()).filter(|&k| row.strides[k] != sizes[k] as isize) {
        let (strides, largest) = ([row.strides[k], rows.strides[k]], tiling.pieces.map(Pieces::longest));
        let mut stage = Stage::new(buffer.wrapping_add(used), sizes[k], strides, largest, rows_are_whole);
        used += stage.bytes(is_small);
        let may_stage = access[k] == Access::Read || (is_small && access[k] != Access::Pinned);
        if !may_stage || !(1..=LARGEST_STAGED).contains(&sizes[k]) || used > BUFFER_BYTES {
            return false;
        }
        if is_small {
            // SAFETY: the stage is whole lines of the buffer, and no piece is shorter than `least`.
            unsafe { stage.prepare(tiling.pieces.map(|pieces| pieces.least), machine) };
        }
        (batch.row.strides[k], batch.rows.strides[k]) = (sizes[k] as isize, stage.pitch);
        stages.push((k, stage));
    }
    let is_one_row = rows_are_whole && batch.row.is_continued_by(&batch.rows);

    // The tile that each stage holds. A broadcast often has the same one again.
    let mut held = [None; OPERANDS];
    for matrix in 0..volume(outer) {
        let start = offsets_at(outer, start, matrix);
        tiling.for_each(|[first_column, first_row], sides @ [width, height]| {
            let offsets = row.advance(rows.advance(start, first_row), first_column);
            let corners: [*mut u8; OPERANDS] = core::array::from_fn(|k| origins[k].wrapping_offset(offsets[k]));
            batch.start = corners;
            for &(k, ref stage) in &stages {
                batch.start[k] = stage.start;
                if access[k] != Access::Write && held[k].replace((corners[k], sides)) != Some((corners[k], sides)) {
                    // SAFETY: the tile is a part of an operand that may be read, and the stage was made for this tiling.
                    unsafe { stage.transfer(corners[k], sides, false, machine) };
                }
            }
            [batch.row.extent, batch.rows.extent] = if is_one_row { [width * height, 1] } else { sides };
            (body.visit)(&batch);
            for (k, stage) in stages.iter().filter(|(k, _)| access[*k] != Access::Read) {
                // SAFETY: the operand may be written, and the closure has written each element of its staged tile.
                unsafe { stage.transfer(corners[*k], sides, true, machine) };
            }
        });
    }
    true
}
