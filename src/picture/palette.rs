//! Colours. Every fill is opaque and light, so dark text reads on it whatever the page is.

use core::fmt;

#[derive(Clone, Copy, Debug)]
pub struct Colour([u8; 3]);

impl Colour {
    /// Text and heavy lines, on a fill.
    pub const INK: Self = Self::hex(0x1A1A1A);
    /// Text and lines on the page itself: it has a contrast above 4 with both white and black.
    pub const MARGIN: Self = Self::hex(0x7A7A7A);
    pub const BLANK: Self = Self::hex(0xFFFFFF);

    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// A colour for the `k`th tile, thread or bank.
    ///
    /// These are Paul Tol's "light" scheme, made for colour-blind readers. There are nine, so the
    /// neighbours in a row or a column of a power-of-two grid never match.
    pub fn distinct(k: usize) -> Self {
        const LIGHT: [u32; 9] =
            [0x77AADD, 0xEEDD88, 0xEE8866, 0x99DDFF, 0x44BB99, 0xFFAABB, 0xBBCC33, 0xDDDDDD, 0xAAAA00];
        Self::hex(LIGHT[k % LIGHT.len()])
    }

    /// A blue that darkens as `step` goes from 0 to `last`.
    pub fn shade(step: usize, last: usize) -> Self {
        let (Self(light), Self(dark)) = (Self::hex(0xF4F8FC), Self::hex(0x77AADD));
        let darken = |k: usize| u128::from(light[k] - dark[k]) * step as u128 / last.max(1) as u128;
        Self(core::array::from_fn(|k| light[k] - darken(k) as u8))
    }
}

/// Six hexadecimal digits.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|channel| write!(f, "{channel:02X}"))
    }
}
