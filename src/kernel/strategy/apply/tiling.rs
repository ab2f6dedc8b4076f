//! Cutting a matrix into small tiles, where it has a short side or some of its operands are stored transposed.
//!
//! The sizes here were tuned by measurement. Halving or doubling one costs up to a quarter.

use super::batch::OPERANDS;
use super::pieces::Pieces;
use super::rows::{LARGEST_STAGED, LONG_ROW, moving};
use super::stage::Sides;
use crate::kernel::machine::Machine;
use crate::kernel::simd::bands::BandKernel;
use crate::kernel::simd::cache::{LINE, LONG_RUN, WAYS, is_spread};
use crate::kernel::simd::records::MIN_ROW_BYTES;
use crate::walk::{Loop, Panel};

/// Bytes in a narrow tile, summed over the operands that go through a buffer.
const TILE_BYTES: usize = 8 << 10;
/// The same for colliding rows. Long runs of several operands can make a tile larger still, and too large to be taken.
const LARGE_TILE_BYTES: usize = 32 << 10;

/// The most bytes that a tile has of each row, if those come from main memory.
const PREFETCHED_RUN: usize = 4 << 10;

/// A processor's prefetcher follows about this many rows at once.
const STREAMS: usize = 32;

/// The fewest elements in a row that a tile is worth, and the fewest bytes in a column.
const SHORTEST_ROW: usize = 16;
const SHORTEST_COLUMN_BYTES: usize = 32;

/// Tiles follow one another for about this many steps, each of which may lead to another page. Those pages are
/// then used again while the processor still knows their addresses.
const STRIP_STEPS: usize = 1536;

/// The most rows that a streamed tile usually has.
pub const STREAMED_HEIGHT: usize = 64;

/// How a matrix is cut into tiles.
pub struct Tiling {
    /// The tiles' widths, and their heights.
    pub pieces: [Pieces; 2],
    /// Whether one tile follows another along a row, rather than down a column.
    follows_rows: bool,
    /// For about how many steps they do.
    strip: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The matrix is one tile.
    Whole,
    /// A tile is a few cache lines or more each way.
    Broad,
    /// A tile has a piece of each of a few rows, such as colour planes.
    FewRows,
    /// A tile has many whole rows, such as pixels. They are joined into one.
    ShortRows,
}

impl Kind {
    /// Which of a narrow tile's [`Sides`] is long.
    pub fn long_side(self) -> Option<usize> {
        match self {
            Self::FewRows => Some(0),
            Self::ShortRows => Some(1),
            Self::Whole | Self::Broad => None,
        }
    }

    /// The operands that go through a buffer: those with gaps in the closure's rows, unless it holds them still.
    pub fn staged(
        self,
        &Panel { row, rows, .. }: &Panel<OPERANDS>,
        sizes: [usize; OPERANDS],
    ) -> impl Iterator<Item = usize> {
        let joins_rows = self == Self::ShortRows;
        let moving = moving(&[row, rows][..1 + usize::from(joins_rows)], sizes[0]);
        (0..moving).filter(move |&k| {
            let unit = sizes[k] as isize;
            row.strides[k] != unit || (joins_rows && rows.strides[k] != unit * row.extent as isize)
        })
    }
}

impl Tiling {
    pub fn whole(panel: &Panel<OPERANDS>) -> Self {
        Self {
            pieces: [panel.row.extent, panel.rows.extent].map(Pieces::one),
            follows_rows: true,
            strip: STRIP_STEPS,
            kind: Kind::Whole,
        }
    }

