//! Kernels for records of two to four fields, which NEON takes apart as it loads them and puts
//! together as it stores them.

use core::arch::asm;

use crate::kernel::simd::blocks::stretches;
use crate::kernel::simd::records::{Direction, Format, RecordKernel, Records};
use crate::kernel::simd::vector::LANE;

/// Bytes of each row in one step.
const STEP: usize = 2 * LANE;

pub fn kernel(Format { direction, size, fields, slots }: Format) -> Option<RecordKernel> {
    fn of_size<const SIZE: usize>(direction: Direction, fields: usize, slots: usize) -> Option<RecordKernel> {
        Some(match (direction, fields, slots) {
            (Direction::Interleave, 2, 2) => copy::<SIZE, 2, 2, true>,
            (Direction::Interleave, 3, 3) => copy::<SIZE, 3, 3, true>,
            (Direction::Interleave, 4, 4) => copy::<SIZE, 4, 4, true>,
            (Direction::Deinterleave, 2, 2) => copy::<SIZE, 2, 2, false>,
            (Direction::Deinterleave, 2, 3) => copy::<SIZE, 2, 3, false>,
            (Direction::Deinterleave, 3, 3) => copy::<SIZE, 3, 3, false>,
            (Direction::Deinterleave, 3, 4) => copy::<SIZE, 3, 4, false>,
            (Direction::Deinterleave, 4, 4) => copy::<SIZE, 4, 4, false>,
            _ => return None,
        })
    }
    match size {
        1 => of_size::<1>(direction, fields, slots),
        2 => of_size::<2>(direction, fields, slots),
        4 => of_size::<4>(direction, fields, slots),
        8 => of_size::<8>(direction, fields, slots),
        _ => None,
    }
}

/// # Safety
///
/// `records` is a valid copy in this format.
unsafe fn copy<const SIZE: usize, const FIELDS: usize, const SLOTS: usize, const INTERLEAVE: bool>(records: &Records) {
    // The last record ends with its last field, so a load may not take its spare slot.
    let row_bytes = (records.count - usize::from(SLOTS > FIELDS)) * SIZE;
    for at in records.starts() {
        let (in_rows, in_records) = if INTERLEAVE { (at.src.cast_mut(), at.dst) } else { (at.dst, at.src.cast_mut()) };
        for stretch in stretches(row_bytes, STEP, row_bytes) {
            let row =
                |field: usize| in_rows.wrapping_offset(records.rows[field.min(FIELDS - 1)]).wrapping_add(stretch.start);
            let (mut rows, mut record) = ([0, 1, 2, 3].map(row), in_records.wrapping_add(stretch.start * SLOTS));
            for _ in 0..stretch.len() / STEP {
                // SAFETY: the stretch is whole steps, inside each row.
                unsafe { step::<SIZE, FIELDS, SLOTS, INTERLEAVE>(&mut rows, &mut record) };
            }
        }
        // SAFETY: `at` starts one copy of the valid batch, and `row_bytes` is a whole number of elements.
        unsafe { records.copy_tail(at, row_bytes) }
    }
}

/// Moves `STEP` bytes of each row, and advances the pointers. It is one piece of assembly since
/// these instructions need consecutive registers, and so any bytes pass through unseen.
///
/// # Safety
///
/// That copy is valid, and each slot of its records may be loaded.
#[inline(always)]
unsafe fn step<const SIZE: usize, const FIELDS: usize, const SLOTS: usize, const INTERLEAVE: bool>(
    rows: &mut [*mut u8; 4],
    record: &mut *mut u8,
) {
    macro_rules! rows {
        ($op:literal) => {
            concat!(
                concat!($op, " q0, q4, [{a}], #32\n"),
                concat!($op, " q1, q5, [{b}], #32\n"),
                concat!(".if {fields} > 2\n", $op, " q2, q6, [{c}], #32\n.endif\n"),
                concat!(".if {fields} > 3\n", $op, " q3, q7, [{d}], #32\n.endif"),
            )
        };
    }
    macro_rules! records {
        ($op:literal, $pieces:literal) => {
            concat!(
                concat!($op, "{slots} {{ v0.", $pieces, " - v{low_end}.", $pieces, " }}, [{record}], #{bytes}\n"),
                concat!($op, "{slots} {{ v4.", $pieces, " - v{high_end}.", $pieces, " }}, [{record}], #{bytes}"),
            )
        };
    }
    macro_rules! run {
        ($load:expr, $store:expr) => {
            asm!(
                $load,
                $store,
                a = inout(reg) rows[0],
                b = inout(reg) rows[1],
                c = inout(reg) rows[2],
                d = inout(reg) rows[3],
                record = inout(reg) *record,
                fields = const FIELDS,
                slots = const SLOTS,
                low_end = const SLOTS - 1,
                high_end = const SLOTS + 3,
                bytes = const SLOTS * LANE,
                out("v0") _, out("v1") _, out("v2") _, out("v3") _,
                out("v4") _, out("v5") _, out("v6") _, out("v7") _,
                options(nostack, preserves_flags),
            )
        };
    }
    macro_rules! in_pieces {
        ($pieces:literal) => {
            if INTERLEAVE {
                run!(rows!("ldp"), records!("st", $pieces))
            } else {
                run!(records!("ld", $pieces), rows!("stp"))
            }
        };
    }
    // SAFETY: the caller promises `STEP` bytes of each row, and their records. A spare slot is loaded, never stored.
    unsafe {
        match SIZE {
            1 => in_pieces!("16b"),
            2 => in_pieces!("8h"),
            4 => in_pieces!("4s"),
            _ => in_pieces!("2d"),
        }
    }
}
