//! The cost of every state.

use crate::engine::Field;
use crate::state::State;
use alloc::vec::Vec;
use core::fmt;

/// The cost from the nearest start to each state: the answer to [`Search::distances`](crate::Search::distances).
///
/// It owns its data, so the map may change while it lives. A lookup takes constant time.
///
/// ```
/// use flatsearch::{Search, from_fn};
///
/// // Exits at both ends of a corridor.
/// let corridor = from_fn([0u8, 9], |&n, out| {
///     out.push_some((), n.checked_sub(1));
///     out.push_if(n < 9, (), n + 1);
/// });
/// let to_exit = Search::bfs(&corridor.within(0..10)).distances();
/// assert_eq!(to_exit.get(&7), Some(2));
/// assert_eq!(to_exit.parent(&7), Some(&8)); // the way out
/// assert_eq!(to_exit.states_to(&7), Some(vec![9, 8, 7]));
/// assert_eq!(to_exit.iter().last(), Some((&5, 4))); // a farthest state
/// ```
pub struct Distances<S: State>(Field<S>);

impl<S: State> Distances<S> {
    pub(super) fn new(field: Field<S>) -> Self {
        Self(field)
    }

    /// The cost of `state`, or `None` if it was not reached.
    #[inline]
    #[must_use]
    pub fn get(&self, state: &S) -> Option<u64> {
        self.0.store.position(state).map(|at| self.0.cost(at))
    }

    /// The state before `state` on a cheapest path to it, or `None` if it is a start or was not reached.
    #[inline]
    #[must_use]
    pub fn parent(&self, state: &S) -> Option<&S> {
        self.0.parent(self.0.store.position(state)?).map(|at| self.0.state(at))
    }

    /// A cheapest path from a start to `state`, both included, or `None` if it was not reached.
    #[must_use]
    pub fn states_to(&self, state: &S) -> Option<Vec<S>> {
        self.0.store.position(state).map(|at| self.0.states_to(at))
    }

    /// Each state with its cost, by rising cost.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&S, u64)> + ExactSizeIterator + Clone {
        self.0.order.iter().map(|&at| (self.0.state(at), self.0.cost(at)))
    }

    /// How many states were reached.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.order.len()
    }

    /// Whether no state was reached, for lack of a start.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.order.is_empty()
    }
}

impl<S: State<Bounds: Clone>> Clone for Distances<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Two fields are equal if they give the same states the same costs, whatever their parents.
impl<S: State> PartialEq for Distances<S> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(state, cost)| other.get(state) == Some(cost))
    }
}

impl<S: State> Eq for Distances<S> {}

impl<S: State + fmt::Debug> fmt::Debug for Distances<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
