//! Random cages, overlapping and sumless ones among them, against the backtracker.

use sudoku_hint::Stop;
use sudoku_hint::grid::{Board, Cage, Cell, Digit, Direction, Layout, Rule};
use sudoku_hint::solve::{self, Search};

use crate::boards::{Random, boxes, diagonal, is_solution};
use crate::layouts::{LIMIT, check, check_back_ends};
use crate::reference;

/// A few cells near each other whose digits in the grid differ. They need not touch.
fn cage(random: &mut Random, size: usize, grid: &[Digit], taken: &[Cell]) -> Option<Cage> {
    let (mut cells, mut at) = (Vec::<Cell>::new(), random.below(grid.len()));
    let longest = if random.below(6) == 0 { 2 * size } else { 4 };
    for _ in 0..=random.below(longest) + random.below(2) {
        let (cell, is_new) = (Cell::new(at), |it: &Cell| grid[it.index()] != grid[at]);
        if cells.iter().all(is_new) && !taken.contains(&cell) {
            cells.push(cell);
        }
        at = (at + [1, size, grid.len() - 1, size + 1][random.below(4)]) % grid.len();
    }
    let sum = cells.iter().map(|it| i32::from(grid[it.index()])).sum();
    let sum = (random.below(8) != 0).then_some(sum);
    (!cells.is_empty()).then_some(Cage { cells, sum })
}

/// In half of them no cages overlap, so that the rule of 45 has much to say. A quarter have one wrong sum.
pub fn with_cages(random: &mut Random, layout: &Layout, grid: &[Digit]) -> Layout {
    let (may_overlap, mut cages, mut taken) = (random.below(2) == 0, Vec::new(), Vec::new());
    for _ in 0..=random.below(grid.len()) / if may_overlap { 3 } else { 1 } {
        cages.extend(cage(random, layout.size(), grid, &taken));
        if let Some(cage) = cages.last().filter(|_| !may_overlap) {
            taken.extend(&cage.cells);
        }
    }
    let Cage { cells, sum } = &mut cages[0];
    if random.below(4) == 0 {
        let totals = Cage::totals(cells.len(), layout.size());
        *sum = sum.map(|sum| sum + 1).filter(|sum| totals.contains(sum));
    }
    let rules = layout.rules().iter().cloned();
    let rules = rules.chain(cages.into_iter().map(Rule::Cage));
    layout.with_rules(rules.collect()).unwrap()
}

/// Returns the solution that it finds.
pub fn check_general_search(board: &Board, expected: &[Vec<Digit>]) -> Option<Vec<Digit>> {
    let layout = board.layout();
    let options = |cell| match board.digit(cell) {
        0 => layout.digits(),
        digit => [digit].into_iter().collect(),
    };
    let options = Vec::from_iter(layout.cells().map(options));
    match solve::find_within(layout, &options, u64::MAX, Stop::NEVER).unwrap() {
        Search::Found(found) => {
            assert!(
                expected.len() == LIMIT || expected.contains(&found),
                "{board:?}"
            );
            assert!(is_solution(board, &found), "{board:?}");
            Some(found)
        }
        other => {
            assert_eq!(
                (other, expected.len()),
                (Search::Impossible, 0),
                "{board:?}"
            );
            None
        }
    }
}

#[test]
fn every_solver_agrees_with_the_backtracker() {
    let mut random = Random::new(17);
    let rising = vec![Rule::Diagonal(Direction::Up)];
    let layouts = [
        boxes(2, 2),
        boxes(2, 3),
        random.jigsaw(2, 3),
        boxes(2, 4),
        Layout::CLASSIC,
        diagonal(3, 3),
        Layout::CLASSIC.with_rules(rising).unwrap(),
    ];
    for bare in &layouts {
        let mut kinds = [0; 3];
        for _ in 0..60 {
            let grid = random.grid(bare);
            let (layout, mut boards) = (with_cages(&mut random, bare, &grid), Vec::new());
            for percent in [0, 10, 25, 45] {
                let board = Board::new(layout.clone(), random.part_of(&grid, percent)).unwrap();
                if let Some(expected) = reference::solutions(&board, LIMIT) {
                    check(&board, &expected);
                    check_general_search(&board, &expected);
                    kinds[expected.len().min(2)] += 1;
                    boards.push((board, expected));
                }
            }
            check_back_ends(&layout, &boards);
        }
        assert!(kinds.iter().all(|&it| it >= 5), "{kinds:?} for {bare:?}");
    }
}

#[test]
fn large_grids_agree_with_the_backtracker() {
    let (mut random, mut kinds) = (Random::new(18), [0; 3]);
    for bare in [boxes(2, 5), boxes(3, 4), boxes(4, 4)] {
        for _ in 0..30 {
            let grid = random.grid(&bare);
            let layout = with_cages(&mut random, &bare, &grid);
            let board = Board::new(layout, random.part_of(&grid, 55)).unwrap();
            if let Some(expected) = reference::solutions(&board, LIMIT) {
                let count = solve::count(&board, Some(LIMIT as u64), Stop::NEVER);
                assert_eq!(count, Ok(expected.len() as u64), "{board:?}");
                check_general_search(&board, &expected);
                kinds[expected.len().min(2)] += 1;
            }
        }
    }
    assert!(kinds.iter().all(|&it| it >= 5), "{kinds:?}");
}
