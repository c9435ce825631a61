//! A set of states, numbered in the order that they came. Its hash table holds only the numbers.

use super::narrow;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::ops::Deref;
use hashbrown::HashTable;

/// The seed is fixed, so a search does the same work on every run.
#[inline(always)]
pub(super) fn hash_of(value: &impl Hash) -> u64 {
    foldhash::fast::FixedState::with_seed(0).hash_one(value)
}

#[derive(Clone, Debug)]
pub struct Pool<S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
}

impl<S> Default for Pool<S> {
    fn default() -> Self {
        Self { states: Vec::new(), numbers: HashTable::new() }
    }
}

impl<S> Deref for Pool<S> {
    type Target = [S];

    #[inline(always)]
    fn deref(&self) -> &[S] {
        &self.states
    }
}

impl<S: Eq + Hash> Pool<S> {
    #[inline(always)]
    pub fn number_of(&self, state: &S) -> Option<u32> {
        self.find(hash_of(state), state)
    }

    /// The number of `state`, which is added if it is new.
    #[inline(always)]
    pub fn add(&mut self, state: S) -> u32 {
        self.add_with(state, |_| {})
    }

    /// The same, and `if_new` is told the number of a new state.
    #[inline(always)]
    pub fn add_with(&mut self, state: S, if_new: impl FnOnce(u32)) -> u32 {
        let hash = hash_of(&state);
        if let Some(number) = self.find(hash, &state) {
            return number;
        }
        let number = self.insert(hash, state);
        if_new(number);
        number
    }

    #[inline(always)]
    fn insert(&mut self, hash: u64, state: S) -> u32 {
        if self.numbers.len() == self.numbers.capacity() {
            self.grow();
        }
        let number = narrow(self.states.len());
        self.states.push(state);
        self.numbers.insert_unique(hash, number, |&number| hash_of(&self.states[number as usize]));
        number
    }

    /// Empties the pool in time linear in its states, and keeps its memory.
    pub fn clear(&mut self) {
        if self.len() < self.numbers.capacity() / 256 {
            for (state, number) in self.states.iter().zip(0..) {
                let _ = self
                    .numbers
                    .find_entry(hash_of(state), |&other| other == number)
                    .map(|entry| entry.remove());
            }
        }
        if !self.numbers.is_empty() {
            self.numbers.clear();
        }
        self.states.clear();
    }

    #[inline(always)]
    fn find(&self, hash: u64, state: &S) -> Option<u32> {
        self.numbers.find(hash, |&number| self.states[number as usize] == *state).copied()
    }

    /// Reading the states in order is quicker than following the old table about, and lets that be freed
    /// first. A small table takes long strides.
    #[cold]
    fn grow(&mut self) {
        let len = self.states.len();
        self.numbers = HashTable::new();
        self.numbers = HashTable::with_capacity(if len < 1 << 16 { (4 * len).max(100) } else { 2 * len });
        let hash = |&number: &u32| hash_of(&self.states[number as usize]);
        for number in 0..narrow(len) {
            self.numbers.insert_unique(hash(&number), number, hash);
        }
    }
}
