//! What the game last said. It is worded only when shown, so that it follows a change of language.

use crate::Error;
use crate::error::{Audience, Fault, cell_name};
use crate::explain::words::Language;
use crate::grid::{Cell, Layout};
use crate::rate::Rating;

#[derive(Default)]
pub struct Notice {
    /// In the `game` table of each language.
    pub key: &'static str,
    /// They are flagged on the grid.
    pub cells: Vec<Cell>,
    pub count: usize,
    /// The least and the most that a cage can total, or what the grid totals and what its cages do.
    pub range: (i32, i32),
    pub why: Option<Error>,
    pub rating: Option<Rating>,
}

type Values = Vec<(&'static str, String)>;

impl Notice {
    /// The flagged cells if they are likely typos, likeliest first.
    pub fn suspects(&self) -> Vec<Cell> {
        match self.key {
            "suspects" | "several_suspects" | "wrong_total" | "correcting" => self.cells.clone(),
            _ => Vec::new(),
        }
    }

    pub fn tone(&self) -> &'static str {
        match self.key {
            "solved" | "no_mistakes" => "good",
            "mistakes" | "mistake_first" | "full_but_wrong" | "suspects" | "no_solution" => "bad",
            "unreadable" | "not_generated" | "not_found" | "not_saved" | "too_new" => "bad",
            "wrong_total" | "cage_size" | "cage_sum" | "doubtful_link" => "bad",
            "no_grid" | "other_size" | "not_a_picture" => "bad",
            _ => "plain",
        }
    }

    pub fn worded(&self, layout: &Layout, language: Language) -> String {
        let cells = Vec::from_iter(self.cells.iter().map(|&cell| layout.cell_name(cell)));
        let mut values = vec![
            ("cells", cells.join(", ")),
            ("count", self.count.to_string()),
            ("first", self.range.0.to_string()),
            ("second", self.range.1.to_string()),
        ];
        values.extend(self.why.iter().map(|why| ("why", reason(why, language))));
        if let Some(Rating { level, score, .. }) = &self.rating {
            values.push(("level", language.phrase(&format!("level.{}", level.id()))));
            values.push(("score", score.to_string()));
        }
        say(language, self.key, values)
    }
}

/// Why a text is not a puzzle. The rarer causes are put only in English, so other languages get general advice.
fn reason(error: &Error, language: Language) -> String {
    if language == Language::default() {
        return error.worded(Audience::Game);
    }
    let (key, values) = match error.cause() {
        Error::Fault(fault) => describe(fault),
        _ => ("other", Vec::new()),
    };
    say(language, &format!("fault.{key}"), values)
}

fn describe(fault: &Fault) -> (&'static str, Values) {
    let counted = |found: &usize, expected: &usize| {
        vec![
            ("found", found.to_string()),
            ("expected", expected.to_string()),
        ]
    };
    match fault {
        Fault::CellCount { found, expected } => ("cell_count", counted(found, expected)),
        Fault::RowLength { found, expected } => ("row_length", counted(found, expected)),
        Fault::RowCount {
            found, expected, ..
        } => ("row_count", counted(found, expected)),
        Fault::UnknownSymbol { found, cell } | Fault::TooLarge { found, cell, .. } => (
            "not_a_digit",
            vec![("found", found.clone()), ("cell", cell_name(*cell))],
        ),
        Fault::SeveralPuzzles { count } => ("several", vec![("count", count.to_string())]),
        Fault::UnsupportedRule { found } | Fault::DrawnRule { found, .. } => {
            ("unread_rule", vec![("found", found.clone())])
        }
        Fault::ShortLink { .. } => ("short_link", Vec::new()),
        _ => ("other", Vec::new()),
    }
}

fn say(language: Language, key: &str, values: Values) -> String {
    let values = Vec::from_iter(values.into_iter().map(|(name, text)| (name, vec![text])));
    language.say(&format!("game.{key}"), &values)
}
