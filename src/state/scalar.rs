//! Single values, indexed by their offset in a range.

use super::{State, out_of_bounds};
use core::ops::Range;

macro_rules! ranged {
    ($($scalar:ty => $distance:expr),+ $(,)?) => {$(
        impl State for $scalar {
            type Bounds = Range<$scalar>;

            #[inline(always)]
            fn flat_len(bounds: &Self::Bounds) -> Option<usize> {
                if bounds.is_empty() {
                    return Some(0);
                }
                usize::try_from($distance(bounds.end, bounds.start)).ok()
            }

            #[inline(always)]
            fn flat_index(&self, bounds: &Self::Bounds) -> Option<usize> {
                // Two tests, because the compiler drops the mark of rarity from an `||`.
                if *self < bounds.start {
                    return out_of_bounds();
                }
                if *self >= bounds.end {
                    return out_of_bounds();
                }
                usize::try_from($distance(*self, bounds.start)).ok()
            }
        }
    )+};
}

ranged! {
    u8 => u8::abs_diff, u16 => u16::abs_diff, u32 => u32::abs_diff,
    u64 => u64::abs_diff, u128 => u128::abs_diff, usize => usize::abs_diff,
    i8 => i8::abs_diff, i16 => i16::abs_diff, i32 => i32::abs_diff,
    i64 => i64::abs_diff, i128 => i128::abs_diff, isize => isize::abs_diff,
    char => |high, low| u32::from(high) - u32::from(low),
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
