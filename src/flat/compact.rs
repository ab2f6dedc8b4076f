//! Strides that leave no gap.

use super::Mode;

/// Gives `out` the extents of `modes` and compact strides. Leaves with a smaller key run faster,
/// ties go left to right, and a leaf with no key gets stride 0, as does a static extent of 1.
///
/// The size must be valid.
#[inline]
pub fn compact<K: Ord>(modes: &[Mode], out: &mut [Mode], key: impl Fn(usize, Mode) -> Option<K>) {
    for (k, &mode) in modes.iter().enumerate() {
        let mut stride = 0;
        if let Some(own) = key(k, mode).filter(|_| !mode.is_unit()) {
            stride = 1;
            for (j, &other) in modes.iter().enumerate() {
                if key(j, other).is_some_and(|theirs| (&theirs, j) < (&own, k)) {
                    stride *= other.extent as isize;
                }
            }
        }
        out[k] = Mode { stride, ..mode };
    }
}

/// Orders static strides by value, and puts run-time ones last: a type cannot depend on them.
#[inline]
pub fn by_static_stride(mode: Mode) -> (bool, isize) {
    if mode.static_stride() { (false, mode.stride) } else { (true, 0) }
}
