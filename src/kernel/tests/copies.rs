//! Every path of a copy against a plain loop.

use super::check::{check, check_adjusted, check_values, copy_dims, dim, transpose};
use super::random::for_each_case;
use crate::kernel::arch;
use crate::kernel::machine::{LEAST_FAR_BYTES, Machine};
use crate::kernel::simd::cache::{Caches, PAGE};
use crate::kernel::simd::dim::{Dim, Pointers};
use crate::kernel::strategy::copy::job::Job;
use crate::kernel::strategy::copy::tiled::{route::Route, runs::Matrices};
use std::{vec, vec::Vec};

/// The sizes that have kernels of their own.
const FAST_SIZES: [usize; 6] = [1, 2, 3, 4, 8, 16];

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
fn small_transposes_of_a_source_that_runs_backwards() {
    for size in FAST_SIZES {
        for (rows, columns) in [(4, 70), (70, 5), (9, 13), (33, 130), (250, 16)] {
            for sign in [1, -1] {
                check(size, &[dim(rows, sign * columns as isize, 1), dim(columns, -1, rows as isize + 1)]);
            }
        }
    }
}

#[test]
fn small_transposes_into_rows_that_collide() {
    for size in FAST_SIZES {
        for (rows, columns) in [(9, 40), (17, 13), (40, 33), (64, 64)] {
            check(size, &transpose(rows, columns, 0, 4096 / size - rows));
        }
    }
}

#[test]
fn long_rows_at_each_place_in_a_page_after_their_source() {
    for bytes in [2049, 5000] {
        for rows in [1, 35] {
            // The destination's rows drift away from the source's, a byte at a time.
            let dims = [dim(bytes, 1, 1), dim(rows, 2 * PAGE as isize, 2 * PAGE as isize + 1)];
            let gap = 2 * PAGE * (rows + 1);
            for lead in [0, 1, 16, 31, 32] {
                let mut memory: Vec<u8> = (0..2 * gap).map(|k| (k % 251) as u8).collect();
                let (mut expected, start) = (memory.clone(), memory.as_mut_ptr());
                for row in 0..rows {
                    expected.copy_within(2 * PAGE * row..2 * PAGE * row + bytes, gap + lead + (2 * PAGE + 1) * row);
                }
                // SAFETY: the source is in the first half of the memory, and the destination in the second.
                unsafe { copy_dims(start.add(gap + lead), start, 1, &dims) };
                assert!(memory == expected, "{dims:?}, {lead}");
            }
        }
    }
}

#[test]
fn runs_that_are_long_enough_to_stream() {
    for bytes in [1023, 1024, 1025, 1087, 4200] {
        let pitch = bytes as isize + 5;
        for step in [pitch, -pitch, 3 * pitch, 0] {
            check(1, &[dim(bytes, 1, 1), dim(13, step, bytes as isize), dim(2, 1, 13 * pitch)]);
        }
    }
    check(1 << 10, &[dim(LEAST_FAR_BYTES >> 10, 1, 1)]);
}

#[test]
fn short_rows_with_one_value_each() {
    for size in FAST_SIZES {
        for (width, height) in [(9, 100), (33, 31), (64, 17), (135, 45)] {
            check(size, &[dim(width, 0, 1), dim(height, 1, width as isize + 1)]);
        }
    }
}

/// Each has a few stores of one width, or a loop of them that may step to the start of a register.
#[test]
fn rows_of_one_word_with_every_tail() {
    for size in [1, 2, 4, 8] {
        for width in (2..=72 / size).chain([250, 257, 300, 385, 450].map(|bytes| bytes / size)) {
            check(size, &[dim(width, 0, 1), dim(3, width as isize % 2, width as isize + 9)]);
        }
    }
}

#[test]
fn mirrored_rows_of_words_with_every_tail() {
    for size in [1, 2, 4, 8] {
        for width in [31, 32, 33, 56, 64, 72, 96, 104, 128, 139].map(|bytes| bytes / size) {
            check(size, &[dim(width, -1, 1), dim(3, -150, width as isize + 1)]);
        }
        // Long rows go from the last to the first.
        check(size, &[dim(600 / size, -1, 1), dim(3, 610, 600), dim(2, 2000, 1900)]);
    }
}

