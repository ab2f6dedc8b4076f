//! The jobs that compute. A destination comes first, and orders list modes from slowest to fastest.

use crate::harness::{Outcome, Random, selected};
use crate::maps::{against_memcpy, map, map_or, map2, map2_or, map3, map3_or};
use crate::operand::{Form, form};
use crate::reductions::{reduce, sum};
use ndarray::{Zip, s};
use std::array::from_fn;
use strida::prelude::*;

fn rows(extents: [usize; 2]) -> Form<[usize; 2]> {
    form(extents, &[0, 1])
}

fn columns(extents: [usize; 2]) -> Form<[usize; 2]> {
    form(extents, &[1, 0])
}

/// `STRIDA_SEED` draws other shapes.
fn seeded() -> Random {
    Random(std::env::var("STRIDA_SEED").map_or(15, |seed| seed.parse().expect("a number")))
}

pub fn everyday(row: &mut dyn FnMut(Option<Outcome>)) {
    everyday_at(&mut |extent| extent, row);
}

/// The same jobs on shapes that nothing was tuned on. Each long mode gets between half and twice its size.
pub fn everyday_resized(row: &mut dyn FnMut(Option<Outcome>)) {
    let mut random = seeded();
    let mut resize = |extent: usize| (extent as f64 * 4_f64.powf(random.fraction() - 0.5)).round() as usize;
    everyday_at(&mut |extent| if extent <= 3 { extent } else { resize(extent) }, row);
}

fn everyday_at(resize: &mut dyn FnMut(usize) -> usize, row: &mut dyn FnMut(Option<Outcome>)) {
    let [square, ragged, small] = [[2048, 2048], [1500, 2900], [700, 900]].map(|extents| extents.map(&mut *resize));
    row(map("transposed u8 to f32", rows(ragged), columns(ragged), |x: u8| f32::from(x) / 255.0));
    row(map("transposed u8 to u16", rows(square), columns(square), |x: u8| u16::from(x) * 257));
    row(map("transposed u8 to u8", rows(ragged), columns(ragged), |x: u8| 255 - x));
    row(map("transposed bf16 to f32", rows(square), columns(square), |x: u16| f32::from_bits(u32::from(x) << 16)));
    row(map("transposed f32 to bf16", rows(ragged), columns(ragged), |x: f32| (x.to_bits() >> 16) as u16));
    row(map("transposed f32, scaled", rows(small), columns(small), |x: f32| x * 0.5));
    row(map("transposed f32 to f64", rows(ragged), columns(ragged), |x: f32| f64::from(x)));
    row(map("transposed f64 to f32", rows(square), columns(square), |x: f64| x as f32));
    row(map("transposed u64 to u8", rows(small), columns(small), |x: u64| x as u8));

    images([1080, 1920, 3].map(&mut *resize), row);
    let batch = [8, 56, 56, 64].map(&mut *resize);
    let (nchw, nhwc) = (form(batch, &[0, 3, 1, 2]), form(batch, &[0, 1, 2, 3]));
    row(map2("NHWC to NCHW, bias and ReLU", nchw, nhwc, form(batch, &[3]), |x: f32, bias: f32| (x - bias).max(0.0)));

    row(map2("A + Bᵀ", rows(square), rows(square), columns(square), |a: f32, b: f32| a + b));
    row(map2("Aᵀ + Bᵀ, f64", rows(small), columns(small), columns(small), |a: f64, b: f64| a + b));
    row(map3("A · Bᵀ + C", rows(ragged), rows(ragged), columns(ragged), rows(ragged), |a: f32, b: f32, c: f32| {
        a * b + c
    }));
    row(map2("a broadcast row", rows(ragged), rows(ragged), form(ragged, &[1]), |a: f32, b: f32| a + b));
    row(map2("a broadcast column", rows(ragged), rows(ragged), form(ragged, &[0]), |a: f32, b: f32| a * b));
    row(pad("padding channels to nChw16c", [8, 90, 56 * 56].map(&mut *resize)));

    row(sum("sum of all", [1, 4_000_000, 1].map(&mut *resize)));
    row(sum("sum of each row", [2000, 2000, 1].map(&mut *resize)));
    row(sum("sum of each column", [1, 2000, 2000].map(&mut *resize)));
    row(sum("sum along a middle mode", [64, 300, 200].map(&mut *resize)));
    row(sum("sum of each channel", [1, 1080 * 1920, 3].map(&mut *resize)));
    row(sum("sum of each pixel", [1080 * 1920, 3, 1].map(&mut *resize)));
    row(reduce("maximum of each row", [4096, 1000, 1].map(&mut *resize), |x: f32| x, f32::max));
    row(reduce("maximum of each column", [1, 4096, 1000].map(&mut *resize), |x: f32| x, f32::max));
    row(reduce("u8 columns to u32 sums", [1, 2160, 3840].map(&mut *resize), |x: u8| u32::from(x), |a, b| a + b));
}

