//! One state laid out on the squares: where the player can walk, and which boxes can never move again.

use super::analysis::{Analysis, Crate, Square, WALL, square_of};
use core::iter::repeat_n;
use smallvec::SmallVec;

/// What is on a square.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Wall,
    Box,
    /// Floor that the player can walk to.
    Reach,
    /// Floor that boxes fence off.
    Fenced,
}

pub type BySquare<T> = SmallVec<T, 256>;

/// The most boxes that are looked at together for a freeze.
const MOST_FROZEN: usize = 32;

pub struct Scene<'a> {
    pub analysis: &'a Analysis,
    pub holds: BySquare<Holds>,
    /// The first square that the player can walk to, which stands for them all.
    pub first: Square,
}

impl<'a> Scene<'a> {
    pub fn new(analysis: &'a Analysis, player: Square, boxes: &[Crate]) -> Self {
        let mut holds: BySquare<Holds> = repeat_n(Holds::Fenced, analysis.next.len()).collect();
        holds[usize::from(WALL)] = Holds::Wall;
        for &a_box in boxes.iter() {
            holds[square_of(a_box)] = Holds::Box;
        }
        let first = flood(
            analysis,
            &mut holds,
            player,
            |holds| holds == Holds::Fenced,
            Holds::Reach,
        );
        Self {
            analysis,
            holds,
            first,
        }
    }

    #[inline]
    pub fn at(&self, square: Square) -> Holds {
        self.holds[usize::from(square)]
    }

    /// What [`first`](Self::first) is after a push `way` from `from`, or `None` if that freezes a box off a goal.
    #[inline]
    pub fn first_after(&mut self, from: usize, way: usize) -> Option<Square> {
        let around = self.analysis.next[from];
        let to = usize::from(self.analysis.next[from][way]);
        let was = core::mem::replace(&mut self.holds[to], Holds::Box);
        self.holds[from] = Holds::Reach;
        let first = (!self.is_frozen_off_goal(to)).then(|| {
            let opens = around
                .into_iter()
                .any(|square| self.at(square) == Holds::Fenced);
            if !opens
                && to != usize::from(self.first)
                && (was == Holds::Fenced || !self.may_part_reach(to))
            {
                return self.first.min(from as Square);
            }
            let is_floor = |holds| matches!(holds, Holds::Reach | Holds::Fenced);
            flood(
                self.analysis,
                &mut BySquare::from(&self.holds[..]),
                from as Square,
                is_floor,
                Holds::Wall,
            )
        });
        self.holds[from] = Holds::Box;
        self.holds[to] = was;
        first
    }

    /// False if the player's squares beside `square` are joined to each other round its corners.
    #[inline]
    fn may_part_reach(&self, square: usize) -> bool {
        let around = self.analysis.next[square];
        let is_open = around.map(|side| self.at(side) == Holds::Reach);
        let begins_an_arc = |side: usize| {
            let turn = (side + 1) % 4;
            is_open[side]
                & !(is_open[turn]
                    & (self.at(self.analysis.next[usize::from(around[side])][turn])
                        == Holds::Reach))
        };
        (0..4).filter(|&side| begins_an_arc(side)).count() > 1
    }

    /// Whether the box on `square` is one of a group that hold each other fast, not all on goals.
    #[inline]
    fn is_frozen_off_goal(&self, square: usize) -> bool {
        let can_move = |square: usize, is_fixed: &dyn Fn(Square) -> bool| {
            let around = self.analysis.next[square];
            (0..2).any(|way| {
                [way, way + 2]
                    .iter()
                    .all(|&way| around[way] != WALL && !is_fixed(around[way]))
                    && [way, way + 2]
                        .iter()
                        .any(|&way| self.analysis.pushed(square, way).is_some())
            })
        };
        if can_move(square, &|other| self.at(other) == Holds::Box) {
            return false;
        }
        // Take all the boxes that touch it for frozen, and thaw any that is not held by the rest.
        let mut frozen: SmallVec<Square, MOST_FROZEN> = SmallVec::from([square as Square]);
        let mut position = 0;
        while let Some(&member) = frozen.get(position) {
            for other in self.analysis.next[usize::from(member)] {
                if self.at(other) == Holds::Box
                    && frozen.len() < MOST_FROZEN
                    && !frozen.contains(&other)
                {
                    frozen.push(other);
                }
            }
            position += 1;
        }
        while let Some(position) = frozen
            .iter()
            .position(|&member| can_move(member.into(), &|other| frozen.contains(&other)))
        {
            frozen.swap_remove(position);
        }
        frozen
            .iter()
            .any(|&member| !self.analysis.is_goal[usize::from(member)])
    }
}

/// Fills `start`, and each square joined to it that `is_open`, with `fill`. Returns the first of them.
#[inline]
fn flood(
    analysis: &Analysis,
    holds: &mut [Holds],
    start: Square,
    is_open: impl Fn(Holds) -> bool,
    fill: Holds,
) -> Square {
    let mut stack: BySquare<Square> = repeat_n(start, holds.len() + 1).collect();
    let stack = &mut stack[..];
    let mut len = 1;
    let mut first = start;
    holds[usize::from(start)] = fill;
    while len > 0 {
        len -= 1;
        first = first.min(stack[len]);
        for next in analysis.next[usize::from(stack[len])] {
            if is_open(holds[usize::from(next)]) {
                holds[usize::from(next)] = fill;
                stack[len] = next;
                len += 1;
            }
        }
    }
    first
}
