//! Reductions of any modes.

use super::cases::{Case, Element, Extents, GUARD, extents};
use crate::algebra::col_major;
use crate::dynamic::DynLayout;
use crate::kernel::tests::machines::on_each_machine;
use crate::kernel::tests::random::{Random, for_each_case};
use crate::layout::Layout;
use crate::tensor::api::{HeapTensor, View, ViewMut};
use crate::tensor::storage::mapping::{ViewLayout, Writable};
use crate::tensor::storage::sizes::ReduceFrom;
use core::fmt::Display;
use core::num::Wrapping;
use std::{vec, vec::Vec};

fn check<T: Element, A: Element>(random: &mut Random, add: fn(T, T) -> T) {
    let theirs = extents(random);
    let src = Case::<A>::new(random, &theirs, true);
    check_some_modes(random, &src, theirs, add);
}

/// `add` is exact, so every grouping gives one total; and an element that is lost or repeated changes it.
fn check_some_modes<T: Element, A: Element>(random: &mut Random, src: &Case<A>, theirs: Extents, add: fn(T, T) -> T) {
    let ours: Extents = theirs.iter().map(|mode| if random.below(2) == 0 { vec![1] } else { mode.clone() }).collect();
    let dst = Case::<T>::new(random, &ours, false);
    let sizes = |modes: &Extents| modes.iter().map(|mode| mode.iter().product()).collect::<Vec<usize>>();
    let (ours, theirs, mut totals) = (sizes(&ours), sizes(&theirs), vec![T::of(0); dst.places.len()]);
    for index in 0..src.places.len() {
        let (mut rest, mut total, mut scale) = (index, 0, 1);
        for (ours, theirs) in ours.iter().zip(&theirs) {
            total += rest % theirs % ours * scale;
            (rest, scale) = (rest / theirs, scale * ours);
        }
        totals[total] = add(totals[total], T::of(src.at(index).number()));
    }
    let expected = dst.with_values(|index| totals[index]);
    on_each_machine(|machine| {
        let reduced = dst.after(|dst| dst.reduce_from(src.view(), T::of(0), |x| T::of(x.number()), add));
        assert!(reduced == expected, "{} from {}, {machine:?}", dst.layout, src.layout);
    });
}

fn add_parts<const N: usize>(a: [u64; N], b: [u64; N]) -> [u64; N] {
    core::array::from_fn(|k| a[k].wrapping_add(b[k]))
}

#[test]
fn reductions() {
    for_each_case(400, |random| match random.below(6) {
        0 => check::<u8, u8>(random, u8::wrapping_add),
        1 => check::<u32, u8>(random, u32::wrapping_add),
        2 => check::<u32, u32>(random, u32::wrapping_add),
        3 => check::<u64, [u64; 8]>(random, u64::wrapping_add),
        4 => check::<[u64; 8], [u8; 3]>(random, add_parts),
        _ => check::<[u64; 9], u16>(random, add_parts),
    });
}

/// A source like those of pooling: short modes and one long one, which mostly adjoin, and may overlap or skip.
fn check_windows<T: Element, A: Element>(random: &mut Random, add: fn(T, T) -> T) {
    let mut modes: Vec<usize> =
        (0..1 + random.below(4)).map(|_| [2, 3, 4, 2 + random.below(15)][random.below(4)]).collect();
    let long = 2 + random.below(1 + 30_000 / modes.iter().product::<usize>());
    modes.insert(random.below(modes.len() + 1), long);
    let mut strides = vec![[1, 1, 1, 2][random.below(4)]];
    for (place, &extent) in modes[..modes.len() - 1].iter().enumerate() {
        let steps = [1, extent - 1, extent + 1].get(random.below(12)).copied().unwrap_or(extent);
        strides.push(strides[place] * steps as isize);
    }
    let modes: Extents = modes.into_iter().map(|extent| vec![extent]).collect();
    let src = Case::<A>::strided(random, &modes, &strides);
    check_some_modes(random, &src, modes, add);
}

