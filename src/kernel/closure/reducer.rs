//! A reduction's closures as a [`Reducer`]. Its longer loops are in [`rows`](super::rows) and [`columns`](super::columns).

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice;

use crate::kernel::arch::{in_wide, try_in_wide, try_in_widest};
use crate::kernel::simd::caller::Caller;
use crate::kernel::simd::prefetch::CAN_PREFETCH;
use crate::kernel::strategy::reduce::reducer::{
    LANES, LONG_ROW, Quarters, ROWS_IN_TURNS, Reducer, Totals, WIDE_ROW, lanes_for,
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

// SAFETY: each is a local of the function that reduces, and a panic unwinds that too.
unsafe impl<Source, Total, Map, Combine> Caller for Closures<Source, Total, Map, Combine> {
    type Closure = Map;

    #[inline(always)]
    fn closure(&mut self) -> &mut Map {
        &mut self.map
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

    unsafe fn add_rows(&mut self, totals: Totals, src: *const u8, len: usize, rows: Quarters, batch: Loop<2>) {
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
            if CAN_PREFETCH
                && len >= WIDE_ROW
                && self.lead != 0
                && self.try_prefetched_in_turns(totals, src, len, &apart, &steps)
            {
                return;
            }
            self.add_in_best_lanes(totals, src, len, Turns::Rows(apart), &steps);
        }
    }

    unsafe fn add_short_rows(&mut self, totals: Totals, src: *const u8, len: usize, rows: Loop<1>) {
        // SAFETY: each call gets the caller's rows and totals.
        unsafe {
            if !try_in_wide(
                self,
                #[inline(always)]
                |this| this.add_each_short_row(totals, src, len, rows),
            ) {
                // A second copy of the loops for blank totals, for old processors, would lengthen every build.
                let totals = Totals::begun(totals.initialised(rows.extent, self));
                self.add_each_short_row(totals, src, len, rows);
            }
        }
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

    unsafe fn add_one_by_one(&mut self, totals: Totals, src: *const u8, row: Loop<1>, rows: Loop<2>) {
        in_wide(
            self,
            #[inline(always)]
            // SAFETY: these are the caller's rows and totals.
            |this| unsafe { this.add_each_element(totals, src, row, rows) },
        );
    }

    #[inline(always)]
    unsafe fn add_row(&mut self, total: *mut u8, src: *const u8, len: usize) {
        let is_long = len >= WIDE_ROW;
        let part = if is_long { len / (ROWS_IN_TURNS * Self::MOST_LANES) * Self::MOST_LANES } else { 0 };
        // SAFETY: the parts and the rest make up the row, and this is its total.
        unsafe {
            if is_long {
                self.add_in_best_lanes(total, src, part, Turns::Chunks, &Loop::ONCE);
            }
            let (total, sum) = (total.cast::<Total>(), self.total_of(&row(src, len)[ROWS_IN_TURNS * part..]));
            *total = (self.combine)(*total, sum);
        }
    }
}

/// What takes turns, so that no addition waits for the one before.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turns {
    /// Rows that are so far apart, with their totals' stride first.
    Rows([isize; 2]),
    /// Neighbouring chunks of one row, which is so read in order.
    Chunks,
}

impl<Source: Copy, Total: Copy, Map, Combine> Closures<Source, Total, Map, Combine>
where
    Map: FnMut(Source) -> Total,
    Combine: FnMut(Total, Total) -> Total,
{
    const WIDENS: bool = size_of::<Source>() < size_of::<Total>();
    /// Each number of lanes that [`add_in_best_lanes`](Self::add_in_best_lanes) can choose divides this.
    const MOST_LANES: usize = if Self::WIDENS { 2 * LANES } else { lanes_for(size_of::<Total>()) };

    /// The values of some totals.
    ///
    /// # Safety
    ///
    /// They are initialised, unless they `are_blank`.
    #[inline(always)]
    pub(super) unsafe fn so_far<const N: usize>(
        &self,
        totals: &[MaybeUninit<Total>; N],
        are_blank: bool,
    ) -> [Total; N] {
        // SAFETY: totals that are not blank are initialised.
        if are_blank { [self.identity; N] } else { unsafe { totals.as_ptr().cast::<[Total; N]>().read() } }
    }

    /// Runs `code` in wide registers, or in the widest if the totals are larger than the elements. Returns false instead
    /// if the processor has neither.
    #[inline(always)]
    pub(super) fn try_in_best_width(&mut self, code: impl FnOnce(&mut Self) + Copy) -> bool {
        (const { Self::WIDENS } && try_in_widest(self, code)) || try_in_wide(self, code)
    }

    /// # Safety
    ///
    /// That of [`add_in_lanes`](Self::add_in_lanes), for [`MOST_LANES`](Self::MOST_LANES) lanes.
    #[inline(never)] // Short rows would notice its share of their function.
    unsafe fn add_in_best_lanes(
        &mut self,
        totals: *mut u8,
        src: *const u8,
        len: usize,
        turns: Turns,
        &steps: &Loop<2>,
    ) {
        // SAFETY: each call gets the caller's rows and totals.
        unsafe {
            if const { Self::WIDENS }
                && (len >= WIDE_ROW || turns == Turns::Chunks)
                && try_in_widest(
                    self,
                    #[inline(always)]
                    |this| {
                        // More lanes of a larger total, such as a colour, would not fit the registers.
                        if const { size_of::<Total>() <= 8 } {
                            this.add_in_lanes::<{ 2 * LANES }, false>(totals, src, len, turns, steps);
                        } else {
                            this.add_in_lanes::<LANES, false>(totals, src, len, turns, steps);
                        }
                    },
                )
            {
                return;
            }
            in_wide(
                self,
                #[inline(always)]
                |this| {
                    if const { lanes_for(size_of::<Total>()) == 2 * LANES } {
                        this.add_in_lanes::<{ 2 * LANES }, false>(totals, src, len, turns, steps);
                    } else {
                        this.add_in_lanes::<LANES, false>(totals, src, len, turns, steps);
                    }
                },
            );
        }
    }

    /// Returns false, with nothing done, if the processor has no wide registers.
    ///
    /// # Safety
    ///
    /// That of [`Reducer::add_in_turns`].
    #[inline(never)] // Short rows would notice its share of their function.
    unsafe fn try_prefetched_in_turns(
        &mut self,
        totals: *mut u8,
        src: *const u8,
        len: usize,
        &apart: &[isize; 2],
        &steps: &Loop<2>,
    ) -> bool {
        self.try_in_best_width(
            #[inline(always)]
            // SAFETY: these are the caller's rows and totals.
            |this| unsafe {
                // Each turn prefetches a line of each row, so it reads as much of one as the registers allow.
                if const { size_of::<Total>() <= 4 } {
                    this.add_in_lanes::<{ 2 * LANES }, true>(totals, src, len, Turns::Rows(apart), steps);
                } else {
                    this.add_in_lanes::<LANES, true>(totals, src, len, Turns::Rows(apart), steps);
                }
            },
        )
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
