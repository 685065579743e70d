//! One step's evidence, as the values that its template names. Each is worked out only if it is asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use minijinja::value::Object;
use minijinja::{Value, context};

use super::speaker::Speaker;
use super::{Language, clues, name, reasoning, sums};
use crate::explain::sight::{self, Premises};
use crate::grid::{Board, Cell, DigitSet, Mark};
use crate::logic::{Family, Part, Role, Step, Technique};

/// Longer lists than these of cells to pencil in, and of marks or units to bear in mind, are summed up instead.
const MOST_CELLS: usize = 10;
const MOST_LISTED: usize = 5;

#[derive(Debug)]
pub struct Evidence {
    board: Board,
    step: Step,
    language: Language,
    /// Whether the conclusion is drawn, or left to the player.
    so: bool,
    premises: OnceLock<Premises>,
    blockers: OnceLock<Value>,
}

/// One of the pattern's parts, by its index.
#[derive(Debug)]
struct PartOf(Arc<Evidence>, usize);

impl Evidence {
    pub fn new(board: Board, step: Step, language: Language, so: bool) -> Self {
        Self {
            board,
            step,
            language,
            so,
            premises: OnceLock::new(),
            blockers: OnceLock::new(),
        }
    }

    /// The technique's name, the argument, and what follows or a question about that.
    pub fn tell(self) -> String {
        let variant = self.step.pattern.variant.id();
        let (forms, outcome): (&[_], _) = match (self.step.placements.is_empty(), self.so) {
            (true, true) => (&[variant, "step"], "step.removes"),
            (true, false) => (&[variant, "step"], "step.asks_what"),
            (false, true) => (&[variant, "step"], "step.places"),
            (false, false) => (&["ask", variant, "step"], "step.asks_digit"),
        };
        let (language, argument) = (self.language, self.key(forms));
        let (own_argument, own_outcome) = match self.step.technique.family() {
            Family::Cages => sums::tell(&self.speaker(), &self.step, self.so),
            Family::Rules if self.step.technique != Technique::RulePointing => {
                clues::tell(&self.speaker(), &self.step, self.so)
            }
            _ => None,
        }
        .unzip();
        let (name, values) = (
            name(self.step.technique, language),
            Value::from_object(self),
        );
        let [argument, outcome] = [(own_argument, &*argument), (own_outcome.flatten(), outcome)]
            .map(|(own, key)| own.unwrap_or_else(|| language.fill(key, values.clone())));
        let mut whole = language.fill("step.whole", context! { name, argument, outcome });
        whole.truncate(whole.trim_end().len());
        whole
    }

    /// The first of these forms that the technique has a template for, or else its family.
    fn key(&self, forms: &[&str]) -> String {
        let technique = self.step.technique;
        let tables = [
            format!("technique.{}", technique.id()),
            format!("family.{}", technique.family().id()),
        ];
        let mut keys = tables
            .iter()
            .flat_map(|table| forms.iter().map(move |form| format!("{table}.{form}")));
        keys.find(|key| self.language.template(key).is_some())
            .unwrap_or_else(|| format!("{}.step", tables[0]))
    }

    fn speaker(&self) -> Speaker<'_> {
        Speaker {
            board: &self.board,
            language: self.language,
        }
    }

    fn premises(&self) -> &Premises {
        self.premises
            .get_or_init(|| Premises::of(&self.board, &self.step))
    }

    fn cleared(&self) -> DigitSet {
        self.step
            .eliminations
            .iter()
            .map(|mark| mark.digit)
            .collect()
    }

    fn parts(self: &Arc<Self>, role: &str) -> impl Iterator<Item = Value> {
        let parts = self.step.pattern.parts.iter().enumerate();
        let in_role = parts.filter(move |(_, part)| part.role.id() == role);
        in_role.map(|(index, _)| Value::from_object(PartOf(self.clone(), index)))
    }

    /// A phrase for each part in a role.
    fn each(self: &Arc<Self>, role: Role, key: &str) -> Value {
        self.parts(role.id())
            .map(|part| self.language.fill(key, part))
            .collect()
    }

    /// A phrase for each set of digits that are in the same cells.
    fn grouped<'a>(&self, marks: impl IntoIterator<Item = &'a Mark>, key: &str) -> Value {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for mark in marks {
            places.entry(mark.digit).or_default().push(mark.cell);
        }
        let mut groups = BTreeMap::<_, DigitSet>::new();
        for (digit, cells) in places {
            *groups.entry(cells).or_default() |= DigitSet::of(digit);
        }
        groups
            .iter()
            .map(|(cells, &digits)| self.phrase(key, cells, digits))
            .collect()
    }

    fn phrase(&self, key: &str, cells: &[Cell], digits: DigitSet) -> String {
        let speaker = self.speaker();
        let (cells, digits) = (speaker.cells(cells), speaker.digits(digits));
        speaker.say(key, context! { cells, digits })
    }

    /// The cells to pencil in, each with its candidates, or all together if those are the same.
    fn noted(&self) -> Value {
        let cells = &self.premises().cells;
        let candidates = |cell: &Cell| self.board.candidates(*cell);
        let is_uniform = cells
            .windows(2)
            .all(|pair| candidates(&pair[0]) == candidates(&pair[1]));
        let groups = cells.chunks(if is_uniform { cells.len().max(1) } else { 1 });
        groups
            .map(|cells| self.phrase("piece.noted", cells, candidates(&cells[0])))
            .collect()
    }

    /// The digits whose places are to be pencilled in, each with its units.
    fn places(&self) -> Value {
        let (speaker, places) = (self.speaker(), Vec::from_iter(&self.premises().places));
        let plural =
            |digit| speaker.say("piece.plural", context! { digit => speaker.digit(digit) });
        let phrases = places.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let digits: Value = alike.iter().map(|&(&digit, _)| plural(digit)).collect();
            let units = (alike[0].1.len() <= MOST_LISTED).then(|| speaker.units(alike[0].1));
            speaker.say("piece.places", context! { digits, units })
        });
        phrases.collect()
    }

    fn is_crowded(&self) -> bool {
        self.premises().cells.len() > MOST_CELLS || self.premises().places.len() > MOST_LISTED
    }

    /// The values that only a placement has.
    fn of_placement(&self, name: &str) -> Option<Value> {
        let (speaker, board, mark) = (self.speaker(), &self.board, self.step.placements.first()?);
        let fullest = || sight::fullest_unit(board, mark.cell);
        Some(match name {
            "cell" => speaker.cells(&[mark.cell]),
            "digit" => speaker.digit(mark.digit),
            "fullest" => speaker.unit(fullest()).into(),
            "missing" => speaker.digits(sight::missing(board, fullest())),
            "seen" => speaker.digits(sight::missing(board, fullest()) & board.seen(mark.cell)),
            _ => return None,
        })
    }
}

