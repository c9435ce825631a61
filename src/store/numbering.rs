//! The states of a search, and their numbers. This is the one place that tells flat states from interned ones.
//!
//! A search interns its states until it has reached enough of them to pay for an array of marks over its bounds. From
//! then on a state's number is its flat index, and the search keeps only the states that it still needs. A *stray*, a
//! state outside the bounds, is still interned, and is numbered after all the flat indices.

use super::{Interner, checked_index};
use crate::problem::{Edge, push_if};
use crate::state::State;
use alloc::vec::Vec;
use core::mem::take;

/// How many states a search must reach before it may allocate `len` marks of `bits` each.
///
/// A tiny array takes no time to clear, and interning a state takes about as long as clearing 512 bytes. Past a megabyte
/// memory matters more, and a state pays for 16 marks or 32 bytes, as it would in the interner.
/// Memory that will be reused is paid for by the searches to come.
pub fn array_pays_at(len: usize, bits: usize, is_reused: bool) -> usize {
    const FREE: u128 = 16 << 10;
    const SMALL: u128 = 1 << 20;
    const WORTH_KEEPING: u128 = 64 << 20;
    // On a 32-bit target, a larger array could not be had once its marks had been widened.
    const LARGEST: u128 = isize::MAX as u128 / 8;
    let bytes = len as u128 * bits as u128 / 8;
    if len == 0 || bytes > LARGEST {
        usize::MAX
    } else if bytes <= if is_reused { WORTH_KEEPING } else { FREE } {
        0
    } else {
        (bytes.min(SMALL) / 512 + bytes.saturating_sub(SMALL) / (2 * bits as u128).max(32)) as usize
    }
}

pub struct Numbering<S> {
    /// Every state or, once they are flat, the strays.
    pub(super) interner: Interner<S>,
    /// Once the states are flat: those that the search keeps.
    pub(super) kept: Vec<S>,
    pub(super) flat_len: usize,
    pub(super) is_flat: bool,
    flat_at: usize,
    /// How many of the interned states have been looked at by `count_strays`, and how many of those were strays.
    counted: usize,
    strays: usize,
    #[cfg(debug_assertions)]
    audit: super::audit::Audit<S>,
}

impl<S> Default for Numbering<S> {
    fn default() -> Self {
        Self {
            interner: Interner::default(),
            kept: Vec::new(),
            flat_len: 0,
            is_flat: false,
            flat_at: usize::MAX,
            counted: 0,
            strays: 0,
            #[cfg(debug_assertions)]
            audit: Default::default(),
        }
    }
}

/// Every method must be given the bounds of the last [`reset`](Self::reset).
impl<S: State> Numbering<S> {
    /// Forgets every state. The search will have a mark of `bits` for each number.
    pub fn reset(&mut self, bounds: &S::Bounds, bits: usize, is_reused: bool) {
        self.interner.clear();
        self.kept.clear();
        self.flat_len = S::flat_len(bounds).unwrap_or(0);
        // Numbers are `u32`, with room for strays. Single bits go by their index, and need none.
        let fits = bits == 1 || self.flat_len <= 1 << 31;
        self.flat_at = if fits { array_pays_at(self.flat_len, bits, is_reused) } else { usize::MAX };
        (self.is_flat, self.counted, self.strays) = (self.flat_at == 0, 0, 0);
        #[cfg(debug_assertions)]
        self.audit.clear();
    }

    /// Every number is below this.
    #[inline]
    pub fn len(&self) -> usize {
        self.interner.len() + if self.is_flat { self.flat_len } else { 0 }
    }

    #[inline]
    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// The states by number or, if they are flat, in the order that they were kept.
    #[inline]
    pub fn states(&self) -> &[S] {
        if self.is_flat { &self.kept } else { &self.interner }
    }

    /// The same, owned.
    pub fn take_states(&mut self) -> Interner<S> {
        if self.is_flat { Interner::unindexed(take(&mut self.kept)) } else { take(&mut self.interner) }
    }

    /// How many states have no flat index, as of the last [`count_strays`](Self::count_strays).
    pub fn strays(&self) -> u64 {
        (if self.is_flat || self.flat_len == 0 { self.interner.len() } else { self.strays }) as u64
    }

