//! A problem with every move turned round.

use crate::problem::{Problem, Reversible, Successors, Weighted};
use crate::state::Bounds;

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
