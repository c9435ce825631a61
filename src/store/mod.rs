//! The states that a search has reached, in the order it reached them.
//!
//! This is the one place that knows whether a state is flat or hashed. A flat state is marked in an array,
//! at its index. Any other is found through a hash table of *positions* in the list, so it is stored once.
//! A large array is allocated only when enough states have been hashed to pay for it; until then it is
//! empty, and its bounds check sends every state to the table.

mod audit;
mod positions;
mod seen;

use crate::state::State;
use alloc::vec::Vec;
use audit::Audit;
use core::hash::{BuildHasher, Hash};
use hashbrown::HashTable;

pub use positions::Positions;
pub use seen::Seen;

/// A place in a store's list of states.
pub type Position = u32;

/// The parent of a start. No state has this position.
pub const NOWHERE: Position = Position::MAX;

/// Narrows a place in a list, which must never wrap.
#[inline]
pub fn to_position(place: usize) -> Position {
    assert!(place < NOWHERE as usize, "a search can hold at most 2^32 - 2 states at once");
    place as Position
}

/// Pushes `item` if `keep` is true. A small plain item is always written, and `keep` only moves the length,
/// so there is no branch to mispredict.
#[inline(always)]
pub fn push_if<T>(list: &mut Vec<T>, keep: bool, item: T) {
    if const { core::mem::needs_drop::<T>() || size_of::<T>() > 48 } {
        if keep {
            list.push(item);
        }
    } else {
        let len = list.len();
        list.push(item);
        list.truncate(len + usize::from(keep));
    }
}

/// An array with a mark for each flat index.
pub trait Marks: Default {
    /// The size of one mark.
    const BITS: usize;

    fn unmarked(len: usize) -> Self;

    /// Marks `index`, unless it lies past the array's end.
    fn try_mark(&mut self, index: usize, position: Position) -> bool;
}

#[derive(Clone, Copy)]
struct Entry {
    position: Position,
    /// Kept so that the table can grow without reading the states again.
    hash: u32,
}

#[inline]
fn hash_of(state: &impl Hash) -> u32 {
    let hash = foldhash::fast::FixedState::default().hash_one(state);
    (hash >> 32) as u32 ^ hash as u32
}

/// The table reads both ends of a 64-bit hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// How many states a search must hold before it may allocate an array of `bytes`.
///
/// Hashing a state takes about as long as clearing 512 bytes, which sets the price of a small array. Past a
/// few megabytes memory matters more than time, and a state pays for 64 bytes.
fn states_to_pay_for(bytes: usize) -> usize {
    const FREE: usize = 32 << 10;
    const SMALL: usize = 4 << 20;
    if bytes <= SMALL { bytes.saturating_sub(FREE) / 512 } else { bytes / 64 }
}

#[derive(Clone)]
pub struct Store<S: State, M> {
    states: Vec<S>,
    bounds: S::Bounds,
    marks: M,
    flat_len: Option<usize>,
    /// The number of states at which `marks` is allocated; `usize::MAX` once it has been.
    allocate_at: usize,
    table: HashTable<Entry>,
    audit: Audit<S>,
}

impl<S: State, M: Marks> Store<S, M> {
    pub fn new(bounds: S::Bounds) -> Self {
        // Enough for a tiny search to allocate once.
        let capacity = 1024 / size_of::<S>().max(1);
        Self::of_distinct(bounds, Vec::with_capacity(capacity))
    }

    /// A store of `states`, no two of which are equal.
    pub fn of_distinct(bounds: S::Bounds, states: Vec<S>) -> Self {
        Self::assemble(bounds, states, HashTable::new())
    }

    /// Reuses `table` if it already holds every state.
    fn assemble(bounds: S::Bounds, states: Vec<S>, table: HashTable<Entry>) -> Self {
        let flat_len = S::flat_len(&bounds);
        let bytes = flat_len.filter(|&len| len > 0).and_then(|len| len.div_ceil(8).checked_mul(M::BITS));
        let allocate_at = bytes.map_or(usize::MAX, states_to_pay_for);
        let mut store =
            Self { states, bounds, marks: M::default(), flat_len, allocate_at, table, audit: Audit::new() };
        if store.states.len() >= allocate_at {
            store.allocate();
        } else if store.table.len() < store.states.len() {
            store.reindex();
        }
        store
    }

    #[inline(always)]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    pub fn hashed(&self) -> usize {
        self.table.len()
    }

    #[cold]
    fn allocate(&mut self) {
        self.marks = M::unmarked(self.flat_len.unwrap_or(0));
        self.allocate_at = usize::MAX;
        self.reindex();
    }

    /// Marks each state that can be marked, and puts the rest in a new table.
    fn reindex(&mut self) {
        self.table = HashTable::new();
        for (position, state) in (0..to_position(self.states.len())).zip(&self.states) {
            if !state.flat_index(&self.bounds).is_some_and(|index| self.marks.try_mark(index, position)) {
                let hash = hash_of(state);
                self.table.insert_unique(widen(hash), Entry { position, hash }, |entry| widen(entry.hash));
            }
        }
    }

    /// The flat index of a state on its way in. Debug builds hold a legal one to the laws.
    #[inline(always)]
    fn audited_index(&mut self, legal: bool, state: &S) -> Option<usize> {
        let index = state.flat_index(&self.bounds);
        if cfg!(debug_assertions) && legal {
            self.audit.check(state, index, self.flat_len);
        }
        index
    }

    #[inline(always)]
    fn find_hashed(&self, state: &S, hash: u32) -> Option<Position> {
        let is_it = |entry: &Entry| entry.hash == hash && self.states[entry.position as usize] == *state;
        self.table.find(widen(hash), is_it).map(|entry| entry.position)
    }

    /// Appends a state that has no mark, or returns the position that it already has.
    #[inline(never)]
    fn insert_hashed(&mut self, state: S) -> Option<Position> {
        let hash = hash_of(&state);
        if let known @ Some(_) = self.find_hashed(&state, hash) {
            return known;
        }
        audit::check_below_len(state.flat_index(&self.bounds), self.flat_len);
        let entry = Entry { position: to_position(self.states.len()), hash };
        self.table.insert_unique(widen(hash), entry, |entry| widen(entry.hash));
        self.states.push(state);
        if self.states.len() >= self.allocate_at {
            self.allocate();
        }
        None
    }
}
