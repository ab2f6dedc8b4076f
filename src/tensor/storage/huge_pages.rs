//! Asking Linux for huge pages, as NumPy does.
//!
//! The system supplies fresh memory a page at a time, when it is first written. In pages of 4 KB, that takes several
//! times as long as the copy that fills them.

use core::ffi::{c_int, c_void};

const HUGE_PAGE: usize = 2 << 20;
const MADV_HUGEPAGE: c_int = 14;

unsafe extern "C" {
    fn madvise(start: *mut c_void, bytes: usize, advice: c_int) -> c_int;
}

/// Asks for them in as much of this memory as they fit. All of it is about to be written, so none is wasted.
#[inline]
pub fn request(start: *mut u8, bytes: usize) {
    if bytes >= 2 * HUGE_PAGE {
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let whole_pages = (bytes - skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: this advice changes no contents and no permissions, at any address. A refusal costs only time.
        unsafe { madvise(start.wrapping_add(skipped).cast(), whole_pages, MADV_HUGEPAGE) };
    }
}
