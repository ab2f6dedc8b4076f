//! AVX2 kernels for short records.
//!
//! The number of fields is rounded up to a power of two, `N`. Where such a record fits in a lane,
//! the lane holds a *group*: the records that come from `LANE / N` bytes of each row. An `N`×`N`
//! transpose gathers each group into its lane, and one byte shuffle orders it and squeezes out the
//! fields that do not exist. The shuffle is run-time data, so one kernel serves many sizes and
//! numbers of fields.
//!
//! A group that is shorter than a lane is still loaded or stored whole. The excess falls on the
//! following records, which are written afterwards; the last few records are copied one by one.

use super::transpose::Lanes;
use super::vector::{LANE, Vector, interleave_lanes};
use super::ymm::Ymm;
use crate::kernel::axes::Pointers;
use crate::kernel::blocks::{Block, Starts, stretches};
use crate::kernel::narrow::{Direction, Records};
use crate::kernel::spacing::{Band, Even, Held};

/// Longer records than these fill a register, and are left to the tile kernels.
pub(super) fn kernel(direction: Direction, size: usize, fields: usize) -> Option<unsafe fn(&Records)> {
    let padded = fields.next_power_of_two();
    if !size.is_power_of_two() {
        return None;
    }
    let in_a_lane = padded * size <= LANE;
    let in_a_register = padded * size == Ymm::BYTES;
    Some(match (direction, padded) {
        (Direction::Interleave, 2) if in_a_lane => interleave::<2>,
        (Direction::Interleave, 4) if in_a_lane => interleave::<4>,
        (Direction::Interleave, 8) if in_a_lane => interleave::<8>,
        (Direction::Interleave, 16) if in_a_lane => interleave::<16>,
        (Direction::Deinterleave, 2) if in_a_lane => deinterleave::<2>,
        (Direction::Deinterleave, 4) if in_a_lane => deinterleave::<4>,
        (Direction::Deinterleave, 8) if in_a_lane => deinterleave::<8>,
        (Direction::Deinterleave, 16) if in_a_lane => deinterleave::<16>,
        (Direction::Interleave, 4) if in_a_register => interleave_long::<4, 2, 8>,
        (Direction::Interleave, 8) if in_a_register => interleave_long::<8, 4, 4>,
        (Direction::Interleave, 16) if in_a_register => interleave_long::<16, 8, 2>,
        _ => return None,
    })
}

/// How a copy divides into groups.
struct Groups {
    /// Bytes of records in a group.
    bytes: usize,
    /// The byte shuffle between a group's records and its pieces of rows.
    order: [u8; LANE],
    /// Bytes of each row that vectors can take: 0, or at least a register's worth.
    row_bytes: usize,
}

impl Groups {
    fn new(records: &Records, padded: usize, direction: Direction) -> Self {
        let (size, fields) = (records.size, records.rows.len());
        let piece = LANE / padded;
        let mut order = [0; LANE];
        for in_rows in 0..piece * fields {
            let (field, byte) = (in_rows >> piece.ilog2(), in_rows & (piece - 1));
            let in_element = byte & (size - 1);
            let in_records = (byte - in_element) * fields + field * size + in_element;
            match direction {
                Direction::Interleave => order[in_records] = in_rows as u8,
                Direction::Deinterleave => order[in_rows] = in_records as u8,
            }
        }
        let bytes = piece * fields;
        let tail = (LANE - bytes).div_ceil(size * fields);
        let row_bytes = records.count.saturating_sub(tail) * size;
        Self { bytes, order, row_bytes: if row_bytes < Ymm::BYTES { 0 } else { row_bytes } }
    }
}

/// # Safety
///
/// `records` is a valid copy from rows to records, for which [`kernel`] chose this function, and
/// the processor has AVX2.
#[target_feature(enable = "avx2")]
unsafe fn interleave<const N: usize>(records: &Records) {
    let groups = Groups::new(records, N, Direction::Interleave);
    let (fields, order) = (records.rows.len(), Ymm::splat(groups.order));
    let rows = padded_rows::<N>(records);
    for at in records.starts() {
        for start in Starts::new(groups.row_bytes, Ymm::BYTES) {
            let at = at.offset((start * fields) as isize, start as isize);
            // SAFETY: each load lies in a row. The stores go in order and cover these records, and
            // their excess ends within those that `Groups` held back.
            unsafe {
                let mut block = [Ymm::UNINIT; N];
                for field in 0..N {
                    block[field] = Ymm::load(at.src.offset(rows[field]));
                }
                block = interleave_lanes(block, LANE / N);
                for vector in &mut block {
                    *vector = vector.shuffle(order);
                }
                // Full groups adjoin, so they can go out a register at a time.
                if fields == N {
                    for pair in 0..N / 2 {
                        let (low, high) = block[2 * pair].zip_lanes(block[2 * pair + 1]);
                        low.store(at.dst.add(pair * Ymm::BYTES));
                        high.store(at.dst.add((N / 2 + pair) * Ymm::BYTES));
                    }
                    continue;
                }
                for (group, vector) in block.iter().enumerate() {
                    vector.lane::<0>().store(at.dst.add(group * groups.bytes));
                }
                for (group, vector) in block.iter().enumerate() {
                    vector.lane::<1>().store(at.dst.add((N + group) * groups.bytes));
                }
            }
        }
        // SAFETY: the caller's conditions.
        unsafe { records.copy_tail(at, groups.row_bytes, Direction::Interleave) }
    }
}

