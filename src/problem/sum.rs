//! The costs of whole paths: how they add, and how they are ordered.

use core::fmt::Debug;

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

/// The private half of [`Sum`]. No sum is negative or NaN, and the default is zero.
#[doc(hidden)]
pub trait Arithmetic: Sized {
    /// An integer that is higher for a cheaper sum. No sum has less than the default, so zeroed memory can
    /// stand for "not reached".
    type Merit: Copy + Default + Ord + Send + Sync + 'static;

    /// The narrowest bucket that is any use, and a good one to begin with, as powers of two.
    const NARROWEST: i32;
    const FIRST_WIDTH: i32;

    /// The width at which a bucket holds only one sum, if there is such a width.
    const WIDTH_OF_ONE: Option<i32> = None;

    fn merit(self) -> Self::Merit;

    /// The sum, saturated, and whether it fitted.
    fn plus(self, other: Self) -> (Self, bool);

    fn is_infinite(&self) -> bool {
        false
    }

    /// What `moves` moves of cost one come to.
    fn of_moves(moves: u64) -> Self;

    /// The leading part, in units of `2^width`, rounded down.
    fn bucket(self, width: i32) -> u64;

    /// The leading part, roughly.
    fn magnitude(self) -> f64;

    /// Whether [`shifted`](Self::shifted) does anything. It cannot round, or go below zero in one part of a pair.
    const CAN_SHIFT: bool = false;

    /// `self + up - down`, kept within the type's range.
    #[inline(always)]
    fn shifted(self, _up: Self, _down: Self) -> Self {
        self
    }

    /// Whether `new` is the higher by more than rounding can explain.
    #[inline(always)]
    fn clearly_beats(new: Self::Merit, old: Self::Merit) -> bool {
        new > old
    }

    /// Rounded up so that sums which differ only by rounding are nearly always equal.
    #[inline(always)]
    fn blurred(self) -> Self {
        self
    }
}

impl Arithmetic for u64 {
    type Merit = u64;
    const NARROWEST: i32 = 0;
    const FIRST_WIDTH: i32 = 0;
    const WIDTH_OF_ONE: Option<i32> = Some(0);
    const CAN_SHIFT: bool = true;

    #[inline(always)]
    fn merit(self) -> u64 {
        !self
    }

    #[inline(always)]
    fn plus(self, other: u64) -> (u64, bool) {
        (self.saturating_add(other), self.checked_add(other).is_some())
    }

    #[inline(always)]
    fn of_moves(moves: u64) -> u64 {
        moves
    }

    #[inline(always)]
    fn bucket(self, width: i32) -> u64 {
        self >> width
    }

    fn magnitude(self) -> f64 {
        self as f64
    }

    #[inline(always)]
    fn shifted(self, up: u64, down: u64) -> u64 {
        (u128::from(self) + u128::from(up)).saturating_sub(down.into()).try_into().unwrap_or(u64::MAX)
    }
}

/// The low bits of a float that rounding may have spoilt, over a path of thousands of moves.
const NOISE: u64 = 0xFF;

impl Arithmetic for f64 {
    type Merit = u64;
    const NARROWEST: i32 = -1000;
    const FIRST_WIDTH: i32 = -8;

    #[inline(always)]
    fn merit(self) -> u64 {
        !self.to_bits()
    }

    #[inline(always)]
    fn plus(self, other: f64) -> (f64, bool) {
        let sum = self + other;
        if sum < f64::MAX { (sum, true) } else { (f64::MAX, sum == f64::MAX) }
    }

    #[inline(always)]
    fn is_infinite(&self) -> bool {
        *self == f64::INFINITY
    }

    #[inline(always)]
    fn of_moves(moves: u64) -> f64 {
        moves as f64
    }

    #[inline(always)]
    fn bucket(self, width: i32) -> u64 {
        // By way of `i64`, to which the processor converts directly.
        (self * f64::from_bits(((1023 - width) as u64) << 52)) as i64 as u64
    }

    fn magnitude(self) -> f64 {
        self
    }

    #[inline(always)]
    fn clearly_beats(new: u64, old: u64) -> bool {
        new - NOISE > old
    }

    #[inline(always)]
    fn blurred(self) -> f64 {
        // The offset keeps round numbers, which are the commonest, away from the edges.
        f64::from_bits(((self.to_bits() + NOISE / 2) | NOISE).min(f64::MAX.to_bits()))
    }
}

impl<A: Sum, B: Sum> Arithmetic for (A, B) {
    type Merit = (A::Merit, B::Merit);
    const NARROWEST: i32 = A::NARROWEST;
    const FIRST_WIDTH: i32 = A::FIRST_WIDTH;

    #[inline(always)]
    fn merit(self) -> Self::Merit {
        (self.0.merit(), self.1.merit())
    }

    #[inline(always)]
    fn plus(self, other: Self) -> (Self, bool) {
        let ((first, first_fits), (second, second_fits)) = (self.0.plus(other.0), self.1.plus(other.1));
        ((first, second), first_fits & second_fits)
    }

    #[inline(always)]
    fn is_infinite(&self) -> bool {
        self.0.is_infinite() || self.1.is_infinite()
    }

    #[inline(always)]
    fn of_moves(moves: u64) -> Self {
        (A::of_moves(moves), B::of_moves(moves))
    }

    #[inline(always)]
    fn bucket(self, width: i32) -> u64 {
        self.0.bucket(width)
    }

    fn magnitude(self) -> f64 {
        self.0.magnitude()
    }

    #[inline(always)]
    fn clearly_beats(new: Self::Merit, old: Self::Merit) -> bool {
        A::clearly_beats(new.0, old.0) | (new.0 >= old.0) & B::clearly_beats(new.1, old.1)
    }
}
