//! Sifting a batch of edges: each is offered to the mark of its state, and those that better it are kept.
//!
//! Which edges are kept is hard to predict. So a first pass lists them with no branch, and a second hands them on.

use super::nodes::{Nodes, Way};
use super::{Marks, narrow};
use crate::problem::{Edge, Step, is_plain};
use crate::state::State;
use alloc::vec::Vec;

/// The list of kept edges is never shorter than this, so that a small search lengthens it only once.
const FEWEST_KEPT: usize = 64;

/// What an engine does with each edge in [`Marks::sift`]. `K` is its mark.
pub trait Sieve<S, M, K> {
    type Cost;

    /// Up to this many edges, a branch for each is quicker than a second pass.
    const FEW_EDGES: usize = 0;

    /// A cost that only fills room.
    fn any_cost(&self) -> Self::Cost;

    /// What the way by `edge` costs, or `None` if it is not to be taken. The edge leads from the state `from`.
    fn cost(&mut self, from: &S, edge: &Edge<M, S>) -> Option<Self::Cost>;

    /// The [`cost`](Self::cost), but `None` for a way that needs any care, so that this and the offer need call nothing.
    #[inline]
    fn usual_cost(&mut self, from: &S, edge: &Edge<M, S>) -> Option<Self::Cost> {
        self.cost(from, edge)
    }

    /// Betters `mark` if `cost` can, and says whether it did.
    fn offer(&mut self, mark: &mut K, cost: Self::Cost) -> bool;
}

/// An edge that has bettered the mark of its state.
#[derive(Clone, Copy)]
struct Kept<T> {
    /// The edge's index in the buffer.
    edge: u32,
    number: u32,
    cost: T,
}

/// The moves from a batch, and the list of those that are kept.
#[derive(Clone)]
pub struct Buffers<S, M, T> {
    pub edges: Vec<Edge<M, S>>,
    kept: Vec<Kept<T>>,
    /// The steps of the kept edges, where their states have been moved out of `edges`.
    steps: Vec<Option<Step<M>>>,
}

impl<S, M, T> Default for Buffers<S, M, T> {
    fn default() -> Self {
        Self {
            edges: Vec::new(),
            kept: Vec::new(),
            steps: Vec::new(),
        }
    }
}

impl<S, M, T: Copy> Buffers<S, M, T> {
    /// `cost` only fills the room.
    #[cold]
    fn make_room(&mut self, cost: T) {
        let len = (narrow(self.edges.len()) as usize).next_multiple_of(FEWEST_KEPT);
        self.kept.resize(
            len,
            Kept {
                edge: 0,
                number: 0,
                cost,
            },
        );
    }
}

