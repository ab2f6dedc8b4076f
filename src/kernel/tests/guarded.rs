//! Bytes next to a page that cannot be read. A sanitizer does not see into assembly.

use region::{Allocation, Protection};

pub struct Guarded {
    /// Two copies of the bytes: one starts right after such a page, and one ends right before another.
    pub starts: [*const u8; 2],
    _pages: Allocation,
}

impl Guarded {
    pub fn new(bytes: &[u8]) -> Self {
        let page = region::page::size();
        let readable = (2 * bytes.len()).next_multiple_of(page);
        let mut pages = region::alloc(readable + 2 * page, Protection::NONE).unwrap();
        // SAFETY: all of this is inside the new pages, between the first and the last.
        unsafe {
            let first = pages.as_mut_ptr::<u8>().add(page);
            region::protect(first, readable, Protection::READ_WRITE).unwrap();
            let starts = [first, first.add(readable - bytes.len())];
            starts.iter().for_each(|start| start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()));
            Self { starts: starts.map(<*mut u8>::cast_const), _pages: pages }
        }
    }
}
