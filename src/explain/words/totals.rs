//! The arithmetic of a clue that is one sum, such as an arrow, in words: how far its sides reach, and what makes them.

use minijinja::context;

use super::clues::{MOST_CELLS, MOST_SETS, joined};
use super::speaker::Speaker;
use crate::grid::{Cell, Linear, Mark, Primitive, Run};
use crate::logic::Step;
use crate::logic::find::clues::Working;

/// More ways than this are not sifted for a reader.
const MOST_WAYS: usize = 800;
/// Where a sum has one side, more of its cells than this are not named again.
const MOST_REPEATED: usize = 3;

/// The cells that are subtracted, or else the others.
#[derive(Clone, Copy)]
struct Side<'a> {
    linear: &'a Linear,
    working: &'a Working,
    is_left: bool,
}

impl<'a> Side<'a> {
    /// The right and the left, if the step rests on one sum alone.
    fn both(step: &Step, working: &'a Working) -> Option<[Self; 2]> {
        let ([Primitive::Linear(linear)], 1) =
            (&working.knot.primitives[..], step.pattern.parts.len())
        else {
            return None;
        };
        Some([false, true].map(|is_left| Self {
            linear,
            working,
            is_left,
        }))
    }

    fn runs(self) -> impl Iterator<Item = &'a Run> {
        self.linear
            .runs
            .iter()
            .filter(move |run| (run.weight < 0) == self.is_left)
    }

    fn cells(self, left_out: Option<Cell>) -> Vec<Cell> {
        let cells = self.runs().flat_map(|run| run.cells.iter().copied());
        let mut cells = Vec::from_iter(cells.filter(|&cell| Some(cell) != left_out));
        cells.sort_unstable();
        cells
    }

    /// Its least and its most. The sum's own total counts on the left.
    fn range(self, left_out: Option<Cell>) -> Option<(i32, i32)> {
        let total = if self.is_left { self.linear.total } else { 0 };
        self.runs().try_fold((total, total), |(least, most), run| {
            let (low, high) = run.range(&self.working.options, left_out)?;
            Some((
                least + low * run.weight.abs(),
                most + high * run.weight.abs(),
            ))
        })
    }
}

/// The sets of digits that the open cells of the longer side can hold, if they are few.
pub fn combinations(speaker: &Speaker, step: &Step, working: &Working) -> Option<String> {
    let [right, _] = Side::both(step, working)?;
    let cells = Vec::from_iter(
        right
            .cells(None)
            .into_iter()
            .filter(|cell| working.open.contains(cell)),
    );
    let set = |way: &Vec<u8>| {
        let own = way
            .iter()
            .zip(&working.knot.cells)
            .filter(|(_, cell)| cells.contains(cell));
        let mut digits = Vec::from_iter(own.map(|(&digit, _)| digit));
        digits.sort_unstable();
        digits
    };
    let mut sets = Vec::from_iter(working.knot.ways(&working.kept, MOST_WAYS)?.iter().map(set));
    sets.sort_unstable();
    sets.dedup();
    let ways = Vec::from_iter(
        sets.iter()
            .map(|set| joined(speaker, set.iter().copied(), "+")),
    );
    let is_brief = cells.len() > 1 && (1..=MOST_SETS).contains(&ways.len());
    is_brief.then(|| {
        speaker.say(
            "clue.sets",
            context! { cells => speaker.cells(&cells), ways },
        )
    })
}

/// That a side, perhaps without one cell, totals at least so much or at most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    is_right: bool,
    left_out: Option<Cell>,
    is_least: bool,
}

/// The least and the most that the sides can total, if those alone rule out all the marks that are `doomed`.
pub fn bounds(
    speaker: &Speaker,
    step: &Step,
    working: &Working,
    doomed: &[Mark],
) -> Option<String> {
    let (sides, mut claims) = (Side::both(step, working)?, Vec::new());
    let side = |is_right: bool| sides[usize::from(!is_right)];
    for &Mark { cell, digit } in doomed {
        let weight = sides[0].linear.terms().find(|term| term.0 == cell)?.1;
        let (is_right, share) = (weight > 0, weight.abs() * i32::from(digit));
        let (own, other) = (
            side(is_right).range(Some(cell))?,
            side(!is_right).range(None)?,
        );
        let is_least = share + own.0 > other.1;
        if !is_least && share + own.1 >= other.0 {
            return None;
        }
        claims.push(Claim {
            is_right,
            left_out: Some(cell),
            is_least,
        });
        claims.push(Claim {
            is_right: !is_right,
            left_out: None,
            is_least: !is_least,
        });
    }
    claims.sort_unstable();
    claims.dedup();
    let (mut sentences, mut has_said_why) = (Vec::new(), false);
    for of_side in claims.chunk_by(|a, b| a.is_right == b.is_right) {
        let (own, other) = (side(of_side[0].is_right), side(!of_side[0].is_right));
        // For several cells, the bound of the whole side says how little there is to spare.
        let alike = Vec::from_iter(of_side.chunk_by(|a, b| a.left_out == b.left_out));
        let is_summed_up = alike.len() > 1 && own.cells(None).len() > 1;
        for claims in if is_summed_up { vec![of_side] } else { alike } {
            let left_out = claims[0].left_out.filter(|_| !is_summed_up);
            let (cells, (least, most)) = (own.cells(left_out), own.range(left_out)?);
            let [gives_most, gives_least] =
                [false, true].map(|way| claims.iter().any(|it| it.is_least == way));
            let is_pill = own
                .runs()
                .any(|run| run.weight.abs() > 1 && Some(run.cells[0]) != left_out);
            // The range of one cell is told with its limits.
            if cells.len() == 1 && !is_pill || !cells.iter().any(|cell| working.open.contains(cell))
            {
                continue;
            }
            let is_apart = |run: &Run| run.cells.iter().filter(|it| cells.contains(it)).count() > 1;
            let differ = !has_said_why && own.runs().any(is_apart);
            let most_named = if other.cells(None).is_empty() {
                MOST_REPEATED
            } else {
                MOST_CELLS
            };
            let narrows = |way| {
                is_summed_up
                    && claims
                        .iter()
                        .any(|it| it.left_out.is_some() && it.is_least == way)
            };
            let reach = other.range(None)?;
            has_said_why |= differ;
            sentences.push(speaker.say(
                "clue.bound",
                context! {
                    cells => (cells.len() <= most_named).then(|| speaker.cells(&cells)),
                    without => left_out.map(|cell| speaker.cells(&[cell])),
                    least => gives_least.then(|| least.to_string()),
                    most => gives_most.then(|| most.to_string()),
                    spare => (narrows(true) && !is_pill).then(|| (reach.1 - least).to_string()),
                    surplus => (narrows(false) && !is_pill).then(|| (most - reach.0).to_string()),
                    is_pill,
                    differ,
                },
            ));
        }
    }
    (!sentences.is_empty()).then(|| speaker.say("sum.whole", context! { sentences }))
}
