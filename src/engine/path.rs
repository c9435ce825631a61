//! One path, and how its moves are found again from the problem.

use super::expand::{Metric, Push, for_each_move};
use crate::problem::{Problem, Sum};
use alloc::vec::Vec;

/// The panic for a path that cannot be found again.
pub const IMPURE: &str = "a law of Problem is broken: successors must be pure, as must starts and bounds, and any \
                          predecessors must mirror them, but a move on the path is gone";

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

    /// The cost so far at each of the [`states`](Self::states), from zero to [`cost`](Self::cost).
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

    #[inline(always)]
    fn cost_at(&self, place: usize) -> C {
        self.costs.get(place).copied().unwrap_or_else(|| C::of_moves(place as u64))
    }

    /// A path of no moves, with room for `moves` of them.
    pub(crate) fn new(start: S, moves: usize) -> Self {
        let mut states = Vec::with_capacity(moves + 1);
        states.push(start);
        Self { states, moves: Vec::with_capacity(moves), costs: Vec::new() }
    }

    /// The path by the cheapest moves through `states`, of which there must be at least one.
    pub(crate) fn through<'a, P: Problem<State = S, Move = M>, K: Metric<P, Sum = C>>(
        problem: &P,
        mut states: impl Iterator<Item = &'a S>,
    ) -> Self
    where
        S: Clone + Eq + 'a,
    {
        let mut path = Self::new(states.next().expect("a path has a start").clone(), states.size_hint().0);
        states.for_each(|state| path.follow::<P, K>(problem, |push| push.legal && push.to == *state));
        path
    }

    /// A path whose every move costs one.
    pub(crate) fn counted(states: Vec<S>, moves: Vec<M>) -> Self {
        Self { states, moves, costs: Vec::new() }
    }

    /// A path with the cost so far at each state.
    pub(crate) fn priced(states: Vec<S>, moves: Vec<M>, costs: Vec<C>) -> Self {
        let is_counted = costs.iter().zip(0..).all(|(&cost, moves)| cost == C::of_moves(moves));
        Self { states, moves, costs: if is_counted { Vec::new() } else { costs } }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: M, step: C, state: S) {
        if self.costs.is_empty() && step != C::of_moves(1) {
            self.costs.reserve_exact(self.states.capacity().min(1 << 24));
            self.costs.extend((0..self.states.len() as u64).map(C::of_moves));
        }
        if let Some(&so_far) = self.costs.last() {
            self.costs.push(so_far.plus(step).0);
        }
        self.moves.push(mv);
        self.states.push(state);
    }

    /// Expands the last state again, and takes the cheapest of the moves that `is_wanted`, or the first of those.
    #[inline(always)]
    pub(crate) fn follow<P: Problem<State = S, Move = M>, K: Metric<P, Sum = C>>(
        &mut self,
        problem: &P,
        is_wanted: impl Fn(&Push<S, C>) -> bool,
    ) {
        let mut best: Option<(M, C, S)> = None;
        for_each_move::<P, K>(
            problem,
            self.goal(),
            #[inline(always)]
            |push, mv| {
                if is_wanted(&push) && push.legal && best.as_ref().is_none_or(|best| push.cost < best.1) {
                    best = Some((mv, push.cost, push.to));
                }
            },
        );
        let (mv, step, state) = best.expect(IMPURE);
        self.push(mv, step, state);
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
