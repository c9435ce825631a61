//! Single values, indexed by their offset in a range.

use super::State;
use core::ops::Range;

macro_rules! ranged {
    ($($scalar:ty => $unsigned:ty),+ $(,)?) => {$(
        impl State for $scalar {
            type Bounds = Range<$scalar>;

            #[inline(always)]
            fn flat_len(bounds: &Self::Bounds) -> Option<usize> {
                let end = bounds.end.max(bounds.start);
                usize::try_from((end as $unsigned).wrapping_sub(bounds.start as $unsigned)).ok()
            }

            #[inline(always)]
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

impl State for bool {
    type Bounds = ();

    #[inline(always)]
    fn flat_len(_: &()) -> Option<usize> {
        Some(2)
    }

    #[inline(always)]
    fn flat_index(&self, _: &()) -> Option<usize> {
        Some(usize::from(*self))
    }
}
