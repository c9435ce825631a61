//! The numbers of a search's states.
//!
//! A search interns its states until it has reached enough of them to pay for an array of marks over its
//! bounds. From then on it is *flat*, and a state's number is its flat index. A state that is out of bounds
//! is still interned, and is numbered after all the flat indices.

use super::{Interner, checked_index, narrow};
use crate::state::State;
use alloc::vec::Vec;
use core::mem::take;

/// How long the memory of a search will live. That decides how soon large arrays are worth having.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifespan {
    /// It is freed as soon as the search has its answer.
    OneSearch,
    /// It will serve other searches.
    Reused,
    /// It is held between frames, perhaps beside hundreds like it.
    Paused,
}

/// How many states a search must reach before it may allocate `len` marks of `bits` each.
pub fn array_pays_at(len: usize, bits: usize, lifespan: Lifespan) -> usize {
    /// An array of this size takes no time to clear.
    const TINY_BYTES: u128 = 32 << 10;
    /// Interning a state takes about as long as clearing this much.
    const BYTES_CLEARED_A_STATE: u128 = 4096;
    /// The searches to come will pay for an array of this size, if it is reused.
    const REUSED_BYTES: u128 = 64 << 20;
    /// A paused search allocates only so much at once, and then only a few times what it holds already.
    const PAUSED_BYTES: u128 = 4 << 10;
    const PAUSED_BYTES_A_STATE: u128 = 256;
    /// Up to this size, time matters more than memory.
    const SMALL_BYTES: u128 = 1 << 20;
    /// Past it, a state pays for what it would take in the interner: so many marks or bytes, whichever is more.
    const MARKS_A_STATE: u128 = 16;
    const BYTES_A_STATE: u128 = 32;
    /// A 32-bit target could not give a larger array as well as the rest of the search.
    const MOST_BYTES: u128 = isize::MAX as u128 / 8;

    // The largest array that is allocated at once, and how much of a small array each state pays for.
    let (free_bytes, bytes_a_state) = match lifespan {
        Lifespan::OneSearch => (TINY_BYTES, BYTES_CLEARED_A_STATE),

        Lifespan::Reused => (REUSED_BYTES, BYTES_CLEARED_A_STATE),

        Lifespan::Paused => (PAUSED_BYTES, PAUSED_BYTES_A_STATE),
    };
    let bytes = len as u128 * bits as u128 / 8;
    if len == 0 || bytes > MOST_BYTES {
        return usize::MAX;
    }
    if bytes <= free_bytes {
        return 0;
    }
    let for_small_part = bytes.min(SMALL_BYTES) / bytes_a_state;
    let for_the_rest =
        bytes.saturating_sub(SMALL_BYTES) / (MARKS_A_STATE * bits as u128 / 8).max(BYTES_A_STATE);
    (for_small_part + for_the_rest) as usize
}

#[derive(Clone)]
pub struct Numbering<S> {
    /// Every state or, once the search is flat, those that are out of bounds.
    pub interner: Interner<S>,
    pub flat_len: usize,
    pub is_flat: bool,
    /// How many interned states pay for turning flat.
    flat_at: usize,
    /// How many interned states `count_out_of_bounds` has looked at, and how many of those it counted.
    counted: usize,
    out_of_bounds: usize,
    #[cfg(debug_assertions)]
    audit: super::audit::Audit<S>,
}

impl<S> Default for Numbering<S> {
    fn default() -> Self {
        Self {
            interner: Interner::default(),
            flat_len: 0,
            is_flat: false,
            flat_at: usize::MAX,
            counted: 0,
            out_of_bounds: 0,
            #[cfg(debug_assertions)]
            audit: Default::default(),
        }
    }
}

/// Every method must be given the bounds of the last [`reset`](Self::reset).
impl<S: State> Numbering<S> {
    /// Forgets every state. The search will have a mark of `bits` for each number.
    #[inline]
    pub fn reset(&mut self, bounds: &S::Bounds, bits: usize, lifespan: Lifespan) {
        self.interner.clear();
        self.flat_len = S::flat_len(bounds).unwrap_or(0);
        // Numbers are `u32`, with room for states that are out of bounds. Single bits need no numbers.
        let fits = bits == 1 || self.flat_len <= 1 << 31;
        self.flat_at = if fits {
            array_pays_at(self.flat_len, bits, lifespan)
        } else {
            usize::MAX
        };
        self.is_flat = self.flat_at == 0;
        self.counted = 0;
        self.out_of_bounds = 0;
        #[cfg(debug_assertions)]
        self.audit.clear();
    }

    /// The same as the field, in a way that tells the compiler of a type of state that is never flat.
    #[inline]
    pub fn is_flat(&self, bounds: &S::Bounds) -> bool {
        self.is_flat && S::flat_len(bounds).is_some()
    }

    /// The number of the first interned state.
    #[inline]
    fn offset(&self) -> usize {
        if self.is_flat { self.flat_len } else { 0 }
    }

    /// Every number is below this.
    #[inline]
    pub fn len(&self) -> usize {
        self.offset() + self.interner.len()
    }

    /// How many states have no flat index, as of the last [`count_out_of_bounds`](Self::count_out_of_bounds).
    pub fn out_of_bounds(&self) -> u64 {
        let are_all = self.is_flat || self.flat_len == 0;
        (if are_all {
            self.interner.len()
        } else {
            self.out_of_bounds
        }) as u64
    }

    pub fn count_out_of_bounds(&mut self, bounds: &S::Bounds) {
        if !self.is_flat && self.flat_len > 0 {
            let new = &self.interner[self.counted..];
            self.out_of_bounds += new
                .iter()
                .filter(|&state| state.flat_index(bounds).is_none())
                .count();
            self.counted = self.interner.len();
        }
    }

    /// Debug builds hold the first states to the laws of [`State`].
    #[inline]
    pub fn audit<'a>(&mut self, _bounds: &S::Bounds, _states: impl Iterator<Item = &'a S>)
    where
        S: 'a,
    {
        #[cfg(debug_assertions)]
        self.audit.check(_bounds, _states);
    }

    /// The flat index of `state`, if it has one and the search is flat.
    #[inline]
    pub fn flat_index(&self, bounds: &S::Bounds, state: &S) -> Option<usize> {
        checked_index(state, bounds, self.flat_len).filter(|_| self.is_flat)
    }

    /// The number of `state`, which is interned if it must be.
    #[inline(never)]
    pub fn number(&mut self, bounds: &S::Bounds, state: S) -> u32 {
        let index = self.flat_index(bounds, &state);
        narrow(index.unwrap_or_else(|| self.offset() + self.interner.add(state) as usize))
    }

    /// The number of `state`, if it has one already.
    #[inline]
    pub fn number_of(&self, bounds: &S::Bounds, state: &S) -> Option<usize> {
        let interned = || Some(self.offset() + self.interner.number_of(state)? as usize);
        self.flat_index(bounds, state).or_else(interned)
    }

    /// How many more states would pay for turning flat.
    #[inline]
    pub fn until_flat(&self) -> usize {
        if self.is_flat {
            usize::MAX
        } else {
            self.flat_at.saturating_sub(self.interner.len())
        }
    }

    /// If the interned states have paid for an array: turns flat, and gives them back by their old numbers.
    #[inline]
    pub fn turn_flat(&mut self) -> Option<Vec<S>> {
        if self.is_flat || self.interner.len() < self.flat_at {
            return None;
        }
        self.is_flat = true;
        Some(take(&mut self.interner).into_states())
    }
}
