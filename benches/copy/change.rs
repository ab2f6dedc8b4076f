//! Changes of layout, described in a form that every contender can take.

use crate::harness::Random;

/// One strided copy. The modes are in the destination's order, slowest first.
#[derive(Clone)]
pub struct Part {
    pub extents: Vec<usize>,
    pub src_strides: Vec<usize>,
    pub dst_strides: Vec<usize>,
    pub src_start: usize,
    pub dst_start: usize,
}

impl Part {
    /// The same copy, with this mode's loop innermost.
    pub fn with_last(&self, mode: usize) -> Self {
        let mut part = self.clone();
        for values in [&mut part.extents, &mut part.src_strides, &mut part.dst_strides] {
            values[mode..].rotate_left(1);
        }
        part
    }
}

/// A copy between two buffers, in more than one part if it has a ragged edge.
pub struct Change {
    pub parts: Vec<Part>,
    pub src_len: usize,
    pub dst_len: usize,
    /// The rows and columns of each source matrix, if this transposes a sequence of them.
    pub matrix: Option<(usize, usize)>,
}

impl Change {
    /// From a row-major array to the row-major array of its modes in `order`.
    pub fn permute(extents: &[usize], order: &[usize]) -> Self {
        let permuted = |values: &[usize]| order.iter().map(|&mode| values[mode]).collect::<Vec<_>>();
        let len = extents.iter().product();
        let part = Part {
            extents: permuted(extents),
            src_strides: permuted(&row_major(extents)),
            dst_strides: row_major(&permuted(extents)),
            src_start: 0,
            dst_start: 0,
        };
        let matrix = match (extents, order) {
            (&[rows, columns], [1, 0]) | (&[_, rows, columns], [0, 2, 1]) => Some((rows, columns)),
            _ => None,
        };
        Self { parts: vec![part], src_len: len, dst_len: len, matrix }
    }

    pub fn transpose(rows: usize, columns: usize) -> Self {
        Self::permute(&[rows, columns], &[1, 0])
    }

    /// From a square matrix with these strides to column-major micro-panels of `height` rows, as
    /// a matrix product packs its left operand. A short last micro-panel is padded.
    pub fn pack(side: usize, height: usize, [row_stride, column_stride]: [usize; 2]) -> Self {
        let panels = |first: usize, count: usize, rows: usize| Part {
            extents: vec![count, side, rows],
            src_strides: vec![height * row_stride, column_stride, row_stride],
            dst_strides: vec![height * side, height, 1],
            src_start: first * height * row_stride,
            dst_start: first * height * side,
        };
        let (whole, rest) = (side / height, side % height);
        let mut parts = vec![panels(0, whole, height)];
        parts.extend((rest > 0).then(|| panels(whole, 1, rest)));
        Self { parts, src_len: side * side, dst_len: side.next_multiple_of(height) * side, matrix: None }
    }
}

fn row_major(extents: &[usize]) -> Vec<usize> {
    (1..=extents.len()).map(|next| extents[next..].iter().product()).collect()
}

/// Extents whose product is about `len`, and an order of them other than their own.
pub fn random_permutation(random: &mut Random, rank: usize, len: f64) -> (Vec<usize>, Vec<usize>) {
    let weights: Vec<f64> = (0..rank).map(|_| 0.25 + random.fraction()).collect();
    let total: f64 = weights.iter().sum();
    let extent = |weight: &f64| (len.powf(weight / total).round() as usize).max(2);
    let mut order: Vec<usize> = (0..rank).collect();
    while order.is_sorted() {
        order.sort_by_cached_key(|_| random.bits());
    }
    (weights.iter().map(extent).collect(), order)
}
