//! Layouts as plain lists, which share no arithmetic with the crate.

use crate::random::Random;

/// The extent and the stride of each leaf. The first leaf runs fastest.
#[derive(Clone, Debug)]
pub struct Leaves {
    pub extents: Vec<usize>,
    pub strides: Vec<isize>,
}

impl Leaves {
    /// The offset of each index, by enumeration.
    pub fn offsets(&self) -> Vec<isize> {
        let mut offsets = vec![0];
        for (&extent, &stride) in self.extents.iter().zip(&self.strides) {
            offsets = (0..extent as isize).flat_map(|k| offsets.iter().map(move |x| x + k * stride)).collect();
        }
        offsets
    }

    /// Where each index lies in a buffer that starts at the lowest offset.
    pub fn positions(&self) -> Vec<usize> {
        let offsets = self.offsets();
        let lowest = offsets.iter().copied().min().unwrap_or(0);
        offsets.iter().map(|offset| offset.abs_diff(lowest)).collect()
    }

    /// How long that buffer is.
    pub fn span(&self) -> usize {
        self.positions().into_iter().max().map_or(0, |highest| highest + 1)
    }
}

/// The coordinate of `index` in `extents`.
pub fn digits(mut index: usize, extents: &[usize]) -> Vec<usize> {
    let digit = |extent: &usize| {
        let digit = index % extent;
        index /= extent;
        digit
    };
    extents.iter().map(digit).collect()
}

impl Random {
    /// `count` extents with a product of at most `max_size`. Now and then one is 0.
    pub fn extents(&mut self, count: usize, max_size: usize) -> Vec<usize> {
        let (mut extents, mut room) = (vec![1; count], max_size);
        for (done, k) in self.permutation(count).into_iter().enumerate() {
            // About twice an even share of the room, so that few leaves are long and many are short.
            let most = (2.0 * (room as f64).powf(1.0 / (count - done) as f64)) as usize;
            extents[k] = 1 + self.below((most + 1).min(room));
            room /= extents[k];
        }
        if self.one_in(30) {
            extents[self.below(count)] = 0;
        }
        extents
    }

    /// Leaves that give each coordinate an offset of its own: in any order, with gaps, and backwards.
    pub fn injective(&mut self, extents: &[usize]) -> Leaves {
        let count = extents.len();
        let order = match self.below(4) {
            0 => (0..count).collect(),
            1 => (0..count).rev().collect(),
            _ => self.permutation(count),
        };
        let (mut strides, mut span, is_compact) = (vec![0; count], 1, self.one_in(3));
        for k in order {
            if extents[k] <= 1 {
                // Such a leaf never takes a step, so no code may depend on its stride.
                strides[k] = self.pick(&[0, 1, -1, 7, span, -span]);
                continue;
            }
            span += isize::from(!is_compact && self.one_in(count.max(3)));
            strides[k] = if !is_compact && self.one_in(4) { -span } else { span };
            span *= extents[k] as isize;
        }
        Leaves { extents: extents.to_vec(), strides }
    }

    /// Leaves for a shared view, of which one may broadcast, or overlap the others.
    pub fn shared(&mut self, extents: &[usize]) -> Leaves {
        let mut leaves = self.injective(extents);
        if self.one_in(3) {
            leaves.strides[self.below(extents.len())] = self.pick(&[0, 0, 1, -2]);
        }
        leaves
    }
}
