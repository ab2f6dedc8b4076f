//! Writing rows past the caches, which saves reading each line of the destination before it is overwritten.
//!
//! Only whole lines can be streamed, and a store to a part of one waits for main memory. So where a piece of a row ends
//! inside a line, those bytes are held back as a [`Tail`]. If the row's next piece follows, the line goes out whole.

use core::mem::MaybeUninit;
use core::ptr;

use super::cache::LINE;
use super::dim::Pointers;
use super::lookahead::Lookahead;
use super::prefetch::prefetch;
use super::rows::{Rows, copy_line, copy_part_of_line};
use super::vector::{Vector, with_registers};

/// A register that can be stored past the caches. The conditions of [`Vector`] apply.
pub trait Streams: Vector {
    /// Copies to a whole cache line, without reading or caching that.
    unsafe fn stream_line(at: Pointers);

    /// Orders the streamed stores before all later ones, as other threads expect.
    fn fence();
}

/// The functions with which a back end streams.
#[derive(Clone, Copy)]
pub struct StreamKernel {
    write: unsafe fn(&Rows, &mut [Tail], &mut Lookahead),
    write_run: unsafe fn(Pointers, usize, isize),
    fence: fn(),
}

/// # Safety
///
/// The processor has `V`'s instruction set.
pub unsafe fn kernel<V: Streams>() -> StreamKernel {
    StreamKernel {
        // SAFETY: a `Streamer` passes on its caller's promises, and the processor has `V`.
        write: |rows, tails, ahead| unsafe { with_registers!(V, write::<V>(*rows, tails, ahead)) },
        // SAFETY: the method of that name passes on its caller's promises, and the processor has `V`.
        write_run: |at, bytes, lead| unsafe { with_registers!(V, write_run::<V>(at, bytes, lead)) },
        fence: V::fence,
    }
}

impl StreamKernel {
    /// Copies a run straight from its source, and prefetches `lead` bytes from each line of that.
    ///
    /// # Safety
    ///
    /// The copy of so many bytes is valid, and they fill a line. A [`fence`](Self::fence) follows before they are used.
    pub unsafe fn write_run(self, at: Pointers, bytes: usize, lead: isize) {
        // SAFETY: these are the caller's promises.
        unsafe { (self.write_run)(at, bytes, lead) }
    }

    /// As [`Streams::fence`].
    pub fn fence(self) {
        (self.fence)();
    }
}

/// Bytes that are yet to be written: those from the start of a line up to `end`.
#[derive(Clone, Copy)]
pub struct Tail {
    /// They are the last of these.
    bytes: [MaybeUninit<u8>; LINE],
    end: *mut u8,
}

impl Tail {
    pub const NONE: Self = Self { bytes: [MaybeUninit::uninit(); LINE], end: ptr::null_mut() };

    /// # Safety
    ///
    /// The bytes may still be written.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn flush(&mut self) {
        let len = self.end.addr() % LINE;
        let at = Pointers { dst: self.end.wrapping_sub(len), src: self.bytes[LINE - len..].as_ptr().cast() };
        // SAFETY: the caller vouches for the destination, and there are `len` bytes to read.
        unsafe { copy_part_of_line(at, len) };
        self.end = ptr::null_mut();
    }
}

/// Streams one destination. Dropping it completes the writes, also when a closure panics.
pub struct Streamer<'a> {
    kernel: StreamKernel,
    tails: &'a mut [Tail],
}

impl<'a> Streamer<'a> {
    /// Has as many slots as there are `tails`.
    pub fn new(kernel: StreamKernel, tails: &'a mut [Tail]) -> Self {
        Self { kernel, tails }
    }

    /// Writes pieces of rows while `ahead` keeps pace. Each takes one slot, from `first_slot` on, or from an earlier one
    /// if too few follow that. There must be enough in all. It is fastest if each piece continues the last one in its
    /// slot, and right in any case.
    ///
    /// # Safety
    ///
    /// The copy of each piece is valid, and the `LINE` bytes before each in the buffer may be overwritten. Until the
    /// streamer is dropped, the destination stays valid and is not read, and no byte of it gets two different values.
    #[inline]
    pub unsafe fn write(&mut self, rows: &Rows, first_slot: usize, ahead: &mut Lookahead) {
        let count = rows.dst_rows.len();
        let first_slot = first_slot.min(self.tails.len() - count);
        // SAFETY: the caller vouches for the pieces, and there is a tail for each.
        unsafe { (self.kernel.write)(rows, &mut self.tails[first_slot..][..count], ahead) }
    }
}

