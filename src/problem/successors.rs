//! Where a problem puts the states that follow a state.

use alloc::vec::Vec;
use core::fmt;
use core::hint::cold_path;
use core::marker::PhantomData;
use core::mem::{needs_drop, take};
use core::num::NonZeroU32;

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
        for (mv, state) in sink.edges.into_iter().map(Edge::into_parts) {
            self.push(mv, state);
        }
    }
}

impl<M, S> Successors<M, S> for Vec<(M, S)> {
    #[inline]
    fn push(&mut self, mv: M, state: S) {
        Vec::push(self, (mv, state));
    }
}

/// A move, and the node that it leads from.
#[derive(Clone)]
pub struct Step<M> {
    /// One more than the node, so that an `Option` of a step takes no more room than the step.
    after_node: NonZeroU32,
    pub mv: M,
}

impl<M> Step<M> {
    #[inline]
    pub fn node(&self) -> usize {
        self.after_node.get() as usize - 1
    }
}

/// A move and the state that it leads to, as the engines hold them.
#[derive(Clone)]
pub struct Edge<M, S> {
    pub to: S,
    /// It can be taken out of a buffer, in any order. After that only `to` may be read.
    pub step: Option<Step<M>>,
}

impl<M, S> Edge<M, S> {
    /// The node that the move leads from.
    #[inline]
    pub fn from(&self) -> usize {
        self.step
            .as_ref()
            .map_or(0, |step| step.after_node.get())
            .wrapping_sub(1) as usize
    }

    #[inline]
    pub fn mv(&self) -> &M {
        &self.step.as_ref().expect(TAKEN).mv
    }

    #[inline]
    pub fn into_parts(self) -> (M, S) {
        (self.step.expect(TAKEN).mv, self.to)
    }

    #[inline]
    pub fn without_move(self) -> Edge<(), S> {
        Edge {
            to: self.to,
            step: self
                .step
                .map(|Step { after_node, .. }| Step { after_node, mv: () }),
        }
    }
}

const TAKEN: &str = "an edge is not read once its move has been taken";

/// The buffer of [`Successors`] that every engine lends to a problem. Its methods need no import.
pub struct Sink<'a, M, S> {
    pub(crate) edges: Vec<Edge<M, S>>,
    after_node: NonZeroU32,
    loan: PhantomData<&'a mut ()>,
}

impl<M, S> Sink<'_, M, S> {
    pub(crate) fn new(edges: Vec<Edge<M, S>>) -> Self {
        Self {
            edges,
            after_node: NonZeroU32::MIN,
            loan: PhantomData,
        }
    }

    /// Says which node the next moves lead from.
    #[inline]
    pub(crate) fn leave(&mut self, node: usize) {
        self.after_node = NonZeroU32::new((node as u32).wrapping_add(1))
            .expect("a search holds fewer than 2^32 states");
    }

    /// Of the edges from `first` on, keeps those whose state `is_wanted`, with no branch on that.
    #[inline]
    pub(crate) fn retain_from(&mut self, first: usize, is_wanted: impl Fn(&S) -> bool) {
        let edges = &mut self.edges[first..];
        let mut kept = 0;
        for edge_index in 0..edges.len() {
            let is_kept = is_wanted(&edges[edge_index].to);
            edges.swap(kept, edge_index);
            kept += usize::from(is_kept);
        }
        self.edges.truncate(first + kept);
    }

    /// Adds a move, or its cost, which leads to `state`.
    #[inline]
    pub fn push(&mut self, move_or_cost: M, state: S) {
        self.push_if(true, move_or_cost, state);
    }

    /// Adds the move if it is `legal`. Its arguments are evaluated either way; see [`Successors::push_if`].
    #[inline]
    pub fn push_if(&mut self, legal: bool, move_or_cost: M, state: S) {
        let step = Step {
            after_node: self.after_node,
            mv: move_or_cost,
        };
        push_if(
            &mut self.edges,
            legal,
            Edge {
                to: state,
                step: Some(step),
            },
        );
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
        // An allocator has blocks of up to a kilobyte at hand.
        list.reserve((1000 / size_of::<T>().max(4)).max(8));
        list
    }

    if const { is_plain::<T>() } {
        while list.len() == list.capacity() {
            cold_path();
            *list = grown(take(list));
        }
        let len = list.len();
        list.push(item);
        list.truncate(len + usize::from(keep));
    } else if keep {
        list.push(item);
    }
}
