//! How the engines ask a problem for successors, and what a move costs to each.

use crate::problem::{Arithmetic, Cost, Edge, Problem, Seal, Sink, Successors, SumOf, Weighted};
use crate::state::Bounds;
use crate::store::VisitedSet;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::{forget, needs_drop, replace, take};
use core::ops::Range;

/// A buffer for the moves of `P`.
pub type Edges<P> = Vec<Edge<<P as Problem>::Move, <P as Problem>::State>>;

/// The edges of a batch fit the nearest cache, beside what is made of them.
const BUFFER_BYTES: usize = 4096;

/// States that own memory come fewer at a time: an allocator is quickest with the few blocks that it keeps at hand.
const OWNING_EDGES: usize = 32;

/// How many edges or states make a batch.
pub const fn batch_room<T>() -> usize {
    if needs_drop::<T>() || size_of::<T>() == 0 {
        OWNING_EDGES
    } else {
        BUFFER_BYTES / size_of::<T>()
    }
}

/// Some nodes that are to be expanded.
pub struct Batch<'a, S, F> {
    /// The state of each node.
    pub state: F,
    pub range: Range<usize>,
    /// The nodes from this one on are tested first, and a goal ends the batch unexpanded.
    pub tests_from: usize,
    /// An expander may drop the edges to these states.
    pub visited: Option<&'a VisitedSet<S>>,
}

/// How far a batch has got.
#[derive(Clone, Copy)]
pub struct Expanded {
    /// The first node that has not been expanded.
    pub end: usize,
    /// Whether the node `end` has been found to be a goal.
    pub is_goal: bool,
}

impl<'a, S, F: Fn(usize) -> &'a S> Batch<'a, S, F> {
    /// A batch that is not tested for goals.
    #[inline]
    pub fn new(range: Range<usize>, state: F) -> Self {
        Self {
            state,
            range,
            tests_from: usize::MAX,
            visited: None,
        }
    }

    /// Has `successors` add to `edges` the moves from the first few nodes. It goes on from one node to the
    /// next until those nodes and their edges are as many as the `fuel`, or fill the buffer.
    #[inline]
    pub fn fill<M>(
        self,
        edges: &mut Vec<Edge<M, S>>,
        fuel: usize,
        is_goal: impl Fn(&S) -> bool,
        mut successors: impl FnMut(&S, &mut Sink<'_, M, S>),
    ) -> Expanded {
        let room = batch_room::<Edge<M, S>>();
        let mut sink = Sink::new(take(edges));
        let mut node = self.range.start;
        let limit = node + fuel.min(room);
        let mut has_goal = false;
        while node < self.range.end {
            let state = (self.state)(node);
            if node >= self.tests_from && is_goal(state) {
                has_goal = true;
                break;
            }
            sink.leave(node);
            successors(state, &mut sink);
            node += 1;
            if sink.edges.len() + node >= limit {
                break;
            }
        }
        // What is replaced is empty, which the compiler may have lost sight of.
        forget(replace(edges, sink.edges));
        Expanded {
            end: node,
            is_goal: has_goal,
        }
    }
}

/// Who asks the problem for the successors of a batch.
pub trait Expander<P: Problem, M = <P as Problem>::Move> {
    /// Does what [`Batch::fill`] does.
    fn expand<'a, F: Fn(usize) -> &'a P::State>(
        &mut self,
        problem: &P,
        batch: Batch<'a, P::State, F>,
        edges: &mut Vec<Edge<M, P::State>>,
        fuel: usize,
    ) -> Expanded;
}

/// The calling thread.
#[derive(Clone, Default)]
pub struct Serial;

impl<P: Problem> Expander<P> for Serial {
    #[inline]
    fn expand<'a, F: Fn(usize) -> &'a P::State>(
        &mut self,
        problem: &P,
        batch: Batch<'a, P::State, F>,
        edges: &mut Edges<P>,
        fuel: usize,
    ) -> Expanded {
        batch.fill(
            edges,
            fuel,
            |state| problem.is_goal(state),
            |state, sink| problem.successors(state, &mut SinkOf::<F, _, _>(sink, PhantomData)),
        )
    }
}

/// A sink of a type that only one loop has, as `Caller` is a closure of that loop. That loop is then the only caller
/// of its copy of the problem's `successors`, which the compiler inlines unasked:
/// a fifth of "random 1000², cost".
struct SinkOf<'a, 'b, Caller, M, S>(&'a mut Sink<'b, M, S>, PhantomData<Caller>);

