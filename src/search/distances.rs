//! The cost of every state.

use crate::engine::{DistanceField, Expand, FieldIndex, Path};
use crate::problem::{Problem, Sum};
use crate::state::State;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

/// The cost from the nearest start to each state: the answer to [`Search::distances`](crate::Search::distances).
///
/// It owns its data, so the map may change while it lives. A lookup takes constant time.
///
/// ```
/// use flatsearch::{Search, from_fn};
///
/// // Exits at both ends of a corridor.
/// let corridor = from_fn([0i8, 9], |&n, out| {
///     out.push((), n - 1);
///     out.push((), n + 1);
/// });
/// let to_exit = Search::bfs(&corridor.confined_to(0..10)).distances();
/// assert_eq!(to_exit.get(&7), Some(2));
/// assert_eq!(to_exit.parent(&7), Some(&8)); // the way out
/// assert_eq!(to_exit.states_to(&7), Some(vec![9, 8, 7]));
/// assert_eq!(to_exit.iter().last(), Some((&5, 4))); // a farthest state
/// ```
pub struct Distances<S: State, C = u64>(DistanceField<S, C>);

impl<S: State, C: Sum> Distances<S, C> {
    pub(super) fn new(field: DistanceField<S, C>) -> Self {
        Self(field)
    }

    /// The cost of `state`, or `None` if it was not reached.
    #[inline]
    #[must_use]
    pub fn get(&self, state: &S) -> Option<C> {
        self.0.position(state).map(|at| self.0.cost(at))
    }

    /// The state before `state` on a cheapest path to it, or `None` if it is a start or was not reached.
    #[inline]
    #[must_use]
    pub fn parent(&self, state: &S) -> Option<&S> {
        self.0
            .parent(self.0.position(state)?)
            .map(|at| self.0.state(at))
    }

    /// A cheapest path from a start to `state`, both included, or `None` if it was not reached.
    #[must_use]
    pub fn states_to(&self, state: &S) -> Option<Vec<S>> {
        Some(
            self.way_to(state)?
                .into_iter()
                .map(|at| self.0.state(at).clone())
                .collect(),
        )
    }

    /// The same path with its moves and its costs. The field keeps no moves, so this asks `problem` for those from each
    /// state on the way.
    ///
    /// It is `None` if `state` was not reached, or if `problem` has changed and a move on the way is gone.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let count = from_fn([1u32], |&n, out| {
    ///     out.push("double", 2 * n);
    ///     out.push("add one", n + 1);
    /// });
    /// let count = count.confined_to(0..20);
    /// let field = Search::bfs(&count).distances();
    /// assert_eq!(field.path_to(&count, &5).unwrap().moves(), ["double", "double", "add one"]);
    /// ```
    #[must_use]
    pub fn path_to<P: Problem<State = S>>(
        &self,
        problem: P,
        state: &S,
    ) -> Option<Path<S, P::Move, C>> {
        let field = &self.0;
        let way = self.way_to(state)?;
        let mut moves = Vec::with_capacity(way.len());
        let mut edges = Vec::new();
        for &[from, to] in way.array_windows() {
            let onward = problem.moves_from(field.state(from), &mut edges).drain(..);
            moves.push(
                field
                    .cheaper_moves
                    .choose(from.index(), onward, field.state(to))?,
            );
        }
        let (states, costs) = way
            .into_iter()
            .map(|at| (field.state(at).clone(), field.cost(at)))
            .unzip();
        Some(Path::with_costs(states, moves, costs).normalized())
    }

    /// The positions of the states from a start to `state`.
    fn way_to(&self, state: &S) -> Option<Vec<FieldIndex>> {
        let end = self.0.position(state)?;
        let mut way = Vec::from_iter(core::iter::successors(Some(end), |&at| self.0.parent(at)));
        way.reverse();
        Some(way)
    }

    /// Each state with its cost, by rising cost.
    pub fn iter(&self) -> DistancesIter<'_, S, C> {
        DistancesIter {
            field: &self.0,
            counts: 0..self.len(),
        }
    }

    /// How many states were reached.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether no state was reached, for lack of a start.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<S: State<Bounds: Clone>, C: Sum> Clone for Distances<S, C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Two fields are equal if they give the same states the same costs, whatever their parents.
impl<S: State, C: Sum> PartialEq for Distances<S, C> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self
                .iter()
                .all(|(state, cost)| other.get(state) == Some(cost))
    }
}

impl<S: State, C: Sum + Eq> Eq for Distances<S, C> {}

impl<S: State + fmt::Debug, C: Sum> fmt::Debug for Distances<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<'a, S: State, C: Sum> IntoIterator for &'a Distances<S, C> {
    type Item = (&'a S, C);
    type IntoIter = DistancesIter<'a, S, C>;

    fn into_iter(self) -> DistancesIter<'a, S, C> {
        self.iter()
    }
}

/// An iterator of the states of [`Distances`] with their costs.
pub struct DistancesIter<'a, S: State, C> {
    field: &'a DistanceField<S, C>,
    counts: Range<usize>,
}

impl<'a, S: State, C: Sum> DistancesIter<'a, S, C> {
    #[inline]
    fn entry(&self, count: usize) -> (&'a S, C) {
        let at = FieldIndex::after(count);
        (self.field.state(at), self.field.cost(at))
    }
}

impl<'a, S: State, C: Sum> Iterator for DistancesIter<'a, S, C> {
    type Item = (&'a S, C);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.counts.next().map(|count| self.entry(count))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.counts.size_hint()
    }
}

impl<S: State, C: Sum> DoubleEndedIterator for DistancesIter<'_, S, C> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.counts.next_back().map(|count| self.entry(count))
    }
}

impl<S: State, C: Sum> ExactSizeIterator for DistancesIter<'_, S, C> {}

impl<S: State, C: Sum> FusedIterator for DistancesIter<'_, S, C> {}

impl<S: State, C> Clone for DistancesIter<'_, S, C> {
    fn clone(&self) -> Self {
        Self {
            field: self.field,
            counts: self.counts.clone(),
        }
    }
}

impl<S: State, C> fmt::Debug for DistancesIter<'_, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistancesIter")
            .field("len", &self.counts.len())
            .finish_non_exhaustive()
    }
}
