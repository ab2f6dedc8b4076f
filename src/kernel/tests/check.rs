//! Comparing a copy with a plain loop, on every path.
//!
//! The whole destination buffer is compared, so a write to a gap or past an end fails a test. By turns,
//! the source starts or ends at the edge of readable memory, so a read past it crashes, even from assembly.

use super::guarded::Guarded;
use super::machines::on_each_machine;
use super::random::Random;
use crate::flat::FlatLeaf;
use crate::kernel::machine::{Machine, PRETENDED};
use crate::kernel::simd::dim::Dim;
use crate::kernel::{Memory, Operand, copy};
use crate::walk::Share;
use std::{iter, vec, vec::Vec};

/// Bytes around the destination, which a copy must leave alone.
const GUARD: usize = 80;

/// A copy whose strides count elements.
///
/// # Safety
///
/// It is valid.
pub unsafe fn copy_dims(dst: *mut u8, src: *const u8, size: usize, dims: &[Dim]) {
    let leaves = |stride: fn(&Dim) -> isize| dims.iter().map(|dim| FlatLeaf::known(dim.extent, stride(dim))).collect();
    let (to, from): (Vec<_>, Vec<_>) = (leaves(|dim| dim.dst), leaves(|dim| dim.src));
    let operand = |origin, leaves| Operand { memory: Memory::plain(origin, size), leaves };
    // SAFETY: the caller promises a valid copy over `dims`, and the operands have just those loops.
    unsafe { copy(&[operand(dst, &to), operand(src.cast_mut(), &from)], Share::WHOLE) }
}

pub fn dim(extent: usize, src: isize, dst: isize) -> Dim {
    Dim { extent, src, dst }
}

/// A transpose of `rows` source rows, with a gap of that many elements after each side's rows.
pub fn transpose(rows: usize, columns: usize, src_gap: usize, dst_gap: usize) -> [Dim; 2] {
    [dim(rows, (columns + src_gap) as isize, 1), dim(columns, 1, (rows + dst_gap) as isize)]
}

/// One side's offset for every coordinate, counted from the lowest.
fn offsets(dims: &[Dim], stride: fn(&Dim) -> isize) -> Vec<usize> {
    let lowest = |dim| (stride(dim) * (dim.extent as isize - 1)).min(0);
    let mut offsets = vec![-dims.iter().map(lowest).sum::<isize>() as usize];
    for dim in dims {
        for index in 0..offsets.len() * (dim.extent - 1) {
            offsets.push(offsets[index].wrapping_add_signed(stride(dim)));
        }
    }
    offsets
}

/// Checks a copy of at least one element on every machine, with buffers at odd addresses.
pub fn check(size: usize, dims: &[Dim]) {
    check_adjusted(size, dims, |machine| machine);
}

/// The same, on each machine as `adjust` leaves it.
pub fn check_adjusted(size: usize, dims: &[Dim], adjust: fn(Machine) -> Machine) {
    let (from, to) = (offsets(dims, |dim| dim.src), offsets(dims, |dim| dim.dst));
    let span = |offsets: &[usize]| (offsets.iter().max().unwrap() + 1) * size;
    let mut random = Random((from.len() * size) as u64);
    let dst_lead = GUARD + random.below(64);

    let mut src = vec![0; span(&from)];
    for chunk in src.chunks_mut(8) {
        chunk.copy_from_slice(&random.next().to_le_bytes()[..chunk.len()]);
    }
    let blank = vec![0xA5; dst_lead + span(&to) + GUARD];
    let mut expected = blank.clone();
    for (from, to) in iter::zip(&from, &to) {
        let (from, to) = (from * size, dst_lead + to * size);
        expected[to..to + size].copy_from_slice(&src[from..from + size]);
    }

    let src = Guarded::new(&src);
    let mut starts = src.starts.into_iter().cycle().skip(random.below(2));
    on_each_machine(|machine| {
        let machine = adjust(machine);
        PRETENDED.set(Some(machine));
        let mut dst = blank.clone();
        let at = (
            dst.as_mut_ptr().wrapping_add(dst_lead + to[0] * size),
            starts.next().unwrap().wrapping_add(from[0] * size),
        );
        // SAFETY: the buffers span every offset, and the tests' `dst` strides never overlap.
        unsafe { copy_dims(at.0, at.1, size, dims) };
        assert!(dst == expected, "size {size}, {dims:?}, {machine:?}");
    });
}

/// Transposes real values, to be compared as values: padding is never read, and pointers are.
pub fn check_values<T: Copy + PartialEq>(value: impl Fn(usize) -> T) {
    for (rows, columns) in [(37, 41), (3, 200), (200, 2)] {
        let src: Vec<T> = (0..rows * columns).map(&value).collect();
        on_each_machine(|machine| {
            let mut dst = vec![value(0); src.len()];
            // SAFETY: both vectors have `rows * columns` elements.
            unsafe {
                copy_dims(dst.as_mut_ptr().cast(), src.as_ptr().cast(), size_of::<T>(), &transpose(rows, columns, 0, 0))
            };
            let transposed = |i: usize| dst[i] == src[i % rows * columns + i / rows];
            assert!((0..src.len()).all(transposed), "{machine:?}");
        });
    }
}
