//! GPU kernels that get every address from strida's layouts. `ptx.sh` builds them.
#![no_std]
#![feature(abi_ptx, asm_experimental_arch, stdarch_nvptx)]

mod barrier;
mod coalesce;
mod copy;
mod device;
mod gemm;
mod transpose;
