//! The three ways to a state's mark. A loop is compiled once for each, so that it pays only for the one in use.

use super::Array;
use super::audit::past_the_end;
use super::marks::Rest;
use super::sparse::Sparse;
use crate::state::State;

pub enum Way<'a, S: State, A: Array> {
    Dense(Dense<'a, S, A>),
    Scattered(Scattered<'a, S, A>),
    Hashed(Hashed<'a, S, A>),
}

/// Something that holds [items](Access::Item), in both of its forms. A search uses only one of them.
#[derive(Clone, Default)]
pub struct Both<F, H> {
    /// For a problem with flat indices, whose items are states.
    pub flat: F,
    /// For one with none, whose items are numbers in the pool.
    pub hashed: H,
}

/// Evaluates `$body` with the [`Access`] of a [`Way`], and the half of a [`Both`] that goes with it.
macro_rules! with_access {
    ($way:expr, $both:expr, |$access:pat_param, $half:pat_param| $body:expr) => {
        match ($way, $both) {
            ($crate::store::Way::Dense($access), $crate::store::Both { flat: $half, .. }) => $body,
            ($crate::store::Way::Scattered($access), $crate::store::Both { flat: $half, .. }) => $body,
            ($crate::store::Way::Hashed($access), $crate::store::Both { hashed: $half, .. }) => $body,
        }
    };
}
pub(crate) use with_access;

/// A mark is the cell that holds it, and its place among the marks of that cell.
pub trait Access<S, Cell> {
    /// What a frontier holds for a state: the state itself or, if it is kept in the pool, its number.
    type Item: Clone;

    /// Whether a mark is so quick to find that it can pay to do so even for an illegal move.
    #[inline(always)]
    fn may_skip_branches(&self) -> bool {
        false
    }

    fn state<'a>(&'a self, item: &'a Self::Item) -> &'a S;

    /// The item's number in the pool, if that is what it is.
    #[inline(always)]
    fn number(_: &Self::Item) -> Option<u32> {
        None
    }

    /// The mark of a state on its way in. Unless the access is dense, the move there must be `legal`.
    fn find(&mut self, legal: bool, state: S) -> (Self::Item, &mut Cell, usize);

    /// The mark of a state that has been found.
    fn mark(&mut self, item: &Self::Item) -> (&mut Cell, usize);

    /// Whether marks must be [noted](Self::note), so that they can be wiped when the memory is reused.
    #[inline(always)]
    fn takes_notes(&self) -> bool {
        false
    }

    /// Notes that `item` has been given a mark.
    #[inline(always)]
    fn note(&mut self, _: &Self::Item) {}

    /// The flat index of `item`, if it is dense.
    fn index(&self, _: &Self::Item) -> Option<usize> {
        None
    }
}

impl<S: State, A: Array> Rest<S, A> {
    #[inline(always)]
    fn audit(&mut self, legal: bool, state: &S, bounds: &S::Bounds) {
        if cfg!(debug_assertions) && legal {
            self.audit.check(state, bounds);
        }
    }

    #[inline(always)]
    fn add(&mut self, state: S) -> u32 {
        self.pool.add_with(state, |number| {
            if (number as usize).is_multiple_of(A::MARKS) {
                self.hashed.push(A::Cell::default());
            }
        })
    }

    #[inline(always)]
    fn of_number(&mut self, number: u32) -> (&mut A::Cell, usize) {
        (&mut self.hashed[number as usize / A::MARKS], number as usize % A::MARKS)
    }

    /// The mark of a state that has no place among the flat ones. It takes a copy: were the original's address
    /// to escape, the quick path too would build it in memory.
    #[cold]
    #[inline(never)]
    fn of_stray(&mut self, legal: bool, state: S) -> (&mut A::Cell, usize) {
        if !legal {
            return (&mut self.spare, 0);
        }
        let number = self.add(state);
        self.of_number(number)
    }

    /// A list as long as the array's `cells` is no quicker to wipe by, and so is given up.
    #[inline(never)]
    fn note(&mut self, key: usize, cells: usize) {
        if let Some(used) = self.used.as_mut().filter(|used| used.len() < cells) {
            used.push(key);
        }
    }

    #[cold]
    #[inline(never)]
    fn past_the_end(&mut self, legal: bool, index: usize) -> (&mut A::Cell, usize) {
        if legal {
            past_the_end(index, self.len);
        }
        (&mut self.spare, 0)
    }
}

pub struct Dense<'a, S: State, A: Array> {
    pub(super) cells: &'a mut [A::Cell],
    pub(super) bounds: &'a S::Bounds,
    pub(super) rest: &'a mut Rest<S, A>,
}

impl<S: State, A: Array> Dense<'_, S, A> {
    #[inline(always)]
    fn locate(&mut self, legal: bool, state: &S) -> (&mut A::Cell, usize) {
        let Some(index) = state.flat_index(self.bounds) else {
            return self.rest.of_stray(legal, state.clone());
        };
        match self.cells.get_mut(index / A::MARKS) {
            Some(cell) => (cell, index % A::MARKS),
            None => self.rest.past_the_end(legal, index),
        }
    }
}

