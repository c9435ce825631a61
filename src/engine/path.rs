//! One path.

use super::expand::{Expand, Metric};
use crate::problem::{Arithmetic, Problem, Sum};
use alloc::vec::Vec;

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
        let turns_at =
            |place: &usize| *place == 0 || self.moves.get(place - 1) != self.moves.get(*place);
        (0..self.states.len())
            .filter(turns_at)
            .map(|place| &self.states[place])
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
        (0..self.states.len()).map(|place| self.cost_at(place))
    }

    #[inline]
    fn cost_at(&self, place: usize) -> C {
        self.costs
            .get(place)
            .copied()
            .unwrap_or_else(|| C::of_moves(place as u64))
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
        let (so_far, rest) = (self.cost(), other.cost());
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

    /// The same states and costs, with no moves.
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

    /// The same, with the cheapest move between each two states.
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

/// Loading checks its shape and its costs. It cannot know whether the moves are still legal.
#[cfg(feature = "serde")]
impl<'de, S, M, C> serde::Deserialize<'de> for Path<S, M, C>
where
    S: serde::Deserialize<'de>,
    M: serde::Deserialize<'de>,
    C: serde::Deserialize<'de> + Sum,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Path")]
        struct Stored<S, M, C> {
            states: Vec<S>,
            moves: Vec<M>,
            costs: Vec<C>,
        }

        let Stored::<S, M, C> {
            states,
            moves,
            costs,
        } = Stored::deserialize(deserializer)?;
        // Version 0.3 saved float sums that were made from both ends, and so may have rounded another way.
        let is_rounded = C::ROUNDING != C::zero();
        let rises =
            |a: &C, b: &C| a <= b || is_rounded && a.leading() * (1.0 - 1e-6) <= b.leading();
        let fault = if states.len() != moves.len() + 1 {
            "a path must have one state more than it has moves"
        } else if !costs.is_empty() && costs.len() != states.len() {
            "a path must have a cost for each state, or none"
        } else if !costs
            .iter()
            .all(|&cost| C::default().fits_in(cost) && cost.fits_in(C::MAX))
            || !costs.is_sorted_by(rises)
        {
            "a path's costs must be finite and not negative, and never fall"
        } else {
            return Ok(Self {
                states,
                moves,
                costs,
            }
            .normalized());
        };
        Err(serde::de::Error::custom(fault))
    }
}
