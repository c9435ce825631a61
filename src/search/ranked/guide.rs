//! A lower bound on the cost from each state to a goal, which keeps detours near the cheapest path.
//!
//! If that path costs `best`, a state that costs `d` is at least `best - d` from a goal. Looking one move ahead from each
//! state, the costliest first, then raises the bounds of those that lead nowhere. No move lowers a bound by more than it
//! costs.

use crate::engine::{DistanceField, Expand, Metric, Weights};
use crate::problem::{Sum, Weighted};
use crate::state::State;
use alloc::vec::Vec;

pub struct Guide<S: State, C> {
    /// The states that are cheaper than any goal.
    field: DistanceField<S, C>,
    bounds: Vec<C>,
}

impl<S: State, C: Sum> Guide<S, C> {
    /// `field` must hold each state that costs less than `best`. `goes_on` is asked before each is expanded.
    pub fn new<P, E>(
        problem: &P,
        field: DistanceField<S, C>,
        best: C,
        mut goes_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E>
    where
        P: Weighted<State = S>,
        Weights: Metric<P, Sum = C>,
    {
        let bounds = field
            .positions()
            .map(|at| best.minus(field.cost(at)))
            .collect();
        let mut guide = Self { field, bounds };
        let mut edges = Vec::new();
        for at in guide.field.positions().rev() {
            goes_on()?;
            // Held down, so that a bound alone does not make a sum overflow.
            let state = guide.field.state(at);
            let mut least = best.plus(best).0;
            for edge in problem.moves_from(state, &mut edges) {
                least = least
                    .min_max(
                        Weights::price(problem, state, edge)
                            .plus(guide.bound(&edge.to))
                            .0,
                    )
                    .0;
            }
            guide.bounds[at.index()] = least;
        }
        Ok(guide)
    }

    #[inline]
    pub fn bound(&self, state: &S) -> C {
        self.field
            .position(state)
            .map_or(C::default(), |at| self.bounds[at.index()])
    }
}
