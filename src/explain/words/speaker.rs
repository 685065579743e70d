//! Naming the cells, units and digits of one board in one language.

use minijinja::{Value, context};

use super::Language;
use crate::explain::sight::push_new;
use crate::grid::{Board, Cell, Digit, DigitSet, Mark, Regions, Rule, Unit, UnitKind};

#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    pub board: &'a Board,
    pub language: Language,
}

impl Speaker<'_> {
    pub fn say(&self, key: &str, values: Value) -> String {
        self.language.fill(key, values)
    }

    pub fn digit(&self, digit: Digit) -> Value {
        self.digits(DigitSet::of(digit))
    }

    pub fn digits(&self, digits: DigitSet) -> Value {
        let symbols = self.board.symbols();
        digits.iter().map(|digit| symbols.name(digit)).collect()
    }

    pub fn mark(&self, mark: Mark) -> Value {
        context! { cell => self.cells(&[mark.cell]), digit => self.digit(mark.digit) }
    }

    pub fn cells(&self, cells: &[Cell]) -> Value {
        let layout = self.board.layout();
        cells.iter().map(|&cell| layout.cell_name(cell)).collect()
    }

    pub fn units(&self, units: &[Unit]) -> Value {
        let layout = self.board.layout();
        if let [first, _, ..] = *units
            && units
                .iter()
                .all(|&unit| layout.kind(unit) == layout.kind(first))
            && let key = format!("unit.{}s", layout.kind(first).id())
            && self.language.template(&key).is_some()
        {
            let number: Value = units
                .iter()
                .map(|&unit| (layout.number(unit) + 1).to_string())
                .collect();
            return self.say(&key, context! { number }).into();
        }
        units.iter().map(|&unit| self.unit(unit)).collect()
    }

    pub fn unit(&self, unit: Unit) -> String {
        let layout = self.board.layout();
        let number = layout.number(unit);
        let kind = match (layout.kind(unit), &layout.spec().regions) {
            (UnitKind::Diagonal, _) => ["falling_diagonal", "rising_diagonal"][number],
            (UnitKind::Box, Regions::Jigsaw(_)) => "region",
            (kind, _) => kind.id(),
        };
        let number = (number + 1).to_string();
        self.say(&format!("unit.{kind}"), context! { number })
    }

    /// The kinds of unit through which one cell can see another on this grid.
    pub fn units_of_a_cell(&self) -> String {
        let layout = self.board.layout();
        let mut reaches = self.reaches();
        if !reaches.is_empty() {
            let has = |kind| layout.units().any(|unit| layout.kind(unit) == kind);
            let is_jigsaw = matches!(layout.spec().regions, Regions::Jigsaw(_));
            let others = [
                Some(if is_jigsaw { "region" } else { "box" }),
                layout.cages().next().map(|_| "cage"),
                (has(UnitKind::Diagonal) || has(UnitKind::Window)).then_some("shaded"),
            ];
            let noun = |name| self.language.phrase(&format!("unit.noun.{name}"));
            reaches.splice(..0, others.into_iter().flatten().map(noun));
            return self.say("unit.any.ruled", context! { kinds => reaches });
        }
        self.language.phrase(match layout.spec().regions {
            _ if layout.cages().next().is_some() && layout.units().len() == 3 * layout.size() => {
                "unit.any.caged"
            }
            _ if layout.cages().next().is_some() => "unit.any.caged_and_shaded",
            _ if layout.units().len() > 3 * layout.size() => "unit.any.shaded",
            Regions::Jigsaw(_) => "unit.any.jigsaw",
            _ => "unit.any.plain",
        })
    }

    /// The names of the further ways in which rules let one cell see another.
    pub fn reaches(&self) -> Vec<String> {
        let mut reaches = Vec::new();
        for rule in self
            .board
            .layout()
            .rules()
            .iter()
            .filter_map(Rule::constraint)
        {
            let reach = self
                .language
                .template(&format!("rule.{}.reach", rule.kind.id));
            reach
                .into_iter()
                .for_each(|reach| push_new(&mut reaches, reach.to_owned()));
        }
        reaches
    }

    /// Where to find a box or window, for players who do not know them by number. Nothing for a line.
    pub fn whereabouts(&self, unit: Unit) -> Option<String> {
        let layout = self.board.layout();
        let number = layout.number(unit);
        let box_shape = match layout.spec().regions {
            Regions::Boxes { height, width } => Some((height, width)),
            _ => None,
        };
        let place = match (layout.kind(unit), box_shape) {
            (UnitKind::Box, Some((3, 3))) => number.to_string(),
            (UnitKind::Box, Some((2, 2))) | (UnitKind::Window, _) => {
                [0, 2, 6, 8][number].to_string()
            }
            (UnitKind::Box, _) => "counted".into(),
            (UnitKind::Group, _) => {
                return Some(self.say(
                    "whereabouts.group",
                    context! { number => (number + 1).to_string() },
                ));
            }
            _ => return None,
        };
        Some(self.language.phrase(&format!("whereabouts.{place}")))
    }
}
