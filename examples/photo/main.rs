//! Splits a picture into colour planes, transposes each, and re-tiles it into 8×8 blocks.
//!
//! `cargo run --release --example photo [-- PICTURE.png|.jpg]`

#![deny(unsafe_code)]

mod report;

use image::{ImageReader, Rgb, RgbImage};
use ndarray::{ArrayView3, ArrayViewMut3, ArrayViewMut5, s};
use report::step;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use strida::prelude::*;

const BLOCK: usize = 8;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let picture = match arguments.as_slice() {
        [] => Ok(draw()),
        [path] => read(path.as_ref()).map_err(|error| format!("cannot read {}: {error}", path.display())),
        _ => Err("expected one PNG or JPEG file, or none".to_owned()),
    };
    match picture.and_then(|picture| run(&picture).map_err(|error| error.to_string())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {}", message.trim_end());
            ExitCode::FAILURE
        }
    }
}

fn read(path: &Path) -> Result<RgbImage, Box<dyn Error>> {
    Ok(ImageReader::open(path)?.with_guessed_format()?.decode()?.into_rgb8())
}

fn draw() -> RgbImage {
    RgbImage::from_fn(1920, 1080, |x, y| Rgb([x as u8, y as u8, (x * y / 64) as u8]))
}

fn run(picture: &RgbImage) -> Result<(), Box<dyn Error>> {
    let (h, w) = (picture.height() as usize, picture.width() as usize);
    println!("{w}×{h} pixels. Every layout has the modes (row, column, colour).");

    let pixels = View::new(picture, row_major(shape!(h, w, 3)))?;
    println!("\npixels      {}", pixels.layout());

    let planar = ordered(pixels.shape(), shape!(1, 0, 2));
    println!("\nplanes      {planar}");
    let planes = step(
        planar.cosize(),
        |k| picture[((k % w) as u32, (k / w % h) as u32)][k / (w * h)],
        |out| {
            ViewMut::new(out, planar)?.copy_from(pixels);
            Ok(())
        },
        |out| {
            let pixels = ArrayView3::from_shape((h, w, 3), picture)?;
            ArrayViewMut3::from_shape((3, h, w), out)?.assign(&pixels.permuted_axes([2, 0, 1]));
            Ok(())
        },
    )?;

    let by_columns = col_major(pixels.shape());
    println!("\ntransposed  {by_columns}");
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
    println!("\nblocks      {blocked}, of the transposed picture");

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
        for (colour, i, j) in ndarray::indices((3, down, across)) {
            let tile = planes.slice(s![colour, i * BLOCK..h.min((i + 1) * BLOCK), j * BLOCK..w.min((j + 1) * BLOCK)]);
            blocks.slice_mut(s![colour, i, j, ..tile.nrows(), ..tile.ncols()]).assign(&tile);
        }
        Ok(())
    };
    step(blocked.cosize(), by_loop, by_strida, by_ndarray).map(drop)
}
