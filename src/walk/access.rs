//! What a plan may do with an operand's elements.

/// How a closure uses an operand's elements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// It takes them by value, and so may be given copies in a buffer.
    Read,
    /// It overwrites each without reading it, perhaps in a buffer.
    Write,
    /// It reads and then writes each, perhaps in a buffer.
    Update,
    /// It takes references, which must point to the elements themselves.
    Pinned,
}
