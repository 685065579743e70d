//! The one table of techniques.

use super::find;
use super::ids::enum_with_ids;
use super::{Difficulty, Findings, Step};
use crate::grid::Candidates;
use crate::{Result, Stop};

enum_with_ids! {
    pub enum Family {
        Singles = "singles",
        Intersections = "intersections",
        Subsets = "subsets",
        Fish = "fish",
        Wings = "wings",
        /// Sound only on a puzzle with exactly one solution.
        Uniqueness = "uniqueness",
        Chains = "chains",
        AlmostLockedSets = "almost_locked_sets",
        Assumption = "assumption",
        Cages = "cages",
        Rules = "rules",
    }
}

impl Family {
    /// Whether its steps read a puzzle's rules, and so start as sketches.
    pub fn reads_rules(self) -> bool {
        matches!(self, Self::Cages | Self::Rules)
    }
}

#[derive(PartialEq)]
enum Use {
    /// In the ladder, and every player is taken to know it.
    Basic,
    /// Hints use it unasked.
    Ladder,
    OnRequest,
}

macro_rules! catalogue {
    ($($name:ident $id:literal $family:ident $tenths:literal $usage:ident
       $module:ident::$finder:ident($($argument:expr),*) $(room $room:literal)?;)*) => {
        enum_with_ids! {
            /// Those of any grid from the easiest, and then those that need rules.
            pub enum Technique { $($name = $id,)* }
        }

        const ROWS: &[(Family, Difficulty, Use)] = &[$((Family::$family, Difficulty($tenths), Use::$usage)),*];

        impl Technique {
            /// The open cells in a unit, or open lines for a digit, that a subset or fish needs. The rest of them
            /// always form a subset or fish that does the same work, and with fewer it would be the easier of the two.
            pub fn room(self) -> Option<usize> {
                match self {
                    $($(Self::$name => Some($room),)?)*
                    _ => None,
                }
            }

            /// Reports this technique's steps in the position. The caller vouches for uniqueness where it is needed.
            pub fn find<const W: usize>(self, grid: &Candidates<W>, found: &mut Findings) {
                found.begin(self);
                match self {
                    $(Self::$name => find::$module::$finder(grid, found $(, $argument)*)),*
                }
            }
        }
    };
}