/// No lane may be loaded from where it first would be, at either end of the row.
#[test]
fn a_short_source_is_shuffled_into_many_rows() {
    check(2, &[dim(37, -1, 2), dim(60, 0, 75)]);
    check(1, &[dim(3, -1, 1), dim(7, 3, 3), dim(3, 0, 22), dim(50, 0, 70)]);
}

#[test]
fn repeats_of_any_loops_are_copied_onwards() {
    for_each_case(120, |random| {
        let (size, mut room, mut pitch) = ([1, 2, 3, 4, 12, 16, 40][random.below(7)], 9000, 1);
        let repeat = random.below(3);
        let dims: Vec<Dim> = (0..=repeat + random.below(2))
            .map(|place| {
                let extent = 2 + random.below(if place == repeat { room } else { room.min(9) });
                let src = if place == repeat || random.below(4) == 0 { 0 } else { random.below(23) as isize - 11 };
                let dst = pitch + [0, 0, 0, 5][random.below(4)];
                (room, pitch) = ((room / extent).max(1), dst * extent as isize);
                dim(extent, src, dst)
            })
            .collect();
        check(size, &dims);
    });
}

#[test]
fn a_few_columns_with_gaps_go_in_strips() {
    for (size, columns, rows) in [(1, 2, 128), (2, 3, 129), (4, 2, 450), (1, 4, 300)] {
        check(size, &[dim(columns, 3, 2), dim(rows, -7, 8), dim(2, 1, 4000)]);
    }
}

#[test]
fn repeats_in_several_parts() {
    check(24, &[dim(2, -1, 1), dim(21, 0, 2), dim(301, 2, 43)]);
    check(100, &[dim(3, 2, 1), dim(5, 0, 3), dim(190, -7, 15), dim(2, 1, 2900)]);
}

#[test]
fn transposes_whose_rows_several_tiles_continue() {
    for (size, rows, columns) in [(1, 645, 515), (3, 420, 70), (4, 330, 530), (8, 170, 67), (40, 45, 70)] {
        check(size, &transpose(rows, columns, 1, 0));
    }
}

#[test]
fn transposes_with_rows_a_power_of_two_apart() {
    for (size, rows, columns) in
        [(1, 1020, 70), (2, 520, 130), (3, 300, 70), (4, 250, 140), (8, 130, 130), (16, 70, 70)]
    {
        let gap = |len: usize| len.next_power_of_two() - len;
        check(size, &transpose(rows, columns, gap(columns), gap(rows)));
        // Half a page apart, only every other row collides, and the sweeps are short.
        check(size, &transpose(33, 41, 0, 2048 / size - 33));
    }
}

/// Rows of so many lines are cut on the lines, and so start with a part of one.
#[test]
fn long_rows_that_collide_on_both_sides() {
    for size in [1, 2, 4, 8] {
        let (rows, columns, pitch) = (520 / size + 3, 640 / size - 1, 2048 / size);
        check(size, &transpose(rows, columns, pitch - columns, pitch - rows));
        check(size, &transpose(rows, columns, pitch - columns - 1, pitch - rows + 1));
    }
}

#[test]
fn odd_elements_whose_source_rows_share_few_sets() {
    for size in [6, 12, 24] {
        for (rows, pitch) in [(9, 2048), (23, 1024), (50, 512), (90, 256)] {
            check(size, &[dim(rows, pitch, 1), dim(35, 1, rows as isize + 1)]);
        }
    }
}

#[test]
fn transposes_whose_two_sides_share_few_sets() {
    for size in [1, 2, 4, 8] {
        for (src_pitch, dst_pitch) in [(512, 1024), (2048, 2048 - size), (1024, 4096 + size)] {
            let (rows, columns) = (67, 64 + 2 / size);
            check(size, &transpose(rows, columns, src_pitch / size - columns, dst_pitch / size - rows));
        }
    }
}

#[test]
fn reversals_whose_rows_are_one_line_long() {
    for (size, first, last) in [(1, 64, 32), (1, 64, 16), (2, 32, 16), (4, 16, 16)] {
        check(
            size,
            &[
                dim(first, 64 * last as isize, 1),
                dim(64, last as isize, first as isize),
                dim(last, 1, 64 * first as isize),
            ],
        );
    }
}

