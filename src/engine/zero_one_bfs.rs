//! Breadth-first search for moves that cost zero or one.
//!
//! A free move *admits* its state to the layer in hand. A paid one *parks* it for the next layer, and a free
//! way there may still turn up. A state's mark says which of the two has happened, so memory is bounded by
//! states and not by moves. The nodes, in the order that they were admitted, are the queue.

use super::expand::{Batch, Expand, Expanded, Expander, Metric, Serial, Weights};
use super::field::{DistanceField, Settled};
use super::path::Path;
use super::ration::Ration;
use super::records::Records;
use super::run::{Goals, Plan, Progress, Recall, Run, Settle, Stats, Trace};
use super::visitor::Visitor;
use crate::problem::{Edge, Weighted, ZeroOne};
use crate::state::State;
use crate::store::{Buffers, CloneMoves, Nodes, Sieve, SkipMoves, TakeMoves, Tree};
use core::hint::select_unpredictable;
use core::mem::{replace, take};

/// The marks of the states that have been reached. The better has all the bits of the other.
const PARKED: u8 = 0b10;
const ADMITTED: u8 = 0b11;

pub struct Memory<S, M> {
    records: Records<S, M, u8, u64>,
    /// Each has the number of its state where a node has its cost.
    parked: Nodes<S, M, u32>,
    buffers: Buffers<S, M, ZeroOne>,
}

impl<S, M> Default for Memory<S, M> {
    fn default() -> Self {
        Self {
            records: Records::default(),
            parked: Nodes::default(),
            buffers: Buffers::default(),
        }
    }
}

pub struct ZeroOneRun<S: State> {
    bounds: S::Bounds,
    search: ZeroOneBfs,
}

/// How far a search has got. Every method must be given the bounds that it began with.
struct ZeroOneBfs {
    plan: Plan<u64>,
    /// The cost of the layer in hand, and the same as its nodes have it.
    cost: u64,
    node_cost: u32,
    /// The next node to expand.
    expanded: usize,
    /// The first node that is to be tested for a goal.
    tests_from: usize,
    /// Whether the layer in hand has nodes, and has not been reported.
    is_in_layer: bool,
}

impl<S: State> ZeroOneRun<S> {
    pub fn begin<P: Weighted<State = S>>(
        problem: &P,
        memory: &mut Memory<S, P::Move>,
        plan: Plan<u64>,
    ) -> Self {
        let bounds = problem.bounds();
        let Memory {
            records,
            parked,
            buffers,
        } = memory;
        records.reset(&bounds, &plan);
        parked.clear();
        buffers.edges.clear();
        let node_cost = records.node_cost(0);
        for start in problem.starts() {
            let is_new = |mark: &mut u8| replace(mark, ADMITTED) != ADMITTED;
            if let Some(way) = records
                .marks
                .add_start(&bounds, start, ZeroOne::Zero, is_new)
            {
                records.marks.nodes.push_if(true, way, node_cost);
            }
        }
        let is_in_layer = records.marks.nodes.len() > 0;
        let search = ZeroOneBfs {
            plan,
            cost: 0,
            node_cost,
            expanded: 0,
            tests_from: plan.tests_from(0),
            is_in_layer,
        };
        Self { bounds, search }
    }
}

impl ZeroOneBfs {
    #[inline]
    fn advance<S: State, P, V>(
        &mut self,
        problem: &P,
        bounds: &S::Bounds,
        memory: &mut Memory<S, P::Move>,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress
    where
        P: Weighted<State = S, Cost = ZeroOne>,
        V: Visitor<S, u64>,
    {
        let mut ration = Ration::draw(fuel, memory.records.marks.until_tidy());
        loop {
            if self.expanded == memory.records.marks.nodes.len()
                && let Some(news) = self.open_next_layer(memory)
            {
                return news;
            }
            if ration.is_spent() {
                self.tidy(bounds, memory);
                if !ration.draw_more(memory.records.marks.until_tidy()) {
                    return Progress::OutOfFuel;
                }
            }

            let marks = &memory.records.marks;
            let first = self.expanded;
            let states = marks.states();
            let range = first..marks.nodes.len();
            let batch = Batch {
                tests_from: self.tests_from,
                ..Batch::new(range, move |node| states(node))
            };
            let Expanded { end, is_goal } =
                Serial.expand(problem, batch, &mut memory.buffers.edges, ration.left());
            self.expanded = end;
            if V::LOOKS && self.plan.goals == Goals::Ignore {
                visitor.visit_moves(&memory.buffers.edges, |edge| {
                    Weights::price(problem, states(edge.from()), edge)
                });
            }
            if V::LOOKS
                && self.plan.is_visited
                && let Err(failure) = visitor.visit(self.cost, (first..end).map(states))
            {
                return Progress::Failed(failure);
            }
            if is_goal {
                let news = self.plan.at_goal(self.cost);
                self.tests_from = self.plan.tests_from(end + 1);
                if let Some(news) = news {
                    return news;
                }
            }

            let kept = self.admit_or_park(problem, bounds, memory);
            ration.burn(kept.max(end - first));
        }
    }

    /// Sorts the edges that better a mark into the free and the paid, and returns how many there were.
    #[inline]
    fn admit_or_park<S: State, P>(
        &self,
        problem: &P,
        bounds: &S::Bounds,
        memory: &mut Memory<S, P::Move>,
    ) -> usize
    where
        P: Weighted<State = S, Cost = ZeroOne>,
    {
        let Memory {
            records,
            parked,
            buffers,
        } = memory;
        let offers = Offers {
            problem,
            is_last_layer: self.plan.max_cost == Some(self.cost),
        };
        let node_cost = self.node_cost;
        records.marks.sift(
            bounds,
            buffers,
            offers,
            #[inline(always)]
            move |nodes, _, way| {
                let is_free = way.cost == ZeroOne::Zero;
                let note = select_unpredictable(is_free, node_cost, way.number);
                select_unpredictable(is_free, nodes, &mut *parked).push_if(true, way, note);
            },
        )
    }

    /// Lets the store change its form, and forgets the nodes that have been expanded if no path needs them.
    #[cold]
    fn tidy<S: State, M>(
        &mut self,
        bounds: &S::Bounds,
        Memory {
            records, parked, ..
        }: &mut Memory<S, M>,
    ) {
        records.marks.tidy(bounds, |renumber| {
            take(parked).drain(|mut way| {
                renumber(&mut way);
                let number = way.number;
                parked.push_if(true, way, number);
            });
        });
        if !records.marks.keeps_tree() && self.expanded > records.marks.nodes.len() / 2 {
            records.marks.nodes.forget(self.expanded);
            self.expanded = 0;
        }
    }

    /// Admits the parked states to which no free way has turned up, unless there is news to give.
    #[inline]
    fn open_next_layer<S: State, M>(
        &mut self,
        Memory {
            records, parked, ..
        }: &mut Memory<S, M>,
    ) -> Option<Progress> {
        if self.plan.by_layer && replace(&mut self.is_in_layer, false) {
            return Some(Progress::Layer);
        }
        if self.plan.max_cost == Some(self.cost) {
            return Some(Progress::Spent);
        }
        self.node_cost = records.node_cost(self.cost + 1);
        parked.drain(|way| {
            let is_parked = replace(records.marks.mark_of(&way), ADMITTED) == PARKED;
            records.marks.nodes.push_if(is_parked, way, self.node_cost);
        });
        if self.expanded == records.marks.nodes.len() {
            return Some(Progress::Spent);
        }
        self.cost += 1;
        self.is_in_layer = true;
        None
    }
}

/// Offers each state the mark that its move has earned.
struct Offers<'a, P> {
    problem: &'a P,
    /// Whether a paid move would pass `max_cost`.
    is_last_layer: bool,
}

