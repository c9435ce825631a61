//! States at the very top of the range of costs, or past it, which marks cannot express.

use crate::problem::Sum;
use crate::state::State;
use crate::store::Pool;
use alloc::vec::Vec;

pub struct Brink<S, C> {
    /// Those that cost exactly the top, whose merit is that of a blank mark.
    at_top: Pool<S>,
    /// Those to which a sum overflowed, and the least that it saturated to.
    past_top: Pool<S>,
    saturated: Vec<C>,
    /// The least of those that has not been found harmless.
    least: Option<C>,
}

impl<S, C> Default for Brink<S, C> {
    fn default() -> Self {
        Self { at_top: Pool::default(), past_top: Pool::default(), saturated: Vec::new(), least: None }
    }
}

impl<S: State, C: Sum> Brink<S, C> {
    /// Notes a way to `state` whose `cost` is the top or, unless it `fits`, has saturated, and counts the state
    /// as `reached` if it is new here. Says whether it is to be queued.
    #[cold]
    #[inline(never)]
    pub fn admits(&mut self, state: S, cost: C, fits: bool, reached: &mut u64) -> bool {
        let mut is_new = false;
        let number =
            if fits { &mut self.at_top } else { &mut self.past_top }.add_with(state, |_| is_new = true);
        *reached += u64::from(is_new);
        if fits {
            return is_new;
        }
        match self.saturated.get_mut(number as usize) {
            Some(known) if cost < *known => *known = cost,
            Some(_) => {}
            None => self.saturated.push(cost),
        }
        self.least = self.least.filter(|&least| least < cost).or(Some(cost));
        false
    }

    /// Panics if a sum that overflowed could have been a state's least, and below `limit`.
    #[inline(always)]
    pub fn check_below(&mut self, limit: Option<C>, mut mark_of: impl FnMut(&S) -> C::Merit) {
        if self.least.is_none_or(|least| !is_below(least, limit)) {
            return;
        }
        self.least = None;
        for (state, &cost) in self.past_top.iter().zip(&self.saturated) {
            if !is_below(cost, limit) {
                self.least = self.least.filter(|&least| least < cost).or(Some(cost));
                continue;
            }
            let mark = mark_of(state);
            let is_reached = mark != C::Merit::default() || self.at_top.number_of(state).is_some();
            assert!(
                is_reached && mark >= cost.merit(),
                "overflow: the cost of a path passed {cost:?}, which could change the answer; \
                 use smaller costs, or rule such paths out with max_cost"
            );
        }
    }
}

fn is_below<C: Sum>(cost: C, limit: Option<C>) -> bool {
    limit.is_none_or(|limit| cost < limit)
}
