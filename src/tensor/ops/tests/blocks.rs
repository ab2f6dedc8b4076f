//! Maps from 4- and 8-byte elements, whose transposed sources the closure's own loop takes in blocks.

use super::cases::{Case, Element, Extents};
use crate::kernel::tests::machines::{count_as_far, on_each_machine};
use crate::kernel::tests::random::{Random, for_each_case};
use crate::layout::Layout;
use crate::tensor::api::{View, ViewMut};
use std::{vec, vec::Vec};

/// A few matrices. Each side is a block, ends within one, or is just short of a second tile or past it.
fn sides(random: &mut Random) -> [usize; 3] {
    let mut side = |block: usize| [block, 40 + random.below(9), 126 + random.below(14)][random.below(3)];
    [side(8), side(4), 1 + random.below(4) / 2]
}

fn extents(sides: [usize; 3]) -> Extents {
    sides.map(|side| vec![side]).to_vec()
}

/// Runs along the first mode or the second, either way up. They adjoin, are padded, or collide a little or much.
fn matrices<T: Element>(random: &mut Random, sides: [usize; 3], along: usize) -> Case<T> {
    let pitch = sides[along].next_multiple_of([1, 1, 7, 512 / size_of::<T>(), 2048 / size_of::<T>()][random.below(5)]);
    let mut strides = [1, 1, (pitch * sides[1 - along]) as isize];
    strides[1 - along] = pitch as isize * [1, 1, -1][random.below(3)];
    Case::strided(random, &extents(sides), &strides)
}

/// Like the result, transposed, or repeated along either side or both.
fn any_source<T: Element>(random: &mut Random, sides: [usize; 3]) -> Case<T> {
    match random.below(5) {
        along @ (0 | 1) => matrices(random, sides, along),
        way => Case::strided(random, &extents(sides), &[[1, 0, 3], [0, -2, 0], [0, 0, 1]][way - 2]),
    }
}

fn check<T: Element, A: Element, B: Element>(random: &mut Random, sides: [usize; 3], is_far: bool) {
    let (dst, a) = (matrices::<T>(random, sides, 0), matrices::<A>(random, sides, 1));
    let (b, c) = (any_source::<B>(random, sides), any_source::<A>(random, sides));
    let mix = |(b, a, c): (B, A, A)| T::of(a.number().wrapping_mul(3) ^ b.number() ^ c.number().wrapping_mul(5));
    let of_one = dst.with_values(|k| T::of(a.at(k).number()));
    let of_three = (dst.with_values(|k| mix((b.at(k), a.at(k), c.at(k)))), dst.places.len());
    on_each_machine(|machine| {
        if is_far {
            count_as_far(dst.places.len() * (size_of::<T>() + size_of::<A>()));
        }
        let context = std::format!("{} from {}, {} and {}, {machine:?}", dst.layout, b.layout, a.layout, c.layout);
        assert!(dst.after(|dst| dst.map_from(a.view(), |x| T::of(x.number()))) == of_one, "{context}");
        let mut calls = 0;
        let counted = |items| {
            calls += 1;
            mix(items)
        };
        let result = dst.after(|dst| dst.map_from((b.view(), a.view(), c.view()), counted));
        assert!((result, calls) == of_three, "{context}");
    });
}

#[test]
fn maps_in_blocks() {
    for_each_case(48, |random| {
        let checks = [
            check::<u32, u32, u32>,
            check::<u64, u64, u64>,
            check::<u32, u64, u64>,
            check::<u64, [u8; 4], u64>,
            check::<u16, u32, u32>,
        ];
        let sides = sides(random);
        checks[random.below(5)](random, sides, false);
    });
}

#[test]
fn maps_in_the_longest_sweeps() {
    for_each_case(3, |random| {
        check::<u32, u32, u32>(random, [43, 530, 1], true);
        check::<u64, u64, u64>(random, [531, 19, 1], true);
    });
}

#[test]
fn maps_of_small_matrices_in_groups() {
    for_each_case(24, |random| {
        let (width, height) = ([8, 16, 17, 25][random.below(4)], [4, 8, 13, 16][random.below(4)]);
        let sides = [width, height, 4 + random.below(5000 / (width * height))];
        [check::<u32, u32, u32>, check::<u64, u64, u64>, check::<u16, u32, u32>][random.below(3)](random, sides, false);
    });
}

#[test]
fn groups_of_matrices_at_each_step_of_another_loop() {
    for_each_case(2, |random| {
        let modes: Extents = [17, 16, 12, 3].map(|extent| vec![extent]).to_vec();
        let dst = Case::<u32>::strided(random, &modes, &[1, 17, 272, 3264]);
        let src = Case::<u32>::strided(random, &modes, &[16, 1, -272, 3300]);
        let expected = dst.with_values(|k| !src.at(k));
        on_each_machine(|machine| {
            assert!(dst.after(|dst| dst.map_from(src.view(), |x| !x)) == expected, "{machine:?}")
        });
    });
}

#[test]
fn updates_in_blocks() {
    for_each_case(8, |random| {
        let sides = sides(random);
        let [mut y, mut x] = [0, 1].map(|along| matrices::<u32>(random, sides, along));
        y.data.iter_mut().chain(&mut x.data).for_each(|number| *number >>= 8);
        let expected = y.with_values(|k| 3 * x.at(k) + 5 * y.at(k));
        on_each_machine(|machine| {
            assert!(y.after(|y| y.axpby(3, x.view(), 5)) == expected, "{} with {}, {machine:?}", y.layout, x.layout);
        });
    });
}

#[test]
fn blocks_keep_references_and_pass_over_empty_elements() {
    let numbers: Vec<u32> = (0..41 * 50).collect();
    let references: Vec<&u32> = numbers.iter().collect();
    let columns = View::new(&references, Layout::new((41, 50), (1, 41))).unwrap();
    let nothing = View::new(&[(); 41 * 50], Layout::new((41, 50), (1, 41))).unwrap();
    let expected: Vec<(u32, u8)> = (0..41 * 50).map(|k| (k / 50 + k % 50 * 41, 7)).collect();
    on_each_machine(|machine| {
        let mut pairs = vec![(0, 0); 41 * 50];
        let mut rows = ViewMut::new(&mut pairs, Layout::new((41, 50), (50, 1))).unwrap();
        rows.map_from((nothing, columns), |((), &number)| (number, 7));
        assert!(pairs == expected, "{machine:?}");
    });
}
