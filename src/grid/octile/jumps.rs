//! Jump points, as the successors of a problem for A*.
//!
//! Among the shortest paths there is always one that takes its diagonal steps as early as it can. Such a path turns
//! away from a straight run only just past a corner, so only those cells need be queued. A jump is a diagonal run and
//! then a straight one, either of which may be empty.

use super::map::{OctileMap, bit_for, legal_steps};
use crate::grid::geometry::{Cell, Size, octile};
use crate::grid::lattice::Step;
use crate::problem::{Problem, Successors, Weighted};
use crate::state::State;
use crate::store::ones;
use core::hash::{Hash, Hasher};

/// A diagonal run that has turned away from the goal is soon put off as a jump of its own, which may never be needed.
/// Before that it takes a step for each this many cells to the goal, within these limits.
const DISTANCE_FOR_A_STEP_AWAY: i32 = 4;
const FEWEST_STEPS_AWAY: i32 = 2;
const MOST_STEPS_AWAY: i32 = 16;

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
        Self {
            row: cell.row as i32 + 1,
            col: cell.col as i32 + 1,
            heading: (0, 0),
        }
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
        Self {
            map,
            start,
            goal: goal.unwrap_or(Jump {
                row: 0,
                col: 0,
                heading: (0, 0),
            }),
            is_walking,
        }
    }

    #[inline]
    fn is_open(&self, row: i32, col: i32) -> bool {
        self.map.rows.is_open(row as usize, col as usize)
    }

    /// Pushes the goal or the corner that a straight run from a cell comes to, if it does not meet a wall first. It says
    /// whether the first step of that run is open. One of `ROWS` and `COLS` is zero.
    ///
    /// As a call, this would take a fifth more of "rooms 512², 20 trips".
    #[inline(always)]
    fn straight<const ROWS: i32, const COLS: i32>(
        &self,
        row: i32,
        col: i32,
        out: &mut impl Successors<(), Jump>,
    ) -> bool {
        let turned = |row, col| if ROWS == 0 { (row, col) } else { (col, row) };
        let (line, position) = turned(row, col);
        let (goal_line, goal_position) = turned(self.goal.row, self.goal.col);
        let image = if ROWS == 0 {
            &self.map.rows
        } else {
            &self.map.cols
        };
        let way = ROWS + COLS;
        let (stop, is_corner) = image.run(line as usize, position as usize, way > 0);
        let stop = stop as i32;
        if line == goal_line
            && (goal_position - position) * way > 0
            && (stop - goal_position) * way >= 0
        {
            out.push((), self.goal);
        } else {
            let (row, col) = turned(line, stop);
            out.push_if(
                is_corner,
                (),
                Jump {
                    row,
                    col,
                    heading: (ROWS as i8, COLS as i8),
                },
            );
        }
        is_corner | (stop != position + way)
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

    /// Pushes what the straight runs from each cell of a diagonal come to. Both cells beside its first step are open.
    #[inline]
    fn diagonal<const ROWS: i32, const COLS: i32>(
        &self,
        from: Jump,
        out: &mut impl Successors<(), Jump>,
    ) {
        let Jump {
            mut row, mut col, ..
        } = from;
        let rows_left = self.goal.row - row;
        let cols_left = self.goal.col - col;
        let steps_towards_goal = (rows_left * ROWS).min(cols_left * COLS).max(0);
        let distance = rows_left.abs().max(cols_left.abs());
        let steps_away =
            (distance / DISTANCE_FOR_A_STEP_AWAY).clamp(FEWEST_STEPS_AWAY, MOST_STEPS_AWAY);
        for _ in 0..steps_towards_goal.saturating_add(steps_away) {
            row += ROWS;
            col += COLS;
            if (row, col) == (self.goal.row, self.goal.col) {
                return out.push((), self.goal);
            }
            let is_row_open = self.straight::<0, COLS>(row, col, out);
            let is_col_open = self.straight::<ROWS, 0>(row, col, out);
            if !(is_row_open & is_col_open & self.is_open(row + ROWS, col + COLS)) {
                return;
            }
        }
        out.push(
            (),
            Jump {
                row,
                col,
                heading: (ROWS as i8, COLS as i8),
            },
        );
    }
}

/// A bit for each way that a shortest path may go on from a cell, laid out as [`bit_for`] has them.
#[inline]
fn ways_on(heading: (i8, i8), open_around: u64) -> u64 {
    let (rows, cols) = heading;
    if heading == (0, 0) {
        return !bit_for(0, 0);
    }
    let mut ways = bit_for(rows, cols);
    if rows == 0 || cols == 0 {
        for (down, right) in [(cols, rows), (-cols, -rows)] {
            let beside = bit_for(down, right);
            let behind_that = bit_for(down - rows, right - cols);
            let is_past_corner = open_around & (beside | behind_that) == beside;
            ways |= u64::from(is_past_corner) * (beside | bit_for(rows + down, cols + right));
        }
    }
    ways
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
        let Jump { row, col, heading } = from;
        if self.is_walking {
            return self.map.for_each_step(from.cell(), |legal, step, _| {
                let next = Jump {
                    row: row + i32::from(step.rows),
                    col: col + i32::from(step.cols),
                    heading,
                };
                out.push_if(legal, (), next);
            });
        }
        if heading == (0, 0) && self.sees_goal(from) {
            return out.push((), self.goal);
        }
        let open_around = self.map.open_around(from.cell());
        // With each direction as constants, the loops need not ask which way they go.
        for way in ones(ways_on(heading, open_around) & legal_steps(open_around)) {
            match way {
                0 => self.diagonal::<-1, -1>(from, out),
                1 => _ = self.straight::<-1, 0>(row, col, out),
                2 => self.diagonal::<-1, 1>(from, out),
                3 => _ = self.straight::<0, -1>(row, col, out),
                5 => _ = self.straight::<0, 1>(row, col, out),
                6 => self.diagonal::<1, -1>(from, out),
                7 => _ = self.straight::<1, 0>(row, col, out),
                _ => self.diagonal::<1, 1>(from, out),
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
        let step = Step::by(
            if steps <= rows { down as i8 } else { 0 },
            if steps <= cols { right as i8 } else { 0 },
        );
        let (rows, cols) = (steps.min(rows), steps.min(cols));
        (
            step,
            Jump {
                row: from.row + down * rows as i32,
                col: from.col + right * cols as i32,
                ..from
            }
            .cell(),
            octile(rows, cols),
        )
    })
}
