//! Each type of rule alone, and random mixtures with cages, against the backtracker.

use sudoku_hint::Stop;
use sudoku_hint::grid::{Board, Digit, DigitSet, KINDS, Kind, Layout, LayoutSpec};
use sudoku_hint::solve::{self, Search};

use crate::boards::{Random, boxes, diagonal};
use crate::cages::{check_general_search, with_cages};
use crate::drawing::{rule_on, with_slip};
use crate::layouts::{LIMIT, check, check_back_ends};
use crate::meanings::{Shape, Stated, shape_of};
use crate::reference;

/// Some rules on a layout that has none of the table, and the grid that they were drawn on.
struct Puzzle {
    bare: Layout,
    rules: Vec<Stated>,
    grid: Vec<Digit>,
}

/// How many boards had no solution, one and several, and on how many the rules took some away.
#[derive(Debug, Default)]
struct Tally {
    by_count: [usize; 3],
    narrowed: usize,
}

fn shapes_the_grid(kind: &Kind) -> bool {
    shape_of(kind) == Shape::Global && kind.others.is_none()
}

fn with_rules(bare: &Layout, rules: &[Stated]) -> sudoku_hint::Result<Layout> {
    bare.with_json_rules(&Vec::from_iter(
        rules.iter().map(|it| it.to_json(bare.size())),
    ))
}

