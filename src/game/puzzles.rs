//! The ways to another puzzle, and from typing one in to playing it.

use super::position::{Position, is_blank};
use super::shelf::History;
use super::{Game, menu, saved, typos};
use crate::generate::Request;
use crate::grid::{Board, Layout};
use crate::{Error, Result, Stop, doubts, notation, solve};

impl Game {
    /// Opens a new game. The one that it replaces stays on the shelf.
    pub fn load(&mut self, board: Board) {
        self.begin(vec![Position::opening(board)], 0);
    }

    pub(super) fn begin(&mut self, positions: Vec<Position>, now: usize) {
        self.shelf.add(positions, now);
        self.lesson = None;
        self.arrive();
        self.mention_shelved();
    }

    fn mention_shelved(&mut self) {
        let replaced = self.shelf.games().iter().nth_back(1);
        if self.notice.key == "playing" && replaced.is_some_and(History::is_in_progress) {
            self.say("shelved");
        }
    }

    pub(super) fn resume(&mut self, id: u32) {
        if self.shelf.turn_to(id) {
            self.shelf.bring_forward();
            self.lesson = None;
            self.arrive();
        }
    }

    /// Takes a saved game, an address or a puzzle in any notation. With `resumes`, a puzzle that is in progress
    /// already is taken up where it was left.
    pub(super) fn open(
        &mut self,
        text: &str,
        layout: Layout,
        resumes: bool,
        stop: Stop,
    ) -> Result<()> {
        let text = text.trim_start_matches('\u{feff}');
        if saved::is_game(text) {
            self.open_saved(text);
            return Ok(());
        }
        let mut board = match read(text, layout) {
            Ok(board) => board,
            Err(why) => {
                self.say("unreadable").why = Some(why);
                return Ok(());
            }
        };
        let warning = doubts::take_warning(&mut board, stop)?;
        let opening = Position::opening(board);
        let continues = |game: &&History| {
            let boards = [&game.positions[0].board, &game.position().board.puzzle()];
            resumes && boards.contains(&&opening.board) && !game.position().board.is_solved()
        };
        match self.shelf.games().iter().rfind(continues) {
            Some(game) => self.resume(game.id),
            None => {
                self.begin(vec![opening.editing(true)], 0);
                self.start(stop)?;
                self.mention_shelved();
            }
        }
        if let Some(warning) = warning {
            self.say("doubtful_link").why = Some(Error::Parse(warning));
        }
        Ok(())
    }

    pub(super) fn generate(
        &mut self,
        request: Result<Request>,
        seed: u64,
        stop: Stop,
    ) -> Result<()> {
        match request.and_then(|request| request.nth(seed, 0, stop)) {
            Ok(board) => self.load(board),
            Err(Error::Stopped) => _ = self.say("not_found"),
            Err(Error::Generation(_)) => _ = self.say("not_generated"),
            Err(unknown_goal) => return Err(unknown_goal),
        }
        Ok(())
    }

    /// Ends editing. If the puzzle has no solution, it stays open to editing with the likely typos flagged.
    pub(super) fn start(&mut self, stop: Stop) -> Result<bool> {
        let position = self.position().clone();
        let puzzle = position.board.puzzle();
        if is_blank(&position.board) {
            self.go(position.editing(true));
            return Ok(false);
        }
        if solve::solution(&puzzle, stop)?.is_none() {
            let cells = typos::likeliest(&puzzle, stop)?;
            self.go(position.editing(true));
            let (layout, excess) = (puzzle.layout(), puzzle.layout().excess());
            let key = cells.first().map_or("no_solution", |_| "suspects");
            let notice = self.say(if excess == 0 { key } else { "wrong_total" });
            let whole = layout.size() as i32 * layout.digits().total();
            (notice.cells, notice.range) = (cells, (whole, whole + excess));
            return Ok(false);
        }
        if position.is_editing {
            self.go(position.editing(false));
            if solve::count(&puzzle, Some(2), stop)? > 1 {
                let cells = typos::likeliest(&puzzle, stop)?;
                let key = cells
                    .first()
                    .map_or("several_solutions", |_| "several_suspects");
                self.say(key).cells = cells;
            }
        }
        Ok(true)
    }
}

/// A puzzle on this layout or, failing that, on the one that its size suggests.
fn read(text: &str, layout: Layout) -> Result<Board> {
    match serde_json::from_str(text) {
        Ok(saved @ serde_json::Value::Object(_)) => Board::from_json(&saved),
        // It states its whole layout, so the one on the menu must not add to it.
        _ if notation::is_setters_link(text) => menu::parse(text, None),
        _ => menu::parse(text, Some(layout)).or_else(|why| menu::parse(text, None).or(Err(why))),
    }
}
