//! A run together with what it is lent, driven within its limits. Every question is asked through one.

use super::Search;
use super::engines::{Algorithm, Engine};
use super::limits::{Limited, Limits};
use crate::engine::{
    DistanceField, Goals, Keep, Path, Plan, Progress, Run, Settle, Settled, Stats, Stopped, Trace,
    Visitor,
};
use crate::problem::Problem;
use crate::store::Lifespan;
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

pub struct Driver<'a, P: Problem, E: Algorithm<P>, L> {
    pub problem: P,
    pub run: E::Run,
    pub memory: Lease<'a, E::Memory>,
    pub limits: L,
    /// Set while the run advances, so it stays set if the problem panics and leaves the run half done.
    is_busy: bool,
}

impl<'a, P: Problem, E: Algorithm<P>, L: Limits> Search<'a, P, E, L> {
    /// Begins a run. Its plan is what `ask` makes of one that ignores goals and keeps nothing.
    pub(super) fn begin(
        self,
        ask: impl FnOnce(Plan<E::Sum>) -> Plan<E::Sum>,
    ) -> Driver<'a, P, E, L> {
        let Self {
            problem,
            engine,
            max_cost,
            mut limits,
            memory,
        } = self;
        let is_counted = limits.parts().is_some();
        let lifespan = if memory.is_some() {
            Lifespan::Reused
        } else {
            Lifespan::OneSearch
        };
        let plan = ask(Plan {
            max_cost,
            is_counted,
            lifespan,
            ..Plan::default()
        });
        let mut memory = Lease::of(memory);
        let run = engine.begin(&problem, memory.get_mut(), plan);
        Driver::new(problem, run, memory, limits)
    }
}

impl<'a, P: Problem, E: Algorithm<P>, L: Limits> Driver<'a, P, E, L> {
    pub fn new(problem: P, run: E::Run, memory: Lease<'a, E::Memory>, limits: L) -> Self {
        Self {
            problem,
            run,
            memory,
            limits,
            is_busy: false,
        }
    }

    /// Advances the run to its next layer or its end.
    pub fn drive(
        &mut self,
        visitor: &mut impl Visitor<P::State, E::Sum>,
    ) -> Result<Progress, L::Error> {
        loop {
            match self.drive_for(usize::MAX, visitor) {
                Ok(Progress::OutOfFuel) => {}
                outcome => return outcome,
            }
        }
    }

    /// Advances the run, for about `fuel` states at most.
    pub fn drive_for(
        &mut self,
        mut fuel: usize,
        visitor: &mut impl Visitor<P::State, E::Sum>,
    ) -> Result<Progress, L::Error> {
        assert!(
            !self.is_busy,
            "a search cannot go on after a panic in its problem"
        );
        self.is_busy = true;
        let problem = &self.problem;
        let run = &mut self.run;
        let memory = self.memory.get_mut();
        let outcome = match self.limits.parts() {
            None => Ok(run.advance(problem, memory, &mut fuel, visitor)),
            Some((limits, to_error)) => {
                let outcome = Self::advance_within(limits, problem, run, memory, fuel, visitor);
                if !matches!(
                    outcome,
                    Ok(Progress::OutOfFuel | Progress::Layer) | Err(Stopped::Cancelled)
                ) {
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
        visitor: &mut impl Visitor<P::State, E::Sum>,
    ) -> Result<Progress, Stopped> {
        let mut progress = Progress::OutOfFuel;
        while progress == Progress::OutOfFuel && fuel > 0 {
            let granted = limits.grant(&run.stats(memory))?.min(fuel);
            let mut left = granted;
            progress = run.advance(problem, memory, &mut left, visitor);
            limits.burn(granted - left);
            fuel -= granted - left;
        }
        limits.room(&run.stats(memory))?;
        if let Progress::Failed(failure) = progress {
            Err(failure)
        } else {
            Ok(progress)
        }
    }

    pub fn stats(&self) -> Stats {
        self.run.stats(self.memory.get())
    }

    /// After `Found`, or if there is a closest state.
    pub fn path(&mut self) -> Path<P::State, P::Move, E::Sum>
    where
        E: Engine<P>,
    {
        self.run.path(&self.problem, self.memory.get_mut())
    }
}

impl<P: Problem, E: Algorithm<P, Run: Settle<P>>, L: Limits> Search<'_, P, E, L> {
    /// Runs the search to its end, and gives all that it settled, with what it was lent.
    pub(super) fn settle(
        self,
        goals: Goals,
    ) -> Result<(P, L, DistanceField<P::State, E::Sum>), L::Error> {
        let mut driver = self.begin(|plan| Plan {
            goals,
            keep: Keep::Field,
            ..plan
        });
        let mut visited = Settled::default();
        driver.drive(&mut visited)?;
        let cheaper_moves = core::mem::take(&mut visited.cheaper_moves);
        let mut field = driver
            .run
            .field(&driver.problem, driver.memory.get_mut(), visited);
        field.cheaper_moves = cheaper_moves;
        Ok((driver.problem, driver.limits, field))
    }
}
