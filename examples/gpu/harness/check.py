"""Compares each kernel's result with a reference."""

import cupy
from data import MATRIX_SIDE, PRODUCT_SIDE, random
from kernels import Array, Kernels

# The inputs are exact in the reference, so only the rounding of the f32 sums is left.
PRODUCT_TOLERANCE = 1e-4


class Output:
    """A matrix of NaN between two guards, which shows both missed and stray writes."""

    GUARD = 1024

    def __init__(self, rows: int, columns: int, misalign: int = 0) -> None:
        start, size = self.GUARD + misalign, rows * columns
        buffer = cupy.full(start + size + self.GUARD, cupy.nan, dtype="float32")
        self.matrix = buffer[start : start + size].reshape(rows, columns)
        self.guards = buffer[:start], buffer[start + size :]

    def guards_intact(self) -> bool:
        return all(cupy.isnan(guard).all() for guard in self.guards)

    def equals(self, expected: Array) -> bool:
        return bool((self.matrix == expected).all()) and self.guards_intact()


def verdict(kernels: Kernels, what: str, passed: bool) -> bool:
    print(f"{'ok' if passed else 'FAILED':6} {kernels.name}: {what}")
    return passed


def transpose(kernels: Kernels, rows: int, columns: int) -> bool:
    src, dst = random(rows, columns), Output(columns, rows)
    kernels.transpose(dst.matrix, src)
    return verdict(kernels, f"transpose {rows} x {columns}", dst.equals(src.T))


def copy(kernels: Kernels, rows: int, columns: int, misalign: int = 0) -> bool:
    src, dst = random(rows, columns), Output(rows, columns, misalign)
    kernels.copy(dst.matrix, src)
    return verdict(kernels, f"copy {rows} x {columns}{', misaligned' if misalign else ''}", dst.equals(src))


def gemm(kernels: Kernels, m: int, n: int, k: int) -> bool:
    a, b, c = random(m, k, "float16"), random(n, k, "float16"), Output(m, n)
    kernels.gemm(c.matrix, a, b)
    expected = a.astype("float64") @ b.astype("float64").T
    error = float(abs(c.matrix - expected).max() / abs(expected).max())
    passed = error < PRODUCT_TOLERANCE and c.guards_intact()
    return verdict(kernels, f"product {m} x {n} x {k}, relative error {error:.1e}", passed)


def coalesce(kernels: Kernels) -> bool:
    src, direct, generic = random(32, 4), Output(32, 4), Output(32, 4)
    kernels.coalesce(direct.matrix, generic.matrix, src)
    return verdict(kernels, "coalesce, direct and generic", direct.equals(src) and generic.equals(src))


def awkward_sizes(kernels: Kernels) -> bool:
    """Ragged edges, misaligned rows, and products shorter than the pipeline."""
    shapes = [(1, 1), (64, 64), (63, 65), (1, 1300), (300, 1), (128, 1024), (257, 1031), (130, 2050)]
    products = [(128, 128, 32), (128, 256, 64), (256, 128, 96), (384, 256, 1056)]
    results = [transpose(kernels, *shape) for shape in shapes]
    results += [copy(kernels, *shape) for shape in shapes]
    results += [copy(kernels, 128, 1024, misalign=1), coalesce(kernels)]
    results += [gemm(kernels, *product) for product in products]
    return all(results)


def timed_sizes(kernels: Kernels) -> bool:
    results = [check(kernels, MATRIX_SIDE, MATRIX_SIDE) for check in (transpose, copy)]
    return gemm(kernels, PRODUCT_SIDE, PRODUCT_SIDE, PRODUCT_SIDE) and all(results)
