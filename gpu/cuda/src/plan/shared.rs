//! Laying a tile out in shared memory, so that a warp's words lie in different banks on both sides.

use super::tile::order;
use strida::__gpu::Loop;
use strida_kernels::loops::{Divisor, Loops};
use strida_kernels::tiled::{Direction, GridStep, LANES, Plan, RowStep, Side, VECTOR, square};

/// The shared memory that a launch may have without opting in to more.
const MOST_BYTES: usize = 48 << 10;
/// Memory is read in sectors of this many bytes, so a shorter gap in the source costs nothing to load.
const SECTOR: usize = 32;
const BANKS: usize = 32;
const BANK_BYTES: usize = 4;
const VECTOR_BYTES: usize = VECTOR as usize;

/// A plan without its grid: how one tile lies in shared memory.
pub struct Staging {
    sides: [Side; 2],
    directions: [Direction; 2],
    patches: [u32; 2],
    pub first_word: u32,
    pub bytes: u32,
}

impl Staging {
    pub fn plan(self, grid: Loops<GridStep, 12>, source_end: u64) -> Plan {
        let Self { sides, directions, patches: [across, down], first_word, .. } = self;
        Plan {
            grid,
            sides,
            directions,
            patches_across: Divisor::new(across),
            patches: across * down,
            first_word,
            source_end,
        }
    }
}

/// One side of a tile, as runs.
struct Runs {
    side: usize,
    bytes: usize,
    first_word: usize,
    /// The loops that lead from run to run.
    rows: Vec<usize>,
    /// Whether every run of every tile starts at a multiple of 16 bytes.
    is_aligned: bool,
}

impl Runs {
    fn of(tile: &[Loop<2>], side: usize, origin: u64, word: usize, all_aligned: impl Fn(usize) -> bool) -> Self {
        let (mut bytes, mut first_word, mut rows) = (word, 0, Vec::new());
        for k in order(tile, side).into_iter().filter(|&k| tile[k].extent > 1 && tile[k].strides[side] != 0) {
            let (stride, steps) = (tile[k].strides[side], tile[k].extent - 1);
            let continues = if side == 0 { stride == bytes as isize } else { stride.unsigned_abs() <= bytes + SECTOR };
            if continues && rows.is_empty() {
                bytes += steps * stride.unsigned_abs();
                first_word += steps * stride.min(0).unsigned_abs();
            } else {
                rows.push(k);
            }
        }
        let starts =
            rows.iter().map(|&k| tile[k].strides[side] as usize).chain([(origin as usize).wrapping_sub(first_word)]);
        let is_aligned = all_aligned(side) && { starts }.all(|start| start.is_multiple_of(VECTOR_BYTES));
        Self { side, bytes, first_word, rows, is_aligned }
    }

    fn vectors(&self) -> usize {
        (self.bytes + if self.is_aligned { 0 } else { VECTOR_BYTES - 1 }).div_ceil(VECTOR_BYTES)
    }

    /// Each loop's stride in shared memory, and the bytes of them all, with `padding` vectors after each run.
    fn lay_out(&self, tile: &[Loop<2>], padding: usize) -> (Vec<isize>, usize) {
        let mut strides: Vec<_> = tile.iter().map(|each| each.strides[self.side]).collect();
        // The source's runs arrive in whole vectors, which must not meet.
        let spill = if self.is_aligned || self.side == 0 { 0 } else { VECTOR_BYTES - 1 };
        let mut bytes = self.bytes + spill + padding * VECTOR_BYTES;
        for &k in &self.rows {
            let pitch = bytes + (strides[k] as usize).wrapping_sub(bytes) % VECTOR_BYTES;
            (strides[k], bytes) = (pitch as isize, pitch * tile[k].extent);
        }
        (strides, bytes.next_multiple_of(VECTOR_BYTES) + if self.is_aligned { 0 } else { 2 * VECTOR_BYTES })
    }
}

/// A part of one of the tile's loops: `extent` steps, each of `scale` of that loop's.
#[derive(Clone, Copy)]
struct Part {
    of: usize,
    extent: usize,
    scale: usize,
}

/// Deals the loops out to two directions of about one size. The first has those that are fastest in the
/// source, and the other has the rest in the destination's order.
fn directions(tile: &[Loop<2>]) -> [Vec<Part>; 2] {
    let size: usize = tile.iter().map(|each| each.extent).product();
    let (mut taken, mut so_far) = (vec![1; tile.len()], 1);
    let by_source = order(tile, 1);
    for &k in &by_source {
        let extent = tile[k].extent;
        let factors = (0..=extent.trailing_zeros()).flat_map(|bits| [1 << bits, extent >> bits]);
        taken[k] = factors.min_by_key(|factor| (so_far * factor).max(size / so_far / factor)).unwrap_or(1);
        so_far *= taken[k];
        if taken[k] < extent {
            break;
        }
    }
    let first = by_source.into_iter().map(|of| Part { of, extent: taken[of], scale: 1 });
    let rest = (0..tile.len()).map(|of| Part { of, extent: tile[of].extent / taken[of], scale: taken[of] });
    [first.filter(|part| part.extent > 1).collect(), rest.filter(|part| part.extent > 1).collect()]
}

