//! The first layer of a vision transformer: patches, and one multi-head attention over them.

use std::f32::consts::{LN_2, LOG2_E};
use strida::layouts::Rows;
use strida::prelude::*;
use strida::rearrange;

pub const PATCH: usize = 16;
pub const HEADS: usize = 12;
/// The length of a token, which holds the pixels of one patch.
pub const WIDTH: usize = PATCH * PATCH * 3;

/// ImageNet's statistics for each colour.
pub const MEAN: [f32; 3] = [123.7, 116.3, 103.5];
pub const SCALE: [f32; 3] = [1.0 / 58.4, 1.0 / 57.1, 1.0 / 57.4];

pub type Matrix = HeapTensor<f32, Rows<2>>;

/// The projections to queries, keys and values, and that of the result. Each has a row for each input.
pub type Weights = [Matrix; 4];

/// A token for each patch of `photo`, whose sides are multiples of `PATCH`.
pub fn attend(photo: View<u8, Rows<3>>, weights: &Weights) -> Result<Matrix, Error> {
    let [mean, scale] = [&MEAN, &SCALE].map(|each| View::from_array(each, layout!(3:1)).broadcast_to(photo.shape()));
    let (down, across, _) = photo.shape();
    let count = (down / PATCH) * (across / PATCH);
    // A product is fastest if its factors have no gaps along the modes that it keeps. That decides each matrix's order.
    let [to_query, to_key, to_value, to_result] = weights.each_ref().map(|each| rearrange!(each.view(), i o -> o i));
    let [mut tokens, mut queries, mut keys] = [(); 3].map(|()| Matrix::new(row_major((WIDTH, count))));
    let mut values = Matrix::new(row_major((count, WIDTH)));

    // Seen as a picture, the tokens are cut into patches as they are written.
    rearrange!(tokens.view_mut(), (p q c) (y x) -> (y p) (x q) c, x = across / PATCH, p = {PATCH}, q = {PATCH})
        .try_map_from((photo, mean, scale), |(level, mean, scale)| (f32::from(level) - mean) * scale)?;
    let patches = rearrange!(tokens.view(), i t -> t i);
    queries.gemm(to_query, patches);
    keys.gemm(to_key, patches);
    values.gemm(patches, to_value);

    // A matrix that is done with is used again, since fresh memory is slow to touch.
    let mut mixed = tokens;
    mixed.clear();
    let query_heads = rearrange!(queries, (h d) t -> h t d, h = {HEADS});
    let key_heads = rearrange!(keys, (h d) s -> h s d, h = {HEADS});
    let value_heads = rearrange!(values, s (h d) -> h d s, h = {HEADS});
    let mut outputs = rearrange!(mixed.view_mut(), (h d) t -> h d t, h = {HEADS});
    let inputs = query_heads.along(shape!(0)).zip(key_heads.along(shape!(0))).zip(value_heads.along(shape!(0)));
    let mut scores = Matrix::new(row_major((count, count)));
    for (mut output, ((queries, keys), values)) in outputs.along_mut(shape!(0)).zip(inputs) {
        scores.clear();
        scores.gemm(keys, queries);
        let totals = exponentiate(&mut scores, ((WIDTH / HEADS) as f32).sqrt().recip());
        output.gemm(values, rearrange!(scores.view(), s t -> t s));
        // The softmax's division comes last, since there are fewer outputs than scores.
        output.zip_with(totals.view().broadcast_to(output.shape()), |mixture, total| *mixture /= total);
    }
    let mut result = values;
    result.clear();
    result.gemm(rearrange!(mixed.view(), i t -> t i), to_result);
    Ok(result)
}

/// The softmax of each column times `sharpness`, but for its division by the column's total. Returns those totals.
fn exponentiate(scores: &mut Matrix, sharpness: f32) -> HeapTensor<f32, Rows<1>> {
    let maxima = scores.reduce_along(shape!(0), f32::MIN, |score| score, f32::max);
    let maxima = maxima.view().broadcast_to(scores.shape());
    scores.zip_with(maxima, |score, maximum| *score = exp((*score - maximum) * sharpness, f32::mul_add));
    scores.reduce_along(shape!(0), 0.0, |weight| weight, |a, b| a + b)
}

/// `eˣ` for `x` up to 0, to about one part in 10⁵. Unlike `f32::exp` it is no call, so its loop is vectorised.
///
/// `mul_add` gives `a * b + c`. `f32::mul_add` is one instruction in strida's loops, which are compiled for the
/// processor at hand. Elsewhere in a default build for x86, it is a call.
#[inline(always)]
pub fn exp(x: f32, mul_add: impl Fn(f32, f32, f32) -> f32) -> f32 {
    // Adding this rounds to an integer, and leaves that plus an exponent's bias in the lowest bits.
    const ROUND: f32 = (3 << 22) as f32 + 127.0;
    let x = if x < -87.0 { -87.0 } else { x };
    let rounded = mul_add(x, LOG2_E, ROUND);
    let rest = mul_add(rounded - ROUND, -LN_2, x);
    // Taylor's series, in pairs of terms that need not wait for one another.
    let [low, middle, high] = [1.0 + rest, mul_add(rest, 1.0 / 6.0, 0.5), mul_add(rest, 1.0 / 120.0, 1.0 / 24.0)];
    let series = mul_add(rest * rest, mul_add(rest * rest, high, middle), low);
    series * f32::from_bits(rounded.to_bits() << 23)
}

/// Weights that stand in for trained ones: small, varied, and the same in each run.
pub fn made_up_weights() -> Weights {
    let mut state = 1_u32;
    [(); 4].map(|()| {
        let mut weights = Matrix::new(row_major((WIDTH, WIDTH)));
        for weight in weights.iter_mut() {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            *weight = (state as f32 / u32::MAX as f32 - 0.5) / 8.0;
        }
        weights
    })
}
