//! The band of a lattice that a search has copied to work on, and the two ways to step across it.
//!
//! It begins as a few rows of tiles round the starts, and grows before the wave can reach its edge, so a
//! search that ends early does not pay for the whole map.

use super::kernel::{FIRST_ROOM, Patch, spread, union, visit};
use crate::grid::lattice::{Lattice, Piece, Placement, Route, TILE, Words, reach};
use crate::problem::push_if;
use alloc::vec::Vec;
use core::ops::Range;

/// The rows of tiles that are first taken in on each side of the starts, and by how much each growth multiplies that.
/// So a short search copies little, and a long one grows only a few times.
const FIRST_MARGIN: usize = 2;
const MARGIN_GROWTH: usize = 4;

/// A map of no more tiles than this is quicker to copy whole than in stages.
const SMALL_MAP: usize = 1024;

/// `W` is the words of a tile. Every method must be given the same lattice.
pub struct Window<W> {
    /// The lattice's number for the first tile here.
    first: usize,
    unvisited: Vec<W>,
    /// During a wide step: what has arrived in each tile, and the tiles where something has.
    arrived: Vec<W>,
    touched: Vec<u32>,
    /// How many rows of tiles to take in round the frontier at the next growth.
    margin: usize,
    /// How many steps can be taken before then.
    safe_steps: u64,
}

/// Adds `words` to what has `arrived` in a tile, and says whether they are the first.
#[inline]
fn gather<W: Words>(arrived: &mut W, words: W) -> bool {
    let before = union(arrived);
    for (arrived, word) in arrived.as_mut().iter_mut().zip(words.as_ref()) {
        *arrived |= word;
    }
    // A union only grows, so this holds just when it was zero and no longer is.
    before.wrapping_sub(1) > union(arrived).wrapping_sub(1)
}

impl<W> Default for Window<W> {
    fn default() -> Self {
        let unvisited = Vec::new();
        let arrived = Vec::new();
        let touched = Vec::with_capacity(FIRST_ROOM);
        Self {
            first: 0,
            unvisited,
            arrived,
            touched,
            margin: 0,
            safe_steps: 0,
        }
    }
}

impl<W: Words> Window<W> {
    /// Begins afresh, and appends the starts to `patches` as layer zero.
    pub fn begin<P: Piece<State: Placement<Words = W>>>(
        &mut self,
        route: &Route<'_, P>,
        patches: &mut Vec<Patch<W>>,
    ) {
        let lattice = route.lattice;
        self.unvisited.clear();
        self.arrived.clear();
        self.margin = FIRST_MARGIN;
        let starts = route
            .starts
            .iter()
            .filter_map(|&start| lattice.address(start));
        self.grow(lattice, starts.clone().map(|start| start.tile));
        for start in starts {
            let index = start.tile - self.first;
            let mut words = Words::EMPTY;
            start.put(&mut words, true);
            if gather(&mut self.arrived[index], words) {
                self.touched.push(index as u32);
            }
        }
        self.settle(patches, 0);
    }

    /// Appends the layer after `patches[frontier]`. What arrives in a tile is merged first, and nothing
    /// branches on the map.
    #[inline(never)]
    pub fn step_wide<P: Piece<State: Placement<Words = W>>>(
        &mut self,
        lattice: &Lattice<P>,
        patches: &mut Vec<Patch<W>>,
        frontier: Range<usize>,
        layer: u32,
    ) {
        let frontier = &patches[frontier];
        self.prepare_step(lattice, frontier);
        let first = self.first;
        let stride = lattice.stride();
        let arrived = self.arrived.as_mut_slice();
        let mut touched = core::mem::take(&mut self.touched);
        for patch in frontier {
            spread::<P>(
                patch.tile as usize - first,
                patch.words,
                stride,
                |index, words| {
                    if let Some(arrived) = arrived.get_mut(index) {
                        push_if(&mut touched, gather(arrived, words), index as u32);
                    }
                },
            );
        }
        self.touched = touched;
        self.settle(patches, layer);
    }

