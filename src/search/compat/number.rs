//! Costs of any type, as the engines need them.
//!
//! A built-in number is told from other types by `castaway`. The compiler works out each such test, so it is free.

use crate::engine::Metric;
use crate::problem::{Arithmetic, Cost, Edge, Problem, Seal, Sum, WideCosts};
use castaway::cast;
use core::hint::select_unpredictable;
use num_traits::Zero;

/// Whatever can be a cost: a built-in number, a wrapped float, or a type of your own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "a cost is `num_traits::Zero + PartialOrd + Copy`",
    note = "each successor is `(state, cost)`, in that order"
)]
pub trait Number: Zero + PartialOrd + Copy {}

impl<C: Zero + PartialOrd + Copy> Number for C {}

/// Runs `$body` with `$built_in` standing for each built-in integer type in turn.
macro_rules! for_each_integer {
    (|$built_in:ident| $body:block) => {
        for_each_integer!([u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize], $built_in, $body)
    };
    ([$($integer:ty),+], $built_in:ident, $body:block) => {{$({
        type $built_in = $integer;
        $body
    })+}};
}

/// A sum of costs, in their own type.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct AnySum<C>(pub C);

impl<C: Number> Default for AnySum<C> {
    fn default() -> Self {
        Self(C::zero())
    }
}

impl<C: Number> AnySum<C> {
    /// The value of a heuristic. NaN counts as zero.
    #[inline]
    pub fn estimate(value: C) -> Self {
        if value.partial_cmp(&value).is_some() {
            Self(value)
        } else {
            Self::zero()
        }
    }

    /// If it is a built-in float: its value, and the share of that which rounding may account for.
    #[inline]
    fn as_float(self) -> Option<(f64, f64)> {
        let single = cast!(self.0, f32).map(|value| (value.into(), <f32 as Cost>::ROUNDING));
        single
            .or(cast!(self.0, f64).map(|value| (value, <f64 as Cost>::ROUNDING)))
            .ok()
    }

    /// The built-in float nearest to `value`. For any other type it is zero.
    #[inline]
    fn from_float(value: f64) -> Self {
        let mut sum = C::zero();
        if let Ok(single) = cast!(&mut sum, &mut f32) {
            *single = value as f32;
        }
        if let Ok(double) = cast!(&mut sum, &mut f64) {
            *double = value;
        }
        Self(sum)
    }

    /// The share of a total that rounding may account for. It is zero but for a built-in float.
    #[inline]
    pub fn rounding() -> Self {
        Self::from_float(
            Self::zero()
                .as_float()
                .map_or(0.0, |(_, rounding)| rounding),
        )
    }

    /// What [`Sum::rounded`] makes of a built-in float.
    #[inline]
    pub fn rounded(self, near: Self) -> Self {
        match (self.as_float(), near.as_float()) {
            (Some((total @ 0.0..1e38, rounding)), Some((near, _))) => {
                Self::from_float(total.rounded(near, rounding))
            }
            _ => self,
        }
    }

    /// What [`Sum::less_rounding`] makes of a built-in float.
    #[inline]
    pub fn less_rounding(self) -> Option<Self> {
        self.as_float()?.0.less_rounding().map(Self::from_float)
    }
}

impl<C: Number> Arithmetic for AnySum<C> {
    type Mark = AnyMark<C>;
    const SEAL: Seal = Seal;

    #[inline]
    fn zero() -> Self {
        Self(C::zero())
    }

    #[inline]
    fn plus(mut self, other: Self) -> (Self, bool) {
        for_each_integer!(|Integer| {
            if let (Ok(sum), Ok(step)) = (cast!(&mut self.0, &mut Integer), cast!(other.0, Integer))
            {
                let fits = sum.checked_add(step).is_some();
                *sum = sum.saturating_add(step);
                return (self, fits);
            }
        });
        let sum = Self(self.0 + other.0);
        (sum, sum.is_finite())
    }

    #[inline]
    fn is_finite(self) -> bool {
        self.as_float().is_none_or(|(value, _)| value.is_finite())
    }

    #[inline]
    fn beats(self, other: Self, rounding: Self) -> bool {
        match [self, other, rounding].map(Self::as_float) {
            [Some((cost, _)), Some((other, _)), Some((rounding, _))] => cost.beats(other, rounding),
            _ => self < other,
        }
    }

    #[inline]
    fn bits(self) -> Option<u64> {
        for_each_integer!(|Integer| {
            if let Ok(cost) = cast!(self.0, Integer) {
                return num_traits::cast(cost);
            }
        });
        self.as_float()?.0.bits()
    }

    #[inline]
    fn store(self, mark: &mut AnyMark<C>, _: &mut WideCosts) {
        *mark = AnyMark {
            cost: self.0,
            is_reached: true,
        };
    }

    #[inline]
    fn load(mark: AnyMark<C>, _: &WideCosts) -> Self {
        Self(mark.cost)
    }

    #[inline]
    fn offer(self, mark: &mut AnyMark<C>, _: &mut WideCosts) -> bool {
        let AnyMark { cost, is_reached } = *mark;
        let is_cheaper = !is_reached | (self.0 < cost);
        *mark = AnyMark {
            cost: select_unpredictable(is_cheaper, self.0, cost),
            is_reached: true,
        };
        is_cheaper
    }
}

/// The least cost known for a state. Unlike an `Option`, it can be read with no branch, and has no padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub struct AnyMark<C> {
    cost: C,
    is_reached: bool,
}

impl<C: Number> Default for AnyMark<C> {
    fn default() -> Self {
        Self {
            cost: C::zero(),
            is_reached: false,
        }
    }
}

impl<C: Number> PartialEq for AnyMark<C> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.is_reached == other.is_reached && (!self.is_reached || { self.cost } == { other.cost })
    }
}

/// The metric of a problem whose moves are their own costs.
pub struct MoveCosts;

impl<P: Problem<Move: Number>> Metric<P> for MoveCosts {
    type Sum = AnySum<P::Move>;
    const IS_UNIT: bool = false;

    #[inline]
    fn price(_: &P, _: &P::State, edge: &Edge<P::Move, P::State>) -> Self::Sum {
        let cost = *edge.mv();
        assert!(
            cost >= Zero::zero(),
            "a law of compat is broken: a cost must never be negative or NaN"
        );
        AnySum(cost)
    }
}
