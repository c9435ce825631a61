//! What the queue holds, and in what order.

use crate::engine::trail::Link;
use crate::problem::Sum;
use core::cmp::Ordering;

/// A way to a state, waiting to be expanded. The greatest entry is the next.
#[derive(Clone)]
pub struct Entry<I, C, const ESTIMATES: usize> {
    /// The cost and the estimate together, if there is an estimate.
    pub total: [C; ESTIMATES],
    pub cost: C,
    pub link: Link,
    pub item: I,
}

impl<I, C: Sum, const ESTIMATES: usize> Entry<I, C, ESTIMATES> {
    #[inline(always)]
    pub fn total(&self) -> C {
        *self.total.first().unwrap_or(&self.cost)
    }

    /// Among equal totals the lower estimate comes first, which leads straight across a plateau.
    #[inline(always)]
    pub fn precedes(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.total().merit(), other.total().merit());
        (ours > theirs) | (ESTIMATES > 0) & (ours == theirs) & (self.cost.merit() < other.cost.merit())
    }
}

impl<I, C: Sum, const ESTIMATES: usize> Ord for Entry<I, C, ESTIMATES> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.precedes(other).cmp(&other.precedes(self))
    }
}

impl<I, C: Sum, const ESTIMATES: usize> PartialOrd for Entry<I, C, ESTIMATES> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        other.precedes(self)
    }

    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        !self.precedes(other)
    }
}

impl<I, C: Sum, const ESTIMATES: usize> PartialEq for Entry<I, C, ESTIMATES> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<I, C: Sum, const ESTIMATES: usize> Eq for Entry<I, C, ESTIMATES> {}
