//! Copies, fills, maps and zips.

use super::cases::{Case, Element, Extents, GUARD, extents};
use crate::algebra::col_major;
use crate::dynamic::DynLayout;
use crate::kernel::tests::machines::{count_as_far, on_each_machine};
use crate::kernel::tests::random::{Random, for_each_case};
use crate::layout::Layout;
use crate::tensor::api::{HeapTensor, View, ViewMut};
use crate::tensor::loops::zip;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::{boxed::Box, vec, vec::Vec};

fn mix(a: impl Element, b: impl Element) -> u64 {
    a.number().wrapping_mul(3) ^ b.number()
}

fn check_copies<T: Element>(random: &mut Random) {
    let extents = extents(random);
    let (dst, src) = (Case::<T>::new(random, &extents, false), Case::<T>::new(random, &extents, true));
    let (copied, filled) = (dst.with_values(|index| src.at(index)), dst.with_values(|_| T::of(7)));
    let listed: Vec<T> = (0..src.places.len()).map(|index| src.at(index)).collect();
    on_each_machine(|machine| {
        let context = std::format!("{} from {}, {machine:?}", dst.layout, src.layout);
        assert!(dst.after(|dst| dst.copy_from(src.view())) == copied, "{context}");
        assert!(dst.after(|dst| dst.fill(T::of(7))) == filled, "{context}");
        assert!(src.view().to_vec() == listed, "{context}");
    });
}

#[test]
fn copies_and_fills() {
    for_each_case(150, |random| {
        let checks = [
            check_copies::<u8>,
            check_copies::<u16>,
            check_copies::<u32>,
            check_copies::<u64>,
            check_copies::<[u16; 5]>,
            check_copies::<[u8; 3]>,
        ];
        checks[random.below(6)](random);
    });
}

/// Every length that a row's stores can have, in either direction, and with a third loop.
#[test]
fn fills_of_short_rows() {
    fn check<T: Element>(random: &mut Random) {
        for len in 1..=260 / size_of::<T>() {
            let (pitch, step) = ((len + 1 + random.below(5)) as isize, [1, -1][random.below(2)]);
            let extents = vec![vec![2 + random.below(3)], vec![len], vec![[1, 2, 9][random.below(3)]]];
            let dst = Case::<T>::strided(random, &extents, &[-step * pitch, step, 5 * pitch]);
            let value = T::of(0x1234_5678_9abc_def1);
            assert!(dst.after(|dst| dst.fill(value)) == dst.with_values(|_| value), "{}", dst.layout);
        }
    }
    for_each_case(1, |random| {
        [check::<u8>, check::<u16>, check::<u32>, check::<u64>].iter().for_each(|check| check(random))
    });
}

#[test]
fn fills_of_a_few_columns_with_gaps() {
    for_each_case(12, |random| {
        let extents = vec![vec![2 + random.below(4)], vec![10 + random.below(600)], vec![1 + random.below(2)]];
        let step = [2, -3][random.below(2)];
        let dst = Case::<u16>::strided(random, &extents, &[step, 15, -15 * 700]);
        assert!(dst.after(|dst| dst.fill(7)) == dst.with_values(|_| 7), "{}", dst.layout);
    });
}

/// These are written a few at a time on some processors.
#[test]
fn short_rows_that_share_a_cache_set() {
    for_each_case(20, |random| {
        let extents = vec![vec![1 + random.below(64)], vec![17 + random.below(20)], vec![1 + random.below(2)]];
        let (step, pitch) = ([1, -1, 2][random.below(3)], [1024, -1024, 1025][random.below(3)]);
        let dst = Case::<u32>::strided(random, &extents, &[step, pitch, 300]);
        let src = Case::<u32>::strided(random, &extents, &[step, 130, 5000]);
        let (copied, filled) = (dst.with_values(|index| src.at(index)), dst.with_values(|_| 7));
        let updated = dst.with_values(|index| dst.at(index) ^ src.at(index));
        on_each_machine(|machine| {
            let context = std::format!("{}, {machine:?}", dst.layout);
            assert!(dst.after(|dst| dst.copy_from(src.view())) == copied, "{context}");
            assert!(dst.after(|dst| dst.fill(7)) == filled, "{context}");
            assert!(dst.after(|dst| dst.map_from(src.view(), |x| x)) == copied, "{context}");
            assert!(dst.after(|dst| dst.zip_with(src.view(), |to, x| *to ^= x)) == updated, "{context}");
        });
    });
}

