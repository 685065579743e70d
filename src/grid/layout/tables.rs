//! What is worked out once for a layout: its units, and who sees whom.

use std::any::Any;
use std::sync::OnceLock;

use super::{Layout, LayoutSpec, Regions, Unit, UnitKind, units_in};
use crate::error::Result;
use crate::grid::rules::Compiled;
use crate::grid::{Cell, CellSet, Direction, Rule};
use crate::with_width;

pub struct Tables {
    pub spec: LayoutSpec,
    pub size: usize,
    pub units: Vec<(UnitKind, Vec<Cell>)>,
    pub units_of: Vec<Vec<Unit>>,
    pub peers: Vec<Vec<Cell>>,
    /// `Masks<W>`, at the width that suits the size.
    pub masks: Shared,
    pub rules: Vec<Rule>,
    pub compiled: Compiled,
    /// The layout without its rules, if it has some.
    pub bare: Option<Layout>,
    /// Whether each diagonal is a unit, by the layout or by a rule.
    pub diagonals: [bool; 2],
    pub memos: [OnceLock<Shared>; 4],
}

pub type Shared = Box<dyn Any + Send + Sync>;

pub struct Masks<const W: usize> {
    pub units: Vec<CellSet<W>>,
    pub peers: Vec<CellSet<W>>,
}

impl Tables {
    pub fn new(spec: LayoutSpec, size: usize) -> Self {
        Self::build(spec, size, Vec::new(), Compiled::default())
    }

    /// `bare` is the grid without rules.
    pub fn with_rules(bare: &Layout, rules: Vec<Rule>) -> Result<Self> {
        let compiled = Compiled::new(bare, &rules)?;
        let mut tables = Self::build(bare.spec().clone(), bare.size(), rules, compiled);
        let sees = |cell: Cell, other| tables.peers[cell.index()].binary_search(&other).is_ok();
        tables.compiled.heed_peers(bare, &sees);
        tables.compiled.check(bare, &tables.rules)?;
        tables.bare = Some(bare.clone());
        Ok(tables)
    }

    fn build(spec: LayoutSpec, size: usize, rules: Vec<Rule>, compiled: Compiled) -> Self {
        let has_diagonal = |way| spec.diagonals || rules.contains(&Rule::Diagonal(way));
        let diagonals = [Direction::Down, Direction::Up].map(has_diagonal);
        let mut units = list_units(&spec, size, diagonals);
        units.extend(
            compiled
                .units
                .iter()
                .map(|cells| (UnitKind::Group, cells.clone())),
        );
        let mut units_of = Vec::from_iter((0..size * size).map(|_| Vec::with_capacity(3)));
        for (unit, (_, cells)) in units_in(0..units.len()).zip(&units) {
            cells
                .iter()
                .for_each(|cell| units_of[cell.index()].push(unit));
        }
        let (peers, masks) = with_width!(size, W => {
            let masks = Masks::<W>::new(size, &units, &compiled);
            let listed = |&peers: &CellSet<W>| {
                let mut cells = Vec::with_capacity(peers.len());
                cells.extend(peers);
                cells
            };
            (masks.peers.iter().map(listed).collect(), Box::new(masks) as Shared)
        });
        Self {
            spec,
            size,
            units,
            units_of,
            peers,
            masks,
            rules,
            compiled,
            bare: None,
            diagonals,
            memos: Default::default(),
        }
    }
}

impl<const W: usize> Masks<W> {
    fn new(size: usize, units: &[(UnitKind, Vec<Cell>)], compiled: &Compiled) -> Self {
        let set = |cells: &[Cell]| CellSet::from_iter(cells.iter().copied());
        let units = Vec::from_iter(units.iter().map(|(_, cells)| set(cells)));
        let differing = compiled.differing.iter().map(|(_, cells)| set(cells));
        let mut peers = vec![CellSet::EMPTY; size * size];
        for group in units.iter().copied().chain(differing) {
            for cell in group {
                peers[cell.index()] |= group.without(cell);
            }
        }
        Self { units, peers }
    }
}

fn list_units(spec: &LayoutSpec, size: usize, diagonals: [bool; 2]) -> Vec<(UnitKind, Vec<Cell>)> {
    let mut units = Vec::with_capacity(3 * size + 6);
    let mut add = |kind, count, unit_at: &dyn Fn(usize, usize) -> Option<usize>| {
        let first = units.len();
        units.resize_with(first + count, || (kind, Vec::with_capacity(size)));
        for (row, column) in (0..size).flat_map(|row| (0..size).map(move |column| (row, column))) {
            if let Some(number) = unit_at(row, column) {
                units[first + number].1.push(Cell::new(row * size + column));
            }
        }
    };
    add(UnitKind::Row, size, &|row, _| Some(row));
    add(UnitKind::Column, size, &|_, column| Some(column));
    add(UnitKind::Box, size, &|row, column| match &spec.regions {
        Regions::Boxes { height, width } => Some(row / height * height + column / width),
        Regions::Jigsaw(labels) => Some(labels[row * size + column]),
    });
    for way in (0..2).filter(|&way| diagonals[way]) {
        add(UnitKind::Diagonal, 1, &|row, column| {
            (column == [row, size - 1 - row][way]).then_some(0)
        });
    }
    if spec.windows {
        add(UnitKind::Window, 4, &|row, column| {
            (row % 4 != 0 && column % 4 != 0).then_some(row / 4 * 2 + column / 4)
        });
    }
    units
}
