//! The plain form of a pattern and its pieces. Cells are `(row, column)`, units `(kind, number)`, and marks
//! `(row, column, digit)`: tuples in Python, and lists in JSON.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::not_saved;
use crate::Result;
use crate::grid::{Cell, CellSet, Digit, DigitSet, Layout, Mark, Unit};
use crate::logic::{Fact, Inference, Link, LinkEnd, Part, Pattern, Proof, Role, Variant};
use crate::sums::{Clue, Sum};
use crate::with_width;

pub trait Saved: Sized {
    type Plain: Serialize + DeserializeOwned;

    fn save(&self, layout: &Layout) -> Self::Plain;
    /// Fails unless it fits the layout.
    fn open(plain: Self::Plain, layout: &Layout) -> Result<Self>;
}

pub type Plain<T> = <T as Saved>::Plain;

macro_rules! saved_as_is {
    ($($name:ty),*) => {$(
        impl Saved for $name {
            type Plain = Self;

            fn save(&self, _: &Layout) -> Self {
                *self
            }

            fn open(plain: Self, _: &Layout) -> Result<Self> {
                Ok(plain)
            }
        }
    )*};
}

saved_as_is!(bool, Role, Variant);

/// Saves a struct as one with the same fields.
macro_rules! saved_by_field {
    ($($name:ident as $plain:ident { $($(#[$meta:meta])* $field:ident: $type:ty),* })*) => {$(
        #[derive(Serialize, Deserialize)]
        pub struct $plain {
            $($(#[$meta])* $field: Plain<$type>),*
        }

        impl Saved for $name {
            type Plain = $plain;

            fn save(&self, layout: &Layout) -> $plain {
                $plain { $($field: self.$field.save(layout)),* }
            }

            fn open(plain: $plain, layout: &Layout) -> Result<Self> {
                Ok(Self { $($field: Saved::open(plain.$field, layout)?),* })
            }
        }
    )*};
}

saved_by_field! {
    Pattern as PlainPattern {
        variant: Variant, facts: Vec<Fact>, parts: Vec<Part>, links: Vec<Link>, proof: Option<Proof>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] clues: Vec<Clue>
    }
    Part as PlainPart { role: Role, units: Vec<Unit>, cells: Vec<Cell>, digits: DigitSet }
    Link as PlainLink { from: LinkEnd, to: LinkEnd, strong: bool }
    LinkEnd as PlainLinkEnd { digit: Digit, cells: Vec<Cell> }
    Proof as PlainProof { assumed: Mark, inferences: Vec<Inference>, impossible: Fact }
}

/// Saves an enum as the fields of its case, with no tag. Each case is given as a pattern that binds those fields.
macro_rules! saved_by_case {
    ($($name:ident as $plain:ident {
        $($case:ident $shape:tt { $($field:ident: $type:ty),* })*
    })*) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(untagged, expecting = "a fact or an inference is damaged")]
        pub enum $plain {
            $($case { $($field: Plain<$type>),* }),*
        }

        impl Saved for $name {
            type Plain = $plain;

            fn save(&self, layout: &Layout) -> $plain {
                match self {
                    $(Self::$case $shape => $plain::$case { $($field: $field.save(layout)),* }),*
                }
            }

            fn open(plain: $plain, layout: &Layout) -> Result<Self> {
                match plain {$($plain::$case { $($field),* } => {
                    $(let $field = Saved::open($field, layout)?;)*
                    Ok(Self::$case $shape)
                })*}
            }
        }
    )*};
}

saved_by_case! {
    Fact as PlainFact {
        Cell { cell, digits } { cell: Cell, digits: DigitSet }
        Unit { unit, digit, cells } { unit: Unit, digit: Digit, cells: Vec<Cell> }
    }
    Inference as PlainInference {
        Forced { mark: forced, because } { forced: Mark, because: Fact }
        Refuted(refuted) { refuted: Proof }
        Narrowed { clue, because, removed } { clue: Clue, because: Vec<Fact>, removed: Vec<Mark> }
    }
}

#[derive(Serialize, Deserialize)]
pub struct PlainClue {
    units: Plain<Vec<Unit>>,
    rules: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cells: Plain<Vec<Cell>>,
}

impl Saved for Clue {
    type Plain = PlainClue;

    fn save(&self, layout: &Layout) -> PlainClue {
        let (units, rules) = (self.units.save(layout), self.rules.clone());
        let cells = self.cells.save(layout);
        PlainClue {
            units,
            rules,
            cells,
        }
    }

    fn open(
        PlainClue {
            units,
            rules,
            cells,
        }: PlainClue,
        layout: &Layout,
    ) -> Result<Self> {
        let clue = Self {
            units: Saved::open(units, layout)?,
            rules,
            cells: Saved::open(cells, layout)?,
        };
        let is_short =
            clue.units.len().max(clue.rules.len()).max(clue.cells.len()) <= layout.cell_count();
        let is_known = is_short && clue.rules.iter().all(|&rule| rule < layout.rules().len());
        let has_cells = || {
            if !clue.cells.is_empty() {
                return clue.primitives(layout).is_some_and(|all| !all.is_empty());
            }
            with_width!(layout.size(), W => {
                Sum::<W>::of(layout, &clue).is_some_and(|sum| sum.cells != CellSet::EMPTY)
            })
        };
        if is_known && has_cells() {
            return Ok(clue);
        }
        Err(not_saved("a clue names no sum or rule of this puzzle"))
    }
}

impl Saved for Mark {
    type Plain = (usize, usize, Digit);

    fn save(&self, layout: &Layout) -> Self::Plain {
        let (row, column) = layout.position(self.cell);
        (row, column, self.digit)
    }

    fn open((row, column, digit): Self::Plain, layout: &Layout) -> Result<Self> {
        let cell = Cell::open((row, column), layout)?;
        Ok(Self::new(cell, Digit::open(digit, layout)?))
    }
}

impl Saved for Cell {
    type Plain = (usize, usize);

    fn save(&self, layout: &Layout) -> Self::Plain {
        layout.position(*self)
    }

    fn open((row, column): Self::Plain, layout: &Layout) -> Result<Self> {
        let cell = (row.max(column) < layout.size()).then(|| layout.cell(row, column));
        cell.ok_or_else(|| not_saved(format!("({row}, {column}) is off the grid")))
    }
}

impl Saved for Unit {
    type Plain = (String, usize);

    fn save(&self, layout: &Layout) -> Self::Plain {
        (layout.kind(*self).id().into(), layout.number(*self))
    }

    fn open((kind, number): Self::Plain, layout: &Layout) -> Result<Self> {
        let is_of_kind = |unit: &Unit| layout.kind(*unit).id() == kind;
        let unit = layout
            .units()
            .filter(is_of_kind)
            .find(|&unit| layout.number(unit) == number);
        unit.ok_or_else(|| not_saved(format!("({kind:?}, {number}) is not a unit")))
    }
}

impl Saved for Digit {
    type Plain = Self;

    fn save(&self, _: &Layout) -> Self {
        *self
    }

    fn open(digit: Self, layout: &Layout) -> Result<Self> {
        let known = layout.digits().iter().find(|&known| known == digit);
        known.ok_or_else(|| not_saved(format!("{digit} is not a digit")))
    }
}

impl Saved for DigitSet {
    type Plain = Vec<Digit>;

    fn save(&self, _: &Layout) -> Self::Plain {
        self.iter().collect()
    }

    fn open(digits: Self::Plain, layout: &Layout) -> Result<Self> {
        Vec::<Digit>::open(digits, layout).map(Self::from_iter)
    }
}

impl<T: Saved> Saved for Option<T> {
    type Plain = Option<T::Plain>;

    fn save(&self, layout: &Layout) -> Self::Plain {
        self.as_ref().map(|item| item.save(layout))
    }

    fn open(plain: Self::Plain, layout: &Layout) -> Result<Self> {
        plain.map(|item| T::open(item, layout)).transpose()
    }
}

impl<T: Saved> Saved for Vec<T> {
    type Plain = Vec<T::Plain>;

    fn save(&self, layout: &Layout) -> Self::Plain {
        self.iter().map(|item| item.save(layout)).collect()
    }

    fn open(items: Self::Plain, layout: &Layout) -> Result<Self> {
        let opened = items.into_iter().map(|item| T::open(item, layout));
        opened.collect()
    }
}
