//! Hints and verdicts in words.

use minijinja::{Value, context};

use super::speaker::Speaker;
use super::steps::{introduce, name, step};
use super::{Language, clues};
use crate::explain::{Lesson, Reveal, sight};
use crate::grid::{Cell, Mark};
use crate::logic::hint::{
    Hint, HintKind, Mistake, Move, Outcome, Verdict, hardest, marks_look_partial,
};
use crate::sums::Clue;
use crate::{Result, Stop};

/// Below [`Reveal::Answer`] it never says which digit goes in the hint's cell.
pub fn hint(hint: &Hint, reveal: Reveal, language: Language) -> String {
    let (board, kind) = (&hint.board, hint.kind.id());
    let speaker = Speaker { board, language };
    let (Some(cell), Some(region)) = (hint.kind.cell(), sight::region(hint)) else {
        let lacking: Value = hint.lacking.iter().map(|one| name(one, language)).collect();
        return speaker.say(&format!("hint.{kind}"), context! { lacking });
    };
    if reveal == Reveal::Digit {
        let digit = speaker.digits(sight::digit_to_look_at(hint).into_iter().collect());
        return speaker.say(&format!("{kind}.digit"), context! { digit });
    }
    let place = context! {
        region => speaker.unit(region),
        whereabouts => speaker.whereabouts(region),
        cell => speaker.cells(&[cell]),
    };
    let level = if reveal == Reveal::Region {
        "region"
    } else {
        "cell"
    };
    let mut lines = vec![speaker.say(&format!("{kind}.{level}"), place)];
    let lesson = || Lesson::new(board, hint.kind.steps());
    match (&hint.kind, reveal) {
        (_, Reveal::Region | Reveal::Cell) => {}
        (&HintKind::Mistake(mistake), _) => lines.push(what_is_wrong(speaker, mistake, reveal)),
        (_, Reveal::Technique) => lines.extend(techniques_used(&lesson(), language)),
        _ => lines.extend(told(&lesson(), reveal, language)),
    }
    lines.join("\n")
}

/// One step of a hint. The cell and the digit are the same throughout, so those levels speak of the whole.
pub fn hint_step(whole: &Hint, reveal: Reveal, number: i64, language: Language) -> Result<String> {
    let lesson = Lesson::new(&whole.board, whole.kind.steps());
    let index = lesson.index(number)?;
    Ok(match reveal {
        Reveal::Digit | Reveal::Cell => hint(whole, reveal, language),
        _ => tell(&lesson, index, reveal, language),
    })
}

/// A closing line about an option that would have served better. It may search for a shorter way.
pub fn advice(
    hint: &Hint,
    reveal: Reveal,
    language: Language,
    stop: Stop,
) -> Result<Option<String>> {
    Ok(match hint.kind {
        HintKind::Mistake(Mistake::Struck(_)) if marks_look_partial(&hint.board) => {
            Some(language.phrase("advice.partial"))
        }
        HintKind::Placement { .. } if reveal >= Reveal::Technique => {
            hint.shorter_way(stop)?.map(|way| {
                let count = counted(Lesson::new(&hint.board, &way).told, language);
                language.fill("advice.shorter", context! { count })
            })
        }
        _ => None,
    })
}

/// Whether the move is right and why, or else only the step numbered `only`.
pub fn verdict(verdict: &Verdict, only: Option<i64>, language: Language) -> Result<String> {
    let (board, mark) = (&verdict.board, verdict.claim.mark());
    let (speaker, lesson) = (
        Speaker { board, language },
        Lesson::new(board, &verdict.steps),
    );
    if let Some(number) = only {
        return Ok(tell(
            &lesson,
            lesson.index(number)?,
            Reveal::Answer,
            language,
        ));
    }
    let deed = match verdict.claim {
        Move::Place(_) => "place",
        Move::Eliminate(_) => "remove",
    };
    let twins = sight::twins(board, mark);
    let values = context! {
        twins => speaker.cells(&twins),
        units_of_a_cell => speaker.units_of_a_cell(),
        ..speaker.mark(mark)
    };
    let ruling = format!("verdict.{deed}.{}", verdict.outcome.id());
    let mut lines = vec![speaker.say(&ruling, values.clone())];
    if verdict.steps.is_empty() {
        let why = match verdict.outcome {
            Outcome::Undecided => "verdict.several",
            _ if !twins.is_empty() => "verdict.clash",
            _ if !board.allowed(mark.cell).contains(mark.digit) => "verdict.forbidden",
            _ => "verdict.unproved",
        };
        lines.push(speaker.say(why, values));
    }
    lines.extend(told(&lesson, Reveal::Answer, language));
    Ok(lines.join("\n"))
}