    pub fn count_strays(&mut self, bounds: &S::Bounds) {
        if !self.is_flat && self.flat_len > 0 {
            let new = &self.interner[self.counted..];
            self.strays += new.iter().filter(|&state| state.flat_index(bounds).is_none()).count();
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

    /// The number of one state.
    #[inline(never)]
    pub fn number(&mut self, bounds: &S::Bounds, state: &S) -> u32 {
        match checked_index(state, bounds, self.flat_len).filter(|_| self.is_flat) {
            Some(index) => index as u32,
            None => {
                let number = self.interner.add(state.clone()) as usize;
                super::narrow(number + if self.is_flat { self.flat_len } else { 0 })
            }
        }
    }

    /// The same, if it has one already.
    #[inline]
    pub fn number_of(&self, bounds: &S::Bounds, state: &S) -> Option<u32> {
        match checked_index(state, bounds, self.flat_len).filter(|_| self.is_flat) {
            Some(index) => Some(index as u32),
            None => {
                Some(self.interner.number_of(state)? + if self.is_flat { self.flat_len as u32 } else { 0 })
            }
        }
    }

    /// Makes `numbers` those of the states that `edges` lead to. Unless they are flat, the interner takes the edges.
    #[inline]
    pub fn number_all<M>(&mut self, bounds: &S::Bounds, edges: &mut Vec<Edge<M, S>>, numbers: &mut Vec<u32>) {
        self.audit(bounds, edges.iter().map(|edge| &edge.to));
        if !self.is_flat {
            return self.intern(edges, numbers);
        }
        numbers.resize(edges.len(), 0);
        let are_flat = flat_indices(bounds, self.flat_len, edges, numbers);
        if !are_flat {
            edges.iter().zip(numbers).for_each(|(edge, number)| *number = self.number(bounds, &edge.to));
        }
    }

    /// The same, if they are known not to be flat.
    #[inline]
    pub fn intern<M>(&mut self, edges: &mut Vec<Edge<M, S>>, numbers: &mut Vec<u32>) {
        self.interner.add_all(edges, numbers);
    }

    /// Keeps `states`, if they are flat. If not, the interner has them already.
    #[inline]
    pub fn keep(&mut self, states: impl Iterator<Item = S>) {
        if self.is_flat {
            self.kept.extend(states);
        }
    }

    /// Keeps `state`, which has `number`, in place of any copy that the interner has.
    #[inline]
    pub fn keep_one(&mut self, number: u32, state: S) {
        if self.is_flat { push_if(&mut self.kept, true, state) } else { self.interner.replace(number, state) }
    }

    /// Makes room to keep `more` states.
    pub fn reserve(&mut self, more: usize) {
        self.kept.reserve_exact(if self.is_flat { more } else { 0 });
    }

    /// Of the states that have been kept, keeps only those at `places`, which rise.
    pub fn retain(&mut self, places: &[u32]) {
        if self.is_flat {
            places.iter().enumerate().for_each(|(to, &from)| self.kept.swap(to, from as usize));
            self.kept.truncate(places.len());
        }
    }

    /// If the states have paid for an array: turns flat with none kept, and gives them all back, by their old numbers.
    #[inline]
    pub fn turn_flat(&mut self) -> Option<Vec<S>> {
        (!self.is_flat && self.interner.len() >= self.flat_at).then(|| {
            self.is_flat = true;
            take(&mut self.interner).into_states()
        })
    }
}

/// Fills `numbers` as far as the first edge with no index below `len`, and says whether there is none.
#[inline(never)]
fn flat_indices<M, S: State>(
    bounds: &S::Bounds,
    len: usize,
    edges: &[Edge<M, S>],
    numbers: &mut [u32],
) -> bool {
    let is_lawful = |index: &usize| *index < S::flat_len(bounds).unwrap_or(len);
    edges.iter().zip(numbers).all(|(edge, number)| {
        edge.to.flat_index(bounds).filter(is_lawful).map(|index| *number = index as u32).is_some()
    })
}
