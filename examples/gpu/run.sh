#!/usr/bin/env bash
# Checks each kernel against a reference on an NVIDIA GPU, and times it. See `run.sh --help`.
set -euo pipefail

if [[ ${1:-} != --help && $(nvidia-smi --list-gpus 2>/dev/null) != GPU* ]]; then
    echo "run.sh: found no NVIDIA GPU, so no kernel was checked or timed" >&2
    exit 2
fi
exec python3 -B "$(dirname "$0")/harness/main.py" "$@"
