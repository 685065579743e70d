//! A puzzle from a photograph. The front end has the player check the reading, and then sends it back to be played.

use data_encoding::BASE64;
use serde_json::{Value, json};

use super::Game;
use super::position::Position;
use crate::grid::{Board, Digit, Layout};
use crate::scan::{self, Refusal, Scan};
use crate::{Error, Result, Stop};

impl Game {
    /// Leaves the game in play as it is.
    pub(super) fn scan(&mut self, picture: &str) -> Result<()> {
        let file = BASE64.decode(picture.as_bytes());
        let file = file.map_err(|_| Error::Invalid("picture must be a file in base64".into()))?;
        match scan::decode(&file).and_then(scan::scan) {
            Ok(scan) => self.reading = Some(described(&scan)),
            Err(Refusal::NoGrid) => _ = self.say("no_grid"),
            Err(Refusal::OtherSize { .. }) => _ = self.say("other_size"),
            Err(_) => _ = self.say("not_a_picture"),
        }
        Ok(())
    }

    pub(super) fn play_scanned(
        &mut self,
        givens: Vec<Digit>,
        entries: &[Digit],
        stop: Stop,
    ) -> Result<()> {
        let board = Board::new(Layout::CLASSIC, givens)?.with_entries(entries)?;
        self.begin(vec![Position::opening(board).editing(true)], 0);
        self.start(stop).map(drop)
    }
}

/// As `Reading` in `_static/photo.js`.
fn described(scan: &Scan) -> Value {
    // Without print, it is a puzzle that was copied out by hand.
    let has_print = scan.board.givens().iter().any(|&digit| digit != 0);
    let is_given = |&given: &Digit| given != 0 || !has_print;
    json!({
        "picture": scan.straight_as_base64(),
        "digits": scan.board.digits(),
        "givens": Vec::from_iter(scan.board.givens().iter().map(is_given)),
        "doubtful": Vec::from_iter(scan.doubtful.iter().map(|cell| cell.index())),
        "grids": scan.grids,
    })
}
