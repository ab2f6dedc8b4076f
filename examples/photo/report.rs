//! Checking and timing one step.

use std::error::Error;
use std::hint::black_box;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

type Outcome = Result<(), Box<dyn Error>>;
type Contender<'a, T> = &'a dyn Fn(&mut [T]) -> Outcome;

const ROUNDS: usize = 9;

/// Checks that both ways give the `len` elements of the plain loop `by_loop`, prints their best
/// times beside memcpy's, and returns the elements.
pub fn step<T: Copy + Default + PartialEq>(
    len: usize,
    by_loop: impl Fn(usize) -> T,
    by_strida: impl Fn(&mut [T]) -> Outcome,
    by_ndarray: impl Fn(&mut [T]) -> Outcome,
) -> Result<Vec<T>, Box<dyn Error>> {
    let expected: Vec<T> = (0..len).map(by_loop).collect();
    let by_memcpy = |out: &mut [T]| {
        out.copy_from_slice(&expected);
        Ok(())
    };
    let contenders: [(&str, Contender<T>); 3] =
        [("memcpy", &by_memcpy), ("strida", &by_strida), ("ndarray", &by_ndarray)];

    let mut out = vec![T::default(); len];
    for (name, run) in contenders {
        out.fill(T::default());
        run(&mut out)?;
        if out != expected {
            return Err(format!("{name} disagrees with the plain loop").into());
        }
    }

    let mut best = [Duration::MAX; 3];
    for _ in 0..ROUNDS {
        for (best, (_, run)) in best.iter_mut().zip(contenders) {
            let start = Instant::now();
            run(black_box(&mut out))?;
            *best = start.elapsed().min(*best);
        }
    }
    write!(stdout(), "            equals the plain loop")?;
    for (time, (name, _)) in best.iter().zip(contenders) {
        write!(stdout(), ";  {name} {time:.2?} ({:.1}×)", time.div_duration_f64(best[0]))?;
    }
    writeln!(stdout())?;
    Ok(expected)
}
