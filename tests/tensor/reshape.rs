//! When a reshape or a collapse is a view.

use crate::support::*;
use strida::prelude::*;

/// NumPy's rule, in row-major order: leave out the axes of extent 1, and pair off runs of old and
/// new axes with equal sizes. Each old run must be contiguous.
fn numpy_gives_a_view(extents: &[usize], strides: &[isize], new: &[usize]) -> bool {
    let old: Vec<_> = extents.iter().zip(strides).filter(|(extent, _)| **extent != 1).collect();
    let run_ends: Vec<usize> = (0..=new.len()).map(|count| new[..count].iter().product()).collect();
    let mut size = 1;
    old.windows(2).all(|pair| {
        let [(extent, &stride), (&next_extent, next_stride)] = [pair[0], pair[1]];
        size *= extent;
        run_ends.contains(&size) || stride == next_extent as isize * next_stride
    })
}

fn reversed<T, const N: usize>(mut items: [T; N]) -> [T; N] {
    items.reverse();
    items
}

#[test]
fn a_reshape_is_a_view_when_numpy_says_so() {
    let (mut random, data, mut views) = (Random(3), numbers(512), 0);
    for _ in 0..1000 {
        let extents = random.extents(4);
        let strides = random.strides(extents).map(|stride| if random.below(12) == 0 { 0 } else { stride });
        let new: [_; 3] = random.factors(extents.iter().product());
        let expected = numpy_gives_a_view(&extents, &strides, &new);
        let (view, shape) = (View::new(&data, cube_of(extents, strides)).unwrap(), <(_, _, _)>::from(new));
        let by_rows = view.try_reshape(shape, RowMajor);
        assert_eq!(by_rows.is_ok(), expected, "{} to {new:?}", view.layout());
        assert_eq!(view.reshape_or_copy(shape, RowMajor).unwrap().is_view(), expected);
        let mirrored = view.select(shape!(2, 1, 0));
        let by_columns = mirrored.try_reshape(<(_, _, _)>::from(reversed(new)), ColMajor);
        assert_eq!(by_columns.is_ok(), expected);
        if let (Ok(by_rows), Ok(by_columns)) = (by_rows, by_columns) {
            assert_eq!(by_rows.select(shape!(2, 1, 0)).to_vec(), mirrored.to_vec());
            assert_eq!(by_columns.to_vec(), mirrored.to_vec());
            views += 1;
        }
    }
    assert!((200..800).contains(&views), "{views}");
}

#[test]
fn a_collapse_is_the_reshape_to_the_sizes_of_the_groups() {
    let (mut random, data) = (Random(4), numbers(512));
    for _ in 0..400 {
        let extents @ [a, b, c] = random.extents(3);
        let view = View::new(&data, cube_of(extents, random.strides(extents))).unwrap();
        let elements = |view: View<'_, usize, Matrix>| view.to_vec();
        assert_eq!(
            view.group(shape!(0, 2)).try_collapse(RowMajor).map(elements).ok(),
            view.try_reshape((a * b, c), RowMajor).map(elements).ok()
        );
        assert_eq!(
            view.group(shape!(1, 3)).try_collapse(ColMajor).map(elements).ok(),
            view.try_reshape((a, b * c), ColMajor).map(elements).ok()
        );
    }
}

static_assertions::assert_not_impl_any!(Layout![((2, 2), 3):((8, 3), 1)]: Collapse<RowMajor>, Collapse<ColMajor>);

#[test]
fn a_collapse_keeps_what_is_static() {
    for (h, w) in [(2_usize, 4_usize), (2, 1)] {
        let image = HeapTensor::from_vec(numbers(h * w * 3), row_major((h, (w, shape!(3))))).unwrap();
        let rows = image.try_collapse(RowMajor).unwrap();
        assert_eq!(rows.layout().to_string(), format!("({h},{0}):({0},_1)", w * 3));
        assert_eq!(image.try_collapse(ColMajor).is_ok(), w == 1);
    }
}

#[test]
fn a_mutable_reshape_writes_through() {
    let mut owner = HeapTensor::<u8, _>::new(row_major((2, 6)));
    owner.view_mut().reshape(((2, 2), 3), RowMajor)[((1, 0), 2)] = 1;
    assert_eq!(owner[(1, 2)], 1);
    assert_eq!(
        error_of(owner.try_reshape(5, RowMajor)),
        "cannot reshape: a view of size 12 does not fit a shape of size 5"
    );
}
