//! Windows, diagonals and broadcasts, against plain indexing.

use crate::support::*;
use strida::prelude::*;

#[test]
fn windows_of_each_size_step_and_dilation() {
    let data = numbers(40);
    for case in 0..8 * 4 * 3 * 3 {
        let (len, size, step, dilation) = (case % 8, 1 + case / 8 % 4, 1 + case / 32 % 3, 1 + case / 96);
        let view = View::new(&data, matrix_of([2, len], [1, -3])).unwrap();
        let starts: Vec<_> = (0..len).step_by(step).filter(|start| start + (size - 1) * dilation < len).collect();
        let windows = view.windows::<1>(size, step, dilation);
        assert_eq!(windows.shape(), (2, starts.len(), size));
        for index in 0..windows.size() {
            let (row, window, k) = windows.shape().coord_of(index);
            assert_eq!(windows[index], view[(row, starts[window] + k * dilation)]);
        }
    }
}

#[test]
fn windows_with_extreme_arguments() {
    let view = View::new(&[1, 2, 3], layout!(3:1)).unwrap();
    assert_eq!(view.windows::<0>(1, usize::MAX, usize::MAX).to_vec(), [1]);
    assert_eq!(view.windows::<0>(3, 1, usize::MAX).shape(), (0, 3));
    assert!(view.try_windows::<0>(usize::MAX, 1, 1).is_err());
    for [size, step, dilation] in [[0, 1, 1], [1, 0, 1], [1, 1, 0]] {
        assert_eq!(
            error_of(view.try_windows::<0>(size, step, dilation)),
            "cannot make windows: an extent or a factor is 0"
        );
    }
}

#[test]
fn a_diagonal_takes_the_place_of_two_modes() {
    let mut random = Random(20);
    for _ in 0..40 {
        let extents @ [l, m, n] = [(); 3].map(|()| random.below(4));
        let layout = cube_of(extents, random.strides(extents));
        let cube = HeapTensor::from_vec(numbers(layout.cosize()), layout).unwrap();
        assert_eq!(cube.diagonal().shape(), (n, l.min(m)));
        assert!(cube.diagonal().iter().eq((0..n * l.min(m)).map(|k| &cube[(k / n, k / n, k % n)])));
    }
    assert_eq!(matrix(&[[0; 3]; 2]).diagonal().layout(), layout!((2):(4)));
}

#[test]
fn broadcasts_follow_numpys_rule() {
    let data = numbers(30);
    for case in 0..3_usize.pow(5) {
        let [m, n, l, p, q] = std::array::from_fn(|k| case / 3_usize.pow(k as u32) % 3);
        let view = View::new(&data, matrix_of([m, n], [-7, 2])).unwrap();
        let (typed, any) =
            (view.try_broadcast_to((l, p, q)), view.relayout(DynLayout::clone).unwrap().try_broadcast_to([l, p, q]));
        if (m == p || m == 1) && (n == q || n == 1) {
            let expected = (0..l * p * q).map(|k| &view[(k / l % p % m, k / l / p % n)]);
            assert!(typed.unwrap().shape() == (l, p, q) && typed.unwrap().iter().eq(expected));
            assert_eq!(any.unwrap(), typed.unwrap());
        } else {
            assert_eq!(error_of(typed), error_of(any));
        }
    }
}

#[test]
fn a_broadcast_keeps_what_is_static_or_nested() {
    let view = View::new(&[1, 2, 3, 4], layout!((1, (2, 2)):(9, (2, 1)))).unwrap();
    assert_eq!(view.broadcast_to(shape!(5, 3, 4)).layout(), layout!((5, 3, (2, 2)):(0, 0, (2, 1))));
    assert_eq!(error_of(view.try_broadcast_to((3, 5))), "cannot broadcast: a mode of size 4 cannot stretch to 5");
    assert!(view.try_broadcast_to((usize::MAX, 4)).is_err());

    let nested = View::new(&[7], row_major(((1, 1),))).unwrap();
    assert_eq!(nested.broadcast_to(3).to_vec(), [7; 3]);
    let any = View::new(&[7], DynLayout::row_major([1, 1])).unwrap();
    assert_eq!(
        error_of(any.try_broadcast_to([3])),
        "cannot broadcast: a view of rank 2 has more modes than a shape of rank 1"
    );
}