impl<S: State, A: Array> Access<S, A::Cell> for Dense<'_, S, A> {
    type Item = S;

    #[inline(always)]
    fn may_skip_branches(&self) -> bool {
        !core::mem::needs_drop::<S>()
    }

    #[inline(always)]
    fn state<'a>(&'a self, state: &'a S) -> &'a S {
        state
    }

    #[inline(always)]
    fn find(&mut self, legal: bool, state: S) -> (S, &mut A::Cell, usize) {
        self.rest.audit(legal, &state, self.bounds);
        let (cell, place) = self.locate(legal, &state);
        (state, cell, place)
    }

    #[inline(always)]
    fn mark(&mut self, state: &S) -> (&mut A::Cell, usize) {
        self.locate(true, state)
    }

    #[inline(always)]
    fn takes_notes(&self) -> bool {
        self.rest.used.is_some()
    }

    #[inline(always)]
    fn note(&mut self, state: &S) {
        if self.takes_notes() {
            self.rest.note(state.flat_index(self.bounds).unwrap_or(0) / A::MARKS, self.cells.len());
        }
    }

    fn index(&self, state: &S) -> Option<usize> {
        state.flat_index(self.bounds)
    }
}

pub struct Scattered<'a, S: State, A: Array> {
    pub(super) cells: &'a mut Sparse<A::Cell>,
    pub(super) bounds: &'a S::Bounds,
    pub(super) rest: &'a mut Rest<S, A>,
}

impl<S: State, A: Array> Access<S, A::Cell> for Scattered<'_, S, A> {
    type Item = S;

    #[inline(always)]
    fn state<'a>(&'a self, state: &'a S) -> &'a S {
        state
    }

    #[inline(always)]
    fn find(&mut self, legal: bool, state: S) -> (S, &mut A::Cell, usize) {
        self.rest.audit(legal, &state, self.bounds);
        let (cell, place) = self.mark(&state);
        (state, cell, place)
    }

    #[inline(always)]
    fn mark(&mut self, state: &S) -> (&mut A::Cell, usize) {
        match state.flat_index(self.bounds) {
            Some(index) if index < self.rest.len => (self.cells.get_mut(index / A::MARKS), index % A::MARKS),
            Some(index) => self.rest.past_the_end(true, index),
            None => self.rest.of_stray(true, state.clone()),
        }
    }
}

pub struct Hashed<'a, S, A: Array> {
    pub(super) rest: &'a mut Rest<S, A>,
}

impl<S: State, A: Array> Access<S, A::Cell> for Hashed<'_, S, A> {
    type Item = u32;

    #[inline(always)]
    fn state<'a>(&'a self, &number: &'a u32) -> &'a S {
        &self.rest.pool[number as usize]
    }

    #[inline(always)]
    fn number(&number: &u32) -> Option<u32> {
        Some(number)
    }

    #[inline(always)]
    fn find(&mut self, _: bool, state: S) -> (u32, &mut A::Cell, usize) {
        let number = self.rest.add(state);
        let (cell, place) = self.rest.of_number(number);
        (number, cell, place)
    }

    #[inline(always)]
    fn mark(&mut self, &number: &u32) -> (&mut A::Cell, usize) {
        self.rest.of_number(number)
    }
}
