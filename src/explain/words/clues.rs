//! Steps on rules in words: what each clue says, what limits its cells, and why that leaves less.

use minijinja::{Value, context};

use super::speaker::Speaker;
use super::sums::{limit, lost_in_proof, phrases};
use super::totals;
use crate::explain::sight;
use crate::grid::{Cell, Digit, DigitSet, Linear, Mark, Piece, Primitive, Rule};
use crate::logic::find::clues::{Knot, Working};
use crate::logic::{Role, Step, Technique, Variant};
use crate::sums::Clue;

/// Longer lists than these are left to the player.
pub const MOST_CELLS: usize = 12;
const MOST_WAYS: usize = 4;
pub const MOST_SETS: usize = 6;
const MOST_TRIALS: usize = 3;

/// A step's argument, and what follows from it if that is not simply its placement or its eliminations.
pub fn tell(speaker: &Speaker, step: &Step, so: bool) -> Option<(String, Option<String>)> {
    let (board, working) = (speaker.board, Working::of(speaker.board, step)?);
    let (is_loose, is_asked) = (
        step.pattern.variant == Variant::Cell,
        !so && !step.placements.is_empty(),
    );
    let mut clues = step.pattern.clues.clone();
    if is_loose {
        let is_told = |cell: &Cell| {
            step.eliminations
                .iter()
                .chain(&step.placements)
                .any(|it| it.cell == *cell)
        };
        clues.first_mut()?.cells.retain(is_told);
    }
    let mut sentences = vec![said(speaker, &clues)];
    sentences.extend(neighbours(speaker, step, &working));
    let is_lone = |&cell: &Cell| {
        step.pattern
            .parts_in(Role::Pivot)
            .any(|it| it.cells == [cell])
    };
    let own = working.open.iter().copied().filter(|cell| !is_lone(cell));
    let limits = phrases(
        speaker,
        own.filter_map(|cell| limit(board, cell, working.options[cell.index()], DigitSet::EMPTY)),
    );
    if !limits.is_empty() {
        sentences.push(speaker.say("sum.limits", context! { limits }));
    }
    let pointing = step.pattern.parts.first()?.digits.only();
    if !is_loose && (working.open.len() > 1 || working.knot.cells.len() > 2) {
        let ways = (!is_asked && working.open.len() > 1)
            .then(|| ways(speaker, &working))
            .flatten();
        let bounds = || {
            (so && pointing.is_none())
                .then(|| totals::bounds(speaker, step, &working, &doomed(speaker, step, &working)))
                .flatten()
        };
        sentences.extend(
            bounds()
                .filter(|_| ways.is_none() || working.open.len() > 2)
                .or(ways)
                .or_else(|| so.then(|| trials(speaker, step, &working)).flatten())
                .or_else(|| method(speaker, step, &working)),
        );
    }
    if let Some(digit) = pointing {
        sentences.extend(places_of(speaker, step, &working, digit, so));
    }
    let is_narrowing = so && pointing.is_none() && step.placements.is_empty();
    let outcome = is_narrowing.then(|| what_is_left(speaker, step, &working));
    Some((speaker.say("sum.whole", context! { sentences }), outcome))
}

/// A sentence for each clue.
pub fn said(speaker: &Speaker, clues: &[Clue]) -> String {
    let sentence = |clue| speaker.say("clue.sentence", context! { says => says(speaker, clue) });
    speaker.say(
        "sum.whole",
        context! { sentences => Vec::from_iter(clues.iter().map(sentence)) },
    )
}

/// What a clue asks of its cells, as a clause.
pub fn says(speaker: &Speaker, clue: &Clue) -> String {
    speaker.say(&key(speaker, clue, "says"), values(speaker, clue))
}

fn key(speaker: &Speaker, clue: &Clue, name: &str) -> String {
    format!(
        "rule.{}.{name}",
        speaker.board.layout().rules()[clue.rules[0]].id()
    )
}

/// A filled cell comes with its digit, written so that it is not taken for a pencil mark.
fn named(speaker: &Speaker, cell: Cell) -> String {
    match speaker.board.digit(cell) {
        0 => speaker.board.layout().cell_name(cell),
        digit => speaker.say("clue.filled", speaker.mark(Mark::new(cell, digit))),
    }
}

