//! The states that a breadth-first search has visited, in order, with the moves that led to them.
//!
//! The interner numbers states in the order that they come, so until the search is flat the interner is the
//! queue and the set at once. After that each state has a bit, and the front of the queue can be forgotten.

use super::numbering::{Lifespan, Numbering};
use super::tree::{Link, Node, reserve_nodes};
use super::{Interner, Touched, Tree, VisitedSet, narrow};
use crate::problem::{Edge, Step, is_plain, push_if};
use crate::state::State;
use alloc::vec::Vec;
use core::mem::{replace, take};
use fixedbitset::FixedBitSet;

const WORD: usize = usize::BITS as usize;

/// Up to this many edges, a branch that is usually predicted is quicker than waiting for the bits.
const FEW_EDGES: usize = 8;

#[derive(Clone)]
pub struct Visited<S, M> {
    set: VisitedSet<S>,
    /// The words of the bits that have been set.
    touched: Touched,
    /// The tree, once the search is flat.
    nodes: Vec<Node<S, M, ()>>,
    /// The tree until then, if it is kept.
    links: Vec<Link<M, ()>>,
    keeps_tree: bool,
    /// Whether to make room for a large tree as soon as the search is flat.
    reserves_tree: bool,
    /// The buffer for the moves from a batch.
    pub edges: Vec<Edge<M, S>>,
}

impl<S, M> Default for Visited<S, M> {
    fn default() -> Self {
        Self {
            set: VisitedSet {
                numbering: Numbering::default(),
                bits: FixedBitSet::new(),
            },
            touched: Touched::default(),
            nodes: Vec::new(),
            links: Vec::new(),
            keeps_tree: false,
            reserves_tree: false,
            edges: Vec::new(),
        }
    }
}

impl<S: State, M> Tree for Visited<S, M> {
    type State = S;
    type Move = M;
    type Cost = ();

    #[inline]
    fn state(&self, node: usize) -> &S {
        // One of the two lists is empty, but for states that are out of bounds.
        self.nodes
            .get(node)
            .map_or_else(|| &self.set.numbering.interner[node], |node| &node.state)
    }

    #[inline]
    fn link(&mut self, node: usize) -> &mut Link<M, ()> {
        self.nodes
            .get_mut(node)
            .map_or_else(|| &mut self.links[node], |node| &mut node.link)
    }
}

/// Every method must be given the bounds of the last [`reset`](Self::reset).
impl<S: State, M> Visited<S, M> {
    #[inline]
    pub fn reset(&mut self, bounds: &S::Bounds, keeps_tree: bool, lifespan: Lifespan) {
        let VisitedSet { numbering, bits } = &mut self.set;
        if numbering.is_flat {
            self.touched
                .wipe(&mut bits.as_mut_slice()[..numbering.flat_len.div_ceil(WORD)]);
        }
        self.touched.reset(lifespan == Lifespan::Reused);
        self.nodes.clear();
        self.links.clear();
        self.edges.clear();
        self.keeps_tree = keeps_tree;
        self.reserves_tree = keeps_tree && lifespan != Lifespan::Paused;
        numbering.reset(bounds, 1, lifespan);
        if numbering.is_flat {
            self.allocate();
        }
    }

    fn allocate(&mut self) {
        let flat_len = self.set.numbering.flat_len;
        if self.set.bits.len() < flat_len {
            // The old bits go first, so the two are never held together.
            self.set.bits = FixedBitSet::new();
            self.set.bits = FixedBitSet::with_capacity(flat_len);
        }
        if self.reserves_tree {
            reserve_nodes(&mut self.nodes, flat_len);
        }
    }

    /// How many nodes there are.
    #[inline]
    pub fn len(&self) -> usize {
        if self.set.numbering.is_flat {
            self.nodes.len()
        } else {
            self.set.numbering.interner.len()
        }
    }

