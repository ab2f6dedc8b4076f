//! Jobs in which a stride of 0 repeats much of a source.

use crate::harness::{Outcome, selected};
use crate::maps::{against_memcpy, map2, map3};
use crate::operand::{Element, Form, Rank, form};
use ndarray::{ArrayViewMut2, Zip, aview1};

pub fn run(row: &mut dyn FnMut(Option<Outcome>)) {
    row(expand("a label for each run of 20 bytes", [40_000, 20], &[0], fill_rows::<u8>));
    row(expand("a column to 300 columns", [800, 300], &[0], fill_rows::<f32>));
    row(expand("a colour for each row of pixels", [480, 640, 3], &[0, 2], |out: &mut [u8], colours| {
        fill_rows(out.as_chunks_mut::<3>().0, colours.as_chunks().0)
    }));
    row(expand("15 values, each twice, for each of 8,000 rows", [8000, 15, 2], &[1], |out: &mut [f32], values| {
        let (first, rest) = out.split_at_mut(30);
        fill_rows(first, values);
        ArrayViewMut2::from_shape((7999, 30), rest).unwrap().assign(&aview1(first));
    }));

    let scores = [1200, 197];
    let (matrix, column, line) = (form(scores, &[0, 1]), form(scores, &[0]), form(scores, &[1]));
    row(map2("an outer product", matrix, column, line, |a: f32, b: f32| a * b));
    row(map2("a value for each row, before the matrix", matrix, column, matrix, |top: f32, x: f32| x - top));
    let centre = |x: f32, mean: f32, gain: f32| (x - mean) * gain;
    row(map3("a mean for each row and a gain for each column", matrix, matrix, column, line, centre));
    for extents @ [_, len] in [scores, [12_000, 20]] {
        row(update(&format!("`zip_with` a value for each row of {len}"), form(extents, &[0, 1]), form(extents, &[0])));
    }
}

/// Fills a row with each value, as ndarray does fastest.
fn fill_rows<T: Copy>(out: &mut [T], values: &[T]) {
    let mut matrix = ArrayViewMut2::from_shape((values.len(), out.len() / values.len()), out).unwrap();
    Zip::from(matrix.rows_mut()).and(values).for_each(|mut row, &value| row.fill(value));
}

/// Copies a source that has only the `kept` modes to a row-major array with all of them. ndarray has an `other_way` too.
fn expand<R: Rank, T: Element>(
    name: &str,
    extents: R,
    kept: &[usize],
    other_way: fn(&mut [T], &[T]),
) -> Option<Outcome> {
    selected(name).then(|| {
        let (dst, src) = (form(extents, &Vec::from_iter(0..extents.as_ref().len())), form(extents, kept));
        let data = &src.data::<T>();
        let with_last = |mode: usize| {
            let (dst, src) = (dst.with_last(mode), src.with_last(mode));
            move |out: &mut [T]| dst.array_mut(out).assign(&src.array(data))
        };
        against_memcpy(name, dst.span(), dst.bytes::<T>() + src.bytes::<T>(), with_last(0))
            .contender("strida", |out| dst.view_mut(out).copy_from(src.view(data)))
            .ways("ndarray", (0..dst.rank()).map(with_last))
            .contender("ndarray", |out| other_way(out, data))
            .run()
    })
}

/// Changes a matrix in place, so it is both read and written. The maximum is the same however often it is taken.
fn update(name: &str, dst: Form<[usize; 2]>, src: Form<[usize; 2]>) -> Option<Outcome> {
    selected(name).then(|| {
        let (data, raise) = (&src.data::<i32>(), |x: &mut i32, least: &i32| *x = *least.max(x));
        let with_ndarray = |out: &mut [i32]| {
            let mut matrix = dst.array_mut(out);
            let rows = Zip::from(matrix.rows_mut()).and(data);
            rows.for_each(|mut row, least| row.map_inplace(|x| raise(x, least)));
        };
        against_memcpy(name, dst.span(), 2 * dst.bytes::<i32>() + src.bytes::<i32>(), with_ndarray)
            .contender("strida", |out| dst.view_mut(out).zip_with(src.view(data), raise))
            .contender("ndarray", with_ndarray)
            .run()
    })
}
