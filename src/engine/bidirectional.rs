//! Two sweeps, one from each end, which take turns a whole layer at a time.
//!
//! While the sides share no state, every path is longer than their two depths together. So the first state
//! of a new layer that the other side has seen lies in that side's last layer, and on a shortest path.

use super::metric::Unit;
use super::{Keep, Plan, Progress, Run, Stats, Sweep};
use crate::problem::{Problem, Receiver, Reversible, Successors};
use crate::state::Bounds;
use alloc::vec::Vec;

#[derive(Clone, Copy)]
struct Reversed<P>(P);

impl<P: Reversible> Problem for Reversed<P> {
    type State = P::State;
    type Move = ();
    const IS_CLOSURE: bool = P::IS_CLOSURE;

    fn bounds(&self) -> Bounds<P::State> {
        self.0.bounds()
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.goals()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, out: &mut impl Successors<(), P::State>) {
        // `predecessors` often calls `successors`, which should not share a copy with the forward side.
        self.0.predecessors(
            state,
            &mut Receiver(
                #[inline(always)]
                |legal, (), state| out.push_if(legal, (), state),
            ),
        );
    }
}

pub struct Meeting<'a, P: Reversible> {
    forward: Sweep<&'a P, Unit>,
    backward: Sweep<Reversed<&'a P>, Unit>,
    forward_has_turn: bool,
    /// How many layers the two sides have completed between them, those of depth zero included.
    layers: u64,
    max_cost: u64,
}

impl<'a, P: Reversible> Meeting<'a, P> {
    pub fn new(problem: &'a P, plan: Plan) -> Self {
        let side = Plan { by_layer: true, max_cost: u64::MAX, ..plan };
        Self {
            forward: Sweep::new(problem, side),
            // Only its parents can tell which goal the meeting point leads to.
            backward: Sweep::new(Reversed(problem), Plan { keep: Keep::Parents, ..side }),
            forward_has_turn: true,
            layers: 0,
            max_cost: plan.max_cost,
        }
    }

    fn meeting_point(&self) -> P::State {
        if self.forward_has_turn { self.forward.goal() } else { self.backward.goal() }
    }
}

impl<P: Reversible> Run for Meeting<'_, P> {
    type State = P::State;

    #[inline(never)]
    fn advance(&mut self, fuel: &mut usize) -> Progress {
        let Self { forward, backward, .. } = self;
        loop {
            let progress = if self.forward_has_turn {
                forward.advance_towards(Some(backward.seen()), fuel)
            } else {
                backward.advance_towards(Some(forward.seen()), fuel)
            };
            if progress != Progress::Layer {
                return progress;
            }
            self.layers += 1;
            if self.layers >= 2 && self.layers - 2 == self.max_cost {
                return Progress::Spent;
            }
            // The smaller side is the one that has reached less in all. Going by frontiers, an endless
            // corridor on one side would keep a walled-in room on the other from ever being spent.
            self.forward_has_turn = self.layers >= 2 && forward.stats().reached <= backward.stats().reached;
        }
    }

    fn stats(&self) -> Stats {
        let (ahead, behind) = (self.forward.stats(), self.backward.stats());
        Stats {
            reached: ahead.reached + behind.reached,
            hashed: ahead.hashed + behind.hashed,
            cost: ahead.cost + behind.cost,
        }
    }

    fn goal(&self) -> P::State {
        self.backward.states_to(&self.meeting_point()).swap_remove(0)
    }

    fn into_states(self) -> Vec<P::State> {
        let middle = self.meeting_point();
        let mut states = self.forward.states_to(&middle);
        states.extend(self.backward.states_to(&middle).into_iter().rev().skip(1));
        states
    }
}