#[test]
fn kept_and_reduced_modes_in_any_order() {
    for_each_case(120, |random| match random.below(6) {
        0 => check_windows::<u8, u8>(random, u8::wrapping_add),
        1 => check_windows::<u32, u8>(random, u32::wrapping_add),
        2 => check_windows::<u32, u32>(random, u32::wrapping_add),
        3 => check_windows::<u8, u32>(random, u8::wrapping_add),
        4 => check_windows::<u64, [u64; 8]>(random, u64::wrapping_add),
        _ => check_windows::<[u64; 8], [u8; 3]>(random, add_parts),
    });
}

#[test]
fn sums() {
    for_each_case(200, |random| {
        let extents = extents(random);
        let src = Case::<u32>::new(random, &extents, true);
        let data: Vec<_> = src.data.iter().copied().map(Wrapping).collect();
        let expected: Wrapping<u32> = src.places.iter().map(|&place| data[place]).sum();
        let view = View::new(&data[GUARD..], src.layout.clone()).unwrap();
        on_each_machine(|machine| assert_eq!(view.sum(), expected, "{}, {machine:?}", src.layout));
    });
}

#[test]
fn long_rows() {
    for_each_case(12, |random| {
        let (len, rows) = ([2049, 131_000][random.below(2)] + random.below(40_000), 1 + random.below(6));
        let data: Vec<u32> = (0..(len + 3) * rows).map(|_| random.next() as u32 >> 8).collect();
        let src = View::new(&data, Layout::new((len, rows), (1_usize, len + 3))).unwrap();
        let expected: Vec<u64> =
            data.chunks(len + 3).map(|row| row[..len].iter().map(|&x| u64::from(x)).sum()).collect();
        on_each_machine(|machine| {
            let (mut each, mut all) = (HeapTensor::new(col_major((1, rows))), HeapTensor::new(col_major((1, 1))));
            each.reduce_from(src, 0, u64::from, |a, b| a + b);
            all.reduce_from(src, 0, u64::from, |a, b| a + b);
            assert_eq!(each.into_vec(), expected, "{rows} rows of {len}, {machine:?}");
            assert_eq!(all.into_vec(), [expected.iter().sum::<u64>()], "{rows} rows of {len}, {machine:?}");
        });
    });
}

/// Around each change of loop, with every number of elements that the lanes can leave over.
fn lengths_of_lone_rows() -> impl Iterator<Item = usize> {
    (250..330).chain(380..450).chain([511, 512, 1023, 1024, 2047, 2048, 4099, 32_768, 32_769])
}

#[test]
fn a_total_of_a_lone_row() {
    fn check<T: Element, A: Element>(random: &mut Random, add: fn(T, T) -> T) {
        for len in lengths_of_lone_rows() {
            let data: Vec<A> = (0..len).map(|_| A::of(random.next())).collect();
            let total = data.iter().fold(T::of(0), |total, x| add(total, T::of(x.number())));
            check_totals(col_major(1_usize), View::new(&data, col_major(len)).unwrap(), add, [total].into_iter());
        }
    }
    for_each_case(1, |random| {
        check::<u8, u8>(random, u8::wrapping_add);
        check::<u32, u32>(random, u32::wrapping_add);
        check::<u64, u8>(random, u64::wrapping_add);
    });
}

#[test]
fn sums_of_lone_rows() {
    for len in lengths_of_lone_rows() {
        let integers: Vec<i32> = (0..len as i32).map(|k| k * k % 101).collect();
        let (floats, total): (Vec<f32>, i32) = (integers.iter().map(|&x| x as f32).collect(), integers.iter().sum());
        assert_eq!(View::new(&integers, col_major(len)).unwrap().sum(), total, "{len}");
        assert_eq!(View::new(&floats, col_major(len)).unwrap().sum(), total as f32, "{len}");
    }
}

