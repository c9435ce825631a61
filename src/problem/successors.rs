//! Where a problem puts the states that follow a state.
//!
//! The receiver is the engine itself, so a successor goes straight to the queue with no list in between.

use crate::state::State;
use crate::store::Gate;
use alloc::vec::Vec;
use core::fmt;

/// Receives the moves from one state. A `Vec<(M, S)>` is one, which is handy in tests.
///
/// ```
/// use flatsearch::Successors;
///
/// let mut out = Vec::new();
/// out.push_if(false, "up", 4);
/// out.push_some("down", 3u8.checked_sub(1));
/// assert_eq!(out, [("down", 2)]);
/// ```
pub trait Successors<M, S> {
    /// Adds the move `mv`, which leads to `state`.
    fn push(&mut self, mv: M, state: S);

    /// Adds the move if it is `legal`.
    ///
    /// The breadth-first engines do this without a branch, so where `legal` is hard to predict (a wall on
    /// an irregular map) it is about twice as fast as an `if` round [`push`](Successors::push). An illegal
    /// state is shown to [`State::flat_index`] and to nothing else.
    #[inline(always)]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        if legal {
            self.push(mv, state);
        }
    }

    /// Adds the move if it leads to a state.
    #[inline(always)]
    fn push_some(&mut self, mv: M, state: Option<S>) {
        if let Some(state) = state {
            self.push(mv, state);
        }
    }

    /// Lends `fill` this receiver as the one type that a closure can name.
    #[doc(hidden)]
    #[inline(always)]
    fn with_sink(&mut self, fill: impl FnOnce(&mut Sink<'_, M, S>))
    where
        Self: Sized,
        S: State,
    {
        fill(&mut Sink(Target::Other(self)));
    }
}

impl<M, S> Successors<M, S> for Vec<(M, S)> {
    #[inline]
    fn push(&mut self, mv: M, state: S) {
        Vec::push(self, (mv, state));
    }
}

/// Shows a closure every move, legal or not. Each closure makes a receiver of a new type, and so a copy of
/// `successors` with one caller, which the compiler is sure to inline.
pub struct Receiver<F>(pub F);

impl<M, S, F: FnMut(bool, M, S)> Successors<M, S> for Receiver<F> {
    #[inline(always)]
    fn push(&mut self, mv: M, state: S) {
        (self.0)(true, mv, state);
    }

    #[inline(always)]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        (self.0)(legal, mv, state);
    }
}

impl<M, S: State> Successors<M, S> for Gate<'_, S> {
    #[inline(always)]
    fn push(&mut self, _: M, state: S) {
        self.admit_if::<false>(true, state);
    }

    #[inline(always)]
    fn push_if(&mut self, legal: bool, _: M, state: S) {
        self.admit_if::<false>(legal, state);
    }

    #[inline(always)]
    fn with_sink(&mut self, fill: impl FnOnce(&mut Sink<'_, M, S>)) {
        let mut sink = Sink(Target::Queue(self.reborrow()));
        fill(&mut sink);
        if let Target::Queue(gate) = sink.0 {
            gate.close();
        }
    }
}

/// The [`Successors`] that a [`from_fn`](crate::from_fn) closure pushes to. Its methods need no import.
pub struct Sink<'a, M, S: State>(Target<'a, M, S>);

/// A closure cannot be generic over its receiver, and the compiler removes a dynamic call only if it inlines
/// the closure. Breadth-first search is too quick to leave that to chance, so it has a variant of its own.
enum Target<'a, M, S: State> {
    Queue(Gate<'a, S>),
    Other(&'a mut dyn Successors<M, S>),
}

impl<M, S: State> Sink<'_, M, S> {
    /// Adds the move `mv`, which leads to `state`.
    #[inline(always)]
    pub fn push(&mut self, mv: M, state: S) {
        self.push_if(true, mv, state);
    }

    /// Adds the move if it is `legal`; see [`Successors::push_if`].
    #[inline(always)]
    pub fn push_if(&mut self, legal: bool, mv: M, state: S) {
        match &mut self.0 {
            Target::Queue(gate) => gate.admit_if::<false>(legal, state),
            Target::Other(other) => other.push_if(legal, mv, state),
        }
    }

    /// Adds the move if it leads to a state.
    #[inline(always)]
    pub fn push_some(&mut self, mv: M, state: Option<S>) {
        Successors::push_some(self, mv, state);
    }
}

impl<M, S: State> Successors<M, S> for Sink<'_, M, S> {
    #[inline(always)]
    fn push(&mut self, mv: M, state: S) {
        Sink::push(self, mv, state);
    }

    #[inline(always)]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        Sink::push_if(self, legal, mv, state);
    }
}

impl<M, S: State> fmt::Debug for Sink<'_, M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").finish_non_exhaustive()
    }
}
