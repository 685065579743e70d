use crate::grid::Candidates;
use crate::logic::Findings;

pub fn remote_pair<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn x_chain<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn xy_chain<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn nice_loop<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn aic<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn grouped_aic<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn als_aic<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
