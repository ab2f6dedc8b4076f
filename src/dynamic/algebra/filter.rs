//! The modes of stride 0: removing them, and listing them.

use crate::dynamic::DynLayout;
use crate::dynamic::tree::Draft;
use crate::flat;

impl DynLayout {
    /// Gives each mode of stride 0 the extent 1.
    ///
    /// See [`Layout::filter_zeros`](crate::Layout::filter_zeros).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((4, 3), (1, 0)).filter_zeros().to_string(), "(4,1):(1,0)");
    /// ```
    pub fn filter_zeros(&self) -> Self {
        let mut tree = self.root().to_draft();
        flat::filter_zeros(&mut tree.leaves);
        Self::trusted(tree)
    }

    /// [`filter_zeros`](Self::filter_zeros), then [`coalesce`](Self::coalesce).
    ///
    /// See [`Layout::filter`](crate::Layout::filter).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((4, 3), (1, 0)).filter().to_string(), "4:1");
    /// ```
    pub fn filter(&self) -> Self {
        self.filter_zeros().coalesce()
    }

    /// The positions that the modes of stride 0 span.
    ///
    /// See [`Layout::nullspace`](crate::Layout::nullspace).
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((4, 3), (1, 0)).nullspace().to_string(), "3:4");
    /// ```
    pub fn nullspace(&self) -> Self {
        Self::trusted(Draft::of_list(flat::nullspace(&mut self.leaves().to_vec())))
    }
}
