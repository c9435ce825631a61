//! The cells of a dense array that are in use, in a hash table keyed by their place in it.
//!
//! Keys are integers and nothing is removed, so plain linear probing will do, and a hit takes a third of the
//! instructions of a general table's.

use alloc::vec;
use alloc::vec::Vec;

#[derive(Clone, Default)]
pub struct Sparse<T> {
    /// A key plus one, or zero, with its cell. Their number is zero or a power of two.
    slots: Vec<(usize, T)>,
    /// The slots in use.
    filled: Vec<usize>,
}

impl<T: Copy + Default> Sparse<T> {
    /// Empties the table in time linear in its cells.
    pub fn clear(&mut self) {
        self.filled.drain(..).for_each(|slot| self.slots[slot] = (0, T::default()));
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> {
        self.filled.iter().map(|&slot| (self.slots[slot].0 - 1, self.slots[slot].1))
    }

    /// The slot that holds `key`, or else the one that would.
    #[inline(always)]
    fn find(&self, key: usize) -> Result<usize, usize> {
        // Each multiplication carries low bits upwards, and the shift between them brings high ones down. Four
        // keys in a row stay together, to share a cache line.
        let mixed = (key as u64 / 4).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slot = ((mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 33) as usize + key % 4;
        loop {
            slot &= self.slots.len().wrapping_sub(1);
            match self.slots.get(slot) {
                Some(&(held, _)) if held == key + 1 => return Ok(slot),
                Some((0, _)) | None => return Err(slot),
                Some(_) => slot += 5,
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, key: usize) -> T {
        self.find(key).map_or(T::default(), |slot| self.slots[slot].1)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, key: usize) -> &mut T {
        let slot = self.find(key).unwrap_or_else(|vacant| self.insert(key, vacant));
        &mut self.slots[slot].1
    }

    #[inline(never)]
    fn insert(&mut self, key: usize, mut slot: usize) -> usize {
        // Each collision is a mispredicted branch, so a table that fits the cache is kept very empty.
        let slots_a_key = if self.slots.len() < 1 << 14 { 8 } else { 2 };
        if self.filled.len() * slots_a_key >= self.slots.len() {
            self.grow();
            slot = self.find(key).unwrap_or_else(|vacant| vacant);
        }
        self.slots[slot].0 = key + 1;
        self.filled.push(slot);
        slot
    }

    #[cold]
    fn grow(&mut self) {
        let len = (self.slots.len() * if self.slots.len() < 1 << 13 { 4 } else { 2 }).max(256);
        let old = core::mem::replace(&mut self.slots, vec![(0, T::default()); len]);
        self.filled.clear();
        // In this order, both tables are gone through from end to end.
        for entry in old.into_iter().filter(|entry| entry.0 > 0) {
            let (Ok(slot) | Err(slot)) = self.find(entry.0 - 1);
            self.slots[slot] = entry;
            self.filled.push(slot);
        }
    }
}
