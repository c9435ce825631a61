//! A mark for every state, flat or hashed. What a mark means is the engine's business.
//!
//! The cells of flat states are a dense array or, while the search is small beside its bounds, a hash table of
//! those in use. Either way neighbouring indices share a cell, so generous bounds cost little.

use super::access::{Dense, Hashed, Scattered};
use super::audit::Audit;
use super::sparse::Sparse;
use super::{Array, Pool, Way};
use crate::state::State;
use alloc::vec::Vec;

/// How many states a search must reach before it may allocate an array of `bytes`.
///
/// A look in the table takes about as long as clearing 512 bytes, which sets the price of a small array. Past
/// a few megabytes memory matters more than time, and a state pays for 16 marks or 64 bytes. Memory that will be reused
/// is paid for by the searches to come.
fn price<A: Array>(bytes: usize, is_reused: bool) -> u64 {
    const FREE: usize = 32 << 10;
    const SMALL: usize = 8 << 20;
    const WORTH_KEEPING: usize = 64 << 20;
    let paid = (16 * size_of::<A::Cell>() / A::MARKS).max(64);
    if is_reused && bytes <= WORTH_KEEPING {
        return 0;
    }
    (bytes.min(SMALL).saturating_sub(FREE) / 512 + bytes.saturating_sub(SMALL) / paid) as u64
}

/// A mark is shown as the cell that holds it, and its place among the marks of that cell. Every method must
/// be given the bounds of the last [`reset`](Self::reset).
#[derive(Clone)]
pub struct Marks<S, A: Array> {
    is_dense: bool,
    dense: A,
    sparse: Sparse<A::Cell>,
    /// The number of states at which the table gives way to the array.
    price: u64,
    rest: Rest<S, A>,
}

/// All that a dense mark does not need, kept together so that a hot loop holds one pointer to it.
#[derive(Clone)]
pub struct Rest<S, A: Array> {
    /// The number of flat indices.
    pub len: usize,
    pub pool: Pool<S>,
    /// The marks of the pool's states.
    pub hashed: Vec<A::Cell>,
    pub audit: Audit<S>,
    /// If the memory is to be reused: the dense cells in use, so that only those need be wiped.
    pub used: Option<Vec<usize>>,
    /// Whether `used` may be incomplete, as it is after a panic.
    pub is_open: bool,
    /// Stands in for the cell of an illegal state.
    pub spare: A::Cell,
}

impl<S, A: Array> Default for Marks<S, A> {
    fn default() -> Self {
        let (pool, hashed, audit, spare) = Default::default();
        let rest = Rest { len: 0, pool, hashed, audit, used: None, is_open: false, spare };
        Self { is_dense: false, dense: A::default(), sparse: Sparse::default(), price: u64::MAX, rest }
    }
}

impl<S: State, A: Array> Marks<S, A> {
    /// No marks yet, for about `states` states. Those that are hashed may be in `pool` already.
    pub fn over(bounds: &S::Bounds, pool: Pool<S>, states: usize) -> Self {
        let mut marks = Self::default();
        marks.reset(bounds, false);
        marks.note_reached(states as u64);
        marks.rest.hashed.resize(pool.len().div_ceil(A::MARKS), A::Cell::default());
        marks.rest.pool = pool;
        marks
    }

    /// Forgets every state. If the last reset said that the memory `is_reused`, this one keeps it, and takes
    /// time linear in the states forgotten.
    pub fn reset(&mut self, bounds: &S::Bounds, is_reused: bool) {
        let (rest, cells) = (&mut self.rest, self.dense.cells_mut());
        match &mut rest.used {
            _ if !self.is_dense => self.sparse.clear(),
            Some(used) if used.len() < cells.len() && !rest.is_open => {
                used.iter().for_each(|&key| cells[key] = A::Cell::default());
            }
            _ => cells.fill(A::Cell::default()),
        }
        rest.used = is_reused.then(|| rest.used.take().unwrap_or_default());
        rest.used.iter_mut().for_each(Vec::clear);
        rest.pool.clear();
        rest.hashed.clear();
        rest.audit.clear();
        (rest.len, rest.is_open) = (S::flat_len(bounds).unwrap_or(0), false);

        let needed = rest.len.div_ceil(A::MARKS);
        self.is_dense = cells.len() >= needed;
        let bytes = needed.checked_mul(size_of::<A::Cell>()).filter(|_| !self.is_dense);
        self.price = bytes.map_or(u64::MAX, |bytes| price::<A>(bytes, is_reused));
        self.note_reached(0);
    }

    /// Tells how many states the search has reached, and so whether it has paid for the dense array. Every dense
    /// mark must have been [noted](super::Access::note) by now.
    #[inline(always)]
    pub fn note_reached(&mut self, states: u64) {
        self.rest.is_open = false;
        if states >= self.price {
            self.make_dense();
        }
    }

    #[cold]
    fn make_dense(&mut self) {
        self.dense = A::default();
        self.dense = A::blank(self.rest.len.div_ceil(A::MARKS));
        let (cells, sparse) = (self.dense.cells_mut(), core::mem::take(&mut self.sparse));
        sparse.iter().for_each(|(key, cell)| cells[key] = cell);
        self.rest.used.iter_mut().for_each(|used| used.extend(sparse.iter().map(|(key, _)| key)));
        (self.is_dense, self.price) = (true, u64::MAX);
    }

    /// The states that have no flat index.
    #[inline(always)]
    pub fn pool(&self) -> &[S] {
        &self.rest.pool
    }

    pub fn take_pool(&mut self) -> Pool<S> {
        core::mem::take(&mut self.rest.pool)
    }

    /// The mark of any state. One that was never seen has a blank cell.
    #[inline(always)]
    pub fn get(&self, bounds: &S::Bounds, state: &S) -> (A::Cell, usize) {
        let (cell, index) = match state.flat_index(bounds).filter(|_| self.rest.len > 0) {
            Some(index) if self.is_dense => (self.dense.cells().get(index / A::MARKS).copied(), index),
            Some(index) => (Some(self.sparse.get(index / A::MARKS)), index),
            None => match self.rest.pool.number_of(state) {
                Some(number) => (Some(self.rest.hashed[number as usize / A::MARKS]), number as usize),
                None => (None, 0),
            },
        };
        (cell.unwrap_or_default(), index % A::MARKS)
    }

    /// The way to the marks as they are kept now. [`note_reached`](Self::note_reached) should follow.
    #[inline(always)]
    pub fn way<'a>(&'a mut self, bounds: &'a S::Bounds) -> Way<'a, S, A> {
        let rest = &mut self.rest;
        rest.is_open = true;
        // The first test is a constant for a type with no encoding, and spares compiling the other two ways.
        if S::flat_len(bounds).is_none() || rest.len == 0 {
            Way::Hashed(Hashed { rest })
        } else if self.is_dense {
            Way::Dense(Dense { cells: self.dense.cells_mut(), bounds, rest })
        } else {
            Way::Scattered(Scattered { cells: &mut self.sparse, bounds, rest })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Access, Bits};

    #[test]
    fn reused_marks_are_wiped_by_their_notes_and_not_whole() {
        let (bounds, mut marks) = (0..6400u32, Marks::<u32, Bits>::default());
        marks.reset(&bounds, true);
        let Way::Dense(mut access) = marks.way(&bounds) else { panic!("reused marks are dense") };
        for state in [0, 640] {
            *access.mark(&state).0 = 1;
        }
        access.note(&640);
        marks.note_reached(2);
        marks.reset(&bounds, true);
        assert_eq!([0, 640].map(|state| marks.get(&bounds, &state).0), [1, 0]);
    }
}
