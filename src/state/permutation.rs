//! Orderings of `N` things, ranked in the factorial number system.

use super::{Decode, State};
use core::fmt;
use core::ops::{Deref, Range};

/// An ordering of the numbers `0..N`, for `N` up to 256: a stack of pancakes, the tiles of a sliding puzzle.
///
/// Its flat index is a rank below N!, computed in O(N). Where N! does not fit a `usize` (past 20, or 12 on
/// 32-bit targets), it is hashed.
///
/// ```
/// use flatsearch::{Permutation, bfs, from_fn};
///
/// let stack = Permutation::try_from([2, 0, 3, 1])?;
/// let flips = from_fn([stack], |stack, out| {
///     for top in 2..=4 {
///         let mut flipped = *stack;
///         flipped.reverse(0..top);
///         out.push(top, flipped);
///     }
/// });
/// assert_eq!(bfs(&flips.goal(|stack| *stack == Permutation::identity())).unwrap().cost(), 4);
/// # Ok::<(), flatsearch::NotAPermutation>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Permutation<const N: usize>([u8; N]);

impl<const N: usize> Permutation<N> {
    const COUNT: Option<usize> = factorial(N);

    /// The ordering `0, 1, .., N - 1`.
    #[must_use]
    pub fn identity() -> Self {
        const { assert!(N <= 256, "a Permutation holds at most 256 items") };
        Self(core::array::from_fn(|item| item as u8))
    }

    /// The items in order.
    #[must_use]
    pub const fn as_array(&self) -> &[u8; N] {
        &self.0
    }

    /// Exchanges the items in two positions.
    ///
    /// # Panics
    ///
    /// If a position is `N` or more.
    #[inline]
    pub fn swap(&mut self, i: usize, j: usize) {
        self.0.swap(i, j);
    }

    /// Reverses the items in a range of positions.
    ///
    /// # Panics
    ///
    /// If the range is not within `0..N`.
    #[inline]
    pub fn reverse(&mut self, positions: Range<usize>) {
        let len = self.0[positions.clone()].len();
        if N > 16 || len == 0 {
            return self.0[positions].reverse();
        }
        // In one integer there is no loop, and no byte is written only to be read back as part of a word.
        let mut bytes = [0; 16];
        bytes[..N].copy_from_slice(&self.0);
        let items = u128::from_le_bytes(bytes);
        let mask = u128::MAX >> (8 * (16 - len));
        let reversed = (items >> (8 * positions.start)).swap_bytes() >> (8 * (16 - len));
        let items = items & !(mask << (8 * positions.start)) | reversed << (8 * positions.start);
        self.0.copy_from_slice(&items.to_le_bytes()[..N]);
    }
}

/// For each of 16 nibbles, a one in every nibble above it.
const ONES_ABOVE: [u64; 16] = {
    let mut ones = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        ones[nibble] = 0x1111_1111_1111_1110 << (4 * nibble);
        nibble += 1;
    }
    ones
};

const fn factorial(n: usize) -> Option<usize> {
    let mut product = 1usize;
    let mut factor = 1;
    while factor <= n {
        let Some(next) = product.checked_mul(factor) else {
            return None;
        };
        product = next;
        factor += 1;
    }
    Some(product)
}

impl<const N: usize> State for Permutation<N> {
    type Bounds = ();

    #[inline]
    fn flat_len(_: &()) -> Option<usize> {
        Self::COUNT
    }

    #[inline]
    fn flat_index(&self, _: &()) -> Option<usize> {
        Self::COUNT?;
        // An item's digit is the number of smaller items not yet read. Default targets have no popcount
        // instruction, so up to 16 items keep that number ready, in one nibble each.
        let mut nibbles = 0xFEDC_BA98_7654_3210_u64;
        let mut unread = u32::MAX;
        let mut rank = 0;
        for position in (1..N).rev() {
            let item = u32::from(self.0[position]);
            let digit;
            if N <= 16 {
                digit = (nibbles >> (4 * item)) as u32 & 15;
                nibbles -= ONES_ABOVE[item as usize % 16];
            } else {
                digit = (unread & ((1 << item) - 1)).count_ones();
                unread ^= 1 << item;
            }
            rank = rank * (position + 1) + digit as usize;
        }
        Some(rank)
    }
}

impl<const N: usize> Decode for Permutation<N> {
    #[inline]
    fn from_flat_index(mut index: usize, _: &()) -> Option<Self> {
        Self::COUNT.filter(|&count| index < count)?;
        let mut items = [0; N];
        for (position, digit) in items.iter_mut().enumerate() {
            *digit = (index % (position + 1)) as u8;
            index /= position + 1;
        }
        if N > 16 {
            for position in 1..N {
                let item = items[position];
                for earlier in items[..position].iter_mut() {
                    *earlier += u8::from(*earlier >= item);
                }
            }
            return Some(Self(items));
        }
        // Each digit picks one of the items that are left, which wait in order, in one nibble each.
        let mut left = 0xFEDC_BA98_7654_3210_u64;
        for item in items.iter_mut().rev() {
            let shift = 4 * *item;
            let above = u64::MAX << (4 * *item);
            *item = (left >> shift) as u8 & 15;
            left = left & !above | left >> 4 & above;
        }
        Some(Self(items))
    }
}

impl<const N: usize> Default for Permutation<N> {
    fn default() -> Self {
        Self::identity()
    }
}

impl<const N: usize> Deref for Permutation<N> {
    type Target = [u8; N];

    fn deref(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> TryFrom<[u8; N]> for Permutation<N> {
    type Error = NotAPermutation;

    fn try_from(items: [u8; N]) -> Result<Self, NotAPermutation> {
        let mut present = [false; N];
        for item in items {
            match present.get_mut(usize::from(item)) {
                Some(slot @ false) => *slot = true,
                _ => return Err(NotAPermutation { item, len: N }),
            }
        }
        Ok(Self(items))
    }
}

/// An array that does not hold each of `0..N` once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotAPermutation {
    /// The first item that is repeated or too large.
    pub item: u8,
    /// The array's length, `N`.
    pub len: usize,
}

impl fmt::Display for NotAPermutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = if usize::from(self.item) < self.len {
            "repeated"
        } else {
            "too large"
        };
        write!(
            f,
            "not a permutation of 0..{}: {} is {fault}",
            self.len, self.item
        )
    }
}

impl core::error::Error for NotAPermutation {}

/// As a list of its items.
#[cfg(feature = "serde")]
impl<const N: usize> serde::Serialize for Permutation<N> {
    fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.0[..].serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, const N: usize> serde::Deserialize<'de> for Permutation<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let items = <[u8; N]>::try_from(alloc::vec::Vec::deserialize(deserializer)?);
        Self::try_from(items.map_err(|_| Error::custom(format_args!("expected {N} items")))?)
            .map_err(Error::custom)
    }
}
