//! Whether one move is right, and how the player could have known.

use super::goal::Goal;
use super::mistakes::check_sound;
use super::natural::{FEW_STEPS, first_seen, least_effort};
use super::replay::pared;
use super::request::Prefer;
use super::trace::{self, Quest};
use super::{Move, Request, hardest, positions, sound_on};
use crate::error::Fix;
use crate::grid::{Board, Candidates, CellSet, DigitSet, Mark};
use crate::logic::completions::Completions;
use crate::logic::find::contradiction;
use crate::logic::{Step, Technique, TechniqueSet};
use crate::{Error, Result, Stop, with_width};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The move holds in every completion.
    Right,
    /// It holds in none.
    Wrong,
    /// It holds in some of several.
    Undecided,
}

impl Outcome {
    pub fn id(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Undecided => "undecided",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    /// The position before the move.
    pub board: Board,
    pub claim: Move,
    pub outcome: Outcome,
    /// A way to place the move's mark if that is true, and to rule it out if it is false. There is none if the mark is
    /// undecided, is no candidate to begin with, or is beyond the techniques allowed.
    pub steps: Vec<Step>,
}

impl Verdict {
    /// The position before each step, and the one after the last.
    pub fn boards(&self) -> Vec<Board> {
        positions(&self.board, &self.steps)
    }