catalogue! {
    FullHouse             "full_house"              Singles          10 Basic     singles::full_house();
    HiddenSingleBox       "hidden_single_box"       Singles          12 Basic     singles::hidden_in_box();
    HiddenSingleLine      "hidden_single_line"      Singles          15 Basic     singles::hidden_in_line();
    NakedSingle           "naked_single"            Singles          23 Basic     singles::naked();
    Pointing              "pointing"                Intersections    26 Basic     intersections::pointing();
    Claiming              "claiming"                Intersections    28 Basic     intersections::claiming();
    NakedPair             "naked_pair"              Subsets          30 Basic     subsets::naked(2);
    XWing                 "x_wing"                  Fish             32 Ladder    fish::basic(2);
    HiddenPair            "hidden_pair"             Subsets          34 Basic     subsets::hidden(2) room 5;
    NakedTriple           "naked_triple"            Subsets          36 Basic     subsets::naked(3) room 6;
    Swordfish             "swordfish"               Fish             38 Ladder    fish::basic(3) room 6;
    HiddenTriple          "hidden_triple"           Subsets          40 Basic     subsets::hidden(3) room 7;
    Skyscraper            "skyscraper"              Chains           40 Ladder    turbots::skyscraper();
    TwoStringKite         "two_string_kite"         Chains           41 Ladder    turbots::kite();
    TurbotFish            "turbot_fish"             Chains           42 OnRequest turbots::any();
    XyWing                "xy_wing"                 Wings            42 Ladder    wings::xy();
    EmptyRectangle        "empty_rectangle"         Chains           43 Ladder    turbots::empty_rectangle();
    FinnedXWing           "finned_x_wing"           Fish             43 Ladder    fish::finned(2);
    SashimiXWing          "sashimi_x_wing"          Fish             43 Ladder    fish::sashimi(2);
    TwoStrongLinks        "two_strong_links"        Chains           43 Ladder    strong_links::find(2);
    XyzWing               "xyz_wing"                Wings            44 Ladder    wings::xyz();
    WWing                 "w_wing"                  Wings            44 Ladder    wings::w();
    RemotePair            "remote_pair"             Chains           44 OnRequest chains::remote_pair();
    UniqueRectangle       "unique_rectangle"        Uniqueness       45 Ladder    uniqueness::rectangle();
    UniqueLoop            "unique_loop"             Uniqueness       46 Ladder    uniqueness::long_loop();
    AvoidableRectangle    "avoidable_rectangle"     Uniqueness       47 OnRequest uniqueness::avoidable_rectangle();
    NakedQuad             "naked_quad"              Subsets          50 Ladder    subsets::naked(4) room 8;
    Jellyfish             "jellyfish"               Fish             52 Ladder    fish::basic(4) room 8;
    HiddenQuad            "hidden_quad"             Subsets          54 Ladder    subsets::hidden(4) room 9;
    HiddenRectangle       "hidden_rectangle"        Uniqueness       54 Ladder    uniqueness::hidden_rectangle();
    SimpleColouring       "simple_colouring"        Chains           54 OnRequest colouring::simple();
    FinnedSwordfish       "finned_swordfish"        Fish             54 OnRequest fish::finned(3);
    SashimiSwordfish      "sashimi_swordfish"       Fish             54 OnRequest fish::sashimi(3);
    ThreeStrongLinks      "three_strong_links"      Chains           54 OnRequest strong_links::find(3);
    WxyzWing              "wxyz_wing"               Wings            55 Ladder    wide_wings::find(4);
    BivalueUniversalGrave "bivalue_universal_grave" Uniqueness       56 Ladder    uniqueness::grave();
    MultiColouring        "multi_colouring"         Chains           58 OnRequest colouring::multi();
    FinnedJellyfish       "finned_jellyfish"        Fish             58 OnRequest fish::finned(4);
    SashimiJellyfish      "sashimi_jellyfish"       Fish             58 OnRequest fish::sashimi(4);
    FourStrongLinks       "four_strong_links"       Chains           58 OnRequest strong_links::find(4);
    SueDeCoq              "sue_de_coq"              AlmostLockedSets 60 Ladder    als::sue_de_coq();
    VwxyzWing             "vwxyz_wing"              Wings            62 OnRequest wide_wings::find(5);
    AlignedPair           "aligned_pair"            AlmostLockedSets 62 OnRequest aligned::find(2);
    XChain                "x_chain"                 Chains           65 Ladder    chains::x_chain();
    XyChain               "xy_chain"                Chains           65 Ladder    chains::xy_chain();
    UvwxyzWing            "uvwxyz_wing"             Wings            66 OnRequest wide_wings::find(6);
    NiceLoop              "nice_loop"               Chains           70 OnRequest chains::nice_loop();
    Aic                   "aic"                     Chains           70 Ladder    chains::aic();
    GroupedAic            "grouped_aic"             Chains           73 Ladder    chains::grouped_aic();
    AlsXz                 "als_xz"                  AlmostLockedSets 75 Ladder    als::xz();
    FrankenFish           "franken_fish"            Fish             75 OnRequest fish::franken();
    TuvwxyzWing           "tuvwxyz_wing"            Wings            75 OnRequest wide_wings::find(7);
    AlignedTriple         "aligned_triple"          AlmostLockedSets 75 OnRequest aligned::find(3);
    Nishio                "nishio"                  Assumption       75 OnRequest forcing::nishio();
    AlsXyWing             "als_xy_wing"             AlmostLockedSets 78 OnRequest als::xy_wing();
    AlsChain              "als_chain"               AlmostLockedSets 80 OnRequest als::chain();
    AlsAic                "als_aic"                 AlmostLockedSets 80 OnRequest chains::als_aic();
    DeathBlossom          "death_blossom"           AlmostLockedSets 80 OnRequest als::death_blossom();
    MutantFish            "mutant_fish"             Fish             80 OnRequest fish::mutant();
    ForcingChain          "forcing_chain"           Assumption       80 OnRequest forcing::multiple();
    Template              "template"                Assumption       85 OnRequest templates::find();
    Contradiction         "contradiction"           Assumption       85 Ladder    contradiction::find();
    CageLastCell          "cage_last_cell"          Cages            11 Basic     cages::find();
    CageCombinations      "cage_combinations"       Cages            13 Basic     cages::find();
    RuleOf45              "rule_of_45"              Cages            14 Basic     cages::find();
    CagePointing          "cage_pointing"           Cages            21 Ladder    cages::find();
    InniesAndOuties       "innies_and_outies"       Cages            31 Ladder    cages::find();
    CageSplitting         "cage_splitting"          Cages            33 Ladder    cages::find();
    CageNeighbours        "cage_neighbours"         Cages            35 Ladder    cages::find();
    InnieOutieDifference  "innie_outie_difference"  Cages            43 Ladder    cages::find();
    ClueLimits            "clue_limits"             Rules            11 Basic     clues::find();
    CluePointing          "clue_pointing"           Rules            27 Ladder    clues::find();
    RulePointing          "rule_pointing"           Rules            29 Ladder    clues::find();
    ClueNeighbours        "clue_neighbours"         Rules            37 Ladder    clues::find();
    LinkedClues           "linked_clues"            Rules            47 Ladder    clues::find();
    CluesInUnit           "clues_in_unit"           Rules            55 Ladder    clues::find();
}

impl Technique {
    /// Those of any grid, and if asked for, those that need rules after them.
    pub fn listed(with_rules: bool) -> &'static [Self] {
        &Self::ALL[..if with_rules {
            Self::ALL.len()
        } else {
            Self::CageLastCell as usize
        }]
    }

    /// Orders all techniques from the easiest.
    pub fn rank(self) -> (Difficulty, Self) {
        (self.difficulty(), self)
    }

    pub fn family(self) -> Family {
        ROWS[self as usize].0
    }

    /// That of its easiest form.
    #[inline]
    pub fn difficulty(self) -> Difficulty {
        ROWS[self as usize].1
    }

    /// Whether hints use it unasked.
    pub fn is_in_ladder(self) -> bool {
        ROWS[self as usize].2 != Use::OnRequest
    }

    /// Whether every player is taken to know it.
    pub fn is_basic(self) -> bool {
        ROWS[self as usize].2 == Use::Basic
    }

    /// This technique's steps in the position, up to `limit`.
    pub fn steps<const W: usize>(
        self,
        grid: &Candidates<W>,
        limit: usize,
        stop: Stop,
    ) -> Result<Vec<Step>> {
        let mut found = Findings::steps(limit, stop);
        self.find(grid, &mut found);
        stop.check()?;
        Ok(found.into_steps())
    }
}
