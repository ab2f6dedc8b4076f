//! Random leaves under typed layouts, whose nesting is fixed when the test is compiled.

use crate::leaves::Leaves;
use crate::random::Random;
use strida::prelude::*;

pub type N = usize;
pub type Four = (N, N, N, N);
pub type Six = (N, N, N, N, N, N);
pub type Seven = (N, N, N, N, N, N, N);
/// A tuple of 12 modes, the most that there can be.
pub type Full<Last> = (N, N, N, N, N, N, N, N, N, N, N, Last);

/// Makes a test of the generic `$property` for each nesting that has two modes or more.
macro_rules! for_each_nesting {
    ($property:ident) => {
        $crate::typed::for_each_nesting! { $property:
            two_leaves (N, N);
            three_leaves ((N, N), N);
            seven_leaves (N, (N, (N, N)), (N, N, N));
            twelve_leaves Full<N>;
            thirteen_leaves (Seven, Six);
            sixteen_leaves Full<(N, Four)>;
        }
    };
    ($property:ident: $($name:ident $Shape:ty;)*) => {$(
        #[test]
        fn $name() {
            $crate::random::for_each_case(24, $property::<Reshaped<$Shape>>);
        }
    )*};
}
pub(crate) use for_each_nesting;

/// A layout whose leaves are all run-time.
pub trait RunTime: IsLayout + Writable + Default + TryFrom<DynLayout, Error = Error> {
    /// How many leaves each top-level mode has.
    fn widths() -> Vec<usize> {
        let blank: DynLayout = Self::default().to_string().parse().unwrap();
        (0..blank.rank()).map(|k| blank.mode(k).flatten().rank()).collect()
    }

    fn random_extents(random: &mut Random) -> Vec<usize> {
        random.extents(Self::widths().iter().sum(), 400)
    }

    /// `extents`, cut into those of each top-level mode.
    fn by_mode(mut extents: &[usize]) -> Vec<&[usize]> {
        Self::widths().into_iter().map(|width| extents.split_off(..width).unwrap()).collect()
    }

    fn of(leaves: &Leaves) -> Self {
        // The default layout prints a 0 for each extent, and then for each stride.
        let numbers = leaves.extents.iter().map(|&extent| extent as isize).chain(leaves.strides.iter().copied());
        let blank = Self::default().to_string();
        let text: String = blank.split('0').zip(numbers).map(|(before, n)| format!("{before}{n}")).collect();
        Self::try_from((text + blank.rsplit('0').next().unwrap()).parse().unwrap()).unwrap()
    }
}

impl<L: IsLayout + Writable + Default + TryFrom<DynLayout, Error = Error>> RunTime for L {}

/// The elements in index order, by indexing alone.
pub fn read<L: TypedLayout>(view: View<'_, usize, L>) -> Vec<usize> {
    (0..view.size()).map(|index| view[index]).collect()
}

/// Gives each element the value `mark`, by indexing alone.
pub fn write<L: TypedLayout>(mut view: ViewMut<'_, usize, L>, mark: usize) {
    (0..view.size()).for_each(|index| view[index] = mark);
}

impl Random {
    /// A count of indices that cuts a mode of these `extents` into equal parts, whatever its strides.
    pub fn even_cut(&mut self, extents: &[usize]) -> usize {
        let whole = self.below(extents.len());
        (extents[..whole].iter().product::<usize>() * self.divisor(extents[whole])).max(1)
    }
}
