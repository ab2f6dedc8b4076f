//! Bytes that end where a page that cannot be read begins. A sanitizer does not see into assembly.

use region::{Allocation, Protection};

pub struct Guarded {
    start: *const u8,
    _pages: Allocation,
}

impl Guarded {
    pub fn new(bytes: &[u8]) -> Self {
        let page = region::page::size();
        let readable = bytes.len().next_multiple_of(page);
        let mut pages = region::alloc(readable + page, Protection::READ_WRITE).unwrap();
        // SAFETY: all of this is inside the new pages.
        unsafe {
            let end = pages.as_mut_ptr::<u8>().add(readable);
            region::protect(end, page, Protection::NONE).unwrap();
            let start = end.sub(bytes.len());
            start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            Self { start, _pages: pages }
        }
    }

    pub fn start(&self) -> *const u8 {
        self.start
    }
}
