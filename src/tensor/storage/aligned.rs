//! The buffer of a `HeapTensor`: aligned to a cache line, or taken over from a `Vec`.

use super::{Buffer, BufferMut};
use crate::error::{Cause, Fault};
use crate::meta::Sealed;
use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error};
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
    /// From the global allocator, unless its size is 0.
    Aligned(Layout),
}

// SAFETY: it owns its elements, as a `Vec` does.
unsafe impl<T: Send> Send for Allocation<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Allocation<T> {}

impl<T> Allocation<T> {
    /// Room for `capacity` elements, with none in it.
    fn with_capacity(capacity: usize) -> Result<Self, Fault> {
        let memory = Layout::array::<T>(capacity).and_then(|memory| memory.align_to(CACHE_LINE));
        let memory = memory.map_err(|_| Cause::TooLarge.fault())?;
        let start = match memory.size() {
            0 => ptr::without_provenance_mut(memory.align()),
            // SAFETY: the size is not 0.
            _ => unsafe { alloc(memory) },
        };
        let start = NonNull::new(start.cast()).unwrap_or_else(|| handle_alloc_error(memory));
        Ok(Self { start, len: 0, source: Source::Aligned(memory), owns: PhantomData })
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

    /// Has `fill` write the elements in any order. If it panics, those written from index 0 on
    /// without a gap are dropped, and any others leak.
    ///
    /// # Safety
    ///
    /// `fill` writes each index below `len` exactly once, and no other.
    #[inline(always)]
    pub unsafe fn scattered(len: usize, fill: impl FnOnce(&mut Filler<'_, T>)) -> Result<Self, Fault> {
        let mut buffer = Self::with_capacity(len)?;
        fill(&mut Filler { start: buffer.start, len: &mut buffer.len });
        buffer.len = len;
        Ok(buffer)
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

/// Writes the elements of [`Allocation::scattered`].
pub struct Filler<'a, T> {
    start: NonNull<T>,
    len: &'a mut usize,
}

impl<T> Filler<'_, T> {
    /// # Safety
    ///
    /// As for [`Allocation::scattered`].
    #[inline(always)]
    pub unsafe fn write(&mut self, index: usize, element: T) {
        // SAFETY: the index is inside the allocation.
        unsafe { self.start.add(index).write(element) };
        if mem::needs_drop::<T>() && index == *self.len {
            *self.len += 1;
        }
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
            Source::Aligned(memory) => {
                let _release = Release { start: self.start.cast(), memory };
                // SAFETY: it owns the elements.
                unsafe { ptr::drop_in_place(self.elements_mut()) }
            }
        }
    }
}

/// Frees the memory of a `Source::Aligned`, even if an element panics as it is dropped.
struct Release {
    start: NonNull<u8>,
    memory: Layout,
}

impl Drop for Release {
    fn drop(&mut self) {
        if self.memory.size() != 0 {
            // SAFETY: memory of a size other than 0 came from `alloc`.
            unsafe { dealloc(self.start.as_ptr(), self.memory) }
        }
    }
}

impl<T: Clone> Clone for Allocation<T> {
    fn clone(&self) -> Self {
        // SAFETY: each index is below `len`.
        let cloned = Self::from_fn(self.len, |index| unsafe { self.start.add(index).as_ref() }.clone());
        cloned.expect("the original fits in memory")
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
        // SAFETY: the invariant.
        unsafe { core::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}
