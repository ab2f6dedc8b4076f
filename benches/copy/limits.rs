//! The transposes that miss their target, beside the parts of their work.

use std::cell::RefCell;

use crate::change::Change;
use crate::floors::{self, Transpose};
use crate::harness::{Job, Random, Table, buffer, selected};
use crate::{Element, peers, with_strida};

pub fn print() {
    if is_x86_feature_detected!("avx2") {
        let mut table = Table::new("Limits", "memcpy", &["strida", "padded", "lines", "buffered", "shuffles"]);
        row::<f32, 4>(&mut table, 1024, 1024);
        row::<f64, 8>(&mut table, 1024, 1024);
        row::<u16, 2>(&mut table, 1024, 1024);
        row::<u16, 2>(&mut table, 4096, 4096);
        row::<u8, 1>(&mut table, 1024, 1024);
        row::<u8, 1>(&mut table, 4096, 4096);
        row::<u8, 1>(&mut table, 1000, 1003);
    }
}

/// The processor has AVX2, and `T` has `SIZE` bytes.
fn row<T: Element, const SIZE: usize>(table: &mut Table, rows: usize, columns: usize) {
    let name = format!("limits of {rows}×{columns}, `{}`", std::any::type_name::<T>());
    if !selected(&name) {
        return;
    }
    let (part, mut random) = (&Change::transpose(rows, columns).parts[0], Random(0));
    let src = &buffer(rows * columns, |_| T::from_random(random.bits()))[..];
    let mut expected = src.to_vec();
    peers::plain_loop(&mut expected, src, part);

    // The same transpose with a cache line after each row, so that no rows collide.
    let (mut padded, line) = (part.clone(), 64 / SIZE);
    (padded.src_strides[1], padded.dst_strides[0]) = (columns + line, rows + line);
    let room = (rows + line) * (columns + line);
    let (padded_src, padded_dst) = (buffer(room, |_| src[0]), RefCell::new(buffer(room, |_| src[0])));
    let (bytes_src, bytes_dst) = (&buffer(room * SIZE, |_| 1), &RefCell::new(buffer(room * SIZE, |_| 1)));

    let mut job = Job::new(name, expected)
        .baseline(|dst| dst.copy_from_slice(src))
        .contender("strida", |dst| with_strida::copy(dst, src, part));
    // Other buffers need a few runs to settle in the last cache.
    for _ in 0..3 {
        job = job.floor("padded", |_| with_strida::copy(&mut padded_dst.borrow_mut(), &padded_src, &padded));
    }
    for (name, runs) in
        [("lines", floors::lines::<SIZE>()), ("buffered", floors::buffered()), ("shuffles", floors::shuffles())]
    {
        for run in runs {
            // SAFETY: `print` has checked for AVX2, and the buffers outlive the call.
            job = job.floor(name, move |_| unsafe {
                run(Transpose::new(&mut bytes_dst.borrow_mut(), bytes_src, (rows, columns)))
            });
        }
    }
    table.row(&job.run());
}
