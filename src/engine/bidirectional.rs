//! Two breadth-first searches, one from each end, which take turns a whole layer at a time.
//!
//! While the sides share no state, every path is longer than their two depths together. So the first state
//! of a new layer that the other side has seen lies in that side's last layer, and on a shortest path.

use super::bfs::BfsRun;
use super::expand::Unit;
use super::path::Path;
use super::run::{Keep, Plan, Progress, Run, Stats, Trace};
use super::visitor::Visitor;
use crate::problem::{Problem, Reversible, Successors};
use crate::state::{Bounds, State};
use crate::store::Visited;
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

    fn successors(&self, state: &P::State, out: &mut impl Successors<(), P::State>) {
        self.0.predecessors(state, out);
    }
}

/// The memory of the forward side, and of the backward one.
type Sides<S> = (Visited<S>, Visited<S>);

pub struct BidirectionalRun<S: State> {
    plan: Plan<u64>,
    forward: BfsRun<S>,
    backward: BfsRun<S>,
    forward_has_turn: bool,
    /// How many layers the two sides have completed between them, those of depth zero included.
    layers: u64,
    /// What the two sides' depths come to.
    cost: u64,
}

impl<S: State> BidirectionalRun<S> {
    pub fn begin<P: Reversible<State = S>>(
        problem: &P,
        (ahead, behind): &mut Sides<S>,
        plan: Plan<u64>,
    ) -> Self {
        let side = Plan { max_cost: None, by_layer: true, ..plan };
        // Only its parents can tell which goal the meeting point leads to.
        let keep = if plan.keep == Keep::Cost { Keep::Cost } else { Keep::Path };
        Self {
            plan,
            forward: BfsRun::begin(problem, ahead, side),
            backward: BfsRun::begin(&Reversed(problem), behind, Plan { keep, ..side }),
            forward_has_turn: true,
            layers: 0,
            cost: 0,
        }
    }

    fn meeting_point<'a>(&self, (ahead, behind): &'a Sides<S>) -> &'a S {
        if self.forward_has_turn { self.forward.found(ahead) } else { self.backward.found(behind) }
    }
}

impl<P: Reversible> Run<P> for BidirectionalRun<P::State> {
    type Sum = u64;
    type Memory = Sides<P::State>;

    fn advance<V: Visitor<P::State, u64>>(
        &mut self,
        problem: &P,
        (ahead, behind): &mut Self::Memory,
        fuel: &mut usize,
        _: &mut V,
    ) -> Progress {
        let (mut edges, mut edges_back) = (Vec::new(), Vec::new());
        loop {
            let mut sides = [(&mut self.forward, &mut *ahead), (&mut self.backward, &mut *behind)];
            sides.swap(0, usize::from(!self.forward_has_turn));
            let [(side, visited), (other, others)] = sides;
            let meets = |state: &P::State| other.has_reached(others, state);
            let progress = if self.forward_has_turn || problem.is_undirected() {
                side.advance_until((problem, &mut edges), visited, fuel, &mut (), meets)
            } else {
                side.advance_until((&Reversed(problem), &mut edges_back), visited, fuel, &mut (), meets)
            };
            let (forward, backward) = (self.forward.stats(ahead), self.backward.stats(behind));
            self.cost = forward.cost + backward.cost;
            if progress != Progress::Layer {
                return progress;
            }
            self.layers += 1;
            if self.layers >= 2 && Some(self.layers - 2) == self.plan.max_cost {
                return Progress::Spent;
            }
            // The smaller side is the one that has reached less in all. Going by frontiers, an endless
            // corridor on one side would keep a walled-in room on the other from ever being spent.
            self.forward_has_turn = self.layers >= 2 && forward.reached <= backward.reached;
        }
    }

    fn stats(&self, (ahead, behind): &Self::Memory) -> Stats {
        let (ahead, behind) = (self.forward.stats(ahead), self.backward.stats(behind));
        Stats {
            reached: ahead.reached + behind.reached,
            hashed: ahead.hashed + behind.hashed,
            cost: self.cost,
        }
    }

    fn cost(&self) -> u64 {
        self.cost
    }

    fn goal(&self, _: &P, sides: &Self::Memory) -> P::State {
        self.backward.way_back(&sides.1, self.meeting_point(sides)).pop().expect("a way has an end")
    }
}

impl<P: Reversible> Trace<P> for BidirectionalRun<P::State> {
    fn path(&self, problem: &P, sides: &Self::Memory) -> Option<Path<P::State, P::Move>> {
        let middle = self.meeting_point(sides);
        let mut states = self.forward.way_back(&sides.0, middle);
        states.reverse();
        states.extend(self.backward.way_back(&sides.1, middle).into_iter().skip(1));
        Path::through::<P, Unit>(problem, states, Vec::new())
    }

    fn begin_again(&mut self, problem: &P, sides: &mut Self::Memory) {
        *self = Self::begin(problem, sides, self.plan);
    }
}
