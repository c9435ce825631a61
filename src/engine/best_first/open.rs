//! The open list of a best-first search: which of the waiting nodes make the next batch.
//!
//! Reopening could expand a state any number of times. So once expansions clearly outnumber states, it is put off until
//! a goal is found, and then one last pass in order of cost tries whatever could still beat that. Weighted A* puts
//! it off for good, and takes one node at a time, as its bound needs.

use super::buckets::{Buckets, Slack};
use super::pace::Pace;
use super::quickheap::Item;
use crate::engine::run::{Goals, Keep, Plan};
use crate::engine::weighted::{Batch, Order};
use crate::problem::Sum;
use crate::store::{Costs, Node};
use alloc::vec::Vec;
use core::mem::take;
use fixedbitset::FixedBitSet;

/// The methods of a [`Frontier`](crate::engine::weighted::Frontier) that are not about marks.
pub trait OpenList<C: Sum>: Send + Sync {
    fn reset(&mut self, plan: Plan<C>, order: Order<C>);
    fn queue(&mut self, tree: &[Node<C>], first: usize, heuristics: &[C]);
    fn take(
        &mut self,
        costs: &Costs<C>,
        tree: &[Node<C>],
        reached: usize,
        best: Option<C>,
        batch: &mut Batch<C>,
    );
    fn closest(&self) -> Option<u32>;
    fn renumber(&mut self, numbers: &[u32]);
    fn for_each_node(&mut self, visit: &mut dyn FnMut(&mut u32));
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Reopen,
    PutOff,
    LastPass,
    NeverReopen,
}

/// The node with the least heuristic, and of those the cheapest.
#[derive(Clone, Copy)]
struct Closest<C> {
    heuristic: C,
    cost: C,
    node: u32,
}

#[derive(Default)]
pub struct Open<C: Sum> {
    plan: Plan<C>,
    order: Order<C>,
    queue: Buckets<C>,
    pace: Pace<C>,
    phase: Phase,
    /// While reopenings are put off: those that have been, and the numbers that have been expanded meanwhile.
    put_off: Vec<Item<C>>,
    closed: FixedBitSet,
    /// The least key of the last batch, and the cost of the best goal then.
    least: C,
    best: Option<C>,
    closest: Option<Closest<C>>,
    /// The closest node, if the heuristic has just led there at no cost. Any other is then likely to be wasted.
    dive: Option<Item<C>>,
}

impl<C: Sum> Open<C> {
    /// Takes some items, and adds those that are to be expanded to `batch`. It says whether any that matter were left.
    #[inline]
    fn take_some(
        &mut self,
        costs: &Costs<C>,
        tree: &[Node<C>],
        reached: usize,
        batch: &mut Batch<C>,
    ) -> bool {
        let (is_steered, rounding) =
            (self.order.is_steered && self.phase != Phase::LastPass, self.order.rounding);
        let mut slack = match self.phase {
            Phase::NeverReopen if self.best.is_some() => return false,
            Phase::NeverReopen => Slack { bucket: 1, ties: 1, needs_least: true, batch: 1 },
            _ => self.pace.slack(self.queue.len(), reached, is_steered),
        };
        if !self.queue.open(slack) {
            return false;
        }
        if self.plan.is_visited {
            (slack.bucket, slack.needs_least) = (1, true);
        }
        let to_beat = self.best.filter(|_| self.plan.goals == Goals::StopAtFirst);
        let is_past = |least: C| {
            to_beat.map_or(self.best.is_some_and(|best| best < least), |best| least.is_past(best, rounding))
        };
        // Keys can fall under a heuristic, and then only the heap knows whether one is left below a goal's cost.
        let closes = matches!(self.phase, Phase::PutOff | Phase::NeverReopen);
        let is_usual = self.best.is_none() && !closes;
        if (is_usual || !is_steered)
            && let Some(least) =
                self.queue.take_loosely(slack, |items| add_current(costs, tree, items, batch))
        {
            (self.least, batch.least) = (least, least);
            return !is_past(least);
        }
        let (any, mut matters) = (self.pace.size(slack, is_steered), true);
        self.queue.take_in_order(any, if is_steered { any } else { slack.batch }, |items| {
            let least = self.pace.note(items.iter().map(|item| item.key));
            (self.least, batch.least, matters) = (least, least, !is_past(least));
            if is_usual {
                return add_current(costs, tree, items, batch);
            }
            for item in items.iter().filter(|item| to_beat.is_none_or(|best| item.key.beats(best, rounding)))
            {
                let node = &tree[item.node as usize];
                if closes && costs.is_current(node) && close(&mut self.closed, node.number) {
                    self.put_off.extend((self.phase == Phase::PutOff).then_some(item));
                } else {
                    add_current(costs, tree, &[*item], batch);
                }
            }
        });
        matters
    }

    #[cold]
    fn put_back(&mut self, item: Item<C>) {
        self.queue.extend([item].into_iter());
    }

    /// Queues again all that waits, but for what is stale. For the last pass, it also takes up what was put off, drops
    /// what cannot beat the best goal, and keys the rest by cost.
    #[cold]
    fn requeue(&mut self, costs: &Costs<C>, tree: &[Node<C>], is_last_pass: bool) {
        let mut items = if is_last_pass { take(&mut self.put_off) } else { Vec::new() };
        self.put_off.retain(|item| costs.is_current(&tree[item.node as usize]));
        self.queue.drain_into(&mut items);
        if is_last_pass {
            items.retain(|item| self.best.is_none_or(|best| item.key.beats(best, self.order.rounding)));
            items.iter_mut().for_each(|item| (item.key, item.tie) = (tree[item.node as usize].cost, 1));
            (self.phase, self.pace, self.closed) = (Phase::LastPass, Pace::default(), FixedBitSet::new());
        }
        items.retain(|item| costs.is_current(&tree[item.node as usize]));
        self.queue.extend(items.into_iter());
    }
}

