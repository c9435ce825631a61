//! The sweep's queue, and the ways in which states join it.
//!
//! A free move, or any move when all cost one, admits its state at once. With free moves about, a paid move
//! may not mark its state, since a free way there can still turn up: the state is parked, and admitted when
//! the layer is complete.

use crate::engine::metric::{Metric, for_each_move};
use crate::problem::{Problem, Receiver};
use crate::state::State;
use crate::store::{Aside, FixedVec, Gate, NOWHERE, Position, Seen, push_if, to_position, with_fixed};
use alloc::vec::Vec;
use core::mem::needs_drop;

/// The most new states that one state usually leads to.
const USUAL: usize = 8;

/// The parent of every state, by position.
///
/// A *position* counts the states that have been dropped from the front of the queue, and a *place* does
/// not. The place of a dropped state wraps below zero.
#[derive(Default)]
pub struct Lineage {
    pub parents: Vec<Position>,
    dropped: usize,
}

impl Lineage {
    #[inline(always)]
    pub fn position(&self, place: Position) -> Position {
        place.wrapping_add(self.dropped as Position)
    }

    #[inline(always)]
    fn push_if(&mut self, admitted: bool, parent: Position) {
        let parent = self.position(parent);
        push_if(&mut self.parents, admitted, parent);
    }

    /// Gives `parent` to each of the first `len` places that has none. Writing a fixed number and cutting
    /// back spares a loop whose length cannot be predicted.
    #[inline(always)]
    fn adopt(&mut self, parent: Position, len: usize) {
        let (parent, len, had) = (self.position(parent), self.dropped + len, self.parents.len());
        if self.parents.capacity() - had < USUAL || len - had > USUAL {
            return self.adopt_slowly(parent, len);
        }
        self.parents.extend_from_slice(&[parent; USUAL]);
        self.parents.truncate(len);
    }

    /// Out of line, because each call in the loop costs it registers.
    #[cold]
    #[inline(never)]
    fn adopt_slowly(&mut self, parent: Position, len: usize) {
        self.parents.resize(len, parent);
        self.parents.reserve(USUAL);
    }
}

pub struct Queue<S: State> {
    pub seen: Seen<S>,
    pub lineage: Option<Lineage>,
    /// Each with its parent's place.
    parked: Vec<(S, Position)>,
}

/// The queue while states are being expanded.
pub struct Intake<'a, 'b, S: State> {
    gate: Gate<'a, S>,
    lineage: Option<&'b mut Lineage>,
    parked: FixedVec<'b, (S, Position)>,
}

impl<S: State> Queue<S> {
    pub fn new(bounds: S::Bounds, starts: impl IntoIterator<Item = S>, keeps_parents: bool) -> Self {
        let mut seen = Seen::new(bounds);
        for start in starts {
            seen.admit(start);
        }
        let lineage = keeps_parents.then(|| {
            let mut parents = Vec::with_capacity(512);
            parents.resize(seen.states().len(), NOWHERE);
            Lineage { parents, dropped: 0 }
        });
        Self { seen, lineage, parked: Vec::new() }
    }

    /// Lends `work` an intake, and then admits whatever that set aside.
    #[inline(always)]
    pub fn with_intake<R>(
        &mut self,
        bounds: &S::Bounds,
        work: impl FnOnce(&mut Intake<'_, '_, S>) -> R,
    ) -> R {
        let Self { seen, lineage, parked } = self;
        let outcome = seen.with_gate(
            bounds,
            #[inline(always)]
            |gate| {
                with_fixed(
                    parked,
                    #[inline(always)]
                    |parked| {
                        let mut intake = Intake { gate, lineage: lineage.as_mut(), parked };
                        let outcome = work(&mut intake);
                        intake.gate.close();
                        intake.parked.commit();
                        outcome
                    },
                )
            },
        );
        self.catch_up();
        outcome
    }

    #[inline(always)]
    pub fn admit_parked(&mut self, bounds: &S::Bounds) {
        let Self { seen, lineage, parked } = self;
        seen.with_gate(
            bounds,
            #[inline(always)]
            |mut gate| {
                for (state, parent) in parked.drain(..) {
                    let before = gate.queue().len();
                    gate.set_parent(parent);
                    if const { needs_drop::<S>() } {
                        let (_, mut set_aside) = gate.split();
                        set_aside(true, state);
                    } else {
                        gate.admit_if::<false>(true, state);
                    }
                    if let Some(lineage) = lineage {
                        lineage.push_if(gate.queue().len() != before, parent);
                    }
                }
                gate.close();
            },
        );
        self.catch_up();
    }

    /// Drops the flat states among the first `count`, and returns how many went.
    pub fn forget_first(&mut self, count: usize) -> usize {
        let dropped = self.seen.forget_first(count);
        if let Some(lineage) = &mut self.lineage {
            lineage.dropped += dropped;
            self.parked.iter_mut().for_each(|(_, parent)| *parent = parent.wrapping_sub(dropped as Position));
        }
        dropped
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        if self.seen.has_set_aside() {
            self.admit_aside();
        }
        if let Some(lineage) = &self.lineage {
            // If the newest position fits, no parent has wrapped.
            to_position(lineage.parents.len());
        }
    }

    #[inline(never)]
    fn admit_aside(&mut self) {
        self.seen.drain_aside(|seen, Aside { state, parent, now }| {
            if !now {
                self.parked.push((state, parent));
            } else if seen.admit(state)
                && let Some(lineage) = &mut self.lineage
            {
                lineage.push_if(true, parent);
            }
        });
        // The next gate needs room to park, but a search that never parks should not allocate for it.
        if self.parked.capacity() > 0 {
            self.parked.reserve(64);
        }
    }
}

impl<S: State> Intake<'_, '_, S> {
    #[inline(always)]
    pub fn states(&self) -> &[S] {
        self.gate.queue()
    }

    /// Whether states have been set aside, so that the queue is not up to date.
    #[inline(always)]
    pub fn is_behind(&self) -> bool {
        self.gate.has_set_aside()
    }

    /// Takes in the successors of the state at `place`.
    #[inline(always)]
    pub fn expand<P: Problem<State = S>, M: Metric<P>, const BRANCH: bool>(
        &mut self,
        problem: &P,
        place: usize,
    ) {
        let Self { gate, lineage, parked } = self;
        gate.set_parent(place as Position);
        if const { needs_drop::<S>() } {
            // Cloning such a state would allocate, so it stays borrowed while its successors wait.
            let (queue, mut set_aside) = gate.split();
            return for_each_move::<P, M>(problem, &queue[place], |cost, _, to| {
                set_aside(M::UNIT || cost == 0, to)
            });
        }
        let from = gate.queue()[place].clone();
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
        if let Some(lineage) = lineage {
            lineage.adopt(place as Position, gate.queue().len());
        }
    }
}
