//! What went wrong: in the player's work, or in the puzzle as it was typed.

use crate::error::Fix;
use crate::grid::{Board, Cage, Cell, Constraint, Digit, DigitSet, Mark, Rule};
use crate::{Error, Result, Stop, solve};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mistake {
    /// The cell's entry is wrong. `right` is known if the puzzle has one solution.
    Entry { cell: Cell, right: Option<Digit> },
    /// This true mark was struck.
    Struck(Mark),
}

impl Mistake {
    pub fn cell(self) -> Cell {
        match self {
            Self::Entry { cell, .. } | Self::Struck(Mark { cell, .. }) => cell,
        }
    }

    pub(super) fn take_back(self, board: &mut Board) -> Result<()> {
        match self {
            Self::Entry { cell, .. } => board.erase(cell),
            Self::Struck(mark) => board.restore(mark),
        }
    }
}

pub(super) enum Standing {
    /// The position has a completion. `is_unique` says that it has only one, even with nothing struck.
    Sound { is_unique: bool },
    /// Never empty. Wrong entries come first.
    Mistaken(Vec<Mistake>),
}

impl Standing {
    pub fn mistake_at(self, cell: Cell) -> Option<Mistake> {
        let Self::Mistaken(mistakes) = self else {
            return None;
        };
        mistakes.into_iter().find(|mistake| mistake.cell() == cell)
    }

    /// Fails if the puzzle itself has no solution.
    pub fn of(board: &Board, stop: Stop) -> Result<Self> {
        let position = solve::solve(board, stop)?;
        if position.solution.as_ref().is_some_and(|solution| {
            !board.has_struck() || against(board, solution, true).is_empty()
        }) {
            return Ok(Self::Sound {
                is_unique: position.count == 1,
            });
        }
        let puzzle = board.puzzle();
        puzzle.check_conflicts()?;
        let solved = solve::solve(&puzzle, stop)?;
        let solution = solved.solution.ok_or_else(|| puzzle.why_unsolvable())?;
        let mistakes = match solved.count {
            1 => against(board, &solution, true),
            _ => against(board, &nearest_solution(board, solution, stop)?, false),
        };
        Ok(if mistakes.is_empty() {
            Self::Sound { is_unique: false }
        } else {
            Self::Mistaken(mistakes)
        })
    }
}

/// Fails if the position has no completion, be it the puzzle's fault or the player's.
pub(super) fn check_sound(board: &Board, stop: Stop) -> Result<()> {
    match Standing::of(board, stop)? {
        Standing::Sound { .. } => Ok(()),
        Standing::Mistaken(mistakes) => {
            let first = mistakes
                .into_iter()
                .map(Mistake::cell)
                .min()
                .expect("there is one");
            let cause = board.why_unsolvable();
            Err(Error::Mistake(board.layout().position(first), cause.into()).with(Fix::TakeBack))
        }
    }
}

/// Whether pencil marks look like reminders of a few digits, and not like every candidate less those struck: they
/// were written in, and leave some cell unmarked or several digits with no place in their box.
pub fn marks_look_partial(board: &Board) -> bool {
    let layout = board.layout();
    let unmarked = board.without_struck();
    let mut open = layout.cells().filter(|&cell| board.digit(cell) == 0);
    // Writing marks in leaves out the digits that a cell sees. Striking one leaves those alone.
    let is_written = |cell| !board.struck(cell).is_subset(unmarked.candidates(cell));
    let homeless = |unit| {
        let cells = layout.cells_of(unit).iter();
        let housed = cells.fold(DigitSet::EMPTY, |all, &cell| match board.digit(cell) {
            0 => all | board.candidates(cell),
            digit => all.with(digit),
        });
        (layout.digits() - housed).len()
    };
    open.clone().any(is_written)
        && (open.any(|cell| board.struck(cell).is_empty())
            || layout.boxes().map(homeless).sum::<usize>() > 2)
}

/// The cells of wrong entries and wrongly struck marks, in reading order. Fails if the puzzle has no solution.
pub fn mistakes(board: &Board, stop: Stop) -> Result<Vec<Cell>> {
    let Standing::Mistaken(mistakes) = Standing::of(board, stop)? else {
        return Ok(Vec::new());
    };
    let mut cells: Vec<_> = mistakes.into_iter().map(Mistake::cell).collect();
    cells.sort_unstable();
    Ok(cells)
}

