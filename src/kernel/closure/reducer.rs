//! The innermost loops of a reduction.
//!
//! The compiler may not regroup `combine`, so these loops keep totals side by side, one to each
//! lane of a vector.

use core::hint::black_box;
use core::marker::PhantomData;
use core::slice;

use super::in_widest;
use crate::kernel::strategy::reduce::reducer::Reducer;
use crate::walk::Loop;

/// A reduction of elements `Source` to totals `Total`.
pub struct Closures<Source, Total, Map, Combine> {
    pub identity: Total,
    pub map: Map,
    pub combine: Combine,
    pub source: PhantomData<fn(Source)>,
}

impl<Source: Copy, Total: Copy, Map, Combine> Reducer for Closures<Source, Total, Map, Combine>
where
    Map: FnMut(Source) -> Total,
    Combine: FnMut(Total, Total) -> Total,
{
    unsafe fn clear(&mut self, totals: *mut u8, len: usize) {
        for index in 0..len {
            // SAFETY: there is room for `len` totals.
            unsafe { totals.cast::<Total>().add(index).write(self.identity) };
        }
    }

    unsafe fn merge(&mut self, totals: *mut u8, others: *const u8, len: usize) {
        // SAFETY: both have `len` totals, and they do not overlap.
        let (totals, others) = unsafe { (slice::from_raw_parts_mut(totals.cast(), len), row::<Total>(others, len)) };
        for (total, &other) in totals.iter_mut().zip(others) {
            *total = (self.combine)(*total, other);
        }
    }

    unsafe fn add_rows(&mut self, totals: *mut u8, src: *const u8, len: usize, rows: Loop<1>, batch: Loop<2>) {
        // SAFETY: both take rows of any length.
        unsafe {
            if len < LONG_ROW {
                self.add_batch::<true>(totals, src, len, rows, batch);
            } else {
                self.add_batch::<false>(totals, src, len, rows, batch);
            }
        }
    }

    unsafe fn add_each_row(&mut self, totals: *mut u8, src: *const u8, len: usize, rows: Loop<2>) {
        in_widest(
            self,
            #[inline(always)]
            |this| {
                for step in 0..rows.extent {
                    let [to, from] = rows.advance([0; 2], step);
                    // SAFETY: this is one of the rows, and its total.
                    let (total, row) = unsafe { (&mut *totals.offset(to).cast(), row(src.offset(from), len)) };
                    // Four vectors of totals hide the latency of `combine`.
                    let sum = if const { size_of::<Total>() <= 2 } {
                        this.total_of::<64>(row)
                    } else if const { size_of::<Total>() <= 4 } {
                        this.total_of::<32>(row)
                    } else if const { size_of::<Total>() <= 8 } {
                        this.total_of::<16>(row)
                    } else {
                        this.total_of::<FEW_LANES>(row)
                    };
                    *total = (this.combine)(*total, sum);
                }
            },
        );
    }
}

/// What is left of a row is added this many elements at a time.
const FEW_LANES: usize = 8;

/// The totals of shorter rows are held in registers, a few at a time.
const LONG_ROW: usize = 128;

impl<Source: Copy, Total: Copy, Map, Combine> Closures<Source, Total, Map, Combine>
where
    Map: FnMut(Source) -> Total,
    Combine: FnMut(Total, Total) -> Total,
{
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
        rows: Loop<1>,
        batch: Loop<2>,
    ) {
        in_widest(
            self,
            #[inline(always)]
            |this| {
                for step in 0..batch.extent {
                    let [to, from] = batch.advance([0; 2], step);
                    // SAFETY: the caller promises these totals, and rows with an element for each.
                    unsafe {
                        let (totals, src) =
                            (slice::from_raw_parts_mut(totals.offset(to).cast(), len), src.offset(from));
                        if SHORT {
                            this.add_short_rows(totals, src, rows)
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
    unsafe fn add_short_rows(&mut self, totals: &mut [Total], src: *const u8, rows: Loop<1>) {
        let mut rest = (totals, src);
        // SAFETY: what is left of each row stays as long as what is left of the totals.
        unsafe {
            while rest.0.len() >= 16 {
                rest = self.add_columns::<16>(rest, rows);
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
    unsafe fn add_long_rows(&mut self, totals: &mut [Total], src: *const u8, rows: Loop<1>) {
        let Self { map, combine, .. } = self;
        let len = totals.len();
        // SAFETY: it is called only for steps of `rows`.
        let row_at = |step: usize| unsafe { row::<Source>(src.offset(step as isize * rows.strides[0]), len) };
        // One row of each quarter at a time: where rows adjoin, the processor then sees four streams to prefetch.
        let quarter = rows.extent / 4;
        for step in 0..quarter {
            let (a, b) = (row_at(step), row_at(step + quarter));
            let (c, d) = (row_at(step + 2 * quarter), row_at(step + 3 * quarter));
            for i in 0..len {
                let (first, second) = (combine(map(a[i]), map(b[i])), combine(map(c[i]), map(d[i])));
                let all = combine(first, second);
                totals[i] = combine(totals[i], all);
            }
        }
        for step in 4 * quarter..rows.extent {
            for (total, &element) in totals.iter_mut().zip(row_at(step)) {
                *total = combine(*total, map(element));
            }
        }
    }

    #[inline(always)]
    fn total_of<const LANES: usize>(&mut self, row: &[Source]) -> Total {
        let mut few = [self.identity; FEW_LANES];
        let mut rest = row;
        if row.len() >= 4 * LANES {
            let mut lanes = [self.identity; LANES];
            rest = self.add_chunks(&mut lanes, row);
            // Without `black_box`, the compiler reorders the lanes in the loop above to suit these sums, and slows it.
            for group in black_box(&lanes).as_chunks::<FEW_LANES>().0 {
                for lane in 0..FEW_LANES {
                    few[lane] = (self.combine)(few[lane], group[lane]);
                }
            }
        }
        rest = self.add_chunks(&mut few, rest);
        let mut four = [self.identity; 4];
        for lane in 0..4 {
            four[lane] = (self.combine)(few[lane], few[lane + 4]);
        }
        rest = self.add_chunks(&mut four, rest);
        let Self { map, combine, .. } = self;
        let (even, odd) = (combine(four[0], four[2]), combine(four[1], four[3]));
        let total = combine(even, odd);
        rest.iter().fold(total, |total, &element| combine(total, map(element)))
    }

    /// Adds each whole chunk of the row to the lanes, and returns what is left.
    #[inline(always)]
    fn add_chunks<'a, const LANES: usize>(&mut self, lanes: &mut [Total; LANES], row: &'a [Source]) -> &'a [Source] {
        let (chunks, rest) = row.as_chunks::<LANES>();
        for chunk in chunks {
            for lane in 0..LANES {
                lanes[lane] = (self.combine)(lanes[lane], (self.map)(chunk[lane]));
            }
        }
        rest
    }
}

/// # Safety
///
/// `len` elements start there, which nothing writes for as long as the result is used.
#[inline(always)]
unsafe fn row<'a, T>(start: *const u8, len: usize) -> &'a [T] {
    // SAFETY: the caller promises `len` elements at `start` that nothing writes meanwhile.
    unsafe { slice::from_raw_parts(start.cast(), len) }
}
