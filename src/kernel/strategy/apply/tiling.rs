//! Cutting a matrix into small tiles, where it has a short side or some of its operands are stored transposed.
//!
//! The sizes here were tuned by measurement. Halving or doubling one costs up to a quarter.

use super::batch::{MOVING, OPERANDS};
use super::pieces::Pieces;
use super::rows::{LONG_ROW, moving};
use super::shapes::{
    Crossing, SHORTEST_COLUMN_BYTES, is_narrow, is_scattered, least_side, running_along, shifts_in_line,
    steps_from_line,
};
use super::stage::Sides;
use super::turning;
use crate::kernel::machine::Machine;
use crate::kernel::simd::bands::BandKernel;
use crate::kernel::simd::cache::{LINE, LONG_RUN, WAYS, is_spread};
use crate::kernel::simd::prefetch::STREAMS;
use crate::kernel::simd::records::MIN_ROW_BYTES;
use crate::walk::{Access, Loop, Panel};

/// Bytes in a narrow tile, summed over the operands that go through a buffer.
const TILE_BYTES: usize = 8 << 10;
/// The same for colliding rows. Long runs of several operands can make a tile larger still, and too large to be taken.
const LARGE_TILE_BYTES: usize = 32 << 10;

/// The most bytes that a tile has of each row, if those are prefetched from main memory.
const PREFETCHED_RUN: usize = 4 << 10;
/// Otherwise it has about this many of all its rows together. The processor then stays ahead on each of them at once.
const FAR_TILE_BYTES: usize = 3 << 10;

/// Tiles follow one another for about this many steps, each of which may lead to another page. Those pages are
/// then used again while the processor still knows their addresses.
const STRIP_STEPS: usize = 1536;

/// The same for streamed tiles of a broad matrix, which follow one another down a column.
const STREAMED_STRIP: usize = 512;

/// The fewest bytes that such a tile usually has in each run of an operand.
const STREAMED_RUN: usize = 4 * LINE;

/// The rows in a band of such a tile, where a lower one is slow: if rows collide, or the processor has few lines under way.
const TALL_BAND: usize = 32;

/// How a matrix is cut into tiles.
pub struct Tiling {
    /// The tiles' widths, and their heights.
    pub pieces: [Pieces; 2],
    /// Whether one tile follows another along a row, rather than down a column.
    follows_rows: bool,
    /// For about how many steps they do.
    strip: usize,
    pub kind: Kind,
    /// A tile is staged in bands of about so many rows.
    band: usize,
    /// Where the results are streamed, a cache line of them: so many columns before a tile may be staged with it.
    pub margin: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A tile is a few cache lines or more each way.
    Broad,
    /// A tile has a piece of each of a few rows, such as colour planes.
    FewRows,
    /// A tile has many whole rows, such as pixels. They are joined into one.
    ShortRows,
}

/// Where a closure gets the long rows of a narrow matrix from.
#[derive(Clone, Copy, PartialEq)]
pub enum Supply {
    Caches,
    /// Main memory, as the processor fetches it by itself.
    Memory,
    /// Main memory, by prefetches further along each row.
    Prefetches,
}

impl Kind {
    /// Which of a narrow tile's [`Sides`] is long.
    pub fn long_side(self) -> Option<usize> {
        match self {
            Self::FewRows => Some(0),
            Self::ShortRows => Some(1),
            Self::Broad => None,
        }
    }

    /// The operands that go through a buffer: those with gaps in the closure's rows, unless it `may_hold` them still.
    pub fn staged(
        self,
        &Panel { row, rows, .. }: &Panel<OPERANDS>,
        sizes: [usize; OPERANDS],
        may_hold: bool,
    ) -> impl Iterator<Item = usize> {
        let joins_rows = self == Self::ShortRows;
        let moving = if may_hold { moving(&[row, rows][..1 + usize::from(joins_rows)], sizes[0]) } else { OPERANDS };
        (0..moving).filter(move |&k| {
            let unit = sizes[k] as isize;
            row.strides[k] != unit || (joins_rows && rows.strides[k] != unit * row.extent as isize)
        })
    }
}

impl Tiling {
    pub fn new(kind: Kind, pieces: [Pieces; 2], follows_rows: bool) -> Self {
        Self { pieces, follows_rows, strip: STRIP_STEPS, kind, band: pieces[1].longest(), margin: None }
    }

    /// Tiles that cut the `long` side of a narrow matrix, and have all of its other one.
    fn spanning(kind: Kind, long: Pieces, short: usize) -> Self {
        let follows_rows = kind == Kind::FewRows;
        Self::new(kind, swapped_unless(follows_rows, [long, Pieces::one(short)]), follows_rows)
    }

