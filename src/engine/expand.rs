//! How the engines ask a problem for successors, and what a move costs to each.

use crate::problem::{Arithmetic, Cost, Problem, Seal, Successors, Sum, Weighted};
use crate::store::Access;
use smallvec::SmallVec;

pub trait Metric<P: Problem> {
    type Sum: Sum;

    /// Whether every move costs one.
    const UNIT: bool;

    /// `None` if it is no move after all.
    fn cost(problem: &P, from: &P::State, mv: &P::Move, to: &P::State) -> Option<Self::Sum>;
}

/// Counts moves.
#[derive(Debug)]
pub struct Unit;

impl<P: Problem> Metric<P> for Unit {
    type Sum = u64;
    const UNIT: bool = true;

    #[inline(always)]
    fn cost(_: &P, _: &P::State, _: &P::Move, _: &P::State) -> Option<u64> {
        Some(1)
    }
}

/// Asks the problem.
#[derive(Debug)]
pub struct Weights;

/// What the costs of `P` add up to.
pub type SumOf<P> = <<P as Weighted>::Cost as Cost>::Sum;

impl<P: Weighted> Metric<P> for Weights {
    type Sum = SumOf<P>;
    const UNIT: bool = false;

    #[inline(always)]
    fn cost(problem: &P, from: &P::State, mv: &P::Move, to: &P::State) -> Option<SumOf<P>> {
        let cost = problem.cost(from, mv, to).checked(Seal);
        Some(cost.expect("a law of Weighted is broken: a cost must never be negative or NaN"))
            .filter(|cost| !cost.is_infinite())
    }
}

/// A move, as an engine sees it.
pub struct Push<S, C> {
    /// Only [`Unit`] shows illegal moves, since only a legal one may be priced.
    pub legal: bool,
    /// How many moves from the same state were pushed before it, legal or not.
    pub number: u32,
    pub cost: C,
    pub to: S,
}

/// Each closure makes a receiver of a new type, and so a copy of `successors` with one caller, which the
/// compiler inlines unasked.
struct Receiver<F>(F);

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

/// Shows `visit` each move from `from`.
#[inline(always)]
pub fn for_each_move<P: Problem, M: Metric<P>>(
    problem: &P,
    from: &P::State,
    mut visit: impl FnMut(Push<P::State, M::Sum>, P::Move),
) {
    let mut pushed = 0u32;
    let receive = &mut Receiver(
        #[inline(always)]
        move |legal, mv, to| {
            let number = pushed;
            pushed = pushed.wrapping_add(1);
            if (M::UNIT || legal)
                && let Some(cost) = M::cost(problem, from, &mv, &to)
            {
                visit(Push { legal, number, cost, to }, mv);
            }
        },
    );
    problem.successors(from, receive);
}

/// Shows `visit` each move from the state of `item`, and lends it the marks.
#[inline(always)]
pub fn expand<P: Problem, M: Metric<P>, Cell, A: Access<P::State, Cell>>(
    problem: &P,
    access: &mut A,
    item: A::Item,
    mut visit: impl FnMut(&mut A, Push<P::State, M::Sum>),
) {
    // The pool cannot grow while a state in it is borrowed. A plain state is copied out. Cloning one that owns
    // memory would allocate, so its successors wait instead.
    if const { core::mem::needs_drop::<P::State>() } {
        let mut waiting = SmallVec::<[_; 16]>::new();
        for_each_move::<P, M>(problem, access.state(&item), |push, _| {
            if push.legal {
                waiting.push(push);
            }
        });
        waiting.drain(..).for_each(|push| visit(access, push));
    } else {
        for_each_move::<P, M>(
            problem,
            &access.state(&item).clone(),
            #[inline(always)]
            |push, _| visit(access, push),
        );
    }
}

/// Compiles a loop beside a problem's own code.
///
/// A trait's method goes to the codegen unit of its `Self` type, and only there is a `successors` inlined
/// whose author did not ask. Without it, "random 1000², cost" takes over twice as long.
pub trait Beside {
    #[inline(never)]
    fn beside<T: ?Sized, U, R>(
        &self,
        first: &mut T,
        second: &mut U,
        work: impl FnOnce(&Self, &mut T, &mut U) -> R,
    ) -> R {
        work(self, first, second)
    }
}

impl<P> Beside for P {}
