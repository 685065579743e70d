use crate::grid::Candidates;
use crate::logic::Findings;

pub fn xy<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn xyz<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn w<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
