//! Games as JSON: the form behind resuming, saved files and shared addresses. Every version must keep opening.
//!
//! A game is its first puzzle and a list of moves. A move holds the cells that differ from the position before it.

use std::io::{Read, Write};

use data_encoding::BASE64URL_NOPAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::position::{Position, Square};
use super::shelf::{History, MOST_POSITIONS, Shelf};
use super::{Game, menu};
use crate::grid::{Board, Digit, DigitSet, Layout};
use crate::{Error, Result, notation};

/// Version 2 adds rules, and is written only for games that have some.
const VERSION: u64 = 2;
/// Each change of the rules takes memory for every cell. This is far more than drawing the largest killer needs.
const MOST_RULED_CELLS: usize = 500_000;
/// What comes before a position in an address.
const SHARED: &str = "#game=";
/// Bytes that an address may unpack to. A 25×25 position full of marks needs a tenth of this.
const LARGEST_SHARED: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u64,
    candidates: bool,
    families: Vec<String>,
    games: Vec<SavedGame>,
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    id: u32,
    puzzle: Value,
    moves: Vec<Move>,
    /// The move that led to the position on the screen.
    now: usize,
}

#[derive(Serialize, Deserialize)]
struct Move {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    editing: bool,
    /// All of them, if they differ from those before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<Vec<Value>>,
    cells: Vec<Change>,
}

/// A cell's index in reading order, its given, its entry, its eliminations and its reminders.
#[derive(Serialize, Deserialize)]
struct Change(usize, Digit, Digit, Vec<Digit>, Vec<Digit>);

impl Game {
    /// Every game on the shelf, and the settings.
    pub fn saved(&self) -> String {
        self.written(self.shelf.games())
    }

    /// Takes back what [`Game::saved`] gave. If that fails, nothing changes.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        let saved = parse(text)?;
        let games = saved.games.into_iter().map(SavedGame::replay);
        self.shelf = Shelf::holding(games.collect::<Result<_>>()?);
        let families = saved.families.iter().map(|name| menu::family(name));
        self.families = families.flatten().collect();
        self.shows_candidates = saved.candidates;
        self.arrive();
        Ok(())
    }

    /// The current game, with its moves.
    pub(super) fn file(&self) -> String {
        self.written(std::slice::from_ref(self.shelf.current()))
    }

    /// The end of an address that opens the position on the screen.
    pub(super) fn fragment(&self) -> String {
        let position = self.position();
        let board = &position.board;
        let is_classic = board.layout().is_classic() && board.symbols().characters().is_none();
        let is_untouched = board.is_plain() && !position.has_work() && !position.is_editing;
        if is_classic && is_untouched && board.instructions().is_none() && !self.shows_candidates {
            return format!("#{}", notation::to_line(board));
        }
        let (id, positions, now) = (1, vec![position.clone()], 0);
        let text = self.written(&[History { id, positions, now }]);
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
        let packed = packer
            .write_all(text.as_bytes())
            .and_then(|()| packer.finish());
        SHARED.to_owned() + &BASE64URL_NOPAD.encode(&packed.expect("memory can be written"))
    }

    /// Opens the last game of a file or an address, beside those on the shelf.
    pub(super) fn open_saved(&mut self, text: &str) {
        let opened = unpack(text).and_then(|text| {
            let mut saved = parse(&text)?;
            let game = saved.games.pop().expect("there is at least one");
            Ok((game.replay()?, saved.candidates))
        });
        match opened {
            Ok((game, candidates)) => {
                self.shows_candidates = candidates;
                let is_same =
                    |kept: &&History| kept.now == game.now && kept.positions == game.positions;
                match self.shelf.games().iter().find(is_same) {
                    Some(kept) => self.resume(kept.id),
                    None => self.begin(game.positions, game.now),
                }
            }
            Err(Error::Invalid(_)) => _ = self.say("too_new"),
            Err(_) => _ = self.say("not_saved"),
        }
    }

    fn written(&self, games: &[History]) -> String {
        let mut positions = games.iter().flat_map(|game| &game.positions);
        let has_rules = positions.any(|position| position.board.layout().has_rules());
        let saved = Saved {
            version: if has_rules { VERSION } else { 1 },
            candidates: self.shows_candidates,
            families: self.families.iter().map(|&id| id.to_owned()).collect(),
            games: games.iter().map(SavedGame::of).collect(),
        };
        serde_json::to_string(&saved).expect("numbers, lists and strings are JSON")
    }
}

