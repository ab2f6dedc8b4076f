//! The innermost loops of a reduction.
//!
//! The compiler may not regroup `combine`, so these loops keep totals side by side, one to each
//! lane of a vector.

use core::array;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice;

use crate::kernel::arch::{in_wide, try_in_widest};
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::hints::keep_lanes;
use crate::kernel::simd::prefetch::{CAN_PREFETCH, prefetch_run};
use crate::kernel::strategy::reduce::reducer::{
    LANES, LONG_ROW, MOST_FIELDS, PIECE, Quarters, ROWS_IN_TURNS, Reducer, lanes_for,
};
use crate::walk::Loop;

/// A reduction of elements `Source` to totals `Total`.
pub struct Closures<Source, Total, Map, Combine> {
    pub identity: Total,
    pub map: Map,
    pub combine: Combine,
    /// See [`Reducer::set_lead`].
    pub(super) lead: isize,
    source: PhantomData<fn(Source)>,
}

impl<Source, Total, Map, Combine> Closures<Source, Total, Map, Combine> {
    #[inline(always)]
    pub fn new(identity: Total, map: Map, combine: Combine) -> Self {
        Self { identity, map, combine, lead: 0, source: PhantomData }
    }
}

impl<Source: Copy, Total: Copy, Map, Combine> Reducer for Closures<Source, Total, Map, Combine>
where
    Map: FnMut(Source) -> Total,
    Combine: FnMut(Total, Total) -> Total,
{
    fn set_lead(&mut self, lead: isize) {
        self.lead = lead;
    }

    unsafe fn clear(&mut self, totals: *mut u8, len: usize) {
        // SAFETY: there is room for `len` totals.
        let totals = unsafe { slice::from_raw_parts_mut(totals.cast::<MaybeUninit<Total>>(), len) };
        totals.fill(MaybeUninit::new(self.identity));
    }

    unsafe fn merge(&mut self, totals: *mut u8, others: *const u8, len: usize) {
        in_wide(
            self,
            #[inline(always)]
            |this| {
                // SAFETY: both have `len` totals, and they do not overlap.
                let (totals, others) =
                    unsafe { (slice::from_raw_parts_mut(totals.cast(), len), row::<Total>(others, len)) };
                for (total, &other) in totals.iter_mut().zip(others) {
                    *total = (this.combine)(*total, other);
                }
            },
        );
    }

    unsafe fn add_rows(&mut self, totals: *mut u8, src: *const u8, len: usize, rows: Quarters, batch: Loop<2>) {
        // SAFETY: both take rows of any length, and short ones have no gap between their quarters.
        unsafe {
            if len < LONG_ROW {
                self.add_batch::<true>(totals, src, len, rows, batch);
            } else {
                self.add_batch::<false>(totals, src, len, rows, batch);
            }
        }
    }

    unsafe fn add_in_turns(&mut self, totals: *mut u8, src: *const u8, len: usize, apart: [isize; 2], steps: Loop<2>) {
        // SAFETY: each call gets the caller's rows and totals.
        unsafe {
            if CAN_PREFETCH && len >= WIDEST_ROW && self.lead != 0 {
                return self.add_prefetched_in_turns(totals, src, len, &apart, &steps);
            }
            if const { Self::WIDENS }
                && len >= WIDEST_ROW
                && try_in_widest(
                    self,
                    #[inline(always)]
                    |this| this.add_in_lanes::<{ 2 * LANES }, false>(totals, src, len, apart, steps),
                )
            {
                return;
            }
            in_wide(
                self,
                #[inline(always)]
                |this| {
                    if const { lanes_for(size_of::<Total>()) == 2 * LANES } {
                        this.add_in_lanes::<{ 2 * LANES }, false>(totals, src, len, apart, steps);
                    } else {
                        this.add_in_lanes::<LANES, false>(totals, src, len, apart, steps);
                    }
                },
            );
        }
    }

    unsafe fn add_short_rows(&mut self, totals: *mut u8, src: *const u8, len: usize, rows: Loop<1>) {
        let Loop { extent: count, strides: [pitch] } = rows;
        in_wide(
            self,
            #[inline(always)]
            // SAFETY: each row has a total, and rows that adjoin are one run of records.
            |this| unsafe {
                let totals = slice::from_raw_parts_mut(totals.cast(), count);
                match (len, pitch == (len * size_of::<Source>()) as isize) {
                    (2, true) => this.add_records::<2>(totals, row(src, count)),
                    (3, true) => this.add_records::<3>(totals, row(src, count)),
                    (MOST_FIELDS, true) => this.add_records::<MOST_FIELDS>(totals, row(src, count)),
                    _ => this.add_neighbours(totals, src.cast(), len, pitch),
                }
            },
        );
    }

    unsafe fn total_by_place(&mut self, totals: *mut u8, src: *const u8, chunks: usize, rows: Loop<1>) {
        in_wide(
            self,
            #[inline(always)]
            // SAFETY: there is room for four totals for each row, and the rows make whole groups.
            |this| unsafe {
                let groups = slice::from_raw_parts_mut(totals.cast(), rows.extent / ROWS_IN_TURNS);
                this.totals_by_place(groups, src.cast(), chunks, rows.strides[0]);
            },
        );
    }

    unsafe fn halve(&mut self, totals: *mut u8, pairs: *const u8, len: usize) {
        in_wide(
            self,
            #[inline(always)]
            |this| {
                // SAFETY: there is room for `len` totals, apart from as many pairs.
                let (totals, pairs) =
                    unsafe { (slice::from_raw_parts_mut(totals.cast(), len), row::<[Total; 2]>(pairs, len)) };
                for (total, &[a, b]) in totals.iter_mut().zip(pairs) {
                    *total = MaybeUninit::new((this.combine)(a, b));
                }
            },
        );
    }

    unsafe fn add_one_by_one(&mut self, totals: *mut u8, src: *const u8, row: Loop<1>, rows: Loop<2>, sets: bool) {
        in_wide(
            self,
            #[inline(always)]
            |Self { identity, map, combine, .. }| {
                for [to, from] in (0..rows.extent).map(|step| rows.advance([0; 2], step)) {
                    // SAFETY: these are the row's elements and its total, which is read only if it is initialised.
                    unsafe {
                        let (total, mut sum) = (totals.offset(to).cast::<Total>(), *identity);
                        for [offset] in (0..row.extent).map(|step| row.advance([from], step)) {
                            sum = combine(sum, map(src.offset(offset).cast::<Source>().read()));
                            keep_lanes();
                        }
                        total.write(if sets { sum } else { combine(*total, sum) });
                    }
                }
            },
        );
    }

    #[inline]
    unsafe fn add_row(&mut self, total: *mut u8, src: *const u8, len: usize) {
        // SAFETY: this is the row, and its total.
        let (total, row) = unsafe { (&mut *total.cast(), row(src, len)) };
        let sum = self.total_of(row);
        *total = (self.combine)(*total, sum);
    }
}