impl<S: State, M, K: Copy + Default + PartialEq, N> Marks<S, M, K, N> {
    /// Offers each edge to the mark of its state, and gives `keep` a way for each that betters the mark, with the
    /// nodes and the interned states. It empties the buffer, and returns how many were kept.
    ///
    /// As a call, this would slow a batch of one, as in a corridor.
    #[inline(always)]
    pub fn sift<F: Sieve<S, M, K, Cost: Copy>>(
        &mut self,
        bounds: &S::Bounds,
        buffers: &mut Buffers<S, M, F::Cost>,
        mut sieve: F,
        mut keep: impl FnMut(&mut Nodes<S, M, N>, &[S], Way<S, M, F::Cost>),
    ) -> usize {
        self.numbering
            .audit(bounds, buffers.edges.iter().map(|edge| &edge.to));
        let is_listed = self.touched.suspend();
        let is_flat = self.numbering.is_flat(bounds);
        let mut done = 0;
        let mut count = 0;
        if is_flat && buffers.edges.len() <= F::FEW_EDGES {
            let marks = &mut self.marks[..S::flat_len(bounds).unwrap_or(0)];
            let mut rest = &mut buffers.edges[..];
            while let [edge, ..] = rest {
                let Some((cost, number, mark)) =
                    usual(bounds, &self.nodes, marks, edge, &mut sieve)
                else {
                    break;
                };
                // Read again after the offer, these would stall on the writes that have just made them.
                let step = edge.step.take();
                let state = Some(edge.to.clone());
                let is_new = *mark == K::default();
                if sieve.offer(mark, cost) {
                    count += 1;
                    self.reached += u64::from(is_new);
                    self.touched.add_if(is_listed, number);
                    keep(
                        &mut self.nodes,
                        &[],
                        Way {
                            cost,
                            step,
                            number,
                            state,
                        },
                    );
                }
                rest = &mut rest[1..];
            }
            let left = rest.len();
            done = buffers.edges.len() - left;
        }
        if done < buffers.edges.len() {
            if buffers.kept.len() < buffers.edges.len() {
                buffers.make_room(sieve.any_cost());
            }
            let mut listed = 0;
            if is_flat {
                (done, listed) = self.list_usual(bounds, buffers, &mut sieve, done);
            } else if self.numbering.interner.has_box() {
                (done, listed, sieve) = self.list_boxed(buffers, sieve);
            }
            let moves_states = const { !is_plain::<S>() } && !is_flat;
            if moves_states {
                listed = self.list_owning(buffers, sieve);
            } else if done < buffers.edges.len() {
                listed = self.list_carefully(bounds, buffers, sieve, done, listed);
            }
            let kept = &buffers.kept[..listed];
            let edges = &mut buffers.edges[..];
            if is_listed {
                self.touched.add_all(kept.iter().map(|kept| kept.number));
            }
            for &Kept { edge, number, cost } in kept {
                let way = if moves_states {
                    Way {
                        cost,
                        step: buffers.steps[edge as usize].take(),
                        number,
                        state: None,
                    }
                } else {
                    let Edge { to, step } = &mut edges[edge as usize];
                    Way {
                        cost,
                        step: step.take(),
                        number,
                        state: self.carried(to),
                    }
                };
                keep(&mut self.nodes, &self.numbering.interner, way);
            }
            count += listed;
        }
        buffers.edges.clear();
        if is_listed {
            self.touched.resume(self.numbering.len() / 2);
        }
        count
    }

    /// Lists the edges from `first` on that better their marks. It stops at anything unusual, so that it need call
    /// nothing. It returns where it stopped, and how many it listed.
    #[inline]
    fn list_usual<F: Sieve<S, M, K, Cost: Copy>>(
        &mut self,
        bounds: &S::Bounds,
        Buffers { edges, kept, .. }: &mut Buffers<S, M, F::Cost>,
        sieve: &mut F,
        first: usize,
    ) -> (usize, usize) {
        let marks = &mut self.marks[..S::flat_len(bounds).unwrap_or(0)];
        let kept = &mut kept[..edges.len()];
        let mut done = first;
        let mut count = 0;
        let mut reached = self.reached;
        while let Some(edge) = edges.get(done)
            && let Some((cost, number, mark)) = usual(bounds, &self.nodes, marks, edge, sieve)
        {
            reached += u64::from(*mark == K::default());
            let is_kept = sieve.offer(mark, cost);
            kept[count] = Kept {
                edge: done as u32,
                number,
                cost,
            };
            count += usize::from(is_kept);
            done += 1;
        }
        self.reached = reached;
        (done, count)
    }

    /// The same as [`list_usual`](Self::list_usual), for an interner that has a bounding box.
    #[inline(never)]
    fn list_boxed<F: Sieve<S, M, K, Cost: Copy>>(
        &mut self,
        Buffers { edges, kept, .. }: &mut Buffers<S, M, F::Cost>,
        mut sieve: F,
    ) -> (usize, usize, F) {
        let most = self.numbering.interner.len() + edges.len();
        if self.marks.len() < most {
            self.lengthen(most);
        }
        let Some(mut interner) = self.numbering.interner.boxed() else {
            return (0, 0, sieve);
        };
        let marks = &mut self.marks[..];
        let kept = &mut kept[..edges.len()];
        let mut done = 0;
        let mut count = 0;
        while let Some(edge) = edges.get(done)
            && let from = self
                .nodes
                .get_state(edge.from(), &interner.states)
                .unwrap_or(&edge.to)
            && let Some(cost) = sieve.usual_cost(from, edge)
            && let Some((number, _)) = interner.add(&edge.to)
        {
            let is_kept = sieve.offer(&mut marks[number], cost);
            kept[count] = Kept {
                edge: done as u32,
                number: number as u32,
                cost,
            };
            count += usize::from(is_kept);
            done += 1;
        }
        self.reached = interner.states.len() as u64;
        (done, count, sieve)
    }

