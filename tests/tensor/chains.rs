//! Random chains of operations, side by side with ndarray.

use crate::support::*;
use ndarray::{Array3, ArrayView3, Axis, Order, Slice};
use strida::prelude::*;

type Ours<'a> = View<'a, usize, Cube>;

#[track_caller]
fn assert_agree(ours: Ours<'_>, theirs: ArrayView3<'_, usize>) {
    assert_eq!(ours.shape(), theirs.dim());
    assert_eq!(ours.to_vec(), theirs.t().iter().copied().collect::<Vec<_>>(), "{}", ours.layout());
}

macro_rules! along {
    ($axis:expr, $view:ident.$method:ident($($argument:expr)?)) => {
        match $axis {
            0 => $view.$method::<0>($($argument)?),
            1 => $view.$method::<1>($($argument)?),
            _ => $view.$method::<2>($($argument)?),
        }
    };
}

/// Applies one random operation to both, and goes on from the results.
fn chain(random: &mut Random, steps: usize, ours: Ours<'_>, mut theirs: ArrayView3<'_, usize>) {
    assert_agree(ours, theirs);
    let Some(steps) = steps.checked_sub(1) else { return };
    let axis = random.below(3);
    let extent = theirs.len_of(Axis(axis));
    match random.below(8) {
        0 => {
            let start = random.below(extent / 2 + 1);
            let range = start..extent - random.below((extent - start) / 2 + 1);
            theirs.slice_axis_inplace(Axis(axis), Slice::from(range.clone()));
            chain(random, steps, along!(axis, ours.narrow(range)), theirs);
        }
        1 => {
            let step = 1 + random.below(3);
            theirs.slice_axis_inplace(Axis(axis), Slice::new(0, None, step as isize));
            chain(random, steps, along!(axis, ours.step_by(step)), theirs);
        }
        2 => {
            theirs.invert_axis(Axis(axis));
            chain(random, steps, along!(axis, ours.flip()), theirs);
        }
        3 if axis == 0 => chain(random, steps, ours.select(shape!(1, 0, 2)), theirs.permuted_axes([1, 0, 2])),
        3 => chain(random, steps, ours.select(shape!(2, 0, 1)), theirs.permuted_axes([2, 0, 1])),
        4 => {
            let (rows, columns, planes) = ours.shape();
            let column = random.below(columns);
            let sliced = ours.slice((.., column, ..)).reshape((rows, planes, 1), RowMajor);
            chain(random, steps, sliced, theirs.index_axis(Axis(1), column).insert_axis(Axis(2)));
        }
        5 => {
            let extents = ours.shape().into();
            let mut copy = HeapTensor::new(cube_of(extents, random.strides(extents)));
            copy.copy_from(ours);
            assert_agree(copy.view(), theirs);
            let (owner, array) = (ours.to_heap(), theirs.to_owned());
            assert!(owner == copy && owner.as_slice().is_some());
            chain(random, steps, copy.view(), array.view());
        }
        _ => {
            let shape: (_, _, _) = random.factors(ours.size()).into();
            let (reshaped, order) = match random.below(2) {
                0 => (ours.reshape_or_copy(shape, RowMajor), Order::RowMajor),
                _ => (ours.reshape_or_copy(shape, ColMajor), Order::ColumnMajor),
            };
            chain(random, steps, reshaped.unwrap().view(), theirs.to_shape((shape, order)).unwrap().view());
        }
    }
}

#[test]
fn slices_permutations_flips_reshapes_and_copies() {
    for seed in 0..300 {
        let mut random = Random(seed);
        let extents = random.extents(6);
        let data = numbers(extents.iter().product());
        let array = Array3::from_shape_vec(extents, data.clone()).unwrap();
        let strides = array.strides().try_into().unwrap();
        chain(&mut random, 8, View::new(&data, cube_of(extents, strides)).unwrap(), array.view());
    }
}
