//! Lengthening an array of marks, and wiping it for the next search in time linear in the marks that were set.

use alloc::vec::Vec;

/// Gives `marks` blanks up to `len`, and some to spare if that is not many more.
#[cold]
pub fn lengthen<T: Copy + Default>(marks: &mut Vec<T>, len: usize) {
    // A small array doubles. A large one may be flat, with a few strays on the end.
    let (held, len) = (marks.len(), len.max(marks.len() + marks.len().min(4096 + marks.len() / 4)).max(64));
    if held == 0 {
        // Memory that is asked for as zeros is cleared only as it is used.
        *marks = alloc::vec![T::default(); len];
    } else {
        marks.reserve_exact(len - held);
        marks.resize(len, T::default());
    }
}

/// The numbers that have been marked, unless a list of them would be no quicker to wipe by than the whole array.
#[derive(Default)]
pub struct Touched {
    numbers: Vec<u32>,
    is_complete: bool,
}

impl Touched {
    /// Begins again, with the marks blank. Only memory that `is_reused` is worth a list.
    pub fn reset(&mut self, is_reused: bool) {
        self.numbers.clear();
        self.is_complete = is_reused;
    }

    /// Notes `numbers`, of an array that has `words` words.
    #[inline]
    pub fn note(&mut self, numbers: impl Iterator<Item = u32>, words: usize) {
        self.is_complete &= self.numbers.len() <= words / 2;
        if self.is_complete {
            self.numbers.extend(numbers);
        }
    }

    /// Blanks `cells`.
    #[inline]
    pub fn wipe<T: Copy + Default>(&self, cells: &mut [T]) {
        if self.is_complete {
            self.numbers.iter().for_each(|&number| cells[number as usize] = T::default());
        } else if !cells.is_empty() {
            // Even a `memset` of nothing is slow on some processors, at the address of an empty list.
            cells.fill(T::default());
        }
    }
}