#[test]
fn transposes_whose_rows_all_share_a_set_of_the_destination() {
    for size in FAST_SIZES {
        for (rows, columns) in [(700, 35), (130, 70), (33, 17)] {
            check(size, &transpose(rows, columns, 0, (16 << 10) / size - rows));
        }
        // The destination's rows span two loops.
        check(size, &[dim(150, 33, 1), dim(3, 1, 200), dim(11, 3, 4096)]);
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
        let to_records = [dim(fields, 400, 1), dim(130, 1, record), dim(3, 130, line)];
        check(size, &to_records);
        check(size, &to_records.map(|a| dim(a.extent, a.dst, a.src)));
    }
}

#[test]
fn long_records_with_spare_slots() {
    for (size, fields, slots) in [(1, 9, 10), (1, 9, 16), (1, 12, 13), (1, 15, 16), (2, 9, 13), (2, 15, 16), (4, 6, 7)]
    {
        for count in [96, 97, 128, 129, 131] {
            check(size, &[dim(count, slots, 1), dim(fields, 1, 140)]);
        }
    }
}

#[test]
fn records_with_spare_slots_on_either_side() {
    for size in [1, 2, 4, 8] {
        for (fields, spacing, slots) in [(3, 1, 4), (2, 2, 4), (2, 1, 4), (2, 1, 3), (2, 2, 3), (3, 2, 6), (5, 1, 8)] {
            for count in (94 / size..=134 / size).step_by(if slots == 4 { 1 } else { 7 }) {
                let to_records = [dim(fields, 140, spacing), dim(count, 1, slots), dim(2, 1200, 135 * slots)];
                check(size, &to_records);
                check(size, &to_records.map(|a| dim(a.extent, a.dst, a.src)));
            }
        }
    }
}

#[test]
fn shuffled_records_leave_the_gaps_between_them() {
    for count in (42..50).chain(127..140) {
        for (size, fields, slots) in [(1, 1, 2), (1, 1, 3), (1, 1, 5), (1, 3, 4), (1, 5, 7), (1, 13, 16), (2, 3, 4)] {
            for (order, step) in [(1, fields as isize), (-1, slots), (1, -slots), (0, 1)] {
                check(size, &[dim(fields, order, 1), dim(count, step, slots), dim(2, 0, 140 * slots)]);
            }
        }
    }
}

#[test]
fn records_with_gaps_are_packed_several_lines_at_a_time() {
    for (size, fields, slots, width, height) in [(1, 3, 4, 350, 70), (2, 5, 8, 131, 37), (4, 3, 4, 700, 3)] {
        let (plane, pitch) = ((width * height) as isize, (slots * width + 1) as isize);
        // The source's lines are transposed, flipped, and repeated.
        for (step, line_step) in [(height as isize, 1), (height as isize, -1), (1, -(width as isize)), (1, 0)] {
            check(size, &[dim(fields, plane, 1), dim(width, step, slots as isize), dim(height, line_step, pitch)]);
        }
    }
}

#[test]
fn short_records_and_patches_whose_rows_collide() {
    for (record, slot) in [(3, 4), (6, 8), (7, 7), (12, 16)] {
        check(record, &[dim(37, 4096 / record as isize, 1), dim(45, 1, 37)]);
        check(1, &[dim(record, 1, 1), dim(37, 4096, record as isize), dim(45, slot, 37 * record as isize)]);
    }
    check(1, &[dim(16, 8, 1), dim(8, 1, 16), dim(20, 4096, 128), dim(5, 128, 2560)]);
    check(1, &[dim(8, 16, 1), dim(16, 1, 8), dim(20, 4096, 128), dim(5, 128, 2560)]);
}

#[test]
fn upsampling_repeats_pixels_and_rows() {
    for (size, width) in [(1, 130), (3, 67), (4, 40)] {
        for factor in [2, 3, 4] {
            let (step, row) = (factor as isize, (factor * width + 1) as isize);
            check(size, &[dim(factor, 0, 1), dim(width, 1, step), dim(factor, 0, row), dim(3, 140, step * row)]);
        }
    }
}

