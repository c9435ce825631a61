//! Catches a `flat_index` that breaks its laws, which would otherwise lose states in silence.

use super::Pool;
use crate::state::State;
use alloc::vec::Vec;

const STATES_CHECKED: usize = 4096;

/// The first states of a search, with the index that each gave.
#[derive(Clone)]
pub struct Audit<S> {
    states: Pool<S>,
    indices: Vec<Option<usize>>,
    taken: Pool<usize>,
}

impl<S> Default for Audit<S> {
    fn default() -> Self {
        Self { states: Pool::default(), indices: Vec::new(), taken: Pool::default() }
    }
}

impl<S: State> Audit<S> {
    pub fn clear(&mut self) {
        self.states.clear();
        self.indices.clear();
        self.taken.clear();
    }

    pub fn check(&mut self, state: &S, bounds: &S::Bounds) {
        let Some(len) = S::flat_len(bounds).filter(|&len| len > 0 && self.indices.len() < STATES_CHECKED)
        else {
            return;
        };
        let index = state.flat_index(bounds);
        if let Some(number) = self.states.number_of(state) {
            let earlier = self.indices[number as usize];
            return assert!(
                earlier == index,
                "a law of State is broken: equal states must have equal indices, \
                 but flat_index gave both {earlier:?} and {index:?}"
            );
        }
        if let Some(index) = index {
            if index >= len {
                past_the_end(index, len);
            }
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

#[cold]
pub fn past_the_end(index: usize, len: usize) -> ! {
    panic!(
        "a law of State is broken: an index must be below flat_len, which is {len}, but flat_index gave {index}"
    )
}
