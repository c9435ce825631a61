//! The loop of every engine with costs: 0-1 BFS, Dijkstra's algorithm and A*, which differ only in their [`Frontier`].
//!
//! Each edge of a batch becomes a node at the end of the tree, and stays there if it is the cheapest way yet to its
//! state. A batch need not be the very cheapest nodes, so a goal is the answer only once nothing left can beat it.

mod bidirectional;
mod frontier;
mod heuristic;
mod memory;
mod relax;

use super::expand::{Expand, Weights, small_buffer};
use super::field::{Field, Settled};
use super::path::Path;
use super::run::{Goals, IMPURE, Keep, Plan, Progress, Recall, Run, Settle, Stats, Trace};
use super::visitor::Visitor;
use crate::problem::{Arithmetic, Cost, Seal, Sum, SumOf, Weighted};
use crate::state::State;
use crate::store::{NO_PARENT, Node};
use core::marker::PhantomData;
use core::mem::take;
use memory::Work;
use relax::Rules;

pub use bidirectional::BidirectionalDijkstraRun;
pub use frontier::{BATCH, Batch, Frontier, Order};
pub use heuristic::{Heuristic, NoHeuristic};
pub use memory::Memory;

pub struct WeightedRun<S: State, C, H, F> {
    rules: Rules<S, C>,
    heuristic: H,
    /// How many states of the batch have been expanded, and whether it has been tested for goals and visited.
    expanded: usize,
    is_tested: bool,
    /// The least key of the last batch that was tested or, in the end, the cost of the goal.
    cost: C,
    is_in_layer: bool,
    frontier: PhantomData<fn() -> F>,
}

impl<S: State, C: Sum, H: Heuristic<S, C>, F: Frontier<C>> WeightedRun<S, C, H, F> {
    pub fn begin<P>(problem: &P, heuristic: H, memory: &mut Memory<S, C, F>, plan: Plan<C>) -> Self
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
    {
        let (bounds, rounding) = (problem.bounds(), P::Cost::ROUNDING.min_max(heuristic.rounding()).1);
        let (expanded, is_tested, cost, is_in_layer, frontier) = Default::default();
        let mut run = Self {
            rules: Rules { bounds, plan, rounding },
            heuristic,
            expanded,
            is_tested,
            cost,
            is_in_layer,
            frontier,
        };
        run.start_from(problem, memory);
        run
    }

    fn start_from<P>(&mut self, problem: &P, memory: &mut Memory<S, C, F>)
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
    {
        let Rules { ref bounds, plan, rounding } = self.rules;
        memory.numbering.reset(bounds, 8 * size_of::<F::Mark>(), plan.is_reused);
        memory.work.reset(plan, Order { is_steered: H::STEERS, rounding });
        for start in problem.starts() {
            let cost = problem.start_cost(&start, Seal);
            if plan.allows(cost, rounding) && cost.fits_in(C::MAX) {
                memory.numbering.audit(bounds, core::iter::once(&start));
                memory.relax_one(bounds, &start, Node { cost, parent: NO_PARENT, number: 0 });
            }
        }
        self.expanded = 0;
        self.queue(memory, 0);
    }

    /// Tests the batch for goals. Those that end the search are not expanded.
    fn test(&mut self, is_goal: impl Fn(&S) -> bool, Memory { numbering, work }: &mut Memory<S, C, F>) {
        let (Work { tree, batch, goal, .. }, states) = (&mut **work, numbering.states());
        let mut best = None;
        for (place, &state) in batch.places(numbering.is_flat()).iter().enumerate() {
            if is_goal(&states[state as usize])
                && goal.is_none_or(|goal| {
                    batch.costs[place].beats(tree[goal as usize].cost, self.rules.rounding)
                })
            {
                (*goal, best) = (Some(batch.nodes[place]), Some(batch.costs[place]));
            }
        }
        if let Some(best) = best.filter(|_| self.rules.plan.goals == Goals::StopAtFirst) {
            for place in 0..take(&mut batch.len) {
                let at = batch.nodes[place];
                batch.set(batch.len, at, &tree[at as usize]);
                batch.len += usize::from(tree[at as usize].cost.beats(best, self.rules.rounding));
            }
        }
    }

    /// Queues the nodes from `first` on.
    #[inline]
    fn queue(&mut self, memory: &mut Memory<S, C, F>, first: usize) {
        if H::STEERS {
            self.steer(memory, first);
        }
        memory.work.queue(first, memory.numbering.len());
    }

    #[inline(never)]
    fn steer(&mut self, Memory { numbering, work }: &mut Memory<S, C, F>, first: usize) {
        let (Work { tree, heuristics, .. }, states, is_flat) =
            (&mut **work, numbering.states(), numbering.is_flat());
        heuristics.clear();
        heuristics.extend(tree[first..].iter().enumerate().map(|(offset, node)| {
            self.heuristic.of(&states[if is_flat { first + offset } else { node.number as usize }])
        }));
    }

