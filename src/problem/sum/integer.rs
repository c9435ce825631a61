//! Whole sums, whose marks are half their size.

use super::{Arithmetic, ExactSum, Seal, Sum};

impl Sum for u64 {}
impl ExactSum for u64 {}

impl Arithmetic for u64 {
    type Mark = u32;
    type Rank = u128;
    const MAX: u64 = u64::MAX;
    const MAX_MARKED: u64 = u32::MAX as u64 - 1;
    const IS_ROUNDED: bool = false;
    const IS_WHOLE: bool = true;
    const FINEST: i32 = 0;
    const SEAL: Seal = Seal;

    #[inline]
    fn mark(self) -> u32 {
        !(self as u32)
    }

    #[inline]
    fn from_mark(mark: u32) -> u64 {
        (!mark).into()
    }

    #[inline]
    fn rank(self, tie: u32) -> u128 {
        u128::from(self) << 64 | u128::from(tie)
    }

    #[inline]
    fn plus(self, other: u64) -> (u64, bool) {
        (self.saturating_add(other), self.checked_add(other).is_some())
    }

    #[inline]
    fn weighted_key(self, heuristic: u64, weight: f64) -> u64 {
        // Rounding down to an integer would lose a little of the bound at each step.
        (self as f64).weighted_key(heuristic as f64, weight).to_bits()
    }

    #[inline]
    fn minus(self, other: u64) -> Option<u64> {
        Some(self.saturating_sub(other))
    }

    #[inline]
    fn beats(self, other: u64, _: u64) -> bool {
        self < other
    }

    #[inline]
    fn beats_mark(self, other: u32, _: u64) -> bool {
        self.mark() > other
    }

    #[inline]
    fn fits_in(self, other: u64) -> bool {
        self <= other
    }

    #[inline]
    fn min_max(self, other: u64) -> (u64, u64) {
        (self.min(other), self.max(other))
    }

    #[inline]
    fn at_least(bound: f32) -> u64 {
        if bound < (1 << 24) as f32 {
            u64::from(bound as u32) + u64::from((bound as u32 as f32) < bound)
        } else {
            bound as u64
        }
    }

    #[inline]
    fn of_moves(moves: u64) -> u64 {
        moves
    }

    #[inline]
    fn bucket(self, width: i32) -> u64 {
        self >> width
    }

    #[inline]
    fn leading(self) -> f64 {
        self as f64
    }

    #[inline]
    fn roughly(self) -> u32 {
        self.try_into().unwrap_or(u32::MAX)
    }
}
