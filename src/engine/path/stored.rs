//! Loading a path. This is a stored format: whatever a release has written, every later one must read.

use super::Path;
use crate::problem::Sum;
use alloc::vec::Vec;

/// Version 0.3 saved float sums that were made from both ends, so one may be less than the last by up to this share.
const SAVED_ROUNDING: f64 = 1e-6;

/// Loading checks its shape and its costs. It cannot know whether the moves are still legal.
impl<'de, S, M, C> serde::Deserialize<'de> for Path<S, M, C>
where
    S: serde::Deserialize<'de>,
    M: serde::Deserialize<'de>,
    C: serde::Deserialize<'de> + Sum,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Path")]
        struct Stored<S, M, C> {
            states: Vec<S>,
            moves: Vec<M>,
            costs: Vec<C>,
        }

        let Stored::<S, M, C> {
            states,
            moves,
            costs,
        } = Stored::deserialize(deserializer)?;
        let is_rounded = C::ROUNDING != C::zero();
        let rises = |a: &C, b: &C| {
            a <= b || is_rounded && a.leading() * (1.0 - SAVED_ROUNDING) <= b.leading()
        };
        let fault = if states.len() != moves.len() + 1 {
            "a path must have one state more than it has moves"
        } else if !costs.is_empty() && costs.len() != states.len() {
            "a path must have a cost for each state, or none"
        } else if !costs
            .iter()
            .all(|&cost| C::default().fits_in(cost) && cost.fits_in(C::MAX))
            || !costs.is_sorted_by(rises)
        {
            "a path's costs must be finite and not negative, and never fall"
        } else {
            return Ok(Self {
                states,
                moves,
                costs,
            }
            .normalized());
        };
        Err(serde::de::Error::custom(fault))
    }
}
