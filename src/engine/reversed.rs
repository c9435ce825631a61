//! Following the moves of a problem backwards.

use super::expand::{Edges, Expand, Metric, Weights};
use crate::problem::{Edge, Problem, Reversible, Successors, SumOf, Weighted};
use crate::state::Bounds;
use alloc::vec::{Drain, Vec};

/// It starts from the goals, and has no goal of its own.
pub struct Reversed<'a, P>(pub &'a P);

impl<P: Reversible> Problem for Reversed<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn bounds(&self) -> Bounds<P::State> {
        self.0.bounds()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.goals()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &P::State, out: &mut impl Successors<P::Move, P::State>) {
        self.0.moves_into(state, out);
    }
}

impl<P: Weighted + Reversible> Weighted for Reversed<'_, P> {
    type Cost = P::Cost;

    #[inline]
    fn cost(&self, later: &P::State, mv: &P::Move, earlier: &P::State) -> P::Cost {
        self.0.cost(earlier, mv, later)
    }
}

/// Finds the moves into one state at a time, with buffers that it reuses.
pub struct Incoming<P: Weighted> {
    earlier: Edges<P>,
    onward: Edges<P>,
    /// Each move, with the state that it leads from and its cost.
    found: Vec<(P::Move, P::State, SumOf<P>)>,
    /// How many states it has expanded.
    pub expanded: usize,
}

impl<P: Weighted + Reversible> Incoming<P> {
    pub fn new() -> Self {
        Self {
            earlier: Vec::new(),
            onward: Vec::new(),
            found: Vec::new(),
            expanded: 0,
        }
    }

    /// The moves into `state` from those states that are wanted. Where moves have to be found among the successors of
    /// each predecessor, only the wanted ones are expanded.
    #[inline]
    pub fn moves(
        &mut self,
        problem: &P,
        state: &P::State,
        is_wanted: impl Fn(&P::State) -> bool,
    ) -> Drain<'_, (P::Move, P::State, SumOf<P>)> {
        self.expanded += 1;
        if problem.is_undirected() {
            for Edge { to: from, .. } in problem
                .moves_from(state, &mut self.earlier)
                .drain(..)
                .filter(|edge| is_wanted(&edge.to))
            {
                self.expanded += 1;
                for edge in problem.moves_from(&from, &mut self.onward).drain(..) {
                    if edge.to == *state
                        && let Some(cost) = Weights::cost(problem, &from, &edge)
                    {
                        self.found.push((edge.into_parts().0, from.clone(), cost));
                    }
                }
            }
        } else {
            let reversed = Reversed(problem);
            for edge in reversed.moves_from(state, &mut self.earlier).drain(..) {
                if is_wanted(&edge.to)
                    && let Some(cost) = Weights::cost(&reversed, state, &edge)
                {
                    let (mv, from) = edge.into_parts();
                    self.found.push((mv, from, cost));
                }
            }
        }
        self.found.drain(..)
    }
}