fn check_maps<T: Element, A: Element, B: Element>(random: &mut Random, extents: Extents) {
    let dst = Case::<T>::new(random, &extents, false);
    let (a, b) = (Case::<A>::new(random, &extents, true), Case::<B>::new(random, &extents, true));
    let of_one = dst.with_values(|index| T::of(a.at(index).number()));
    let of_two = dst.with_values(|index| T::of(mix(a.at(index), b.at(index))));
    let updated = dst.with_values(|index| T::of(mix(dst.at(index), a.at(index))));
    on_each_machine(|machine| {
        let context = std::format!("{} from {} and {}, {machine:?}", dst.layout, a.layout, b.layout);
        let mut calls = 0;
        let counted = |x: A| {
            calls += 1;
            T::of(x.number())
        };
        assert!(dst.after(|dst| dst.map_from(a.view(), counted)) == of_one, "{context}");
        assert_eq!(calls, dst.places.len(), "{context}");
        assert!(dst.after(|dst| dst.map_from((a.view(), b.view()), |(x, y)| T::of(mix(x, y)))) == of_two, "{context}");
        assert!(dst.after(|dst| dst.zip_with(a.view(), |to, &x| *to = T::of(mix(*to, x)))) == updated, "{context}");
        let in_place = |to: &mut T, x: &A, y: &B| {
            assert!(a.data.as_ptr_range().contains(&core::ptr::from_ref(x)));
            *to = T::of(mix(*x, *y));
        };
        assert!(
            dst.after(|dst| zip((a.view(), dst, b.view())).for_each(|(x, to, y)| in_place(to, x, y))) == of_two,
            "{context}"
        );
    });
}

#[test]
fn maps_and_zips() {
    for_each_case(200, |random| {
        let checks = [
            check_maps::<u32, u8, u32>,
            check_maps::<u8, u64, u16>,
            check_maps::<[u8; 3], u16, [u64; 3]>,
            check_maps::<[u64; 8], [u32; 3], u8>,
        ];
        let extents = extents(random);
        checks[random.below(4)](random, extents);
    });
}

#[test]
fn tiny_jobs_of_three_loops() {
    for_each_case(40, |random| {
        let extents: Extents = (0..3).map(|_| vec![1 + random.below(5)]).collect();
        let (dst, src) = (Case::<[u8; 3]>::new(random, &extents, false), Case::new(random, &extents, true));
        assert!(dst.after(|dst| dst.copy_from(src.view())) == dst.with_values(|index| src.at(index)));
        check_maps::<u32, u8, u16>(random, extents);
    });
}

/// Each source is transposed either way up, repeated along either side or both, reversed, gapped, or like the result.
#[test]
fn maps_of_lone_matrices_in_strips() {
    fn check<T: Element, A: Element>(random: &mut Random) {
        let [width, height] = [8 + random.below(130), 2 + random.below(170)];
        let (extents, w, h) = (vec![vec![width], vec![height]], width as isize, height as isize);
        let ways = [[h, 1], [h + 1, -1], [-h, 1], [0, 1], [1, 0], [2, 0], [0, 0], [-1, w], [2, 2 * w], [1, w]];
        let [first, second, to] = [ways[random.below(10)], ways[random.below(10)], [1, w + random.below(2) as isize]];
        let (a, b) = (Case::<A>::strided(random, &extents, &first), Case::strided(random, &extents, &second));
        check_once_each(&Case::<T>::strided(random, &extents, &to), &a, &b, || {});
    }
    for_each_case(60, |random| [check::<u32, u32>, check::<u8, u16>, check::<u8, [u8; 3]>][random.below(3)](random));
}

#[test]
fn maps_of_matrices_with_several_tiles() {
    for_each_case(40, |random| {
        let sides = [40 + random.below(260), 8 + random.below(130), 1 + random.below(3) / 2];
        let extents = sides.map(|side| vec![side]).to_vec();
        let checks = [check_maps::<u32, u32, u32>, check_maps::<u8, u64, u16>, check_maps::<u16, u8, [u8; 3]>];
        checks[random.below(3)](random, extents);
    });
}

#[test]
fn maps_of_narrow_matrices_with_several_tiles() {
    for_each_case(50, |random| {
        let fields = 2 + random.below(17) / (1 + random.below(6));
        let sides = [fields, (3000 + random.below(15_000)) / fields, 1 + random.below(3) / 2];
        let extents = sides.map(|side| vec![side]).to_vec();
        let checks = [check_maps::<u32, u32, u32>, check_maps::<u8, u64, u16>, check_maps::<u32, u8, u16>];
        checks[random.below(3)](random, extents);
    });
}

/// A pitch of a few or many bytes, for rows of `len` elements.
fn pitch(random: &mut Random, len: usize) -> usize {
    [len, len + 3, len.next_multiple_of(64), 2048.max(len)][random.below(4)]
}

fn check_large_matrix<T: Element, A: Element>(random: &mut Random, sides: [usize; 2], transposes: bool) {
    let dst_pitch = pitch(random, sides[0]) as isize;
    check_padded_matrix::<T, A>(random, sides, dst_pitch, transposes);
}

