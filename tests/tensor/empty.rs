//! Views with no elements.

use crate::support::*;
use strida::prelude::*;

#[test]
fn every_operation_leaves_them_empty() {
    for extents @ [rows, columns] in [[0, 4], [4, 0], [0, 0]] {
        let mut view = ViewMut::<u32, _>::new(&mut [], matrix_of(extents, [-1000, 1 << 20])).unwrap();
        let other = HeapTensor::<u32, _>::new(row_major((rows, columns)));
        view.fill(1);
        view.copy_from(&other);
        view.copy_padded(&other, 1);
        view.zip_with(&other, |_, _| unreachable!());
        assert_eq!(view, other);
        assert_eq!((view.iter().next(), view.get(0), view.as_slice()), (None, None, Some(&[][..])));
        assert_eq!(view.tiles_mut(shape!(2, 2)).count(), 0);
        assert_eq!(view.map(|_| -> u8 { unreachable!() }).into_vec(), []);

        let (view, origin) = (view.view(), view.as_ptr());
        let parts = [view.flip::<0>(), view.flip::<1>(), view.narrow::<0>(rows..), view.step_by::<1>(3)];
        assert_eq!(parts.map(|part| (part.size(), part.as_ptr())), [(0, origin); 4]);
        assert_eq!(view.reshape((0, 7), RowMajor).shape(), (0, 7));
        assert_eq!(view.group(shape!(0, 2)).collapse(ColMajor).size(), 0);
        assert_eq!(view.try_partition(row_major(shape!(2, 2)), 3).map_or(0, |share| share.size()), 0);
        assert_eq!(view.try_slice((3, ..)).ok().map(|row| row.as_ptr()), (rows == 4).then_some(origin));
    }
}

#[test]
fn no_tiler_finds_elements_in_them() {
    for extents in [[0, 2, 4], [2, 0, 4], [2, 2, 0]] {
        let view = View::<u32, _>::new(&[], cube_of(extents, [1, 3, 9])).unwrap().group(shape!(0, 2));
        assert!(view.try_tiles((2, 2)).into_iter().flatten().all(|tile| tile.size() == 0));
        assert!(view.try_tiles((.., 2)).into_iter().flatten().all(|tile| tile.size() == 0));
        assert!(view.try_tiles(layout!(2:1)).into_iter().flatten().all(|tile| tile.size() == 0));
        assert_eq!(view.try_partition(row_major((2, 2)), 1).map_or(0, |share| share.size()), 0);
        assert_eq!(view.try_compose((2,)).map_or(0, |part| part.size()), 0);
    }
}

#[test]
fn an_inline_tensor_may_be_empty() {
    let tensor = Tensor::<u64, _>::new(layout!((0, 3):(3, 1)));
    assert_eq!((size_of_val(&tensor), tensor.as_array()), (0, &[]));
}
