//! Sums that are rounded. None is negative, so their bits order as they do.

use super::{Arithmetic, Seal, Sum};

impl Sum for f64 {}

impl Arithmetic for f64 {
    type Mark = u64;
    type Rank = u128;
    const MAX: f64 = f64::MAX;
    const MAX_MARKED: f64 = f64::MAX / 2.0;
    const IS_ROUNDED: bool = true;
    const FINEST: i32 = -1000;
    const SEAL: Seal = Seal;

    #[inline]
    fn mark(self) -> u64 {
        f64::INFINITY.to_bits().wrapping_sub(self.to_bits())
    }

    #[inline]
    fn from_mark(mark: u64) -> f64 {
        f64::from_bits(f64::INFINITY.to_bits().wrapping_sub(mark))
    }

    #[inline]
    fn rank(self, tie: u32) -> u128 {
        self.to_bits().rank(tie)
    }

    #[inline]
    fn plus(self, other: f64) -> (f64, bool) {
        let sum = self + other;
        (if sum < f64::MAX { sum } else { f64::MAX }, sum <= f64::MAX)
    }

    #[inline]
    fn weighted_key(self, heuristic: f64, weight: f64) -> f64 {
        self.plus(weight * heuristic).0.min(Self::MAX_MARKED)
    }

    #[inline]
    fn beats(self, other: f64, rounding: f64) -> bool {
        self * (1.0 + rounding) < other
    }

    #[inline]
    fn beats_mark(self, other: u64, rounding: f64) -> bool {
        (self * (1.0 + rounding)).mark() > other
    }

    #[inline]
    fn rounded(self, near: f64, rounding: f64) -> f64 {
        // A grid four times as fine as the rounding. However fine, it would part some ties, which `near` mends.
        let step = (1.0 + rounding / 4.0).to_bits() - 1f64.to_bits();
        let (bits, near) = (self.to_bits(), near.to_bits());
        let is_near = bits.abs_diff(near) <= 4 * step;
        f64::from_bits(core::hint::select_unpredictable(
            is_near,
            near,
            (bits + step / 2) & step.wrapping_neg(),
        ))
    }

    #[inline]
    fn fits_in(self, other: f64) -> bool {
        self <= other
    }

    #[inline]
    fn min_max(self, other: f64) -> (f64, f64) {
        if self < other { (self, other) } else { (other, self) }
    }

    #[inline]
    fn at_least(bound: f32) -> f64 {
        bound.into()
    }

    #[inline]
    fn of_moves(moves: u64) -> f64 {
        moves as f64
    }

    #[inline]
    fn bucket(self, width: i32) -> u64 {
        // Adding this leaves the nearest integer in the low bits, with none of the checks of a cast.
        const ALL_WHOLE: f64 = (1u64 << 52) as f64;
        (self * f64::from_bits(((1023 - width) as u64) << 52) + ALL_WHOLE).to_bits() - ALL_WHOLE.to_bits()
    }

    #[inline]
    fn leading(self) -> f64 {
        self
    }

    #[inline]
    fn roughly(self) -> u32 {
        (self as f32).to_bits()
    }
}