fn values(speaker: &Speaker, clue: &Clue) -> Value {
    let layout = speaker.board.layout();
    let (number, digits) = match &layout.rules()[clue.rules[0]] {
        Rule::Other(rule) => (rule.number, &rule.digits[..]),
        rule => (rule.cage().and_then(|cage| cage.sum).unwrap_or(0), &[][..]),
    };
    let listed = |cells: &[Cell]| match cells {
        [first, .., last]
            if cells.len() > MOST_CELLS && !clue.piece(layout).is_some_and(Piece::is_loose) =>
        {
            let (first, last) = (speaker.cells(&[*first]), speaker.cells(&[*last]));
            Value::from(vec![speaker.say("clue.many", context! { first, last })])
        }
        _ => cells.iter().map(|&cell| named(speaker, cell)).collect(),
    };
    let mut equations = Vec::new();
    let mut cells = clue.cells.clone();
    for primitive in clue.primitives(layout).unwrap_or_default() {
        if let Primitive::Linear(linear) = primitive {
            equations.push(equation(speaker, &linear));
        }
    }
    // A sum keeps its cells in the order that suits its arithmetic.
    if let Some(rule) = layout.rules()[clue.rules[0]]
        .constraint()
        .filter(|_| !equations.is_empty())
    {
        cells = [&rule.others[..], &rule.cells].concat();
        cells.retain(|cell| clue.cells.contains(cell));
    }
    let (first, last) = (cells.first().copied(), cells.last().copied());
    let (row, column) = first.map(|cell| layout.position(cell)).unzip();
    let name = |&digit: &Digit| speaker.board.symbols().name(digit);
    context! {
        cells => listed(&cells),
        inner => listed(cells.get(1..cells.len().saturating_sub(1)).unwrap_or_default()),
        first => first.map(|cell| named(speaker, cell)),
        last => last.map(|cell| named(speaker, cell)),
        row => row.map(|row| (row + 1).to_string()),
        column => column.map(|column| (column + 1).to_string()),
        number => number.to_string(),
        digits => Vec::from_iter(digits.iter().map(name)),
        lowest => name(&1),
        highest => name(&(layout.size() as Digit)),
        line => first.zip(last).and_then(|(first, last)| layout.shared_units(first, last).next()).map(|unit| speaker.unit(unit)),
        equations,
    }
}

/// The subtracted cells on the left, and the others on the right.
fn equation(speaker: &Speaker, linear: &Linear) -> String {
    let side = |is_left: bool| {
        let mut terms = Vec::from_iter(linear.terms().filter(|term| (term.1 < 0) == is_left));
        terms.sort_unstable_by_key(|&(cell, weight)| (-weight.abs(), cell));
        let term = |&(cell, weight): &(Cell, i32)| match weight.abs() {
            1 => named(speaker, cell),
            weight => format!("{weight} × {}", named(speaker, cell)),
        };
        match terms.len() {
            0 => "0".into(),
            1..=MOST_CELLS => Vec::from_iter(terms.iter().map(term)).join(" + "),
            _ => format!(
                "{} + … + {}",
                term(&terms[0]),
                term(&terms[terms.len() - 1])
            ),
        }
    };
    format!("{} = {}", side(true), side(false))
}

fn neighbours(speaker: &Speaker, step: &Step, working: &Working) -> Vec<String> {
    let (board, mut sentences) = (speaker.board, Vec::new());
    for part in step.pattern.parts_in(Role::Bridge) {
        let mut places = part.cells.clone();
        places.retain(|cell| part.digits.is_subset(working.options[cell.index()]));
        let (cells, units) = (speaker.cells(&places), speaker.units(&part.units));
        sentences.push(speaker.say(
            "clue.need",
            context! { cells, units, digit => speaker.digits(part.digits) },
        ));
    }
    for part in step.pattern.parts_in(Role::Cover) {
        let missing = part
            .units
            .first()
            .map(|&unit| speaker.digits(sight::missing(board, unit)));
        sentences.push(speaker.say(
            "clue.unit",
            context! { units => speaker.units(&part.units), missing },
        ));
    }
    for &cell in step
        .pattern
        .parts_in(Role::Pivot)
        .flat_map(|part| &part.cells)
    {
        let mut seen = working.open.clone();
        seen.retain(|other| board.layout().peers(cell).contains(other));
        let digits = speaker.digits(working.options[cell.index()]);
        sentences.push(speaker.say(
            "clue.lone",
            context! { cell => speaker.cells(&[cell]), seen => speaker.cells(&seen), digits },
        ));
    }
    sentences
}

