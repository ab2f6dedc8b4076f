//! The buffer of a `HeapTensor`: aligned to a cache line, or taken over from a `Vec`.

use super::primitive::is_primitive;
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
    /// From the global allocator. The elements start after `skipped` bytes.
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
        Self::empty(capacity, alloc)
    }

    /// `len` elements with every bit 0. The system supplies such pages only when they are first used.
    ///
    /// # Safety
    ///
    /// A `T` with every bit 0 is valid.
    pub unsafe fn zeroed(len: usize) -> Result<Self, Fault> {
        // SAFETY: there is room for them, and the caller vouches for their zeros.
        Ok(unsafe { Self::empty(len, alloc_zeroed)?.filled(len, |_, _| {}) })
    }

    /// It aligns the room itself. Asked to do that, an allocator takes three times as long, and writes any zeros one by one.
    #[inline]
    fn empty(capacity: usize, allocate: unsafe fn(Layout) -> *mut u8) -> Result<Self, Fault> {
        let elements = Layout::array::<T>(capacity).map_err(|_| Cause::TooLarge.fault())?;
        let spare = Layout::new::<[u8; CACHE_LINE]>();
        let (memory, _) = elements.extend(spare).map_err(|_| Cause::TooLarge.fault())?;
        // SAFETY: both allocators take any size but 0.
        let block = NonNull::new(unsafe { allocate(memory) }).ok_or(Cause::OutOfMemory.of(elements.size(), 0))?;
        let skipped = block.addr().get().wrapping_neg() % CACHE_LINE;
        // SAFETY: `skipped` is below `CACHE_LINE`, and the block has that many bytes to spare.
        let start = unsafe { block.add(skipped) }.cast();
        Ok(Self { start, len: 0, source: Source::Aligned { memory, skipped }, owns: PhantomData })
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
        // SAFETY: this memory came from the global allocator.
        unsafe { dealloc(self.start, self.memory) }
    }
}

impl<T: Clone> Clone for Allocation<T> {
    fn clone(&self) -> Self {
        // SAFETY: a primitive is `Copy`, and the room is new and large enough. Each index is below `len`.
        let cloned = unsafe {
            if is_primitive::<T>() {
                let copy = |to: *mut T, _: &mut usize| to.copy_from_nonoverlapping(self.start.as_ptr(), self.len);
                Self::with_capacity(self.len).map(|room| room.filled(self.len, copy))
            } else {
                Self::from_fn(self.len, |index| self.start.add(index).as_ref().clone())
            }
        };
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
