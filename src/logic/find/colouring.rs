use crate::grid::Candidates;
use crate::logic::Findings;

pub fn simple<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn multi<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
