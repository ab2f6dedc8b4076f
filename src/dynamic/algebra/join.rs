//! Putting layouts side by side as modes.

use super::operation::operation;
use crate::dynamic::DynLayout;
use crate::dynamic::tree::{Draft, Part};
use crate::error::{Error, Verb, or_panic};

pub fn tuple_of<'a>(modes: impl IntoIterator<Item = Part<'a>>) -> Draft {
    Draft::written(|out| out.push_tuple(|out| out.push_each(modes)))
}

operation! {
    /// This layout with `mode` as one more mode at the end.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::new((8, 6), (1, 8)).append(DynLayout::new(2, 48)).to_string(), "(8,6,2):(1,8,48)");
    /// ```
    fn append / try_append(a, mode: impl Into<DynLayout>) as Append = Ok(tuple_of(a.modes().chain([mode.into().root()])))
}

operation! {
    /// This layout with `mode` as one more mode at the start.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((8, 6), (1, 8));
    /// assert_eq!(a.prepend(DynLayout::new(2, 48)).to_string(), "(2,8,6):(48,1,8)");
    /// ```
    fn prepend / try_prepend(a, mode: impl Into<DynLayout>) as Append =
        Ok(tuple_of([mode.into().root()].into_iter().chain(a.modes())))
}

operation! {
    /// The modes of this layout, and then those of `other`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// let a = DynLayout::new((2, 2), (1, 2));
    /// assert_eq!(a.concat(DynLayout::new((3, 4), (4, 12))).to_string(), "(2,2,3,4):(1,2,4,12)");
    /// ```
    fn concat / try_concat(a, other: impl Into<DynLayout>) as Append = Ok(tuple_of(a.modes().chain(other.into().root().modes())))
}

impl DynLayout {
    /// The layout that has each of `modes` as a mode.
    ///
    /// See [`join`](crate::join).
    ///
    /// # Panics
    ///
    /// If the size or the span does not fit `isize`.
    ///
    /// ```
    /// # use strida::DynLayout;
    /// assert_eq!(DynLayout::join([DynLayout::new(2, 1), DynLayout::new(3, 4)]).to_string(), "(2,3):(1,4)");
    /// ```
    #[doc(alias = "make_layout")]
    #[track_caller]
    pub fn join(modes: impl IntoIterator<Item: Into<Self>>) -> Self {
        or_panic(Self::try_join(modes))
    }

    /// [`join`](Self::join), with an error if the size or the span does not fit `isize`.
    pub fn try_join(modes: impl IntoIterator<Item: Into<Self>>) -> Result<Self, Error> {
        let mut out = Draft::new();
        out.push_tuple(|out| modes.into_iter().for_each(|mode| out.push(mode.into().root())));
        Self::checked(Ok(out), Verb::Append)
    }
}