    /// The first node from `first` on whose state `is_wanted`.
    #[inline]
    pub fn find(&self, first: usize, is_wanted: impl Fn(&S) -> bool) -> Option<usize> {
        let offset = if self.set.numbering.is_flat {
            self.nodes[first..]
                .iter()
                .position(|node| is_wanted(&node.state))
        } else {
            self.set.numbering.interner[first..]
                .iter()
                .position(is_wanted)
        };
        Some(first + offset?)
    }

    #[inline]
    pub fn set(&self) -> &VisitedSet<S> {
        &self.set
    }

    pub fn count_out_of_bounds(&mut self, bounds: &S::Bounds) {
        self.set.numbering.count_out_of_bounds(bounds);
    }

    pub fn out_of_bounds(&self) -> u64 {
        self.set.numbering.out_of_bounds()
    }

    pub fn interned(&self) -> u64 {
        self.set.numbering.interner.len() as u64
    }

    /// Adds `start`, if it is new.
    #[inline]
    pub fn add_start(&mut self, bounds: &S::Bounds, start: S) {
        self.set.numbering.audit(bounds, core::iter::once(&start));
        let first = self.nodes.len();
        let is_listed = self.touched.suspend();
        let is_new = self.set.insert_slowly(bounds, start.clone());
        let link = Link {
            step: None,
            cost: (),
        };
        if self.set.numbering.is_flat {
            push_if(&mut self.nodes, is_new, Node { state: start, link });
        } else if self.keeps_tree {
            push_if(&mut self.links, is_new, link);
        }
        if is_listed {
            self.note_touched(bounds, first);
        }
    }

    /// Adds the new states that `edges` lead to, and empties `edges`. As a call, this would take a tenth more of
    /// "lane two states wide".
    #[inline(always)]
    pub fn add_all(&mut self, bounds: &S::Bounds, edges: &mut Vec<Edge<M, S>>) {
        self.set
            .numbering
            .audit(bounds, edges.iter().map(|edge| &edge.to));
        if !self.set.numbering.is_flat(bounds) {
            *edges = self.add_interned(bounds, take(edges));
            return;
        }
        let first = self.nodes.len();
        let is_listed = self.touched.suspend();
        let done = if edges.len() > FEW_EDGES {
            self.sift(bounds, edges)
        } else {
            0
        };
        for edge in &mut edges[done..] {
            if self.set.insert(bounds, &edge.to) {
                push_if(&mut self.nodes, true, node_from(edge));
            }
        }
        edges.clear();
        if is_listed {
            self.note_touched(bounds, first);
        }
    }

    /// Writes each edge to the tree, and keeps it if its bit is new, with no branch on that. It stops at an edge
    /// that has no bit, and returns how many came before. The loop calls nothing, so all that it needs stays in
    /// registers.
    #[inline(never)]
    fn sift(&mut self, bounds: &S::Bounds, edges: &mut [Edge<M, S>]) -> usize {
        narrow(self.nodes.len() + edges.len());
        let mut nodes = take(&mut self.nodes);
        let words = self.set.bits.as_mut_slice();
        let mut done = 0;
        while let Some(edge) = edges.get_mut(done)
            && nodes.len() != nodes.capacity()
            && let Some(index) = edge.to.flat_index(bounds)
            && Some(index) < S::flat_len(bounds)
            && let Some(word) = words.get_mut(index / WORD)
        {
            let bit = 1 << (index % WORD);
            let is_new = replace(word, *word | bit) & bit == 0;
            if const { is_plain::<S>() } || is_new {
                push_if(&mut nodes, is_new, node_from(edge));
            }
            done += 1;
        }
        self.nodes = nodes;
        done
    }

