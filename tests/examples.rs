//! The example position of each technique, and the search that makes them:
//!
//! ```sh
//! cargo test --release --test examples -- --ignored
//! ```

use std::fmt::Write;

use sudoku_hint::generate::{Genre, Options, Request, example};
use sudoku_hint::grid::{Board, Candidates, Cell, Layout, Mark, NARROW};
use sudoku_hint::logic::hint::{apply_easiest, walkthrough};
use sudoku_hint::logic::{Family, Step, Technique, TechniqueSet};
use sudoku_hint::symmetry::Random;
use sudoku_hint::{Stop, notation, solve};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/generate/examples.txt");
const STARTS: usize = 4;
const CHANGES: usize = 400;

fn steps(technique: Technique, board: &Board, limit: usize) -> Vec<Step> {
    technique
        .steps(&Candidates::<NARROW>::new(board), limit, Stop::NEVER)
        .unwrap()
}

fn easier(technique: Technique) -> TechniqueSet {
    TechniqueSet::default()
        .iter()
        .filter(|&easier| easier.rank() < technique.rank())
        .collect()
}

/// A technique of rules also has steps that are much harder than its easiest.
fn easier_step(easier: Technique, than: Technique, board: &Board) -> Option<Step> {
    match easier.family() {
        Family::Cages | Family::Rules => steps(easier, board, usize::MAX)
            .into_iter()
            .find(|step| step.difficulty < than.difficulty()),
        _ => steps(easier, board, 1).pop(),
    }
}

fn easier_that_apply(technique: Technique, board: &Board) -> usize {
    let applies = |&easier: &Technique| easier_step(easier, technique, board).is_some();
    easier(technique).iter().filter(applies).count()
}

#[test]
fn every_example_shows_its_technique_in_a_sound_position() {
    for &technique in Technique::ALL {
        let board = example(technique);
        let solution = solve::unique(&board.puzzle(), Stop::NEVER).unwrap();
        let is_true = |mark: &Mark| solution[mark.cell.index()] == mark.digit;
        for cell in board.layout().cells() {
            let digit = solution[cell.index()];
            assert!(
                board.digit(cell) == digit || board.candidates(cell).contains(digit),
                "{technique:?}"
            );
        }
        let found = steps(technique, &board, 1);
        assert_eq!(found.len(), 1, "{technique:?}");
        assert!(
            found[0].placements.iter().all(is_true) && !found[0].eliminations.iter().any(is_true)
        );
    }
}

#[test]
fn nothing_easier_applies_in_the_examples_of_the_ladder() {
    for technique in TechniqueSet::default().iter() {
        assert_eq!(
            easier_that_apply(technique, &example(technique)),
            0,
            "{technique:?}"
        );
    }
}

/// Makes the examples that the file lacks or that fail a test above. Delete a line to have it made again.
#[test]
#[ignore = "rewrites the file of examples, which takes minutes"]
fn regenerate() {
    let old = std::fs::read_to_string(FILE).unwrap();
    let mut text = String::new();
    for &technique in Technique::ALL {
        let is_good = |board: Board| {
            !steps(technique, &board, 1).is_empty()
                && (!technique.is_in_ladder() || easier_that_apply(technique, &board) == 0)
        };
        let line = old
            .lines()
            .find(|line| line.split(' ').next() == Some(technique.id()));
        let kept = line
            .filter(|_| is_good(example(technique)))
            .map(String::from);
        let line = kept.unwrap_or_else(|| record(technique, &plainest(technique)));
        eprintln!("{line}");
        writeln!(text, "{line}").unwrap();
    }
    std::fs::write(FILE, text).unwrap();
}

fn record(technique: Technique, board: &Board) -> String {
    let line = |digits: &[u8]| digits.iter().map(u8::to_string).collect::<String>();
    let marks = struck_marks(board).into_iter().map(|Mark { cell, digit }| {
        let (row, column) = board.layout().position(cell);
        format!(" {}{}{digit}", row + 1, column + 1)
    });
    format!(
        "{} {} {}{}",
        technique.id(),
        notation::to_whole_line(&board.puzzle()),
        line(&board.entries()),
        marks.collect::<String>()
    )
}

/// Those that the digits on the board do not account for.
fn struck_marks(board: &Board) -> Vec<Mark> {
    let plain = Candidates::<NARROW>::from_givens(board.layout(), board.digits());
    let marks = plain.marks(plain.open(), board.layout().digits());
    marks
        .filter(|mark| board.struck(mark.cell).contains(mark.digit))
        .collect()
}

fn plainest(technique: Technique) -> Board {
    if technique.family().reads_rules() {
        return plainest_with_rules(technique);
    }
    // Rare techniques need practice puzzles. Those outside the ladder turn up beside easier ones.
    let request = Request::new(Options {
        technique: technique.is_in_ladder().then_some(technique),
        ..Options::default()
    });
    let (request, seed) = (
        request.unwrap(),
        technique.id().bytes().map(u64::from).sum(),
    );
    let starts = (0..).filter_map(|index| {
        let puzzle = request.nth(seed, index, Stop::NEVER).unwrap();
        let ceilings = [
            technique,
            Technique::TwoStrongLinks,
            Technique::NakedPair,
            Technique::Pointing,
        ];
        let stalls = ceilings
            .into_iter()
            .map(|ceiling| stalled(&puzzle, easier(ceiling.min(technique))));
        // An avoidable rectangle needs digits that a player entered ahead of the logic.
        let ahead = (technique == Technique::AvoidableRectangle)
            .then(|| with_lucky_entries(&puzzle, &mut Random::new(&[seed, index])));
        stalls
            .chain(ahead)
            .find(|board| !steps(technique, board, 1).is_empty())
    });
    let random = &mut Random::new(&[seed]);
    let count = if technique.is_in_ladder() {
        STARTS
    } else {
        3 * STARTS
    };
    starts
        .take(count)
        .map(|board| simplified(technique, board, random))
        .min_by_key(|(cost, _)| *cost)
        .unwrap()
        .1
}

