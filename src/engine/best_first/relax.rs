//! The best-first loop: take the next entry, test it for a goal, and relax each move from it.

use super::Estimate;
use super::brink::Brink;
use super::entry::Entry;
use super::queue::Queue;
use crate::engine::expand::{Weights, expand};
use crate::engine::trail::{Link, Trail};
use crate::engine::{Keep, Plan, Progress, Witness};
use crate::problem::{Cost, Sum, Weighted};
use crate::state::State;
use crate::store::Access;
use alloc::vec::Vec;
use core::ops::ControlFlow;

/// The goal or, until there is one, the state with the least estimate.
pub struct Best<S, C> {
    pub state: S,
    pub link: Link,
    left: C,
    cost: C,
}

pub struct Relaxer<S, C: Sum, H, const ESTIMATES: usize> {
    plan: Plan<C>,
    estimate: H,
    /// That of the state last expanded.
    pub cost: C,
    pub reached: u64,
    pub best: Option<Best<S, C>>,
    /// The merit of `max_cost`.
    least: C::Merit,
    /// How many pushes there had been when stale entries were last cleared out, plus the links that were left.
    tidied_at: u64,
    is_in_layer: bool,
    brink: Brink<S, C>,
}

impl<S: State, C: Sum, H: Estimate<S, C>, const ESTIMATES: usize> Relaxer<S, C, H, ESTIMATES> {
    const IS_STEERED: bool = ESTIMATES > 0;

    pub fn new(estimate: H, plan: Plan<C>) -> Self {
        let (cost, brink) = Default::default();
        Self {
            plan,
            estimate,
            cost,
            reached: 0,
            best: None,
            least: plan.max_cost.map(C::merit).unwrap_or_default(),
            tidied_at: 0,
            is_in_layer: false,
            brink,
        }
    }

    #[inline(always)]
    pub fn run<P: Weighted<State = S, Cost: Cost<Sum = C>>, A: Access<S, C::Merit>>(
        &mut self,
        problem: &P,
        access: &mut A,
        queue: &mut Queue<A::Item, C, ESTIMATES>,
        trail: &mut Trail,
        fuel: &mut usize,
        witness: &mut impl Witness<S, C>,
    ) -> Progress {
        while *fuel > 0 {
            if !Self::IS_STEERED && self.is_in_layer && !queue.has_tie(self.cost) {
                self.is_in_layer = false;
                return Progress::Layer;
            }
            let next = queue.pop().filter(|entry| self.plan.max_cost.is_none_or(|most| entry.cost <= most));
            let limit = next.as_ref().map(Entry::total).or(self.plan.max_cost);
            self.brink.check_below(limit, |state| *access.find(true, state.clone()).1);
            let Some(Entry { item, cost, link, .. }) = next else { return Progress::Spent };
            if *access.mark(&item).0 != cost.merit() {
                continue;
            }
            (self.cost, self.is_in_layer) = (cost, self.plan.by_layer);

            let state = access.state(&item);
            let first_link =
                match self.plan.settle(problem, (state, A::number(&item)), (cost, link), trail, witness) {
                    ControlFlow::Continue(first_link) => first_link,
                    ControlFlow::Break(end) => {
                        self.best = Some(Best { state: state.clone(), link, left: C::default(), cost });
                        return end;
                    }
                };
            let before = queue.pushes + self.reached;
            expand::<P, Weights, _, A>(
                problem,
                access,
                item,
                #[inline(always)]
                |access, push| {
                    self.relax(access, queue, push.to, cost.plus(push.cost), first_link.numbered(push.number))
                },
            );
            *fuel = fuel.saturating_sub((queue.pushes + self.reached - before).div_ceil(2).max(1) as usize);
        }
        Progress::OutOfFuel
    }

    /// Queues `state` if this is the cheapest way to it yet. Unless the sum `fits`, the cost has saturated.
    #[inline(always)]
    pub fn relax<A: Access<S, C::Merit>>(
        &mut self,
        access: &mut A,
        queue: &mut Queue<A::Item, C, ESTIMATES>,
        state: S,
        (cost, fits): (C, bool),
        link: Link,
    ) {
        let (merit, blank) = (cost.merit(), C::Merit::default());
        if merit < self.least {
            return;
        }
        let (item, mark, _) = access.find(true, state);
        let known = *mark;
        if !fits || merit == blank {
            if (known != blank && merit <= known)
                || !self.brink.admits(access.state(&item).clone(), cost, fits, &mut self.reached)
            {
                return;
            }
        } else if Self::beats(merit, known) {
            *mark = merit;
            self.reached += u64::from(known == blank);
            access.note(&item);
        } else {
            return;
        }
        let total = if Self::IS_STEERED { self.steer(access.state(&item), cost, link) } else { Some(cost) };
        if let Some(total) = total {
            queue.push([total; ESTIMATES], cost, link, item);
        }
    }

    #[inline(always)]
    fn beats(merit: C::Merit, known: C::Merit) -> bool {
        if Self::IS_STEERED { C::clearly_beats(merit, known) } else { merit > known }
    }

    /// The cost and the estimate together, if `state` may still lead to a goal.
    #[inline(always)]
    fn steer(&mut self, state: &S, cost: C, link: Link) -> Option<C> {
        let left = self.estimate.of(state);
        if self.best.as_ref().is_none_or(|best| left <= best.left && (left, cost) < (best.left, best.cost)) {
            self.best = Some(Best { state: state.clone(), link, left, cost });
        }
        let (total, fits) = cost.plus(left);
        // The closest state within `max_cost` may lie on no path to a goal that is.
        let is_too_dear =
            |most: C| C::clearly_beats(most.merit(), total.merit()) && self.plan.keep != Keep::Closest;
        (fits && !self.plan.max_cost.is_some_and(is_too_dear))
            .then(|| if left == C::default() { total } else { total.blurred() })
    }

    /// Drops stale entries once they pile up, and the links that only they needed, so that memory is bounded by
    /// states and not by moves.
    pub fn tidy<A: Access<S, C::Merit>>(
        &mut self,
        access: &mut A,
        queue: &mut Queue<A::Item, C, ESTIMATES>,
        trail: &mut Trail,
    ) {
        if queue.pushes <= self.tidied_at + 3 * self.reached {
            return;
        }
        let mut entries = queue.take_all();
        entries.retain(|entry| *access.mark(&entry.item).0 == entry.cost.merit());
        // Dijkstra expands a state once, so all its links are needed.
        if Self::IS_STEERED && self.plan.keep >= Keep::Trail {
            let ends = entries.iter_mut().map(|entry| &mut entry.link);
            trail.prune(&mut Vec::from_iter(ends.chain(self.best.as_mut().map(|best| &mut best.link))));
        }
        queue.refill(entries);
        self.tidied_at = queue.pushes + if Self::IS_STEERED { trail.len() as u64 } else { 0 };
    }
}
