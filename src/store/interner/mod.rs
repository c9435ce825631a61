//! A set of states, numbered in the order that they came, which learns their bounds.
//!
//! While a box round the states' fields is small beside their number, a state's position in the box indexes an array of
//! numbers. Otherwise its hash does. `Eq` checks each hit either way, so a `Hash` that leaves something out costs only
//! speed. Memory, and the work of all rebuilding, stay in proportion to the states.
//!
//! Unlike hashbrown, it can fetch the slots of a whole batch at once, tells a new state with no branch, and needs no
//! hash at all within a box. In one trial, searches ran 1.15 to 2 times as fast on it as on hashbrown.

mod boxed;
mod fields;
mod slots;

use super::narrow;
use crate::problem::{is_plain, push_if};
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::hint::select_unpredictable;
use core::ops::Deref;
use core::{fmt, slice};
use fields::Extents;
use slots::Slots;

/// How many states are entered at a time when the table is rebuilt, so that their cache misses overlap.
const REBUILD_BATCH: usize = 128;

/// The seed is fixed, so a search does the same work on every run.
///
/// The hash of higher quality would spare awkward bit patterns a few probes, and take a tenth more of a small search.
#[inline]
fn quick_hash(value: &impl Hash) -> u64 {
    foldhash::fast::FixedState::with_seed(0).hash_one(value)
}

#[derive(Clone)]
pub struct Interner<S> {
    states: Vec<S>,
    table: Slots,
    /// The hashes of the states that were last [prefetched](Self::prefetch), if it took any.
    hashes: Vec<u64>,
}

impl<S> Default for Interner<S> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            table: Slots::default(),
            hashes: Vec::new(),
        }
    }
}

impl<S> Deref for Interner<S> {
    type Target = [S];

    #[inline]
    fn deref(&self) -> &[S] {
        &self.states
    }
}

impl<S: fmt::Debug> fmt::Debug for Interner<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.states.fmt(f)
    }
}

impl<S: Eq + Hash> FromIterator<S> for Interner<S> {
    fn from_iter<I: IntoIterator<Item = S>>(states: I) -> Self {
        let mut interner = Self::default();
        for state in states {
            interner.add(state);
        }
        interner
    }
}

impl<S: Eq + Hash> Interner<S> {
    /// Takes over `states`, which must differ. None can be looked up until they are [indexed](Self::index).
    pub fn unindexed(states: Vec<S>) -> Self {
        Self {
            states,
            ..Self::default()
        }
    }

    pub fn index(&mut self) {
        if self.table.slots.is_empty() {
            self.rebuild(None);
        }
    }

    /// Empties the interner, and keeps its memory.
    pub fn clear(&mut self) {
        self.states.clear();
        self.table.clear();
    }

    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    #[inline]
    pub fn number_of(&self, state: &S) -> Option<u32> {
        let key = self
            .key(state, None)
            .filter(|_| !self.table.slots.is_empty())?;
        self.table.number_in(self.probe(key, state)?)
    }

    /// The number of `state`, which is added if it is new.
    pub fn add(&mut self, state: S) -> u32 {
        let number = self.claim_slowly(&state);
        self.push_if(number == self.len(), state);
        number as u32
    }

    /// The same as [`add`](Self::add), in more code. A state that the caller has just made stays in registers.
    #[inline]
    pub fn add_quickly(&mut self, state: S) -> usize {
        if self.table.has_room(self.len())
            && let Some(key) = self.key(&state, None)
            && let Some(at) = self.probe(key, &state)
        {
            if let Some(number) = self.table.number_in(at) {
                return number as usize;
            }
            self.table.set(at, key, self.states.len());
            self.push_if(true, state);
            return self.len() - 1;
        }
        self.add(state) as usize
    }

    /// Adds a `batch` of states, and empties it. `note` is given the position and the number of each.
    #[inline(never)]
    pub fn add_all(&mut self, batch: &mut Vec<S>, mut note: impl FnMut(usize, usize)) {
        self.prefetch(batch.iter());
        let mut states = batch.drain(..);
        // Each state is read where it lies. A copy on the stack would stall, if it were read in other pieces.
        for position in 0.. {
            let Some(next) = states.as_slice().first() else {
                break;
            };
            let number = self.claim(next, position);
            let Some(state) = states.next() else { break };
            self.push_if(number == self.len(), state);
            note(position, number);
        }
    }

