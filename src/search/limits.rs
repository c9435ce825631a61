//! The limits, as they appear in the type of a [`Search`](crate::Search).
//!
//! You need these names only to store a search or to pass one on.

use super::clock::Clock;
use crate::engine::{Stats, Stopped};
use core::fmt;
use core::ops::ControlFlow;

/// The states between two calls of a watcher.
const WATCH_EVERY: usize = 4096;

/// [`Unlimited`] or [`Limited`]. It cannot be implemented outside this crate.
pub trait Limits: Sized {
    /// The type of the `watch` closure.
    type Watcher: FnMut(&Stats) -> ControlFlow<()>;

    /// Why such a search can stop.
    type Error: Copy + Into<Stopped>;

    /// The same kind of limits, with no closure in their type.
    type Erased: Limits<Error = Self::Error>;

    /// How it gives the answer `T`: as it is or, if the search can stop, as a `Result<T, Stopped>`.
    type Answer<T>;

    #[doc(hidden)]
    fn answer<T>(outcome: Result<T, Self::Error>) -> Self::Answer<T>;

    #[doc(hidden)]
    fn into_limited(self) -> Limited<Self::Watcher>;

    /// The limits, if there are any, and how to report a stop.
    #[doc(hidden)]
    fn parts(&mut self) -> Option<Parts<'_, Self>>;
}

type Parts<'a, L> = (
    &'a mut Limited<<L as Limits>::Watcher>,
    fn(Stopped) -> <L as Limits>::Error,
);

/// Nothing can stop the search, and it pays nothing for limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unlimited;

/// Something can stop the search. `W` is the type of its `watch` closure.
#[derive(Clone)]
pub struct Limited<W = fn(&Stats) -> ControlFlow<()>> {
    watcher: W,
    max_states: u64,
    is_watched: bool,
    until_watch: usize,
    clock: Option<Clock>,
}

impl Limits for Unlimited {
    type Watcher = fn(&Stats) -> ControlFlow<()>;
    type Error = !;
    type Erased = Self;
    type Answer<T> = T;

    fn answer<T>(Ok(answer): Result<T, !>) -> T {
        answer
    }

    fn into_limited(self) -> Limited {
        Limited {
            watcher: |_| ControlFlow::Continue(()),
            max_states: u64::MAX,
            is_watched: false,
            until_watch: WATCH_EVERY,
            clock: None,
        }
    }

    fn parts(&mut self) -> Option<Parts<'_, Self>> {
        None
    }
}

impl<W: FnMut(&Stats) -> ControlFlow<()>> Limits for Limited<W> {
    type Watcher = W;
    type Error = Stopped;
    type Erased = Limited;
    type Answer<T> = Result<T, Stopped>;

    fn answer<T>(outcome: Result<T, Stopped>) -> Result<T, Stopped> {
        outcome
    }

    fn into_limited(self) -> Self {
        self
    }

    fn parts(&mut self) -> Option<Parts<'_, Self>> {
        Some((self, |stopped| stopped))
    }
}

impl<W: FnMut(&Stats) -> ControlFlow<()>> Limited<W> {
    pub(super) fn with_max_states(self, max_states: u64) -> Self {
        Self { max_states, ..self }
    }

    pub(super) fn with_watcher<V>(self, watcher: V) -> Limited<V> {
        Limited {
            watcher,
            max_states: self.max_states,
            is_watched: true,
            until_watch: self.until_watch,
            clock: self.clock.or_else(|| Clock::new(None)),
        }
    }

    #[cfg(all(
        feature = "std",
        not(all(target_family = "wasm", target_os = "unknown"))
    ))]
    pub(super) fn with_timeout(self, timeout: core::time::Duration) -> Self {
        Self {
            clock: Clock::new(Some(timeout)),
            ..self
        }
    }

    /// Whether any limit has been set.
    pub(super) fn may_stop(&self) -> bool {
        self.max_states < u64::MAX || self.is_watched || self.clock.is_some()
    }

    /// How many more states may be reached.
    pub(super) fn room(&self, stats: &Stats) -> Result<u64, Stopped> {
        self.max_states
            .checked_sub(stats.reached)
            .ok_or(Stopped::MaxStates)
    }

    /// How much fuel a run may burn before the limits are looked at again.
    pub(super) fn grant(&mut self, stats: &Stats) -> Result<usize, Stopped> {
        let mut fuel = usize::try_from(self.room(stats)?)
            .unwrap_or(usize::MAX)
            .max(1);
        if let Some(clock) = &mut self.clock {
            fuel = fuel.min(clock.read().ok_or(Stopped::Timeout)?);
            if clock.is_time_to_watch() {
                self.until_watch = 0;
            }
        }
        if self.until_watch == 0 {
            self.until_watch = WATCH_EVERY;
            if (self.watcher)(stats).is_break() {
                return Err(Stopped::Cancelled);
            }
        }
        Ok(fuel.min(self.until_watch))
    }

    pub(super) fn burn(&mut self, fuel: usize) {
        self.until_watch -= fuel;
        if let Some(clock) = &mut self.clock {
            clock.pass(fuel);
        }
    }

    /// Shows the watcher the end, when there is nothing left to cancel.
    pub(super) fn end(&mut self, stats: &Stats) {
        let _ = (self.watcher)(stats);
    }
}

/// Counts one state of work that no engine does against `limits`. `fuel` begins at zero.
pub(super) fn tick<L: Limits>(
    limits: &mut L,
    stats: &Stats,
    fuel: &mut usize,
) -> Result<(), L::Error> {
    let Some((limits, to_error)) = limits.parts() else {
        return Ok(());
    };
    limits.room(stats).map_err(to_error)?;
    if *fuel == 0 {
        *fuel = limits.grant(stats).map_err(to_error)?;
        limits.burn(*fuel);
    }
    *fuel -= 1;
    Ok(())
}

impl<W> fmt::Debug for Limited<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limited")
            .field("max_states", &self.max_states)
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
