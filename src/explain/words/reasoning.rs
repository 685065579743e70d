//! Arguments that take a line for each inference: chains and proofs.

use minijinja::value::merge_maps;
use minijinja::{Value, context};

use super::speaker::Speaker;
use super::{clues, sums};
use crate::explain::sight;
use crate::grid::{Board, Cell, DigitSet, Mark};
use crate::logic::{Fact, Inference, Link, LinkEnd, Pattern, Proof, Role, Step};

const INDENT: &str = "  ";

/// Links that alternate from a strong one, read as "if the first claim is false, the last is true".
pub fn chain(speaker: &Speaker, step: &Step, so: bool) -> Option<String> {
    let pattern = &step.pattern;
    let strong: Vec<_> = pattern.links.iter().filter(|link| link.strong).collect();
    let mut lines = Vec::new();
    for (index, link) in strong.iter().enumerate() {
        let place = if index == 0 { "first" } else { "next" };
        lines.push(strong_link(speaker, pattern, place, link)?);
    }
    if !so && !step.placements.is_empty() {
        // The last link would name the digit.
        lines.pop();
        let last = strong.last()?;
        lines.push(
            INDENT.to_owned()
                + &speaker.say("chain.unfinished", ends(speaker, &last.from, &last.from)),
        );
        lines.push(speaker.language.phrase("chain.your_turn"));
        return Some(lines.join("\n"));
    }
    let (start, end) = (&strong.first()?.from, &strong.last()?.to);
    let key = match (start.digit == end.digit, start.cells == end.cells) {
        _ if !pattern.links.last()?.strong => "chain.loop",
        (true, true) => "chain.same_ends",
        (true, false) => "chain.same_digit",
        (false, true) if start.cells.len() == 1 => "chain.same_cell",
        (false, _) => "chain.crossed",
    };
    // Ends that differ in both each lose the other's digit, for a reason that needs spelling out.
    let is_displaced = |(here, there): &(&LinkEnd, &LinkEnd)| matches!(here.cells[..], [cell] if step.eliminations.contains(&Mark::new(cell, there.digit)));
    let displaced = [(start, end), (end, start)]
        .into_iter()
        .filter(is_displaced);
    let displaced: Value = displaced
        .map(|(here, there)| ends(speaker, here, there))
        .collect();
    lines.push(speaker.say(key, context! { so, displaced, ..ends(speaker, start, end) }));
    Some(lines.join("\n"))
}

/// Chains that each start from one case with a weak link, and end at the step's mark, or just short if that `is_asked`.
pub fn cases(speaker: &Speaker, step: &Step, is_asked: bool) -> Option<String> {
    let goal = LinkEnd::from(*step.placements.iter().chain(&step.eliminations).next()?);
    let tell = |key, from, to| speaker.say(key, ends(speaker, from, to));
    let mut lines = Vec::new();
    for links in step.pattern.links.split_inclusive(|link| link.to == goal) {
        lines.push(tell("chain.case", &links.first()?.from, &goal));
        for link in links {
            lines.push(match (link.strong, link.to == goal) {
                (false, false) => continue,
                (false, true) => INDENT.to_owned() + &tell("chain.unfinished", &goal, &goal),
                (true, true) if is_asked => {
                    INDENT.to_owned() + &tell("chain.unfinished", &link.from, &link.from)
                }
                (true, _) => strong_link(speaker, &step.pattern, "next", link)?,
            });
        }
    }
    Some(lines.join("\n"))
}

pub fn ends(speaker: &Speaker, from: &LinkEnd, to: &LinkEnd) -> Value {
    let end = |end: &LinkEnd| context! { digit => speaker.digit(end.digit), cells => speaker.cells(&end.cells) };
    context! { from => end(from), to => end(to) }
}

/// That one end is true if the other is false, and why: by a unit's places, a cell's candidates or a set's.
fn strong_link(speaker: &Speaker, pattern: &Pattern, place: &str, link: &Link) -> Option<String> {
    let Link { from, to, .. } = link;
    let both = [&from.cells[..], &to.cells].concat();
    let holds_both = |cells: &[Cell]| both.iter().all(|cell| cells.contains(cell));
    let linked = |digits: DigitSet| digits.contains(from.digit) && digits.contains(to.digit);
    let sets = pattern
        .parts_in(Role::Set)
        .filter(|set| linked(set.digits) && holds_both(&set.cells));
    let (within, values) = match sets.min_by_key(|set| set.cells.len()) {
        _ if from.digit == to.digit => {
            let unit = pattern.facts.iter().find_map(|fact| match fact {
                Fact::Unit { unit, digit, cells } if *digit == to.digit && holds_both(cells) => {
                    Some(speaker.unit(*unit))
                }
                _ => None,
            })?;
            ("unit", context! { unit })
        }
        Some(set) if set.cells.len() > 1 => {
            let rest = speaker.digits(set.digits.without(from.digit));
            ("set", context! { cells => speaker.cells(&set.cells), rest })
        }
        _ => ("cell", context! {}),
    };
    let values = context! { ..values, ..ends(speaker, from, to) };
    Some(INDENT.to_owned() + &speaker.say(&format!("chain.{place}.{within}"), values))
}

