//! Checking and timing one step.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

type Outcome = Result<(), Box<dyn Error>>;
type Contender<'a> = &'a dyn Fn(&mut [u8]) -> Outcome;

const ROUNDS: usize = 9;

/// Checks that both ways give the `len` bytes of the plain loop `by_loop`, prints their best
/// times beside memcpy's, and returns the bytes.
pub fn step(
    len: usize,
    by_loop: impl Fn(usize) -> u8,
    by_strida: impl Fn(&mut [u8]) -> Outcome,
    by_ndarray: impl Fn(&mut [u8]) -> Outcome,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let expected: Vec<u8> = (0..len).map(by_loop).collect();
    let by_memcpy = |out: &mut [u8]| {
        out.copy_from_slice(&expected);
        Ok(())
    };
    let contenders: [(&str, Contender); 3] = [("memcpy", &by_memcpy), ("strida", &by_strida), ("ndarray", &by_ndarray)];

    let mut out = vec![0; len];
    for (name, run) in contenders {
        out.fill(0);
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
    print!("            equals the plain loop");
    for (time, (name, _)) in best.iter().zip(contenders) {
        print!(";  {name} {time:.2?} ({:.1}×)", time.div_duration_f64(best[0]));
    }
    println!();
    Ok(expected)
}
