//! What only typed layouts have: swizzles, and padding.

use super::cases::Element;
use crate::algebra::{col_major, row_major};
use crate::kernel::tests::machines::on_each_machine;
use crate::kernel::tests::random::{Random, for_each_case};
use crate::layout::Layout;
use crate::swizzle::{IsSwizzle, Swizzle, Swizzled};
use crate::tensor::api::{HeapTensor, View, ViewMut};
use std::{vec, vec::Vec};
use typenum::{N3, U0, U2, U3, U5};

fn check_swizzle<W: IsSwizzle>(random: &mut Random) {
    let (rows, columns, pitch) = (1 + random.below(40), [1 + random.below(64), 32, 64][random.below(3)], 64);
    let base = [0, 8, 64, random.below(100)][random.below(4)];
    let layout = Swizzled::<W, _, usize>::new(base, Layout::new((rows, columns), (pitch, 1_isize)));
    let other = Layout::new(
        (rows, columns),
        <(isize, isize)>::from(<[isize; 2]>::try_from(random.strides(&[rows, columns])).unwrap()),
    );
    let data: Vec<u16> = (0..8192).map(|_| random.next() as u16).collect();
    let (swizzled, plain) = (View::new(&data, layout).unwrap(), View::new(&data, other).unwrap());
    let coordinates = || (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j)));
    let (mut to_swizzled, mut to_plain) = (vec![0; data.len()], vec![0; data.len()]);
    for at in coordinates() {
        to_swizzled[layout.offset(at) as usize] = plain[at];
        to_plain[other.index(at)] = swizzled[at];
    }
    let row_sums: Vec<u64> = (0..rows).map(|i| (0..columns).map(|j| u64::from(swizzled[(i, j)])).sum()).collect();
    on_each_machine(|machine| {
        let after = |write: &dyn Fn(&mut [u16])| {
            let mut out = vec![0; data.len()];
            write(&mut out);
            out
        };
        let context = std::format!("{layout} and {other}, {machine:?}");
        assert!(after(&|out| ViewMut::new(out, layout).unwrap().copy_from(plain)) == to_swizzled, "{context}");
        assert!(after(&|out| ViewMut::new(out, layout).unwrap().map_from(plain, |x| x)) == to_swizzled, "{context}");
        assert!(after(&|out| ViewMut::new(out, layout).unwrap().axpby(1, plain, 1)) == to_swizzled, "{context}");
        assert!(after(&|out| ViewMut::new(out, other).unwrap().copy_from(swizzled)) == to_plain, "{context}");
        assert!(after(&|out| ViewMut::new(out, other).unwrap().map_from(swizzled, |x| x)) == to_plain, "{context}");
        assert!(
            after(&|out| ViewMut::new(out, other).unwrap().zip_with(swizzled, |to, x| *to = *x)) == to_plain,
            "{context}"
        );
        let mut sums = HeapTensor::new(col_major((rows, 1)));
        sums.reduce_from(swizzled, 0, u64::from, |a, b| a + b);
        assert_eq!(sums.into_vec(), row_sums, "{context}");
    });
}

#[test]
fn swizzled_loops() {
    let checks = [
        check_swizzle::<Swizzle<U3, U3, U3>>,
        check_swizzle::<Swizzle<U2, U0, U5>>,
        check_swizzle::<Swizzle<U2, U2, N3>>,
    ];
    for_each_case(90, |random| checks[random.below(3)](random));
}

#[test]
fn a_swizzled_layout_beside_other_tiles() {
    let layout = Swizzled::<Swizzle<U3, U3, U3>, _, usize>::new(0, Layout::new(((8, 6), 64), ((1, 512), 8)));
    let other = Layout::new(((6, 8), 64), ((1, 384), 6));
    let data: Vec<u16> = (0..48 * 64).collect();
    let (swizzled, plain) = (View::new(&data, layout).unwrap(), View::new(&data, other).unwrap());
    on_each_machine(|machine| {
        let (mut first, mut second) = (HeapTensor::new(layout), HeapTensor::new(other));
        first.copy_from(plain);
        second.map_from(swizzled, |x| x);
        assert!(first.iter().eq(plain) && second.iter().eq(swizzled), "{machine:?}");
    });
}

