//! The two notations of a warehouse, and the picture of a route through one.

use super::{Floor, Move};
use crate::grid::geometry::{Cell, Grid};
use crate::puzzles::text::{Layout, Marker, Notation};

/// The numbers of the markers.
pub const PLAYER: usize = 0;
pub const BOX: usize = 1;
pub const GOAL: usize = 2;

const WALL: u8 = b'#';
const FLOOR: u8 = b'.';

/// Letters, with the markers `in_letters`; and Sokoban's notation, with those `in_sok`.
#[rustfmt::skip]
pub const fn notations(in_letters: &'static [Marker; 3], in_sok: &'static [Marker; 3]) -> [Notation; 2] {
    let [player, a_box, goal] = [1 << PLAYER, 1 << BOX, 1 << GOAL];
    [
        Notation::letters("# . S B T", [WALL, FLOOR, FLOOR], in_letters, &[
            (b'#', WALL, 0), (b'.', FLOOR, 0), (b'S', FLOOR, player), (b'B', FLOOR, a_box), (b'T', FLOOR, goal),
        ]),
        Notation::sokoban("# @ + $ * . and, for floor, a space, - or _", in_sok, &[
            (b'#', WALL, 0), (b'-', FLOOR, 0), (b'_', FLOOR, 0), (b'.', FLOOR, goal),
            (b'@', FLOOR, player), (b'p', FLOOR, player), (b'+', FLOOR, player | goal), (b'P', FLOOR, player | goal),
            (b'$', FLOOR, a_box), (b'b', FLOOR, a_box), (b'*', FLOOR, a_box | goal), (b'B', FLOOR, a_box | goal),
        ]),
    ]
}

pub fn floor_of(layout: &Layout<'_>) -> Floor {
    Floor::new(&layout.ground, |&tile| tile != WALL)
}

/// Draws the `moves` of the `player` on the `bare` cells of `picture`: an arrow for a push, and `o` for a walk.
pub fn draw_route(
    picture: &mut Grid<char>,
    bare: char,
    mut player: Cell,
    moves: impl Iterator<Item = Move>,
) {
    for mv in moves {
        player = player.step(mv.direction);
        let symbol = &mut picture[player];
        if *symbol == bare || *symbol == 'o' {
            *symbol = if mv.pushes { mv.direction.arrow() } else { 'o' };
        }
    }
}
