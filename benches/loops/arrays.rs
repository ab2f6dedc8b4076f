//! What a whole program needs: run-time ranks, a transpose in place, large products, and attention.

#[path = "../../examples/photo/attention/model.rs"]
mod model;
#[path = "../../examples/photo/attention/with_ndarray.rs"]
mod with_ndarray;

use crate::harness::{Job, Table, buffer, selected};
use ndarray::{ArrayView2, ArrayView3, ArrayViewD, ArrayViewMut2, ArrayViewMutD, Axis, Zip};
use std::hint::black_box;
use strida::layouts::Rows;
use strida::prelude::*;

pub fn run() {
    let table = &mut Table::new("Run-time rank", "`ArrayViewD`", &["strida"]);
    dynamic_indexing(table);
    dynamic_views(table);
    swaps();
    products();
    attention();
}

#[inline(never)]
fn sum_by_index(array: &impl std::ops::Index<[usize; 3], Output = u32>, [l, m, n]: [usize; 3]) -> u32 {
    let mut sum = 0_u32;
    for i in 0..l {
        for j in 0..m {
            for k in 0..n {
                sum = sum.wrapping_add(array[[i, j, k]]);
            }
        }
    }
    sum
}

#[inline(never)]
fn set_by_index(array: &mut impl std::ops::IndexMut<[usize; 3], Output = u32>, [l, m, n]: [usize; 3]) {
    for i in 0..l {
        for j in 0..m {
            for k in 0..n {
                array[[i, j, k]] = k as u32;
            }
        }
    }
}

fn dynamic_indexing(table: &mut Table) {
    for extents @ [l, m, n] in [[20, 30, 40], [90, 90, 3]] {
        let name = format!("`v[[i, j, k]]` on a `DynLayout`, {l}×{m}×{n}");
        if selected(&name) {
            let data = buffer(l * m * n, |k| k as u32);
            let ours = View::new(&data, DynLayout::row_major(extents)).unwrap();
            let theirs = ArrayViewD::from_shape(&extents[..], &data).unwrap();
            let job = Job::new(name, vec![data.iter().sum()])
                .target(1.2)
                .baseline(|out| out[0] = sum_by_index(black_box(&theirs), black_box(extents)))
                .contender("strida", |out| out[0] = sum_by_index(black_box(&ours), black_box(extents)));
            table.row(&job.run());
        }
        let name = format!("`v[[i, j, k]] = x` on a `DynLayout`, {l}×{m}×{n}");
        if selected(&name) {
            let layout = DynLayout::row_major(extents);
            let job = Job::new(name, buffer(l * m * n, |k| (k % n) as u32))
                .target(1.2)
                .baseline(|out| {
                    set_by_index(
                        black_box(&mut ArrayViewMutD::from_shape(&extents[..], out).unwrap()),
                        black_box(extents),
                    )
                })
                .contender("strida", |out| {
                    set_by_index(black_box(&mut ViewMut::new(out, layout.clone()).unwrap()), black_box(extents))
                });
            table.row(&job.run());
        }
    }
}

