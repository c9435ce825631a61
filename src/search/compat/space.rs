//! Closures in the style of `pathfinding`, as a problem.

use crate::engine::{Goals, Keep, Plan};
use crate::problem::{Problem, Reversible, Successors};
use crate::state::{Bounds, Hashed};
use alloc::vec::Vec;
use core::cell::RefCell;
use core::hash::Hash;

/// Each move is its own cost, or `()`.
pub struct Space<'a, N, FN, FS> {
    starts: &'a [&'a N],
    successors: FN,
    success: FS,
}

impl<'a, N, FN: Fn(&N) -> IN, IN, FS: Fn(&N) -> bool> Space<'a, N, FN, FS> {
    pub fn new(starts: &'a [&'a N], successors: FN, success: FS) -> Self {
        Self {
            starts,
            successors,
            success,
        }
    }
}

/// Lets a problem hold a closure that changes what it captures. A search calls one closure at a time.
pub fn shared<N, R>(closure: impl FnMut(&N) -> R) -> impl Fn(&N) -> R {
    let closure = RefCell::new(closure);
    move |state| closure.borrow_mut()(state)
}

/// Successors that have no costs, each with `()` for its move.
pub fn unweighted<I: IntoIterator>(states: I) -> impl Iterator<Item = (I::Item, ())> {
    states.into_iter().map(|state| (state, ()))
}

pub fn to_first_goal<C>() -> Plan<C> {
    Plan {
        goals: Goals::StopAtFirst,
        keep: Keep::Path,
        ..Plan::default()
    }
}

pub fn unwrapped<N>(states: Vec<Hashed<N>>) -> Vec<N> {
    states.into_iter().map(|state| state.0).collect()
}

impl<N, M, FN, IN, FS> Problem for Space<'_, N, FN, FS>
where
    N: Eq + Hash + Clone,
    FN: Fn(&N) -> IN,
    IN: IntoIterator<Item = (N, M)>,
    FS: Fn(&N) -> bool,
{
    type State = Hashed<N>;
    type Move = M;

    fn bounds(&self) {}

    fn starts(&self) -> impl IntoIterator<Item = Hashed<N>> {
        self.starts.iter().map(|&start| Hashed(start.clone()))
    }

    #[inline]
    fn is_goal(&self, state: &Hashed<N>) -> bool {
        (self.success)(state)
    }

    #[inline]
    fn successors(&self, state: &Hashed<N>, out: &mut impl Successors<M, Hashed<N>>) {
        for (to, mv) in (self.successors)(state) {
            out.push(mv, Hashed(to));
        }
    }
}

/// A problem, and another that is the same with every move turned round.
pub struct TwoWay<P, Q> {
    pub forward: P,
    pub backward: Q,
}

impl<P: Problem, Q> Problem for TwoWay<P, Q> {
    type State = P::State;
    type Move = P::Move;

    fn bounds(&self) -> Bounds<P::State> {
        self.forward.bounds()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.forward.starts()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.forward.is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &P::State, out: &mut impl Successors<P::Move, P::State>) {
        self.forward.successors(state, out);
    }
}

impl<P: Problem, Q: Problem<State = P::State, Move = ()>> Reversible for TwoWay<P, Q> {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.backward.starts()
    }

    #[inline]
    fn predecessors(&self, state: &P::State, out: &mut impl Successors<(), P::State>) {
        self.backward.successors(state, out);
    }
}
