"""Times the kernels beside a device-to-device copy and cuBLAS."""

import ctypes
import statistics
from collections.abc import Callable
from functools import partial

import cupy
from cupy.cuda import cublas, runtime
from data import MATRIX_SIDE, PRODUCT_SIDE, random
from kernels import Array, Kernels

ROUNDS = 30
LAUNCHES = 5

Job = Callable[[], None]


def seconds(job: Job) -> float:
    """One launch runs ahead of the first event, so that the GPU never waits for the host."""
    start, end = cupy.cuda.Event(), cupy.cuda.Event()
    job()
    start.record()
    for _ in range(LAUNCHES):
        job()
    end.record()
    end.synchronize()
    return float(cupy.cuda.get_elapsed_time(start, end)) / 1e3 / LAUNCHES


def compare(title: str, work: float, unit: str, jobs: dict[str, Job]) -> None:
    """Prints the rates against the first job's. The jobs take turns, so drift falls on all alike."""
    rates: dict[str, list[float]] = {name: [] for name in jobs}
    names = list(jobs)
    for job in jobs.values():
        seconds(job)
    for turn in range(ROUNDS):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            rates[name].append(work / seconds(jobs[name]))
    reference = statistics.median(rates[names[0]])
    print(f"\n{title}, in {unit}: median (lowest to highest) of {ROUNDS} rounds of {LAUNCHES} launches")
    for name, each in rates.items():
        median = statistics.median(each)
        print(f"  {name:24}{median:8.1f} ({min(each):.1f} to {max(each):.1f}) {median / reference:7.1%}")


def device_copy(dst: Array, src: Array) -> None:
    runtime.memcpyAsync(dst.data.ptr, src.data.ptr, src.nbytes, runtime.memcpyDeviceToDevice, 0)


def cublas_gemm(c: Array, a: Array, b: Array) -> None:
    """cuBLAS is column-major, so it computes the transpose of `c`."""
    (m, n), k = c.shape, a.shape[1]
    one, zero = ctypes.c_float(1), ctypes.c_float(0)
    cublas.gemmEx(
        cupy.cuda.device.get_cublas_handle(),
        *(cublas.CUBLAS_OP_T, cublas.CUBLAS_OP_N, n, m, k),
        *(ctypes.addressof(one), b.data.ptr, runtime.CUDA_R_16F, k, a.data.ptr, runtime.CUDA_R_16F, k),
        *(ctypes.addressof(zero), c.data.ptr, runtime.CUDA_R_32F, n),
        *(cublas.CUBLAS_COMPUTE_32F, cublas.CUBLAS_GEMM_DEFAULT),
    )


def report(rivals: list[Kernels]) -> None:
    src = random(MATRIX_SIDE, MATRIX_SIDE)
    dst = cupy.empty_like(src)
    for title, kernel in [("Transpose", Kernels.transpose), ("Tiled copy", Kernels.copy)]:
        jobs: dict[str, Job] = {"device-to-device copy": partial(device_copy, dst, src)}
        jobs |= {each.name: partial(kernel, each, dst, src) for each in rivals}
        compare(f"{title} of {MATRIX_SIDE}^2 f32", 2 * src.nbytes / 1e9, "GB/s read and written", jobs)

    a, b = random(PRODUCT_SIDE, PRODUCT_SIDE, "float16"), random(PRODUCT_SIDE, PRODUCT_SIDE, "float16")
    c = cupy.empty((PRODUCT_SIDE, PRODUCT_SIDE), dtype="float32")
    jobs = {"cuBLAS": partial(cublas_gemm, c, a, b)}
    jobs |= {each.name: partial(each.gemm, c, a, b) for each in rivals}
    compare(f"Product of {PRODUCT_SIDE}^3, f16 into f32", 2 * PRODUCT_SIDE**3 / 1e12, "TFLOP/s", jobs)

    print()
    for each in rivals:
        for name in ("transpose", "copy_matrix", "gemm_f16"):
            print(f"{each.name}: {name}: {each.resources(name)}")
