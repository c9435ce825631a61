//! A set of states, numbered in the order that they came, which learns their bounds.
//!
//! While a box round the states' fields is small beside their number, a state's place in the box indexes an array of
//! numbers. Otherwise its hash does. `Eq` checks each hit either way, so a `Hash` that leaves something out costs only
//! speed. Memory, and the work of all rebuilding, stay in proportion to the states.

mod batch;
mod fields;
mod slots;

use super::narrow;
use crate::problem::{is_plain, push_if};
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::ops::Deref;
use core::{fmt, slice};
use fields::Extents;
use slots::Slots;

/// The seed is fixed, so a search does the same work on every run.
#[inline]
pub(super) fn hash_of(value: &impl Hash) -> u64 {
    foldhash::quality::FixedState::with_seed(0).hash_one(value)
}

#[derive(Clone)]
pub struct Interner<S> {
    states: Vec<S>,
    table: Slots,
    scratch: Scratch,
}

/// The keys of a batch, and some places in it.
#[derive(Clone, Default)]
pub struct Scratch {
    keys: Vec<u64>,
    places: Vec<u32>,
}

enum Probe {
    Found(u32),
    Vacant(usize),
    /// Another state has the same place in the box.
    Clash,
}

impl<S> Default for Interner<S> {
    fn default() -> Self {
        Self { states: Vec::new(), table: Slots::default(), scratch: Scratch::default() }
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

impl<S: Clone + Eq + Hash> FromIterator<S> for Interner<S> {
    fn from_iter<I: IntoIterator<Item = S>>(states: I) -> Self {
        let mut interner = Self::default();
        states.into_iter().for_each(|state| _ = interner.add(state));
        interner
    }
}

impl<S: Clone + Eq + Hash> Interner<S> {
    /// Takes over `states`, which must differ. None can be looked up until it has been [indexed](Self::index).
    pub fn unindexed(states: Vec<S>) -> Self {
        Self { states, ..Self::default() }
    }

    pub fn index(&mut self) {
        if self.table.slots.is_empty() {
            self.rebuild(&mut [].iter());
        }
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.states.clear();
        self.table.clear();
    }

    /// Swaps the state that has `number` for an equal one.
    pub fn replace(&mut self, number: u32, state: S) {
        self.states[number as usize] = state;
    }

    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    #[inline]
    pub fn number_of(&self, state: &S) -> Option<u32> {
        let key = self.key(state).filter(|_| !self.table.slots.is_empty())?;
        if let Probe::Found(number) = self.probe(key, state) { Some(number) } else { None }
    }

    /// The number of `state`, which is added if it is new.
    #[inline(never)]
    pub fn add(&mut self, state: S) -> u32 {
        loop {
            if let Some(key) = self.key(&state).filter(|_| self.table.has_room(self.len(), 1)) {
                match self.probe(key, &state) {
                    Probe::Found(number) => return number,
                    Probe::Vacant(at) => return self.insert(key, at, state),
                    Probe::Clash => self.table.give_up_boxes(),
                }
            }
            self.rebuild(&mut [&state].into_iter());
        }
    }

    /// `None` if it lies outside the box.
    #[inline]
    fn key(&self, state: &S) -> Option<u64> {
        match self.table.bounds() {
            Some(bounds) if const { is_plain::<S>() } => bounds.index(state),
            _ => Some(hash_of(state)),
        }
    }

    #[inline]
    fn probe(&self, key: u64, state: &S) -> Probe {
        let Slots { slots, format, .. } = &self.table;
        let mut at = format.home(key);
        while slots[at] != 0 {
            match format.number(key, slots[at]) {
                Some(number) if self.states[number] == *state => return Probe::Found(number as u32),
                _ if self.table.bounds().is_some() => return Probe::Clash,
                _ => at = (at + 1) & (slots.len() - 1),
            }
        }
        Probe::Vacant(at)
    }

    #[inline]
    fn insert(&mut self, key: u64, at: usize, state: S) -> u32 {
        let number = narrow(self.len());
        self.table.slots[at] = self.table.format.slot(key, self.len());
        push_if(&mut self.states, true, state);
        number
    }

    /// Makes a table that suits the states, and has room for those that are `coming`.
    #[cold]
    #[inline(never)]
    fn rebuild(&mut self, coming: &mut dyn ExactSizeIterator<Item = &S>) {
        let (held, more) = (self.len(), coming.len());
        if const { is_plain::<S>() } && self.table.may_box(held) {
            let mut earlier = Extents::new();
            earlier.cover(&self.states[..held / 2]);
            let mut all = earlier.clone();
            all.cover(&self.states[held / 2..]);
            coming.for_each(|state| all.cover(slice::from_ref(state)));
            if self.table.make_boxed(&all, &earlier, held) {
                if self.fill() {
                    return;
                }
                self.table.give_up_boxes();
            }
        }
        self.table.make_hashed(held, more);
        self.fill();
    }

    #[inline(never)]
    fn fill(&mut self) -> bool {
        const BATCH: usize = 128;
        self.states.chunks(BATCH).enumerate().all(|(count, batch)| {
            make_keys(&self.table, batch, |state| state, &mut self.scratch.keys)
                && self.table.fill(&self.scratch.keys, count * BATCH)
        })
    }
}

/// Makes `keys` those of the states of `items`, and says whether they all have one.
#[inline]
fn make_keys<T, S: Hash>(table: &Slots, items: &[T], state: impl Fn(&T) -> &S, keys: &mut Vec<u64>) -> bool {
    keys.resize(items.len(), 0);
    match table.bounds() {
        Some(bounds) if const { is_plain::<S>() } => bounds.index_all(items, state, keys),
        _ => {
            items.iter().zip(keys).for_each(|(item, key)| *key = hash_of(state(item)));
            true
        }
    }
}
