//! Copies that take only some channels, repeat elements, or go to new or swizzled memory.

use crate::harness::{Outcome, selected};
use crate::maps::against_memcpy;
use crate::operand::{Element, Form, Rank, form};
use std::hint::black_box;
use strida::prelude::*;

/// One or more copies between two buffers: each has a form and a start on either side.
type Part<R> = ((Form<R>, usize), (Form<R>, usize));

fn copies<T: Element, R: Rank>(name: &str, parts: &[Part<R>]) -> Option<Outcome> {
    selected(name).then(|| {
        let (dst_len, src_len) = parts.iter().fold((0, 0), |(dst, src), ((to, at), (from, start))| {
            (dst.max(at + to.span()), src.max(start + from.span()))
        });
        let data = &form([src_len], &[0]).data::<T>();
        let with_ndarray = |out: &mut [T]| {
            for ((to, at), (from, start)) in parts {
                to.array_mut(&mut out[*at..]).assign(&from.array(&data[*start..]));
            }
        };
        against_memcpy(name, dst_len, (dst_len + src_len) * size_of::<T>(), with_ndarray)
            .contender("strida", |out| {
                for ((to, at), (from, start)) in parts {
                    to.view_mut(&mut out[*at..]).copy_from(from.view(&data[*start..]));
                }
            })
            .contender("ndarray", with_ndarray)
            .run()
    })
}

fn copy<T: Element, R: Rank>(name: &str, dst: Form<R>, src: Form<R>) -> Option<Outcome> {
    copies::<T, R>(name, &[((dst, 0), (src, 0))])
}

pub fn run(row: &mut dyn FnMut(Option<Outcome>)) {
    let (height, width) = (1080, 1920);
    let extents = [height, width, 3];
    let (pixels, planes) = (form(extents, &[0, 1, 2]), form(extents, &[2, 0, 1]));
    let padded = |bytes: usize| Form { extents, strides: [width * bytes + 64, bytes, 1] };
    row(from_bgrx("BGRX to RGB, padded rows", pixels, padded(4)));
    // The recipe of the manual, which sets the alpha channel too.
    let padded_image = Form { extents: [height, width], strides: [width + 16, 1] };
    row(whole_pixels("BGRX to RGBA, padded rows", padded_image, |[b, g, r, _]| [r, g, b, 255]));
    row(whole_pixels("RGB to BGR, by a closure on pixels", form([height, width], &[0, 1]), |[r, g, b]| [b, g, r]));
    row(from_bgrx("BGRX to three channels of RGBX", padded(4), padded(4)));
    row(copy::<u8, _>("RGB to RGBX", padded(4), pixels));
    row(copy::<u8, _>("RGBA to three planes", planes, Form { extents, strides: [width * 4, 4, 1] }));
    row(copy::<u8, _>("three planes to RGBX", padded(4), planes));
    let pairs = height * width / 2;
    let luma = ((form([2 * pairs, 1], &[0, 1]), 0), (Form { extents: [2 * pairs, 1], strides: [2, 1] }, 0));
    let chroma = ((form([pairs, 2], &[1, 0]), 2 * pairs), (Form { extents: [pairs, 2], strides: [4, 2] }, 1));
    row(copies::<u8, _>("YUYV to planes", &[luma, chroma]));

    let doubled = [540, 2, 960, 2];
    row(copy::<u8, _>("upsampling u8 by 2", form(doubled, &[0, 1, 2, 3]), form(doubled, &[0, 2])));
    row(copy::<f32, _>("upsampling f32 by 2", form(doubled, &[0, 1, 2, 3]), form(doubled, &[0, 2])));
    let doubled = [540, 2, 960, 2, 3];
    row(copy::<u8, _>("upsampling RGB by 2", form(doubled, &[0, 1, 2, 3, 4]), form(doubled, &[0, 2, 4])));
    let batch = [100_000, 3, 3];
    row(copy::<f32, _>("3×3 transposes, f32", form(batch, &[0, 1, 2]), form(batch, &[0, 2, 1])));
    row(copy::<f64, _>("3×3 transposes, f64", form(batch, &[0, 1, 2]), form(batch, &[0, 2, 1])));
    row(int4_tiled("int4 to 16×64 tiles"));
    row(int4_unpacked("int4 to i8"));
    row(swizzled("to a swizzled layout"));
    row(collected("to_vec of a transpose", [1500, 1100]));
    row(collected("to_vec of a transpose, into fresh pages", [4000, 4100]));
}

/// The source's channels are reversed, and its fourth is left out.
fn from_bgrx(name: &str, dst: Form<[usize; 3]>, src: Form<[usize; 3]>) -> Option<Outcome> {
    selected(name).then(|| {
        let (data, [height, width, _]) = (&src.data::<u8>(), src.extents);
        let with_ndarray =
            |out: &mut [u8]| dst.array_mut(out).assign(&src.array(data).slice(ndarray::s![.., .., ..;-1]));
        let reversed = Layout::new((height, width, 3), (src.strides[0], 4, -1_isize));
        against_memcpy(name, dst.span(), dst.span() + src.span(), with_ndarray)
            .contender("strida", |out| dst.view_mut(out).copy_from(View::new(data, reversed).unwrap()))
            .contender("ndarray", with_ndarray)
            .run()
    })
}

