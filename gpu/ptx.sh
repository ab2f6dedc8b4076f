#!/usr/bin/env bash
# Compiles a crate of kernels, and writes its PTX to standard output.
#
#     gpu/ptx.sh FOLDER [ARCHITECTURE] [cargo's options]    the architecture is sm_80 unless given
#     gpu/ptx.sh --clippy FOLDER [cargo's options]          lints it instead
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

lint=
if [[ ${1:-} == --clippy ]]; then lint=yes && shift; fi
target_dir=$(realpath -m "${CARGO_TARGET_DIR:-$(dirname "$0")/../target}")
cd "${1:?give the folder of a crate of kernels}" && shift
# sm_80 is the first with `cp.async` and this `mma`; the driver compiles it for any later card.
architecture=(-Ctarget-cpu=sm_80)
if [[ ${1:-} == sm_* ]]; then architecture=("-Ctarget-cpu=$1") && shift; fi
build=(--release -Zbuild-std=core --target nvptx64-nvidia-cuda --target-dir "$target_dir" "$@")

# PTX is not linked, so a panic must become a `trap` where it stands.
export RUSTFLAGS="-Zunstable-options -Cpanic=immediate-abort"
# A tile stays in registers only if every loop over it is unrolled, and Rust has no pragma for that.
RUSTFLAGS+=" -Cllvm-args=-unroll-threshold=20000"
export CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1
unset CARGO_ENCODED_RUSTFLAGS

if [[ $lint ]]; then
    exec "${cargo[@]}" clippy "${build[@]}" -- -D warnings
fi

# JumpThreading can copy a barrier into both arms of a branch, and then a warp's threads wait at different ones.
# It is off in this crate only: without it, strida's own code needs local memory.
ptx=$target_dir/$(cksum <<<"$PWD ${architecture[*]} $*" | cut -d' ' -f1).ptx
"${cargo[@]}" rustc "${build[@]}" -- "${architecture[@]}" -Zmir-enable-passes=-JumpThreading --emit "asm=$ptx" >&2

if grep -E '^\s*\.(extern\s+\.func|local)\b' "$ptx" >&2; then
    echo "ptx.sh: $ptx calls an undefined function or uses local memory: see the lines above" >&2
    exit 1
fi

# Moves each directive of `launch_bounds!` in front of its kernel's body, and drops the other comments.
# A parameter of the size of a tensor map gets the alignment of one, which rustc cannot express.
awk '
    $1 == "//" && $2 == "directive" { print $3, $4; next }
    { sub(/[ \t]*\/\/.*/, "") }
    /^[ \t]*$/ { next }
    $1 == ".param" && /\[128\],?$/ { sub(/\.align 16/, ".align 64") }
    /^\{/ { inside = 1 }
    inside { body[++lines] = $0 }
    !inside { print }
    /^\}/ { for (k = 1; k <= lines; k++) print body[k]; inside = lines = 0 }
' "$ptx"