fn tell(lesson: &Lesson, index: usize, reveal: Reveal, language: Language) -> String {
    let reveal = lesson.reveal_at(index, reveal);
    step(
        &lesson.boards[index],
        &lesson.steps[index],
        reveal,
        language,
    )
}

fn told(lesson: &Lesson, reveal: Reveal, language: Language) -> impl Iterator<Item = String> {
    (0..lesson.told).map(move |index| tell(lesson, index, reveal, language))
}

fn techniques_used(lesson: &Lesson, language: Language) -> Option<String> {
    let techniques = lesson.steps[..lesson.told]
        .iter()
        .map(|step| step.technique);
    let hardest = hardest(&lesson.steps[..lesson.told])?;
    let hardest = introduce(lesson.boards.first()?, hardest, language);
    let mut names = Vec::new();
    techniques.for_each(|technique| sight::push_new(&mut names, name(technique, language)));
    let key = match lesson.told {
        1 => "placement.technique",
        _ => "placement.techniques",
    };
    let count = counted(lesson.told, language);
    Some(language.fill(key, context! { count, names, hardest }))
}

/// A number of steps, in words so that it is not taken for the answer.
fn counted(steps: usize, language: Language) -> &'static str {
    let exact = language.template(&format!("count.{steps}"));
    exact
        .or(language.template("count.many"))
        .unwrap_or_default()
}

/// Why the cage of a cell can no longer add up, if that is so.
fn broken_cage(speaker: Speaker, cell: Cell) -> Option<String> {
    let board = speaker.board;
    let cage = board
        .broken_cages()
        .find(|cage| cage.cells.contains(&cell))?;
    let (sum, remainder) = (cage.sum?, cage.remainder(board.digits()));
    let rest = sum - remainder.filled_total;
    let values = context! {
        sum => sum.to_string(),
        filled => remainder.filled_total.to_string(),
        rest => (rest > 0 && remainder.open > 0).then(|| rest.to_string()),
        is_full => remainder.open == 0,
    };
    Some(speaker.say("mistake.entry.cage", values))
}

/// The rule that a cell's digit helps to break, if there is one.
fn broken_rule(speaker: Speaker, cell: Cell) -> Option<String> {
    let board = speaker.board;
    let piece = board
        .broken_pieces()
        .find(|piece| board.at_fault(piece).contains(&cell))?;
    let clue = Clue::of_cells(
        piece.rule,
        if piece.is_loose() {
            vec![cell]
        } else {
            piece.cells.clone()
        },
    );
    Some(speaker.say(
        "mistake.entry.rule",
        context! { says => clues::says(&speaker, &clue) },
    ))
}

fn what_is_wrong(speaker: Speaker, mistake: Mistake, reveal: Reveal) -> String {
    let (board, cell) = (speaker.board, mistake.cell());
    let level = match reveal {
        Reveal::Answer => "answer",
        Reveal::Pattern => "pattern",
        _ => "technique",
    };
    match mistake {
        Mistake::Struck(mark) => {
            let kind = if marks_look_partial(board) {
                "unnoted"
            } else {
                "struck"
            };
            speaker.say(&format!("mistake.{kind}.{level}"), speaker.mark(mark))
        }
        Mistake::Entry { right, .. } => {
            let wrong = Mark::new(cell, board.digit(cell));
            let values = context! {
                twins => speaker.cells(&sight::twins(board, wrong)),
                cage => broken_cage(speaker, cell).or_else(|| broken_rule(speaker, cell)),
                right => speaker.digits(right.into_iter().collect()),
                ..speaker.mark(wrong)
            };
            speaker.say(&format!("mistake.entry.{level}"), values)
        }
    }
}