/// Maps whole pixels of `N` bytes, between two images of one form.
fn whole_pixels<const N: usize>(
    name: &str,
    image: Form<[usize; 2]>,
    f: impl Fn([u8; N]) -> [u8; N] + Copy,
) -> Option<Outcome> {
    selected(name).then(|| {
        let data = form([N * image.span()], &[0]).data::<u8>();
        let pixels = data.as_chunks().0;
        let with_ndarray = |out: &mut [u8]| {
            image.array_mut(out.as_chunks_mut().0).zip_mut_with(&image.array(pixels), |to, &from| *to = f(from));
        };
        against_memcpy(name, data.len(), 2 * data.len(), with_ndarray)
            .contender("strida", |out| image.view_mut(out.as_chunks_mut().0).map_from(image.view(pixels), f))
            .contender("ndarray", with_ndarray)
            .run()
    })
}

/// The least that writing three bytes of each four takes without masked stores: two stores for each pixel, with nothing read.
pub fn print_gapped_floor() {
    let (name, pixels) = ("Storing three bytes of each four", 1080 * 1920);
    if selected(name) {
        let store = |out: &mut [u8]| {
            out.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[..3].copy_from_slice(&[1, 2, 3]))
        };
        let outcome = against_memcpy(name, 4 * pixels, 8 * pixels, store).contender("stores", store).run();
        println!("\n{name}, with nothing read, takes {:.2}× memcpy.", outcome.ratios[0].1);
    }
}

/// This and the next are the recipe of the manual.
fn int4_tiled(name: &str) -> Option<Outcome> {
    selected(name).then(|| {
        let (n, k) = black_box((4096, 4096));
        let (rows, tiles) = (row_major((n, k)), layout!(((16, n / 16), (64, k / 64)):((64, 16 * k), (1, 1024))));
        let extents = [n / 16, 16, k / 64, 32];
        let (dst, src) = (form(extents, &[0, 2, 1, 3]), form(extents, &[0, 1, 2, 3]));
        let data = &src.data::<u8>();
        let with_ndarray = |out: &mut [u8]| dst.array_mut(out).assign(&src.array(data));
        against_memcpy(name, data.len(), 2 * data.len(), with_ndarray)
            .contender("strida", |out| {
                let weights = View::new(data, rows.upcast(shape!(2))).unwrap();
                ViewMut::new(out, tiles.upcast(shape!(2))).unwrap().copy_from(weights);
            })
            .contender("ndarray", with_ndarray)
            .run()
    })
}

fn int4_unpacked(name: &str) -> Option<Outcome> {
    selected(name).then(|| {
        let rows = row_major(black_box((4096, 4096)));
        let data = &form([rows.size() / 2], &[0]).data::<u8>();
        let halves = |byte: u8| [((byte << 4) as i8 >> 4) as u8, (byte as i8 >> 4) as u8];
        let with_ndarray = |out: &mut [u8]| {
            ndarray::Zip::from(out.as_chunks_mut().0).and(&data[..]).for_each(|pair, &byte| *pair = halves(byte));
        };
        against_memcpy(name, rows.size(), 3 * data.len(), with_ndarray)
            .contender("strida", |out| {
                let weights = View::new(data, rows.upcast(shape!(2))).unwrap();
                ViewMut::new(out, rows).unwrap().upcast::<2>().map_from(weights, halves);
            })
            .contender("ndarray", with_ndarray)
            .run()
    })
}

fn swizzled(name: &str) -> Option<Outcome> {
    selected(name).then(|| {
        let plain = row_major(black_box((16_384, 64)));
        let (layout, data) = (plain.swizzled(swizzle!(3, 3, 3)), &form([plain.size()], &[0]).data::<u16>());
        let by_index =
            |out: &mut [u16]| (0..data.len()).for_each(|k| out[layout.offset(k) as usize] = data[plain.index(k)]);
        against_memcpy(name, data.len(), 4 * data.len(), by_index)
            .contender("strida", |out| ViewMut::new(out, layout).unwrap().copy_from(View::new(data, plain).unwrap()))
            .run()
    })
}

fn collected(name: &str, extents: [usize; 2]) -> Option<Outcome> {
    selected(name).then(|| {
        let src = form(extents, &[0, 1]);
        let data = &src.data::<f32>();
        // Each makes a new buffer, and keeps one element of it.
        against_memcpy(name, 1, 2 * src.bytes::<f32>(), |out| out[0] = data[extents[1]])
            .contender("strida", |out| out[0] = black_box(src.view(data).to_vec())[1])
            .contender("ndarray", |out| out[0] = black_box(src.array(data).t().as_standard_layout())[[0, 1]])
            .run()
    })
}
