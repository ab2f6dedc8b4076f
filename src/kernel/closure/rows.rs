//! The innermost loops that give each row of a reduction one total.
//!
//! The compiler may not regroup `combine`, so these loops keep totals side by side, one to each lane of a vector.

use core::array;
use core::hint::black_box;
use core::mem::MaybeUninit;
use core::slice;

use super::reducer::{Closures, Turns, row};
use crate::kernel::buffer::Aligned;
use crate::kernel::simd::hints::keep_lanes;
use crate::kernel::simd::prefetch::prefetch;
use crate::kernel::strategy::reduce::reducer::{MOST_FIELDS, ROWS_IN_TURNS, Totals};
use crate::walk::Loop;

/// A lane takes this many elements before it is added to the others, which keeps a sum of floats accurate.
const DEPTH: usize = 64;

/// Short rows are added this many at a time, one to each lane.
const NEIGHBOURS: usize = 8;

#[allow(clippy::needless_range_loop, reason = "a lane is a place in both the totals and the source")]
impl<Source: Copy, Total: Copy, Map, Combine> Closures<Source, Total, Map, Combine>
where
    Map: FnMut(Source) -> Total,
    Combine: FnMut(Total, Total) -> Total,
{
    /// # Safety
    ///
    /// That of `Reducer::add_in_turns`: at each step there are rows of `len` elements, and an initialised total for each.
    /// With [`Turns::Chunks`] there is one total, and one row as long as those together. `len` is then a multiple of `LANES`.
    #[inline(always)]
    pub(super) unsafe fn add_in_lanes<const LANES: usize, const PREFETCHES: bool>(
        &mut self,
        mut totals: *mut u8,
        mut src: *const u8,
        len: usize,
        turns: Turns,
        steps: Loop<2>,
    ) {
        let (apart, spread) = match turns {
            Turns::Rows(apart) => (apart, 1),
            Turns::Chunks => ([0, (LANES * size_of::<Source>()) as isize], ROWS_IN_TURNS),
        };
        for _ in 0..steps.extent {
            let rows = array::from_fn(|k| src.wrapping_offset(k as isize * apart[1]).cast());
            // SAFETY: these are the step's rows, and their totals.
            unsafe {
                for (k, sum) in self.totals_in_turns::<LANES, PREFETCHES>(rows, len, spread).into_iter().enumerate() {
                    let total = totals.offset(k as isize * apart[0]).cast::<Total>();
                    *total = (self.combine)(*total, sum);
                    if turns == Turns::Chunks {
                        // The first sum has all four chunks.
                        return;
                    }
                }
            }
            (totals, src) = (totals.wrapping_offset(steps.strides[0]), src.wrapping_offset(steps.strides[1]));
        }
    }

    /// The totals of a few rows of `len` elements, which are read in turns. `LANES` is a multiple of 8. A row's chunks of `LANES`
    /// start `spread` chunks apart. If that is not 1, the first total is that of all the rows.
    ///
    /// # Safety
    ///
    /// Each row has `len` elements. With a `spread` other than 1, that is a multiple of `LANES`.
    #[inline(always)]
    unsafe fn totals_in_turns<const LANES: usize, const PREFETCHES: bool>(
        &mut self,
        rows: [*const Source; ROWS_IN_TURNS],
        len: usize,
        spread: usize,
    ) -> [Total; ROWS_IN_TURNS] {
        let (mut totals, mut done, mut at) = ([self.identity; ROWS_IN_TURNS], 0, 0);
        while done + LANES <= len {
            let (mut lanes, chunks) = ([[self.identity; LANES]; ROWS_IN_TURNS], DEPTH.min((len - done) / LANES));
            for _ in 0..chunks {
                if PREFETCHES {
                    rows.iter().for_each(|row| prefetch(row.wrapping_add(done).wrapping_byte_offset(self.lead).cast()));
                }
                // A loop over the rows can be too large for the compiler to unroll, and the lanes then stay scalar.
                let [a, b, c, d] = &mut lanes;
                // SAFETY: the chunk is among each row's `len` elements.
                unsafe {
                    self.add_chunk(a, rows[0].add(at));
                    self.add_chunk(b, rows[1].add(at));
                    self.add_chunk(c, rows[2].add(at));
                    self.add_chunk(d, rows[3].add(at));
                }
                keep_lanes();
                (done, at) = (done + LANES, at + spread * LANES);
            }
            let combine = &mut self.combine;
            // Without `black_box`, the compiler reorders the lanes in the loop above to suit these sums, and slows it.
            let lanes = Aligned(lanes);
            let sets @ [a, b, c, d] = black_box(&lanes.0);
            if spread == 1 {
                for (total, lanes) in totals.iter_mut().zip(sets) {
                    add_lanes(combine, total, lanes);
                }
            } else {
                let lanes: [Total; LANES] = array::from_fn(|k| total_of_four(combine, [a[k], b[k], c[k], d[k]]));
                add_lanes(combine, &mut totals[0], &lanes);
            }
        }
        let Self { map, combine, .. } = self;
        while done < len {
            for k in 0..ROWS_IN_TURNS {
                // SAFETY: this is one of the row's `len` elements.
                totals[k] = combine(totals[k], map(unsafe { rows[k].add(done).read() }));
            }
            keep_lanes();
            done += 1;
        }
        totals
    }

    /// # Safety
    ///
    /// That of `Reducer::add_short_rows`: each row has `len` elements, and a total.
    #[inline(always)]
    pub(super) unsafe fn add_each_short_row(
        &mut self,
        Totals { start, are_blank }: Totals,
        src: *const u8,
        len: usize,
        Loop { extent: count, strides: [pitch] }: Loop<1>,
    ) {
        // SAFETY: each row has a total, and rows that adjoin are one run of records.
        unsafe {
            let totals = slice::from_raw_parts_mut(start.cast(), count);
            match (len, pitch == (len * size_of::<Source>()) as isize) {
                (2, true) => self.add_records::<2>(totals, are_blank, row(src, count)),
                (3, true) => self.add_records::<3>(totals, are_blank, row(src, count)),
                (MOST_FIELDS, true) => self.add_records::<MOST_FIELDS>(totals, are_blank, row(src, count)),
                _ => self.add_neighbours(totals, are_blank, src.cast(), len, pitch),
            }
        }
    }

    /// Adds each record to its total. The compiler splits several records into their fields with shuffles.
    ///
    /// # Safety
    ///
    /// The totals are initialised, unless they `are_blank`.
    #[inline(always)]
    unsafe fn add_records<const FIELDS: usize>(
        &mut self,
        totals: &mut [MaybeUninit<Total>],
        are_blank: bool,
        records: &[[Source; FIELDS]],
    ) {
        let Self { identity, map, combine, .. } = self;
        // The first of four fields is added to `start`, and the second to any `second_start`.
        let mut add = |start: Total, second_start: Option<Total>, record: &[Source; FIELDS]| {
            let [a, b, c, d] = record[..] else {
                return record.iter().fold(start, |total, &field| combine(total, map(field)));
            };
            // Four narrow fields are then loaded as one word. Three would be slower for it.
            let [a, b, c, d] = [a, b, c, d].map(&mut *map);
            let (a, b) = (combine(start, a), second_start.map_or(b, |start| combine(start, b)));
            total_of_four(combine, [a, b, c, d])
        };
        if are_blank {
            for (total, record) in totals.iter_mut().zip(records) {
                // The second identity changes no total. Without that one more step, the compiler would use only half of
                // each register to add bytes as floats.
                total.write(add(*identity, Some(*identity), record));
            }
        } else {
            for (total, record) in totals.iter_mut().zip(records) {
                // SAFETY: totals that are not blank are initialised.
                total.write(add(unsafe { total.assume_init() }, None, record));
            }
        }
    }

    /// Gives each row four totals, one for each place in a chunk of four elements.
    ///
    /// # Safety
    ///
    /// There are `ROWS_IN_TURNS` rows for each group, with `chunks` chunks each, at least one. Each is `pitch`
    /// bytes after the one before.
    #[inline(always)]
    pub(super) unsafe fn totals_by_place(
        &mut self,
        groups: &mut [MaybeUninit<[[Total; 4]; ROWS_IN_TURNS]>],
        mut src: *const Source,
        chunks: usize,
        pitch: isize,
    ) {
        let Self { identity, map, combine, .. } = self;
        for group in groups {
            // SAFETY: it is called only for the group's rows, and for their chunks.
            let at =
                |k: usize, chunk: usize| unsafe { row(src.byte_offset(k as isize * pitch).add(4 * chunk).cast(), 4) };
            let mut lanes = [[*identity; 4]; ROWS_IN_TURNS];
            for k in 0..ROWS_IN_TURNS {
                for lane in 0..4 {
                    lanes[k][lane] = combine(*identity, map(at(k, 0)[lane]));
                }
            }
            for chunk in 1..chunks {
                for k in 0..ROWS_IN_TURNS {
                    for lane in 0..4 {
                        lanes[k][lane] = combine(lanes[k][lane], map(at(k, chunk)[lane]));
                    }
                }
                keep_lanes();
            }
            group.write(lanes);
            src = src.wrapping_byte_offset(pitch.wrapping_mul(ROWS_IN_TURNS as isize));
            keep_lanes();
        }
    }

    /// Adds each row to its total, an element of several rows at a time.
    ///
    /// # Safety
    ///
    /// There is a row of `len` elements for each total, `pitch` bytes after the one before. The totals are initialised, unless they `are_blank`.
    #[inline(always)]
    unsafe fn add_neighbours(
        &mut self,
        totals: &mut [MaybeUninit<Total>],
        are_blank: bool,
        mut src: *const Source,
        len: usize,
        pitch: isize,
    ) {
        let (groups, rest) = totals.as_chunks_mut::<NEIGHBOURS>();
        for group in groups {
            // SAFETY: the caller vouches for the totals.
            let mut lanes = unsafe { self.so_far(group, are_blank) };
            let Self { map, combine, .. } = self;
            for place in 0..len {
                for lane in 0..NEIGHBOURS {
                    // SAFETY: this is an element of the lane's row.
                    lanes[lane] =
                        combine(lanes[lane], map(unsafe { src.byte_offset(lane as isize * pitch).add(place).read() }));
                }
                keep_lanes();
            }
            (*group, src) =
                (lanes.map(MaybeUninit::new), src.wrapping_byte_offset(pitch.wrapping_mul(NEIGHBOURS as isize)));
        }
        for total in rest {
            // SAFETY: the caller vouches for the total, and this is its row.
            let ([start], row) =
                unsafe { (self.so_far(array::from_ref(total), are_blank), row::<Source>(src.cast(), len)) };
            let Self { map, combine, .. } = self;
            total.write(row.iter().fold(start, |total, &element| combine(total, map(element))));
            src = src.wrapping_byte_offset(pitch);
        }
    }

    /// # Safety
    ///
    /// That of `Reducer::add_one_by_one`: each row has its elements and a total, which is initialised unless it is blank.
    #[inline(always)]
    pub(super) unsafe fn add_each_element(
        &mut self,
        Totals { start: mut totals, are_blank }: Totals,
        mut src: *const u8,
        row: Loop<1>,
        Loop { extent: mut left, strides: [to, pitch] }: Loop<2>,
    ) {
        // SAFETY: the turns share out the rows. A total is read only if it is initialised, as a shared one is from here on.
        unsafe {
            if are_blank && to == 0 {
                totals.cast::<Total>().write(self.identity);
            }
            let add = |combine: &mut Combine, total: *mut u8, sum| {
                total.cast::<Total>().write(if are_blank && to != 0 { sum } else { combine(*total.cast(), sum) });
            };
            while left >= ROWS_IN_TURNS {
                let sums = self.totals_of_elements::<ROWS_IN_TURNS>(src, row, pitch);
                if to == 0 {
                    let sum = total_of_four(&mut self.combine, sums);
                    add(&mut self.combine, totals, sum);
                } else {
                    (0..ROWS_IN_TURNS).for_each(|k| add(&mut self.combine, totals.offset(k as isize * to), sums[k]));
                }
                let turn = ROWS_IN_TURNS as isize;
                (totals, src) = (totals.wrapping_offset(turn * to), src.wrapping_offset(turn * pitch));
                left -= ROWS_IN_TURNS;
            }
            while left != 0 {
                let [sum] = self.totals_of_elements(src, row, pitch);
                add(&mut self.combine, totals, sum);
                (totals, src, left) = (totals.wrapping_offset(to), src.wrapping_offset(pitch), left - 1);
            }
        }
    }

    /// # Safety
    ///
    /// There are `ROWS` such rows, each `pitch` bytes after the one before.
    #[inline(always)]
    unsafe fn totals_of_elements<const ROWS: usize>(
        &mut self,
        mut src: *const u8,
        row: Loop<1>,
        pitch: isize,
    ) -> [Total; ROWS] {
        let (mut sums, Self { map, combine, .. }) = ([self.identity; ROWS], self);
        for _ in 0..row.extent {
            for k in 0..ROWS {
                // SAFETY: this is an element of row `k`.
                sums[k] = combine(sums[k], map(unsafe { src.offset(k as isize * pitch).cast::<Source>().read() }));
            }
            src = src.wrapping_offset(row.strides[0]);
            keep_lanes();
        }
        sums
    }

    /// The total of one short row.
    #[inline(always)]
    pub fn total_of(&mut self, mut row: &[Source]) -> Total {
        let (mut eight, mut four) = ([self.identity; 8], [self.identity; 4]);
        // Eight bytes fill no vector, so the compiler may keep them in scalar registers. Sixteen that go to memory stay a vector.
        if const { size_of::<Total>() == 1 } && row.len() >= 32 {
            let mut sixteen = [self.identity; 16];
            row = self.add_chunks(&mut sixteen, row);
            let sixteen = *black_box(&Aligned(sixteen).0);
            eight = array::from_fn(|lane| (self.combine)(sixteen[lane], sixteen[lane + 8]));
        }
        let rest = self.add_chunks(&mut eight, row);
        for lane in 0..4 {
            four[lane] = (self.combine)(eight[lane], eight[lane + 4]);
        }
        let rest = self.add_chunks(&mut four, rest);
        let Self { map, combine, .. } = self;
        let total = total_of_four(combine, four);
        rest.iter().fold(total, |total, &element| combine(total, map(element)))
    }

    /// Adds each whole chunk of the row to the lanes, and returns what is left.
    #[inline(always)]
    fn add_chunks<'a, const LANES: usize>(&mut self, lanes: &mut [Total; LANES], row: &'a [Source]) -> &'a [Source] {
        let (chunks, rest) = row.as_chunks::<LANES>();
        for chunk in chunks {
            // SAFETY: it has `LANES` elements.
            unsafe { self.add_chunk(lanes, chunk.as_ptr()) };
        }
        rest
    }

    /// Adds one element to each lane.
    ///
    /// # Safety
    ///
    /// There are `LANES` elements at `src`.
    #[inline(always)]
    unsafe fn add_chunk<const LANES: usize>(&mut self, lanes: &mut [Total; LANES], src: *const Source) {
        // SAFETY: the caller promises these elements.
        let chunk = unsafe { row::<Source>(src.cast(), LANES) };
        for lane in 0..LANES {
            lanes[lane] = (self.combine)(lanes[lane], (self.map)(chunk[lane]));
        }
    }
}

/// Adds four lanes or more to one total.
#[inline(always)]
fn add_lanes<Total: Copy, const LANES: usize>(
    combine: &mut impl FnMut(Total, Total) -> Total,
    total: &mut Total,
    lanes: &[Total; LANES],
) {
    let mut four: [Total; 4] = array::from_fn(|lane| lanes[lane]);
    for lane in 4..LANES {
        four[lane % 4] = combine(four[lane % 4], lanes[lane]);
    }
    let all = total_of_four(combine, four);
    *total = combine(*total, all);
}

/// Adds up in the order that takes the fewest shuffles.
#[inline(always)]
fn total_of_four<Total>(combine: &mut impl FnMut(Total, Total) -> Total, [a, b, c, d]: [Total; 4]) -> Total {
    let (even, odd) = (combine(a, c), combine(b, d));
    combine(even, odd)
}
