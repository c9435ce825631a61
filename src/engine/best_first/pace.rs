//! How many nodes may be taken out of their turn.
//!
//! A node that is taken early may be wasted: a cheaper way to its state may turn up, or a goal before it. So batches
//! begin at one node, and grow only as far as keeps each kind of waste to a small share of the work.

use super::buckets::Slack;
use crate::engine::weighted::BATCH;
use crate::problem::Sum;

#[derive(Default)]
pub struct Pace<C> {
    expanded: usize,
    /// The size of the last batch, and how many nodes it has given.
    last: usize,
    pub queued: usize,
    /// How many the heap gave early since the least key last passed the `horizon`, which is the greatest it gave then.
    early: usize,
    horizon: C,
}

impl<C: Sum> Pace<C> {
    /// For a queue of `waiting` nodes, when `reached` states have been. A heuristic makes it likelier that a node is never needed, even among ties.
    #[inline]
    pub fn slack(&self, waiting: usize, reached: usize, is_steered: bool) -> Slack {
        let by_goal = self.early_at_most(is_steered);
        // Each state is expanded once or is still waiting, beside some stale nodes. Any more expansions were repeats.
        let reopened = (self.expanded + waiting / 2).saturating_sub(reached);
        let by_reopening = 8 * (2 + self.expanded / 12).saturating_sub(reopened);
        // Where states have very many successors, a full batch would fill the queue with ways that are soon bettered.
        let batch = if self.queued <= 16 * self.last {
            BATCH
        } else {
            BATCH.min(1 + 16 * BATCH * self.last / self.queued)
        };
        Slack {
            bucket: by_goal.min(by_reopening).min(2 * waiting).max(1),
            ties: if is_steered { by_goal } else { usize::MAX },
            needs_least: is_steered,
            batch,
        }
    }

    #[inline]
    fn early_at_most(&self, is_steered: bool) -> usize {
        if is_steered { 1 + self.expanded / 8 } else { (1 + self.expanded / 2).min(16 + self.expanded / 4) }
    }

    /// Notes a batch of `len` nodes, and says how many have been expanded in all.
    #[inline]
    pub fn expand(&mut self, len: usize) -> usize {
        (self.expanded, self.last, self.queued) = (self.expanded + len, len, 0);
        self.expanded
    }

    /// The size for a batch from the heap.
    #[inline]
    pub fn size(&self, slack: Slack, is_steered: bool) -> usize {
        (slack.bucket.min(self.early_at_most(is_steered).saturating_sub(self.early)) / 2)
            .clamp(1, slack.batch)
    }

    /// Notes a batch from the heap with these `keys`, and gives the least.
    #[inline]
    pub fn note(&mut self, keys: impl Iterator<Item = C> + Clone) -> C {
        let least = keys.clone().fold(C::MAX, |least, key| if key < least { key } else { least });
        let (early, most) = keys
            .fold((0, least), |(early, most), key| (early + usize::from(key != least), most.min_max(key).1));
        let has_passed = least >= self.horizon;
        self.early = early + if has_passed { 0 } else { self.early };
        self.horizon = if has_passed { most } else { self.horizon };
        least
    }
}