impl<P: Weighted<Cost = ZeroOne>> Sieve<P::State, P::Move, u8> for Offers<'_, P> {
    type Cost = ZeroOne;

    fn any_cost(&self) -> ZeroOne {
        ZeroOne::Zero
    }

    #[inline]
    fn cost(&mut self, from: &P::State, edge: &Edge<P::Move, P::State>) -> Option<ZeroOne> {
        let cost = self.problem.cost(from, edge.mv(), &edge.to);
        (!self.is_last_layer || cost == ZeroOne::Zero).then_some(cost)
    }

    #[inline]
    fn usual_cost(&mut self, from: &P::State, edge: &Edge<P::Move, P::State>) -> Option<ZeroOne> {
        (!self.is_last_layer).then(|| self.problem.cost(from, edge.mv(), &edge.to))
    }

    #[inline]
    fn offer(&mut self, mark: &mut u8, cost: ZeroOne) -> bool {
        let offered = ADMITTED ^ cost as u8;
        replace(mark, offered | *mark) < offered
    }
}

impl<P: Weighted<Cost = ZeroOne>> Run<P> for ZeroOneRun<P::State> {
    type Sum = u64;
    type Memory = Memory<P::State, P::Move>;

    fn advance<V: Visitor<P::State, u64>>(
        &mut self,
        problem: &P,
        memory: &mut Self::Memory,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress {
        let progress = problem.run_within(&self.bounds, |problem, bounds| {
            self.search.advance(problem, bounds, memory, fuel, visitor)
        });
        if self.search.plan.is_counted {
            memory.records.marks.count_out_of_bounds(&self.bounds);
        }
        progress
    }

    fn stats(&self, memory: &Self::Memory) -> Stats {
        memory.records.stats(self.search.cost)
    }

    fn cost(&self) -> u64 {
        self.search.cost
    }

    fn goal(&self, _: &P, memory: &mut Self::Memory) -> P::State {
        memory.records.marks.state(self.search.expanded).clone()
    }
}

impl<P: Weighted<Cost = ZeroOne>> Trace<P> for ZeroOneRun<P::State> {
    type Metric = Weights;

    fn path(&self, _: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move> {
        memory
            .records
            .trace(self.search.expanded, TakeMoves)
            .normalized()
    }

    fn route(&self, _: &P, memory: &mut Self::Memory) -> Path<P::State, ()> {
        memory.records.trace(self.search.expanded, SkipMoves)
    }

    fn begin_again(&mut self, problem: &P, memory: &mut Self::Memory) {
        *self = Self::begin(problem, memory, self.search.plan);
    }
}

impl<P: Weighted<Cost = ZeroOne>> Settle<P> for ZeroOneRun<P::State> {
    type Metric = Weights;

    fn field(
        &self,
        problem: &P,
        memory: &mut Self::Memory,
        _: Settled<P::State, u64>,
    ) -> DistanceField<P::State, u64> {
        memory.records.field(problem.bounds())
    }
}

impl<P: Weighted<Cost = ZeroOne>> Recall<P> for ZeroOneRun<P::State> {
    fn copy_path(&self, memory: &mut Self::Memory) -> Path<P::State, P::Move>
    where
        P::Move: Clone,
    {
        memory
            .records
            .trace(self.search.expanded, CloneMoves)
            .normalized()
    }
}
