//! The types that a move's cost can have.

use super::sum::{Seal, Sum};

/// The cost of one move, or the value of a heuristic. This trait is sealed.
///
/// | Cost | [`Sum`](Cost::Sum) |
/// |---|---|
/// | [`ZeroOne`], any integer | `u64`, so a narrow type cannot wrap. No cost may be above `u64::MAX` |
/// | `f32`, `f64` | `f64` |
/// | `(A, B)` | `(A::Sum, B::Sum)`, compared in order: the second part only breaks ties |
///
/// ```
/// use flatsearch::{dijkstra, from_fn};
///
/// // The fewest changes of train and, among those, the fewest minutes.
/// let lines = [(0, 1, (0u8, 50u32)), (0, 2, (1, 5)), (2, 1, (1, 5)), (0, 1, (0, 45))];
/// let journey = from_fn([0u8], |&at, out| {
///     lines.iter().for_each(|&(from, to, cost)| out.push_if(from == at, cost, to));
/// });
/// assert_eq!(dijkstra(&journey.goal(|&at| at == 1).weighted()).unwrap().cost(), (0, 45));
/// ```
///
/// # Floats
///
/// Costs add up in `f64`. Sums that differ by less than one part in 2^41 (twelve digits) are equal, in every engine:
/// for ties, and for the first part of a pair. So the order in which costs were added does not matter.
///
/// An `f32` is rounded to one part in 2^21 (six digits). That much is excused only once, in a heuristic and against
/// [`max_cost`](crate::Search::max_cost), so the error of an answer does not grow with the length of its path.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "a cost is `ZeroOne`, an integer, a float with no wrapper, or a pair of costs",
    note = "if this is your state, swap the arguments: it is `out.push(cost, state)`",
    note = "turn a `bool` into a cost with `ZeroOne::from`"
)]
pub trait Cost: Copy + Send + Sync + 'static {
    /// The cost of a whole path.
    type Sum: Sum;

    /// The share of a sum that rounding may account for.
    #[doc(hidden)]
    const ROUNDING: Self::Sum;

    /// `None` if negative or NaN, or too great for a sum.
    #[doc(hidden)]
    fn checked(self, _: Seal) -> Option<Self::Sum>;

    /// The nearest sum, which is zero for NaN.
    #[doc(hidden)]
    fn clamped(self, _: Seal) -> Self::Sum;
}

/// The cost of a move in [`zero_one_bfs`](crate::zero_one_bfs). `true` converts to `One`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ZeroOne {
    /// The move is free.
    Zero,
    /// The move costs one.
    One,
}

impl From<bool> for ZeroOne {
    #[inline]
    fn from(paid: bool) -> Self {
        if paid { Self::One } else { Self::Zero }
    }
}

impl From<ZeroOne> for u64 {
    #[inline]
    fn from(cost: ZeroOne) -> u64 {
        cost as u64
    }
}

/// One impl of `Cost` for all of these lets the compiler see that a bare literal sums in `u64`.
#[doc(hidden)]
pub trait Whole: Copy + Send + Sync + PartialOrd + From<bool> + TryInto<u64> + 'static {}

impl Whole for ZeroOne {}

macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl Whole for $integer {}
    )+};
}

integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<T: Whole> Cost for T {
    type Sum = u64;
    const ROUNDING: u64 = 0;

    #[inline]
    fn checked(self, _: Seal) -> Option<u64> {
        self.try_into().ok()
    }

    #[inline]
    fn clamped(self, _: Seal) -> u64 {
        self.try_into()
            .unwrap_or(if self > T::from(false) { u64::MAX } else { 0 })
    }
}

macro_rules! floats {
    ($($float:ty: $bits:literal),+) => {$(
        impl Cost for $float {
            type Sum = f64;
            const ROUNDING: f64 = 1.0 / (1u64 << $bits) as f64;

            #[inline]
            fn checked(self, _: Seal) -> Option<f64> {
                (self >= 0.0).then_some(self.into())
            }

            #[inline]
            fn clamped(self, _: Seal) -> f64 {
                if self > 0.0 { self.into() } else { 0.0 }
            }
        }
    )+};
}

floats!(f32: 21, f64: 41);

impl<A: Cost, B: Cost> Cost for (A, B) {
    type Sum = (A::Sum, B::Sum);
    const ROUNDING: Self::Sum = (A::ROUNDING, B::ROUNDING);

    #[inline]
    fn checked(self, seal: Seal) -> Option<Self::Sum> {
        self.0.checked(seal).zip(self.1.checked(seal))
    }

    #[inline]
    fn clamped(self, seal: Seal) -> Self::Sum {
        (self.0.clamped(seal), self.1.clamped(seal))
    }
}