fn size(direction: &[Part]) -> usize {
    direction.iter().map(|part| part.extent).product()
}

/// How many turns at the banks a warp needs to access one word a lane, which grows with bank
/// conflicts. It has `1 << lane_bits` lanes along the first direction.
fn turns(directions: &[Vec<Part>; 2], lane_bits: u32, strides: &[isize], word: usize) -> usize {
    let offsets = |direction: &[Part], count: usize| {
        let (mut offsets, mut len) = ([0; LANES as usize], 1);
        for part in direction {
            let longer = count.min(len * part.extent);
            for index in len..longer {
                offsets[index] = offsets[index - len] + strides[part.of] * part.scale as isize;
            }
            len = longer;
        }
        offsets
    };
    let (xs, ys) = (offsets(&directions[0], 1 << lane_bits), offsets(&directions[1], LANES as usize >> lane_bits));
    let unit = word.max(BANK_BYTES);
    let mut units: [isize; LANES as usize] =
        std::array::from_fn(|lane| (xs[lane & ((1 << lane_bits) - 1)] + ys[lane >> lane_bits]) >> unit.ilog2());
    // Wide words go in several passes, each as wide as the banks. Lanes that want the same unit share a turn.
    let together = BANKS * BANK_BYTES / unit;
    let turns_of = |units: &mut [isize]| {
        let mut counts = [0; BANKS];
        units.sort_unstable();
        units.chunk_by(|a, b| a == b).for_each(|same| counts[same[0] as usize & (together - 1)] += 1);
        counts.into_iter().max().unwrap_or(0)
    };
    units.chunks_mut(together).map(turns_of).sum()
}

/// The staging of a tile, if it fits. `all_aligned` says whether each tile of a side starts a
/// multiple of 16 bytes from that side's origin.
pub fn stage(tile: &[Loop<2>], origins: [u64; 2], word: usize, all_aligned: impl Fn(usize) -> bool) -> Option<Staging> {
    let (runs, directions) =
        ([0, 1].map(|side| Runs::of(tile, side, origins[side], word, &all_aligned)), directions(tile));
    let patches = |lane_bits: u32| {
        let lanes = [1 << lane_bits, LANES as usize >> lane_bits];
        [0, 1].map(|k| size(&directions[k]).div_ceil(lanes[k] * square(word)))
    };
    let fewest_turns = word.div_ceil(BANK_BYTES);
    let best_padding = |runs: &Runs, lane_bits| {
        let mut best = (usize::MAX, 0);
        // Padding may add a quarter to a run, or one vector to a short one.
        let most = if runs.rows.is_empty() { 0 } else { (runs.bytes / 4 / VECTOR_BYTES).clamp(1, 7) };
        for padding in 0..=most {
            if best.0 > fewest_turns {
                best = best.min((turns(&directions, lane_bits, &runs.lay_out(tile, padding).0, word), padding));
            }
        }
        best
    };
    let mut best = (usize::MAX, 0, [0; 2]);
    for lane_bits in [3, 2, 4, 1, 5, 0] {
        let count: usize = patches(lane_bits).iter().product();
        if count * 2 * fewest_turns < best.0 {
            let [dst, src] = runs.each_ref().map(|runs| best_padding(runs, lane_bits));
            best = best.min((count * (dst.0 + src.0), lane_bits, [dst.1, src.1]));
        }
    }
    let (_, lane_bits, paddings) = best;

    let mut bytes = 0;
    let mut allot = |more: usize| {
        bytes += more.next_multiple_of(VECTOR_BYTES);
        (bytes <= MOST_BYTES).then(|| (bytes - more.next_multiple_of(VECTOR_BYTES)) as u32)
    };
    let laid_out = [0, 1].map(|side| runs[side].lay_out(tile, paddings[side]));
    let [dst, src] = [0, 1].map(|side| {
        let (runs, (strides, bytes)) = (&runs[side], &laid_out[side]);
        let step = |k: usize| RowStep { global: tile[k].strides[side] as i64, shared: strides[k] as u32 };
        let (start, rows) = (allot(*bytes)?, Loops::new(runs.rows.iter().map(|&k| (tile[k].extent, step(k))))?);
        let vectors = Divisor::new(runs.vectors() as u32);
        Some(Side { rows, run: runs.bytes as u32, vectors, all_vectors: vectors.value * rows.size(), start })
    });
    let [x, y] = [(0, lane_bits), (1, LANES.ilog2() - lane_bits)].map(|(k, bits)| {
        let places =
            |part: &Part| ((laid_out[1].0[part.of] + (laid_out[0].0[part.of] << 16)) * part.scale as isize) as u32;
        let loops = Loops::new(directions[k].iter().map(|part| (part.extent, places(part))))?;
        let entries = (patches(lane_bits)[k] * square(word)) << bits;
        Some(Direction {
            loops,
            size: loops.size(),
            lane_bits: bits,
            entries: entries as u32,
            table: allot(4 * entries)?,
        })
    });
    let (patches, first_word) = (patches(lane_bits).map(|count| count as u32), runs[1].first_word as u32);
    Some(Staging { sides: [dst?, src?], directions: [x?, y?], patches, first_word, bytes: bytes as u32 })
}