    /// It takes the buffer by value, and gives it back, so that the caller's can stay in registers.
    #[inline(never)]
    fn add_interned(&mut self, bounds: &S::Bounds, mut edges: Vec<Edge<M, S>>) -> Vec<Edge<M, S>> {
        let done = self.add_boxed(&mut edges);
        let interner = &mut self.set.numbering.interner;
        let keeps_tree = self.keeps_tree;
        let mut link = |is_new: bool, step: Option<Step<M>>| {
            if keeps_tree {
                push_if(&mut self.links, is_new, Link { step, cost: () });
            }
        };
        interner.prefetch(edges.iter().map(|edge| &edge.to));
        // A plain state is read where it lies. A copy on the stack would stall, if it were read in other pieces.
        if const { is_plain::<S>() } {
            for (edge_index, edge) in edges.iter_mut().enumerate().skip(done) {
                let is_new = interner.len() == interner.claim(&edge.to, edge_index);
                interner.push_if(is_new, edge.to.clone());
                link(is_new, edge.step.take());
            }
            edges.clear();
        } else {
            for (edge_index, edge) in edges.drain(..).enumerate() {
                let is_new = interner.len() == interner.claim(&edge.to, edge_index);
                interner.push_if(is_new, edge.to);
                link(is_new, edge.step);
            }
        }
        if S::flat_len(bounds).is_some()
            && let Some(states) = self.set.numbering.turn_flat()
        {
            self.turn_flat(bounds, states);
        }
        edges
    }

    /// Adds the first few of `edges` if the interner has a bounding box, and returns how many.
    #[inline]
    fn add_boxed(&mut self, edges: &mut [Edge<M, S>]) -> usize {
        let Some(mut interner) = self.set.numbering.interner.boxed() else {
            return 0;
        };
        let mut links = take(&mut self.links);
        let keeps_tree = self.keeps_tree;
        let mut done = 0;
        while let Some(edge) = edges.get_mut(done)
            && (!keeps_tree || links.len() != links.capacity())
            && let Some((_, is_new)) = interner.add(&edge.to)
        {
            if keeps_tree {
                push_if(
                    &mut links,
                    is_new,
                    Link {
                        step: edge.step.take(),
                        cost: (),
                    },
                );
            }
            done += 1;
        }
        self.links = links;
        done
    }

    #[cold]
    fn turn_flat(&mut self, bounds: &S::Bounds, states: Vec<S>) {
        let is_listed = self.touched.suspend();
        self.allocate();
        let mut links = take(&mut self.links).into_iter();
        for state in states {
            self.set.insert(bounds, &state);
            self.nodes.push(Node {
                state,
                link: links.next().unwrap_or(Link {
                    step: None,
                    cost: (),
                }),
            });
        }
        if is_listed {
            self.note_touched(bounds, 0);
        }
    }

    /// Notes the words that hold the bits of the nodes from `first` on.
    #[inline(never)]
    fn note_touched(&mut self, bounds: &S::Bounds, first: usize) {
        let words = self.nodes[first..]
            .iter()
            .map(|node| (node.state.flat_index(bounds).unwrap_or(0) / WORD) as u32);
        self.touched.add_all(words);
        self.touched.resume(self.set.numbering.flat_len / WORD);
    }

    /// Forgets the first `count` nodes, if the search is flat and keeps no tree, and says whether it did.
    pub fn forget(&mut self, count: usize) -> bool {
        let forgets = self.set.numbering.is_flat && !self.keeps_tree;
        if forgets {
            self.nodes.drain(..count);
        }
        forgets
    }

    /// The states, and the parent of each.
    pub fn take(&mut self) -> (Interner<S>, Vec<u32>) {
        if !self.set.numbering.is_flat {
            return (
                take(&mut self.set.numbering.interner),
                self.links.iter().map(Link::parent).collect(),
            );
        }
        let parents = self.nodes.iter().map(|node| node.link.parent()).collect();
        (
            Interner::unindexed(self.nodes.drain(..).map(|node| node.state).collect()),
            parents,
        )
    }
}

#[inline]
fn node_from<S: Clone, M>(edge: &mut Edge<M, S>) -> Node<S, M, ()> {
    Node {
        state: edge.to.clone(),
        link: Link {
            step: edge.step.take(),
            cost: (),
        },
    }
}