    /// Nearly square tiles, if the matrix has a [`Crossing`].
    pub fn broad(
        &Panel { start, row, rows }: &Panel<OPERANDS>,
        origins: &[*mut u8; OPERANDS],
        sizes: [usize; OPERANDS],
        machine: &Machine,
    ) -> Option<Self> {
        let Crossing { transposed, in_place, narrowest } = Crossing::of([row, rows], sizes)?;
        let [columns_collide, rows_collide] =
            [row, rows].map(|each| each.strides.iter().any(|&pitch| !is_spread(pitch, 2 * WAYS)));
        // Rows that evict one another are fast only in long runs. Others are fastest if all of a tile stays near.
        let elements = if columns_collide || rows_collide {
            LARGE_TILE_BYTES / transposed.max(2)
        } else {
            (machine.near_bytes / 3 * 2).clamp(TILE_BYTES, LARGE_TILE_BYTES) / (transposed + in_place)
        };
        let smallest = running_along(row, sizes).map(|k| sizes[k]).fold(narrowest, usize::min);
        let (bits, line) = (elements.max(1).ilog2(), LINE / narrowest);
        // A side that collides alone gets few rows.
        let (width, least_height) = match (rows_collide, columns_collide) {
            (true, false) => ((LONG_RUN / smallest).min((1 << bits) / line), line),
            (false, true) => (LONG_ROW, 2 * line),
            _ => (1 << bits.div_ceil(2), 2 * line),
        };
        let width = width.max(2 * LINE / smallest).max(least_side(narrowest));
        // Whole rows often adjoin, and the closure then takes them as one.
        let is_whole = row.extent <= 2 * width && !columns_collide;
        let (width, least_height) = if is_whole { (row.extent, line) } else { (width, least_height) };
        let height = ((1 << bits) / width.next_power_of_two()).max(least_height);

        let [across, down] = shifts_in_line([row, rows], start, origins, sizes);
        let pieces = [
            Pieces::new(row.extent, width, least_side(narrowest), across),
            Pieces::new(rows.extent, height, SHORTEST_COLUMN_BYTES / narrowest, down),
        ];
        // One tile follows another along the greater number of bytes.
        Some(Self { pieces, follows_rows: in_place > transposed, strip: STRIP_STEPS, kind: Kind::Broad })
    }

    /// Tiles for a streamed destination, if the matrix has a [`Crossing`] and long runs on both sides. They follow one
    /// another down a column, for `strip` rows.
    pub fn streamed(
        &Panel { start, row, rows }: &Panel<OPERANDS>,
        origins: &[*mut u8; OPERANDS],
        sizes: [usize; OPERANDS],
        strip: usize,
    ) -> Option<Self> {
        let Crossing { transposed, narrowest, .. } = Crossing::of([row, rows], sizes)?;
        if row.extent * sizes[0] < 2 * LONG_RUN || is_scattered([rows, row], sizes, LONG_RUN) {
            return None;
        }
        // A tile writes a run of each row, unless it would then be too low to read much of each source's lines.
        let (elements, least) = ((2 * TILE_BYTES / transposed).next_power_of_two(), least_side(narrowest));
        let lowest = (LINE / narrowest).max(2 * SHORTEST_ROW);
        let width = (LONG_RUN / sizes[0]).next_power_of_two().min(elements / lowest).max(least);
        let height = (elements / width).clamp(least, STREAMED_HEIGHT);
        let height = if rows.extent <= 2 * height { rows.extent } else { height };

        let [across, down] = shifts_in_line([row, rows], start, origins, sizes);
        let pieces = [Pieces::new(row.extent, width, least, across), Pieces::new(rows.extent, height, least, down)];
        Some(Self { pieces, follows_rows: false, strip, kind: Kind::Broad })
    }

    /// The kernel's patches, for a matrix with a band's rows or more each way. They follow the first operand's memory,
    /// unless they are to `follow_source`.
    pub fn patches(
        &Panel { start, row, rows }: &Panel<OPERANDS>,
        origins: &[*mut u8; OPERANDS],
        sizes: [usize; OPERANDS],
        &BandKernel { side, usual: [width, height], .. }: &BandKernel,
        follow_source: bool,
    ) -> Self {
        let [across, down] = shifts_in_line([row, rows], start, origins, sizes);
        let pieces = [Pieces::new(row.extent, width, side, across), Pieces::new(rows.extent, height, side, down)];
        Self { pieces, follows_rows: !follow_source, strip: STRIP_STEPS, kind: Kind::Broad }
    }

