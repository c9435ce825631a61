//! Wiping an array of marks for the next search, in time linear in the marks that were set.

use crate::problem::push_if;
use alloc::vec::Vec;

/// The numbers that have been marked, unless a list of them would be no quicker to wipe by than the array.
#[derive(Clone, Default)]
pub struct Touched {
    numbers: Vec<u32>,
    is_complete: bool,
}

impl Touched {
    /// Begins again, with the marks blank. Only memory that `is_reused` is worth a list.
    #[inline]
    pub fn reset(&mut self, is_reused: bool) {
        self.numbers.clear();
        self.is_complete = is_reused;
    }

    /// Says whether the list is being kept. If so, it counts as incomplete until it is [resumed](Self::resume),
    /// in case of a panic while marks are being set.
    #[inline]
    pub fn suspend(&mut self) -> bool {
        core::mem::take(&mut self.is_complete)
    }

    /// Notes one number, if the list `is_kept`.
    #[inline]
    pub fn add_if(&mut self, is_kept: bool, number: u32) {
        if is_kept {
            push_if(&mut self.numbers, true, number);
        }
    }

    #[inline(never)]
    pub fn add_all(&mut self, numbers: impl Iterator<Item = u32>) {
        self.numbers.extend(numbers);
    }

    /// Follows a `suspend` that said yes. The array of marks has `words` words.
    #[inline]
    pub fn resume(&mut self, words: usize) {
        self.is_complete = self.numbers.len() <= words / 2;
    }

    /// Blanks `marks`, which must be only those that the last search could have set.
    #[inline]
    pub fn wipe<T: Copy + Default>(&self, marks: &mut [T]) {
        if self.is_complete {
            for &number in &self.numbers {
                marks[number as usize] = T::default();
            }
        } else if !marks.is_empty() {
            // Even a `memset` of nothing is slow on some processors, at the address of an empty list.
            marks.fill(T::default());
        }
    }
}
