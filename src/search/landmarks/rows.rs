//! The distances between each state and the landmarks, side by side, so that a lookup is one or two cache lines.

use crate::engine::Stopped;
use crate::state::State;
use alloc::vec::Vec;
use core::sync::atomic::AtomicUsize;

/// Costs and distances are held down to this, which keeps them lower bounds, and finite as `f32`.
const FAR: f64 = 1e37;

#[inline]
pub fn rounded_down(cost: f64) -> f32 {
    let near = (cost.min(FAR) as f32).abs();
    f32::from_bits(near.to_bits() - u32::from(f64::from(near) > cost))
}

/// `distance` and a move that costs `cost`. Rounding down at each move means that no distance is ever more than a
/// neighbour's and the move between them, which is all that keeps the bounds admissible through any repair.
#[inline]
pub fn after_move(distance: f32, cost: f32) -> f32 {
    rounded_down(f64::from(distance) + f64::from(cost))
}

/// Distances are compared this many at a time, as one SIMD register holds them.
pub const LANES: usize = 4;
pub type Lanes = [f32; LANES];

const CACHE_LINE: usize = 64;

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
    /// The open cells of the octile map that they were last built or repaired on, if that is known.
    pub open_cells: Option<Vec<u64>>,
    /// The fingerprint of the last octile map that they were checked against, and in the lowest bit whether they suit it.
    pub last_verdict: AtomicUsize,
}

/// The copy has its rows where the original does, so they may not start a cache line.
impl<S: State<Bounds: Clone>> Clone for Rows<S> {
    fn clone(&self) -> Self {
        Self {
            bounds: self.bounds.clone(),
            regions: self.regions.clone(),
            distances: self.distances.clone(),
            open_cells: self.open_cells.clone(),
            last_verdict: AtomicUsize::new(0),
            ..*self
        }
    }
}

impl<S: State> Rows<S> {
    /// A row of zeros for each of `regions`.
    pub fn new(
        bounds: S::Bounds,
        regions: Vec<u32>,
        count: usize,
        is_symmetric: bool,
    ) -> Result<Self, Stopped> {
        let width = (count << usize::from(!is_symmetric)).div_ceil(LANES);
        let lanes = regions
            .len()
            .checked_mul(width)
            .and_then(|lanes| lanes.checked_add(CACHE_LINE / size_of::<Lanes>() - 1));
        let distances: Vec<Lanes> = lanes
            .and_then(|lanes| bytemuck::try_zeroed_vec(lanes).ok())
            .ok_or(Stopped::OutOfMemory)?;
        let first = distances.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<Lanes>();
        Ok(Self {
            bounds,
            regions,
            distances,
            first,
            width,
            count,
            is_symmetric,
            open_cells: None,
            last_verdict: AtomicUsize::new(0),
        })
    }

    /// The region and the distances of `state`, if it was reached.
    #[inline]
    pub fn get(&self, state: &S) -> Option<(u32, &[Lanes])> {
        let index = state.flat_index(&self.bounds)?;
        let region = self.regions.get(index).filter(|&&region| region != 0)?;
        Some((
            *region,
            &self.distances[self.first + index * self.width..][..self.width],
        ))
    }

    /// How many distances a row has, without the padding.
    #[inline]
    pub fn lanes(&self) -> usize {
        if self.is_symmetric {
            self.count
        } else {
            2 * self.count
        }
    }

    /// The distances of a flat index.
    #[inline]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.distances[self.first + index * self.width..].as_flattened()[..self.lanes()]
    }

    #[inline]
    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        let lanes = self.lanes();
        &mut self.distances[self.first + index * self.width..].as_flattened_mut()[..lanes]
    }
}