    /// Tiles of a few lines each way, if the matrix has a [`Crossing`]. A job `is_far` if it is large enough to be prefetched.
    pub fn broad(
        &Panel { start, row, rows }: &Panel<OPERANDS>,
        origins: &[*mut u8; OPERANDS],
        sizes: [usize; OPERANDS],
        first_access: Access,
        machine: &Machine,
        is_far: bool,
    ) -> Option<Self> {
        let crossing @ Crossing { transposed, narrowest, .. } = Crossing::of([row, rows], sizes)?;
        let turns = first_access == Access::Write && row.strides[0] != sizes[0] as isize && transposed == sizes[0];
        let turned = if turns { turning::sides(sizes[0], rows.extent, row.strides[0], machine) } else { None };
        let [width, height] = turned.unwrap_or_else(|| broad_sides([row, rows], sizes, crossing, machine, is_far));
        let [across, down] = shifts_in_line([row, rows], start, origins, sizes);
        let pieces = [
            Pieces::new(row.extent, width, least_side(narrowest), across),
            Pieces::new(rows.extent, height, SHORTEST_COLUMN_BYTES / narrowest, down),
        ];
        Some(Self::new(Kind::Broad, pieces, crossing.follows_rows()))
    }

    /// Tiles for results that are streamed by the line. Each has a line of them or more along its rows, or down its
    /// columns if those rows are short and so are joined.
    pub fn streamed(
        panel @ &Panel { start, row, rows }: &Panel<OPERANDS>,
        origins: &[*mut u8; OPERANDS],
        sizes: [usize; OPERANDS],
        machine: &Machine,
    ) -> Option<Self> {
        let margin = LINE / sizes[0];
        let has_long_rows = row.extent * sizes[0] >= 2 * LONG_RUN;
        let kind = match has_long_rows {
            false => Kind::ShortRows,
            true if is_narrow(rows, row, sizes) => Kind::FewRows,
            true => {
                return Self::streamed_squares(panel, origins, sizes, machine)
                    .map(|tiling| Self { margin: Some(margin), ..tiling });
            }
        };
        let [long, short] = swapped_unless(has_long_rows, [row, rows]);
        let staged = || kind.staged(panel, sizes, false).map(|k| sizes[k]);
        let (narrowest, steps_in) = (staged().min()?.max(1), |room: usize, size: usize| room / size / short.extent);
        let least = (if short.extent <= STREAMS { MIN_ROW_BYTES } else { LINE } / narrowest).max(margin);
        // All of a tile stays near, unless that would leave a transposed source with short runs.
        let moving = (0..OPERANDS).filter(|&k| !has_long_rows || k < MOVING || row.strides[k] != 0).map(|k| sizes[k]);
        let near = steps_in(LARGE_TILE_BYTES << u32::from(has_long_rows), moving.sum());
        let run = (STREAMED_RUN / narrowest).min(steps_in(LARGE_TILE_BYTES, staged().sum::<usize>().max(1)));
        let usual = (1 << near.max(run).max(1).ilog2()).max(least.next_power_of_two());
        let shift = steps_from_line(origins[0].wrapping_offset(start[0]), long);
        let pieces = Pieces::new(long.extent, usual, least, shift);
        (long.extent >= least).then(|| Self { margin: Some(margin), ..Self::spanning(kind, pieces, short.extent) })
    }

    /// The same for a matrix with a [`Crossing`], and long runs on both sides.
    fn streamed_squares(
        &Panel { start, row, rows }: &Panel<OPERANDS>,
        origins: &[*mut u8; OPERANDS],
        sizes: [usize; OPERANDS],
        machine: &Machine,
    ) -> Option<Self> {
        let Crossing { transposed, narrowest, .. } = Crossing::of([row, rows], sizes)?;
        if is_scattered([rows, row], sizes, LONG_RUN) {
            return None;
        }
        let least = [least_side(narrowest).max(LINE / sizes[0]), SHORTEST_COLUMN_BYTES / narrowest];
        let side = (STREAMED_RUN / narrowest.min(sizes[0])).min(LONG_RUN / sizes[0]).max(LONG_ROW);
        let columns_adjoin = !is_scattered([rows, row], sizes, usize::MAX);
        let fitting = LARGE_TILE_BYTES / transposed / rows.extent;
        let ([width, height], band) = if columns_adjoin && fitting >= (2 * least[0]).max(STREAMED_RUN / sizes[0]) {
            // The columns are short, so whole ones are read at a time.
            ([side.min(1 << fitting.ilog2()), rows.extent], rows.extent)
        } else {
            let collides = row.strides.iter().any(|&pitch| !is_spread(pitch, WAYS));
            let band = match (collides, machine.has_deep_queues) {
                (true, _) => (2 * LINE / narrowest).clamp(TALL_BAND, 2 * TALL_BAND),
                (false, false) => TALL_BAND,
                (false, true) => least_side(narrowest),
            };
            // A band of several sources is narrower, and so still fits the buffer with its margin.
            let fitting = (2 * TILE_BYTES / (band * transposed)).next_power_of_two();
            ([side.min(fitting.max(LONG_ROW)); 2], band)
        };
        let [across, down] = shifts_in_line([row, rows], start, origins, sizes);
        let pieces =
            [Pieces::new(row.extent, width, least[0], across), Pieces::new(rows.extent, height, least[1], down)];
        Some(Self { strip: STREAMED_STRIP, band, ..Self::new(Kind::Broad, pieces, false) })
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
        Self::new(Kind::Broad, pieces, !follow_source)
    }