#[test]
fn every_element_size() {
    for size in (1..=70).chain([127, 128, 129, 255, 256, 257, 700, 2047, 2048]) {
        check(size, &[]);
        check(size, &[dim(5, 2, 3)]);
        check(size, &transpose(13, 11, 1, 1));
        check(size, &transpose(13, 11, 0, 0));
        check(size, &transpose(87, 3, 0, 0));
    }
}

#[test]
fn one_record_for_many_padded_rows() {
    for (size, fields) in [(3, 1), (12, 1), (1, 3), (4, 5), (1, 1), (4, 1)] {
        for (count, rows) in [(2, 50), (6, 50), (9, 11), (100, 3), (1500, 2)] {
            let (record, pitch) = (dim(fields, -1, 1), (fields * count + 2) as isize);
            let row = dim(count, 0, fields as isize);
            check(size, &[record, row, dim(rows, 0, -pitch)]);
            check(size, &[record, row, dim(rows, 0, pitch), dim(2, 7, 51 * pitch)]);
        }
    }
}

#[test]
fn broadcasts_and_reversals() {
    for size in FAST_SIZES {
        check(size, &[dim(131, 0, 1)]);
        check(size, &[dim(131, -1, 1)]);
        check(size, &[dim(131, 1, -1), dim(3, 0, 140)]);
        check(size, &[dim(3, 0, 1), dim(131, 1, 3)]);
        check(size, &[dim(3, -1, 1), dim(131, 3, 3)]);
        check(size, &[dim(3, 0, 1), dim(50, 0, 4), dim(2, 0, 201)]);
        check(size, &[dim(40, 1, 1), dim(40, 1, 40)]);
        check(size, &[dim(40, 1, 1), dim(40, 1, 41), dim(3, -1, 1700)]);
    }
}

#[test]
fn shuffled_records_with_every_tail() {
    for count in (8..20).chain(42..62).chain(127..146) {
        for (size, fields) in [(1, 2), (1, 3), (1, 4), (1, 7), (2, 3), (4, 3), (4, 4), (3, 5), (8, 2)] {
            let record = fields as isize;
            for direction in [1, -1] {
                check(size, &[dim(fields, -1, 1), dim(count, direction * record, record)]);
                check(size, &[dim(fields, 0, 1), dim(count, direction, record), dim(2, 999, 1100)]);
            }
            check(size * fields, &[dim(count, -1, 1)]);
        }
        for (size, rows, columns) in [(4, 2, 2), (1, 4, 4), (1, 3, 5), (2, 2, 3)] {
            let ([a, b], record) = (transpose(rows, columns, 0, 0), (rows * columns) as isize);
            check(size, &[a, b, dim(count, record, record)]);
        }
        // The source's records have a gap, or share elements.
        check(1, &[dim(2, -2, 1), dim(count, 3, 2)]);
        check(1, &[dim(3, -1, 1), dim(count, 2, 3)]);
    }
}

#[test]
fn cropped_rows_either_way_up() {
    for (bytes, rows) in (31..=161).map(|bytes| (bytes, 5)).chain([(200, 70), (4096, 3), (4097, 3)]) {
        let (row, pitch) = (dim(bytes, 1, 1), bytes as isize + 5);
        check(1, &[row, dim(rows, pitch, pitch - 5)]);
        check(1, &[row, dim(rows, -pitch, pitch - 2), dim(2, 80 * pitch, 80 * pitch)]);
    }
}

#[test]
fn batches_of_small_matrices() {
    for size in FAST_SIZES {
        for (rows, columns) in [(3, 3), (4, 4), (5, 9), (9, 5), (8, 8), (17, 18), (33, 17), (3, 40), (40, 3)] {
            for count in [2, 5, 67] {
                let ([a, b], matrix) = (transpose(rows, columns, 0, 0), (rows * columns) as isize);
                check(size, &[a, b, dim(count, matrix, matrix)]);
                check(size, &[a, b, dim(count, -matrix - 1, matrix + 2), dim(2, 1, 70 * matrix + 200)]);
            }
        }
    }
}

#[test]
fn batches_of_matrices_from_main_memory() {
    for (size, rows, columns) in [(1, 17, 18), (2, 9, 8), (4, 8, 8), (4, 17, 18), (8, 5, 9)] {
        let ([a, b], matrix) = (transpose(rows, columns, 0, 0), (rows * columns) as isize);
        check_adjusted(size, &[a, b, dim(67, matrix, matrix)], |machine| Machine { far_bytes: 0, ..machine });
    }
}