/// Maps of three channels. ndarray is fastest on those if a whole pixel is its element.
fn images(image: [usize; 3], row: &mut dyn FnMut(Option<Outcome>)) {
    let (pixels, planes, channel) = (form(image, &[0, 1, 2]), form(image, &[2, 0, 1]), form(image, &[2]));
    let area = image[0] * image[1];

    let normalise = |x: u8, mean: f32, scale: f32| (f32::from(x) - mean) * scale;
    let by_pixels = |out: &mut [f32], src: &[u8], mean: &[f32], scale: &[f32]| {
        let [r, g, b] = out.get_disjoint_mut([0..area, area..2 * area, 2 * area..3 * area]).unwrap();
        let (mean, scale) = (rgb(mean)[0], rgb(scale)[0]);
        Zip::from(r).and(g).and(b).and(rgb(src)).for_each(move |r, g, b, from| {
            [*r, *g, *b] = from_fn(|k| normalise(from[k], mean[k], scale[k]));
        });
    };
    row(map3_or("pixels to normalised planes", planes, pixels, channel, channel, normalise, Some(&by_pixels)));

    // Adding 2²³ leaves the rounded number in the lowest bits. `as u8` does not vectorise.
    let quantise = |x: f32| ((x * 255.0).clamp(0.0, 255.0) + 8_388_608.0).to_bits() as u8;
    let by_pixels = |out: &mut [u8], src: &[f32]| {
        let [r, g, b] = from_fn(|k| &src[k * area..][..area]);
        Zip::from(rgb_mut(out)).and(r).and(g).and(b).for_each(|to, &r, &g, &b| *to = [r, g, b].map(quantise));
    };
    row(map_or("planes to pixels", pixels, planes, quantise, Some(&by_pixels)));

    let times = |x: f32, factor: f32| x * factor;
    let by_pixels = |out: &mut [f32], src: &[f32], gains: &[f32]| {
        let gains = rgb(gains)[0];
        Zip::from(rgb_mut(out)).and(rgb(src)).for_each(move |to, from| *to = from_fn(|k| from[k] * gains[k]));
    };
    row(map2_or("a gain for each channel", pixels, pixels, channel, times, Some(&by_pixels)));

    let by_pixels = |out: &mut [f32], src: &[f32], mask: &[f32]| {
        Zip::from(rgb_mut(out)).and(rgb(src)).and(mask).for_each(|to, from, &mask| *to = from.map(|x| x * mask));
    };
    row(map2_or("pixels times a mask", pixels, pixels, form(image, &[0, 1]), times, Some(&by_pixels)));
}

fn rgb<T>(channels: &[T]) -> &[[T; 3]] {
    channels.as_chunks().0
}

fn rgb_mut<T>(channels: &mut [T]) -> &mut [[T; 3]] {
    channels.as_chunks_mut().0
}

