//! A lower bound on the cost from each state to a goal, which keeps detours near the cheapest path.
//!
//! If that path costs `best`, a state that costs `d` is at least `best - d` from a goal. Looking one move ahead from each
//! state, the dearest first, then raises the bounds of those that lead nowhere. No move lowers a bound by more than it costs.

use crate::engine::{Field, Metric, Weights, for_each_move};
use crate::problem::{Sum, Weighted};
use crate::state::State;
use alloc::vec::Vec;

pub struct Guide<S: State, C> {
    /// The states that are cheaper than any goal.
    field: Field<S, C>,
    bounds: Vec<C>,
}

impl<S: State, C: Sum> Guide<S, C> {
    /// `field` must hold each state that costs less than `best`. `goes_on` is asked before each is expanded.
    pub fn new<P, E>(
        problem: &P,
        field: Field<S, C>,
        best: C,
        mut goes_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E>
    where
        P: Weighted<State = S>,
        Weights: Metric<P, Sum = C>,
    {
        let bounds = field.positions().map(|at| best.shifted(C::default(), field.cost(at))).collect();
        let mut guide = Self { field, bounds };
        for at in guide.field.positions().rev() {
            goes_on()?;
            let mut least = None;
            for_each_move::<P, Weights>(problem, guide.field.state(at), |push, _| {
                let bound = push.cost.plus(guide.bound(&push.to)).0;
                least = least.filter(|&least| least < bound).or(Some(bound));
            });
            // Held down, so that a bound alone does not make a sum overflow.
            let most = best.plus(best).0;
            guide.bounds[at.index()] = least.filter(|&least| least < most).unwrap_or(most);
        }
        Ok(guide)
    }

    #[inline(always)]
    pub fn bound(&self, state: &S) -> C {
        self.field.position(state).map_or(C::default(), |at| self.bounds[at.index()])
    }
}
