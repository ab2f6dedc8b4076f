//! Pins the public API. A change that stops this from compiling would break users too: add to it,
//! and never edit what is here.
#![allow(dead_code, reason = "the compiler checks these functions, and nothing calls them")]

use std::sync::Arc;
use strida::layouts::Rows;
use strida::prelude::*;
use strida_cuda::cudarc::driver::{CudaContext, CudaSlice, CudaStream, DeviceRepr};
use strida_cuda::{Buffer, DeviceView, DeviceViewMut, Error, Factor, half};

const _: fn(usize) -> Result<Arc<CudaContext>, Error> = strida_cuda::context;

fn copy<T: DeviceRepr, L: ViewLayout + CopyFrom<M>, M: ViewLayout>(
    mut dst: DeviceViewMut<T, L>,
    src: DeviceView<T, M>,
    stream: &Arc<CudaStream>,
) -> Result<(), Error> {
    dst.copy_from(&src, stream)
}

fn product<T: Factor, B: Buffer<T>>(c: &mut CudaSlice<f32>, a: &B, rows: Rows<2>) -> Result<(), Error> {
    let (stream, b) = (c.stream().clone(), DeviceView::new(a, DynLayout::from(rows))?);
    DeviceViewMut::new(c, rows)?.product_from(&DeviceView::new(a, rows)?, &b, &stream)
}

fn factors() {
    let _ = (product::<half::f16, CudaSlice<_>>, product::<half::bf16, CudaSlice<_>>);
}

fn errors(layout: strida::Error) -> [Error; 6] {
    let card = Error::Card { found: (7, 5), needed: "" };
    [layout.into(), Error::Product(String::new()), Error::NoDriver, Error::NoGpu(0), card, Error::OtherContext]
}
