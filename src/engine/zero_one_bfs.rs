//! Breadth-first search for moves that cost zero or one.
//!
//! A free move admits its state to the layer in hand. A paid one *parks* it for the next, and a free way there may
//! still turn up. Its mark says which of the two has happened, so memory is bounded by states and not by moves.

use super::run::{Goals, Plan};
use super::weighted::{BATCH, Batch, Frontier, Order};
use crate::store::{Node, Touched, lengthen};
use alloc::vec;
use alloc::vec::Vec;
use core::mem::swap;

const PARKED: u8 = 1;
const ADMITTED: u8 = 2;

#[derive(Default)]
pub struct ZeroOneQueue {
    marks: Vec<u8>,
    /// The cost of the layer in hand.
    cost: u64,
    finishes_layer: bool,
    /// The nodes of that layer that are being taken, and how many have been.
    due: Vec<u32>,
    taken: usize,
    /// Those that have been admitted since, and those that are parked.
    admitted: Vec<u32>,
    parked: Vec<u32>,
}

impl ZeroOneQueue {
    /// Makes due the parked nodes to whose states no free way has turned up.
    fn open_next_layer(&mut self, tree: &[Node<u64>]) {
        swap(&mut self.due, &mut self.parked);
        let mut len = 0;
        for place in 0..self.due.len() {
            let at = self.due[place];
            let mark = core::mem::replace(&mut self.marks[tree[at as usize].number as usize], ADMITTED);
            self.due[len] = at;
            len += usize::from(mark == PARKED);
        }
        self.due.truncate(len);
        self.cost += 1;
    }
}

impl Frontier<u64> for ZeroOneQueue {
    type Mark = u8;

    fn reset(&mut self, plan: Plan<u64>, _: Order<u64>, touched: &Touched) {
        touched.wipe(&mut self.marks);
        [&mut self.due, &mut self.admitted, &mut self.parked].into_iter().for_each(Vec::clear);
        (self.cost, self.taken, self.finishes_layer) = (0, 0, plan.goals == Goals::FinishLayer);
    }

    #[inline]
    fn marks(&mut self, len: usize) -> (&mut [u8], u64) {
        if self.marks.len() < len {
            lengthen(&mut self.marks, len);
        }
        (&mut self.marks, self.cost)
    }

    #[inline]
    fn offer(mark: &mut u8, cost: u64, layer: u64) -> bool {
        let (before, wanted) = (*mark, ADMITTED - (cost - layer) as u8);
        *mark = before.max(wanted);
        before < wanted
    }

    fn offer_wide(&mut self, way: Node<u64>) -> (bool, bool) {
        let mark = &mut self.marks[way.number as usize];
        (*mark == 0, Self::offer(mark, way.cost, self.cost))
    }

    fn queue(&mut self, tree: &[Node<u64>], first: usize, _: &[u64]) {
        let (nodes, held) = (&tree[first..], [self.admitted.len(), self.parked.len()]);
        self.admitted.resize(held[0] + nodes.len(), 0);
        self.parked.resize(held[1] + nodes.len(), 0);
        let (admitted, parked, mut free) = (&mut self.admitted[held[0]..], &mut self.parked[held[1]..], 0);
        for (place, node) in nodes.iter().enumerate() {
            (admitted[free], parked[place - free]) = ((first + place) as u32, (first + place) as u32);
            free += usize::from(node.cost == self.cost);
        }
        self.admitted.truncate(held[0] + free);
        self.parked.truncate(held[1] + nodes.len() - free);
    }

    fn take(&mut self, tree: &[Node<u64>], _: usize, best: Option<u64>, batch: &mut Batch<u64>) {
        batch.len = 0;
        if best.is_some() && !self.finishes_layer {
            return;
        }
        if self.taken == self.due.len() {
            self.due.clear();
            self.taken = 0;
            if !self.admitted.is_empty() {
                swap(&mut self.due, &mut self.admitted);
            } else if best.is_none() {
                self.open_next_layer(tree);
            }
        }
        let due = &self.due[self.taken..self.due.len().min(self.taken + BATCH)];
        due.iter().enumerate().for_each(|(place, &at)| batch.set(place, at, &tree[at as usize]));
        batch.len = due.len();
        (self.taken, batch.least) = (self.taken + batch.len, self.cost);
    }

    fn renumber(&mut self, numbers: &[u32], len: usize) {
        let marks = core::mem::replace(&mut self.marks, vec![0; len]);
        numbers.iter().zip(marks).for_each(|(&number, mark)| self.marks[number as usize] = mark);
    }

    fn for_each_node(&mut self, visit: &mut dyn FnMut(&mut u32)) {
        self.due[self.taken..].iter_mut().chain(&mut self.admitted).chain(&mut self.parked).for_each(visit);
    }
}
