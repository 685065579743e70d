//! All that a front end is told.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::lesson::OpenLesson;
use super::menu::{self, LAYOUTS, SAMPLES};
use super::shelf::History;
use super::{Game, cages};
use crate::explain::picture::{self, Picture};
use crate::explain::words::{self, Language};
use crate::grid::{Board, Cell, Layout};
use crate::logic::{Family, Technique};
use crate::rate::Level;
use crate::{Result, notation};

impl Game {
    /// `play` serves this, so its keys and their meanings stay. `_static/view.js` describes them.
    pub fn view(&self) -> Result<Value> {
        let position = self.position();
        let (board, layout) = (&position.board, position.board.layout());
        let at = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| layout.position(cell)));
        let marks = |cell| Vec::from_iter(position.marks_in_view(cell, self.shows_candidates));
        let symbols = layout
            .digits()
            .iter()
            .map(|digit| board.symbols().name(digit));
        let clue =
            |(cells, words): &(Vec<Cell>, String)| json!({ "cells": at(cells), "words": words });
        let picture = self.picture()?;
        let text = phrases(self.language);
        let mut view = json!({
            "game": self.shelf.current().id,
            "svg": picture.svg(),
            "key": picture.key(),
            "message": self.notice.worded(layout, self.language),
            "notice": self.notice.key,
            "tone": self.notice.tone(),
            "flagged": at(&self.notice.cells),
            "ranked": !self.notice.suspects().is_empty(),
            "doubted": at(&self.doubted()),
            "hint": null,
            "symbols": Vec::from_iter(symbols),
            "digits": layout.by_rows(|cell| board.digit(cell)),
            "givens": layout.by_rows(|cell| board.given(cell) != 0),
            "marks": layout.by_rows(marks),
            "clashes": at(&board.conflicts()),
            "layout": name_of(layout),
            "editing": position.is_editing,
            "canUndo": self.shelf.can_undo(),
            "canRedo": self.shelf.can_redo(),
            "candidates": self.shows_candidates,
            "families": self.families,
            "shelf": self.other_games(),
            "cages": cages::described(board),
            "rules": picture::rules(board, self.language),
            "instructions": words::prose(board),
            "clues": Vec::from_iter(words::clues(board, self.language).iter().map(clue)),
            "puzzle": notation::to_whole_line(&board.puzzle()),
            "fragment": self.fragment(),
            "file": (self.notice.key == "saved").then(|| self.file()),
            "lang": self.language.code(),
            "text": text,
            "menus": menus(self.language, &text),
            "impossible": impossible_goals(layout),
        });
        if let Some(lesson) = &self.lesson {
            view["message"] = json!(lesson.text(self.language)?);
            view["notice"] = json!("hint");
            view["tone"] = json!("hint");
            view["flagged"] = json!([]);
            view["hint"] = self.outline(lesson);
        }
        if let Some(reading) = &self.reading {
            view["reading"] = reading.clone();
        }
        Ok(view)
    }

    fn picture(&self) -> Result<Picture> {
        let position = self.position();
        let (picture, made) = match &self.lesson {
            Some(lesson) => (lesson.picture(self.language)?, lesson.made(&position.board)),
            None => (Picture::board(&position.board), Vec::new()),
        };
        let cells = position.board.layout().cells();
        let marks = cells.map(|cell| position.marks_in_view(cell, self.shows_candidates));
        Ok(picture.in_play().noting(marks.collect(), &made))
    }

    fn outline(&self, lesson: &OpenLesson) -> Value {
        let board = &self.position().board;
        let steps = lesson.steps().len();
        json!({
            "level": lesson.level,
            "cell": lesson.cell().map(|cell| board.layout().position(cell)),
            "steps": if steps > 1 { steps } else { 0 },
            "step": lesson.step,
            "kind": lesson.kind(),
            "pending": lesson.pending(board).len(),
        })
    }

    /// The entries that the player has been shown to be wrong or to clash, and may ask about.
    fn doubted(&self) -> Vec<Cell> {
        let position = self.position();
        let mut cells = match &self.lesson {
            Some(lesson) => Vec::from_iter(lesson.wrong_entry()),
            None if self.notice.key == "mistakes" => self.notice.cells.clone(),
            None => position.board.conflicts(),
        };
        cells.retain(|&cell| !position.is_editing && position.board.entry(cell) != 0);
        cells
    }

    /// The other games in progress, latest first.
    fn other_games(&self) -> Vec<Value> {
        let is_other =
            |game: &&History| game.id != self.shelf.current().id && game.is_in_progress();
        let summary = |game: &History| {
            let board = &game.position().board;
            json!({
                "id": game.id,
                "layout": name_of(board.layout()),
                "size": board.layout().size(),
                "open": board.digits().iter().filter(|&&digit| digit == 0).count(),
                "start": start_of(board, self.language),
            })
        };
        let games = self.shelf.games().iter().rev();
        games.filter(is_other).map(summary).collect()
    }
}

