//! What the engines that take one state at a time have in common.

use super::trail::{Link, Position, Trail};
use super::{Goals, Keep, Plan, Progress, Witness};
use crate::problem::Problem;
use core::ops::ControlFlow;

/// The most states between two chances to change how the marks are kept.
const BURST: usize = 1024;

/// Hands `burst` the fuel a little at a time, until it has news or the fuel is spent. It returns what it has left.
#[inline(always)]
pub fn in_bursts(fuel: &mut usize, mut burst: impl FnMut(usize) -> (Progress, usize)) -> Progress {
    loop {
        let granted = BURST.min(*fuel);
        let (progress, left) = burst(granted);
        *fuel -= granted - left;
        if progress != Progress::OutOfFuel || *fuel == 0 {
            return progress;
        }
    }
}

impl<C: Copy> Plan<C> {
    /// Tests a state for a goal, shows it to the witness, and adds its `link` to the trail. If the run goes on, this
    /// gives the link of the state's first move.
    #[inline(always)]
    pub(super) fn settle<P: Problem>(
        &mut self,
        problem: &P,
        (state, number): (&P::State, Option<u32>),
        (cost, link): (C, Link),
        trail: &mut Trail,
        witness: &mut impl Witness<P::State, C>,
    ) -> ControlFlow<Progress, Link> {
        if self.goals != Goals::Ignore && problem.is_goal(state) && self.ends_at_goal(cost) {
            return ControlFlow::Break(Progress::Found);
        }
        witness.see(cost, core::iter::once((state, number))).map_break(Progress::Failed)?;
        let first_link = Link::new(Position::after(trail.len() as u64), 0);
        if self.keep >= Keep::Trail {
            trail.push(link);
        }
        ControlFlow::Continue(first_link)
    }
}
