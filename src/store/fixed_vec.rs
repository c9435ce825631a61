//! A `Vec` that cannot grow, for loops that append without a branch.
//!
//! A `Vec` that may grow escapes to the allocator, so the compiler reloads its fields after every write.
//! This one stays in registers. It is the crate's only `unsafe`, and trusts no index: every write is checked.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::slice;

/// `slots[..len]` are initialised, and `committed` never exceeds `len`.
pub struct FixedVec<'a, T> {
    slots: &'a mut [MaybeUninit<T>],
    len: usize,
    committed: &'a mut usize,
}

/// Lends `work` the whole capacity of `list`, which then keeps what was committed.
#[inline(always)]
pub fn with_fixed<T, R>(list: &mut Vec<T>, work: impl FnOnce(FixedVec<'_, T>) -> R) -> R {
    let mut committed = list.len();
    // SAFETY: this is the list's own allocation, and the list is not used while the slice lives. No slot is
    // ever made uninitialised.
    let slots = unsafe { slice::from_raw_parts_mut(list.as_mut_ptr().cast(), list.capacity()) };
    let outcome = work(FixedVec { slots, len: committed, committed: &mut committed });
    // SAFETY: `committed` is a length that the invariant held for.
    unsafe { list.set_len(committed) };
    outcome
}

impl<T> FixedVec<'_, T> {
    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: `len` passes a slot only when that slot exists and has just been written.
        unsafe { slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len < self.slots.len()
    }

    /// Writes `item` and keeps it if `keep`. There must be room. An item that is not kept is not dropped.
    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        self.slots[self.len].write(item);
        self.len += usize::from(keep);
    }

    /// Calls `work` in a function of its own, without the address of this list escaping to it.
    #[inline(always)]
    pub fn out_of_line<C>(
        &mut self,
        context: &mut C,
        flag: bool,
        item: T,
        work: impl FnOnce(&mut FixedVec<'_, T>, &mut C, bool, T),
    ) {
        #[cold]
        #[inline(never)]
        fn call<T, C>(
            slots: &mut [MaybeUninit<T>],
            len: usize,
            context: &mut C,
            flag: bool,
            item: T,
            work: impl FnOnce(&mut FixedVec<'_, T>, &mut C, bool, T),
        ) -> usize {
            let mut list = FixedVec { slots, len, committed: &mut 0 };
            work(&mut list, context, flag, item);
            list.len
        }
        self.len = call(self.slots, self.len, context, flag, item, work);
    }

    /// A list that carries on from this one, and commits to it.
    #[inline(always)]
    pub fn reborrow(&mut self) -> FixedVec<'_, T> {
        FixedVec { slots: self.slots, len: self.len, committed: &mut self.len }
    }

    #[inline(always)]
    pub fn commit(self) {
        *self.committed = self.len;
    }
}
