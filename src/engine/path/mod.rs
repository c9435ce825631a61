//! One path.

mod moves;
#[cfg(feature = "serde")]
mod stored;

use super::expand::Metric;
use crate::problem::{Problem, Sum};
use alloc::vec::Vec;

pub use moves::find_moves;

/// A way from a start to a goal. `C` is the type of its cost.
///
/// ```
/// use flatsearch::{bfs, from_fn};
///
/// let doubling = from_fn([1u32], |&n, out| out.push("double", 2 * n)).goal(|&n| n == 4);
/// let path = bfs(&doubling).unwrap();
/// assert_eq!(path.cost(), 2);
/// assert_eq!(path.states(), [1, 2, 4]);
/// assert_eq!(path.moves(), ["double", "double"]);
/// for state in path {
///     println!("{state}");
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Path<S, M, C = u64> {
    states: Vec<S>,
    moves: Vec<M>,
    /// The cost so far at each state, or nothing if every move costs one.
    costs: Vec<C>,
}

impl<S, M, C> Path<S, M, C> {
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

    /// The start, each state where the move changes, and the goal: the waypoints of a path on a grid.
    pub fn turning_points(&self) -> impl DoubleEndedIterator<Item = &S> + Clone
    where
        M: PartialEq,
    {
        let turns_at = |position: &usize| {
            *position == 0 || self.moves.get(position - 1) != self.moves.get(*position)
        };
        (0..self.states.len())
            .filter(turns_at)
            .map(|position| &self.states[position])
    }

    /// A path whose moves each cost one.
    pub(crate) fn counted(states: Vec<S>, moves: Vec<M>) -> Self {
        Self {
            states,
            moves,
            costs: Vec::new(),
        }
    }

    /// A path with the cost so far at each state. It must be [normalized](Self::normalized) before a user sees it.
    pub(crate) fn with_costs(states: Vec<S>, moves: Vec<M>, costs: Vec<C>) -> Self {
        Self {
            states,
            moves,
            costs,
        }
    }

    /// The states and the moves, owned.
    #[must_use]
    pub fn into_parts(self) -> (Vec<S>, Vec<M>) {
        (self.states, self.moves)
    }

    /// The states, and the costs as they are stored.
    pub(crate) fn into_states_and_costs(self) -> (Vec<S>, Vec<C>) {
        (self.states, self.costs)
    }
}

impl<S, M, C: Sum> Path<S, M, C> {
    /// The sum of the moves' costs. For the engines that count moves, that is their number.
    #[must_use]
    pub fn cost(&self) -> C {
        self.cost_at(self.moves.len())
    }

    /// The cost so far at each of the [`states`](Self::states), from that of the start to [`cost`](Self::cost).
    ///
    /// ```
    /// use flatsearch::{dijkstra, from_fn};
    ///
    /// let climb = from_fn([0u32], |&n, out| out.push(n + 1, n + 1)).goal(|&n| n == 4).weighted();
    /// let path = dijkstra(&climb).unwrap();
    /// assert!(path.costs().eq([0, 1, 3, 6, 10]));
    /// // How far a unit gets with seven points of movement:
    /// assert_eq!(path.states()[path.costs().rposition(|cost| cost <= 7).unwrap()], 3);
    /// ```
    pub fn costs(&self) -> impl DoubleEndedIterator<Item = C> + ExactSizeIterator + Clone {
        (0..self.states.len()).map(|position| self.cost_at(position))
    }

    #[inline]
    fn cost_at(&self, position: usize) -> C {
        self.costs
            .get(position)
            .copied()
            .unwrap_or_else(|| C::of_moves(position as u64))
    }

    /// Drops the costs if they only count the moves, so that equal paths are stored alike.
    pub(crate) fn normalized(mut self) -> Self {
        if self
            .costs
            .iter()
            .zip(0..)
            .all(|(&cost, moves)| cost == C::of_moves(moves))
        {
            self.costs = Vec::new();
        }
        self
    }

    /// Takes the costs of `route`, which has the same states, if they differ only by rounding. An engine may have added
    /// them up in another order.
    pub(crate) fn with_costs_like(self, route: &Path<S, (), C>) -> Self {
        let differs = |(a, b): (C, C)| a.beats(b, C::ROUNDING) || b.beats(a, C::ROUNDING);
        if self.costs().zip(route.costs()).any(differs) {
            return self;
        }
        Self {
            costs: route.costs.clone(),
            ..self
        }
        .normalized()
    }

    /// This path, and then `other` from its end, which is the same state, back to its start.
    pub(crate) fn then_reversed(self, other: Self) -> Self {
        let so_far = self.cost();
        let rest = other.cost();
        let later_costs = other
            .costs()
            .rev()
            .skip(1)
            .map(|left| so_far.plus(rest.minus(left)).0);
        let costs = self.costs().chain(later_costs).collect();
        let (mut states, mut moves) = self.into_parts();
        states.extend(other.states.into_iter().rev().skip(1));
        moves.extend(other.moves.into_iter().rev());
        Self {
            states,
            moves,
            costs,
        }
        .normalized()
    }

    /// The path's states and costs, with no moves.
    pub(crate) fn into_route(self) -> Path<S, (), C> {
        Path::route(self.states, self.costs)
    }

    /// A copy of the states and the costs.
    pub(crate) fn to_route(&self) -> Path<S, (), C>
    where
        S: Clone,
    {
        Path::route(self.states.clone(), self.costs.clone())
    }

    /// The same states and costs with `moves`, which have been found by expanding the states again.
    ///
    /// It panics if one is missing, unless the `problem` has failed.
    pub(crate) fn with_found_moves<N>(
        self,
        problem: &impl Problem,
        moves: Vec<N>,
    ) -> Path<S, N, C> {
        let Self {
            mut states,
            mut costs,
            ..
        } = self;
        assert!(
            moves.len() + 1 == states.len() || problem.has_failed(),
            "a law of Problem is broken: successors must be pure, and any predecessors must mirror them, \
             but a move on the path is gone"
        );
        states.truncate(moves.len() + 1);
        costs.truncate(moves.len() + 1);
        Path {
            states,
            moves,
            costs,
        }
        .normalized()
    }

    /// The path's states and costs, with the cheapest move between each two states. It panics if there is none.
    pub(crate) fn with_moves<P, K>(self, problem: &P) -> Path<S, P::Move, C>
    where
        P: Problem<State = S>,
        K: Metric<P, Sum = C>,
    {
        let moves = find_moves::<P, K>(problem, &self.states)
            .into_iter()
            .map(|(mv, _)| mv)
            .collect();
        self.with_found_moves(problem, moves)
    }
}

impl<S, C> Path<S, (), C> {
    /// A path with no moves. It has the cost so far at each state, or no costs if every move costs one.
    pub(crate) fn route(states: Vec<S>, costs: Vec<C>) -> Self {
        Self {
            moves: alloc::vec![(); states.len() - 1],
            states,
            costs,
        }
    }
}

/// The states, from the start to the goal.
impl<S, M, C> IntoIterator for Path<S, M, C> {
    type Item = S;
    type IntoIter = alloc::vec::IntoIter<S>;

    fn into_iter(self) -> Self::IntoIter {
        self.states.into_iter()
    }
}

/// The states, from the start to the goal.
impl<'a, S, M, C> IntoIterator for &'a Path<S, M, C> {
    type Item = &'a S;
    type IntoIter = core::slice::Iter<'a, S>;

    fn into_iter(self) -> Self::IntoIter {
        self.states.iter()
    }
}