/// NCHW to blocks of 16 channels, with the last block filled up with zeros.
fn pad(name: &str, extents @ [images, channels, pixels]: [usize; 3]) -> Option<Outcome> {
    selected(name).then(|| {
        let (src, blocks) = (form(extents, &[0, 1, 2]), channels.div_ceil(16));
        let (data, dst) = (&src.data::<f32>(), form([images, blocks, pixels, 16], &[0, 1, 2, 3]));
        let with_ndarray = |out: &mut [f32]| {
            let (src, mut dst) = (src.array(data), dst.array_mut(out));
            for (block, some) in src.axis_chunks_iter(ndarray::Axis(1), 16).enumerate() {
                let count = some.dim().1;
                dst.slice_mut(s![.., block, .., ..count]).assign(&some.permuted_axes([0, 2, 1]));
                dst.slice_mut(s![.., block, .., count..]).fill(0.0);
            }
        };
        let blocked = Layout::new((images, (16, blocks), pixels), (dst.strides[0], (1, dst.strides[1]), 16));
        against_memcpy(name, dst.span(), src.bytes::<f32>() + dst.bytes::<f32>(), with_ndarray)
            .contender("strida", |out| ViewMut::new(out, blocked).unwrap().copy_padded(src.view(data), 0.0))
            .contender("ndarray", with_ndarray)
            .run()
    })
}

/// Jobs of rank 3 whose shapes and orders are all drawn.
pub fn drawn(row: &mut dyn FnMut(Option<Outcome>)) {
    draw("drawn", |extent| extent.round() as usize, row);
}

/// The same with each extent rounded to a power of two, where rows collide in the caches.
pub fn drawn_powers_of_two(row: &mut dyn FnMut(Option<Outcome>)) {
    draw("powers of two", |extent| 1 << extent.log2().round() as u32, row);
}

fn draw(label: &str, round: fn(f64) -> usize, row: &mut dyn FnMut(Option<Outcome>)) {
    let mut random = seeded();
    for case in 0..20 {
        let len = 300_000.0 * 20_f64.powf(random.fraction());
        let weights = [(); 3].map(|()| 0.1 + random.fraction());
        let extents = weights.map(|weight| round(len.powf(weight / weights.iter().sum::<f64>())));
        let [a, b] = [(); 2].map(|()| {
            let mut order = [0, 1, 2];
            order.sort_by_cached_key(|_| random.bits());
            order
        });
        let (dst, from, name) = (form(extents, &[0, 1, 2]), form(extents, &a), format!("{label} {extents:?}"));
        row(match case % 5 {
            0 => map(&format!("{name}, u8 {a:?} to f32"), dst, from, |x: u8| f32::from(x) * 0.5),
            1 => map(&format!("{name}, f64 {a:?} to f32"), dst, from, |x: f64| x as f32),
            2 => map2(&format!("{name}, f32 {a:?} + {b:?}"), dst, from, form(extents, &b), |x: f32, y: f32| x + y),
            3 => map2(
                &format!("{name}, i16 {a:?} · {:?}", &b[..1]),
                dst,
                from,
                form(extents, &b[..1]),
                |x: i16, y: i16| x * y,
            ),
            _ => sum(&format!("{name}, sum"), extents),
        });
    }
}

/// Jobs from main memory whose runs are too short, or too many, for a processor to prefetch by itself.
pub fn batches(row: &mut dyn FnMut(Option<Outcome>)) {
    let (heads, in_order) = ([48, 197, 12, 64], [0, 1, 2, 3]);
    row(map("a batch of tokens to heads, scaled", form(heads, &[0, 2, 1, 3]), form(heads, &in_order), |x: f32| {
        x * 0.125
    }));
    let (photo, to_byte) = ([2160, 1920, 3], |x: u32| (x >> 4) as u8);
    row(map("transposed pixels, u32 to u8", form(photo, &[1, 0, 2]), form(photo, &[0, 1, 2]), to_byte));
    let planes = [300, 150, 170];
    let (turned, gains) = (form(planes, &[0, 2, 1]), form(planes, &[0]));
    let name = "a batch of transposes, with a gain for each";
    row(map2(name, turned, form(planes, &[0, 1, 2]), gains, |x: f32, gain: f32| x * gain));
    row(sum("a batch of column sums, 100×96", [1400, 100, 96]));
    row(sum("a batch of column sums, 25×320", [1700, 25, 320]));
}

/// The time for each byte should stay flat. At each size, a row is whole cache lines.
pub fn growing(row: &mut dyn FnMut(Option<Outcome>)) {
    for (megabytes, side) in [(16, 2000), (50, 3536), (160, 6320)] {
        let extents = [side, side];
        let name = format!("growing A + Bᵀ, {megabytes} MB each");
        row(map2(&name, rows(extents), rows(extents), columns(extents), |a: f32, b: f32| a + b));
    }
}