/// The destination starts anywhere in a cache line.
fn check_padded_matrix<T: Element, A: Element>(
    random: &mut Random,
    [len, rows]: [usize; 2],
    dst_pitch: isize,
    transposes: bool,
) {
    let start = random.below(64);
    let strides = if transposes { [pitch(random, rows) as isize, 1] } else { [1, pitch(random, len) as isize] };
    let (to, from) = (DynLayout::new([len, rows], [1, dst_pitch]), DynLayout::new([len, rows], strides));
    let data: Vec<A> = (0..start + from.cosize()).map(|_| A::of(random.next())).collect();
    let src = View::new(&data[start..], from).unwrap();
    let bias = View::new(&data, DynLayout::new([len, rows], [0, 1])).unwrap();
    let blank = [T::of(7)].repeat(start + to.cosize());
    let mut expected = blank.clone();
    for (i, j) in (0..rows).flat_map(|j| (0..len).map(move |i| (i, j))) {
        expected[start + i + j * dst_pitch as usize] = T::of(mix(src[[i, j]], data[j]));
    }
    on_each_machine(|machine| {
        let (mut out, mut calls) = (blank.clone(), 0);
        ViewMut::new(&mut out[start..], to.clone()).unwrap().map_from((&src, &bias), |(x, y)| {
            calls += 1;
            T::of(mix(x, y))
        });
        assert!(out == expected && calls == len * rows, "{to} from {}, at {start}, {machine:?}", src.layout());
    });
}

#[test]
fn maps_of_matrices_whose_cuts_move_onto_cache_lines() {
    for_each_case(12, |random| {
        let sides = [128 + random.below(300), 128 + random.below(300)];
        let checks = [
            check_large_matrix::<u32, u32>,
            check_large_matrix::<u16, u8>,
            check_large_matrix::<u8, u32>,
            check_large_matrix::<u32, u64>,
        ];
        checks[random.below(4)](random, sides, true);
    });
}

/// Rows near a page apart on both sides, which go in bands. Each side is as short as may be, one patch at its largest, or more.
fn check_bands<T: Element, A: Element>(random: &mut Random) {
    let (size, side) = (size_of::<A>(), 32 / size_of::<A>());
    let mut length =
        |least: usize, usual: usize| [least, usual + side - 1, usual + side + random.below(40)][random.below(3)];
    let sides = [length(128, 128.max(256 / size)), length(128 / size, 256 / size), 1 + random.below(4) / 3];
    let extents = sides.map(|side| vec![side]).to_vec();
    let mut strides = |size: usize, rows: usize| {
        let (pitch, sign) = (4096 / size + random.below(2), [1, 1, -1][random.below(3)]);
        (sign * pitch as isize, (pitch * rows) as isize)
    };
    let (to, from) = (strides(size_of::<T>(), sides[1]), strides(size, sides[0]));
    let (dst, step) = (Case::<T>::strided(random, &extents, &[1, to.0, to.1]), [1, -1][random.below(2)]);
    let src = Case::<A>::strided(random, &extents, &[from.0, step, from.1]);
    let beside = [[1, 300, 0], [0, 1, 7]][random.below(2)];
    let other = Case::<u16>::strided(random, &extents, &beside);
    // Wider elements than bytes go in bands if the job is large, but too small to be streamed.
    check_once_each(&dst, &src, &other, || count_as_far(dst.places.len() * (size_of::<T>() + size + 2)));
}

/// The results' rows are a page apart, or a half, a quarter or nearly so. Each side is as short as may be, or has a longest tile.
#[test]
fn maps_whose_results_are_turned() {
    fn check<T: Element, A: Element>(random: &mut Random) {
        let size = size_of::<T>();
        let sides = [[256 / size, 512 / size + 31, 600 / size][random.below(3)], [128, 159, 200][random.below(3)]];
        let pitch = ([4096, 2048, 1024, 704][random.below(4)] / size + random.below(2)) as isize;
        let (extents, sign) = (sides.map(|side| vec![side]).to_vec(), [1, 1, -1][random.below(3)]);
        let dst = Case::<T>::strided(random, &extents, &[1, sign * pitch]);
        let src = Case::<A>::strided(random, &extents, &[256, 1]);
        let expected = dst.with_values(|index| T::of(src.at(index).number()));
        on_each_machine(|machine| {
            let result = dst.after(|dst| dst.map_from(src.view(), |x| T::of(x.number())));
            assert!(result == expected, "{} from {}, {machine:?}", dst.layout, src.layout);
        });
    }
    for_each_case(4, |random| {
        [check::<u8, u8>, check::<u8, u32>, check::<u16, u16>, check::<u32, u64>].iter().for_each(|check| check(random))
    });
}

/// A map of two sources, which must call its closure once for each element, on each machine as `adjust` leaves it.
fn check_once_each<T: Element>(dst: &Case<T>, a: &Case<impl Element>, b: &Case<u16>, adjust: impl Fn()) {
    let expected = (dst.with_values(|k| T::of(mix(a.at(k), b.at(k)))), dst.places.len());
    on_each_machine(|machine| {
        adjust();
        let mut calls = 0;
        let counted = |(x, y)| {
            calls += 1;
            T::of(mix(x, y))
        };
        let result = dst.after(|dst| dst.map_from((a.view(), b.view()), counted));
        assert!((result, calls) == expected, "{} from {} and {}, {machine:?}", dst.layout, a.layout, b.layout);
    });
}