#[test]
fn patches_that_fill_the_buffer_several_times() {
    for (size, fields, len, count) in [(1, 3, 16, 401), (1, 2, 95, 100), (1, 13, 9, 151), (2, 3, 47, 61)] {
        let (row, matrix) = (len as isize + 1, (fields * (len + 1)) as isize);
        for slots in [fields as isize, fields as isize + 1] {
            let to_planes = [dim(fields, 1, -row), dim(len, slots, 1), dim(count, slots * len as isize, matrix)];
            check(size, &to_planes);
            check(size, &to_planes.map(|each| dim(each.extent, each.dst, each.src)));
        }
    }
}

/// A row-major source of these extents, to a row-major destination with the modes in this order; and back.
fn check_permutation(size: usize, extents: &[usize], order: &[usize]) {
    let after = |place: usize| order[place + 1..].iter().map(|&mode| extents[mode]).product::<usize>() as isize;
    let loop_at = |(place, &mode): (usize, &usize)| {
        dim(extents[mode], extents[mode + 1..].iter().product::<usize>() as isize, after(place))
    };
    let dims: Vec<Dim> = order.iter().enumerate().map(loop_at).collect();
    check(size, &dims);
    check(size, &dims.iter().map(|each| dim(each.extent, each.dst, each.src)).collect::<Vec<_>>());
}

#[test]
fn images_in_patches_and_shuffled_pixels() {
    for size in [1, 2, 4] {
        for (side, across) in [(16, 7), (16, 61), (4, 37), (2, 131)] {
            check_permutation(size, &[3, 2, side, across, side], &[1, 3, 2, 4, 0]);
            check_permutation(size, &[2, side, across, side, 3], &[0, 2, 4, 1, 3]);
        }
        check_permutation(size, &[3, 2, 2, 3, 101], &[3, 1, 4, 2, 0]);
        check_permutation(size, &[2, 2, 3, 131], &[3, 1, 0, 2]);
    }
}

#[test]
fn shuffles_in_several_blocks() {
    // The last piece of a line may be shorter than a lane.
    for len in [16_385, 16_390, 17_003] {
        check_permutation(1, &[2, len, 2], &[2, 1, 0]);
    }
    check_permutation(1, &[3, 8194, 3], &[2, 1, 0]);
    check_permutation(2, &[50, 2, 70, 2, 3], &[0, 2, 1, 3, 4]);
    check(1, &[dim(3, 4, 1), dim(2, 1, 3), dim(3, 40_000, 6), dim(3900, 10, 20)]);
}

#[test]
fn permutations_of_short_modes() {
    for_each_case(300, |random| {
        let mut extents: Vec<usize> =
            (0..2 + random.below(3)).map(|_| [2, 2, 3, 3, 4, 5, 7, 16][random.below(8)]).collect();
        let long = 2 + random.below(1 + 6000 / extents.iter().product::<usize>());
        extents.insert(random.below(extents.len() + 1), long);
        let mut order: Vec<usize> = (0..extents.len()).collect();
        order.sort_by_cached_key(|_| random.next());
        check_permutation([1, 1, 2, 3, 4][random.below(5)], &extents, &order);
    });
}

#[test]
fn bytes_whose_rows_collide() {
    for rows in [32, 33, 63, 127, 128, 129, 161, 290] {
        for columns in [32, 47, 128, 131, 260] {
            check(1, &transpose(rows, columns, 1024 - columns, 0));
            check(1, &transpose(rows, columns, 0, 1024 - rows));
        }
    }
    // Rows that span two loops, on each side.
    check(1, &[dim(20, 1024, 1), dim(3, 30720, 20), dim(25, 1, 2048), dim(2, 25, 65536)]);
}

#[test]
fn random_nests() {
    for_each_case(2500, |random| {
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
        let dims: Vec<Dim> = (0..extents.len())
            .map(|i| match random.below(12) {
                0 => dim(extents[i], random.below(3) as isize, dst[i]),
                _ => dim(extents[i], src[i], dst[i]),
            })
            .collect();
        check(size, &dims);
    });
}

