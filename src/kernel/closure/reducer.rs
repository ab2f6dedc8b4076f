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

    unsafe fn add_rows(&mut self, totals: *mut u8, src: *const u8, len: usize, rows: Loop<1>) {
        in_widest(
            self,
            #[inline(always)]
            // SAFETY: the caller promises `len` initialised totals that overlap nothing, and rows of `len` elements.
            |this| unsafe { this.add_across(slice::from_raw_parts_mut(totals.cast(), len), src, rows) },
        );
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

impl<Source: Copy, Total: Copy, Map, Combine> Closures<Source, Total, Map, Combine>
where
    Map: FnMut(Source) -> Total,
    Combine: FnMut(Total, Total) -> Total,
{
    /// # Safety
    ///
    /// Each row has as many elements as there are totals.
    #[inline(always)]
    unsafe fn add_across(&mut self, totals: &mut [Total], src: *const u8, rows: Loop<1>) {
        let Self { map, combine, .. } = self;
        let len = totals.len();
        // SAFETY: it is called only for steps of `rows`.
        let row_at = |step: usize| unsafe { row::<Source>(src.offset(step as isize * rows.strides[0]), len) };
        let mut step = 0;
        while step + 4 <= rows.extent {
            let (a, b, c, d) = (row_at(step), row_at(step + 1), row_at(step + 2), row_at(step + 3));
            for i in 0..len {
                let (first, second) = (combine(map(a[i]), map(b[i])), combine(map(c[i]), map(d[i])));
                let all = combine(first, second);
                totals[i] = combine(totals[i], all);
            }
            step += 4;
        }
        for step in step..rows.extent {
            for (total, &element) in totals.iter_mut().zip(row_at(step)) {
                *total = combine(*total, map(element));
            }
        }
    }

    #[inline(always)]
    fn total_of<const LANES: usize>(&mut self, row: &[Source]) -> Total {
        let mut few = [self.identity; FEW_LANES];
        let mut rest = row;
        if row.len() >= LANES {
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
        let Self { map, combine, .. } = self;
        for lane in 0..4 {
            few[lane] = combine(few[lane], few[lane + 4]);
        }
        let (even, odd) = (combine(few[0], few[2]), combine(few[1], few[3]));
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
