//! The distances between each state and the landmarks, side by side, so that a lookup is one or two cache lines.

use crate::engine::Stopped;
use crate::state::State;
use alloc::vec::Vec;

/// Distances are compared this many at a time.
pub type Lanes = [f32; 4];

pub struct Rows<S: State> {
    pub bounds: S::Bounds,
    /// By flat index: zero if it was not reached, or else the number of its region. Each has landmarks of its own.
    pub regions: Vec<u32>,
    /// From `first` on, which starts a cache line: `width` of these for each flat index.
    distances: Vec<Lanes>,
    first: usize,
    width: usize,
    /// A row has the distances from the landmarks and then, unless they are the same, those to them.
    pub count: usize,
    pub is_symmetric: bool,
}

impl<S: State> Rows<S> {
    /// A row of zeros for each of `regions`.
    pub fn new(
        bounds: S::Bounds,
        regions: Vec<u32>,
        count: usize,
        is_symmetric: bool,
    ) -> Result<Self, Stopped> {
        let width = (count << usize::from(!is_symmetric)).div_ceil(4);
        let lanes = regions.len().checked_mul(width).and_then(|lanes| lanes.checked_add(3));
        let distances: Vec<Lanes> =
            lanes.and_then(|lanes| bytemuck::try_zeroed_vec(lanes).ok()).ok_or(Stopped::OutOfMemory)?;
        let first = distances.as_ptr().addr().wrapping_neg() % 64 / size_of::<Lanes>();
        Ok(Self { bounds, regions, distances, first, width, count, is_symmetric })
    }

    /// The region and the distances of `state`, if it was reached.
    #[inline]
    pub fn get(&self, state: &S) -> Option<(u32, &[Lanes])> {
        let index = state.flat_index(&self.bounds)?;
        let region = self.regions.get(index).filter(|&&region| region != 0)?;
        Some((*region, &self.distances[self.first + index * self.width..][..self.width]))
    }

    /// The distances of a flat index, without the padding.
    #[cfg(feature = "serde")]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.distances[self.first + index * self.width..].as_flattened()
            [..self.count << usize::from(!self.is_symmetric)]
    }

    /// The same, and the padding.
    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        self.distances[self.first + index * self.width..][..self.width].as_flattened_mut()
    }
}
