#!/usr/bin/env bash
# Writes the PTX that strida-cuda carries. With --check, it fails if that would change anything.
# The PTX depends on the compiler, so the check is for rustc 1.95.
set -euo pipefail
cd "$(dirname "$0")"

for kernels in copy:sm_80 product:sm_90a; do
    name=${kernels%:*}
    ptx=$(./ptx.sh kernels "${kernels#*:}" --features "$name")
    if [[ ${1:-} != --check ]]; then
        echo "$ptx" >"cuda/ptx/$name.ptx"
    elif ! cmp -s - "cuda/ptx/$name.ptx" <<<"$ptx"; then
        echo "gpu/cuda/ptx/$name.ptx is not what its source compiles to: run gpu/regenerate.sh" >&2
        exit 1
    fi
done
