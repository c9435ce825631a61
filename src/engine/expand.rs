//! How the engines ask a problem for successors, and what a move costs to each.

use crate::problem::{Arithmetic, Cost, Edge, Problem, Seal, Sink, Successors, Sum, SumOf, Weighted};
use alloc::vec::Vec;
use core::mem::{needs_drop, take};

/// A buffer for the moves of `P`. It lasts only for one call of a run, as a move need not be `Send` or `'static`.
pub type Edges<P> = Vec<Edge<<P as Problem>::Move, <P as Problem>::State>>;

/// A buffer that is enough for a tiny search, and grows for any other.
pub fn small_buffer<M, S>() -> Vec<Edge<M, S>> {
    Vec::with_capacity(960 / size_of::<Edge<M, S>>())
}

/// The places of a batch whose states lie side by side.
static IN_ORDER: [u32; 128] = {
    let (mut places, mut place) = ([0; 128], 0);
    while place < places.len() {
        places[place] = place as u32;
        place += 1;
    }
    places
};

/// A sink of a type that only one `expand` has. That makes it the only caller of the problem's `successors`, which the
/// compiler then inlines unasked: a fifth of "random 1000², cost".
struct SinkFor<'a, P: Problem + ?Sized>(Sink<'a, P::Move, P::State>);

impl<P: Problem + ?Sized> Successors<P::Move, P::State> for SinkFor<'_, P> {
    #[inline]
    fn push(&mut self, mv: P::Move, state: P::State) {
        self.0.push(mv, state);
    }

    #[inline]
    fn push_if(&mut self, legal: bool, mv: P::Move, state: P::State) {
        self.0.push_if(legal, mv, state);
    }

    #[inline]
    fn with_sink(&mut self, fill: impl FnOnce(&mut Sink<'_, P::Move, P::State>)) {
        fill(&mut self.0);
    }
}

/// The Expand stage. As a method of the problem, it is compiled beside the problem's own code.
pub trait Expand: Problem {
    /// Adds to `edges` the moves from the states at `places`, from the `first` on, and returns how many states that was. It expands
    /// one at least, and stops once the edges are as many as the `fuel`, or would not fit the nearest cache.
    #[inline(never)]
    fn expand(
        &self,
        states: &[Self::State],
        places: &[u32],
        first: usize,
        edges: &mut Edges<Self>,
        fuel: usize,
    ) -> usize {
        // An allocator is quickest with blocks that have just been freed, of which it keeps few.
        let room = if needs_drop::<Self::State>() { 32 } else { 512 };
        let most = fuel.min(const { 16_384 / size_of::<Edge<Self::Move, Self::State>>() }).min(room);
        let mut out = SinkFor::<Self>(Sink::new(take(edges)));
        out.0.from = first as u32;
        for &place in &places[first..] {
            self.successors(&states[place as usize], &mut out);
            out.0.from += 1;
            if out.0.edges.len() >= most {
                break;
            }
        }
        *edges = out.0.edges;
        out.0.from as usize - first
    }

    /// The same for the first few of `states`.
    #[inline]
    fn expand_first(&self, states: &[Self::State], edges: &mut Edges<Self>, fuel: usize) -> usize {
        self.expand(states, &IN_ORDER[..states.len().min(fuel).min(IN_ORDER.len())], 0, edges, fuel)
    }

    /// The moves from one state.
    #[inline]
    fn moves_from<'a>(&self, state: &Self::State, edges: &'a mut Edges<Self>) -> &'a mut Edges<Self> {
        edges.clear();
        self.expand_first(core::slice::from_ref(state), edges, 1);
        edges
    }
}

impl<P: Problem + ?Sized> Expand for P {}

pub trait Metric<P: Problem> {
    type Sum: Sum;

    /// Whether every move costs one.
    const IS_UNIT: bool;

    /// It may be infinite, and then there is no move after all.
    fn price(problem: &P, from: &P::State, edge: &Edge<P::Move, P::State>) -> Self::Sum;

    /// What it costs to begin at `start`.
    fn start_cost(_: &P, _start: &P::State) -> Self::Sum {
        Self::Sum::default()
    }

    /// `None` if there is no move after all.
    #[inline]
    fn cost(problem: &P, from: &P::State, edge: &Edge<P::Move, P::State>) -> Option<Self::Sum> {
        Some(Self::price(problem, from, edge)).filter(|cost| cost.fits_in(Self::Sum::MAX))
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
        problem.start_cost(start, Seal)
    }

    #[inline]
    fn price(problem: &P, from: &P::State, edge: &Edge<P::Move, P::State>) -> SumOf<P> {
        let cost = problem.cost(from, &edge.mv, &edge.to).checked(Seal);
        cost.expect("a law of Weighted is broken: a cost must never be negative or NaN, or above u64::MAX")
    }
}
