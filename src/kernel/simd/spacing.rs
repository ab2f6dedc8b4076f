//! How a block kernel finds its rows: in a table, or by a constant step.
//!
//! A processor keeps only so many instructions in flight, so each one saved on addresses lets it
//! wait for more cache lines at once. Stepping is up to half again as fast as a table.

use core::mem::MaybeUninit;

use super::hints::opaque;
use super::prefetch::prefetch;

/// All the rows on one side of a tile.
pub trait Spacing: Copy {
    fn count(self) -> usize;

    /// The `N` rows from `first` on, each from its byte `column`. The sum wraps.
    ///
    /// # Safety
    ///
    /// `first + N <= self.count()`.
    unsafe fn band<const N: usize>(self, first: usize, column: usize) -> impl Band;
}

/// The rows on one side of a block, to be taken in order.
pub trait Band: Copy {
    /// The same rows, `bytes` further along. The sum wraps.
    fn shifted(self, bytes: usize) -> Self;

    /// Takes the next row. Returns a base, and the offsets from it of that row and of the one `ahead` rows later.
    fn next_pair(&mut self, ahead: usize) -> (*mut u8, isize, isize);

    #[cfg_attr(optimised, inline(always))]
    fn next_row(&mut self) -> *mut u8 {
        let (base, offset, _) = self.next_pair(0);
        base.wrapping_offset(offset)
    }
}

/// Rows at any offsets from a base.
#[derive(Clone, Copy)]
pub struct Listed<'a>(pub *mut u8, pub &'a [isize]);

/// A band of listed rows.
#[derive(Clone, Copy)]
pub struct ListedBand<'a, const N: usize> {
    base: *mut u8,
    listed: &'a [isize; N],
    /// The same offsets by value, so that a few of them can stay in registers.
    copied: [isize; N],
    taken: usize,
}

/// The most offsets that are worth copying.
const SPARE_REGISTERS: usize = 8;

/// Rows that are `pitch` bytes apart.
#[derive(Clone, Copy)]
pub struct Even {
    pub first: *mut u8,
    pub pitch: isize,
    pub count: usize,
}

impl Spacing for Listed<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn count(self) -> usize {
        self.1.len()
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn band<const N: usize>(self, first: usize, column: usize) -> impl Band {
        // SAFETY: the caller promises `first + N <= count`, so those `N` entries are within the slice.
        ListedBand::<N>::new(self.0.wrapping_add(column), unsafe { &*self.1.as_ptr().add(first).cast() })
    }
}

impl<'a, const N: usize> ListedBand<'a, N> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(base: *mut u8, offsets: &'a [isize; N]) -> Self {
        Self { base, listed: offsets, copied: *offsets, taken: 0 }
    }
}

impl<const N: usize> Band for ListedBand<'_, N> {
    #[cfg_attr(optimised, inline(always))]
    fn shifted(self, bytes: usize) -> Self {
        Self { base: self.base.wrapping_add(bytes), ..self }
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_pair(&mut self, ahead: usize) -> (*mut u8, isize, isize) {
        let offset = |row: usize| if N <= SPARE_REGISTERS { self.copied[row] } else { self.listed[row] };
        let pair = (self.base, offset(self.taken), offset(self.taken + ahead));
        self.taken += 1;
        pair
    }
}

impl Spacing for Even {
    #[cfg_attr(optimised, inline(always))]
    fn count(self) -> usize {
        self.count
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn band<const N: usize>(self, first: usize, column: usize) -> impl Band {
        Self { first: self.first.wrapping_offset(first as isize * self.pitch), count: N, ..self }.shifted(column)
    }
}

impl Band for Even {
    #[cfg_attr(optimised, inline(always))]
    fn shifted(self, bytes: usize) -> Self {
        Self { first: self.first.wrapping_add(bytes), ..self }
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_pair(&mut self, ahead: usize) -> (*mut u8, isize, isize) {
        let row = self.first;
        self.first = row.wrapping_offset(self.pitch);
        if self.count > 4 {
            // Left to itself, the compiler would keep the multiples of the pitch on the stack.
            self.first = opaque(self.first);
        }
        (row, 0, ahead as isize * self.pitch)
    }
}

/// A band that prefetches one row of each pair that is taken from it, `lead` bytes further along.
#[derive(Clone, Copy)]
pub struct Prefetching<Rows> {
    pub band: Rows,
    pub lead: usize,
    /// Whether that is the second row.
    pub takes_high: bool,
}

impl<Rows: Band> Band for Prefetching<Rows> {
    #[cfg_attr(optimised, inline(always))]
    fn shifted(self, bytes: usize) -> Self {
        Self { band: self.band.shifted(bytes), ..self }
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_pair(&mut self, ahead: usize) -> (*mut u8, isize, isize) {
        let pair @ (base, low, high) = self.band.next_pair(ahead);
        prefetch(base.wrapping_offset(if self.takes_high { high } else { low }).wrapping_add(self.lead));
        pair
    }
}

/// Fills a table with the offsets of rows that are `pitch` bytes apart.
#[inline(always)]
pub fn multiples(table: &mut [MaybeUninit<isize>], pitch: isize) -> &[isize] {
    let mut offset = 0_isize;
    for entry in table.iter_mut() {
        offset = entry.write(offset).wrapping_add(pitch);
    }
    // SAFETY: each entry has just been written.
    unsafe { core::slice::from_raw_parts(table.as_ptr().cast(), table.len()) }
}