    /// Ends the search, whose frontier has nothing more to give.
    fn end(&mut self, work: &mut Work<C, F>) -> Progress {
        let best = work.goal.map(|goal| work.tree[goal as usize].cost);
        work.frontier.check_overflow(best.or(self.rules.plan.max_cost));
        self.cost = best.unwrap_or(self.cost);
        if best.is_some() && self.rules.plan.goals == Goals::StopAtFirst {
            Progress::Found
        } else {
            Progress::Spent
        }
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>, F: Frontier<SumOf<P>>> Run<P>
    for WeightedRun<P::State, SumOf<P>, H, F>
{
    type Sum = SumOf<P>;
    type Memory = Memory<P::State, SumOf<P>, F>;

    fn advance<V: Visitor<P::State, SumOf<P>>>(
        &mut self,
        problem: &P,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress {
        let mut edges = small_buffer();
        let progress = loop {
            if *fuel == 0 {
                break Progress::OutOfFuel;
            }
            if self.expanded == memory.work.batch.len {
                memory.tidy(&self.rules.bounds, self.rules.plan.keep >= Keep::Path);
                let Work { tree, frontier, batch, goal, reached, .. } = &mut *memory.work;
                frontier.take(tree, *reached as usize, goal.map(|goal| tree[goal as usize].cost), batch);
                (self.expanded, self.is_tested) = (0, false);
                if self.is_in_layer && (batch.len == 0 || batch.least != self.cost) {
                    self.is_in_layer = false;
                    break Progress::Layer;
                } else if batch.len == 0 {
                    break self.end(&mut memory.work);
                }
            }
            if !self.is_tested {
                let (Work { frontier, batch, taken, .. }, numbering) = (&mut *memory.work, &memory.numbering);
                (self.is_tested, self.cost, self.is_in_layer) = (true, batch.least, self.rules.plan.by_layer);
                if self.rules.plan.keep == Keep::Field {
                    taken.extend_from_slice(&batch.nodes[..batch.len]);
                } else if V::LOOKS {
                    frontier.check_overflow(Some(batch.least));
                    let states =
                        batch.places(numbering.is_flat()).iter().map(|&at| &numbering.states()[at as usize]);
                    if let Err(failure) = visitor.visit(batch.least, states) {
                        break Progress::Failed(failure);
                    }
                }
                if self.rules.plan.goals != Goals::Ignore {
                    self.test(|state| problem.is_goal(state), memory);
                }
            }

            let (Memory { numbering, work }, first) = (&*memory, memory.work.tree.len());
            let places = work.batch.places(numbering.is_flat());
            let places = &places[..places.len().min(self.expanded.saturating_add(*fuel))];
            let expanded = problem.expand(numbering.states(), places, self.expanded, &mut edges, *fuel);
            memory.work.is_behind = true;
            memory.relax(problem, &self.rules, &mut edges);
            self.queue(memory, first);
            self.expanded += expanded;
            *fuel = fuel.saturating_sub(expanded.max(memory.work.tree.len() - first));
        };
        if self.rules.plan.is_counted {
            memory.numbering.count_strays(&self.rules.bounds);
        }
        progress
    }

    fn stats(&self, Memory { numbering, work }: &Self::Memory) -> Stats {
        let is_amid_batch = H::STEERS && work.batch.len > 0;
        let cost = if is_amid_batch { work.batch.costs[0] } else { self.cost };
        Stats { reached: work.reached, hashed: numbering.strays(), cost: cost.whole() }
    }

    fn cost(&self) -> SumOf<P> {
        self.cost
    }

    fn goal(&self, _: &P, memory: &Self::Memory) -> P::State {
        memory.state(memory.work.goal.expect("a goal was found")).clone()
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>, F: Frontier<SumOf<P>>> Trace<P>
    for WeightedRun<P::State, SumOf<P>, H, F>
{
    fn path(&self, problem: &P, memory: &Self::Memory) -> Option<Path<P::State, P::Move, SumOf<P>>> {
        let (states, costs) = memory.best_way()?;
        Path::through::<P, Weights>(problem, states, costs)
    }

    fn has_closest(&self, memory: &Self::Memory) -> bool {
        memory.work.frontier.closest().is_some()
    }

    fn begin_again(&mut self, problem: &P, memory: &mut Self::Memory) {
        self.rules.bounds = problem.bounds();
        self.start_from(problem, memory);
    }
}

impl<P: Weighted, H: Heuristic<P::State, SumOf<P>>, F: Frontier<SumOf<P>>> Settle<P>
    for WeightedRun<P::State, SumOf<P>, H, F>
{
    type Metric = Weights;

    fn field(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        _: Settled<P::State, SumOf<P>>,
    ) -> Field<P::State, SumOf<P>> {
        memory.field(problem.bounds(), memory.work.goal.map(|_| self.cost))
    }
}

impl<P: Weighted, F: Frontier<SumOf<P>>> Recall<P> for WeightedRun<P::State, SumOf<P>, NoHeuristic, F> {
    fn goals_from(
        &self,
        problem: &P,
        memory: &Self::Memory,
        first: usize,
        mut visit: impl FnMut(usize, SumOf<P>),
    ) -> usize {
        let Work { tree, taken, .. } = &*memory.work;
        let goals =
            taken[first..].iter().zip(first..).filter(|&(&node, _)| problem.is_goal(memory.state(node)));
        goals.for_each(|(&node, place)| visit(place, tree[node as usize].cost));
        taken.len()
    }

    fn path_to(
        &self,
        problem: &P,
        memory: &Self::Memory,
        place: usize,
    ) -> Option<Path<P::State, P::Move, SumOf<P>>> {
        let Work { tree, taken, frontier, .. } = &*memory.work;
        frontier.is_current(&tree[taken[place] as usize]).then(|| {
            let (states, costs) = memory.way_to(taken[place]);
            Path::through::<P, Weights>(problem, states, costs).expect(IMPURE)
        })
    }
}
