//! Each atom by what it means, and as CuTe spells it.

use crate::hardware::{self, Registers};
use strida::atoms::{ldmatrix, ldmatrix_trans, mma_sync, wgmma_rs, wgmma_ss};
use strida::prelude::*;

fn in_cute(name: &str) -> impl Iterator<Item = Vec<DynLayout>> {
    let lines = include_str!("cute.txt").lines().filter(move |line| line.split(' ').next().unwrap().contains(name));
    lines.map(|line| line.split(' ').skip(1).map(|layout| layout.parse().unwrap()).collect())
}

fn shared_out<T: Copy>(data: &[T], layout: &DynLayout) -> Registers<T> {
    let values = |thread: usize| (0..layout.mode(1).size()).map(|value| data[layout.index((thread, value))]).collect();
    (0..layout.mode(0).size()).map(values).collect()
}

/// Shared out by the atom and multiplied by the instruction, a product equals the plain one.
fn check([a, b, c]: [DynLayout; 3], shape @ [m, n, k]: [usize; 3], bits: usize, name: &str) -> usize {
    let random = |len: usize, seed: usize| (0..len).map(|i| ((i + seed) * (i + 7) % 1009) as i64).collect::<Vec<_>>();
    let (x, y) = (random(m * k, 1), random(n * k, 500));
    let plain: Vec<i64> = (0..m * n).map(|i| (0..k).map(|j| x[i % m + m * j] * y[i / m + n * j]).sum()).collect();
    let product = hardware::multiply(&shared_out(&x, &a), &shared_out(&y, &b), shape, bits);
    assert_eq!(product, shared_out(&plain, &c), "{name}");
    assert_eq!(c.right_inverse().size(), m * n, "{name}");

    let same = |ours: &DynLayout, theirs: &DynLayout| ours.coalesce_by((1, 1)) == theirs.coalesce_by((1, 1));
    in_cute(name).inspect(|cute| assert!([&a, &b, &c].iter().zip(cute).all(|(a, b)| same(a, b)), "{name}")).count()
}

macro_rules! check {
    ($atom:expr, $bits:expr, $name:expr) => {{
        let Mma { a, b, c } = $atom;
        let ((m, n), k) = (c.tile(), a.tile().1);
        check([a.layout().into(), b.layout().into(), c.layout().into()], [m.get(), n.get(), k.get()], $bits, $name)
    }};
}

#[test]
fn every_mma_sync() {
    macro_rules! each {
        ($($m:literal $bits:literal $types:literal: $($k:literal)+;)*) => {$($(
            assert!(check!(mma_sync::<$m, 8, $k, $bits>(), $bits, &format!("_{}x8x{}_{}", $m, $k, $types)) > 0);
        )+)*};
    }
    each! {
        8 64 "F64": 4; 8 8 "S32S8": 16; 8 4 "S32S4": 32; 8 1 "S32U1": 128;
        16 64 "F64": 4 8 16; 16 32 "F32TF32": 4 8; 16 16 "F32F16": 8 16; 16 8 "S32S8": 16 32; 16 8 "F32E4M3": 32;
        16 4 "S32S4": 32 64; 16 1 "S32U1": 128 256;
    }
}

#[test]
fn every_wgmma() {
    macro_rules! each {
        ($atom:ident $bits:literal $suffix:literal: $($n:literal)+) => {
            0 $(+ check!($atom::<$n, $bits>(), $bits, &format!("_64x{}x{}", $n, $suffix)))+
        };
    }
    let in_cute = each!(wgmma_rs 16 "16_F32F16F16_RS": 8 16 24 32 40 48 56 64 72 80 88 96 104 112 120 128)
        + each!(wgmma_rs 16 "16_F32F16F16_RS": 136 144 152 160 168 176 184 192 200 208 216 224 232 240 248 256)
        + each!(wgmma_rs 8 "32_S32S8S8_RS": 8 24 256)
        + each!(wgmma_rs 32 "8_F32TF32TF32_RS": 8 24 256)
        + each!(wgmma_ss 16 "16_F32F16F16_SS": 8 24 256)
        + each!(wgmma_ss 8 "32_S32S8S8_SS": 8 24 256)
        + each!(wgmma_ss 32 "8_F32TF32TF32_SS": 8 24 256);
    assert_eq!(in_cute, 18);
}

#[test]
fn every_ldmatrix_and_stmatrix() {
    macro_rules! each {
        ($($atom:ident $count:literal $transposed:literal $values:literal $form:literal;)*) => {$(
            let atom = $atom::<$count>();
            let (memory, registers) = (DynLayout::from(atom.memory), DynLayout::from(atom.registers));
            let elements: Vec<_> = (0..64 * $count).collect();
            let loaded = hardware::ldmatrix(&shared_out(&elements, &memory.upcast(16)), $count, $transposed);
            assert_eq!(loaded, shared_out(&elements, &registers.upcast(16)));
            assert!(in_cute(concat!($values, "_LDSM_", $form)).eq([[memory.clone(), registers.clone()]]));
            assert!(in_cute(concat!($values, "_STSM_", $form)).eq([[registers, memory]]));
        )*};
    }
    each! {
        ldmatrix 1 false "U32x1" "N"; ldmatrix 2 false "U32x2" "N"; ldmatrix 4 false "U32x4" "N";
        ldmatrix_trans 1 true "U16x2" "T"; ldmatrix_trans 2 true "U16x4" "T"; ldmatrix_trans 4 true "U16x8" "T";
    }
}