#[test]
fn maps_of_matrices_in_bands() {
    for_each_case(8, |random| {
        check_bands::<u16, u8>(random);
        check_bands::<u8, u16>(random);
        check_bands::<u32, u32>(random);
        check_bands::<[u8; 3], u64>(random);
    });
}

#[test]
fn a_transposed_source_beside_elements_larger_than_a_tile() {
    let (large, small): (Vec<_>, Vec<u16>) = ((0..120).map(|k| [k; 33_000]).collect(), (0..80 * 41).collect());
    let large: View<[u8; 33_000], _> = View::new(&large, Layout::new((80, 41), (1, 1))).unwrap();
    let transposed = View::new(&small, Layout::new((80, 41), (41, 1))).unwrap();
    let expected: Vec<u16> = (0..80 * 41).map(|k| k % 80 + k / 80 + small[usize::from(k % 80 * 41 + k / 80)]).collect();
    on_each_machine(|machine| {
        let mut dst = HeapTensor::<u16, _>::new(col_major((80, 41)));
        dst.map_from((large, transposed), |(x, y)| u16::from(x[32_999]) + y);
        assert!(dst.into_vec() == expected, "{machine:?}");
    });
}

/// References cannot come from a buffer, so such rows are taken a few at a time.
#[test]
fn zips_across_rows_that_collide_or_drift() {
    for_each_case(14, |random| {
        let sides = [17 + random.below(150), 1 + random.below(90), 1 + random.below(3)];
        let (extents, sign) = (sides.map(|side| vec![side]).to_vec(), [1, -1][random.below(2)]);
        let pitch = [2048, 2048, 301][random.below(3)];
        let dst = Case::<u32>::strided(random, &extents, &[1, 170, 20_000]);
        let src = Case::<u16>::strided(random, &extents, &[sign * pitch, 3, 1]);
        let expected = dst.with_values(|k| u32::of(mix(dst.at(k), src.at(k))));
        on_each_machine(|machine| {
            let result = dst.after(|dst| dst.zip_with(src.view(), |x, y| *x = u32::of(mix(*x, *y))));
            assert!(result == expected, "{} with {}, {machine:?}", dst.layout, src.layout);
        });
    });
}

#[test]
fn maps_whose_rows_several_streamed_tiles_continue() {
    for_each_case(1, |random| {
        let mut sides = |len: usize, rows: usize| [len + random.below(130), rows + random.below(40)];
        let [bytes, words, triples, large] = [sides(1024, 130), sides(256, 520), sides(342, 40), sides(16, 70)];
        check_large_matrix::<u8, u8>(random, bytes, true);
        check_large_matrix::<u32, u16>(random, words, true);
        check_large_matrix::<[u8; 3], u64>(random, triples, true);
        check_large_matrix::<[u64; 8], u32>(random, large, true);
    });
    for_each_case(10, |random| {
        let extents = vec![vec![130 + random.below(60)], vec![130 + random.below(20)], vec![2]];
        check_maps::<u64, u32, u64>(random, extents);
    });
}

/// Results that are streamed by the line: in joined rows, a few long ones, whole columns and squares.
#[test]
fn maps_whose_lines_span_rows_and_tiles() {
    fn check<T: Element, A: Element>(random: &mut Random) {
        let long = 1024 / size_of::<T>() + random.below(200);
        let [len, rows] = [[3, 1700], [37, 300], [long * 9, 3], [long, 45], [long, 300]][random.below(5)];
        let (len, rows) = (len + random.below(3), rows + random.below(rows / 2));
        let extents = vec![vec![len], vec![rows], vec![1 + random.below(2)]];
        let pitch = if len < long { len } else { pitch(random, len) } as isize;
        let (whole, sign) = (pitch * rows as isize, [1, 1, -1][random.below(3)]);
        let dst = Case::<T>::strided(random, &extents, &[1, pitch, whole + 1]);
        let gap = [0, 0, 1000][random.below(3)].min(100_000 / len);
        let src = Case::<A>::strided(random, &extents, &[sign * (rows + gap) as isize, 1, 5]);
        let beside = [[1, pitch, 0], [0, 1, 3], [1, 0, 0]][random.below(3)];
        let other = Case::<u16>::strided(random, &extents, &beside);
        check_once_each(&dst, &src, &other, || {});
    }
    for_each_case(40, |random| {
        let checks = [check::<u32, u8>, check::<u32, u32>, check::<u64, u16>, check::<[u64; 2], u64>, check::<u16, u8>];
        checks[random.below(5)](random);
    });
}

/// Each row has over 64 KB of the first source, and so prefetches along itself.
#[test]
fn maps_of_streamed_endless_rows() {
    for_each_case(1, |random| {
        let extents = vec![vec![2750 + random.below(50)], vec![2]];
        let dst = Case::<[u64; 2]>::strided(random, &extents, &[1, 2801]);
        let a = Case::<[u64; 3]>::strided(random, &extents, &[1, 2800]);
        check_once_each(&dst, &a, &Case::strided(random, &extents, &[1, 2800]), || {});
    });
}

