#!/usr/bin/env bash
# Writes the kernels' PTX to standard output. `ptx.sh --clippy` lints them instead. See gpu/ptx.sh for what it needs.
set -euo pipefail
here=$(dirname "$0")

if [[ ${1:-} == --clippy ]]; then exec "$here/../../gpu/ptx.sh" --clippy "$here"; fi
ptx=$("$here/../../gpu/ptx.sh" "$here")

barriers=$(sed -n '/\.entry one_barrier(/,/^}/p' <<<"$ptx" | grep -cE '^\s*bar(rier)?\.' || true)
if [[ $barriers != 1 ]]; then
    echo "ptx.sh: the kernel one_barrier has $barriers barriers, where its source has one" >&2
    exit 1
fi
echo "$ptx"
