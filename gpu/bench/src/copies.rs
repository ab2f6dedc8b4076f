//! Layout changes, beside a device-to-device copy of as many bytes.

use crate::bench::{Bench, Outcome, fraction, random, require};
use std::io::Write;
use std::process::{Command, Stdio};
use strida::prelude::*;
use strida_cuda::{DeviceView, DeviceViewMut};

/// NumPy's `ascontiguousarray(a.transpose(order))`, for a row-major `a` with elements of `bytes`.
struct Change {
    name: String,
    bytes: usize,
    extents: Vec<usize>,
    order: Vec<usize>,
}

fn changes(seed: u64) -> Vec<Change> {
    let named: [(&str, usize, &[usize], &[usize]); 20] = [
        ("transpose", 1, &[16384, 8192], &[1, 0]),
        ("transpose", 2, &[8192, 8192], &[1, 0]),
        ("transpose", 4, &[4096, 4096], &[1, 0]),
        ("transpose", 8, &[4096, 8192], &[1, 0]),
        ("transpose", 16, &[4096, 2048], &[1, 0]),
        ("odd transpose", 1, &[10007, 9001], &[1, 0]),
        ("odd transpose", 2, &[7001, 8191], &[1, 0]),
        ("odd transpose", 4, &[5003, 6007], &[1, 0]),
        ("NCHW to NHWC", 2, &[256, 64, 56, 56], &[0, 2, 3, 1]),
        ("NHWC to NCHW", 2, &[256, 56, 56, 64], &[0, 3, 1, 2]),
        ("NCHW to NHWC", 4, &[256, 2048, 7, 7], &[0, 2, 3, 1]),
        ("NCHW to NHWC", 4, &[256, 3, 224, 224], &[0, 2, 3, 1]),
        ("pixels to planes", 1, &[16, 1080, 1920, 3], &[0, 3, 1, 2]),
        ("planes to pixels", 1, &[16, 3, 1080, 1920], &[0, 2, 3, 1]),
        ("pixels to planes", 1, &[4, 2160, 3840, 4], &[0, 3, 1, 2]),
        ("turned pixels", 1, &[4, 2160, 3840, 3], &[0, 2, 1, 3]),
        ("patches", 2, &[256, 3, 14, 16, 14, 16], &[0, 2, 4, 3, 5, 1]),
        ("attention heads", 2, &[16, 2048, 32, 64], &[0, 2, 1, 3]),
        ("attention keys", 2, &[16, 2048, 16, 128], &[0, 2, 3, 1]),
        ("attention heads", 4, &[256, 197, 12, 64], &[0, 2, 1, 3]),
    ];
    let mut draws = (seed << 32..).map(fraction);
    let mut draw = || draws.next().unwrap_or_default();
    let drawn = (0..10).map(|case| {
        let (rank, bytes) = (2 + case % 5, [4, 2, 1, 8][case % 4]);
        let len = 8e7 * 3_f64.powf(draw()) / bytes as f64;
        let weights: Vec<_> = (0..rank).map(|_| 0.2 + draw()).collect();
        let extents =
            weights.iter().map(|weight| len.powf(weight / weights.iter().sum::<f64>()).ceil() as usize).collect();
        let mut order: Vec<_> = (0..rank).collect();
        while order.is_sorted() {
            order.sort_by_cached_key(|_| draw().to_bits());
        }
        Change { name: "random".into(), bytes, extents, order }
    });
    let named = named.map(|(name, bytes, extents, order)| Change {
        name: name.into(),
        bytes,
        extents: extents.into(),
        order: order.into(),
    });
    let mut all: Vec<_> = named.into_iter().chain(drawn).collect();
    for Change { name, bytes, extents, order } in &mut all {
        *name = format!("{name}, {bytes} B, {extents:?} to {order:?}");
    }
    all
}

/// Checks a copy against the CPU's, with its gaps and a guard on each side. If it is `timed`, it
/// gives its seconds and those of a device copy.
fn copy<const BYTES: usize>(
    bench: &Bench,
    dst: &DynLayout,
    src: &DynLayout,
    skip: usize,
    timed: bool,
) -> Outcome<Vec<f64>> {
    let element =
        |index: usize| std::array::from_fn(|k| (random(index as u64).rotate_left(k as u32 * 11) >> 8) as u8 | 1);
    let (input, guard): (Vec<[u8; BYTES]>, _) = ((0..skip + src.cosize()).map(element).collect(), 256 + skip);
    let mut expected = vec![[0; BYTES]; dst.cosize() + 2 * guard];
    let stream = &bench.stream;
    let (from, mut to) = (stream.clone_htod(&input)?, stream.clone_htod(&expected)?);
    ViewMut::new(&mut expected[guard..], dst.clone())?.try_copy_from(View::new(&input[skip..], src.clone())?)?;

    let (from, mut inside) = (from.slice(skip..), to.slice_mut(guard..));
    let (ours, mut target) = (DeviceView::new(&from, src.clone())?, DeviceViewMut::new(&mut inside, dst.clone())?);
    target.copy_from(&ours, stream)?;
    let mut times = Vec::new();
    if timed {
        let mut plain = stream.alloc_zeros(from.len())?;
        times = bench.time(&mut [&mut || Ok(target.copy_from(&ours, stream)?), &mut || {
            Ok(stream.memcpy_dtod(&from, &mut plain)?)
        }])?;
    }
    require(stream.clone_dtoh(&to)? == expected, format_args!("{src} to {dst}, {BYTES} B")).map(|()| times)
}

