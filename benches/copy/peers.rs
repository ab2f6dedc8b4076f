//! The other contenders, each called in the way that is fastest for it.

use mdarray::{StridedMapping, View, ViewMut};
use ndarray::{ArrayView, ArrayViewMut, ShapeBuilder};
use std::array::from_fn;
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

pub type Copier<T> = fn(&mut [T], &[T]);

/// A loop that transposes matrices of these rows and columns, if a side is short enough to be a constant in it.
pub fn unrolled_loop<T: Copy>(matrix: (usize, usize)) -> Option<Copier<T>> {
    fn squares<T: Copy, const N: usize>(dst: &mut [T], src: &[T]) {
        let (dst, src) = (dst.as_chunks_mut::<N>().0.as_chunks_mut::<N>().0, src.as_chunks::<N>().0.as_chunks::<N>().0);
        dst.iter_mut().zip(src).for_each(|(to, from)| *to = from_fn(|i| from_fn(|j| from[j][i])));
    }
    fn to_planes<T: Copy, const N: usize>(dst: &mut [T], src: &[T]) {
        let records = src.as_chunks::<N>().0;
        let mut planes = dst.chunks_exact_mut(records.len());
        let mut planes: [_; N] = from_fn(|_| planes.next().unwrap());
        for (index, record) in records.iter().enumerate() {
            planes.iter_mut().zip(record).for_each(|(plane, &field)| plane[index] = field);
        }
    }
    fn to_records<T: Copy, const N: usize>(dst: &mut [T], src: &[T]) {
        let records = dst.as_chunks_mut::<N>().0;
        let planes: [_; N] = from_fn(|k| &src[k * records.len()..][..records.len()]);
        records.iter_mut().enumerate().for_each(|(index, record)| *record = from_fn(|k| planes[k][index]));
    }
    Some(match matrix {
        (2, 2) => squares::<T, 2>,
        (3, 3) => squares::<T, 3>,
        (4, 4) => squares::<T, 4>,
        (8, 8) => squares::<T, 8>,
        (_, 3) => to_planes::<T, 3>,
        (_, 4) => to_planes::<T, 4>,
        (_, 9) => to_planes::<T, 9>,
        (3, _) => to_records::<T, 3>,
        (4, _) => to_records::<T, 4>,
        _ => return None,
    })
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
