//! Places and sizes. Rows count downwards and columns to the right, both from zero.

use super::Direction;
use crate::state::{Decode, State};
use core::f64::consts::SQRT_2;

/// A place on a grid. As a [`State`] it is indexed row by row within a [`Size`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// From zero at the top.
    pub row: usize,
    /// From zero at the left.
    pub col: usize,
}

impl Cell {
    /// The cell in `row` and `col`.
    #[inline]
    #[must_use]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The neighbour in `direction`. Past the top or the left it wraps to a cell that no grid contains, so
    /// [`Grid::get`](super::Grid::get) or [`Size::contains`] is the only check needed.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let (rows, cols) = direction.offset();
        self.offset(rows, cols)
    }

    /// The cell `rows` down and `cols` to the right. It wraps as [`step`](Self::step) does.
    #[inline]
    #[must_use]
    pub const fn offset(self, rows: isize, cols: isize) -> Self {
        Self {
            row: self.row.wrapping_add_signed(rows),
            col: self.col.wrapping_add_signed(cols),
        }
    }

    /// The four neighbours, in the order of [`Direction::ALL`]. They wrap as [`step`](Self::step) does.
    #[inline]
    #[must_use]
    pub const fn neighbors(self) -> [Self; 4] {
        let [up, right, down, left] = Direction::ALL;
        [
            self.step(up),
            self.step(right),
            self.step(down),
            self.step(left),
        ]
    }

    /// The eight neighbours, clockwise from the one above. They wrap as [`step`](Self::step) does.
    #[inline]
    #[must_use]
    pub const fn neighbors8(self) -> [Self; 8] {
        let [up, right, down, left] = self.neighbors();
        [
            up,
            up.offset(0, 1),
            right,
            right.offset(1, 0),
            down,
            down.offset(0, -1),
            left,
            left.offset(-1, 0),
        ]
    }

    /// The number of steps to `other` with nothing in the way: the usual heuristic for A*.
    #[inline]
    #[must_use]
    pub const fn manhattan(self, other: Self) -> usize {
        self.row
            .abs_diff(other.row)
            .saturating_add(self.col.abs_diff(other.col))
    }

    /// The length of the way to `other` with nothing in between, where a diagonal step costs √2: the usual heuristic
    /// for A* in eight directions.
    #[inline]
    #[must_use]
    pub fn octile_distance(self, other: Self) -> f64 {
        let (rows, cols) = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        // The processor converts 32 bits directly, and A* waits for the result.
        match (u32::try_from(rows), u32::try_from(cols)) {
            (Ok(rows), Ok(cols)) => octile(rows, cols),
            _ => rows.abs_diff(cols) as f64 + rows.min(cols) as f64 * SQRT_2,
        }
    }
}

/// The length of the shortest way across so many `rows` and `cols`, in eight directions.
#[inline]
pub fn octile(rows: u32, cols: u32) -> f64 {
    f64::from(rows.abs_diff(cols)) + f64::from(rows.min(cols)) * SQRT_2
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl State for Cell {
    type Bounds = Size;

    #[inline]
    fn flat_len(size: &Size) -> Option<usize> {
        size.rows.checked_mul(size.cols)
    }

    #[inline]
    fn flat_index(&self, size: &Size) -> Option<usize> {
        Self::flat_len(size)?;
        size.contains(*self)
            .then(|| self.row * size.cols + self.col)
    }
}

impl Decode for Cell {
    #[inline]
    fn from_flat_index(index: usize, size: &Size) -> Option<Self> {
        (index < Self::flat_len(size)?).then(|| Self {
            row: index / size.cols,
            col: index % size.cols,
        })
    }
}

/// The extent of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub cols: usize,
}

impl Size {
    /// A size of `rows` by `cols`.
    #[inline]
    #[must_use]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// Whether `cell` lies on a grid of this size.
    #[inline]
    #[must_use]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The cell at the bottom right, unless there are no cells.
    ///
    /// ```
    /// use flatsearch::grid::{Cell, Size};
    ///
    /// assert_eq!(Size::new(2, 5).last_cell(), Some(Cell::new(1, 4)));
    /// assert_eq!(Size::new(2, 0).last_cell(), None);
    /// ```
    #[must_use]
    pub fn last_cell(self) -> Option<Cell> {
        Some(Cell {
            row: self.rows.checked_sub(1)?,
            col: self.cols.checked_sub(1)?,
        })
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.filled_rows()
            .flat_map(move |row| (0..self.cols).map(move |col| Cell { row, col }))
    }

    /// The rows that hold a cell.
    pub(crate) fn filled_rows(self) -> core::ops::Range<usize> {
        0..if self.cols == 0 { 0 } else { self.rows }
    }
}
