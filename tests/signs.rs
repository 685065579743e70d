//! Every kind in the table has a sign of its own, even in grey, and a sentence in each language.

use std::collections::HashMap;

use sudoku_hint::explain::picture::{self, Picture};
use sudoku_hint::explain::words::{self, Language};
use sudoku_hint::grid::{Board, Cell, Constraint, KINDS, Kind, Layout, Rule};

/// Cells of every shape that a kind may ask for: a bent line, a pair, a square, a diagonal and a row.
const SHAPES: [&[usize]; 6] = [
    &[30, 31, 32, 41],
    &[30, 31],
    &[30, 31, 39, 40],
    &[2, 10, 18],
    &[20, 30, 40],
    &[0, 1, 2, 3, 4, 5, 6, 7, 8],
];

/// The first rule of this kind that the grid accepts.
fn example(kind: &'static Kind) -> Board {
    let cells = |places: &[usize]| Vec::from_iter(places.iter().map(|&it| Cell::new(it)));
    let has = |field| kind.fields().contains(&field);
    let first = SHAPES.iter().find_map(|shape| {
        let mut rule = Constraint::new(kind.id, cells(if has("cells") { shape } else { &[] }));
        if let Some((_, None)) = kind.number {
            rule.number = 10;
        }
        if has("circle") {
            rule.others = cells(&[29]);
        } else if has("other") {
            rule.others = cells(&[60, 61, 62, 71]);
        } else if has("digits") {
            rule.digits = vec![1, 2];
        }
        let layout = Layout::CLASSIC.with_rules(vec![Rule::Other(rule)]).ok()?;
        Board::new(layout, vec![0; 81]).ok()
    });
    first.unwrap_or_else(|| panic!("no shape here suits {}", kind.id))
}

/// The drawing without its words, and without its colours but for black and white.
fn in_grey(svg: &str) -> String {
    let (_, drawing) = svg.split_once("</desc>").expect("it has a description");
    let parts = drawing.split('"').filter(|part| !part.starts_with('#'));
    parts.collect()
}

#[test]
fn each_kind_has_a_sign_of_its_own_without_colour() {
    let on_grid = |board: &Board| in_grey(&Picture::board(board).in_play().svg());
    let bare = on_grid(&Board::new(Layout::CLASSIC, vec![0; 81]).unwrap());
    let mut seen = HashMap::new();
    for kind in KINDS {
        let board = example(kind);
        let [(sample, _)] = &picture::rules(&board, Language::default())[..] else {
            panic!("{} has one sentence", kind.id);
        };
        assert!(sample.contains("<path"), "{} has no sign", kind.id);
        assert_eq!(seen.insert(in_grey(sample), kind.id), None, "{}", kind.id);
        if kind.fields().contains(&"cells") {
            let drawn = on_grid(&board);
            assert!(drawn != bare && !drawn.contains("NaN"), "{}", kind.id);
            assert_eq!(seen.insert(drawn, kind.id), None, "{}", kind.id);
        }
    }
}

#[test]
fn each_kind_has_a_sentence_of_its_own_in_each_language() {
    let mut seen = HashMap::new();
    for (kind, language) in KINDS
        .iter()
        .flat_map(|kind| Language::all().map(move |it| (kind, it)))
    {
        let board = example(kind);
        let sentence = words::statements(&board, language).remove(0).sentence;
        assert!(!sentence.contains(['{', '}']), "{sentence}");
        if let Some((_, Some(usual))) = kind.number {
            let has_number = sentence.contains(&usual.to_string()) || sentence.contains("twice");
            assert!(has_number, "{sentence}");
        }
        assert_eq!(seen.insert(sentence, kind.id), None, "{}", kind.id);
        let clues = words::clues(&board, language);
        assert_eq!(clues.is_empty(), !kind.fields().contains(&"cells"));
        assert!(clues.iter().all(|(_, words)| !words.contains('{')));
    }
}
