//! Kernels for short records, built on a byte shuffle.
//!
//! The number of fields is rounded up to a power of two, `N`. Where such a record fits in a lane,
//! the lane holds a *group*: the records that come from `LANE / N` bytes of each row. An `N`×`N`
//! transpose gathers each group into its lane, and one byte shuffle orders it and squeezes out the
//! fields that do not exist. The shuffle is run-time data, so one kernel serves many sizes and
//! numbers of fields.
//!
//! A group that is shorter than a lane is still loaded or stored whole. The excess falls on the
//! following records, which are written afterwards; the last few records are copied one by one.

use super::blocks::{Block, Starts, stretches};
use super::dim::Pointers;
use super::records::{Direction, Format, RecordKernel, Records};
use super::spacing::{Band, Even, Held};
use super::transpose::Lanes;
use super::vector::{LANE, TwoLanes, Vector, interleave_lanes, with_registers};

/// Returns `None` for records that are longer than a register, which are left to the tile kernels.
pub fn kernel<V: TwoLanes>(Format { direction, size, fields, slots }: Format) -> Option<RecordKernel> {
    macro_rules! entered {
        ($kernel:expr) => {
            // SAFETY: a `RecordKernel`'s caller promises a valid copy in this format, on a processor that has `V`.
            |records| unsafe { with_registers!(V, $kernel(records)) }
        };
    }
    let padded = slots.next_power_of_two();
    if !size.is_power_of_two() || 2 * fields <= padded {
        return None;
    }
    let in_a_lane = padded * size <= LANE;
    let in_a_register = padded * size == V::BYTES;
    Some(match (direction, padded) {
        (Direction::Interleave, 2) if in_a_lane => entered!(interleave::<V, 2>),
        (Direction::Interleave, 4) if in_a_lane => entered!(interleave::<V, 4>),
        (Direction::Interleave, 8) if in_a_lane => entered!(interleave::<V, 8>),
        (Direction::Interleave, 16) if in_a_lane => entered!(interleave::<V, 16>),
        (Direction::Deinterleave, 2) if in_a_lane => entered!(deinterleave::<V, 2>),
        (Direction::Deinterleave, 4) if in_a_lane => entered!(deinterleave::<V, 4>),
        (Direction::Deinterleave, 8) if in_a_lane => entered!(deinterleave::<V, 8>),
        (Direction::Deinterleave, 16) if in_a_lane => entered!(deinterleave::<V, 16>),
        (Direction::Interleave, 4) if in_a_register => interleave_long::<V, 4, 2, 8>,
        (Direction::Interleave, 8) if in_a_register => interleave_long::<V, 8, 4, 4>,
        (Direction::Interleave, 16) if in_a_register => interleave_long::<V, 16, 8, 2>,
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
    fn new(records: &Records, padded: usize) -> Self {
        let Format { direction, size, fields, slots } = records.format;
        let piece = LANE / padded;
        let mut order = [0; LANE];
        for in_rows in 0..piece * fields {
            let (field, byte) = (in_rows >> piece.ilog2(), in_rows & (piece - 1));
            let in_element = byte & (size - 1);
            let in_records = (byte - in_element) * slots + field * size + in_element;
            match direction {
                Direction::Interleave => order[in_records] = in_rows as u8,
                Direction::Deinterleave => order[in_rows] = in_records as u8,
            }
        }
        let bytes = piece * slots;
        // Records left for the tail, so that no lane overruns the last field of the last record.
        let tail = (LANE - bytes + (slots - fields) * size).div_ceil(size * slots);
        let row_bytes = records.count.saturating_sub(tail) * size;
        Self { bytes, order, row_bytes: if row_bytes < 2 * LANE { 0 } else { row_bytes } }
    }
}

/// # Safety
///
/// `records` is a valid copy from rows to records, for which [`kernel`] chose this function, and
/// the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn interleave<V: TwoLanes, const N: usize>(records: &Records) {
    let groups = Groups::new(records, N);
    let (fields, order) = (records.rows.len(), groups.order);
    let rows = padded_rows::<N>(records);
    for at in records.starts() {
        for start in Starts::new(groups.row_bytes, V::BYTES) {
            let at = at.offset((start * fields) as isize, start as isize);
            // SAFETY: each load lies in a row. The stores go in order, and what the last one writes
            // past its records falls on those that `row_bytes` leaves for the tail.
            unsafe {
                let mut block = [V::UNINIT; N];
                for field in 0..N {
                    block[field] = V::load(at.src.offset(rows[field]));
                }
                block = interleave_lanes(block, LANE / N);
                for vector in &mut block {
                    *vector = vector.shuffle(order);
                }
                // Full groups adjoin, so they can go out a register at a time.
                if fields == N {
                    for pair in 0..N / 2 {
                        let (low, high) = block[2 * pair].zip_lanes(block[2 * pair + 1]);
                        low.store(at.dst.add(pair * V::BYTES));
                        high.store(at.dst.add((N / 2 + pair) * V::BYTES));
                    }
                    continue;
                }
                for (group, vector) in block.iter().enumerate() {
                    vector.lanes()[0].store(at.dst.add(group * groups.bytes));
                }
                for (group, vector) in block.iter().enumerate() {
                    vector.lanes()[1].store(at.dst.add((N + group) * groups.bytes));
                }
            }
        }
        // SAFETY: `at` starts one copy of the valid batch, and `row_bytes` is a whole number of elements.
        unsafe { records.copy_tail(at, groups.row_bytes) }
    }
}

/// # Safety
///
/// `records` is a valid copy from records to rows, for which [`kernel`] chose this function, and
/// the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn deinterleave<V: TwoLanes, const N: usize>(records: &Records) {
    let groups = Groups::new(records, N);
    let (fields, order) = (records.rows.len(), groups.order);
    let rows = padded_rows::<N>(records);
    for at in records.starts() {
        for start in Starts::new(groups.row_bytes, V::BYTES) {
            let at = at.offset(start as isize, (start * records.format.slots) as isize);
            // SAFETY: what the last load reads past its records lies in those that `row_bytes`
            // leaves for the tail. Each store lies in a row.
            unsafe {
                let mut block = [V::UNINIT; N];
                for (group, vector) in block.iter_mut().enumerate() {
                    let src = at.src.add(group * groups.bytes);
                    *vector = V::load_lanes(src, 0, (N * groups.bytes) as isize).shuffle(order);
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
        // SAFETY: `at` starts one copy of the valid batch, and `row_bytes` is a whole number of elements.
        unsafe { records.copy_tail(at, groups.row_bytes) }
    }
}

/// Interleaves records that need a register each: a plain transpose of `N` rows by `RECORDS`
/// elements of `SIZE` bytes, whose stores run over into the next record.
///
/// # Safety
///
/// `records` is a valid copy from rows to more than `RECORDS` records, for which [`kernel`] chose
/// this function, and the processor has `V`'s instruction set.
unsafe fn interleave_long<V: TwoLanes, const N: usize, const RECORDS: usize, const SIZE: usize>(records: &Records) {
    let (fields, rows) = (records.rows.len(), padded_rows::<N>(records));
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
unsafe fn transpose_blocks<V: TwoLanes, const N: usize, const RECORDS: usize>(
    at: Pointers,
    rows: &[isize; N],
    record_bytes: usize,
    blocks: usize,
) {
    // SAFETY: the caller promises `V`, and each of the `blocks` turns reads one lane a row and
    // writes `RECORDS` records.
    unsafe {
        with_registers!(V, {
            let mut src = Held::new(at.src.cast_mut(), rows);
            let mut dst = Even { first: at.dst, pitch: record_bytes as isize, count: RECORDS };
            for _ in 0..blocks {
                <Lanes<V> as Block<N, RECORDS>>::copy(src, dst);
                (src, dst) = (src.shifted(LANE), dst.shifted(RECORDS * record_bytes));
            }
        });
    }
}

/// The rows' offsets, with the first row standing in for each field that does not exist.
#[cfg_attr(optimised, inline(always))]
fn padded_rows<const N: usize>(records: &Records) -> [isize; N] {
    core::array::from_fn(|field| *records.rows.get(field).unwrap_or(&records.rows[0]))
}
