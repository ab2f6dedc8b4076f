//! The kernels of `strida-cuda`, and the plans that it hands them. This is no stable API.
//!
//! `gpu/regenerate.sh` compiles them to the PTX in that crate. All but the entry points and the
//! product's pipeline also builds for the CPU, where the tests run it thread by thread.
#![no_std]
#![cfg_attr(target_arch = "nvptx64", feature(abi_ptx, asm_experimental_arch))]

pub mod by_index;
pub mod loops;
pub mod product;
pub mod tiled;

#[cfg(all(target_arch = "nvptx64", feature = "copy"))]
mod copy_entries;
#[cfg(all(target_arch = "nvptx64", feature = "product"))]
mod pipeline;

#[cfg(target_arch = "nvptx64")]
strida_device::declare_dynamic_shared!();