    /// Small tiles that span all of a short side, if there is one and the other is long. Where a few long rows are
    /// prefetched, they take turns more often.
    pub fn narrow(
        panel @ &Panel { start, row, rows }: &Panel<OPERANDS>,
        origins: &[*mut u8; OPERANDS],
        sizes: [usize; OPERANDS],
        is_prefetched: bool,
    ) -> Option<Self> {
        let follows_rows = row.extent > rows.extent;
        let ([long, short], kind) =
            if follows_rows { ([row, rows], Kind::FewRows) } else { ([rows, row], Kind::ShortRows) };
        let is_short = short.extent <= STREAMS || short.extent * sizes.into_iter().max()? < LINE;
        if !is_short || is_scattered([short, long], sizes, 2 * LINE) {
            return None;
        }
        let staged = || kind.staged(panel, sizes).map(|k| sizes[k]);
        let least = MIN_ROW_BYTES.checked_div(staged().min()?)?.max(1);
        let most = if is_prefetched { PREFETCHED_RUN / sizes.into_iter().max()? } else { usize::MAX };
        let usual = (TILE_BYTES / staged().sum::<usize>() / short.extent).min(most).max(least).next_power_of_two();
        if long.extent < least.max(usual / 2) {
            return None;
        }
        // The cuts fall between the destination's cache lines, where they can.
        let before = |steps: usize| long.advance(start, steps.wrapping_neg())[0];
        let aligns = |&steps: &usize| origins[0].wrapping_offset(before(steps)).addr().is_multiple_of(LINE);
        let shift = if long.extent > usual { (0..LINE).find(aligns) } else { None };
        let pieces = [Pieces::new(long.extent, usual, least, shift), Pieces::one(short.extent)];
        Some(Self { pieces: swapped_unless(follows_rows, pieces), follows_rows, strip: STRIP_STEPS, kind })
    }

    /// Calls `visit` with each tile's first column and row, and its sides.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut([usize; 2], Sides)) {
        let [followed, span] = swapped_unless(self.follows_rows, self.pieces);
        let (mut rest, strip) = (followed.iter(), self.strip.div_ceil(followed.usual));
        loop {
            for (across, breadth) in span.iter() {
                for (along, length) in rest.clone().take(strip) {
                    let order = |pair| swapped_unless(self.follows_rows, pair);
                    visit(order([along, across]), order([length, breadth]));
                }
            }
            if rest.nth(strip - 1).is_none() {
                return;
            }
        }
    }
}

/// The element sizes of a matrix that has transposed operands.
struct Crossing {
    /// Bytes for each coordinate, in the operands that are transposed and in those that stay in place.
    transposed: usize,
    in_place: usize,
    /// The smallest size among the transposed operands.
    narrowest: usize,
}

impl Crossing {
    /// `None` unless each operand with gaps in its rows is stored transposed or repeats one value along them. `None`
    /// also if none is transposed, or the matrix is narrow or scattered.
    #[inline]
    fn of([row, rows]: [Loop<OPERANDS>; 2], sizes: [usize; OPERANDS]) -> Option<Self> {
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
        let is_narrow =
            row.extent < SHORTEST_ROW.max(LINE / widest.max(1)) || rows.extent * narrowest < SHORTEST_COLUMN_BYTES;
        if transposed == 0
            || is_narrow
            || is_scattered([row, rows], sizes, 2 * LINE)
            || is_scattered([rows, row], sizes, LINE)
        {
            return None;
        }
        Some(Self { transposed, in_place, narrowest })
    }
}

/// The shortest side of a broad tile, whose transposed operands have elements of this size or more.
fn least_side(narrowest: usize) -> usize {
    (SHORTEST_COLUMN_BYTES / narrowest).max(SHORTEST_ROW)
}

/// The operands that have no gaps along this loop.
fn running_along(each: Loop<OPERANDS>, sizes: [usize; OPERANDS]) -> impl Iterator<Item = usize> {
    (0..OPERANDS).filter(move |&k| sizes[k] != 0 && each.strides[k] == sizes[k] as isize)
}

/// Whether some operand has runs of under `shortest` bytes, which lie far apart. A third loop
/// usually continues them, and a block can take that loop too.
fn is_scattered([along, across]: [Loop<OPERANDS>; 2], sizes: [usize; OPERANDS], shortest: usize) -> bool {
    running_along(along, sizes).any(|k| {
        let bytes = along.extent * sizes[k];
        bytes < shortest && across.strides[k].unsigned_abs() > 2 * bytes
    })
}

/// For each of a matrix's loops: how many elements into a cache line the first operand that runs along it starts, if
/// all its runs start at the same place in a register.
fn shifts_in_line(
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

fn swapped_unless<T>(keep: bool, [a, b]: [T; 2]) -> [T; 2] {
    if keep { [a, b] } else { [b, a] }
}
