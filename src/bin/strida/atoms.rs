//! The layouts of an atom, from its name in CuTe, by the rules of `strida::atoms`.

use strida::{DynLayout, DynTuple};

/// A flat mode, as `(extent, stride)` pairs.
fn mode(leaves: &[(usize, usize)]) -> DynLayout {
    match *leaves {
        [] => DynLayout::new(1, 0),
        [(extent, stride)] => DynLayout::new(extent, stride as isize),
        _ => DynLayout::new(
            leaves.iter().map(|leaf| leaf.0).collect::<DynTuple<usize>>(),
            leaves.iter().map(|leaf| leaf.1 as isize).collect::<DynTuple<isize>>(),
        ),
    }
}

/// The same without the leaves of extent 1.
fn moving(leaves: &[(usize, usize)]) -> DynLayout {
    mode(&leaves.iter().copied().filter(|leaf| leaf.0 != 1).collect::<Vec<_>>())
}

/// A matrix in registers. Four lanes share a row, in runs of `run` elements; a warp has up to 16 rows.
fn in_registers(rows: usize, columns: usize, run: usize, spell: fn(&[(usize, usize)]) -> DynLayout) -> DynLayout {
    let threads = moving(&[(4, run * rows), (8, 1), (rows.div_ceil(16), 16)]);
    DynLayout::join([threads, spell(&[(run, rows), (rows.min(16) / 8, 8), (columns / (4 * run), 4 * run * rows)])])
}

/// A matrix in shared memory, all of which each thread of the warpgroup names.
fn in_shared(rows: usize, columns: usize) -> DynLayout {
    DynLayout::join([mode(&[(128, 0)]), mode(&[(rows, 1), (columns, rows)])])
}

/// The bits of a factor's element, if tensor cores multiply the types that start with those of `D`, `A` and `B`.
fn factor_bits(types: &str) -> Option<usize> {
    const FAMILIES: [(&[&str], &[&str], usize); 9] = [
        (&["F16", "F32"], &["F16"], 16),
        (&["F32"], &["BF16"], 16),
        (&["F32"], &["TF32"], 32),
        (&["F64"], &["F64"], 64),
        (&["C64", "GC64"], &["C64"], 64),
        (&["F16", "F32"], &["E4M3", "E5M2"], 8),
        (&["S32"], &["S8", "U8"], 8),
        (&["S32"], &["S4", "U4"], 4),
        (&["S32"], &["U1"], 1),
    ];
    fn after<'a>(text: &'a str, names: &[&str]) -> Option<&'a str> {
        names.iter().find_map(|name| text.strip_prefix(name))
    }
    FAMILIES.into_iter().find_map(|(sums, factors, bits)| {
        let last = after(after(after(types, sums)?, factors)?, factors)?;
        (last.is_empty() || (sums.contains(&last) && types.starts_with(last))).then_some(bits)
    })
}

/// The layouts of `A`, `B` and `C`, for a name such as `SM80_16x8x16_F32F16F16F32_TN`.
pub fn mma(name: &str) -> Option<[DynLayout; 3]> {
    let [family, shape, types, form, options @ ..] = &name.split('_').collect::<Vec<_>>()[..] else { return None };
    let [m, n, k] = shape.split('x').map(|n| n.parse().ok()).collect::<Option<Vec<usize>>>()?[..] else { return None };
    let bits = factor_bits(types)?;
    let (run, row_bits) = ((32 / bits).max(1), k.checked_mul(bits)?);
    if !options.iter().all(|option| ["TN", "SATURATE", "XORPOPC", "ANDPOPC"].contains(option)) {
        return None;
    }
    let in_a_warp = match (m, bits) {
        (8, 64) => k == 4,
        (8, ..=8) => row_bits == 128,
        (16, 64) => [4, 8, 16].contains(&k),
        (16, _) => row_bits == 128 || row_bits == 256,
        _ => false,
    };
    let columns = if types.starts_with("S32") && n > 24 { 16 } else { 8 };
    let in_a_warpgroup =
        m == 64 && (8..=256).contains(&n) && n % columns == 0 && row_bits == 256 && (8..=32).contains(&bits);
    match (*family, *form) {
        ("SM75" | "SM80" | "SM89" | "SM90", "TN") if in_a_warp && n == 8 => {
            Some([in_registers(m, k, run, moving), in_registers(n, k, run, moving), in_registers(m, n, 2, moving)])
        }
        ("SM90", "RS" | "SS") if in_a_warpgroup => {
            let a = if *form == "RS" { in_registers(m, k, run, moving) } else { in_shared(m, k) };
            Some([a, in_shared(n, k), in_registers(m, n, 2, mode)])
        }
        _ => None,
    }
}

/// The source's and the destination's layouts in bits, for a name such as `SM75_U32x4_LDSM_N`.
pub fn copy(name: &str) -> Option<[DynLayout; 2]> {
    let [family, values, instruction, form] = name.split('_').collect::<Vec<_>>()[..] else { return None };
    let count = match (values, form) {
        ("U32x1", "N") | ("U16x2", "T") => 1,
        ("U32x2", "N") | ("U16x4", "T") => 2,
        ("U32x4", "N") | ("U16x8", "T") => 4,
        _ => return None,
    };
    let memory = DynLayout::join([moving(&[(8 * count, 128), (4 / count, 0)]), mode(&[(128, 1)])]);
    let registers = DynLayout::join(match form {
        "N" => [mode(&[(32, 32)]), moving(&[(32, 1), (count, 1024)])],
        _ => [mode(&[(4, 256), (8, 16)]), moving(&[(16, 1), (2, 128), (count, 1024)])],
    });
    match (family, instruction) {
        ("SM75", "LDSM") => Some([memory, registers]),
        ("SM90", "STSM") => Some([registers, memory]),
        _ => None,
    }
}
