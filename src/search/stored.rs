//! Loading a struct that later versions have added fields to.
//!
//! A binary format has no names or lengths, so only the version, which comes first, tells how many fields follow.

use core::fmt;
use core::marker::PhantomData;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The version of a stored table or of stored landmarks. One that is unknown is refused before anything else is read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(transparent)]
pub struct Version(pub u32);

impl Version {
    pub const LATEST: Self = Self(2);
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let version = u32::deserialize(deserializer)?;
        let latest = Self::LATEST.0;
        if !(1..=latest).contains(&version) {
            return Err(Error::custom(format_args!(
                "the data is of version {version}, and this release reads 1 to {latest}"
            )));
        }
        Ok(Self(version))
    }
}

/// A struct whose derived `Deserialize` suits only the formats that name their fields.
pub trait Versioned<'de>: Deserialize<'de> {
    const NAME: &'static str;
    const FIELDS: &'static [&'static str];

    /// Reads the fields that follow the `version`, in order.
    fn read<A: SeqAccess<'de>>(version: Version, fields: &mut A) -> Result<Self, A::Error>;

    fn load<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(Self::NAME, Self::FIELDS, Loader(PhantomData))
    }
}

pub fn next_field<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
) -> Result<T, A::Error> {
    fields
        .next_element()?
        .ok_or_else(|| Error::custom("the data ends before its last field"))
}

struct Loader<T>(PhantomData<T>);

impl<'de, T: Versioned<'de>> Visitor<'de> for Loader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        T::read(next_field(&mut fields)?, &mut fields)
    }
}
