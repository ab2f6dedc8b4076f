//! Keeping a shuffle's loads inside the source.
//!
//! An ingredient starts at the lowest byte that it needs, and so reaches past the highest. That is harmless, except
//! at the very end of the source.

use core::ops::Range;

use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::simd::shuffle::{Recipe, ShuffleKernel};
use crate::kernel::simd::vector::LANE;
use crate::kernel::strategy::copy::job::Job;

/// The addresses from a source's lowest byte to its highest, which are a lane or more.
pub struct Source(Range<usize>);

/// The lowest and the highest offset that these loops reach in the source.
fn extremes(loops: &[Dim]) -> [isize; 2] {
    [isize::min, isize::max].map(|pick| loops.iter().map(|dim| (dim.extent as isize - 1) * pick(dim.src, 0)).sum())
}

impl Source {
    pub fn of(job: &Job) -> Option<Self> {
        let [low, high] = extremes(job.dims).map(|offset| job.at.src.addr().wrapping_add_signed(offset));
        (high + job.size - low >= LANE).then(|| Self(low..high + job.size))
    }

    /// Runs the kernel, with any ingredient that would leave the source moved down.
    ///
    /// # Safety
    ///
    /// That of the kernel, but of the source it needs only that each ingredient starts at a byte that it takes. The
    /// steps of the second loop write different lines of records, so only those of the first keep their order.
    pub unsafe fn shuffle(&self, kernel: ShuffleKernel, at: Pointers, loops: [Dim; 2], recipe: &Recipe) {
        let from_here = |address: usize| address.wrapping_sub(at.src.addr()) as isize;
        let [low, high] = extremes(&loops);
        let (lowest, highest) = (from_here(self.0.start) - low, from_here(self.0.end - LANE) - high);
        if recipe.iter().all(|ingredient| ingredient.offset <= highest) {
            // SAFETY: each ingredient starts and ends inside the source, at each step.
            return unsafe { kernel(at, &loops, recipe) };
        }
        let mut lowered = Recipe::new();
        for mut ingredient in recipe.iter().copied() {
            // The bytes that it takes are inside the source, so they stay in the lane.
            ingredient.lower_to(ingredient.offset.min(highest));
            lowered.push(ingredient);
        }
        if lowered.iter().all(|ingredient| ingredient.offset >= lowest) {
            // SAFETY: each ingredient now starts and ends inside the source, and takes the same bytes.
            return unsafe { kernel(at, &loops, &lowered) };
        }
        // The steps come near both ends of the source. Steps that all read the same place never get here, since the source has
        // a lane. So the loop that reaches further has two or more.
        let [inner, outer] = loops.map(|dim| (dim.extent - 1) * dim.src.unsigned_abs());
        let cut = usize::from(outer >= inner);
        let (mut halves, half) = ([loops; 2], loops[cut].extent / 2);
        (halves[0][cut].extent, halves[1][cut].extent) = (half, loops[cut].extent - half);
        // SAFETY: the halves have the caller's steps, and each line's are in the same order.
        unsafe {
            self.shuffle(kernel, at, halves[0], recipe);
            self.shuffle(kernel, at.along(&loops[cut], half), halves[1], recipe);
        }
    }
}
