//! All that a search with costs holds, and its housekeeping between batches.

use super::frontier::{Batch, Frontier, Order};
use crate::engine::best_first::BestFirst;
use crate::engine::field::{Field, Parents};
use crate::engine::run::Plan;
use crate::problem::Sum;
use crate::state::State;
use crate::store::{Interner, NO_PARENT, Node, Numbering, Touched, Tree, narrow, prefix_sums};
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

/// A smaller tree than this is not worth pruning.
const FEW_NODES: usize = 4096;

/// A larger tree than this does not fit the nearer caches.
const MANY_NODES: usize = 1 << 17;

/// Flat states are kept one for each node of the tree.
pub struct Memory<S, C: Sum, F> {
    pub numbering: Numbering<S>,
    pub work: Box<Work<C, F>>,
}

/// The part that knows nothing of states.
#[derive(Default)]
pub struct Work<C: Sum, F> {
    pub tree: Tree<C>,
    pub frontier: F,
    pub batch: Batch<C>,
    /// The cheapest goal so far.
    pub goal: Option<u32>,
    /// Each node that has been taken, if a field is wanted.
    pub taken: Vec<u32>,
    /// The size of tree at which it is next pruned.
    pub prune_at: usize,
    /// How many states have a mark, and which they are. The list lacks some while it `is_behind`, as after a panic.
    pub reached: u64,
    pub touched: Touched,
    pub is_behind: bool,
    /// Scratch: a way and a number for each edge, and a heuristic for each that survives.
    pub ways: Vec<Node<C>>,
    pub numbers: Vec<u32>,
    pub heuristics: Vec<C>,
}

impl<S, C: Sum, F: Default> Default for Memory<S, C, F> {
    fn default() -> Self {
        Self { numbering: Numbering::default(), work: Box::default() }
    }
}

impl<S: State, C: Sum, F: Frontier<C>> Memory<S, C, F> {
    #[inline]
    pub fn state(&self, node: u32) -> &S {
        let place = if self.numbering.is_flat() { node } else { self.work.tree[node as usize].number };
        &self.numbering.states()[place as usize]
    }

    /// The states from a start to the goal or, failing that, to the closest state, and the cost so far at each.
    pub fn best_way(&self) -> Option<(Vec<S>, Vec<C>)> {
        self.work.goal.or(self.work.frontier.closest()).map(|end| self.way_to(end))
    }

    /// The same, to the node `end`.
    pub fn way_to(&self, end: u32) -> (Vec<S>, Vec<C>) {
        let (tree, len) = (&self.work.tree, self.work.tree.way_back(end).count());
        let (mut states, mut costs) = (Vec::with_capacity(len), Vec::with_capacity(len));
        for node in tree.way_back(end) {
            states.push(self.state(node).clone());
            costs.push(tree[node as usize].cost);
        }
        states.reverse();
        costs.reverse();
        (states, costs)
    }

    /// Turns flat if that has been paid for, and drops the nodes that are no longer needed if they have piled up.
    #[inline]
    pub fn tidy(&mut self, bounds: &S::Bounds, keeps_paths: bool) {
        // Nearly all of a field's nodes stay needed, unless many ways lead to each state.
        let Work { tree, reached, taken, prune_at, .. } = &*self.work;
        if tree.len() >= *prune_at && (taken.is_empty() || tree.len() as u64 > 3 * reached) {
            self.numbering.retain(self.work.prune());
            self.reserve(FEW_NODES + 5 * self.work.tree.len());
        }
        if let Some(states) = self.numbering.turn_flat() {
            self.renumber(bounds, states);
            if keeps_paths {
                // Growing by steps would leave holes in the heap, and fresh pages cost more than the search does.
                self.reserve(self.numbering.len().min(MANY_NODES));
            }
        }
    }

    /// Puts off pruning until the tree has `nodes`, and makes room for those and a batch.
    fn reserve(&mut self, nodes: usize) {
        self.work.prune_at = self.work.prune_at.max(nodes);
        let more = (nodes + 1024).saturating_sub(self.work.tree.len());
        self.work.tree.reserve_exact(more);
        self.numbering.reserve(more);
    }

    #[cold]
    fn renumber(&mut self, bounds: &S::Bounds, states: Vec<S>) {
        let numbers = Vec::from_iter(states.iter().map(|state| self.numbering.number(bounds, state)));
        self.work.frontier.renumber(&numbers, self.numbering.len());
        self.work.touched.reset(false);
        for node in self.work.tree.iter_mut() {
            let old = node.number as usize;
            node.number = numbers[old];
            self.numbering.keep_one(node.number, states[old].clone());
        }
    }

