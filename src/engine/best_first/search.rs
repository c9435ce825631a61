//! Best-first search: Dijkstra's algorithm, and A* as the same loop with other keys.
//!
//! A state's mark is the least cost known for it, and a way that betters a mark waits in the queue under its
//! key. Ways are taken in exact order of key. A *batch* is some of the ways that tie, and is expanded before
//! any more are taken. A pause may split a batch but never changes it, so it never changes the order.

use super::memory::Memory;
use super::priority::Priority;
use super::relax::{MOST_TIES, Relax};
use super::tally::Tally;
use crate::engine::expand::{Batch, Expanded, Expander, Metric};
use crate::engine::ration::Ration;
use crate::engine::run::{Goals, Plan, Progress};
use crate::engine::visitor::Visitor;
use crate::problem::{Arithmetic, Problem};
use crate::state::{Bounds, State};
use core::hint::cold_path;
use core::marker::PhantomData;

/// Once the queue has held this many ways for each state, most are stale, and dropping them bounds its memory.
const MOST_WAYS_A_STATE: u64 = 3;

/// Every method must be given the bounds that the search was made with.
#[derive(Clone)]
pub struct BestFirst<C> {
    pub plan: Plan<C>,
    /// The key of the batch.
    pub key: C,
    /// The next node to expand.
    pub expanded: usize,
    /// The first node that is to be tested for a goal.
    tests_from: usize,
    /// Whether nodes have been visited whose layer has not been reported.
    is_in_layer: bool,
    /// Dijkstra's algorithm also reports [`Progress::Layer`] between batches, once there are this many nodes.
    pub pause_at: usize,
    /// Only A* keeps this up to date.
    tally: Tally<C>,
}

impl<C: Arithmetic> BestFirst<C> {
    /// A search with no start yet.
    #[inline]
    pub fn new<S: State, M>(
        bounds: &S::Bounds,
        memory: &mut Memory<S, M, C>,
        plan: Plan<C>,
    ) -> Self {
        memory.reset(bounds, &plan);
        Self {
            plan,
            key: C::zero(),
            expanded: 0,
            tests_from: plan.tests_from(0),
            is_in_layer: false,
            pause_at: usize::MAX,
            tally: Tally::new(),
        }
    }

    /// Queues the starts of `problem`.
    pub fn start<P, K>(
        &self,
        problem: &P,
        bounds: &Bounds<P::State>,
        priority: &mut impl Priority<P::State, C>,
        memory: &mut Memory<P::State, P::Move, C>,
    ) where
        P: Problem,
        K: Metric<P, Sum = C>,
    {
        for start in problem.starts() {
            let cost = K::start_cost(problem, &start);
            if cost.is_finite() && self.plan.allows(cost, K::rounding()) {
                Self::add_start(bounds, start, cost, priority, memory);
            }
        }
    }

    #[inline]
    pub fn add_start<S: State, M>(
        bounds: &S::Bounds,
        start: S,
        cost: C,
        priority: &mut impl Priority<S, C>,
        memory: &mut Memory<S, M, C>,
    ) {
        let Memory { records, queue, .. } = memory;
        let offer = |mark: &mut C::Mark| cost.offer(mark, &mut records.wide);
        if let Some(way) = records.marks.add_start(bounds, start, cost, offer)
            && let Some(key) = priority.start_key(records.marks.state_of(&way), cost)
        {
            queue.push(key, way);
        }
    }

    /// The cost of the next node to expand, or else of the last.
    #[inline]
    pub fn cost_in_hand<S: State, M>(&self, memory: &Memory<S, M, C>, keys_are_costs: bool) -> C {
        let node = self
            .expanded
            .min(memory.records.marks.nodes.len().saturating_sub(1));
        if keys_are_costs {
            self.key
        } else {
            memory.batch_costs[node % MOST_TIES]
        }
    }

