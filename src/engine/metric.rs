//! What a move costs to an engine, and the receiver that prices moves as they are pushed.

use crate::problem::{Problem, Receiver, Sealed, Weighted};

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

/// Calls `visit` with the cost of each legal move from `from`, the move, and the state that it leads to.
#[inline(always)]
pub fn for_each_move<P: Problem, M: Metric<P>>(
    problem: &P,
    from: &P::State,
    mut visit: impl FnMut(u64, P::Move, P::State),
) {
    let mut receiver = Receiver(
        #[inline(always)]
        move |legal, mv, to| {
            if legal {
                visit(M::cost(problem, from, &mv, &to), mv, to);
            }
        },
    );
    problem.successors(from, &mut receiver);
}
