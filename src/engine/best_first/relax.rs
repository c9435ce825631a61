//! What best-first search does with an edge: it adds the edge's cost to that of its node, and offers the sum.

use super::priority::Priority;
use crate::engine::expand::Metric;
use crate::problem::{Arithmetic, Edge, Problem, WideCosts};
use crate::state::State;
use crate::store::{Interner, Sieve};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

/// The moves of one state on a grid. So few are handled with branches, which a processor can run ahead of.
const FEW_EDGES: usize = 4;

/// The most ties that A* takes at once.
pub const MOST_TIES: usize = 32;

/// The cost of each node of a batch of A*, at the node's remainder.
pub type BatchCosts<C> = [C; MOST_TIES];

pub struct Relax<'a, P: Problem, K: Metric<P>, Q> {
    pub problem: &'a P,
    /// What the nodes of the batch cost: `key` if keys are costs, and otherwise these.
    pub costs: &'a BatchCosts<K::Sum>,
    pub key: K::Sum,
    pub priority: PhantomData<Q>,
    pub max_cost: Option<K::Sum>,
    pub wide: &'a mut WideCosts,
    pub overflows: &'a mut Overflows<P::State, K::Sum>,
}

impl<P: Problem, K: Metric<P>, Q: Priority<P::State, K::Sum>> Relax<'_, P, K, Q> {
    #[inline]
    fn so_far(&self, node: usize) -> K::Sum {
        if Q::IS_COST {
            self.key
        } else {
            self.costs[node % MOST_TIES]
        }
    }
}

impl<P: Problem, K: Metric<P>, Q: Priority<P::State, K::Sum>>
    Sieve<P::State, P::Move, <K::Sum as Arithmetic>::Mark> for Relax<'_, P, K, Q>
{
    type Cost = K::Sum;
    const FEW_EDGES: usize = FEW_EDGES;

    fn any_cost(&self) -> K::Sum {
        self.key
    }

    #[inline]
    fn cost(&mut self, from: &P::State, edge: &Edge<P::Move, P::State>) -> Option<K::Sum> {
        let step = K::price(self.problem, from, edge);
        let (cost, fits) = self.so_far(edge.from()).plus(step);
        if self
            .max_cost
            .is_some_and(|most| most.beats(cost, K::rounding()))
        {
            return None;
        }
        if !fits && step.is_finite() {
            self.overflows.note(edge.to.clone(), cost);
        }
        fits.then_some(cost)
    }

    #[inline]
    fn usual_cost(&mut self, from: &P::State, edge: &Edge<P::Move, P::State>) -> Option<K::Sum> {
        let (cost, fits) = self
            .so_far(edge.from())
            .plus(K::price(self.problem, from, edge));
        (fits && cost.is_usual(self.max_cost)).then_some(cost)
    }

    #[inline]
    fn offer(&mut self, mark: &mut <K::Sum as Arithmetic>::Mark, cost: K::Sum) -> bool {
        cost.offer(mark, self.wide)
    }
}

/// The states to which a way has overflowed, each with the least cost at which one saturated.
///
/// Such a way is not followed. It matters only if no other is as cheap, which is known when the search ends.
#[derive(Clone)]
pub struct Overflows<S, C>(pub Option<Box<(Interner<S>, Vec<C>)>>);

impl<S: State, C: Arithmetic> Overflows<S, C> {
    #[cold]
    #[inline(never)]
    fn note(&mut self, state: S, cost: C) {
        let (states, costs) = &mut **self.0.get_or_insert_default();
        match costs.get_mut(states.add(state) as usize) {
            Some(least) if cost < *least => *least = cost,
            Some(_) => {}
            None => costs.push(cost),
        }
    }

    /// Panics if a way saturated below `limit`, and no cost that is `known` for its state is as low.
    #[inline]
    pub fn check(&self, limit: Option<C>, known: impl Fn(&S) -> Option<C>) {
        let Some((states, costs)) = self.0.as_deref() else {
            return;
        };
        for (state, &cost) in states.iter().zip(costs) {
            if limit.is_none_or(|limit| cost < limit)
                && known(state).is_none_or(|known| cost < known)
            {
                overflow();
            }
        }
    }
}

#[cold]
pub fn overflow() -> ! {
    panic!(
        "overflow: the cost of a path passed the top of its type, which could change the answer; \
         use smaller costs, or rule such paths out with max_cost"
    )
}
