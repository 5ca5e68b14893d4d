//! Solves each Sudoku on standard input, and prints its best time in nanoseconds and its digits.

use std::error::Error;
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let rules = puz::Rules::genre("sudoku")?;
    for line in std::io::stdin().lines() {
        let (line, mut best, mut digits) = (line?, Duration::MAX, None);
        for _ in 0..ROUNDS {
            let started = Instant::now();
            digits = rules.read(&line)?.solve()?.and_then(|solution| solution.get("digit"));
            best = best.min(started.elapsed());
        }
        println!("{} {}", best.as_nanos(), serde_json::to_string(&digits)?);
    }
    Ok(())
}
