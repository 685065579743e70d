//! The arithmetic of cages in words: where a sum comes from, what limits its cells, and the ways that are left.

use minijinja::{Value, context};

use super::speaker::Speaker;
use crate::grid::{Board, Cell, Digit, DigitSet, Mark};
use crate::logic::find::cages::{Group, Working};
use crate::logic::{Role, Step, Technique};
use crate::sums::Clue;

/// Longer lists than these are left to the player.
const MOST_COMBINATIONS: usize = 6;
const MOST_WAYS: usize = 4;

/// A step's argument, and what follows from it if that is not simply its placement or its eliminations.
pub fn tell(speaker: &Speaker, step: &Step, so: bool) -> Option<(String, Option<String>)> {
    let working = Working::of(speaker.board, step)?;
    let (subject, others) = working.groups.split_first()?;
    let is_last = subject.terms.cells().len() == 1;
    let mut sentences = vec![source(speaker, subject, so || !is_last)];
    if is_last {
        return Some((sentences.remove(0), so.then(String::new)));
    }
    let limits = limits(speaker, &working);
    let is_asked = !so && !step.placements.is_empty();
    let (all, fitting) = (
        working.combinations(subject, false),
        working.fitting.clone(),
    );
    let has_causes =
        !limits.is_empty() || step.pattern.parts.iter().any(|it| it.role > Role::Extra);
    let most = if has_causes {
        MOST_WAYS
    } else {
        MOST_COMBINATIONS
    };
    let all = all.filter(|all| all.len() <= most);
    sentences.extend(
        all.iter()
            .map(|all| speaker.say("sum.combinations", context! { ways => sets(speaker, all) })),
    );
    if step.technique == Technique::CageSplitting {
        sentences.extend(
            others
                .iter()
                .map(|rest| speaker.say("sum.split", equation(speaker, rest))),
        );
    }
    if !limits.is_empty() {
        sentences.push(speaker.say("sum.limits", context! { limits }));
    }
    sentences.extend(neighbours(speaker, step, &working));
    let digit = step.pattern.parts[0].digits.only();
    let is_told = all.is_some() && !has_causes;
    let ways = working
        .ways(MOST_WAYS)
        .filter(|_| digit.is_none() && !is_asked && !is_told);
    let fitting =
        fitting.filter(|sets| sets.len() <= MOST_COMBINATIONS && Some(sets) != all.as_ref());
    sentences.extend(match (ways, fitting) {
        (Some(ways), _) => Some(ordered(speaker, subject, &ways)),
        (None, Some(fitting)) => {
            Some(speaker.say("sum.fitting", context! { ways => sets(speaker, &fitting) }))
        }
        _ if is_told || digit.is_some() || !so => None,
        _ => Some(
            bounds(speaker, step, &working).unwrap_or_else(|| speaker.language.phrase("sum.try")),
        ),
    });
    if let Some(digit) = digit {
        let cells = subject.terms.cells().iter().zip(working.kept);
        let places = Vec::from_iter(
            cells
                .filter(|(_, kept)| kept.contains(digit))
                .map(|(&cell, _)| cell),
        );
        let values =
            context! { so, digit => speaker.digit(digit), cells => speaker.cells(&places) };
        sentences.push(speaker.say("sum.pointing", values));
    }
    let outcome =
        (so && digit.is_none() && step.placements.is_empty()).then(|| what_is_left(speaker, step));
    Some((speaker.say("sum.whole", context! { sentences }), outcome))
}

/// The open cells of a sum, and their total.
pub fn equation(speaker: &Speaker, group: &Group) -> Value {
    let (terms, layout) = (&group.terms, speaker.board.layout());
    let (added, subtracted) = terms.cells().split_at(terms.added);
    let (more, less) = if group.total() < 0 {
        (subtracted, added)
    } else {
        (added, subtracted)
    };
    let (cage, total) = (cage_of(speaker, &group.clue), group.total().abs());
    let is_digit = terms.cells().len() == 1 && (1..=layout.size() as i32).contains(&total);
    context! {
        cells => speaker.cells(more),
        minus => speaker.cells(less),
        total => if is_digit { speaker.board.symbols().name(total as Digit) } else { total.to_string() },
        is_even => group.total() == 0,
        units => speaker.units(&group.clue.units),
        head => cage.map(|cage| layout.cell_name(cage.head())),
        sum => cage.and_then(|cage| cage.sum).map(|sum| sum.to_string()),
        spent => speaker.digits(group.spent),
    }
}

