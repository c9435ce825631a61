//! What sets one engine with costs apart from another: its marks, and the order of its frontier.

use crate::engine::run::Plan;
use crate::problem::Sum;
use crate::store::{Node, Touched};

/// The most states in a batch.
pub const BATCH: usize = 64;

/// The nodes that have been taken from the frontier.
pub struct Batch<C> {
    pub len: usize,
    pub nodes: [u32; BATCH],
    pub costs: [C; BATCH],
    /// The numbers of their states.
    pub numbers: [u32; BATCH],
    /// Their least key, which is at most that of any node left.
    pub least: C,
}

impl<C: Sum> Default for Batch<C> {
    fn default() -> Self {
        Self {
            len: 0,
            nodes: [0; BATCH],
            costs: [C::default(); BATCH],
            numbers: [0; BATCH],
            least: C::default(),
        }
    }
}

impl<C: Sum> Batch<C> {
    /// Puts in `place` the `node` that is `at` in the tree.
    #[inline]
    pub fn set(&mut self, place: usize, at: u32, node: &Node<C>) {
        let place = place % BATCH;
        (self.nodes[place], self.costs[place], self.numbers[place]) = (at, node.cost, node.number);
    }

    /// Where its states are among those of the [`Numbering`](crate::store::Numbering).
    #[inline]
    pub fn places(&self, is_flat: bool) -> &[u32] {
        &self.all_places(is_flat)[..self.len]
    }

    #[inline]
    pub fn all_places(&self, is_flat: bool) -> &[u32; BATCH] {
        if is_flat { &self.nodes } else { &self.numbers }
    }
}

/// How a search orders its nodes.
#[derive(Clone, Copy, Default)]
pub struct Order<C> {
    /// Whether each node comes with a heuristic.
    pub is_steered: bool,
    /// The share of a sum that may be put down to rounding.
    pub rounding: C,
}

/// The nodes that wait to be expanded, and a mark for the number of each state.
pub trait Frontier<C: Sum>: Default {
    /// The default is for a state that has not been reached.
    type Mark: Copy + Default + Eq;

    /// Begins again. The marks that are not blank are those of the `touched` numbers.
    fn reset(&mut self, plan: Plan<C>, order: Order<C>, touched: &Touched);

    /// The marks of the numbers below `len`, and what [`offer`](Self::offer) must know. There are none once it has
    /// been [widened](Self::offer_wide).
    fn marks(&mut self, len: usize) -> (&mut [Self::Mark], C);

    /// Notes a way that costs `cost`, and says whether it is the cheapest yet.
    fn offer(mark: &mut Self::Mark, cost: C, context: C) -> bool;

    /// The same for a cost that may be too high for a mark. It first says whether the state is new.
    fn offer_wide(&mut self, way: Node<C>) -> (bool, bool);

    /// Adds the nodes of `tree` from `first` on, with their `heuristics` if it is steered.
    fn queue(&mut self, tree: &[Node<C>], first: usize, heuristics: &[C]);

    /// Fills `batch`, which is left empty only if nothing is left that matters beside a goal that costs `best`. So far
    /// `reached` states have marks.
    fn take(&mut self, tree: &[Node<C>], reached: usize, best: Option<C>, batch: &mut Batch<C>);

    /// Whether no cheaper way to the state of `node`, which has been taken, has been found since.
    fn is_current(&self, _node: &Node<C>) -> bool {
        true
    }

    /// The node with the least heuristic, and of those the cheapest.
    fn closest(&self) -> Option<u32> {
        None
    }

    /// Panics if the cheapest way to some state has overflowed, and would have cost less than `limit`.
    fn check_overflow(&mut self, _limit: Option<C>) {}

    /// Moves the mark of each number to that which `numbers` gives it, of those below `len`.
    fn renumber(&mut self, numbers: &[u32], len: usize);

    /// Shows `visit` each node that it holds.
    fn for_each_node(&mut self, visit: &mut dyn FnMut(&mut u32));
}
