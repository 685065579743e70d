//! The warning for a board from a setter's link, which may lack a rule that stands only in a drawing or in prose.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::grid::Board;
use crate::{Error, Result, Stop, solve};

/// A short search, which most puzzles finish. It is counted and not timed, so that the warning depends on the link alone.
const MOST_POLLS: usize = 30;

/// Takes the doubts off a board that was just read, and adds one if it has not exactly one solution.
pub fn take_warning(board: &mut Board, stop: Stop) -> Result<Option<String>> {
    let Some(mut doubts) = board.take_doubts() else {
        return Ok(None);
    };
    let polls = AtomicUsize::new(0);
    let is_over = || polls.fetch_add(1, Relaxed) >= MOST_POLLS || stop.is_requested();
    match solve::count(&board.puzzle(), Some(2), Stop::when(&is_over)) {
        Ok(0) => doubts.push("it has no solution".into()),
        Ok(1) => {}
        Ok(_) => doubts.push("it has more than one solution".into()),
        Err(Error::Stopped) => stop.check()?,
        Err(other) => return Err(other),
    }
    Ok(worded(&doubts))
}

pub fn worded(doubts: &[String]) -> Option<String> {
    (!doubts.is_empty()).then(|| {
        format!(
            "this link may have a rule that was missed or misread, as {}: compare the puzzle with the setter's",
            doubts.join(", and ")
        )
    })
}
