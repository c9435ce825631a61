//! A level, and what a move does in it.

use super::position::{Move, Position};
use super::rules::{Action, Miswired, Rule, Switch, Tile, Wiring};
use crate::grid::geometry::{Cell, Direction};
use crate::problem::{Problem, Successors};
use crate::puzzles::rolling_block::{Board, Ground};
use crate::puzzles::text::{BoardError, Counts, MoveError, MoveFault, direction_of, play_letters};
use crate::state::Bounds;
use alloc::vec::Vec;

/// A board with its rules. Parse one from text, [`read`](super#functions) many, or build one with [`new`](Self::new).
/// It prints as text that parses to the same level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    board: Board,
    rules: Vec<Rule>,
    wiring: Wiring,
}

impl Level {
    /// Builds a level in code, where cells count from zero.
    ///
    /// ```
    /// use flatsearch::grid::Cell;
    /// use flatsearch::rolling_block::game::{Action, Level, Rule, Switch};
    ///
    /// let (at, cells) = (Cell::new(0, 1), vec![Cell::new(0, 4)]);
    /// let rule = Rule::Switch { kind: Switch::Soft, at, action: Action::Toggles, cells };
    /// let level = Level::new("X...#.O".parse()?, [rule])?;
    /// assert_eq!(level.to_string(), "X...#.O\nsoft 1,2 toggles 1,5\n");
    /// # Ok::<(), flatsearch::grid::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a rule names a cell that does not suit it, or there are too many rules or bridges.
    pub fn new(board: Board, rules: impl IntoIterator<Item = Rule>) -> Result<Self, BoardError> {
        Self::assemble(board, rules.into_iter().collect())
            .map_err(|(_, cell, fault)| BoardError::at_cell(cell, fault))
    }

    pub(super) fn assemble(board: Board, rules: Vec<Rule>) -> Result<Self, Miswired> {
        Ok(Self {
            wiring: Wiring::new(&board, &rules)?,
            board,
            rules,
        })
    }

    /// The board as it is before any switch is pressed.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules, in the order in which they act.
    #[must_use]
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Where the game begins.
    #[must_use]
    pub fn start(&self) -> Position {
        Position::whole(self.board.start(), self.wiring.open_at_first)
    }

    /// Whether the whole block stands on the goal.
    #[inline]
    #[must_use]
    pub fn is_solved(&self, position: Position) -> bool {
        position
            .block()
            .is_some_and(|block| self.board.is_solved(block))
    }

    /// What `cell` is made of in `position`, where a bridge is firm or a hole; or `None` outside the board.
    #[must_use]
    pub fn ground(&self, position: Position, cell: Cell) -> Option<Ground> {
        self.board
            .size()
            .contains(cell)
            .then(|| self.tile(cell).ground(position.bridges))
    }

    #[inline]
    pub(super) fn tile(&self, cell: Cell) -> Tile {
        self.wiring
            .tiles
            .get(cell)
            .copied()
            .unwrap_or_else(|| Tile::of(self.board.ground(cell)))
    }

    /// The position after the moves in `letters`, which are written as for [`Board::play`]. If a rule splits the block,
    /// `S` turns to the other cube, and the letters of the compass are not taken.
    ///
    /// # Errors
    ///
    /// At the first illegal move. Turns are not counted.
    pub fn play(&self, letters: &str) -> Result<Position, MoveError> {
        let mut position = self.start();
        let mut turns = 0;
        let can_split = self.can_split();
        let played = play_letters(letters, Counts::EitherSide, |letter| {
            position = if !can_split {
                self.after(position, direction_of(letter)?)?
            } else if letter.eq_ignore_ascii_case(&'S') {
                position
                    .turned()
                    .ok_or(MoveFault::NotSplit)
                    .inspect(|_| turns += 1)?
            } else {
                self.after(
                    position,
                    Direction::from_letter(letter).ok_or(MoveFault::NotRollOrTurn)?,
                )?
            };
            Ok(())
        });
        played.map(|()| position).map_err(|error| MoveError {
            number: error.number - turns,
            ..error
        })
    }

    fn can_split(&self) -> bool {
        self.rules
            .iter()
            .any(|rule| matches!(rule, Rule::Split { .. }))
    }

    /// The position after the block rolls, or the cube that moves takes a step.
    pub(super) fn after(
        &self,
        position: Position,
        direction: Direction,
    ) -> Result<Position, MoveFault> {
        let (next, landed) = position.moved(direction);
        Ground::bear(
            landed.map(|cell| self.ground(position, cell)),
            next.stands(),
        )?;
        self.press(next, landed).ok_or(MoveFault::Hole)
    }

    /// Lets the rules of the cells that were `landed` on act. It is `None` if something falls then.
    fn press(&self, mut position: Position, landed: [Cell; 2]) -> Option<Position> {
        let stands = position.stands();
        let rules = self.rules.iter().zip(&self.wiring.masks);
        for (rule, mask) in rules.filter(|(rule, _)| landed.contains(&rule.at())) {
            match *rule {
                Rule::Switch {
                    kind: Switch::Heavy,
                    ..
                }
                | Rule::Split { .. }
                    if !stands => {}
                Rule::Switch {
                    action: Action::Opens,
                    ..
                } => position.bridges |= mask,
                Rule::Switch {
                    action: Action::Closes,
                    ..
                } => position.bridges &= !mask,
                Rule::Switch {
                    action: Action::Toggles,
                    ..
                } => position.bridges ^= mask,
                Rule::Split {
                    to: [first, second],
                    ..
                } => position = Position::split(first, second, position.bridges),
            }
        }
        position
            .cells()
            .all(|cell| self.tile(cell).ground(position.bridges).bears(false))
            .then_some(position)
    }

    #[inline]
    fn push_moves(&self, from: Position, turns: bool, out: &mut impl Successors<Move, Position>) {
        for direction in Direction::ALL {
            let mv = Move { turns, direction };
            let (next, landed) = from.moved(direction);
            let [first, second] = [self.tile(landed[0]), self.tile(landed[1])];
            let is_borne = first.ground(from.bridges).bears(next.stands())
                & second.ground(from.bridges).bears(false);
            if is_borne & ((first == Tile::SWITCH) | (second == Tile::SWITCH)) {
                out.push_some(mv, self.press(next, landed).map(Position::sorted));
            } else {
                out.push_if(is_borne, mv, next.sorted());
            }
        }
    }
}

/// In the states of a search, the cube that moves is the first in reading order. [`Level::solution`] turns a path into
/// moves that can be played.
impl Problem for Level {
    type State = Position;
    type Move = Move;

    fn bounds(&self) -> Bounds<Position> {
        let size = self.board.size();
        let (rows, cols) = if self.can_split() {
            (size.rows as u32, size.cols as u32)
        } else {
            (0, 0)
        };
        (
            0..2u64.saturating_pow(self.wiring.bridges as u32),
            (0..rows, 0..cols),
            size,
        )
    }

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.start()]
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        self.is_solved(*position)
    }

    fn successors(&self, &position: &Position, out: &mut impl Successors<Move, Position>) {
        self.push_moves(position, false, out);
        if let Some(turned) = position.turned() {
            self.push_moves(turned, true, out);
        }
    }
}
