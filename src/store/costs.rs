//! The least cost known for each number.
//!
//! Costs are kept narrow, so that more fit the cache, until one comes that is too great for that.

use super::{Node, OVERFLOWED, Touched, lengthen};
use crate::problem::Sum;
use alloc::vec::Vec;
use core::mem::take;

#[derive(Clone, Copy, Default)]
enum Wide<C> {
    #[default]
    Unreached,
    Reached(C),
    /// The cheapest way there has saturated.
    Overflowed(C),
}

#[derive(Default)]
pub struct Costs<C: Sum> {
    /// One of these is empty.
    narrow: Vec<C::Mark>,
    wide: Vec<Wide<C>>,
    /// No cost that has saturated is less.
    least_overflow: Option<C>,
    has_overflowed: bool,
}

impl<C: Sum> Costs<C> {
    pub fn reset(&mut self, touched: &Touched) {
        // A state that has only overflowed has no node, and so is not on the list.
        let everything = Touched::default();
        let touched = if take(&mut self.has_overflowed) { &everything } else { touched };
        if self.wide.is_empty() {
            touched.wipe(&mut self.narrow);
        } else {
            touched.wipe(&mut self.wide);
        }
        self.least_overflow = None;
    }

    /// The marks of the numbers below `len`, or none if they have been widened.
    #[inline]
    pub fn narrow(&mut self, len: usize) -> &mut [C::Mark] {
        if len > self.narrow.len() + self.wide.len() {
            self.lengthen(len);
        }
        &mut self.narrow
    }

    #[cold]
    fn lengthen(&mut self, len: usize) {
        if self.wide.is_empty() { lengthen(&mut self.narrow, len) } else { lengthen(&mut self.wide, len) }
    }

    /// Widens the marks, notes `way`, and says whether its state is new and whether it is to be queued.
    pub fn offer_wide(&mut self, way: Node<C>, rounding: C) -> (bool, bool) {
        if self.wide.is_empty() {
            let widened = |mark| {
                if mark == C::Mark::default() { Wide::Unreached } else { Wide::Reached(C::from_mark(mark)) }
            };
            self.wide = take(&mut self.narrow).into_iter().map(widened).collect();
        }
        let mark = &mut self.wide[way.number as usize];
        let (is_new, is_cheaper) = match *mark {
            Wide::Unreached => (true, true),
            Wide::Reached(known) => (false, way.cost.beats(known, rounding)),
            Wide::Overflowed(known) => (false, way.cost <= known),
        };
        if is_cheaper && way.parent == OVERFLOWED {
            (*mark, self.has_overflowed) = (Wide::Overflowed(way.cost), true);
            self.least_overflow = self.least_overflow.filter(|&least| least < way.cost).or(Some(way.cost));
        } else if is_cheaper {
            *mark = Wide::Reached(way.cost);
        }
        (is_new, is_cheaper && way.parent != OVERFLOWED)
    }

    /// The least cost known for `number`.
    #[inline]
    pub fn get(&self, number: u32) -> Option<C> {
        match (self.narrow.get(number as usize), self.wide.get(number as usize)) {
            (Some(&mark), _) => (mark != C::Mark::default()).then(|| C::from_mark(mark)),
            (_, Some(&Wide::Reached(cost))) => Some(cost),
            _ => None,
        }
    }

    /// Whether no cheaper way to the state of `node` has been found since.
    #[inline]
    pub fn is_current(&self, node: &Node<C>) -> bool {
        self.current()(node)
    }

    /// The same as a closure, which a loop can keep in registers.
    #[inline]
    pub fn current(&self) -> impl Fn(&Node<C>) -> bool {
        let (narrow, wide) = (&self.narrow[..], &self.wide[..]);
        move |node| match narrow.get(node.number as usize) {
            Some(&mark) => mark == node.cost.mark(),
            None => matches!(wide[node.number as usize], Wide::Reached(cost) if cost == node.cost),
        }
    }

    /// Moves what is known of each number to that which `numbers` gives it, of those below `len`.
    #[cold]
    pub fn renumber(&mut self, numbers: &[u32], len: usize) {
        let (narrow, wide) = (take(&mut self.narrow), take(&mut self.wide));
        self.wide.extend(wide.first().map(|_| Wide::Unreached));
        self.lengthen(len);
        numbers.iter().zip(narrow).for_each(|(&to, mark)| self.narrow[to as usize] = mark);
        numbers.iter().zip(wide).for_each(|(&to, mark)| self.wide[to as usize] = mark);
    }

    /// Panics if the cheapest way to some state has overflowed, and would have cost less than `limit`.
    #[inline]
    pub fn check_overflow(&mut self, limit: Option<C>) {
        if self.least_overflow.is_some_and(|least| limit.is_none_or(|limit| least < limit)) {
            self.look_for_overflow(limit);
        }
    }

    #[cold]
    fn look_for_overflow(&mut self, limit: Option<C>) {
        let overflows = self
            .wide
            .iter()
            .filter_map(|&mark| if let Wide::Overflowed(cost) = mark { Some(cost) } else { None });
        self.least_overflow = overflows.min_by_key(|cost| cost.rank(0));
        if let Some(cost) = self.least_overflow.filter(|&least| limit.is_none_or(|limit| least < limit)) {
            overflow(cost);
        }
    }
}

/// The panic for a sum that has saturated at `cost`.
#[cold]
pub fn overflow(cost: impl Sum) -> ! {
    panic!(
        "overflow: the cost of a path passed {cost:?}, which could change the answer; \
         use smaller costs, or rule such paths out with max_cost"
    )
}
