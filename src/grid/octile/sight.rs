//! Lines of sight, and the smoothing of a path by them.

use super::map::OctileMap;
use crate::grid::geometry::Cell;
use alloc::vec::Vec;
use core::mem::replace;

impl OctileMap {
    /// Whether the segment between the centres of `a` and `b` touches only open cells, even by their corners.
    ///
    /// It tests a row or a column at a time, so its time is linear in the lesser of the two differences.
    #[must_use]
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        let mut first = 0;
        self.is_open_between(a, b, |line, lines, positions| {
            // The segment leaves this line at `exit / unit`, counted from the near edge of the first cell.
            let exit = (2 * line + 1) * positions + lines;
            let unit = (2 * lines).max(1);
            let last = if line == lines {
                positions
            } else {
                exit / unit
            };
            // If it leaves by a corner, it touches one more cell of the next line.
            let next_first = last.saturating_sub(u64::from(exit % unit == 0));
            [replace(&mut first, next_first), last]
        })
    }

    /// Whether a square of one cell overlaps only open cells as it slides from `a` to `b`. On the map of a wider unit,
    /// those are the positions whose bodies make up what that unit sweeps.
    fn is_clear_for_square(&self, a: Cell, b: Cell) -> bool {
        self.is_open_between(a, b, |line, lines, positions| {
            if lines == 0 {
                return [0, positions];
            }
            // The square overlaps this line from when it leaves the one before, until it is on the one after.
            let first = line.saturating_sub(1) * positions / lines;
            let last = ((line + 1).min(lines) * positions).div_ceil(lines);
            [first, last]
        })
    }

    /// Whether what moves from `a` to `b` touches only open cells. `b` lies some `lines` and at least as many `positions`
    /// from `a`, and `span(line, lines, positions)` gives the first and the last position that are touched on each line in turn.
    #[inline]
    fn is_open_between(
        &self,
        a: Cell,
        b: Cell,
        mut span: impl FnMut(u64, u64, u64) -> [u64; 2],
    ) -> bool {
        if !self.is_open(a) || !self.is_open(b) {
            return false;
        }
        let (image, from, to) = if a.row.abs_diff(b.row) <= a.col.abs_diff(b.col) {
            (&self.rows, (a.row, a.col), (b.row, b.col))
        } else {
            (&self.cols, (a.col, a.row), (b.col, b.row))
        };
        let lines = from.0.abs_diff(to.0) as u64;
        let positions = from.1.abs_diff(to.1) as u64;
        let towards = |from: usize, to: usize, steps: u64| {
            1 + if from <= to {
                from + steps as usize
            } else {
                from - steps as usize
            }
        };
        (0..=lines).all(|line| {
            let [first, last] =
                span(line, lines, positions).map(|steps| towards(from.1, to.1, steps));
            image.are_open(
                towards(from.0, to.0, line),
                first.min(last),
                first.max(last),
            )
        })
    }

    /// Whether the unit that this map is for can go straight from `a` to `b`.
    fn is_straight_way(&self, a: Cell, b: Cell) -> bool {
        if self.is_for_unit {
            self.is_clear_for_square(a, b)
        } else {
            self.sees(a, b)
        }
    }

    /// Some of the cells of a path, from its first to its last, each of which [`sees`](Self::sees) the next: waypoints
    /// for a unit that can walk at any angle. The way is never longer than the path, but need not be the shortest.
    ///
    /// The unit is a point or, on a map from [`for_unit`](Self::for_unit), a square that overlaps no wall on the way.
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
        let mut waypoints = Vec::from_iter(path.first().copied());
        let mut rest = path;
        while rest.len() > 1 {
            rest = &rest[self.far_in_sight(rest)..];
            while let [.., before, _] = waypoints[..]
                && self.is_straight_way(before, rest[0])
            {
                waypoints.pop();
            }
            waypoints.push(rest[0]);
        }
        waypoints
    }

    /// The position of a cell far along `path` that the first one sees, by exponential search. It is one at least.
    fn far_in_sight(&self, path: &[Cell]) -> usize {
        let sees = |cell: &Cell| self.is_straight_way(path[0], *cell);
        let last = path.len() - 1;
        if sees(&path[last]) {
            return last;
        }
        let mut seen = 1;
        let mut hidden = last.min(8);
        while hidden < last && sees(&path[hidden]) {
            seen = hidden;
            hidden = last.min(2 * hidden);
        }
        while seen + 1 < hidden {
            let middle = seen.midpoint(hidden);
            if sees(&path[middle]) {
                seen = middle
            } else {
                hidden = middle
            }
        }
        seen
    }
}
