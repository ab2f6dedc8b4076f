//! Which of a closure's loops a job reaches. A wrong one would give the same results, only several times slower.

use std::vec::Vec;

use crate::flat::FlatLeaf;
use crate::kernel::strategy::apply::batch::Stepping;
use crate::kernel::{Memory, Operand, apply};
use crate::walk::{Access, Share};

/// The steppings of a job on references to padded rows of words, in which each operand has its own step.
fn steppings<const N: usize>(steps: [isize; N], rows: usize) -> Vec<Stepping> {
    let leaves = steps.map(|step| [FlatLeaf::known(100, step), FlatLeaf::known(rows, 101)]);
    let mut buffers = steps.map(|_| std::vec![0_u32; 101 * rows + 100]);
    let operands = core::array::from_fn(|k| Operand {
        memory: Memory::plain(buffers[k].as_mut_ptr().wrapping_add(100).cast(), 4),
        leaves: &leaves[k],
    });
    let mut seen = Vec::new();
    // SAFETY: each operand lies in a buffer of its own, and no element is touched.
    unsafe { apply(&operands, [Access::Pinned; N], Share::WHOLE, &mut |batch| seen.push(batch.stepping)) };
    seen.dedup();
    seen
}

#[test]
fn rows_without_gaps_reach_a_vector_loop() {
    for rows in [3, 1000] {
        assert_eq!(steppings([1], rows), [Stepping::Unit]);
        assert_eq!(steppings([-1], rows), [Stepping::Unit]);
        assert_eq!(steppings([-1, -1], rows), [Stepping::Unit]);
        assert_eq!(steppings([1, -1], rows), [Stepping::Mirrored]);
        assert_eq!(steppings([-1, 1], rows), [Stepping::Mirrored]);
        assert_eq!(steppings([1, 0], rows), [Stepping::SourcesHeld]);
        assert_eq!(steppings([1, 1, 1], rows), [Stepping::Unit]);
    }
}