impl Drop for Streamer<'_> {
    fn drop(&mut self) {
        // SAFETY: only `write` makes a tail, and its caller keeps the destination valid until now.
        self.tails.iter_mut().for_each(|tail| unsafe { tail.flush() });
        self.kernel.fence();
    }
}

/// # Safety
///
/// That of [`StreamKernel::write_run`]. The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn write_run<V: Streams>(at: Pointers, bytes: usize, lead: isize) {
    let (from, mut done) = (|done: usize| at.offset(done as isize, done as isize), at.dst.addr().wrapping_neg() % LINE);
    // SAFETY: the head, the whole lines and the tail make up the run. Those lines are aligned.
    unsafe {
        copy_part_of_line(at, done);
        while done + LINE <= bytes {
            prefetch(from(done).src.wrapping_offset(lead));
            V::stream_line(from(done));
            done += LINE;
        }
        copy_part_of_line(from(done), bytes - done);
    }
}

/// # Safety
///
/// That of [`Streamer::write`], with a tail for each row. The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn write<V: Streams>(rows: Rows, tails: &mut [Tail], shared_ahead: &mut Lookahead) {
    // A local copy stays in registers.
    let mut ahead = *shared_ahead;
    let all_bits = rows.dst_rows.iter().fold(rows.at.dst.addr() | rows.bytes, |bits, &row| bits | row as usize);
    // SAFETY: the caller vouches for the pieces, and in the first case each is whole lines.
    unsafe {
        if all_bits.is_multiple_of(LINE) {
            for row in rows.iter() {
                stream_lines::<V>(row, rows.bytes / LINE, &mut ahead);
            }
        } else {
            write_with_tails::<V>(rows, tails, &mut ahead);
        }
    }
    *shared_ahead = ahead;
}

/// # Safety
///
/// That of [`write()`].
#[cfg_attr(optimised, inline(always))]
unsafe fn write_with_tails<V: Streams>(rows: Rows, tails: &mut [Tail], ahead: &mut Lookahead) {
    let line_before = |end: *const u8| end.wrapping_sub(LINE).cast_mut();
    // Each tail goes just before its piece. This is a loop of its own, since a load that spans two recent stores is slow.
    for (row, tail) in rows.iter().zip(&*tails) {
        // SAFETY: the caller lets that line be overwritten.
        unsafe { copy_line::<V>(Pointers { dst: line_before(row.src), src: tail.bytes.as_ptr().cast() }) };
    }
    let bytes = rows.bytes as isize;
    for (row, tail) in rows.iter().zip(tails) {
        // SAFETY: a piece that continues a tail starts with that. Any other starts with a head, up to its first whole
        // line. Whole lines follow, which are aligned, and the rest is the new tail.
        unsafe {
            let mut first = -((row.dst.addr() % LINE) as isize);
            if tail.end != row.dst {
                tail.flush();
                first = first.rem_euclid(LINE as isize);
                copy_part_of_line(row, first.min(bytes) as usize);
                if first > bytes {
                    continue;
                }
            }
            stream_lines::<V>(row.offset(first, first), (bytes - first) as usize / LINE, ahead);
            let end = row.offset(bytes, bytes);
            copy_line::<V>(Pointers { dst: tail.bytes.as_mut_ptr().cast(), src: line_before(end.src) });
            tail.end = end.dst;
        }
    }
}

/// # Safety
///
/// The copy of `count` lines is valid, and its destination is aligned. The processor has `V`'s instruction set.
#[cfg_attr(optimised, inline(always))]
unsafe fn stream_lines<V: Streams>(mut line: Pointers, mut count: usize, ahead: &mut Lookahead) {
    while count > 0 {
        let turn = count.min(ahead.turn);
        for _ in 0..turn {
            // SAFETY: this is one of those lines.
            unsafe { V::stream_line(line) };
            line = line.offset(LINE as isize, LINE as isize);
        }
        ahead.keep_pace(turn);
        count -= turn;
    }
}