    /// Goes on from the edge `first`, with `count` listed, whatever the costs and whether the states are flat or not.
    #[inline(never)]
    fn list_carefully<F: Sieve<S, M, K, Cost: Copy>>(
        &mut self,
        bounds: &S::Bounds,
        Buffers { edges, kept, .. }: &mut Buffers<S, M, F::Cost>,
        mut sieve: F,
        first: usize,
        mut count: usize,
    ) -> usize {
        let is_flat = self.numbering.is_flat(bounds);
        self.numbering
            .interner
            .prefetch(edges.iter().map(|edge| &edge.to));
        for (edge_index, edge) in edges.iter().enumerate().skip(first) {
            let from = self
                .nodes
                .get_state(edge.from(), &self.numbering.interner)
                .unwrap_or(&edge.to);
            let Some(cost) = sieve.cost(from, edge) else {
                continue;
            };
            let number = if is_flat {
                let index = self.numbering.flat_index(bounds, &edge.to);
                index.unwrap_or_else(|| self.numbering.number(bounds, edge.to.clone()) as usize)
            } else {
                let interner = &mut self.numbering.interner;
                let number = interner.claim(&edge.to, edge_index);
                interner.push_if(number == interner.len(), edge.to.clone());
                number
            };
            let is_kept = sieve.offer(self.reach(number), cost);
            kept[count] = Kept {
                edge: edge_index as u32,
                number: number as u32,
                cost,
            };
            count += usize::from(is_kept);
        }
        count
    }

    /// Lists the edges that better their marks, for states that are too costly to copy. They are moved into the interner, and the steps set aside.
    #[inline(never)]
    fn list_owning<F: Sieve<S, M, K, Cost: Copy>>(
        &mut self,
        Buffers { edges, kept, steps }: &mut Buffers<S, M, F::Cost>,
        mut sieve: F,
    ) -> usize {
        steps.clear();
        self.numbering
            .interner
            .prefetch(edges.iter().map(|edge| &edge.to));
        for (edge_index, edge) in edges.drain(..).enumerate() {
            let interner = &mut self.numbering.interner;
            let from = self
                .nodes
                .get_state(edge.from(), interner)
                .unwrap_or(&edge.to);
            let Some(cost) = sieve.cost(from, &edge) else {
                continue;
            };
            let number = interner.claim(&edge.to, edge_index);
            interner.push_if(number == interner.len(), edge.to);
            if sieve.offer(self.reach(number), cost) {
                kept[steps.len()] = Kept {
                    edge: steps.len() as u32,
                    number: number as u32,
                    cost,
                };
                steps.push(edge.step);
            }
        }
        steps.len()
    }
}

/// The cost of the way by `edge`, and the number and the mark of its state, if none of them needs any care.
#[inline]
fn usual<'a, S: State, M, K, N, F: Sieve<S, M, K>>(
    bounds: &S::Bounds,
    nodes: &Nodes<S, M, N>,
    marks: &'a mut [K],
    edge: &Edge<M, S>,
    sieve: &mut F,
) -> Option<(F::Cost, u32, &'a mut K)> {
    let from = nodes.get_state(edge.from(), &[]).unwrap_or(&edge.to);
    let cost = sieve.usual_cost(from, edge)?;
    let index = edge.to.flat_index(bounds)?;
    Some((cost, index as u32, marks.get_mut(index)?))
}