pub fn proof(speaker: &Speaker, proof: &Proof, so: bool) -> String {
    let mut lines = proof_lines(speaker, proof, Vec::new());
    lines.truncate(lines.len() - usize::from(!so));
    lines.join("\n")
}

/// `placed` is what the enclosing proofs have assumed and forced.
fn proof_lines(speaker: &Speaker, proof: &Proof, mut placed: Vec<Mark>) -> Vec<String> {
    let nesting = if placed.is_empty() { "outer" } else { "inner" };
    let (mut body, mut is_broken) = (Vec::new(), false);
    placed.push(proof.assumed);
    for inference in &proof.inferences {
        match inference {
            Inference::Refuted(inner) => body.extend(proof_lines(speaker, inner, placed.clone())),
            Inference::Narrowed { clue, removed, .. } => {
                is_broken = std::ptr::eq(inference, &proof.inferences[proof.inferences.len() - 1])
                    && matches!(proof.impossible, Fact::Cell { cell, .. } if removed.iter().all(|it| it.cell == cell));
                let tell = if clue.cells.is_empty() {
                    sums::in_proof
                } else {
                    clues::in_proof
                };
                body.push(tell(
                    speaker,
                    clue,
                    Some(&removed[..]).filter(|_| !is_broken),
                ));
            }
            Inference::Forced { mark, because } => {
                body.push(follows(speaker, because, Some(*mark), &placed));
                placed.push(*mark);
            }
        }
    }
    if !is_broken {
        body.push(follows(speaker, &proof.impossible, None, &placed));
    }
    let [first, last] = ["assume", "conclude"].map(|end| {
        speaker.say(
            &format!("proof.{nesting}.{end}"),
            speaker.mark(proof.assumed),
        )
    });
    let body = body.into_iter().map(|line| INDENT.to_owned() + &line);
    [first].into_iter().chain(body).chain([last]).collect()
}

/// That the marks `placed` rule out a fact's options: all of them, or all but `forced`.
fn follows(speaker: &Speaker, fact: &Fact, forced: Option<Mark>, placed: &[Mark]) -> String {
    let mut lost = sight::options(fact);
    lost.retain(|&option| Some(option) != forced);
    let (kind, values) = match *fact {
        Fact::Cell { cell, .. } => {
            let options = speaker.digits(lost.iter().map(|mark| mark.digit).collect());
            ("cell", context! { cell => speaker.cells(&[cell]), options })
        }
        Fact::Unit { unit, digit, .. } => {
            let options: Value = lost
                .iter()
                .map(|mark| place_name(speaker, mark.cell, placed))
                .collect();
            (
                "unit",
                context! { unit => speaker.unit(unit), digit => speaker.digit(digit), options },
            )
        }
    };
    let causes = speaker.cells(&distant_causes(speaker.board, &lost, placed));
    let values = [context! { causes }, values]
        .into_iter()
        .chain(forced.map(|mark| speaker.mark(mark)));
    let ending = if forced.is_some() {
        "forced"
    } else {
        "impossible"
    };
    speaker.say(&format!("proof.{ending}.{kind}"), merge_maps(values))
}

/// A cell, with a reminder of its digit if that was placed further back than the line before.
fn place_name(speaker: &Speaker, cell: Cell, placed: &[Mark]) -> String {
    match placed.iter().rev().skip(1).find(|mark| mark.cell == cell) {
        Some(&mark) => speaker.say("proof.taken", speaker.mark(mark)),
        None => speaker.board.layout().cell_name(cell),
    }
}

/// The cells whose digits keep out those of `lost` that are still open. None if the line before does it all.
fn distant_causes(board: &Board, lost: &[Mark], placed: &[Mark]) -> Vec<Cell> {
    let mut causes = Vec::new();
    for option in lost {
        let peers = board.layout().peers(option.cell);
        let is_cause = |mark: &&Mark| mark.digit == option.digit && peers.contains(&mark.cell);
        if placed.iter().all(|mark| mark.cell != option.cell)
            && let Some(cause) = placed.iter().rfind(is_cause)
        {
            sight::push_new(&mut causes, cause.cell);
        }
    }
    if causes
        .iter()
        .all(|&cell| placed.last().is_some_and(|last| last.cell == cell))
    {
        causes.clear();
    }
    causes
}
