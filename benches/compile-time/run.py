#!/usr/bin/env python3
"""Measures what static divides cost the compiler, in strida and in CuTe.

It needs cargo, g++, and the headers of CuTe and of the CUDA runtime. PyPI has them all:

    pip install --no-deps --target HEADERS nvidia-cutlass==4.2.0.0 \\
        nvidia-cuda-runtime-cu12 nvidia-cuda-cccl-cu12 nvidia-cuda-nvcc-cu12
    benches/compile-time/run.py HEADERS

Every figure is CPU time, user plus system, and the least of several runs.
"""

import argparse
import itertools
import json
import os
import random
import resource
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDES = (
    "cutlass_library/source/include",
    "nvidia/cuda_runtime/include",
    "nvidia/cuda_cccl/include",
    "nvidia/cuda_nvcc/include",
)

Pair = tuple[int, int]


@dataclass(frozen=True)
class Divide:
    """A matrix, cut into tiles by `zipped_divide`."""

    shape: Pair
    stride: Pair
    tile: Pair

    def rust(self) -> str:
        return f"layout!({self.shape}:{self.stride}).zipped_divide(shape!{self.tile}).size()"

    def cpp(self) -> str:
        shape, stride, tile = (
            f"make_tuple(Int<{a}>{{}}, Int<{b}>{{}})" for a, b in (self.shape, self.stride, self.tile)
        )
        return f"size(zipped_divide(make_layout({shape}, {stride}), {tile}))"


def divides(count: int) -> list[Divide]:
    """Distinct divides of row- and column-major matrices, the same ones on every run."""
    tiles = itertools.product((2, 3, 4, 8, 16, 32), repeat=2)
    every = [
        Divide((m * i, n * j), stride, (m, n))
        for (m, n), i, j in itertools.product(tiles, range(2, 32), range(2, 32))
        for stride in ((1, m * i), (n * j, 1))
    ]
    return random.Random(0).sample(every, count)


def cpu_seconds(command: list[str], folder: Path) -> float:
    # An incremental build or a compiler cache would answer a repeated run from the first.
    env = {"CARGO_INCREMENTAL": "0", "RUSTC_WRAPPER": "", "RUSTFLAGS": "-Awarnings"}
    env |= {"CARGO_TARGET_DIR": str(folder / "target")}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, env=os.environ | env, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_crate(folder: Path, others: str = "") -> None:
    """A library that depends on strida and any others, at the versions of this repository's lock file."""
    (folder / "Cargo.toml").write_text(
        '[package]\nname = "divides"\nedition = "2024"\n[lib]\npath = "lib.rs"\n[workspace]\n'
        f"[dependencies]\nstrida = {{ path = {json.dumps(str(ROOT))} }}\n{others}\n"
    )
    (folder / "lib.rs").write_text("")
    shutil.copy(ROOT / "Cargo.lock", folder)


def cargo_check(cases: list[Divide], folder: Path) -> float:
    lines = [f"pub fn f{k}() -> usize {{ {case.rust()} }}" for k, case in enumerate(cases)]
    (folder / "lib.rs").write_text("\n".join(["pub use strida::prelude::*;", *lines]))
    return cpu_seconds(["cargo", "check", "--quiet"], folder)


def gxx_syntax(cases: list[Divide], folder: Path, headers: Path) -> float:
    lines = [f"int f{k}() {{ return {case.cpp()}; }}" for k, case in enumerate(cases)]
    prologue = ["#include <cute/layout.hpp>", "using namespace cute;"]
    (folder / "divides.cpp").write_text("\n".join(prologue + lines))
    includes = [f"-I{headers / include}" for include in INCLUDES]
    return cpu_seconds(["g++", "-std=c++17", "-fsyntax-only", *includes, "divides.cpp"], folder)


def cold_build(folder: Path) -> float:
    """Builds strida and its default dependencies from nothing."""
    (folder / "lib.rs").write_text("")
    shutil.rmtree(folder / "target", ignore_errors=True)
    return cpu_seconds(["cargo", "build", "--quiet"], folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("headers", type=Path, help="the folder that holds the PyPI packages")
    parser.add_argument("--counts", type=int, nargs="+", default=[100, 1000], help="of divides")
    parser.add_argument("--runs", type=int, default=3, help="of each measurement")
    args = parser.parse_args()
    headers, runs = args.headers.resolve(), range(args.runs)
    for include in INCLUDES:
        if not (headers / include).is_dir():
            parser.error(f"{headers / include} is missing: --help says how to get it")
    if min(args.runs, *args.counts) < 1:
        parser.error("--counts and --runs must be at least 1")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_crate(folder)

        def measure(count: int) -> tuple[float, float]:
            cases = divides(count)
            rust = min(cargo_check(cases, folder) for _ in runs)
            return rust, min(gxx_syntax(cases, folder, headers) for _ in runs)

        cargo_check([], folder)  # Checks strida itself, which is not counted.
        empty_rust, empty_cpp = measure(0)
        print(f"empty program: cargo check {empty_rust:.2f} s, g++ {empty_cpp:.2f} s")
        print("divides  cargo check  per divide  g++ -fsyntax-only  ratio", flush=True)
        for count in args.counts:
            rust, cpp = measure(count)
            rust, cpp = rust - empty_rust, cpp - empty_cpp
            each = 1000 * rust / count
            print(f"{count:7} {rust:10.2f} s {each:8.1f} ms {cpp:16.2f} s {rust / cpp:6.2f}", flush=True)
        print(f"cold cargo build: {min(cold_build(folder) for _ in runs):.1f} s")


if __name__ == "__main__":
    main()