    /// Each state that has been taken and is no start, with its parent and its cost, in no order.
    #[cfg(feature = "std")]
    pub fn ways_in(&self) -> impl Iterator<Item = (&S, &S, C)> {
        let nodes = self.work.taken.iter().map(|&at| (at, self.work.tree[at as usize]));
        let ways = nodes.filter(|(_, node)| node.parent != NO_PARENT && self.work.frontier.is_current(node));
        ways.map(|(at, node)| (self.state(at), self.state(node.parent), node.cost))
    }

    /// All the states that have been taken, but for those that cost more than `most`.
    pub fn field(&mut self, bounds: S::Bounds, most: Option<C>) -> Field<S, C> {
        let parents = self.work.settle(most);
        let (Work { tree, taken, .. }, is_flat) = (&*self.work, self.numbering.is_flat());
        let mut all = Vec::from_iter(self.numbering.take_states().into_states().into_iter().map(Some));
        let states = taken.iter().map(|&node| {
            let place = if is_flat { node } else { tree[node as usize].number };
            all[place as usize].take().expect("a state is settled once")
        });
        let costs = taken.iter().map(|&node| tree[node as usize].cost).collect();
        Field::new(bounds, Interner::unindexed(states.collect()), costs, Parents::Stored(parents))
    }
}

impl<S: State, C: Sum> Memory<S, C, BestFirst<C>> {
    /// The least cost known for `state`.
    #[inline]
    pub fn cost_of(&self, bounds: &S::Bounds, state: &S) -> Option<C> {
        self.work.frontier.cost_of(self.numbering.number_of(bounds, state)?)
    }
}

impl<C: Sum, F: Frontier<C>> Work<C, F> {
    pub fn reset(&mut self, plan: Plan<C>, order: Order<C>) {
        if self.is_behind {
            self.touched.reset(false);
        }
        self.frontier.reset(plan, order, &self.touched);
        self.touched.reset(plan.is_reused);
        self.tree.clear();
        self.taken.clear();
        (self.batch.len, self.goal, self.reached, self.prune_at, self.is_behind) =
            (0, None, 0, FEW_NODES, true);
    }

    /// Queues the nodes from `first` on, whose numbers are below `len`.
    #[inline]
    pub fn queue(&mut self, first: usize, len: usize) {
        narrow(self.tree.len());
        self.touched.note(self.tree[first..].iter().map(|node| node.number), len / 4);
        self.frontier.queue(&self.tree, first, &self.heuristics);
        self.is_behind = false;
    }

    /// Gives the places that the nodes which are left had.
    #[inline(never)]
    fn prune(&mut self) -> &[u32] {
        let Self { tree, frontier, goal, taken, .. } = self;
        tree.prune(|visit| {
            frontier.for_each_node(visit);
            goal.iter_mut().chain(&mut *taken).for_each(visit);
        })
    }

    /// Leaves one node in `taken` for each state within `most`, by rising cost, and gives the place of each one's parent.
    fn settle(&mut self, most: Option<C>) -> Vec<u32> {
        let Self { tree, frontier, taken, .. } = self;
        let node = |at: &u32| -> &Node<C> { &tree[*at as usize] };
        taken.retain(|at| frontier.is_current(node(at)) && most.is_none_or(|most| node(at).cost <= most));
        if !taken.is_sorted_by_key(|at| node(at).cost) {
            sort_by_cost(taken, |at| node(at).cost);
        }
        let mut places = vec![NO_PARENT; tree.len()];
        taken.iter().zip(0..).for_each(|(&at, place)| places[at as usize] = place);

        // A parent may have been bettered by so little that, for rounding, its child was not.
        let mut by_number = BTreeMap::new();
        let parents = taken.iter().map(|at| match places.get(node(at).parent as usize) {
            Some(&NO_PARENT) => {
                if by_number.is_empty() {
                    by_number.extend(taken.iter().map(|at| node(at).number).zip(0..));
                }
                by_number[&node(&node(at).parent).number]
            }
            place => place.copied().unwrap_or(NO_PARENT),
        });
        parents.collect()
    }
}

fn sort_by_cost<C: Sum>(nodes: &mut [u32], cost: impl Fn(&u32) -> C) {
    let mut keyed = Vec::from_iter(nodes.iter().map(|at| (cost(at), *at)));
    let most = keyed.iter().map(|(cost, _)| cost.whole()).max().unwrap_or(0);
    if !C::IS_WHOLE || most > nodes.len() as u64 {
        keyed.sort_unstable_by_key(|(cost, _)| cost.rank(0));
        return nodes.iter_mut().zip(keyed).for_each(|(place, (_, at))| *place = at);
    }
    // A counting sort.
    let mut firsts = vec![0u32; most as usize + 1];
    keyed.iter().for_each(|(cost, _)| firsts[cost.whole() as usize] += 1);
    prefix_sums(&mut firsts);
    for (cost, at) in keyed {
        let first = &mut firsts[cost.whole() as usize];
        (nodes[*first as usize], *first) = (at, *first + 1);
    }
}
