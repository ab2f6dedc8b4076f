//! Clusters of blocks, and barriers that count both threads and bytes.

use crate::memory::shared_address;
use core::arch::asm;

/// This block's number in its cluster.
#[inline(always)]
pub fn cluster_rank() -> usize {
    let rank: u32;
    // SAFETY: reading the register has no condition.
    unsafe { asm!("mov.u32 {}, %cluster_ctarank;", out(reg32) rank, options(pure, nomem, nostack)) };
    rank as usize
}

/// Waits for all the threads of the cluster, and sees what they wrote, new [`Barrier`]s included.
///
/// # Safety
///
/// Each of them makes this call.
#[inline(always)]
pub unsafe fn sync_cluster() {
    // SAFETY: the caller promises that every thread of the cluster arrives.
    unsafe { asm!("barrier.cluster.arrive; barrier.cluster.wait;", options(nostack)) }
}

/// An `mbarrier` in shared memory. A phase ends when its arrivals and its expected bytes have all come.
#[derive(Clone, Copy)]
pub struct Barrier(pub(super) u32);

impl Barrier {
    /// The barrier that is kept in `word`.
    ///
    /// # Safety
    ///
    /// `word` is in shared memory, and is used for nothing else. One thread calls [`init`](Self::init),
    /// and all synchronise with it, before any calls another method.
    #[inline(always)]
    pub unsafe fn at(word: *mut u64) -> Self {
        Self(shared_address(word))
    }

    /// Starts phase 0. Each phase takes this many `arrivals`.
    #[inline(always)]
    pub fn init(self, arrivals: usize) {
        // SAFETY: the word is this barrier's.
        unsafe {
            asm!(
                "mbarrier.init.shared.b64 [{}], {}; fence.mbarrier_init.release.cluster;",
                in(reg32) self.0,
                in(reg32) arrivals as u32,
                options(nostack),
            );
        }
    }

    /// Arrives, and has the phase also wait for copies of this many `bytes`.
    #[inline(always)]
    pub fn arrive_expecting(self, bytes: usize) {
        // SAFETY: the word is this barrier's.
        unsafe {
            asm!("mbarrier.arrive.expect_tx.shared.b64 _, [{}], {};", in(reg32) self.0, in(reg32) bytes as u32, options(nostack));
        }
    }

    /// Arrives at this barrier's twin in the block of that `rank` in the cluster, which may be this block.
    ///
    /// # Safety
    ///
    /// That block has not ended, and has the barrier in the same place.
    #[inline(always)]
    pub unsafe fn arrive_in(self, rank: usize) {
        // SAFETY: the caller promises that the block `rank` still runs, and has a barrier at this address.
        unsafe {
            asm!(
                "{{ .reg .u32 twin; mapa.shared::cluster.u32 twin, {}, {};",
                "mbarrier.arrive.shared::cluster.b64 _, [twin]; }}",
                in(reg32) self.0,
                in(reg32) rank as u32,
                options(nostack),
            );
        }
    }

    /// Waits for the end of a `phase`, which is the current one or the one before. Only its parity
    /// counts, so on a new barrier, which is in phase 0, a wait for an odd phase returns at once.
    #[inline(always)]
    #[allow(named_asm_labels, reason = "the braces keep the label apart from its copies")]
    pub fn wait(self, phase: usize) {
        // SAFETY: the word is this barrier's.
        unsafe {
            asm!(
                "{{ .reg .pred ended; again: mbarrier.try_wait.parity.shared.b64 ended, [{}], {}; @!ended bra again; }}",
                in(reg32) self.0,
                in(reg32) phase as u32 % 2,
                options(nostack),
            );
        }
    }
}
