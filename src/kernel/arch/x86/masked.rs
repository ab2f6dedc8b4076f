//! Kernels that write around gaps in the destination, with AVX-512's masked stores.

use core::arch::asm;

use super::ymm::Ymm;
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::simd::interleave::interleave_with;
use crate::kernel::simd::records::{Format, RecordKernel, Records};
use crate::kernel::simd::shuffle::{self, MaskedKernel, Recipe};
use crate::kernel::simd::vector::{BLANK, LANE, TwoLanes, Vector};

/// Slots in a record, such as the channels of an RGBX pixel.
const SLOTS: usize = 4;

/// The shuffle kernel for gaps of any kind.
pub const SHUFFLE_KERNEL: MaskedKernel = MaskedKernel { shuffle: shuffle_around_gaps, stores: 2 };

/// # Safety
///
/// That of [`MaskedKernel::shuffle`]. Each lane starts in the destination's allocation.
#[target_feature(enable = "avx512bw,avx512vl")]
unsafe fn shuffle_around_gaps(at: Pointers, loops: &[Dim; 2], recipe: &Recipe) {
    let is_made = |byte: usize| recipe.iter().any(|ingredient| ingredient.order[byte] < BLANK);
    let mask: u16 = (0..LANE).map(|byte| u16::from(is_made(byte)) << byte).sum();
    // SAFETY: the caller promises each step's source lanes, and the bytes that `mask` picks. AVX-512 includes AVX2.
    unsafe {
        if loops[0].dst == LANE as isize {
            // An odd last lane has a step of 0, and goes alone.
            return shuffle::follow::<Ymm>(at, loops, recipe, |lanes, dst, step| {
                store_masked(lanes, dst, u32::from(mask) * if step == 0 { 1 } else { 0x1_0001 });
            });
        }
        shuffle::follow::<Ymm>(at, loops, recipe, |lanes, dst, step| {
            for (lane, dst) in lanes.lanes().into_iter().zip([dst, dst.offset(step)]) {
                asm!("vmovdqu8 [{}] {{{}}}, {}", in(reg) dst, in(kreg) mask, in(xmm_reg) lane.0, options(nostack, preserves_flags));
            }
        })
    }
}

/// A kernel from rows to records of four slots, not all of which are used.
pub fn record_kernel(format: Format) -> Option<RecordKernel> {
    (format.slots == SLOTS && matches!(format.size, 1 | 2 | 4)).then_some(interleave_around_gaps)
}

/// # Safety
///
/// That of a [`RecordKernel`], for a format that [`record_kernel`] takes.
#[target_feature(enable = "avx512bw,avx512vl")]
unsafe fn interleave_around_gaps(records: &Records) {
    let format @ Format { size, fields, .. } = records.format;
    let in_record: u32 = (0..fields).map(|field| ((1 << size) - 1) << (field * format.spacing() * size)).sum();
    let mask = (0..Ymm::BYTES).step_by(SLOTS * size).map(|record| in_record << record).sum();
    // SAFETY: four slots fit a lane, and of each register of records, `mask` picks just the fields.
    unsafe { interleave_with::<Ymm, SLOTS>(records, |whole, dst| store_masked(whole, dst, mask)) }
}

/// Stores the bytes whose bits are set. It neither writes nor faults on the others, so another thread may own them.
///
/// # Safety
///
/// Those bytes may be written.
#[inline]
#[target_feature(enable = "avx512bw,avx512vl")]
unsafe fn store_masked(bytes: Ymm, dst: *mut u8, mask: u32) {
    // SAFETY: the caller promises the bytes that `mask` picks.
    unsafe {
        asm!("vmovdqu8 [{}] {{{}}}, {}", in(reg) dst, in(kreg) mask, in(ymm_reg) bytes.0, options(nostack, preserves_flags))
    }
}
