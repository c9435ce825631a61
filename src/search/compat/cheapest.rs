//! Best-first search for costs of any type.

use super::number::{AnySum, MoveCosts, Number};
use super::space::{to_first_goal, unwrapped};
use crate::engine::{BestFirst, BestFirstMemory, Expand, Expander, Plan, Priority, Progress};
use crate::problem::{Arithmetic, Problem};
use crate::state::Hashed;
use crate::store::{SkipMoves, Tree};
use alloc::vec::Vec;
use core::hash::Hash;

/// The keys of A*, as `pathfinding` has them: a heuristic may be negative, and is not asked about the start.
pub struct Estimated<H>(pub H);

impl<N, C: Number, H: FnMut(&N) -> C> Priority<Hashed<N>, AnySum<C>> for Estimated<H> {
    const IS_COST: bool = false;

    #[inline]
    fn key(&mut self, state: &Hashed<N>, cost: AnySum<C>, least: AnySum<C>) -> Option<AnySum<C>> {
        let (total, _) = cost.plus(AnySum::estimate((self.0)(state)));
        Some(total.rounded(least))
    }

    fn start_key(&mut self, _: &Hashed<N>, cost: AnySum<C>) -> Option<AnySum<C>> {
        Some(cost)
    }

    #[inline]
    fn reopens_below(&self, cost: AnySum<C>) -> Option<AnySum<C>> {
        cost.less_rounding()
    }
}

/// A search, with its memory.
#[derive(Clone)]
pub struct Cheapest<N: Eq + Hash + Clone, C: Number> {
    pub search: BestFirst<AnySum<C>>,
    pub memory: BestFirstMemory<Hashed<N>, C, AnySum<C>>,
}

impl<N: Eq + Hash + Clone, C: Number> Cheapest<N, C> {
    /// A search with no start yet.
    #[inline]
    pub fn new(plan: Plan<AnySum<C>>) -> Self {
        let mut memory = BestFirstMemory::default();
        Self {
            search: BestFirst::new(&(), &mut memory, plan),
            memory,
        }
    }

    /// A cheapest path of `space`, and its cost.
    pub fn path<P: Problem<State = Hashed<N>, Move = C>>(
        space: &P,
        mut priority: impl Priority<Hashed<N>, AnySum<C>>,
        mut expander: impl Expander<P>,
    ) -> Option<(Vec<N>, C)> {
        let mut cheapest = Self::new(to_first_goal());
        let goal = cheapest.find_goal(space, &mut priority, &mut expander)?;
        Some((cheapest.states_to(goal), cheapest.cost(goal)))
    }

    /// The node of the first goal of `space`. If the plan says to go further, it only says whether there is one.
    pub fn find_goal<P: Problem<State = Hashed<N>, Move = C>>(
        &mut self,
        space: &P,
        priority: &mut impl Priority<Hashed<N>, AnySum<C>>,
        expander: &mut impl Expander<P>,
    ) -> Option<usize> {
        self.start(space, priority);
        let goal = self.finish(space, priority, expander);
        // A sum that overflowed is no fault unless it leads to a goal, which takes more searching to know.
        while goal.is_none() && self.memory.queue_overflowed(&()) {
            let later = self.finish(space, priority, expander);
            assert!(
                later.is_none(),
                "overflow: the cost of a path does not fit its type"
            );
        }
        goal
    }

    pub fn start<P: Problem<State = Hashed<N>, Move = C>>(
        &mut self,
        space: &P,
        priority: &mut impl Priority<Hashed<N>, AnySum<C>>,
    ) {
        self.search
            .start::<P, MoveCosts>(space, &(), priority, &mut self.memory);
    }

    /// Searches on to the end, along the ways whose costs fit.
    pub fn finish<P: Problem<State = Hashed<N>, Move = C>>(
        &mut self,
        space: &P,
        priority: &mut impl Priority<Hashed<N>, AnySum<C>>,
        expander: &mut impl Expander<P>,
    ) -> Option<usize> {
        let is_found = loop {
            match self.advance(space, priority, expander, usize::MAX) {
                Progress::OutOfFuel => {}
                progress => break progress == Progress::Found,
            }
        };
        (is_found || self.search.plan.last_layer.is_some()).then_some(self.search.expanded)
    }

    #[inline]
    pub fn advance<P: Problem<State = Hashed<N>, Move = C>>(
        &mut self,
        space: &P,
        priority: &mut impl Priority<Hashed<N>, AnySum<C>>,
        expander: &mut impl Expander<P>,
        mut fuel: usize,
    ) -> Progress {
        let Self { search, memory } = self;
        space.run_beside(|space| {
            search.advance::<P, MoveCosts, _, _>(
                space,
                &(),
                (priority, expander),
                memory,
                &mut fuel,
                &mut (),
            )
        })
    }

    pub fn state(&self, node: usize) -> &N {
        self.memory.records.marks.state(node)
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        Some(
            self.memory
                .records
                .marks
                .nodes
                .link(node)
                .step
                .as_ref()?
                .node(),
        )
    }

    pub fn cost(&self, node: usize) -> C {
        self.memory.records.cost(node).0
    }

    pub fn states_to(&mut self, node: usize) -> Vec<N> {
        let marks = &mut self.memory.records.marks;
        let depth = marks.depth(node);
        unwrapped(marks.trace(node, depth, SkipMoves, |_| {}).0)
    }
}
