//! Bank conflicts in a GPU's shared memory.

use super::Word::{Coord, Count, Layout, Offset};
use super::function::OffsetFunction;
use super::overlap::{Overlap, overlap};
use super::verdicts::require_static;
use super::{Description, Message};

pub const BANKS: usize = 32;
pub const BANK_BYTES: usize = 4;
/// The most that a thread reads in one instruction.
const WIDEST_READ: usize = 16;

/// Which thread reads which element.
#[derive(Clone, Copy)]
pub enum Readers {
    /// From a coordinate to the thread that reads it, repeated over the tile as in `partition`.
    Threads(Description),
    /// From `(thread, value)` to an index of the tile.
    ThreadValues(Description),
}

/// [`Readers`], as a function from `thread + threads * value` to an index of the tile.
struct Assignment {
    threads: usize,
    indices: OffsetFunction,
}

/// See [`assert_no_bank_conflict!`](crate::assert_no_bank_conflict).
#[inline]
pub const fn no_bank_conflict(
    tile: Description,
    readers: Readers,
    element_bytes: usize,
    vector: usize,
) -> Option<Message> {
    let (Readers::Threads(by) | Readers::ThreadValues(by)) = readers;
    require_static!(tile, by);
    let refused = Message::new("cannot check the banks of {} read by {}: ", &[Layout(tile), Layout(by)]);
    let bytes = element_bytes.saturating_mul(vector);
    if !bytes.is_power_of_two() || bytes > WIDEST_READ {
        return Some(refused.and("a thread reads 1, 2, 4, 8 or 16 bytes at once, not {}", &[Count(bytes)]));
    }
    let assignment = match readers {
        Readers::Threads(_) => partition(tile, by),
        Readers::ThreadValues(_) => thread_values(tile, by),
    };
    let assignment = match assignment {
        Ok(assignment) => assignment,
        Err(reason) => return Some(refused.and(reason, &[])),
    };
    let offsets = tile.function();
    if let Some(thread) = assignment.without_vectors(&offsets, vector) {
        let template = "the values of thread {} are not aligned runs of {} elements";
        return Some(refused.and(template, &[Count(thread), Count(vector)]));
    }
    let Some((a, b, bank)) = assignment.conflict(&offsets, vector, bytes) else { return None };
    let conflict = Message::new("{} read by {} has a conflict in bank {}: ", &[Layout(tile), Layout(by), Count(bank)]);
    Some(assignment.tell(assignment.tell(conflict, tile, a).and(", and ", &[]), tile, b))
}

#[inline]
const fn thread_values(tile: Description, by: Description) -> Result<Assignment, &'static str> {
    let indices = by.function();
    let Some((threads, _)) = by.tree.split() else { return Err("there is no mode of threads") };
    match indices.outside(tile.tree.size()) {
        Some(_) => Err("the thread-value layout reaches outside the tile"),
        None => Ok(Assignment { threads: threads.size(), indices }),
    }
}

#[inline]
const fn partition(tile: Description, by: Description) -> Result<Assignment, &'static str> {
    let numbers = by.function();
    let numbered = numbers.outside(numbers.size).is_none() && matches!(overlap(&numbers), Overlap::None);
    if numbers.size == 0 || by.swizzle.is_some() || !numbered {
        return Err("a thread layout is plain, and gives each number from 0 to exactly one thread");
    }
    // From an index of the thread layout to one of the tile; and the same for the values.
    let (mut places, mut values) = (OffsetFunction::new(None, 0), OffsetFunction::new(None, 0));
    let (mut modes, mut thread_modes, mut step) = (tile.tree, by.tree, 1);
    while let Some((mode, rest)) = modes.split() {
        let mut threads = 1;
        if let Some((thread_mode, rest)) = thread_modes.split() {
            (threads, thread_modes) = (thread_mode.size(), rest);
        }
        if !mode.size().is_multiple_of(threads) {
            return Err("the threads do not divide the tile");
        }
        places.push(threads, step as isize);
        values.push(mode.size() / threads, (step * threads) as isize);
        (modes, step) = (rest, step * mode.size());
    }
    if thread_modes.split().is_some() {
        return Err("the thread layout has more modes than the tile");
    }
    // In the order of their strides, the leaves of the thread layout spell a thread's number.
    let (mut indices, mut k) = (OffsetFunction::new(None, 0), 0);
    while indices.size < numbers.size {
        let leaf = numbers.moving[k % numbers.count];
        if leaf.stride as usize == indices.size {
            indices.push(leaf.extent, places.offset(leaf.position));
        }
        k += 1;
    }
    k = 0;
    while k < values.count {
        indices.push(values.moving[k].extent, values.moving[k].stride);
        k += 1;
    }
    if step == 0 {
        indices.push(0, 0);
    }
    Ok(Assignment { threads: numbers.size, indices })
}

impl Assignment {
    /// The offset of a read, which is numbered `thread + threads * value`.
    #[inline]
    const fn offset(&self, tile: &OffsetFunction, read: usize) -> isize {
        tile.offset(self.indices.offset(read) as usize)
    }

    /// A thread that cannot read its values `width` at a time.
    #[inline]
    const fn without_vectors(&self, tile: &OffsetFunction, width: usize) -> Option<usize> {
        let mut read = 0;
        while width > 1 && read < self.indices.size {
            let sound = match read / self.threads % width {
                0 => {
                    self.offset(tile, read) % width as isize == 0
                        && read + (width - 1) * self.threads < self.indices.size
                }
                _ => self.offset(tile, read) == self.offset(tile, read - self.threads) + 1,
            };
            if !sound {
                return Some(read % self.threads);
            }
            read += 1;
        }
        None
    }

    /// Two reads that the hardware serves together, from different words of a bank; and that bank.
    #[inline]
    const fn conflict(&self, tile: &OffsetFunction, width: usize, bytes: usize) -> Option<(usize, usize, usize)> {
        // A read wider than a bank takes a slot of several, and so fewer threads are served at once.
        let slot_bytes = if bytes > BANK_BYTES { bytes } else { BANK_BYTES };
        let (slots, slot_elements) = (BANKS * BANK_BYTES / slot_bytes, slot_bytes * width / bytes);
        let mut taken: [Option<(usize, isize)>; BANKS] = [None; BANKS];
        let mut read = 0;
        while read < self.indices.size {
            if (read % self.threads).is_multiple_of(slots) {
                taken = [None; BANKS];
            }
            let word = self.offset(tile, read).div_euclid(slot_elements as isize);
            let slot = word.rem_euclid(slots as isize) as usize;
            match taken[slot] {
                Some((earlier, other)) if other != word => {
                    return Some((earlier, read, slot * slot_bytes / BANK_BYTES));
                }
                Some(_) => {}
                None => taken[slot] = Some((read, word)),
            }
            read += 1;
            if read.is_multiple_of(self.threads) {
                read += (width - 1) * self.threads;
            }
        }
        None
    }

    #[inline]
    const fn tell(&self, message: Message, tile: Description, read: usize) -> Message {
        let index = self.indices.offset(read) as usize;
        let words = [Count(read % self.threads), Coord(tile, index), Offset(tile.function().offset(index))];
        message.and("thread {} reads {} at offset {}", &words)
    }
}
