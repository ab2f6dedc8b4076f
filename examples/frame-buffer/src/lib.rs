//! A frame buffer for a 320×240 display of RGB565 pixels, and the DMA descriptor that sends a part of it.
//!
//! Every layout is static, so a view is one pointer, and a wrong size does not compile.
#![no_std]

use strida::prelude::*;
use strida::verify;

/// Rows of pixels, as the program draws them.
pub type Rows = Layout![(240, 320):(320, 1)];
/// Columns of pixels, as a display that is mounted sideways takes them.
pub type Columns = Layout![(240, 320):(1, 240)];

/// A frame to start from, which stays in flash.
pub static BLANK: Tensor<u16, Rows> = Tensor::filled(Rows::CONSTANT, 0xffff);

const LETTER: [u8; 16] = [1, 1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
type Cell = Layout![(4, 4):(4, 1)];
static GLYPH: View<u8, Cell> = View::from_array(&LETTER, Cell::CONSTANT);

/// Draws the glyph in the cell at this row and column.
pub fn draw(frame: &mut Tensor<u16, Rows>, cell: (usize, usize), ink: u16) {
    frame.tile_mut(shape!(4, 4), cell).zip_with(GLYPH, |pixel, &bit| *pixel = if bit == 1 { ink } else { *pixel });
}

/// Turns the frame for the display.
#[unsafe(no_mangle)]
pub fn frame_copy(display: &mut Tensor<u16, Columns>, frame: &Tensor<u16, Rows>) {
    display.copy_from(frame);
}

/// The same, at half the brightness and with the high byte first.
#[unsafe(no_mangle)]
pub fn frame_map(display: &mut Tensor<u16, Columns>, frame: &Tensor<u16, Rows>) {
    display.map_from(frame, |pixel| (pixel >> 1 & 0x7bef).to_be());
}

/// A transfer of `lines` runs of `bytes`, each `pitch` bytes after the one before.
#[derive(Debug, PartialEq)]
pub struct Descriptor {
    pub bytes: usize,
    pub lines: usize,
    pub pitch: isize,
}

impl Descriptor {
    /// The transfer of a window, whose first mode runs along a line. Each caller's layout is
    /// checked when the program is built.
    pub const fn of<T, L: StaticLayout>(_window: L) -> Self {
        const { verify::vectorizable::<L>(4 / size_of::<T>()).expect("DMA moves whole words") };
        let &[(pixels, 1), (lines, pitch)] = L::LEAVES else { panic!("a window is lines of neighbouring pixels") };
        Self { bytes: pixels * size_of::<T>(), lines, pitch: pitch * size_of::<T>() as isize }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawn_pixel_reaches_the_display() {
        let (mut frame, mut display) = (BLANK.clone(), Tensor::new(Columns::CONSTANT));
        draw(&mut frame, (2, 5), 0x001f);
        frame_copy(&mut display, &frame);
        assert_eq!(display.as_slice().unwrap()[21 * 240 + 7..][..5], [0xffff, 0x001f, 0x001f, 0x001f, 0xffff]);
        frame_map(&mut display, &frame);
        assert_eq!(display[(8, 21)], 0x000f_u16.to_be());
    }

    #[test]
    fn a_descriptor_is_a_constant() {
        const WINDOW: Descriptor = Descriptor::of::<u16, _>(layout!((64, 16):(1, 320)));
        assert_eq!(WINDOW, Descriptor { bytes: 128, lines: 16, pitch: 640 });
    }
}
