"""Times layout changes in PyTorch and CuPy, by the method of the Rust command that runs it.

Each line of input is `[bytes, extents, order]`. Each line of output has the two speeds, as shares of a device copy's.
"""

import json
import statistics
import sys
from collections.abc import Callable

import cupy  # type: ignore[import-not-found]
import torch  # type: ignore[import-not-found]

ROUNDS, LAUNCHES = 30, 5
TYPES = {1: torch.uint8, 2: torch.float16, 4: torch.float32, 8: torch.float64, 16: torch.complex128}


def milliseconds(job: Callable[[], object]) -> float:
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    job()
    start.record()
    for _ in range(LAUNCHES):
        job()
    end.record()
    end.synchronize()
    return float(start.elapsed_time(end))


def shares(size: int, extents: list[int], order: list[int]) -> list[float]:
    data = torch.randint(0, 60, (*extents, size), dtype=torch.uint8, device="cuda").view(TYPES[size]).squeeze(-1)
    src, plain = data.permute(order), torch.empty_like(data)
    dst = torch.empty(src.shape, dtype=src.dtype, device="cuda")
    cupy_dst, cupy_src = cupy.from_dlpack(dst), cupy.from_dlpack(src)
    jobs = [lambda: plain.copy_(data), lambda: dst.copy_(src), lambda: cupy.copyto(cupy_dst, cupy_src)]
    rounds = [[milliseconds(job) for job in jobs] for _ in range(ROUNDS)]
    floor, *peers = (statistics.median(times) for times in zip(*rounds, strict=True))
    return [floor / time for time in peers]


for line in sys.stdin:
    print(*shares(*json.loads(line)))
