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

use super::blocks::Starts;
use super::long_records::{deinterleave_bytes, deinterleave_long, interleave_long};
use super::records::{Direction, Format, RecordKernel, Records};
use super::triples;
use super::vector::{LANE, REGISTER, TwoLanes, Vector, interleave_lanes, with_registers};

/// Returns `None` for records that are longer than a register, which are left to the tile kernels, and for a
/// destination with spare slots.
pub fn kernel<V: TwoLanes>(Format { direction, size, fields, slots }: Format) -> Option<RecordKernel> {
    macro_rules! entered {
        ($kernel:expr) => {
            // SAFETY: a `RecordKernel`'s caller promises a valid copy in this format, on a processor that has `V`.
            |records| unsafe { with_registers!(V, $kernel(records)) }
        };
    }
    let padded = slots.next_power_of_two();
    if !size.is_power_of_two() || (2 * fields <= padded && (fields, slots) != (2, 4)) {
        return None;
    }
    if direction == Direction::Interleave && slots != fields {
        return None;
    }
    let in_a_lane = padded * size <= LANE;
    let in_a_register = padded * size == V::BYTES;
    let has_two_lanes = in_a_register && fields * size > LANE;
    Some(match (direction, padded) {
        (Direction::Interleave, 4) if in_a_lane && fields == 3 => triples::interleave::<V>,
        (Direction::Interleave, 2) if in_a_lane => entered!(interleave::<V, 2>),
        (Direction::Interleave, 4) if in_a_lane => entered!(interleave::<V, 4>),
        (Direction::Interleave, 8) if in_a_lane => entered!(interleave::<V, 8>),
        (Direction::Interleave, 16) if in_a_lane => entered!(interleave::<V, 16>),
        (Direction::Deinterleave, 2) if in_a_lane => entered!(deinterleave::<V, 2, 2>),
        (Direction::Deinterleave, 4) if in_a_lane => entered!(deinterleave::<V, 4, 2>),
        (Direction::Deinterleave, 8) if in_a_lane => entered!(deinterleave::<V, 8, 1>),
        (Direction::Deinterleave, 16) if in_a_lane => deinterleave_bytes::<V>,
        (Direction::Interleave, 4) if in_a_register => interleave_long::<V, 4, 2, 8>,
        (Direction::Interleave, 8) if in_a_register => interleave_long::<V, 8, 4, 4>,
        (Direction::Interleave, 16) if in_a_register => interleave_long::<V, 16, 8, 2>,
        (Direction::Deinterleave, 4) if has_two_lanes => deinterleave_long::<V, 2>,
        (Direction::Deinterleave, 8) if has_two_lanes => deinterleave_long::<V, 4>,
        (Direction::Deinterleave, 16) if has_two_lanes => deinterleave_long::<V, 8>,
        _ => return None,
    })
}

/// How a copy divides into groups.
struct Groups {
    /// Bytes of records in a group.
    bytes: usize,
    /// The byte shuffle between a group's records and its pieces of rows.
    order: [u8; LANE],
    /// Bytes of each row that vectors can take: 0, or at least two registers' worth.
    row_bytes: usize,
}

/// [`orders`] for each size of a field, spacing and number of slots. To work one out takes as long as to copy a kilobyte.
static ORDERS: [[[[[u8; LANE]; 2]; LANE]; 2]; 4] = {
    let (mut all, mut place) = ([[[[[0; LANE]; 2]; LANE]; 2]; 4], 0);
    while place < 4 * 2 * LANE {
        let (bits, spare, last) = (place / (2 * LANE), place / LANE % 2, place % LANE);
        all[bits][spare][last] = orders(1 << bits, spare + 1, last + 1);
        place += 1;
    }
    all
};

/// The shuffles of a group in each [`Direction`]. They are meaningless for records that do not fit a lane.
const fn orders(size: usize, spacing: usize, slots: usize) -> [[u8; LANE]; 2] {
    let (mut orders, mut in_rows, piece) = ([[0; LANE]; 2], 0, LANE / slots.next_power_of_two());
    while piece >= size && in_rows < piece * (slots / spacing) {
        let (field, record, byte) = (in_rows / piece, in_rows % piece / size, in_rows % size);
        let in_records = (record * slots + field * spacing) * size + byte;
        orders[Direction::Interleave as usize][in_records] = in_rows as u8;
        orders[Direction::Deinterleave as usize][in_rows] = in_records as u8;
        in_rows += 1;
    }
    orders
}

