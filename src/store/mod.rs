//! What a search remembers: the states, a number for each, and the marks and parents that go by those numbers.

#[cfg(debug_assertions)]
mod audit;
mod interner;
mod marks;
mod nodes;
mod numbering;
mod sift;
mod touched;
mod transpositions;
mod tree;
mod visited;
mod visited_set;

use crate::state::State;
use core::hash::{BuildHasher, Hash};

pub use interner::Interner;
pub use marks::Marks;
pub use nodes::{Nodes, Way};
pub use numbering::{Lifespan, array_pays_at};
pub use sift::{Buffers, Sieve};
pub use touched::Touched;
pub use transpositions::{Transpositions, Visit};
pub use tree::{CloneMoves, NO_PARENT, ReadMove, SkipMoves, TakeMoves, Tree};
pub use visited::Visited;
pub use visited_set::VisitedSet;

/// The flat index of `state`, whose bounds have `len` of them.
#[inline]
pub fn checked_index<S: State>(state: &S, bounds: &S::Bounds, len: usize) -> Option<usize> {
    match state.flat_index(bounds) {
        Some(index) if index >= len && len > 0 => past_the_end(index, len),
        index => index.filter(|_| len > 0),
    }
}

#[cold]
fn past_the_end(index: usize, len: usize) -> ! {
    panic!(
        "a law of State is broken: an index must be below flat_len, which is {len}, but flat_index gave {index}"
    )
}

/// A hash whose every bit is well mixed. The seed is fixed, so it is the same on every run.
#[inline]
pub fn hash_of(value: &impl Hash) -> u64 {
    foldhash::quality::FixedState::with_seed(0).hash_one(value)
}

/// Narrows a count of states, which must never wrap. The highest few values are kept for other uses.
#[inline]
pub fn narrow(count: usize) -> u32 {
    assert!(
        count < u32::MAX as usize - 3,
        "a search can hold at most 2^32 - 5 states at once"
    );
    count as u32
}

/// Makes each of `counts` the total of those before it: where its items begin, in a counting sort.
#[inline]
pub fn prefix_sums(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += core::mem::replace(count, total);
    }
}

/// The position of each bit that is set in `word`, the lowest first.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = word.lowest_one()? as usize;
        word &= word - 1;
        Some(bit)
    })
}

/// A bit for each of `flags`, the first lowest.
#[inline]
pub fn bits_of(flags: &[bool; 64]) -> u64 {
    // The multiplication gathers the low bit of each byte.
    let byte = |eight: [bool; 8]| {
        (u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    u64::from_le_bytes(core::array::from_fn(|position| {
        byte(flags.as_chunks().0[position])
    }))
}
