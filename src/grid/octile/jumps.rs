//! Jump points, as the successors of a problem for A*.
//!
//! Among the shortest paths there is always one that takes its diagonal steps as early as it can. Such a path turns
//! away from a straight run only just past a corner, so only those cells need be queued. A jump is a diagonal run and
//! then a straight one, either of which may be empty.

use super::map::OctileMap;
use crate::grid::geometry::{Cell, Size, octile};
use crate::grid::lattice::Step;
use crate::problem::{Problem, Successors, Weighted};
use crate::state::State;
use crate::store::ones;
use core::hash::{Hash, Hasher};

/// A cell, and the way that the path was going when it came there. Only the cell tells two apart: any way there that
/// is as short will do to go on from.
#[derive(Clone, Copy)]
pub struct Jump {
    /// In the map's images.
    row: i32,
    col: i32,
    /// It is zero at the start.
    heading: (i8, i8),
}

impl Jump {
    fn at(cell: Cell) -> Self {
        Self { row: cell.row as i32 + 1, col: cell.col as i32 + 1, heading: (0, 0) }
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize - 1, self.col as usize - 1)
    }

    #[inline]
    fn distance(self, other: Self) -> f64 {
        octile(self.row.abs_diff(other.row), self.col.abs_diff(other.col))
    }
}

impl PartialEq for Jump {
    fn eq(&self, other: &Self) -> bool {
        (self.row, self.col) == (other.row, other.col)
    }
}

impl Eq for Jump {}

impl Hash for Jump {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cell().hash(hasher);
    }
}

impl State for Jump {
    type Bounds = Size;

    #[inline]
    fn flat_len(size: &Size) -> Option<usize> {
        Cell::flat_len(size)
    }

    #[inline]
    fn flat_index(&self, size: &Size) -> Option<usize> {
        self.cell().flat_index(size)
    }
}

pub struct Jumps<'a> {
    map: &'a OctileMap,
    /// `None` if it is closed, or jumps are wanted and the goal is closed.
    start: Option<Jump>,
    goal: Jump,
    /// Whether each jump is a single step.
    is_walking: bool,
}

impl<'a> Jumps<'a> {
    pub fn new((map, start, goal): (&'a OctileMap, Cell, Cell), is_walking: bool) -> Self {
        let goal = map.is_open(goal).then(|| Jump::at(goal));
        let start = (map.is_open(start) && (is_walking || goal.is_some())).then(|| Jump::at(start));
        // No move leads to the margin.
        Self { map, start, goal: goal.unwrap_or(Jump { row: 0, col: 0, heading: (0, 0) }), is_walking }
    }

    #[inline]
    fn is_open(&self, row: i32, col: i32) -> bool {
        self.map.rows.is_open(row as usize, col as usize)
    }

    /// The goal or the corner that a straight run from a cell comes to, if it does not meet a wall first.
    #[inline]
    fn straight<const ALONG_ROW: bool>(&self, row: i32, col: i32, way: i32) -> Option<Jump> {
        let turned = |row, col| if ALONG_ROW { (row, col) } else { (col, row) };
        let ((line, place), (goal_line, goal_place)) =
            (turned(row, col), turned(self.goal.row, self.goal.col));
        let image = if ALONG_ROW { &self.map.rows } else { &self.map.cols };
        let (stop, is_corner) = image.run(line as usize, place as usize, way > 0);
        if line == goal_line && (goal_place - place) * way > 0 && (stop as i32 - goal_place) * way >= 0 {
            return Some(self.goal);
        }
        let ((row, col), (rows, cols)) = (turned(line, stop as i32), turned(0, way));
        is_corner.then_some(Jump { row, col, heading: (rows as i8, cols as i8) })
    }

    /// Whether one jump leads to the goal. No way can be shorter, and short trips are mostly like that.
    fn sees_goal(&self, from: Jump) -> bool {
        // The goal may have been closed during a pause.
        self.is_open(self.goal.row, self.goal.col)
            && cells_along(from, self.goal).all(|(step, Cell { row, col }, _)| {
                let (row, col) = (row as i32 + 1, col as i32 + 1);
                self.is_open(row, col)
                    & self.is_open(row - i32::from(step.rows), col)
                    & self.is_open(row, col - i32::from(step.cols))
            })
    }

    /// Shows `visit` what the straight runs from each cell of a diagonal come to.
    #[inline]
    fn diagonal(&self, from: Jump, (rows, cols): (i32, i32), mut visit: impl FnMut(Jump)) {
        // A run that has turned away from the goal is soon put off as a jump of its own, which may never be needed.
        let towards = ((self.goal.row - from.row) * rows).min((self.goal.col - from.col) * cols).max(0);
        let patience =
            (self.goal.row.abs_diff(from.row).max(self.goal.col.abs_diff(from.col)) / 4).clamp(2, 16) as i32;
        let Jump { mut row, mut col, .. } = from;
        for _ in 0..towards.saturating_add(patience) {
            if !(self.is_open(row + rows, col)
                & self.is_open(row, col + cols)
                & self.is_open(row + rows, col + cols))
            {
                return;
            }
            (row, col) = (row + rows, col + cols);
            if (row, col) == (self.goal.row, self.goal.col) {
                return visit(self.goal);
            }
            for found in [self.straight::<true>(row, col, cols), self.straight::<false>(row, col, rows)] {
                found.map(&mut visit);
            }
        }
        visit(Jump { row, col, heading: (rows as i8, cols as i8) });
    }
}

impl Problem for Jumps<'_> {
    type State = Jump;
    type Move = ();

