//! Iterating over a grid.

use super::{Cell, Grid, Size};
use alloc::vec;
use core::iter::FusedIterator;
use core::slice;

/// An iterator of the cells of a [`Grid`] with their values, row by row. `I` is an iterator of the values.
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
        Self { next: Cell::default(), cols: size.cols, values }
    }
}

impl<I: Iterator> Iterator for Entries<I> {
    type Item = (Cell, I::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (value, Cell { row, col }) = (self.values.next()?, self.next);
        self.next = if col + 1 < self.cols { Cell::new(row, col + 1) } else { Cell::new(row + 1, 0) };
        Some((Cell { row, col }, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Entries<I> {}

impl<I: FusedIterator> FusedIterator for Entries<I> {}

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
