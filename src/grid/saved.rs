//! A board as plain JSON: the form behind `to_dict`, pickles and saved games. Every version must keep opening.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Board, Digit, DigitSet, Layout, LayoutSpec, Regions, Rule, Symbols};
use crate::error::{Error, Fix, Result};

/// Version 2 adds rules. A reader of version 1 would drop them, so only what has some is saved as 2.
const LATEST: u64 = 2;

pub fn version_for(layout: &Layout) -> u64 {
    if layout.has_rules() { LATEST } else { 1 }
}

/// Fails unless this release reads the saved form. `not_saved` words the error for one that has no version.
pub fn check_version(value: &Value, not_saved: fn(&'static str) -> Error) -> Result<()> {
    match value["version"].as_u64() {
        Some(1..=LATEST) => Ok(()),
        Some(other) => Err(Error::Parse(format!(
            "this was saved in format {other}, and this release reads up to {LATEST}: upgrade sudoku_hint"
        ))),
        None => Err(not_saved("it has no \"version\" number")),
    }
}

/// Rows of cells.
type Rows<T> = Vec<Vec<T>>;

#[derive(Serialize, Deserialize)]
struct SavedBoard {
    version: u64,
    givens: Rows<Digit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Rows<Digit>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    struck: Option<Rows<Vec<Digit>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    allowed: Option<Rows<Vec<Digit>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<SavedLayout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Value>,
    /// A reader of version 1 passes over them, and has the same puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedLayout {
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    box_shape: Option<(usize, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Rows<usize>>,
    #[serde(default)]
    diagonals: bool,
    #[serde(default)]
    windows: bool,
}

/// The keys of a saved board that [`Board::from_json`] passes over.
pub fn unknown_keys(value: &Value) -> Vec<&str> {
    let board = [
        "version",
        "givens",
        "entries",
        "struck",
        "allowed",
        "layout",
        "symbols",
        "rules",
        "instructions",
    ];
    let layout = ["box", "regions", "diagonals", "windows"];
    let mut unknown = Vec::new();
    for (object, known) in [(value, &board[..]), (&value["layout"], &layout)] {
        let keys = object
            .as_object()
            .into_iter()
            .flat_map(|object| object.keys());
        unknown.extend(keys.map(String::as_str).filter(|key| !known.contains(key)));
    }
    unknown
}

impl Board {
    pub fn to_json(&self) -> Value {
        let layout = self.layout();
        let saved = SavedBoard {
            version: version_for(layout),
            givens: layout.by_rows(|cell| self.given(cell)),
            entries: self
                .has_entries()
                .then(|| layout.by_rows(|cell| self.entry(cell))),
            struck: self
                .has_struck()
                .then(|| layout.by_rows(|cell| self.struck(cell).iter().collect())),
            allowed: self
                .has_allowed()
                .then(|| layout.by_rows(|cell| self.allowed(cell).iter().collect())),
            layout: (!layout.bare().is_classic()).then(|| SavedLayout::new(layout)),
            symbols: self.symbols().characters().map(String::from_iter),
            rules: layout.rules_to_json(),
            instructions: self.instructions().map(String::from),
        };
        serde_json::to_value(saved).expect("numbers, lists and strings are JSON")
    }

    pub fn from_json(value: &Value) -> Result<Self> {
        check_version(value, not_saved)?;
        let saved = SavedBoard::deserialize(value).map_err(not_saved)?;
        let layout = saved
            .layout
            .map_or(Ok(Layout::CLASSIC), SavedLayout::build)?
            .with_json_rules(&saved.rules)?;
        let size = layout.size();
        let mut board = Board::new(layout, flatten(saved.givens, size, "givens")?)?
            .with_instructions(&saved.instructions.unwrap_or_default());
        if let Some(entries) = saved.entries {
            board = board.with_entries(&flatten(entries, size, "entries")?)?;
        }
        if let Some(struck) = saved.struck {
            board = board.with_struck(&digit_sets(struck, size, "struck")?)?;
        }
        if let Some(allowed) = saved.allowed {
            board = board.with_allowed(&digit_sets(allowed, size, "allowed")?)?;
        }
        match saved.symbols {
            Some(symbols) => Symbols::new(&symbols)
                .and_then(|symbols| board.with_symbols(symbols))
                .map_err(not_saved),
            None => Ok(board),
        }
    }
}

impl Layout {
    pub fn rules_to_json(&self) -> Vec<Value> {
        self.rules().iter().map(|rule| rule.to_json(self)).collect()
    }

    /// The grid that an item of the type `regions` makes of this one, at the size of its map.
    pub fn with_json_regions(&self, value: &Value) -> Option<Result<Self>> {
        let map = value["map"]
            .as_str()
            .filter(|_| value["type"] == "regions")?;
        Some(Self::new(LayoutSpec {
            regions: Regions::Jigsaw(map.chars().map(|label| label as usize).collect()),
            ..self.spec().clone()
        }))
    }

    /// With these rules after its own. One of the type `regions` is no rule, but replaces the boxes.
    pub fn with_json_rules(&self, values: &[Value]) -> Result<Self> {
        let (mut grid, mut rules) = (self.clone(), self.rules().to_vec());
        for (number, value) in (1..).zip(values) {
            if let Some(jigsaw) = self.with_json_regions(value) {
                grid = jigsaw?;
                if grid.size() != self.size() {
                    let cause =
                        "the regions are those of another size of grid: give one label per cell";
                    return Err(Error::Parse(cause.into()));
                }
            } else {
                rules.push(Rule::from_json(value, number, &grid)?);
            }
        }
        grid.with_rules(rules)
    }
}

impl SavedLayout {
    fn new(layout: &Layout) -> Self {
        let spec = layout.spec();
        let (box_shape, regions) = match &spec.regions {
            Regions::Boxes { height, width } => (Some((*height, *width)), None),
            Regions::Jigsaw(labels) => (None, Some(layout.by_rows(|cell| labels[cell.index()]))),
        };
        Self {
            box_shape,
            regions,
            diagonals: spec.diagonals,
            windows: spec.windows,
        }
    }

    fn build(self) -> Result<Layout> {
        let regions = match (self.box_shape, self.regions) {
            (Some((height, width)), None) => Regions::Boxes { height, width },
            (None, Some(labels)) => Regions::Jigsaw(labels.concat()),
            _ => return Err(not_saved("its layout needs either \"box\" or \"regions\"")),
        };
        Layout::new(LayoutSpec {
            regions,
            diagonals: self.diagonals,
            windows: self.windows,
        })
        .map_err(not_saved)
    }
}

fn not_saved(why: impl std::fmt::Display) -> Error {
    Error::Parse(format!("not a saved board ({why})")).with(Fix::UseSavedForm)
}

fn flatten<T>(rows: Rows<T>, size: usize, key: &str) -> Result<Vec<T>> {
    if rows.len() != size || rows.iter().any(|row| row.len() != size) {
        return Err(not_saved(format!("\"{key}\" is not {size} rows of {size}")));
    }
    Ok(rows.into_iter().flatten().collect())
}

fn digit_sets(rows: Rows<Vec<Digit>>, size: usize, key: &str) -> Result<Vec<DigitSet>> {
    let cells = flatten(rows, size, key)?;
    let is_outside = |&&digit: &&Digit| !(1..=size).contains(&digit.into());
    match cells.iter().flatten().find(is_outside) {
        Some(digit) => Err(not_saved(format!(
            "{key:?} holds {digit}, outside 1 to {size}"
        ))),
        None => Ok(cells.into_iter().map(DigitSet::from_iter).collect()),
    }
}