    fn bounds(&self) -> Size {
        self.map.size()
    }

    fn starts(&self) -> impl IntoIterator<Item = Jump> {
        self.start
    }

    #[inline]
    fn is_goal(&self, jump: &Jump) -> bool {
        *jump == self.goal
    }

    fn successors(&self, &from: &Jump, out: &mut impl Successors<(), Jump>) {
        let (row, col, (rows, cols)) =
            (from.row, from.col, (i32::from(from.heading.0), i32::from(from.heading.1)));
        if self.is_walking {
            return self.map.for_each_step(from.cell(), |legal, step, _| {
                out.push_if(
                    legal,
                    (),
                    Jump { row: row + i32::from(step.rows), col: col + i32::from(step.cols), ..from },
                );
            });
        } else if from.heading == (0, 0) && self.sees_goal(from) {
            return out.push((), self.goal);
        }
        // A bit for each way to go on, laid out as the three by three cells round this one.
        let bit = |rows: i32, cols: i32| 1u32 << (4 + 3 * rows + cols);
        let mut ways = if from.heading == (0, 0) { 0b111_101_111 } else { bit(rows, cols) };
        if (rows == 0) != (cols == 0) {
            for (down, right) in [(cols, rows), (-cols, -rows)] {
                let is_past_corner = self.is_open(row + down, col + right)
                    & !self.is_open(row + down - rows, col + right - cols);
                ways |= u32::from(is_past_corner) * (bit(down, right) | bit(rows + down, cols + right));
            }
        }
        for way in ones(ways.into()).map(|way| way as i32) {
            match (way / 3 - 1, way % 3 - 1) {
                (0, cols) => out.push_some((), self.straight::<true>(row, col, cols)),
                (rows, 0) => out.push_some((), self.straight::<false>(row, col, rows)),
                way => self.diagonal(from, way, |found| out.push((), found)),
            }
        }
    }
}

impl Weighted for Jumps<'_> {
    type Cost = f64;

    #[inline]
    fn cost(&self, from: &Jump, (): &(), to: &Jump) -> f64 {
        from.distance(*to)
    }
}

/// Each step of a jump, with the cell that it leads to and the cost of the jump so far.
pub fn cells_along(from: Jump, to: Jump) -> impl ExactSizeIterator<Item = (Step, Cell, f64)> {
    let (rows, cols) = (to.row.abs_diff(from.row), to.col.abs_diff(from.col));
    let (down, right) = ((to.row - from.row).signum(), (to.col - from.col).signum());
    (1..rows.max(cols) + 1).map(move |steps| {
        let step =
            Step::by(if steps <= rows { down as i8 } else { 0 }, if steps <= cols { right as i8 } else { 0 });
        let (rows, cols) = (steps.min(rows), steps.min(cols));
        (
            step,
            Jump { row: from.row + down * rows as i32, col: from.col + right * cols as i32, ..from }.cell(),
            octile(rows, cols),
        )
    })
}
