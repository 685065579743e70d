//! What a front end can ask for.

use std::time::Duration;

use serde::Deserialize;

use super::position::Position;
use super::{Game, menu};
use crate::grid::{Board, Digit, Layout};
use crate::logic::hint::Prefer;
use crate::{Error, Result, Stop};

/// As JSON, `{"do": "enter", "cell": [0, 2], "digit": 4, "game": 1}`.
#[derive(Clone, Debug, Deserialize)]
pub struct Message {
    #[serde(flatten)]
    pub action: Action,
    /// The game that the sender shows, if another tab may have opened a different one since.
    pub game: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Action {
    /// Asks only for the view.
    Look,
    Enter {
        cell: [i64; 2],
        digit: i64,
    },
    Mark {
        cell: [i64; 2],
        digit: i64,
    },
    Erase {
        cell: [i64; 2],
    },
    /// While a puzzle is typed in. It replaces the cages that it overlaps.
    Cage {
        cells: Vec<[i64; 2]>,
        sum: Option<i32>,
    },
    Uncage {
        cells: Vec<[i64; 2]>,
    },
    Undo,
    Redo,
    Restart,
    /// With `"prefer": "natural"`, the hint is also told one step at a time.
    Hint {
        prefer: Option<String>,
    },
    Step {
        step: Option<usize>,
    },
    /// Makes the eliminations of the step in view.
    Eliminate,
    Why {
        cell: [i64; 2],
    },
    Close,
    Fill {
        prefer: Option<String>,
    },
    FillAll,
    Check,
    Solve,
    Rate,
    Edit,
    Start,
    Sample {
        name: String,
    },
    Blank {
        layout: String,
    },
    Paste {
        text: String,
        layout: String,
    },
    /// As `Paste`, but a game of that puzzle is resumed.
    Open {
        text: String,
    },
    /// Puts the reading of a picture in the view. The picture is a file in base64.
    Scan {
        picture: String,
    },
    /// Opens that reading, as the player has corrected it.
    PlayScanned {
        givens: Vec<Digit>,
        entries: Vec<Digit>,
    },
    New {
        layout: String,
        goal: String,
    },
    Resume {
        id: u32,
    },
    Forget {
        id: u32,
    },
    /// Puts the game's file in the view.
    Save,
    Language {
        lang: String,
    },
    Candidates {
        on: bool,
    },
    Families {
        families: Vec<String>,
    },
}

impl Message {
    pub fn from_json(text: &str) -> Result<Self> {
        let advice = r#"send one such as {"do": "hint"}"#;
        let refusal =
            |why| Error::Invalid(format!("that is not JSON for an action ({why}): {advice}"));
        serde_json::from_str(text).map_err(refusal)
    }

    /// How soon the caller's `Stop` should end this action, if it may never end by itself.
    pub fn time_limit(&self) -> Option<Duration> {
        matches!(self.action, Action::New { .. }).then_some(Duration::from_secs(20))
    }
}

impl Game {
    /// An action that no front end of ours would send fails, and changes nothing. `seed` is for a new puzzle.
    pub fn perform(&mut self, message: Message, seed: u64, stop: Stop) -> Result<()> {
        self.reading = None;
        if let Some(id) = message.game.filter(|&id| id != self.shelf.current().id) {
            if !self.shelf.turn_to(id) {
                self.say("gone");
                return Ok(());
            }
            self.lesson = None;
            self.arrive();
        }
        self.act(message.action, seed, stop)
    }

    fn act(&mut self, action: Action, seed: u64, stop: Stop) -> Result<()> {
        let current = self.position().board.layout().bare().clone();
        let cell_at = |[row, column]: [i64; 2]| current.checked_cell(row, column);
        let cells_at = |cells: Vec<[i64; 2]>| cells.into_iter().map(cell_at).collect::<Result<_>>();
        let checked = |digit| current.checked_digit(digit);
        let named = |name: &str| match name {
            "current" => Ok(current.clone()),
            _ => menu::layout(name),
        };
        let preference = |id: Option<String>| id.map_or(Ok(Prefer::Easiest), |id| id.parse());
        match action {
            Action::Look => {}
            Action::Enter { cell, digit } => self.write(cell_at(cell)?, checked(digit)?)?,
            Action::Mark { cell, digit } => self.pencil(cell_at(cell)?, checked(digit)?)?,
            Action::Erase { cell } => self.write(cell_at(cell)?, 0)?,
            Action::Cage { cells, sum } => self.set_cage(cells_at(cells)?, Some(sum))?,
            Action::Uncage { cells } => self.set_cage(cells_at(cells)?, None)?,
            Action::Undo if self.shelf.can_undo() => {
                self.shelf.undo();
                self.arrive();
            }
            Action::Redo if self.shelf.can_redo() => {
                self.shelf.redo();
                self.arrive();
            }
            Action::Undo | Action::Redo => {}
            Action::Restart => self.go(Position::opening(self.position().board.puzzle())),
            Action::Hint { prefer } => self.hint(preference(prefer)?, stop)?,
            Action::Step { step } => self
                .lesson
                .iter_mut()
                .for_each(|lesson| lesson.turn_to(step)),
            Action::Eliminate => self.eliminate()?,
            Action::Why { cell } => self.why(cell_at(cell)?, stop)?,
            Action::Close => self.close(),
            Action::Fill { prefer } => self.fill(preference(prefer)?, stop)?,
            Action::FillAll => self.fill_all(stop)?,
            Action::Check => self.check(stop)?,
            Action::Solve => self.solve(stop)?,
            Action::Rate => self.rate(stop)?,
            Action::Edit => self.edit(),
            Action::Start => _ = self.start(stop)?,
            Action::Sample { name } => self.load(menu::sample(&name)?),
            Action::Blank { layout } => {
                let layout = named(&layout)?;
                self.load(Board::new(layout.clone(), vec![0; layout.cell_count()])?);
            }
            Action::Paste { text, layout } => self.open(&text, named(&layout)?, false, stop)?,
            Action::Open { text } => self.open(&text, Layout::CLASSIC, true, stop)?,
            Action::Scan { picture } => self.scan(&picture)?,
            Action::PlayScanned { givens, entries } => self.play_scanned(givens, &entries, stop)?,
            Action::New { layout, goal } => {
                let request = menu::request(named(&layout)?, layout.parse().ok(), &goal);
                self.generate(request, seed, stop)?;
            }
            Action::Resume { id } => self.resume(id),
            Action::Forget { id } => self.shelf.forget(id),
            Action::Save => _ = self.say("saved"),
            Action::Language { lang } => self.language = lang.parse()?,
            Action::Candidates { on } => self.shows_candidates = on,
            Action::Families { families } => {
                let chosen = families.iter().map(|name| menu::family(name));
                self.families = chosen.collect::<Result<_>>()?;
                self.close();
            }
        }
        Ok(())
    }
}
