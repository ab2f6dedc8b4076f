#!/usr/bin/env python3
"""Counts the instructions of each job in `jobs.rs` under qemu-user, and models NEON's hottest loops.

    .ci/cross benches/instructions/run.py [--loops]

It needs `llvm-mca`, of LLVM 17 or later, on the path. `--loops` also prints those loops.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARM, X86 = "aarch64-unknown-linux-gnu", "x86_64-unknown-linux-gnu"
EMULATORS = {ARM: ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"], X86: ["qemu-x86_64", "-cpu", "max"]}
PAGE = 4096
BRANCH = re.compile(r"(b|blr?|br|ret|cbn?z|tbn?z)\b")
CORES = ["neoverse-v2", "apple-m1"]


@dataclass
class Job:
    name: str
    size: int
    """Bytes read and written."""
    runs: Counter[tuple[str, ...]]
    """How often each straight run of instructions was executed."""

    def instructions(self) -> int:
        return sum(len(block) * count for block, count in self.runs.items())

    def hottest(self) -> tuple[str, ...]:
        return max(self.runs, key=lambda block: len(block) * self.runs[block])


def build(target: str, flags: str) -> Path:
    folder = ROOT / "target" / "instructions" / ("portable" if flags else "native")
    command = ["cargo", "build", "--quiet", "--release", "--package=strida-instructions", "--target", target]
    subprocess.run([*command, "--target-dir", folder], cwd=ROOT, env={**os.environ, "RUSTFLAGS": flags}, check=True)
    return folder / target / "release" / "jobs"


def trace(target: str, flags: str = "") -> list[Job]:
    """The log shows each block's instructions once, and then its address whenever it is run."""
    program = build(target, flags)
    log = program.with_suffix(".log")
    command = [*EMULATORS[target], "-d", "in_asm,exec,nochain", "-D", str(log), str(program)]
    names = [line.split("\t") for line in subprocess.check_output(command, text=True).splitlines()]
    blocks: dict[int, tuple[str, ...]] = {}
    between_marks: list[Counter[int]] = [Counter()]
    listing: list[tuple[int, str]] = []
    with log.open() as lines:
        for line in lines:
            if instruction := re.match(r"0x(\w+): +(?:\w\w |\w{8} )+ +(\S.*)", line):
                listing.append((int(instruction[1], 16), instruction[2]))
            elif line.startswith("Trace"):
                if listing:
                    blocks[listing[0][0]] = tuple(text for _, text in listing)
                    listing = []
                if line.endswith(" mark\n"):
                    between_marks.append(Counter())
                else:
                    between_marks[-1][int(line.split("/")[1], 16)] += 1
    log.unlink()
    jobs = []
    for (name, size), addresses in zip(names, between_marks[1::2], strict=True):
        runs: Counter[tuple[str, ...]] = Counter()
        for address in sorted(addresses):
            block, count = blocks[address], addresses[address]
            # The emulator ends a block at the end of a page, which would cut a loop in two.
            after = address + 4 * len(block)
            if target == ARM and after % PAGE == 0 and not BRANCH.match(block[-1]) and after in addresses:
                block += blocks[after]
                addresses[after] -= count
            runs[block] += count
        jobs.append(Job(name, int(size), runs))
    return jobs


def cycles(block: tuple[str, ...], core: str) -> float:
    """For one turn of a loop whose data is in the nearest cache."""
    source = "\n".join(line for line in block if not BRANCH.match(line))
    command = ["llvm-mca", "-mtriple=aarch64", f"-mcpu={core}", "-iterations=100"]
    report = subprocess.check_output(command, input=source, text=True)
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / 100


def stack_accesses(loop: tuple[str, ...]) -> int:
    """A loop that advances x29 uses it as a pointer of its own, and not as the frame's."""
    bases = "sp" if any(re.search(r"^add +x29,|\[x29\], ", line) for line in loop) else "sp|x29"
    return sum(bool(re.search(rf"\[({bases})\b", line)) for line in loop)


def main() -> None:
    rows = zip(trace(ARM), trace(X86), trace(ARM, "--cfg strida_portable"), strict=True)
    columns = ["Job", "NEON, per KB", "÷ AVX2", "÷ portable", "Hottest loop", "Stack accesses", *CORES]
    print(f"| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    for neon, avx2, portable in rows:
        count, loop = neon.instructions(), neon.hottest()
        cells = [
            neon.name,
            f"{1024 * count / neon.size:.0f}",
            f"{count / avx2.instructions():.2f}",
            f"{count / portable.instructions():.2f}",
            f"{len(loop) * neon.runs[loop] / count:.0%}",
            str(stack_accesses(loop)),
            *(f"{cycles(loop, core) * neon.runs[loop] / neon.size:.3f}" for core in CORES),
        ]
        print(f"| {' | '.join(cells)} |")
        if "--loops" in sys.argv:
            print("\n".join(loop))


if __name__ == "__main__":
    main()
