//! The kernel compiled for each instruction set, and the choice among them at run time.

use std::sync::LazyLock;

use super::kernel::{self, Cells, Plan, Report};
use super::node::{BLOCKS, Node};
use super::singles::{self, Filled};
use super::vector::{MAX_LANES, Tops, Vector};
use crate::error::{Error, Result};
use crate::solve::Line;

/// Implements `&`, `|`, `^` and `+` for a wrapper of a register, from one function each.
#[cfg_attr(target_family = "wasm", allow(unused_macros))]
macro_rules! operators {
    ($vector:ident: $and:ident, $or:ident, $xor:ident, $add:ident) => {
        operators!($vector: BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor, Add add $add);
    };
    ($vector:ident: $($operator:ident $method:ident $function:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(supported!($function(self.0, other.0)))
            }
        }
    )*};
}

/// Runs code whose only requirement is that the CPU has the back end's features.
macro_rules! supported {
    ($instructions:expr) => {
        // SAFETY: a vector type is used only by the entry points of its own `Backend`, which exists outside this
        // module only if the CPU has its features.
        unsafe { $instructions }
    };
}

/// Compiles the kernel for a vector type.
macro_rules! backend {
    ($name:literal, $vector:ty, $is_supported:expr $(, $features:literal)?) => {{
        $(#[target_feature(enable = $features)])?
        fn round<const IS_CLASSIC: bool>(scratch: &mut Scratch, nodes: &mut [Node], tops: &Tops, plan: Plan) -> Report {
            kernel::round::<$vector, IS_CLASSIC>(scratch.cells(), nodes, tops, plan)
        }
        $(#[target_feature(enable = $features)])?
        fn ruled_round(scratch: &mut Scratch, nodes: &mut [Node], tops: &Tops, plan: Plan) -> Report {
            let tables = plan.shape.rules.as_ref().expect("the shape has rules");
            kernel::ruled_round::<$vector>(scratch.cells(), nodes, tops, plan, tables)
        }
        $(#[target_feature(enable = $features)])?
        fn fill(scratch: &mut Scratch, nodes: &mut [Node], tops: &Tops) {
            singles::fill(scratch.cells::<$vector>(), nodes, tops)
        }
        $(#[target_feature(enable = $features)])?
        fn read_line(line: &Line, node: &mut Node) -> bool {
            kernel::read_line::<$vector>(line, node)
        }
        $(#[target_feature(enable = $features)])?
        fn write_line(node: &Node, line: &mut Line) {
            kernel::write_line::<$vector>(node, line)
        }
        Backend { name: $name, lanes: <$vector>::LANES, is_supported: || $is_supported, rounds: [round::<false>, round::<true>, ruled_round], fill, read_line, write_line }
    }};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(test, target_arch = "x86_64"))]
mod emulated;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;

/// The instructions that `avx512` uses. Its tests supply others.
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as instructions;

/// For counting digits with a byte shuffle. A byte plus the entry for its low nibble is 16 for each of its digits: the
/// entry cancels the nibble, and the fifth digit's bit is worth 16 as it stands.
#[cfg(target_arch = "x86_64")]
const COUNT_LESS_NIBBLE: [u8; 16] = [0, 15, 14, 29, 12, 27, 26, 41, 8, 23, 22, 37, 20, 35, 34, 49];

/// Fastest first.
static BACKENDS: &[Backend] = &[
    #[cfg(target_arch = "x86_64")]
    backend!(
        "avx512",
        avx512::Avx512,
        is_x86_feature_detected!("avx512bw"),
        "avx512bw"
    ),
    #[cfg(target_arch = "x86_64")]
    backend!("avx2", avx2::Avx2, is_x86_feature_detected!("avx2"), "avx2"),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    backend!(
        "neon",
        neon::Neon,
        std::arch::is_aarch64_feature_detected!("neon"),
        "neon"
    ),
    backend!("portable", portable::Portable, true),
];

const VARIABLE: &str = "SUDOKU_HINT_BACKEND";

static REQUESTED: LazyLock<Result<&Backend>> = LazyLock::new(|| {
    Backend::named(
        &std::env::var_os(VARIABLE)
            .unwrap_or_default()
            .to_string_lossy(),
    )
});

/// Room for any back end's vectors. Clearing them afresh would slow every round.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Scratch([[[u16; MAX_LANES]; 8]; BLOCKS]);

impl Scratch {
    #[inline(always)]
    fn cells<V: Vector>(&mut self) -> &mut Cells<V> {
        const { assert!(size_of::<Cells<V>>() <= size_of::<Self>()) };
        // SAFETY: the scratch is large and aligned enough, and any bits make a valid vector.
        unsafe { &mut *self.0.as_mut_ptr().cast() }
    }
}

type Round = unsafe fn(&mut Scratch, &mut [Node], &Tops, Plan) -> Report;

/// An instruction set that this CPU has. All of them give the same results.
pub struct Backend {
    name: &'static str,
    lanes: usize,
    is_supported: fn() -> bool,
    /// For other shapes, for the classic one, and for those with rules.
    rounds: [Round; 3],
    fill: unsafe fn(&mut Scratch, &mut [Node], &Tops),
    read_line: unsafe fn(&Line, &mut Node) -> bool,
    write_line: unsafe fn(&Node, &mut Line),
}

impl Backend {
    /// Fastest first.
    pub fn available() -> impl Iterator<Item = &'static Self> {
        BACKENDS.iter().filter(|backend| (backend.is_supported)())
    }

    /// An empty name asks for the fastest.
    pub fn named(name: &str) -> Result<&'static Self> {
        let name = name.trim();
        Self::available().find(|backend| name.is_empty() || backend.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            Error::Invalid(format!(
                "{VARIABLE} is {name:?}, which is not a back end that this machine can run: unset it, or use one of {}",
                names.join(", ")
            ))
        })
    }

    /// What `SUDOKU_HINT_BACKEND` asked for when it was first read.
    pub fn requested() -> Result<&'static Self> {
        REQUESTED.clone()
    }

    /// The requested back end, or the portable one if that request is an error.
    pub fn current() -> &'static Self {
        REQUESTED
            .as_ref()
            .map_or(&BACKENDS[BACKENDS.len() - 1], |backend| backend)
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub(super) fn lanes(&self) -> usize {
        self.lanes
    }

    #[inline]
    pub(super) fn round(
        &self,
        scratch: &mut Scratch,
        nodes: &mut [Node],
        tops: &Tops,
        plan: Plan,
    ) -> Report {
        let round = match plan.shape.rules {
            None => self.rounds[usize::from(plan.shape.is_classic())],
            Some(_) => self.rounds[2],
        };
        supported!(round(scratch, nodes, tops, plan))
    }

    /// Takes the hidden singles of classic puzzles. The result for a puzzle without a solution means nothing.
    pub fn fill_hidden_singles(&self, puzzles: &[Line]) -> Vec<Filled> {
        let (mut scratch, mut nodes) = (Scratch::default(), [Node::EMPTY; MAX_LANES]);
        let tops = std::array::from_fn(|lane| lane);
        let mut filled = Vec::with_capacity(puzzles.len());
        for puzzles in puzzles.chunks(self.lanes) {
            for (puzzle, node) in puzzles.iter().zip(&mut nodes) {
                self.read_line(puzzle, node);
            }
            supported!((self.fill)(&mut scratch, &mut nodes, &tops));
            filled.extend(nodes[..puzzles.len()].iter().map(Filled::of));
        }
        filled
    }

    #[inline]
    pub(in crate::solve) fn read_line(&self, line: &Line, node: &mut Node) -> bool {
        supported!((self.read_line)(line, node))
    }

    #[inline]
    pub(in crate::solve) fn write_line(&self, node: &Node, line: &mut Line) {
        supported!((self.write_line)(node, line));
    }
}
