//! Catches a `flat_index` that breaks its laws, which would otherwise lose states in silence.

use super::{Interner, checked_index};
use crate::state::State;
use alloc::vec::Vec;

const STATES_CHECKED: usize = 4096;

/// The first states of a search, with the index that each gave.
#[derive(Clone)]
pub struct Audit<S> {
    states: Interner<S>,
    indices: Vec<Option<usize>>,
    taken: Interner<usize>,
}

impl<S> Default for Audit<S> {
    fn default() -> Self {
        Self {
            states: Interner::default(),
            indices: Vec::new(),
            taken: Interner::default(),
        }
    }
}

impl<S: State> Audit<S> {
    pub fn clear(&mut self) {
        self.states.clear();
        self.indices.clear();
        self.taken.clear();
    }

    pub fn check<'a>(&mut self, bounds: &S::Bounds, states: impl Iterator<Item = &'a S>)
    where
        S: 'a,
    {
        if let Some(len) =
            S::flat_len(bounds).filter(|&len| len > 0 && self.indices.len() < STATES_CHECKED)
        {
            for state in states.take(STATES_CHECKED) {
                self.check_one(bounds, len, state);
            }
        }
    }

    fn check_one(&mut self, bounds: &S::Bounds, len: usize, state: &S) {
        let index = checked_index(state, bounds, len);
        if let Some(number) = self.states.number_of(state) {
            let earlier = self.indices[number as usize];
            return assert!(
                earlier == index,
                "a law of State is broken: equal states must have equal indices, \
                 but flat_index gave both {earlier:?} and {index:?}"
            );
        }
        if let Some(index) = index {
            assert!(
                self.taken.number_of(&index).is_none(),
                "a law of State is broken: different states must never share an index, \
                 but flat_index gave {index} for two of them (does it leave out a field?)"
            );
            self.taken.add(index);
        }
        self.states.add(state.clone());
        self.indices.push(index);
    }
}
