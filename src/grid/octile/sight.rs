//! Lines of sight, and the smoothing of a path by them.

use super::map::OctileMap;
use crate::grid::geometry::Cell;
use alloc::vec::Vec;

impl OctileMap {
    /// Whether the segment between the centres of `a` and `b` touches only open cells, even by their corners.
    ///
    /// It tests a row or a column at a time, so its time is linear in the lesser of the two differences.
    #[must_use]
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        if !self.is_open(a) || !self.is_open(b) {
            return false;
        }
        let (image, from, to) = if a.row.abs_diff(b.row) <= a.col.abs_diff(b.col) {
            (&self.rows, (a.row, a.col), (b.row, b.col))
        } else {
            (&self.cols, (a.col, a.row), (b.col, b.row))
        };
        let (lines, places) = (from.0.abs_diff(to.0) as u64, from.1.abs_diff(to.1) as u64);
        let towards = |from: usize, to: usize, steps: u64| {
            1 + if from <= to { from + steps as usize } else { from - steps as usize }
        };
        let mut first = 0;
        (0..=lines).all(|line| {
            // The segment leaves this line at `exit / (2 * lines)`, counted from the near edge of the first cell.
            let (exit, unit) = ((2 * line + 1) * places + lines, (2 * lines).max(1));
            let last = if line == lines { places } else { exit / unit };
            let ends = [first, last].map(|steps| towards(from.1, to.1, steps));
            first = last.saturating_sub(u64::from(exit % unit == 0));
            image.are_open(towards(from.0, to.0, line), ends[0].min(ends[1]), ends[0].max(ends[1]))
        })
    }

    /// Some of the cells of a path, from its first to its last, each of which [`sees`](Self::sees) the next: waypoints
    /// for a unit that can walk at any angle. The way is never longer than the path, but need not be the shortest.
    ///
    /// ```
    /// use flatsearch::Search;
    /// use flatsearch::grid::{Cell, OctileMap, Size};
    ///
    /// let field = OctileMap::new(Size::new(9, 30), |_| true);
    /// let (from, to) = (Cell::new(0, 0), Cell::new(8, 29));
    /// let path = Search::jump_points(field.between(from, to)).path().unwrap();
    /// assert_eq!(path.turning_points().count(), 3);
    /// assert_eq!(field.smooth(path.states()), [from, to]);
    /// ```
    #[must_use]
    pub fn smooth(&self, path: &[Cell]) -> Vec<Cell> {
        let (mut waypoints, mut rest) = (Vec::from_iter(path.first().copied()), path);
        while rest.len() > 1 {
            rest = &rest[self.far_in_sight(rest)..];
            while let [.., before, _] = waypoints[..]
                && self.sees(before, rest[0])
            {
                waypoints.pop();
            }
            waypoints.push(rest[0]);
        }
        waypoints
    }

    /// The place of a cell far along `path` that the first one sees, by exponential search. It is one at least.
    fn far_in_sight(&self, path: &[Cell]) -> usize {
        let (sees, last) = (|cell: &Cell| self.sees(path[0], *cell), path.len() - 1);
        if sees(&path[last]) {
            return last;
        }
        let (mut seen, mut hidden) = (1, last.min(8));
        while hidden < last && sees(&path[hidden]) {
            (seen, hidden) = (hidden, last.min(2 * hidden));
        }
        while seen + 1 < hidden {
            let middle = seen.midpoint(hidden);
            if sees(&path[middle]) { seen = middle } else { hidden = middle }
        }
        seen
    }
}