fn copy_of(bytes: usize) -> fn(&Bench, &DynLayout, &DynLayout, usize, bool) -> Outcome<Vec<f64>> {
    [copy::<1>, copy::<2>, copy::<4>, copy::<8>, copy::<16>][bytes.ilog2() as usize]
}

pub fn check_awkward(bench: &Bench) -> Outcome {
    let pairs = [
        ("1:0", "1:0"),
        ("(0,5):(1,0)", "(0,5):(5,1)"),
        ("20011:1", "20011:-1"),
        ("(256,128):(1,256)", "(256,128):(128,1)"),
        ("(257,131):(1,260)", "(257,131):(-133,1)"),
        ("(3,5000):(5000,1)", "(3,5000):(1,4)"),
        ("(3,5000):(1,4)", "(3,5000):(5000,1)"),
        ("(100,70,3):(1,100,7000)", "(100,70,3):(0,1,1)"),
        ("(5,7,9,11,6):(1,5,35,315,3465)", "(5,7,9,11,6):(594,2970,6,54,1)"),
        ("((2,3),500):((3,1),-7)", "((3,2),500):((2,1),6)"),
    ];
    for (dst, src) in pairs.into_iter().filter(|_| bench.wants("copy")) {
        for (bytes, skip) in [1, 2, 4, 8, 16].into_iter().flat_map(|bytes| [(bytes, 0), (bytes, 3)]) {
            copy_of(bytes)(bench, &dst.parse()?, &src.parse()?, skip, false)?;
        }
        println!("ok: copy {src} to {dst}");
    }
    Ok(())
}

/// The speeds of PyTorch and of CuPy for each change, as shares of their device copy's.
fn peers(changes: &[Change]) -> Outcome<Vec<Vec<f64>>> {
    let mut python = Command::new("python3")
        .args(["-c", include_str!("../peers.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let lines: Vec<_> =
        changes.iter().map(|change| format!("[{}, {:?}, {:?}]", change.bytes, change.extents, change.order)).collect();
    python.stdin.take().ok_or("python3 has no input")?.write_all(lines.join("\n").as_bytes())?;
    let output = python.wait_with_output()?;
    if !output.status.success() {
        return Err("--peers needs python3 with PyTorch and CuPy".into());
    }
    String::from_utf8(output.stdout)?
        .lines()
        .map(|line| line.split(' ').map(|share| Ok(share.parse()?)).collect())
        .collect()
}

pub fn report(bench: &Bench, seed: u64, with_peers: bool) -> Outcome {
    let changes: Vec<_> =
        changes(seed).into_iter().filter(|change| bench.wants(&format!("copy {}", change.name))).collect();
    let mut shares = if with_peers { peers(&changes)? } else { vec![Vec::new(); changes.len()] };
    let cells = |shares: &mut dyn Iterator<Item = f64>| {
        shares.map(|share| format!(" {:.0}% |", 100.0 * share)).collect::<String>()
    };
    if !changes.is_empty() {
        let peers = if with_peers { [" PyTorch | CuPy |", "--:|--:|"] } else { [""; 2] };
        println!("\n| Layout change | Device copy, GB/s | strida |{}\n|---|--:|--:|{}", peers[0], peers[1]);
    }
    for (change, shares) in changes.iter().zip(&mut shares) {
        let src = DynLayout::row_major(&change.extents[..]).select(&change.order);
        let times = copy_of(change.bytes)(bench, &DynLayout::row_major(src.shape()), &src, 0, true)?;
        shares.insert(0, times[1] / times[0]);
        let rate = 2e-9 * (src.size() * change.bytes) as f64 / times[1];
        println!("| {} | {rate:.0} |{}", change.name, cells(&mut shares.iter().copied()));
    }
    if let Some(first) = shares.first() {
        let columns = || (0..first.len()).map(|k| shares.iter().map(move |row| row[k]));
        let mean = |logs: f64| (logs / shares.len() as f64).exp();
        println!("| **geometric mean** | |{}", cells(&mut columns().map(|column| mean(column.map(f64::ln).sum()))));
        println!("| **worst** | |{}", cells(&mut columns().map(|column| column.fold(f64::INFINITY, f64::min))));
    }
    let shape = (65_537, 66_001);
    if bench.wants("huge") && bench.stream.context().mem_get_info()?.0 > 10 << 30 {
        copy::<1>(bench, &DynLayout::col_major(shape), &DynLayout::row_major(shape), 0, false)?;
        println!("\nok: a transpose of more than 2³² elements");
    }
    Ok(())
}
