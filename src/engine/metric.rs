//! What a move costs to an engine, and the receiver that prices moves as they are pushed.

use crate::problem::{Problem, Sealed, Successors, Weighted};
use smallvec::SmallVec;

pub trait Metric<P: Problem> {
    /// Whether every move costs one.
    const UNIT: bool;

    fn cost(problem: &P, from: &P::State, mv: &P::Move, to: &P::State) -> u64;
}

/// Counts moves.
#[derive(Debug)]
pub struct Unit;

/// Asks the problem.
#[derive(Debug)]
pub struct Weights;

impl<P: Problem> Metric<P> for Unit {
    const UNIT: bool = true;

    #[inline(always)]
    fn cost(_: &P, _: &P::State, _: &P::Move, _: &P::State) -> u64 {
        1
    }
}

impl<P: Weighted> Metric<P> for Weights {
    const UNIT: bool = false;

    #[inline(always)]
    fn cost(problem: &P, from: &P::State, mv: &P::Move, to: &P::State) -> u64 {
        problem
            .cost(from, mv, to)
            .unsigned()
            .expect("a law of Weighted is broken: a cost must never be negative")
    }
}

/// Takes the priced moves from one state.
pub trait Relax<S> {
    /// `cost` means nothing unless the move is legal.
    fn relax(&mut self, legal: bool, cost: u64, to: S);
}

/// Shows a closure every move, legal or not.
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

/// Calls `visit` with the cost of each legal move from `from`, the move, and the state that it leads to.
#[inline(always)]
pub fn for_each_move<P: Problem, M: Metric<P>>(
    problem: &P,
    from: &P::State,
    mut visit: impl FnMut(u64, P::Move, P::State),
) {
    let mut receiver = Receiver(
        #[inline(always)]
        |legal, mv, to| {
            if legal {
                visit(M::cost(problem, from, &mv, &to), mv, to);
            }
        },
    );
    problem.successors(from, &mut receiver);
}

/// Gives `target` the moves from a state that it holds itself, and which `from` finds.
///
/// The target cannot grow while the state is borrowed from it. A plain state is copied out. Cloning one that
/// owns memory would allocate, so its successors wait in a scratch list instead.
#[inline(always)]
pub fn expand<P: Problem, M: Metric<P>, T: Relax<P::State>>(
    problem: &P,
    target: &mut T,
    from: impl FnOnce(&T) -> &P::State,
) {
    if const { core::mem::needs_drop::<P::State>() } {
        let mut scratch = SmallVec::<[(u64, P::State); 16]>::new();
        for_each_move::<P, M>(problem, from(target), |cost, _, to| scratch.push((cost, to)));
        for (cost, to) in scratch.drain(..) {
            target.relax(true, cost, to);
        }
    } else {
        let from = &from(target).clone();
        let mut receiver = Receiver(
            #[inline(always)]
            move |legal, mv, to| {
                let cost = if legal { M::cost(problem, from, &mv, &to) } else { 0 };
                target.relax(legal, cost, to);
            },
        );
        problem.successors(from, &mut receiver);
    }
}
