//! The same cuts give the coordinates of the same elements.

use strida::atoms::coordinates;
use strida::prelude::*;

#[test]
fn cuts_agree_with_those_of_data() {
    let shape = (64, 96, 2);
    let data: Vec<_> = identity(shape).iter().collect();
    let view = View::new(&data, col_major(shape)).unwrap();
    macro_rules! agree {
        ($($cut:tt)*) => { assert_eq!(coordinates(shape)$($cut)*.iter().collect::<Vec<_>>(), view$($cut)*.to_vec()) };
    }
    let mma = MMA_M16N8K16.arranged(col_major(shape!(2, 2)), shape!(32, 32, 16));
    agree!(.tile(shape!(32, 32), (1, 2, 1)).share(mma.c, 77));
    agree!(.tile(shape!(32, 16), (1, .., 0)).share(mma.a, 101));
    agree!(.partition(row_major(shape!(4, 8)), 13));
    agree!(.zipped_divide(shape!(8, 3)).slice((5, ..)));
    agree!(.logical_divide((layout!(2:4), ..)));
    agree!(.tiled_divide(shape!(4, 4)).slice((.., 3, .., 1)));
    agree!(.flat_divide(shape!(4, 4)).slice((1, 2, .., .., 0)));
    agree!(.compose(layout!(48:128)));
}

#[test]
fn a_predicated_copy_reaches_each_element_once() {
    let copy = tiled_copy(row_major(shape!(2, 4)), row_major(shape!(1, 2)));
    for shape @ (m, n) in [(1_usize, 1_usize), (4, 16), (5, 17), (9, 3), (0, 4)] {
        let mut counts = HeapTensor::<u8, _>::new(row_major(shape));
        for (down, thread) in (0..m.div_ceil(4)).flat_map(|down| (0..8).map(move |thread| (down, thread))) {
            let mine = coordinates(shape).tile(shape!(4, 16), (down, ..)).share(copy, thread);
            (0..mine.size()).filter(|&k| mine.contains(k)).for_each(|k| counts[mine.get(k)] += 1);
        }
        assert_eq!(counts.into_vec(), vec![1; m * n]);
    }
}

#[test]
fn static_and_nested_shapes_overhang() {
    let corner = coordinates(shape!(1, 5)).tile(shape!(2, 4), (0, 1));
    assert!((0..8).map(|k| corner.contains(k)).eq([true, false, false, false, false, false, false, false]));
    assert_eq!(coordinates(shape!((2, 3), 4)).get((5, 1)), ((1, 2), 1));
    assert_eq!(coordinates(10).logical_divide(overhang(shape!(4))).get((3, 2)), 11);
    assert!(coordinates((4, 4)).try_tile(shape!(2, 2), (2, 0)).is_err());
}
