//! Single values, indexed by their offset in a range.

use super::{Decode, State};
use core::ops::Range;

macro_rules! ranged {
    ($($scalar:ty => $unsigned:ty),+ $(,)?) => {$(
        impl State for $scalar {
            type Bounds = Range<$scalar>;

            #[inline]
            fn flat_len(bounds: &Self::Bounds) -> Option<usize> {
                let end = bounds.end.max(bounds.start);
                usize::try_from((end as $unsigned).wrapping_sub(bounds.start as $unsigned)).ok()
            }

            #[inline]
            fn flat_index(&self, bounds: &Self::Bounds) -> Option<usize> {
                // A value below the start wraps to one past the end.
                let offset = |value: $scalar| (value as $unsigned).wrapping_sub(bounds.start as $unsigned);
                usize::try_from(offset(*self)).ok().filter(|_| offset(*self) < offset(bounds.end.max(bounds.start)))
            }
        }
    )+};
}

ranged! {
    u8 => u8, u16 => u16, u32 => u32, u64 => u64, u128 => u128, usize => usize,
    i8 => u8, i16 => u16, i32 => u32, i64 => u64, i128 => u128, isize => usize,
    char => u32,
}

macro_rules! decoded {
    ($($integer:ty),+) => {$(
        impl Decode for $integer {
            #[inline]
            fn from_flat_index(index: usize, bounds: &Self::Bounds) -> Option<Self> {
                let value = bounds.start.wrapping_add(index as Self);
                (value.flat_index(bounds) == Some(index)).then_some(value)
            }
        }
    )+};
}

decoded!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

impl Decode for char {
    #[inline]
    fn from_flat_index(index: usize, bounds: &Range<char>) -> Option<char> {
        char::from_u32(u32::from_flat_index(
            index,
            &(bounds.start.into()..bounds.end.into()),
        )?)
    }
}

impl Decode for bool {
    #[inline]
    fn from_flat_index(index: usize, _: &()) -> Option<bool> {
        (index < 2).then_some(index == 1)
    }
}

impl State for bool {
    type Bounds = ();

    #[inline]
    fn flat_len(_: &()) -> Option<usize> {
        Some(2)
    }

    #[inline]
    fn flat_index(&self, _: &()) -> Option<usize> {
        Some(usize::from(*self))
    }
}
