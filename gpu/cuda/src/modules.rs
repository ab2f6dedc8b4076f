//! Opening a GPU, and loading the kernels into it.

use crate::error::Error;
use cudarc::driver::sys::{self, CUresult};
use cudarc::driver::{CudaContext, CudaFunction, CudaModule, DriverError};
use cudarc::nvrtc::Ptx;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

/// The primary context of GPU number `ordinal`. It is `CudaContext::new`, with an error in place
/// of a panic where the driver is missing.
pub fn context(ordinal: usize) -> Result<Arc<CudaContext>, Error> {
    // SAFETY: it loads only NVIDIA's driver, which any use of cudarc does.
    if !unsafe { sys::is_culib_present() } {
        return Err(Error::NoDriver);
    }
    match CudaContext::device_count() {
        Ok(count) if ordinal < count as usize => Ok(CudaContext::new(ordinal)?),
        Ok(_) | Err(DriverError(CUresult::CUDA_ERROR_NO_DEVICE)) => Err(Error::NoGpu(ordinal)),
        Err(error) => Err(error.into()),
    }
}

/// Some kernels, and the cards that can run them.
pub struct Module {
    ptx: &'static str,
    capabilities: RangeInclusive<(i32, i32)>,
    needed: &'static str,
    loaded: Mutex<Vec<(Arc<CudaContext>, Arc<CudaModule>)>>,
}

pub static COPIES: Module = Module {
    ptx: include_str!("../ptx/copy.ptx"),
    capabilities: (8, 0)..=(i32::MAX, 0),
    needed: "8.0 (Ampere) or later",
    loaded: Mutex::new(Vec::new()),
};

pub static PRODUCTS: Module = Module {
    ptx: include_str!("../ptx/product.ptx"),
    capabilities: (9, 0)..=(9, 0),
    needed: "9.0 (Hopper)",
    loaded: Mutex::new(Vec::new()),
};

impl Module {
    fn admits(&self, found: (i32, i32)) -> Result<(), Error> {
        if self.capabilities.contains(&found) { Ok(()) } else { Err(Error::Card { found, needed: self.needed }) }
    }

    pub fn kernel(&self, context: &Arc<CudaContext>, name: &str) -> Result<CudaFunction, Error> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, module)) = loaded.iter().find(|(known, _)| known.cu_ctx() == context.cu_ctx()) {
            context.bind_to_thread()?;
            return Ok(module.load_function(name)?);
        }
        self.admits(context.compute_capability()?)?;
        let module = context.load_module(Ptx::from_src(self.ptx))?;
        loaded.push((context.clone(), module.clone()));
        Ok(module.load_function(name)?)
    }
}

#[test]
fn other_cards_are_refused_by_name() {
    let refusal = COPIES.admits((7, 5)).unwrap_err().to_string();
    assert_eq!(
        refusal,
        "cannot use this GPU: it has compute capability 7.5, and the kernel needs 8.0 (Ampere) or later"
    );
    assert!(COPIES.admits((12, 0)).is_ok() && PRODUCTS.admits((9, 0)).is_ok());
    assert!(PRODUCTS.admits((8, 9)).is_err() && PRODUCTS.admits((10, 0)).is_err());
}

#[test]
fn a_missing_driver_or_gpu_is_an_error() {
    assert!(matches!(context(1000), Err(Error::NoDriver | Error::NoGpu(1000))));
}
