//! Dense arrays of marks, packed into cells: 64 bits, 16 bytes or one cost to a cell.

use alloc::vec;
use alloc::vec::Vec;
use fixedbitset::FixedBitSet;

/// A default cell holds no mark.
pub trait Array: Default {
    type Cell: Copy + Default + Eq;

    /// How many marks share a cell.
    const MARKS: usize;

    fn blank(cells: usize) -> Self;
    fn cells(&self) -> &[Self::Cell];
    fn cells_mut(&mut self) -> &mut [Self::Cell];
}

/// A bit a mark.
pub type Bits = FixedBitSet;

impl Array for Bits {
    type Cell = usize;
    const MARKS: usize = usize::BITS as usize;

    fn blank(cells: usize) -> Self {
        Self::with_capacity(cells.saturating_mul(Self::MARKS))
    }

    #[inline(always)]
    fn cells(&self) -> &[usize] {
        self.as_slice()
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [usize] {
        self.as_mut_slice()
    }
}

/// A byte a mark.
pub type Bytes = Plain<[u8; 16], 16>;

/// Any type of cell, of which each holds `MARKS` marks.
#[derive(Clone, Default)]
pub struct Plain<T, const MARKS: usize = 1>(Vec<T>);

impl<T: Copy + Default + Eq, const MARKS: usize> Array for Plain<T, MARKS> {
    type Cell = T;
    const MARKS: usize = MARKS;

    fn blank(cells: usize) -> Self {
        Self(vec![T::default(); cells])
    }

    #[inline(always)]
    fn cells(&self) -> &[T] {
        &self.0
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
