//! A tile, the unit of work of a transposing copy, and the scalar kernel that copies one.

use super::dim::{Dim, Pointers, Side};
use super::element::{Class, MAX_BAND, for_size};
use super::spacing::{Even, Listed};

/// A small matrix to transpose: element `i` of source row `j` becomes element `j` of destination
/// row `i`.
///
/// Rows are found through tables, so that a tile can span several short loops of any sign.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub at: Pointers,
    /// Bytes in an element.
    pub size: usize,
    /// Where each source row starts, from `at.src`.
    pub src_rows: &'a [isize],
    /// Where each destination row starts, from `at.dst`.
    pub dst_rows: &'a [isize],
    /// Bytes from one source row to the next, if that is constant and the first is at `at.src`.
    pub src_pitch: Option<isize>,
    /// The same for the destination.
    pub dst_pitch: Option<isize>,
    /// Bytes from one element of a source row to the next.
    pub src_step: isize,
    /// Bytes from one element of a destination row to the next.
    pub dst_step: isize,
    /// The side whose rows the kernel's inner loop should run along.
    pub sweep: Side,
    /// How many elements the kernel runs along some rows before it takes the next rows. Each element is in
    /// another row of the other side, whose half-used cache line must survive until the kernel comes back.
    pub sweep_length: usize,
    /// Whether a sweep along the source's rows should prefetch their next stretch, which may lie outside the tile.
    /// Only kernels with loops for evenly spaced rows do.
    pub prefetches: bool,
}

impl<'a> Tile<'a> {
    /// The same tile, with its destination moved to a buffer. `rows` has enough multiples of `pitch`.
    #[inline]
    pub fn redirected(&self, buffer: *mut u8, rows: &'a [isize], pitch: usize) -> Self {
        let (at, dst_rows) = (Pointers { dst: buffer, ..self.at }, &rows[..self.dst_rows.len()]);
        Self { at, dst_rows, dst_pitch: Some(pitch as isize), ..*self }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn listed_src(&self) -> Listed<'_> {
        Listed(self.at.src.cast_mut(), self.src_rows)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn listed_dst(&self) -> Listed<'_> {
        Listed(self.at.dst, self.dst_rows)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn even_src(&self) -> Option<Even> {
        Some(Even { first: self.at.src.cast_mut(), pitch: self.src_pitch?, count: self.src_rows.len() })
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn even_dst(&self) -> Option<Even> {
        Some(Even { first: self.at.dst, pitch: self.dst_pitch?, count: self.dst_rows.len() })
    }
}

/// A function that copies tiles, and the smallest tile that it takes.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// # Safety
    ///
    /// The tile is a valid copy, has the element size and the steps that the kernel was chosen for,
    /// and has at least `src_rows` and `dst_rows` rows. The processor has the kernel's
    /// instructions, as it does for any that a back end returns. Only with [`follows_pitches`](Self::follows_pitches)
    /// may the tables disagree with the pitches.
    pub copy: unsafe fn(&Tile),
    /// Like `copy`, for a tile at each step of a loop. It is present where that is faster than a call for each.
    pub copy_batch: Option<unsafe fn(&Tile, Dim)>,
    pub src_rows: usize,
    pub dst_rows: usize,
    /// Whether `copy` takes nothing from a tile's tables but their lengths, if it has both pitches. `copy_batch` always reads them.
    pub follows_pitches: bool,
}

impl Kernel {
    pub const fn new(copy: unsafe fn(&Tile), src_rows: usize, dst_rows: usize) -> Self {
        Self { copy, copy_batch: None, src_rows, dst_rows, follows_pitches: false }
    }

    /// The kernel that takes any tile of this element size.
    pub fn scalar(size: usize) -> Self {
        Self::new(for_size!(copy_elements, size), 1, 1)
    }

    pub fn fits(&self, src_rows: usize, dst_rows: usize) -> bool {
        self.src_rows <= src_rows && self.dst_rows <= dst_rows
    }
}

/// # Safety
///
/// The tile is a valid copy, and its element size is in class `C`.
unsafe fn copy_elements<C: Class>(tile: &Tile) {
    // SAFETY: the caller promises a valid tile of class `C`, and either side's sweep covers just that tile.
    unsafe {
        match tile.sweep {
            Side::Src => sweep_bands::<C>(*tile, Side::Src),
            Side::Dst => sweep_bands::<C>(*tile, Side::Dst),
        }
    }
}

/// Copies a few of `side`'s rows at a time, from end to end.
///
/// # Safety
///
/// The tile is a valid copy, and its element size is in class `C`.
#[cfg_attr(optimised, inline(always))]
unsafe fn sweep_bands<C: Class>(tile: Tile, side: Side) {
    let (swept_rows, crossed_rows) = side.first((tile.src_rows, tile.dst_rows));
    let (swept_step, crossed_step) = side.first((tile.src_step, tile.dst_step));
    for start in (0..swept_rows.len()).step_by(C::BAND) {
        // A short last band repeats its last row.
        let (mut rows, mut across) = ([0; MAX_BAND], [0; MAX_BAND]);
        for k in 0..C::BAND {
            let index = (start + k).min(swept_rows.len() - 1);
            (rows[k], across[k]) = (swept_rows[index], index as isize * crossed_step);
        }
        let mut along = 0;
        for &crossed in crossed_rows {
            let (src, dst) = side.first((along, crossed));
            let at = tile.at.offset(dst, src);
            for k in 0..C::BAND {
                let (src, dst) = side.first((rows[k], across[k]));
                // SAFETY: this is an element of the tile.
                unsafe { C::copy(at.offset(dst, src), tile.size) };
            }
            along = along.wrapping_add(swept_step);
        }
    }
}