pub fn joined(speaker: &Speaker, digits: impl Iterator<Item = Digit>, sign: &str) -> String {
    Vec::from_iter(digits.map(|digit| speaker.board.symbols().name(digit))).join(sign)
}

fn ways(speaker: &Speaker, working: &Working) -> Option<String> {
    let most = if working.open.len() == 2 {
        MOST_SETS
    } else {
        MOST_WAYS
    };
    let way = |way: &Vec<Digit>| {
        let open = way
            .iter()
            .zip(&working.knot.cells)
            .filter(|(_, cell)| working.open.contains(cell));
        joined(speaker, open.map(|(&digit, _)| digit), "-")
    };
    let ways = Vec::from_iter(working.knot.ways(&working.kept, most)?.iter().map(way));
    (!ways.is_empty()).then(|| {
        speaker.say(
            "clue.ways",
            context! { cells => speaker.cells(&working.open), ways },
        )
    })
}

/// What each clue would make of each of a few marks, where it takes several parts to rule them out.
fn trials(speaker: &Speaker, step: &Step, working: &Working) -> Option<String> {
    let (layout, doomed) = (speaker.board.layout(), doomed(speaker, step, working));
    if step.pattern.parts.len() == 1 || doomed.len() > MOST_TRIALS {
        return None;
    }
    let knots = step
        .pattern
        .clues
        .chunks(1)
        .map(|clue| Knot::of_clues(layout, clue));
    let knots: Vec<_> = knots.collect::<Option<_>>()?;
    let trial = |&mark: &Mark| {
        let mut start = working.options.clone();
        layout
            .peers(mark.cell)
            .iter()
            .for_each(|peer| start[peer.index()] -= DigitSet::of(mark.digit));
        start[mark.cell.index()] = DigitSet::of(mark.digit);
        let mut left = Vec::new();
        for knot in &knots {
            let mut options = start.clone();
            if knot.narrow(&mut options, &mut |_| {}).is_none() {
                return speaker.say("clue.trial", speaker.mark(mark));
            }
            let cells = knot
                .cells
                .iter()
                .filter(|&&it| it != mark.cell && working.open.contains(&it));
            left.extend(
                cells
                    .map(|&cell| (cell, "only", options[cell.index()]))
                    .filter(|it| it.2.len() <= MOST_WAYS),
            );
        }
        let (results, last) = (
            phrases(speaker, left.into_iter()),
            &step.pattern.parts[step.pattern.parts.len() - 1],
        );
        let lone = (last.role == Role::Pivot).then(|| speaker.cells(&last.cells));
        let units = speaker.units(&last.units);
        speaker.say(
            "clue.trial",
            context! { results, lone, units, tried => true, ..speaker.mark(mark) },
        )
    };
    let sentences = Vec::from_iter(doomed.iter().map(trial));
    (!sentences.is_empty()).then(|| speaker.say("sum.whole", context! { sentences }))
}

/// The marks that a step rules out, or else the other options of the cell that it fills.
fn doomed(speaker: &Speaker, step: &Step, working: &Working) -> Vec<Mark> {
    let displaced = step.placements.iter().flat_map(|mark| {
        let others =
            working.options[mark.cell.index()].without(mark.digit) - speaker.board.seen(mark.cell);
        others.iter().map(|digit| Mark::new(mark.cell, digit))
    });
    displaced.chain(step.eliminations.iter().copied()).collect()
}

