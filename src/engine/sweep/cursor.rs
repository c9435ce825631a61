//! The sweep's loop: test the newest states for a goal, close the layer if it is complete, expand a batch.

use crate::engine::expand::expand;
use crate::engine::trail::{Link, Position};
use crate::engine::{Goals, Plan, Progress, Unit, Witness};
use crate::problem::Problem;
use crate::store::{Access, Tape};

/// The most states that are admitted between two looks for a goal, besides one state's successors.
const BATCH: usize = 128;

/// Places in the queue.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub plan: Plan<u64>,
    /// The cost of the layer being filled, which runs from `layer_start` to the end of the queue.
    pub cost: u64,
    layer_start: usize,
    is_reported: bool,
    /// The next state to expand, and the next to test for a goal and show to the witness.
    unexpanded: usize,
    pub untested: usize,
    /// How many states have been dropped from the front of the queue.
    pub dropped: u64,
}

/// Queues `state` if it is legal and new. Unless it may `BRANCH`, the state is written either way, and the verdict
/// only moves the queue's length.
#[inline(always)]
pub fn admit<const BRANCH: bool, S, A: Access<S, usize>>(
    access: &mut A,
    queue: &mut Tape<'_, (A::Item, Link)>,
    legal: bool,
    state: S,
    link: Link,
) {
    if BRANCH && !legal {
        return;
    }
    let (item, word, place) = access.find(legal, state);
    let before = *word;
    if BRANCH && before >> place & 1 == 1 {
        return;
    }
    *word |= usize::from(legal) << place;
    queue.push_if(BRANCH || *word != before, (item, link));
}

impl Cursor {
    pub fn new(plan: Plan<u64>) -> Self {
        Self { plan, cost: 0, layer_start: 0, is_reported: false, unexpanded: 0, untested: 0, dropped: 0 }
    }

    /// Runs until there is news, or until the fuel or the tape is spent.
    #[inline(always)]
    pub fn run<const BRANCH: bool, P: Problem, A: Access<P::State, usize>>(
        &mut self,
        problem: &P,
        access: &mut A,
        queue: &mut Tape<'_, (A::Item, Link)>,
        fuel: &mut usize,
        witness: &mut impl Witness<P::State, u64>,
        is_goal: impl Fn(&P, &P::State) -> bool,
    ) -> Progress {
        // As a local, it can stay in registers.
        let (mut at, len_before) = (*self, queue.len);
        let (last_place, most_len) = (at.unexpanded + *fuel, len_before + queue.room().max(1).min(*fuel));
        let minds_layers = at.plan.by_layer || at.plan.goals == Goals::FinishLayer;
        let goes_on_below = if minds_layers { 0 } else { at.plan.max_cost.unwrap_or(u64::MAX) };
        let progress = loop {
            let len = queue.len;
            let newest = queue[at.untested..].iter().map(|(item, _)| (access.state(item), A::number(item)));
            if at.plan.goals != Goals::Ignore
                && let Some(offset) = newest.clone().position(|(state, _)| is_goal(problem, state))
                && at.plan.ends_at_goal(at.cost)
            {
                at.untested += offset;
                break Progress::Found;
            }
            at.untested = len;
            if let Some(failure) = witness.see(at.cost, newest).break_value() {
                break Progress::Failed(failure);
            }
            if len >= most_len || at.unexpanded == last_place {
                break Progress::OutOfFuel;
            }

            if at.unexpanded == at.layer_start {
                if (at.cost >= goes_on_below || at.layer_start == len)
                    && let Some(news) = at.close_layer(len)
                {
                    break news;
                }
                (at.layer_start, at.cost) = (len, at.cost + 1);
            }

            let (end, batch_len) = (at.layer_start.min(last_place), most_len.min(len + BATCH));
            let mut first_link = Link::new(Position::after(at.dropped + at.unexpanded as u64), 0);
            loop {
                expand::<P, Unit, _, A>(
                    problem,
                    access,
                    queue.slot(at.unexpanded).0.clone(),
                    #[inline(always)]
                    |access, push| {
                        admit::<BRANCH, _, _>(
                            access,
                            queue,
                            push.legal,
                            push.to,
                            first_link.numbered(push.number),
                        )
                    },
                );
                (at.unexpanded, first_link) = (at.unexpanded + 1, first_link.of_next_parent());
                if at.unexpanded == end || queue.len >= batch_len {
                    break;
                }
            }
        };
        *fuel = fuel.saturating_sub((at.unexpanded - self.unexpanded).max(queue.len - len_before));
        *self = at;
        progress
    }

    /// Closes the layer being filled, which is complete, and gives any news that must come before the next.
    #[inline(always)]
    fn close_layer(&mut self, len: usize) -> Option<Progress> {
        if self.layer_start == len {
            self.cost = self.cost.saturating_sub(1);
            return Some(Progress::Spent);
        }
        self.is_reported = self.plan.by_layer && !self.is_reported;
        if self.is_reported {
            return Some(Progress::Layer);
        }
        (self.plan.max_cost == Some(self.cost)).then_some(Progress::Spent)
    }

    /// How many states the caller must now drop from the front of a queue of `len`: those expanded, if that is
    /// worth moving the rest, or all of them once the run is spent.
    pub fn forget(&mut self, len: usize, progress: Progress) -> Option<usize> {
        let count = match progress {
            Progress::Spent => len,
            Progress::OutOfFuel | Progress::Layer if self.unexpanded > 512.max(len / 2) => self.unexpanded,
            _ => return None,
        };
        self.dropped += count as u64;
        for place in [&mut self.layer_start, &mut self.unexpanded, &mut self.untested] {
            *place = place.saturating_sub(count);
        }
        Some(count)
    }
}