#[test]
fn bit_reversal_has_many_loops() {
    let dims: Vec<Dim> = (0..14).map(|bit| dim(2, 1 << bit, 1 << (13 - bit))).collect();
    check(1, &dims);
    check(4, &dims);
}

#[test]
fn nothing_to_copy_touches_no_pointer() {
    let huge = dim(usize::MAX, isize::MAX, isize::MIN);
    // SAFETY: the first copy has no elements, and the second's have no bytes.
    unsafe {
        copy_dims(core::ptr::null_mut(), core::ptr::null(), 4, &[huge, dim(0, 1, 1)]);
        copy_dims(core::ptr::null_mut(), core::ptr::null(), 0, &[dim(1 << 30, 1, 1)]);
    }
}

#[test]
fn the_strides_of_a_one_step_loop_are_ignored() {
    let mut dst = [0_u64; 2];
    let dims = [dim(1, isize::MAX, isize::MIN), dim(2, 1, 1)];
    // SAFETY: both arrays have the two elements.
    unsafe { copy_dims(dst.as_mut_ptr().cast(), [7_u64, 8].as_ptr().cast(), 8, &dims) };
    assert_eq!(dst, [7, 8]);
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

#[test]
fn tiles_that_span_several_short_loops() {
    for size in [1, 4, 12] {
        // Reversing the order of the loops gives each side a run of three of them.
        let extents = [3, 5, 7, 11, 2, 9];
        let product = |extents: &[usize]| extents.iter().product::<usize>() as isize;
        let reversed = (0..6).map(|i| dim(extents[i], product(&extents[i + 1..]), product(&extents[..i])));
        check(size, &reversed.collect::<Vec<_>>());
        // One run of 3·4·33·5 elements, longer than any tile, across rows of 15.
        let long_run = [dim(3, 60, 1), dim(4, 15, 3), dim(33, 3000, 12), dim(5, 600, 396), dim(15, 1, 1980)];
        check(size, &long_run);
        check(size, &long_run.map(|a| dim(a.extent, a.dst, a.src)));
    }
}

/// A wrong route would still copy correctly, only several times slower.
#[test]
#[cfg_attr(target_arch = "aarch64", ignore = "other strides collide there")]
fn routes_follow_size_and_stride() {
    let route_for = |caches, size: usize, [rows, columns]: [usize; 2]| {
        let at = Pointers { dst: core::ptr::null_mut(), src: core::ptr::null() };
        let dims =
            &mut transpose(rows, columns, 0, 0).map(|a| dim(a.extent, a.src * size as isize, a.dst * size as isize));
        Route::choose(&Matrices::split(&mut Job { at, size, dims }, 0), Machine::new(arch::backends()[0], caches))
    };
    let route_of = |caches, size, side| route_for(caches, size, [side; 2]);
    let route = |side| route_of(Caches::TYPICAL, 4, side);
    assert_eq!(route_of(Caches::TYPICAL, 2, 1024), Route::Staged);
    assert_eq!(route(64), Route::Whole);
    assert_eq!(route(1000), Route::Direct);
    assert_eq!(route(1280), Route::Direct);
    assert_eq!(route(1023), Route::Staged);
    assert_eq!(route(1024), Route::Staged);
    if arch::backends()[0].stream_kernel().is_some() {
        assert_eq!(route_of(Caches { last_is_slow: true, ..Caches::TYPICAL }, 4, 1000), Route::Streamed);
        assert_eq!(route_of(Caches { second: 1 << 20, ..Caches::TYPICAL }, 4, 1400), Route::Streamed);
        assert_eq!(route(1400), Route::Direct);
        assert_eq!(route(4000), Route::Streamed);
        assert_eq!(route_of(Caches::TYPICAL, 6, 1000), Route::Streamed);
        let deep = Caches { has_deep_queues: true, ..Caches::TYPICAL };
        assert_eq!(route_for(deep, 4, [16_384, 96]), Route::Streamed);
        assert_eq!(route_for(deep, 4, [16_400, 96]), Route::Direct);
        assert_eq!(route_for(Caches::TYPICAL, 4, [16_384, 96]), Route::Staged);
    }
}
