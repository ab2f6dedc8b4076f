//! Calls around the main loops: comparing, filling, owning, and going through lanes and tiles.

use crate::harness::{Table, buffer};
use crate::small::compare;
use ndarray::{ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3, Axis, Zip, s};
use std::hint::black_box;
use strida::prelude::*;

pub fn run() {
    let table = &mut Table::new("Other calls", "ndarray", &["strida"]);
    let (data, same) = (&buffer(10_000, |k| (k % 50) as f32), &buffer(10_000, |k| (k % 50) as f32));
    let array = |data, shape: (usize, usize)| ArrayView2::<f32>::from_shape(black_box(shape), data).unwrap();
    let view = |data, shape: (usize, usize)| View::<f32, _>::new(data, row_major(black_box(shape))).unwrap();

    let square = (100, 100);
    compare(
        table,
        "`==` of 100×100",
        None,
        1,
        |out| out[0] = array(data, square) == array(same, square),
        |out| out[0] = view(data, square) == view(same, square),
    );
    let level = &buffer(300 * 300, |k| (k / 300 + k % 300) as u8);
    compare(
        table,
        "`==` of 300×300 bytes and their transpose",
        None,
        1,
        |out| {
            let level = ArrayView2::from_shape(black_box((300, 300)), level).unwrap();
            out[0] = level == level.t();
        },
        |out| {
            let level = View::new(level, row_major(black_box((300, 300)))).unwrap();
            out[0] = level == level.select(shape!(1, 0));
        },
    );
    compare(
        table,
        "a new tensor by `map` of a mirrored 100×100",
        None,
        1,
        |out| out[0] = black_box(array(data, square).slice(s![.., ..;-1]).map(|x| x * 2.0))[(7, 7)],
        |out| out[0] = black_box(view(data, square).flip::<1>().map(|x| x * 2.0))[(7, 7)],
    );
    compare(
        table,
        "an owned copy of 8×8",
        None,
        1,
        |out| out[0] = black_box(array(&data[..64], (8, 8)).to_owned())[(7, 7)],
        |out| out[0] = black_box(view(data, (8, 8)).to_heap())[(7, 7)],
    );
    // All buffers start at the same place in a page. But `malloc` puts the next array of whole pages 16 bytes further on.
    let before = &buffer(128 * 128, |k| k as f32);
    compare(
        table,
        "a copy of 128×128 to the next allocation",
        None,
        4 + before.len(),
        |out| ArrayViewMut2::from_shape((128, 128), &mut out[4..]).unwrap().assign(&array(before, (128, 128))),
        |out| ViewMut::new(&mut out[4..], row_major((128, 128))).unwrap().copy_from(view(before, (128, 128))),
    );
    compare(
        table,
        "fill 600×400 of 640×480 RGB pixels",
        None,
        640 * 480,
        |out| {
            ArrayViewMut2::from_shape((480, 640), out)
                .unwrap()
                .slice_mut(s![..400, ..600])
                .fill(black_box([1_u8, 2, 3]))
        },
        |out| ViewMut::new(out, row_major((480, 640))).unwrap().slice_mut((..400, ..600)).fill(black_box([1, 2, 3])),
    );
    compare(
        table,
        "fill a border of 8 columns of 200×300",
        None,
        200 * 300,
        |out: &mut [f32]| {
            let mut all = ArrayViewMut2::from_shape((200, 300), out).unwrap();
            all.slice_mut(s![.., ..black_box(8)]).fill(black_box(1.5))
        },
        |out| ViewMut::new(out, row_major((200, 300))).unwrap().slice_mut((.., ..black_box(8))).fill(black_box(1.5)),
    );
    for (width, pitch) in [(5, 1000), (5, 1024), (64, 1000), (64, 1024)] {
        compare(
            table,
            &format!("a map into {width} columns of 100×{pitch}"),
            None,
            100 * pitch,
            |out: &mut [f32]| {
                let mut all = ArrayViewMut2::from_shape(black_box((100, pitch)), out).unwrap();
                let src = array(&data[..100 * width], (100, width));
                Zip::from(all.slice_mut(s![.., ..width])).and(src).for_each(|to, x| *to = x * 2.0);
            },
            |out| {
                let mut all = ViewMut::new(out, row_major(black_box((100, pitch)))).unwrap();
                all.slice_mut((.., ..width)).map_from(view(data, (100, width)), |x| x * 2.0);
            },
        );
    }
    for shape @ (rows, columns) in [(30, 40), (700, 900), (3000, 3001)] {
        let src = &buffer(rows * columns, |k| (k % 50) as f32);
        compare(
            table,
            &format!("`zip_with` a transposed {rows}×{columns}"),
            None,
            rows * columns,
            |out: &mut [f32]| {
                let src = ArrayView2::from_shape((columns, rows), src).unwrap();
                Zip::from(ArrayViewMut2::from_shape(shape, out).unwrap()).and(src.t()).for_each(|to, x| *to += x);
            },
            |out| {
                let src = View::new(src, col_major(shape)).unwrap();
                ViewMut::new(out, row_major(shape)).unwrap().zip_with(src, |to, x| *to += x);
            },
        );
    }
    let batch = black_box((150, 8, 8));
    compare(
        table,
        "a transposed map of 150 matrices of 8×8",
        None,
        150 * 64,
        |out: &mut [f32]| {
            let src = ArrayView3::from_shape(batch, &data[..150 * 64]).unwrap().permuted_axes([0, 2, 1]);
            // ndarray's inner loop runs along the last mode, so the longest goes there.
            let out = ArrayViewMut3::from_shape(batch, out).unwrap().permuted_axes([1, 2, 0]);
            Zip::from(out).and(src.permuted_axes([1, 2, 0])).for_each(|to, x| *to = x * 2.0);
        },
        |out| {
            let src = View::new(data, row_major(batch)).unwrap().select(shape!(0, 2, 1));
            ViewMut::new(out, row_major(batch)).unwrap().map_from(src, |x| x * 2.0);
        },
    );
    let gains = &black_box(vec![0.5, 2.0]);
    compare(
        table,
        "a map of 100×100 that reads a borrowed `Vec`",
        None,
        data.len(),
        |out: &mut [f32]| {
            let out = ArrayViewMut2::from_shape(square, out).unwrap();
            Zip::from(out).and(array(data, square)).for_each(|to, x| *to = x * gains[1]);
        },
        |out| ViewMut::new(out, row_major(square)).unwrap().map_from(view(data, square), |x| x * gains[1]),
    );
    let (low, high) = black_box((10.0, 40.0));
    compare(
        table,
        "a map of 100×100 that borrows two bounds",
        None,
        data.len(),
        |out: &mut [bool]| {
            let out = ArrayViewMut2::from_shape(square, out).unwrap();
            Zip::from(out).and(array(data, square)).for_each(|to, &x| *to = low <= x && x < high);
        },
        |out| ViewMut::new(out, row_major(square)).unwrap().map_from(view(data, square), |x| low <= x && x < high),
    );
    let tile = black_box((4, 4));
    compare(
        table,
        "`sum` of each 4×4 tile of 100×100",
        None,
        1,
        |out| out[0] = array(data, square).exact_chunks(tile).into_iter().map(|tile| tile.sum()).sum::<f32>(),
        |out| out[0] = view(data, square).tiles(tile).map(|tile| tile.sum()).sum(),
    );
    for shape @ (planes, rows, columns) in [(4, 3, 4), (8, 8, 8), (20, 20, 20)] {
        let data = &data[..planes * rows * columns];
        compare(
            table,
            &format!("sums along the middle of {planes}×{rows}×{columns}"),
            None,
            planes * columns,
            |out: &mut [f32]| {
                let src = ArrayView3::from_shape(black_box(shape), data).unwrap();
                let out = ArrayViewMut2::from_shape((planes, columns), out).unwrap();
                Zip::from(out).and(src.lanes(Axis(1))).for_each(|to, lane| *to = lane.sum());
            },
            |out| {
                let src = View::new(data, row_major(black_box(shape))).unwrap();
                ViewMut::new(out, row_major((planes, 1, columns))).unwrap().reduce_from(src, 0.0, |x| x, |a, b| a + b);
            },
        );
    }
}
