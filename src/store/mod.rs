//! What a search knows about each state. This is the one place that tells flat states from hashed ones.
//!
//! A flat state is never hashed: its mark is found by its index. Any other state is kept once, in a [`Pool`],
//! and its mark is found by its number there.

mod access;
mod array;
mod audit;
mod list;
mod marks;
mod pool;
mod sparse;
mod stack;

use alloc::vec::Vec;

pub(crate) use access::with_access;
pub use access::{Access, Both, Way};
pub use array::{Array, Bits, Bytes, Plain};
pub use list::{List, Tape};
pub use marks::Marks;
pub use pool::Pool;
pub use stack::Stack;

/// Narrows a count of states, which must never wrap. It is never `u32::MAX`.
#[inline]
pub fn narrow(count: usize) -> u32 {
    assert!(count < u32::MAX as usize, "a search can hold at most 2^32 - 2 states at once");
    count as u32
}

/// The place of each bit that is set in `word`, the lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Pushes `item` if `keep` is true. A small plain item is always written, and `keep` only moves the length,
/// so there is no branch to mispredict.
#[inline(always)]
pub fn push_if<T>(list: &mut Vec<T>, keep: bool, item: T) {
    /// It takes the list by value: one whose address escapes cannot stay in registers.
    #[cold]
    #[inline(never)]
    fn grown<T>(mut list: Vec<T>) -> Vec<T> {
        list.reserve(64);
        list
    }

    if const { core::mem::needs_drop::<T>() || size_of::<T>() > 64 } {
        if keep {
            list.push(item);
        }
        return;
    }
    while list.len() == list.capacity() {
        *list = grown(core::mem::take(list));
    }
    let len = list.len();
    list.push(item);
    list.truncate(len + usize::from(keep));
}
