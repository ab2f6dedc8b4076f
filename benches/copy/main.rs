//! Changes of layout on one thread, as multiples of the time that `memcpy` takes.

/// Calls a macro with the indices of a part's modes, for libraries whose rank is part of a type.
macro_rules! by_rank {
    ($part:expr, $with_modes:ident) => {
        match $part.extents.len() {
            2 => $with_modes!(0 1),
            3 => $with_modes!(0 1 2),
            4 => $with_modes!(0 1 2 3),
            5 => $with_modes!(0 1 2 3 4),
            6 => $with_modes!(0 1 2 3 4 5),
            rank => unimplemented!("rank {rank}"),
        }
    };
}

mod change;
#[cfg(target_arch = "x86_64")]
mod floors;
#[path = "../harness/mod.rs"]
mod harness;
#[cfg(target_arch = "x86_64")]
mod limits;
mod peers;
mod with_strida;

use change::{Change, Part, random_permutation};
use harness::{Job, Outcome, Random, Table, buffer, selected};

const CONTENDERS: &[&str] = &["strida", "loop", "ndarray", "mdarray", "strided-perm", "transpose"];

fn main() {
    let mut table = Table::new("Transposes", "memcpy", CONTENDERS);
    transposes::<f32>(&mut table);
    transposes::<u8>(&mut table);
    transposes::<u16>(&mut table);
    transposes::<f64>(&mut table);
    row::<[u8; 3]>(&mut table, "transpose 1080×1920", None, Change::transpose(1080, 1920));
    // The time for each byte should not grow with the size.
    row::<f32>(&mut table, "transpose 16 MB", None, Change::transpose(2000, 2000));
    row::<f32>(&mut table, "transpose 160 MB", None, Change::transpose(6320, 6320));

    images_and_panels(&mut Table::new("Images and panels", "memcpy", CONTENDERS));
    short_modes(&mut Table::new("Short modes", "memcpy", CONTENDERS));
    random_permutations(&mut Table::new("Random permutations", "memcpy", CONTENDERS));
    #[cfg(target_arch = "x86_64")]
    limits::print();
}

fn short_modes(table: &mut Table) {
    for side in [2, 3, 4, 8] {
        let count = 500_000 / (side * side);
        let name = format!("transpose {count} matrices of {side}×{side}");
        row::<f32>(table, &name, None, Change::permute(&[count, side, side], &[0, 2, 1]));
    }
    row::<f32>(table, "transpose 400×400 triples", None, Change::permute(&[400, 400, 3], &[1, 0, 2]));
    row::<f32>(table, "9 fields to planes", None, Change::transpose(60_000, 9));
    short_modes_of_images::<u8>(table);
    short_modes_of_images::<f32>(table);
}

fn short_modes_of_images<T: Element>(table: &mut Table) {
    for side in [16, 4] {
        let (name, count) = (format!("planes to {side}×{side} patches of pixels"), 224 / side);
        row::<T>(table, &name, None, Change::permute(&[7, 3, count, side, count, side], &[0, 2, 4, 3, 5, 1]));
    }
    row::<T>(table, "space to depth by 2, RGB", None, Change::permute(&[270, 2, 320, 2, 3], &[0, 2, 1, 3, 4]));
    row::<T>(table, "pixel shuffle by 2, to RGB", None, Change::permute(&[3, 2, 2, 270, 320], &[3, 1, 4, 2, 0]));
}

fn transposes<T: Element>(table: &mut Table) {
    // 1023² beside 1024² shows whether powers of two are a cliff.
    for (rows, columns, target) in
        [(1024, 1024, Some(1.6)), (1023, 1023, None), (1000, 1003, Some(1.6)), (4096, 4096, Some(1.6))]
    {
        let name = format!("transpose {rows}×{columns}");
        row::<T>(table, &name, target, Change::transpose(rows, columns));
    }
}

