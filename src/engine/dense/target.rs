//! Where the indices that moves lead to are put: straight into a small set, or a batch at a time anywhere else.

use super::sets::WORD;
use alloc::vec::Vec;

const BATCH: usize = 512;

pub trait Target {
    /// Adds `indices`, and says whether they all lie within the sets.
    fn add(&mut self, indices: &[usize]) -> bool;
}

impl Target for &mut [usize] {
    fn add(&mut self, indices: &[usize]) -> bool {
        indices
            .iter()
            .all(|index| self.get_mut(index / WORD).map(|word| *word |= 1 << (index % WORD)).is_some())
    }
}

/// Indices on their way to a target. Setting many bits at once lets their cache misses overlap.
pub struct Batch<'a> {
    target: &'a mut dyn Target,
    indices: Vec<usize>,
    has_strayed: bool,
}

impl<'a> Batch<'a> {
    pub fn new(target: &'a mut dyn Target) -> Self {
        Self { target, indices: Vec::new(), has_strayed: false }
    }

    #[inline(always)]
    pub fn push(&mut self, index: usize) {
        if self.indices.len() == self.indices.capacity() {
            self.push_to_full(index);
        } else {
            self.indices.push(index);
        }
    }

    #[cold]
    #[inline(never)]
    fn push_to_full(&mut self, index: usize) {
        if self.indices.len() >= BATCH {
            self.flush();
        }
        self.indices.push(index);
    }

    /// Hands the indices over, and says whether any so far has lain outside the sets.
    pub fn flush(&mut self) -> bool {
        self.has_strayed |= !self.target.add(&self.indices);
        self.indices.clear();
        self.has_strayed
    }
}
