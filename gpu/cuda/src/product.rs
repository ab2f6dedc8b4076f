//! Launching the Hopper product.

use crate::copy::{self, Parameter};
use crate::error::Error;
use crate::modules::PRODUCTS;
use crate::plan::{self, Operand};
use crate::view::{DeviceView, DeviceViewMut};
use cudarc::driver::sys::{self, CUtensorMap, CUtensorMapDataType as DataType, CUtensorMapSwizzle as Swizzle};
use cudarc::driver::{CudaStream, DevicePtr, DeviceRepr, LaunchConfig, PushKernelArg};
use std::sync::Arc;
use strida::atoms::TensorMap;
use strida::layouts::General;
use strida::{DynLayout, Shape};
use strida_kernels::product::{self, CLUSTER, Problem, ROWS, Shared, Slab, THREADS, WIDTHS};

/// The element of a factor: `half::f16` or `half::bf16`.
pub trait Factor: DeviceRepr + sealed::Named {}

mod sealed {
    pub trait Named {
        const NAME: &str;
    }
}

impl Factor for half::f16 {}
impl Factor for half::bf16 {}

impl sealed::Named for half::f16 {
    const NAME: &str = "f16";
}

impl sealed::Named for half::bf16 {
    const NAME: &str = "bf16";
}

impl<L> DeviceViewMut<'_, f32, L> {
    /// Overwrites this `M` by `N` matrix with `A·Bᵀ`, on `stream`. As in CuTe and in strida's
    /// `gemm`, `a` is `M` by `K`, and `b` is `N` by `K`. The card must be a Hopper.
    ///
    /// TMA must be able to address each factor's rows: `K` has stride 1, and each row starts at a
    /// multiple of 16 bytes. Anything else is refused by name, and [`copy_from`](Self::copy_from) can
    /// repack it. The result may have any two strides, and is stored fastest if its rows are such too.
    ///
    /// ```no_run
    /// # use {strida::prelude::*, strida_cuda::{DeviceView, DeviceViewMut, half::f16}};
    /// # let stream = strida_cuda::context(0)?.default_stream();
    /// let (m, n, k) = (1000, 300, 520);
    /// let (a, b) = (stream.alloc_zeros::<f16>(m * k)?, stream.alloc_zeros::<f16>(n * k)?);
    /// let mut c = stream.alloc_zeros::<f32>(m * n)?;
    /// let (a, b) = (DeviceView::new(&a, row_major((m, k)))?, DeviceView::new(&b, row_major((n, k)))?);
    /// DeviceViewMut::new(&mut c, row_major((m, n)))?.product_from(&a, &b, &stream)?;
    /// # Ok::<(), strida_cuda::Error>(())
    /// ```
    #[doc(alias = "gemm", alias = "matmul")]
    pub fn product_from<T: Factor, A, B>(
        &mut self,
        a: &DeviceView<'_, T, A>,
        b: &DeviceView<'_, T, B>,
        stream: &Arc<CudaStream>,
    ) -> Result<(), Error> {
        let layout = self.layout.clone();
        let matrices = Matrices::new([&a.layout, &b.layout, &layout])?;
        let ((c, _writing), (a, _reading_a), (b, _reading_b)) =
            (self.origin(stream)?, a.origin(stream)?, b.origin(stream)?);
        if layout.size() == 0 {
            return Ok(());
        }
        if matrices.sizes[2] == 0 {
            let (zero, everywhere) = (stream.alloc_zeros::<f32>(1)?, DynLayout::new(layout.size(), 0));
            let (from, _reading) = zero.device_ptr(stream);
            let operands = [Operand { origin: c, layout: &layout }, Operand { origin: from, layout: &everywhere }];
            // SAFETY: the view was checked against its buffer, and the zero is freed in the stream's order.
            return unsafe { copy::launch(plan::copy(operands, size_of::<f32>()), stream) };
        }

        let multiprocessors =
            stream.context().attribute(sys::CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?;
        let launch = matrices.plan([a, b, c], (multiprocessors as u32 / CLUSTER as u32).max(1))?;
        let kernel = PRODUCTS.kernel(stream.context(), &format!("product_{}_{}", T::NAME, launch.width))?;
        kernel.set_attribute(
            sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
            size_of::<Shared>() as i32,
        )?;
        let config = LaunchConfig {
            grid_dim: (launch.clusters * CLUSTER as u32, 1, 1),
            block_dim: (THREADS as u32, 1, 1),
            shared_mem_bytes: size_of::<Shared>() as u32,
        };
        let (of_a, of_b) = (
            encode(&launch.a, a, DataType::CU_TENSOR_MAP_DATA_TYPE_UINT16)?,
            encode(&launch.b, b, DataType::CU_TENSOR_MAP_DATA_TYPE_UINT16)?,
        );
        // Without a map of its own, the kernel never uses the third.
        let of_c = launch.c.map_or(Ok(of_a), |map| encode(&map, c, DataType::CU_TENSOR_MAP_DATA_TYPE_FLOAT32))?;
        let (maps, problem) = ([of_a, of_b, of_c].map(Parameter), Parameter(launch.problem));
        // SAFETY: these are the kernel's parameters, for views that were checked against their
        // buffers. The exclusive borrow keeps `C` apart, and the guards order other uses of all three.
        unsafe {
            stream
                .launch_builder(&kernel)
                .arg(&maps[0])
                .arg(&maps[1])
                .arg(&maps[2])
                .arg(&c)
                .arg(&problem)
                .launch(config)
        }?;
        Ok(())
    }
}