/// Reduces into a buffer with the compact layout `to`, and a guard band after it.
fn check_totals<T: Element, A: Element, L: ViewLayout + Display>(
    to: impl Writable + ReduceFrom<L> + Copy,
    src: View<A, L>,
    add: fn(T, T) -> T,
    expected: impl Iterator<Item = T>,
) {
    let expected: Vec<T> = expected.chain([T::of(7); GUARD]).collect();
    on_each_machine(|machine| {
        let mut totals = vec![T::of(7); expected.len()];
        ViewMut::new(&mut totals, to).unwrap().reduce_from(&src, T::of(0), |x| T::of(x.number()), add);
        assert!(totals == expected, "{}, {machine:?}", src.layout());
    });
}

fn check_rows<T: Element, A: Element>(random: &mut Random, add: fn(T, T) -> T) {
    let len = [2 + random.below(3), 1 + random.below(70), 1 + random.below(1200)][random.below(3)];
    let (rows, pitch) = (1 + random.below(20_000 / len), len + random.below(3) / 2);
    let data: Vec<A> = (0..pitch * rows).map(|_| A::of(random.next())).collect();
    let src = View::new(&data, Layout::new((len, rows), (1_usize, pitch))).unwrap();
    let total = |row: &[A]| row[..len].iter().fold(T::of(0), |total, x| add(total, T::of(x.number())));
    check_totals(col_major((1, rows)), src, add, data.chunks(pitch).map(total));
}

#[test]
fn a_total_for_each_of_many_rows() {
    for_each_case(80, |random| match random.below(4) {
        0 => check_rows::<u8, u8>(random, u8::wrapping_add),
        2 => check_rows::<u32, u32>(random, u32::wrapping_add),
        1 => check_rows::<u32, u16>(random, u32::wrapping_add),
        _ => check_rows::<u64, u32>(random, u64::wrapping_add),
    });
}

/// Each total gets a row from each layer, so all but the first are added to totals that have begun.
fn check_layers<T: Element, A: Element>(random: &mut Random, len: usize, add: fn(T, T) -> T) {
    let (rows, layers) = (90 + random.below(1 + 12_000 / len), 1 + random.below(2));
    let data: Vec<A> = (0..len * rows * layers).map(|_| A::of(random.next())).collect();
    let total = |row: usize| {
        let addends = data.chunks(len).skip(row).step_by(rows).flatten();
        addends.fold(T::of(0), |total, x| add(total, T::of(x.number())))
    };
    let src = View::new(&data, col_major((len, rows, layers))).unwrap();
    check_totals(col_major((1, rows, 1)), src, add, (0..rows).map(total));
}

#[test]
fn rows_whose_totals_are_halved() {
    for_each_case(2, |random| {
        for len in [2, 3, 4, 6, 8, 10, 12, 16, 24, 32, 48, 64] {
            check_layers::<u8, u8>(random, len, u8::wrapping_add);
            check_layers::<u16, u16>(random, len, u16::wrapping_add);
            check_layers::<u32, u8>(random, len, u32::wrapping_add);
            check_layers::<u32, u32>(random, len, u32::wrapping_add);
            check_layers::<u64, u32>(random, len, u64::wrapping_add);
        }
    });
}

fn check_columns<T: Element, A: Element>(random: &mut Random, (width, rows): (usize, usize), add: fn(T, T) -> T) {
    let (pitch, matrices) = (width * rows + random.below(2), 1 + random.below(2.max(60_000 / (width * rows))));
    let data: Vec<A> = (0..pitch * matrices).map(|_| A::of(random.next())).collect();
    let src = View::new(&data, Layout::new((width, rows, matrices), (1_usize, width, pitch))).unwrap();
    let total = |place: usize| {
        let column = data[place / width * pitch + place % width..].iter().step_by(width).take(rows);
        column.fold(T::of(0), |total, x| add(total, T::of(x.number())))
    };
    check_totals(col_major((width, 1, matrices)), src, add, (0..width * matrices).map(total));
}

