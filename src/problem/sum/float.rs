//! Sums that are rounded. None is negative, so their bits order as they do.

use super::{Arithmetic, Seal, Sum, WideCosts};
use core::hint::select_unpredictable;

/// A mark counts down from here, so that the cheaper of two costs has the greater mark, and none has zero.
const INFINITY: u64 = f64::INFINITY.to_bits();

impl Arithmetic for f64 {
    type Mark = u64;
    const SEAL: Seal = Seal;

    #[inline]
    fn zero() -> f64 {
        0.0
    }

    #[inline]
    fn plus(self, other: f64) -> (f64, bool) {
        let sum = self + other;
        if sum <= f64::MAX {
            (sum, true)
        } else {
            (f64::MAX, false)
        }
    }

    #[inline]
    fn is_finite(self) -> bool {
        self <= f64::MAX
    }

    #[inline]
    fn beats(self, other: f64, rounding: f64) -> bool {
        self * (1.0 + rounding) < other
    }

    /// A key is negative only under a negative heuristic.
    #[inline]
    fn bits(self) -> Option<u64> {
        self.is_sign_positive().then_some(self.to_bits())
    }

    #[inline]
    fn store(self, mark: &mut u64, _: &mut WideCosts) {
        *mark = INFINITY - self.to_bits();
    }

    #[inline]
    fn load(mark: u64, _: &WideCosts) -> f64 {
        f64::from_bits(INFINITY - mark)
    }

    #[inline]
    fn offer(self, mark: &mut u64, _: &mut WideCosts) -> bool {
        let offered = INFINITY - self.to_bits();
        let is_cheaper = offered > *mark;
        *mark = offered.max(*mark);
        is_cheaper
    }
}

impl Sum for f64 {
    type Rank = u64;
    const MAX: f64 = f64::MAX;

    /// Twelve bits of the 53 are left to the errors of a long sum.
    const ROUNDING: f64 = 1.0 / (1u64 << 41) as f64;

    #[inline]
    fn rank(self) -> u64 {
        self.to_bits()
    }

    #[inline]
    fn weighted_key(self, heuristic: f64, weight: f64) -> f64 {
        self.plus(weight * heuristic).0
    }

    #[inline]
    fn minus(self, other: f64) -> f64 {
        (self - other).max(0.0)
    }

    #[inline]
    fn rounded(self, near: f64, rounding: f64) -> f64 {
        // A grid four times as fine as the rounding. Any grid parts some ties, which `near` mends.
        let step = (1.0 + rounding / 4.0).to_bits() - 1f64.to_bits();
        let on_grid = (self.to_bits() + step / 2) & step.wrapping_neg();
        let is_near = self.to_bits().abs_diff(near.to_bits()) <= 4 * step;
        f64::from_bits(select_unpredictable(is_near, near.to_bits(), on_grid))
    }

    #[inline]
    fn less_rounding(self) -> Option<f64> {
        Some(self * (1.0 - <f64 as Sum>::ROUNDING))
    }

    #[inline]
    fn fits_in(self, other: f64) -> bool {
        self <= other
    }

    #[inline]
    fn min_max(self, other: f64) -> (f64, f64) {
        if self < other {
            (self, other)
        } else {
            (other, self)
        }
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
    fn whole(self) -> u64 {
        self as u64
    }

    #[inline]
    fn leading(self) -> f64 {
        self
    }
}
