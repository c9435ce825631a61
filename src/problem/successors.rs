//! Where a problem puts the states that follow a state.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::mem::{needs_drop, take};

/// Receives the moves from one state. A `Vec<(M, S)>` is one, which is handy in tests.
///
/// ```
/// use flatsearch::Successors;
///
/// let mut out = Vec::new();
/// out.push_if(false, "up", 4);
/// out.push_if(true, "stay", 3);
/// out.push_some("down", 3u8.checked_sub(1));
/// assert_eq!(out, [("stay", 3), ("down", 2)]);
/// ```
pub trait Successors<M, S> {
    /// Adds the move `mv`, which leads to `state`.
    fn push(&mut self, mv: M, state: S);

    /// Adds the move if it is `legal`.
    ///
    /// The engines do this without a branch, so where `legal` is hard to predict (a wall on an irregular map) it
    /// is up to twice as fast as an `if` round [`push`](Successors::push). An illegal state is shown to nothing.
    ///
    /// Like any function, it evaluates its arguments even when the move is illegal. Where that would
    /// overflow, or index out of range, use [`push_some`](Successors::push_some) or an `if`:
    ///
    /// ```
    /// # use flatsearch::Successors;
    /// let (mut out, floor) = (Vec::new(), 0u8);
    /// // out.push_if(floor > 0, "down", floor - 1) would panic here, in a debug build.
    /// out.push_some("down", floor.checked_sub(1));
    /// out.push_if(floor > 0, "down", floor.wrapping_sub(1));
    /// assert_eq!(out, []);
    /// ```
    #[inline]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        if legal {
            self.push(mv, state);
        }
    }

    /// Adds the move if it leads to a state.
    #[inline]
    fn push_some(&mut self, mv: M, state: Option<S>) {
        if let Some(state) = state {
            self.push(mv, state);
        }
    }

    /// Adds all that `fill` pushes to a [`Sink`], which is the one type of receiver that a closure can take.
    fn with_sink(&mut self, fill: impl FnOnce(&mut Sink<'_, M, S>))
    where
        Self: Sized,
    {
        let mut sink = Sink::new(Vec::new());
        fill(&mut sink);
        sink.edges.into_iter().for_each(|edge| self.push(edge.mv, edge.to));
    }
}

impl<M, S> Successors<M, S> for Vec<(M, S)> {
    #[inline]
    fn push(&mut self, mv: M, state: S) {
        Vec::push(self, (mv, state));
    }
}

/// A move, as the engines hold it.
pub struct Edge<M, S> {
    pub to: S,
    pub mv: M,
    /// The place in its batch of the state that the move leads from.
    pub from: u32,
}

/// The buffer of [`Successors`] that every engine lends to a problem. Its methods need no import.
pub struct Sink<'a, M, S> {
    pub(crate) edges: Vec<Edge<M, S>>,
    pub(crate) from: u32,
    loan: PhantomData<&'a mut ()>,
}

impl<M, S> Sink<'_, M, S> {
    pub(crate) fn new(edges: Vec<Edge<M, S>>) -> Self {
        Self { edges, from: 0, loan: PhantomData }
    }

    /// Adds a move, or its cost, which leads to `state`.
    #[inline]
    pub fn push(&mut self, move_or_cost: M, state: S) {
        self.push_if(true, move_or_cost, state);
    }

    /// Adds the move if it is `legal`. Its arguments are evaluated either way; see [`Successors::push_if`].
    #[inline]
    pub fn push_if(&mut self, legal: bool, move_or_cost: M, state: S) {
        push_if(&mut self.edges, legal, Edge { to: state, mv: move_or_cost, from: self.from });
    }

    /// Adds the move if it leads to a state.
    #[inline]
    pub fn push_some(&mut self, move_or_cost: M, state: Option<S>) {
        Successors::push_some(self, move_or_cost, state);
    }
}

impl<M, S> Successors<M, S> for Sink<'_, M, S> {
    #[inline]
    fn push(&mut self, mv: M, state: S) {
        Sink::push(self, mv, state);
    }

    #[inline]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        Sink::push_if(self, legal, mv, state);
    }

    #[inline]
    fn with_sink(&mut self, fill: impl FnOnce(&mut Sink<'_, M, S>)) {
        fill(self);
    }
}

impl<M, S> fmt::Debug for Sink<'_, M, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sink").finish_non_exhaustive()
    }
}

/// Whether a `T` is cheaper to write in vain than a mispredicted branch is.
pub const fn is_plain<T>() -> bool {
    !needs_drop::<T>() && size_of::<T>() <= 64
}

/// Pushes `item` if `keep` is true. A plain item is always written, and `keep` only moves the length.
#[inline]
pub fn push_if<T>(list: &mut Vec<T>, keep: bool, item: T) {
    /// It takes the list by value: one whose address escapes cannot stay in registers.
    #[cold]
    #[inline(never)]
    fn grown<T>(mut list: Vec<T>) -> Vec<T> {
        list.reserve(32);
        list
    }

    if const { is_plain::<T>() } {
        while list.len() == list.capacity() {
            *list = grown(take(list));
        }
        let len = list.len();
        list.push(item);
        list.truncate(len + usize::from(keep));
    } else if keep {
        list.push(item);
    }
}
