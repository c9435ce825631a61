//! The states that a breadth-first search has visited, in order, with their parents.
//!
//! The interner numbers states in the order that they come, so while they are interned it is the queue and the set at
//! once. Once they are flat, each has a bit, and the states at the front can be forgotten.

use super::{Interner, NO_PARENT, Numbering, Touched, checked_index, narrow};
use crate::problem::{Edge, is_plain, push_if};
use crate::state::State;
use alloc::vec::Vec;
use core::mem::take;
use fixedbitset::FixedBitSet;

const WORD: usize = usize::BITS as usize;

pub struct Visited<S> {
    pub numbering: Numbering<S>,
    /// The place of each state's parent, if they are kept. Flat states have spare room here, to write to.
    parents: Vec<u32>,
    keeps_parents: bool,
    bits: FixedBitSet,
    /// The words of the bits, as of the last [`note`](Self::note).
    touched: Touched,
    noted: usize,
    /// Whether a batch is on its way in, as it stays after a panic.
    is_open: bool,
    /// Scratch: the numbers of a batch.
    numbers: Vec<u32>,
}

impl<S> Default for Visited<S> {
    fn default() -> Self {
        let (numbering, parents, bits, touched, numbers) = Default::default();
        Self { numbering, parents, keeps_parents: false, bits, touched, noted: 0, is_open: false, numbers }
    }
}

/// Every method must be given the bounds of the last [`reset`](Self::reset).
impl<S: State> Visited<S> {
    pub fn reset(&mut self, bounds: &S::Bounds, keeps_parents: bool, is_reused: bool) {
        if take(&mut self.is_open) {
            self.touched.reset(false);
        }
        self.touched.wipe(self.bits.as_mut_slice());
        self.touched.reset(is_reused);
        self.numbering.reset(bounds, 1, is_reused);
        self.parents.clear();
        (self.keeps_parents, self.noted) = (keeps_parents, 0);
        if self.numbering.is_flat {
            self.make_bits();
        }
    }

    fn make_bits(&mut self) {
        if self.bits.len() < self.numbering.flat_len {
            self.bits = FixedBitSet::new();
            self.bits = FixedBitSet::with_capacity(self.numbering.flat_len);
        }
    }

    /// Those that have not been forgotten.
    #[inline]
    pub fn states(&self) -> &[S] {
        self.numbering.states()
    }

    #[inline]
    pub fn contains(&self, bounds: &S::Bounds, state: &S) -> bool {
        match self.numbering.is_flat.then(|| state.flat_index(bounds)).flatten() {
            Some(index) => self.bits.contains(index),
            None => self.numbering.interner.number_of(state).is_some(),
        }
    }

    /// Adds `start`, if it is new.
    pub fn add_start(&mut self, bounds: &S::Bounds, start: S) {
        self.numbering.audit(bounds, core::iter::once(&start));
        self.is_open = true;
        self.add(bounds, &start, NO_PARENT);
        self.note(bounds);
    }

    /// Adds the new states that `edges` lead to, and empties it. They come from the batch that begins at `first`.
    #[inline]
    pub fn add_all<M>(&mut self, bounds: &S::Bounds, edges: &mut Vec<Edge<M, S>>, first: usize) {
        self.numbering.audit(bounds, edges.iter().map(|edge| &edge.to));
        if self.numbering.is_flat {
            self.is_open = true;
            self.add_flat(bounds, edges, narrow(first));
            self.note(bounds);
        } else {
            self.add_interned(bounds, edges, first as u32);
        }
    }

    #[inline]
    fn add_flat<M>(&mut self, bounds: &S::Bounds, edges: &mut Vec<Edge<M, S>>, first: u32) {
        let mut done = self.sift(bounds, edges, first);
        while let Some(edge) = edges.get(done) {
            self.add(bounds, &edge.to, first + edge.from);
            done += 1 + self.sift(bounds, &edges[done + 1..], first);
        }
        edges.clear();
    }

    /// Numbers, sifts and queues in one loop, which costs a narrow frontier less than three would. It stops at an edge
    /// that has no bit or no room, and returns how many came before.
    #[inline(never)]
    fn sift<M>(&mut self, bounds: &S::Bounds, edges: &[Edge<M, S>], first: u32) -> usize {
        let (mut kept, parents) = (take(&mut self.numbering.kept), &mut self.parents[..]);
        let (words, mut rest) = (self.bits.as_mut_slice(), edges.iter());
        while let Some(edge) = rest.as_slice().first()
            && kept.len() < kept.capacity()
            && let Some(parent) = parents.get_mut(kept.len())
            && let Some(index) = edge.to.flat_index(bounds)
            && let Some(word) = words.get_mut(index / WORD)
        {
            let is_new = *word >> (index % WORD) & 1 == 0;
            (*word, *parent) = (*word | 1 << (index % WORD), first.wrapping_add(edge.from));
            if const { is_plain::<S>() } || is_new {
                push_if(&mut kept, is_new, edge.to.clone());
            }
            rest.next();
        }
        self.numbering.kept = kept;
        edges.len() - rest.len()
    }

