//! Digits and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

/// 1 up to the grid's size. In a list of a board's digits, 0 is a blank.
pub type Digit = u8;

/// The side of the largest grid.
pub const MAX_SIZE: usize = 25;

/// Bit `digit - 1` stands for `digit`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DigitSet(pub u32);

impl DigitSet {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub const fn all(size: usize) -> Self {
        Self((1 << size) - 1)
    }

    #[inline]
    pub const fn of(digit: Digit) -> Self {
        Self(1 << (digit - 1))
    }

    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 & Self::of(digit).0 != 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline]
    pub const fn with(self, digit: Digit) -> Self {
        Self(self.0 | Self::of(digit).0)
    }

    #[inline]
    pub const fn without(self, digit: Digit) -> Self {
        Self(self.0 & !Self::of(digit).0)
    }

    #[inline]
    pub fn first(self) -> Option<Digit> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Digit + 1)
    }

    /// The digit, if there is exactly one.
    #[inline]
    pub fn only(self) -> Option<Digit> {
        self.first().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    #[inline]
    pub fn iter(self) -> Digits {
        Digits(self)
    }
}

#[derive(Clone)]
pub struct Digits(DigitSet);

impl Iterator for Digits {
    type Item = Digit;

    #[inline]
    fn next(&mut self) -> Option<Digit> {
        let digit = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(digit)
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = Digits;

    #[inline]
    fn into_iter(self) -> Digits {
        self.iter()
    }
}

impl FromIterator<Digit> for DigitSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident, $($assign_trait:ident $assign:ident,)? |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for DigitSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        $(impl $assign_trait for DigitSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
set_operator!(BitXor bitxor, |a, b| a ^ b);