/// The best of the positions that the hints of some puzzles with rules pass through, and those where easier steps run out.
fn plainest_with_rules(technique: Technique) -> Board {
    let genre = match technique {
        Technique::ClueLimits => Genre::Thermo,
        Technique::RulePointing | Technique::LinkedClues => Genre::Kropki,
        _ if technique.family() == Family::Rules => Genre::Arrow,
        _ => Genre::Killer,
    };
    let options = Options {
        genre: Some(genre),
        technique: (technique.difficulty() >= Technique::RuleOf45.difficulty())
            .then_some(technique),
        ..Options::default()
    };
    let (request, mut positions) = (Request::new(options).unwrap(), Vec::new());
    for index in 0..10 * STARTS as u64 {
        let mut board = request.nth(0, index, Stop::NEVER).unwrap();
        let way = walkthrough(&board, &TechniqueSet::default().into(), Stop::NEVER);
        let mut stalled = board.clone();
        for step in way.unwrap().steps {
            if step.technique == technique {
                positions.push(board.clone());
            }
            take(&step, &mut board);
        }
        while let Some(step) = easier(technique)
            .iter()
            .find_map(|easier| easier_step(easier, technique, &stalled))
        {
            take(&step, &mut stalled);
        }
        positions.push(stalled);
    }
    let priced = positions
        .into_iter()
        .filter_map(|board| Some((cost(technique, &board, usize::MAX)?, board)));
    priced.min_by_key(|(cost, _)| *cost).unwrap().1
}

fn take(step: &Step, board: &mut Board) {
    for &mark in &step.placements {
        board.place(mark).unwrap();
    }
    for &mark in &step.eliminations {
        board.eliminate(mark).unwrap();
    }
}

fn with_lucky_entries(puzzle: &Board, random: &mut Random) -> Board {
    let solution = solve::unique(puzzle, Stop::NEVER).unwrap();
    let entries: Vec<_> = solution
        .iter()
        .map(|&digit| if random.below(3) == 0 { digit } else { 0 })
        .collect();
    puzzle.clone().with_entries(&entries).unwrap()
}

/// The position where these techniques get stuck.
fn stalled(board: &Board, techniques: TechniqueSet) -> Board {
    let mut grid = Candidates::<NARROW>::new(board);
    apply_easiest(&mut grid, &techniques, Stop::NEVER).unwrap();
    let notes: Vec<_> = Layout::CLASSIC.cells().map(|cell| grid.at(cell)).collect();
    board
        .puzzle()
        .with_entries(grid.filled())
        .unwrap()
        .with_notes(&notes)
        .unwrap()
}

/// Enters true digits, erases entries and restores marks at random, keeping each change that does no harm.
fn simplified(technique: Technique, mut board: Board, random: &mut Random) -> (usize, Board) {
    let solution = solve::unique(&board, Stop::NEVER).unwrap();
    let mut lowest = cost(technique, &board, usize::MAX).unwrap();
    for _ in 0..CHANGES {
        let (mut changed, cell, struck) = (
            board.clone(),
            Cell::new(random.below(81)),
            struck_marks(&board),
        );
        if !struck.is_empty() && random.below(3) == 0 {
            changed.restore(random.pick(&struck)).unwrap();
        } else if board.entry(cell) != 0 {
            changed.erase(cell).unwrap();
        } else if board.digit(cell) == 0 {
            changed
                .place(Mark::new(cell, solution[cell.index()]))
                .unwrap();
            changed = stalled(
                &changed,
                easier(
                    random
                        .pick(&[Technique::Pointing, technique])
                        .min(technique),
                ),
            );
        } else {
            continue;
        }
        if let Some(cost) = cost(technique, &changed, lowest) {
            (lowest, board) = (cost, changed);
        }
    }
    (lowest, board)
}

/// How poor an illustration this is. `None` if the technique has no step, or the cost is above `limit`.
fn cost(technique: Technique, board: &Board, limit: usize) -> Option<usize> {
    let marks: usize = board
        .layout()
        .cells()
        .map(|cell| board.candidates(cell).len())
        .sum();
    // A single is no lesson on a board with nothing else left.
    let clutter = if technique <= Technique::NakedSingle || board.layout().has_rules() {
        marks.abs_diff(120)
    } else {
        marks
    };
    let cost =
        10_000 * easier_that_apply(technique, board) + 8 * struck_marks(board).len() + clutter;
    let found = (cost <= limit).then(|| steps(technique, board, 4))?;
    let step = found.first()?;
    let pattern = &step.pattern;
    let cells: usize = pattern.parts.iter().map(|part| part.cells.len()).sum();
    let inferences = pattern.proof.as_ref().map_or(0, |proof| proof.length());
    let size = cells + pattern.links.len() + inferences;
    Some(cost + 12 * size + 15 * found.len() + 4 * step.eliminations.len().abs_diff(2))
        .filter(|&cost| cost <= limit)
}
