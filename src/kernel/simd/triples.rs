//! A kernel from three rows to records of three fields, such as colour planes to RGB pixels.
//!
//! A lane of each row makes just three lanes of records. So unlike a kernel that rounds the fields up to four, it
//! stores no byte twice.

use super::blocks::Starts;
use super::records::Records;
use super::vector::{BLANK, LANE, TwoLanes, Vector, with_registers};

/// For each lane of records and each row, the shuffle that picks that row's bytes of it.
const fn orders(size: usize) -> [[[u8; LANE]; 3]; 3] {
    let (mut orders, mut byte) = ([[[BLANK; LANE]; 3]; 3], 0);
    while byte < 3 * LANE {
        let (record, field) = (byte / size / 3, byte / size % 3);
        orders[byte / LANE][field][byte % LANE] = (record * size + byte % size) as u8;
        byte += 1;
    }
    orders
}

/// # Safety
///
/// `records` is a valid copy from three rows to records with no spare slots, whose fields have 1, 2 or 4 bytes.
/// The processor has `V`'s instruction set.
pub unsafe fn interleave<V: TwoLanes>(records: &Records) {
    let size = records.format.size;
    let orders = &const { [orders(1), orders(2), orders(4)] }[size.ilog2() as usize];
    // SAFETY: a row has `MIN_ROW_BYTES`, which is more than a register. Each load lies in one, and the stores are its records.
    unsafe {
        with_registers!(V, {
            let (rows, orders, bytes) = (records.padded_rows::<3>(), *orders, records.count * size);
            for at in records.starts() {
                for start in Starts::new(bytes, V::BYTES) {
                    let (src, dst) = (at.src.add(start), at.dst.add(3 * start));
                    let [a, b, c] = rows.map(|row| src.offset(row));
                    let (a, b, c) = (V::load(a), V::load(b), V::load(c));
                    let mut made = [V::UNINIT; 3];
                    for (lane, order) in made.iter_mut().zip(&orders) {
                        *lane = a.shuffle(order[0]).overlay(b.shuffle(order[1])).overlay(c.shuffle(order[2]));
                    }
                    // The registers' low lanes come first, and then their high ones.
                    made[0].zip_lanes(made[1]).0.store(dst);
                    made[2].lanes()[0].store(dst.add(2 * LANE));
                    made[0].lanes()[1].store(dst.add(3 * LANE));
                    made[1].zip_lanes(made[2]).1.store(dst.add(4 * LANE));
                }
            }
        });
    }
}
