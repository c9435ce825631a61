//! Where a piece may be, stored as 8×8 tiles of one machine word each.
//!
//! A tile has a byte for each column, so eight `bool`s of a row drop into it with one shift.
//!
//! Tiles are numbered row by row. Each row of tiles ends in enough closed columns that no step can wrap
//! round to the next row.

use super::{Piece, Placement, Step, TILE, Words, reach};
use crate::grid::geometry::{Cell, Grid, Size, outside};
use crate::store::ones;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use smallvec::SmallVec;

/// A map of where the piece `P` may be, in each of its poses, at one bit a cell and pose.
///
/// ```
/// use flatsearch::Search;
/// use flatsearch::grid::{Cell, Lattice, Size, Walker};
///
/// let mut map = Lattice::<Walker>::new(Size::new(9, 9), |cell| cell.col != 4);
/// let (hero, treasure) = ([Cell::new(0, 0)], [Cell::new(0, 8)]);
/// assert_eq!(Search::wavefront(&map.route(hero, treasure)).cost(), None);
///
/// map.set(Cell::new(2, 4), true); // open a door
/// assert_eq!(Search::wavefront(&map.route(hero, treasure)).cost(), Some(12));
/// ```
///
/// # Panics
///
/// The constructors panic if the map needs 2^32 tiles of 8×8 cells or more, which is 32 GiB a pose.
pub struct Lattice<P: Piece> {
    size: Size,
    /// Tiles in a row of tiles.
    stride: usize,
    tiles: Vec<<P::State as Placement>::Words>,
    /// The steps from each pose, where there is more than one.
    steps: Vec<SmallVec<Step, 4>>,
}

/// Where a state's bit is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub tile: usize,
    pub pose: usize,
    pub bit: u32,
}

impl Address {
    #[inline]
    pub fn is_in(self, words: &impl Words) -> bool {
        words
            .as_ref()
            .get(self.pose)
            .is_some_and(|word| word >> self.bit & 1 == 1)
    }

    #[inline]
    pub fn put(self, words: &mut impl Words, value: bool) {
        let word = &mut words.as_mut()[self.pose];
        *word = *word & !(1 << self.bit) | u64::from(value) << self.bit;
    }
}

impl<P: Piece> Lattice<P> {
    /// A map on which the piece may be, in any pose, wherever `is_open` says. It is asked once about each
    /// cell, row by row.
    pub fn new(size: Size, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        Self::from_rows(size, |row, pose, cells| {
            if pose == 0 {
                for (col, open) in cells.iter_mut().enumerate() {
                    *open = is_open(Cell { row, col });
                }
            }
        })
    }

    /// A map on which the piece may be, in any pose, on the tiles that `is_open` accepts. This is the
    /// quickest way to build one.
    pub fn from_grid<T>(grid: &Grid<T>, mut is_open: impl FnMut(&T) -> bool) -> Self {
        Self::from_rows(grid.size(), |row, pose, cells| {
            if pose == 0 {
                for (open, tile) in cells.iter_mut().zip(grid.row(row)) {
                    *open = is_open(tile);
                }
            }
        })
    }

    /// A map that differs from pose to pose: `is_open` is asked about each cell in each pose.
    ///
    /// ```
    /// use flatsearch::grid::{Cell, Lattice, Piece, Posed, Size, Step};
    ///
    /// /// It walks east in pose 0, swims east in pose 1, and changes between them as it goes.
    /// struct Otter;
    ///
    /// impl Piece for Otter {
    ///     type State = Posed<2>;
    ///     const STEPS: &[Step] = &[Step::new(0, 0, 0, 1), Step::new(0, 1, 0, 1), Step::new(1, 0, 0, 2)];
    /// }
    ///
    /// let is_water = |cell: Cell| cell.col == 3;
    /// let bank = Lattice::<Otter>::with_poses(Size::new(1, 6), |at| is_water(at.cell) == (at.pose == 1));
    /// assert!(bank.is_open(Posed { cell: Cell::new(0, 3), pose: 1 }));
    /// assert!(!bank.is_open(Posed { cell: Cell::new(0, 3), pose: 0 }));
    /// ```
    pub fn with_poses(size: Size, mut is_open: impl FnMut(P::State) -> bool) -> Self {
        Self::from_rows(size, |row, pose, cells| {
            for (col, open) in cells.iter_mut().enumerate() {
                *open = is_open(P::State::pack(Cell { row, col }, pose));
            }
        })
    }

