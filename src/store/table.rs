//! A hash set of states that holds only their positions in a list, so each state is stored once.

use super::{Position, to_position};
use core::hash::{BuildHasher, Hash};
use hashbrown::HashTable;

#[inline(always)]
pub fn hash_of(state: &impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(state)
}

/// Every method must be given the same list.
#[derive(Clone, Default)]
pub struct Table(HashTable<Position>);

impl Table {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn find<S: Eq + Hash>(&self, list: &[S], state: &S) -> Option<Position> {
        self.find_by_hash(hash_of(state), list, state)
    }

    #[inline(always)]
    fn find_by_hash<S: Eq>(&self, hash: u64, list: &[S], state: &S) -> Option<Position> {
        self.0.find(hash, |&at| list[at as usize] == *state).copied()
    }

    /// The position of `state`. If it has none it is given the next, and the caller must append it.
    #[inline(always)]
    pub fn find_or_add<S: Eq + Hash>(&mut self, list: &[S], state: &S) -> Option<Position> {
        let hash = hash_of(state);
        let known = self.find_by_hash(hash, list, state);
        if known.is_none() {
            if self.0.len() == self.0.capacity() && self.0.len() == list.len() {
                self.grow(list);
            }
            self.0.insert_unique(hash, to_position(list.len()), |&at| hash_of(&list[at as usize]));
        }
        known
    }

    /// Adds the state at `at`, which must be new.
    #[inline]
    pub fn add<S: Hash>(&mut self, list: &[S], at: Position) {
        let hash = |&at: &Position| hash_of(&list[at as usize]);
        self.0.insert_unique(hash(&at), at, hash);
    }

    /// Grows a table that holds the whole list. Reading the list in order is quicker than following the old
    /// table about, and lets that be freed first. A small table takes long strides.
    #[cold]
    fn grow<S: Hash>(&mut self, list: &[S]) {
        self.0 = HashTable::new();
        self.0 = HashTable::with_capacity(if list.len() < 1 << 16 {
            (4 * list.len()).max(100)
        } else {
            2 * list.len()
        });
        (0..to_position(list.len())).for_each(|at| self.add(list, at));
    }
}
