//! Plans, run on the CPU by the kernels' own code, one thread after another.

use super::{Copying, Operand, copy};
use std::cell::RefCell;
use strida::prelude::*;
use strida_kernels::by_index::copy_word;
use strida_kernels::tiled::{Plan, Shared, THREADS, Thread};

/// Shared memory that checks bounds and alignment, and that no step writes a byte twice.
struct Checked {
    bytes: RefCell<Vec<(u8, bool)>>,
    /// What may be read of global memory.
    source: std::ops::Range<*const u8>,
}

impl Shared for Checked {
    unsafe fn read<W: Copy>(&self, offset: u32) -> W {
        assert_eq!(offset as usize % size_of::<W>(), 0);
        let (all, mut bytes) = (self.bytes.borrow(), [0_u8; 16]);
        for (byte, &(value, is_new)) in bytes.iter_mut().zip(&all[offset as usize..][..size_of::<W>()]) {
            assert!(!is_new, "a byte is read in the step that writes it");
            *byte = value;
        }
        // SAFETY: each word is an integer, or an array of them.
        unsafe { std::mem::transmute_copy(&bytes) }
    }

    unsafe fn write<W: Copy>(&self, offset: u32, value: W) {
        assert_eq!(offset as usize % size_of::<W>(), 0);
        for (k, byte) in self.bytes.borrow_mut()[offset as usize..][..size_of::<W>()].iter_mut().enumerate() {
            assert!(!byte.1, "a byte is written twice");
            // SAFETY: it is a byte of the value, which has no padding.
            *byte = (unsafe { (&raw const value).cast::<u8>().add(k).read() }, true);
        }
    }

    unsafe fn fetch(&self, offset: u32, from: *const u8) {
        assert!(
            from.addr().is_multiple_of(16) && self.source.start <= from && from.wrapping_add(16) <= self.source.end
        );
        // SAFETY: the assertion has checked the source, and `write` checks the rest.
        unsafe { self.write(offset, from.cast::<[u8; 16]>().read()) }
    }
}

fn run_blocks<W: Copy, const SQUARE: usize>(plan: &Plan, [dst, src]: [*mut u8; 2], shared: &Checked) {
    for block in 0..plan.grid.size() {
        // SAFETY: the plan is for these runs, and `shared` checks each access.
        let threads: Vec<_> =
            (0..THREADS).map(|number| unsafe { Thread::new(plan, dst, src, shared, block, number) }).collect();
        for step in [Thread::load::<SQUARE>, Thread::permute::<W, SQUARE>, Thread::store::<W>] {
            threads.iter().for_each(step);
            shared.bytes.borrow_mut().iter_mut().for_each(|byte| byte.1 = false);
        }
    }
}

/// Compares the planned copy with the CPU's, guards included. Each buffer starts `shifts` bytes into a vector.
fn check(dst: &DynLayout, src: &DynLayout, bytes: usize, shifts: [usize; 2]) -> Copying {
    const GUARD: usize = 64;
    let lens = [dst.cosize() * bytes + shifts[0] + 2 * GUARD, src.cosize() * bytes + shifts[1]];
    let mut buffers = lens.map(|len| vec![0; len + 16]);
    let [to, from] = [0, 1].map(|k| buffers[k].as_ptr().align_offset(16));
    let [ours, theirs] = &mut buffers;
    let (out, input) = (&mut ours[to..][..lens[0]], &mut theirs[from..][..lens[1]]);
    input.iter_mut().enumerate().for_each(|(k, byte)| *byte = (k.wrapping_mul(2_654_435_761) >> 11) as u8 | 1);
    let mut expected = out.to_vec();
    let starts = [GUARD + shifts[0] + dst.index(0) * bytes, shifts[1] + src.index(0) * bytes];
    for offsets in dst.offsets().zip(src.offsets()) {
        let [to, from] =
            [(0, offsets.0), (1, offsets.1)].map(|(k, offset)| starts[k].wrapping_add_signed(offset * bytes as isize));
        expected[to..][..bytes].copy_from_slice(&input[from..][..bytes]);
    }

    let origins = [out.as_mut_ptr().wrapping_add(starts[0]), input.as_mut_ptr().wrapping_add(starts[1])];
    let pointers = |addresses: [u64; 2]| [0, 1].map(|k| origins[k].with_addr(addresses[k] as usize));
    let planned =
        copy([(0, dst), (1, src)].map(|(k, layout)| Operand { origin: origins[k].addr() as u64, layout }), bytes);
    match &planned {
        Copying::Nothing => {}
        Copying::Tiled { plan, runs, word, shared_bytes } => {
            let shared =
                Checked { bytes: vec![(0, false); *shared_bytes as usize].into(), source: input.as_ptr_range() };
            let run = [
                run_blocks::<u8, 4>,
                run_blocks::<u16, 4>,
                run_blocks::<u32, 2>,
                run_blocks::<u64, 2>,
                run_blocks::<u128, 2>,
            ];
            run[word.ilog2() as usize](plan, pointers(*runs), &shared);
        }
        Copying::ByIndex { origins, leaves, word, words } => {
            let [to, from] = pointers(*origins);
            // SAFETY: the plan is for these buffers.
            (0..*words)
                .for_each(|index| unsafe { copy_word((to, &leaves[0]), (from, &leaves[1]), *word as u32, index) });
        }
    }
    assert!(*out == *expected, "{src} to {dst}, {bytes} bytes, shifted by {shifts:?}");
    planned
}

struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }

    /// Modes in any order, some padded or reversed, and in a source some repeated or overlapping.
    fn layout(&mut self, extents: &[usize], is_source: bool) -> DynLayout {
        let (mut order, mut strides, mut span): (Vec<_>, _, _) =
            ((0..extents.len()).collect(), vec![0; extents.len()], 1);
        order.sort_by_cached_key(|_| self.below(1000));
        for k in order {
            let stride = match self.below(12) {
                0 => span + self.below(9),
                1 => span * 2,
                2 if is_source => 0,
                3 if is_source => span / 2,
                _ => span,
            };
            (strides[k], span) =
                (stride as isize * if self.below(8) == 0 { -1 } else { 1 }, span.max(stride * extents[k]));
        }
        DynLayout::from_slices(extents, &strides)
    }
}

#[test]
fn random_copies_equal_the_cpus() {
    let mut random = Random(20);
    let cases = std::env::var("STRIDA_CASES").map_or(150, |cases| cases.parse().unwrap());
    for _ in 0..cases {
        let (rank, bytes) = (1 + random.below(6), [1, 1, 2, 3, 4, 8, 12, 16][random.below(8)]);
        let most = (120_000.0 / bytes as f64).powf(1.0 / rank as f64) as usize * 3 / 2;
        let round = 1 + 7 * random.below(2);
        let extents: Vec<_> =
            (0..rank).map(|_| (1 + random.below(most)).next_multiple_of(if most > 20 { round } else { 1 })).collect();
        let shifts = [(); 2].map(|()| [0, 0, bytes, random.below(16)][random.below(4)]);
        let planned = check(&random.layout(&extents, false), &random.layout(&extents, true), bytes, shifts);
        assert!(matches!(planned, Copying::Tiled { .. }));
    }
}

#[test]
fn layouts_that_share_no_loops_go_by_index() {
    let (dst, src) = (DynLayout::new(((2, 3), 50), ((3, 1), -7)), DynLayout::new(((3, 2), 50), ((2, 1), 6)));
    for bytes in [1, 2, 4, 6, 8, 16] {
        assert!(matches!(check(&dst, &src, bytes, [0, 0]), Copying::ByIndex { .. }));
    }
}

#[test]
fn empty_single_and_many_leaves() {
    let empty = DynLayout::new((4, 0), (1, 4));
    assert!(matches!(copy([Operand { origin: 0, layout: &empty }; 2], 4), Copying::Nothing));
    check(&DynLayout::new(1, 0), &DynLayout::new(1, 0), 4, [4, 8]);
    check(&DynLayout::col_major([2; 12]), &DynLayout::row_major([2; 12]), 2, [0, 0]);
}

#[test]
fn more_than_four_billion_elements_are_tiled() {
    let shape = (70_001, 90_003);
    let (dst, src) = (DynLayout::col_major(shape), DynLayout::row_major(shape));
    let Copying::Tiled { plan, .. } = copy([&dst, &src].map(|layout| Operand { origin: 0, layout }), 1) else {
        panic!()
    };
    // The last block's tile ends with the last element.
    let mut last = [0; 2];
    plan.grid.digits(plan.grid.size() - 1, |_, _, step| last = [last[0] + step.last[0], last[1] + step.last[1]]);
    for (side, mut end) in plan.sides.iter().zip(last) {
        side.rows.digits(side.rows.size() - 1, |digit, _, step| end += step.global * i64::from(digit));
        assert_eq!(end as usize + side.run as usize, dst.size());
    }
}
