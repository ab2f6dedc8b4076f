//! The five rank patterns of `gemm`, against three plain loops.

use crate::support::*;
use strida::prelude::*;

/// `(V,M,K) x (V,N,K) => (V,M,N)`, on elements in index order.
fn product(a: &[usize], b: &[usize], mut c: Vec<usize>, [v, m, n, k]: [usize; 4]) -> Vec<usize> {
    for (index, sum) in c.iter_mut().enumerate() {
        let (batch, i, j) = (index % v, index / v % m, index / v / m);
        *sum += (0..k).map(|k| a[batch + v * (i + m * k)] * b[batch + v * (j + n * k)]).sum::<usize>();
    }
    c
}

#[track_caller]
fn assert_product<A: IsLayout, B: IsLayout, C: IsLayout + Writable + Gemm<A, B>>(a: A, b: B, c: C, sizes: [usize; 4]) {
    let data = numbers(a.cosize().max(b.cosize()) + 2);
    let (a, b) = (View::new(&data[1..], a).unwrap(), View::new(&data[2..], b).unwrap());
    let mut c = HeapTensor::from_vec(numbers(c.cosize()), c).unwrap();
    let expected = product(&a.to_vec(), &b.to_vec(), c.to_vec(), sizes);
    c.gemm(a, b);
    assert_eq!(c.to_vec(), expected, "{sizes:?}");
}

#[test]
fn the_five_patterns() {
    let mut random = Random(11);
    for _ in 0..12 {
        let sizes @ [v, m, n, k] = [1 + random.below(2), random.below(36), random.below(20), random.below(4)];
        let [a, b, c] = [[v, m, k], [v, n, k], [v, m, n]].map(|extents| cube_of(extents, random.strides(extents)));
        assert_product(a, b, c, sizes);
        assert_product(a.take(shape!(0, 2)), b.take(shape!(0, 2)), c, [v, m, n, 1]);
        assert_product(a.take(shape!(1, 3)), b.take(shape!(1, 3)), c.take(shape!(1, 3)), [1, m, n, k]);
        assert_product(a.mode::<1>(), b.mode::<1>(), c.take(shape!(1, 3)), [1, m, n, 1]);
        assert_product(a.mode::<1>(), Layout::new(m, -1_isize), c.mode::<1>(), [m, 1, 1, 1]);
    }
}

#[test]
fn static_and_nested() {
    assert_product(row_major(shape!((2, 2), 3)), col_major(shape!(6, 3)), row_major(shape!(4, (3, 2))), [1, 4, 6, 3]);
}

/// These are large enough for the feature `matrixmultiply`. The sums are whole numbers, and so exact.
#[test]
fn floats_under_strided_and_nested_modes() {
    fn check<T: Copy + From<u8> + Into<f64> + std::ops::Add<Output = T> + std::ops::Mul<Output = T>>(
        random: &mut Random,
    ) {
        let sizes @ [v, m, n, k] = [2, 2 * (3 + random.below(9)), 2 * (3 + random.below(9)), 2 * (8 + random.below(9))];
        let [a, b, mut c] = [[v, m, k], [v, n, k], [v, m, n]].map(|[v, rows, columns]| {
            let [batch, down, across] = random.strides([v, rows, columns]);
            let (near, far) = if random.below(2) == 0 { (down, 2 * down) } else { (down * rows as isize / 2, down) };
            let layout = layout!((v, (2, rows / 2), columns):(batch, (near, far), across));
            HeapTensor::from_vec((0..layout.cosize()).map(|_| T::from(random.below(9) as u8)).collect(), layout)
                .unwrap()
        });
        let whole = |x: &HeapTensor<T, _>| x.iter().map(|&x| x.into() as usize).collect::<Vec<_>>();
        let expected = product(&whole(&a), &whole(&b), whole(&c), sizes);
        c.gemm(&a, &b);
        assert_eq!(whole(&c), expected, "{}", c.layout());
    }
    let mut random = Random(12);
    for _ in 0..8 {
        check::<f32>(&mut random);
        check::<f64>(&mut random);
    }
}

#[test]
fn an_empty_nested_mode() {
    assert_product(row_major((2, 3)), row_major((0, 3)), row_major((2, (0, 2))), [1, 2, 0, 3]);
}

#[test]
fn a_mismatch_is_refused_before_anything_is_written() {
    let factor = |extents| View::new(&[1], matrix_of(extents, [0, 0])).unwrap();
    let mut c = HeapTensor::<i32, _>::new(row_major((2, 3)));
    assert_eq!(
        error_of(c.try_gemm(factor([2, 4]), factor([3, 5]))),
        "cannot multiply: extent 4 does not match extent 5"
    );
    assert!(c.try_gemm(factor([3, 4]), factor([3, 4])).is_err());
    assert!(c.try_gemm(factor([2, 4]), factor([2, 4])).is_err());
    assert_eq!(c.into_vec(), [0; 6]);
}

#[test]
fn a_product_of_many_pages_is_added_to() {
    let (m, n) = (300_usize, 1100_usize);
    for strides in [(n as isize, 1), (-1, m as isize + 5), (2, -2 * m as isize)] {
        let layout = Layout::new((m, n), strides);
        let mut c = HeapTensor::from_vec(vec![0.1_f32; 2 * m * n], layout).unwrap();
        let factor = |rows: usize| View::new(&[2.0], Layout::new((rows, 1_usize), (0_usize, 0_usize))).unwrap();
        c.gemm(factor(m), factor(n));
        assert!(c.iter().all(|&x| x == 4.1), "{layout}");
    }
}
