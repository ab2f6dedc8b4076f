//! Coalescing an inline tensor, both directly and from generic code.

use strida::prelude::*;
use strida_device as device;

/// Coalesces through a reference, from code that is generic over the layout.
#[inline(always)]
fn coalesced_by_reference<L: InlineLayout>(tensor: &Tensor<f32, L>) -> View<'_, f32, Coalesced<L>> {
    coalesce(tensor)
}

/// Each of 32 threads reads its row of `src` into a `(4,1)` tensor, and writes it out twice:
/// coalesced directly, and through a generic function.
///
/// # Safety
///
/// One block of 32 threads runs. The three pointers are separate row-major 32 by 4 matrices.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn coalesce_inline(direct: *mut f32, generic: *mut f32, src: *const f32) {
    const ROWS: Layout![(32, 4):(4, 1)] = layout!((32, 4):(4, 1));
    // SAFETY: the caller promises 32 threads and three separate 32 by 4 matrices. Each thread touches only its row.
    let (thread, direct, generic, src) = unsafe {
        let (direct, generic) = (ViewMut::from_raw_parts(direct, ROWS), ViewMut::from_raw_parts(generic, ROWS));
        (device::thread(32), direct, generic, View::from_raw_parts(src, ROWS))
    };

    let mut tensor = Tensor::<f32, _>::new(col_major(shape!(4, 1)));
    tensor.slice_mut((.., 0)).copy_from(src.slice((thread, ..)));

    let flat: View<'_, f32, Layout![4:1]> = tensor.coalesce();
    direct.slice((thread, ..)).copy_from(flat);
    let flat: View<'_, f32, Layout![4:1]> = coalesced_by_reference(&tensor);
    generic.slice((thread, ..)).copy_from(flat);
}
