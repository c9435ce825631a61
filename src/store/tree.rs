//! The search tree of the engines with costs: a node for each way to a state that was the cheapest when it was found.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// In place of a parent: the node is a start, or no path will be asked for.
pub const NO_PARENT: u32 = u32::MAX;

/// In place of a parent: the node's cost has saturated.
pub const OVERFLOWED: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Default)]
pub struct Node<C> {
    pub cost: C,
    pub parent: u32,
    /// That of its state.
    pub number: u32,
}

/// A parent comes before its children.
#[derive(Default)]
pub struct Tree<C> {
    nodes: Vec<Node<C>>,
    /// Scratch: whether each node is needed, the places of those that are, and where each of them went.
    is_needed: Vec<u64>,
    kept: Vec<u32>,
    moved_to: Vec<u32>,
}

impl<C> Deref for Tree<C> {
    type Target = Vec<Node<C>>;

    #[inline]
    fn deref(&self) -> &Vec<Node<C>> {
        &self.nodes
    }
}

impl<C> DerefMut for Tree<C> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<Node<C>> {
        &mut self.nodes
    }
}

impl<C: Copy> Tree<C> {
    /// The nodes from `end` back to its start.
    pub fn way_back(&self, end: u32) -> impl Iterator<Item = u32> + Clone {
        core::iter::successors(Some(end), |&node| {
            Some(self[node as usize].parent).filter(|&up| up != NO_PARENT)
        })
    }

    /// Drops every node that no root leads back through, and gives the places that the rest had.
    ///
    /// `roots` is called twice, and must show each root to the closure that it is given.
    pub fn prune(&mut self, mut roots: impl FnMut(&mut dyn FnMut(&mut u32))) -> &[u32] {
        let Self { nodes, is_needed, kept, moved_to } = self;
        is_needed.clear();
        is_needed.resize(nodes.len().div_ceil(64), 0);
        roots(&mut |root| is_needed[*root as usize / 64] |= 1 << (*root % 64));
        // From the last node back. Following each root's parents instead would wait for one cache miss at a time.
        kept.clear();
        for number in (0..is_needed.len()).rev() {
            let mut word = is_needed[number];
            while word != 0 {
                let at = 64 * number + word.ilog2() as usize;
                let parent = nodes[at].parent as usize;
                word ^= 1 << (at % 64);
                if parent / 64 == number {
                    word |= 1 << (parent % 64);
                } else if let Some(earlier) = is_needed.get_mut(parent / 64) {
                    *earlier |= 1 << (parent % 64);
                }
                kept.push(at as u32);
            }
        }
        kept.reverse();

        moved_to.resize(moved_to.len().max(nodes.len()), 0);
        for (to, &from) in kept.iter().enumerate() {
            let node = nodes[from as usize];
            nodes[to] =
                Node { parent: moved_to.get(node.parent as usize).copied().unwrap_or(NO_PARENT), ..node };
            moved_to[from as usize] = to as u32;
        }
        roots(&mut |root| *root = moved_to[*root as usize]);
        nodes.truncate(kept.len());
        kept
    }
}
