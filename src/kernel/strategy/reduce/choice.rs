//! Choosing a reduction's way, by an estimate of the time that each would take.
//!
//! Times are in cycles. Their factors were fitted to choose well for 2,400 random jobs on Zen 5, each run in every way.
//! Those for the windows of a pooling, and for the calls of halving, were fitted on Zen 3.
//! A poor estimate costs only time, but the list of ways to choose from is what makes a plan sound.

use super::cascade::{Cascade, RADIX};
use super::halving::Parts;
use super::one_by_one;
use super::reducer::{LONG_ROW, MOST_FIELDS, PIECE, ROWS_IN_TURNS, SHORT_ROW, lanes_for};
use super::tile::is_halved;
use super::way::{MOST_ROWS, STAGED_BYTES, Way, addends, is_kept};
use crate::kernel::machine::Machine;
use crate::kernel::operand::Memory;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::vector::{LANE, REGISTER};
use crate::walk::{Loop, footprint, is_broadcast, volume};

/// The time to call the reducer, to move on to a block and its level of totals, and to plan a copy.
const CALL: f32 = 40.0;
const BLOCK: f32 = 160.0;
const PLAN: f32 = 1000.0;

/// The wait for a row that does not continue the one before, from beyond the core's own caches. It was measured on Zen 3,
/// and is left out where the queues are deep, since the other factors were fitted there without it.
const JUMP: f32 = 32.0;

/// A block that is added one by one is read in any order. With so many elements, the lines that they share stay in the nearest cache.
const ONE_BY_ONE_ROOM: usize = 2048;

/// How a block gets to the reducer.
#[derive(Clone, Copy)]
pub enum Route {
    InPlace(Way),
    /// It is staged in the order of its loops.
    Packed(Way),
    /// It is staged with its kept loops first, which then make long rows.
    Transposed,
}

/// The most elements that a block may have, and the most totals in its tile.
#[derive(Clone, Copy)]
pub struct Limits {
    pub room: usize,
    pub capacity: usize,
}

/// The loops are in the source's order, and the last runs once. Totals have `total_size` bytes.
pub fn fastest(loops: &[Loop<2>], src: &Memory, total_size: usize, machine: &Machine) -> (Route, Limits) {
    // The leading loops that have no gaps, and their elements.
    let (mut dense, mut run) = (0, 1);
    while src.swizzle.is_none() && loops[dense].strides[1] == (run * src.size) as isize {
        (dense, run) = (dense + 1, run * loops[dense].extent);
    }
    let (elements, size, room) = (volume(loops), src.size as f32, STAGED_BYTES / src.size);
    let capacity = Cascade::capacity(addends(loops), total_size);
    let (in_place, staged) = (Limits { room: usize::MAX, capacity }, Limits { room, capacity: capacity.min(room) });
    // To close the gaps between wide elements takes longer than to add them, unless main memory sets the pace or they are
    // added again and again.
    let span = elements.saturating_mul(loops[0].strides[1].unsigned_abs().min(LINE));
    let has_gaps = src.swizzle.is_none() && dense == 0 && !is_broadcast(loops, 1);
    let is_accurate = || one_by_one::is_accurate(loops, addends(loops).min(ONE_BY_ONE_ROOM));
    if has_gaps && src.size >= 4 && span < machine.contended_bytes() && is_accurate() {
        return (Route::InPlace(Way::OneByOne), Limits { room: ONE_BY_ONE_ROOM, capacity });
    }
    let waits = !machine.has_deep_queues && elements.saturating_mul(src.size) > machine.own_bytes;
    let job =
        Job { loops, sizes: [total_size, src.size], dense, limits: in_place, jump: if waits { JUMP } else { 0.0 } };
    let planning = PLAN / elements.min(room) as f32;
    // Only runs without gaps are transposed in registers.
    let transposing = planning + 0.4 * size + if dense == 0 { 1.4 } else { 0.1 };
    // Short pieces of a window's rows go through tables of offsets.
    let is_window = !is_kept(&loops[0]) && loops[0].extent < LANE.div_ceil(src.size) && addends(&loops[1..]) > 1;
    let transposing = transposing + if is_window && dense != 0 { 0.45 } else { 0.0 };
    let mut best = (transposing + 0.65 * job.vectors(1), Route::Transposed);
    let mut consider = |job: Job, copying: f32, route: fn(Way) -> Route| {
        job.for_each_way(|way| {
            // Estimates take time too, which a short job does not win back.
            let may_gain = (best.0 - copying) * elements as f32 > PLAN;
            if may_gain
                && let time = copying + job.time(way)
                && time < best.0
            {
                best = (time, route(way));
            }
        });
    };
    consider(job, 0.0, Route::InPlace);
    if run < LONG_ROW {
        let packing = planning + 0.15 * size + 0.45 / run.max(loops[0].extent) as f32;
        consider(Job { dense: loops.len() - 1, limits: staged, jump: 0.0, ..job }, packing, Route::Packed);
    }
    (best.1, if let Route::InPlace(_) = best.1 { in_place } else { staged })
}

#[derive(Clone, Copy)]
struct Job<'a> {
    loops: &'a [Loop<2>],
    /// Bytes in a total, and in an element.
    sizes: [usize; 2],
    /// So many leading loops have no gaps.
    dense: usize,
    limits: Limits,
    /// [`JUMP`], or 0 where the job has no such wait.
    jump: f32,
}

