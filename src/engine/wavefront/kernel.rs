//! One layer of the wavefront, as shifts and masks on 8×8 tiles.
//!
//! [`spread`] ORs each tile of the frontier, shifted by every step, into its neighbours' `arrived` words.
//! [`settle`] masks those with `unvisited`, which gives the next frontier. Both are unrolled over the step
//! table at compile time, so that every shift and mask is a constant.

use crate::grid::{Packed, Piece, TILE, Words};
use crate::store::push_if;
use alloc::vec::Vec;

pub type WordsOf<P> = <<P as Piece>::State as Packed>::Words;

/// What a search knows about one tile.
#[derive(Clone, Copy)]
pub struct Tile<W> {
    pub unvisited: W,
    pub arrived: W,
    pub goals: W,
}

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

#[inline(always)]
fn union(words: &impl Words) -> u64 {
    words.as_ref().iter().fold(0, |union, word| union | word)
}

/// The cells of `word` that stay within the tile when moved by `rows` and `cols`, where they land.
#[inline(always)]
const fn shift(word: u64, (rows, cols): (isize, isize)) -> u64 {
    let staying = (if cols < 0 { 0xFF_u8 << -cols } else { 0xFF >> cols }) as u64 * 0x0101_0101_0101_0101;
    let by = rows * TILE as isize + cols;
    if by < 0 { (word & staying) >> -by } else { (word & staying) << by }
}

/// Step number `step` as seen from a neighbouring tile, if it can get there.
const fn crossing<P: Piece>(step: usize, down: isize, right: isize) -> Option<(isize, isize)> {
    if step >= P::STEPS.len() {
        return None;
    }
    let (step, side) = (P::STEPS[step], TILE as isize);
    let (rows, cols) = (step.rows as isize - down * side, step.cols as isize - right * side);
    if rows.abs() < side && cols.abs() < side { Some((rows, cols)) } else { None }
}

/// Where `words` lead in the tile that lies `DOWN` and `RIGHT` of theirs, or `None` if no step goes there.
#[inline(always)]
fn arrivals<P: Piece, const DOWN: isize, const RIGHT: isize>(words: &WordsOf<P>) -> Option<WordsOf<P>> {
    let mut arrivals = None;
    eight_times!(HIGH => eight_times_over::<P, DOWN, RIGHT, HIGH>(words, &mut arrivals));
    arrivals
}

#[inline(always)]
fn eight_times_over<P: Piece, const DOWN: isize, const RIGHT: isize, const HIGH: usize>(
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

/// The tiles that a search has in hand, and the list of those where something has arrived.
pub struct Canvas<'a, W> {
    pub tiles: &'a mut [Tile<W>],
    /// The number of `tiles[0]` in the lattice.
    pub first: usize,
    pub stride: usize,
    /// Indices into `tiles`, with room for one more than can be listed.
    pub touched: &'a mut [u32],
    pub listed: usize,
}

impl<W: Words> Canvas<'_, W> {
    /// Adds `words` to what has arrived in tile `index`, and lists the tile if they are the first.
    #[inline(always)]
    pub fn deposit<const NARROW: bool>(&mut self, index: usize, words: Option<W>) {
        let Some(words) = words else { return };
        if NARROW && union(&words) == 0 {
            return;
        }
        // What falls off the top or the bottom of the map is lost here.
        let Some(tile) = self.tiles.get_mut(index) else { return };
        let is_first = (union(&tile.arrived) == 0) & (union(&words) != 0);
        tile.arrived.as_mut().iter_mut().zip(words.as_ref()).for_each(|(arrived, word)| *arrived |= word);
        self.touched[self.listed] = index as u32;
        self.listed += usize::from(is_first);
    }
}

#[inline(always)]
pub fn spread<P: Piece, const NARROW: bool>(
    canvas: &mut Canvas<'_, WordsOf<P>>,
    frontier: &[Patch<WordsOf<P>>],
) {
    for patch in frontier {
        let (here, words) = (patch.tile as usize - canvas.first, &{ patch.words });
        macro_rules! into_row {
            ($down:literal, $middle:expr) => {
                let middle: usize = $middle;
                canvas.deposit::<NARROW>(middle.wrapping_sub(1), arrivals::<P, $down, -1>(words));
                canvas.deposit::<NARROW>(middle, arrivals::<P, $down, 0>(words));
                canvas.deposit::<NARROW>(middle.wrapping_add(1), arrivals::<P, $down, 1>(words));
            };
        }
        into_row!(-1, here.wrapping_sub(canvas.stride));
        into_row!(0, here);
        into_row!(1, here + canvas.stride);
    }
}

/// Appends the new layer to `patches`, and says whether it holds a goal.
#[inline(always)]
pub fn settle<W: Words, const NARROW: bool>(
    canvas: Canvas<'_, W>,
    layer: u32,
    patches: &mut Vec<Patch<W>>,
) -> bool {
    let mut goals = 0;
    for &index in &canvas.touched[..canvas.listed] {
        let tile = &mut canvas.tiles[index as usize];
        let mut words = core::mem::replace(&mut tile.arrived, W::EMPTY);
        for (pose, word) in words.as_mut().iter_mut().enumerate() {
            *word &= tile.unvisited.as_ref()[pose];
            tile.unvisited.as_mut()[pose] ^= *word;
            goals |= *word & tile.goals.as_ref()[pose];
        }
        if NARROW && union(&words) == 0 {
            continue;
        }
        push_if(patches, union(&words) != 0, Patch { tile: index + canvas.first as u32, layer, words });
    }
    goals != 0
}
