//! The types that a move's cost can have.

/// The cost of one move: [`ZeroOne`], `u8`, `u16`, `u32`, `u64`, `usize`, `i32` or `i64`.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "a cost is `ZeroOne`, `u8`, `u16`, `u32`, `u64`, `usize`, `i32` or `i64`",
    note = "scale a float to an integer, and turn a `bool` into a cost with `ZeroOne::from`"
)]
pub trait Cost: Copy + Sealed {}

pub trait Sealed {
    /// `None` if negative.
    fn unsigned(self) -> Option<u64>;
}

/// The cost of a move in [`zero_one_bfs`](crate::zero_one_bfs). `true` converts to `One`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ZeroOne {
    /// The move is free.
    Zero,
    /// The move costs one.
    One,
}

impl From<bool> for ZeroOne {
    #[inline]
    fn from(paid: bool) -> Self {
        if paid { Self::One } else { Self::Zero }
    }
}

impl From<ZeroOne> for u64 {
    #[inline]
    fn from(cost: ZeroOne) -> u64 {
        cost as u64
    }
}

macro_rules! costs {
    ($($cost:ty),+) => {$(
        impl Cost for $cost {}

        impl Sealed for $cost {
            #[inline(always)]
            fn unsigned(self) -> Option<u64> {
                u64::try_from(self).ok()
            }
        }
    )+};
}

costs!(ZeroOne, u8, u16, u32, u64, usize, i32, i64);
