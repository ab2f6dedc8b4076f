//! Random layouts of 1 to 16 leaves, over buffers with guard bands.

use crate::dynamic::{DynLayout, DynTuple};
use crate::kernel::tests::random::Random;
use crate::tensor::api::{View, ViewMut};
use std::{vec, vec::Vec};

/// Elements at each end of a buffer, which no loop may touch.
pub const GUARD: usize = 70;

/// An element that is made from a number.
pub trait Element: Copy + PartialEq + core::fmt::Debug + Send + Sync {
    fn of(number: u64) -> Self;
    fn number(self) -> u64;
}

macro_rules! numbers {
    ($($T:ty),*) => {$(
        impl Element for $T {
            fn of(number: u64) -> Self {
                number as Self
            }

            fn number(self) -> u64 {
                self.into()
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64);

impl<T: Element, const N: usize> Element for [T; N] {
    fn of(number: u64) -> Self {
        core::array::from_fn(|k| T::of(number.rotate_right(8 * k as u32)))
    }

    fn number(self) -> u64 {
        self.iter().fold(0, |sum, part| sum.rotate_left(8) ^ part.number())
    }
}

/// The extents of each top-level mode.
pub type Extents = Vec<Vec<usize>>;

pub fn extents(random: &mut Random) -> Extents {
    let mut room = [300, 3000, 24000][random.below(3)];
    let most_modes = [2, 3, 4, 8][random.below(4)];
    let mut modes: Extents = vec![vec![]; 1 + random.below(most_modes)];
    let longest = [3, 12, 70, 3000][random.below(4)];
    for mode in &mut modes {
        for _ in 0..1 + usize::from(random.below(most_modes.abs_diff(8) + 1) == 0) {
            let limit = [4, longest, longest][random.below(3)];
            mode.push(1 + random.below(limit.min(room)));
            room /= mode[mode.len() - 1];
        }
    }
    if random.below(50) == 0 {
        modes[0][0] = 0;
    }
    modes
}

/// A buffer, and the layout over it.
#[derive(Clone, Debug)]
pub struct Case<T> {
    pub layout: DynLayout,
    pub data: Vec<T>,
    /// Where each index is in `data`.
    pub places: Vec<usize>,
}

impl<T: Element> Case<T> {
    /// Modes of these sizes, now and then nested otherwise. A source may repeat its elements.
    pub fn new(random: &mut Random, extents: &Extents, is_source: bool) -> Self {
        let renest = |mode: &Vec<usize>| match random.below(12) {
            0 => mode.iter().rev().copied().collect(),
            1 => vec![mode.iter().product()],
            _ => mode.clone(),
        };
        let modes: Extents = extents.iter().map(renest).collect();
        let leaves = modes.concat();
        let repeats: Vec<bool> = leaves.iter().map(|_| is_source && random.below(8) == 0).collect();
        let spans: Vec<usize> =
            leaves.iter().zip(&repeats).map(|(&extent, &repeats)| if repeats { 1 } else { extent.max(1) }).collect();
        let mut strides = random.strides(&spans);
        for (stride, _) in strides.iter_mut().zip(repeats).filter(|(_, repeats)| *repeats) {
            *stride = isize::from(random.below(5) == 0);
        }
        Self::strided(random, &modes, &strides)
    }

    /// These modes, with a stride for each leaf.
    pub fn strided(random: &mut Random, modes: &Extents, strides: &[isize]) -> Self {
        let leaves = modes.concat();
        let lowest: isize =
            leaves.iter().zip(strides).map(|(&extent, &stride)| (stride * (extent as isize - 1)).min(0)).sum();
        let mut places = vec![GUARD.wrapping_add_signed(-lowest)];
        for (&extent, &stride) in leaves.iter().zip(strides) {
            let step = |step| places.iter().map(move |place: &usize| place.wrapping_add_signed(stride * step));
            places = (0..extent as isize).flat_map(step).collect();
        }
        let len = places.iter().max().map_or(GUARD, |last| last + 1) + GUARD;
        fn nested<X: Copy>(modes: &Extents, leaves: &[X]) -> DynTuple<X> {
            let mut leaves = leaves.iter().copied().map(DynTuple::Leaf);
            DynTuple::Tuple(
                modes.iter().map(|mode| DynTuple::Tuple(leaves.by_ref().take(mode.len()).collect())).collect(),
            )
        }
        let layout = DynLayout::new(nested(modes, &leaves), nested(modes, strides));
        Self { layout, data: (0..len).map(|_| T::of(random.next())).collect(), places }
    }

    pub fn view(&self) -> View<'_, T, DynLayout> {
        View::new(&self.data[GUARD..], self.layout.clone()).unwrap()
    }

    pub fn at(&self, index: usize) -> T {
        self.data[self.places[index]]
    }

    /// The whole buffer, with `value(index)` at each index.
    pub fn with_values(&self, value: impl Fn(usize) -> T) -> Vec<T> {
        let mut data = self.data.clone();
        self.places.iter().enumerate().for_each(|(index, &place)| data[place] = value(index));
        data
    }

    /// The whole buffer, as `write` leaves a copy of it.
    pub fn after(&self, write: impl FnOnce(&mut ViewMut<T, DynLayout>)) -> Vec<T> {
        let mut data = self.data.clone();
        write(&mut ViewMut::new(&mut data[GUARD..], self.layout.clone()).unwrap());
        data
    }
}
