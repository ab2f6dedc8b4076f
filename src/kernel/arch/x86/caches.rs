//! Asking an x86 processor about its caches.

use core::arch::x86_64::{__cpuid_count, CpuidResult};
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::kernel::simd::cache::Caches;

/// Asks once, since a virtual machine takes microseconds to answer.
#[inline]
pub fn caches() -> Caches {
    // From the lowest bit: 16, 16 and 30 bits of kibibytes for the three levels, and the flags.
    static PACKED: AtomicU64 = AtomicU64::new(0);
    let mut packed = PACKED.load(Relaxed);
    if packed == 0 {
        let Caches { first, second, last, last_is_slow, has_deep_queues } = ask();
        let field = |bytes: usize, bits: u32| (bytes as u64 >> 10).min((1 << bits) - 1);
        let flags = u64::from(last_is_slow) | u64::from(has_deep_queues) << 1;
        packed = field(first, 16) | field(second, 16) << 16 | field(last, 30) << 32 | flags << 62;
        PACKED.store(packed, Relaxed);
    }
    let field = |shift: u32, bits: u32| ((packed >> shift & ((1 << bits) - 1)) as usize) << 10;
    Caches {
        first: field(0, 16),
        second: field(16, 16),
        last: field(32, 30),
        last_is_slow: packed >> 62 & 1 != 0,
        has_deep_queues: packed >> 63 != 0,
    }
}

#[cold]
fn ask() -> Caches {
    const INTEL: u32 = u32::from_le_bytes(*b"Genu");
    const AVX_512: u32 = 1 << 16;
    let mut caches = Caches::TYPICAL;
    if cfg!(target_env = "sgx") {
        return caches;
    }
    let is_intel = cpuid(0, 0).ebx == INTEL;
    let (list, highest) = if is_intel { (4, cpuid(0, 0).eax) } else { (0x8000_001D, cpuid(0x8000_0000, 0).eax) };
    let entries = (0..8).take_while(|_| list <= highest).map(|index| cpuid(list, index));
    // An entry's lowest bits give its kind: 0 ends the list, and 2 is for instructions.
    for entry in entries.take_while(|entry| entry.eax & 31 != 0).filter(|entry| entry.eax & 31 != 2) {
        let ways_partitions_line_sets = [entry.ebx >> 22, entry.ebx >> 12 & 0x3FF, entry.ebx & 0xFFF, entry.ecx];
        let bytes = ways_partitions_line_sets.iter().map(|&less_one| less_one as usize + 1).product();
        match entry.eax >> 5 & 7 {
            1 => caches.first = bytes,
            2 => caches.second = bytes,
            3 => caches.last = bytes,
            _ => {}
        }
    }
    // Intel, a second level of 1 MiB and AVX-512 single out Xeons since Skylake, whose last level
    // lies across a mesh. Model numbers would not do, since hypervisors disguise them.
    caches.last_is_slow = is_intel && caches.second >= 1 << 20 && highest >= 7 && cpuid(7, 0).ebx & AVX_512 != 0;
    // Zen 5 is the first from AMD with so large a first level.
    caches.has_deep_queues = !is_intel && caches.first >= 48 << 10;
    caches
}

#[allow(unused_unsafe, reason = "newer compilers take it to be safe")]
fn cpuid(leaf: u32, index: u32) -> CpuidResult {
    // SAFETY: every x86-64 processor has the instruction.
    unsafe { __cpuid_count(leaf, index) }
}
