use crate::grid::Candidates;
use crate::logic::Findings;

pub fn rectangle<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn long_loop<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn avoidable_rectangle<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn hidden_rectangle<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn grave<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
