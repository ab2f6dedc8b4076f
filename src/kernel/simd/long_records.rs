//! Kernels for records that fill over half of a register, or of a lane. Those need no shuffle: they are
//! plain transposes, whose loads or stores may run over into the next record.

use super::blocks::{Block, Starts, stretches};
use super::dim::Pointers;
use super::records::{Direction, Format, RecordKernel, Records};
use super::spacing::{Band, Even, ListedBand};
use super::transpose::{Lanes, load_interleaved};
use super::vector::{LANE, TwoLanes, Vector, with_registers};

/// For records of 9 to 16 single bytes, in a register of one lane that may load across gaps.
#[cfg_attr(not(target_arch = "aarch64"), allow(dead_code, reason = "only NEON has such a register"))]
pub fn byte_kernel<V: Vector>(Format { direction, size, fields, slots }: Format) -> Option<RecordKernel> {
    (size == 1 && fields > LANE / 2 && slots <= LANE).then_some(match direction {
        Direction::Interleave => interleave_long::<V, LANE, LANE, 1>,
        Direction::Deinterleave => deinterleave_bytes::<V>,
    })
}

/// # Safety
///
/// `records` is a valid copy from records of 9 to 16 single bytes, at most 16 apart, to rows. The
/// processor has `V`'s instruction set, and `V` may load across gaps.
pub unsafe fn deinterleave_bytes<V: Vector>(records: &Records) {
    // SAFETY: the caller promises that copy and `V`.
    unsafe { with_registers!(V, split_bytes::<V>(records)) }
}

/// # Safety
///
/// That of [`deinterleave_bytes`]: a valid copy from such records, in registers that may load across gaps.
#[cfg_attr(optimised, inline(always))]
unsafe fn split_bytes<V: Vector>(records: &Records) {
    let (Format { fields, slots, .. }, rows) = (records.format, records.padded_rows::<LANE>());
    let whole = records.count - usize::from(fields < LANE);
    for at in records.starts() {
        for start in Starts::new(whole, V::BYTES) {
            let at = at.offset(start as isize, (start * slots) as isize);
            let mut src = Even { first: at.src.cast_mut(), pitch: slots as isize, count: V::BYTES };
            // SAFETY: a load overruns by less than a record, and `whole` then leaves out the last one. A row
            // has `MIN_ROW_BYTES`, which is more than a register, and each store lies in one.
            unsafe {
                let upper = load_interleaved::<V, 8>(&mut src, V::BYTES - LANE, 1);
                let lower = load_interleaved::<V, 8>(&mut src, V::BYTES - LANE, 1);
                for pair in 0..LANE / 2 {
                    // More than half of the fields always exist.
                    if pair > LANE / 4 && 2 * pair >= fields {
                        break;
                    }
                    let (even, odd) = upper[pair].zip(lower[pair], 8);
                    even.store(at.dst.offset(rows[2 * pair]));
                    if pair < LANE / 4 || 2 * pair + 1 < fields {
                        odd.store(at.dst.offset(rows[2 * pair + 1]));
                    }
                }
            }
        }
        // SAFETY: `at` starts one copy of the valid batch, whose elements are single bytes.
        unsafe { records.copy_tail(at, whole) }
    }
}

