//! A blocked box blur of an RGB image of odd size, on two threads.
//!
//! `cargo run --release --example blur`

use strida::prelude::*;

/// Rows may be padded, so a crop of an image is one too.
type Image = Layout![(usize, usize, 3):(usize, 3, 1)];

/// The side of the box. The result is `BOX - 1` shorter and narrower than the source.
const BOX: usize = 5;
const AREA: u16 = (BOX * BOX) as u16;
const TILE: usize = 32;

/// Sums one shifted window of the source for each place in the box, a tile at a time.
fn blur(source: View<u8, Image>, mut result: ViewMut<u8, Image>) {
    let tile_shape = shape!({ TILE }, { TILE }, 3);
    for mut tile in result.tiles_mut(tile_shape) {
        let ((top, left, _), (height, width, _)) = (tile.start(), tile.shape());
        let halo = source.slice((top.., left.., ..));
        let mut scratch = Tensor::<u16, _>::new(row_major(tile_shape));
        let mut sums = scratch.slice_mut((..height, ..width, ..));
        for (down, across) in identity((BOX, BOX)).iter() {
            let window = halo.slice((down.., across.., ..)).slice((..height, ..width, ..));
            sums.zip_with(window, |sum, &value| *sum += u16::from(value));
        }
        tile.zip_with(&sums, |value, sum| *value = (sum / AREA) as u8);
    }
}

fn blur_on_two_threads(source: View<u8, Image>, result: ViewMut<u8, Image>) {
    let half = result.shape().0 / 2;
    let (top, bottom) = result.split_at::<0>(half);
    std::thread::scope(|scope| {
        scope.spawn(|| blur(source, top));
        blur(source.narrow::<0>(half..), bottom);
    });
}

fn main() -> Result<(), Error> {
    let (h, w) = (101, 143);
    let pixels: Vec<_> = (0..h * w * 3).map(|k| (k * k % 251) as u8).collect();
    let source = View::new(&pixels, row_major(shape!(h, w, 3)))?;
    let mut result = HeapTensor::new(row_major(shape!(h - (BOX - 1), w - (BOX - 1), 3)));
    blur_on_two_threads(source, result.view_mut());

    for (y, x, channel) in identity(result.shape()).iter() {
        let rows = pixels.chunks(w * 3).skip(y).take(BOX);
        let sum: u16 = rows.flat_map(|row| (x..x + BOX).map(move |x| u16::from(row[x * 3 + channel]))).sum();
        assert_eq!(u16::from(result[(y, x, channel)]), sum / AREA);
    }
    println!("the blur of a {w}×{h} image agrees with a plain loop");
    Ok(())
}

#[test]
fn agrees_with_a_plain_loop() -> Result<(), Error> {
    main()
}
