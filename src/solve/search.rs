//! Depth-first search on any layout.

use crate::error::Result;
use crate::grid::{Cell, Digit, DigitSet, Layout, Mark};
use crate::stop::Stop;

pub struct Search {
    layout: Layout,
    pending: Vec<(Vec<DigitSet>, Vec<Cell>)>,
    in_order: bool,
}

impl Search {
    pub fn new(layout: &Layout, cells: Vec<DigitSet>, in_order: bool) -> Self {
        let singles = layout.cells().filter(|cell| cells[cell.index()].len() == 1).collect();
        Self { layout: layout.clone(), pending: vec![(cells, singles)], in_order }
    }

    pub fn next(&mut self, stop: Stop) -> Result<Option<Vec<Digit>>> {
        loop {
            stop.check()?;
            let Some((mut cells, singles)) = self.pending.pop() else { return Ok(None) };
            let Some(Some(Mark { cell, digit })) = self.propagate(&mut cells, singles) else {
                if cells.is_empty() {
                    continue;
                }
                return Ok(Some(cells.iter().filter_map(|set| set.first()).collect()));
            };
            let mut rest = cells.clone();
            rest[cell.index()] -= DigitSet::of(digit);
            let singles = if rest[cell.index()].len() == 1 { vec![cell] } else { Vec::new() };
            cells[cell.index()] = DigitSet::of(digit);
            self.pending.extend([(rest, singles), (cells, vec![cell])]);
        }
    }

    fn propagate(&self, cells: &mut Vec<DigitSet>, singles: Vec<Cell>) -> Option<Option<Mark>> {
        if self.singles(cells, singles).is_none() {
            cells.clear();
            return None;
        }
        let layout = &self.layout;
        let open = layout.cells().filter(|cell| cells[cell.index()].len() > 1);
        let cell = open.min_by_key(|cell| if self.in_order { 0 } else { cells[cell.index()].len() })?;
        let mut best = (cells[cell.index()].len(), Mark::new(cell, cells[cell.index()].first()?));
        if !self.in_order && best.0 > 2 {
            for (unit, digit) in layout.units().flat_map(|unit| layout.digits().iter().map(move |digit| (unit, digit))) {
                let mut places = layout.cells_of(unit).iter().filter(|cell| cells[cell.index()].contains(digit));
                let count = places.clone().count();
                if (2..best.0).contains(&count) {
                    best = (count, Mark::new(*places.next()?, digit));
                }
            }
        }
        Some(Some(best.1))
    }

    fn singles(&self, cells: &mut [DigitSet], mut singles: Vec<Cell>) -> Option<()> {
        let layout = &self.layout;
        loop {
            while let Some(cell) = singles.pop() {
                let taken = cells[cell.index()];
                for &peer in layout.peers(cell) {
                    if !(cells[peer.index()] & taken).is_empty() {
                        cells[peer.index()] -= taken;
                        cells[peer.index()].first()?;
                        singles.extend(cells[peer.index()].only().map(|_| peer));
                    }
                }
            }
            for unit in layout.units() {
                let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
                for cell in layout.cells_of(unit) {
                    cells[cell.index()].first()?;
                    twice |= once & cells[cell.index()];
                    once |= cells[cell.index()];
                }
                (once == layout.digits()).then_some(())?;
                for &cell in layout.cells_of(unit) {
                    let hidden = cells[cell.index()] - twice;
                    if !hidden.is_empty() && cells[cell.index()].len() > 1 {
                        cells[cell.index()] = DigitSet::of(hidden.only()?);
                        singles.push(cell);
                    }
                }
            }
            if singles.is_empty() {
                return Some(());
            }
        }
    }
}
