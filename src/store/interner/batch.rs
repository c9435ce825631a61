//! Interning all the states of a batch at once, by whichever way suits the table as it is.

use super::{Interner, Probe, Scratch, hash_of, make_keys};
use crate::problem::{Edge, is_plain, push_if};
use crate::store::narrow;
use alloc::vec::Vec;
use core::hash::Hash;
use core::hint::select_unpredictable;
use core::mem;

/// See [`Interner::add_in_one_pass`].
const FEW: usize = 24;

impl<S: Clone + Eq + Hash> Interner<S> {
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
        let mut enter = |states: &[S], edge: &Edge<M, S>, number: &mut u32| {
            let key = hash_of(&edge.to);
            let mut at = format.home(key);
            places[states.len() - held] = edge.from;
            loop {
                at = format.seek(slots, key, at);
                let is_new = slots[at] == 0;
                slots[at] = select_unpredictable(is_new, format.slot(key, states.len()), slots[at]);
                *number = format.number_in(slots[at]);
                if is_new_or_equal(states, *number, &edge.to) {
                    return is_new;
                }
                at = (at + 1) & (slots.len() - 1);
            }
        };
        // A plain state is read where it lies. A copy on the stack would stall, if it were read in other pieces.
        if const { is_plain::<S>() } {
            for (edge, number) in edges.iter().zip(numbers) {
                let is_new = enter(&states, edge, number);
                push_if(&mut states, is_new, edge.to.clone());
            }
            edges.clear();
        } else {
            for (edge, number) in edges.drain(..).zip(numbers) {
                let is_new = enter(&states, &edge, number);
                push_if(&mut states, is_new, edge.to);
            }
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