    /// Small tiles that span all of a short side, if there is one and the other is long. Where a few long rows come from
    /// main memory, they take turns more often.
    pub fn narrow(
        panel @ &Panel { start, row, rows }: &Panel<OPERANDS>,
        origins: &[*mut u8; OPERANDS],
        sizes: [usize; OPERANDS],
        supply: Supply,
    ) -> Option<Self> {
        let ([long, short], kind) =
            if row.extent > rows.extent { ([row, rows], Kind::FewRows) } else { ([rows, row], Kind::ShortRows) };
        if !is_narrow(short, long, sizes) {
            return None;
        }
        let staged = || kind.staged(panel, sizes, true).map(|k| sizes[k]);
        let least = MIN_ROW_BYTES.checked_div(staged().min()?)?.max(1);
        let most = match supply {
            Supply::Caches => usize::MAX,
            Supply::Memory => FAR_TILE_BYTES / sizes.into_iter().max()? / short.extent,
            Supply::Prefetches => PREFETCHED_RUN / sizes.into_iter().max()?,
        };
        let usual = (TILE_BYTES / staged().sum::<usize>() / short.extent).min(most).max(least).next_power_of_two();
        if long.extent < least.max(usual / 2) {
            return None;
        }
        let shift =
            if long.extent > usual { steps_from_line(origins[0].wrapping_offset(start[0]), long) } else { None };
        Some(Self::spanning(kind, Pieces::new(long.extent, usual, least, shift), short.extent))
    }

    /// Whether the results are streamed. The closure then writes them in place, and needs every source in rows.
    pub fn is_streamed(&self) -> bool {
        self.margin.is_some()
    }

    /// How often a stage repeats a later source's one value for a row, if not all along the tile.
    pub fn repeated_width(&self) -> Option<usize> {
        self.margin.filter(|_| self.kind != Kind::ShortRows)
    }

    /// The bands of a tile with so many rows.
    pub fn bands(&self, height: usize) -> Pieces {
        Pieces::new(height, self.band, self.pieces[1].least, None)
    }

    /// The longest sides that a stage must hold.
    pub fn largest_staged(&self) -> Sides {
        let [widths, heights] = self.pieces;
        let margin = self.margin.filter(|_| !widths.is_one()).unwrap_or(0);
        [margin + widths.longest(), heights.longest().min(self.band + heights.least - 1)]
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

/// The usual sides of the tiles for [`Tiling::broad`].
fn broad_sides(
    [row, rows]: [Loop<OPERANDS>; 2],
    sizes: [usize; OPERANDS],
    crossing @ Crossing { transposed, in_place, narrowest }: Crossing,
    machine: &Machine,
    is_far: bool,
) -> Sides {
    let [columns_collide, rows_collide] =
        [row, rows].map(|each| each.strides.iter().any(|&pitch| !is_spread(pitch, 2 * WAYS)));
    let widens = row.strides[0] == sizes[0] as isize && sizes[0] > transposed;
    if widens && (columns_collide || rows_collide) {
        // The results are most of the traffic, so they alone get long runs.
        return [(LONG_RUN / sizes[0]).max(least_side(narrowest)), (2 * LINE / narrowest).max(LONG_ROW)];
    }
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
    if !is_far || columns_collide || rows_collide {
        return [width, height];
    }
    // From further away, the rows that tiles follow need longer runs. And short elements have many rows in a tile, so it
    // is faster to prefetch less of each at once.
    let is_wide = crossing.follows_rows() && !is_whole;
    [width << u32::from(is_wide), (height >> u32::from(is_wide || narrowest <= 2)).max(line)]
}

fn swapped_unless<T>(keep: bool, [a, b]: [T; 2]) -> [T; 2] {
    if keep { [a, b] } else { [b, a] }
}
