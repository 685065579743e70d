//! Solving and counting rows.

use std::ops::Range;

use super::columns::Wide;
use super::crew::Grain;
use super::{Crew, Rows, Status};
use crate::grid::{Board, Digit};
use crate::solve::{self, Verdict};
use crate::{Result, Stop};

/// Above this limit, one row's count can take long.
const QUICK_LIMIT: u64 = 100;

/// Writes each row's smallest solution, or zeros, and its [`Status`].
pub fn solve(rows: &Rows, solutions: &mut [Digit], statuses: &mut [u8], crew: Crew) -> Result<()> {
    let columns = (Wide::new(solutions, rows.layout().cell_count()), statuses);
    crew.share(rows.count(), grain(rows), columns, |piece, (solutions, statuses), stop| {
        solve_piece(rows, piece, solutions, statuses, stop)
    })
}

/// Writes each row's number of solutions, up to `limit`, or -1 where there is no board.
pub fn count(rows: &Rows, limit: Option<u64>, counts: &mut [i64], crew: Crew) -> Result<()> {
    let grain = if limit.is_some_and(|limit| limit <= QUICK_LIMIT) { grain(rows) } else { Grain::FINE };
    crew.share(rows.count(), grain, counts, |piece, counts, stop| {
        if rows.layout().is_classic() {
            solve::count_lines(&rows.lines(piece.clone()), limit, counts, stop)?;
        } else {
            counts.fill(-1);
        }
        for (index, count) in piece.zip(counts).filter(|(_, count)| **count < 0) {
            if let Ok(board) = rows.board(index) {
                *count = solve::count(&board, limit, stop)? as i64;
            }
        }
        Ok(())
    })
}

pub(super) fn grain(rows: &Rows) -> Grain {
    if rows.layout().is_classic() { Grain::LANES } else { Grain::FINE }
}

/// The lanes take every plain classic row, and what they call malformed gets a closer look.
pub(super) fn solve_piece(
    rows: &Rows,
    piece: Range<usize>,
    mut solutions: Wide<Digit>,
    statuses: &mut [u8],
    stop: Stop,
) -> Result<()> {
    let mut verdicts = vec![Verdict::Malformed; piece.len()];
    if rows.layout().is_classic() {
        solve::solve_lines(&rows.lines(piece.clone()), solutions.values.as_chunks_mut().0, &mut verdicts, stop)?;
    }
    statuses.iter_mut().zip(&verdicts).for_each(|(status, &verdict)| *status = Status::from(verdict) as u8);
    for at in (0..piece.len()).filter(|&at| verdicts[at] == Verdict::Malformed) {
        let solution = solutions.row(at);
        solution.fill(0);
        statuses[at] = match rows.board(piece.start + at) {
            Ok(board) => solve_board(&board, solution, stop)?,
            Err(status) => status,
        } as u8;
    }
    Ok(())
}

/// Leaves `solution` as it is if there is none.
pub(super) fn solve_board(board: &Board, solution: &mut [Digit], stop: Stop) -> Result<Status> {
    if board.check_conflicts().is_err() {
        return Ok(Status::Conflict);
    }
    let outcome = solve::solve(board, stop)?;
    let Some(digits) = outcome.solution else { return Ok(Status::Unsolvable) };
    solution.copy_from_slice(&digits);
    Ok(if outcome.count == 1 { Status::Unique } else { Status::Multiple })
}
