//! Copies that take only some channels, repeat elements, or go to new or swizzled memory.

use crate::harness::{Outcome, selected};
use crate::maps::against_memcpy;
use crate::operand::{Element, Form, Rank, form};
use ndarray::Zip;
use std::hint::black_box;
use strida::prelude::*;

/// One or more copies between two buffers: each has a form and a start on either side.
type Part<R> = ((Form<R>, usize), (Form<R>, usize));

/// `by_pixels` is ndarray's way with whole pixels or matrices as its elements, which takes the two buffers.
fn copies<T: Element, R: Rank>(name: &str, parts: &[Part<R>], by_pixels: impl Fn(&mut [T], &[T])) -> Option<Outcome> {
    selected(name).then(|| {
        let (dst_len, src_len) = parts.iter().fold((0, 0), |(dst, src), ((to, at), (from, start))| {
            (dst.max(at + to.span()), src.max(start + from.span()))
        });
        // The last pixel is whole in the buffers, even if the copy leaves out a channel.
        let [dst_len, src_len] = [dst_len, src_len].map(|len: usize| len.next_multiple_of(4));
        let data = &form([src_len], &[0]).data::<T>();
        let with_last = |mode: usize| {
            move |out: &mut [T]| {
                for ((to, at), (from, start)) in parts {
                    to.with_last(mode).array_mut(&mut out[*at..]).assign(&from.with_last(mode).array(&data[*start..]));
                }
            }
        };
        against_memcpy(name, dst_len, (dst_len + src_len) * size_of::<T>(), with_last(0))
            .contender("strida", |out| {
                for ((to, at), (from, start)) in parts {
                    to.view_mut(&mut out[*at..]).copy_from(from.view(&data[*start..]));
                }
            })
            .ways("ndarray", (0..parts[0].0.0.rank()).map(with_last))
            .contender("ndarray", |out| by_pixels(out, data))
            .run()
    })
}

fn copy<T: Element, R: Rank>(
    name: &str,
    [dst, src]: [Form<R>; 2],
    by_pixels: impl Fn(&mut [T], &[T]),
) -> Option<Outcome> {
    copies(name, &[((dst, 0), (src, 0))], by_pixels)
}

const HEIGHT: usize = 1080;
const WIDTH: usize = 1920;
const AREA: usize = HEIGHT * WIDTH;

/// An image of whole pixels, whose rows are `pitch` of them apart.
fn image(pitch: usize) -> Form<[usize; 2]> {
    Form { extents: [HEIGHT, WIDTH], strides: [pitch, 1] }
}

/// ndarray's loop from pixels of `M` bytes to pixels of `N`, between images with these pitches.
fn each_pixel<const N: usize, const M: usize>(
    [to, from]: [usize; 2],
    f: impl Fn(&mut [u8; N], [u8; M]) + Copy,
) -> impl Fn(&mut [u8], &[u8]) + Copy {
    move |out, src| {
        let src = image(from).array(src.as_chunks().0);
        image(to).array_mut(out.as_chunks_mut().0).zip_mut_with(&src, move |to, &from| f(to, from));
    }
}

fn channels(row: &mut dyn FnMut(Option<Outcome>)) {
    const PADDED: usize = WIDTH + 16;
    let extents = [HEIGHT, WIDTH, 3];
    let (pixels, planes) = (form(extents, &[0, 1, 2]), form(extents, &[2, 0, 1]));
    let [of_four, padded] = [WIDTH, PADDED].map(|pitch| Form { extents, strides: [4 * pitch, 4, 1] });
    let set_three = |to: &mut [u8; 4], rgb: [u8; 3]| to[..3].copy_from_slice(&rgb);

    let by_pixels = each_pixel([WIDTH, PADDED], |to, [b, g, r, _]| *to = [r, g, b]);
    row(from_bgrx("BGRX to RGB, padded rows", [pixels, padded], by_pixels));
    // The recipe of the manual, which sets the alpha channel too.
    row(whole_pixels("BGRX to RGBA, padded rows", PADDED, |[b, g, r, _]| [r, g, b, 255]));
    row(whole_pixels("RGB to BGR, by a closure on pixels", WIDTH, |[r, g, b]| [b, g, r]));
    let by_pixels = each_pixel([PADDED; 2], move |to, [b, g, r, _]| set_three(to, [r, g, b]));
    row(from_bgrx("BGRX to three channels of RGBX", [padded; 2], by_pixels));
    row(copy("RGB to RGBX", [padded, pixels], each_pixel([PADDED, WIDTH], set_three)));
    row(copy::<u8, _>("RGBA to three planes", [planes, of_four], |out, src| {
        let [r, g, b] = out.get_disjoint_mut([0..AREA, AREA..2 * AREA, 2 * AREA..3 * AREA]).unwrap();
        let zip = Zip::from(r).and(g).and(b).and(src.as_chunks::<4>().0);
        zip.for_each(|r, g, b, &from| [*r, *g, *b, _] = from);
    }));
    row(copy("three planes to RGBX", [padded, planes], |out, src| {
        let [r, g, b] = [0, 1, 2].map(|k| image(WIDTH).array(&src[k * AREA..]));
        let zip = Zip::from(image(PADDED).array_mut(out.as_chunks_mut().0)).and(r).and(g).and(b);
        zip.for_each(|to, &r, &g, &b| set_three(to, [r, g, b]));
    }));
    let luma = ((form([AREA, 1], &[0, 1]), 0), (Form { extents: [AREA, 1], strides: [2, 1] }, 0));
    let chroma = ((form([AREA / 2, 2], &[1, 0]), AREA), (Form { extents: [AREA / 2, 2], strides: [4, 2] }, 1));
    row(copies::<u8, _>("YUYV to planes", &[luma, chroma], |out, src| {
        let [y, u, v] = out.get_disjoint_mut([0..AREA, AREA..AREA * 3 / 2, AREA * 3 / 2..2 * AREA]).unwrap();
        let zip = Zip::from(y.as_chunks_mut().0).and(u).and(v).and(src.as_chunks().0);
        zip.for_each(|[first, second], u, v, &from| [*first, *u, *second, *v] = from);
    }));
}

