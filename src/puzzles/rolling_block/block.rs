//! The block, and the twelve rolls that are all the rules of its motion.

use crate::grid::geometry::{Cell, Direction, Size};
use crate::grid::lattice::{Piece, Placement, Posed, Step};
use crate::problem::Seal;
use crate::state::{Decode, State};

/// How the block rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Pose {
    /// On one cell.
    Standing,
    /// On a cell and the one to its right.
    AlongRow,
    /// On a cell and the one below it.
    AlongColumn,
}

/// Where the block is: the state of a search over a [`Board`](super::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Block {
    // Half the size of a `Cell`, which counts on paths of millions of moves. The sign carries a roll past
    // the top or the left to a cell that no board contains.
    row: i32,
    col: i32,
    pose: Pose,
}

impl Block {
    /// A block whose top or left cell is `cell`. A row or column past `i32::MAX`, which no board has, is
    /// taken as that.
    #[inline]
    #[must_use]
    pub fn new(cell: Cell, pose: Pose) -> Self {
        let narrow = |place| i32::try_from(place).unwrap_or(i32::MAX);
        Self {
            row: narrow(cell.row),
            col: narrow(cell.col),
            pose,
        }
    }

    /// The block's top or left cell.
    #[inline]
    #[must_use]
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }

    /// How it rests.
    #[inline]
    #[must_use]
    pub fn pose(self) -> Pose {
        self.pose
    }

    /// The one or two cells that it covers.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.ends()
            .into_iter()
            .take(1 + usize::from(self.pose != Pose::Standing))
    }

    /// The block's two cells, which are the same if it stands.
    #[inline]
    pub(super) fn ends(self) -> [Cell; 2] {
        let [rows, cols] =
            [Pose::AlongColumn, Pose::AlongRow].map(|pose| isize::from(self.pose == pose));
        [self.cell(), self.cell().offset(rows, cols)]
    }

    /// Where a roll would take it, on any ground.
    #[inline]
    pub(super) fn rolled(self, direction: Direction) -> Self {
        Roller::STEPS[4 * self.pose as usize + direction as usize].after(self)
    }
}

pub enum Roller {}

impl Piece for Roller {
    type State = Block;

    /// For each pose, the rolls in the order of `Direction::ALL`.
    #[rustfmt::skip]
    const STEPS: &[Step] = {
        const STAND: u8 = Pose::Standing as u8;
        const ROW: u8 = Pose::AlongRow as u8;
        const COLUMN: u8 = Pose::AlongColumn as u8;
        &[
            Step::new(STAND, COLUMN, -2, 0), Step::new(STAND, ROW, 0, 1),
            Step::new(STAND, COLUMN, 1, 0), Step::new(STAND, ROW, 0, -2),
            Step::new(ROW, ROW, -1, 0), Step::new(ROW, STAND, 0, 2),
            Step::new(ROW, ROW, 1, 0), Step::new(ROW, STAND, 0, -1),
            Step::new(COLUMN, STAND, -1, 0), Step::new(COLUMN, COLUMN, 0, 1),
            Step::new(COLUMN, STAND, 2, 0), Step::new(COLUMN, COLUMN, 0, -1),
        ]
    };
}

/// The way that a roll goes.
#[inline]
pub fn direction_of(roll: Step) -> Direction {
    roll.direction().unwrap_or(Direction::Up)
}

impl State for Block {
    type Bounds = Size;

    #[inline]
    fn flat_len(size: &Size) -> Option<usize> {
        Posed::<3>::flat_len(size)
    }

    #[inline]
    fn flat_index(&self, size: &Size) -> Option<usize> {
        Posed::<3> {
            cell: self.cell(),
            pose: self.pose as u8,
        }
        .flat_index(size)
    }
}

impl Decode for Block {
    #[inline]
    fn from_flat_index(index: usize, size: &Size) -> Option<Self> {
        let Posed::<3> { cell, pose } = Posed::from_flat_index(index, size)?;
        Some(Self::pack(cell, pose)).filter(|block| block.cell() == cell)
    }
}

impl Placement for Block {
    #[inline]
    fn cell(self) -> Cell {
        Block::cell(self)
    }

    #[inline]
    fn pose(self) -> u8 {
        self.pose as u8
    }

    type Words = [u64; 3];
    const SEAL: Seal = Seal;

    #[inline]
    fn pack(cell: Cell, pose: u8) -> Self {
        let pose = match pose {
            0 => Pose::Standing,
            1 => Pose::AlongRow,
            _ => Pose::AlongColumn,
        };
        Self {
            row: cell.row as i32,
            col: cell.col as i32,
            pose,
        }
    }

    fn bounds(size: Size) -> Size {
        size
    }
}
