//! Merging neighbours that continue each other.

use super::Mode;

/// Which merges a coalesce makes. Both look only at what is static.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    /// Every one that is certain.
    All,
    /// Not those of a static extent into a run-time one after it, which later steps would miss.
    KeepStatic,
}

/// Coalesces in place, from the right, and returns what is left: possibly nothing.
///
/// With `keep_last`, a last leaf of extent 1 stays, since its stride tells how to go past the end.
#[inline]
pub fn coalesce(modes: &mut [Mode], merge: Merge, keep_last: bool) -> &mut [Mode] {
    let end = modes.len();
    let mut start = end;
    for k in (0..end).rev() {
        let mode = modes[k];
        if mode.is_unit() && !(keep_last && start == end) {
            continue;
        }
        match modes.get_mut(start) {
            Some(next) if continues(mode, *next) && (merge == Merge::All || next.static_extent) => {
                let static_extent = (mode.static_extent && next.static_extent) || empty(mode) || empty(*next);
                *next = Mode { extent: mode.extent * next.extent, static_extent, ..mode };
            }
            _ => {
                start -= 1;
                modes[start] = mode;
            }
        }
    }
    &mut modes[start..]
}

#[inline(always)]
fn empty(mode: Mode) -> bool {
    mode.static_extent && mode.extent == 0
}

/// Whether it is certain that `next` starts where `mode` ends.
#[inline(always)]
fn continues(mode: Mode, next: Mode) -> bool {
    let end_is_static = (mode.static_extent && mode.static_stride()) || mode.broadcasts() || empty(mode);
    end_is_static && next.static_stride() && mode.stride.checked_mul(mode.extent as isize) == Some(next.stride)
}

/// Gives each leaf with a static stride of 0 the extent 1.
#[inline]
pub fn filter_zeros(modes: &mut [Mode]) -> &mut [Mode] {
    for mode in modes.iter_mut().filter(|mode| mode.broadcasts()) {
        *mode = Mode::UNIT;
    }
    modes
}

/// Keeps the leaves with a static stride of 0, each with the stride of its position.
#[inline]
pub fn nullspace(modes: &mut [Mode]) -> &mut [Mode] {
    let (mut position, mut kept) = (1, 0);
    for k in 0..modes.len() {
        let mode = modes[k];
        if mode.broadcasts() {
            modes[kept] = Mode { stride: position as isize, ..mode };
            kept += 1;
        }
        position *= mode.extent;
    }
    &mut modes[..kept]
}
