//! A value for each cell, stored row by row.

use super::{Cell, Entries, Size};
use alloc::vec::{self, Vec};
use core::ops::{Index, IndexMut};
use core::{fmt, slice};

/// A rectangle of values, indexed by [`Cell`].
///
/// Indexing panics outside the grid, as a slice's does; [`get`](Self::get) does not.
///
/// ```
/// use flatsearch::grid::{Cell, Grid};
///
/// let mut heights = Grid::parse("123\n456", |digit| digit.to_digit(10))?;
/// heights[Cell::new(0, 1)] = 9;
/// assert_eq!(heights.get(Cell::new(2, 0)), None);
/// assert_eq!(heights.to_string(), "193\n456\n");
/// # Ok::<(), flatsearch::grid::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` everywhere.
    ///
    /// # Panics
    ///
    /// If there are more cells than a `Vec` can hold.
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(size, |_| value.clone())
    }

    /// A grid with `value(cell)` in each cell, called row by row.
    ///
    /// # Panics
    ///
    /// If there are more cells than a `Vec` can hold.
    pub fn from_fn(size: Size, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values =
            Vec::with_capacity(size.rows.checked_mul(size.cols).expect("capacity overflow"));
        for row in size.filled_rows() {
            values.extend((0..size.cols).map(|col| value(Cell { row, col })));
        }
        Self { size, values }
    }

    /// A grid of `values`, row by row, or `None` if they are not one for each cell.
    #[must_use]
    pub fn from_vec(size: Size, values: Vec<T>) -> Option<Self> {
        (size.rows.checked_mul(size.cols) == Some(values.len())).then_some(Self { size, values })
    }

    /// The grid's size, which is also the bounds for a [`Cell`] on it.
    #[inline]
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The value in `cell`, or `None` outside the grid.
    #[inline]
    #[must_use]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.values.get(self.offset(cell)?)
    }

    /// The value in `cell`, to change, or `None` outside the grid.
    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        self.offset(cell)
            .and_then(|offset| self.values.get_mut(offset))
    }

    /// Each row, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        self.values.chunks_exact(self.size.cols.max(1))
    }

    /// Each cell with its value, row by row.
    pub fn iter(&self) -> Entries<slice::Iter<'_, T>> {
        Entries::new(self.size, self.values.iter())
    }

    /// Each cell with its value, to change, row by row.
    pub fn iter_mut(&mut self) -> Entries<slice::IterMut<'_, T>> {
        Entries::new(self.size, self.values.iter_mut())
    }

    /// Those of the [four neighbours](Cell::neighbors) of `cell` that lie on the grid, with their values.
    pub fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Cell, &T)> + Clone {
        cell.neighbors()
            .into_iter()
            .filter_map(|next| Some((next, self.get(next)?)))
    }

    /// Those of the [eight neighbours](Cell::neighbors8) of `cell` that lie on the grid, with their values.
    pub fn neighbors8(&self, cell: Cell) -> impl Iterator<Item = (Cell, &T)> + Clone {
        cell.neighbors8()
            .into_iter()
            .filter_map(|next| Some((next, self.get(next)?)))
    }

    /// The first cell that holds `value`.
    #[must_use]
    pub fn find(&self, value: &T) -> Option<Cell>
    where
        T: PartialEq,
    {
        let offset = self.values.iter().position(|other| other == value)?;
        Some(Cell {
            row: offset / self.size.cols,
            col: offset % self.size.cols,
        })
    }

    /// A grid of the same size, with `change` applied to each value.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            size: self.size,
            values: self.values.iter().map(change).collect(),
        }
    }

    /// All the values, row by row.
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All the values, row by row, to change.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// All the values, row by row, owned.
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.values
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.size.cols..][..self.size.cols]
    }

    #[inline]
    fn offset(&self, cell: Cell) -> Option<usize> {
        self.size
            .contains(cell)
            .then(|| cell.row * self.size.cols + cell.col)
    }
}

#[cold]
#[track_caller]
pub fn outside(cell: Cell, size: Size) -> ! {
    panic!("{cell:?} lies outside a grid of {size:?}")
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, cell: Cell) -> &T {
        let Some(value) = self.get(cell) else {
            outside(cell, self.size)
        };
        value
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let size = self.size;
        let Some(value) = self.get_mut(cell) else {
            outside(cell, size)
        };
        value
    }
}

impl<T> IntoIterator for Grid<T> {
    type Item = (Cell, T);
    type IntoIter = Entries<vec::IntoIter<T>>;

    fn into_iter(self) -> Self::IntoIter {
        Entries::new(self.size(), self.into_vec().into_iter())
    }
}

impl<'a, T> IntoIterator for &'a Grid<T> {
    type Item = (Cell, &'a T);
    type IntoIter = Entries<slice::Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Grid<T> {
    type Item = (Cell, &'a mut T);
    type IntoIter = Entries<slice::IterMut<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

/// A line for each row, with nothing between the values. A width, as in `{:3}`, applies to each value.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| {
            row.iter().try_for_each(|value| value.fmt(f))?;
            f.write_str("\n")
        })
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Grid<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Grid")]
        struct Stored<T> {
            size: Size,
            values: Vec<T>,
        }

        let Stored { size, values } = Stored::deserialize(deserializer)?;
        let Size { rows, cols } = size;
        let len = values.len();
        Self::from_vec(size, values).ok_or_else(|| {
            serde::de::Error::custom(format_args!("a grid of {rows} by {cols} has {len} values"))
        })
    }
}
