//! The Hopper product, beside cuBLAS.

use crate::bench::{Bench, Outcome, fraction, require};
use cudarc::cublas::{CudaBlas, result, sys};
use cudarc::driver::{CudaSlice, DevicePtr, DevicePtrMut};
use strida::prelude::*;
use strida_cuda::half::{bf16, f16};
use strida_cuda::{Buffer, DeviceView, DeviceViewMut, Factor};

pub trait Element: Factor + Copy + Into<f32> {
    const IN_CUBLAS: sys::cudaDataType;

    fn nearest(value: f64) -> Self;
}

impl Element for f16 {
    const IN_CUBLAS: sys::cudaDataType = sys::cudaDataType::CUDA_R_16F;

    fn nearest(value: f64) -> Self {
        Self::from_f32(value as f32)
    }
}

impl Element for bf16 {
    const IN_CUBLAS: sys::cudaDataType = sys::cudaDataType::CUDA_R_16BF;

    fn nearest(value: f64) -> Self {
        Self::from_f32(value as f32)
    }
}

/// Row-major factors of `M` by `K` and `N` by `K`, with rows of `pitch` elements.
pub struct Factors<T> {
    pub sizes: [usize; 3],
    pitch: usize,
    on_host: [Vec<f32>; 2],
    pub on_device: [CudaSlice<T>; 2],
}

impl<T: Element> Factors<T> {
    pub fn new(bench: &Bench, sizes @ [m, n, k]: [usize; 3]) -> Outcome<Self> {
        let pitch = k.next_multiple_of(8).max(8);
        let [a, b] = [(m, 0), (n, 1 << 40)].map(|(rows, seed)| {
            (seed..).take(rows.max(1) * pitch).map(|index| T::nearest(2.0 * fraction(index) - 1.0)).collect::<Vec<_>>()
        });
        let on_device = [bench.stream.clone_htod(&a)?, bench.stream.clone_htod(&b)?];
        Ok(Self { sizes, pitch, on_host: [a, b].map(|factor| factor.into_iter().map(Into::into).collect()), on_device })
    }

    fn layouts(&self) -> [Layout![(usize, usize):(usize, 1)]; 2] {
        let ([m, n, k], pitch) = (self.sizes, self.pitch);
        [m, n].map(|rows| layout!((rows, k):(pitch, 1)))
    }

    /// Compares a product with the CPU's. Of a large one it takes some hundred rows, evenly spaced.
    pub fn is_product(&self, c: View<f32, DynLayout>) -> Outcome<bool> {
        let ([m, n, k], [a, b]) = (self.sizes, [0, 1].map(|k| View::new(&self.on_host[k], self.layouts()[k])));
        let step = if m * n * k > 1 << 32 { (m / 100) | 1 } else { 1 };
        let mut expected = HeapTensor::<f32, _>::new(row_major((m.div_ceil(step), n)));
        expected.gemm(a?.step_by::<0>(step), b?);
        // The factors are exact, so only the rounding of the sums is left.
        let tolerance = 1e-6 * (k + 1) as f32;
        Ok(identity(expected.shape()).iter().all(|(i, j)| (c[[i * step, j]] - expected[(i, j)]).abs() <= tolerance))
    }

    fn multiply(&self, bench: &Bench, c: &mut (impl Buffer<f32> + DevicePtrMut<f32>), layout: &DynLayout) -> Outcome {
        let [a, b] = [0, 1].map(|k| DeviceView::new(&self.on_device[k], self.layouts()[k]));
        Ok(DeviceViewMut::new(c, layout.clone())?.product_from(&a?, &b?, &bench.stream)?)
    }

    /// Checks the product into `layout`, which starts `skip` elements into its buffer, and that nothing else is written.
    fn check(&self, bench: &Bench, layout: &DynLayout, skip: usize) -> Outcome {
        let mut c = bench.stream.clone_htod(&vec![f32::NAN; skip + layout.cosize() + 1024])?;
        self.multiply(bench, &mut c.slice_mut(skip..), layout)?;
        let c = bench.stream.clone_dtoh(&c)?;
        let is_all_that_is_written = c.iter().filter(|sum| !sum.is_nan()).count() == layout.size();
        require(
            is_all_that_is_written && self.is_product(View::new(&c[skip..], layout.clone())?)?,
            format_args!("product {:?} into {layout}", self.sizes),
        )
    }

