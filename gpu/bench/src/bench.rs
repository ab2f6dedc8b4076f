//! The stream, timing on it, and made-up data.

use cudarc::driver::CudaStream;
use cudarc::driver::sys::CUevent_flags;
use std::sync::Arc;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
pub type Job<'a> = &'a mut dyn FnMut() -> Outcome;

const ROUNDS: usize = 30;
const LAUNCHES: usize = 5;

pub struct Bench {
    pub stream: Arc<CudaStream>,
    words: Vec<String>,
}

impl Bench {
    pub fn new(words: Vec<String>) -> Outcome<Self> {
        Ok(Self { stream: strida_cuda::context(0)?.default_stream(), words })
    }

    pub fn wants(&self, name: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| name.contains(word))
    }

    /// Each job's median time in seconds. They take turns, so that drift falls on all alike.
    pub fn time(&self, jobs: &mut [Job]) -> Outcome<Vec<f64>> {
        let mut times = vec![Vec::new(); jobs.len()];
        for round in 0..ROUNDS {
            for turn in 0..jobs.len() {
                let k = (round + turn) % jobs.len();
                // One launch runs ahead of the first event, so that the GPU does not wait for the host.
                jobs[k]()?;
                let start = self.stream.record_event(Some(CUevent_flags::CU_EVENT_DEFAULT))?;
                (0..LAUNCHES).try_for_each(|_| jobs[k]())?;
                let end = self.stream.record_event(Some(CUevent_flags::CU_EVENT_DEFAULT))?;
                times[k].push(f64::from(start.elapsed_ms(&end)?) / 1e3 / LAUNCHES as f64);
            }
        }
        Ok(times.into_iter().map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1).collect())
    }
}

pub fn require(holds: bool, what: impl std::fmt::Display) -> Outcome {
    if holds { Ok(()) } else { Err(format!("{what}: the GPU's result is wrong").into()) }
}

/// SplitMix64's `index`-th number.
pub fn random(index: u64) -> u64 {
    let bits = index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A number in `0.0..1.0`.
pub fn fraction(index: u64) -> f64 {
    (random(index) >> 11) as f64 / (1_u64 << 53) as f64
}
