//! Helpers. Most tests lay a layout over `numbers`, so that each element tells where it is.

use std::panic::{AssertUnwindSafe, catch_unwind};
use strida::prelude::*;

pub fn numbers(len: usize) -> Vec<usize> {
    (0..len).collect()
}

/// The message of the panic that `f` must end in.
#[track_caller]
pub fn panic_of<T>(f: impl FnOnce() -> T) -> String {
    let Err(payload) = catch_unwind(AssertUnwindSafe(f)) else { panic!("it did not panic") };
    payload.downcast_ref::<String>().cloned().or(payload.downcast_ref::<&str>().map(|&text| text.into())).unwrap()
}

#[track_caller]
pub fn error_of<T>(result: Result<T, impl ToString>) -> String {
    result.err().expect("it was not refused").to_string()
}

/// Where each index of these leaves lies in a buffer, by enumeration.
pub fn positions(extents: &[usize], strides: &[isize]) -> Vec<usize> {
    let mut offsets = vec![0_isize];
    for (&extent, &stride) in extents.iter().zip(strides) {
        offsets = (0..extent as isize).flat_map(|k| offsets.iter().map(move |offset| offset + k * stride)).collect();
    }
    let lowest = offsets.iter().copied().min().unwrap_or(0);
    offsets.iter().map(|offset| (offset - lowest) as usize).collect()
}

pub fn sorted(mut values: Vec<usize>) -> Vec<usize> {
    values.sort_unstable();
    values
}

pub type Matrix = Layout![(usize, usize):(isize, isize)];
pub type Cube = Layout![(usize, usize, usize):(isize, isize, isize)];

pub fn matrix_of(extents: [usize; 2], strides: [isize; 2]) -> Matrix {
    Layout::new(extents.into(), <(_, _)>::from(strides))
}

pub fn cube_of(extents: [usize; 3], strides: [isize; 3]) -> Cube {
    Layout::new(extents.into(), <(_, _, _)>::from(strides))
}

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % end as u64) as usize
    }

    pub fn extents<const N: usize>(&mut self, most: usize) -> [usize; N] {
        [(); N].map(|()| 1 + self.below(most))
    }

    /// Strides that give each coordinate its own offset: in any order, some padded, some negative.
    pub fn strides<const N: usize>(&mut self, extents: [usize; N]) -> [isize; N] {
        let mut order: [usize; N] = std::array::from_fn(|k| k);
        for k in 1..N {
            order.swap(k, self.below(k + 1));
        }
        let (mut strides, mut span) = ([0; N], 1);
        for k in order {
            span += isize::from(self.below(4) == 0);
            strides[k] = if self.below(4) == 0 { -span } else { span };
            span *= extents[k].max(1) as isize;
        }
        strides
    }

    /// Extents whose product is `size`.
    pub fn factors<const N: usize>(&mut self, mut size: usize) -> [usize; N] {
        std::array::from_fn(|k| {
            let divisors: Vec<_> = (1..=size).filter(|&divisor| size.is_multiple_of(divisor)).collect();
            let factor = if k == N - 1 { size } else { divisors[self.below(divisors.len())] };
            size /= factor;
            factor
        })
    }
}
