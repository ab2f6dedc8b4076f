//! The run-time questions, asked of a [`DynLayout`].

use super::DynLayout;
use crate::check::{LayoutChecks, OffsetFunction};
use crate::meta::{Array, Node, Shape};

impl LayoutChecks for DynLayout {
    #[inline]
    fn offset_function(&self) -> OffsetFunction {
        let mut function = OffsetFunction::new(None, 0);
        self.leaves().iter().for_each(|leaf| function.push(leaf.extent, leaf.stride));
        function
    }

    #[inline]
    fn is_static(&self) -> bool {
        false
    }

    fn has_shape(&self, shape: impl Shape) -> bool {
        let Ok(wanted) = crate::shape::measurable(shape) else { return false };
        let wanted = wanted.sizes().leaves();
        self.leaves_by_mode().map(crate::flat::size).eq(wanted.slice().iter().map(|leaf| leaf.extent))
    }
}