impl Groups {
    /// `padded` is the number of slots rounded up to a power of two. So many fields, at least two, fit a lane.
    #[inline]
    fn new(records: &Records, padded: usize) -> Self {
        let Format { direction, size, fields, slots } = records.format;
        let (piece, apart) = (LANE / padded, records.format.spacing() * size);
        let order = ORDERS[size.ilog2() as usize][records.format.spacing() - 1][slots - 1][direction as usize];
        let bytes = piece * slots;
        // Records left for the tail, so that no lane overruns the last field of the last record.
        let tail = (LANE - bytes + (slots - 1) * size - (fields - 1) * apart).div_ceil(size * slots);
        let row_bytes = records.count.saturating_sub(tail) * size;
        Self { bytes, order, row_bytes: if row_bytes < 2 * REGISTER { 0 } else { row_bytes } }
    }
}

/// # Safety
///
/// `records` is a valid copy from rows to records, for which [`kernel`] chose this function, and
/// the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn interleave<V: TwoLanes, const N: usize>(records: &Records) {
    // SAFETY: `kernel` takes only records with no spare slots, so a whole register of them may be written.
    unsafe { interleave_with::<V, N>(records, |whole, dst| whole.store(dst)) }
}

/// Copies from rows to records. Where a record has `N` slots, it leaves the writing to `store`, which gets a register of
/// whole records and its address. Only the bytes of their fields may be written there, and not those of spare slots.
///
/// # Safety
///
/// `records` is a valid copy from rows to records, whose slots round up to `N`, and `N` of those fit a lane. With fewer
/// slots, none is spare. The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn interleave_with<V: TwoLanes, const N: usize>(records: &Records, store: impl Fn(V, *mut u8)) {
    let groups = Groups::new(records, N);
    let (slots, order) = (records.format.slots, groups.order);
    let rows = records.padded_rows::<N>();
    // A turn with one block of two fields is so short that its speed depends on where its code lies.
    let blocks = if N == 2 { 2 } else { 1 };
    for at in records.starts() {
        for first in Starts::new(groups.row_bytes, blocks * V::BYTES) {
            for k in 0..blocks {
                let start = first + k * V::BYTES;
                let at = at.offset((start * slots) as isize, start as isize);
                // SAFETY: each load lies in a row. The stores go in order, and what the last one writes
                // past its records falls on those that `row_bytes` leaves for the tail.
                unsafe {
                    let mut block = [V::UNINIT; N];
                    for field in 0..N {
                        block[field] = V::load(at.src.offset(rows[field]));
                    }
                    block = interleave_lanes(block, LANE / N);
                    // A group of one record is in order already.
                    for vector in &mut block[..if N < LANE { N } else { 0 }] {
                        *vector = vector.shuffle(order);
                    }
                    // Full groups adjoin, so they can go out a register at a time.
                    if slots == N {
                        for pair in 0..N / 2 {
                            let (low, high) = block[2 * pair].zip_lanes(block[2 * pair + 1]);
                            store(low, at.dst.add(pair * V::BYTES));
                            store(high, at.dst.add((N / 2 + pair) * V::BYTES));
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
        }
        // SAFETY: `at` starts one copy of the valid batch, and `row_bytes` is a whole number of elements.
        unsafe { records.copy_tail(at, groups.row_bytes) }
    }
}

/// Writes `BLOCKS` registers to one row before it turns to the next. Two are a tenth faster than one, where there
/// are enough registers to hold them.
///
/// # Safety
///
/// `records` is a valid copy from records to rows, for which [`kernel`] chose this function, and
/// the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn deinterleave<V: TwoLanes, const N: usize, const BLOCKS: usize>(records: &Records) {
    let groups = Groups::new(records, N);
    let (fields, order) = (records.rows.len(), groups.order);
    let rows = records.padded_rows::<N>();
    for at in records.starts() {
        for start in Starts::new(groups.row_bytes, BLOCKS * V::BYTES) {
            let at = at.offset(start as isize, (start * records.format.slots) as isize);
            // SAFETY: what the last load reads past its records lies in those that `row_bytes`
            // leaves for the tail. Each store lies in a row.
            unsafe {
                let mut blocks = [[V::UNINIT; N]; BLOCKS];
                for (k, block) in blocks.iter_mut().enumerate() {
                    for (group, vector) in block.iter_mut().enumerate() {
                        let src = at.src.add((k * V::LANES * N + group) * groups.bytes);
                        *vector = V::load_lanes(src, 0, (N * groups.bytes) as isize).shuffle(order);
                    }
                    *block = interleave_lanes(*block, LANE / N);
                }
                for field in 0..N {
                    // At least half of the fields always exist.
                    if field < N / 2 || field < fields {
                        for (k, block) in blocks.iter().enumerate() {
                            block[field].store(at.dst.offset(rows[field]).add(k * V::BYTES));
                        }
                    }
                }
            }
        }
        // SAFETY: `at` starts one copy of the valid batch, and `row_bytes` is a whole number of elements.
        unsafe { records.copy_tail(at, groups.row_bytes) }
    }
}
