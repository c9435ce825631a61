//! What a closure pushes its successors to.

use crate::problem::Successors;
use core::fmt;

/// The [`Successors`] that a [`from_fn`](crate::from_fn) closure pushes to. Its methods need no import.
pub struct Sink<'a, M, S>(pub(super) &'a mut dyn Successors<M, S>);

impl<M, S> Sink<'_, M, S> {
    /// Adds the move `mv`, which leads to `state`.
    #[inline(always)]
    pub fn push(&mut self, mv: M, state: S) {
        self.push_if(true, mv, state);
    }

    /// Adds the move if it is `legal`. Its arguments are evaluated either way; see [`Successors::push_if`].
    #[inline(always)]
    pub fn push_if(&mut self, legal: bool, mv: M, state: S) {
        self.0.push_if(legal, mv, state);
    }

    /// Adds the move if it leads to a state.
    #[inline(always)]
    pub fn push_some(&mut self, mv: M, state: Option<S>) {
        Successors::push_some(self, mv, state);
    }
}

impl<M, S> Successors<M, S> for Sink<'_, M, S> {
    #[inline(always)]
    fn push(&mut self, mv: M, state: S) {
        Sink::push(self, mv, state);
    }

    #[inline(always)]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        Sink::push_if(self, legal, mv, state);
    }
}

impl<M, S> fmt::Debug for Sink<'_, M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").finish_non_exhaustive()
    }
}

/// Passes on the states alone.
pub struct WithoutMoves<'a, R>(pub &'a mut R);

impl<M, S, R: Successors<(), S>> Successors<M, S> for WithoutMoves<'_, R> {
    #[inline(always)]
    fn push(&mut self, _: M, state: S) {
        self.0.push((), state);
    }

    #[inline(always)]
    fn push_if(&mut self, legal: bool, _: M, state: S) {
        self.0.push_if(legal, (), state);
    }
}

/// Calls a closure so that it is inlined, however large it is and however many loops call it.
///
/// Only then do the calls through its [`Sink`] become direct. But a closure cannot be marked `inline(always)` from
/// here, and LLVM inlines a large one only where it has a single caller. So it is given one, [`Call::call`], which
/// is so marked, and which stays hidden behind a vtable until the closure is inside it. Should a compiler see
/// through this, searches are only slower: by over half on "4 dungeons 150² with 5 keys".
#[inline(always)]
pub fn call_inline<M, S, F: Erase<M, S>>(closure: &F, state: &S, sink: &mut Sink<'_, M, S>) {
    let mut erased = None;
    closure.erase(&mut erased);
    if let Some(erased) = erased {
        erased.call(state, sink);
    }
}

pub trait Call<M, S> {
    fn call(&self, state: &S, sink: &mut Sink<'_, M, S>);
}

pub trait Erase<M, S> {
    fn erase<'a>(&'a self, to: &mut Option<&'a dyn Call<M, S>>);
}

impl<M, S, F: Fn(&S, &mut Sink<'_, M, S>)> Call<M, S> for F {
    #[inline(always)]
    fn call(&self, state: &S, sink: &mut Sink<'_, M, S>) {
        self(state, sink);
    }
}

impl<M, S, F: Call<M, S>> Erase<M, S> for F {
    #[inline]
    fn erase<'a>(&'a self, to: &mut Option<&'a dyn Call<M, S>>) {
        *to = Some(self);
    }
}
