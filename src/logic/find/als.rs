use crate::grid::Candidates;
use crate::logic::Findings;

pub fn sue_de_coq<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn xz<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn xy_wing<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn chain<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}

pub fn death_blossom<const W: usize>(_: &Candidates<W>, _: &mut Findings) {}
