//! Jobs so small that planning counts, and loops that are compared with the same on slices.

use crate::harness::{Job, Table, buffer, selected};
use ndarray::{ArrayView2, ArrayView3, ArrayViewMut, ArrayViewMut3, ShapeBuilder, Zip};
use std::hint::black_box;
use strida::prelude::*;

/// Adds the row for a job that writes `len` elements, if it is selected.
pub fn compare<T: Copy + Default + PartialEq>(
    table: &mut Table,
    name: &str,
    target: Option<f64>,
    len: usize,
    with_ndarray: impl Fn(&mut [T]),
    with_strida: impl Fn(&mut [T]),
) {
    if selected(name) {
        let mut expected = vec![T::default(); len];
        with_ndarray(&mut expected);
        table.row(
            &Job::new(name, expected).target(target).baseline(with_ndarray).contender("strida", with_strida).run(),
        );
    }
}

/// [`compare`], where each contender writes a row-major `out` of this shape, in its own type of view.
macro_rules! job {
    ($table:ident, $name:expr, $shape:expr, |$out:ident| $theirs:expr, $ours:expr) => {
        let theirs = |out: &mut [f32]| {
            let mut $out = ArrayViewMut::from_shape(black_box($shape), out).unwrap();
            $theirs;
        };
        compare(&mut $table, &$name, Some(1.0), row_major($shape).size(), theirs, |out| {
            let mut $out = ViewMut::new(out, row_major(black_box($shape))).unwrap();
            $ours;
        });
    };
}

pub fn run() {
    let mut table = Table::new("Small jobs of f32 at run time", "ndarray", &["strida"]);
    for shape in [(4, 4), (5, 7), (8, 8), (16, 16), (19, 23), (32, 32), (50, 60), (96, 96), (128, 128)] {
        let data = &buffer(shape.0 * shape.1, |k| (k % 50) as f32);
        let array = || ArrayView2::from_shape(black_box(shape), data).unwrap();
        let view = || View::new(data, row_major(black_box(shape))).unwrap();
        let turned = (shape.1, shape.0);
        let name = |job: &str| format!("small {job} {}×{}", shape.0, shape.1);
        job!(table, name("copy"), shape, |out| out.assign(&array()), out.copy_from(view()));
        job!(
            table,
            name("transpose"),
            turned,
            |out| out.assign(&array().t()),
            out.copy_from(view().select(shape!(1, 0)))
        );
        job!(
            table,
            name("map"),
            shape,
            |out| out.zip_mut_with(&array(), |to, x| *to = x * 2.0),
            out.map_from(view(), |x| x * 2.0)
        );
        job!(
            table,
            name("transposed map"),
            turned,
            |out| Zip::from(&mut out).and(array().t()).for_each(|to, x| *to = x * 2.0),
            out.map_from(view().select(shape!(1, 0)), |x| x * 2.0)
        );
        job!(table, name("sum"), shape, |out| out[(0, 0)] = array().sum(), out[(0, 0)] = view().sum());
    }
    lanes();
    of_rank_three();
    beside_slices();
}

/// One call for each row of a matrix, which ndarray inlines.
fn lanes() {
    let mut table = Table::new("Lanes of f32", "ndarray", &["strida"]);
    let data = &buffer(3000, |k| (k % 50) as f32);
    for len in [16, 50, 200, 1000] {
        let shape = (data.len() / len, len);
        macro_rules! each_lane {
            ($job:literal, |$to:ident, $from:ident| $theirs:expr, $ours:expr) => {
                let (array, view) =
                    (ArrayView2::from_shape(black_box(shape), data), View::new(data, row_major(black_box(shape))));
                let (array, view) = (array.unwrap(), view.unwrap());
                job!(
                    table,
                    format!("lane {} {len}", $job),
                    shape,
                    |out| out.rows_mut().into_iter().zip(array.rows()).for_each(|(mut $to, $from)| $theirs),
                    out.lanes_mut(shape!(1)).zip(view.lanes(shape!(1))).for_each(|(mut $to, $from)| $ours)
                );
            };
        }
        each_lane!("copy", |to, from| to.assign(&from), to.copy_from(from));
        each_lane!("map", |to, from| to.zip_mut_with(&from, |to, x| *to = x * 2.0), to.map_from(from, |x| x * 2.0));
        each_lane!("zip", |to, from| to.zip_mut_with(&from, |to, x| *to += x), to.zip_with(from, |to, x| *to += x));
        each_lane!("fill", |to, from| to.fill(from[0]), to.fill(from[0]));
        each_lane!("sum", |to, from| to[0] = from.sum(), to[0] = from.sum());
    }
}

