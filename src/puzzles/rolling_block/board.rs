//! A board, and the lattice of where its block may rest.

use super::block::{Block, Pose, Roller};
use crate::grid::geometry::{Cell, Direction, Grid, Size};
use crate::grid::lattice::{Lattice, Route, Walker};
use crate::problem::{Problem, Successors};
use crate::puzzles::text::{BoardError, BoardFault, Counts, MoveError, MoveFault, play_moves};
use crate::search::Search;

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Ground {
    /// `#`: it bears nothing.
    Hole = HOLE,
    /// `.`: it bears the block in any pose.
    Firm = FIRM,
    /// `E`: it bears half of a lying block.
    Fragile = FRAGILE,
}

impl Ground {
    /// Whether the ground `under` the two ends of something that lands bears it. `None` is off the board.
    #[inline]
    pub(super) fn bear(under: [Option<Self>; 2], stands: bool) -> Result<(), MoveFault> {
        let [Some(first), Some(second)] = under else {
            return Err(MoveFault::OffBoard);
        };
        if !first.bears(false) || !second.bears(false) {
            return Err(MoveFault::Hole);
        }
        if first.bears(stands) {
            Ok(())
        } else {
            Err(MoveFault::Fragile)
        }
    }

    /// Whether this ground bears half of the block or, if the block `stands`, the whole.
    #[inline]
    pub(super) fn bears(self, stands: bool) -> bool {
        (self == Self::Firm) | (self == Self::Fragile) & !stands
    }
}

pub(super) const HOLE: u8 = b'#';
pub(super) const FIRM: u8 = b'.';
pub(super) const FRAGILE: u8 = b'E';

/// A rolling-block puzzle. Parse one from text, [`read`](super#functions) many, or build one with
/// [`new`](Self::new). It prints as text that parses to the same board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Open where there is no hole. The firm cells are those where the block may stand.
    floor: Lattice<Walker>,
    lattice: Lattice<Roller>,
    start: Block,
    goal: Block,
}

impl Board {
    /// Builds a board in code.
    ///
    /// ```
    /// use flatsearch::grid::{Cell, Grid, Size};
    /// use flatsearch::rolling_block::{Block, Board, Ground, Pose};
    ///
    /// let lane = Grid::new(Size::new(1, 4), Ground::Firm);
    /// let board = Board::new(&lane, Block::new(Cell::new(0, 0), Pose::Standing), Cell::new(0, 3))?;
    /// assert_eq!(board.to_string(), "X..O\n");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is too large, or the block and the goal are not each on firm cells of their own.
    pub fn new(ground: &Grid<Ground>, start: Block, goal: Cell) -> Result<Self, BoardError> {
        BoardError::check_size(ground.size())?;
        let is_firm = |cell| ground.get(cell) == Some(&Ground::Firm);
        if let Some(cell) = start.cells().find(|&cell| !is_firm(cell)) {
            return Err(BoardError::at_cell(cell, BoardFault::Misplaced("block")));
        }
        if !is_firm(goal) || start.cells().any(|cell| cell == goal) {
            return Err(BoardError::at_cell(goal, BoardFault::Misplaced("goal")));
        }
        Ok(Self::assemble(
            &ground.map(|&ground| ground as u8),
            start,
            goal,
        ))
    }

    /// Each cell of `ground` is a [`Ground`], as its symbol.
    pub(super) fn assemble(ground: &Grid<u8>, start: Block, goal: Cell) -> Self {
        let lattice = Lattice::from_rows(ground.size(), |row, pose, open| {
            let here = ground.row(row);
            if pose == Pose::Standing as u8 {
                return open
                    .iter_mut()
                    .zip(here)
                    .for_each(|(open, &tile)| *open = tile == FIRM);
            }
            let other_half = match pose == Pose::AlongRow as u8 {
                true => &here[1..],
                false if row + 1 < ground.size().rows => ground.row(row + 1),
                false => &[],
            };
            let (within, overhanging) = open.split_at_mut(other_half.len());
            for ((open, &first), &second) in within.iter_mut().zip(here).zip(other_half) {
                *open = (first != HOLE) & (second != HOLE);
            }
            overhanging.fill(false);
        });
        Self {
            floor: Lattice::from_grid(ground, |&tile| tile != HOLE),
            lattice,
            start,
            goal: Block::new(goal, Pose::Standing),
        }
    }

    /// The board's size.
    #[must_use]
    pub fn size(&self) -> Size {
        self.floor.size()
    }

    /// What `cell` is made of, or `None` outside the board.
    #[must_use]
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.size()
            .contains(cell)
            .then(|| match self.floor.is_open(cell) {
                false => Ground::Hole,
                true if self.lattice.is_open(Block::new(cell, Pose::Standing)) => Ground::Firm,
                true => Ground::Fragile,
            })
    }

    /// Where the block begins.
    #[must_use]
    pub fn start(&self) -> Block {
        self.start
    }

    /// Where it must end, standing.
    #[must_use]
    pub fn goal(&self) -> Cell {
        self.goal.cell()
    }

    /// Whether `block` stands on the goal.
    #[inline]
    #[must_use]
    pub fn is_solved(&self, block: Block) -> bool {
        block == self.goal
    }

    /// The fewest moves that solve the board, or `None` if it is impossible. Linear in the cells.
    #[must_use]
    #[inline]
    pub fn min_moves(&self) -> Option<u64> {
        Search::wavefront(&self.route()).cost()
    }

    /// Where the block ends up after the moves in `letters`: `UDLR` or `NSWE` in either case, with any white space or
    /// commas between them. A count may stand on either side of a move or a group: `R2, D, R3` or `2(RD)`.
    ///
    /// ```
    /// let board: flatsearch::rolling_block::Board = "X..E.O".parse()?;
    /// let error = board.play("RR").unwrap_err();
    /// assert_eq!(error.to_string(), "move 2 ('R') is illegal: the block would stand on a fragile tile");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At the first illegal move.
    pub fn play(&self, letters: &str) -> Result<Block, MoveError> {
        let mut block = self.start;
        play_moves(letters, Counts::EitherSide, |direction, _| {
            block = block.rolled(direction);
            Ground::bear(
                block.ends().map(|cell| self.ground(cell)),
                block.pose() == Pose::Standing,
            )
        })?;
        Ok(block)
    }

    pub(super) fn route(&self) -> Route<'_, Roller> {
        self.lattice.route([self.start], [self.goal])
    }

    /// Forcing this inline saves a sixth of "rolling block, 3 boards 500², `bfs`".
    #[inline(always)]
    fn push_roll(
        &self,
        block: Block,
        direction: Direction,
        out: &mut impl Successors<Direction, Block>,
    ) {
        let next = block.rolled(direction);
        out.push_if(self.lattice.is_open(next), direction, next);
    }
}

impl Problem for Board {
    type State = Block;
    type Move = Direction;

    fn bounds(&self) -> Size {
        self.size()
    }

    fn starts(&self) -> impl IntoIterator<Item = Block> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, block: &Block) -> bool {
        *block == self.goal
    }

    #[inline]
    fn successors(&self, block: &Block, out: &mut impl Successors<Direction, Block>) {
        // A loop would not be unrolled, and takes a fifth longer.
        self.push_roll(*block, Direction::Up, out);
        self.push_roll(*block, Direction::Right, out);
        self.push_roll(*block, Direction::Down, out);
        self.push_roll(*block, Direction::Left, out);
    }
}
