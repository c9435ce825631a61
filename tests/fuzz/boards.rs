//! Fuzzes the board reader and the solvers behind it. From the crate's root:
//!
//! ```text
//! cargo +nightly fuzz run --fuzz-dir tests/fuzz boards -- -max_total_time=600 -rss_limit_mb=1024 -timeout=120
//! ```
//!
//! The timeout is long because a run length of a few digits can draw a board of the largest size.

#![no_main]

#[path = "../suite/any_input.rs"]
mod any_input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| any_input::check(bytes));
