//! Cages as a person types them, in a map of letters or as a list, and all on one line. Other rules are among the items.
//!
//! ```text
//!   aabb        a=3 b=7        3=r1c1+r1c2        killer4x4:3=r1c1+r1c2/7=r1c3+r1c4/r4c4:2
//!   ccdd        c=? d=4        ?=r2c1+r2c2
//! ```

use std::collections::BTreeMap;

use serde_json::Value;

use super::characters::quoted;
use super::constraints;
use crate::error::{Error, Result};
use crate::grid::{Board, Cage, Cell, CellSpec, Direction, Layout, Rule, RuleSpec};

/// For a puzzle with only cages and diagonals, and for one with other rules.
pub const LINE_STARTS: [&str; 2] = ["killer", "variant"];
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const NO_CAGE: char = '.';
const ITEMS_IN_A_LINE: usize = 10;

pub enum Item {
    /// The sum of the cage that has this letter in the map.
    Sum(char, Option<i64>),
    Rule(RuleSpec),
    /// A rule in its plain form, not yet checked.
    Other(Value),
}

impl Item {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(plain) = constraints::parse(text) {
            return Some(Self::Other(plain));
        }
        let (left, right) = text.split_once(['=', ':'])?;
        let sum = |text: &str| match text {
            "?" => Some(None),
            _ if text.bytes().all(|byte| byte.is_ascii_digit()) => text.parse().ok().map(Some),
            _ => None,
        };
        let direction = |direction| Some(Self::Rule(RuleSpec::Diagonal { direction }));
        match (left, right, left.parse::<char>()) {
            ("diagonal", "down", _) => direction(Direction::Down),
            ("diagonal", "up", _) => direction(Direction::Up),
            (_, _, Ok(letter)) if letter.is_alphabetic() => Some(Self::Sum(letter, sum(right)?)),
            _ => {
                let cells =
                    Vec::from_iter(right.split('+').map(|name| CellSpec::Name(name.into())));
                let sum = sum(left).filter(|_| cells.iter().any(|it| it.position().is_some()))?;
                Some(Self::Rule(RuleSpec::Cage { cells, sum }))
            }
        }
    }
}

/// The line's items as they are written, with their signs drawn tight.
fn words(line: &str) -> Vec<String> {
    let mut line = Vec::from_iter(
        line.split([' ', '\t', ',', ';'])
            .filter(|it| !it.is_empty()),
    )
    .join(" ");
    for sign in ["=", ":", "+"] {
        line = line
            .replace(&format!(" {sign}"), sign)
            .replace(&format!("{sign} "), sign);
    }
    line.split(' ').map(String::from).collect()
}

/// Whether it is meant as items: it starts with one, and most of it is such. Alone, `A:1` could be part of a title.
pub fn is_items(line: &str) -> bool {
    if !line.contains(['=', ':']) && !constraints::may_be_bare(line) {
        return false;
    }
    let words = words(line);
    if constraints::starts_line(&words) {
        return true;
    }
    let count = words.iter().filter_map(|word| Item::parse(word)).count();
    Item::parse(&words[0]).is_some() && 2 * count > words.len() && (count > 1 || line.contains('='))
}

pub fn items(line: &str) -> Result<Vec<Item>> {
    words(line).iter().map(|word| item(word)).collect()
}

pub fn item(word: &str) -> Result<Item> {
    Item::parse(word).ok_or_else(|| {
        let forms = "write a=12 for a letter of the map, 12=r1c1+r1c2, or thermo=r1c1+r1c2";
        Error::Parse(format!(
            "{} is not a cage's sum or a rule: {forms}",
            quoted(word)
        ))
    })
}

/// The letters of a row of the map, if the line has nothing else.
pub fn map_row(line: &str) -> Option<Vec<char>> {
    let letters = Vec::from_iter(line.chars().filter(|sign| !" \t|,;".contains(*sign)));
    let is_label = |&label: &char| label.is_alphabetic() || label == NO_CAGE;
    (!letters.is_empty() && letters.iter().all(is_label)).then_some(letters)
}

