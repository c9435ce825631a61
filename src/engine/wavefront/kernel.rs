//! One layer of the wavefront, as shifts and masks on 8×8 tiles.
//!
//! A step is a shift and a mask for each tile that it can reach. The kernel is unrolled over the step table
//! at compile time, so that every one of them is a constant.

use crate::grid::lattice::{Piece, Placement, TILE, Words};

/// The lists of patches and of tiles begin with this much room, so that a small search never lengthens them.
pub const FIRST_ROOM: usize = 256;

pub type WordsOf<P> = <<P as Piece>::State as Placement>::Words;

/// The part of one layer that lies in one tile. It is never empty.
#[derive(Clone, Copy)]
pub struct Patch<W> {
    pub tile: u32,
    /// The low bits of the layer's cost: enough to tell it from the next.
    pub layer: u32,
    pub words: W,
}

/// Runs `$body` with the constant `$index` set to each number below eight.
macro_rules! eight_times {
    ($index:ident => $body:expr) => {
        eight_times!($index => $body; 0 1 2 3 4 5 6 7)
    };
    ($index:ident => $body:expr; $($number:literal)+) => {
        $({ const $index: usize = $number; $body })+
    };
}

#[inline]
pub fn union(words: &impl Words) -> u64 {
    words.as_ref().iter().fold(0, |union, word| union | word)
}

/// The cells of `word` that stay within the tile when moved by `rows` and `cols`, where they land.
#[inline]
const fn shift(word: u64, (rows, cols): (isize, isize)) -> u64 {
    let staying = (if rows < 0 {
        0xFF_u8 << -rows
    } else {
        0xFF >> rows
    }) as u64
        * 0x0101_0101_0101_0101;
    let by = cols * TILE as isize + rows;
    if by < 0 {
        (word & staying) >> -by
    } else {
        (word & staying) << by
    }
}

/// Step number `step` as seen from a neighbouring tile, if it can get there.
const fn crossing<P: Piece>(step: usize, down: isize, right: isize) -> Option<(isize, isize)> {
    if step >= P::STEPS.len() {
        return None;
    }
    let step = P::STEPS[step];
    let side = TILE as isize;
    let (rows, cols) = (
        step.rows as isize - down * side,
        step.cols as isize - right * side,
    );
    if rows.abs() < side && cols.abs() < side {
        Some((rows, cols))
    } else {
        None
    }
}

/// Where `words` lead in the tile that lies `DOWN` and `RIGHT` of theirs, or `None` if no step goes there.
#[inline]
fn arrivals<P: Piece, const DOWN: isize, const RIGHT: isize>(
    words: &WordsOf<P>,
) -> Option<WordsOf<P>> {
    let mut arrivals = None;
    eight_times!(HIGH => add_eight_steps::<P, DOWN, RIGHT, HIGH>(words, &mut arrivals));
    arrivals
}

/// The outer test spares the compiler the body of each step that is not there.
#[inline]
fn add_eight_steps<P: Piece, const DOWN: isize, const RIGHT: isize, const HIGH: usize>(
    words: &WordsOf<P>,
    arrivals: &mut Option<WordsOf<P>>,
) {
    eight_times!(LOW => if const { crossing::<P>(8 * HIGH + LOW, DOWN, RIGHT).is_some() }
        && let Some(offset) = const { crossing::<P>(8 * HIGH + LOW, DOWN, RIGHT) }
    {
        let step = P::STEPS[8 * HIGH + LOW];
        let moved = shift(words.as_ref()[usize::from(step.from)], offset);
        arrivals.get_or_insert(Words::EMPTY).as_mut()[usize::from(step.to)] |= moved;
    });
}

/// Shows `arrive` each tile that a step from tile `here` can reach, with where `words` lead in it. A tile
/// above the first or below the last has a number past the end.
#[inline]
pub fn spread<P: Piece>(
    here: usize,
    words: WordsOf<P>,
    stride: usize,
    mut arrive: impl FnMut(usize, WordsOf<P>),
) {
    macro_rules! into_tiles {
        ($(($down:literal, $right:literal))+) => {$(
            if let Some(arrivals) = arrivals::<P, $down, $right>(&words) {
                arrive(here.wrapping_add_signed(isize::wrapping_mul($down, stride as isize) + $right), arrivals);
            }
        )+};
    }
    into_tiles!((-1, -1)(-1, 0)(-1, 1)(0, -1)(0, 0)(0, 1)(1, -1)(1, 0)(1, 1));
}

/// The part of `words` that is in `unvisited`, which is taken out of it.
#[inline]
pub fn visit<W: Words>(mut words: W, unvisited: &mut W) -> W {
    for (word, unvisited) in words.as_mut().iter_mut().zip(unvisited.as_mut()) {
        *word &= *unvisited;
        *unvisited ^= *word;
    }
    words
}