impl Puzzle {
    /// A third have a slip in one rule. Where no grid suits a knight, a king or disjoint groups, any grid serves.
    fn new(random: &mut Random, bare: &Layout, kinds: &[&'static Kind]) -> Self {
        let (shaping, drawn): (Vec<&'static Kind>, Vec<_>) =
            kinds.iter().partition(|it| shapes_the_grid(it));
        let mut rules = Vec::from_iter(shaping.into_iter().map(Stated::blank));
        let shaped = with_rules(bare, &rules).unwrap();
        let seeded = |_| {
            let mut options = vec![bare.digits(); bare.cell_count()];
            for _ in 0..bare.size() / 2 {
                options[random.below(bare.cell_count())] = DigitSet::of(random.digit(bare));
            }
            match solve::find_within(&shaped, &options, 2000, Stop::NEVER).unwrap() {
                Search::Found(grid) => Some(grid),
                _ => None,
            }
        };
        let grid = (0..5).find_map(seeded).unwrap_or_else(|| random.grid(bare));
        let fits = |kind: &&Kind| kind.id != "entropic" || bare.size().is_multiple_of(3);
        rules.extend(
            drawn
                .into_iter()
                .filter(fits)
                .filter_map(|kind| rule_on(random, kind, bare, &grid)),
        );
        if random.below(3) == 0
            && let Some(last) = rules.pop()
        {
            rules.push(with_slip(random, last, bare.size()));
        }
        let bare = bare.clone();
        Self { bare, rules, grid }
    }

    fn compare(&self, random: &mut Random, percents: &[usize], tally: &mut Tally) {
        let (layout, mut boards) = (with_rules(&self.bare, &self.rules), Vec::new());
        let tests = Vec::from_iter(self.rules.iter().flat_map(|rule| rule.tests(&self.bare)));
        for &percent in percents {
            let mut givens = random.part_of(&self.grid, percent);
            // A stray digit gives a rule that can have no slip something to refuse.
            if random.below(6) == 0 {
                givens[random.below(self.grid.len())] = random.digit(&self.bare);
            }
            let plain = Board::new(self.bare.clone(), givens.clone()).unwrap();
            let Some(expected) = reference::solutions_passing(&plain, &tests, LIMIT) else {
                continue;
            };
            let Ok(layout) = &layout else {
                assert!(expected.is_empty(), "{layout:?}, but {expected:?}");
                continue;
            };
            let board = Board::new(layout.clone(), givens).unwrap();
            if layout.size() <= 9 {
                check(&board, &expected);
            } else {
                let count = solve::count(&board, Some(LIMIT as u64), Stop::NEVER);
                assert_eq!(count, Ok(expected.len() as u64), "{board:?}");
            }
            if let Some(found) = check_general_search(&board, &expected) {
                assert!(tests.iter().all(|test| test.allows(&found)), "{board:?}");
            }
            let without = solve::count(&plain, Some(LIMIT as u64), Stop::NEVER).unwrap();
            tally.narrowed += usize::from(without > expected.len() as u64);
            tally.by_count[expected.len().min(2)] += 1;
            boards.push((board, expected));
        }
        if let Some(layout) = layout.ok().filter(|layout| layout.size() <= 9) {
            check_back_ends(&layout, &boards);
        }
    }
}

impl Tally {
    fn is_varied(&self, least: usize) -> bool {
        self.by_count.iter().all(|&it| it >= least) && self.narrowed >= 2 * least
    }
}

/// Each with the shares of givens at which the backtracker has a chance.
fn small_layouts(random: &mut Random) -> [(Layout, [usize; 3]); 8] {
    let windoku = LayoutSpec {
        windows: true,
        ..LayoutSpec::boxes(3, 3)
    };
    [
        (boxes(2, 2), [0, 15, 35]),
        (boxes(2, 3), [10, 25, 40]),
        (random.jigsaw(2, 3), [10, 25, 40]),
        (boxes(4, 2), [30, 38, 50]),
        (Layout::CLASSIC, [30, 38, 50]),
        (diagonal(3, 3), [25, 33, 45]),
        (random.jigsaw(3, 3), [30, 38, 50]),
        (Layout::new(windoku).unwrap(), [25, 33, 45]),
    ]
}

fn mixture(random: &mut Random, bare: &Layout) -> Puzzle {
    let count = 2 + random.below(2 * bare.size());
    let mut kinds = Vec::from_iter((0..count).map(|_| &KINDS[random.below(KINDS.len())]));
    // Few grids suit two of these, and a large one is slow to find for any.
    let mut room = usize::from(bare.size() <= 9);
    kinds.retain(|kind| !shapes_the_grid(kind) || std::mem::take(&mut room) > 0);
    let mut puzzle = Puzzle::new(random, bare, &kinds);
    if random.below(2) == 0 {
        puzzle.bare = with_cages(random, bare, &puzzle.grid);
    }
    puzzle
}

#[test]
fn each_type_alone_agrees_with_the_backtracker() {
    let mut random = Random::new(19);
    let layouts = small_layouts(&mut random);
    for kind in KINDS {
        let mut tally = Tally::default();
        for (bare, percents) in &layouts {
            for count in [1, 1, 2, 3, 5, 8] {
                let count = if shape_of(kind) == Shape::Global {
                    count.min(2)
                } else {
                    count
                };
                Puzzle::new(&mut random, bare, &vec![kind; count]).compare(
                    &mut random,
                    percents,
                    &mut tally,
                );
            }
        }
        assert!(tally.is_varied(5), "{tally:?} for {}", kind.id);
    }
}

#[test]
fn mixtures_with_cages_agree_with_the_backtracker() {
    let mut random = Random::new(20);
    for (bare, percents) in &small_layouts(&mut random) {
        let mut tally = Tally::default();
        for _ in 0..80 {
            mixture(&mut random, bare).compare(
                &mut random,
                &percents.map(|it| it * 2 / 3),
                &mut tally,
            );
        }
        assert!(tally.is_varied(5), "{tally:?} for {bare:?}");
    }
}

#[test]
fn mixtures_on_large_grids_agree_with_the_backtracker() {
    let (mut random, mut tally) = (Random::new(21), Tally::default());
    for bare in [boxes(2, 5), boxes(3, 4), boxes(4, 4)] {
        for _ in 0..20 {
            mixture(&mut random, &bare).compare(&mut random, &[45, 55], &mut tally);
        }
    }
    assert!(tally.is_varied(5), "{tally:?}");
}

/// A pill of three cells needs a shaft of twenty or so, which no random walk gives.
#[test]
fn pills_agree_with_the_backtracker() {
    let (mut random, arrow) = (Random::new(22), Kind::named("arrow").unwrap());
    for length in [2, 3] {
        let mut tally = Tally::default();
        while tally.by_count.iter().sum::<usize>() < 60 {
            let (bare, grid) = (Layout::CLASSIC, random.grid(&Layout::CLASSIC));
            let first = random.below(9 - length);
            let with_shaft = |end| Stated {
                others: Vec::from_iter(first..first + length),
                cells: Vec::from_iter(first + length..end),
                ..Stated::blank(arrow)
            };
            let mut rules = (first + length + 1..50).map(with_shaft);
            if let Some(mut rule) = rules.find(|rule| rule.holds(&bare, &grid)) {
                if random.below(3) == 0 {
                    rule = with_slip(&mut random, rule, 9);
                }
                let rules = vec![rule];
                Puzzle { bare, rules, grid }.compare(&mut random, &[33, 40, 55], &mut tally);
            }
        }
        assert!(tally.is_varied(3), "{tally:?} for {length} cells");
    }
}
