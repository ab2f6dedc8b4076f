//! The same layer with ndarray, for the test and the benchmark to compare with.

use super::model::{HEADS, MEAN, PATCH, SCALE, WIDTH, exp};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayView3, Axis, Zip, s};

pub fn attend(photo: ArrayView3<u8>, [to_query, to_key, to_value, to_result]: [ArrayView2<f32>; 4]) -> Array2<f32> {
    let (down, across) = (photo.dim().0 / PATCH, photo.dim().1 / PATCH);
    let count = down * across;
    let mut tokens = Array2::zeros((WIDTH, count));
    let [mean, scale] = [&MEAN, &SCALE].map(|each| ArrayView3::from_shape((3, 1, 1), each).unwrap());
    let patches = photo.to_shape((down, PATCH, across, PATCH, 3)).unwrap().permuted_axes([1, 3, 4, 0, 2]);
    Zip::from(tokens.view_mut().into_shape_with_order(patches.dim()).unwrap())
        .and(&patches)
        .and_broadcast(&mean)
        .and_broadcast(&scale)
        .for_each(|token, &level, mean, scale| *token = (f32::from(level) - mean) * scale);
    let [mut queries, mut keys] = [(); 2].map(|()| Array2::zeros((WIDTH, count)));
    let mut values = Array2::zeros((count, WIDTH));
    general_mat_mul(1.0, &to_query.t(), &tokens, 0.0, &mut queries);
    general_mat_mul(1.0, &to_key.t(), &tokens, 0.0, &mut keys);
    general_mat_mul(1.0, &tokens.t(), &to_value, 0.0, &mut values);

    let (depth, mut mixed, mut scores) = (WIDTH / HEADS, tokens, Array2::zeros((count, count)));
    for head in 0..HEADS {
        let part = s![head * depth..(head + 1) * depth, ..];
        general_mat_mul((depth as f32).sqrt().recip(), &keys.slice(part).t(), &queries.slice(part), 0.0, &mut scores);
        let maxima = scores.fold_axis(Axis(0), f32::MIN, |maximum, &score| maximum.max(score));
        Zip::from(&mut scores)
            .and_broadcast(&maxima)
            .for_each(|score, maximum| *score = exp(*score - maximum, |a, b, c| a * b + c));
        let (totals, mut output) = (scores.sum_axis(Axis(0)), mixed.slice_mut(part));
        general_mat_mul(1.0, &values.t().slice(part), &scores, 0.0, &mut output);
        output /= &totals;
    }
    let mut result = values;
    general_mat_mul(1.0, &mixed.t(), &to_result, 0.0, &mut result);
    result
}
