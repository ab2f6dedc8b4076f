use strida::prelude::*;

use std::collections::HashSet;

/// Holds each method to its definition on the list of offsets.
fn check(layout: impl LayoutChecks + std::fmt::Display, offsets: &[isize], cosize: Option<usize>) {
    let injective = offsets.iter().collect::<HashSet<_>>().len() == offsets.len();
    assert_eq!(layout.is_injective(), injective, "{layout}");
    let inside = offsets.iter().all(|&offset| (0..offsets.len() as isize).contains(&offset));
    assert_eq!(layout.is_contiguous(), injective && inside, "{layout}");
    for width in 1..=4 {
        let run = |chunk: &[isize]| chunk[0] % width == 0 && chunk.iter().copied().eq(chunk[0]..chunk[0] + width);
        assert_eq!(layout.is_vectorizable(width as usize), offsets.chunks(width as usize).all(run), "{layout}, {width}");
    }
    match cosize {
        Some(len) => assert!(layout.fits_in(len) && (len == 0 || !layout.fits_in(len - 1)), "{layout}"),
        None => assert!(!layout.fits_in(1000), "{layout}"),
    }
}

fn main() {
    let strides = [-2_isize, 0, 1, 2, 3, 4, 8];
    for number in 0..5 * 5 * 5 * 7 * 7 * 7 {
        let (shape, rest) = ((number % 5, number / 5 % 5, number / 25 % 5), number / 125);
        let stride = (strides[rest % 7], strides[rest / 7 % 7], strides[rest / 49]);
        let plain = Layout::new(shape, stride);
        let offsets: Vec<_> = plain.offsets().collect();
        check(plain, &offsets, Some(plain.cosize()));
        check(DynLayout::from(plain), &offsets, Some(plain.cosize()));
        assert!(DynLayout::from(plain).has_shape(shape) && !DynLayout::from(plain).has_shape((shape, 1)));

        let other = Layout::new((shape.1, shape.0 * shape.2), (stride.0, stride.2));
        assert_eq!(plain.same_function(&other), plain.offsets().eq(other.offsets()), "{plain}, {other}");

        let swizzled = plain.swizzled(swizzle!(1, 1, 2));
        let cosize = offsets.iter().all(|&offset| offset >= 0).then(|| swizzled.cosize());
        check(swizzled, &swizzled.offsets().collect::<Vec<_>>(), cosize);
        assert_eq!(swizzled.same_function(&plain), swizzled.offsets().eq(offsets), "{swizzled}");
    }
}
