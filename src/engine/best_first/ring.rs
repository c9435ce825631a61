//! A ring of buckets. Each is a chain of small chunks from one arena, so a push is one write, and a small
//! search allocates little.

use crate::store::narrow;
use alloc::vec::Vec;

pub const BUCKETS: usize = 2048;
/// Clearing them all would be a good part of a tiny search.
const FEW_BUCKETS: usize = 128;
const CHUNK: usize = 8;

pub struct Ring<T> {
    /// For each bucket, the slot after its last entry, or zero if it is empty. It grows as buckets are first used.
    ends: Vec<u32>,
    occupied: [u64; BUCKETS / 64],
    slots: Vec<T>,
    /// For each chunk, the end of the chunk before it in its bucket or in the free list, or zero.
    earlier: Vec<u32>,
    free: u32,
}

impl<T> Default for Ring<T> {
    fn default() -> Self {
        Self {
            ends: Vec::new(),
            occupied: [0; BUCKETS / 64],
            slots: Vec::new(),
            earlier: Vec::new(),
            free: 0,
        }
    }
}

impl<T: Clone> Ring<T> {
    /// Empties the ring. It must be called before the first push.
    pub fn reset(&mut self) {
        while let Some(bucket) = self.first_from(0) {
            self.detach(bucket);
        }
        self.slots.clear();
        self.earlier.clear();
        self.slots.reserve(5 * CHUNK);
        self.earlier.reserve(16);
        self.free = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: u64, entry: T) {
        let at = bucket as usize % BUCKETS;
        if at >= self.ends.len() {
            self.add_buckets(at);
        }
        let mut slot = self.ends[at] as usize;
        if slot.is_multiple_of(CHUNK) {
            slot = self.add_chunk(at, &entry);
        }
        self.ends[at] = slot as u32 + 1;
        self.slots[slot] = entry;
    }

    #[cold]
    #[inline(never)]
    fn add_buckets(&mut self, last: usize) {
        self.ends.resize(if last < FEW_BUCKETS { FEW_BUCKETS } else { BUCKETS }, 0);
    }

    /// Returns the new chunk's first slot.
    #[inline(always)]
    fn add_chunk(&mut self, at: usize, filler: &T) -> usize {
        if self.free == 0 {
            self.grow(filler.clone());
        }
        let chunk = self.free as usize / CHUNK - 1;
        self.free = core::mem::replace(&mut self.earlier[chunk], self.ends[at]);
        self.occupied[at / 64] |= 1 << (at % 64);
        chunk * CHUNK
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, filler: T) {
        self.slots.resize(self.slots.len() + CHUNK, filler);
        self.earlier.push(0);
        self.free = narrow(self.slots.len());
    }

    /// Empties `bucket` into `out`.
    #[inline(always)]
    pub fn drain_into(&mut self, bucket: u64, out: &mut Vec<T>) {
        let mut end = self.detach(bucket);
        while end != 0 {
            let chunk = (end - 1) / CHUNK;
            out.extend(self.slots[chunk * CHUNK..end].iter().cloned());
            end = core::mem::replace(&mut self.earlier[chunk], self.free) as usize;
            self.free = ((chunk + 1) * CHUNK) as u32;
        }
    }

    /// Marks `bucket` as empty, and returns where it ended.
    #[inline(always)]
    fn detach(&mut self, bucket: u64) -> usize {
        let at = bucket as usize % BUCKETS;
        self.occupied[at / 64] &= !(1 << (at % 64));
        core::mem::take(&mut self.ends[at]) as usize
    }

    /// The first occupied bucket, given that none lies before `floor`.
    #[inline(always)]
    pub fn first_from(&self, floor: u64) -> Option<u64> {
        let at = floor as usize % BUCKETS;
        let in_first_word = self.occupied[at / 64] >> (at % 64);
        if in_first_word != 0 {
            return Some(floor + u64::from(in_first_word.trailing_zeros()));
        }
        // Round the ring and into the first word again, for the buckets before `at`.
        (1..=self.occupied.len()).find_map(|ahead| {
            let word = self.occupied[(at / 64 + ahead) % self.occupied.len()];
            (word != 0).then(|| floor + (64 * ahead - at % 64) as u64 + u64::from(word.trailing_zeros()))
        })
    }
}
