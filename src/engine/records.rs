//! What 0-1 BFS and best-first search both keep: marks, and a tree of nodes with their costs.

use super::field::{DistanceField, Parents};
use super::path::Path;
use super::queue::Queue;
use super::run::{Keep, Plan, Stats};
use crate::problem::{Arithmetic, Problem, WideCosts, push_if};
use crate::state::State;
use crate::store::{Interner, Marks, ReadMove, Tree};
use alloc::vec::Vec;

/// `K` is the mark of a state, and `C` the cost of a node.
#[derive(Clone)]
pub struct Records<S, M, K, C: Arithmetic> {
    pub marks: Marks<S, M, K, C::Mark>,
    pub wide: WideCosts,
}

impl<S, M, K, C: Arithmetic> Default for Records<S, M, K, C> {
    fn default() -> Self {
        Self {
            marks: Marks::default(),
            wide: Vec::new(),
        }
    }
}

impl<S: State, M, K: Copy + Default + PartialEq, C: Arithmetic> Records<S, M, K, C> {
    #[inline]
    pub fn reset(&mut self, bounds: &S::Bounds, plan: &Plan<C>) {
        self.marks
            .reset(bounds, plan.keep >= Keep::Path, plan.lifespan);
        self.wide.clear();
    }

    /// `cost`, in the form that a node has it.
    #[inline]
    pub fn node_cost(&mut self, cost: C) -> C::Mark {
        let mut mark = C::Mark::default();
        cost.store(&mut mark, &mut self.wide);
        mark
    }

    #[inline]
    pub fn cost(&self, node: usize) -> C {
        C::load(self.marks.nodes.link(node).cost, &self.wide)
    }

    pub fn stats(&self, cost: u64) -> Stats {
        Stats {
            reached: self.marks.reached(),
            hashed: self.marks.out_of_bounds(),
            interned: self.marks.interned(),
            cost,
        }
    }

    /// The states from a start to the node `end`, the moves as `read` gives them, and the cost at each state.
    pub fn trace<R: ReadMove<M>>(&mut self, end: usize, read: R) -> Path<S, R::Move, C> {
        let depth = self.marks.depth(end);
        let mut costs = Vec::with_capacity(depth + 1);
        let note_cost = |&mark: &C::Mark| push_if(&mut costs, true, C::load(mark, &self.wide));
        let (states, moves) = self.marks.trace(end, depth, read, note_cost);
        costs.reverse();
        Path::with_costs(states, moves, costs)
    }

    /// Every node. No state may have been taken twice.
    pub fn field(&self, bounds: S::Bounds) -> DistanceField<S, C> {
        let nodes = 0..self.marks.nodes.len();
        let states = nodes
            .clone()
            .map(|node| self.marks.state(node).clone())
            .collect();
        let parents = nodes
            .clone()
            .map(|node| self.marks.nodes.link(node).parent())
            .collect();
        let costs = nodes.map(|node| self.cost(node)).collect();
        DistanceField::new(
            bounds,
            Interner::unindexed(states),
            costs,
            Parents::Stored(parents),
        )
    }

    /// The same after A*, which takes states out of the order of cost and may take one twice. It has those that cost
    /// no more than the cheapest goal, and no parents.
    pub fn field_to_goal(&self, problem: &impl Problem<State = S>) -> DistanceField<S, C> {
        let nodes = 0..self.marks.nodes.len();
        let goal_costs = nodes
            .clone()
            .filter(|&node| problem.is_goal(self.marks.state(node)))
            .map(|node| self.cost(node));
        let best = goal_costs.reduce(|best, cost| if cost < best { cost } else { best });
        let mut queue = Queue::default();
        for node in nodes.filter(|&node| Some(self.cost(node)) <= best) {
            queue.push(self.cost(node), node as u32);
        }
        let mut states = Interner::default();
        let mut costs = Vec::new();
        while let Some(ties) = queue.open() {
            while let Some(node) = queue.pop(ties) {
                let is_new =
                    states.len() == states.add_quickly(self.marks.state(node as usize).clone());
                push_if(&mut costs, is_new, ties.key);
            }
        }
        DistanceField::new(
            problem.bounds(),
            states,
            costs,
            Parents::Derived(|_, _| None),
        )
    }
}