impl Job<'_> {
    /// Visits the ways that the reducer can take. A row's loops have no gaps, and its lanes adjoin and fit the totals. If it
    /// has more elements than there are totals, its last loop is kept, and cutting that one is enough.
    #[inline(always)]
    fn for_each_way(&self, mut visit: impl FnMut(Way)) {
        let (mut width, Limits { capacity, .. }) = (1, self.limits);
        for (place, each) in self.loops[..self.dense].iter().enumerate() {
            if !is_kept(each) && place == 0 {
                visit(Way::Along);
            } else if !is_kept(each) {
                let most = ((2 * LONG_ROW).min(capacity) / width).min(each.extent / 2);
                let few = (2 * REGISTER / self.widest()).div_ceil(width).next_power_of_two();
                for lanes in [most, few].into_iter().filter(|lanes| (2..=most).contains(lanes)) {
                    visit(Way::Across { front: place, lanes: 1 << lanes.ilog2() });
                }
            }
            width *= each.extent;
            // Only a kept loop can be cut to fit the totals.
            if width <= capacity || is_kept(each) {
                visit(Way::Across { front: place + 1, lanes: 1 });
            }
            if width >= LONG_ROW.min(capacity) {
                return;
            }
        }
    }

    /// The time for each element.
    fn time(&self, way: Way) -> f32 {
        if let Way::Across { front, lanes } = way { self.time_across(front, lanes) } else { self.time_along() }
    }

    fn time_along(&self) -> f32 {
        let (len, rows, [total_size, size]) = (self.loops[0].extent, self.loops[1], self.sizes);
        let count = rows.extent.min(if is_kept(&rows) { self.limits.capacity } else { RADIX });
        let parts = Parts::of(len, count, self.dense > 1, self.sizes).filter(|_| is_kept(&rows));
        let row = match len {
            _ if parts == Some(Parts::Places) => 2.2 + self.vectors(len) + (len % 4) as f32,
            _ if parts.is_some() || (len <= MOST_FIELDS && is_kept(&rows) && self.dense > 1) => 4.0 * self.vectors(len),
            ..SHORT_ROW if is_kept(&rows) => 1.4 + len as f32 * if size < 4 { 1.1 } else { 0.5 },
            // The lanes are added up one by one, and so are the elements after the last whole vector.
            _ => {
                let lanes = lanes_for(total_size);
                1.2 * lanes as f32 + 0.4 * self.vectors(len).max((len / lanes) as f32) + 0.65 * (len % lanes) as f32
            }
        };
        // Halving takes more calls. Where a window's other rows come in later blocks, each of those is as slow to start as several.
        let is_window = is_kept(&rows) && addends(&self.loops[1..]) > 1;
        let calls = 2 + if parts.is_some() { 3 } else { 0 } + if is_window { 4 } else { 0 };
        (row + calls as f32 * CALL / count as f32) / len as f32
    }

    fn time_across(&self, front: usize, lanes: usize) -> f32 {
        let ((row, outer), Limits { room, capacity }) = (self.loops.split_at(front), self.limits);
        let len = (volume(row) * lanes).min(capacity);
        let rows = outer.iter().find(|each| !is_kept(each)).map_or(1, |each| each.extent);
        let height = ((rows / lanes).min(MOST_ROWS) as f32).min(room as f32 / len as f32);
        let matrices = (footprint(outer, 0) as f32).min((capacity as f32).min(room as f32 / height) / len as f32);
        // A short row goes in whole pieces, and then in smaller powers of two.
        let (vectors, ends, each_row) = match len {
            ..LONG_ROW => {
                let vectors = (len / PIECE) as f32 * self.vectors(PIECE).max(1.0);
                let ends = (len % PIECE).count_ones() as f32;
                (vectors, ends, 0.5 * vectors + 1.4 * ends)
            }
            _ => (self.vectors(len), 0.0, 0.25 * self.vectors(len) + 1.7),
        };
        // Rows that are left over take a second call.
        let each_matrix = (17.0 + 1.8 * vectors + ends) * if rows.is_multiple_of(lanes) { 1.0 } else { 2.0 };
        // Several totals for one element of the destination are added to one another, and in a batch transposed first.
        let folding = match addends(row) * lanes {
            1 => 0.0,
            _ if matrices <= 1.0 && addends(row) == 1 => CALL * lanes.ilog2() as f32,
            sets if is_halved(&row[0]) && sets == row[0].extent => 0.4 * (len * self.sizes[0]) as f32 + PLAN / matrices,
            _ => len as f32 * (0.2 + 0.6 * self.sizes[0] as f32) + PLAN / matrices,
        };
        // A kept loop that continues each row lies between it and the next, which is far away unless that loop is short.
        let is_far = |between: &Loop<2>| is_kept(between) && between.extent >= 2 * ROWS_IN_TURNS;
        let jump = if rows > 1 && outer.first().is_some_and(is_far) { self.jump } else { 0.0 };
        (each_row + jump + (each_matrix + BLOCK / matrices) / height + folding * lanes as f32 / addends(outer) as f32)
            / len as f32
    }

    fn widest(&self) -> usize {
        self.sizes[0].max(self.sizes[1])
    }

    /// The registers that so many elements or totals fill.
    fn vectors(&self, len: usize) -> f32 {
        len as f32 * self.widest() as f32 / REGISTER as f32
    }
}