const NAMES: [&str; 3] = ["A", "B", "C"];
/// TMA's coordinates are `i32`s, and those of a cluster's tiles may reach past the end.
const MOST: usize = i32::MAX as usize - 512;

/// `A`, `B` and `C`, whose sizes agree.
struct Matrices {
    layouts: [General<2>; 3],
    /// `M`, `N` and `K`.
    sizes: [u32; 3],
}

struct Launch {
    problem: Problem,
    width: usize,
    clusters: u32,
    a: TensorMap,
    b: TensorMap,
    c: Option<TensorMap>,
}

impl Matrices {
    fn new(layouts: [&DynLayout; 3]) -> Result<Self, Error> {
        let [a, b, c] = [0, 1, 2].map(|k| {
            let flat = layouts[k].try_coalesce_by((1, 1)).and_then(General::<2>::try_from);
            flat.map_err(|_| {
                Error::Product(format!(
                    "{} is {}, which is no matrix with one stride for each mode",
                    NAMES[k], layouts[k]
                ))
            })
        });
        let layouts = [a?, b?, c?];
        let [(m, k), (n, depth), result] = layouts.map(|layout| layout.shape());
        if (k, (m, n)) != (depth, result) {
            let sizes = format!("A is {m} by {k}, B is {n} by {depth}, and C is {} by {}", result.0, result.1);
            return Err(Error::Product(format!("{sizes}, where they must be M by K, N by K and M by N")));
        }
        if m.max(n).max(k) > MOST {
            return Err(Error::Product(format!("TMA cannot count to an extent of {}", m.max(n).max(k))));
        }
        Ok(Self { layouts, sizes: [m, n, k].map(|size| size as u32) })
    }

    /// The launch for matrices at these `origins`, on a card with room for this many `clusters`.
    fn plan(&self, origins: [u64; 3], clusters: u32) -> Result<Launch, Error> {
        let ([a, b, c], (down, across)) = (self.layouts, self.layouts[2].stride());
        let mut problem = Problem { sizes: self.sizes, has_map: 0, strides: [down as i64, across as i64] };
        let jobs = |width| u64::from(problem.jobs(width).0) * u64::from(problem.jobs(width).1);
        // All clusters wait for the last round of jobs. A narrower tile loads as much of `A` for fewer sums,
        // which on an H100 costs about as much as 96 more columns.
        let time = |&width: &usize| jobs(width).div_ceil(clusters.into()) * (width as u64 + 96);
        let width = WIDTHS.into_iter().min_by_key(time).unwrap_or(WIDTHS[0]);
        let clusters = jobs(width).min(clusters.into()) as u32;

        let addressed = |k: usize, map: Result<TensorMap, strida::Error>| {
            let refusal = |reason| Error::Product(format!("TMA cannot address the rows of {}: {reason}", NAMES[k]));
            let map = map.map_err(|error| refusal(error.to_string().replace("cannot make a tensor map: ", "")))?;
            if origins[k].is_multiple_of(16) {
                Ok(map)
            } else {
                Err(refusal("the first is not aligned to 16 bytes".into()))
            }
        };
        // A block fetches all its rows of `A`, and its share of the cluster's rows of `B`.
        let of_factor = |layout, rows| {
            macro_rules! by_rows {
                ($($rows:literal)*) => {
                    match rows {
                        $($rows => TensorMap::new::<u16, _, _>(layout, product::Factor::<Shape![$rows]>::CONSTANT),)*
                        _ => unreachable!("no kernel fetches {rows} rows"),
                    }
                };
            }
            by_rows!(128 112 96 80 64 32)
        };
        let (a, b) = (addressed(0, of_factor(a, ROWS))?, addressed(1, of_factor(b, width / CLUSTER))?);
        // TMA stores whole vectors of 4 elements, so unless `N` is a multiple of 4 it would write past a row's end.
        let c = addressed(2, TensorMap::new::<f32, _, _>(c, Slab::CONSTANT))
            .ok()
            .filter(|_| self.sizes[1].is_multiple_of(4));
        problem.has_map = c.is_some().into();
        Ok(Launch { problem, width, clusters, a, b, c })
    }
}

