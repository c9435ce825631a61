//! Best-first search as an engine, for a [`Weighted`] problem.

use super::memory::Memory;
use super::priority::Total;
use super::search::BestFirst;
use crate::engine::expand::{Expand, Expander, Serial, Weights};
use crate::engine::field::{DistanceField, Settled};
use crate::engine::heuristic::{Heuristic, NoHeuristic};
use crate::engine::path::Path;
use crate::engine::run::{Plan, Progress, Recall, Run, Settle, Stats, Trace};
use crate::engine::visitor::Visitor;
use crate::problem::{Cost, Sum, SumOf, Weighted};
use crate::state::State;
use crate::store::{CloneMoves, SkipMoves, TakeMoves, Tree};

pub struct BestFirstRun<S: State, C, H, X = Serial> {
    bounds: S::Bounds,
    search: BestFirst<C>,
    heuristic: H,
    expander: X,
    /// The goal that was last found, with its cost.
    goal: Option<(usize, C)>,
    /// Of the first `surveyed` nodes: the least heuristic, then the least cost, and the node that has those.
    closest: Option<(C, C, usize)>,
    surveyed: usize,
}

impl<S: State, C, H, X> BestFirstRun<S, C, H, X> {
    pub fn with_heuristic<G>(self, heuristic: G) -> BestFirstRun<S, C, G, X> {
        let Self {
            bounds,
            search,
            expander,
            goal,
            closest,
            surveyed,
            ..
        } = self;
        BestFirstRun {
            bounds,
            search,
            heuristic,
            expander,
            goal,
            closest,
            surveyed,
        }
    }

    pub fn heuristic_mut(&mut self) -> &mut H {
        &mut self.heuristic
    }
}

impl<S: State, C: Sum, H: Heuristic<S, C>, X: Default> BestFirstRun<S, C, H, X> {
    pub fn begin<P>(
        problem: &P,
        heuristic: H,
        memory: &mut Memory<S, P::Move, C>,
        plan: Plan<C>,
    ) -> Self
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
    {
        let bounds = problem.bounds();
        let search = BestFirst::new(&bounds, memory, plan);
        let mut run = Self {
            bounds,
            search,
            heuristic,
            expander: X::default(),
            goal: None,
            closest: None,
            surveyed: 0,
        };
        run.start(problem, memory);
        run
    }

    fn start<P>(&mut self, problem: &P, memory: &mut Memory<S, P::Move, C>)
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
    {
        let mut priority = Total::new(&mut self.heuristic, &self.search.plan, P::Cost::ROUNDING);
        self.search
            .start::<P, Weights>(problem, &self.bounds, &mut priority, memory);
    }

    /// [`Run::advance`], with no check for overflow.
    fn search_on<P>(
        &mut self,
        problem: &P,
        memory: &mut Memory<S, P::Move, C>,
        fuel: &mut usize,
        visitor: &mut impl Visitor<S, C>,
    ) -> Progress
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
        X: Expander<P>,
    {
        let Self {
            bounds,
            search,
            heuristic,
            expander,
            ..
        } = self;
        let progress = problem.run_within(bounds, |problem, bounds| {
            let mut priority = Total::new(heuristic, &search.plan, P::Cost::ROUNDING);
            search.advance::<P, Weights, _, _>(
                problem,
                bounds,
                (&mut priority, expander),
                memory,
                fuel,
                visitor,
            )
        });
        if search.plan.is_counted {
            memory.records.marks.count_out_of_bounds(bounds);
        }
        progress
    }

    /// The node at which a path ends.
    fn end(&self) -> usize {
        let closest = self.closest.map(|(_, _, node)| node);
        self.goal
            .map(|(node, _)| node)
            .or(closest)
            .expect("a path has an end")
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>, X: Expander<P> + Default> Run<P>
    for BestFirstRun<P::State, SumOf<P>, H, X>
{
    type Sum = SumOf<P>;
    type Memory = Memory<P::State, P::Move, SumOf<P>>;

    fn advance<V: Visitor<P::State, SumOf<P>>>(
        &mut self,
        problem: &P,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress {
        let progress = self.search_on(problem, memory, fuel, visitor);
        self.goal = self.search.plan.is_goal(progress).then(|| {
            let node = self.search.expanded;
            (node, self.search.cost_in_hand(memory, H::IS_ZERO))
        });
        match progress {
            Progress::OutOfFuel => {}
            Progress::Spent => memory.check_overflow(&self.bounds, self.search.plan.max_cost),
            _ => memory.check_overflow(&self.bounds, Some(Run::<P>::cost(self))),
        }
        progress
    }

    fn stats(&self, memory: &Self::Memory) -> Stats {
        let in_hand = self.search.cost_in_hand(memory, H::IS_ZERO);
        memory.records.stats(in_hand.whole())
    }

    /// Until a goal is found this is the key in hand, which is a lower bound.
    fn cost(&self) -> SumOf<P> {
        self.goal.map_or(self.search.key, |(_, cost)| cost)
    }

    fn goal(&self, _: &P, memory: &mut Self::Memory) -> P::State {
        memory.records.marks.state(self.end()).clone()
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>, X: Expander<P> + Default> Trace<P>
    for BestFirstRun<P::State, SumOf<P>, H, X>
{
    type Metric = Weights;

    fn path(&self, _: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move, SumOf<P>> {
        memory.records.trace(self.end(), TakeMoves).normalized()
    }

    fn route(&self, _: &P, memory: &mut Self::Memory) -> Path<P::State, (), SumOf<P>> {
        memory.records.trace(self.end(), SkipMoves)
    }

    fn find_closest(&mut self, problem: &P, memory: &mut Self::Memory) -> bool {
        if H::IS_ZERO {
            return false;
        }
        if memory.records.marks.nodes.len() == 0 {
            // With no fuel, this only takes the first batch.
            self.search_on(problem, memory, &mut 0, &mut ());
        }
        let records = &memory.records;
        for node in self.surveyed..records.marks.nodes.len() {
            let heuristic = self.heuristic.of(records.marks.state(node));
            let cost = records.cost(node);
            if self
                .closest
                .is_none_or(|(least, its_cost, _)| (heuristic, cost) < (least, its_cost))
            {
                self.closest = Some((heuristic, cost, node));
            }
        }
        self.surveyed = records.marks.nodes.len();
        self.closest.is_some()
    }

    fn begin_again(&mut self, problem: &P, memory: &mut Self::Memory) {
        self.bounds = problem.bounds();
        self.search = BestFirst::new(&self.bounds, memory, self.search.plan);
        self.goal = None;
        self.closest = None;
        self.surveyed = 0;
        self.start(problem, memory);
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>, X: Expander<P> + Default> Settle<P>
    for BestFirstRun<P::State, SumOf<P>, H, X>
{
    type Metric = Weights;

    fn field(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        _: Settled<P::State, SumOf<P>>,
    ) -> DistanceField<P::State, SumOf<P>> {
        if H::IS_ZERO {
            memory.records.field(problem.bounds())
        } else {
            memory.records.field_to_goal(problem)
        }
    }
}

impl<P: Weighted, X: Expander<P> + Default> Recall<P>
    for BestFirstRun<P::State, SumOf<P>, NoHeuristic, X>
{
    fn copy_path(&self, memory: &mut Self::Memory) -> Path<P::State, P::Move, SumOf<P>>
    where
        P::Move: Clone,
    {
        memory.records.trace(self.end(), CloneMoves).normalized()
    }
}
