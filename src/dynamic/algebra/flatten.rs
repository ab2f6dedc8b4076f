//! `flatten`: the same leaves, with no nesting.

use crate::dynamic::DynLayout;
use crate::dynamic::tree::Draft;

impl DynLayout {
    /// The same leaves in a single tuple, however many they are.
    ///
    /// See [`Layout::flatten`](crate::Layout::flatten).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((2, (3, 4)), (1, (2, 6))).flatten().to_string(), "(2,3,4):(1,2,6)");
    /// ```
    pub fn flatten(&self) -> Self {
        match self.root().as_leaf() {
            Some(_) => self.clone(),
            None => Self::trusted(Draft::written(|out| out.push_flat(self.leaves()))),
        }
    }
}
