//! Iterating over a grid.

use super::{Cell, Size};
use core::iter::FusedIterator;

/// An iterator of the cells of a [`Grid`](super::Grid) with their values, row by row. `I` is an iterator of the values.
///
/// ```
/// use flatsearch::grid::{Cell, Grid, Size};
///
/// let mut grid = Grid::new(Size::new(2, 2), 0);
/// for (cell, value) in &mut grid {
///     *value = 10 * cell.row + cell.col;
/// }
/// assert_eq!(grid.into_iter().last(), Some((Cell::new(1, 1), 11)));
/// ```
#[derive(Clone, Debug)]
pub struct Entries<I> {
    next: Cell,
    cols: usize,
    values: I,
}

impl<I> Entries<I> {
    pub(super) fn new(size: Size, values: I) -> Self {
        Self {
            next: Cell::default(),
            cols: size.cols,
            values,
        }
    }
}

impl<I: Iterator> Iterator for Entries<I> {
    type Item = (Cell, I::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let value = self.values.next()?;
        let Cell { row, col } = self.next;
        self.next = if col + 1 < self.cols {
            Cell::new(row, col + 1)
        } else {
            Cell::new(row + 1, 0)
        };
        Some((Cell { row, col }, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Entries<I> {}

impl<I: FusedIterator> FusedIterator for Entries<I> {}
