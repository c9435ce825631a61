//! The costs of whole paths: how they add, and how they are ordered.

use core::fmt::Debug;

/// No other crate can name this, and so none can implement a method that takes it.
#[derive(Clone, Copy)]
pub struct Seal;

/// The cost of a path: `u64`, `f64`, or a pair of sums. This trait is sealed.
pub trait Sum: Copy + Debug + Default + PartialOrd + Send + Sync + Arithmetic + 'static {}

/// A [`Sum`] with no rounding, so that equally cheap paths tie exactly. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "costs of type `{Self}` are rounded, so equally cheap paths may not tie",
    note = "`layers`, `counts` and `shortest_paths` need exact ties: scale the costs to integers"
)]
pub trait ExactSum: Sum + Ord {}

impl Sum for u64 {}
impl Sum for f64 {}
impl<A: Sum, B: Sum> Sum for (A, B) {}

impl ExactSum for u64 {}
impl<A: ExactSum, B: ExactSum> ExactSum for (A, B) {}

/// What the engines do with a [`Sum`]. It is opaque, and sealed.
// No sum is negative or NaN, and the default is zero.
// A `rounding` is a sum too: for each part, the share of it that may be put down to rounding.
pub trait Arithmetic: Copy {
    /// A sum in as few bytes as most searches need. Zeroed memory stands for one dearer than any other.
    #[doc(hidden)]
    type Mark: Copy + Default + Eq + Send + Sync + 'static;

    /// A sum and a number that breaks ties, as something quick to compare.
    #[doc(hidden)]
    type Rank: Copy + Ord + Send + Sync + 'static;

    /// The greatest sum, and the greatest that has a mark.
    #[doc(hidden)]
    const MAX: Self;
    #[doc(hidden)]
    const MAX_MARKED: Self;

    #[doc(hidden)]
    const SEAL: Seal;

    /// Whether it can be rounded.
    #[doc(hidden)]
    const IS_ROUNDED: bool;

    /// Whether it is one integer, so that a bucket of width one holds only equal sums.
    #[doc(hidden)]
    const IS_WHOLE: bool = false;

    /// The narrowest bucket that is any use, as a power of two.
    #[doc(hidden)]
    const FINEST: i32;

    #[doc(hidden)]
    fn mark(self) -> Self::Mark;

    #[doc(hidden)]
    fn from_mark(mark: Self::Mark) -> Self;

    #[doc(hidden)]
    fn rank(self, tie: u32) -> Self::Rank;

    /// The sum, saturated, and whether it fitted.
    #[doc(hidden)]
    fn plus(self, other: Self) -> (Self, bool);

    /// A key that orders as the sum and `weight` times `heuristic` do together. It need not be a cost.
    #[doc(hidden)]
    fn weighted_key(self, heuristic: Self, weight: f64) -> Self;

    /// The difference, or zero. Only an integer has one: that of a float is rounded, and that of a pair may be no sum.
    #[doc(hidden)]
    fn minus(self, _: Self) -> Option<Self> {
        None
    }

    /// Whether it is the cheaper by more than rounding.
    #[doc(hidden)]
    fn beats(self, other: Self, rounding: Self) -> bool;

    /// The same, for a sum that has a mark.
    #[doc(hidden)]
    #[inline]
    fn beats_mark(self, other: Self::Mark, rounding: Self) -> bool {
        self.beats(Self::from_mark(other), rounding)
    }

    /// Whether neither it nor any sum of a higher rank beats `other`.
    #[doc(hidden)]
    #[inline]
    fn is_past(self, other: Self, rounding: Self) -> bool {
        !self.beats(other, rounding)
    }

    /// The same value for nearly all sums that differ only by rounding, and `near` if that is one of them.
    #[doc(hidden)]
    #[inline]
    fn rounded(self, _near: Self, _rounding: Self) -> Self {
        self
    }

    /// Whether each part is at most that of `other`.
    #[doc(hidden)]
    fn fits_in(self, other: Self) -> bool;

    /// The lesser and the greater of each part.
    #[doc(hidden)]
    fn min_max(self, other: Self) -> (Self, Self);

    /// The least sum whose leading part is `bound` or more. Infinity gives a dead end.
    #[doc(hidden)]
    fn at_least(bound: f32) -> Self;

    /// What `moves` moves of cost one come to.
    #[doc(hidden)]
    fn of_moves(moves: u64) -> Self;

    /// The leading part, in units of `2^width`.
    #[doc(hidden)]
    fn bucket(self, width: i32) -> u64;

    /// The leading part, rounded down.
    #[doc(hidden)]
    fn whole(self) -> u64 {
        if Self::IS_ROUNDED { self.leading() as u64 } else { self.bucket(0) }
    }

    /// The leading part, as a float.
    #[doc(hidden)]
    fn leading(self) -> f64;

    /// A number to break ties by, which never falls as the sum rises.
    #[doc(hidden)]
    fn roughly(self) -> u32;
}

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
