//! Timing one job.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Rounds go on until a job has had this long, and `MIN_ROUNDS` of them.
const JOB_TIME: Duration = Duration::from_millis(700);
const MIN_ROUNDS: usize = 3;

/// A quick contender is repeated until one sample is about this long.
const SAMPLE_TIME: Duration = Duration::from_millis(2);

/// A shared cache takes this many more runs to fill with a contender's data. Fewer would favour the quick ones, which are repeated.
const WARM_UPS: u32 = 3;

/// With `--cold`, this is read before each run. It is larger than any cache, so the job's data is then in main memory.
static EVICTOR: LazyLock<Option<Vec<u64>>> =
    LazyLock::new(|| std::env::args().any(|arg| arg == "--cold").then(|| vec![1; 16 << 20]));

type Run<'a, T> = Box<dyn FnMut(&mut [T]) + 'a>;

/// Several ways to produce the same output.
pub struct Job<'a, T> {
    name: String,
    target: Option<f64>,
    rounds: usize,
    expected: Vec<T>,
    baselines: Vec<Run<'a, T>>,
    contenders: Vec<(&'static str, Run<'a, T>)>,
    /// Timed like contenders, but not checked.
    floors: Vec<(&'static str, Run<'a, T>)>,
}

/// What a job measured.
pub struct Outcome {
    pub name: String,
    /// The highest ratio that the first contender should have.
    pub target: Option<f64>,
    /// The baseline's time, where there is a single one.
    pub baseline: Option<Duration>,
    /// Each contender's time as a multiple of the baseline's.
    pub ratios: Vec<(&'static str, f64)>,
}

impl<'a, T: Copy + Default + PartialEq> Job<'a, T> {
    /// Every contender must turn a buffer of default values into `expected`.
    pub fn new(name: impl Into<String>, expected: Vec<T>) -> Self {
        let (baselines, contenders, floors) = (Vec::new(), Vec::new(), Vec::new());
        Self { name: name.into(), target: None, rounds: MIN_ROUNDS, expected, baselines, contenders, floors }
    }

    pub fn target(mut self, ratio: impl Into<Option<f64>>) -> Self {
        self.target = ratio.into();
        self
    }

    /// At least this many rounds, for slow contenders that are close.
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    /// What the times are divided by. Its output is not checked, since it may do a simpler job. Of several, the fastest counts.
    pub fn baseline(mut self, run: impl FnMut(&mut [T]) + 'a) -> Self {
        self.baselines.push(Box::new(run));
        self
    }

    pub fn contender(self, name: &'static str, run: impl FnMut(&mut [T]) + 'a) -> Self {
        self.ways(name, [run])
    }

    /// Several ways for one contender to do the job. Of all with one name, the fastest counts.
    pub fn ways(mut self, name: &'static str, runs: impl IntoIterator<Item = impl FnMut(&mut [T]) + 'a>) -> Self {
        self.contenders.extend(runs.into_iter().map(|run| (name, Box::new(run) as Run<T>)));
        self
    }

    /// Something that does another job, or a part of this one. Of several with one name, the fastest counts.
    pub fn floor(mut self, name: &'static str, run: impl FnMut(&mut [T]) + 'a) -> Self {
        self.floors.push((name, Box::new(run)));
        self
    }

