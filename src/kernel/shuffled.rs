//! The strategy for short records that keep their order, or reverse it, while their own bytes
//! change places.
//!
//! RGB to BGR, grey to RGB, a mirrored row of pixels and a batch of tiny transposes are all of this
//! kind. One byte shuffle moves as many records as a vector holds.

use super::Axis;
use super::axes::{Nest, Pointers, walk};
use super::element::{Class, Exactly};
use super::machine::Machine;

/// Bytes in the vector that is shuffled.
pub(super) const VECTOR: usize = 16;

/// A shorter line would be spent mostly in its tail.
const MIN_LINE_BYTES: usize = 128;

/// Copies the vectors at each step of the axis. Byte `i` of a result is byte `order[i]` of its source.
pub(super) type ShuffleKernel = unsafe fn(Pointers, Axis, &[u8; VECTOR]);

/// A nest that repeats one line of records.
pub(super) struct Shuffled<'a> {
    /// The lowest byte of the first record, on both sides.
    at: Pointers,
    /// For each byte of a destination record, where it is in the source's.
    record: [u8; VECTOR],
    /// The records adjoin on both sides. The source's may run backwards.
    line: Axis,
    outer: &'a [Axis],
    kernel: ShuffleKernel,
}

impl<'a> Shuffled<'a> {
    pub fn find(nest: &'a Nest, machine: Machine) -> Option<Self> {
        let kernel = machine.simd?.shuffle_kernel()?;
        // A record takes the destination's leading axes, for as long as they have no gap and fit.
        let (mut bytes, mut inside) = (nest.size, 0);
        while let Some(axis) = nest.axes.get(inside).filter(|axis| axis.dst == bytes as isize) {
            if bytes * axis.extent > VECTOR {
                return Self::with_record(nest, inside, kernel);
            }
            (bytes, inside) = (bytes * axis.extent, inside + 1);
        }
        None
    }

    /// The plan whose records are the first `inside` axes, if the source has no gaps either.
    fn with_record(nest: &'a Nest, inside: usize, kernel: ShuffleKernel) -> Option<Self> {
        let (fields, [line, outer @ ..]) = nest.axes.split_at(inside) else { return None };
        let (dst_bytes, src_bytes) = (line.dst as usize, line.src.unsigned_abs());
        let is_short = (1..=VECTOR).contains(&src_bytes) && dst_bytes <= VECTOR;
        let span = nest.size + fields.iter().map(|axis| (axis.extent - 1) * axis.src.unsigned_abs()).sum::<usize>();
        if !is_short || span != src_bytes || line.extent * dst_bytes < MIN_LINE_BYTES {
            return None;
        }
        let lowest: isize = fields.iter().map(|axis| (axis.extent as isize - 1) * axis.src.min(0)).sum();
        let (mut record, mut read) = ([0; VECTOR], 0_u32);
        for (byte, place) in record[..dst_bytes].iter_mut().enumerate() {
            let from_field = |axis: &Axis| (byte / axis.dst as usize % axis.extent) as isize * axis.src;
            *place = (fields.iter().map(from_field).sum::<isize>() - lowest) as u8 + (byte % nest.size) as u8;
            read |= 1 << *place;
        }
        let at = nest.at.offset(0, lowest);
        (read.count_ones() as usize == src_bytes).then_some(Self { at, record, line: *line, outer, kernel })
    }

    /// # Safety
    ///
    /// The nest is a valid copy, and the processor is as `find` was told.
    pub unsafe fn copy(&self) {
        let Self { record, line, .. } = *self;
        let (dst_bytes, src_bytes) = (line.dst as usize, line.src.unsigned_abs());
        let per_vector = VECTOR / dst_bytes.max(src_bytes);
        // Backwards, a vector ends where its first record does, so it too runs into later records.
        let before = if line.src < 0 { (VECTOR - src_bytes) as isize } else { 0 };
        let mut order = [0; VECTOR];
        for (byte, place) in order[..per_vector * dst_bytes].iter_mut().enumerate() {
            *place = (before + (byte / dst_bytes) as isize * line.src) as u8 + record[byte % dst_bytes];
        }
        // A vector starts only where this many records are left, and so stays inside the line.
        let reach = VECTOR.div_ceil(dst_bytes.min(src_bytes));
        let extent = line.extent.checked_sub(reach).map_or(0, |spare| spare / per_vector + 1);
        let vectors = Axis { extent, src: line.src * per_vector as isize, dst: line.dst * per_vector as isize };

        walk(self.at, self.outer, &mut |at| {
            // SAFETY: each vector lies within the line on both sides. What it spoils past its own
            // records is written afterwards.
            unsafe { (self.kernel)(at.offset(0, -before), vectors, &order) };
            for step in extent * per_vector..line.extent {
                for (byte, &place) in record[..dst_bytes].iter().enumerate() {
                    // SAFETY: this is one byte of one record.
                    unsafe { Exactly::<1>::copy(at.along(&line, step).offset(byte as isize, place.into()), 1) };
                }
            }
        });
    }
}