fn cage_of<'a>(speaker: &Speaker<'a>, clue: &Clue) -> Option<&'a crate::grid::Cage> {
    let rule = clue.rules.first().filter(|_| clue.units.is_empty())?;
    speaker.board.layout().rules()[*rule].cage()
}

/// Where a sum comes from and, if it `is_drawn`, what it says of its open cells.
fn source(speaker: &Speaker, group: &Group, is_drawn: bool) -> String {
    let (board, layout, clue) = (speaker.board, speaker.board.layout(), &group.clue);
    let values = context! { is_drawn, ..equation(speaker, group) };
    if clue.units.is_empty() {
        return speaker.say("sum.cage", values);
    }
    let cages = Vec::from_iter(
        clue.rules
            .iter()
            .filter_map(|&rule| layout.rules()[rule].cage()),
    );
    let inside = Vec::from_iter(
        clue.units
            .iter()
            .flat_map(|&unit| layout.cells_of(unit))
            .copied(),
    );
    let caged = Vec::from_iter(cages.iter().flat_map(|cage| &cage.cells).copied());
    let filled = |cells: &[Cell], others: &[Cell]| {
        let cells = Vec::from_iter(
            cells
                .iter()
                .copied()
                .filter(|it| board.digit(*it) != 0 && !others.contains(it)),
        );
        let total: i32 = cells.iter().map(|&cell| i32::from(board.digit(cell))).sum();
        context! { cells => speaker.cells(&cells), total => total.to_string() }
    };
    let values = context! {
        several => clue.units.len() > 1,
        whole => (clue.units.len() as i32 * layout.digits().total()).to_string(),
        caged => (!cages.is_empty()).then(|| cages.iter().filter_map(|cage| cage.sum).sum::<i32>().to_string()),
        are_inside => caged.iter().all(|cell| inside.contains(cell)),
        is_covered => inside.iter().all(|cell| caged.contains(cell)),
        others => filled(&inside, &caged),
        outside => filled(&caged, &inside),
        ..values
    };
    speaker.say("sum.region", values)
}

fn added(speaker: &Speaker, digits: impl Iterator<Item = Digit>) -> String {
    Vec::from_iter(digits.map(|digit| speaker.board.symbols().name(digit))).join("+")
}

fn sets(speaker: &Speaker, combinations: &[DigitSet]) -> Value {
    combinations
        .iter()
        .map(|set| added(speaker, set.iter()))
        .collect()
}

fn ordered(speaker: &Speaker, group: &Group, ways: &[Vec<Digit>]) -> String {
    let (layout, terms) = (speaker.board.layout(), &group.terms);
    let signed = |mut names: Vec<String>| {
        let subtracted = names.split_off(terms.added);
        let (more, less) = if group.total() < 0 {
            (subtracted, names)
        } else {
            (names, subtracted)
        };
        Vec::from_iter([more.join("+")].into_iter().chain(less)).join("−")
    };
    let name = |&digit: &Digit| speaker.board.symbols().name(digit);
    let ways: Value = ways
        .iter()
        .map(|way| signed(way.iter().map(name).collect()))
        .collect();
    let cells = signed(
        terms
            .cells()
            .iter()
            .map(|&cell| layout.cell_name(cell))
            .collect(),
    );
    speaker.say("sum.ordered", context! { cells, ways })
}

