//! Every path against a plain loop.
//!
//! The whole destination buffer is compared, so a write to a gap or past an end fails a test. The
//! source buffer ends with its last element, so valgrind catches a read past it.

extern crate std;

use std::vec::Vec;
use std::{iter, vec};

use super::arch::Simd;
use super::axes::Pointers;
use super::machine::Machine;
use super::{Axis, copy, plan};

/// The sizes that have kernels of their own.
const FAST_SIZES: [usize; 6] = [1, 2, 3, 4, 8, 16];

/// Bytes around the destination, which a copy must leave alone.
const GUARD: usize = 80;

/// Each instruction set, treating every copy as small, as middling and as huge.
fn machines() -> impl Iterator<Item = Machine> {
    let sets = iter::once(None).chain(Simd::available().map(Some));
    sets.flat_map(|simd| {
        [(usize::MAX, usize::MAX), (0, usize::MAX), (0, 0)].map(|(near_bytes, far_bytes)| Machine {
            simd,
            near_bytes,
            far_bytes,
        })
    })
}

fn axis(extent: usize, src: isize, dst: isize) -> Axis {
    Axis { extent, src, dst }
}

/// A transpose of `rows` source rows, with a gap of that many elements after each side's rows.
fn transpose(rows: usize, columns: usize, src_gap: usize, dst_gap: usize) -> [Axis; 2] {
    [
        axis(rows, (columns + src_gap) as isize, 1),
        axis(columns, 1, (rows + dst_gap) as isize),
    ]
}

/// One side's offset for every coordinate, counted from the lowest.
fn offsets(axes: &[Axis], stride: fn(&Axis) -> isize) -> Vec<usize> {
    let lowest = |axis| (stride(axis) * (axis.extent as isize - 1)).min(0);
    let mut offsets = vec![-axes.iter().map(lowest).sum::<isize>() as usize];
    for axis in axes {
        for index in 0..offsets.len() * (axis.extent - 1) {
            offsets.push(offsets[index].wrapping_add_signed(stride(axis)));
        }
    }
    offsets
}

/// Checks a copy of at least one element on every machine, with buffers at odd addresses.
fn check(size: usize, axes: &[Axis]) {
    let (from, to) = (
        offsets(axes, |axis| axis.src),
        offsets(axes, |axis| axis.dst),
    );
    let span = |offsets: &[usize]| (offsets.iter().max().unwrap() + 1) * size;
    let mut random = Random((from.len() * size) as u64);
    let (src_lead, dst_lead) = (random.below(4), GUARD + random.below(64));

    let mut src = vec![0; src_lead + span(&from)];
    for chunk in src.chunks_mut(8) {
        chunk.copy_from_slice(&random.next().to_le_bytes()[..chunk.len()]);
    }
    let blank = vec![0xA5; dst_lead + span(&to) + GUARD];
    let mut expected = blank.clone();
    for (from, to) in iter::zip(&from, &to) {
        let (from, to) = (src_lead + from * size, dst_lead + to * size);
        expected[to..to + size].copy_from_slice(&src[from..from + size]);
    }

    for machine in machines() {
        let mut dst = blank.clone();
        let at = Pointers {
            dst: dst.as_mut_ptr().wrapping_add(dst_lead + to[0] * size),
            src: src.as_ptr().wrapping_add(src_lead + from[0] * size),
        };
        // SAFETY: the buffers span every offset, and the tests' `dst` strides never overlap.
        unsafe { plan::copy(at, size, &mut axes.to_vec(), machine) };
        assert!(dst == expected, "size {size}, {axes:?}, {machine:?}");
    }
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    /// Strides that never overlap: in any order, and now and then padded or negative.
    fn strides(&mut self, extents: &[usize]) -> Vec<isize> {
        let mut order: Vec<usize> = (0..extents.len()).collect();
        order.sort_by_cached_key(|_| self.next());
        let (mut strides, mut span) = (vec![0; extents.len()], 1);
        for index in order {
            span += isize::from(self.below(8) == 0);
            strides[index] = if self.below(6) == 0 { -span } else { span };
            span *= extents[index] as isize;
        }
        strides
    }
}

#[test]
fn transposes_around_every_block_edge() {
    for size in FAST_SIZES {
        let lane = 16 / size;
        let mut extents = vec![2, 3, 4, 5, 7, 8, 9, 23];
        extents.extend([1, 2, 4].iter().flat_map(|n| n * lane - 1..=n * lane + 1));
        extents.retain(|&extent| extent > 0);
        extents.sort_unstable();
        extents.dedup();
        for &rows in &extents {
            for &columns in &extents {
                check(size, &transpose(rows, columns, 0, 0));
                check(size, &transpose(rows, columns, 1, 2));
            }
        }
    }
}

#[test]
fn transposes_around_every_tile_edge() {
    for size in FAST_SIZES {
        for long in [255, 256, 257, 511, 512, 513, 1030] {
            let short = 32 / size + 3;
            check(size, &transpose(long, short, 0, 0));
            check(size, &transpose(short, long, 0, 1));
        }
    }
}

#[test]
fn transposes_with_rows_a_power_of_two_apart() {
    for (size, rows, columns) in [
        (1, 1020, 70),
        (2, 520, 130),
        (3, 300, 70),
        (4, 250, 140),
        (8, 130, 130),
        (16, 70, 70),
    ] {
        let gap = |len: usize| len.next_power_of_two() - len;
        check(size, &transpose(rows, columns, gap(columns), gap(rows)));
    }
}