/// A long row that is prefetched goes in pieces of this many lines.
const PREFETCHED_LINES: usize = 4;

/// A shorter row does not repay adding up the lanes of the widest registers, or the extra ones that go with prefetching.
const WIDEST_ROW: usize = 384;

impl<Source: Copy, Total: Copy, Map, Combine> Closures<Source, Total, Map, Combine>
where
    Map: FnMut(Source) -> Total,
    Combine: FnMut(Total, Total) -> Total,
{
    const WIDENS: bool = size_of::<Source>() < size_of::<Total>();

    /// Runs `code` in wide registers, or in the widest if the totals are larger than the elements.
    #[inline(always)]
    fn in_best_width(&mut self, code: impl FnOnce(&mut Self) + Copy) {
        if !(const { Self::WIDENS } && try_in_widest(self, code)) {
            in_wide(self, code);
        }
    }

    /// # Safety
    ///
    /// That of [`Reducer::add_in_turns`].
    #[inline(never)] // Short rows would notice its share of their function.
    unsafe fn add_prefetched_in_turns(
        &mut self,
        totals: *mut u8,
        src: *const u8,
        len: usize,
        &apart: &[isize; 2],
        &steps: &Loop<2>,
    ) {
        self.in_best_width(
            #[inline(always)]
            // SAFETY: these are the caller's rows and totals.
            |this| unsafe {
                // Each turn prefetches a line of each row, so it reads as much of one as the registers allow.
                if const { size_of::<Total>() <= 4 } {
                    this.add_in_lanes::<{ 2 * LANES }, true>(totals, src, len, apart, steps);
                } else {
                    this.add_in_lanes::<LANES, true>(totals, src, len, apart, steps);
                }
            },
        );
    }

    /// # Safety
    ///
    /// That of [`Reducer::add_rows`]: at each step there are `len` initialised totals that overlap
    /// nothing, and rows of `len` elements.
    #[inline(never)] // In one function, the two kinds of loop would run out of registers.
    unsafe fn add_batch<const SHORT: bool>(
        &mut self,
        totals: *mut u8,
        src: *const u8,
        len: usize,
        rows: Quarters,
        batch: Loop<2>,
    ) {
        self.in_best_width(
            #[inline(always)]
            |this| {
                for step in 0..batch.extent {
                    let [to, from] = batch.advance([0; 2], step);
                    // SAFETY: the caller promises these totals, and rows with an element for each.
                    unsafe {
                        let (totals, src) =
                            (slice::from_raw_parts_mut(totals.offset(to).cast(), len), src.offset(from));
                        if SHORT {
                            this.add_in_pieces(totals, src, rows.rows)
                        } else {
                            this.add_long_rows(totals, src, rows)
                        }
                    }
                }
            },
        );
    }

    /// Cuts the rows into pieces of fixed lengths, so that no element is left to a scalar loop.
    ///
    /// # Safety
    ///
    /// Each row has as many elements as there are totals.
    #[inline(always)]
    unsafe fn add_in_pieces(&mut self, totals: &mut [Total], src: *const u8, rows: Loop<1>) {
        let mut rest = (totals, src);
        // SAFETY: what is left of each row stays as long as what is left of the totals.
        unsafe {
            while rest.0.len() >= PIECE {
                rest = self.add_columns::<PIECE>(rest, rows);
            }
            rest = self.add_columns::<8>(rest, rows);
            rest = self.add_columns::<4>(rest, rows);
            rest = self.add_columns::<2>(rest, rows);
            self.add_columns::<1>(rest, rows);
        }
    }

    /// Adds the first `N` elements of each row, if it has so many. Returns the other totals, and the rest of the first row.
    ///
    /// # Safety
    ///
    /// Each row has as many elements as there are totals.
    #[inline(always)]
    unsafe fn add_columns<'a, const N: usize>(
        &mut self,
        (totals, src): (&'a mut [Total], *const u8),
        Loop { extent, strides: [pitch] }: Loop<1>,
    ) -> (&'a mut [Total], *const u8) {
        if totals.len() < N {
            return (totals, src);
        }
        let (Self { map, combine, .. }, (first, others)) = (self, totals.split_at_mut(N));
        // SAFETY: it is called only for steps of the loop, and each row has `N` elements or more.
        let row_at = |step: usize| unsafe { row::<Source>(src.offset(step as isize * pitch), N) };
        let mut lanes = [first[0]; N];
        lanes.copy_from_slice(first);
        let half = extent / 2;
        // Two rows at a time halve the wait for `combine`.
        for step in 0..half {
            let (a, b) = (row_at(2 * step), row_at(2 * step + 1));
            for lane in 0..N {
                let both = combine(map(a[lane]), map(b[lane]));
                lanes[lane] = combine(lanes[lane], both);
            }
            keep_lanes();
        }
        if extent % 2 == 1 {
            let last = row_at(extent - 1);
            for lane in 0..N {
                lanes[lane] = combine(lanes[lane], map(last[lane]));
            }
        }
        first.copy_from_slice(&lanes);
        (others, src.wrapping_add(N * size_of::<Source>()))
    }

    /// # Safety
    ///
    /// Each row has as many elements as there are totals.
    #[inline(always)]
    unsafe fn add_long_rows(&mut self, totals: &mut [Total], src: *const u8, Quarters { rows, gap }: Quarters) {
        let (len, quarter) = (totals.len(), rows.extent / 4);
        // SAFETY: it is called only for steps of `rows`, with the gaps that lie before each.
        let row_at = |step: usize, gaps: usize| unsafe {
            row::<Source>(src.offset(step as isize * rows.strides[0] + gaps as isize * gap), len)
        };
        // One row of each quarter at a time: where rows adjoin, the processor then sees four streams to prefetch.
        let fours = (0..quarter).map(|step| array::from_fn(|k| row_at(step + k * quarter, k)));
        if !CAN_PREFETCH || self.lead == 0 {
            for rows in fours {
                self.add_together::<4>(totals, rows);
            }
        } else {
            for rows in fours {
                self.add_prefetched(totals, rows);
            }
        }
        let left = |k: usize| row_at(4 * quarter + k, 3);
        match rows.extent % 4 {
            1 => self.add_together::<1>(totals, array::from_fn(left)),
            2 => self.add_together::<2>(totals, array::from_fn(left)),
            3 => self.add_together::<3>(totals, array::from_fn(left)),
            _ => {}
        }
    }

    /// [`add_together`](Self::add_together) a piece at a time, with a prefetch before each.
    #[inline(always)]
    fn add_prefetched(&mut self, totals: &mut [Total], rows: [&[Source]; 4]) {
        let (len, lead, mut done) = ((PREFETCHED_LINES * LINE).div_ceil(size_of::<Source>().max(1)), self.lead, 0);
        let prefetch = |done: usize, bytes: usize| {
            for row in rows {
                prefetch_run(row.as_ptr().wrapping_add(done).cast::<u8>().wrapping_offset(lead), bytes);
            }
        };
        for piece in totals.chunks_exact_mut(len) {
            prefetch(done, PREFETCHED_LINES * LINE);
            self.add_together(piece, rows.map(|row| &row[done..][..len]));
            done += len;
        }
        let left = &mut totals[done..];
        prefetch(done, left.len() * size_of::<Source>());
        let (Self { map, combine, .. }, [a, b, c, d]) = (self, rows);
        // Indexing would keep its bounds checks here, and the compiler would then leave up to a whole turn of vectors scalar.
        for ((((total, &a), &b), &c), &d) in
            left.iter_mut().zip(&a[done..]).zip(&b[done..]).zip(&c[done..]).zip(&d[done..])
        {
            let all = [b, c, d].into_iter().fold(map(a), |all, each| combine(all, map(each)));
            *total = combine(*total, all);
        }
    }

    /// Adds the rows to one another, and then to the totals.
    #[inline(always)]
    fn add_together<const N: usize>(&mut self, totals: &mut [Total], rows: [&[Source]; N]) {
        let Self { map, combine, .. } = self;
        for i in 0..totals.len() {
            let mut all = map(rows[0][i]);
            for row in &rows[1..] {
                all = combine(all, map(row[i]));
            }
            totals[i] = combine(totals[i], all);
        }
    }
}

/// # Safety
///
/// `len` elements start there, which nothing writes for as long as the result is used.
#[inline(always)]
pub(super) unsafe fn row<'a, T>(start: *const u8, len: usize) -> &'a [T] {
    // SAFETY: the caller promises `len` elements at `start` that nothing writes meanwhile.
    unsafe { slice::from_raw_parts(start.cast(), len) }
}
