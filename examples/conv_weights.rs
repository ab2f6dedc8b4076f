//! Convolution weights from OIHW to OHWI, starting and ending in ndarray.
//!
//! `cargo run --example conv_weights --features ndarray-0_17`

use ndarray::{Array4, ArrayView4};
use strida::prelude::*;

/// The source may have any strides. The result is in standard layout, so input channels are neighbours in memory.
fn to_ohwi(oihw: ArrayView4<f32>) -> Array4<f32> {
    View::from(oihw).select(shape!(0, 2, 3, 1)).into()
}

fn main() {
    let oihw = Array4::from_shape_fn((16, 5, 3, 2), |(o, i, h, w)| (o * 1000 + i * 100 + h * 10 + w) as f32);
    let ohwi = to_ohwi(oihw.view());

    assert!(ohwi.is_standard_layout());
    assert_eq!(ohwi, oihw.view().permuted_axes([0, 2, 3, 1]));
    println!("{:?} became {:?}", oihw.dim(), ohwi.dim());
}

#[test]
fn agrees_with_ndarray() {
    main();
}