/// # Safety
///
/// `records` is a valid copy from records to rows, for which [`kernel`] chose this function, and
/// the processor has AVX2.
#[target_feature(enable = "avx2")]
unsafe fn deinterleave<const N: usize>(records: &Records) {
    let groups = Groups::new(records, N, Direction::Deinterleave);
    let (fields, order) = (records.rows.len(), Ymm::splat(groups.order));
    let rows = padded_rows::<N>(records);
    for at in records.starts() {
        for start in Starts::new(groups.row_bytes, Ymm::BYTES) {
            let at = at.offset(start as isize, (start * fields) as isize);
            // SAFETY: the loads cover these records, and their excess ends within those that `Groups`
            // held back. Each store lies in a row.
            unsafe {
                let mut block = [Ymm::UNINIT; N];
                for (group, vector) in block.iter_mut().enumerate() {
                    let src = at.src.add(group * groups.bytes);
                    *vector = Ymm::load_lanes(src, 0, (N * groups.bytes) as isize).shuffle(order);
                }
                block = interleave_lanes(block, LANE / N);
                for field in 0..N {
                    // More than half of the fields always exist.
                    if field <= N / 2 || field < fields {
                        block[field].store(at.dst.offset(rows[field]));
                    }
                }
            }
        }
        // SAFETY: the caller's conditions.
        unsafe { records.copy_tail(at, groups.row_bytes, Direction::Deinterleave) }
    }
}

/// Interleaves records that need a register each: a plain transpose of `N` rows by `RECORDS`
/// elements of `SIZE` bytes, whose stores run over into the next record.
///
/// # Safety
///
/// As for [`interleave`], and there are more than `RECORDS` records.
#[target_feature(enable = "avx2")]
unsafe fn interleave_long<const N: usize, const RECORDS: usize, const SIZE: usize>(records: &Records) {
    let (fields, rows) = (records.rows.len(), padded_rows::<N>(records));
    let whole = if fields == N { records.count } else { records.count - 1 };
    for at in records.starts() {
        for stretch in stretches(whole, RECORDS, whole) {
            let at = at.offset((stretch.start * fields * SIZE) as isize, (stretch.start * SIZE) as isize);
            // SAFETY: each load lies in a row. The stores go in order, and the excess of each is
            // less than a record, so that of the last one ends within the record held back.
            unsafe { transpose_blocks::<N, RECORDS>(at, &rows, fields * SIZE, stretch.len() / RECORDS) };
        }
        // SAFETY: the caller's conditions.
        unsafe { records.copy_tail(at, whole * SIZE, Direction::Interleave) }
    }
}

/// The inner loop of [`interleave_long`]. It needs every register, so it has a function to itself.
///
/// # Safety
///
/// Each block is a valid copy, and the processor has AVX2.
#[inline(never)]
#[target_feature(enable = "avx2")]
unsafe fn transpose_blocks<const N: usize, const RECORDS: usize>(
    at: Pointers,
    rows: &[isize; N],
    record_bytes: usize,
    blocks: usize,
) {
    let mut src = Held::new(at.src.cast_mut(), rows);
    let mut dst = Even { first: at.dst, pitch: record_bytes as isize, count: RECORDS };
    for _ in 0..blocks {
        // SAFETY: the caller's conditions.
        unsafe { <Lanes<Ymm> as Block<N, RECORDS>>::copy(src, dst) };
        (src, dst) = (src.shifted(LANE), dst.shifted(RECORDS * record_bytes));
    }
}

/// The rows' offsets, with the first row standing in for each field that does not exist.
#[inline(always)]
fn padded_rows<const N: usize>(records: &Records) -> [isize; N] {
    core::array::from_fn(|field| *records.rows.get(field).unwrap_or(&records.rows[0]))
}
