//! The states of pieces: a cell and a pose, in whichever type reads best.

use crate::grid::geometry::{Cell, Direction, Size};
use crate::problem::Seal;
use crate::state::{Decode, State, append_digit};
use core::fmt::Debug;

/// The state of a [`Piece`](super::Piece): a cell and a pose. This trait is sealed.
pub trait Placement: State + Copy + Debug {
    /// The cell.
    fn cell(self) -> Cell;

    /// The pose's number.
    fn pose(self) -> u8;

    #[doc(hidden)]
    type Words: Words;

    #[doc(hidden)]
    const POSES: usize = size_of::<Self::Words>() / size_of::<u64>();

    #[doc(hidden)]
    const SEAL: Seal;

    #[doc(hidden)]
    fn pack(cell: Cell, pose: u8) -> Self;

    #[doc(hidden)]
    fn bounds(size: Size) -> Self::Bounds;
}

/// A tile of cells for each pose.
pub trait Words: Copy + Debug + Eq + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static {
    const EMPTY: Self;
}

impl<const N: usize> Words for [u64; N] {
    const EMPTY: Self = [0; N];
}

impl Placement for Cell {
    #[inline]
    fn cell(self) -> Cell {
        self
    }

    #[inline]
    fn pose(self) -> u8 {
        0
    }

    type Words = [u64; 1];
    const SEAL: Seal = Seal;

    #[inline]
    fn pack(cell: Cell, _: u8) -> Self {
        cell
    }

    fn bounds(size: Size) -> Size {
        size
    }
}

/// The pose's number is `direction as u8`.
impl Placement for (Cell, Direction) {
    #[inline]
    fn cell(self) -> Cell {
        self.0
    }

    #[inline]
    fn pose(self) -> u8 {
        self.1 as u8
    }

    type Words = [u64; 4];
    const SEAL: Seal = Seal;

    #[inline]
    fn pack(cell: Cell, pose: u8) -> Self {
        (cell, Direction::numbered(pose.into()))
    }

    fn bounds(size: Size) -> (Size, ()) {
        (size, ())
    }
}

/// The state of a [`Piece`](super::Piece) with `N` poses, from 1 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Posed<const N: usize> {
    /// The cell.
    pub cell: Cell,
    /// The pose. One of `N` or more is open nowhere.
    pub pose: u8,
}

impl<const N: usize> Posed<N> {
    const ALL: core::ops::Range<u8> = {
        assert!(0 < N && N < 256, "Posed<N> needs N from 1 to 255");
        0..N as u8
    };
}

impl<const N: usize> State for Posed<N> {
    type Bounds = Size;

    #[inline]
    fn flat_len(size: &Size) -> Option<usize> {
        Cell::flat_len(size)?.checked_mul(N)
    }

    #[inline]
    fn flat_index(&self, size: &Size) -> Option<usize> {
        Self::flat_len(size)?;
        append_digit(self.cell.flat_index(size)?, &self.pose, &Self::ALL)
    }
}

impl<const N: usize> Decode for Posed<N> {
    #[inline]
    fn from_flat_index(index: usize, size: &Size) -> Option<Self> {
        Self::flat_len(size)?;
        Some(Self {
            cell: Cell::from_flat_index(index / Self::POSES, size)?,
            pose: (index % N) as u8,
        })
    }
}

impl<const N: usize> Placement for Posed<N> {
    #[inline]
    fn cell(self) -> Cell {
        self.cell
    }

    #[inline]
    fn pose(self) -> u8 {
        self.pose
    }

    type Words = [u64; N];
    const POSES: usize = Self::ALL.end as usize;
    const SEAL: Seal = Seal;

    #[inline]
    fn pack(cell: Cell, pose: u8) -> Self {
        Self { cell, pose }
    }

    fn bounds(size: Size) -> Size {
        size
    }
}
