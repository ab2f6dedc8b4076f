"""Builds the Rust kernels and the CuTe C++ baseline."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent


def ptx(scratch: Path) -> Path:
    """Runs ptx.sh, which explains its own failures."""
    path = scratch / "kernels.ptx"
    with path.open("w") as out:
        status = subprocess.run([EXAMPLE / "ptx.sh"], stdout=out, check=False).returncode
    if status != 0:
        sys.exit(status)
    return path


def installed_headers() -> Path | None:
    package = importlib.util.find_spec("cutlass_library")
    return Path(package.origin).parent / "source/include" if package and package.origin else None


def baseline(scratch: Path, headers: Path | None, architecture: str) -> Path | None:
    """Compiles the baseline, or says why it is left out."""
    headers = headers or installed_headers()
    if headers is None or shutil.which("nvcc") is None:
        print("CuTe C++ is left out: it needs nvcc, and `pip install nvidia-cutlass==4.2.0.0` or --cute")
        return None
    path = scratch / "baseline.cubin"
    flags = ["-std=c++17", "-O3", "-DNDEBUG", "--expt-relaxed-constexpr", f"-arch={architecture}", f"-I{headers}"]
    subprocess.run(["nvcc", *flags, "-cubin", EXAMPLE / "baseline/kernels.cu", "-o", path], check=True)
    return path
