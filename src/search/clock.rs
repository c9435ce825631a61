//! The clock behind `timeout`. Reading it costs as much as a few states, so it is read in strides.

use std::time::{Duration, Instant};

/// The most states between two readings, and so the most by which states that turn slow can overrun.
const LONGEST_STRIDE: usize = 128;

#[derive(Clone, Debug)]
pub struct Clock {
    timeout: Duration,
    started: Option<Instant>,
    last_read: Duration,
    last_watched: Duration,
    /// How many states may pass between readings, and how many have since the last.
    stride: usize,
    passed: usize,
}

impl Clock {
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout,
            started: None,
            last_read: Duration::ZERO,
            last_watched: Duration::ZERO,
            stride: 1,
            passed: 0,
        }
    }

    /// How many states may pass before the next reading, or `None` if time is up.
    pub fn read(&mut self) -> Option<usize> {
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        let millis =
            elapsed.saturating_sub(core::mem::replace(&mut self.last_read, elapsed)).as_millis() as usize;
        // A search may come back having done nothing, which says nothing of its pace.
        let quick = self.stride.max(4 * core::mem::take(&mut self.passed));
        self.stride = if millis == 0 { quick } else { self.stride / millis.saturating_add(1) };
        self.stride = self.stride.clamp(1, LONGEST_STRIDE);
        (elapsed < self.timeout).then_some(self.stride)
    }

    pub fn pass(&mut self, states: usize) {
        self.passed += states;
    }

    /// True twenty times a second, which keeps a progress bar moving however slow the states are.
    pub fn is_time_to_watch(&mut self) -> bool {
        let is_time = self.last_read.saturating_sub(self.last_watched) >= Duration::from_millis(50);
        if is_time {
            self.last_watched = self.last_read;
        }
        is_time
    }
}
