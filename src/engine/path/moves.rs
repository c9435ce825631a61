//! Finding the moves of a path again, where an engine has kept only its states.

use crate::engine::expand::{Expand, Metric};
use crate::problem::{Arithmetic, Problem};
use alloc::vec::Vec;

/// The cheapest move from each of `states` to the next, with its cost. It stops at a state that has none.
pub fn find_moves<P: Problem, K: Metric<P>>(
    problem: &P,
    states: &[P::State],
) -> Vec<(P::Move, K::Sum)> {
    let len = states.len() - 1;
    let mut moves: Vec<(P::Move, K::Sum)> = Vec::with_capacity(len);
    let mut edges = Vec::new();
    while moves.len() < len {
        let first = moves.len();
        let end = first + problem.expand_first(&states[first..len], &mut edges, usize::MAX);
        for edge in edges.drain(..) {
            let from = first + edge.from();
            if edge.to == states[from + 1]
                && from <= moves.len()
                && let Some(cost) = K::cost(problem, &states[from], &edge)
                && moves
                    .get(from)
                    .is_none_or(|&(_, least)| cost.precedes(least))
            {
                moves.truncate(from);
                moves.push((edge.into_parts().0, cost));
            }
        }
        if moves.len() < end {
            break;
        }
    }
    moves
}