#[test]
fn narrow_modes_with_every_tail() {
    for size in [1, 2, 4, 8] {
        for fields in 2..=32 / size + 1 {
            let step = if fields <= 4 { 1 } else { 5 };
            for count in (92 / size..=134 / size).step_by(step) {
                check(size, &transpose(fields, count, 3, 0));
                check(size, &transpose(count, fields, 0, 3));
            }
        }
    }
}

#[test]
fn narrow_modes_leave_the_gaps_between_rows_of_records() {
    for (size, fields) in [(1, 3), (1, 9), (2, 6), (4, 3), (4, 6)] {
        let (record, line) = (fields as isize, 130 * fields as isize + 1);
        let to_records = [
            axis(fields, 400, 1),
            axis(130, 1, record),
            axis(3, 130, line),
        ];
        check(size, &to_records);
        check(size, &to_records.map(|a| axis(a.extent, a.dst, a.src)));
    }
}

#[test]
fn every_element_size() {
    for size in (1..=70).chain([127, 128, 129, 700, 2047, 2048]) {
        check(size, &[]);
        check(size, &[axis(5, 2, 3)]);
        check(size, &transpose(13, 11, 1, 1));
    }
}

#[test]
fn broadcasts_and_reversals() {
    for size in FAST_SIZES {
        check(size, &[axis(131, 0, 1)]);
        check(size, &[axis(131, -1, 1)]);
        check(size, &[axis(131, 1, -1), axis(3, 0, 140)]);
        check(size, &[axis(3, 0, 1), axis(131, 1, 3)]);
        check(size, &[axis(3, -1, 1), axis(131, 3, 3)]);
        check(size, &[axis(3, 0, 1), axis(50, 0, 4), axis(2, 0, 201)]);
        check(size, &[axis(40, 1, 1), axis(40, 1, 40)]);
    }
}

#[test]
fn random_nests() {
    let mut random = Random(1);
    for _ in 0..1500 {
        let size = [1, 1, 2, 3, 4, 4, 6, 8, 16, 24][random.below(10)];
        let mut room = 6000;
        let extents: Vec<usize> = (0..=random.below(6))
            .map(|_| {
                let limit = [4, 12, 40, 600][random.below(4)];
                let extent = 1 + random.below(limit.min(room));
                room /= extent;
                extent
            })
            .collect();
        let (src, dst) = (random.strides(&extents), random.strides(&extents));
        let axes: Vec<Axis> = (0..extents.len())
            .map(|i| match random.below(12) {
                0 => axis(extents[i], random.below(3) as isize, dst[i]),
                _ => axis(extents[i], src[i], dst[i]),
            })
            .collect();
        check(size, &axes);
    }
}

#[test]
fn bit_reversal_has_many_axes() {
    let axes: Vec<Axis> = (0..14)
        .map(|bit| axis(2, 1 << bit, 1 << (13 - bit)))
        .collect();
    check(1, &axes);
    check(4, &axes);
}

#[test]
fn nothing_to_copy_touches_no_pointer() {
    let huge = axis(usize::MAX, isize::MAX, isize::MIN);
    // SAFETY: the first copy has no elements, and the second's have no bytes.
    unsafe {
        copy::<u32>(
            core::ptr::null_mut(),
            core::ptr::null(),
            &mut [huge, axis(0, 1, 1)],
        );
        copy::<()>(
            core::ptr::null_mut(),
            core::ptr::null(),
            &mut [axis(1 << 30, 1, 1)],
        );
    }
}

#[test]
fn the_strides_of_a_one_step_axis_are_ignored() {
    let mut dst = [0_u64; 2];
    let mut axes = [axis(1, isize::MAX, isize::MIN), axis(2, 1, 1)];
    // SAFETY: both arrays have the two elements.
    unsafe { copy(dst.as_mut_ptr(), [7, 8].as_ptr(), &mut axes) };
    assert_eq!(dst, [7, 8]);
}

/// Transposes real values, to be compared as values: padding is never read, and pointers are.
fn check_values<T: Copy + PartialEq>(value: impl Fn(usize) -> T) {
    for (rows, columns) in [(37, 41), (3, 200), (200, 2)] {
        let src: Vec<T> = (0..rows * columns).map(&value).collect();
        for machine in machines() {
            let mut dst = vec![value(0); src.len()];
            let at = Pointers {
                dst: dst.as_mut_ptr().cast(),
                src: src.as_ptr().cast(),
            };
            // SAFETY: both vectors have `rows * columns` elements.
            unsafe {
                plan::copy(
                    at,
                    size_of::<T>(),
                    &mut transpose(rows, columns, 0, 0),
                    machine,
                )
            };
            let transposed = |i: usize| dst[i] == src[i % rows * columns + i / rows];
            assert!((0..src.len()).all(transposed), "{machine:?}");
        }
    }
}

#[test]
fn elements_with_padding() {
    check_values(|i| (i % 3 != 0).then_some(i as u8));
    check_values(|i| (i as u8, i as u16));
    check_values(|i| (i as u8, i as u64));
}

#[test]
fn elements_with_pointers() {
    let numbers: Vec<usize> = (0..2000).collect();
    check_values(|i| &numbers[i]);
    check_values(|i| &numbers[i..=i]);
}
