//! The registers and instructions of NVIDIA's GPUs, so that a kernel needs no inline assembly.
//!
//! `gpu/ptx.sh` builds a crate of kernels for `nvptx64-nvidia-cuda`. For any other target this crate is empty.
//!
//! | For | Items | From |
//! |---|---|---|
//! | a thread's place | [`thread`], [`block`], [`blocks`], [`launch_bounds!`] | |
//! | barriers | [`sync_block`], [`sync_threads`] | |
//! | shared memory | [`shared_view`], [`shared`], [`dynamic_shared`] | |
//! | `cp.async` | [`copy_async`], [`commit_copies`], [`wait_for_copies`] | `sm_80` |
//! | a warp's tensor cores | [`ldmatrix`], [`ldmatrix_trans`], [`mma`] | `sm_80` |
//! | clusters, `mbarrier`, TMA and `wgmma` | [`hopper`] | `sm_90a` |
#![no_std]
#![cfg_attr(target_arch = "nvptx64", feature(asm_experimental_arch, stdarch_nvptx))]
#![cfg(any(target_arch = "nvptx64", doc))]

mod copy;
pub mod hopper;
mod matrix;
mod memory;
mod threads;

pub use copy::*;
pub use matrix::*;
pub use memory::*;
pub use threads::*;
