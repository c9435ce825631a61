//! Counts what the current thread allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What a debug build spends on checking the laws of `State`.
pub const AUDIT: isize = if cfg!(debug_assertions) { 640 << 10 } else { 0 };

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The most bytes held at once.
    pub peak: isize,
    /// The bytes still held at the end.
    pub kept: isize,
    pub allocations: usize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { peak: 0, kept: 0, allocations: 0 }) };
}

pub fn usage<R>(work: impl FnOnce() -> R) -> (R, Usage) {
    USAGE.set(Usage::default());
    (work(), USAGE.get())
}

#[cfg(feature = "rayon")]
pub fn usage_so_far() -> Usage {
    USAGE.get()
}

pub fn peak<R>(work: impl FnOnce() -> R) -> isize {
    usage(work).1.peak
}

fn note(bytes: isize, allocations: usize) {
    let before = USAGE.get();
    let kept = before.kept + bytes;
    USAGE.set(Usage {
        peak: before.peak.max(kept),
        kept,
        allocations: before.allocations + allocations,
    });
}

struct Meter;

#[global_allocator]
static METER: Meter = Meter;

// SAFETY: each method passes its arguments on to `System` unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Meter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize, 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize, 1);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as isize - layout.size() as isize, 1);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as isize), 0);
        unsafe { System.dealloc(block, layout) }
    }
}
