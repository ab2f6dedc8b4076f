//! Swizzled layouts and their views, against brute force.

use crate::support::*;
use crate::tiles::{assert_tiles, brute_tiles};
use strida::prelude::*;

/// `Sw<2,1,2>`, spelled out.
fn swizzle(offset: usize) -> usize {
    offset ^ (offset & 0b11000) >> 2
}

#[test]
fn parts_keep_their_offset_under_the_swizzle() {
    let mut random = Random(7);
    for _ in 0..60 {
        let extents @ [rows, columns] = random.extents(7);
        let strides = random.strides(extents).map(isize::abs);
        let layout = matrix_of(extents, strides).swizzled(swizzle!(2, 1, 2));
        let plain = positions(&extents, &strides);
        let all: Vec<_> = plain.iter().copied().map(swizzle).collect();
        let needed = all.iter().chain(&plain).max().unwrap() + 1;
        let data = numbers(needed);
        assert!(View::new(&data[1..], layout).is_err(), "{layout}");
        let view = View::new(&data, layout).unwrap();
        assert_eq!((view.to_vec(), view.to_heap().to_vec()), (all.clone(), all.clone()));

        let (i, j) = (random.below(rows), random.below(columns));
        let mut column = all[j * rows..][..rows].to_vec();
        assert_eq!([view[(i, j)], layout.index((i, j))], [column[i]; 2]);
        assert_eq!(view.slice((.., j)).to_vec(), column);
        assert_eq!(View::new(&data, layout.slice((.., j))).unwrap().to_vec(), column);
        assert_eq!(view.narrow::<0>(i..).slice((.., j)).to_vec(), column[i..]);
        column.reverse();
        assert_eq!(view.flip::<0>().slice((.., j)).to_vec(), column);
        assert_tiles!(view, shape!(2, 3), 6, brute_tiles(&all, extents, [2, 3]));
    }
}

#[test]
fn an_owner_divides_partitions_and_copies() {
    let data = numbers(32);
    let plain = View::new(&data, row_major(shape!(4, 8))).unwrap();
    let mut owner = HeapTensor::new(plain.layout().swizzled(swizzle!(2, 1, 2)));
    owner.copy_from(plain);
    assert_eq!(owner.as_slice(), None);
    assert_eq!(owner.zipped_divide(shape!(2, 4)), plain.zipped_divide(shape!(2, 4)));
    assert_eq!(owner.partition(row_major(shape!(2, 2)), 3), plain.partition(row_major(shape!(2, 2)), 3));
    assert_eq!(owner.reshape((2, 16), RowMajor), plain.reshape((2, 16), RowMajor));
    owner.tile_mut(shape!(2, 2), (1, 1)).fill(0);
    let expected = |k| if [18, 19, 26, 27].contains(&swizzle(k)) { 0 } else { swizzle(k) };
    assert_eq!(owner.into_vec(), (0..32).map(expected).collect::<Vec<_>>());
}

#[test]
fn a_swizzle_may_not_leave_its_view() {
    let data = numbers(64);
    let swizzled = |extents, strides| View::new(&data, matrix_of(extents, strides))?.swizzled(swizzle!(2, 1, 2));
    assert_eq!(swizzled([4, 8], [8, 1]).unwrap()[(1, 0)], swizzle(8));
    assert!(swizzled([3, 3], [3, 1]).is_err());
    assert!(swizzled([4, 8], [9, 1]).is_err());
    assert!(swizzled([4, 8], [-8, 1]).is_err());
    assert!(View::new(&data, matrix_of([4, 8], [-8, 1]).swizzled(swizzle!(2, 1, 2))).is_err());
}
