//! The costs of whole paths: how they add, how they are ordered, and how they are stored.

mod float;
mod integer;
mod pair;

use alloc::vec::Vec;
use core::fmt::Debug;

/// No other crate can name this, and so none can implement a method that takes it.
#[derive(Clone, Copy)]
pub struct Seal;

/// The whole costs that are too great for a mark. Such a cost's mark is its index here.
pub type WideCosts = Vec<u64>;

/// What Dijkstra's algorithm does with a cost. It is opaque, and sealed.
// The provided methods suit any type that can be added and compared. A `rounding` is a cost too: for
// each part, the share of that part which may be put down to rounding.
pub trait Arithmetic: Copy + PartialOrd {
    /// A cost in as few bytes as most searches need. The default stands for "not reached".
    #[doc(hidden)]
    type Mark: Copy + Default + PartialEq;

    #[doc(hidden)]
    const SEAL: Seal;

    #[doc(hidden)]
    fn zero() -> Self;

    /// The sum, saturated, and whether it fitted.
    #[doc(hidden)]
    fn plus(self, other: Self) -> (Self, bool);

    #[doc(hidden)]
    #[inline]
    fn is_finite(self) -> bool {
        true
    }

    /// Whether this cost is less than `other` by more than `rounding`.
    #[doc(hidden)]
    #[inline]
    fn beats(self, other: Self, _rounding: Self) -> bool {
        self < other
    }

    /// The order of a search. It is exact, except that a pair's first parts tie if they differ only by
    /// the rounding of an `f64`.
    #[doc(hidden)]
    #[inline]
    fn precedes(self, other: Self) -> bool {
        self < other
    }

    /// A key for a radix heap, which orders as the costs do.
    #[doc(hidden)]
    #[inline]
    fn bits(self) -> Option<u64> {
        None
    }

    /// Whether this cost is plainly within `max_cost`, and fits a mark.
    #[doc(hidden)]
    #[inline]
    fn is_usual(self, max_cost: Option<Self>) -> bool {
        max_cost.is_none_or(|most| self <= most)
    }

    /// Makes `mark` stand for this cost.
    #[doc(hidden)]
    fn store(self, mark: &mut Self::Mark, wide: &mut WideCosts);

    /// The cost that `mark` stands for. The mark must not be the default.
    #[doc(hidden)]
    fn load(mark: Self::Mark, wide: &WideCosts) -> Self;

    /// Stores this cost if it precedes that of `mark`, and says whether it did.
    #[doc(hidden)]
    #[inline]
    fn offer(self, mark: &mut Self::Mark, wide: &mut WideCosts) -> bool {
        offer_with_a_branch(self, mark, wide)
    }
}

#[inline]
fn offer_with_a_branch<C: Arithmetic>(cost: C, mark: &mut C::Mark, wide: &mut WideCosts) -> bool {
    let is_cheaper = *mark == C::Mark::default() || cost.precedes(C::load(*mark, wide));
    if is_cheaper {
        cost.store(mark, wide);
    }
    is_cheaper
}

/// The cost of a path: `u64`, `f64`, or a pair of sums. This trait is sealed.
// No sum is negative or NaN, and the default is zero.
pub trait Sum:
    Arithmetic<Mark: Send + Sync + 'static> + Debug + Default + Send + Sync + 'static
{
    /// A sum as something that is `Ord`.
    #[doc(hidden)]
    type Rank: Copy + Ord + Send + Sync + 'static;

    #[doc(hidden)]
    const MAX: Self;

    /// The share of a sum that the rounding of its own additions may account for.
    #[doc(hidden)]
    const ROUNDING: Self;

    /// Whether the sum is one integer.
    #[doc(hidden)]
    const IS_WHOLE: bool = false;

    #[doc(hidden)]
    fn rank(self) -> Self::Rank;

    /// A key that orders as this sum and `weight` times `heuristic` do together. It need not be a cost.
    #[doc(hidden)]
    fn weighted_key(self, heuristic: Self, weight: f64) -> Self;

    /// The difference in each part, or zero.
    #[doc(hidden)]
    fn minus(self, other: Self) -> Self;

    /// The same value for nearly all sums that differ only by `rounding`, and `near` if that is one of them.
    #[doc(hidden)]
    #[inline]
    fn rounded(self, _near: Self, _rounding: Self) -> Self {
        self
    }

    /// A sum that only those precede which are less than this one by more than [`ROUNDING`](Self::ROUNDING).
    /// It is `None` if this one will do.
    #[doc(hidden)]
    #[inline]
    fn less_rounding(self) -> Option<Self> {
        None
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

    /// The leading part, rounded down.
    #[doc(hidden)]
    fn whole(self) -> u64;

    /// The leading part, as a float.
    #[doc(hidden)]
    fn leading(self) -> f64;
}

/// A [`Sum`] with no rounding, so that equally cheap paths tie exactly. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "costs of type `{Self}` are rounded, so equally cheap paths may not tie",
    note = "`layers`, `counts` and `shortest_paths` need exact ties: scale the costs to integers"
)]
pub trait ExactSum: Sum + Ord {}
