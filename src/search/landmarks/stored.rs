//! Landmarks as serde saves them. This is a stored format: whatever a release has written, every later one must read.

use super::Landmarks;
use super::rows::Rows;
use crate::problem::Sum;
use crate::search::stored::{Version, Versioned, next_field};
use crate::state::State;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;
use serde::de::{Error, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Landmarks")]
struct Stored<B, R> {
    version: Version,
    bounds: B,
    count: usize,
    is_symmetric: bool,
    regions: R,
    /// The row of each flat index. Each is the bits of an `f32`, as JSON has no infinity.
    distances: Vec<u32>,
    /// Since version 2.
    open_cells: Option<Vec<u64>>,
}

impl<'de, B: Deserialize<'de>> Versioned<'de> for Stored<B, Vec<u32>> {
    const NAME: &'static str = "Landmarks";
    const FIELDS: &'static [&'static str] = &[
        "version",
        "bounds",
        "count",
        "is_symmetric",
        "regions",
        "distances",
        "open_cells",
    ];

    fn read<A: SeqAccess<'de>>(version: Version, fields: &mut A) -> Result<Self, A::Error> {
        Ok(Self {
            version,
            bounds: next_field(fields)?,
            count: next_field(fields)?,
            is_symmetric: next_field(fields)?,
            regions: next_field(fields)?,
            distances: next_field(fields)?,
            open_cells: if version >= Version(2) {
                next_field(fields)?
            } else {
                None
            },
        })
    }
}

impl<S: State<Bounds: Serialize>, C> Serialize for Landmarks<S, C> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let rows = &self.0;
        let distances = (0..rows.regions.len()).flat_map(|index| rows.row(index));
        let stored = Stored {
            version: Version::LATEST,
            bounds: &rows.bounds,
            count: rows.count,
            is_symmetric: rows.is_symmetric,
            regions: &rows.regions,
            distances: distances.map(|distance| distance.to_bits()).collect(),
            open_cells: rows.open_cells.clone(),
        };
        stored.serialize(serializer)
    }
}

impl<'de, S: State<Bounds: Deserialize<'de>>, C: Sum> Deserialize<'de> for Landmarks<S, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<S::Bounds, Vec<u32>> {
            bounds,
            count,
            is_symmetric,
            regions,
            distances,
            open_cells,
            ..
        } = Stored::load(deserializer)?;
        let len = regions.len();
        let ways = if is_symmetric { 1 } else { 2 };
        // Bounds on whole costs are rounded up, which would make them too high if a distance had a fraction.
        let is_rounded_up = |&bits: &u32| {
            let distance = f32::from_bits(bits);
            C::at_least(distance).leading() > distance.into()
        };
        if S::flat_len(&bounds) != Some(len) {
            return Err(Error::custom(
                "the landmarks must have a region for each index within their bounds",
            ));
        } else if count > len || count.checked_mul(ways * len) != Some(distances.len()) {
            return Err(Error::custom(
                "the landmarks must have a row of distances for each index",
            ));
        } else if distances.iter().any(|&bits| bits > f32::INFINITY.to_bits()) {
            return Err(Error::custom("a landmark's distance is negative or NaN"));
        } else if distances.iter().any(is_rounded_up) {
            return Err(Error::custom(
                "the landmarks have float costs, and cannot be loaded as whole ones",
            ));
        }
        let mut rows = Rows::new(bounds, regions, count, is_symmetric).map_err(Error::custom)?;
        rows.open_cells = open_cells;
        for (index, saved) in distances.chunks(rows.lanes().max(1)).enumerate() {
            for (distance, &bits) in rows.row_mut(index).iter_mut().zip(saved) {
                *distance = f32::from_bits(bits);
            }
        }
        Ok(Self(Arc::new(rows), PhantomData))
    }
}
