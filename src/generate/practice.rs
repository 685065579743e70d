//! Puzzles that call for one technique.

use super::gap::Gap;
use crate::grid::{Board, Candidates, Digit, Layout};
use crate::logic::hint::{climb, walkthrough};
use crate::logic::{Family, Technique, TechniqueSet};
use crate::{Result, Stop, with_width};

/// The most that unfinished work after the technique adds to a gap. Every other miss counts for more.
const UNFINISHED: Gap = 16;
const PER_RIVAL: Gap = 2;

pub(super) struct Practice {
    pub technique: Technique,
    /// The easier techniques, which must get stuck.
    rivals: TechniqueSet,
    /// The easier techniques that every player is taken to know. With these, the technique must finish the puzzle.
    basics: TechniqueSet,
}

impl Practice {
    pub fn new(technique: Technique) -> Self {
        let easier = || Technique::ALL.iter().copied().take_while(|&easier| easier != technique);
        let is_basic = |easier: &Technique| *easier <= Technique::HiddenTriple && easier.family() != Family::Fish;
        // The techniques outside the ladder overlap so much that some would never get a turn.
        let rivals = easier().filter(|easier| technique.is_in_ladder() || easier.is_in_ladder()).collect();
        Self { technique, rivals, basics: easier().filter(is_basic).collect() }
    }

    pub fn solves(&self, layout: &Layout, givens: &[Digit], stop: Stop) -> Result<bool> {
        with_width!(layout.size(), W => Ok(self.cells_left(Candidates::<W>::from_givens(layout, givens), stop)? == 0))
    }

    pub fn gap(&self, layout: &Layout, givens: &[Digit], stop: Stop) -> Result<Gap> {
        let gap = with_width!(layout.size(), W => self.estimate(Candidates::<W>::from_givens(layout, givens), stop))?;
        Ok(if gap == 0 && !self.hints_agree(layout, givens, stop)? { 1 } else { gap })
    }

    /// A near miss shows the technique once the basics are stuck, and the harder the rival that gets round it, the
    /// nearer. Nearest of all, no rival does, but the puzzle needs something else later.
    fn estimate<const W: usize>(&self, mut grid: Candidates<W>, stop: Stop) -> Result<Gap> {
        let rivals_from = |first: Technique| self.rivals.iter().filter(|&rival| rival >= first).count();
        let missed_at = |rival| UNFINISHED + PER_RIVAL * (1 + rivals_from(rival));
        climb(&mut grid, &self.basics, stop)?;
        if !fires(self.technique, &grid, stop)? {
            return Ok(missed_at(Technique::FullHouse));
        }
        let (mut beyond, mut allowed) = (grid.clone(), self.basics);
        for rival in self.rivals.iter().filter(|&rival| !self.basics.contains(rival)) {
            allowed = allowed.with(rival);
            if fires(rival, &beyond, stop)? {
                climb(&mut beyond, &allowed, stop)?;
                if !fires(self.technique, &beyond, stop)? {
                    return Ok(missed_at(rival));
                }
            }
        }
        Ok((UNFINISHED * self.cells_left(grid, stop)?).div_ceil(beyond.layout().cell_count()))
    }

    fn cells_left<const W: usize>(&self, mut grid: Candidates<W>, stop: Stop) -> Result<usize> {
        climb(&mut grid, &self.basics.with(self.technique), stop)?;
        Ok(grid.open().len())
    }

    /// Uniqueness steps depend on the order of the steps before them, so the walkthrough has the last word.
    fn hints_agree(&self, layout: &Layout, givens: &[Digit], stop: Stop) -> Result<bool> {
        if self.rivals.with(self.technique).iter().all(|technique| technique.family() != Family::Uniqueness) {
            return Ok(true);
        }
        let board = Board::new(layout.clone(), givens.to_vec())?;
        let solves = |allowed: TechniqueSet| Ok(walkthrough(&board, &allowed, stop)?.is_solved());
        let ladder: TechniqueSet = self.rivals.iter().filter(|rival| rival.is_in_ladder()).collect();
        Ok(!solves(ladder)?
            && solves(ladder.with(self.technique))?
            && solves(self.basics.with(self.technique))?
            && !solves(self.rivals)?)
    }
}

fn fires<const W: usize>(technique: Technique, grid: &Candidates<W>, stop: Stop) -> Result<bool> {
    Ok(!grid.is_full() && !technique.steps(grid, 1, stop)?.is_empty())
}
