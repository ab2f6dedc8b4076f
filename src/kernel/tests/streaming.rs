//! The streamer against plain copies.

use super::random::{Random, for_each_case};
use crate::kernel::arch;
use crate::kernel::simd::cache::LINE;
use crate::kernel::simd::dim::Pointers;
use crate::kernel::simd::lookahead::Lookahead;
use crate::kernel::simd::rows::Rows;
use crate::kernel::simd::streaming::{StreamKernel, Streamer, Tail};
use std::{vec, vec::Vec};

/// Writes pieces of a few rows. A piece continues the last one, overlaps it or leaves a gap, mostly in the same slots.
fn check_pieces(random: &mut Random, kernel: StreamKernel) {
    let (count, grain) = (1 + random.below(5), [1, 4, LINE][random.below(3)]);
    let pitch = (4000 + random.below(200)).next_multiple_of(grain);
    let values: Vec<u8> = (0..count * pitch + 2 * LINE).map(|_| random.next() as u8).collect();
    let (mut out, mut expected) = (vec![0xA5; values.len()], vec![0xA5; values.len()]);
    let mut done = out.as_ptr().align_offset(LINE) + random.below(LINE / grain) * grain;
    let dst_rows: Vec<isize> = (0..count).rev().map(|row| (row * pitch) as isize).collect();

    let (origin, mut tails) = (out.as_mut_ptr(), [Tail::NONE; 6]);
    let mut streamer = Streamer::new(kernel, &mut tails);
    for _ in 0..8 {
        let longest = [9, 70, 300][random.below(3)];
        let bytes = (1 + random.below(longest)).next_multiple_of(grain);
        let mut buffer = Vec::<u8>::new();
        for piece in dst_rows.iter().map(|&row| row as usize + done..row as usize + done + bytes) {
            buffer.extend([0; LINE].iter().chain(&values[piece.clone()]));
            expected[piece.clone()].copy_from_slice(&values[piece]);
        }
        let at = Pointers { dst: origin.wrapping_add(done), src: buffer.as_mut_ptr().wrapping_add(LINE) };
        let rows = Rows { at, dst_rows: &dst_rows, pitch: (LINE + bytes) as isize, bytes };
        let slot = if random.below(5) == 0 { random.below(9) } else { 0 };
        // SAFETY: the pieces are within `out`, each has a spare line before it, and a byte always gets the same value.
        unsafe { streamer.write(&rows, slot, &mut Lookahead::new(origin, &dst_rows, bytes, false, count * bytes)) };
        done += if random.below(4) == 0 { random.below(bytes + LINE) / grain * grain } else { bytes };
    }
    drop(streamer);
    assert!(out == expected, "{count} rows, {pitch} bytes apart");
}

#[test]
fn pieces_of_any_length_in_any_slot() {
    for kernel in arch::backends().iter().filter_map(|backend| backend.stream_kernel()) {
        for_each_case(400, |random| check_pieces(random, kernel));
    }
}
