//! Layouts as plain lists, read from their printed form so that no code is shared with the crate.

use std::fmt::Display;

/// The `(extent, stride)` of each leaf, in integers too wide to wrap.
#[derive(Clone, Debug)]
pub struct Plain(pub Vec<(i128, i128)>);

pub fn plain(layout: impl Display) -> Plain {
    let text = layout.to_string();
    let (shape, stride) = text.split_once(':').unwrap();
    let numbers = |text: &str| -> Vec<i128> { text.split(['(', ')', ',', '_']).flat_map(str::parse).collect() };
    Plain(numbers(shape).into_iter().zip(numbers(stride)).collect())
}

/// The stride of each leaf, where it is static.
pub fn static_strides(layout: impl Display) -> Vec<Option<i128>> {
    let text = layout.to_string();
    let strides = text.split_once(':').unwrap().1.split(['(', ')', ',']).filter(|word| !word.is_empty());
    strides.map(|word| word.strip_prefix('_').map(|number| number.parse().unwrap())).collect()
}

impl Plain {
    pub fn size(&self) -> i128 {
        self.0.iter().map(|leaf| leaf.0).product()
    }

    /// The offset of an index, which must be in range.
    #[track_caller]
    pub fn at(&self, mut index: i128) -> i128 {
        assert!((0..self.size()).contains(&index), "{index} is outside {self:?}");
        let mut offset = 0;
        for (extent, stride) in &self.0 {
            offset += index % extent * stride;
            index /= extent;
        }
        offset
    }

    pub fn offsets(&self) -> Vec<i128> {
        (0..self.size()).map(|index| self.at(index)).collect()
    }

    /// The offsets, once each and in rising order.
    pub fn image(&self) -> Vec<i128> {
        let mut image = self.offsets();
        image.sort_unstable();
        image.dedup();
        image
    }

    /// Every index of a small layout, and those near the ends and the middle of a large one.
    pub fn samples(&self) -> Vec<i128> {
        let n = self.size();
        if n <= 4096 { (0..n).collect() } else { vec![0, 1, 2, 3, n / 3, n / 2, n - 2, n - 1] }
    }
}
