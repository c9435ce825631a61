//! The types that a move's cost can have.

use super::{Sum, Weighted};

/// The cost of one move, or the value of a heuristic. This trait is sealed.
///
/// | Cost | [`Sum`](Cost::Sum) |
/// |---|---|
/// | [`ZeroOne`], `u8`, `u16`, `u32`, `u64`, `usize`, `i32`, `i64` | `u64`, so a narrow type cannot wrap |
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
/// Sums that differ only by rounding are equal: by less than one part in 2^21 (six digits) if the costs or the heuristic
/// are `f32`, and one in 2^41 (twelve digits) if they are `f64`. That holds in every engine: for ties, for the first part
/// of a pair, and for [`max_cost`](crate::Search::max_cost). So where two ways to a state are that close, a search may
/// keep the dearer, and a path may be too dear by that share for each such state on it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "a cost is `ZeroOne`, `u8`, `u16`, `u32`, `u64`, `usize`, `i32`, `i64`, `f32`, `f64`, or a pair of costs",
    note = "turn a `bool` into a cost with `ZeroOne::from`"
)]
pub trait Cost: Copy + Send + Sync + 'static {
    /// The cost of a whole path.
    type Sum: Sum;

    /// The share of a sum that rounding may account for.
    #[doc(hidden)]
    const ROUNDING: Self::Sum;

    /// `None` if negative or NaN.
    #[doc(hidden)]
    fn checked(self, _: Seal) -> Option<Self::Sum>;

    /// Zero in place of what is negative or NaN.
    #[doc(hidden)]
    #[inline]
    fn clamped(self, seal: Seal) -> Self::Sum {
        self.checked(seal).unwrap_or_default()
    }
}

/// What the costs of `P` add up to.
pub type SumOf<P> = <<P as Weighted>::Cost as Cost>::Sum;

/// No other crate can name this, and so none can implement a method that takes it.
#[derive(Clone, Copy)]
pub struct Seal;

/// The cost of a move in [`zero_one_bfs`](crate::zero_one_bfs). `true` converts to `One`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
pub trait Whole: Copy + Send + Sync + TryInto<u64> + 'static {}

impl Whole for ZeroOne {}
impl Whole for u8 {}
impl Whole for u16 {}
impl Whole for u32 {}
impl Whole for u64 {}
impl Whole for usize {}
impl Whole for i32 {}
impl Whole for i64 {}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<T: Whole> Cost for T {
    type Sum = u64;
    const ROUNDING: u64 = 0;

    #[inline]
    fn checked(self, _: Seal) -> Option<u64> {
        self.try_into().ok()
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
