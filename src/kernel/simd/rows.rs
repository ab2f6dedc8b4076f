//! Writing out evenly spaced rows, such as those of a staging buffer.

use super::cache::LINE;
use super::dim::Pointers;
use super::element::{Class, Exactly, UpToTwice};
use super::vector::{Vector, with_registers};

/// Rows to move to the destination.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// The base of `dst_rows`, and the first row in the source.
    pub at: Pointers,
    pub dst_rows: &'a [isize],
    /// Bytes from one row of the source to the next.
    pub pitch: isize,
    /// Bytes in a row.
    pub bytes: usize,
}

impl Rows<'_> {
    #[cfg_attr(optimised, inline(always))]
    pub fn iter(self) -> impl Iterator<Item = Pointers> {
        self.dst_rows.iter().enumerate().map(move |(index, &row)| self.at.offset(row, index as isize * self.pitch))
    }
}

/// A back end's `write_rows`. It copies short rows without the cost of a call to `memcpy` for each.
///
/// # Safety
///
/// The copy of each row is valid, and the processor has `V`'s instruction set.
pub unsafe fn write_in<V: Vector>(&rows: &Rows) {
    // SAFETY: the lines and the rest add up to a row.
    unsafe {
        with_registers!(V, {
            for row in rows.iter() {
                let mut done = 0;
                while done + LINE <= rows.bytes {
                    copy_line::<V>(row.offset(done as isize, done as isize));
                    done += LINE;
                }
                copy_part_of_line(row.offset(done as isize, done as isize), rows.bytes - done);
            }
        });
    }
}

/// # Safety
///
/// The copy of a line's worth of bytes is valid, and the processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn copy_line<V: Vector>(at: Pointers) {
    for part in 0..LINE / V::BYTES {
        // SAFETY: this is a part of those bytes.
        unsafe { V::load(at.src.add(part * V::BYTES)).store(at.dst.add(part * V::BYTES)) }
    }
}

/// # Safety
///
/// The copy of `bytes` bytes, at most a line, is valid.
#[cfg_attr(optimised, inline(always))]
pub unsafe fn copy_part_of_line(at: Pointers, bytes: usize) {
    // SAFETY: each arm's sizes are in its class.
    unsafe {
        match bytes {
            0 => {}
            64.. if LINE > 64 => UpToTwice::<64>::copy(at, bytes),
            32.. => UpToTwice::<32>::copy(at, bytes),
            16.. => UpToTwice::<16>::copy(at, bytes),
            8.. => UpToTwice::<8>::copy(at, bytes),
            4.. => UpToTwice::<4>::copy(at, bytes),
            2.. => UpToTwice::<2>::copy(at, bytes),
            1 => Exactly::<1>::copy(at, bytes),
        }
    }
}