    /// Adds one state if it is new, and makes room for more.
    #[inline(never)]
    fn add(&mut self, bounds: &S::Bounds, state: &S, parent: u32) {
        let Numbering { interner, kept, flat_len, is_flat, .. } = &mut self.numbering;
        let is_new = match checked_index(state, bounds, *flat_len).filter(|_| *is_flat) {
            Some(index) => !self.bits.put(index),
            None => interner.len() == interner.add(state.clone()) as usize,
        };
        let len = if *is_flat { kept.len() + usize::from(is_new) } else { interner.len() };
        if *is_flat {
            if len >= kept.capacity() {
                // Few and long steps leave few holes in the heap, and fresh pages cost more than the search does.
                let wanted = if self.keeps_parents {
                    (4 * len).max(1000 / size_of::<S>().max(4)).min(*flat_len)
                } else {
                    0
                };
                kept.reserve_exact(wanted.max(len + len / 2 + 16) + 1 - kept.len());
                self.parents
                    .reserve_exact(kept.capacity().min(4 * len + 1024).saturating_sub(self.parents.len()));
            }
            kept.extend(is_new.then(|| state.clone()));
            self.parents.resize(self.parents.len().max(kept.capacity().min(len + 2048)), 0);
        } else {
            self.parents.resize(if self.keeps_parents { len } else { 0 }, 0);
        }
        if is_new && self.keeps_parents {
            self.parents[len - 1] = parent;
        }
    }

    #[inline(never)]
    fn add_interned<M>(&mut self, bounds: &S::Bounds, edges: &mut Vec<Edge<M, S>>, first: u32) {
        let sources = self.numbering.interner.add_all(edges, &mut self.numbers);
        if self.keeps_parents {
            self.parents.extend(sources.iter().map(|from| first + from));
        }
        if let Some(states) = self.numbering.turn_flat() {
            self.turn_flat(bounds, states);
        }
    }

    #[cold]
    fn turn_flat(&mut self, bounds: &S::Bounds, states: Vec<S>) {
        self.make_bits();
        self.is_open = true;
        for state in &states {
            match checked_index(state, bounds, self.numbering.flat_len) {
                Some(index) => self.bits.insert(index),
                None => _ = self.numbering.interner.add(state.clone()),
            }
        }
        (self.numbering.kept, self.noted) = (states, 0);
        self.note(bounds);
    }

    /// Notes the words that the newest states have their bits in.
    #[inline]
    fn note(&mut self, bounds: &S::Bounds) {
        let kept = &self.numbering.kept;
        let words =
            kept.iter().skip(self.noted).map(|state| (state.flat_index(bounds).unwrap_or(0) / WORD) as u32);
        self.touched.note(words, self.bits.len() / WORD);
        (self.noted, self.is_open) = (kept.len(), false);
    }

    /// Forgets the first `count` states, if they are flat and no path will need them, and says whether it did.
    pub fn forget(&mut self, count: usize) -> bool {
        let forgets = self.numbering.is_flat && !self.keeps_parents;
        if forgets {
            self.numbering.kept.drain(..count);
            self.noted -= count;
        }
        forgets
    }

    /// The states, and the place of each one's parent.
    pub fn take(&mut self) -> (Interner<S>, Vec<u32>) {
        self.parents.truncate(self.states().len());
        (self.numbering.take_states(), take(&mut self.parents))
    }

    /// The states from `place` back to a start.
    pub fn way_back(&self, place: usize, moves: u64) -> Vec<S> {
        let (states, mut place) = (self.states(), place as u32);
        let back = (0..moves as usize + 1).map(|_| {
            let state = states[place as usize].clone();
            place = self.parents[place as usize];
            state
        });
        back.collect()
    }

    /// How many moves lead to the state at `place`.
    pub fn moves_to(&self, place: usize) -> u64 {
        let back =
            core::iter::successors(Some(place), |&place| self.parents.get(place).map(|&up| up as usize));
        back.count() as u64 - 2
    }
}

/// One thread's scratch for [`Visited::drain_unknown`].
#[cfg(feature = "rayon")]
#[derive(Default)]
pub struct Lookup(Vec<u32>, super::interner::Scratch);

#[cfg(feature = "rayon")]
impl<S: State> Visited<S> {
    /// Empties `edges`, and adds to `unknown` what `keep` makes of those that may lead to new states.
    pub fn drain_unknown<M, T>(
        &self,
        bounds: &S::Bounds,
        edges: &mut Vec<Edge<M, S>>,
        Lookup(numbers, scratch): &mut Lookup,
        unknown: &mut Vec<T>,
        keep: impl Fn(Edge<M, S>) -> T,
    ) {
        if self.numbering.is_flat {
            unknown.reserve(edges.len());
            return edges
                .drain(..)
                .for_each(|edge| push_if(unknown, !self.contains(bounds, &edge.to), keep(edge)));
        }
        let (places, mut passed) = (self.numbering.interner.unknown(edges, numbers, scratch), 0);
        let mut rest = edges.drain(..);
        unknown.reserve(places.len());
        unknown.extend(places.iter().filter_map(|&place| {
            rest.nth((place - core::mem::replace(&mut passed, place + 1)) as usize).map(&keep)
        }));
    }
}
