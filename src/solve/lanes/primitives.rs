//! The part of the kernel that follows rules other than cages.

use super::cages::{FIVE, HIGHEST, PENALTIES, WITHIN, supported};
use super::kernel::{Cells, POINT};
use super::node::{ALL, SLOTS};
use super::primitive_tables::{Listed, Primitives, Weighted};
use super::shape::Shape;
use super::tables::Support;
use super::units::index;
use super::vector::Vector;
use super::weights::Weights;

#[inline(always)]
pub fn pass<V: Vector>(cells: &mut Cells<V>, tables: &Primitives) {
    for (slot, rivals) in &tables.rivals {
        let mut taken = V::splat(0);
        for &rival in rivals {
            taken = taken | cells[index(rival)].if_single();
        }
        cells[index(*slot)] = cells[index(*slot)].without(taken);
    }
    for links in &tables.links {
        for pair in &links.pairs {
            let (first, second) = (index(pair[0]), index(pair[1]));
            cells[first] = cells[first] & supported(cells[second], &links.supports[0]);
            cells[second] = cells[second] & supported(cells[first], &links.supports[1]);
        }
    }
    let mut room = [V::splat(0); SLOTS];
    for listed in &tables.listed {
        match listed.slots.len() {
            3 => cases_pass(cells, listed, &mut [V::splat(0); 3]),
            4 => cases_pass(cells, listed, &mut [V::splat(0); 4]),
            9 => cases_pass(cells, listed, &mut [V::splat(0); 9]),
            count => cases_pass(cells, listed, &mut room[..count]),
        }
    }
    for sum in &tables.weighted {
        for side in 0..2 {
            limit_from_above(cells, sum, side, &mut room);
        }
    }
}

/// A case lives if every cell has one of its digits, and they have those that it needs between them. `kept` is working
/// space, of which a short and fixed length stays in registers.
#[inline(always)]
fn cases_pass<V: Vector>(cells: &mut Cells<V>, listed: &Listed, kept: &mut [V]) {
    let (zero, full, count) = (V::splat(0), V::splat(ALL), kept.len());
    let slots = &listed.slots[..count];
    kept.fill(zero);
    for row in listed.rows.chunks_exact(count + 1) {
        let (mut least, mut any) = (full, zero);
        for place in 0..count {
            let share = cells[index(slots[place])] & V::splat(row[place + 1]);
            (least, any) = (least.min(share), any | share);
        }
        let lacking = V::splat(row[0]).without(any);
        let alive = full.if_any(least).without(full.if_any(lacking));
        for place in 0..count {
            kept[place] = kept[place] | alive & V::splat(row[place + 1]);
        }
    }
    for place in 0..count {
        cells[index(slots[place])] = cells[index(slots[place])] & kept[place];
    }
}

/// Turns each digit into ten less it.
#[rustfmt::skip]
const MIRROR: Support = Support {
    low: [0, 0x800, 0x400, 0xc00, 0x200, 0xa00, 0x600, 0xe00, 0x100, 0x900, 0x500, 0xd00, 0x300, 0xb00, 0x700, 0xf00],
    high: [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15],
    five: FIVE,
};
/// By the bottom nibble of a mask and by the top one, the total of its digits.
const TOTALS: [[u16; 16]; 2] = [
    [0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10],
    [0, 6, 7, 13, 8, 14, 15, 21, 9, 15, 16, 22, 17, 23, 24, 30],
];

/// A table's entries for the three parts of a mask.
#[inline(always)]
fn parts<V: Vector>(digits: V, table: &[[u16; 16]; 2]) -> [V; 3] {
    [
        (digits & V::splat(0xf)).look_up(&table[0]),
        digits.high_byte().look_up(&table[1]),
        V::splat(5).if_any(digits & V::splat(FIVE)),
    ]
}

#[inline(always)]
fn lowest<V: Vector>(digits: V) -> V {
    digits.without(digits + V::splat(u16::MAX))
}

