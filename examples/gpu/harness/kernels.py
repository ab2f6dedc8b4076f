"""Launches the kernels, as the Safety section of each asks."""

from pathlib import Path
from typing import TypeAlias

import cupy

Array: TypeAlias = cupy.ndarray

TRANSPOSE_TILE = (64, 64)
COPY_TILE = (4, 512)
PRODUCT_TILE = (128, 128)


def architecture() -> str:
    return f"sm_{cupy.cuda.Device().compute_capability}"


def describe_device() -> str:
    name = cupy.cuda.runtime.getDeviceProperties(cupy.cuda.Device().id)["name"].decode()
    return f"{name}, {architecture()}, CUDA driver {cupy.cuda.runtime.driverGetVersion()}"


def grid(matrix: Array, tile: tuple[int, int]) -> tuple[int, int]:
    """How many tiles there are down a column, and along a row."""
    rows, columns = matrix.shape
    return -(-rows // tile[0]), -(-columns // tile[1])


class Kernels:
    """One build of the kernels: PTX from Rust, or a cubin from C++."""

    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        self.module = cupy.RawModule(path=str(path))

    def launch(self, kernel: str, blocks: tuple[int, ...], threads: int, *arguments: Array | int) -> None:
        values = tuple(cupy.uint32(each) if isinstance(each, int) else each for each in arguments)
        self.module.get_function(kernel)(blocks, (threads,), values)

    def resources(self, kernel: str) -> str:
        function = self.module.get_function(kernel)
        return f"{function.num_regs} registers, {function.local_size_bytes} B local"

    def transpose(self, dst: Array, src: Array) -> None:
        down, across = grid(src, TRANSPOSE_TILE)
        self.launch("transpose", (down * across,), 256, dst, src, *src.shape)

    def copy(self, dst: Array, src: Array) -> None:
        down, across = grid(src, COPY_TILE)
        self.launch("copy_matrix", (across, down), 256, dst, src, *src.shape)

    def gemm(self, c: Array, a: Array, b: Array) -> None:
        self.launch("gemm_f16", grid(c, PRODUCT_TILE), 128, c, a, b, *c.shape, a.shape[1])

    def coalesce(self, direct: Array, generic: Array, src: Array) -> None:
        self.launch("coalesce_inline", (1,), 32, direct, generic, src)