    /// `fill(row, pose, cells)` says which cells of a row are open. It finds them as it last left them.
    #[inline]
    pub(crate) fn from_rows(size: Size, mut fill: impl FnMut(usize, u8, &mut [bool])) -> Self {
        let rows = size.filled_rows();
        let stride = size
            .cols
            .saturating_add(const { reach::<P>() })
            .div_ceil(TILE);
        let count = stride.saturating_mul(rows.len().div_ceil(TILE));
        assert!(
            u32::try_from(count).is_ok(),
            "a lattice of {size:?} is too large"
        );
        let mut tiles = vec![<P::State as Placement>::Words::EMPTY; count];
        let mut cells = vec![[false; TILE]; stride.min(count)];
        for row in rows {
            let band = &mut tiles[row / TILE * stride..][..stride];
            for pose in 0..P::State::POSES {
                fill(row, pose as u8, &mut cells.as_flattened_mut()[..size.cols]);
                for (tile, eight) in band.iter_mut().zip(&cells) {
                    tile.as_mut()[pose] |= u64::from_le_bytes(eight.map(u8::from)) << (row % TILE);
                }
            }
        }
        let from = |pose| {
            P::STEPS
                .iter()
                .copied()
                .filter(|step| usize::from(step.from) == pose)
                .collect()
        };
        let steps = if P::State::POSES == 1 {
            Vec::new()
        } else {
            (0..P::State::POSES).map(from).collect()
        };
        Self {
            size,
            stride,
            tiles,
            steps,
        }
    }

    /// The map's size.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the piece may be in `state`. Nothing outside the map is open.
    #[inline]
    #[must_use]
    pub fn is_open(&self, state: P::State) -> bool {
        self.address(state)
            .is_some_and(|address| address.is_in(&self.tiles[address.tile]))
    }

    /// Opens or closes `cell`, for every pose.
    ///
    /// # Panics
    ///
    /// If `cell` is outside the map.
    #[track_caller]
    pub fn set(&mut self, cell: Cell, open: bool) {
        if !self.size.contains(cell) {
            outside(cell, self.size);
        }
        for pose in 0..P::State::POSES {
            self.set_pose(P::State::pack(cell, pose as u8), open);
        }
    }

    /// Opens or closes one cell for one pose.
    ///
    /// # Panics
    ///
    /// If the cell is outside the map, or the piece has no such pose.
    #[track_caller]
    pub fn set_pose(&mut self, state: P::State, open: bool) {
        let Some(address) = self.address(state) else {
            outside(state.cell(), self.size)
        };
        address.put(&mut self.tiles[address.tile], open);
    }

    #[inline]
    pub(super) fn steps_from(&self, pose: u8) -> &[Step] {
        if P::State::POSES == 1 {
            P::STEPS
        } else {
            self.steps.get(usize::from(pose)).map_or(&[], |steps| steps)
        }
    }

    #[inline]
    pub(crate) fn address(&self, state: P::State) -> Option<Address> {
        let Cell { row, col } = state.cell();
        self.size.contains(state.cell()).then(|| Address {
            tile: row / TILE * self.stride + col / TILE,
            pose: state.pose().into(),
            bit: (col % TILE * TILE + row % TILE) as u32,
        })
    }

    /// Shows `visit` the state of each bit that is set in the `words` of `tile`.
    #[inline]
    pub(crate) fn unpack(&self, tile: u32, words: &impl Words, mut visit: impl FnMut(P::State)) {
        let stride = self.stride as u32;
        let corner = Cell::new(
            (tile / stride) as usize * TILE,
            (tile % stride) as usize * TILE,
        );
        for (pose, &word) in words.as_ref().iter().enumerate() {
            for bit in ones(word) {
                let cell = Cell::new(corner.row + bit % TILE, corner.col + bit / TILE);
                visit(P::State::pack(cell, pose as u8));
            }
        }
    }

    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) fn tiles(&self) -> &[<P::State as Placement>::Words] {
        &self.tiles
    }
}

impl<P: Piece> Clone for Lattice<P> {
    fn clone(&self) -> Self {
        Self {
            tiles: self.tiles.clone(),
            steps: self.steps.clone(),
            ..*self
        }
    }
}

impl<P: Piece> PartialEq for Lattice<P> {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.tiles == other.tiles
    }
}

impl<P: Piece> Eq for Lattice<P> {}

impl<P: Piece> fmt::Debug for Lattice<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lattice")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}
