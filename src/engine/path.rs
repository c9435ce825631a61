//! One path, with its moves recovered from its states.

use crate::engine::{Metric, for_each_move};
use crate::problem::{IMPURE, Problem};
use alloc::vec::Vec;

/// A way from a start to a goal.
///
/// ```
/// use flatsearch::{bfs, from_fn};
///
/// let doubling = from_fn([1u32], |&n, out| out.push("double", 2 * n)).goal(|&n| n == 4);
/// let path = bfs(&doubling).unwrap();
/// assert_eq!(path.cost(), 2);
/// assert_eq!(path.states(), [1, 2, 4]);
/// assert_eq!(path.moves(), ["double", "double"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<S, M> {
    cost: u64,
    states: Vec<S>,
    moves: Vec<M>,
}

impl<S, M> Path<S, M> {
    /// The sum of the moves' costs. For the engines that count moves, that is their number.
    #[must_use]
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The states on the way, both ends included.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The moves: `moves()[i]` leads from `states()[i]` to `states()[i + 1]`. Of several moves between the
    /// same two states it is the cheapest, and of those the first pushed.
    #[must_use]
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The last state.
    #[must_use]
    pub fn goal(&self) -> &S {
        &self.states[self.moves.len()]
    }

    /// The states and the moves, owned.
    #[must_use]
    pub fn into_parts(self) -> (Vec<S>, Vec<M>) {
        (self.states, self.moves)
    }
}

impl<S: Eq, M> Path<S, M> {
    /// Expands each state again to find the move to the next.
    pub(super) fn through<P: Problem<State = S, Move = M>, C: Metric<P>>(
        problem: &P,
        states: Vec<S>,
    ) -> Self {
        let mut total = 0;
        let hops = states.iter().zip(&states[1..]).map(|(from, next)| {
            let mut best: Option<(u64, M)> = None;
            for_each_move::<P, C>(problem, from, |cost, mv, to| {
                if to == *next && best.as_ref().is_none_or(|(least, _)| cost < *least) {
                    best = Some((cost, mv));
                }
            });
            let (cost, mv) = best.expect(IMPURE);
            total += cost;
            mv
        });
        let moves = hops.collect();
        Self { cost: total, states, moves }
    }
}
