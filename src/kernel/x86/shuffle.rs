//! The kernel that reorders the bytes of each vector in a line.

use super::vector::Vector;
use super::ymm::Ymm;
use crate::kernel::Axis;
use crate::kernel::axes::Pointers;
use crate::kernel::shuffled::VECTOR;

/// # Safety
///
/// A vector may be read and written at each step of `vectors`, and the processor has AVX2.
#[target_feature(enable = "avx2")]
pub(super) unsafe fn shuffle_avx2(at: Pointers, vectors: Axis, order: &[u8; VECTOR]) {
    let order = Ymm::splat(*order);
    for step in (0..vectors.extent).step_by(2) {
        // A register takes two vectors, or the last one twice.
        let (at, ahead) = (at.along(&vectors, step), isize::from(step + 1 < vectors.extent));
        // SAFETY: both are steps of the axis. They are stored in order, since they may overlap.
        unsafe {
            let shuffled = Ymm::load_lanes(at.src, 0, ahead * vectors.src).shuffle(order);
            shuffled.lane::<0>().store(at.dst);
            shuffled.lane::<1>().store(at.dst.offset(ahead * vectors.dst));
        }
    }
}
