//! Swaps of two views.

use super::cases::{Case, Element, extents};
use crate::kernel::tests::machines::on_each_machine;
use crate::kernel::tests::random::{Random, for_each_case};
use std::{vec, vec::Vec};

fn check_swaps<T: Element>(random: &mut Random) {
    let extents = extents(random);
    check_swap([(); 2].map(|()| Case::<T>::new(random, &extents, false)));
}

/// Rows that are near a power of two apart take another route, and so do the edges that a kernel leaves.
fn check_crossed_swaps<T: Element>(random: &mut Random) {
    let sides = [1 + random.below(700 / size_of::<T>()), 1 + random.below(170)];
    check_swap([0, 1].map(|k| {
        let mut strides = [if random.below(4) == 0 { -1 } else { 1 }; 2];
        let pitch = sides[1 - k].next_multiple_of([8, 512, 2048][random.below(3)] / size_of::<T>());
        (strides[k], strides[1 - k]) = (strides[k] * (pitch + random.below(2)) as isize, 1);
        Case::<T>::strided(random, &vec![vec![sides[0]], vec![sides[1]]], &strides)
    }));
}

fn check_swap<T: Element>([a, b]: [Case<T>; 2]) {
    let expected = (a.with_values(|index| b.at(index)), b.with_values(|index| a.at(index)));
    on_each_machine(|machine| {
        let mut new_b = Vec::new();
        let new_a = a.after(|a| new_b = b.after(|b| a.swap_with(b.view_mut())));
        assert!((new_a, new_b) == expected, "{} with {}, {machine:?}", a.layout, b.layout);
    });
}

#[test]
fn swaps() {
    for_each_case(30, |random| {
        [check_swaps::<u8>, check_swaps::<u32>, check_swaps::<[u8; 3]>][random.below(3)](random)
    });
}

#[test]
fn swaps_of_a_matrix_with_a_transposed_one() {
    for_each_case(12, |random| {
        check_crossed_swaps::<u8>(random);
        check_crossed_swaps::<u16>(random);
        check_crossed_swaps::<u32>(random);
        check_crossed_swaps::<u64>(random);
        check_crossed_swaps::<[u8; 3]>(random);
    });
}

#[test]
fn swaps_of_runs_of_each_length() {
    for_each_case(1, |random| {
        for len in 1..=200 {
            let extents = vec![vec![len], vec![3]];
            check_swap([[1, 201], [1, -203]].map(|strides| Case::<u8>::strided(random, &extents, &strides)));
        }
    });
}

#[test]
fn swaps_of_pixels_with_planes() {
    for_each_case(1, |random| {
        for strides in [[[1, 3], [2800, 1]], [[2800, 1], [1, 3]]] {
            check_swap(strides.map(|strides| Case::<u8>::strided(random, &vec![vec![3], vec![2791]], &strides)));
        }
    });
}

/// The first matrix's rows are cut on cache lines, and the second's nearly collide.
#[test]
fn swaps_of_several_patches_each_way() {
    fn check<T: Element>(random: &mut Random) {
        let [rows, columns, pitch] = [530, 1100, 2048].map(|bytes| bytes / size_of::<T>());
        let (extents, pitch) = (vec![vec![rows + random.below(9)], vec![columns + random.below(9)]], pitch as isize);
        check_swap([[pitch, 1], [1, 1 - pitch]].map(|strides| Case::<T>::strided(random, &extents, &strides)));
    }
    for_each_case(1, |random| {
        [check::<u8>, check::<u16>, check::<u32>, check::<u64>].iter().for_each(|check| check(random))
    });
}

/// The sides end in whole squares or in parts of them, and leave a last tile with a square or with less.
#[test]
fn swaps_of_several_tiles_of_bytes() {
    for_each_case(1, |random| {
        for sides in [[290, 550], [64, 257], [65, 256], [79, 271], [80, 272], [63, 255], [16, 17]] {
            let extents = sides.map(|side| vec![side]).to_vec();
            check_swap([[1, 300], [-555, 1]].map(|strides| Case::<u8>::strided(random, &extents, &strides)));
        }
    });
}

/// The pitches allow tiles of 256, 128 and 64 rows.
#[test]
fn swaps_of_several_tiles_of_pairs_of_bytes() {
    for_each_case(1, |random| {
        for pitch in [300, 384, 768] {
            let extents = vec![vec![270], vec![290]];
            check_swap([[295, 1], [1, pitch]].map(|strides| Case::<u16>::strided(random, &extents, &strides)));
        }
    });
}
