//! A table as serde saves it. This is a stored format: whatever a release has written, every later one must read.

use super::{Entry, Table};
use crate::state::State;
use alloc::vec::Vec;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Table")]
struct Stored<B, V> {
    version: u32,
    bounds: B,
    /// Read as a wider type, the mark for "not reached" would pass for a cost.
    unreached: u64,
    may_count_moves: bool,
    costs: V,
}

impl<S: State<Bounds: Serialize>, T: Entry + Serialize> Serialize for Table<S, T> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Self { bounds, costs, may_count_moves } = self;
        let (unreached, may_count_moves) = (T::UNREACHED.into(), *may_count_moves);
        Stored { version: VERSION, bounds, unreached, may_count_moves, costs }.serialize(serializer)
    }
}

impl<'de, S: State<Bounds: Deserialize<'de>>, T: Entry + Deserialize<'de>> Deserialize<'de> for Table<S, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<S::Bounds, Vec<T>> { version, bounds, unreached, may_count_moves, costs } =
            Stored::deserialize(deserializer)?;
        if version != VERSION {
            return Err(Error::custom(format_args!("the table is of version {version}, not {VERSION}")));
        } else if unreached != T::UNREACHED.into() {
            let (saved, wanted) = (unreached.count_ones(), 8 * size_of::<T>());
            return Err(Error::custom(format_args!("the table's entries are u{saved}, not u{wanted}")));
        }
        Ok(Self { may_count_moves, ..Self::from_vec(bounds, costs).map_err(Error::custom)? })
    }
}