/// How to work it out, where the ways are too many to list: as its type of rule has it, or by trying.
fn method(speaker: &Speaker, step: &Step, working: &Working) -> Option<String> {
    let (clue, layout) = (step.pattern.clues.first()?, speaker.board.layout());
    let key = key(speaker, clue, "method");
    if working.open.len() == 1 {
        return None;
    } else if let Some(sets) = totals::combinations(speaker, step, working) {
        return Some(sets);
    } else if step.pattern.parts.len() > 1 || speaker.language.template(&key).is_none() {
        let key = if step.technique == Technique::LinkedClues {
            "clue.try_both"
        } else {
            "clue.try"
        };
        return Some(speaker.language.phrase(key));
    }
    // The sets that a case gives to as many cells, apart from those that the rule itself names.
    let (mut sets, extremes) = (
        Vec::<DigitSet>::new(),
        DigitSet::of(1).with(layout.size() as Digit),
    );
    let number = layout.rules()[clue.rules[0]]
        .constraint()
        .map(|rule| (rule.kind.number, rule.number))?;
    for primitive in &working.knot.primitives {
        if let Primitive::Cases(cases) = primitive {
            for limits in cases.alive(&working.kept) {
                let is_whole =
                    |set: &&DigitSet| limits.iter().filter(|it| it == set).count() == set.len();
                let makes_it = |set: &&DigitSet| {
                    number.0.is_none() || set.total() == number.1 && **set != extremes
                };
                sets.extend(limits.iter().filter(is_whole).find(makes_it));
            }
        }
    }
    sets.sort_unstable_by_key(|set| (set.len(), Vec::from_iter(*set)));
    sets.dedup();
    let sign = if number.0.is_none() { "-" } else { "+" };
    let sets = (sets.len() <= MOST_SETS)
        .then(|| Vec::from_iter(sets.iter().map(|set| joined(speaker, set.iter(), sign))));
    Some(speaker.say(&key, context! { sets, ..values(speaker, clue) }))
}

/// That the clue has the digit in one of the cells that a victim sees.
fn places_of(
    speaker: &Speaker,
    step: &Step,
    working: &Working,
    digit: Digit,
    so: bool,
) -> Vec<String> {
    let seen_by = |victim: &Mark| {
        let mut cells = working.open.clone();
        cells.retain(|cell| {
            working.kept[cell.index()].contains(digit)
                && speaker.board.layout().peers(victim.cell).contains(cell)
        });
        cells
    };
    let mut sets = Vec::from_iter(
        step.eliminations
            .iter()
            .map(seen_by)
            .filter(|it| !it.is_empty()),
    );
    sets.sort_unstable();
    sets.dedup();
    let sentence = |cells: &Vec<Cell>| {
        speaker.say(
            "sum.pointing",
            context! { so, digit => speaker.digit(digit), cells => speaker.cells(cells) },
        )
    };
    sets.iter().map(sentence).collect()
}

/// Along the clue. A cell that is left a run of digits is told by its ends.
fn what_is_left(speaker: &Speaker, step: &Step, working: &Working) -> String {
    let left = |&cell: &Cell| {
        let lost: DigitSet = step
            .eliminations
            .iter()
            .filter(|it| it.cell == cell)
            .map(|it| it.digit)
            .collect();
        let candidates = speaker.board.candidates(cell) - lost;
        let kept = Some(working.kept[cell.index()]).filter(|kept| *kept & lost == DigitSet::EMPTY);
        let is_run = |kept: &DigitSet| {
            kept.len() > 2 && *kept == DigitSet::between(kept.bounds().0, kept.bounds().1)
        };
        Some(match (lost.len(), kept) {
            (0, _) => return None,
            (_, Some(kept)) if step.pattern.variant == Variant::Cell => (cell, "only", kept),
            // Its last digit may be the one that the hint keeps back.
            _ if candidates.len() == 1 => (cell, "not", lost),
            (_, Some(kept)) if kept.len() == 2 && kept == candidates => (cell, "only", candidates),
            (count, _) if (1..=count.min(2)).contains(&candidates.len()) => {
                (cell, "only", candidates)
            }
            (2.., Some(kept)) if is_run(&kept) => (cell, "within", kept),
            (count, _) if (1..=count).contains(&candidates.len()) => (cell, "only", candidates),
            _ => (cell, "not", lost),
        })
    };
    let results = phrases(speaker, working.open.iter().filter_map(left));
    speaker.say("sum.outcome", context! { results })
}

/// In a proof: that a clue rules out some marks, or cannot be met at all.
pub fn in_proof(speaker: &Speaker, clue: &Clue, removed: Option<&[Mark]>) -> String {
    let noun = key(speaker, clue, "noun");
    let is_long = clue.cells.len() > 2 && speaker.language.template(&noun).is_some();
    let values = context! {
        says => says(speaker, clue),
        noun => is_long.then(|| speaker.say(&noun, context! {})),
        results => removed.map(|removed| lost_in_proof(speaker, removed)),
        ..values(speaker, clue)
    };
    speaker.say(
        if removed.is_some() {
            "clue.narrowed"
        } else {
            "clue.broken"
        },
        values,
    )
}
