//! The same layer with ndarray, for the test and the benchmark to compare with.

use super::model::{HEADS, MEAN, PATCH, SCALE, WIDTH, exp};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayView3, Axis, Zip, s};

pub fn attend(photo: ArrayView3<u8>, [to_query, to_key, to_value, to_result]: [ArrayView2<f32>; 4]) -> Array2<f32> {
    let (down, across) = (photo.dim().0 / PATCH, photo.dim().1 / PATCH);
    let count = down * across;
    let mut tokens = Array2::zeros((count, WIDTH));
    // ndarray is fast along a long last axis, so the statistics are repeated for a row of a patch.
    let [mean, scale] = [MEAN, SCALE].map(|each| ndarray::Array1::from(each.repeat(PATCH)));
    let patches = photo.to_shape((down, PATCH, across, PATCH * 3)).unwrap().permuted_axes([0, 2, 1, 3]);
    Zip::from(tokens.view_mut().into_shape_with_order(patches.dim()).unwrap())
        .and(&patches)
        .and_broadcast(&mean)
        .and_broadcast(&scale)
        .for_each(|token, &level, mean, scale| *token = (f32::from(level) - mean) * scale);
    let [queries, keys, values] = [to_query, to_key, to_value].map(|weights| tokens.dot(&weights.t()));

    let (depth, mut mixed, mut scores) = (WIDTH / HEADS, tokens, Array2::zeros((count, count)));
    for head in 0..HEADS {
        let part = s![.., head * depth..(head + 1) * depth];
        general_mat_mul((depth as f32).sqrt().recip(), &keys.slice(part), &queries.slice(part).t(), 0.0, &mut scores);
        let maxima = scores.fold_axis(Axis(0), f32::MIN, |maximum, &score| maximum.max(score));
        Zip::from(&mut scores)
            .and_broadcast(&maxima)
            .for_each(|score, maximum| *score = exp(*score - maximum, |a, b, c| a * b + c));
        let (totals, mut output) = (scores.sum_axis(Axis(0)), mixed.slice_mut(part));
        general_mat_mul(1.0, &scores.t(), &values.slice(part), 0.0, &mut output);
        Zip::from(output.rows_mut()).and(&totals).for_each(|mut row, total| row *= total.recip());
    }
    let mut result = values;
    general_mat_mul(1.0, &mixed, &to_result.t(), 0.0, &mut result);
    result
}
