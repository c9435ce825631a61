//! The limits, as they appear in the type of a [`Search`](crate::Search).
//!
//! You need these names only to store a search or to pass one on.

use crate::engine::{Progress, Run, Stats};
use core::convert::Infallible;
use core::fmt;
use core::ops::ControlFlow;
#[cfg(feature = "std")]
use std::time::{Duration, Instant};

/// The work that a run may do between two looks at the limits.
const FUEL: usize = 4096;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stopped {
    /// It reached more states than [`max_states`](crate::Search::max_states) allows.
    MaxStates,
    /// Its `timeout` passed.
    Timeout,
    /// Its [`watch`](crate::Search::watch) closure broke.
    Cancelled,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MaxStates => "the search reached its limit of states",
            Self::Timeout => "the search ran out of time",
            Self::Cancelled => "the search was cancelled",
        })
    }
}

impl core::error::Error for Stopped {}

/// [`Unlimited`] or [`Limited`]. It cannot be implemented outside this crate.
pub trait Limits: Sized {
    /// The type of the `watch` closure.
    type Watcher: FnMut(&Stats) -> ControlFlow<()>;

    /// Why such a search can stop.
    type Error;

    #[doc(hidden)]
    const COUNTS_STATES: bool;

    #[doc(hidden)]
    fn into_limited(self) -> Limited<Self::Watcher>;

    /// Advances `run` to its next layer or its end.
    #[doc(hidden)]
    fn drive(&mut self, run: &mut impl Run) -> Result<Progress, Self::Error>;
}

/// Nothing can stop the search, and it pays nothing for limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unlimited;

/// Something can stop the search. `W` is the type of its `watch` closure.
#[derive(Clone)]
pub struct Limited<W = fn(&Stats) -> ControlFlow<()>> {
    watcher: W,
    budget: Budget,
}

#[derive(Clone, Debug)]
struct Budget {
    max_states: u64,
    /// What is left before the clock and the watcher are next consulted.
    fuel: usize,
    #[cfg(feature = "std")]
    clock: Option<Clock>,
}

impl Limits for Unlimited {
    type Watcher = fn(&Stats) -> ControlFlow<()>;
    type Error = Infallible;
    const COUNTS_STATES: bool = false;

    fn into_limited(self) -> Limited {
        let budget = Budget {
            max_states: u64::MAX,
            fuel: FUEL,
            #[cfg(feature = "std")]
            clock: None,
        };
        Limited { watcher: |_| ControlFlow::Continue(()), budget }
    }

    fn drive(&mut self, run: &mut impl Run) -> Result<Progress, Infallible> {
        loop {
            match run.advance(&mut { usize::MAX }) {
                Progress::OutOfFuel => {}
                progress => return Ok(progress),
            }
        }
    }
}

impl<W: FnMut(&Stats) -> ControlFlow<()>> Limits for Limited<W> {
    type Watcher = W;
    type Error = Stopped;
    const COUNTS_STATES: bool = true;

    fn into_limited(self) -> Self {
        self
    }

    fn drive(&mut self, run: &mut impl Run) -> Result<Progress, Stopped> {
        let outcome = self.advance_within_limits(run);
        if !matches!(outcome, Ok(Progress::Layer) | Err(Stopped::Cancelled)) {
            // The search has ended, so there is nothing left to cancel.
            let _ = (self.watcher)(&run.stats());
        }
        outcome
    }
}

impl<W> Limited<W> {
    pub(super) fn with_max_states(mut self, states: u64) -> Self {
        self.budget.max_states = states;
        self
    }

    #[cfg(feature = "std")]
    pub(super) fn with_timeout(mut self, timeout: Duration) -> Self {
        self.budget.clock = Some(Clock { timeout, started: None, last_read: Duration::ZERO, fuel: 1 });
        self.budget.fuel = 0;
        self
    }

    pub(super) fn with_watcher<V>(self, watcher: V) -> Limited<V> {
        Limited { watcher, budget: self.budget }
    }
}

impl<W: FnMut(&Stats) -> ControlFlow<()>> Limited<W> {
    fn advance_within_limits(&mut self, run: &mut impl Run) -> Result<Progress, Stopped> {
        let budget = &mut self.budget;
        let mut progress = Progress::OutOfFuel;
        loop {
            let stats = run.stats();
            let room = budget.max_states.checked_sub(stats.reached).ok_or(Stopped::MaxStates)?;
            if progress != Progress::OutOfFuel {
                return Ok(progress);
            }
            if budget.fuel == 0 {
                budget.refuel()?;
                if (self.watcher)(&stats).is_break() {
                    return Err(Stopped::Cancelled);
                }
            }
            let granted = budget.fuel.min(usize::try_from(room).unwrap_or(usize::MAX)).max(1);
            let mut left = granted;
            progress = run.advance(&mut left);
            budget.fuel -= granted - left;
        }
    }
}

impl Budget {
    fn refuel(&mut self) -> Result<(), Stopped> {
        self.fuel = FUEL;
        #[cfg(feature = "std")]
        if let Some(clock) = &mut self.clock {
            self.fuel = clock.read()?;
        }
        Ok(())
    }
}

#[cfg(feature = "std")]
#[derive(Clone, Debug)]
struct Clock {
    timeout: Duration,
    started: Option<Instant>,
    last_read: Duration,
    fuel: usize,
}

#[cfg(feature = "std")]
impl Clock {
    /// The fuel to burn before the next reading. It adapts, so that slow states cannot overrun the timeout.
    fn read(&mut self) -> Result<usize, Stopped> {
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        if elapsed >= self.timeout {
            return Err(Stopped::Timeout);
        }
        let quick = elapsed.saturating_sub(self.last_read) < Duration::from_millis(1);
        self.fuel = if quick { self.fuel * 4 } else { self.fuel / 2 }.clamp(1, FUEL);
        self.last_read = elapsed;
        Ok(self.fuel)
    }
}

impl<W> fmt::Debug for Limited<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limited").field("budget", &self.budget).finish_non_exhaustive()
    }
}
