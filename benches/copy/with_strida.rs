//! strida's entry, through its public API. All extents and strides are run-time values.

use strida::prelude::*;

use crate::change::Part;

pub fn copy<T: Copy>(dst: &mut [T], src: &[T], part: &Part) {
    macro_rules! with_modes {
        ($($mode:literal)*) => {{
            let layout = |strides: &[usize]| Layout::new(($(part.extents[$mode],)*), ($(strides[$mode],)*));
            let src = View::new(src, layout(&part.src_strides)).unwrap();
            ViewMut::new(dst, layout(&part.dst_strides)).unwrap().copy_from(src);
        }};
    }
    by_rank!(part, with_modes);
}