#[test]
fn maps_of_streamed_long_rows() {
    fn check<T: Element, A: Element>(random: &mut Random) {
        let (len, rows) = (4096 / size_of::<T>() + random.below(300), 1 + random.below(3));
        let (extents, pitch) = (vec![vec![len], vec![rows]], (len + random.below(3)) as isize);
        let dst = Case::<T>::strided(random, &extents, &[1, pitch]);
        let [first, second] = [(); 2].map(|()| [[1, pitch], [1, -pitch - 1], [0, 1], [1, 0]][random.below(4)]);
        let (a, b) = (Case::<A>::strided(random, &extents, &first), Case::<u16>::strided(random, &extents, &second));
        check_once_each(&dst, &a, &b, || {});
    }
    for_each_case(16, |random| {
        [check::<u8, u32>, check::<u32, [u8; 3]>, check::<u64, u8>, check::<[u64; 2], [u64; 3]>][random.below(4)](
            random,
        )
    });
}

#[test]
fn results_that_straddle_cache_lines() {
    let (len, rows) = (301, 70);
    let src: Vec<u32> = (0..len * rows).map(|k| k as u32).collect();
    let src = View::new(&src, Layout::new((len, rows), (rows, 1_usize))).unwrap();
    let expected: Vec<u8> = src.iter().flat_map(|x| x.to_le_bytes()).collect();
    on_each_machine(|machine| {
        let mut bytes = vec![0; 4 * len * rows + 4];
        let odd = 1 + bytes.as_ptr().align_offset(2);
        let out = &mut bytes[odd..][..expected.len()];
        ViewMut::new(out.as_chunks_mut().0, col_major((len, rows))).unwrap().map_from(src, u32::to_le_bytes);
        assert!(*out == expected, "{machine:?}");
    });
}

#[test]
fn a_map_that_panics_leaves_only_whole_elements() {
    fn check<const BYTES: usize>() {
        let (len, rows) = (401, 100);
        let src = HeapTensor::<u8, _>::new(Layout::new((len, rows), (rows, 1_usize)));
        on_each_machine(|machine| {
            let (mut out, mut calls) = (vec![[1_u8; BYTES]; len * rows], 0);
            let mut dst = ViewMut::new(&mut out, col_major((len, rows))).unwrap();
            let until_tired = |_| {
                calls += 1;
                if calls == 20_000 { resume_unwind(Box::new(())) } else { [2; BYTES] }
            };
            assert!(catch_unwind(AssertUnwindSafe(|| dst.map_from(&src, until_tired))).is_err());
            assert!(out.iter().all(|element| [[1; BYTES], [2; BYTES]].contains(element)), "{machine:?}");
        });
    }
    check::<3>();
    check::<4>();
}

/// A small closure runs as a copy for each batch, unless it has something to drop.
#[test]
fn a_closure_keeps_what_it_owns_from_batch_to_batch() {
    let (len, rows) = (401, 100);
    let src = HeapTensor::<u32, _>::new(Layout::new((len, rows), (rows, 1_usize)));
    on_each_machine(|machine| {
        let (mut out, mut next) = (vec![0; len * rows], 0);
        ViewMut::new(&mut out, col_major((len, rows))).unwrap().map_from(&src, move |_| {
            next += 1;
            next
        });
        out.sort_unstable();
        assert!(out.iter().copied().eq(1..=len * rows), "{machine:?}");

        let (first, second) = (Rc::new(()), Rc::new(()));
        let mut held = [Some(first.clone()), Some(second.clone())];
        let drop_one_and_stop = move |_| {
            if held[0].take().is_none() { resume_unwind(Box::new(())) } else { 0 }
        };
        let mut dst = ViewMut::new(&mut out, col_major((len, rows))).unwrap();
        assert!(catch_unwind(AssertUnwindSafe(|| dst.map_from(&src, drop_one_and_stop))).is_err());
        assert_eq!([&first, &second].map(Rc::strong_count), [1, 1], "{machine:?}");
    });
}

/// The bytes of such a broadcast overflow a `usize`, and no buffer may be sized by them.
#[test]
fn a_map_of_an_endless_broadcast_gets_under_way() {
    let huge = usize::MAX / 16 + 2;
    for (extents, strides) in [([huge, 1], [0, 0]), ([huge, 3], [0, 1]), ([3, huge], [1, 0]), ([huge - 1, 2], [0, -1])]
    {
        let src = View::new(&[7_u128; 3], DynLayout::new(extents, strides)).unwrap();
        on_each_machine(|machine| {
            let (mut units, mut calls) =
                (HeapTensor::<(), _>::from_vec(vec![(); src.size()], DynLayout::col_major(extents)).unwrap(), 0);
            let until_tired = |x| {
                calls += usize::from(x == 7);
                if x != 7 || calls == 500 {
                    resume_unwind(Box::new(()))
                }
            };
            assert!(catch_unwind(AssertUnwindSafe(|| units.map_from(&src, until_tired))).is_err());
            assert_eq!(calls, 500, "{}, {machine:?}", src.layout());
        });
    }
}

