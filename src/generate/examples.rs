//! A position that illustrates each technique. These are for teaching: the generator never draws on them.

use crate::grid::{Board, Layout, Mark};
use crate::logic::Technique;
use crate::notation;

/// One line per technique: its id, the givens, the entries and then each struck mark as row, column and digit.
/// A puzzle with rules has its one-line form in place of the givens.
const EXAMPLES: &str = include_str!("examples.txt");

/// A position with one solution in which the technique finds a step.
pub fn example(technique: Technique) -> Board {
    let mut records = EXAMPLES.lines().map(|line| line.split(' '));
    let found =
        records.find_map(|mut fields| (fields.next() == Some(technique.id())).then_some(fields));
    found
        .and_then(read)
        .expect("a test reads every technique's example")
}

fn read<'a>(mut fields: impl Iterator<Item = &'a str>) -> Option<Board> {
    let puzzle = notation::parse(fields.next()?, &Default::default()).ok()?;
    let mut fields = fields.map(|field| Vec::from_iter(field.bytes().map(|byte| byte - b'0')));
    let mut board = puzzle.with_entries(&fields.next()?).ok()?;
    for mark in fields {
        let [row, column, digit] = mark[..] else {
            return None;
        };
        let cell = Layout::CLASSIC.cell(usize::from(row) - 1, usize::from(column) - 1);
        board.eliminate(Mark::new(cell, digit)).ok()?;
    }
    Some(board)
}
