//! One chain: what it removes, and its evidence.

use super::links::{Claim, Strong};
use crate::grid::{Candidates, CellSet, DigitSet, Mark};
use crate::logic::{Difficulty, Link, Pattern};

/// Strong links, each joined to the next by a weak one, so that the first claim or the last is true.
#[derive(Clone)]
pub struct Chain<const W: usize> {
    pub links: Vec<Strong<W>>,
    /// Whether a weak link also joins the last claim to the first, which leaves every weak link with one true end.
    pub is_loop: bool,
}

impl<const W: usize> Chain<W> {
    pub fn open(links: Vec<Strong<W>>) -> Self {
        Self { links, is_loop: false }
    }

    pub fn ends(&self) -> (&Claim<W>, &Claim<W>) {
        (&self.links[0].from, &self.links[self.links.len() - 1].to)
    }

    pub fn cells(&self) -> CellSet<W> {
        self.links.iter().fold(CellSet::EMPTY, |cells, link| cells | link.cells())
    }

    pub fn digits(&self) -> DigitSet {
        self.links.iter().flat_map(|link| [link.from.digit, link.to.digit]).collect()
    }

    /// The scale counts the victim as a node at each end of an open chain.
    pub fn difficulty(&self, least: Difficulty) -> Difficulty {
        least.plus_length(2 * self.links.len() + if self.is_loop { 0 } else { 2 })
    }

    pub fn weak_links(&self) -> impl Iterator<Item = (&Claim<W>, &Claim<W>)> {
        let next = self.links[1..].iter().chain(self.is_loop.then(|| &self.links[0]));
        self.links.iter().zip(next).map(|(link, next)| (&link.to, &next.from))
    }

    pub fn victims(&self, grid: &Candidates<W>) -> Vec<Mark> {
        let mut victims = Vec::new();
        if self.is_loop {
            self.weak_links().for_each(|(one, other)| excluded_by_both(grid, one, other, &mut victims));
            for claim in self.links.iter().flat_map(|link| locked_in_loop(grid, link)) {
                victims.extend(grid.marks(claim.rivals, DigitSet::of(claim.digit)));
            }
        } else {
            let (first, last) = self.ends();
            excluded_by_both(grid, first, last, &mut victims);
        }
        victims.sort_unstable();
        victims.dedup();
        victims
    }

    /// The facts and links, without parts.
    pub fn argument(&self, grid: &Candidates<W>) -> Pattern {
        let mut pattern = Pattern::default();
        let mut weak_links = self.weak_links();
        for link in &self.links {
            pattern = match link.set {
                None => pattern.unit_confines(link.unit, link.from.digit, link.cells()),
                Some(set) => {
                    let locked = locked_in_loop(grid, link).filter(|claim| self.is_loop && !claim.rivals.is_empty());
                    set.state(grid, pattern, locked.chain([link.from, link.to]).map(|claim| claim.digit).collect())
                }
            };
            pattern.links.push(Link { from: link.from.node(), to: link.to.node(), strong: true });
            pattern.links.extend(weak_links.next().map(|(from, to)| Link {
                from: from.node(),
                to: to.node(),
                strong: false,
            }));
        }
        pattern
    }
}

/// In a loop a set lacks one of its two linked digits, so it has all the others.
fn locked_in_loop<const W: usize>(grid: &Candidates<W>, link: &Strong<W>) -> impl Iterator<Item = Claim<W>> {
    let linked = DigitSet::of(link.from.digit).with(link.to.digit);
    link.set.into_iter().flat_map(move |set| (set.digits - linked).iter().map(move |digit| set.claim(grid, digit)))
}

/// Adds the candidates that are false whichever of two claims is true.
#[inline]
pub fn excluded_by_both<const W: usize>(grid: &Candidates<W>, one: &Claim<W>, other: &Claim<W>, out: &mut Vec<Mark>) {
    if one.digit == other.digit {
        out.extend((one.rivals & other.rivals).iter().map(|cell| Mark::new(cell, one.digit)));
    } else {
        for (single, seeing) in [(one, other), (other, one)] {
            if single.cells.is_subset(seeing.rivals) {
                out.extend(single.cells.only().map(|cell| Mark::new(cell, seeing.digit)));
            }
        }
    }
    if one.cells == other.cells && one.cells.only().is_some() {
        out.extend(grid.marks(one.cells, grid.layout().digits().without(one.digit).without(other.digit)));
    }
}
