//! A*, and Dijkstra's algorithm as A* with an estimate of zero.
//!
//! Each state has a node with the cheapest known way to it. A cheaper way *opens* the node and queues it
//! again, even if it has been expanded, so an estimate need not be consistent. Expanding closes the node,
//! which makes its older queue entries stale.

use super::field::{Field, Parents};
use super::metric::{Weights, for_each_move};
use super::queue::Queue;
use super::{Beside, Goals, Keep, Plan, Progress, Run, Stats, Survey, trace};
use crate::problem::{Cost, Weighted};
use crate::state::State;
use crate::store::{NOWHERE, Position, Positions};
use alloc::vec::Vec;
use smallvec::SmallVec;

/// A lower bound on the cost from a state to a goal.
pub trait Estimate<S> {
    fn of(&mut self, state: &S) -> u64;
}

pub struct NoEstimate;

impl<S> Estimate<S> for NoEstimate {
    #[inline(always)]
    fn of(&mut self, _: &S) -> u64 {
        0
    }
}

impl<S, C: Cost, H: FnMut(&S) -> C> Estimate<S> for H {
    #[inline(always)]
    fn of(&mut self, state: &S) -> u64 {
        self(state).unsigned().unwrap_or(0)
    }
}

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    parent: Position,
    open: bool,
}

/// What an expansion writes to.
struct Tree<S: State, H> {
    store: Positions<S>,
    nodes: Vec<Node>,
    queue: Queue,
    estimate: H,
    plan: Plan,
    /// The state being expanded, and its cost.
    parent: Position,
    cost: u64,
}

impl<S: State, H: Estimate<S>> Tree<S, H> {
    /// The list of states cannot grow while one of them is borrowed. A plain state is copied out. Cloning one
    /// that owns memory would allocate, so its successors wait in a scratch list instead.
    #[inline(always)]
    fn expand<P: Weighted<State = S>>(&mut self, problem: &P) {
        let from = &self.store.states()[self.parent as usize];
        if const { core::mem::needs_drop::<S>() } {
            let mut scratch = SmallVec::<[(u64, S); 16]>::new();
            for_each_move::<P, Weights>(problem, from, |step, _, to| scratch.push((step, to)));
            scratch.drain(..).for_each(|(step, to)| self.relax(step, to));
        } else {
            for_each_move::<P, Weights>(
                problem,
                &from.clone(),
                #[inline(always)]
                |step, _, to| self.relax(step, to),
            );
        }
    }

    #[inline(always)]
    fn relax(&mut self, step: u64, to: S) {
        let Some(cost) = self.cost.checked_add(step).filter(|&cost| cost <= self.plan.max_cost) else {
            return;
        };
        let node = Node { cost, parent: self.parent, open: true };
        let at = match self.store.insert(to) {
            None => {
                self.nodes.push(node);
                self.nodes.len() - 1
            }
            Some(at) => {
                let known = &mut self.nodes[at as usize];
                if known.cost <= cost {
                    return;
                }
                *known = node;
                at as usize
            }
        };
        let key = cost.saturating_add(self.estimate.of(&self.store.states()[at]));
        self.queue.push(key, at as Position);
    }
}

pub struct BestFirst<P: Weighted, H = NoEstimate> {
    problem: P,
    tree: Tree<P::State, H>,
    /// The states expanded, in order: all of them if costs are kept, or those of the layer in hand.
    settled: Vec<Position>,
    layer_reported: bool,
}

impl<P: Weighted + Copy> BestFirst<P> {
    pub fn new(problem: P, plan: Plan) -> Self {
        Self::steered(problem, NoEstimate, plan)
    }
}

impl<P: Weighted + Copy, H: Estimate<P::State>> BestFirst<P, H> {
    pub fn steered(problem: P, estimate: H, plan: Plan) -> Self {
        let (store, nodes) = (Positions::new(problem.bounds()), Vec::with_capacity(256));
        let mut tree = Tree { store, nodes, queue: Queue::new(), estimate, plan, parent: NOWHERE, cost: 0 };
        for start in problem.starts() {
            tree.relax(0, start);
        }
        Self { problem, tree, settled: Vec::new(), layer_reported: false }
    }

    #[inline(always)]
    fn run(&mut self, problem: P, fuel: &mut usize) -> Progress {
        let tree = &mut self.tree;
        if core::mem::take(&mut self.layer_reported) {
            self.settled.clear();
        }
        let lists_settled = tree.plan.by_layer || tree.plan.keep == Keep::ParentsAndCosts;
        loop {
            if tree.plan.by_layer && !self.settled.is_empty() && !tree.queue.has_tie() {
                self.layer_reported = true;
                return Progress::Layer;
            }
            if *fuel == 0 {
                return Progress::OutOfFuel;
            }
            let Some((_, at)) = tree.queue.pop().filter(|&(key, _)| key <= tree.plan.max_cost) else {
                return Progress::Spent;
            };
            let node = &mut tree.nodes[at as usize];
            if !core::mem::take(&mut node.open) {
                continue;
            }
            (tree.parent, tree.cost) = (at, node.cost);
            if tree.plan.goals != Goals::Ignore
                && problem.is_goal(&tree.store.states()[at as usize])
                && tree.plan.ends_at_goal(tree.cost)
            {
                return Progress::Found;
            }
            if lists_settled {
                self.settled.push(at);
            }
            let before = tree.nodes.len();
            tree.expand(&problem);
            *fuel = fuel.saturating_sub(1 + tree.nodes.len() - before);
        }
    }
}

impl<P: Weighted + Copy, H: Estimate<P::State>> Run for BestFirst<P, H> {
    type State = P::State;

    fn advance(&mut self, fuel: &mut usize) -> Progress {
        self.problem.beside(
            self,
            #[inline(always)]
            |problem, run| run.run(problem, fuel),
        )
    }

    fn stats(&self) -> Stats {
        let Tree { store, cost, .. } = &self.tree;
        Stats { reached: store.states().len() as u64, hashed: store.hashed() as u64, cost: *cost }
    }

    fn goal(&self) -> P::State {
        self.tree.store.states()[self.tree.parent as usize].clone()
    }

    fn into_states(self) -> Vec<P::State> {
        let Tree { store, nodes, parent: goal, .. } = &self.tree;
        trace(*goal, |at| nodes[at as usize].parent, |at| store.states()[at as usize].clone())
    }
}

impl<P: Weighted + Copy> Survey for BestFirst<P> {
    fn layer(&self) -> Vec<P::State> {
        self.settled.iter().map(|&at| self.tree.store.states()[at as usize].clone()).collect()
    }

    fn into_field(self) -> Field<P::State> {
        let Tree { store, nodes, .. } = self.tree;
        let parents = Parents::Stored(nodes.iter().map(|node| node.parent).collect());
        Field {
            store,
            costs: nodes.into_iter().map(|node| node.cost).collect(),
            parents,
            order: self.settled,
        }
    }
}