fn check_columns_of_any_type(random: &mut Random, sides: (usize, usize)) {
    match random.below(4) {
        0 => check_columns::<u8, u8>(random, sides, u8::wrapping_add),
        1 => check_columns::<u32, u8>(random, sides, u32::wrapping_add),
        2 => check_columns::<u32, u32>(random, sides, u32::wrapping_add),
        _ => check_columns::<[u64; 8], [u8; 3]>(random, sides, add_parts),
    }
}

#[test]
fn a_total_for_each_column_of_many_narrow_matrices() {
    for_each_case(40, |random| {
        let sides = ([2 + random.below(6), 1 + random.below(70)][random.below(2)], 1 + random.below(300));
        check_columns_of_any_type(random, sides);
    });
}

/// These are read a part of each quarter at a time.
#[test]
fn a_total_for_each_column_of_a_large_matrix() {
    for_each_case(10, |random| {
        let width = [1 + random.below(8), 120 + random.below(300)][random.below(3).min(1)];
        let rows = (66_000 + random.below(20_000)) / width;
        check_columns_of_any_type(random, (width, rows));
    });
    // So many large totals do not fit at once, which leaves a short piece of each row.
    for_each_case(1, |random| check_columns::<[u64; 8], [u8; 3]>(random, (300, 231), add_parts));
}

/// One running total of so many tenths would be wrong in the fifth digit or sooner.
#[test]
fn totals_of_elements_with_gaps_are_accurate() {
    let data = vec![0.1_f32; 400_000];
    for (len, rows) in [(3900, 1), (70, 50), (190_000, 1), (2, 60_000), (300, 600)] {
        let src = View::new(&data, Layout::new((len, rows), (2_usize, 2 * len + 1))).unwrap();
        let is_close = |total: f32, count: usize| (f64::from(total) / (0.1 * count as f64) - 1.0).abs() < 2e-6;
        let mut columns = HeapTensor::new(col_major((len, 1)));
        columns.reduce_from(src, 0.0, |x| x, |a, b| a + b);
        assert!(columns.iter().all(|&total| is_close(total, rows)), "{rows} rows of {len}: {}", columns[(0, 0)]);
        assert!(is_close(src.sum(), len * rows), "{rows} rows of {len}: {}", src.sum());
    }
}

#[test]
fn a_total_of_many_short_modes_with_gaps_is_accurate() {
    let data = vec![0.1_f32; 20_000];
    for extents in [&[3; 7][..], &[3, 3, 3, 2, 2, 3, 2, 2], &[2; 11], &[3, 3, 32, 2, 2, 2, 2], &[2, 2, 2, 2, 2, 2, 90]]
    {
        let next =
            |stride: &mut isize, &extent: &usize| Some(core::mem::replace(stride, *stride * extent as isize + 1));
        let strides: Vec<isize> = extents.iter().scan(2, next).collect();
        let src = View::new(&data, DynLayout::from_slices(extents, &strides)).unwrap();
        let error = f64::from(src.sum()) / (0.1 * src.size() as f64) - 1.0;
        assert!(error.abs() < 1.5e-6, "{}: {error}", src.layout());
    }
}

/// Leaves that are as many as the modes need not be one for each, and modes of size 1 may outnumber any nest's loops.
#[test]
fn modes_that_are_not_one_leaf_each() {
    let data: Vec<u32> = (0..24).collect();
    let (src, mut totals) = (View::new(&data, col_major((4, (2, 3)))).unwrap(), [0; 6]);
    ViewMut::new(&mut totals, col_major(((), (2, 3)))).unwrap().reduce_from(src, 0, |x| x, |a, b| a + b);
    assert_eq!(totals, [6, 22, 38, 54, 70, 86]);

    let padded = |extents: [usize; 2]| DynLayout::col_major([1; 70].into_iter().chain(extents).collect::<Vec<_>>());
    let (src, mut totals) = (View::new(&data, padded([4, 6])).unwrap(), [0; 4]);
    ViewMut::new(&mut totals, padded([4, 1])).unwrap().reduce_from(src, 0, |x| x, |a, b| a + b);
    assert_eq!(totals, [60, 66, 72, 78]);
}