/// Its first few givens, sums or rules.
fn start_of(board: &Board, language: Language) -> String {
    let statements = words::statements(board, language).into_iter().take(2);
    if let names @ [_, ..] = &Vec::from_iter(statements.map(|it| it.name))[..] {
        return names.join(", ");
    }
    let sums = board
        .layout()
        .cages()
        .filter_map(|(_, cage)| cage.sum)
        .take(4);
    match Vec::from_iter(sums.map(|sum| sum.to_string())).join(" ") {
        sums if sums.is_empty() => notation::to_symbol_line(&board.puzzle())
            .chars()
            .take(9)
            .collect(),
        sums => sums,
    }
}

fn name_of(layout: &Layout) -> &'static str {
    let has_sums = layout.cages().any(|(_, cage)| cage.sum.is_some());
    if has_sums && !layout.has_constraints() && layout.bare().is_classic() {
        return menu::KILLER;
    }
    let named = LAYOUTS.iter().find(|(_, other)| other == layout.bare());
    named.map_or("current", |(name, _)| name)
}

/// For each grid on the menu, the levels and techniques not to offer.
fn impossible_goals(current: &Layout) -> BTreeMap<&'static str, &'static [&'static str]> {
    let layouts = LAYOUTS.iter().map(|(name, layout)| (*name, layout));
    let layouts = layouts.chain([("current", current)]);
    layouts
        .map(|(name, layout)| {
            (
                name,
                menu::impossible_goals(layout.size(), name.parse().ok()),
            )
        })
        .collect()
}

fn phrases(language: Language) -> BTreeMap<&'static str, &'static str> {
    let tables = ["level", "families", "viewer", "game"].map(|name| language.table(name));
    tables.into_iter().flatten().collect()
}

/// Each menu as pairs of a value and its label.
fn menus(language: Language, text: &BTreeMap<&str, &'static str>) -> Value {
    let labelled = |name: &'static str| (name, text[name]);
    let technique = |&technique: &Technique| (technique.id(), words::name(technique, language));
    let is_of_cages = |technique: &&Technique| technique.family() == Family::Cages;
    let spoken = |other: Language| (other.code(), other.name());
    json!({
        "levels": Vec::from_iter(Level::ALL.map(Level::id).into_iter().chain(["any"]).map(labelled)),
        "layouts": LAYOUTS.each_ref().map(|(name, _)| labelled(name)),
        "samples": SAMPLES.map(|(name, _)| labelled(name)),
        "families": Vec::from_iter(menu::families().into_iter().map(labelled)),
        "techniques": Vec::from_iter(Technique::listed(false).iter().map(technique)),
        "cages": Vec::from_iter(Technique::ALL.iter().filter(is_of_cages).map(technique)),
        "languages": Vec::from_iter(Language::all().map(spoken)),
    })
}
