//! Two sweeps, one from each end, which take turns a whole layer at a time.
//!
//! While the sides share no state, every path is longer than their two depths together. So the first state
//! of a new layer that the other side has seen lies in that side's last layer, and on a shortest path.

use super::sweep::Memory;
use super::{Keep, Path, Plan, Progress, Run, Stats, Sweep, Unit, Witness};
use crate::problem::{Problem, Reversible, Successors};
use crate::state::{Bounds, State};
use alloc::vec::Vec;

struct Reversed<'a, P>(&'a P);

impl<P: Reversible> Problem for Reversed<'_, P> {
    type State = P::State;
    type Move = ();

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
        self.0.predecessors(state, out);
    }
}

/// The memory of the forward side, and of the backward one.
type Sides<S> = (Memory<S>, Memory<S>);

pub struct Meeting<S: State> {
    forward: Sweep<S>,
    backward: Sweep<S>,
    forward_has_turn: bool,
    /// How many layers the two sides have completed between them, those of depth zero included.
    layers: u64,
    max_cost: Option<u64>,
}

impl<S: State> Meeting<S> {
    pub fn begin<P: Reversible<State = S>>(
        problem: &P,
        (ahead, behind): &mut Sides<S>,
        plan: Plan<u64>,
    ) -> Self {
        let side = Plan { max_cost: None, by_layer: true, ..plan };
        // Only its trail can tell which goal the meeting point leads to.
        let keep = if plan.keep == Keep::Cost { Keep::Cost } else { Keep::Trail };
        Self {
            forward: Sweep::begin(problem, ahead, side),
            backward: Sweep::begin(&Reversed(problem), behind, Plan { keep, ..side }),
            forward_has_turn: true,
            layers: 0,
            max_cost: plan.max_cost,
        }
    }

    /// The states from a goal back to the meeting point.
    fn second_half<P: Reversible<State = S>>(&self, problem: &P, (ahead, behind): &mut Sides<S>) -> Vec<S> {
        let middle = if self.forward_has_turn {
            self.forward.goal(problem, ahead)
        } else {
            self.backward.goal(problem, behind)
        };
        self.backward.path_to(&Reversed(problem), behind, &middle).into_parts().0
    }
}

impl<P: Reversible> Run<P> for Meeting<P::State> {
    type Sum = u64;
    type Memory = Sides<P::State>;

    fn advance<W: Witness<P::State, Self::Sum>>(
        &mut self,
        problem: &P,
        (ahead, behind): &mut Self::Memory,
        fuel: &mut usize,
        _: &mut W,
    ) -> Progress {
        let Self { forward, backward, .. } = self;
        loop {
            let progress = if self.forward_has_turn {
                forward.advance_until(problem, ahead, fuel, &mut (), |_, state| {
                    backward.has_reached(behind, state)
                })
            } else {
                backward.advance_until(&Reversed(problem), behind, fuel, &mut (), |_, state| {
                    forward.has_reached(ahead, state)
                })
            };
            if progress != Progress::Layer {
                return progress;
            }
            self.layers += 1;
            if self.layers >= 2 && Some(self.layers - 2) == self.max_cost {
                return Progress::Spent;
            }
            // The smaller side is the one that has reached less in all. Going by frontiers, an endless
            // corridor on one side would keep a walled-in room on the other from ever being spent.
            self.forward_has_turn = self.layers >= 2
                && Run::<P>::stats(forward, ahead).reached <= Run::<P>::stats(backward, behind).reached;
        }
    }

    fn stats(&self, (ahead, behind): &Self::Memory) -> Stats {
        let (ahead, behind) =
            (Run::<P>::stats(&self.forward, ahead), Run::<P>::stats(&self.backward, behind));
        Stats {
            reached: ahead.reached + behind.reached,
            hashed: ahead.hashed + behind.hashed,
            cost: ahead.cost + behind.cost,
        }
    }

    fn cost(&self) -> u64 {
        Run::<P>::cost(&self.forward) + Run::<P>::cost(&self.backward)
    }

    fn goal(&self, problem: &P, memory: &mut Self::Memory) -> P::State {
        self.second_half(problem, memory).swap_remove(0)
    }

    fn path(&self, problem: &P, memory: &mut Self::Memory) -> Path<P::State, P::Move> {
        let (rest, ahead) = (self.second_half(problem, memory), &mut memory.0);
        let mut path = self.forward.path_to(problem, ahead, &rest[rest.len() - 1]);
        rest.iter().rev().skip(1).for_each(|next| path.follow::<P, Unit>(problem, |push| push.to == *next));
        path
    }
}