    /// Searches on, as [`Run::advance`](crate::engine::Run::advance) does. A goal is the next node to expand.
    #[inline]
    pub fn advance<P, K, Q, V>(
        &mut self,
        problem: &P,
        bounds: &Bounds<P::State>,
        (priority, expander): (&mut Q, &mut impl Expander<P>),
        memory: &mut Memory<P::State, P::Move, C>,
        fuel: &mut usize,
        visitor: &mut V,
    ) -> Progress
    where
        P: Problem,
        K: Metric<P, Sum = C>,
        Q: Priority<P::State, C>,
        V: Visitor<P::State, C>,
    {
        let max_cost = self.plan.max_cost;
        let mut ration = Ration::draw(fuel, memory.records.marks.until_tidy());
        loop {
            if self.expanded == memory.records.marks.nodes.len()
                && let Some(news) = self.take_batch(priority, memory, V::LOOKS)
            {
                return news;
            }
            if ration.is_spent() {
                self.tidy::<_, _, Q>(bounds, memory);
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
                expander.expand(problem, batch, &mut memory.buffers.edges, ration.left());
            self.expanded = end;
            if V::LOOKS && self.plan.goals == Goals::Ignore {
                visitor.visit_moves(&memory.buffers.edges, |edge| {
                    K::price(problem, states(edge.from()), edge)
                });
            }
            if V::LOOKS
                && self.plan.is_visited
                && let Err(failure) = visitor.visit(self.key, (first..end).map(states))
            {
                return Progress::Failed(failure);
            }
            if is_goal {
                let news = self.plan.at_goal(self.cost_in_hand(memory, Q::IS_COST));
                self.tests_from = self.plan.tests_from(end + 1);
                if let Some(news) = news {
                    return news;
                }
            }

            let queued = self.relax::<P, K, Q>(problem, bounds, max_cost, priority, memory);
            ration.burn(queued.max(end - first));
        }
    }

    /// Makes nodes of the next batch, unless there is news to give. As a call, this would slow a batch of one.
    #[inline(always)]
    fn take_batch<S: State, M, Q: Priority<S, C>>(
        &mut self,
        priority: &mut Q,
        memory: &mut Memory<S, M, C>,
        is_visited: bool,
    ) -> Option<Progress> {
        if Q::IS_COST && self.expanded >= self.pause_at {
            return Some(Progress::Layer);
        }
        if !memory.records.marks.keeps_tree() {
            memory.records.marks.nodes.forget(self.expanded);
            self.expanded = 0;
        }
        loop {
            let least = memory.queue.open();
            if is_visited && self.is_in_layer && least.is_none_or(|ties| ties.key != self.key) {
                self.is_in_layer = false;
                return Some(Progress::Layer);
            }
            let Some(ties) = least else {
                return Some(Progress::Spent);
            };
            if Q::IS_COST || ties.key != self.key {
                if self.plan.is_past_last_layer(ties.key) {
                    return Some(Progress::Spent);
                }
                if !Q::IS_COST && self.tally.rises_steeply(ties.key) {
                    memory.put_costliest_first(ties);
                    continue;
                }
                if !Q::IS_COST && self.tally.changes_order(memory.records.marks.reached()) {
                    self.requeue(Some(priority), memory);
                    continue;
                }
            }

            let end = if Q::IS_COST {
                usize::MAX
            } else {
                self.expanded + self.tally.batch_size()
            };
            let mut node = self.expanded;
            while let Some(way) = if Q::IS_COST {
                memory.queue.pop_unstacked(ties)
            } else {
                memory.queue.pop(ties)
            } {
                if !memory.is_current(&way) {
                    continue;
                }
                let cost = way.cost;
                let records = &mut memory.records;
                if !Q::IS_COST {
                    memory.batch_costs[node % MOST_TIES] = cost;
                    if let Some(bar) = priority.reopens_below(cost) {
                        bar.store(records.marks.mark_of(&way), &mut records.wide);
                    }
                }
                let node_cost = if records.marks.keeps_tree() {
                    records.node_cost(cost)
                } else {
                    C::Mark::default()
                };
                records.marks.add_node(way, node_cost);
                node += 1;
                if !Q::IS_COST && node == end {
                    break;
                }
            }
            if node > self.expanded {
                self.key = ties.key;
                if is_visited {
                    self.is_in_layer = self.plan.by_layer;
                }
                if !Q::IS_COST && !self.tally.is_in_cost_order {
                    self.tally.taken += node - self.expanded;
                }
                return None;
            }
        }
    }

    /// Queues those of the edges that are the cheapest ways yet to their states, and returns how many they are.
    #[inline]
    fn relax<P, K, Q>(
        &self,
        problem: &P,
        bounds: &Bounds<P::State>,
        max_cost: Option<C>,
        priority: &mut Q,
        memory: &mut Memory<P::State, P::Move, C>,
    ) -> usize
    where
        P: Problem,
        K: Metric<P, Sum = C>,
        Q: Priority<P::State, C>,
    {
        let Memory {
            records,
            queue,
            overflows,
            batch_costs,
            buffers,
        } = memory;

        let relax = Relax::<P, K, Q> {
            problem,
            costs: batch_costs,
            key: self.key,
            priority: PhantomData,
            max_cost,
            wide: &mut records.wide,
            overflows,
        };
        records.marks.sift(
            bounds,
            buffers,
            relax,
            #[inline(always)]
            |_, interned, way| {
                if Q::IS_COST {
                    queue.push(way.cost, way);
                } else if let Some(key) = self.key_of(priority, way.state(interned), way.cost) {
                    queue.push_likely_tie(key, way);
                }
            },
        )
    }

    /// Lets the store change its form, and drops the stale ways if they have piled up. Neither changes the order.
    #[cold]
    #[inline(never)]
    fn tidy<S: State, M, Q: Priority<S, C>>(
        &mut self,
        bounds: &S::Bounds,
        memory: &mut Memory<S, M, C>,
    ) {
        let Memory { records, queue, .. } = memory;
        records
            .marks
            .tidy(bounds, |visit| queue.items().for_each(visit));
        if queue.most_held() as u64 > MOST_WAYS_A_STATE * records.marks.reached() {
            self.requeue(None::<&mut Q>, memory);
        }
    }

    #[inline]
    fn key_of<S, Q: Priority<S, C>>(&self, priority: &mut Q, state: &S, cost: C) -> Option<C> {
        let key = priority.key(state, cost, self.key)?;
        if self.tally.is_in_cost_order {
            cold_path();
            return Some(cost);
        }
        Some(key)
    }

    /// Drops the stale ways from the queue. The rest keep their keys, or else get new ones from `priority`.
    #[cold]
    #[inline(never)]
    fn requeue<S: State, M>(
        &self,
        mut priority: Option<&mut impl Priority<S, C>>,
        memory: &mut Memory<S, M, C>,
    ) {
        for (key, way) in memory.drain_queue().into_iter().rev() {
            let state = memory.records.marks.state_of(&way);
            let new_key = priority
                .as_deref_mut()
                .and_then(|priority| self.key_of(priority, state, way.cost));
            memory.queue.push(new_key.unwrap_or(key), way);
        }
    }
}
