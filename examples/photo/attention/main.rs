//! Normalises the top left of a photo, cuts it into patches, and puts them through multi-head attention.
//!
//! `cargo run --release --example attention [-- PICTURE.png|.jpg]`

#![deny(unsafe_code)]

mod model;
#[path = "../picture.rs"]
mod picture;
#[cfg(test)]
mod with_ndarray;

use model::{PATCH, attend, made_up_weights};
use picture::Picture;
use std::error::Error;
use std::io::{Write, stdout};
use std::process::ExitCode;
use strida::prelude::*;

/// The longest side that is used, since the time grows with its fourth power.
const SIDE: usize = 448;

fn main() -> ExitCode {
    picture::main(run)
}

fn run(picture: &Picture) -> Result<(), Box<dyn Error>> {
    let [down, across] = [picture.height, picture.width].map(|side| side.min(SIDE) / PATCH * PATCH);
    let photo = View::new(&picture.rgb, row_major((picture.height, picture.width, 3)))?.slice((..down, ..across, ..));
    let tokens = attend(photo, &made_up_weights())?;
    let lengths = tokens.reduce_along(shape!(1), 0.0, |x| x * x, |a, b| a + b).map(|square| square.sqrt());
    writeln!(stdout(), "{across}×{down} pixels give {} tokens, of these lengths:\n{lengths:.1?}", lengths.size())?;
    Ok(())
}

#[test]
fn it_agrees_with_ndarray() {
    let (picture, weights) = (Picture::drawn(), made_up_weights());
    let whole = ndarray::ArrayView3::from_shape((picture.height, picture.width, 3), &picture.rgb).unwrap();
    let theirs =
        weights.each_ref().map(|each| ndarray::ArrayView2::from_shape(each.shape(), each.as_slice().unwrap()).unwrap());
    let expected = with_ndarray::attend(whole.slice(ndarray::s![100..132, 60..108, ..]), theirs);

    let photo = View::new(&picture.rgb, row_major(whole.dim())).unwrap().slice((100..132, 60..108, ..));
    let tokens = attend(photo, &weights).unwrap();
    assert_eq!(tokens.shape(), expected.dim());
    assert!(expected.iter().any(|x| x.abs() > 1.0));
    assert!(tokens.into_vec().iter().zip(&expected).all(|(ours, theirs)| (ours - theirs).abs() < 1e-4));
}

#[test]
fn its_exp_is_close() {
    for x in (0..8000).map(|k| k as f32 / -100.0) {
        assert!((model::exp(x, f32::mul_add) / x.exp() - 1.0).abs() < 2e-5, "at {x}");
    }
    assert!(model::exp(f32::MIN, f32::mul_add) < 1e-37);
}