#[test]
fn a_map_of_thousands_of_distant_rows() {
    for_each_case(1, |random| {
        let sides = [64 + random.below(9), 2049 + random.below(99)];
        check_padded_matrix::<u32, u32>(random, sides, 1030, true);
    });
}

#[test]
fn maps_that_reverse_modes_of_powers_of_two() {
    for_each_case(8, |random| {
        let extents: Extents = [1, 4, 2, 5].map(|least| vec![1 << (least + random.below(2))]).to_vec();
        let strides = |layout: DynLayout| layout.leaves().iter().map(|leaf| leaf.stride).collect::<Vec<_>>();
        let [to, from] = [DynLayout::col_major(extents.concat()), DynLayout::row_major(extents.concat())].map(strides);
        let (narrow, wide) =
            (Case::<u16>::strided(random, &extents, &to), Case::<u32>::strided(random, &extents, &from));
        let (narrowed, widened) =
            (narrow.with_values(|k| wide.at(k) as u16), wide.with_values(|k| narrow.at(k).into()));
        on_each_machine(|machine| {
            let context = std::format!("{} and {}, {machine:?}", narrow.layout, wide.layout);
            assert!(narrow.after(|dst| dst.map_from(wide.view(), |x| x as u16)) == narrowed, "{context}");
            assert!(wide.after(|dst| dst.map_from(narrow.view(), u32::from)) == widened, "{context}");
        });
    });
}

#[test]
fn maps_that_permute_short_rows() {
    fn check<T: Element, A: Element>(random: &mut Random) {
        let [len, rows, planes] =
            [[3, 8, 30, 70][random.below(4)] + random.below(20), 17 + random.below(30), 2 + random.below(9)];
        let (extents, pitch) = (vec![vec![len], vec![rows], vec![planes]], len + [0, 0, 5][random.below(3)]);
        let (in_order, permuted) = ([1, pitch, pitch * rows], [1, len * planes, len]);
        let [in_order, permuted] = [in_order, permuted].map(|strides| strides.map(|stride| stride as isize));
        let (dst, a) =
            (Case::<T>::strided(random, &extents, &in_order), Case::<A>::strided(random, &extents, &permuted));
        let second = [in_order, permuted, [0, 1, 0]][random.below(3)];
        check_once_each(&dst, &a, &Case::strided(random, &extents, &second), || {});
    }
    for_each_case(24, |random| {
        [check::<u32, u8>, check::<u8, u64>, check::<[u8; 3], u16>, check::<[u64; 8], [u32; 3]>][random.below(4)](
            random,
        )
    });
}

#[test]
fn maps_that_take_runs_in_turns() {
    for_each_case(12, |random| {
        let shapes =
            [[8200 + random.below(9000), 1 + random.below(3)], [520 + random.below(200), 20 + random.below(200)]];
        let checks =
            [check_large_matrix::<u64, u32>, check_large_matrix::<u8, u64>, check_large_matrix::<[u8; 3], u64>];
        let sides = shapes[random.below(2)];
        checks[random.below(3)](random, sides, false);
    });
}

/// The size as a product of extents, in any order.
fn factors(random: &mut Random, mut size: usize) -> Vec<usize> {
    let mut extents = vec![];
    while size > 1 {
        let divisors: Vec<usize> = (1..=size).filter(|&divisor| size.is_multiple_of(divisor)).collect();
        extents.push(divisors[random.below(divisors.len())]);
        size /= extents[extents.len() - 1];
    }
    extents
}

#[test]
fn layouts_that_share_no_loops() {
    for_each_case(60, |random| {
        let sizes = [[6, 35, 72, 210, 303][random.below(5)], [2, 12, 30][random.below(3)], 2 + random.below(5)];
        let [dst, a, b] = [(); 3].map(|()| {
            let extents = sizes.map(|size| factors(random, size)).to_vec();
            Case::<u32>::new(random, &extents, false)
        });
        let (copied, mixed) = (dst.with_values(|k| a.at(k)), dst.with_values(|k| dst.at(k) ^ a.at(k) ^ !b.at(k)));
        on_each_machine(|machine| {
            let context = std::format!("{} from {} and {}, {machine:?}", dst.layout, a.layout, b.layout);
            assert!(dst.after(|dst| dst.copy_from(a.view())) == copied, "{context}");
            assert!(dst.after(|dst| dst.map_from(a.view(), |x| x)) == copied, "{context}");
            assert!(dst.after(|dst| dst.zip2_with(a.view(), b.view(), |to, x, y| *to ^= x ^ !y)) == mixed, "{context}");
        });
    });
}

#[test]
fn one_element_that_differs_makes_tensors_unequal() {
    for_each_case(150, |random| {
        let extents = extents(random);
        let (a, mut b) = (Case::<u32>::new(random, &extents, true), Case::<u32>::new(random, &extents, false));
        b.data = b.with_values(|index| a.at(index));
        on_each_machine(|machine| assert!(a.view() == b.view(), "{} and {}, {machine:?}", a.layout, b.layout));
        let Some(last) = b.places.len().checked_sub(1) else { return };
        b.data[b.places[[0, last, random.below(last + 1)][random.below(3)]]] ^= 1;
        on_each_machine(|machine| assert!(a.view() != b.view(), "{} and {}, {machine:?}", a.layout, b.layout));
    });
}

