//! Catches a `flat_index` that breaks its laws, which would otherwise lose states in silence.

use super::table::hash_of;
use crate::state::State;
use alloc::collections::BTreeSet;
use hashbrown::HashTable;

const STATES_CHECKED: usize = 4096;

/// The first states of a search, with the index that each gave.
#[derive(Clone)]
pub struct Audit<S> {
    indices: HashTable<(S, Option<usize>)>,
    taken: BTreeSet<usize>,
}

impl<S: State> Audit<S> {
    pub fn new() -> Self {
        Self { indices: HashTable::new(), taken: BTreeSet::new() }
    }

    /// The flat index of a state on its way in. Debug builds hold a legal one to the laws.
    #[inline(always)]
    pub fn index_of(&mut self, legal: bool, state: &S, bounds: &S::Bounds) -> Option<usize> {
        let index = state.flat_index(bounds);
        if cfg!(debug_assertions) && legal {
            self.check(state, index, S::flat_len(bounds));
        }
        index
    }

    fn check(&mut self, state: &S, index: Option<usize>, flat_len: Option<usize>) {
        if flat_len.is_none() || self.indices.len() >= STATES_CHECKED {
            return;
        }
        check_below_len(index, flat_len);
        if let Some(&(_, earlier)) = self.indices.find(hash_of(state), |(known, _)| known == state) {
            assert!(
                earlier == index,
                "a law of State is broken: equal states must have equal indices, \
                 but flat_index gave both {earlier:?} and {index:?}"
            );
            return;
        }
        if let Some(index) = index {
            assert!(
                self.taken.insert(index),
                "a law of State is broken: different states must never share an index, \
                 but flat_index gave {index} for two of them (does it leave out a field?)"
            );
        }
        self.indices.insert_unique(hash_of(state), (state.clone(), index), |(known, _)| hash_of(known));
    }
}

#[inline]
pub fn check_below_len(index: Option<usize>, flat_len: Option<usize>) {
    if let (Some(index), Some(len)) = (index, flat_len) {
        assert!(
            index < len,
            "a law of State is broken: an index must be below flat_len, which is {len}, but flat_index gave {index}"
        );
    }
}
