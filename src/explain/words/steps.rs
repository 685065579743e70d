//! One step in words, at each level.

use minijinja::context;

use super::Language;
use super::evidence::Evidence;
use super::speaker::Speaker;
use crate::explain::{Reveal, sight};
use crate::grid::Board;
use crate::logic::{Step, Technique};

pub fn name(technique: Technique, language: Language) -> String {
    language.phrase(&format!("technique.{}.name", technique.id()))
}

/// How a technique works, in a sentence or two.
pub fn describe(technique: Technique, language: Language) -> String {
    language.phrase(&format!("technique.{}.about", technique.id()))
}

/// A technique's name and how it works, for a player who meets it for the first time.
pub fn introduce(board: &Board, technique: Technique, language: Language) -> String {
    let values = context! {
        name => name(technique, language),
        about => describe(technique, language),
        seeing => sight::speaks_of_seeing(technique).then(|| seeing(board, language)),
    };
    language.fill("step.technique", values)
}

/// What it is for a cell to see another on this board.
pub fn seeing(board: &Board, language: Language) -> String {
    let speaker = Speaker { board, language };
    let key = if speaker.reaches().is_empty() {
        "key.sees"
    } else {
        "key.sees_by_rule"
    };
    language.fill(
        key,
        context! { units_of_a_cell => speaker.units_of_a_cell() },
    )
}

/// `board` is the position before the step. Below [`Reveal::Answer`] its conclusion is left to the player.
pub fn step(board: &Board, step: &Step, reveal: Reveal, language: Language) -> String {
    if reveal >= Reveal::Pattern {
        let (board, step, so) = (board.clone(), step.clone(), reveal == Reveal::Answer);
        return Evidence::new(board, step, language, so).tell();
    }
    let (speaker, units) = (Speaker { board, language }, sight::regions(board, step));
    let values = context! {
        region => speaker.units(&units),
        whereabouts => units.first().filter(|_| units.len() == 1).and_then(|&unit| speaker.whereabouts(unit)),
    };
    let key = if step.placements.is_empty() {
        "step.region"
    } else {
        "placement.region"
    };
    let look = speaker.say(key, values);
    match reveal {
        Reveal::Technique => look + "\n" + &introduce(board, step.technique, language),
        _ => look,
    }
}

/// Every step in full, numbered. `boards` has the position before each.
pub fn walkthrough(boards: &[Board], steps: &[Step], language: Language) -> String {
    let numbered = |((board, each), number): ((&Board, &Step), usize)| {
        format!("{number}. {}", step(board, each, Reveal::Answer, language))
    };
    let lines: Vec<_> = boards.iter().zip(steps).zip(1..).map(numbered).collect();
    lines.join("\n")
}
