//! Pairs of sums, whose second part only breaks ties.

use super::{Arithmetic, ExactSum, Seal, Sum, WideCosts};

impl<A: Sum, B: Sum> Arithmetic for (A, B) {
    type Mark = (A::Mark, B::Mark);
    const SEAL: Seal = Seal;

    #[inline]
    fn zero() -> Self {
        (A::zero(), B::zero())
    }

    #[inline]
    fn plus(self, other: Self) -> (Self, bool) {
        let (first, first_fits) = self.0.plus(other.0);
        let (second, second_fits) = self.1.plus(other.1);
        ((first, second), first_fits & second_fits)
    }

    #[inline]
    fn is_finite(self) -> bool {
        self.0.is_finite() & self.1.is_finite()
    }

    #[inline]
    fn beats(self, other: Self, rounding: Self) -> bool {
        let wins = self.0.beats(other.0, rounding.0);
        let loses = other.0.beats(self.0, rounding.0);
        wins | (!loses & self.1.beats(other.1, rounding.1))
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        let wins = self.0.beats(other.0, A::ROUNDING);
        let loses = other.0.beats(self.0, A::ROUNDING);
        wins | (!loses & self.1.precedes(other.1))
    }

    /// Two whole parts below 2^32 lie side by side.
    #[inline]
    fn bits(self) -> Option<u64> {
        let first = self.0.whole();
        let second = self.1.whole();
        let fits = A::IS_WHOLE && B::IS_WHOLE && first.max(second) <= u32::MAX.into();
        fits.then_some(first << u32::BITS | second)
    }

    #[inline]
    fn store(self, mark: &mut Self::Mark, wide: &mut WideCosts) {
        self.0.store(&mut mark.0, wide);
        self.1.store(&mut mark.1, wide);
    }

    #[inline]
    fn load(mark: Self::Mark, wide: &WideCosts) -> Self {
        (A::load(mark.0, wide), B::load(mark.1, wide))
    }
}

impl<A: ExactSum, B: ExactSum> ExactSum for (A, B) {}

impl<A: Sum, B: Sum> Sum for (A, B) {
    type Rank = (A::Rank, B::Rank);
    const MAX: Self = (A::MAX, B::MAX);
    const ROUNDING: Self = (A::ROUNDING, B::ROUNDING);

    #[inline]
    fn rank(self) -> Self::Rank {
        (self.0.rank(), self.1.rank())
    }

    #[inline]
    fn weighted_key(self, heuristic: Self, weight: f64) -> Self {
        (
            self.0.weighted_key(heuristic.0, weight),
            self.1.weighted_key(heuristic.1, weight),
        )
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        (self.0.minus(other.0), self.1.minus(other.1))
    }

    #[inline]
    fn rounded(self, near: Self, rounding: Self) -> Self {
        (
            self.0.rounded(near.0, rounding.0),
            self.1.rounded(near.1, rounding.1),
        )
    }

    #[inline]
    fn less_rounding(self) -> Option<Self> {
        Some((self.0, self.1.less_rounding()?))
    }

    #[inline]
    fn fits_in(self, other: Self) -> bool {
        self.0.fits_in(other.0) & self.1.fits_in(other.1)
    }

    #[inline]
    fn min_max(self, other: Self) -> (Self, Self) {
        let first = self.0.min_max(other.0);
        let second = self.1.min_max(other.1);
        ((first.0, second.0), (first.1, second.1))
    }

    #[inline]
    fn at_least(bound: f32) -> Self {
        (A::at_least(bound), B::zero())
    }

    #[inline]
    fn of_moves(moves: u64) -> Self {
        (A::of_moves(moves), B::of_moves(moves))
    }

    #[inline]
    fn whole(self) -> u64 {
        self.0.whole()
    }

    #[inline]
    fn leading(self) -> f64 {
        self.0.leading()
    }
}
