//! A run together with what it is lent, driven within its limits. Every question is asked through one.

use super::engines::{Engine, Exhaustive};
use super::limits::{Limited, Limits};
use super::{Search, Stopped};
use crate::engine::{Draft, Field, Goals, Keep, Path, Plan, Progress, Run, Stats, Survey, Witness};
use crate::problem::Problem;
use core::ops::ControlFlow;

/// Memory of a search's own, or a workspace's.
pub enum Lease<'a, M> {
    Owned(M),
    Lent(&'a mut M),
}

impl<'a, M: Default> Lease<'a, M> {
    pub fn of(lent: Option<&'a mut M>) -> Self {
        lent.map_or_else(|| Self::Owned(M::default()), Self::Lent)
    }

    pub fn get(&self) -> &M {
        match self {
            Self::Owned(memory) => memory,
            Self::Lent(memory) => memory,
        }
    }

    pub fn get_mut(&mut self) -> &mut M {
        match self {
            Self::Owned(memory) => memory,
            Self::Lent(memory) => memory,
        }
    }
}

pub struct Session<'a, P: Problem, E: Engine<P>, L> {
    pub problem: P,
    pub run: E::Run,
    pub memory: Lease<'a, E::Memory>,
    pub limits: L,
    /// Set while the run advances, so it stays set if the problem panics and leaves the run half done.
    is_busy: bool,
}

impl<'a, P: Problem, E: Engine<P>, L: Limits> Search<'a, P, E, L> {
    /// Begins a run. Its plan is what `ask` makes of one that ignores goals and keeps nothing.
    pub(super) fn begin(self, ask: impl FnOnce(Plan<E::Sum>) -> Plan<E::Sum>) -> Session<'a, P, E, L> {
        let Self { problem, engine, max_cost, mut limits, memory } = self;
        let (is_counted, is_reused) = (limits.parts().is_some(), memory.is_some());
        let plan = ask(Plan {
            goals: Goals::Ignore,
            keep: Keep::Cost,
            max_cost,
            by_layer: false,
            is_counted,
            is_reused,
        });
        let mut memory = Lease::of(memory);
        let run = engine.begin(&problem, memory.get_mut(), plan);
        Session { problem, run, memory, limits, is_busy: false }
    }
}

impl<P: Problem, E: Engine<P>, L: Limits> Session<'_, P, E, L> {
    /// Advances the run to its next layer or its end.
    pub fn drive(&mut self, witness: &mut impl Witness<P::State, E::Sum>) -> Result<Progress, L::Error> {
        loop {
            match self.drive_for(usize::MAX, witness) {
                Ok(Progress::OutOfFuel) => {}
                outcome => return outcome,
            }
        }
    }

    /// The same, for about `fuel` states at most.
    pub fn drive_for(
        &mut self,
        mut fuel: usize,
        witness: &mut impl Witness<P::State, E::Sum>,
    ) -> Result<Progress, L::Error> {
        assert!(!self.is_busy, "a search cannot go on after a panic in its problem");
        self.is_busy = true;
        let (problem, run, memory) = (&self.problem, &mut self.run, self.memory.get_mut());
        let outcome = match self.limits.parts() {
            None => Ok(run.advance(problem, memory, &mut fuel, witness)),
            Some((limits, to_error)) => {
                let outcome = Self::advance_within(limits, problem, run, memory, fuel, witness);
                if !matches!(outcome, Ok(Progress::OutOfFuel | Progress::Layer) | Err(Stopped::Cancelled)) {
                    limits.end(&run.stats(memory));
                }
                outcome.map_err(to_error)
            }
        };
        self.is_busy = false;
        outcome
    }

    fn advance_within(
        limits: &mut Limited<impl FnMut(&Stats) -> ControlFlow<()>>,
        problem: &P,
        run: &mut E::Run,
        memory: &mut E::Memory,
        mut fuel: usize,
        witness: &mut impl Witness<P::State, E::Sum>,
    ) -> Result<Progress, Stopped> {
        let mut progress = Progress::OutOfFuel;
        while progress == Progress::OutOfFuel && fuel > 0 {
            let granted = limits.grant(&run.stats(memory))?.min(fuel);
            let mut left = granted;
            progress = run.advance(problem, memory, &mut left, witness);
            limits.burn(granted - left);
            fuel -= granted - left;
        }
        limits.room(&run.stats(memory))?;
        if let Progress::Failed(failure) = progress { Err(failure) } else { Ok(progress) }
    }

    /// Drives the run to its end, and gives all that it settled, with what it was lent.
    pub fn survey(mut self) -> Result<(P, L, Field<P::State, E::Sum>), L::Error>
    where
        E: Exhaustive<P>,
    {
        let mut draft = Draft::new();
        self.drive(&mut draft)?;
        let Self { problem, mut memory, limits, .. } = self;
        let (pool, parents) = E::Run::finish(memory.get_mut());
        drop(memory);
        let field = draft.finish(problem.bounds(), pool, parents);
        Ok((problem, limits, field))
    }

    pub fn stats(&self) -> Stats {
        self.run.stats(self.memory.get())
    }

    /// After `Found`.
    pub fn path(&mut self) -> Path<P::State, P::Move, E::Sum> {
        const {
            assert!(E::Run::KEEPS_TRAIL, "the dense engine keeps no paths: ask for a table, and walk down it")
        };
        self.run.path(&self.problem, self.memory.get_mut())
    }
}
