#!/usr/bin/env bash
# Checks and times every kernel on an NVIDIA GPU, these examples' included. See `run.sh --help`.
#
# It runs gpu/bench. Unless they are given, it adds `--ptx` from ptx.sh, and `--cute` if nvcc and
# the Python package nvidia-cutlass are installed. Without cargo, it runs an earlier release build.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
options=("$@")

if [[ " $* " != *" --help "* ]]; then
    if [[ $(nvidia-smi --list-gpus 2>/dev/null) != GPU* ]]; then
        echo "run.sh: found no NVIDIA GPU, so no kernel was checked or timed" >&2
        exit 2
    fi
    if [[ " $*" != *" --ptx"* ]]; then
        ptx=$(mktemp)
        trap 'rm -f "$ptx"' EXIT
        "$root/examples/gpu/ptx.sh" >"$ptx"
        options+=(--ptx "$ptx")
    fi
    find='import importlib.util as u; print(u.find_spec("cutlass_library").submodule_search_locations[0])'
    if [[ " $*" != *" --cute"* ]] && type nvcc &>/dev/null && package=$(python3 -c "$find" 2>/dev/null); then
        options+=(--cute "$package/source/include")
    fi
fi
if type cargo &>/dev/null; then cargo build --quiet --release --manifest-path "$root/gpu/bench/Cargo.toml"; fi
"${CARGO_TARGET_DIR:-$root/target}/release/strida-gpu-bench" "${options[@]}"
