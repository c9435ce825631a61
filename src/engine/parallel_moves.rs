//! Which of several moves between the same two states is the cheapest.
//!
//! A field keeps no moves, and finds them again in a problem that need not have costs. So the search notes the rare
//! moves that are cheaper than an earlier one to the same state.

use crate::problem::{Arithmetic, Edge};
use crate::state::State;
use crate::store::Interner;
use alloc::vec::Vec;

/// Up to this many moves from one state, comparing each pair is quicker than hashing.
const FEW_MOVES: usize = 16;

/// For each such move, in order: the node that it leads from, and its position among the moves from there.
#[derive(Clone, Default)]
pub struct CheaperMoves(Vec<(usize, usize)>);

impl CheaperMoves {
    /// Looks through `edges`, which are all the moves from some nodes.
    #[inline]
    pub fn note<M, S: State, C: Arithmetic>(
        &mut self,
        edges: &[Edge<M, S>],
        price: impl Fn(&Edge<M, S>) -> C,
    ) {
        // Moves that hold no data are all alike.
        if size_of::<M>() == 0 {
            return;
        }
        for moves in edges.chunk_by(|a, b| a.from() == b.from()) {
            let repeats = |position: usize| {
                moves[..position]
                    .iter()
                    .any(|earlier| earlier.to == moves[position].to)
            };
            if moves.len() > FEW_MOVES || (1..moves.len()).any(repeats) {
                self.note_from_one_node(moves, &price);
            }
        }
    }

    #[inline(never)]
    fn note_from_one_node<M, S: State, C: Arithmetic>(
        &mut self,
        moves: &[Edge<M, S>],
        price: impl Fn(&Edge<M, S>) -> C,
    ) {
        let mut targets = Interner::default();
        // The cheapest move so far to each of the targets.
        let mut cheapest = Vec::new();
        for (position, edge) in moves.iter().enumerate() {
            match cheapest.get_mut(targets.add(&edge.to) as usize) {
                None => cheapest.push(edge),
                Some(best) if price(edge).precedes(price(best)) => {
                    *best = edge;
                    self.0.push((edge.from(), position));
                }
                Some(_) => {}
            }
        }
    }

    /// The cheapest of the `moves` from `node` that lead `to` a state.
    pub fn choose<M, S: State>(
        &self,
        node: usize,
        moves: impl Iterator<Item = Edge<M, S>>,
        to: &S,
    ) -> Option<M> {
        let mut chosen = None;
        for (position, edge) in moves.enumerate().filter(|(_, edge)| edge.to == *to) {
            if chosen.is_none() || self.0.binary_search(&(node, position)).is_ok() {
                chosen = Some(edge.into_parts().0);
            }
        }
        chosen
    }
}
