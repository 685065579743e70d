//! A choice of techniques.

use std::fmt;

use super::{Difficulty, Family, Technique};
use crate::error::Fix;
use crate::grid::Layout;
use crate::{Error, Result};

/// By default the ladder: the techniques that hints use unasked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TechniqueSet(u128);

impl TechniqueSet {
    pub const EMPTY: Self = Self(0);

    /// Each name is a technique's id, or a family's id for all of its techniques.
    pub fn from_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        names.into_iter().try_fold(Self::EMPTY, |set, name| {
            let named = Self::matching(|technique| {
                technique.id() == name || technique.family().id() == name
            });
            if named == Self::EMPTY {
                Err(unknown(name))
            } else {
                Ok(Self(set.0 | named.0))
            }
        })
    }

    fn matching(wanted: impl Fn(Technique) -> bool) -> Self {
        Self(u128::MAX).filter(wanted)
    }

    fn filter(self, wanted: impl Fn(Technique) -> bool) -> Self {
        self.iter().filter(|&technique| wanted(technique)).collect()
    }

    pub fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u8 & 1 != 0
    }

    pub fn with(self, technique: Technique) -> Self {
        Self(self.0 | 1 << technique as u8)
    }

    pub fn without(self, technique: Technique) -> Self {
        Self(self.0 & !(1 << technique as u8))
    }

    /// Those no harder than `ceiling`.
    pub fn up_to(self, ceiling: Difficulty) -> Self {
        self.filter(|technique| technique.difficulty() <= ceiling)
    }

    pub fn in_family(self, family: Family) -> Self {
        self.filter(|technique| technique.family() == family)
    }

    pub fn outside_family(self, family: Family) -> Self {
        Self(self.0 & !self.in_family(family).0)
    }

    /// Those that can have a step on this layout, and are sound there.
    pub fn for_layout(self, layout: &Layout) -> Self {
        if layout.has_constraints() {
            return self.outside_family(Family::Uniqueness);
        } else if layout.has_rules() {
            return self
                .outside_family(Family::Uniqueness)
                .outside_family(Family::Rules);
        }
        Self(self.0 & ((1 << Technique::listed(false).len()) - 1))
    }

    /// Those that place a digit at a glance, from the easiest.
    #[inline]
    pub fn singles(self, layout: &Layout) -> impl Iterator<Item = Technique> + use<> {
        use Technique::*;
        let has_rules = layout.has_rules();
        let all = [
            FullHouse,
            CageLastCell,
            HiddenSingleBox,
            HiddenSingleLine,
            NakedSingle,
        ]
        .into_iter();
        all.filter(move |&one| self.contains(one) && (has_rules || one != CageLastCell))
    }

    /// In the order of the catalogue.
    pub fn iter(self) -> impl Iterator<Item = Technique> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let technique = *Technique::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(technique)
        })
    }
}

fn unknown(name: &str) -> Error {
    let families: Vec<_> = Family::ALL.iter().map(|family| family.id()).collect();
    let families = families.join(", ");
    Error::Invalid(format!(
        "unknown technique {name:?}: use an id, such as naked_pair, or a family ({families})"
    ))
    .with(Fix::LookUpTechniques)
}

impl Default for TechniqueSet {
    fn default() -> Self {
        static LADDER: std::sync::OnceLock<TechniqueSet> = std::sync::OnceLock::new();
        *LADDER.get_or_init(|| Self::matching(Technique::is_in_ladder))
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        techniques.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Debug for TechniqueSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
