//! Pieces: constant tables of steps, which drive both ordinary searches and the wavefront.

use super::Placement;
use crate::grid::geometry::{Cell, Direction};

/// The side of a tile, which is one machine word of cells. A step may reach no further than the next tile.
pub const TILE: usize = 8;

/// Something that moves over a [`Lattice`](super::Lattice) by fixed offsets.
///
/// A piece may have several *poses*, numbered from zero, each with its own steps and its own map of where
/// it may be. Steps need not be reversible. Only the cell where a step lands must be open, so a long step
/// is a jump.
///
/// # Example
///
/// A robot that drives forward, or turns right on the spot:
///
/// ```
/// use flatsearch::Search;
/// use flatsearch::grid::{Cell, Direction::{self, *}, Lattice, Piece, Size, Step};
///
/// struct Robot;
///
/// const fn drive(facing: Direction) -> Step {
///     let (rows, cols) = facing.offset();
///     Step::new(facing as u8, facing as u8, rows as i8, cols as i8)
/// }
///
/// const fn turn(facing: Direction) -> Step {
///     Step::new(facing as u8, facing.turn_right() as u8, 0, 0)
/// }
///
/// impl Piece for Robot {
///     type State = (Cell, Direction);
///     const STEPS: &[Step] = &[
///         drive(Up), drive(Right), drive(Down), drive(Left),
///         turn(Up), turn(Right), turn(Down), turn(Left),
///     ];
/// }
///
/// let floor = Lattice::<Robot>::new(Size::new(5, 5), |_| true);
/// let parked = Direction::ALL.map(|facing| (Cell::new(4, 0), facing));
/// let route = floor.route([(Cell::new(4, 4), Up)], parked);
/// assert_eq!(Search::wavefront(&route).cost(), Some(3 + 4)); // three right turns make a left
/// ```
///
/// # Limits
///
/// A piece has at most 64 steps, each of at most 8 rows and 8 columns, between poses that its state can
/// hold. Any other table fails to compile, with a message that says why:
///
/// ```
/// # use flatsearch::grid::{Cell, Lattice, Piece, Size, Step};
/// # struct Flea;
/// impl Piece for Flea {
///     type State = Cell;
///     const STEPS: &[Step] = &[Step::by(0, 8)];
/// }
/// # Lattice::<Flea>::new(Size::new(20, 20), |_| true);
/// ```
///
/// ```compile_fail,E0080
/// # use flatsearch::grid::{Cell, Lattice, Piece, Size, Step};
/// # struct Flea;
/// impl Piece for Flea {
///     type State = Cell;
///     const STEPS: &[Step] = &[Step::by(0, 9)];
/// }
/// # Lattice::<Flea>::new(Size::new(20, 20), |_| true);
/// ```
pub trait Piece {
    /// Where the piece is: a [`Cell`] for one pose, `(Cell, Direction)` for a pose that is the way it
    /// faces, or [`Posed<N>`](super::Posed) for `N` poses.
    type State: Placement;

    /// Every step that the piece can take.
    const STEPS: &'static [Step];
}

/// The furthest that one step goes along either axis, and at least one. It panics on a bad table, which in
/// a constant is a compile error.
pub const fn reach<P: Piece>() -> usize {
    assert!(P::STEPS.len() <= 64, "a Piece may have at most 64 steps");
    let mut longest = 1;
    let mut rest = P::STEPS;
    while let [step, tail @ ..] = rest {
        assert!(
            (step.from as usize) < P::State::POSES && (step.to as usize) < P::State::POSES,
            "a step of this Piece names a pose that its State cannot hold"
        );
        let (rows, cols) = (
            step.rows.unsigned_abs() as usize,
            step.cols.unsigned_abs() as usize,
        );
        let length = if rows > cols { rows } else { cols };
        assert!(
            length <= TILE,
            "a step of this Piece is too long: the limit is 8 rows and 8 columns"
        );
        if length > longest {
            longest = length;
        }
        rest = tail;
    }
    longest
}

/// One way for a [`Piece`] to move, and the move in a path over a [`Route`](super::Route).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// The pose before.
    pub from: u8,
    /// The pose after.
    pub to: u8,
    /// How far down it goes.
    pub rows: i8,
    /// How far to the right it goes.
    pub cols: i8,
}

impl Step {
    /// A step between two poses.
    #[must_use]
    pub const fn new(from: u8, to: u8, rows: i8, cols: i8) -> Self {
        Self {
            from,
            to,
            rows,
            cols,
        }
    }

    /// A step of a piece with one pose.
    #[must_use]
    pub const fn by(rows: i8, cols: i8) -> Self {
        Self::new(0, 0, rows, cols)
    }

    /// The way that the step goes, if that is straight along a row or a column.
    #[inline]
    #[must_use]
    pub const fn direction(self) -> Option<Direction> {
        match (self.rows, self.cols) {
            (..=-1, 0) => Some(Direction::Up),
            (0, 1..) => Some(Direction::Right),
            (1.., 0) => Some(Direction::Down),
            (0, ..=-1) => Some(Direction::Left),
            _ => None,
        }
    }

    /// Where the step leads from `state`, which is in its first pose.
    #[inline]
    pub(crate) fn after<S: Placement>(self, state: S) -> S {
        S::pack(
            state.cell().offset(self.rows.into(), self.cols.into()),
            self.to,
        )
    }

    /// Where the step came from to `state`, which is in its second pose.
    #[inline]
    pub(crate) fn before<S: Placement>(self, state: S) -> S {
        S::pack(
            state
                .cell()
                .offset(-isize::from(self.rows), -isize::from(self.cols)),
            self.from,
        )
    }
}

macro_rules! piece {
    ($(#[$doc:meta])* $name:ident: $(($rows:expr, $cols:expr)),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl Piece for $name {
            type State = Cell;
            const STEPS: &[Step] = &[$(Step::by($rows, $cols)),+];
        }
    };
}

piece! {
    /// Steps to the four neighbours that share a side.
    Walker: (-1, 0), (0, 1), (1, 0), (0, -1)
}

piece! {
    /// Steps to all eight neighbours. It may slip diagonally between two closed cells.
    King: (-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)
}

piece! {
    /// Jumps as in chess.
    Knight: (-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)
}