    /// Runs everything in turns on one buffer, so that all meet the same machine, and keeps each
    /// one's best time: interference only ever adds to a time.
    ///
    /// # Panics
    ///
    /// If there is no baseline, or a contender's output is wrong.
    pub fn run(mut self) -> Outcome {
        let mut out = buffer(self.expected.len(), |_| T::default());
        for (name, run) in &mut self.contenders {
            out.fill(T::default());
            run(&mut out);
            assert!(out == self.expected, "{}: {name} is wrong", self.name);
        }

        self.contenders.append(&mut self.floors);
        drop_slow_ways(&mut self.contenders, &mut out);
        assert!(!self.baselines.is_empty(), "a job needs a baseline");
        let mut best_baseline = f64::INFINITY;
        let mut best = vec![f64::INFINITY; self.contenders.len()];
        let (start, mut rounds) = (Instant::now(), 0);
        while rounds < self.rounds || start.elapsed() < JOB_TIME {
            best_baseline = self.baselines.iter_mut().map(|run| sample(run, &mut out)).fold(best_baseline, f64::min);
            // Whoever follows the baseline finds its data in a shared cache for several runs, so the order alternates.
            for turn in 0..best.len() {
                let place = if rounds % 2 == 0 { turn } else { best.len() - 1 - turn };
                best[place] = best[place].min(sample(&mut self.contenders[place].1, &mut out));
            }
            rounds += 1;
        }

        let names = self.contenders.iter().map(|(name, _)| *name);
        Outcome {
            name: self.name,
            target: self.target,
            baseline: Some(Duration::from_secs_f64(best_baseline)),
            ratios: names.zip(best).map(|(name, time)| (name, time / best_baseline)).collect(),
        }
    }
}

/// Leaves out each way that takes twice as long as another of its name in a trial, so that the others get more rounds.
fn drop_slow_ways<T>(ways: &mut Vec<(&'static str, Run<T>)>, out: &mut [T]) {
    let trials: Vec<_> = ways.iter_mut().map(|(name, run)| (*name, sample(run, out))).collect();
    let mut is_slow =
        trials.iter().map(|&(name, time)| trials.iter().any(|&(other, best)| other == name && 2.0 * best < time));
    ways.retain(|_| is_slow.next() == Some(false));
}

/// Seconds for one run, starting from the caches as the same code leaves them, or from cold ones.
fn sample<T>(run: &mut Run<T>, out: &mut [T]) -> f64 {
    let mut time = |repeats: u32| {
        let start = Instant::now();
        for _ in 0..repeats {
            run(black_box(&mut *out));
        }
        start.elapsed().as_secs_f64() / f64::from(repeats)
    };
    if let Some(evictor) = &*EVICTOR {
        black_box(black_box(evictor).iter().sum::<u64>());
        return time(1);
    }
    let first = time(1);
    if first > 20.0 * SAMPLE_TIME.as_secs_f64() {
        // So slow a run gains nothing from warm caches.
        return first;
    }
    let repeats = ((SAMPLE_TIME.as_secs_f64() / time(WARM_UPS)) as u32).clamp(1, 100_000);
    time(repeats).min(time(repeats))
}

/// A plain `Vec` with a mapping of its own, so that all buffers start at the same place in a page.
///
/// Otherwise that place depends on earlier jobs, and when two differ by a few bytes, `memcpy` runs
/// over ten times slower on some AMD processors and flatters everything compared with it.
pub fn buffer<T>(len: usize, element: impl FnMut(usize) -> T) -> Vec<T> {
    const ALWAYS_MAPPED_BYTES: usize = 33 << 20;
    let mut buffer = Vec::with_capacity(len.max(ALWAYS_MAPPED_BYTES / size_of::<T>()));
    buffer.extend((0..len).map(element));
    buffer
}

impl Outcome {
    pub fn ratio(&self, contender: &str) -> Option<f64> {
        self.ratios.iter().filter(|(name, _)| *name == contender).map(|&(_, ratio)| ratio).reduce(f64::min)
    }

    /// One row for many jobs: `combine` gets each contender's ratios, if it ran in all of them.
    pub fn summary(name: &str, target: Option<f64>, jobs: &[Self], combine: fn(&[f64]) -> f64) -> Self {
        let names = jobs.iter().take(1).flat_map(|job| &job.ratios);
        let ratios = names.filter_map(|&(contender, _)| {
            let ratios: Option<Vec<f64>> = jobs.iter().map(|job| job.ratio(contender)).collect();
            Some((contender, combine(&ratios?)))
        });
        Self { name: name.into(), target, baseline: None, ratios: ratios.collect() }
    }
}
