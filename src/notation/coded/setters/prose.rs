//! What a setter's English plainly names. It can show that a rule was missed, but never that none was.

use crate::grid::{Layout, Rule, Shape, UnitKind};
use crate::notation::characters::quoted;

/// Each has the starts of its phrases, and the types of which one would account for it.
type Topic = (&'static [&'static str], &'static [&'static str]);

const TOPICS: &[Topic] = &[
    (&["thermo"], &["thermo", "slow_thermo"]),
    (&["slow thermo"], &["slow_thermo"]),
    (
        &["arrow"],
        &[
            "arrow",
            "double_arrow",
            "little_killer",
            "greater_than",
            "sandwich",
            "x_sum",
        ],
    ),
    (&["double arrow"], &["double_arrow"]),
    (&["cage"], &["cage", "sum", "clone"]),
    (&["little killer"], &["little_killer"]),
    (&["knight", "antiknight"], &["anti_knight"]),
    (
        &["king s move", "kings move", "anti king", "antiking"],
        &["anti_king"],
    ),
    (&["disjoint"], &["disjoint_groups"]),
    (
        &[
            "main diagonal",
            "marked diagonal",
            "both diagonals",
            "long diagonal",
        ],
        &["diagonal", "little_killer", "cage"],
    ),
    (&["windoku", "extra region"], &["cage"]),
    (
        &["kropki", "white dot", "black dot"],
        &["difference", "ratio", "no_difference", "no_ratio"],
    ),
    (
        &["nonconsecutive", "non consecutive"],
        &["no_difference", "whisper"],
    ),
    (&["xv ", "by a v ", "by an x "], &["xv", "no_sum"]),
    (
        &["inequalit", "greater than sign", "fortress"],
        &["greater_than"],
    ),
    (&["renban"], &["renban"]),
    (&["whisper"], &["whisper"]),
    (&["palindrom"], &["palindrome"]),
    (&["between line"], &["between"]),
    (&["lockout"], &["lockout"]),
    (&["region sum", "equal sum"], &["region_sum", "zipper"]),
    (&["zipper"], &["zipper"]),
    (&["entropic", "entropy"], &["entropic"]),
    (&["modular"], &["modular"]),
    (&["quadruple"], &["quadruple"]),
    (&["sandwich"], &["sandwich"]),
    (&["x sums ", "x sum clue"], &["x_sum"]),
    (&["clone"], &["clone"]),
    (&["index"], &["column_index", "row_index"]),
    (&["mod ", "modulo", "remainder"], &["modular"]),
    (
        &[
            "skyscraper",
            "nabner",
            "fog ",
            "global entropy",
            "magic square",
            "look and say",
            "counting circle",
            "numbered room",
            "doubler",
            "parity line",
            "xvxv",
            "yin yang",
            "schrodinger",
            "schrödinger",
            "snake",
            "digit sum",
            "product",
        ],
        &[],
    ),
];

/// These are too common to mean a rule, unless the link has a drawing that no rule explains.
const SHAPES: &[Topic] = &[
    (&["line ", "lines "], &["line", "arrow", "diagonal"]),
    (
        &["dot"],
        &["difference", "ratio", "no_difference", "no_ratio"],
    ),
    (
        &["circle"],
        &[
            "arrow",
            "odd",
            "between",
            "quadruple",
            "thermo",
            "double_arrow",
            "difference",
            "ratio",
            "x_sum",
        ],
    ),
    (
        &["outside the grid"],
        &["little_killer", "sandwich", "x_sum"],
    ),
];

/// It counts only in a sentence with no denial.
const ALL_GIVEN: Topic = (
    &["all dots are given", "all possible", "negative constraint"],
    &["no_difference", "no_ratio", "no_sum"],
);
const DENIALS: [&str; 6] = ["no ", "not ", "without ", "t ", "necessarily ", "may "];
const REPEATS: [&str; 4] = [
    "may repeat in a cage",
    "may repeat within a cage",
    "can repeat in cage",
    "may repeat in cage",
];
const COLOURS: [&str; 13] = [
    "colo",
    "shad",
    "highlight",
    "grey cell",
    "gray cell",
    "red cell",
    "green cell",
    "blue cell",
    "yellow cell",
    "orange cell",
    "purple cell",
    "grey region",
    "gray region",
];

/// The words, quoted, that name a rule which the layout lacks.
pub fn unread(prose: &str, layout: &Layout, has_drawing: bool) -> Vec<String> {
    const MOST: usize = 4;
    let named = |text: &str, &(phrases, ids): &Topic| {
        found(text, phrases).filter(|_| !ids.iter().any(|id| has_type(layout, id)))
    };
    let text = words(prose);
    let topics = TOPICS.iter().chain(SHAPES.iter().filter(|_| has_drawing));
    let mut unread = Vec::from_iter(topics.filter_map(|topic| named(&text, topic)));
    let sentences = prose.split(['.', '\n']).map(words);
    let mut claims = sentences.filter(|sentence| found(sentence, &DENIALS).is_none());
    unread.extend(claims.find_map(|sentence| named(&sentence, &ALL_GIVEN)));
    unread.extend(found(&text, &REPEATS).filter(|_| has_type(layout, "cage")));
    unread.truncate(MOST);
    unread
}

/// Whether it speaks of this type of rule.
pub fn names(prose: &str, id: &str) -> bool {
    let text = words(prose);
    let mut topics = TOPICS.iter().filter(|(_, ids)| ids.first() == Some(&id));
    topics.any(|(phrases, _)| found(&text, phrases).is_some())
}

pub fn speaks_of_colours(prose: &str) -> bool {
    found(&words(prose), &COLOURS).is_some()
}

/// In lower case, with one space around each.
fn words(prose: &str) -> String {
    let words = prose
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
}

/// The first phrase that starts a word, to the end of that word and quoted.
fn found(text: &str, phrases: &[&str]) -> Option<String> {
    phrases.iter().find_map(|phrase| {
        let rest = &text[text.find(&format!(" {phrase}"))? + 1..];
        let length = phrase.trim_end().len();
        Some(quoted(&rest[..length + rest[length..].find(' ')?]))
    })
}

/// `line` stands for every type that is drawn as one.
fn has_type(layout: &Layout, id: &str) -> bool {
    let is_line = |rule: &Rule| {
        rule.constraint()
            .is_some_and(|it| matches!(it.kind.cells, Shape::Path | Shape::Walk))
    };
    let has_unit = |kind| layout.units().any(|unit| layout.kind(unit) == kind);
    match id {
        "diagonal" => has_unit(UnitKind::Diagonal),
        "cage" if has_unit(UnitKind::Window) => true,
        "line" => layout.rules().iter().any(is_line),
        _ => layout.rules().iter().any(|rule| rule.id() == id),
    }
}
