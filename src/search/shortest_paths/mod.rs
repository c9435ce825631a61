//! Every cheapest path at once, as the graph of the moves that lie on one.

mod build;
mod walk;

use crate::engine::PathGraph;
use alloc::vec::Vec;

pub(super) use walk::Walk;

/// An index into a graph's states.
type Node = u32;

/// All the cheapest paths: the answer to [`Search::shortest_paths`](crate::Search::shortest_paths).
///
/// A path is its states, so parallel moves count once. Paths may have different starts and goals.
///
/// ```
/// use flatsearch::{Search, from_fn};
///
/// let city = from_fn([(0u8, 0u8)], |&(x, y), out| {
///     out.push((), (x + 1, y));
///     out.push((), (x, y + 1));
/// });
/// let all = Search::bfs(&city.confined_to((0..3, 0..3)).goal(|&at| at == (2, 1))).shortest_paths().unwrap();
/// assert_eq!((all.cost(), all.count(), all.states().len()), (3, Some(3), 6));
/// assert_eq!(all.paths().next().unwrap(), [(0, 0), (1, 0), (2, 0), (2, 1)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShortestPaths<S, C = u64> {
    cost: C,
    states: Vec<S>,
    starts: Vec<Node>,
    is_goal: Vec<bool>,
    /// The moves from node `n` lead to `targets[first_target[n]..first_target[n + 1]]`.
    first_target: Vec<u32>,
    targets: Vec<Node>,
}

impl<S, C: Copy> ShortestPaths<S, C> {
    /// What each of the paths costs.
    #[must_use]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Each state that lies on a cheapest path, once, by rising cost. That includes the states of a
    /// zero-cost cycle which a path could go round on its way.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = &S> + ExactSizeIterator + Clone {
        self.states.iter()
    }

    /// How many paths there are, or `None` if that is past `u64::MAX` or a zero-cost cycle lies on the way.
    /// It takes time linear in the states and moves on the paths.
    #[must_use]
    pub fn count(&self) -> Option<u64> {
        let nodes = 0..self.states.len() as Node;
        let arcs_from = |from: Node| self.targets_of(from).iter().map(move |&to| [from, to]);
        let mut graph = PathGraph {
            len: self.states.len(),
            arcs: nodes.clone().flat_map(arcs_from).collect(),
            goals: nodes.filter(|&node| self.is_goal[node as usize]).collect(),
        };
        graph
            .count(self.starts.iter().copied())
            .ok()?
            .try_into()
            .ok()
    }

    /// The states of each path in turn, lazily. No path visits a state twice.
    pub fn paths(&self) -> impl Iterator<Item = Vec<S>>
    where
        S: Clone,
    {
        let mut walk = Walk::new(self);
        core::iter::from_fn(move || Some(walk.next(self)?.cloned().collect()))
    }

    /// The graph and its cost, apart.
    pub(super) fn without_cost(self) -> (ShortestPaths<S, ()>, C) {
        let Self {
            cost,
            states,
            starts,
            is_goal,
            first_target,
            targets,
        } = self;
        (
            ShortestPaths {
                cost: (),
                states,
                starts,
                is_goal,
                first_target,
                targets,
            },
            cost,
        )
    }

    fn targets_of(&self, node: Node) -> &[Node] {
        &self.targets[self.first_target[node as usize] as usize
            ..self.first_target[node as usize + 1] as usize]
    }
}