/// Doubles an image of `N` channels both ways.
fn upsampled<T: Element, const N: usize>(name: &str) -> Option<Outcome> {
    let extents = [HEIGHT / 2, 2, WIDTH / 2, 2, N];
    copy::<T, _>(name, [form(extents, &[0, 1, 2, 3, 4]), form(extents, &[0, 2, 4])], |out, src| {
        let [pairs, pixels] = [&[0, 1, 2][..], &[0, 2]].map(|order| form([HEIGHT / 2, 2, WIDTH / 2], order));
        let mut pairs = pairs.array_mut(out.as_chunks_mut::<N>().0.as_chunks_mut().0);
        pairs.zip_mut_with(&pixels.array(src.as_chunks().0), |pair, &pixel| *pair = [pixel; 2]);
    })
}

fn three_by_three<T: Element>(name: &str) -> Option<Outcome> {
    copy::<T, _>(name, [&[0, 1, 2], &[0, 2, 1]].map(|order| form([100_000, 3, 3], order)), |out, src| {
        let zip = Zip::from(out.as_chunks_mut::<9>().0).and(src.as_chunks::<9>().0);
        zip.for_each(|to, from| *to = std::array::from_fn(|k| from[k % 3 * 3 + k / 3]));
    })
}

pub fn run(row: &mut dyn FnMut(Option<Outcome>)) {
    channels(row);
    row(upsampled::<u8, 1>("upsampling u8 by 2"));
    row(upsampled::<f32, 1>("upsampling f32 by 2"));
    row(upsampled::<u8, 3>("upsampling RGB by 2"));
    row(three_by_three::<f32>("3×3 transposes, f32"));
    row(three_by_three::<f64>("3×3 transposes, f64"));
    row(int4_tiled("int4 to 16×64 tiles"));
    row(int4_unpacked("int4 to i8"));
    row(swizzled("to a swizzled layout"));
    row(collected("to_vec of a transpose", [1500, 1100]));
    row(collected("to_vec of a transpose, into fresh pages", [4000, 4100]));
}

/// The source's channels are reversed, and its fourth is left out.
fn from_bgrx(name: &str, [dst, src]: [Form<[usize; 3]>; 2], by_pixels: impl Fn(&mut [u8], &[u8])) -> Option<Outcome> {
    selected(name).then(|| {
        let [dst_len, src_len] = [dst, src].map(|image| image.span().next_multiple_of(4));
        let data = &form([src_len], &[0]).data::<u8>();
        let reversed = black_box(Layout::new((HEIGHT, WIDTH, 3), (src.strides[0], 4, -1_isize)));
        against_memcpy(name, dst_len, dst_len + src_len, |out| by_pixels(out, data))
            .contender("strida", |out| dst.view_mut(out).copy_from(View::new(data, reversed).unwrap()))
            .contender("ndarray", |out| by_pixels(out, data))
            .run()
    })
}

/// Maps whole pixels of `N` bytes, between two images with one pitch.
fn whole_pixels<const N: usize>(name: &str, pitch: usize, f: impl Fn([u8; N]) -> [u8; N] + Copy) -> Option<Outcome> {
    selected(name).then(|| {
        let (image, by_pixels) = (image(pitch), each_pixel([pitch; 2], move |to, from| *to = f(from)));
        let data = &form([N * image.span()], &[0]).data::<u8>();
        let pixels = data.as_chunks().0;
        against_memcpy(name, data.len(), 2 * data.len(), |out| by_pixels(out, data))
            .contender("strida", |out| image.view_mut(out.as_chunks_mut().0).map_from(image.view(pixels), f))
            .contender("ndarray", |out| by_pixels(out, data))
            .run()
    })
}

/// The least that writing three bytes of each four takes without masked stores: two stores for each pixel, with nothing read.
pub fn print_gapped_floor() {
    let name = "Storing three bytes of each four";
    if selected(name) {
        let store = |out: &mut [u8]| {
            out.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[..3].copy_from_slice(&[1, 2, 3]))
        };
        let outcome = against_memcpy(name, 4 * AREA, 8 * AREA, store).contender("stores", store).run();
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
            Zip::from(out.as_chunks_mut().0).and(&data[..]).for_each(|pair, &byte| *pair = halves(byte));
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