impl Object for Evidence {
    fn get_value(self: &Arc<Self>, name: &Value) -> Option<Value> {
        let (speaker, step, name) = (&self.speaker(), &self.step, name.as_str()?);
        let (gone, is_asked) = (
            || &self.premises().gone,
            !self.so && !step.placements.is_empty(),
        );
        let shared = |key| {
            self.language
                .fill(key, Value::from_dyn_object(self.clone()))
                .into()
        };
        Some(match name {
            "so" => self.so.into(),
            "pencil" if self.is_crowded() => shared("shared.pencil_everything"),
            "pencil" => shared("shared.pencil"),
            "recall" if gone().is_empty() => "".into(),
            "recall" if gone().len() > MOST_LISTED => shared("shared.recall_many"),
            "recall" => shared("shared.recall"),
            "has_proof" => step.pattern.proof.is_some().into(),
            "units_of_a_cell" => speaker.units_of_a_cell().into(),
            "noted" => self.noted(),
            "noted_cells" => speaker.cells(&self.premises().cells),
            "places" => self.places(),
            "has_lost" => gone()
                .iter()
                .any(|mark| self.premises().cells.contains(&mark.cell))
                .into(),
            "gone" => self.grouped(gone(), "piece.gone"),
            "gone_cells" => speaker.cells(&cells_of(gone())),
            "gone_digits" => speaker.digits(gone().iter().map(|mark| mark.digit).collect()),
            "blockers" => self
                .blockers
                .get_or_init(|| speaker.cells(&sight::ringed(&self.board, step)))
                .clone(),
            "cleared" => speaker.digits(self.cleared()),
            "victims" => speaker.cells(&cells_of(&step.eliminations)),
            "removals" => self.grouped(&step.eliminations, "piece.removal"),
            "doomed" => self.grouped(&step.eliminations, "piece.surplus"),
            "lefts" => self.each(Role::Set, "piece.left"),
            "petals" => self.each(Role::Set, "piece.petal"),
            "wings" => self
                .parts("wing")
                .filter_map(|wing| wing.get_attr("cells").ok()?.get_item_by_index(0).ok())
                .collect(),
            "reserved" => self.each(Role::Blocker, "piece.reserved"),
            "surpluses" => self.each(Role::Extra, "piece.surplus"),
            "links" => step
                .pattern
                .links
                .iter()
                .map(|link| reasoning::ends(speaker, &link.from, &link.to))
                .collect(),
            "clues" => clues::said(speaker, &step.pattern.clues).into(),
            "chain" => reasoning::chain(speaker, step, self.so)?.into(),
            "cases" => reasoning::cases(speaker, step, is_asked)?.into(),
            "proof" => reasoning::proof(speaker, step.pattern.proof.as_ref()?, self.so).into(),
            // Or a role, such as `wing`, or `wing2` for its second part.
            _ => match name.strip_suffix('2') {
                Some(role) => self.parts(role).nth(1)?,
                None => self
                    .of_placement(name)
                    .or_else(|| self.parts(name).next())?,
            },
        })
    }
}

impl PartOf {
    /// The bridge that takes digits from this set: the one before it, or else the first.
    fn bridge(&self) -> Option<&Part> {
        let (before, after) = self.0.step.pattern.parts.split_at(self.1);
        let mut nearest = before.iter().rev().chain(after);
        nearest.find(|part| part.role == Role::Bridge)
    }
}

impl Object for PartOf {
    fn get_value(self: &Arc<Self>, name: &Value) -> Option<Value> {
        let (speaker, part) = (self.0.speaker(), &self.0.step.pattern.parts[self.1]);
        Some(match name.as_str()? {
            "cells" => speaker.cells(&part.cells),
            "units" => speaker.units(&part.units),
            "each_unit" => part.units.iter().map(|&unit| speaker.unit(unit)).collect(),
            "digits" => speaker.digits(part.digits),
            "others" => speaker.digits(part.digits - self.0.cleared()),
            "taken" => speaker.digits(self.bridge()?.digits),
            "rest" => speaker.digits(part.digits - self.bridge()?.digits),
            "joined" => {
                let (bridge, mut cells) = (self.bridge()?, part.cells.clone());
                cells.retain(|cell| bridge.cells.contains(cell));
                speaker.cells(&cells)
            }
            _ => return None,
        })
    }
}

fn cells_of<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> Vec<Cell> {
    let mut cells: Vec<_> = marks.into_iter().map(|mark| mark.cell).collect();
    cells.dedup();
    cells
}
