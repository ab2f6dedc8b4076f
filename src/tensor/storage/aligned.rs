//! The buffer of a `HeapTensor`: aligned to a cache line, or taken over from a `Vec`.

use super::{Buffer, BufferMut};
use crate::error::{Cause, Fault};
use crate::meta::Sealed;
use alloc::alloc::{Layout, alloc, alloc_zeroed, dealloc};
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::{self, ManuallyDrop};
use core::ptr::{self, NonNull};

const CACHE_LINE: usize = 64;

pub struct Allocation<T> {
    // Invariant: `start` has room for `len` elements, which are initialised and owned.
    start: NonNull<T>,
    len: usize,
    source: Source,
    owns: PhantomData<T>,
}

enum Source {
    Vec {
        capacity: usize,
    },
    /// From the global allocator, unless its size is 0. The elements start after `skipped` bytes.
    Aligned {
        memory: Layout,
        skipped: usize,
    },
}

// SAFETY: it owns its elements, as a `Vec` does.
unsafe impl<T: Send> Send for Allocation<T> {}
// SAFETY: a shared borrow of it gives only `&T`.
unsafe impl<T: Sync> Sync for Allocation<T> {}

impl<T> Allocation<T> {
    /// Room for `capacity` elements, with none in it.
    pub fn with_capacity(capacity: usize) -> Result<Self, Fault> {
        let memory = Layout::array::<T>(capacity).and_then(|memory| memory.align_to(CACHE_LINE));
        let memory = memory.map_err(|_| Cause::TooLarge.fault())?;
        let start = match memory.size() {
            0 => ptr::without_provenance_mut(memory.align()),
            // SAFETY: the size is not 0.
            _ => unsafe { alloc(memory) },
        };
        let start = NonNull::new(start.cast()).ok_or(Cause::OutOfMemory.of(memory.size(), 0))?;
        Ok(Self { start, len: 0, source: Source::Aligned { memory, skipped: 0 }, owns: PhantomData })
    }

    /// `len` elements with every bit 0. The system supplies such pages only when they are first used.
    ///
    /// # Safety
    ///
    /// A `T` with every bit 0 is valid.
    pub unsafe fn zeroed(len: usize) -> Result<Self, Fault> {
        // Asked for a cache line's alignment, the allocator would write every byte itself.
        let spare = Layout::new::<[u8; CACHE_LINE]>();
        let (memory, _) =
            Layout::array::<T>(len).and_then(|memory| memory.extend(spare)).map_err(|_| Cause::TooLarge.fault())?;
        // SAFETY: the size is not 0.
        let block = NonNull::new(unsafe { alloc_zeroed(memory) }).ok_or(Cause::OutOfMemory.of(memory.size(), 0))?;
        let skipped = block.addr().get().wrapping_neg() % CACHE_LINE;
        // SAFETY: `skipped` is below `CACHE_LINE`, and the block has that many bytes to spare.
        let start = unsafe { block.add(skipped) }.cast();
        Ok(Self { start, len, source: Source::Aligned { memory, skipped }, owns: PhantomData })
    }

    pub fn from_fn(len: usize, mut f: impl FnMut(usize) -> T) -> Result<Self, Fault> {
        let mut buffer = Self::with_capacity(len)?;
        while buffer.len < len {
            // SAFETY: there is room. `len` counts only what is written, in case `f` panics.
            unsafe { buffer.start.add(buffer.len).write(f(buffer.len)) };
            buffer.len += 1;
        }
        Ok(buffer)
    }

    /// Calls `fill(start, done)` to write `len` elements. If it panics, the first `*done` are dropped.
    ///
    /// # Safety
    ///
    /// `self` is empty, and has room for `len` elements. `fill` writes each, and sets `*done` to `n` only
    /// once the first `n` are written.
    #[inline(always)]
    pub unsafe fn filled(mut self, len: usize, fill: impl FnOnce(*mut T, &mut usize)) -> Self {
        fill(self.start.as_ptr(), &mut self.len);
        self.len = len;
        self
    }

    pub fn into_vec(self) -> Vec<T> {
        if let Source::Vec { capacity } = self.source {
            let this = ManuallyDrop::new(self);
            // SAFETY: these are the parts of the `Vec` that it came from.
            return unsafe { Vec::from_raw_parts(this.start.as_ptr(), this.len, capacity) };
        }
        let mut this = self;
        let mut moved = Vec::with_capacity(this.len);
        let len = mem::take(&mut this.len);
        // SAFETY: the elements move to a `Vec` with room for them, and `this` no longer owns them.
        unsafe {
            ptr::copy_nonoverlapping(this.start.as_ptr(), moved.as_mut_ptr(), len);
            moved.set_len(len);
        }
        moved
    }
}

impl<T> From<Vec<T>> for Allocation<T> {
    fn from(data: Vec<T>) -> Self {
        let mut data = ManuallyDrop::new(data);
        // SAFETY: a `Vec`'s pointer is never null.
        let start = unsafe { NonNull::new_unchecked(data.as_mut_ptr()) };
        Self { start, len: data.len(), source: Source::Vec { capacity: data.capacity() }, owns: PhantomData }
    }
}

impl<T> Drop for Allocation<T> {
    fn drop(&mut self) {
        match self.source {
            // SAFETY: these are the parts of the `Vec` that it came from.
            Source::Vec { capacity } => drop(unsafe { Vec::from_raw_parts(self.start.as_ptr(), self.len, capacity) }),
            Source::Aligned { memory, skipped } => {
                let _release = Release { start: self.start.as_ptr().cast::<u8>().wrapping_sub(skipped), memory };
                // SAFETY: it owns the elements.
                unsafe { ptr::drop_in_place(self.elements_mut()) }
            }
        }
    }
}

/// Frees the memory of a `Source::Aligned`, even if an element panics as it is dropped.
struct Release {
    start: *mut u8,
    memory: Layout,
}

impl Drop for Release {
    fn drop(&mut self) {
        if self.memory.size() != 0 {
            // SAFETY: memory of a size other than 0 came from `alloc`.
            unsafe { dealloc(self.start, self.memory) }
        }
    }
}

impl<T: Clone> Clone for Allocation<T> {
    fn clone(&self) -> Self {
        // SAFETY: each index is below `len`.
        let cloned = Self::from_fn(self.len, |index| unsafe { self.start.add(index).as_ref() }.clone());
        cloned.expect("there is memory for a clone")
    }
}

impl<T> Sealed for Allocation<T> {}

impl<T> Buffer for Allocation<T> {
    type Elem = T;

    #[inline(always)]
    fn start(&self) -> *const T {
        self.start.as_ptr()
    }
}

impl<T> BufferMut for Allocation<T> {
    #[inline(always)]
    fn elements_mut(&mut self) -> &mut [T] {
        // SAFETY: `start` points to `len` initialised elements that `self` owns.
        unsafe { core::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}
