//! The clock behind `timeout` and `watch`. Reading it costs as much as a few states, so it is read in strides.

use core::mem::{replace, take};
use std::time::{Duration, Instant};

/// Under a timeout, the most states between two readings, and so the most by which states that turn slow can overrun.
const LONGEST_TIMED_STRIDE: usize = 128;

/// The most states between two readings for a watcher alone, which can afford to be late once.
const LONGEST_STRIDE: usize = 4096;

/// A stride that took under a millisecond makes the next this many times as long.
const STRIDE_GROWTH: usize = 4;

/// A watcher is called this often, which keeps a progress bar moving however slow the states are.
const WATCH_PERIOD: Duration = Duration::from_millis(50);

#[derive(Clone, Debug)]
pub struct Clock {
    timeout: Option<Duration>,
    started: Option<Instant>,
    last_read: Duration,
    last_watched: Duration,
    /// How many states may pass between readings, and how many have since the last.
    stride: usize,
    passed: usize,
}

impl Clock {
    /// It is `None` only on a target that has no clock.
    pub fn new(timeout: Option<Duration>) -> Option<Self> {
        let zero = Duration::ZERO;
        Some(Self {
            timeout,
            started: None,
            last_read: zero,
            last_watched: zero,
            stride: 1,
            passed: 0,
        })
    }

    /// How many states may pass before the next reading, or `None` if time is up.
    pub fn read(&mut self) -> Option<usize> {
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        let last_read = replace(&mut self.last_read, elapsed);
        let passed = take(&mut self.passed);
        let stride = match elapsed.saturating_sub(last_read).as_millis() as usize {
            // A search may come back having done nothing, which says nothing of its pace.
            0 => self.stride.max(STRIDE_GROWTH * passed),
            millis => self.stride / millis.saturating_add(1),
        };
        let longest = if self.timeout.is_some() {
            LONGEST_TIMED_STRIDE
        } else {
            LONGEST_STRIDE
        };
        self.stride = stride.clamp(1, longest);
        self.timeout
            .is_none_or(|timeout| elapsed < timeout)
            .then_some(self.stride)
    }

    pub fn pass(&mut self, states: usize) {
        self.passed += states;
    }

    pub fn is_time_to_watch(&mut self) -> bool {
        let is_time = self.last_read.saturating_sub(self.last_watched) >= WATCH_PERIOD;
        if is_time {
            self.last_watched = self.last_read;
        }
        is_time
    }
}
