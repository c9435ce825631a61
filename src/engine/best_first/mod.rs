//! The frontier of A*, and of Dijkstra's algorithm as A* with no heuristic.
//!
//! A state's mark is the least cost known for it, and a node's key is its cost and its heuristic together. A cheaper way
//! queues a state again, even if it has been expanded, so neither need the heuristic be consistent nor the order exact.

mod buckets;
mod open;
mod pace;
mod quickheap;

use super::run::Plan;
use super::weighted::{Batch, Frontier, Order};
use crate::problem::Sum;
use crate::store::{Costs, Node, Touched};
use alloc::boxed::Box;
use core::any::Any;
use core::hint::select_unpredictable;
use open::{Open, OpenList};

pub struct BestFirst<C: Sum> {
    costs: Costs<C>,
    rounding: C,
    open: Box<dyn OpenList<C>>,
}

impl<C: Sum> Default for BestFirst<C> {
    /// The open list knows nothing of states, so for plain sums it is compiled once, here, and not in every program.
    fn default() -> Self {
        type Maker<C> = fn() -> Box<dyn OpenList<C>>;
        #[inline(never)]
        fn makers() -> [&'static dyn Any; 2] {
            [
                &((|| Box::<Open<u64>>::default()) as Maker<u64>),
                &((|| Box::<Open<f64>>::default()) as Maker<f64>),
            ]
        }
        let open = if const { size_of::<C>() > 8 } {
            Box::<Open<C>>::default()
        } else {
            makers().into_iter().find_map(<dyn Any>::downcast_ref::<Maker<C>>).expect("only a pair is larger")(
            )
        };
        Self { costs: Costs::default(), rounding: C::default(), open }
    }
}

impl<C: Sum> BestFirst<C> {
    /// The least cost known for `number`.
    #[inline]
    pub fn cost_of(&self, number: u32) -> Option<C> {
        self.costs.get(number)
    }
}

impl<C: Sum> Frontier<C> for BestFirst<C> {
    type Mark = C::Mark;

    fn reset(&mut self, plan: Plan<C>, order: Order<C>, touched: &Touched) {
        self.costs.reset(touched);
        self.open.reset(plan, order);
        self.rounding = order.rounding;
    }

    #[inline]
    fn marks(&mut self, len: usize) -> (&mut [C::Mark], C) {
        (self.costs.narrow(len), self.rounding)
    }

    #[inline]
    fn offer(mark: &mut C::Mark, cost: C, rounding: C) -> bool {
        let is_cheaper = cost.beats_mark(*mark, rounding);
        *mark = select_unpredictable(is_cheaper, cost.mark(), *mark);
        is_cheaper
    }

    fn offer_wide(&mut self, way: Node<C>) -> (bool, bool) {
        self.costs.offer_wide(way, self.rounding)
    }

    #[inline]
    fn queue(&mut self, tree: &[Node<C>], first: usize, heuristics: &[C]) {
        self.open.queue(tree, first, heuristics);
    }

    #[inline]
    fn take(&mut self, tree: &[Node<C>], reached: usize, best: Option<C>, batch: &mut Batch<C>) {
        self.open.take(&self.costs, tree, reached, best, batch);
    }

    fn is_current(&self, node: &Node<C>) -> bool {
        self.costs.is_current(node)
    }

    fn closest(&self) -> Option<u32> {
        self.open.closest()
    }

    fn check_overflow(&mut self, limit: Option<C>) {
        self.costs.check_overflow(limit);
    }

    fn renumber(&mut self, numbers: &[u32], len: usize) {
        self.costs.renumber(numbers, len);
        self.open.renumber(numbers);
    }

    fn for_each_node(&mut self, visit: &mut dyn FnMut(&mut u32)) {
        self.open.for_each_node(visit);
    }
}
