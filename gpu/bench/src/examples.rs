//! The kernels of `examples/gpu`, beside the same in CuTe C++. Each is launched as its Safety section asks.

use crate::bench::{Bench, Job, Outcome, fraction, require};
use crate::products::{Factors, cublas};
use cudarc::driver::{CudaModule, CudaSlice, DevicePtr, LaunchConfig, PushKernelArg};
use cudarc::nvrtc::Ptx;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use strida::prelude::*;
use strida_cuda::half::{bf16, f16};

/// One build of the kernels: PTX from Rust, or a cubin from C++.
pub struct Kernels<'a> {
    bench: &'a Bench,
    name: &'static str,
    module: Arc<CudaModule>,
}

const GUARD: usize = 1024;

impl<'a> Kernels<'a> {
    pub fn load(bench: &'a Bench, name: &'static str, path: &Path) -> Outcome<Self> {
        let module = bench.stream.context().load_module(Ptx::from_file(path));
        Ok(Self { bench, name, module: module.map_err(|error| format!("cannot load {}: {error}", path.display()))? })
    }

    fn address<T>(&self, buffer: &CudaSlice<T>) -> u64 {
        buffer.device_ptr(&self.bench.stream).0
    }

    /// Each kernel takes some addresses, and then some sizes.
    fn launch(&self, name: &str, addresses: &[u64], sizes: &[usize]) -> Outcome {
        let tiles = |k: usize, side: usize| sizes[k].div_ceil(side) as u32;
        let (x, y, threads) = match name {
            "transpose" => (tiles(0, 64) * tiles(1, 64), 1, 256),
            "copy_matrix" | "copy_ragged" => (tiles(1, 512), tiles(0, 4), 256),
            "gemm_f16" => (tiles(0, 128), tiles(1, 128), 128),
            _ => (1, 1, 32),
        };
        let (kernel, sizes): (_, Vec<_>) =
            (self.module.load_function(name)?, sizes.iter().map(|&size| size as u32).collect());
        let mut launch = self.bench.stream.launch_builder(&kernel);
        addresses.iter().for_each(|address| _ = launch.arg(address));
        sizes.iter().for_each(|size| _ = launch.arg(size));
        // SAFETY: each caller passes the kernel's own parameters, for buffers of those sizes, on the only stream.
        unsafe {
            launch.launch(LaunchConfig { grid_dim: (x, y, 1), block_dim: (threads, 1, 1), shared_mem_bytes: 0 })
        }?;
        Ok(())
    }

    /// The `len` elements that `launch` writes at its argument, `shift` elements past an aligned
    /// address. They lie between guards, which must stay as they were.
    fn written(&self, len: usize, shift: usize, launch: impl FnOnce(u64) -> Outcome) -> Outcome<Vec<f32>> {
        let (start, stream) = (GUARD + shift, &self.bench.stream);
        let buffer = stream.clone_htod(&vec![f32::NAN; start + len + GUARD])?;
        launch(self.address(&buffer) + 4 * start as u64)?;
        let mut all = stream.clone_dtoh(&buffer)?;
        let inside = all.drain(start..start + len).collect();
        require(all.iter().all(|guard| guard.is_nan()), format_args!("{}'s guards", self.name)).map(|()| inside)
    }

    fn input(&self, len: usize) -> Outcome<(Vec<f32>, CudaSlice<f32>)> {
        let data: Vec<_> = (0..len as u64).map(|index| fraction(index) as f32).collect();
        let on_device = self.bench.stream.clone_htod(&data)?;
        Ok((data, on_device))
    }

    fn check_matrix(&self, shape @ (rows, columns): (usize, usize), shift: usize) -> Outcome {
        let (data, src) = self.input(rows * columns)?;
        for name in ["transpose", "copy_matrix", "copy_ragged"] {
            let result =
                self.written(data.len(), shift, |dst| self.launch(name, &[dst, self.address(&src)], &[rows, columns]))?;
            let holds = if name == "transpose" {
                result == View::new(&data, row_major(shape))?.to_vec()
            } else {
                result == data
            };
            require(holds, format_args!("{}'s {name} of {shape:?}", self.name))?;
        }
        Ok(())
    }

    fn check_product(&self, factors: &Factors<f16>) -> Outcome {
        let (sizes @ [m, n, _], [a, b]) =
            (factors.sizes, factors.on_device.each_ref().map(|factor| self.address(factor)));
        let c = self.written(m * n, 0, |c| self.launch("gemm_f16", &[c, a, b], &sizes))?;
        require(
            factors.is_product(View::new(&c, DynLayout::row_major((m, n)))?)?,
            format_args!("{}'s product {sizes:?}", self.name),
        )
    }

