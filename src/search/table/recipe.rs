//! What a table remembers of the search that made it, so that it can be repaired and followed on the same terms.

use crate::engine::Metric;
use crate::problem::Problem;
use crate::state::State;
use alloc::vec::Vec;

/// What the entries of a table add up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Measure {
    /// The entries came with no word of that.
    #[default]
    Unknown,
    Moves,
    Weights,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Recipe {
    pub measure: Measure,
    pub max_cost: Option<u64>,
    /// The flat index and the cost of each start that is not free, by index.
    start_costs: Vec<(usize, u64)>,
}

impl Recipe {
    pub fn new<P: Problem, K: Metric<P, Sum = u64>>(problem: &P, max_cost: Option<u64>) -> Self {
        let bounds = problem.bounds();
        let mut start_costs = Vec::new();
        for start in problem.starts() {
            if let cost @ 1.. = K::start_cost(problem, &start)
                && let Some(index) = start.flat_index(&bounds)
            {
                start_costs.push((index, cost));
            }
        }
        start_costs.sort_unstable();
        let measure = if K::IS_UNIT {
            Measure::Moves
        } else {
            Measure::Weights
        };
        Self {
            measure,
            max_cost,
            start_costs,
        }
    }

    /// What it costs to begin at a flat index, if that is a start.
    pub fn start_cost(&self, index: usize) -> u64 {
        let found = self
            .start_costs
            .binary_search_by_key(&index, |&(start, _)| start);
        found.map_or(0, |position| self.start_costs[position].1)
    }

    /// `cost` and one more move, whose `weight` is given.
    #[inline]
    pub fn after_move(&self, cost: u64, weight: u64) -> u64 {
        cost.saturating_add(if self.measure == Measure::Moves {
            1
        } else {
            weight
        })
    }

    #[inline]
    pub fn allows(&self, cost: u64) -> bool {
        self.max_cost.is_none_or(|most| cost <= most)
    }
}
