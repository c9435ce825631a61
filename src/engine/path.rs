//! One path, and how its moves are found again from the problem.

use super::expand::{Expand, Metric, small_buffer};
use crate::problem::{Problem, Sum};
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
        let turns_at = |place: &usize| *place == 0 || self.moves.get(place - 1) != self.moves.get(*place);
        (0..self.states.len()).filter(turns_at).map(|place| &self.states[place])
    }

    /// The states and the moves, owned.
    #[must_use]
    pub fn into_parts(self) -> (Vec<S>, Vec<M>) {
        (self.states, self.moves)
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
        self.costs.get(place).copied().unwrap_or_else(|| C::of_moves(place as u64))
    }

    /// A path with the cost so far at each state or, if every move costs one, with no `costs`.
    pub(crate) fn new(states: Vec<S>, moves: Vec<M>, costs: Vec<C>) -> Self {
        let is_counted = costs.iter().zip(0..).all(|(&cost, moves)| cost == C::of_moves(moves));
        Self { states, moves, costs: if is_counted { Vec::new() } else { costs } }
    }

    /// The same, with the cheapest move found between each state and the next. It is `None` if one of them is gone.
    pub(crate) fn through<P: Problem<State = S, Move = M>, K: Metric<P, Sum = C>>(
        problem: &P,
        states: Vec<S>,
        costs: Vec<C>,
    ) -> Option<Self>
    where
        S: Eq,
    {
        let (len, mut edges, mut least) = (states.len() - 1, small_buffer(), C::default());
        let mut moves = Vec::with_capacity(len);
        while moves.len() < len {
            let first = moves.len();
            let end = first + problem.expand_first(&states[first..len], &mut edges, usize::MAX);
            for edge in edges.drain(..) {
                let from = first + edge.from as usize;
                if edge.to == states[from + 1]
                    && let Some(cost) = K::cost(problem, &states[from], &edge)
                    && (from == moves.len() || from < moves.len() && cost < least)
                {
                    moves.truncate(from);
                    moves.push(edge.mv);
                    least = cost;
                }
            }
            if moves.len() < end {
                return None;
            }
        }
        Some(Self::new(states, moves, costs))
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

        let Stored::<S, M, C> { states, moves, costs } = Stored::deserialize(deserializer)?;
        // A float sum that was made from both ends may have rounded another way.
        let rises = |a: &C, b: &C| a <= b || C::IS_ROUNDED && a.leading() * (1.0 - 1e-6) <= b.leading();
        let fault = if states.len() != moves.len() + 1 {
            "a path must have one state more than it has moves"
        } else if !costs.is_empty() && costs.len() != states.len() {
            "a path must have a cost for each state, or none"
        } else if !costs.iter().all(|&cost| C::default().fits_in(cost) && cost.fits_in(C::MAX))
            || !costs.is_sorted_by(rises)
        {
            "a path's costs must be finite and not negative, and never fall"
        } else {
            return Ok(Self::new(states, moves, costs));
        };
        Err(serde::de::Error::custom(fault))
    }
}
