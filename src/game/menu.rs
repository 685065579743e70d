//! What the player can choose from: grids, samples, levels and families of techniques.

use std::collections::HashSet;
use std::sync::{LazyLock, OnceLock};

use crate::generate::{Genre, Options, Request};
use crate::grid::{Board, Layout, LayoutSpec, MAX_SIZE, Regions};
use crate::logic::{Technique, TechniqueSet};
use crate::rate::Level;
use crate::{Error, Result, notation};

const JIGSAW: &str =
    "AAAABBCCCAAABBBCCCAADBBBBCCDDDEEEFFCDDDEEEFFFGDDEEEFFFGGHHHHFIIGGGHHHIIIGGGHHIIII";

/// It stands among the layouts, for the classic grid with cages. So do the other genres.
pub const KILLER: &str = "killer";

pub static LAYOUTS: LazyLock<[(&str, Layout); 12]> = LazyLock::new(|| {
    let [mut diagonal, mut windoku, mut jigsaw] = [const { LayoutSpec::boxes(3, 3) }; 3];
    diagonal.diagonals = true;
    windoku.windows = true;
    jigsaw.regions = Regions::Jigsaw(JIGSAW.bytes().map(usize::from).collect());
    let specs = [
        ("4x4", LayoutSpec::boxes(2, 2)),
        ("6x6", LayoutSpec::boxes(2, 3)),
        ("classic", LayoutSpec::boxes(3, 3)),
        ("diagonal", diagonal),
        ("windoku", windoku),
        ("jigsaw", jigsaw),
        ("12x12", LayoutSpec::boxes(3, 4)),
        ("16x16", LayoutSpec::boxes(4, 4)),
        (KILLER, LayoutSpec::boxes(3, 3)),
        ("thermo", LayoutSpec::boxes(3, 3)),
        ("arrow", LayoutSpec::boxes(3, 3)),
        ("kropki", LayoutSpec::boxes(3, 3)),
    ];
    specs.map(|(name, spec)| (name, Layout::new(spec).expect("it is a valid layout")))
});

/// Made by `generate`. Each is named for its level or its layout.
#[rustfmt::skip]
pub const SAMPLES: [(&str, &str); 10] = [
    ("easy", "004008709080074100000506030050009206406000907908600010030705000001860040805200600"),
    ("medium", "800009006000003470306700000060090200100604009004050080000007901091800000700900003"),
    ("hard", "002090000000065091000300400800000036300906007710000004005009000270450000000080100"),
    ("diabolical", "004012007100500090035000100000208900000000000007106000002000540090005001300640200"),
    ("4x4", "0010020000300400"),
    ("6x6", "040001000460100200005003056000300020"),
    ("diagonal", "908000000005900000600030910000540000010000090000098000023050007000004200000000406"),
    ("windoku", "000000009500001000090002050007040900005000300002070500070900010000100004800000000"),
    ("jigsaw", "800000000300106000000004057000030600047000380009040000210800000000203001000000006"),
    (KILLER, "killer9x9:14=r1c1+r1c2+r1c3/19=r1c4+r1c5+r1c6/12=r1c7+r2c7/11=r1c8+r2c8+r3c8/19=r1c9+r2c9+r3c9/17=r2c1+r3c1/3=r2c2+r2c3/15=r2c4+r2c5+r3c5/5=r2c6+r3c6/15=r3c2+r4c2/9=r3c3+r4c3/10=r3c4+r4c4/20=r3c7+r4c7+r5c7/14=r4c1+r5c1+r6c1+r7c1/19=r4c5+r4c6+r5c6+r6c6/11=r4c8+r4c9+r5c8+r5c9/23=r5c2+r5c3+r6c2+r7c2/8=r5c4+r5c5/19=r6c3+r6c4+r7c3+r7c4/19=r6c5+r7c5+r7c6/10=r6c7+r7c7/11=r6c8+r6c9/12=r7c8+r7c9/9=r8c1+r9c1/9=r8c2+r9c2/4=r8c3+r8c4/11=r8c5+r9c5/8=r8c6+r8c7/15=r8c8+r9c8/11=r8c9+r9c9/17=r9c3+r9c4/6=r9c6+r9c7"),
];

pub fn choose<T: Clone>(name: &str, menu: &[(&str, T)]) -> Result<T> {
    let chosen = menu.iter().find(|item| item.0 == name);
    chosen.map(|item| item.1.clone()).ok_or_else(|| {
        let names = Vec::from_iter(menu.iter().map(|item| item.0)).join(", ");
        Error::Invalid(format!("{name:?} is not one of {names}"))
    })
}

pub fn layout(name: &str) -> Result<Layout> {
    choose(name, &*LAYOUTS)
}

pub fn sample(name: &str) -> Result<Board> {
    parse(choose(name, &SAMPLES)?, layout(name).ok())
}

pub fn parse(text: &str, layout: Option<Layout>) -> Result<Board> {
    let symbols = None;
    notation::parse(text, &notation::Options { layout, symbols })
}

/// Those with a technique that hints use unasked, easiest first.
pub fn families() -> Vec<&'static str> {
    let ladder = TechniqueSet::default().for_layout(&Layout::CLASSIC).iter();
    let mut families = Vec::from_iter(ladder.map(|technique| technique.family().id()));
    let mut seen = HashSet::new();
    families.retain(|&family| seen.insert(family));
    families
}

pub fn family(name: &str) -> Result<&'static str> {
    choose(
        name,
        &Vec::from_iter(families().into_iter().map(|id| (id, id))),
    )
}

/// `goal` is a level, a technique or "any". One that this grid cannot have is an `Error::Generation`.
pub fn request(layout: Layout, genre: Option<Genre>, goal: &str) -> Result<Request> {
    let technique = Technique::from_id(goal);
    let is_level = technique.is_none() && goal != "any";
    Request::new(Options {
        layout,
        genre,
        level: is_level.then(|| goal.parse()).transpose()?,
        technique,
        ..Options::default()
    })
}

/// The levels and techniques that no puzzle of this size and genre has.
pub fn impossible_goals(size: usize, genre: Option<Genre>) -> &'static [&'static str] {
    static GOALS: [[OnceLock<Vec<&str>>; 5]; MAX_SIZE + 1] =
        [const { [const { OnceLock::new() }; _] }; _];
    GOALS[size][genre.map_or(0, |genre| genre as usize + 1)].get_or_init(|| {
        let Some(layout) = Layout::for_size(size) else {
            return Vec::new();
        };
        let techniques = Technique::ALL.iter().map(|technique| technique.id());
        let goals = Level::ALL.map(Level::id).into_iter().chain(techniques);
        goals
            .filter(|goal| request(layout.clone(), genre, goal).is_err())
            .collect()
    })
}
