//! The shuffle kernel that writes three bytes of each four without masked stores, such as the colours of RGBX pixels.
//!
//! Each record takes two stores from a general register, and those set the pace.

use core::arch::asm;
use core::mem::{MaybeUninit, transmute};

use super::ymm::Ymm;
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::simd::shuffle::{Gaps, MaskedKernel, Recipe, follow};
use crate::kernel::simd::vector::{BLANK, LANE};

/// Each half of a lane has two records. They are shuffled into this order, in which a word needs the fewest shifts.
const ORDER: [usize; LANE] = [0, 1, 2, 6, 4, 5, 0, 0, 8, 9, 10, 14, 12, 13, 0, 0];

/// Each of a lane's records takes two stores, and to move each of its two words out of the vector takes as long as one.
const STORES: usize = 4 * 2 + 2;

/// The kernel, if a lane has four such records. Only a processor with AVX2 may run it.
pub fn kernel(gaps: Gaps) -> Option<MaskedKernel> {
    (gaps == Gaps { bytes: 3, slot: 4, records: 4 })
        .then_some(MaskedKernel { shuffle: shuffle_around_gaps, stores: STORES })
}

/// # Safety
///
/// That of [`MaskedKernel::shuffle`]. The recipe makes four records, of which the first starts the lane or the last ends it.
#[target_feature(enable = "avx2")]
unsafe fn shuffle_around_gaps(at: Pointers, loops: &[Dim; 2], recipe: &Recipe) {
    let (first, mut recipe) = (usize::from(recipe.iter().all(|it| it.order[0] >= BLANK)), recipe.clone());
    recipe.iter_mut().for_each(|it| it.order = ORDER.map(|byte| it.order[first + byte]));
    // SAFETY: the source's lanes are the caller's, and each step of the destination is now at the first of its records.
    unsafe {
        follow::<Ymm>(at.offset(first as isize, 0), loops, &recipe, |lanes, dst, step| {
            let [a, b, c, d] = transmute::<Ymm, [MaybeUninit<u64>; 4]>(lanes);
            store_records([a, b], dst);
            store_records([c, d], dst.offset(step));
        })
    }
}

/// Stores a lane that is in the [`ORDER`].
///
/// # Safety
///
/// The four records from `dst` on may be written.
#[inline(always)]
unsafe fn store_records([low, high]: [MaybeUninit<u64>; 2], dst: *mut u8) {
    macro_rules! store_two {
        ($word:expr, $start:literal) => {
            // An instruction with a high byte can name none of the registers that x86-64 added.
            asm!(
                "mov [rdi + {start}], {word:x}",
                "shr {word}, 16",
                "mov [rdi + {start} + 2], {word:l}",
                "mov [rdi + {start} + 6], {word:h}",
                "shr {word}, 16",
                "mov [rdi + {start} + 4], {word:x}",
                word = inout(reg_abcd) $word => _,
                start = const $start,
                in("rdi") dst,
                options(nostack),
            )
        };
    }
    // SAFETY: these write the first three bytes of each record's four, and no others.
    unsafe {
        store_two!(low, 0);
        store_two!(high, 8);
    }
}
