//! The sweep's queue, and the ways in which states join it.
//!
//! A free move, or any move when all cost one, admits its state at once. With free moves about, a paid move
//! may not mark its state, since a free way there can still turn up: the state is parked, and admitted when
//! the layer is complete.

use crate::engine::metric::{Metric, Receiver, for_each_move};
use crate::problem::Problem;
use crate::state::State;
use crate::store::{Aside, FixedVec, Gate, NOWHERE, Position, Seen, push_if, to_position, with_fixed};
use alloc::vec::Vec;
use core::mem::needs_drop;

pub struct Queue<S: State> {
    pub seen: Seen<S>,
    /// One for each state, if they are kept.
    pub parents: Option<Vec<Position>>,
    parked: Vec<(S, Position)>,
}

/// The queue while states are being expanded.
pub struct Intake<'a, 'b, S: State> {
    gate: Gate<'a, S>,
    parents: Option<&'b mut Vec<Position>>,
    parked: FixedVec<'b, (S, Position)>,
}

impl<S: State> Queue<S> {
    pub fn new(bounds: S::Bounds, starts: impl IntoIterator<Item = S>, keeps_parents: bool) -> Self {
        let mut seen = Seen::new(bounds);
        for start in starts {
            seen.admit(start);
        }
        let parents = keeps_parents.then(|| {
            let mut parents = Vec::with_capacity(256);
            parents.resize(seen.states().len(), NOWHERE);
            parents
        });
        Self { seen, parents, parked: Vec::new() }
    }

    /// Lends `work` an intake, and then admits whatever that set aside.
    #[inline(always)]
    pub fn with_intake<R>(
        &mut self,
        bounds: &S::Bounds,
        work: impl FnOnce(&mut Intake<'_, '_, S>) -> R,
    ) -> R {
        let Self { seen, parents, parked } = self;
        let outcome = seen.with_gate(
            bounds,
            #[inline(always)]
            |gate| {
                with_fixed(
                    parked,
                    #[inline(always)]
                    |parked| {
                        let mut intake = Intake { gate, parents: parents.as_mut(), parked };
                        let outcome = work(&mut intake);
                        intake.gate.close();
                        intake.parked.commit();
                        outcome
                    },
                )
            },
        );
        self.clear_backlog();
        outcome
    }

    #[inline(always)]
    pub fn admit_parked(&mut self, bounds: &S::Bounds) {
        let Self { seen, parents, parked } = self;
        seen.with_gate(
            bounds,
            #[inline(always)]
            |mut gate| {
                for (state, parent) in parked.drain(..) {
                    gate.set_parent(parent);
                    let before = gate.queue().len();
                    if const { needs_drop::<S>() } {
                        gate.split().1(true, state)
                    } else {
                        gate.admit_if::<false>(true, state)
                    }
                    if let Some(parents) = parents {
                        push_if(parents, gate.queue().len() != before, parent);
                    }
                }
                gate.close();
            },
        );
        self.clear_backlog();
    }

    #[inline(always)]
    fn clear_backlog(&mut self) {
        if self.seen.has_set_aside() {
            self.admit_aside();
        }
        if let Some(parents) = &self.parents {
            // The parents so far have not wrapped, and nor will those of the states now held.
            to_position(parents.len());
        }
    }

    #[inline(never)]
    fn admit_aside(&mut self) {
        self.seen.drain_aside(|seen, Aside { state, parent, now }| {
            if !now {
                self.parked.push((state, parent));
            } else if seen.admit(state)
                && let Some(parents) = &mut self.parents
            {
                parents.push(parent);
            }
        });
        self.parked.reserve(usize::from(!self.parked.is_empty()));
    }
}

impl<S: State> Intake<'_, '_, S> {
    #[inline(always)]
    pub fn states(&self) -> &[S] {
        self.gate.queue()
    }

    /// Whether states have been set aside, so that the queue is not up to date.
    #[inline(always)]
    pub fn has_backlog(&self) -> bool {
        self.gate.has_set_aside()
    }

    /// Takes in the successors of the state at place `at`.
    #[inline(always)]
    pub fn expand<P: Problem<State = S>, M: Metric<P>, const BRANCH: bool>(
        &mut self,
        problem: &P,
        at: usize,
    ) {
        let Self { gate, parents, parked } = self;
        // This wraps only where parents are not kept.
        let parent = at as Position;
        gate.set_parent(parent);
        if const { needs_drop::<S>() } {
            let (queue, mut set_aside) = gate.split();
            return for_each_move::<P, M>(problem, &queue[at], |cost, _, to| {
                set_aside(M::UNIT || cost == 0, to)
            });
        }
        let from = gate.queue()[at].clone();
        if const { BRANCH } {
            problem.successors(
                &from,
                &mut Receiver(
                    #[inline(always)]
                    |legal, _, to| gate.admit_if::<true>(legal, to),
                ),
            );
        } else if const { M::UNIT } {
            problem.successors(&from, gate);
        } else {
            for_each_move::<P, M>(
                problem,
                &from,
                #[inline(always)]
                |cost, _, to| gate.admit_or_park(cost == 0, to, parked),
            );
        }
        if let Some(parents) = parents {
            // Writing a fixed number and cutting back spares a loop whose length cannot be predicted.
            let len = gate.queue().len();
            parents.extend_from_slice(&[parent; 8]);
            while parents.len() < len {
                parents.push(parent);
            }
            parents.truncate(len);
        }
    }
}
