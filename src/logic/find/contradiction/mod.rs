//! Assume a candidate, follow the singles and the rules, and reach a cell or unit with nothing left. Where
//! those are not enough, further assumptions are refuted inside the first.
//!
//! Evidence: `proof` is the argument, and the rest is drawn from it. Variants: `plain` and `nested`.

mod argument;
mod follow;
mod narrowing;
mod prover;
mod trials;
mod ways;

use super::choice::Choice;
use crate::grid::{Candidates, Mark};
use crate::logic::completions::Completions;
use crate::logic::{Difficulty, Findings, Proof, Step, Technique, Variant};
use crate::{Result, Stop};
use prover::Prover;

/// How deep further assumptions may nest. One level is nearly always enough.
const PLAIN: usize = 0;
const SHALLOW: usize = 1;
const DEEP: usize = usize::MAX;
pub const NESTED_DIFFICULTY: Difficulty = Difficulty(95);
/// Nested proofs are dear, so a hint takes the shortest of only this many, or of fewer if they are very long.
const PROOFS_COMPARED: usize = 12;
const INFERENCES_COMPARED: usize = 4000;
/// Under rules other than cages the choices are wide, and each costs many times as much to try.
const WIDE_PROOFS_COMPARED: usize = 2;
const WIDE_CHOICES_TRIED: usize = 6;

/// Every plain proof. If together they leave no single, also every proof with one level of nesting; and if those
/// leave none either, the deeper proofs that a hint would use.
pub fn find<const W: usize>(grid: &Candidates<W>, found: &mut Findings) {
    // The search fails only when it is stopped, which the finder's caller checks for itself.
    let _ = report_all(grid, found);
}

fn report_all<const W: usize>(grid: &Candidates<W>, found: &mut Findings) -> Result<()> {
    let stop = found.stop();
    let mut rest = grid.clone();
    for nesting in [PLAIN, SHALLOW, DEEP] {
        let steps = match nesting {
            PLAIN => plain(grid, stop)?,
            SHALLOW => {
                let wrong = Completions::of(grid, stop).lacking(rest.all_marks())?;
                each_refuted(grid, wrong, SHALLOW, stop)?
            }
            _ => breakthrough(grid, stop)?,
        };
        for step in steps {
            if rest.has(step.eliminations[0]) {
                step.apply_to(&mut rest);
                found.report(step.difficulty, [], step.eliminations, || step.pattern);
            }
        }
        let leaves_a_single = Choice::all(&rest).any(|choice| choice.is_tight(&rest));
        if leaves_a_single || !found.wants(NESTED_DIFFICULTY) {
            break;
        }
    }
    Ok(())
}

/// A step for each candidate that singles alone refute.
pub fn plain<const W: usize>(grid: &Candidates<W>, stop: Stop) -> Result<Vec<Step>> {
    each_refuted(grid, grid.all_marks(), PLAIN, stop)
}

fn each_refuted<const W: usize>(
    grid: &Candidates<W>,
    marks: impl IntoIterator<Item = Mark>,
    nesting: usize,
    stop: Stop,
) -> Result<Vec<Step>> {
    let (mut prover, mut steps) = (Prover::new(grid, stop), Vec::new());
    for mark in marks {
        let proof = prover.refute(mark, nesting)?;
        steps.extend(proof.map(|proof| step_of(grid, proof)));
    }
    Ok(steps)
}

/// The step that removes a false candidate, nested no deeper than it must be.
pub fn refute<const W: usize>(
    grid: &Candidates<W>,
    mark: Mark,
    stop: Stop,
) -> Result<Option<Step>> {
    Ok(each_refuted(grid, [mark], DEEP, stop)?.pop())
}

/// Steps that leave some cell or unit a single option, nested as they must be: as few as can be, and short.
/// There are none if the position's completions agree on nothing new.
pub fn breakthrough<const W: usize>(grid: &Candidates<W>, stop: Stop) -> Result<Vec<Step>> {
    let mut completions = Completions::of(grid, stop);
    let mut prover = Prover::new(grid, stop);
    let length = |way: &Vec<Proof>| way.iter().map(Proof::length).sum::<usize>();
    let (compared, mut tries) = match grid.layout().has_constraints() {
        true => (WIDE_PROOFS_COMPARED, WIDE_CHOICES_TRIED),
        false => (PROOFS_COMPARED, usize::MAX),
    };
    for nesting in [SHALLOW, DEEP] {
        for size in 2..=grid.layout().size() {
            let (mut tried, mut ways) = (Vec::new(), Vec::new());
            for choice in Choice::all(grid).filter(|choice| choice.count(grid) == size) {
                let wrong = completions.lacking(choice.options(grid))?;
                if wrong.len() + 1 < size || tried.contains(&wrong) {
                    continue;
                }
                if nesting == SHALLOW && tries == 0 {
                    break;
                }
                tries = tries.saturating_sub(1);
                let refute = |&mark: &Mark| prover.refute(mark, nesting).transpose();
                let way: Option<Result<Vec<Proof>>> = wrong.iter().map(refute).collect();
                ways.extend(way.transpose()?);
                tried.push(wrong);
                let inferences: usize = ways.iter().map(length).sum();
                if ways.len() == compared || inferences > INFERENCES_COMPARED {
                    break;
                }
            }
            if let Some(way) = ways.into_iter().min_by_key(length) {
                return Ok(way.into_iter().map(|proof| step_of(grid, proof)).collect());
            }
        }
    }
    Ok(Vec::new())
}

fn step_of<const W: usize>(grid: &Candidates<W>, proof: Proof) -> Step {
    let (variant, base) = match proof.depth() {
        1 => (Variant::Plain, Technique::Contradiction.difficulty()),
        2 => (Variant::Nested, NESTED_DIFFICULTY),
        _ => (Variant::Nested, Difficulty(NESTED_DIFFICULTY.0 + 5)),
    };
    Step {
        technique: Technique::Contradiction,
        // On the rating scale an inference is two nodes: an option lost and a mark forced.
        difficulty: base.plus_length(2 * proof.length() + 2),
        placements: Vec::new(),
        eliminations: vec![proof.assumed],
        pattern: proof.into_pattern(grid, variant),
    }
}
