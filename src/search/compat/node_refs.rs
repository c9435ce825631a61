//! One start, or several.

use crate::store::Interner;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::iter::{Chain, Copied};
use core::ops::Deref;

/// A set of starts or of ends, in the order given. A `&N` converts to one, and several are collected.
///
/// ```
/// use flatsearch::compat::{NodeRefs, bfs};
///
/// let path = bfs(NodeRefs::from_iter(&[1, 7]), |&n| [n + 1], |&n| n == 9);
/// assert_eq!(path, Some(vec![7, 8, 9]));
/// ```
#[derive(Clone)]
pub struct NodeRefs<'a, N> {
    /// A single state needs no allocation. Only one of these is in use.
    one: Option<&'a N>,
    several: Interner<&'a N>,
}

impl<N: Eq + Hash> NodeRefs<'_, N> {
    /// Whether `state` is one of them.
    #[must_use]
    pub fn contains(&self, state: &N) -> bool {
        self.one.map_or_else(
            || self.several.number_of(&state).is_some(),
            |one| one == state,
        )
    }
}

impl<'a, N> From<&'a N> for NodeRefs<'a, N> {
    fn from(state: &'a N) -> Self {
        Self {
            one: Some(state),
            several: Interner::default(),
        }
    }
}

impl<'a, N: Eq + Hash> FromIterator<&'a N> for NodeRefs<'a, N> {
    fn from_iter<I: IntoIterator<Item = &'a N>>(states: I) -> Self {
        Self {
            one: None,
            several: states.into_iter().collect(),
        }
    }
}

impl<'a, N> Deref for NodeRefs<'a, N> {
    type Target = [&'a N];

    fn deref(&self) -> &[&'a N] {
        if self.one.is_some() {
            self.one.as_slice()
        } else {
            &self.several
        }
    }
}

impl<'a, N: Eq + Hash> IntoIterator for NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = Chain<core::option::IntoIter<&'a N>, <Vec<&'a N> as IntoIterator>::IntoIter>;

    fn into_iter(self) -> Self::IntoIter {
        self.one.into_iter().chain(self.several.into_states())
    }
}

impl<'a, 'b, N> IntoIterator for &'b NodeRefs<'a, N> {
    type Item = &'a N;
    type IntoIter = Copied<core::slice::Iter<'b, &'a N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter().copied()
    }
}

impl<N: Eq + Hash> PartialEq for NodeRefs<'_, N> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|state| other.contains(state))
    }
}

impl<N: Eq + Hash> Eq for NodeRefs<'_, N> {}

impl<N: fmt::Debug> fmt::Debug for NodeRefs<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}
