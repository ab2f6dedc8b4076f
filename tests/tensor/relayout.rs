//! Views of run-time rank under derived layouts.

use crate::support::*;
use std::collections::HashSet;
use strida::prelude::*;

#[test]
fn only_layouts_inside_the_view_are_accepted() {
    let mut random = Random(21);
    let any = |random: &mut Random, reach: usize| {
        let strides = [(); 3].map(|()| random.below(2 * reach) as isize - reach as isize);
        DynLayout::from_slices(&[(); 3].map(|()| random.below(16).div_ceil(5)), &strides)
    };
    let (mut data, mut accepted) = (numbers(100), 0);
    for _ in 0..8000 {
        let (whole, part, start) = (any(&mut random, 7), any(&mut random, 4), random.below(12) as isize - 6);
        let offsets: Vec<_> = part.offsets().map(|offset| offset + start).collect();
        let is_inside = offsets.iter().all(|offset| whole.offsets().any(|own| own == *offset));
        if let Ok(view) = View::new(&data, whole.clone()).unwrap().relayout(|_| (part.clone(), start)) {
            assert!(is_inside, "{part} at {start} in {whole}");
            assert!(view.iter().zip(&offsets).all(|(&x, &offset)| x as isize == whole.index(0) as isize + offset));
            accepted += usize::from(view.size() > 1);
        }
        if ViewMut::new(&mut data, whole).and_then(|view| view.relayout(|_| (part, start))).is_ok() {
            assert!(is_inside && offsets.iter().collect::<HashSet<_>>().len() == offsets.len());
        }
    }
    assert!(accepted > 200, "{accepted}");
}

#[test]
fn the_operations_are_accepted_on_padded_and_flipped_views() {
    let mut random = Random(22);
    for _ in 0..200 {
        let extents @ [l, m, n] = random.extents(6);
        let layout = cube_of(extents, random.strides(extents));
        let mut cube = HeapTensor::from_vec(numbers(layout.cosize()), layout).unwrap();
        let (copy, start, step) = (cube.clone(), random.below(m + 1), 1 + random.below(3));
        let mut derived =
            |derive: &dyn Fn(&DynLayout) -> (DynLayout, isize)| cube.view_mut().relayout(derive).unwrap().to_vec();

        assert_eq!(derived(&|a| (a.select(&[2, 0, 1]), 0)), copy.select(shape!(2, 0, 1)).to_vec());
        assert_eq!(derived(&|a| a.slice((l - 1, .., n / 2))), copy.slice((l - 1, .., n / 2)).to_vec());
        let rest = copy.narrow::<1>(start..);
        assert_eq!(derived(&|a| a.narrow(1, start.., step as isize)), rest.step_by::<1>(step).to_vec());
        assert_eq!(derived(&|a| a.narrow(1, start.., -(step as isize))), rest.flip::<1>().step_by::<1>(step).to_vec());

        let shape = random.factors::<3>(l * m * n);
        match copy.relayout(|a| a.try_reshape(&shape)) {
            Ok(view) => assert_eq!(
                view.to_c_order(),
                View::new(&copy.to_c_order().into_vec(), DynLayout::row_major(shape)).unwrap()
            ),
            Err(error) => assert!(
                error.to_string().contains("unevenly") && copy.try_reshape(<(_, _, _)>::from(shape), RowMajor).is_err()
            ),
        }
    }
}

#[test]
fn overlapping_views_can_be_permuted() {
    let data = numbers(30);
    for (step, dilation) in [(1, 1), (2, 3), (3, 2), (5, 1), (1, 4)] {
        let windows = View::new(&data, layout!(30:1)).unwrap().windows::<0>(3, step, dilation).broadcast(2);
        assert_eq!(windows.relayout(|a| a.select(&[2, 1, 0])).unwrap(), windows.select(shape!(2, 1, 0)));
    }
}

#[test]
fn refusals_name_their_cause() {
    let mut owner = HeapTensor::<u8, _>::new(DynLayout::new((2, (2, 2)), (8, (1, 2))));
    assert_eq!(
        error_of(owner.relayout(|_| DynLayout::new(5, 1))),
        "cannot view: the result is not known to stay inside the view"
    );
    assert!(owner.relayout(|a| (a.clone(), isize::MIN)).is_err());
    assert!(error_of(owner.view_mut().relayout(|_| DynLayout::new(2, 0))).contains("two coordinates the same offset"));
    let layout = owner.layout();
    assert_eq!(error_of(layout.try_narrow(2, .., 1)), "cannot narrow: mode 2 is out of range for rank 2");
    assert_eq!(error_of(layout.try_narrow(1, .., 1)), "cannot narrow: mode 1 is nested");
    assert_eq!(error_of(layout.try_narrow(0, ..3, 1)), "cannot narrow: coordinate 3 is out of range for extent 2");
    assert_eq!(error_of(layout.try_narrow(0, .., 0)), "cannot narrow: an extent or a factor is 0");
    assert_eq!(layout.narrow(0, .., isize::MIN), (DynLayout::new((1, (2, 2)), (0, (1, 2))), 8));
    assert_eq!(
        error_of(layout.try_reshape(&[3, 3])),
        "cannot reshape: a view of size 8 does not fit a shape of size 9"
    );
}
