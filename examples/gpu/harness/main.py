"""Checks each kernel against a reference on an NVIDIA GPU, and times it beside CuTe C++."""

import argparse
import importlib.util
import sys
import tempfile
from pathlib import Path

import build


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="run.sh", description=__doc__)
    parser.add_argument("--ptx", type=Path, help="the output of ptx.sh (default: run it)")
    parser.add_argument("--cute", type=Path, help="the folder that holds cute/ (default: nvidia-cutlass's)")
    parser.add_argument("--check-only", action="store_true", help="check small sizes only, as under a sanitizer")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    if importlib.util.find_spec("cupy") is None:
        print("run.sh: CuPy is missing: install cupy-cuda12x or cupy-cuda13x, to match the driver", file=sys.stderr)
        return 2
    # These import CuPy, which --help and the message above must do without.
    import check
    import timing
    from kernels import Kernels, architecture, describe_device

    print(describe_device())
    with tempfile.TemporaryDirectory() as scratch:
        strida = Kernels("strida", arguments.ptx or build.ptx(Path(scratch)))
        passed = check.awkward_sizes(strida)
        if arguments.check_only:
            return 0 if passed else 1
        cubin = build.baseline(Path(scratch), arguments.cute, architecture())
        rivals = [strida] if cubin is None else [strida, Kernels("CuTe C++", cubin)]
        passed &= all(check.timed_sizes(kernels) for kernels in rivals)
        if not passed:
            print("run.sh: a check failed, so nothing was timed", file=sys.stderr)
            return 1
        timing.report(rivals)
    return 0


if __name__ == "__main__":
    sys.exit(main())
