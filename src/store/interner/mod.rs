//! A set of states, numbered in the order that they came, which learns their bounds.
//!
//! While a box round the states' fields is small beside their number, a state's place in the box indexes an array of
//! numbers. Otherwise its hash does. `Eq` checks each hit either way, so a `Hash` that leaves something out costs only
//! speed. Memory, and the work of all rebuilding, stay in proportion to the states.

mod fields;
mod slots;

use super::narrow;
use crate::problem::{Edge, is_plain, push_if};
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::hint::select_unpredictable;
use core::ops::Deref;
use core::{fmt, mem, slice};
use fields::Extents;
use slots::Slots;

/// See [`Interner::add_in_one_pass`].
const FEW: usize = 24;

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

    /// Makes `numbers` those of the states that `edges` lead to, and empties `edges`. It gives the `from` of the first
    /// edge to each new state.
    #[inline(never)]
    pub fn add_all<M>(&mut self, edges: &mut Vec<Edge<M, S>>, numbers: &mut Vec<u32>) -> &[u32] {
        narrow(self.len() + edges.len());
        if self.scratch.places.len() < edges.len() {
            self.scratch.places.resize(edges.len().next_multiple_of(32), 0);
            numbers.reserve(self.scratch.places.len());
        }
        numbers.resize(edges.len(), 0);
        let is_quick = edges.len() <= FEW || const { is_plain::<S>() } && self.table.is_cached();
        if is_quick && self.table.bounds().is_none() && self.table.has_room(self.len(), edges.len()) {
            let new = self.add_in_one_pass(edges, numbers);
            return &self.scratch.places[..new];
        }
        loop {
            if self.table.has_room(self.len(), edges.len())
                && make_keys(&self.table, edges, |edge| &edge.to, &mut self.scratch.keys)
            {
                let is_boxed = const { is_plain::<S>() } && self.table.bounds().is_some();
                if let Some(new) = if is_boxed {
                    self.add_boxed(edges, numbers)
                } else {
                    Some(self.add_hashed(edges, numbers))
                } {
                    edges.clear();
                    return &self.scratch.places[..new];
                }
                self.table.give_up_boxes();
            }
            self.rebuild(&mut edges.iter().map(|edge| &edge.to));
        }
    }

    /// For a table whose slots are at hand, or so few edges that several passes would cost more than they save. Only a
    /// collision is a branch. It returns how many states are new.
    #[inline]
    fn add_in_one_pass<M>(&mut self, edges: &mut Vec<Edge<M, S>>, numbers: &mut [u32]) -> usize {
        let (held, mut states, format) = (self.len(), mem::take(&mut self.states), self.table.format);
        let (slots, places) = (&mut self.table.slots[..], &mut self.scratch.places[..]);
        for (Edge { to, from, .. }, number) in edges.drain(..).zip(numbers) {
            let (key, len) = (hash_of(&to), states.len());
            let mut at = format.home(key);
            let is_new = loop {
                at = format.seek(slots, key, at);
                let is_new = slots[at] == 0;
                slots[at] = select_unpredictable(is_new, format.slot(key, len), slots[at]);
                *number = format.number_in(slots[at]);
                if is_new_or_equal(&states, *number, &to) {
                    break is_new;
                }
                at = (at + 1) & (slots.len() - 1);
            };
            places[len - held] = from;
            push_if(&mut states, is_new, to);
        }
        self.states = states;
        self.len() - held
    }

    #[inline]
    fn add_by_hash(&mut self, hash: u64, state: S) -> u32 {
        match self.probe(hash, &state) {
            Probe::Found(number) => number,
            Probe::Vacant(at) => self.insert(hash, at, state),
            Probe::Clash => unreachable!("there is no box"),
        }
    }

    /// Trusts the box, and checks afterwards. It returns how many states are new or, if two clash, adds none.
    #[inline(never)]
    fn add_boxed<M>(&mut self, edges: &[Edge<M, S>], numbers: &mut [u32]) -> Option<usize> {
        let held = self.len();
        let new = self.table.enter_boxed(&self.scratch.keys, held, numbers, &mut self.scratch.places);
        self.states.extend(self.scratch.places[..new].iter_mut().map(|place| {
            let edge = &edges[*place as usize];
            *place = edge.from;
            edge.to.clone()
        }));
        let states = &self.states[..];
        let are_equal = edges.iter().zip(numbers).all(|(edge, number)| states[*number as usize] == edge.to);
        self.states.truncate(if are_equal { held + new } else { held });
        are_equal.then_some(new)
    }

    /// Looks all the states up, and then adds the rest. It returns how many are new.
    #[inline(never)]
    fn add_hashed<M>(&mut self, edges: &mut Vec<Edge<M, S>>, numbers: &mut [u32]) -> usize {
        let (held, mut scratch) = (self.len(), mem::take(&mut self.scratch));
        let unknown = self.look_up(edges, numbers, &mut scratch);
        let (mut rest, mut passed, mut new) = (edges.drain(..), 0, 0);
        for count in 0..unknown {
            let place = scratch.places[count] as usize;
            let Some(Edge { to, from, .. }) = rest.nth(place - passed) else { break };
            numbers[place] = self.add_by_hash(scratch.keys[place], to);
            (scratch.places[new], passed, new) = (from, place + 1, self.len() - held);
        }
        self.scratch = scratch;
        new
    }

    /// Numbers nearly all of the known states among `edges`, by their keys, with no branch on what it finds. It lists the
    /// places of the rest, and returns how many they are.
    #[inline]
    fn look_up<M>(
        &self,
        edges: &[Edge<M, S>],
        numbers: &mut [u32],
        Scratch { keys, places }: &mut Scratch,
    ) -> usize {
        self.table.guess(keys, numbers);
        let (states, places, mut unknown) = (&self.states[..], &mut places[..], 0);
        for (place, (edge, &number)) in edges.iter().zip(&*numbers).enumerate() {
            let is_known = ((number as usize) < states.len()) & is_new_or_equal(states, number, &edge.to);
            places[unknown] = place as u32;
            unknown += usize::from(!is_known);
        }
        unknown
    }

    /// The places of those `edges` that may lead to new states.
    #[cfg(feature = "rayon")]
    pub fn unknown<'a, M>(
        &self,
        edges: &[Edge<M, S>],
        numbers: &mut Vec<u32>,
        scratch: &'a mut Scratch,
    ) -> &'a [u32] {
        numbers.resize(edges.len(), 0);
        scratch.places.clear();
        scratch.places.extend(0..edges.len() as u32);
        if make_keys(&self.table, edges, |edge| &edge.to, &mut scratch.keys) {
            let unknown = self.look_up(edges, numbers, scratch);
            scratch.places.truncate(unknown);
        }
        &scratch.places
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

/// Whether `number` is none of those of `states`, or else is that of `state`.
#[inline]
fn is_new_or_equal<S: Eq>(states: &[S], number: u32, state: &S) -> bool {
    if const { is_plain::<S>() } {
        // A new state is compared with itself, which ends as a right guess does, and so needs no branch.
        let guess = states.get((number as usize).min(states.len().wrapping_sub(1))).unwrap_or(state);
        *select_unpredictable((number as usize) < states.len(), guess, state) == *state
    } else {
        states.get(number as usize).is_none_or(|guess| guess == state)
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