    /// Gets ready to [claim](Self::claim) a batch of states. If the table is large, this fetches their
    /// slots all together, so that the cache misses overlap.
    #[inline]
    pub fn prefetch<'a>(&mut self, states: impl Iterator<Item = &'a S>)
    where
        S: 'a,
    {
        self.table.fetch_states(states, &mut self.hashes);
    }

    /// The same for [`number_of`](Self::number_of), with a buffer of the caller's.
    #[cfg(feature = "rayon")]
    pub fn fetch<'a>(&self, states: impl Iterator<Item = &'a S>, hashes: &mut Vec<u64>)
    where
        S: 'a,
    {
        self.table.fetch_states(states, hashes);
    }

    /// The number of `state`, which has `position` in the batch that was prefetched. A new state's number is
    /// the interner's length, and that state must be [pushed](Self::push_if) next.
    ///
    /// The two steps are apart so that a state can be read where it lies, and moved afterwards.
    #[inline(always)]
    pub fn claim(&mut self, state: &S, position: usize) -> usize {
        if self.table.has_room(self.len())
            && let Some(key) = self.key(state, self.hashes.get(position))
        {
            let (at, number) = self.table.guess(key, self.len());
            if self.is_new_or_equal(number, state) {
                self.table.set(at, key, number);
                return number;
            }
        }
        self.claim_slowly(state)
    }

    #[inline]
    pub fn push_if(&mut self, is_new: bool, state: S) {
        push_if(&mut self.states, is_new, state);
    }

    /// Whether `number` is that of no state yet, or else is that of `state`.
    #[inline]
    fn is_new_or_equal(&self, number: usize, state: &S) -> bool {
        if const { is_plain::<S>() } {
            // A new state is compared with itself. That ends as a right guess does, and so needs no branch.
            let known = self
                .get(number.min(self.len().wrapping_sub(1)))
                .unwrap_or(state);
            *select_unpredictable(number < self.len(), known, state) == *state
        } else {
            self.get(number).is_none_or(|known| known == state)
        }
    }

    /// [`claim`](Self::claim), when the table is full, or `state` is outside the box or collides with another.
    #[cold]
    #[inline(never)]
    fn claim_slowly(&mut self, state: &S) -> usize {
        loop {
            if self.table.has_room(self.len())
                && let Some(key) = self.key(state, None)
            {
                if let Some(at) = self.probe(key, state) {
                    let number = self
                        .table
                        .number_in(at)
                        .map_or(self.len(), |number| number as usize);
                    self.table.set(at, key, number);
                    return number;
                }
                self.table.give_up_boxes();
            }
            self.rebuild(Some(state));
        }
    }

    /// The index of `state` in the box or, with no box, its hash. It is `None` if `state` lies outside the box.
    #[inline]
    fn key(&self, state: &S, hash: Option<&u64>) -> Option<u64> {
        match self.table.bounding_box() {
            Some(bounding_box) if const { is_plain::<S>() } => bounding_box.index(state),
            _ => Some(hash.copied().unwrap_or_else(|| quick_hash(state))),
        }
    }

    /// The slot that holds `state`, or else the empty one where it belongs. It is `None` if another state
    /// has the same index in the box.
    #[inline]
    fn probe(&self, key: u64, state: &S) -> Option<usize> {
        self.table
            .probe(key, |number| self.states[number] == *state)
    }

    /// Makes a table that suits the states, and has room for one that is `coming`.
    #[cold]
    #[inline(never)]
    fn rebuild(&mut self, coming: Option<&S>) {
        let held = narrow(self.len()) as usize;
        if const { is_plain::<S>() } && self.table.may_box(held) {
            let mut earlier = Extents::new();
            earlier.cover(&self.states[..held / 2]);
            let mut all = earlier.clone();
            all.cover(&self.states[held / 2..]);
            all.cover(coming.map_or(&[], slice::from_ref));
            if self.table.make_boxed(&all, &earlier, held) {
                if self.fill() {
                    return;
                }
                self.table.give_up_boxes();
            }
        }
        self.table.make_hashed(held);
        self.fill();
    }

    /// Enters every state in the empty table. It fails if two have the same index in the box.
    #[inline(never)]
    fn fill(&mut self) -> bool {
        for (count, batch) in self.states.chunks(REBUILD_BATCH).enumerate() {
            let mut keys = [0; REBUILD_BATCH];
            for (key, state) in keys.iter_mut().zip(batch) {
                *key = self.key(state, None).unwrap_or(0);
            }
            if !self.table.fill(&keys[..batch.len()], count * REBUILD_BATCH) {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_set_does_not_blank_the_table_of_a_large_one() {
        let mut interner = Interner::from_iter((0..99_999u64).map(|n| n * n));
        interner.clear();
        interner.add(7);
        assert!(interner.table.slots.len() <= 1024);
    }
}
