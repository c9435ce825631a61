//! Whole sums, whose marks are half their size.
//!
//! A cost below 2^31 is stored as its complement, so the cheaper of two has the greater mark. The marks
//! below all of those are zero, for "not reached", and one more than each index of the wide costs.

use super::{Arithmetic, ExactSum, Seal, Sum, WideCosts, offer_with_a_branch};

/// The least cost that is too great for a mark, and the least mark that is a cost.
const WIDE: u32 = 1 << 31;

impl Arithmetic for u64 {
    type Mark = u32;
    const SEAL: Seal = Seal;

    #[inline]
    fn zero() -> u64 {
        0
    }

    #[inline]
    fn plus(self, other: u64) -> (u64, bool) {
        self.checked_add(other)
            .map_or((u64::MAX, false), |sum| (sum, true))
    }

    #[inline]
    fn bits(self) -> Option<u64> {
        Some(self)
    }

    #[inline]
    fn is_usual(self, max_cost: Option<u64>) -> bool {
        self <= max_cost.unwrap_or(u64::MAX).min((WIDE - 1).into())
    }

    #[inline]
    fn store(self, mark: &mut u32, wide: &mut WideCosts) {
        if self < WIDE.into() {
            *mark = !(self as u32);
        } else {
            *mark = store_wide(self, *mark, wide);
        }
    }

    #[inline]
    fn load(mark: u32, wide: &WideCosts) -> u64 {
        if mark >= WIDE {
            (!mark).into()
        } else {
            wide[mark as usize - 1]
        }
    }

    #[inline]
    fn offer(self, mark: &mut u32, wide: &mut WideCosts) -> bool {
        if self >= WIDE.into() {
            return offer_wide(self, mark, wide);
        }
        let offered = !(self as u32);
        let is_cheaper = offered > *mark;
        *mark = offered.max(*mark);
        is_cheaper
    }
}

#[cold]
fn offer_wide(cost: u64, mark: &mut u32, wide: &mut WideCosts) -> bool {
    offer_with_a_branch(cost, mark, wide)
}

/// Gives the mark for `cost`. That is `mark` again, if `mark` has an index of its own.
#[cold]
fn store_wide(cost: u64, mark: u32, wide: &mut WideCosts) -> u32 {
    if (1..WIDE).contains(&mark) {
        wide[mark as usize - 1] = cost;
        return mark;
    }
    wide.push(cost);
    assert!(
        wide.len() < WIDE as usize,
        "a search can hold fewer than 2^31 costs of 2^31 or more"
    );
    wide.len() as u32
}

impl ExactSum for u64 {}

impl Sum for u64 {
    type Rank = u64;
    const MAX: u64 = u64::MAX;
    const ROUNDING: u64 = 0;
    const IS_WHOLE: bool = true;

    #[inline]
    fn rank(self) -> u64 {
        self
    }

    #[inline]
    fn weighted_key(self, heuristic: u64, weight: f64) -> u64 {
        // Rounding down to an integer would lose a little of the bound at each step.
        (self as f64)
            .weighted_key(heuristic as f64, weight)
            .to_bits()
    }

    #[inline]
    fn minus(self, other: u64) -> u64 {
        self.saturating_sub(other)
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
        // `ceil` needs `std`. From 2^24 on, every `f32` is whole.
        if bound >= (1 << f32::MANTISSA_DIGITS) as f32 {
            return bound as u64;
        }
        let floor = bound as u32;
        u64::from(floor) + u64::from((floor as f32) < bound)
    }

    #[inline]
    fn of_moves(moves: u64) -> u64 {
        moves
    }

    #[inline]
    fn whole(self) -> u64 {
        self
    }

    #[inline]
    fn leading(self) -> f64 {
        self as f64
    }
}
