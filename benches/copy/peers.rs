//! The other contenders, each called in the way that is fastest for it.

use mdarray::{StridedMapping, View, ViewMut};
use ndarray::{ArrayView, ArrayViewMut, ShapeBuilder};
use strided_view::{StridedView, StridedViewMut};
use threadteam::Exec;

use crate::change::Part;

/// Nested loops in the destination's order. Every other output is checked against this one.
pub fn plain_loop<T: Copy>(dst: &mut [T], src: &[T], part: &Part) {
    fn from_mode<T: Copy>(dst: &mut [T], src: &[T], part: &Part, mode: usize) {
        let (dst_stride, src_stride) = (part.dst_strides[mode], part.src_strides[mode]);
        if let [rows, columns] = part.extents[mode..] {
            let src_step = part.src_strides[mode + 1];
            for row in 0..rows {
                for (column, out) in dst[row * dst_stride..][..columns].iter_mut().enumerate() {
                    *out = src[row * src_stride + column * src_step];
                }
            }
            return;
        }
        for i in 0..part.extents[mode] {
            from_mode(&mut dst[i * dst_stride..], &src[i * src_stride..], part, mode + 1);
        }
    }
    from_mode(dst, src, part, 0);
}

pub fn ndarray<T: Copy>(dst: &mut [T], src: &[T], part: &Part) {
    macro_rules! with_modes {
        ($($mode:literal)*) => {{
            let shape = |strides: &[usize]| [$(part.extents[$mode]),*].strides([$(strides[$mode]),*]);
            let src = ArrayView::from_shape(shape(&part.src_strides), src).unwrap();
            ArrayViewMut::from_shape(shape(&part.dst_strides), dst).unwrap().assign(&src);
        }};
    }
    by_rank!(part, with_modes);
}

pub fn mdarray<T: Copy>(dst: &mut [T], src: &[T], part: &Part) {
    assert!(span(part, &part.src_strides) <= src.len() && span(part, &part.dst_strides) <= dst.len());
    macro_rules! with_modes {
        ($($mode:literal)*) => {{
            let mapping = |strides| StridedMapping::new(($(part.extents[$mode],)*), &signed(strides));
            // SAFETY: the slices span the mappings, and a part's `dst` strides never overlap.
            let (src, mut dst) = unsafe {(
                View::<T, _, mdarray::Strided>::new_unchecked(src.as_ptr(), mapping(&part.src_strides)),
                ViewMut::<T, _, mdarray::Strided>::new_unchecked(dst.as_mut_ptr(), mapping(&part.dst_strides)),
            )};
            dst.assign(&src);
        }};
    }
    by_rank!(part, with_modes);
}

pub fn strided_perm<T: Copy + Send + Sync + 'static>(dst: &mut [T], src: &[T], part: &Part) {
    let src = StridedView::new(src, &part.extents, &signed(&part.src_strides), 0).unwrap();
    let mut dst = StridedViewMut::new(dst, &part.extents, &signed(&part.dst_strides), 0).unwrap();
    strided_perm::copy_into(&mut dst, &src, Exec::serial()).unwrap();
}

pub fn transpose<T: Copy>(dst: &mut [T], src: &[T], (rows, columns): (usize, usize)) {
    for (dst, src) in dst.chunks_mut(rows * columns).zip(src.chunks(rows * columns)) {
        transpose::transpose(src, dst, columns, rows);
    }
}

fn signed(strides: &[usize]) -> Vec<isize> {
    strides.iter().map(|&stride| stride as isize).collect()
}

fn span(part: &Part, strides: &[usize]) -> usize {
    let last = part.extents.iter().zip(strides).map(|(extent, stride)| (extent - 1) * stride);
    last.sum::<usize>() + 1
}