impl<C: Sum> OpenList<C> for Open<C> {
    fn reset(&mut self, plan: Plan<C>, order: Order<C>) {
        self.queue.clear();
        self.put_off.clear();
        self.closed = FixedBitSet::new();
        // The closest state within `max_cost` may lie on no path to a goal that is.
        (self.plan, self.order) =
            (Plan { max_cost: plan.max_cost.filter(|_| plan.keep != Keep::Closest), ..plan }, order);
        (self.pace, self.phase, self.least, self.best, self.closest, self.dive) = Default::default();
        if plan.weight > 1.0 {
            self.phase = Phase::NeverReopen;
        }
    }

    fn queue(&mut self, tree: &[Node<C>], first: usize, heuristics: &[C]) {
        let (nodes, rounding, least) =
            (tree[first..].iter().zip(first as u32..), self.order.rounding, self.least);
        self.pace.queued += tree.len() - first;
        if !self.order.is_steered {
            return self.queue.extend(nodes.map(|(&Node { cost, .. }, node)| Item {
                key: cost.rounded(least, rounding),
                tie: 1,
                node,
            }));
        }
        let (most, is_last_pass) = (self.plan.max_cost.unwrap_or(C::MAX), self.phase == Phase::LastPass);
        let (has_goal, best) = (self.best.is_some(), self.best.unwrap_or(C::MAX));
        let (is_usual, mut record) =
            (!has_goal && self.plan.max_cost.is_none(), self.closest.map_or(C::MAX, |old| old.heuristic));
        let Self { queue, closest, dive, plan: Plan { weight, .. }, .. } = self;
        let (weight, is_weighted) = (*weight, *weight > 1.0);
        queue.extend(nodes.zip(heuristics).filter_map(|((&Node { cost, .. }, node), &heuristic)| {
            let (total, fits) = cost.plus(heuristic);
            let (key, tie) =
                if is_last_pass { (cost, 1) } else { (total, heuristic.roughly().saturating_add(1)) };
            let key = if is_weighted { cost.weighted_key(heuristic, weight) } else { key };
            let item = Item { key: key.rounded(least, rounding), tie, node };
            let may_lead = fits
                && (is_usual || !most.beats(total, rounding) && (!has_goal || total.beats(best, rounding)));
            if (heuristic <= record || closest.is_none())
                && closest.is_none_or(|old| (heuristic, cost) <= (old.heuristic, old.cost))
            {
                (*closest, record) = (Some(Closest { heuristic, cost, node }), heuristic);
                if may_lead && item.key <= least && !is_last_pass {
                    return dive.replace(item);
                }
            }
            may_lead.then_some(item)
        }));
    }

    fn take(
        &mut self,
        costs: &Costs<C>,
        tree: &[Node<C>],
        reached: usize,
        best: Option<C>,
        batch: &mut Batch<C>,
    ) {
        (batch.len, self.best) = (0, best);
        let is_plain = best.is_none() && self.phase == Phase::Reopen;
        if let Some(dive) = self.dive.take() {
            if is_plain {
                add_current(costs, tree, &[dive], batch);
            } else {
                self.put_back(dive);
            }
        }
        // In a corridor there is nothing to choose.
        if is_plain
            && batch.len == 0
            && let Some(only) = self.queue.take_only()
        {
            (self.least, batch.least) = (only.key, only.key);
            add_current(costs, tree, &[only], batch);
        } else if self.queue.len() + self.put_off.len() > 2 * reached + 1024 {
            self.requeue(costs, tree, false);
        }
        while batch.len == 0 {
            if self.phase == Phase::PutOff && (best.is_some() || self.queue.len() == 0) {
                self.requeue(costs, tree, true);
            }
            if !self.take_some(costs, tree, reached, batch) {
                batch.len = 0;
                return;
            }
        }
        let expanded = self.pace.expand(batch.len);
        if self.phase == Phase::Reopen && self.order.is_steered && expanded > reached + reached / 4 + 16 {
            (self.phase, self.pace) = (Phase::PutOff, Pace::default());
        }
    }

    fn closest(&self) -> Option<u32> {
        self.closest.map(|closest| closest.node)
    }

    fn renumber(&mut self, numbers: &[u32]) {
        take(&mut self.closed).ones().for_each(|from| _ = close(&mut self.closed, numbers[from]));
    }

    fn for_each_node(&mut self, visit: &mut dyn FnMut(&mut u32)) {
        self.queue.for_each(|item| visit(&mut item.node));
        self.put_off.iter_mut().chain(&mut self.dive).for_each(|item| visit(&mut item.node));
        self.closest.iter_mut().for_each(|closest| visit(&mut closest.node));
    }
}

/// Adds to `batch` those of `items` that are not stale.
#[inline]
fn add_current<C: Sum>(costs: &Costs<C>, tree: &[Node<C>], items: &[Item<C>], batch: &mut Batch<C>) {
    let (is_current, mut len) = (costs.current(), batch.len);
    for item in items {
        let node = tree[item.node as usize];
        batch.set(len, item.node, &node);
        len += usize::from(is_current(&node));
    }
    batch.len = len;
}

/// Adds `number` to `closed`, and says whether it was there already.
fn close(closed: &mut FixedBitSet, number: u32) -> bool {
    if number as usize >= closed.len() {
        closed.grow((number as usize).saturating_mul(2) + 1);
    }
    closed.put(number as usize)
}