/// Rows of a few elements to several turns of a vector loop, of which either operand's run backwards.
#[test]
fn references_to_mirror_images() {
    fn check<T: Element, A: Element>(random: &mut Random) {
        let (len, rows) = (7 + random.below(300), 1 + random.below(9));
        let (extents, step, pitch) = (vec![vec![len], vec![rows]], [1, -1][random.below(2)], len as isize + 1);
        let dst = Case::<T>::strided(random, &extents, &[-step, pitch]);
        let src = Case::<A>::strided(random, &extents, &[step, pitch]);
        let typed = View::new(&src.data[GUARD..], Layout::new((len, rows), (step, pitch))).unwrap();
        let updated = dst.with_values(|k| T::of(mix(dst.at(k), src.at(k))));
        let mapped: Vec<T> = (0..len * rows).map(|k| T::of(src.at(k).number())).collect();
        on_each_machine(|machine| {
            let result = dst.after(|dst| dst.zip_with(src.view(), |x, y| *x = T::of(mix(*x, *y))));
            assert!(result == updated, "{} with {}, {machine:?}", dst.layout, src.layout);
            assert!(typed.map(|x| T::of(x.number())).into_vec() == mapped, "{}, {machine:?}", src.layout);
        });
    }
    for_each_case(30, |random| [check::<u8, u8>, check::<u32, u8>, check::<u32, [u8; 3]>][random.below(3)](random));
}

#[test]
fn a_difference_is_found_at_each_place_of_a_run() {
    for len in (1..=20).chain([127, 128, 129, 135, 136, 137, 256, 300]) {
        let ours: Vec<f32> = (0..len).map(|k| k as f32).collect();
        let equals = |theirs: &[f32]| View::new(&ours, col_major(len)) == View::new(theirs, col_major(len));
        let mut theirs = [&[-0.0], &ours[1..], &[f32::NAN]].concat();
        assert!(equals(&theirs), "{len}");
        for place in 0..len {
            theirs[place] += 0.5;
            assert!(!equals(&theirs), "{place} of {len}");
            theirs[place] -= 0.5;
        }
    }
}

#[test]
fn other_elements_are_not_compared_after_a_mismatch() {
    struct Counted<'a>(usize, &'a core::cell::Cell<usize>);
    impl PartialEq for Counted<'_> {
        fn eq(&self, other: &Self) -> bool {
            self.1.set(self.1.get() + 1);
            self.0 == other.0
        }
    }
    let calls = core::cell::Cell::new(0);
    let [a, b] = [0, 1].map(|step| (0..1000).map(|k| Counted(k * step, &calls)).collect::<Vec<_>>());
    assert!(View::new(&a, col_major(1000)).unwrap() != View::new(&b, col_major(1000)).unwrap());
    assert_eq!(calls.get(), 2);
}

#[test]
fn padded_rows_of_bytes_of_every_length() {
    for_each_case(1, |random| {
        for len in 1..=290 {
            let extents = vec![vec![len], vec![3]];
            let [dst, src] = [5, 2].map(|gap| Case::<u8>::strided(random, &extents, &[1, len as isize + gap]));
            let sums = dst.with_values(|index| dst.at(index).wrapping_add(src.at(index)));
            assert!(dst.after(|dst| dst.zip_with(src.view(), |to, &x| *to = to.wrapping_add(x))) == sums, "{len}");
            assert!(dst.after(|dst| dst.map_in_place(|x| *x ^= 1)) == dst.with_values(|k| dst.at(k) ^ 1), "{len}");
        }
    });
}

#[test]
fn a_broadcast_beside_a_reversed_source() {
    // The planner tries each source's order, and a reversed one turns a loop that the broadcast cannot turn back.
    let data: Vec<u64> = (0..400).collect();
    let [a, b, c, d] = [[0, 2], [61, 1], [-1, 4], [-61, -1]]
        .map(|strides: [isize; 2]| View::new(&data, DynLayout::new([4, 61], strides)).unwrap());
    let pack = |a, b, c, d| a | b << 16 | c << 32 | d << 48;
    let expected: Vec<u64> = (0..4 * 61).map(|index| pack(a[index], b[index], c[index], d[index])).collect();
    on_each_machine(|machine| {
        let mut packed = vec![0; 4 * 61];
        let mut dst = ViewMut::new(&mut packed, DynLayout::col_major([4, 61])).unwrap();
        dst.map_from((&a, &b, &c, &d), |(a, b, c, d)| pack(a, b, c, d));
        assert!(packed == expected, "{machine:?}");
    });
}

