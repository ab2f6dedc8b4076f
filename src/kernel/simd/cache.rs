//! The caches: constants that the target fixes, and sizes that a processor reports.

const IS_ARM: bool = cfg!(target_arch = "aarch64");
const IS_APPLE_SILICON: bool = IS_ARM && cfg!(target_vendor = "apple");

/// Bytes in a cache line.
pub const LINE: usize = if IS_APPLE_SILICON { 128 } else { 64 };

/// Bytes in the smallest page of memory.
pub const PAGE: usize = 4 << 10;

/// A run of this many bytes is read or written about as fast as a longer one.
pub const LONG_RUN: usize = 512;

/// How many sets the first-level cache has, and how many lines each holds. Larger ones on x86 have
/// as many sets but more ways, so the same strides collide, only after more rows.
pub const SETS: usize = if IS_ARM { 16 << 10 } else { 4 << 10 } / LINE;
pub const WAYS: u8 = if IS_ARM && !IS_APPLE_SILICON { 4 } else { 8 };

/// How many rows a kernel's inner loop usually crosses, touching one line of each.
pub const SWEEP: usize = 64;

/// Rows that share a set, but each start this many bytes further along, leave it before they fill it. That allows for
/// pieces that straddle two lines.
const ENOUGH_DRIFT: u16 = 2 * LINE as u16 / WAYS as u16;

/// After how many rows, `pitch` bytes apart, one starts at nearly the same place in a set as the first. It tries up to `most`.
/// Rows that are no more than a line apart have none, since they share their lines or fill the sets in turn.
pub fn period(pitch: isize, most: usize) -> Option<usize> {
    if pitch.unsigned_abs() <= LINE { None } else { (1..=most).find(|&apart| stays_in_set(pitch, apart as u16)) }
}

/// A quick guess at whether `SWEEP` rows, `pitch` bytes apart, put no more than `ways` lines in any set.
#[inline]
pub fn is_spread(pitch: isize, ways: u8) -> bool {
    // That is whether they have no period under `SWEEP / ways`. With no branch, and in whole vectors of eight, the
    // compiler tries them all at once.
    let (most, mut collides) = ((SWEEP as u16 - 1) / u16::from(ways), false);
    for apart in 1..most.next_multiple_of(8) + 1 {
        collides |= stays_in_set(pitch, apart) & (apart <= most);
    }
    !collides || pitch.unsigned_abs() <= LINE
}

/// Whether a loop of so many steps, with one of these pitches, may overfill the few sets that it keeps to.
#[inline(always)]
pub fn collides(steps: usize, pitches: &[isize]) -> bool {
    steps > WAYS.into() && pitches.iter().any(|&pitch| pitch.unsigned_abs() > LINE && !is_spread(pitch, WAYS))
}

/// Whether such a loop finds its lines still cached when it runs again, one element further on. Only then can
/// it take the place of a short loop inside it.
#[inline(always)]
pub fn stays_cached(steps: usize, pitches: &[isize]) -> bool {
    // Each factor of two that a pitch has beyond a line's halves the sets that it reaches.
    let sets = |pitch: isize| (SETS * LINE) >> pitch.trailing_zeros().max(LINE.ilog2());
    let fits = |&pitch: &isize| {
        pitch.unsigned_abs() <= LINE || (steps <= usize::from(WAYS) * sets(pitch) && is_spread(pitch, WAYS))
    };
    steps <= usize::from(WAYS) || pitches.iter().all(fits)
}

/// How long such a loop counts as, where a small job takes its longest loop innermost. Stores that collide are the
/// slowest of all, even in few steps. The first pitch is the destination's.
#[inline(always)]
pub fn useful_steps(steps: usize, pitches: &[isize]) -> usize {
    match (is_spread(pitches[0], WAYS), stays_cached(steps, pitches)) {
        (false, _) => 0,
        (true, false) => 1,
        (true, true) => steps,
    }
}

/// Whether rows that are so far `apart` start at nearly the same place in a set. Only the low bits of their distance count.
#[inline(always)]
fn stays_in_set(pitch: isize, apart: u16) -> bool {
    (pitch as u16).wrapping_mul(apart).wrapping_add(ENOUGH_DRIFT - 1) % ((SETS * LINE) as u16) < 2 * ENOUGH_DRIFT - 1
}

/// Whether rows that are `pitch` bytes apart all fall in one set of the first-level cache, or nearly so.
#[inline]
pub fn share_a_set(pitch: isize) -> bool {
    stays_in_set(pitch, 1) && pitch.unsigned_abs() > LINE
}

/// A guess at whether so many rows, `pitch` bytes apart, put over twice as many lines in some set as it holds.
pub fn overfill_a_set(rows: usize, pitch: isize) -> bool {
    let lines = 2 * usize::from(WAYS);
    rows > lines && !is_spread(pitch, (lines * SWEEP / rows.min(2 * SWEEP)) as u8)
}

/// Whether so many rows, `pitch` bytes apart, overfill one set of a usual second-level cache, if their pages adjoin.
pub fn crowd_second_level(rows: usize, pitch: isize) -> bool {
    rows > 16 && pitch.unsigned_abs().is_multiple_of(64 << 10)
}

/// The sizes of a processor's caches, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Caches {
    pub first: usize,
    pub second: usize,
    pub last: usize,
    /// Whether one core reaches the last level hardly faster than main memory.
    pub last_is_slow: bool,
    /// Whether one core keeps very many lines of main memory under way, as Zen 5 does. It then takes prefetches twice as fast,
    /// streams short pieces as fast as long ones, and stores much faster in a single run than in several, or in rows that share a set.
    pub has_deep_queues: bool,
}

impl Caches {
    /// For a processor that does not report its caches to a program, such as an ARM one.
    pub const TYPICAL: Self = Self {
        first: SETS * WAYS as usize * LINE,
        second: if IS_APPLE_SILICON { 4 << 20 } else { 512 << 10 },
        last: if IS_APPLE_SILICON { 16 << 20 } else { 32 << 20 },
        last_is_slow: false,
        has_deep_queues: false,
    };
}
