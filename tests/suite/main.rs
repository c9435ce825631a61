//! The library's tests, as one program so that it links once. They use only the public API.

mod bad_boards;
mod batches;
mod big_boards;
mod bloxorz;
mod changes;
mod claims;
#[cfg(feature = "std")]
mod collections;
mod compat;
mod costs;
mod dense;
mod describing;
mod differential;
mod engines;
mod games;
mod graph;
mod grids;
mod landmarks;
mod limits;
mod meter;
mod octile;
mod order;
mod paths;
mod pauses;
mod printing;
mod push_box;
mod questions;
mod repairs;
mod reuse;
mod rolling_block;
mod rounding;
mod sight;
mod sokoban;
#[cfg(feature = "std")]
mod spellings;
mod states;
mod storage;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "rayon")]
mod threads;
mod thrift;
mod trips;
mod wavefront;

#[cfg(feature = "std")]
mod any_input;

use proptest::test_runner::{Config, RngSeed};

/// A debug build is about ten times as slow, so it tries one case in this many.
const CASES_FOR_ONE_IN_DEBUG: u32 = 8;

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
fn seeded(cases: u32) -> Config {
    let cases = if cfg!(debug_assertions) {
        cases.div_ceil(CASES_FOR_ONE_IN_DEBUG)
    } else {
        cases
    };
    let from_environment = Config::default();
    let rng_seed = match from_environment.rng_seed {
        RngSeed::Random => RngSeed::Fixed(2027),
        given => given,
    };
    Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..from_environment
    }
}
