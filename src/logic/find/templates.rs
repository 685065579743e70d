use crate::grid::Candidates;
use crate::logic::Findings;

pub fn find<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
