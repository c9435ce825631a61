//! A table as serde saves it. This is a stored format: whatever a release has written, every later one must read.

use super::recipe::{Measure, Recipe};
use super::{Entry, Table};
use crate::search::stored::{Version, Versioned, next_field};
use crate::state::State;
use alloc::vec::Vec;
use core::marker::PhantomData;
use serde::de::{Error, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Table")]
struct Stored<B, U, V> {
    version: Version,
    bounds: B,
    unreached: U,
    may_count_moves: bool,
    costs: V,
    /// Since version 2.
    recipe: Option<Recipe>,
}

/// The entry for "not reached". That of another type than `T` is refused before the entries are misread.
struct Unreached<T>(PhantomData<T>);

impl<'de, T: Entry> Deserialize<'de> for Unreached<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let unreached = u64::deserialize(deserializer)?;
        if unreached != T::UNREACHED.into() {
            let saved = unreached.count_ones();
            let wanted = 8 * size_of::<T>();
            return Err(Error::custom(format_args!(
                "the table's entries are u{saved}, not u{wanted}"
            )));
        }
        Ok(Self(PhantomData))
    }
}

impl<'de, B: Deserialize<'de>, T: Entry + Deserialize<'de>> Versioned<'de>
    for Stored<B, Unreached<T>, Vec<T>>
{
    const NAME: &'static str = "Table";
    const FIELDS: &'static [&'static str] = &[
        "version",
        "bounds",
        "unreached",
        "may_count_moves",
        "costs",
        "recipe",
    ];

    fn read<A: SeqAccess<'de>>(version: Version, fields: &mut A) -> Result<Self, A::Error> {
        Ok(Self {
            version,
            bounds: next_field(fields)?,
            unreached: next_field(fields)?,
            may_count_moves: next_field(fields)?,
            costs: next_field(fields)?,
            recipe: if version >= Version(2) {
                next_field(fields)?
            } else {
                None
            },
        })
    }
}

impl<S: State<Bounds: Serialize>, T: Entry + Serialize> Serialize for Table<S, T> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let stored = Stored::<_, u64, _> {
            version: Version::LATEST,
            bounds: &self.bounds,
            unreached: T::UNREACHED.into(),
            may_count_moves: self.recipe.measure != Measure::Weights,
            costs: &self.costs,
            recipe: Some(self.recipe.clone()),
        };
        stored.serialize(serializer)
    }
}

impl<'de, S: State<Bounds: Deserialize<'de>>, T: Entry + Deserialize<'de>> Deserialize<'de>
    for Table<S, T>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<S::Bounds, Unreached<T>, Vec<T>>::load(deserializer)?;
        let mut table = Self::from_vec(stored.bounds, stored.costs).map_err(Error::custom)?;
        match stored.recipe {
            Some(recipe) => table.recipe = recipe,
            None if stored.may_count_moves => {}
            None => table.recipe.measure = Measure::Weights,
        }
        Ok(table)
    }
}
