//! The innermost loops that add rows to one another, and so give each column of a reduction one total.

use core::array;
use core::mem::MaybeUninit;
use core::slice;

use super::reducer::{Closures, row};
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::hints::keep_lanes;
use crate::kernel::simd::prefetch::{CAN_PREFETCH, prefetch_run};
use crate::kernel::strategy::reduce::reducer::{PIECE, Quarters, Totals};
use crate::walk::Loop;

/// A long row that is prefetched goes in pieces of this many lines.
const PREFETCHED_LINES: usize = 4;

#[allow(clippy::needless_range_loop, reason = "a column is a place in both the totals and each row")]
impl<Source: Copy, Total: Copy, Map, Combine> Closures<Source, Total, Map, Combine>
where
    Map: FnMut(Source) -> Total,
    Combine: FnMut(Total, Total) -> Total,
{
    /// # Safety
    ///
    /// That of `Reducer::add_rows`: at each step there are `len` totals that overlap
    /// nothing, and rows of `len` elements.
    #[inline(never)] // In one function, the two kinds of loop would run out of registers.
    pub(super) unsafe fn add_batch<const SHORT: bool>(
        &mut self,
        totals: Totals,
        src: *const u8,
        len: usize,
        rows: Quarters,
        batch: Loop<2>,
    ) {
        let steps = || (0..batch.extent).map(|step| batch.advance([0; 2], step));
        // SAFETY: the caller promises these totals, and rows with an element for each.
        unsafe {
            if !self.try_in_best_width(
                #[inline(always)]
                |this| {
                    for [to, from] in steps() {
                        this.add_matrix::<SHORT, CAN_PREFETCH>(totals.offset(to), src.offset(from), len, rows);
                    }
                },
            ) {
                // Old processors do without the loops that prefetch or start blank, which would lengthen every build.
                for [to, from] in steps() {
                    let totals = Totals::begun(totals.offset(to).initialised(len, self));
                    self.add_matrix::<SHORT, false>(totals, src.offset(from), len, rows);
                }
            }
        }
    }

    /// # Safety
    ///
    /// That of [`add_batch`](Self::add_batch), for one step.
    #[inline(always)]
    unsafe fn add_matrix<const SHORT: bool, const MAY_PREFETCH: bool>(
        &mut self,
        Totals { start, are_blank }: Totals,
        src: *const u8,
        len: usize,
        rows: Quarters,
    ) {
        // SAFETY: the caller promises these totals, and rows with an element for each.
        unsafe {
            let totals = slice::from_raw_parts_mut(start.cast(), len);
            if SHORT {
                self.add_in_pieces::<MAY_PREFETCH>(totals, are_blank, src, rows.rows)
            } else {
                self.add_long_rows::<MAY_PREFETCH>(totals, are_blank, src, rows)
            }
        }
    }

    /// Cuts the rows into pieces of fixed lengths, so that no element is left to a scalar loop.
    ///
    /// # Safety
    ///
    /// Each row has as many elements as there are totals. Those are initialised, unless they `are_blank`.
    #[inline(always)]
    unsafe fn add_in_pieces<const MAY_PREFETCH: bool>(
        &mut self,
        totals: &mut [MaybeUninit<Total>],
        are_blank: bool,
        src: *const u8,
        rows: Loop<1>,
    ) {
        let mut rest = (totals, src);
        // SAFETY: what is left of each row stays as long as what is left of the totals.
        unsafe {
            // A piece of single bytes is too small a part of a line to repay a prefetch.
            while const { MAY_PREFETCH && size_of::<Source>() > 1 } && self.lead != 0 && rest.0.len() >= PIECE {
                rest = self.add_columns::<PIECE, true>(rest, are_blank, rows);
            }
            while rest.0.len() >= PIECE {
                rest = self.add_columns::<PIECE, false>(rest, are_blank, rows);
            }
            rest = self.add_columns::<8, false>(rest, are_blank, rows);
            rest = self.add_columns::<4, false>(rest, are_blank, rows);
            rest = self.add_columns::<2, false>(rest, are_blank, rows);
            self.add_columns::<1, false>(rest, are_blank, rows);
        }
    }

    /// Adds the first `N` elements of each row, if it has so many. Returns the other totals, and the rest of the first row.
    /// If it `PREFETCHES`, that is as much as it reads.
    ///
    /// # Safety
    ///
    /// Each row has as many elements as there are totals. Those are initialised, unless they `are_blank`.
    #[inline(always)]
    unsafe fn add_columns<'a, const N: usize, const PREFETCHES: bool>(
        &mut self,
        (totals, src): (&'a mut [MaybeUninit<Total>], *const u8),
        are_blank: bool,
        Loop { extent, strides: [pitch] }: Loop<1>,
    ) -> (&'a mut [MaybeUninit<Total>], *const u8) {
        if totals.len() < N {
            return (totals, src);
        }
        let (first, others) = totals.split_first_chunk_mut::<N>().expect("there are N or more");
        // SAFETY: it is called only for steps of the loop, and each row has `N` elements or more.
        let row_at = |step: usize| unsafe { row::<Source>(src.offset(step as isize * pitch), N) };
        // SAFETY: the caller vouches for the totals.
        let mut lanes = unsafe { self.so_far(first, are_blank) };
        let &mut Self { ref mut map, ref mut combine, lead, .. } = self;
        let half = extent / 2;
        // Two rows at a time halve the wait for `combine`.
        for step in 0..half {
            let (a, b) = (row_at(2 * step), row_at(2 * step + 1));
            if PREFETCHES {
                prefetch_rows([a, b], lead, N * size_of::<Source>());
            }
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
        *first = lanes.map(MaybeUninit::new);
        (others, src.wrapping_add(N * size_of::<Source>()))
    }

    /// # Safety
    ///
    /// Each row has as many elements as there are totals. Those are initialised, unless they `are_blank`.
    #[inline(always)]
    unsafe fn add_long_rows<const MAY_PREFETCH: bool>(
        &mut self,
        totals: &mut [MaybeUninit<Total>],
        are_blank: bool,
        src: *const u8,
        Quarters { rows, gap }: Quarters,
    ) {
        let (len, quarter) = (totals.len(), rows.extent / 4);
        // SAFETY: it is called only for steps of `rows`, with the gaps that lie before each.
        let row_at = |step: usize, gaps: usize| unsafe {
            row::<Source>(src.offset(step as isize * rows.strides[0] + gaps as isize * gap), len)
        };
        // One row of each quarter at a time: where rows adjoin, the processor then sees four streams to prefetch.
        let mut fours = (0..quarter).map(|step| array::from_fn(|k| row_at(step + k * quarter, k)));
        let left = |k: usize| row_at(4 * quarter + k, 3);
        // Blank totals start from the rows that are left over, or else from the first four.
        if are_blank {
            if MAY_PREFETCH && self.lead != 0 {
                prefetch_first_rows(src.wrapping_offset(self.lead), len * size_of::<Source>(), Quarters { rows, gap });
            }
            match rows.extent % 4 {
                1 => self.set_to::<1>(totals, array::from_fn(left)),
                2 => self.set_to::<2>(totals, array::from_fn(left)),
                3 => self.set_to::<3>(totals, array::from_fn(left)),
                _ => match fours.next() {
                    Some(first) => self.set_to::<4>(totals, first),
                    None => totals.fill(MaybeUninit::new(self.identity)),
                },
            }
        }
        // SAFETY: any blank totals have just been set.
        let totals = unsafe { slice::from_raw_parts_mut(totals.as_mut_ptr().cast(), len) };
        if !MAY_PREFETCH || self.lead == 0 {
            for rows in fours {
                self.add_together::<4>(totals, rows);
            }
        } else {
            for rows in fours {
                self.add_prefetched(totals, rows);
            }
        }
        match rows.extent % 4 {
            _ if are_blank => {}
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
            prefetch_rows(rows, lead.wrapping_add_unsigned(done * size_of::<Source>()), bytes)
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
        for column in 0..totals.len() {
            totals[column] = self.with_column(totals[column], rows, column);
        }
    }

    /// The same for blank totals.
    #[inline(always)]
    fn set_to<const N: usize>(&mut self, totals: &mut [MaybeUninit<Total>], rows: [&[Source]; N]) {
        for column in 0..totals.len() {
            totals[column].write(self.with_column(self.identity, rows, column));
        }
    }

    #[inline(always)]
    fn with_column<const N: usize>(&mut self, total: Total, rows: [&[Source]; N], column: usize) -> Total {
        let Self { map, combine, .. } = self;
        let mut all = map(rows[0][column]);
        for row in &rows[1..] {
            all = combine(all, map(row[column]));
        }
        combine(total, all)
    }
}

/// Prefetches so many bytes, from `lead` bytes after the start of each row.
#[inline(always)]
fn prefetch_rows<Source, const N: usize>(rows: [&[Source]; N], lead: isize, bytes: usize) {
    for row in rows {
        prefetch_run(row.as_ptr().cast::<u8>().wrapping_offset(lead), bytes);
    }
}

/// Prefetches so many bytes of each row from which blank totals would start: those left over, or else the first of each quarter.
#[inline(never)] // Spares each closure's build a copy.
fn prefetch_first_rows(src: *const u8, bytes: usize, Quarters { rows, gap }: Quarters) {
    let (Loop { extent, strides: [pitch] }, quarter) = (rows, rows.extent / 4);
    let (first, count, step) = match extent % 4 {
        0 => (0, extent.min(4), quarter as isize * pitch + gap),
        left => (4 * quarter as isize * pitch + 3 * gap, left, pitch),
    };
    (0..count as isize).for_each(|k| prefetch_run(src.wrapping_offset(first + k * step), bytes));
}