    /// Ragged edges, misaligned rows, and products shorter than the pipeline.
    pub fn check_awkward(&self) -> Outcome {
        for shape in [(1, 1), (64, 64), (63, 65), (1, 1300), (300, 1), (128, 1024), (257, 1031), (130, 2050)] {
            (0..2).try_for_each(|shift| self.check_matrix(shape, shift))?;
        }
        for sizes in [[128, 128, 32], [128, 256, 64], [256, 128, 96], [384, 256, 1056]] {
            self.check_product(&Factors::new(self.bench, sizes)?)?;
        }
        let (data, src) = self.input(128)?;
        let twice =
            self.written(256, 0, |dst| self.launch("coalesce_inline", &[dst, dst + 512, self.address(&src)], &[]))?;
        require(twice == data.repeat(2), "coalesce_inline")?;
        let factors = Factors::<bf16>::new(self.bench, [16; 3])?;
        let [a, b] = factors.on_device.each_ref().map(|factor| self.address(factor));
        for c in self.written(3 * 256, 0, |c| self.launch("fragments_bf16", &[c, a, b], &[]))?.chunks(256) {
            require(factors.is_product(View::new(c, DynLayout::row_major((16, 16)))?)?, "fragments_bf16")?;
        }
        println!("ok: the examples' kernels");
        Ok(())
    }
}

fn baseline<'a>(bench: &'a Bench, headers: &Path) -> Outcome<Kernels<'a>> {
    let (major, minor) = bench.stream.context().compute_capability()?;
    let [source, cubin] =
        ["cu", "cubin"].map(|end| std::env::temp_dir().join(format!("strida-{}.{end}", std::process::id())));
    std::fs::write(&source, include_str!("../../../examples/gpu/baseline/kernels.cu"))?;
    let mut nvcc = Command::new("nvcc");
    nvcc.args([
        "-std=c++17",
        "-O3",
        "-DNDEBUG",
        "--expt-relaxed-constexpr",
        "-cubin",
        &format!("-arch=sm_{major}{minor}"),
    ]);
    let compiled =
        nvcc.arg("-I").arg(headers).arg(&source).arg("-o").arg(&cubin).status().is_ok_and(|status| status.success());
    let kernels = if compiled {
        Kernels::load(bench, "CuTe", &cubin)
    } else {
        Err("--cute needs nvcc and CuTe's headers".into())
    };
    [source, cubin].iter().for_each(|file| _ = std::fs::remove_file(file));
    kernels
}

pub fn report(bench: &Bench, ours: Kernels, cute: Option<&Path>) -> Outcome {
    const SIDE: usize = 16384;
    let rivals: Vec<_> =
        std::iter::once(ours).chain(cute.map(|headers| baseline(bench, headers)).transpose()?).collect();
    let (factors, blas) = (Factors::<f16>::new(bench, [4096; 3])?, cublas(bench)?);
    rivals
        .iter()
        .try_for_each(|kernels| kernels.check_matrix((SIDE, SIDE), 0).and_then(|()| kernels.check_product(&factors)))?;

    let (src, mut dst) = (rivals[0].input(SIDE * SIDE)?.1, bench.stream.alloc_zeros::<f32>(SIDE * SIDE)?);
    let [to, from, a, b] = [
        rivals[0].address(&dst),
        rivals[0].address(&src),
        rivals[0].address(&factors.on_device[0]),
        rivals[0].address(&factors.on_device[1]),
    ];
    let names: String = rivals.iter().map(|kernels| format!(" {} |", kernels.name)).collect();
    println!("\n| Example's kernel | Reference |{names}\n|---|--:|{}", "--:|".repeat(rivals.len()));
    for name in ["transpose", "copy_matrix", "copy_ragged", "gemm_f16"] {
        let is_product = name == "gemm_f16";
        let (addresses, sizes) =
            if is_product { (vec![to, a, b], vec![4096; 3]) } else { (vec![to, from], vec![SIDE; 2]) };
        let mut reference = || {
            if is_product {
                factors.by_cublas(bench, &blas, &mut dst)
            } else {
                Ok(bench.stream.memcpy_dtod(&src, &mut dst)?)
            }
        };
        let mut launches: Vec<_> = rivals.iter().map(|kernels| || kernels.launch(name, &addresses, &sizes)).collect();
        let mut jobs: Vec<Job> = vec![&mut reference];
        jobs.extend(launches.iter_mut().map(|launch| launch as Job));
        let times = bench.time(&mut jobs)?;
        let rate = if is_product {
            format!("cuBLAS, {:.0} TFLOP/s", 2e-12 * 4096_f64.powi(3) / times[0])
        } else {
            format!("device copy, {:.0} GB/s", 8e-9 * (SIDE * SIDE) as f64 / times[0])
        };
        print!("| `{name}` | {rate} |");
        for (kernels, time) in rivals.iter().zip(&times[1..]) {
            print!(" {:.1}%, {} registers |", 100.0 * times[0] / time, kernels.module.load_function(name)?.num_regs()?);
        }
        println!();
    }
    Ok(())
}
