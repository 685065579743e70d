//! The part of the kernel that follows cages, and the sums that they imply.

use super::kernel::{Cells, POINT};
use super::node::{ALL, SLOTS};
use super::shape::Shape;
use super::tables::{Bounded, Combined, Pair, Support, Tables};
use super::units::index;
use super::vector::Vector;
use super::weights::Weights;

/// The digit 5 lies in neither nibble of a mask.
pub const FIVE: u16 = 0x10;

#[inline(always)]
pub fn pass<V: Vector>(cells: &mut Cells<V>, tables: &Tables) {
    for &(slot, mask) in &tables.fixed {
        cells[index(slot)] = cells[index(slot)] & V::splat(mask);
    }
    for pair in &tables.pairs {
        pair_pass(cells, pair);
    }
    for cage in &tables.cages {
        match cage.count {
            3 => cage_pass::<V, 3>(cells, cage, tables),
            4 => cage_pass::<V, 4>(cells, cage, tables),
            5 => cage_pass::<V, 5>(cells, cage, tables),
            6 => cage_pass::<V, 6>(cells, cage, tables),
            7 => cage_pass::<V, 7>(cells, cage, tables),
            8 => cage_pass::<V, 8>(cells, cage, tables),
            _ => cage_pass::<V, 9>(cells, cage, tables),
        }
    }
}

/// The union of what each of a cell's digits stands for in a table.
#[inline(always)]
pub fn supported<V: Vector>(digits: V, table: &Support) -> V {
    (digits & V::splat(0xf)).look_up(&table.low)
        | digits.high_byte().look_up(&table.high)
        | V::splat(table.five).if_any(digits & V::splat(FIVE))
}

/// Each cell keeps the digits that go with one of the other's. A digit that both ways use leaves their common peers.
#[inline(always)]
fn pair_pass<V: Vector>(cells: &mut Cells<V>, pair: &Pair) {
    let [first, second] = pair.slots.map(index);
    let one = cells[first] & supported(cells[second], pair.supports[0]);
    let other = cells[second] & supported(one, pair.supports[1]);
    (cells[first], cells[second]) = (one, other);
    if pair.victim_count > 0 {
        let needed = (one | other).if_exactly(2);
        for &slot in &pair.victims[..pair.victim_count] {
            cells[index(slot)] = cells[index(slot)].without(needed);
        }
    }
}

/// A combination lives if every cell has one of its digits, and they have all of them between them. A cell keeps the
/// digits of the live ones, except that it must take a digit which no other cell has.
#[inline(always)]
fn cage_pass<V: Vector, const COUNT: usize>(cells: &mut Cells<V>, cage: &Combined, all: &Tables) {
    let (zero, full) = (V::splat(0), V::splat(ALL));
    let (mut members, mut singles, mut placed) = ([zero; COUNT], [zero; COUNT], zero);
    for place in 0..COUNT {
        members[place] = cells[index(cage.slots[place])];
        singles[place] = members[place].if_single();
        placed = placed | singles[place];
    }
    let (mut once, mut twice) = (zero, zero);
    for (member, &single) in members.iter_mut().zip(&singles) {
        *member = member.without(placed) | single;
        (twice, once) = (twice | once & *member, once | *member);
    }
    let (mut kept, mut spared) = ([zero; COUNT], zero);
    for &combination in cage.combinations.iter() {
        let digits = V::splat(combination);
        let (mut shares, mut least) = ([zero; COUNT], full);
        for (share, &member) in shares.iter_mut().zip(&members) {
            *share = member & digits;
            least = least.min(*share);
        }
        let alive = full
            .if_any(least)
            .without(full.if_any(digits.without(once)));
        spared = spared | alive.without(digits);
        for (kept, &share) in kept.iter_mut().zip(&shares) {
            *kept = *kept | alive & share.without(twice.if_any(share.without(twice)));
        }
    }
    for (&slot, &kept) in cage.slots.iter().zip(&kept) {
        cells[index(slot)] = kept;
    }
    // A digit that no live combination spares, and that only cells in one unit have, leaves the rest of that unit.
    for pointer in &all.pointers[cage.pointers.clone()] {
        let mut elsewhere = spared;
        for (place, &kept) in kept.iter().enumerate() {
            elsewhere = elsewhere | kept & V::splat((pointer.outside >> place & 1).wrapping_neg());
        }
        for &slot in &pointer.victims[..pointer.victim_count] {
            cells[index(slot)] = cells[index(slot)] & elsewhere;
        }
    }
}