#[test]
fn one_value_for_each_long_row() {
    // The rows are many, so that the repeated operand is too large to be staged whole.
    // A short row is repeated whole, and a long one in pieces.
    let mut lens = [70, 150, 256, 400, 650].into_iter().cycle();
    for_each_case(5, |random| {
        let len = lens.next().unwrap() + random.below(2) * random.below(80);
        let rows = 28_000 / len + random.below(9);
        let data: Vec<u16> = (0..len * rows).map(|_| random.next() as u16).collect();
        let biases: Vec<[u8; 3]> = (0..rows).map(|_| Element::of(random.next())).collect();
        let a = View::new(&data, Layout::new((len, rows), (1_usize, len))).unwrap();
        let bias = View::new(&biases, Layout::new((len, rows), (0_usize, 1_usize))).unwrap();
        let value = |k: usize| mix(data[k / (len + 1) * len + k % (len + 1)], biases[k / (len + 1)]);
        let expected: Vec<u64> =
            (0..(len + 1) * rows).map(|k| if k % (len + 1) < len { value(k) } else { 7 }).collect();
        on_each_machine(|machine| {
            let mut padded = vec![7; expected.len()];
            let mut dst = ViewMut::new(&mut padded, Layout::new((len, rows), (1_usize, len + 1))).unwrap();
            dst.map_from((a, bias), |(x, y)| mix(x, y));
            assert!(padded == expected, "{rows} rows of {len}, {machine:?}");
            let mut padded = vec![7; expected.len()];
            let mut dst = ViewMut::new(&mut padded, Layout::new((len, rows), (1_usize, len + 1))).unwrap();
            dst.map_from((bias, a), |(y, x)| mix(x, y));
            assert!(padded == expected, "the bias first, {rows} rows of {len}, {machine:?}");
            let mut squares = HeapTensor::new(col_major((len, rows)));
            squares.map_from((bias, bias), |(x, y)| x.number() * y.number());
            let expected = biases.iter().flat_map(|bias| vec![bias.number().pow(2); len]);
            assert!(squares.into_vec().into_iter().eq(expected), "two biases, {rows} rows of {len}, {machine:?}");
        });
    });
}

#[test]
fn one_gain_for_each_channel_of_few_pixels() {
    for_each_case(4, |random| {
        for channels in 2..=5 {
            let extents = vec![vec![channels], vec![12 + random.below(30)]];
            let pixels = Case::<u32>::strided(random, &extents, &[1, channels as isize]);
            let gains = Case::<u16>::strided(random, &extents, &[1, 0]);
            let expected = pixels.with_values(|k| u32::of(mix(pixels.at(k), gains.at(k))));
            on_each_machine(|machine| {
                let result = pixels.after(|to| to.zip_with(gains.view(), |to, &x| *to = u32::of(mix(*to, x))));
                assert!(result == expected, "{}, {machine:?}", pixels.layout);
            });
        }
    });
}

#[test]
fn zips_with_one_value_for_each_row() {
    fn check<T: Element>(random: &mut Random, len: usize) {
        let extents = vec![vec![len], vec![1 + random.below(20)], vec![1 + random.below(3)]];
        let (step, pitch) = ([1, -1][random.below(2)], (len + random.below(2)) as isize);
        let rows = Case::<T>::strided(random, &extents, &[step, pitch, 21 * pitch]);
        let values = Case::<T>::strided(random, &extents, &[0, -1, 20]);
        let expected = rows.with_values(|k| T::of(mix(rows.at(k), values.at(k))));
        on_each_machine(|machine| {
            let result = rows.after(|to| to.zip_with(values.view(), |to, &x| *to = T::of(mix(*to, x))));
            assert!(result == expected, "{}, {machine:?}", rows.layout);
        });
    }
    for_each_case(1, |random| {
        for len in [7, 8, 33, 150] {
            check::<u8>(random, len);
            check::<u32>(random, len);
        }
        check::<u64>(random, 1100);
    });
}

#[test]
fn four_sources_and_updates() {
    for_each_case(400, |random| {
        let extents = extents(random);
        let mut dst = Case::<u64>::new(random, &extents, false);
        let mut sources = [(); 4].map(|()| Case::<u64>::new(random, &extents, true));
        sources.iter_mut().chain([&mut dst]).flat_map(|case| &mut case.data).for_each(|x| *x >>= 8);
        let [a, b, c, d] = &sources;
        let summed = dst.with_values(|index| a.at(index) + 2 * b.at(index) + 3 * c.at(index) + 4 * d.at(index));
        let updated = dst.with_values(|index| 2 * a.at(index) + 3 * dst.at(index));
        on_each_machine(|machine| {
            let views = (a.view(), b.view(), c.view(), d.view());
            assert!(
                dst.after(|dst| dst.map_from(views, |(a, b, c, d)| a + 2 * b + 3 * c + 4 * d)) == summed,
                "{} from {}, {}, {} and {}, {machine:?}",
                dst.layout,
                a.layout,
                b.layout,
                c.layout,
                d.layout
            );
            assert!(
                dst.after(|dst| dst.axpby(2, a.view(), 3)) == updated,
                "{} from {}, {machine:?}",
                dst.layout,
                a.layout
            );
        });
    });
}
