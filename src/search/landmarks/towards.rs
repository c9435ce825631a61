//! The lower bounds on the way to one goal.

use super::rows::{LANES, Lanes, Rows};
use crate::state::State;
use alloc::sync::Arc;
use alloc::vec::Vec;

/// The share by which a bound is lowered, so that the rounding of an `f32` never makes it too high.
pub const MARGIN: f32 = 1.0 / (1 << 20) as f32;

/// The landmarks, as seen from one goal.
#[derive(Clone)]
pub struct Towards<S: State> {
    rows: Arc<Rows<S>>,
    /// The goal's region, which is zero if it was not reached.
    pub region: u32,
    /// For each lane: a state whose distance is below the first, or above the second, is at least that far from the goal.
    spans: Vec<[Lanes; 2]>,
}

impl<S: State> Towards<S> {
    pub fn new(rows: &Arc<Rows<S>>, goal: &S) -> Self {
        let (region, row) = rows.get(goal).unwrap_or_default();
        let mut spans = alloc::vec![[[0.0; LANES], [f32::INFINITY; LANES]]; row.len()];
        for (lane, distance) in row.as_flattened().iter().enumerate() {
            let [low, high] = &mut spans[lane / LANES];
            if lane < rows.count {
                low[lane % LANES] = distance * (1.0 - MARGIN) - f32::MIN_POSITIVE;
            }
            if lane >= rows.count || rows.is_symmetric {
                high[lane % LANES] = distance * (1.0 + MARGIN) + f32::MIN_POSITIVE;
            }
        }
        Self {
            rows: rows.clone(),
            region,
            spans,
        }
    }

    /// `None` if `state` was not reached.
    #[inline]
    pub fn bound(&self, state: &S) -> Option<f32> {
        let (region, row) = self.rows.get(state)?;
        if region != self.region {
            return Some(f32::INFINITY);
        }
        // The difference of two infinities tells nothing, and is NaN, which this passes over.
        let greater = |best: f32, bound: f32| if bound > best { bound } else { best };
        let best = row.iter().zip(&self.spans).fold(
            [0.0; LANES],
            |best: Lanes, (distances, [low, high])| {
                core::array::from_fn(|lane| {
                    greater(
                        greater(best[lane], low[lane] - distances[lane]),
                        distances[lane] - high[lane],
                    )
                })
            },
        );
        Some(greater(greater(best[0], best[2]), greater(best[1], best[3])) * (1.0 - MARGIN))
    }
}
