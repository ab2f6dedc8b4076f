#!/usr/bin/env python3
"""Measures the CPU time of a release build of 50 distinct maps, with strida and with ndarray's `Zip`.

Each figure is the least of several builds, which take turns. Dependencies are not counted.
"""

import itertools
import tempfile
from collections.abc import Callable
from pathlib import Path

from run import cpu_seconds, write_crate

MAPS = 50
RUNS = 3
TYPES = {"mixed": ("u8", "i16", "i32", "f32", "f64"), "`f32`": ("f32",)}
CRATES = ((2, "mixed"), (2, "`f32`"), (1, "mixed"))  # A rank, and the types of the elements.
LAYOUTS = {2: "(usize, usize), (isize, isize)", 1: "usize, isize"}  # For each rank.

# Writes a function's parameters and body, from its destination's type, its sources' type and names, and its result.
Writer = Callable[[str, str, list[str], str], str]


def with_strida(dst: str, src: str, names: list[str], result: str) -> str:
    sources = ", ".join(f"{name}: strida::View<{src}, Places>" for name in names)
    listed = ", ".join(names)
    return f"(mut out: strida::ViewMut<{dst}, Places>, {sources}) {{ out.map_from(({listed}), |({listed})| {result}) }}"


def with_ndarray(dst: str, src: str, names: list[str], result: str) -> str:
    sources = ", ".join(f"{name}: ndarray::ArrayView<{src}, Rank>" for name in names)
    zipped, elements = "".join(f".and({name})" for name in names), "".join(f", &{name}" for name in names)
    body = f"ndarray::Zip::from(out){zipped}.for_each(|out{elements}| *out = {result})"
    return f"(out: ndarray::ArrayViewMut<{dst}, Rank>, {sources}) {{ {body} }}"


def build(write: Writer, rank: int, types: str, sources: int, folder: Path) -> float:
    names = [f"x{k}" for k in range(sources)]
    lines = ["#![allow(unused)]", f"type Places = strida::Layout<{LAYOUTS[rank]}>; type Rank = ndarray::Ix{rank};"]
    for k, (dst, src) in zip(range(MAPS), itertools.cycle(itertools.product(TYPES[types], repeat=2))):
        result = f"({' + '.join(names)}) as {dst} * {k + 2} as {dst}"
        lines.append(f"#[inline(never)] pub fn f{k}{write(dst, src, names, result)}")
    (folder / "lib.rs").write_text("\n".join(lines))
    return cpu_seconds(["cargo", "build", "--quiet", "--release"], folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_crate(folder, 'ndarray = "0.17"')
        build(with_strida, 1, "`f32`", 1, folder)  # Builds the dependencies.
        print("| Rank | Types | Sources | strida | ndarray | Ratio |\n|--:|---|--:|--:|--:|--:|")
        for (rank, types), sources in itertools.product(CRATES, (1, 2, 4)):
            writers = (with_strida, with_ndarray)
            turns = [[build(write, rank, types, sources, folder) for write in writers] for _ in range(RUNS)]
            ours, theirs = map(min, zip(*turns))
            print(f"| {rank} | {types} | {sources} | {ours:.1f} s | {theirs:.1f} s | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
