//! Which sides of the box the player can walk between, for every cell that the box could be on.
//!
//! The box parts two of its sides exactly when one wall touches it on both arcs between them, where walls
//! that meet at a corner are one and the outside is a wall too. So the *corners* of cells are labelled by
//! the wall that they belong to, and the labels of a cell's four corners settle it. A corner that no wall
//! touches has a label of its own.

use super::floor::{Floor, Spot};
use crate::grid::geometry::Direction;
use crate::store::{bits_of, ones};
use alloc::vec::Vec;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sides {
    /// For each spot, two bits a side: the first side that can be reached from it.
    regions: Vec<u8>,
}

/// The first side is its own first, so its bits are free to say that the spot is a wall.
const WALL: u8 = 1;

impl Sides {
    pub fn new(floor: &Floor) -> Self {
        let labels = label_corners(floor);
        let stride = floor.stride();
        let top = &labels[..floor.open.len()];
        let bottom = &labels[stride..];
        let corners = labels[1..]
            .iter()
            .zip(&bottom[1..])
            .zip(bottom.iter().zip(top));
        // Two passes, because the comparisons can be vectorised and the lookup cannot.
        let mut regions: Vec<u8> = corners
            .map(|((&a, &b), (&c, &d))| equalities([a, b, c, d]))
            .collect();
        for entry in regions.iter_mut() {
            *entry = REGIONS[usize::from(*entry) % 64];
        }
        for (entry, &open) in regions.iter_mut().zip(&floor.open) {
            *entry |= WALL * u8::from(!open);
        }
        Self { regions }
    }

    /// The same as [`Floor::is_open`], from the byte that [`region`](Self::region) reads.
    #[inline]
    pub fn is_open(&self, spot: Spot) -> bool {
        self.regions[spot as usize] & WALL == 0
    }

    /// The first side, clockwise from the top, that the player can reach from `side`: a name for them all.
    #[inline]
    pub fn region(&self, box_at: Spot, side: Direction) -> Direction {
        Direction::numbered(usize::from(
            self.regions[box_at as usize] >> (2 * side as u8),
        ))
    }
}

/// A label for the top left corner of each spot, by union-find. A label is never above its own corner.
fn label_corners(floor: &Floor) -> Vec<Spot> {
    let stride = floor.stride();
    let mut labels: Vec<Spot> = (0..(floor.open.len() + stride + 1) as Spot).collect();
    // The wall along the top is known.
    labels[..=2 * stride].fill(0);
    for (chunk, first) in floor.open[stride..].chunks(64).zip((stride..).step_by(64)) {
        // A mask of the walls spares a branch on each cell that could not be predicted.
        let mut bytes = [true; 64];
        bytes[..chunk.len()].copy_from_slice(chunk);
        let walls = !bits_of(&bytes);
        for wall in ones(walls).map(|place| first + place) {
            let left = root(&mut labels, wall);
            let right = root(&mut labels, wall + 1);
            let label = left.min(right) as Spot;
            // A lower corner is new, or else is joined to `left` by the wall before this one.
            for corner in [left.max(right), wall + stride, wall + stride + 1] {
                labels[corner] = label;
            }
        }
    }
    for corner in 0..labels.len() {
        labels[corner] = labels[labels[corner] as usize];
    }
    labels
}

#[inline]
fn root(labels: &mut [Spot], corner: usize) -> usize {
    let mut at = labels[corner] as usize;
    while labels[at] as usize != at {
        labels[at] = labels[labels[at] as usize];
        at = labels[at] as usize;
    }
    at
}

/// The pairs of corners. Corner `n` lies between side `n` and the next side clockwise.
const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

/// A bit for each of [`PAIRS`] that lies on one wall.
#[inline]
fn equalities(corners: [Spot; 4]) -> u8 {
    PAIRS.iter().rev().fold(0, |bits, &(a, b)| {
        bits << 1 | u8::from(corners[a] == corners[b])
    })
}

/// Whether some wall touches both the corners from side `low` round to side `high`, and the rest.
const fn are_parted(equalities: usize, low: usize, high: usize) -> bool {
    let mut pair = 0;
    while pair < PAIRS.len() {
        let (a, b) = PAIRS[pair];
        if equalities >> pair & 1 == 1 && (low <= a && a < high) != (low <= b && b < high) {
            return true;
        }
        pair += 1;
    }
    false
}

/// An entry of [`Sides::regions`] for each value of [`equalities`].
const REGIONS: [u8; 64] = {
    let mut table = [0; 64];
    let mut case = 0;
    while case < 4 * table.len() {
        let equalities = case / 4;
        let side = case % 4;
        let mut first = 0;
        while are_parted(equalities, first, side) {
            first += 1;
        }
        table[equalities] |= (first as u8) << (2 * side);
        case += 1;
    }
    table
};