fn dynamic_views(table: &mut Table) {
    let (extents, data) = ([10, 20, 16], buffer(3200, |k| (k % 7) as f32));
    let layout = DynLayout::row_major(extents);
    let ours = &View::new(&data, layout.clone()).unwrap();
    let theirs = &ArrayViewD::from_shape(&extents[..], &data).unwrap();

    let name = "the `sum` of each lane of 16 on a `DynLayout`";
    if selected(name) {
        let job = Job::new(name, vec![data.iter().sum::<f32>()])
            .baseline(|out| out[0] = Zip::from(black_box(theirs).lanes(Axis(2))).fold(0.0, |t, lane| t + lane.sum()))
            .contender("strida", |out| out[0] = black_box(ours).lanes(2).map(|lane| lane.sum()).sum());
        table.row(&job.run());
    }
    let name = "a copy of each lane of 16 on a `DynLayout`";
    if selected(name) {
        let job = Job::new(name, data.clone())
            .baseline(|out| {
                let mut out = ArrayViewMutD::from_shape(&extents[..], out).unwrap();
                let lanes = Zip::from(out.lanes_mut(Axis(2))).and(black_box(theirs).lanes(Axis(2)));
                lanes.for_each(|mut to, from| to.assign(&from));
            })
            .contender("strida", |out| {
                let mut out = ViewMut::new(out, layout.clone()).unwrap();
                out.lanes_mut(2).zip(black_box(ours).lanes(2)).for_each(|(mut to, from)| to.copy_from(&from));
            });
        table.row(&job.run());
    }
    let name = "a permuted view of a `DynLayout`";
    if selected(name) {
        let order = || black_box(&[2, 0, 1][..]);
        let job = Job::new(name, vec![data[1]])
            .baseline(|out| out[0] = black_box(theirs).view().permuted_axes(order())[[1, 0, 0]])
            .contender("strida", |out| {
                out[0] = black_box(ours).view().relayout(|layout| layout.try_select(order())).unwrap()[[1, 0, 0]];
            });
        table.row(&job.run());
    }
}

/// The recipe of the manual.
fn transpose<T: Copy>(mut square: ViewMut<T, Rows<2>>, room: &mut [T; 64 * 64]) {
    let side = square.shape().0;
    if side <= 64 {
        let mut turned = ViewMut::new(room, row_major((side, side))).unwrap();
        turned.copy_from(square.view().select(shape!(1, 0)));
        return square.copy_from(turned.view());
    }
    let half = (side / 2).next_multiple_of(32); // whole vectors, where it can
    let (top, bottom) = square.split_at::<0>(half);
    let ((first, mut above), (below, last)) = (top.split_at::<1>(half), bottom.split_at::<1>(half));
    above.swap_with(below.select(shape!(1, 0)));
    transpose(first, room);
    transpose(last, room);
}

fn swaps() {
    let mut table = Table::new("Swaps", "memcpy", &["strida", "ndarray"]);
    [300, 500, 512, 1023, 1024, 1500, 4000].into_iter().for_each(|side| square::<f32>(&mut table, side));
    for side in [300, 1000, 1023, 1024, 3000] {
        square::<f64>(&mut table, side);
        square::<u16>(&mut table, side);
        square::<u8>(&mut table, side);
    }
    halves::<f32>(&mut table, |k| k as f32);
    halves::<[u8; 3]>(&mut table, |k| [k as u8, 1, 2]);
}

/// Exchanges the left half of an image with the right one.
fn halves<T: Copy + Default + PartialEq>(table: &mut Table, pixel: fn(usize) -> T) {
    let (name, (height, width)) =
        (format!("swap the halves of 1080×1920, `{}`", std::any::type_name::<T>()), black_box((1080, 1920)));
    if !selected(&name) {
        return;
    }
    let ours = |out: &mut [T]| {
        let (mut left, right) = ViewMut::new(out, row_major((height, width))).unwrap().split_at::<1>(width / 2);
        left.swap_with(right);
    };
    let src = &buffer(height * width, pixel);
    let mut checked = src.clone();
    ours(&mut checked);
    checked.chunks_mut(width).for_each(|row| row.rotate_left(width / 2));
    assert!(checked == *src);
    let job = Job::new(name, checked).target(2.0).baseline(|out| out.copy_from_slice(src)).floor("strida", ours);
    let job = job.floor("ndarray", |out| {
        let (left, right) =
            ArrayViewMut2::from_shape((height, width), out).unwrap().split_at(ndarray::Axis(1), width / 2);
        ndarray::Zip::from(left).and(right).for_each(std::mem::swap);
    });
    table.row(&job.run());
}

