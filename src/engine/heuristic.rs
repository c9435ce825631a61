//! What a search adds to the costs of its moves.

use crate::problem::{Arithmetic, Cost, Seal};

pub trait Heuristic<S, C: Arithmetic> {
    /// Whether the heuristic is zero for every state.
    const IS_ZERO: bool = false;

    /// A lower bound on the cost from `state` to a goal.
    fn of(&mut self, state: &S) -> C;

    /// The share of that bound which may be put down to rounding.
    fn rounding(&self) -> C {
        C::zero()
    }
}

#[derive(Clone, Copy)]
pub struct NoHeuristic;

impl<S, C: Arithmetic> Heuristic<S, C> for NoHeuristic {
    const IS_ZERO: bool = true;

    fn of(&mut self, _: &S) -> C {
        C::zero()
    }
}

impl<S, K: Cost, H: FnMut(&S) -> K> Heuristic<S, K::Sum> for H {
    #[inline]
    fn of(&mut self, state: &S) -> K::Sum {
        self(state).clamped(Seal)
    }

    fn rounding(&self) -> K::Sum {
        K::ROUNDING
    }
}
