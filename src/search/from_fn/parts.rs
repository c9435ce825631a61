//! The parts of a problem that is made of closures.

use crate::problem::Sink;
use crate::state::State;
use crate::store::Interner;
use core::cell::{OnceCell, RefCell};
use core::fmt;

/// A closure that pushes the moves from a state, in a form that a search can call.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot give a search its moves",
    note = "what `try_from_fn` makes is a problem only inside `.run(|problem| ..)`"
)]
pub trait Moves<S, M> {
    #[doc(hidden)]
    fn push_all(&self, state: &S, out: &mut Sink<'_, M, S>);

    #[doc(hidden)]
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

#[diagnostic::do_not_recommend]
impl<S, M, F: Fn(&S, &mut Sink<'_, M, S>)> Moves<S, M> for F {
    #[inline]
    fn push_all(&self, state: &S, out: &mut Sink<'_, M, S>) {
        self(state, out);
    }
}

/// The closure of [`from_fn_mut`](crate::from_fn_mut).
#[derive(Clone, Debug)]
pub struct Mutable<F>(pub(super) RefCell<F>);

impl<S, M, F: FnMut(&S, &mut Sink<'_, M, S>)> Moves<S, M> for Mutable<F> {
    #[inline]
    fn push_all(&self, state: &S, out: &mut Sink<'_, M, S>) {
        self.0.borrow_mut()(state, out);
    }
}

/// The closure of [`try_from_fn`](crate::try_from_fn), before it is run.
#[derive(Clone, Debug)]
pub struct Fallible<F>(pub(super) F);

/// The closure of `try_from_fn` while it runs, with the error that it has given, if any.
#[derive(Debug)]
pub struct Trying<F, E> {
    pub(super) closure: RefCell<F>,
    pub(super) error: OnceCell<E>,
}

impl<S, M, E, F: FnMut(&S, &mut Sink<'_, M, S>) -> Result<(), E>> Moves<S, M> for Trying<F, E> {
    #[inline]
    fn push_all(&self, state: &S, out: &mut Sink<'_, M, S>) {
        if self.error.get().is_some() {
            return;
        }
        let earlier_moves = out.edges.len();
        if let Err(error) = self.closure.borrow_mut()(state, out) {
            out.edges.truncate(earlier_moves);
            self.error.get_or_init(|| error);
        }
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.error.get().is_some()
    }
}

/// A closure that was not given.
#[derive(Clone, Copy, Debug)]
pub struct Unset;

/// A goal closure, or none.
pub trait Goal<S> {
    /// Whether `state` is a goal.
    fn holds(&self, state: &S) -> bool;
}

impl<S> Goal<S> for Unset {
    #[inline]
    fn holds(&self, _: &S) -> bool {
        false
    }
}

impl<S, G: Fn(&S) -> bool> Goal<S> for G {
    #[inline]
    fn holds(&self, state: &S) -> bool {
        self(state)
    }
}

/// The goals of a problem whose every move can be undone.
#[derive(Clone, Debug)]
pub struct Undirected<S>(pub(super) Interner<S>);

impl<S: State> Goal<S> for Undirected<S> {
    #[inline]
    fn holds(&self, state: &S) -> bool {
        /// Up to this many comparisons are quicker than a hash.
        const FEW_GOALS: usize = 4;
        if self.0.len() <= FEW_GOALS {
            self.0.contains(state)
        } else {
            self.0.number_of(state).is_some()
        }
    }
}

/// The goals of a problem, and the closure that leads back from a state.
#[derive(Clone)]
pub struct Backwards<S, B>(pub(super) Undirected<S>, pub(super) B);

impl<S: State, B> Goal<S> for Backwards<S, B> {
    #[inline]
    fn holds(&self, state: &S) -> bool {
        self.0.holds(state)
    }
}

impl<S: fmt::Debug, B> fmt::Debug for Backwards<S, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backwards")
            .field(&self.0.0)
            .finish_non_exhaustive()
    }
}

/// A cost closure that was given. Being a type of its own lets the compiler say that one is missing.
#[derive(Clone, Copy, Debug)]
pub struct Given<C>(pub(super) C);

/// Each move is its own cost.
#[derive(Clone, Copy, Debug)]
pub struct MoveIsCost;
