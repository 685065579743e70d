//! A game in play: an [`Action`] goes in, and a view comes out. It has no clock, thread or file.
//!
//! A front end holds no rules, and is never sent more than the player has asked to see. A *position* is what is on the
//! screen, a *history* is one puzzle's positions, and the *shelf* holds every history that the player may go back to.

mod action;
mod cages;
mod help;
mod lesson;
mod menu;
mod notice;
mod photo;
mod position;
mod puzzles;
mod saved;
mod shelf;
mod typos;
mod view;
mod writing;

pub use action::{Action, Message};

use crate::explain::words::Language;
use crate::grid::Board;
use lesson::OpenLesson;
use notice::Notice;
use position::Position;
use shelf::Shelf;

pub struct Game {
    shelf: Shelf,
    language: Language,
    shows_candidates: bool,
    /// Those that hints may use.
    families: Vec<&'static str>,
    notice: Notice,
    /// While one is open, it is shown in place of the notice.
    lesson: Option<OpenLesson>,
    /// Of a photograph, until the next action.
    reading: Option<serde_json::Value>,
}

impl Game {
    /// Without a board, it opens on a sample.
    pub fn new(board: Option<Board>, language: Language) -> Self {
        let board = board.unwrap_or_else(|| menu::sample("easy").expect("it is on the menu"));
        let mut game = Self {
            shelf: Shelf::new(Position::opening(board)),
            language,
            shows_candidates: false,
            families: menu::families(),
            notice: Notice::default(),
            lesson: None,
            reading: None,
        };
        game.arrive();
        game
    }

    /// The position on the screen, with the pencil marks in view as its notes.
    pub fn board(&self) -> Board {
        self.position().as_seen(self.shows_candidates)
    }

    fn position(&self) -> &Position {
        self.shelf.current().position()
    }

    /// Makes a move that can be undone.
    fn go(&mut self, position: Position) {
        self.shelf.record(position);
        self.arrive();
    }

    /// Says how things stand. A lesson stays open for as long as it speaks of this position.
    fn arrive(&mut self) {
        let lesson = self.lesson.take();
        let position = self.position();
        let lesson = lesson.filter(|lesson| lesson.still_holds(position));
        self.say(match &position.board {
            _ if position.is_editing => "editing",
            board if board.is_solved() => "solved",
            board if board.digits().contains(&0) => "playing",
            _ => "full_but_wrong",
        });
        self.lesson = lesson;
    }

    /// Closes the lesson. The notice is returned for its details to be filled in.
    fn say(&mut self, key: &'static str) -> &mut Notice {
        self.lesson = None;
        self.notice = Notice::default();
        self.notice.key = key;
        &mut self.notice
    }
}