/// By the bottom nibble of a mask and by the top one, its highest digit.
pub const HIGHEST: [[u16; 16]; 2] = [
    [0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4],
    [0, 6, 7, 7, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9],
];
/// The same for ten less its lowest digit.
const LOWEST: [[u16; 16]; 2] = [
    [0, 9, 8, 9, 7, 9, 8, 9, 6, 9, 8, 9, 7, 9, 8, 9],
    [0, 4, 3, 4, 2, 4, 3, 4, 1, 4, 3, 4, 2, 4, 3, 4],
];
/// The digits that are at least a number, and those that are at most ten less it.
#[rustfmt::skip]
pub const WITHIN: [[u16; 16]; 2] = [
    [0xf1f, 0xf1f, 0xf1e, 0xf1c, 0xf18, 0xf10, 0xf00, 0xe00, 0xc00, 0x800, 0, 0, 0, 0, 0, 0],
    [0xf1f, 0xf1f, 0x71f, 0x31f, 0x11f, 0x01f, 0x00f, 0x007, 0x003, 0x001, 0, 0, 0, 0, 0, 0],
];

/// A cell must make up what the others, at their most, leave of a total. Seen from ten, the same gives its upper limit,
/// and a cell that is subtracted swaps the two.
#[inline(always)]
pub fn bounds_pass<V: Vector>(cells: &mut Cells<V>, sums: &[Bounded]) {
    if sums.is_empty() {
        return;
    }
    let zero = V::splat(0);
    let mut extremes = [[zero; 2]; SLOTS];
    for (extremes, &digits) in extremes.iter_mut().zip(&cells[..81]) {
        let (low, high) = (digits & V::splat(0xf), digits.high_byte());
        let five = V::splat(5).if_any(digits & V::splat(FIVE));
        for (extreme, table) in extremes.iter_mut().zip([&HIGHEST, &LOWEST]) {
            *extreme = low
                .look_up(&table[0])
                .max(high.look_up(&table[1]))
                .max(five);
        }
    }
    for sum in sums {
        let (terms, mut most) = (&sum.terms[..sum.count], [zero; 2]);
        for &(slot, is_subtracted) in terms {
            let (extremes, way) = (&extremes[index(slot)], usize::from(is_subtracted));
            most = [most[0] + extremes[way], most[1] + extremes[1 - way]];
        }
        let totals = [V::splat(sum.totals[0]), V::splat(sum.totals[1])];
        for &(slot, is_subtracted) in terms {
            let mut digits = cells[index(slot)];
            for side in 0..2 {
                let way = side ^ usize::from(is_subtracted);
                let lacking = (totals[side] + extremes[index(slot)][way]).minus(most[side]);
                digits = digits & lacking.min(V::splat(10)).look_up(&WITHIN[way]);
            }
            cells[index(slot)] = digits;
        }
    }
}

/// By a cell's number of candidates, the logarithm of its fifth power, in the unit of the weights. A filled cell is
/// never chosen.
pub const PENALTIES: [u16; 16] = {
    let logarithms = [0, 0, 0, 47, 80, 106, 127, 145, 160, 174];
    let (mut penalties, mut count) = ([u16::MAX; 16], 2);
    while count <= 9 {
        penalties[count] = logarithms[count] * POINT;
        count += 1;
    }
    penalties
};

/// `128 * score + cell` for the open cell with few candidates and much weight.
#[inline(always)]
pub fn choose<V: Vector>(cells: &Cells<V>, shape: &Shape, weights: &Weights) -> V {
    let mut best = V::splat(0);
    for (&cell, &score) in cells[..shape.cell_count].iter().zip(&weights.scores) {
        let penalty = cell.surplus(0, 256).high_byte().look_up(&PENALTIES);
        best = best.max(V::splat(score).minus(penalty));
    }
    best
}
