//! What sets A* apart from Dijkstra's algorithm: the key under which a way waits.

use crate::engine::heuristic::Heuristic;
use crate::engine::run::{Keep, Plan};
use crate::problem::{Arithmetic, Sum};
use core::hint::cold_path;

pub trait Priority<S, C: Arithmetic> {
    /// Whether every key is the cost so far.
    const IS_COST: bool;

    /// The key for a way to `state` that costs `cost`, or `None` if it is a dead end. `least` is the key in hand.
    fn key(&mut self, state: &S, cost: C, least: C) -> Option<C>;

    /// The key for a start, or `None` if it is a dead end.
    fn start_key(&mut self, start: &S, cost: C) -> Option<C> {
        self.key(start, cost, C::zero())
    }

    /// Once a state has been taken at `cost`: what a way must precede to reopen it, if that is not `cost`.
    #[inline]
    fn reopens_below(&self, _cost: C) -> Option<C> {
        None
    }
}

/// The keys of Dijkstra's algorithm.
pub struct CostOnly;

impl<S, C: Arithmetic> Priority<S, C> for CostOnly {
    const IS_COST: bool = true;

    #[inline]
    fn key(&mut self, _: &S, cost: C, _: C) -> Option<C> {
        Some(cost)
    }
}

/// The cost so far and a heuristic together.
pub struct Total<'a, H, C> {
    heuristic: &'a mut H,
    /// It is above one, if there is any.
    weight: Option<f64>,
    /// The share of a total that may be put down to the rounding of the costs or of the heuristic.
    rounding: C,
    max_total: C,
    /// A total below this is its own key, which saves asking about both the limit and the weight.
    plain_below: C,
    wants_closest: bool,
}

impl<'a, H, C: Sum> Total<'a, H, C> {
    #[inline]
    pub fn new<S>(heuristic: &'a mut H, plan: &Plan<C>, cost_rounding: C) -> Self
    where
        H: Heuristic<S, C>,
    {
        let rounding = cost_rounding.min_max(heuristic.rounding()).1;
        // The closest state within `max_cost` may lie on no path to a goal that is within it.
        let wants_closest = plan.keep == Keep::Closest;
        let max_total = plan.max_cost.filter(|_| !wants_closest).unwrap_or(C::MAX);
        let weight = Some(plan.weight).filter(|&weight| weight > 1.0);
        Self {
            heuristic,
            weight,
            plain_below: weight.map_or(max_total, |_| C::zero()),
            rounding,
            max_total,
            wants_closest,
        }
    }
}

impl<S, C: Sum, H: Heuristic<S, C>> Priority<S, C> for Total<'_, H, C> {
    const IS_COST: bool = H::IS_ZERO;

    #[inline]
    fn key(&mut self, state: &S, cost: C, least: C) -> Option<C> {
        if H::IS_ZERO {
            return Some(cost);
        }
        let heuristic = self.heuristic.of(state);
        let (total, fits) = cost.plus(heuristic);
        if fits && total < self.plain_below {
            return Some(total.rounded(least, self.rounding));
        }
        if !fits || self.max_total.beats(total, self.rounding) {
            cold_path();
            return None;
        }
        let key = self
            .weight
            .map_or(total, |weight| cost.weighted_key(heuristic, weight));
        // Totals that differ only by rounding must tie, or A* would not see a plateau.
        Some(key.rounded(least, self.rounding))
    }

    /// A start that is a dead end may still be the closest state.
    fn start_key(&mut self, start: &S, cost: C) -> Option<C> {
        self.key(start, cost, C::zero())
            .or(self.wants_closest.then_some(C::MAX))
    }

    /// Weighted A* reopens no state, and plain A* none for a gain that is only rounding.
    #[inline]
    fn reopens_below(&self, cost: C) -> Option<C> {
        if self.weight.is_some() {
            Some(C::zero())
        } else {
            cost.less_rounding()
        }
    }
}
