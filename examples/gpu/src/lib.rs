//! GPU kernels that get every address from strida's layouts. `ptx.sh` builds them.
#![no_std]
#![feature(abi_ptx)]

mod barrier;
mod coalesce;
mod copy;
mod fragments;
mod gemm;
mod transpose;