    /// The hardest among the steps.
    pub fn technique(&self) -> Option<Technique> {
        hardest(&self.steps)
    }
}

/// Fails if the position has no completion. A move that the board shows already is judged as if it were not yet made.
pub fn judge(board: &Board, claim: Move, request: &Request, stop: Stop) -> Result<Verdict> {
    let (mut board, mark) = (request.notes.read(board).into_owned(), claim.mark());
    if board.given(mark.cell) != 0 {
        let name = board.layout().cell_name(mark.cell);
        return Err(Error::Invalid(format!(
            "{name} is a given: ask about a cell that the player fills"
        )));
    }
    check_sound(&board, stop).map_err(|error| match error.cause() {
        mistake @ Error::Mistake(..) => mistake.clone().with(Fix::Say(
            "take it back, and ask about the position before it".into(),
        )),
        _ => error,
    })?;
    if let entry @ 1.. = board.entry(mark.cell) {
        board.erase(mark.cell)?;
        board.restore(Mark::new(mark.cell, entry))?;
    }
    board.restore(mark)?;
    let techniques = sound_on(&board, request.techniques, stop)?;
    let (truth, steps) = with_width!(board.layout().size(), W => settle(&Candidates::<W>::new(&board), mark, techniques, stop))?;
    let outcome = match truth {
        None => Outcome::Undecided,
        Some(is_true) if is_true == matches!(claim, Move::Place(_)) => Outcome::Right,
        Some(_) => Outcome::Wrong,
    };
    Ok(Verdict {
        board,
        claim,
        outcome,
        steps,
    })
}

/// Whether the mark is true, if all completions agree on that, and the steps that show it.
fn settle<const W: usize>(
    grid: &Candidates<W>,
    mark: Mark,
    techniques: TechniqueSet,
    stop: Stop,
) -> Result<(Option<bool>, Vec<Step>)> {
    let mut completions = Completions::of(grid, stop);
    Ok(if !grid.has(mark) {
        (Some(false), Vec::new())
    } else if !completions.include(mark)? {
        (
            Some(false),
            disprove(grid, mark, techniques, stop)?.unwrap_or_default(),
        )
    } else if completions.agree_on(mark.cell)? {
        (
            Some(true),
            prove(grid, mark, techniques, stop)?.unwrap_or_default(),
        )
    } else {
        (None, Vec::new())
    })
}

fn prove<const W: usize>(
    grid: &Candidates<W>,
    mark: Mark,
    techniques: TechniqueSet,
    stop: Stop,
) -> Result<Option<Vec<Step>>> {
    let goal = Goal::DigitOf(mark.cell);
    if let Some(single) = first_seen(grid, techniques, goal, None, stop)? {
        return Ok(Some(vec![single]));
    }
    if grid.layout().has_rules() {
        return among_rules(grid, techniques, [goal, goal], stop);
    }
    let way = least_effort(grid, techniques, goal, None, stop)?;
    if way.is_some() || !techniques.contains(Technique::Contradiction) {
        return Ok(way);
    }
    // Nested proofs are dear, so they are sought only for the narrowest choice that the mark settles.
    let Mark { cell, digit } = mark;
    let in_cell = grid.marks(CellSet::of(cell), grid.at(cell).without(digit));
    let in_unit = |&unit| grid.marks(grid.cells_of(unit).without(cell), DigitSet::of(digit));
    let in_units = grid.layout().units_of(cell).iter().map(in_unit);
    let mut choices: Vec<Vec<_>> = in_units.chain([in_cell]).map(Iterator::collect).collect();
    choices.sort_by_key(Vec::len);
    for rivals in choices {
        let mut cleared = grid.clone();
        rivals.iter().for_each(|&rival| cleared.eliminate(rival));
        if first_seen(&cleared, techniques, goal, None, stop)?.is_some() {
            return refute_until_single(grid.clone(), &rivals, goal, techniques, stop);
        }
    }
    Ok(None)
}

fn refute_until_single<const W: usize>(
    mut grid: Candidates<W>,
    rivals: &[Mark],
    goal: Goal,
    techniques: TechniqueSet,
    stop: Stop,
) -> Result<Option<Vec<Step>>> {
    let mut steps = Vec::new();
    for &rival in rivals {
        let Some(step) = contradiction::refute(&grid, rival, stop)? else {
            return Ok(None);
        };
        step.apply_to(&mut grid);
        steps.push(step);
    }
    let single = first_seen(&grid, techniques, goal, None, stop)?;
    Ok(single.map(|single| [steps, vec![single]].concat()))
}

/// A way that removes the mark is preferred to one that places a rival, as it gives no digit away.
fn disprove<const W: usize>(
    grid: &Candidates<W>,
    mark: Mark,
    techniques: TechniqueSet,
    stop: Stop,
) -> Result<Option<Vec<Step>>> {
    if grid.layout().has_rules() {
        return among_rules(
            grid,
            techniques,
            [Goal::Remove(mark), Goal::Exclude(mark)],
            stop,
        );
    }
    if let Some(way) = least_effort(grid, techniques, Goal::Remove(mark), None, stop)? {
        return Ok(Some(way));
    }
    if techniques.contains(Technique::Contradiction) {
        return Ok(contradiction::refute(grid, mark, stop)?.map(|step| vec![step]));
    }
    least_effort(grid, techniques, Goal::Displace(mark), None, stop)
}

/// With few digits on the board, a way that fills no other cell can be very long. Then one that does may be taken.
fn among_rules<const W: usize>(
    grid: &Candidates<W>,
    techniques: TechniqueSet,
    [strict, loose]: [Goal; 2],
    stop: Stop,
) -> Result<Option<Vec<Step>>> {
    let without_proofs = techniques.without(Technique::Contradiction);
    // A chain whose link has come down to a single, which this way may not place, is told as a proof.
    let discreet = least_effort(grid, without_proofs, strict, None, stop)?;
    let discreet = discreet
        .map(|way| pared(grid, way, techniques, stop))
        .transpose()?;
    if discreet.as_ref().is_some_and(|way| way.len() <= FEW_STEPS) {
        return Ok(discreet);
    }
    let quest = Quest {
        techniques,
        goal: loose,
        prefer: Prefer::Natural,
        after: None,
        is_free: true,
    };
    let ways = discreet.into_iter().chain(trace::way(grid, &quest, stop)?);
    Ok(ways.min_by_key(Vec::len))
}