/// Whether the text is meant as a saved or shared game, whole or damaged.
pub fn is_game(text: &str) -> bool {
    text.contains(SHARED) || (text.trim_start().starts_with('{') && text.contains("\"games\""))
}

fn unpack(text: &str) -> Result<String> {
    let Some((_, code)) = text.split_once(SHARED) else {
        return Ok(text.to_owned());
    };
    let code = code.split_whitespace().next().unwrap_or_default();
    let packed = BASE64URL_NOPAD.decode(code.as_bytes()).map_err(damaged)?;
    std::io::read_to_string(DeflateDecoder::new(&packed[..]).take(LARGEST_SHARED)).map_err(damaged)
}

/// A later version is an `Error::Invalid`, and any other failure an `Error::Parse`.
fn parse(text: &str) -> Result<Saved> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
    if version > VERSION {
        return Err(Error::Invalid(format!(
            "this game was saved in format {version}, and this release reads up to {VERSION}: upgrade sudoku_hint"
        )));
    }
    let saved: Saved = serde_json::from_str(text).map_err(damaged)?;
    if saved.games.is_empty() {
        return Err(damaged("it holds no game"));
    }
    Ok(saved)
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::Parse(format!("not a saved game ({why})"))
}

impl SavedGame {
    fn of(game: &History) -> Self {
        let puzzle = game.positions[0].board.puzzle();
        let mut before = Position::opening(puzzle.clone()).squares();
        let (mut moves, mut layout) = (Vec::new(), puzzle.layout());
        for position in &game.positions {
            let squares = position.squares();
            let changed = (0..squares.len()).filter(|&index| squares[index] != before[index]);
            moves.push(Move {
                editing: position.is_editing,
                rules: Some(position.board.layout())
                    .filter(|now| now.rules() != layout.rules())
                    .map(Layout::rules_to_json),
                cells: changed
                    .map(|index| Change::to(index, squares[index]))
                    .collect(),
            });
            (before, layout) = (squares, position.board.layout());
        }
        Self {
            id: game.id,
            puzzle: puzzle.to_json(),
            moves,
            now: game.now,
        }
    }

    fn replay(self) -> Result<History> {
        let Self { id, now, .. } = self;
        if now >= self.moves.len() || self.moves.len() > MOST_POSITIONS {
            return Err(damaged("it has too few moves, or too many"));
        }
        let mut puzzle = Board::from_json(&self.puzzle).map_err(damaged)?;
        let ruled = self.moves.iter().filter(|it| it.rules.is_some()).count();
        if ruled * puzzle.layout().cell_count() > MOST_RULED_CELLS {
            return Err(damaged("its rules change too often"));
        }
        let mut squares = Position::opening(puzzle.clone()).squares();
        let mut positions = Vec::new();
        for Move {
            editing,
            rules,
            cells,
        } in self.moves
        {
            if let Some(rules) = rules {
                let layout = puzzle
                    .layout()
                    .bare()
                    .with_json_rules(&rules)
                    .map_err(damaged)?;
                puzzle = puzzle.on(layout)?;
            }
            for change in cells {
                change.make(&mut squares, puzzle.layout().size())?;
            }
            positions.push(Position::from_squares(&puzzle, &squares, editing).map_err(damaged)?);
        }
        Ok(History { id, positions, now })
    }
}

impl Change {
    fn to(index: usize, square: Square) -> Self {
        let listed = |digits: DigitSet| digits.iter().collect();
        Self(
            index,
            square.given,
            square.entry,
            listed(square.struck),
            listed(square.reminders),
        )
    }

    fn make(self, squares: &mut [Square], size: usize) -> Result<()> {
        let Self(index, given, entry, struck, reminders) = self;
        let fits = |&digit: &Digit| (1..=size).contains(&digit.into());
        if index >= squares.len() || !struck.iter().chain(&reminders).all(fits) {
            return Err(damaged("a cell or a mark is outside the grid"));
        }
        squares[index] = Square {
            given,
            entry,
            struck: struck.into_iter().collect(),
            reminders: reminders.into_iter().collect(),
        };
        Ok(())
    }
}