fn encode(map: &TensorMap, origin: u64, data_type: DataType) -> Result<CUtensorMap, Error> {
    let swizzle = match map.swizzle_bytes {
        128 => Swizzle::CU_TENSOR_MAP_SWIZZLE_128B,
        64 => Swizzle::CU_TENSOR_MAP_SWIZZLE_64B,
        32 => Swizzle::CU_TENSOR_MAP_SWIZZLE_32B,
        _ => Swizzle::CU_TENSOR_MAP_SWIZZLE_NONE,
    };
    let mut encoded = CUtensorMap { opaque: [0; 16] };
    // SAFETY: it only writes `encoded`, and reads `rank` entries of each array, or one less of the strides.
    let status = unsafe {
        sys::cuTensorMapEncodeTiled(
            &raw mut encoded,
            data_type,
            map.rank as u32,
            std::ptr::without_provenance_mut(origin as usize),
            map.extents.as_ptr(),
            map.stride_bytes[1..].as_ptr(),
            map.tile.as_ptr(),
            [1; 5].as_ptr(),
            sys::CUtensorMapInterleave::CU_TENSOR_MAP_INTERLEAVE_NONE,
            swizzle,
            sys::CUtensorMapL2promotion::CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
            sys::CUtensorMapFloatOOBfill::CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
        )
    };
    Ok(status.result().map(|()| encoded)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use strida::identity;

    fn plan(layouts: [&str; 3], origins: [u64; 3]) -> Result<Launch, Error> {
        Matrices::new(layouts.map(|text| text.parse().unwrap()).each_ref())?.plan(origins, 66)
    }

    #[test]
    fn each_tile_has_one_block() {
        let mut widths = Vec::new();
        for (m, n) in [(1, 1), (257, 300), (1400, 1400), (1536, 1600), (1800, 1500), (4100, 4100), (4096, 4096)] {
            let layouts = [(m, 8), (n, 8), (m, n)].map(|shape| DynLayout::row_major(shape).to_string());
            let Launch { problem, width, .. } = plan(layouts.each_ref().map(String::as_str), [0; 3]).unwrap();
            let (down, across) = problem.jobs(width);
            let jobs = identity((CLUSTER, (down * across) as usize)).iter();
            let mut corners: Vec<_> =
                jobs.map(|(rank, job)| problem.corner(width, job as u32, rank)).filter(|at| at.0 < m).collect();
            corners.sort_unstable();
            let all = (0..m).step_by(ROWS).flat_map(|row| (0..n).step_by(width).map(move |column| (row, column)));
            assert_eq!(corners, all.collect::<Vec<_>>());
            widths.push(width);
        }
        assert!(WIDTHS.iter().all(|width| widths.contains(width)), "only {widths:?} were chosen");
    }

    #[test]
    fn what_tma_cannot_address_is_refused_by_name() {
        let (a, b, c) = ("(5,16):(16,1)", "(4,16):(16,1)", "(5,4):(4,1)");
        let refusal =
            |layouts, origins| plan(layouts, origins).err().unwrap().to_string().replace("cannot multiply: ", "");
        assert_eq!(
            refusal(["(5,16):(17,1)", b, c], [0; 3]),
            "TMA cannot address the rows of A: a stride of 34 bytes is not a multiple of 16"
        );
        assert_eq!(
            refusal([a, b, c], [0, 2, 0]),
            "TMA cannot address the rows of B: the first is not aligned to 16 bytes"
        );
        assert!(refusal([a, "(4,16):(1,8)", c], [0; 3]).contains("B: mode 1 is the tile's fastest, but has stride 8"));
        assert!(refusal([a, a, c], [0; 3]).starts_with("A is 5 by 16, B is 5 by 16, and C is 5 by 4"));
        assert!(refusal([a, b, "(5,4,1)"], [0; 3]).starts_with("C is (5,4,1):(1,5,0), which is no matrix"));
        let has_map = |c, origin| plan([a, b, c], [0, 0, origin]).unwrap().c.is_some();
        assert!(has_map(c, 0) && !has_map(c, 4) && !has_map("(5,4):(1,5)", 0));
    }
}
