//! Boards, steps and hints as SVG.
//!
//! A [`Picture`] says what to show. `scenes` decides that for each level, `evidence` reads it from a step's pattern,
//! `look` gives each role its colour and shape, and `draw` and `key` paint it on a `canvas`. The puzzle's own
//! rules are drawn by `cages` and `signs`, and stated by `caption`.

mod cages;
mod canvas;
mod caption;
mod clues;
mod draw;
mod evidence;
mod geometry;
mod hatching;
mod key;
mod look;
mod scenes;
mod signs;
mod sums;

use self::canvas::{Canvas, Frame};
use self::evidence::Evidence;
use self::geometry::Point;
use super::Reveal;
use super::words::{self, Language};
use crate::grid::{Board, Cell, Digit, DigitSet, Mark};
use crate::logic::Step;

pub use caption::rules;

/// Pixels to a unit of the drawing, which makes a 9×9 board about 450 pixels wide.
const SCALE: f32 = 0.8;
const SHEET_COLUMNS: usize = 3;

#[derive(Clone, Debug)]
pub struct Picture {
    board: Board,
    evidence: Evidence,
    /// The pink cell.
    hinted: Option<Cell>,
    /// The cells with pencil marks of the player's or the puzzle's own. Marks that a hint strikes on its way make none.
    noted: Vec<Cell>,
    /// In a game, the marks that the player has in view. They take the place of `noted`.
    players_marks: Vec<DigitSet>,
    /// Cells whose pencil marks could give the answer away, so that only those of the evidence are drawn.
    veiled: Vec<Cell>,
    wrong_entry: Option<Cell>,
    /// The digit to look at, when that is all that is told.
    sought: Option<Digit>,
    candidates: bool,
    coordinates: bool,
    has_key: bool,
    /// Whether the frame stays the same from one picture to the next, which leaves no room for the key.
    is_in_play: bool,
    is_on_paper: bool,
    title: Option<String>,
    description: String,
    language: Language,
}

impl Picture {
    pub fn board(board: &Board) -> Self {
        Self::new(board, read_out(board), Language::default())
    }

    fn new(board: &Board, description: String, language: Language) -> Self {
        let layout = board.layout();
        let has_marks = |&cell: &Cell| board.allowed(cell) - board.struck(cell) != layout.digits();
        Self {
            board: board.clone(),
            evidence: Evidence::default(),
            hinted: None,
            noted: layout.cells().filter(has_marks).collect(),
            players_marks: Vec::new(),
            veiled: Vec::new(),
            wrong_entry: None,
            sought: None,
            candidates: false,
            coordinates: false,
            has_key: false,
            is_in_play: false,
            is_on_paper: false,
            title: None,
            description,
            language,
        }
    }

    /// The language of the rules' sentences.
    pub fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Writes a title above the grid.
    pub fn titled(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    /// Whether every open cell shows its candidates, or only those that have pencil marks.
    pub fn with_candidates(self, candidates: bool) -> Self {
        Self { candidates, ..self }
    }

    /// As a game shows it: the grid keeps its place from one picture to the next, and the pencil marks that were in
    /// view stay so until a pattern is drawn.
    pub fn in_play(mut self) -> Self {
        if !self.coordinates {
            self.veiled.clear();
        }
        Self {
            coordinates: true,
            is_in_play: true,
            ..self
        }
    }

    /// With lines, entries and pencil marks in black, since a copier loses pale ones.
    pub fn on_paper(mut self) -> Self {
        self.is_on_paper = true;
        self
    }

    /// Shows these pencil marks in each cell, and leaves out the eliminations that the player has `made`.
    pub fn noting(mut self, marks: Vec<DigitSet>, made: &[Mark]) -> Self {
        for mark in made {
            self.evidence.struck.remove(mark);
            self.evidence.marks.remove(mark);
            self.evidence.pencilled.remove(mark);
        }
        self.noted.clear();
        self.players_marks = marks;
        self
    }

    pub fn svg(&self) -> String {
        let (mut canvas, mut frame) = self.draw();
        if !self.is_in_play {
            self.draw_caption(&mut canvas, &mut frame);
        }
        canvas.finish(
            frame,
            SCALE,
            self.title.as_deref().unwrap_or("Sudoku"),
            &self.description,
        )
    }
}

/// Every step in one picture, numbered and named. `boards` has the position before each step, then the last one.
pub fn sheet(boards: &[Board], steps: &[Step], language: Language) -> String {
    let panels = boards
        .iter()
        .enumerate()
        .map(|(index, board)| match steps.get(index) {
            Some(step) => Picture::step(board, step, Reveal::Answer, language).titled(Some(
                format!("{}. {}", index + 1, words::name(step.technique, language)),
            )),
            None => Picture::board(board).in_play().titled(Some(String::new())),
        });
    let (mut canvas, mut size, mut descriptions) = (Canvas::default(), Point(0.0, 0.0), Vec::new());
    let mut top = 0.0;
    for (index, panel) in panels.enumerate() {
        let ((drawn, frame), column) = (panel.draw(), index % SHEET_COLUMNS);
        if column == 0 {
            top = size.1;
        }
        let corner = Point(column as f32 * frame.size.0, top);
        canvas.insert(&drawn, corner - frame.corner);
        size = Point(
            size.0.max(corner.0 + frame.size.0),
            size.1.max(top + frame.size.1),
        );
        descriptions.push(panel.description);
    }
    let corner = Point(0.0, 0.0);
    let mut frame = Frame { corner, size };
    caption::draw_all(&mut canvas, &mut frame, &boards[0], language);
    canvas.finish(frame, SCALE * 0.75, "Sudoku", &descriptions.join(" "))
}

/// The board as a screen reader should say it.
fn read_out(board: &Board) -> String {
    let layout = board.layout();
    let say = |&cell: &Cell| match board.digit(cell) {
        0 => "blank".to_owned(),
        digit => board.symbols().name(digit),
    };
    let rows = layout.rows().enumerate().map(|(index, row)| {
        format!(
            "Row {}: {}.",
            index + 1,
            layout
                .cells_of(row)
                .iter()
                .map(say)
                .collect::<Vec<_>>()
                .join(", ")
        )
    });
    let cages = layout.cages().map(|(_, cage)| {
        let cells = Vec::from_iter(cage.cells.iter().map(|&cell| layout.cell_name(cell)));
        let sum = cage.sum.map_or(String::new(), |sum| format!(" of {sum}"));
        format!("Cage{sum}: {}.", cells.join(", "))
    });
    let statements = words::statements(board, Language::default()).into_iter();
    let clues = words::clues(board, Language::default()).into_iter();
    let rules = statements
        .map(|statement| statement.sentence)
        .chain(clues.map(|(_, words)| words + "."));
    rows.chain(cages).chain(rules).collect::<Vec<_>>().join(" ")
}
