//! The states that a search has reached, in the order it reached them.
//!
//! This is the one place that knows whether a state is flat or hashed. A flat state is marked in an array,
//! at its index. Any other is found through a hash table of *positions* in the list, so it is stored once.
//! A large array is allocated only when enough states have been hashed to pay for it; until then it is
//! empty, and its bounds check sends every state to the table.

mod audit;
mod fixed_vec;
mod gate;
mod positions;
mod seen;
mod table;

use crate::state::State;
use alloc::vec::Vec;
use audit::Audit;
use table::Table;

pub use fixed_vec::{FixedVec, with_fixed};
pub use gate::{Aside, Gate};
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

/// A state for a slow path to take. One of three fields or more is passed by address, and if that were the
/// original's, the quick path too would build it in memory and stall on reading it back.
#[inline(always)]
fn copy_out<S: Clone>(state: S) -> S {
    if const { core::mem::needs_drop::<S>() } { state } else { state.clone() }
}

/// An array with a mark for each flat index.
pub trait Marks: Default {
    /// The size of one mark.
    const BITS: usize;

    fn unmarked(len: usize) -> Self;

    /// Marks `index`, unless it lies past the array's end.
    fn try_mark(&mut self, index: usize, position: Position) -> bool;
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

pub struct Store<S: State, M> {
    states: Vec<S>,
    marks: M,
    /// The number of states at which `marks` is allocated; `usize::MAX` once it has been.
    allocate_at: usize,
    unmarked: Unmarked<S>,
}

/// All that a state with a mark does not need, kept together so that the slow path takes one pointer.
#[derive(Clone)]
struct Unmarked<S: State> {
    bounds: S::Bounds,
    flat_len: Option<usize>,
    table: Table,
    audit: Audit<S>,
    /// What a gate has set aside, and the state whose successors it is being given.
    aside: Vec<Aside<S>>,
    parent: Position,
}

impl<S: State> Unmarked<S> {
    /// See [`Table::find_or_add`].
    #[inline(always)]
    fn find_or_add(&mut self, states: &[S], state: &S) -> Option<Position> {
        let known = self.table.find_or_add(states, state);
        if known.is_none() {
            audit::check_below_len(state.flat_index(&self.bounds), self.flat_len);
        }
        known
    }
}

impl<S: State, M: Marks> Store<S, M> {
    pub fn new(bounds: S::Bounds) -> Self {
        // Enough for a tiny search to allocate once.
        let capacity = (2048 / size_of::<S>().max(1)).max(1);
        Self::of_distinct(bounds, Vec::with_capacity(capacity))
    }

    /// A store of `states`, no two of which are equal.
    pub fn of_distinct(bounds: S::Bounds, states: Vec<S>) -> Self {
        Self::assemble(bounds, states, Table::default())
    }

    /// Reuses `table` if it already holds every state.
    fn assemble(bounds: S::Bounds, states: Vec<S>, table: Table) -> Self {
        let flat_len = S::flat_len(&bounds);
        let bytes = flat_len.filter(|&len| len > 0).and_then(|len| len.div_ceil(8).checked_mul(M::BITS));
        let allocate_at = bytes.map_or(usize::MAX, states_to_pay_for);
        let unmarked =
            Unmarked { bounds, flat_len, table, audit: Audit::new(), aside: Vec::new(), parent: NOWHERE };
        let mut store = Self { states, marks: M::default(), allocate_at, unmarked };
        if !store.allocate_if_paid_for() && store.hashed() < store.states.len() {
            store.reindex();
        }
        store
    }

    #[inline(always)]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    #[inline(always)]
    pub fn hashed(&self) -> usize {
        self.unmarked.table.len()
    }

    #[inline(always)]
    fn allocate_if_paid_for(&mut self) -> bool {
        let is_paid_for = self.states.len() >= self.allocate_at;
        if is_paid_for {
            self.allocate();
        }
        is_paid_for
    }

    #[cold]
    fn allocate(&mut self) {
        self.marks = M::unmarked(self.unmarked.flat_len.unwrap_or(0));
        self.allocate_at = usize::MAX;
        self.reindex();
    }

    /// Marks each state that can be marked, and puts the rest in a new table.
    fn reindex(&mut self) {
        let Self { states, marks, unmarked: Unmarked { bounds, table, .. }, .. } = self;
        *table = Table::default();
        for (position, state) in (0..to_position(states.len())).zip(&*states) {
            if !state.flat_index(bounds).is_some_and(|index| marks.try_mark(index, position)) {
                table.add(states, position);
            }
        }
    }

    pub fn flat_len(&self) -> Option<usize> {
        self.unmarked.flat_len
    }

    #[inline(always)]
    pub fn index_of(&self, state: &S) -> Option<usize> {
        state.flat_index(&self.unmarked.bounds)
    }

    /// The flat index of a state on its way in.
    #[inline(always)]
    fn audited_index_of(&mut self, state: &S) -> Option<usize> {
        self.unmarked.audit.index_of(true, state, &self.unmarked.bounds)
    }

    #[inline(always)]
    fn find_hashed(&self, state: &S) -> Option<Position> {
        self.unmarked.table.find(&self.states, state)
    }

    /// Appends a state that has no mark, or returns the position that it already has.
    #[inline(always)]
    fn insert_hashed(&mut self, state: S) -> Option<Position> {
        let known = self.unmarked.find_or_add(&self.states, &state);
        if known.is_none() {
            self.states.push(state);
            self.allocate_if_paid_for();
        }
        known
    }
}

impl<S: State<Bounds: Clone>, M: Clone> Clone for Store<S, M> {
    fn clone(&self) -> Self {
        Self {
            states: self.states.clone(),
            marks: self.marks.clone(),
            unmarked: self.unmarked.clone(),
            ..*self
        }
    }
}
