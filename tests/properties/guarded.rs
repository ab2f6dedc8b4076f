//! A buffer between two guard bands, which show a write past either end.

use std::fmt::Debug;

const BAND: usize = 256;

#[derive(Clone)]
pub struct Guarded<T>(Vec<T>);

impl<T: Clone + PartialEq + Debug> Guarded<T> {
    /// A buffer of `len` elements, with `element(k)` at `k`.
    pub fn new(len: usize, guard: T, element: impl FnMut(usize) -> T) -> Self {
        let band = || std::iter::repeat_n(guard.clone(), BAND);
        Self(band().chain((0..len).map(element)).chain(band()).collect())
    }

    pub fn inside(&self) -> &[T] {
        &self.0[BAND..self.0.len() - BAND]
    }

    pub fn inside_mut(&mut self) -> &mut [T] {
        let end = self.0.len() - BAND;
        &mut self.0[BAND..end]
    }

    /// Compares the elements, the gaps between them and the bands.
    #[track_caller]
    pub fn assert_equals(&self, expected: &Self, context: impl Debug) {
        assert_eq!(self.0.len(), expected.0.len(), "{context:?}");
        if let Some(k) = self.0.iter().zip(&expected.0).position(|(found, expected)| found != expected) {
            let position = k as isize - BAND as isize;
            panic!("position {position} holds {:?}, not {:?}, for {context:?}", self.0[k], expected.0[k]);
        }
    }
}

/// A buffer in which each element tells its position.
pub fn numbered(len: usize) -> Guarded<usize> {
    Guarded::new(len, usize::MAX, |position| position)
}
