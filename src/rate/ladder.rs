//! The order in which the scale tries its techniques.

use super::Method;
use super::dynamic::Aid;
use crate::logic::Difficulty;
use crate::logic::Technique::{self, *};

#[derive(Clone, Copy)]
pub enum Rung {
    /// A finder of the catalogue, as hints use it.
    Plain(Technique),
    /// Pointing or claiming, and the value of its direct form.
    DirectLocked {
        in_lines: bool,
        value: u8,
    },
    DirectHidden {
        size: usize,
        value: u8,
    },
    TwoLinks,
    UniqueLoops,
    /// Cycles and simple chains.
    Chains,
    OrderedNishio,
    /// The value before length, and what may be used under the assumption.
    Dynamic(u8, &'static [Aid]),
}

use Aid::{ForcingChains, Intersections, Pairs};
use Rung::*;

/// Tried before the ladder. They are so frequent that it does not pay to track what has changed for them.
pub const HIDDEN_SINGLES: [Technique; 3] = [FullHouse, HiddenSingleBox, HiddenSingleLine];

const WITH_PATTERNS: &[Aid] = &[Intersections, Pairs];
const WITH_CHAINS: &[Aid] = &[Intersections, Pairs, Aid::Chains];
const WITH_FORCING_CHAINS: &[Aid] = &[Intersections, Pairs, Aid::Chains, ForcingChains];

pub const LADDER: &[Rung] = &[
    DirectLocked { in_lines: false, value: 17 },
    DirectLocked { in_lines: true, value: 19 },
    DirectHidden { size: 2, value: 20 },
    Plain(NakedSingle),
    DirectHidden { size: 3, value: 25 },
    Plain(Pointing),
    Plain(Claiming),
    Plain(NakedPair),
    Plain(XWing),
    Plain(HiddenPair),
    Plain(NakedTriple),
    Plain(Swordfish),
    Plain(HiddenTriple),
    TwoLinks,
    Plain(XyWing),
    Plain(XyzWing),
    UniqueLoops,
    Plain(NakedQuad),
    Plain(Jellyfish),
    Plain(HiddenQuad),
    Plain(ThreeStrongLinks),
    Plain(WxyzWing),
    Plain(BivalueUniversalGrave),
    Plain(FourStrongLinks),
    Plain(VwxyzWing),
    Plain(AlignedPair),
    Plain(UvwxyzWing),
    Chains,
    Plain(TuvwxyzWing),
    Plain(AlignedTriple),
    OrderedNishio,
    Plain(ForcingChain),
    Dynamic(85, &[]),
    Dynamic(90, WITH_PATTERNS),
    Dynamic(95, WITH_CHAINS),
    Dynamic(100, WITH_FORCING_CHAINS),
    Dynamic(105, &[Intersections, Pairs, Aid::Dynamic(&[])]),
    Dynamic(105, &[Intersections, Pairs, Aid::Dynamic(WITH_PATTERNS)]),
    Dynamic(105, &[Intersections, Pairs, Aid::Dynamic(WITH_CHAINS)]),
    Dynamic(105, &[Intersections, Pairs, Aid::Dynamic(WITH_FORCING_CHAINS)]),
];

impl Rung {
    /// No step of this rung or of a later one is cheaper.
    pub fn floor(self) -> Difficulty {
        match self {
            Plain(technique) => technique.difficulty(),
            DirectLocked { value, .. } | DirectHidden { value, .. } | Dynamic(value, _) => Difficulty(value),
            TwoLinks => Skyscraper.difficulty(),
            UniqueLoops => UniqueRectangle.difficulty(),
            // The two shortest cycles are a subset, a wing or a few strong links, so none comes at 6.5.
            Chains => Difficulty(66),
            OrderedNishio => Nishio.difficulty(),
        }
    }

    /// The name of its steps, unless their finder names them.
    pub fn method(self) -> Option<Method> {
        match self {
            DirectLocked { in_lines: false, .. } => Some(Method::DirectPointing),
            DirectLocked { in_lines: true, .. } => Some(Method::DirectClaiming),
            DirectHidden { size: 2, .. } => Some(Method::DirectHiddenPair),
            DirectHidden { .. } => Some(Method::DirectHiddenTriple),
            _ => None,
        }
    }
}