/// Three modes in any order and direction, under a swizzle. Rows of 128 get a line of padding when they are staged.
fn check_swizzled_box<T: Element>(random: &mut Random) {
    let extents = [[128, 1 + random.below(140)][random.below(2)], 1 + random.below(8), 1 + random.below(4)];
    let [(inner, lowest), (other, _)] = [(); 2].map(|()| {
        let strides = random.strides(&extents);
        let lowest: isize =
            extents.iter().zip(&strides).map(|(&extent, stride)| (stride * (extent as isize - 1)).min(0)).sum();
        (Layout::new(<(_, _, _)>::from(extents), (strides[0], strides[1], strides[2])), lowest)
    });
    let layout = Swizzled::<Swizzle<U3, U3, U3>, _, usize>::new(lowest.unsigned_abs(), inner);
    let data: Vec<T> =
        (0..inner.cosize().max(other.cosize()).next_multiple_of(512)).map(|_| T::of(random.next())).collect();
    let (swizzled, plain) = (View::new(&data, layout).unwrap(), View::new(&data, other).unwrap());
    let (mut to_swizzled, mut to_plain) = (data.clone(), data.clone());
    for index in 0..inner.size() {
        to_swizzled[layout.offset(index) as usize] = plain[index];
        to_plain[other.index(index)] = swizzled[index];
    }
    on_each_machine(|machine| {
        let (mut first, mut second) = (data.clone(), data.clone());
        ViewMut::new(&mut first, layout).unwrap().map_from(plain, |x| x);
        ViewMut::new(&mut second, other).unwrap().map_from(swizzled, |x| x);
        assert!(first == to_swizzled && second == to_plain, "{layout} and {other}, {machine:?}");
    });
}

#[test]
fn swizzled_maps_of_odd_elements() {
    let checks = [check_swizzled_box::<[u32; 3]>, check_swizzled_box::<[u16; 3]>, check_swizzled_box::<u32>];
    for_each_case(120, |random| checks[random.below(3)](random));
}

#[test]
fn padding_into_blocked_channels() {
    for_each_case(150, |random| {
        let (block, blocks, width, height) =
            (1 + random.below(17), 1 + random.below(6), 1 + random.below(20), 1 + random.below(9));
        let extents = [block * blocks, width, height].map(|whole| [whole, random.below(whole + 1)][random.below(2)]);
        let data: Vec<u32> = (1..=extents.iter().product::<usize>() as u32).collect();
        let src = View::new(&data, row_major((extents[0], extents[1], extents[2]))).unwrap();
        let strides = random.strides(&[block, blocks, width, height]);
        let layout = Layout::new(((block, blocks), width, height), ((strides[0], strides[1]), strides[2], strides[3]));
        let mut expected = vec![0; layout.cosize()];
        for index in 0..layout.size() {
            let at = (index % (block * blocks), index / (block * blocks) % width, index / (block * blocks * width));
            expected[layout.index(at)] = src.get(at).copied().unwrap_or(u32::MAX);
        }
        on_each_machine(|machine| {
            let mut dst = HeapTensor::new(layout);
            dst.copy_padded(src, u32::MAX);
            assert!(dst.into_vec() == expected, "{layout} from {extents:?}, {machine:?}");
        });
    });
}

#[test]
fn padding_a_large_nested_tile_keeps_each_leaf() {
    let data: Vec<u32> = (1..=7 * 9 * 5).collect();
    let src = View::new(&data, col_major(((7, 9), 5))).unwrap();
    let mut dst = HeapTensor::new(col_major(((8, 16), 6)));
    dst.copy_padded(src, 0);
    for (i, j, k) in (0..8 * 16 * 6).map(|index| (index % 8, index / 8 % 16, index / 128)) {
        assert_eq!(dst[((i, j), k)], src.get(((i, j), k)).copied().unwrap_or(0));
    }
}