/// A cell can exceed its least by no more than the total exceeds the least of the whole sum. On side 1 every digit is
/// seen from ten, which gives the lower limits. `tops` is working space, for the highest digit in each run's least.
#[inline(always)]
fn limit_from_above<V: Vector>(
    cells: &mut Cells<V>,
    sum: &Weighted,
    side: usize,
    tops: &mut Cells<V>,
) {
    let (zero, ones) = (V::splat(0), V::splat(u16::MAX));
    // One more than the slack, so that 0 is a dead end.
    let mut room = V::splat(sum.totals[side] + 1);
    for (run, top) in sum.runs.iter().zip(tops.iter_mut()) {
        let is_mirrored = run.is_subtracted != (side == 1);
        let (mut members, mut fixed, mut free, mut taken) = ([zero; 9], zero, zero, zero);
        for (member, &slot) in members.iter_mut().zip(&run.slots) {
            let digits = if is_mirrored {
                supported(cells[index(slot)], &MIRROR)
            } else {
                cells[index(slot)]
            };
            *member = digits.without(digits.if_single());
            (fixed, free) = (fixed | digits.if_single(), free | *member);
        }
        // Each open cell takes the first free digit from its own lowest on.
        for &member in &members[..run.slots.len()] {
            let below = (member + ones).without(member);
            taken = taken | lowest(free.without(fixed | taken | below));
        }
        let ([a, b, c], [d, e, f]) = (parts(fixed | taken, &TOTALS), parts(taken, &HIGHEST));
        *top = d.max(e).max(f);
        for _ in 0..run.weight {
            room = room.minus(a + b + c);
        }
    }
    for (run, &top) in sum.runs.iter().zip(tops.iter()) {
        let mut steps = room;
        if run.weight > 1 {
            steps = zero;
            for step in 0..9 {
                steps = steps + room.minus(V::splat(step * run.weight)).min(V::splat(1));
            }
        }
        let way = usize::from(run.is_subtracted == (side == 1));
        let allowed = V::splat(11)
            .minus(top + steps)
            .min(V::splat(10))
            .look_up(&WITHIN[way]);
        for &slot in &run.slots {
            let digits = cells[index(slot)];
            cells[index(slot)] = (digits & allowed | digits.if_single()).if_any(room);
        }
    }
}

/// By the number of a digit's places in a unit, and then by that of a cell's candidates. Together they stay below the
/// least score of a cell.
const FOR_PLACES: [u16; 16] = scaled(PENALTIES, 8);
const FOR_CANDIDATES: [u16; 16] = scaled(PENALTIES, 3);

const fn scaled(mut penalties: [u16; 16], tenths: u16) -> [u16; 16] {
    let mut count = 2;
    while count <= 9 {
        penalties[count] = penalties[count] / POINT * tenths / 10 * POINT;
        count += 1;
    }
    penalties
}

/// Like [`cages::choose`](super::cages::choose), but for a place of the lowest open digit, in a unit that has few.
/// Rules of order say most about the extreme digits, so they are best placed one digit after another.
#[inline(always)]
pub fn choose_by_digit<V: Vector>(cells: &Cells<V>, shape: &Shape, weights: &Weights) -> V {
    let (zero, one, mut open) = (V::splat(0), V::splat(1), V::splat(0));
    for &cell in &cells[..shape.cell_count] {
        open = open | cell.without(cell.if_single());
    }
    let (digit, mut fewest) = (lowest(open), [V::splat(9); SLOTS]);
    for unit in &shape.units {
        let mut places = zero;
        for &slot in unit {
            places = places + (cells[index(slot)] & digit).min(one);
        }
        for &slot in unit {
            fewest[index(slot)] = fewest[index(slot)].min(places);
        }
    }
    let mut best = zero;
    for ((&cell, &score), &fewest) in cells[..shape.cell_count]
        .iter()
        .zip(&weights.scores)
        .zip(&fewest)
    {
        let places = fewest
            .max(V::splat(9).if_any(digit.without(cell)))
            .max(V::splat(2));
        let penalty = cell.surplus(0, 256).high_byte().look_up(&FOR_CANDIDATES);
        best = best.max(
            V::splat(score)
                .minus(penalty)
                .minus(places.look_up(&FOR_PLACES)),
        );
    }
    best
}