/// Phrases for cells, of which those that say the same are put together.
pub fn phrases(
    speaker: &Speaker,
    facts: impl Iterator<Item = (Cell, &'static str, DigitSet)>,
) -> Vec<String> {
    let mut alike: Vec<(_, Vec<Cell>)> = Vec::new();
    for (cell, key, digits) in facts {
        match alike.iter_mut().find(|(said, _)| *said == (key, digits)) {
            Some((_, cells)) => cells.push(cell),
            None => alike.push(((key, digits), vec![cell])),
        }
    }
    let phrase = |((key, digits), cells): (_, Vec<Cell>)| {
        let (cells, digits) = (speaker.cells(&cells), speaker.digits(digits));
        speaker.say(&format!("sum.{key}"), context! { cells, digits })
    };
    alike.into_iter().map(phrase).collect()
}

/// What the argument needs of the sums' open cells, in the fewest digits.
fn limits(speaker: &Speaker, working: &Working) -> Vec<String> {
    let cells = working.groups.iter().flat_map(|group| {
        let cells = group.terms.cells().iter();
        cells.filter_map(|&cell| {
            limit(
                speaker.board,
                cell,
                working.options[cell.index()],
                group.spent,
            )
        })
    });
    phrases(speaker, cells)
}

/// The shortest way to say that a cell has only these options, where that goes beyond the digits that are `spent`.
pub fn limit(
    board: &Board,
    cell: Cell,
    options: DigitSet,
    spent: DigitSet,
) -> Option<(Cell, &'static str, DigitSet)> {
    let options = options - spent;
    let denied =
        Some(board.layout().digits() - spent - options).filter(|denied| !denied.is_empty())?;
    Some(match () {
        _ if denied.is_subset(board.seen(cell)) && denied.len() <= MOST_WAYS => {
            (cell, "sees", denied)
        }
        _ if options.len() <= denied.len() => (cell, "only", options),
        _ => (cell, "not", denied),
    })
}

fn neighbours(speaker: &Speaker, step: &Step, working: &Working) -> Vec<String> {
    let mut groups = working.groups[1..].iter();
    let told = step.pattern.parts.iter().filter_map(|part| {
        let values =
            context! { cells => speaker.cells(&part.cells), units => speaker.units(&part.units) };
        Some(match part.role {
            Role::Bridge => speaker.say(
                "sum.need",
                context! { digit => speaker.digits(part.digits), ..values },
            ),
            Role::Pivot => {
                let digits = speaker.digits(working.options[part.cells.first()?.index()]);
                speaker.say("sum.lone", context! { digits, ..values })
            }
            Role::Wing => {
                let group = groups.next().filter(|group| working.is_spoiler(group))?;
                let listed = working
                    .combinations(group, true)
                    .filter(|it| it.len() <= MOST_COMBINATIONS);
                let ways = listed.map(|listed| sets(speaker, &listed));
                speaker.say("sum.beside", context! { ways, ..equation(speaker, group) })
            }
            _ => return None,
        })
    });
    told.collect()
}

/// The least or the most that the other cells make, if that alone rules out what the step does in a single cell.
fn bounds(speaker: &Speaker, step: &Step, working: &Working) -> Option<String> {
    let (terms, total) = (&working.groups[0].terms, working.groups[0].total());
    let is_plain = terms.added == terms.cells().len() && working.groups.len() == 1;
    let mut sentences = Vec::new();
    for marks in step
        .eliminations
        .chunk_by(|a, b| a.cell == b.cell)
        .filter(|_| is_plain)
    {
        let (least, most) = working.others_range(marks[0].cell)?;
        let within = DigitSet::between(total - most, total - least);
        if marks.iter().any(|mark| within.contains(mark.digit)) || sentences.len() > 1 {
            return None;
        }
        let beyond = |is_high: bool| {
            marks
                .iter()
                .any(|it| (i32::from(it.digit) > total - least) == is_high)
        };
        let values = context! {
            cell => speaker.cells(&[marks[0].cell]),
            least => beyond(true).then(|| least.to_string()),
            most => beyond(false).then(|| most.to_string()),
        };
        sentences.push(speaker.say("sum.bounds", values));
    }
    (!sentences.is_empty()).then(|| speaker.say("sum.whole", context! { sentences }))
}

fn what_is_left(speaker: &Speaker, step: &Step) -> String {
    let left = |marks: &[Mark]| {
        let (cell, lost) = (marks[0].cell, marks.iter().map(|mark| mark.digit).collect());
        let kept = speaker.board.candidates(cell) - lost;
        if (1..=marks.len()).contains(&kept.len()) {
            (cell, "only", kept)
        } else {
            (cell, "not", lost)
        }
    };
    let results = phrases(
        speaker,
        step.eliminations
            .chunk_by(|a, b| a.cell == b.cell)
            .map(left),
    );
    speaker.say("sum.outcome", context! { results })
}

/// In a proof: that a sum rules out some marks, or cannot be made at all.
pub fn in_proof(speaker: &Speaker, clue: &Clue, removed: Option<&[Mark]>) -> String {
    let Some(group) = Group::on(speaker.board, clue) else {
        return String::new();
    };
    let Some(removed) = removed else {
        return speaker.say("proof.impossible.sum", equation(speaker, &group));
    };
    let results = lost_in_proof(speaker, removed);
    speaker.say(
        "proof.narrowed",
        context! { results, ..equation(speaker, &group) },
    )
}

pub fn lost_in_proof(speaker: &Speaker, removed: &[Mark]) -> Vec<String> {
    let lost = |marks: &[Mark]| {
        (
            marks[0].cell,
            "not",
            marks.iter().map(|mark| mark.digit).collect(),
        )
    };
    phrases(speaker, removed.chunk_by(|a, b| a.cell == b.cell).map(lost))
}
