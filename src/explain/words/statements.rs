//! The sentences that state a puzzle's rules, and its clues in words.

use minijinja::{Value, context};

use super::Language;
use super::speaker::Speaker;
use crate::grid::signs::Sign;
use crate::grid::{Board, Cell, Constraint, Digit, Rule};

/// Characters. A link could hold a book, which no page has room for.
const LONGEST_PROSE: usize = 4000;

pub struct Statement<'a> {
    pub subject: Subject<'a>,
    pub name: String,
    pub sentence: String,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Cage(Option<i32>),
    Diagonal,
    Window,
    Other(&'a Constraint),
}

/// Each sentence once. A grid that has only cages, diagonals or windows is well known, and has none.
pub fn statements(board: &Board, language: Language) -> Vec<Statement<'_>> {
    let layout = board.layout();
    if !layout.has_constraints() {
        return Vec::new();
    }
    let ruled = layout.rules().iter().filter_map(|rule| match rule {
        Rule::Cage(cage) => Some(Subject::Cage(cage.sum)),
        Rule::Diagonal(_) => None,
        Rule::Other(constraint) => Some(Subject::Other(constraint)),
    });
    let diagonal = layout.diagonals().contains(&true);
    let subjects = ruled
        .chain(diagonal.then_some(Subject::Diagonal))
        .chain(layout.spec().windows.then_some(Subject::Window));
    stated(board, subjects, language)
}

/// The same for some of its rules.
pub fn stated<'a>(
    board: &Board,
    subjects: impl Iterator<Item = Subject<'a>>,
    language: Language,
) -> Vec<Statement<'a>> {
    let mut statements: Vec<Statement> = Vec::new();
    for new in subjects.map(|subject| statement(board, subject, language)) {
        if statements.iter().all(|old| old.sentence != new.sentence) {
            statements.push(new);
        }
    }
    statements
}

fn statement<'a>(board: &Board, subject: Subject<'a>, language: Language) -> Statement<'a> {
    let (key, values) = match subject {
        Subject::Cage(Some(_)) => ("cage", context! {}),
        Subject::Cage(None) => ("open_cage", context! {}),
        Subject::Diagonal => ("diagonal", context! {}),
        Subject::Window => ("window", context! {}),
        Subject::Other(rule) => (
            rule.shown(board.layout()).name,
            values_of(rule, Speaker { board, language }),
        ),
    };
    let [name, rule] = ["name", "rule"]
        .map(|part| language.fill(&format!("statement.{key}.{part}"), values.clone()));
    let values = context! { name => name.as_str(), rule };
    Statement {
        subject,
        sentence: language.fill("statement.sentence", values),
        name,
    }
}

fn values_of(rule: &Constraint, speaker: Speaker) -> Value {
    let (layout, mut signs) = (speaker.board.layout(), Vec::new());
    if let Sign::Ban(operator) = rule.kind.sign {
        let spared = rule.spared(layout);
        let keys = spared
            .by
            .iter()
            .map(|it| format!("statement.{}.name", it.id));
        signs.extend(keys.map(|key| speaker.language.phrase(&key)));
        if !spared.unmarked.is_empty() {
            let label = format!("{operator}{}", rule.number);
            signs.push(speaker.say("statement.ring", context! { label }));
        }
    }
    context! {
        number => rule.number.to_string(),
        size => layout.size(),
        lowest => speaker.digit(1),
        highest => speaker.digit(layout.size() as Digit),
        is_pill => rule.others.len() > 1,
        signs => Value::from_iter(signs),
    }
}

/// The setter's instructions, fit to be shown: without control characters or blank lines, and not too long.
pub fn prose(board: &Board) -> Option<String> {
    let tidy = |line: &str| {
        let words = line.split(|it: char| it.is_control() || it == ' ');
        Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
    };
    let lines = board.instructions()?.lines().map(tidy);
    let mut prose = Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n");
    if let Some((end, _)) = prose.char_indices().nth(LONGEST_PROSE) {
        prose.replace_range(end.., "…");
    }
    Some(prose)
}

/// All that the signs on the grid show, for those who cannot see them: each clue's cells, and its words.
pub fn clues(board: &Board, language: Language) -> Vec<(Vec<Cell>, String)> {
    let (layout, speaker, mut clues) = (board.layout(), Speaker { board, language }, Vec::new());
    for rule in layout.rules().iter().filter_map(Rule::constraint) {
        let (shown, subject) = (rule.shown(layout), Subject::Other(rule));
        let mut name = statement(board, subject, language).name;
        let number = rule.unusual_number().map(|number| number.to_string());
        let digits = rule.digits.iter().map(|&it| board.symbols().name(it));
        let mut label = Vec::from_iter(digits.chain(number)).join(" ");
        let alone = |cells: &[Cell]| (cells.to_vec(), Vec::new());
        let parts = match shown.sign {
            Sign::Emblem(_) => Vec::new(),
            Sign::Ban(operator) => {
                let ring = context! { label => format!("{operator}{}", rule.number) };
                (name, label) = (speaker.say("statement.ring", ring), String::new());
                Vec::from_iter(rule.spared(layout).unmarked.iter().map(|it| alone(it)))
            }
            Sign::Cells(_) => Vec::from_iter(shown.cells.chunks(1).map(alone)),
            Sign::Lettered(_) => {
                let pairs = shown.cells.iter().zip(&rule.others);
                Vec::from_iter(pairs.map(|(&cell, &other)| (vec![other], vec![cell])))
            }
            _ => vec![(shown.cells, rule.others.clone())],
        };
        for (cells, others) in parts {
            let values = context! {
                name => name.as_str(),
                label => label.as_str(),
                cells => speaker.cells(&cells),
                others => speaker.cells(&others),
            };
            let words = speaker.say("statement.clue", values);
            clues.push(([others, cells].concat(), words));
        }
    }
    clues
}