/// Jobs whose three loops do not merge. A cropped source is the corner of a larger array.
fn of_rank_three() {
    let mut table = Table::new("Small jobs of rank 3", "ndarray", &["strida"]);
    for shape @ (planes, rows, columns) in [(4, 3, 4), (5, 6, 7), (8, 8, 8), (3, 24, 24), (16, 16, 16), (20, 30, 27)] {
        let data = &buffer(planes * (rows + 3) * (columns + 5), |k| (k % 50) as f32);
        let sources =
            [("cropped", ((rows + 3) * (columns + 5), columns + 5, 1)), ("reversed", (1, planes, planes * rows))];
        for (source, strides) in sources {
            let array = || ArrayView3::from_shape(black_box(shape).strides(black_box(strides)), data).unwrap();
            let view = || View::new(data, Layout::new(black_box(shape), black_box(strides))).unwrap();
            let name = |job: &str| format!("small {source} {job} {planes}×{rows}×{columns}");
            job!(table, name("copy"), shape, |out| out.assign(&array()), out.copy_from(view()));
            job!(
                table,
                name("map"),
                shape,
                |out| Zip::from(&mut out).and(array()).for_each(|to, x| *to = x * 2.0),
                out.map_from(view(), |x| x * 2.0)
            );
        }
    }
}

/// A `for` loop calls `next`, where `sum` would call `fold`.
#[inline(always)]
fn total<'a>(elements: impl IntoIterator<Item = &'a u32>) -> u32 {
    let mut total = 0;
    for element in elements {
        total += element;
    }
    total
}

/// Runs `code` from so many bytes into a cache line of instructions. A short loop that lies across two lines can take nearly
/// twice as long. Of two copies that are half a line apart, one does not.
#[inline(always)]
fn after<const BYTES: usize>(code: impl FnOnce() -> u32) -> u32 {
    // SAFETY: the assembler fills both gaps with instructions that do nothing.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!(".balign 64", ".skip {}, 0x90", const BYTES, options(nostack, preserves_flags));
    }
    code()
}

fn beside_slices() {
    let mut table = Table::new(
        "Iterators and short modes",
        "slice",
        &["strida", "nested loops", "a total for each column", "on a `DynLayout`", "ndarray", "std's `flatten`"],
    );
    let (rows, columns) = black_box((300, 200));
    let (a, b) = (&buffer(2 * rows * columns, |k| k as u32 % 100), &buffer(rows * columns, |k| k as u32 % 7));
    for (name, pitch) in [("iterator, contiguous", rows), ("iterator, padded columns", rows + 8)] {
        if selected(name) {
            let layout = Layout::new((rows, columns), (shape!(1), pitch));
            let slices = || a.chunks(pitch).take(columns).map(|column| &column[..rows]);
            macro_rules! placed {
                ($job:expr, $bytes:literal) => {
                    $job.baseline(|out| out[0] = after::<$bytes>(|| total(&a[..rows * columns])))
                        .contender("strida", |out| {
                            out[0] = after::<$bytes>(|| total(View::new(a, layout).unwrap().iter()))
                        })
                        .contender("nested loops", |out| {
                            let add = |total, column: &[u32]| column.iter().fold(total, |total, x| total + x);
                            out[0] = after::<$bytes>(|| slices().fold(0, add))
                        })
                        .contender("a total for each column", |out| {
                            out[0] = after::<$bytes>(|| slices().map(total).sum())
                        })
                        .contender("on a `DynLayout`", |out| {
                            out[0] = after::<$bytes>(|| total(View::new(a, DynLayout::from(layout)).unwrap().iter()))
                        })
                };
            }
            let job = Job::new(name, vec![slices().flatten().sum::<u32>()]).target(1.2);
            let job = placed!(placed!(job, 0), 32)
                .contender("std's `flatten`", |out| out[0] = total(slices().flatten()))
                .contender("ndarray", |out| {
                    let whole = ArrayView2::from_shape((columns, pitch), &a[..columns * pitch]).unwrap();
                    out[0] = total(whole.slice(ndarray::s![.., ..rows]));
                });
            table.row(&job.run());
        }
    }
    if selected("iterators, zipped") {
        let layout = col_major((rows, columns));
        let job = Job::new("iterators, zipped", b.iter().map(|x| x * 3).collect())
            .target(1.2)
            .baseline(|out| {
                for (to, x) in out.iter_mut().zip(b) {
                    *to = x * 3;
                }
            })
            .contender("strida", |out| {
                for (to, x) in ViewMut::new(out, layout).unwrap().iter_mut().zip(View::new(b, layout).unwrap().iter()) {
                    *to = x * 3;
                }
            });
        table.row(&job.run());
    }
    if selected("zip_with, a gain for each channel") {
        let (gains, shape) = (black_box([1.0, 2.0, 3.0_f32]), (rows, columns, black_box(3)));
        let job = Job::new("zip_with, a gain for each channel", gains.repeat(rows * columns))
            .target(1.2)
            .baseline(|out| {
                for pixel in out.as_chunks_mut::<3>().0 {
                    pixel.iter_mut().zip(gains).for_each(|(x, gain)| *x = *x * 0.5 + gain);
                }
            })
            .contender("strida", |out| {
                let gains = View::new(&gains, Layout::new(shape, (0, 0, 1))).unwrap();
                ViewMut::new(out, row_major(shape)).unwrap().zip_with(gains, |x, gain| *x = *x * 0.5 + gain);
            })
            .contender("ndarray", |out| {
                let gains = ArrayView3::from_shape((1, 1, 3), &gains).unwrap();
                ArrayViewMut3::from_shape(shape, out).unwrap().zip_mut_with(&gains, |x, gain| *x = *x * 0.5 + gain);
            });
        table.row(&job.run());
    }
}