/// Where the player's work differs from a solution. Marks struck under an entry do not count.
fn against(board: &Board, solution: &[Digit], is_only_solution: bool) -> Vec<Mistake> {
    let truths = board
        .layout()
        .cells()
        .zip(solution)
        .map(|(cell, &digit)| Mark::new(cell, digit));
    let entries = truths
        .clone()
        .filter(|mark| ![0, mark.digit].contains(&board.digit(mark.cell)));
    let entries = entries.map(|Mark { cell, digit }| Mistake::Entry {
        cell,
        right: is_only_solution.then_some(digit),
    });
    let struck = truths
        .filter(|mark| board.digit(mark.cell) == 0 && board.struck(mark.cell).contains(mark.digit));
    entries.chain(struck.map(Mistake::Struck)).collect()
}

/// Of a puzzle's several solutions, one that leaves little of the player's work wrong. Work that no solution allows
/// is blamed first, then a single cell if that is enough, and otherwise whatever contradicts the cells before it.
fn nearest_solution(board: &Board, any_solution: Vec<Digit>, stop: Stop) -> Result<Vec<Digit>> {
    let layout = board.layout();
    let only = |digit| {
        if digit == 0 {
            layout.digits()
        } else {
            DigitSet::of(digit)
        }
    };
    let stated = |cell| board.allowed(cell) & only(board.given(cell));
    let worked = |cell| match board.digit(cell) {
        0 => stated(cell) - board.struck(cell),
        digit => stated(cell) & only(digit),
    };
    let keeping = |kept: &[Cell]| {
        let mut options: Vec<_> = layout.cells().map(stated).collect();
        kept.iter()
            .for_each(|&cell| options[cell.index()] = worked(cell));
        solve::find_one(layout, &options, stop)
    };

    let mut work: Vec<_> = layout
        .cells()
        .filter(|&cell| worked(cell) != stated(cell))
        .collect();
    if let Some(solution) = keeping(&work)? {
        return Ok(solution);
    }
    for cell in work.clone() {
        if keeping(&[cell])?.is_none() {
            work.retain(|&other| other != cell);
        }
    }
    if let Some(solution) = keeping(&work)? {
        return Ok(solution);
    }
    for index in (0..work.len()).rev() {
        if let Some(solution) = keeping(&[&work[..index], &work[index + 1..]].concat())? {
            return Ok(solution);
        }
    }
    let (mut kept, mut nearest) = (Vec::new(), any_solution);
    for cell in work {
        if let Some(solution) = keeping(&[&kept[..], &[cell]].concat())? {
            kept.push(cell);
            nearest = solution;
        }
    }
    Ok(nearest)
}

/// Each digit whose removal alone restores a solution, likeliest typo first: entries before givens, then those that
/// leave a proper puzzle when erased, then those that another digit in their place would make proper.
/// A cage's sum counts as a given, in the cell where it is written, and so does any other clue in its first cell.
pub fn suspects(board: &Board, stop: Stop) -> Result<Vec<Cell>> {
    let layout = board.layout();
    let allowed: Vec<_> = layout.cells().map(|cell| board.allowed(cell)).collect();
    let count_with = |cell: Cell, digit| {
        let mut digits = board.digits().to_vec();
        digits[cell.index()] = digit;
        let changed = Board::new(layout.clone(), digits)?;
        let forbids = |other: Cell| {
            changed.digit(other) != 0 && !allowed[other.index()].contains(changed.digit(other))
        };
        if layout.cells().any(forbids) {
            Ok(0)
        } else {
            solve::count(&changed.with_allowed(&allowed)?, Some(2), stop)
        }
    };
    let mut ranked = Vec::new();
    for cell in layout.cells().filter(|&cell| board.digit(cell) != 0) {
        let count = count_with(cell, 0)?;
        if count > 0 {
            let counts = layout
                .digits()
                .iter()
                .map(|digit| count_with(cell, digit))
                .collect::<Result<Vec<_>>>()?;
            ranked.push((board.given(cell) != 0, count, !counts.contains(&1), cell));
        }
    }
    for (place, rule) in layout.rules().iter().enumerate() {
        let mut rules = layout.rules().to_vec();
        let head = match rule {
            Rule::Cage(cage) if cage.sum.is_some() => {
                rules[place] = Rule::Cage(Cage {
                    sum: None,
                    ..cage.clone()
                });
                Some(cage.head())
            }
            _ => rules.remove(place).constraint().and_then(Constraint::head),
        };
        if let Some(head) = head {
            let count = solve::count(&board.clone().with_rules(rules)?, Some(2), stop)?;
            ranked.extend((count > 0).then_some((true, count, count > 1, head)));
        }
    }
    ranked.sort_unstable();
    let mut cells = Vec::new();
    for (.., cell) in ranked {
        cells.extend((!cells.contains(&cell)).then_some(cell));
    }
    Ok(cells)
}