    /// Steps on from a frontier of one patch, the last, for as long as it stays one patch outside `stop_in`
    /// and at most `most` times. In a corridor there is nothing to merge, and branches are easy to predict.
    /// It returns the number of steps and where the last layer starts.
    #[inline(never)]
    pub fn follow_corridor<P: Piece<State: Placement<Words = W>>>(
        &mut self,
        lattice: &Lattice<P>,
        patches: &mut Vec<Patch<W>>,
        most: u64,
        stop_in: Range<u32>,
        keeps: bool,
    ) -> (u64, usize) {
        let mut patch = patches[patches.len() - 1];
        self.prepare_step(lattice, &[patch]);
        let first = self.first;
        let stride = lattice.stride();
        let unvisited = self.unvisited.as_mut_slice();
        let most = most.min(self.safe_steps.saturating_add(1));
        let mut steps = 0;
        loop {
            let start = patches.len();
            let layer = patch.layer.wrapping_add(1);
            spread::<P>(
                patch.tile as usize - first,
                patch.words,
                stride,
                |index, words| {
                    if union(&words) != 0
                        && let Some(unvisited) = unvisited.get_mut(index)
                    {
                        let words = visit(words, unvisited);
                        if union(&words) != 0 {
                            patch = Patch {
                                tile: (first + index) as u32,
                                layer,
                                words,
                            };
                            patches.push(patch);
                        }
                    }
                },
            );
            steps += 1;
            if patches.len() != start + 1 || steps == most || stop_in.contains(&patch.tile) {
                self.safe_steps -= steps - 1;
                return (steps, start);
            }
            if !keeps {
                patches.truncate(start);
            }
        }
    }

    /// Appends what is new among the arrivals, and clears them.
    #[inline]
    fn settle(&mut self, patches: &mut Vec<Patch<W>>, layer: u32) {
        let first = self.first as u32;
        let arrived = self.arrived.as_mut_slice();
        let unvisited = &mut self.unvisited[..arrived.len()];
        for &index in &self.touched {
            let words = core::mem::replace(&mut arrived[index as usize], Words::EMPTY);
            let words = visit(words, &mut unvisited[index as usize]);
            push_if(
                patches,
                union(&words) != 0,
                Patch {
                    tile: first + index,
                    layer,
                    words,
                },
            );
        }
        self.touched.clear();
    }

    #[inline]
    fn prepare_step<P: Piece<State: Placement<Words = W>>>(
        &mut self,
        lattice: &Lattice<P>,
        frontier: &[Patch<W>],
    ) {
        if self.safe_steps == 0 {
            self.grow(lattice, frontier.iter().map(|patch| patch.tile as usize));
        }
        self.safe_steps -= 1;
    }

    /// Takes in a margin round the tiles of `frontier`.
    #[cold]
    fn grow<P: Piece<State: Placement<Words = W>>>(
        &mut self,
        lattice: &Lattice<P>,
        frontier: impl Iterator<Item = usize> + Clone,
    ) {
        let (Some(low), Some(high)) = (frontier.clone().min(), frontier.max()) else {
            return;
        };
        let open = lattice.tiles();
        let old = if self.unvisited.is_empty() {
            low..low
        } else {
            self.first..self.first + self.unvisited.len()
        };
        let is_small = open.len() <= SMALL_MAP;
        let margin = if is_small {
            SMALL_MAP
        } else {
            self.margin.saturating_mul(lattice.stride() + 1)
        };
        let start = low.saturating_sub(margin).min(old.start);
        let end = (high + 1).saturating_add(margin).clamp(old.end, open.len());

        self.unvisited.reserve_exact(end - start - old.len());
        self.unvisited
            .splice(..0, open[start..old.start].iter().copied());
        self.unvisited.extend_from_slice(&open[old.end..end]);
        self.arrived.resize(end - start, Words::EMPTY);
        self.safe_steps = if end - start == open.len() {
            u64::MAX
        } else {
            (self.margin * TILE / const { reach::<P>() }) as u64
        };
        self.first = start;
        self.margin = self.margin.saturating_mul(MARGIN_GROWTH);
    }
}
