//! The one table of techniques.

use super::find::{aligned, contradiction, forcing, intersections, singles, strong_links, subsets, wide_wings};
use super::{Difficulty, Findings, Step};
use crate::grid::Candidates;
use crate::{Result, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    Singles,
    Intersections,
    Subsets,
    Fish,
    Wings,
    /// Sound only on a puzzle with exactly one solution.
    Uniqueness,
    Chains,
    AlmostLockedSets,
    Assumption,
}

impl Family {
    pub fn id(self) -> &'static str {
        match self {
            Self::Singles => "singles",
            Self::Intersections => "intersections",
            Self::Subsets => "subsets",
            Self::Fish => "fish",
            Self::Wings => "wings",
            Self::Uniqueness => "uniqueness",
            Self::Chains => "chains",
            Self::AlmostLockedSets => "almost_locked_sets",
            Self::Assumption => "assumption",
        }
    }
}

/// Whether hints use a technique unasked.
#[derive(PartialEq)]
enum Use {
    Ladder,
    OnRequest,
}

macro_rules! catalogue {
    ($($name:ident $id:literal $family:ident $tenths:literal $usage:ident $module:ident::$finder:ident($($argument:expr),*);)*) => {
        /// Ordered from the easiest.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Technique {
            $($name),*
        }

        const ROWS: &[(&str, Family, Difficulty, Use)] = &[$(($id, Family::$family, Difficulty($tenths), Use::$usage)),*];

        impl Technique {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Reports this technique's steps in the position. The caller vouches for uniqueness where it is needed.
            pub fn find<const W: usize>(self, grid: &Candidates<W>, found: &mut Findings) {
                found.begin(self);
                match self {
                    $(Self::$name => $module::$finder(grid, found $(, $argument)*)),*
                }
            }
        }
    };
}

catalogue! {
    FullHouse             "full_house"              Singles           10 Ladder    singles::full_house();
    HiddenSingleBox       "hidden_single_box"       Singles           12 Ladder    singles::hidden_in_box();
    HiddenSingleLine      "hidden_single_line"      Singles           15 Ladder    singles::hidden_in_line();
    NakedSingle           "naked_single"            Singles           23 Ladder    singles::naked();
    Pointing              "pointing"                Intersections     26 Ladder    intersections::pointing();
    Claiming              "claiming"                Intersections     28 Ladder    intersections::claiming();
    NakedPair             "naked_pair"              Subsets           30 Ladder    subsets::naked(2);
    HiddenPair            "hidden_pair"             Subsets           34 Ladder    subsets::hidden(2);
    NakedTriple           "naked_triple"            Subsets           36 Ladder    subsets::naked(3);
    HiddenTriple          "hidden_triple"           Subsets           40 Ladder    subsets::hidden(3);
    TwoStrongLinks        "two_strong_links"        Chains            43 Ladder    strong_links::find(2);
    NakedQuad             "naked_quad"              Subsets           50 Ladder    subsets::naked(4);
    HiddenQuad            "hidden_quad"             Subsets           54 Ladder    subsets::hidden(4);
    ThreeStrongLinks      "three_strong_links"      Chains            54 OnRequest strong_links::find(3);
    WxyzWing              "wxyz_wing"               Wings             55 Ladder    wide_wings::find(4);
    FourStrongLinks       "four_strong_links"       Chains            58 OnRequest strong_links::find(4);
    VwxyzWing             "vwxyz_wing"              Wings             62 OnRequest wide_wings::find(5);
    AlignedPair           "aligned_pair"            AlmostLockedSets  62 OnRequest aligned::find(2);
    UvwxyzWing            "uvwxyz_wing"             Wings             66 OnRequest wide_wings::find(6);
    TuvwxyzWing           "tuvwxyz_wing"            Wings             75 OnRequest wide_wings::find(7);
    AlignedTriple         "aligned_triple"          AlmostLockedSets  75 OnRequest aligned::find(3);
    Nishio                "nishio"                  Assumption        75 OnRequest forcing::nishio();
    ForcingChain          "forcing_chain"           Assumption        80 OnRequest forcing::multiple();
    Contradiction         "contradiction"           Assumption        85 Ladder    contradiction::find();
}

impl Technique {
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|technique| technique.id() == id)
    }

    pub fn id(self) -> &'static str {
        ROWS[self as usize].0
    }

    pub fn family(self) -> Family {
        ROWS[self as usize].1
    }

    /// That of its easiest form.
    #[inline]
    pub fn difficulty(self) -> Difficulty {
        ROWS[self as usize].2
    }

    /// Whether hints use it unasked.
    pub fn is_in_ladder(self) -> bool {
        ROWS[self as usize].3 == Use::Ladder
    }

    /// This technique's steps in the position, up to `limit`.
    pub fn steps<const W: usize>(self, grid: &Candidates<W>, limit: usize, stop: Stop) -> Result<Vec<Step>> {
        let mut found = Findings::steps(limit, stop);
        self.find(grid, &mut found);
        stop.check()?;
        Ok(found.into_steps())
    }
}
