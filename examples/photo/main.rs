//! Normalises a picture, splits it into colour planes, transposes each, and re-tiles it into 8×8 blocks.
//!
//! `cargo run --release --example photo [-- PICTURE.png|.jpg]`

#![deny(unsafe_code)]

mod picture;
mod report;

use ndarray::{ArrayView3, ArrayViewMut3, ArrayViewMut5, Zip, s};
use picture::Picture;
use report::step;
use std::error::Error;
use std::io::{Write, stdout};
use std::process::ExitCode;
use strida::prelude::*;

const BLOCK: usize = 8;

/// ImageNet's statistics for each colour.
const MEAN: [f32; 3] = [123.7, 116.3, 103.5];
const SCALE: [f32; 3] = [1.0 / 58.4, 1.0 / 57.1, 1.0 / 57.4];

fn main() -> ExitCode {
    picture::main(run)
}

fn run(picture: &Picture) -> Result<(), Box<dyn Error>> {
    let (h, w, rgb) = (picture.height, picture.width, picture.rgb.as_slice());
    writeln!(stdout(), "{w}×{h} pixels. Every layout has the modes (row, column, colour).")?;

    let pixels = View::new(rgb, row_major(shape!(h, w, 3)))?;
    writeln!(stdout(), "\npixels      {}", pixels.layout())?;

    let planar = ordered(pixels.shape(), shape!(1, 0, 2));
    writeln!(stdout(), "\nnormalised  {planar}, of f32")?;
    let by_colour = layout!((h, w, 3):(0, 0, 1));
    step(
        planar.cosize(),
        |k| (f32::from(rgb[k % (w * h) * 3 + k / (w * h)]) - MEAN[k / (w * h)]) * SCALE[k / (w * h)],
        |out| {
            let sources = (pixels, View::new(&MEAN, by_colour)?, View::new(&SCALE, by_colour)?);
            ViewMut::new(out, planar)?.map_from(sources, |(x, mean, scale)| (f32::from(x) - mean) * scale);
            Ok(())
        },
        |out| {
            let (pixels, mut planes) =
                (ArrayView3::from_shape((h, w, 3), rgb)?, ArrayViewMut3::from_shape((3, h, w), out)?);
            for (colour, plane) in planes.outer_iter_mut().enumerate() {
                let (mean, scale) = (MEAN[colour], SCALE[colour]);
                Zip::from(plane)
                    .and(pixels.slice(s![.., .., colour]))
                    .for_each(|to, &x| *to = (f32::from(x) - mean) * scale);
            }
            Ok(())
        },
    )?;

    writeln!(stdout(), "\nplanes      {planar}")?;
    let planes = step(
        planar.cosize(),
        |k| rgb[k % (w * h) * 3 + k / (w * h)],
        |out| {
            ViewMut::new(out, planar)?.copy_from(pixels);
            Ok(())
        },
        |out| {
            let pixels = ArrayView3::from_shape((h, w, 3), rgb)?;
            ArrayViewMut3::from_shape((3, h, w), out)?.assign(&pixels.permuted_axes([2, 0, 1]));
            Ok(())
        },
    )?;

    let by_columns = col_major(pixels.shape());
    writeln!(stdout(), "\ntransposed  {by_columns}")?;
    let transposed = step(
        by_columns.cosize(),
        |k| planes[k / (w * h) * w * h + k % h * w + k / h % w],
        |out| {
            ViewMut::new(out, by_columns)?.copy_from(View::new(&planes, planar)?);
            Ok(())
        },
        |out| {
            let planes = ArrayView3::from_shape((3, h, w), &planes)?;
            ArrayViewMut3::from_shape((3, w, h), out)?.assign(&planes.permuted_axes([0, 2, 1]));
            Ok(())
        },
    )?;

    retile(&transposed, w, h)
}

/// Cuts three row-major planes of `h` rows and `w` columns into blocks, padded with black.
fn retile(data: &[u8], h: usize, w: usize) -> Result<(), Box<dyn Error>> {
    let block = shape!({ BLOCK }, { BLOCK });
    let planes = View::new(data, ordered(shape!(h, w, 3), shape!(1, 0, 2)))?;
    let grid = ceil_div(planes.shape(), block);
    let blocked = row_major(block).blocked_product(ordered(grid, shape!(1, 0, 2)));
    writeln!(stdout(), "\nblocks      {blocked}, of the transposed picture")?;

    let (down, across, _) = grid;
    let whole = (h - h % BLOCK, w - w % BLOCK);
    let by_loop = |k: usize| {
        let (inside, number) = (k % (BLOCK * BLOCK), k / (BLOCK * BLOCK));
        let (row, column) = (number / across % down * BLOCK + inside / BLOCK, number % across * BLOCK + inside % BLOCK);
        if row < h && column < w { data[(number / (across * down) * h + row) * w + column] } else { 0 }
    };
    let by_strida = |out: &mut [u8]| {
        let mut blocks = ViewMut::new(out, blocked)?;
        // One copy moves every whole block, and then only the ragged edges are left.
        blocks.view_mut().compose((whole.0, whole.1, ..)).copy_from(planes.compose((whole.0, whole.1, ..)));
        for (top, left) in [(whole.0, 0), (0, whole.1)] {
            for tile in planes.slice((top.., left.., ..)).tiles(block) {
                let (row, column, colour) = tile.start();
                blocks.tile_mut(block, ((top + row) / BLOCK, (left + column) / BLOCK, colour)).copy_padded(tile, 0);
            }
        }
        Ok(())
    };
    let by_ndarray = |out: &mut [u8]| {
        let planes = ArrayView3::from_shape((3, h, w), data)?;
        let mut blocks = ArrayViewMut5::from_shape((3, down, across, BLOCK, BLOCK), out)?;
        // The same plan: one assignment for every whole block, and then the ragged edges.
        let (rows, columns) = (h / BLOCK, w / BLOCK);
        let inside = planes.slice(s![.., ..whole.0, ..whole.1]);
        let inside = inside.to_shape((3, rows, BLOCK, columns, BLOCK))?;
        blocks.slice_mut(s![.., ..rows, ..columns, .., ..]).assign(&inside.permuted_axes([0, 1, 3, 2, 4]));
        let bottom = ndarray::indices((3, down - rows, across)).into_iter().map(|(c, i, j)| (c, rows + i, j));
        let right = ndarray::indices((3, rows, across - columns)).into_iter().map(|(c, i, j)| (c, i, columns + j));
        for (colour, i, j) in bottom.chain(right) {
            let tile = planes.slice(s![colour, i * BLOCK..h.min((i + 1) * BLOCK), j * BLOCK..w.min((j + 1) * BLOCK)]);
            blocks.slice_mut(s![colour, i, j, ..tile.nrows(), ..tile.ncols()]).assign(&tile);
        }
        Ok(())
    };
    step(blocked.cosize(), by_loop, by_strida, by_ndarray).map(drop)
}
