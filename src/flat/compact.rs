//! Strides that leave no gap.

use super::FlatLeaf;

/// Gives `out` the extents of `leaves` and compact strides. Leaves with a smaller key run faster,
/// ties go left to right, and a leaf with no key gets stride 0, as does a static extent of 1.
///
/// The size must be valid.
#[inline]
pub fn compact<K: Ord>(leaves: &[FlatLeaf], out: &mut [FlatLeaf], key: impl Fn(usize, FlatLeaf) -> Option<K>) {
    for (k, &leaf) in leaves.iter().enumerate() {
        let mut stride = 0;
        if let Some(own) = key(k, leaf).filter(|_| !leaf.is_unit()) {
            stride = 1;
            for (j, &other) in leaves.iter().enumerate() {
                if key(j, other).is_some_and(|theirs| (&theirs, j) < (&own, k)) {
                    stride *= other.extent as isize;
                }
            }
        }
        out[k] = FlatLeaf { stride, ..leaf };
    }
}

/// Orders static strides by value, and puts run-time ones last: a type cannot depend on them.
#[inline]
pub fn by_static_stride(leaf: FlatLeaf) -> (bool, isize) {
    if leaf.static_stride() { (false, leaf.stride) } else { (true, 0) }
}
