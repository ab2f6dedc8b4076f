#!/usr/bin/env bash
# Writes the kernels' PTX to standard output. `ptx.sh --clippy` lints them instead.
#
# It builds `core` from the source at $RUST_SRC with the default toolchain, if that is set, and
# otherwise from nightly's `rust-src`. With neither, it exits with status 2.
set -euo pipefail

missing() {
    cat >&2 <<EOF
ptx.sh: cannot build for the GPU: $1.
Install the standard library's source with
    rustup toolchain install nightly --component rust-src
or set RUST_SRC to the 'library' folder of the source of $(rustc --version 2>/dev/null || echo Rust).
EOF
    exit 2
}

if [[ -n ${RUST_SRC:-} ]]; then
    library=
    for folder in "$RUST_SRC"{,/library,/lib/rustlib/src/rust/library}; do
        if [[ -f $folder/core/Cargo.toml ]]; then library=$(cd "$folder" && pwd); fi
    done
    [[ -n $library ]] || missing "RUST_SRC=$RUST_SRC does not hold the standard library's source"
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library
    cargo=(cargo)
elif sysroot=$(rustup run nightly rustc --print sysroot 2>/dev/null) &&
    [[ -f $sysroot/lib/rustlib/src/rust/library/core/Cargo.toml ]]; then
    cargo=(rustup run nightly cargo)
else
    missing "there is no nightly toolchain with rust-src, and RUST_SRC is not set"
fi

cd "$(dirname "$0")"
target=nvptx64-nvidia-cuda
target_dir=${CARGO_TARGET_DIR:-$PWD/target}
build=(--release -Zbuild-std=core --target "$target" --target-dir "$target_dir")

# sm_80 is the first with `cp.async` and this `mma`; the driver compiles it for any later card.
export RUSTFLAGS="-Ctarget-cpu=sm_80"
# PTX is not linked, so a panic must become a `trap` where it stands.
RUSTFLAGS+=" -Zunstable-options -Cpanic=immediate-abort"
# A tile stays in registers only if every loop over it is unrolled, and Rust has no pragma for that.
RUSTFLAGS+=" -Cllvm-args=-unroll-threshold=4000"
unset CARGO_ENCODED_RUSTFLAGS

if [[ ${1:-} == --clippy ]]; then
    exec "${cargo[@]}" clippy "${build[@]}" -- -D warnings
fi

# JumpThreading can copy a barrier into both arms of a branch, and then a warp's threads wait at different ones.
# It is off in this crate only: the others have no barrier, and without it their code needs local memory.
"${cargo[@]}" rustc "${build[@]}" -- -Zmir-enable-passes=-JumpThreading --emit "asm=$target_dir/kernels.ptx" >&2
ptx=$target_dir/kernels.ptx

if grep -E '^\s*\.(extern|local)\b' "$ptx" >&2; then
    echo "ptx.sh: $ptx calls an undefined function or uses local memory: see the lines above" >&2
    exit 1
fi
barriers=$(sed -n '/\.entry one_barrier(/,/^}/p' "$ptx" | grep -cE '^\s*bar(rier)?\.' || true)
if [[ $barriers != 1 ]]; then
    echo "ptx.sh: the kernel one_barrier has $barriers barriers in $ptx, where its source has one" >&2
    exit 1
fi
cat "$ptx"
