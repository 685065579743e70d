//! The first two rows of a solved grid's canonical form.
//!
//! Every line in every column order reads `123456789` once relabelled, so the first row rules nothing out. But a
//! digit's label is then the place of its column in the first row, so each digit of the second row sends that column
//! to the earliest place still open to it, and few orders need trying.

use std::array::from_fn;

use super::canonical::{Leaders, Line, Lines, Partial, lines_beside, members, next_lines};

/// Whether every line holds every digit.
pub(super) fn applies(lines: &Lines) -> bool {
    lines.iter().all(|line| line.holders[1..].iter().all(|&columns| columns != 0))
}

pub(super) fn offer_second_rows(lines: &Lines, leaders: &mut Leaders) {
    for (first, top) in lines.iter().enumerate() {
        for second in members(next_lines(lines_beside(first))) {
            let source = lines[second].digits.map(|digit| top.holders[usize::from(digit)].trailing_zeros() as u8);
            let rows = TopRows { top, source, unused: lines_beside(first) & !(1 << second) };
            rows.offer(leaders, Order::EMPTY, 0);
        }
    }
}

struct TopRows<'a> {
    top: &'a Line,
    /// For each column, where the top row has the second row's digit.
    source: [u8; 9],
    unused: u32,
}

impl TopRows<'_> {
    fn offer(&self, leaders: &mut Leaders, mut order: Order, start: usize) {
        for place in start..9 {
            if order.columns[place] == OPEN {
                for column in members(order.choices(place)) {
                    let mut choice = order;
                    choice.place_of(column);
                    self.offer(leaders, choice, place);
                }
                return;
            }
            let source = self.source[usize::from(order.columns[place])];
            if !leaders.admits(place, order.place_of(source.into()) + 1) {
                return;
            }
        }
        let label = |digit: usize| order.places[self.top.holders[digit].trailing_zeros() as usize] + 1;
        leaders.partials.push(Partial {
            unused: self.unused,
            columns: order.columns.map(|column| 1 << column),
            labels: from_fn(|digit| if digit == 0 { 0 } else { label(digit) }),
            next_label: 10,
        });
    }
}

const OPEN: u8 = u8::MAX;

/// Some columns in their places. Stacks fill from the left, and so do the places within each.
#[derive(Clone, Copy)]
struct Order {
    columns: [u8; 9],
    places: [u8; 9],
    placed: u16,
    /// Where each stack's next column goes.
    next_in_stack: [u8; 3],
    next_stack: u8,
}

impl Order {
    const EMPTY: Self =
        Self { columns: [OPEN; 9], places: [OPEN; 9], placed: 0, next_in_stack: [OPEN; 3], next_stack: 0 };

    /// The columns that could take the first open place.
    fn choices(&self, place: usize) -> u32 {
        let neighbour = self.columns[place / 3 * 3];
        let stacks = if neighbour == OPEN { 0x1ff } else { 7 << (neighbour / 3 * 3) };
        (stacks & !self.placed).into()
    }

    /// The column's place, which is the earliest open to it if it had none.
    #[inline]
    fn place_of(&mut self, column: usize) -> u8 {
        if self.places[column] == OPEN {
            let next = &mut self.next_in_stack[column / 3];
            if *next == OPEN {
                *next = self.next_stack;
                self.next_stack += 3;
            }
            (self.places[column], self.columns[usize::from(*next)]) = (*next, column as u8);
            self.placed |= 1 << column;
            *next += 1;
        }
        self.places[column]
    }
}
