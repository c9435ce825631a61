//! Which states a breadth-first search has visited. Threads can share this part of its memory.

use super::numbering::Numbering;
use crate::state::State;
use fixedbitset::FixedBitSet;
#[cfg(feature = "rayon")]
use {crate::problem::Edge, alloc::vec::Vec};

/// A state is in the set if its bit is set, or if it is interned.
#[derive(Clone)]
pub struct VisitedSet<S> {
    pub(super) numbering: Numbering<S>,
    pub(super) bits: FixedBitSet,
}

impl<S: State> VisitedSet<S> {
    #[inline]
    pub fn contains(&self, bounds: &S::Bounds, state: &S) -> bool {
        match self.numbering.flat_index(bounds, state) {
            Some(index) => self.bits.contains(index),
            None => self.numbering.interner.number_of(state).is_some(),
        }
    }

    /// Drops the `edges` that lead to a state in the set.
    #[cfg(feature = "rayon")]
    pub fn drop_known<M>(&self, bounds: &S::Bounds, edges: &mut Vec<Edge<M, S>>) {
        let mut hashes = Vec::new();
        self.numbering
            .interner
            .fetch(edges.iter().map(|edge| &edge.to), &mut hashes);
        edges.retain(|edge| !self.contains(bounds, &edge.to));
    }

    /// Adds `state` to a set that is flat, and says whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, bounds: &S::Bounds, state: &S) -> bool {
        match state.flat_index(bounds) {
            Some(index) if index < S::flat_len(bounds).unwrap_or(0) => !self.bits.put(index),
            _ => self.insert_slowly(bounds, state.clone()),
        }
    }

    /// Adds any state to any set, and says whether it is new.
    #[cold]
    #[inline(never)]
    pub(super) fn insert_slowly(&mut self, bounds: &S::Bounds, state: S) -> bool {
        match self.numbering.flat_index(bounds, &state) {
            Some(index) => !self.bits.put(index),
            None => self.numbering.interner.len() == self.numbering.interner.add(state) as usize,
        }
    }
}
