//! What A* counts as it goes, and the three choices that it makes by those counts.

use super::relax::MOST_TIES;
use crate::problem::Arithmetic;
use core::mem::replace;

/// A* takes a tie beyond the first for each this many states that it has proved that it needed.
const NEEDED_FOR_A_TIE: usize = 8;

/// Until A* has taken this many nodes, sorting its ties costs more than it saves.
const FEWEST_TO_SORT: usize = 1024;

/// A* may take this many nodes more than two for each state, before it turns to the order of cost.
const SPARE_REOPENINGS: u64 = 16;

#[derive(Clone)]
pub struct Tally<C> {
    /// How many nodes have been taken by the heuristic's keys.
    pub taken: usize,
    /// The highest key so far, and how many nodes were taken below it. No order of ties could spare those.
    highest_key: C,
    needed: usize,
    /// Whether the heuristic has been set aside, for reopening too many states.
    pub is_in_cost_order: bool,
}

impl<C: Arithmetic> Tally<C> {
    #[inline]
    pub fn new() -> Self {
        Self {
            taken: 0,
            highest_key: C::zero(),
            needed: 0,
            is_in_cost_order: false,
        }
    }

    /// How many ties may be taken at once. Any beyond the newest may be wasted, as a goal may come first.
    #[inline]
    pub fn batch_size(&self) -> usize {
        let spare = (2 * self.needed).saturating_sub(self.taken);
        MOST_TIES.min(1 + spare / NEEDED_FOR_A_TIE)
    }

    /// Notes that the least key is now `key`, and says whether that is a new height, and the last one took most of
    /// the work so far. This one will then take most of all, so the order of its ties matters.
    #[inline]
    pub fn rises_steeply(&mut self, key: C) -> bool {
        if !self.highest_key.precedes(key) {
            return false;
        }
        self.highest_key = key;
        let needed_before = replace(&mut self.needed, self.taken);
        self.taken > (2 * needed_before).max(FEWEST_TO_SORT)
    }

    /// Whether the search must now go by the other order.
    ///
    /// An inconsistent heuristic can reopen states without end. So once A* has taken each state twice on
    /// average, it goes by cost alone, until it has `reached` twice as many. In the order of cost each state is
    /// taken once more at most, and the first goal is still the cheapest.
    #[inline]
    pub fn changes_order(&mut self, reached: u64) -> bool {
        let allowed = if self.is_in_cost_order {
            reached
        } else {
            2 * reached + SPARE_REOPENINGS
        };
        let is_over = self.taken as u64 > allowed;
        replace(&mut self.is_in_cost_order, is_over) != is_over
    }
}
