//! Comparing tensors.

use super::together::Together;
use crate::tensor::TensorBase;
use crate::tensor::storage::Storage;
use crate::tensor::storage::mapping::ViewLayout;
use crate::tensor::storage::primitive::is_primitive;
use crate::tensor::storage::sizes::check_same_sizes;
use crate::walk::Access::{Pinned, Read};
#[cfg(has_kernels)]
use {crate::kernel, core::slice::from_raw_parts};

/// Tensors are equal if they have the same sizes mode by mode, and equal elements at each
/// coordinate. Their strides do not matter.
impl<S, L, Other, M> PartialEq<TensorBase<Other, M>> for TensorBase<S, L>
where
    S: Storage<Elem: PartialEq<Other::Elem>>,
    L: ViewLayout,
    Other: Storage,
    M: ViewLayout,
{
    fn eq(&self, other: &TensorBase<Other, M>) -> bool {
        let both = (self.lend(), other.lend());
        if check_same_sizes(&self.layout, &other.layout).is_err() {
            return false;
        }
        // SAFETY: the sizes are equal, and the two stay borrowed. Any layout that is not empty has the offset 0,
        // and a lone run starts there.
        unsafe {
            if is_primitive::<S::Elem>() && is_primitive::<Other::Elem>() {
                #[cfg(has_kernels)]
                if both.size() != 0
                    && let Some(len) = both.panel().and_then(|panel| panel.merged().lone_run([1; 2]))
                {
                    return kernel::are_equal(from_raw_parts(both.0.origin, len), from_raw_parts(both.1.origin, len));
                }
                // Other numbers are compared in vectors, by a loop that cannot stop. So the first pair gets a look before it.
                // No code of the user's sees where they lie, so one side may go through a buffer.
                let may_be_equal = both.size() == 0 || *both.0.element(0) == *both.1.element(0);
                may_be_equal && both.fold::<bool, true>([Pinned, Read], true, |equal, (a, b)| equal & (*a == *b))
            } else {
                both.fold::<bool, true>([Pinned; 2], true, |equal, (a, b)| equal && *a == *b)
            }
        }
    }
}

impl<S: Storage<Elem: Eq>, L: ViewLayout> Eq for TensorBase<S, L> {}
