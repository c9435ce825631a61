//! The band of a lattice that a search has copied to work on.
//!
//! It begins as a few rows of tiles round the starts, and grows before the wave can reach its edge, so a
//! search that ends early does not pay for the whole map.

use super::kernel::{Canvas, Tile, WordsOf};
use crate::grid::{Piece, Route, TILE, Words, reach};
use alloc::vec::Vec;

/// A map of no more tiles than this is quicker to copy whole than in stages.
const SMALL_MAP: usize = 512;

pub struct Window<P: Piece> {
    tiles: Vec<Tile<WordsOf<P>>>,
    first: usize,
    stride: usize,
    touched: Vec<u32>,
    /// How many rows of tiles to take in round the frontier at the next growth.
    margin: usize,
    /// How many layers can be spread before then.
    pub safe_layers: usize,
}

impl<P: Piece> Window<P> {
    pub fn new(stride: usize) -> Self {
        Self { tiles: Vec::new(), first: 0, stride, touched: Vec::new(), margin: 2, safe_layers: 0 }
    }

    /// Takes in a margin round the tiles of `frontier`.
    #[inline(never)]
    pub fn grow(&mut self, route: &Route<'_, P>, frontier: impl Iterator<Item = usize> + Clone) {
        let (Some(low), Some(high)) = (frontier.clone().min(), frontier.max()) else { return };
        let open = route.lattice.tiles();
        let old = if self.tiles.is_empty() { low..low } else { self.first..self.first + self.tiles.len() };
        let margin = self.margin.saturating_mul(self.stride + 1).max(if open.len() <= SMALL_MAP {
            SMALL_MAP
        } else {
            0
        });
        let start = low.saturating_sub(margin).min(old.start);
        let end = (high + 1).saturating_add(margin).clamp(old.end, open.len());

        let fresh = |&unvisited| Tile { unvisited, arrived: Words::EMPTY, goals: Words::EMPTY };
        let mut tiles = Vec::with_capacity(end - start);
        tiles.extend(open[start..old.start].iter().map(fresh));
        tiles.extend_from_slice(&self.tiles);
        tiles.extend(open[old.end..end].iter().map(fresh));
        for goal in route.goals.iter().filter_map(|&goal| route.lattice.address(goal)) {
            if let Some(tile) = tiles.get_mut(goal.tile.wrapping_sub(start)) {
                goal.put(&mut tile.goals, true);
            }
        }

        self.safe_layers =
            if tiles.len() == open.len() { usize::MAX } else { self.margin * TILE / reach::<P>() };
        (self.tiles, self.first, self.margin) = (tiles, start, self.margin.saturating_mul(4));
    }

    /// A canvas on which up to `tiles` tiles can be listed.
    #[inline(always)]
    pub fn canvas(&mut self, tiles: usize) -> Canvas<'_, WordsOf<P>> {
        if self.touched.len() <= tiles {
            self.touched.resize(2 * tiles + 64, 0);
        }
        let Self { tiles, first, stride, touched, .. } = self;
        Canvas { tiles, first: *first, stride: *stride, touched, listed: 0 }
    }

    pub fn goals_in(&self, tile: u32) -> &WordsOf<P> {
        &self.tiles[tile as usize - self.first].goals
    }
}
