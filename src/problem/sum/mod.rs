//! The costs of whole paths: how they add, and how they are ordered.

mod float;
mod integer;
mod pair;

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
