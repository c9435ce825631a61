//! Depth-first search, on a stack of its own.

use crate::problem::push_if;
use crate::store::{Interner, NO_PARENT};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::iter::FusedIterator;

/// The list of parents grows to this length at once, so that a small search lengthens it only once or twice.
const FEWEST_PARENTS: usize = 64;

/// Some path from `start` to a state that is a `success`. It tries successors in the order given.
///
/// ```
/// assert_eq!(flatsearch::compat::dfs(1, |&n| [n + 1, 2 * n], |&n| n == 4), Some(vec![1, 2, 3, 4]));
/// ```
#[must_use]
pub fn dfs<N, FN, IN, FS>(start: N, successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Clone + Eq + Hash,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let mut search = dfs_reach(start, successors);
    loop {
        let node = search.pop()?;
        if success(&search.states[node]) {
            let parent = |&node: &usize| {
                search.parents[node]
                    .filter(|&up| up != NO_PARENT)
                    .map(|up| up as usize)
            };
            let back = core::iter::successors(Some(node), parent);
            let mut path = Vec::from_iter(back.map(|node| search.states[node].clone()));
            path.reverse();
            return Some(path);
        }
        search.expand(node);
    }
}

/// `start`, and then each state that can be reached from it, depth first. A state is expanded as it is given.
///
/// ```
/// let children = |&n: &u8| [2 * n, 2 * n + 1].into_iter().filter(|&child| child < 7);
/// assert!(flatsearch::compat::dfs_reach(1, children).eq([1, 2, 4, 5, 3, 6]));
/// ```
pub fn dfs_reach<N, FN, IN>(start: N, successors: FN) -> DfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    DfsReachable {
        successors,
        states: Interner::from_iter([start]),
        parents: vec![None],
        stack: vec![(0, NO_PARENT)],
    }
}

/// The iterator that [`dfs_reach`] returns.
#[derive(Clone)]
#[must_use = "states are searched only as they are read"]
pub struct DfsReachable<N, FN> {
    successors: FN,
    states: Interner<N>,
    /// By number. A state has a parent once it has been taken.
    parents: Vec<Option<u32>>,
    /// The number of each state that waits, and that of the state which led to it.
    stack: Vec<(u32, u32)>,
}

impl<N: Eq + Hash, FN> DfsReachable<N, FN> {
    /// How many states have been found and not yet given.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        self.parents[..self.states.len()]
            .iter()
            .filter(|parent| parent.is_none())
            .count()
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        loop {
            let (node, parent) = self.stack.pop()?;
            if let unset @ None = &mut self.parents[node as usize] {
                *unset = Some(parent);
                return Some(node as usize);
            }
        }
    }

    #[inline]
    fn expand<IN: IntoIterator<Item = N>>(&mut self, node: usize)
    where
        FN: FnMut(&N) -> IN,
    {
        let first = self.stack.len();
        (self.successors)(&self.states[node])
            .into_iter()
            .for_each(|to| {
                let number = self.states.add_quickly(to);
                if number == self.parents.len() {
                    self.parents.resize((2 * number).max(FEWEST_PARENTS), None);
                }
                push_if(
                    &mut self.stack,
                    self.parents[number].is_none(),
                    (number as u32, node as u32),
                );
            });
        self.stack[first..].reverse();
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> Iterator
    for DfsReachable<N, FN>
{
    type Item = N;

    fn next(&mut self) -> Option<N> {
        let node = self.pop()?;
        self.expand(node);
        Some(self.states[node].clone())
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> FusedIterator
    for DfsReachable<N, FN>
{
}

impl<N, FN> fmt::Debug for DfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DfsReachable")
            .field("found", &self.states.len())
            .finish_non_exhaustive()
    }
}
