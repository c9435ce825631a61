//! The tree of a depth-first search, which can tell at once whether it holds a state.
//!
//! It is pruned only now and then, so besides the ways to the nodes that wait, it holds those that were visited of late.
//! The first ends every cycle, and the second most transpositions.

use super::interner::hash_of;
use super::{NO_PARENT, narrow};
use crate::problem::{Arithmetic, push_if};
use alloc::vec::Vec;
use core::hash::Hash;
use core::mem::{replace, take};

/// A smaller tree than this is not worth pruning.
const FEW_NODES: usize = 1024;

/// Each collision is a mispredicted branch, so there are this many chains for each node at least.
const CHAINS_A_NODE: usize = 8;

/// How a state was reached.
#[derive(Clone, Copy, Default)]
pub struct Visit<C> {
    pub cost: C,
    pub parent: u32,
    pub depth: u32,
    /// Whether no sum on the way has saturated.
    pub fits: bool,
}

/// A chained hash table of nodes, in which a parent comes before its children.
pub struct Transpositions<S, C> {
    pub states: Vec<S>,
    pub visits: Vec<Visit<C>>,
    /// For each node, its hash and the next older node in its chain.
    links: Vec<(u32, u32)>,
    heads: Vec<u32>,
    prune_at: usize,
    /// Scratch: where each node goes.
    moved_to: Vec<u32>,
}

impl<S, C> Default for Transpositions<S, C> {
    fn default() -> Self {
        let (states, visits, links, heads, moved_to) = Default::default();
        Self { states, visits, links, heads, prune_at: FEW_NODES, moved_to }
    }
}

impl<S: Eq + Hash, C: Arithmetic> Transpositions<S, C> {
    pub fn clear(&mut self) {
        let mask = self.heads.len().wrapping_sub(1);
        self.links.drain(..).for_each(|(hash, _)| self.heads[hash as usize & mask] = NO_PARENT);
        self.states.clear();
        self.visits.clear();
        self.prune_at = FEW_NODES;
    }

    /// Links in the nodes that have been added, and lists in `waiting` those with no older node of the same state that is
    /// as cheap.
    #[inline(never)]
    pub fn link(&mut self, waiting: &mut Vec<u32>) {
        let (first, len) = (self.links.len(), narrow(self.states.len()) as usize);
        if len >= self.heads.len() / CHAINS_A_NODE {
            self.relink((len + 32).next_power_of_two().saturating_mul(CHAINS_A_NODE));
        }
        self.links.extend(self.states[first..].iter().map(|state| (hash_of(state) as u32, NO_PARENT)));
        let (heads, links, mut listed) = (&mut self.heads[..], &mut self.links[..], take(waiting));
        for node in first..len {
            let hash = links[node].0;
            let head = &mut heads[hash as usize & (heads.len() - 1)];
            let (mut older, mut is_new) = (*head as usize, true);
            while is_new && let Some(&(other, next)) = links.get(older) {
                if other == hash && self.states[older] == self.states[node] {
                    let (known, visit) = (self.visits[older], self.visits[node]);
                    is_new = visit.cost.precedes(known.cost) || visit.fits && !known.fits;
                }
                older = next as usize;
            }
            if is_new {
                links[node].1 = replace(head, node as u32);
                push_if(&mut listed, true, node as u32);
            }
        }
        *waiting = listed;
    }

    /// The nodes from `end` back to its start.
    pub fn way_back(&self, end: u32) -> impl Iterator<Item = usize> {
        let parent = |&node: &u32| Some(self.visits[node as usize].parent).filter(|&up| up != NO_PARENT);
        core::iter::successors(Some(end), parent).map(|node| node as usize)
    }

    /// If nodes have piled up, drops those that none of the `waiting` leads back through.
    #[inline]
    pub fn tidy(&mut self, waiting: &mut [u32]) {
        if self.links.len() >= self.prune_at {
            self.prune(waiting);
        }
    }

    #[inline(never)]
    fn prune(&mut self, waiting: &mut [u32]) {
        let Self { states, visits, links, moved_to, .. } = self;
        moved_to.clear();
        moved_to.resize(links.len(), 0);
        for &(mut node) in &*waiting {
            while let Some(is_needed @ 0) = moved_to.get_mut(node as usize) {
                (*is_needed, node) = (1, visits[node as usize].parent);
            }
        }
        let mut len = 0;
        for from in 0..links.len() {
            if moved_to[from] != 0 {
                let parent = moved_to.get(visits[from].parent as usize).copied().unwrap_or(NO_PARENT);
                (visits[len], links[len], moved_to[from]) =
                    (Visit { parent, ..visits[from] }, links[from], len as u32);
                states.swap(len, from);
                len += 1;
            }
        }
        waiting.iter_mut().for_each(|node| *node = moved_to[*node as usize]);
        states.truncate(len);
        visits.truncate(len);
        links.truncate(len);
        self.prune_at = FEW_NODES + 4 * len;
        self.relink(
            self.heads.len().min(self.prune_at.next_power_of_two().saturating_mul(2 * CHAINS_A_NODE)),
        );
    }

    #[cold]
    fn relink(&mut self, chains: usize) {
        self.heads.clear();
        self.heads.resize(chains, NO_PARENT);
        for ((hash, older), node) in self.links.iter_mut().zip(0..) {
            *older = replace(&mut self.heads[*hash as usize & (chains - 1)], node);
        }
    }
}