/// Transposes the first and the last lane of each record, which have `N` fields each and may overlap. It writes two
/// registers to one row before it turns to the next, which is up to a third faster than one.
///
/// # Safety
///
/// `records` is a valid copy to rows, from records of over `N` and up to `2 * N` adjoining fields. `N` of those fill a
/// lane, and the processor has `V`'s instruction set.
pub unsafe fn deinterleave_long<V: TwoLanes, const N: usize>(records: &Records) {
    let (size, extra) = (LANE / N, records.rows.len() - N);
    let (pitch, count) = (records.format.slots * size, records.count);
    let rows: [[isize; N]; 2] = [0, extra].map(|first| core::array::from_fn(|k| records.rows[first + k]));
    // SAFETY: both lanes lie within a record's fields. A row has `MIN_ROW_BYTES`, which is more than two registers, and
    // each store lies in one.
    unsafe {
        with_registers!(V, {
            for at in records.starts() {
                for start in Starts::new(count, 4 * N) {
                    let at = at.offset((start * size) as isize, (start * pitch) as isize);
                    let src = Even { first: at.src.cast_mut(), pitch: pitch as isize, count: 2 * N };
                    split_lanes::<V, N>(src, at.dst, &rows[0], 0);
                    split_lanes::<V, N>(src.shifted(extra * size), at.dst, &rows[1], N - extra);
                }
            }
        });
    }
}

/// Transposes a lane of each of `4 * N` records into two registers of each of `N` rows, but for the first `skipped`.
///
/// # Safety
///
/// Those lanes may be read and those registers written, and the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn split_lanes<V: TwoLanes, const N: usize>(src: Even, dst: *mut u8, rows: &[isize; N], skipped: usize) {
    // SAFETY: each call reads the lanes of `2 * N` records, and the caller vouches for them and for the rows.
    unsafe {
        let first = load_interleaved::<V, N>(&mut { src }, N, LANE / N);
        let second = load_interleaved::<V, N>(&mut src.shifted(2 * N * src.pitch as usize), N, LANE / N);
        for row in 0..N {
            if row >= skipped {
                first[row].store(dst.offset(rows[row]));
                second[row].store(dst.offset(rows[row]).add(V::BYTES));
            }
        }
    }
}

/// Transposes `N` rows by `RECORDS` elements of `SIZE` bytes at a time, into records of a register each.
///
/// # Safety
///
/// `records` is a valid copy from rows to more than `RECORDS` records, which have over `N / 2` fields of
/// `SIZE` bytes, and at most `N`. The processor has `V`'s instruction set.
pub unsafe fn interleave_long<V: Vector, const N: usize, const RECORDS: usize, const SIZE: usize>(records: &Records) {
    let (fields, rows) = (records.rows.len(), records.padded_rows::<N>());
    let whole = if fields == N { records.count } else { records.count - 1 };
    for at in records.starts() {
        for stretch in stretches(whole, RECORDS, whole) {
            let at = at.offset((stretch.start * fields * SIZE) as isize, (stretch.start * SIZE) as isize);
            // SAFETY: each load lies in a row. The stores go in order and overrun by less than a
            // record, and where they overrun at all, `whole` leaves out the last record.
            unsafe { transpose_blocks::<V, N, RECORDS>(at, &rows, fields * SIZE, stretch.len() / RECORDS) };
        }
        // SAFETY: `at` starts one copy of the valid batch, and `whole * SIZE` is a whole number of elements.
        unsafe { records.copy_tail(at, whole * SIZE) }
    }
}

/// The inner loop of [`interleave_long`]. It needs every register, so it has a function to itself.
///
/// # Safety
///
/// Each row has `blocks` lanes to read, a whole register may be written at each of the
/// `blocks * RECORDS` records, and the processor has `V`'s instruction set.
#[inline(never)]
unsafe fn transpose_blocks<V: Vector, const N: usize, const RECORDS: usize>(
    at: Pointers,
    rows: &[isize; N],
    record_bytes: usize,
    blocks: usize,
) {
    // SAFETY: the caller promises `V`, and each of the `blocks` turns reads one lane a row and
    // writes `RECORDS` records.
    unsafe {
        with_registers!(V, {
            let mut src = ListedBand::new(at.src.cast_mut(), rows);
            let mut dst = Even { first: at.dst, pitch: record_bytes as isize, count: RECORDS };
            for _ in 0..blocks {
                <Lanes<V> as Block<N, RECORDS>>::copy(src, dst);
                (src, dst) = (src.shifted(LANE), dst.shifted(RECORDS * record_bytes));
            }
        });
    }
}
