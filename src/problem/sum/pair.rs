//! Pairs of sums, whose second part only breaks ties.

use super::{Arithmetic, ExactSum, Seal, Sum};

impl<A: Sum, B: Sum> Sum for (A, B) {}
impl<A: ExactSum, B: ExactSum> ExactSum for (A, B) {}

impl<A: Sum, B: Sum> Arithmetic for (A, B) {
    type Mark = (A::Mark, B::Mark);
    type Rank = (A::Rank, B::Rank);
    const MAX: Self = (A::MAX, B::MAX);
    const MAX_MARKED: Self = (A::MAX_MARKED, B::MAX_MARKED);
    const IS_ROUNDED: bool = A::IS_ROUNDED || B::IS_ROUNDED;
    const FINEST: i32 = A::FINEST;
    const SEAL: Seal = Seal;

    #[inline]
    fn mark(self) -> Self::Mark {
        (self.0.mark(), self.1.mark())
    }

    #[inline]
    fn from_mark((first, second): Self::Mark) -> Self {
        (A::from_mark(first), B::from_mark(second))
    }

    #[inline]
    fn rank(self, tie: u32) -> Self::Rank {
        (self.0.rank(0), self.1.rank(tie))
    }

    #[inline]
    fn plus(self, other: Self) -> (Self, bool) {
        let ((first, first_fits), (second, second_fits)) = (self.0.plus(other.0), self.1.plus(other.1));
        ((first, second), first_fits & second_fits)
    }

    #[inline]
    fn weighted_key(self, heuristic: Self, weight: f64) -> Self {
        (self.0.weighted_key(heuristic.0, weight), self.1.weighted_key(heuristic.1, weight))
    }

    #[inline]
    fn beats(self, other: Self, rounding: Self) -> bool {
        self.0.beats(other.0, rounding.0)
            | !other.0.beats(self.0, rounding.0) & self.1.beats(other.1, rounding.1)
    }

    #[inline]
    fn is_past(self, other: Self, rounding: Self) -> bool {
        // A rounded first part that is a little higher may still tie, and then its second part may be any.
        other.0.beats(self.0, rounding.0)
            || !A::IS_ROUNDED && self.0 == other.0 && self.1.is_past(other.1, rounding.1)
    }

    #[inline]
    fn rounded(self, near: Self, rounding: Self) -> Self {
        (self.0.rounded(near.0, rounding.0), self.1.rounded(near.1, rounding.1))
    }

    #[inline]
    fn fits_in(self, other: Self) -> bool {
        self.0.fits_in(other.0) & self.1.fits_in(other.1)
    }

    #[inline]
    fn min_max(self, other: Self) -> (Self, Self) {
        let (first, second) = (self.0.min_max(other.0), self.1.min_max(other.1));
        ((first.0, second.0), (first.1, second.1))
    }

    #[inline]
    fn at_least(bound: f32) -> Self {
        (A::at_least(bound), B::default())
    }

    #[inline]
    fn of_moves(moves: u64) -> Self {
        (A::of_moves(moves), B::of_moves(moves))
    }

    #[inline]
    fn bucket(self, width: i32) -> u64 {
        self.0.bucket(width)
    }

    #[inline]
    fn leading(self) -> f64 {
        self.0.leading()
    }

    #[inline]
    fn roughly(self) -> u32 {
        self.0.roughly()
    }
}