fn images_and_panels(table: &mut Table) {
    let batch = |rows, columns| Change::permute(&[8, rows, columns], &[0, 2, 1]);
    row::<f32>(table, "NCHW to NHWC", Some(1.5), batch(64, 56 * 56));
    row::<f32>(table, "NHWC to NCHW", Some(1.5), batch(56 * 56, 64));

    for (format, channels) in [("RGB", 3), ("RGBA", 4)] {
        let (split, join) = (format!("{format} to planes"), format!("planes to {format}"));
        row::<u8>(table, &split, Some(1.2), Change::transpose(1920 * 1080, channels));
        row::<u8>(table, &join, Some(1.2), Change::transpose(channels, 1920 * 1080));
    }

    let blocks = || Change::permute(&[256, 8, 256, 8], &[0, 2, 1, 3]);
    row::<u8>(table, "2048² to 8×8 blocks", Some(1.2), blocks());
    row::<f32>(table, "2048² to 8×8 blocks", Some(1.2), blocks());

    for (height, target) in [(8, 1.3), (6, 1.8)] {
        for (order, strides) in [("row", [256, 1]), ("column", [1, 256])] {
            let name = format!("pack {order}-major 256² by {height} rows");
            row::<f32>(table, &name, Some(target), Change::pack(256, height, strides));
        }
    }
}

fn random_permutations(table: &mut Table) {
    let mut random = Random(1);
    let mut outcomes = Vec::new();
    for index in 0..50 {
        let bytes = 2e6 * 32_f64.powf(random.fraction());
        let (extents, order) = random_permutation(&mut random, 2 + index % 5, bytes / 4.0);
        let name = format!("permute {extents:?} to {order:?}");
        outcomes.extend(row::<f32>(table, &name, None, Change::permute(&extents, &order)));
    }
    if outcomes.is_empty() {
        return;
    }
    table.row(&Outcome::summary("geometric mean", Some(1.5), &outcomes, harness::geometric_mean));
    table.row(&Outcome::summary("worst", Some(3.0), &outcomes, harness::worst));

    let behind = |job: &&Outcome| job.ratios.iter().any(|&(_, ratio)| ratio < job.ratios[0].1);
    let (behind, all) = (outcomes.iter().filter(behind).count(), outcomes.len());
    println!("\nstrida is behind another contender in {behind} of {all}.");
}

/// Measures and prints one change, if the command line selects it.
fn row<T: Element>(table: &mut Table, name: &str, target: Option<f64>, change: Change) -> Option<Outcome> {
    let name = format!("{name}, `{}`", std::any::type_name::<T>());
    if !selected(&name) {
        return None;
    }
    let mut random = Random(0);
    let src = &buffer(change.src_len, |_| T::from_random(random.bits()))[..];
    let with_last = |copy: fn(&mut [T], &[T], &Part), mode: usize| {
        let parts: Vec<_> = change.parts.iter().map(|part| part.with_last(mode)).collect();
        move |dst: &mut [T]| {
            for part in &parts {
                copy(&mut dst[part.dst_start..], &src[part.src_start..], part);
            }
        }
    };
    let rank = change.parts[0].extents.len();
    let by_parts = |copy| with_last(copy, rank - 1);
    // ndarray and mdarray run the last mode innermost, and leave it to their user to put the best one there.
    let with_each_last = |copy| (0..rank).map(move |mode| with_last(copy, mode));
    let mut expected = vec![T::default(); change.dst_len];
    by_parts(peers::plain_loop)(&mut expected);

    let mut job = Job::new(name, expected)
        .target(target)
        .baseline(|dst| dst[..src.len()].copy_from_slice(src))
        .contender("strida", by_parts(with_strida::copy))
        .contender("loop", by_parts(peers::plain_loop))
        .ways("loop", change.matrix.and_then(peers::unrolled_loop).map(|copy| move |dst: &mut [T]| copy(dst, src)))
        .ways("ndarray", with_each_last(peers::ndarray))
        .ways("mdarray", with_each_last(peers::mdarray))
        .contender("strided-perm", by_parts(peers::strided_perm));
    if let Some(matrix) = change.matrix {
        job = job.contender("transpose", move |dst| peers::transpose(dst, src, matrix));
    }
    let outcome = job.run();
    table.row(&outcome);
    Some(outcome)
}

trait Element: Copy + Default + PartialEq + Send + Sync + 'static {
    fn from_random(bits: u64) -> Self;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Element for $number {
            fn from_random(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
numbers!(u8 u16 f32 f64);

impl Element for [u8; 3] {
    fn from_random(bits: u64) -> Self {
        std::array::from_fn(|index| bits.to_le_bytes()[index])
    }
}