impl<Caller, M, S> Successors<M, S> for SinkOf<'_, '_, Caller, M, S> {
    #[inline]
    fn push(&mut self, mv: M, state: S) {
        self.0.push(mv, state);
    }

    #[inline]
    fn push_if(&mut self, legal: bool, mv: M, state: S) {
        self.0.push_if(legal, mv, state);
    }

    #[inline]
    fn with_sink(&mut self, fill: impl FnOnce(&mut Sink<'_, M, S>)) {
        fill(self.0);
    }
}

/// These are methods of the problem so that they are compiled in the same unit as the problem's own code, which
/// can then be inlined into them.
pub trait Expand: Problem + Sized {
    /// Runs the loop `work`.
    #[inline(never)]
    fn run_beside<R>(&self, work: impl FnOnce(&Self) -> R) -> R {
        work(self)
    }

    /// The same for a loop that indexes by `bounds`. The compiler knows that an argument cannot change, and so does
    /// not read the bounds again for every edge.
    #[inline(never)]
    fn run_within<R>(
        &self,
        bounds: &Bounds<Self::State>,
        work: impl FnOnce(&Self, &Bounds<Self::State>) -> R,
    ) -> R {
        work(self, bounds)
    }

    /// Adds to `edges` the moves from the first few of `states`, and returns how many states that was.
    #[inline(never)]
    fn expand_first(&self, states: &[Self::State], edges: &mut Edges<Self>, fuel: usize) -> usize {
        let batch = Batch::new(0..states.len(), |node| &states[node]);
        Serial.expand(self, batch, edges, fuel).end
    }

    /// The moves from one state.
    #[inline]
    fn moves_from<'a>(
        &self,
        state: &Self::State,
        edges: &'a mut Edges<Self>,
    ) -> &'a mut Edges<Self> {
        edges.clear();
        self.expand_first(core::slice::from_ref(state), edges, 1);
        edges
    }
}

impl<P: Problem> Expand for P {}

/// What a move costs to an engine.
pub trait Metric<P: Problem> {
    type Sum: Arithmetic;

    /// Whether every move costs one.
    const IS_UNIT: bool;

    /// It may be infinite, and then there is no move after all.
    fn price(problem: &P, from: &P::State, edge: &Edge<P::Move, P::State>) -> Self::Sum;

    /// What it costs to begin at `start`.
    fn start_cost(_: &P, _start: &P::State) -> Self::Sum {
        Self::Sum::zero()
    }

    /// The share of a sum that may be put down to the rounding of the costs in it.
    fn rounding() -> Self::Sum {
        Self::Sum::zero()
    }

    /// `None` if there is no move after all.
    #[inline]
    fn cost(problem: &P, from: &P::State, edge: &Edge<P::Move, P::State>) -> Option<Self::Sum> {
        Some(Self::price(problem, from, edge)).filter(|cost| cost.is_finite())
    }
}

/// Counts moves.
#[derive(Debug)]
pub struct Unit;

impl<P: Problem> Metric<P> for Unit {
    type Sum = u64;
    const IS_UNIT: bool = true;

    #[inline]
    fn price(_: &P, _: &P::State, _: &Edge<P::Move, P::State>) -> u64 {
        1
    }
}

/// Asks the problem.
#[derive(Debug)]
pub struct Weights;

impl<P: Weighted> Metric<P> for Weights {
    type Sum = SumOf<P>;
    const IS_UNIT: bool = false;

    fn start_cost(problem: &P, start: &P::State) -> SumOf<P> {
        // This makes zero of a negative zero, whose bits would not order as it does.
        let cost = problem.start_cost(start, Seal);
        if cost.is_finite() {
            cost.plus(SumOf::<P>::zero()).0
        } else {
            cost
        }
    }

    #[inline]
    fn rounding() -> SumOf<P> {
        P::Cost::ROUNDING
    }

    #[inline]
    fn price(problem: &P, from: &P::State, edge: &Edge<P::Move, P::State>) -> SumOf<P> {
        let cost = problem.cost(from, edge.mv(), &edge.to).checked(Seal);
        cost.expect(
            "a law of Weighted is broken: a cost must never be negative or NaN, or above u64::MAX",
        )
    }
}