    /// cuBLAS is column-major, so it computes the transpose of the row-major `c`.
    pub fn by_cublas(&self, bench: &Bench, blas: &CudaBlas, c: &mut CudaSlice<f32>) -> Outcome {
        let ([m, n, k], pitch, [one, zero]) =
            (self.sizes.map(|size| size as i32), self.pitch as i32, [&1_f32, &0_f32].map(std::ptr::from_ref));
        let [a, b] = self.on_device.each_ref().map(|factor| factor.device_ptr(&bench.stream).0 as *const _);
        let c = c.device_ptr_mut(&bench.stream).0 as *mut _;
        let (turned, plain) = (sys::cublasOperation_t::CUBLAS_OP_T, sys::cublasOperation_t::CUBLAS_OP_N);
        let (factors, sums) = (T::IN_CUBLAS, sys::cudaDataType::CUDA_R_32F);
        let (compute, algorithm) =
            (sys::cublasComputeType_t::CUBLAS_COMPUTE_32F, sys::cublasGemmAlgo_t::CUBLAS_GEMM_DEFAULT);
        // SAFETY: the three buffers have these sizes and types, and only one stream is in use.
        #[rustfmt::skip]
        let status = unsafe {
            result::gemm_ex(
                *blas.handle(), turned, plain, n, m, k, one.cast(), b, factors, pitch, a, factors, pitch,
                zero.cast(), c, sums, n, compute, algorithm,
            )
        };
        Ok(status?)
    }
}

pub fn check_awkward(bench: &Bench) -> Outcome {
    let all = [
        [1, 1, 1],
        [0, 5, 8],
        [6, 5, 0],
        [128, 256, 64],
        [300, 520, 333],
        [129, 191, 1000],
        [1400, 1400, 72],
        [1536, 1600, 72],
        [1800, 1500, 72],
        [2400, 2100, 72],
        [3000, 2400, 72],
        [4096, 3072, 8],
    ];
    for sizes @ [m, n, _] in all.into_iter().filter(|_| bench.wants("product")) {
        let (halves, brains) = (Factors::<f16>::new(bench, sizes)?, Factors::<bf16>::new(bench, sizes)?);
        let padded = DynLayout::new((m, n), (n.next_multiple_of(4) as isize + 4, 1));
        halves.check(bench, &padded, 256)?;
        halves.check(bench, &DynLayout::col_major((m, n)), 1)?;
        brains.check(bench, &DynLayout::row_major((m, n)), 0)?;
        println!("ok: product {sizes:?}");
    }
    Ok(())
}

fn row<T: Element>(bench: &Bench, blas: &CudaBlas, name: &str, sizes @ [m, n, k]: [usize; 3]) -> Outcome {
    let (factors, layout) = (Factors::<T>::new(bench, sizes)?, DynLayout::row_major((m, n)));
    factors.check(bench, &layout, 0)?;
    let (mut ours, mut theirs) = (bench.stream.alloc_zeros(m * n)?, bench.stream.alloc_zeros(m * n)?);
    let times = bench.time(&mut [&mut || factors.multiply(bench, &mut ours, &layout), &mut || {
        factors.by_cublas(bench, blas, &mut theirs)
    }])?;
    require(factors.is_product(View::new(&bench.stream.clone_dtoh(&theirs)?, layout)?)?, "cuBLAS")?;
    let [ours, theirs] = [0, 1].map(|job| 2e-12 * (m * n * k) as f64 / times[job]);
    println!("| {name} | {theirs:.0} | {ours:.0} | {:.1}% |", 100.0 * ours / theirs);
    Ok(())
}

pub fn cublas(bench: &Bench) -> Outcome<CudaBlas> {
    // SAFETY: it loads only NVIDIA's library.
    if unsafe { sys::is_culib_present() } {
        Ok(CudaBlas::new(bench.stream.clone())?)
    } else {
        Err("cuBLAS is not installed".into())
    }
}

pub fn report(bench: &Bench) -> Outcome {
    let all = [
        [4096; 3],
        [8192; 3],
        [4000; 3],
        [4104; 3],
        [3720; 3],
        [3900, 4200, 3960],
        [3999, 4001, 4008],
        [2048; 3],
        [1024, 1024, 4096],
        [16384, 1024, 1024],
    ];
    let mut blas = None;
    for (number, sizes @ [m, n, k]) in all.into_iter().enumerate() {
        for element in ["f16", "bf16"].into_iter().take(if number < 2 { 2 } else { 1 }) {
            let name = format!("product {m}×{n}×{k}, `{element}`");
            if !bench.wants(&name) {
                continue;
            }
            let blas = match &mut blas {
                Some(blas) => blas,
                none => {
                    println!(
                        "\n| Product into `f32` | cuBLAS, TFLOP/s | strida | strida ÷ cuBLAS |\n|---|--:|--:|--:|"
                    );
                    none.insert(cublas(bench)?)
                }
            };
            (if element == "f16" { row::<f16> } else { row::<bf16> })(bench, blas, &name, sizes)?;
        }
    }
    Ok(())
}
