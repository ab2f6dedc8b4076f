//! The buffer of a `HeapTensor`: aligned to a cache line, or taken over from a `Vec`.

use super::primitive::is_primitive;
use super::{Buffer, BufferMut};
use crate::error::{Cause, Fault};
use crate::meta::Sealed;
use alloc::alloc::{Layout, alloc, alloc_zeroed};
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::{self, ManuallyDrop};
use core::ptr::{self, NonNull};

const CACHE_LINE: usize = 64;

pub struct Allocation<T> {
    // Invariant: `start` has `len` elements, which are initialised and owned. It is `skipped` bytes into the buffer of
    // a `Vec<T>` with this capacity, which is owned too.
    start: NonNull<T>,
    len: usize,
    skipped: usize,
    capacity: usize,
    owns: PhantomData<T>,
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
        let mut zeros = Self::empty(len, alloc_zeroed)?;
        zeros.len = len;
        Ok(zeros)
    }

    /// Allocates a spare cache line, and skips to its boundary. An allocator that is asked for that alignment takes three
    /// times as long, and writes any zeros one by one.
    #[inline]
    fn empty(room: usize, allocate: unsafe fn(Layout) -> *mut u8) -> Result<Self, Fault> {
        let spare_bytes = if room == 0 { 0 } else { CACHE_LINE.saturating_sub(align_of::<T>()) };
        let capacity = room.saturating_add(spare_bytes.div_ceil(size_of::<T>().max(1)));
        let memory = Layout::array::<T>(capacity).map_err(|_| Cause::TooLarge.fault())?;
        let block = match memory.size() {
            0 => ptr::without_provenance_mut(memory.align().max(CACHE_LINE)),
            // SAFETY: both allocators take any size but 0.
            _ => unsafe { allocate(memory) },
        };
        let block = NonNull::new(block).ok_or(Cause::OutOfMemory.of(room * size_of::<T>(), 0))?;
        let skipped = block.addr().get().wrapping_neg() % CACHE_LINE;
        // SAFETY: `skipped` is 0 for a block of no bytes. Any other is aligned for `T`, so its spare bytes are enough.
        Ok(Self { start: unsafe { block.add(skipped) }.cast(), len: 0, skipped, capacity, owns: PhantomData })
    }

    pub fn from_fn(len: usize, mut f: impl FnMut(usize) -> T) -> Result<Self, Fault> {
        let write = |start: *mut T, done: &mut usize| {
            for index in 0..len {
                // SAFETY: there is room for `len` elements.
                unsafe { start.add(index).write(f(index)) };
                // The count matters only if `f` panics and there is something to drop. It would keep the loop scalar.
                *done += usize::from(mem::needs_drop::<T>());
            }
        };
        // SAFETY: the room is new, and `write` fills it.
        Ok(unsafe { Self::with_capacity(len)?.filled(len, write) })
    }

    /// Calls `fill(start, done)` to write `len` elements. If it panics, the first `*done` are dropped.
    ///
    /// # Safety
    ///
    /// `self` is empty, and has room for `len` elements. `fill` writes each, and sets `*done` to `n` only
    /// once the first `n` are written.
    #[inline(always)]
    pub unsafe fn filled(mut self, len: usize, fill: impl FnOnce(*mut T, &mut usize)) -> Self {
        #[cfg(all(feature = "std", target_os = "linux", not(miri)))]
        super::huge_pages::request(self.start.as_ptr().cast(), len * size_of::<T>());
        fill(self.start.as_ptr(), &mut self.len);
        self.len = len;
        self
    }

    pub fn into_vec(self) -> Vec<T> {
        let this = ManuallyDrop::new(self);
        // SAFETY: the elements move to the start of their own buffer, and `this` is not used again.
        unsafe {
            let mut buffer = this.buffer();
            if this.skipped != 0 {
                ptr::copy(this.start.as_ptr(), buffer.as_mut_ptr(), this.len);
            }
            buffer.set_len(this.len);
            buffer
        }
    }

    /// An empty `Vec` that takes over the memory.
    ///
    /// # Safety
    ///
    /// It is called once, and the elements are not used after the result is dropped.
    unsafe fn buffer(&self) -> Vec<T> {
        // SAFETY: these are the parts of such a `Vec`, by the invariant.
        unsafe { Vec::from_raw_parts(self.start.as_ptr().byte_sub(self.skipped), 0, self.capacity) }
    }
}

impl<T> From<Vec<T>> for Allocation<T> {
    fn from(data: Vec<T>) -> Self {
        let mut data = ManuallyDrop::new(data);
        // SAFETY: a `Vec`'s pointer is never null.
        let start = unsafe { NonNull::new_unchecked(data.as_mut_ptr()) };
        Self { start, len: data.len(), skipped: 0, capacity: data.capacity(), owns: PhantomData }
    }
}

impl<T> Drop for Allocation<T> {
    fn drop(&mut self) {
        // SAFETY: it owns the elements. The buffer is freed after them, even if one's drop panics.
        unsafe {
            let _buffer = self.buffer();
            ptr::drop_in_place(self.elements_mut());
        }
    }
}

impl<T: Clone> Clone for Allocation<T> {
    fn clone(&self) -> Self {
        let (start, len) = (self.start, self.len);
        // SAFETY: a primitive is `Copy`, and the room is new and large enough. Each index is below `len`.
        let cloned = unsafe {
            if is_primitive::<T>() {
                Self::with_capacity(len).map(|room| room.filled(len, |to, _| to.copy_from(start.as_ptr(), len)))
            } else {
                Self::from_fn(len, |index| start.add(index).as_ref().clone())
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