/// `map` has a letter for each cell, or none at all.
pub fn rules(layout: &Layout, map: &[char], items: Vec<Item>) -> Result<Vec<Rule>> {
    let mut unsummed = BTreeMap::<char, Vec<Cell>>::new();
    for (cell, &letter) in layout.cells().zip(map).filter(|(_, it)| **it != NO_CAGE) {
        unsummed.entry(letter).or_default().push(cell);
    }
    let mut rule = |(number, item)| match item {
        Item::Rule(spec) => spec.build(layout),
        Item::Other(plain) => Rule::from_json(&plain, number, layout),
        Item::Sum(letter, sum) => {
            let cells = unsummed.remove(&letter).ok_or_else(|| {
                Error::Parse(match map.contains(&letter) {
                    true => format!("{letter} has two sums: give each cage a letter of its own, capitals included"),
                    false => format!("{letter} has a sum, but no cell in a map of letters just above the sums"),
                })
            })?;
            let sum = sum.map(|sum| i32::try_from(sum).unwrap_or(i32::MAX));
            Ok(Rule::Cage(Cage { cells, sum }))
        }
    };
    let rules = (1..).zip(items).map(&mut rule).collect::<Result<_>>()?;
    match unsummed.first_key_value() {
        None => Ok(rules),
        Some((letter, cells)) => Err(Error::Parse(format!(
            "the cage {letter} at {} has no sum: add one such as {letter}=12, or {letter}=? if it has none",
            layout.cell_name(cells[0])
        ))),
    }
}

fn sum_text(cage: &Cage) -> String {
    cage.sum.map_or("?".into(), |sum| sum.to_string())
}

fn listed(rule: &Rule, layout: &Layout) -> String {
    match rule {
        Rule::Diagonal(Direction::Down) => "diagonal=down".into(),
        Rule::Diagonal(Direction::Up) => "diagonal=up".into(),
        Rule::Other(constraint) => constraints::to_item(constraint, layout),
        Rule::Cage(cage) => {
            let cells = Vec::from_iter(cage.cells.iter().map(|&cell| layout.cell_name(cell)));
            format!("{}={}", sum_text(cage), cells.join("+"))
        }
    }
}

/// The rules and the position's digits on one line.
pub fn to_line(board: &Board) -> String {
    let layout = board.layout();
    let filled = layout.cells().filter(|&cell| board.digit(cell) != 0);
    let digits = filled.map(|cell| format!("{}:{}", layout.cell_name(cell), board.digit(cell)));
    let items = layout
        .rules()
        .iter()
        .map(|rule| listed(rule, layout))
        .chain(digits);
    format!(
        "{}{1}x{1}:{2}",
        LINE_STARTS[usize::from(layout.has_constraints())],
        layout.size(),
        Vec::from_iter(items).join("/")
    )
}

/// A map, and then the sums. Cages that overlap, or come after the last letter, are listed.
pub fn to_lines(layout: &Layout) -> String {
    let (mut map, mut letters) = (vec![NO_CAGE; layout.cell_count()], LETTERS.chars());
    let (mut sums, mut others) = (Vec::new(), Vec::new());
    for rule in layout.rules() {
        let is_free = |cage: &&Cage| cage.cells.iter().all(|cell| map[cell.index()] == NO_CAGE);
        match rule
            .cage()
            .filter(is_free)
            .and_then(|cage| Some((cage, letters.next()?)))
        {
            Some((cage, letter)) => {
                cage.cells
                    .iter()
                    .for_each(|cell| map[cell.index()] = letter);
                sums.push(format!("{letter}={}", sum_text(cage)));
            }
            None => others.push(listed(rule, layout)),
        }
    }
    let spaced = |row: &[char]| Vec::from_iter(row.iter().map(char::to_string)).join(" ");
    let rows = map
        .chunks(layout.size())
        .map(spaced)
        .filter(|_| !sums.is_empty());
    let sums = sums.chunks(ITEMS_IN_A_LINE).map(|line| line.join(" "));
    Vec::from_iter(rows.chain(sums).chain(others)).join("\n")
}
