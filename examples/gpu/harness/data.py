"""The sizes that are timed, and random inputs. Zeros would hide mistakes, and run faster."""

import cupy
from kernels import Array

MATRIX_SIDE = 16384
PRODUCT_SIDE = 4096


def random(rows: int, columns: int, dtype: str = "float32") -> Array:
    return cupy.random.standard_normal((rows, columns), dtype="float32").astype(dtype, copy=False)