fn square<T: Copy + Default + PartialEq + From<u8>>(table: &mut Table, n: usize) {
    let name = format!("transpose {n}² in place, `{}`", std::any::type_name::<T>());
    if !selected(&name) {
        return;
    }
    let ours = |out: &mut [T]| transpose(ViewMut::new(out, row_major((n, n))).unwrap(), &mut [T::default(); 64 * 64]);
    let src = &buffer(n * n, |k| T::from((k % 251) as u8));
    let mut checked = src.clone();
    ours(&mut checked);
    assert!(View::new(&checked, col_major((n, n))).unwrap() == View::new(src, row_major((n, n))).unwrap());
    let job = Job::new(name, src.clone()).target(2.0).baseline(|out| out.copy_from_slice(src)).floor("strida", ours);
    let job = job.floor("ndarray", |out| {
        let mut square = ArrayViewMut2::from_shape((n, n), out).unwrap();
        for k in 0..n {
            let (row, column) = square.multi_slice_mut((ndarray::s![k, k + 1..], ndarray::s![k + 1.., k]));
            ndarray::Zip::from(row).and(column).for_each(std::mem::swap);
        }
    });
    table.row(&job.run());
}

fn products() {
    let mut table = Table::new("Products on run-time layouts", "matrixmultiply", &["strida"]);
    for (m, n, k) in [(8, 8, 8), (30, 20, 50), (197, 197, 64), (700, 900, 500)] {
        let name = format!("gemm {m}×{n}×{k}, `f32`");
        if !selected(&name) {
            continue;
        }
        let (a, b) = (&buffer(m * k, |k| (k % 7) as f32), &buffer(n * k, |k| (k % 5) as f32));
        let by_crate = |c: &mut [f32]| {
            let (a, b, [c_row, row]) = (a.as_ptr(), b.as_ptr(), [n as isize, k as isize]);
            // SAFETY: all three are row-major, of these sizes, and `c` is apart from the others.
            unsafe { matrixmultiply::sgemm(m, k, n, 1.0, a, row, 1, b, 1, row, 1.0, c.as_mut_ptr(), c_row, 1) }
        };
        let mut expected = vec![0.0; m * n];
        by_crate(&mut expected);
        let job = Job::new(name, expected).target(1.1).baseline(by_crate).contender("strida", |c| {
            let (a, b) = (View::new(a, row_major((m, k))).unwrap(), View::new(b, row_major((n, k))).unwrap());
            ViewMut::new(c, row_major((m, n))).unwrap().gemm(a, b);
        });
        table.row(&job.run());
    }
}

fn attention() {
    let mut table = Table::new("The attention example", "ndarray", &["strida"]);
    // Once it has freed a large block, glibc keeps freed memory. Until then, which side pays for fresh pages is luck.
    drop(black_box(Vec::<u8>::with_capacity(30 << 20)));
    for side in [224, 448] {
        let name = format!("attention over {side}×{side} pixels");
        if !selected(&name) {
            continue;
        }
        let (pixels, weights) = (buffer(side * side * 3, |k| (k * k % 251) as u8), model::made_up_weights());
        let arrays =
            weights.each_ref().map(|each| ArrayView2::from_shape(each.shape(), each.as_slice().unwrap()).unwrap());
        let theirs = || with_ndarray::attend(ArrayView3::from_shape((side, side, 3), &pixels).unwrap(), arrays);
        let ours = || model::attend(View::new(&pixels, row_major((side, side, 3))).unwrap(), &weights).unwrap();
        assert!(ours().into_vec().iter().zip(&theirs()).all(|(ours, theirs)| (ours - theirs).abs() < 1e-3));
        let job = Job::new(name, vec![0.0])
            .target(1.0)
            .rounds(20_000 / side)
            .baseline(|out| out[0] = black_box(theirs())[(0, 0)])
            .floor("strida", |out| out[0] = black_box(ours())[(0, 0)]);
        table.row(&job.run());
    }
}
