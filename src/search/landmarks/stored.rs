//! Landmarks as serde saves them. This is a stored format: whatever a release has written, every later one must read.

use super::Landmarks;
use super::rows::Rows;
use crate::state::State;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Landmarks")]
struct Stored<B, R> {
    version: u32,
    bounds: B,
    count: usize,
    is_symmetric: bool,
    regions: R,
    /// The row of each flat index. Each is the bits of an `f32`, as JSON has no infinity.
    distances: Vec<u32>,
}

impl<S: State<Bounds: Serialize>, C> Serialize for Landmarks<S, C> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Rows { ref bounds, ref regions, count, is_symmetric, .. } = *self.0;
        let distances =
            (0..regions.len()).flat_map(|index| self.0.row(index)).map(|far| far.to_bits()).collect();
        Stored { version: VERSION, bounds, count, is_symmetric, regions, distances }.serialize(serializer)
    }
}

impl<'de, S: State<Bounds: Deserialize<'de>>, C> Deserialize<'de> for Landmarks<S, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<S::Bounds, Vec<u32>> { version, bounds, count, is_symmetric, regions, distances } =
            Stored::deserialize(deserializer)?;
        let (len, ways) = (regions.len(), if is_symmetric { 1 } else { 2 });
        if version != VERSION {
            return Err(Error::custom(format_args!("the landmarks are of version {version}, not {VERSION}")));
        } else if S::flat_len(&bounds) != Some(len) {
            return Err(Error::custom("the landmarks must have a region for each index within their bounds"));
        } else if count > len || count.checked_mul(ways * len) != Some(distances.len()) {
            return Err(Error::custom("the landmarks must have a row of distances for each index"));
        } else if distances.iter().any(|&bits| bits > f32::INFINITY.to_bits()) {
            return Err(Error::custom("a landmark's distance is negative or NaN"));
        }
        let mut rows = Rows::new(bounds, regions, count, is_symmetric).map_err(Error::custom)?;
        for (index, row) in distances.chunks((ways * count).max(1)).enumerate() {
            rows.row_mut(index).iter_mut().zip(row).for_each(|(far, &bits)| *far = f32::from_bits(bits));
        }
        Ok(Self(Arc::new(rows), PhantomData))
    }
}
