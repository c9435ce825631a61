//! A stack of different states, which can tell at once whether it holds a state.

use super::interner::hash_of;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

/// Places count from one, so that zero is none.
struct Slot<S, T> {
    state: S,
    value: T,
    bucket: usize,
    /// The place of the next state down in the same bucket.
    below: usize,
}

/// A chained hash table. States leave in the reverse of the order that they came, so each is the head of its chain.
pub struct Stack<S, T> {
    slots: Vec<Slot<S, T>>,
    heads: Vec<usize>,
}

impl<S, T> Default for Stack<S, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), heads: Vec::new() }
    }
}

impl<S: Eq + Hash, T: Copy> Stack<S, T> {
    /// The state with `depth` others below it.
    #[inline]
    pub fn state(&self, depth: usize) -> &S {
        &self.slots[depth].state
    }

    /// From the bottom up.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&S, T)> {
        self.slots.iter().map(|slot| (&slot.state, slot.value))
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.slots[len..].iter().rev().for_each(|slot| self.heads[slot.bucket] = slot.below);
        self.slots.truncate(len);
    }

    /// Pushes `state` unless it is here already, and says whether it did.
    #[inline]
    pub fn push_new(&mut self, state: S, value: T) -> bool {
        if self.slots.len() == self.heads.len() / 8 {
            self.grow();
        }
        let bucket = hash_of(&state) as usize & (self.heads.len() - 1);
        let below = self.heads[bucket];
        let mut place = below;
        while let Some(slot) = self.slots.get(place.wrapping_sub(1)) {
            if slot.state == state {
                return false;
            }
            place = slot.below;
        }
        self.heads[bucket] = self.slots.len() + 1;
        self.slots.push(Slot { state, value, bucket, below });
        true
    }

    #[cold]
    fn grow(&mut self) {
        self.heads = vec![0; (2 * self.heads.len()).max(1024)];
        for (slot, place) in self.slots.iter_mut().zip(1..) {
            slot.bucket = hash_of(&slot.state) as usize & (self.heads.len() - 1);
            slot.below = core::mem::replace(&mut self.heads[slot.bucket], place);
        }
    }
}
