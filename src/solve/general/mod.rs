//! The solver for any layout: a search with restarts that learns a clause from each dead end.
//!
//! A *variable* is a candidate. A *group* is a set of variables of which exactly one is true: the digits of a cell, or
//! the places of a digit in a unit. A *literal* says that a variable is true, or that it is false.

mod chooser;
mod clauses;
mod cover;
mod learn;
mod limits;
mod matching;
mod restarts;
mod solver;
mod trail;

use super::{LARGEST_ORDERED, Outcome};
use crate::error::Result;
use crate::grid::{Digit, DigitSet, Layout};
use crate::stop::Stop;

use solver::End;
pub use solver::Solver;

/// How a search of limited effort ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Search {
    Found(Vec<Digit>),
    Impossible,
    GaveUp,
}

/// Looks for a solution, and gives up after `effort` dead ends. The result is the same on every machine.
pub fn find_within(
    layout: &Layout,
    candidates: &[DigitSet],
    effort: u64,
    stop: Stop,
) -> Result<Search> {
    let mut solver = Solver::new(layout, candidates);
    Ok(match solver.advance(effort, stop)? {
        End::Solved => Search::Found(solver.solution()),
        End::Exhausted => Search::Impossible,
        End::GaveUp => Search::GaveUp,
    })
}

pub fn solve(layout: &Layout, candidates: &[DigitSet], stop: Stop) -> Result<Outcome> {
    let mut solver = Solver::new(layout, candidates);
    let Some(first) = solver.next(stop)? else {
        return Ok(Outcome {
            count: 0,
            solution: None,
        });
    };
    if !solver.has_another(stop)? {
        return Ok(Outcome {
            count: 1,
            solution: Some(first),
        });
    }
    let solution = if layout.size() <= LARGEST_ORDERED {
        solver.smallest(stop)?.min(first)
    } else {
        first
    };
    Ok(Outcome {
        count: 2,
        solution: Some(solution),
    })
}

pub fn collect(
    layout: &Layout,
    candidates: &[DigitSet],
    limit: usize,
    stop: Stop,
) -> Result<Vec<Vec<Digit>>> {
    let mut solver = Solver::new(layout, candidates);
    std::iter::from_fn(|| solver.next(stop).transpose())
        .take(limit)
        .collect()
}

pub fn count(layout: &Layout, candidates: &[DigitSet], limit: u64, stop: Stop) -> Result<u64> {
    let (mut solver, mut count) = (Solver::new(layout, candidates), 0);
    while count < limit && solver.advance(u64::MAX, stop)? == End::Solved {
        count += 1;
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{count_within, solve_within};

    /// It must keep its count while it learns, restarts and forgets. The lanes give a second opinion.
    #[test]
    fn long_counts_agree_with_the_lanes() {
        use rand_core::Rng;
        let (mut random, layout) = (rand_pcg::Pcg64Mcg::new(6), Layout::CLASSIC);
        let grid = solve(&layout, &[layout.digits(); 81], Stop::NEVER)
            .unwrap()
            .solution
            .unwrap();
        let mut total = 0;
        for _ in 0..40 {
            let mut below = |bound: u32| (random.next_u32() % bound) as Digit;
            let allowed = |&digit: &Digit| {
                let others = if below(100) < 6 { 0 } else { 8 };
                (0..others)
                    .map(|_| 1 + below(9))
                    .collect::<DigitSet>()
                    .with(digit)
            };
            let candidates: Vec<_> = grid.iter().map(allowed).collect();
            let expected = count_within(&layout, &candidates, 5000, Stop::NEVER).unwrap();
            assert_eq!(count(&layout, &candidates, 5000, Stop::NEVER), Ok(expected));
            assert_eq!(
                solve(&layout, &candidates, Stop::NEVER),
                solve_within(&layout, &candidates, Stop::NEVER)
            );
            total += expected % 5000;
        }
        assert!(total > 5000, "the boards are too easy");
    }
}
