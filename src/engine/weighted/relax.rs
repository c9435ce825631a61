//! Price, Number and Sift: from the edges of a batch to the nodes that are the cheapest ways yet to their states.

use super::frontier::{BATCH, Batch, Frontier};
use super::memory::{Memory, Work};
use crate::engine::expand::{Edges, Metric, Weights};
use crate::engine::run::{Keep, Plan};
use crate::problem::{Cost, Edge, Sum, Weighted, push_if};
use crate::state::State;
use crate::store::{NO_PARENT, Node, OVERFLOWED};

/// What stays the same throughout a search.
pub struct Rules<S: State, C> {
    pub bounds: S::Bounds,
    pub plan: Plan<C>,
    pub rounding: C,
}

impl<S: State, C: Sum> Rules<S, C> {
    /// No part of a cost up to this needs any special care.
    #[inline]
    fn usual(&self) -> C {
        self.plan.max_cost.map_or(C::MAX_MARKED, |most| most.min_max(C::MAX_MARKED).0)
    }

    /// Gives the parent for the edges from a place in the batch.
    #[inline]
    fn parents<'a>(&self, batch: &'a Batch<C>) -> impl Fn(u32) -> u32 + Copy + use<'a, S, C> {
        let none = if self.plan.keep >= Keep::Path { 0 } else { NO_PARENT };
        move |from| batch.nodes[from as usize % BATCH] | none
    }

    /// The node for an edge that costs `step`, unless it is no move or leads past `max_cost`.
    fn node(&self, batch: &Batch<C>, from: u32, step: C) -> Option<Node<C>> {
        let (cost, fits) = batch.costs[from as usize % BATCH].plus(step);
        let parent = if fits { self.parents(batch)(from) } else { OVERFLOWED };
        (step.fits_in(C::MAX) && self.plan.allows(cost, self.rounding)).then_some(Node {
            cost,
            parent,
            number: 0,
        })
    }
}

/// What `edge` costs. `places` are those of the batch among `states`.
#[inline]
fn price<P: Weighted>(
    problem: &P,
    states: &[P::State],
    places: &[u32; BATCH],
    edge: &Edge<P::Move, P::State>,
) -> <P::Cost as Cost>::Sum {
    // The state is always there. With no panic to check for, a cost that ignores it does not fetch it.
    Weights::price(problem, states.get(places[edge.from as usize % BATCH] as usize).unwrap_or(&edge.to), edge)
}

impl<S: State, C: Sum, F: Frontier<C>> Memory<S, C, F> {
    /// Adds to the tree the nodes that `edges` give, and empties it.
    #[inline]
    pub fn relax<P>(&mut self, problem: &P, rules: &Rules<S, C>, edges: &mut Edges<P>)
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
    {
        self.numbering.audit(&rules.bounds, edges.iter().map(|edge| &edge.to));
        if self.work.ways.len() < edges.len() {
            self.work.make_room(edges.len());
        }
        if !self.numbering.is_flat() && !rules.plan.has_hints {
            return self.relax_interned(problem, rules, edges);
        }
        let mut done = self.relax_flat(problem, rules, edges);
        while let Some(edge) = edges.get(done) {
            let (states, batch) = (self.numbering.states(), &self.work.batch);
            if let Some(node) = rules.node(
                batch,
                edge.from,
                price(problem, states, batch.all_places(self.numbering.is_flat()), edge),
            ) {
                self.relax_one(&rules.bounds, &edge.to, node);
            }
            done += 1 + self.relax_flat(problem, rules, &edges[done + 1..]);
        }
        edges.clear();
    }

    /// Adds `node` to the tree if it is the cheapest way yet to `state`, however unusual either is.
    #[inline(never)]
    pub fn relax_one(&mut self, bounds: &S::Bounds, state: &S, node: Node<C>) {
        let number = self.numbering.number(bounds, state);
        if self.work.sift_one(Node { number, ..node }, self.numbering.len()) {
            self.numbering.keep_one(number, state.clone());
        }
    }

    /// All three stages in one loop, which saves a third of the time. It stops at an edge that is a stray or has an
    /// unusual cost, and returns how many came before.
    #[inline(never)]
    fn relax_flat<P>(&mut self, problem: &P, rules: &Rules<S, C>, edges: &[Edge<P::Move, S>]) -> usize
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
    {
        if !self.numbering.is_flat() {
            return 0;
        }
        let (Work { tree, frontier, batch, ways, reached, .. }, states) =
            (&mut *self.work, self.numbering.states());
        let (marks, context) = frontier.marks(self.numbering.len());
        let (ways, usual, (mut done, mut kept, mut new)) = (&mut ways[..], rules.usual(), (0, 0, 0));
        while let Some(edge) = edges.get(done)
            // By way of its mark, the compiler sees that a narrow sum cannot overflow.
            && let so_far = C::from_mark(batch.costs[edge.from as usize % BATCH].mark())
            && let cost = so_far.plus(price(problem, states, &batch.nodes, edge)).0
            && cost.fits_in(usual)
            && let Some(index) = edge.to.flat_index(&rules.bounds)
            && let Some(mark) = marks.get_mut(index)
        {
            new += u64::from(*mark == F::Mark::default());
            let is_kept = F::offer(mark, cost, context);
            ways[kept] = Node { cost, parent: done as u32, number: index as u32 };
            (kept, done) = (kept + usize::from(is_kept), done + 1);
        }
        *reached += new;
        let parent = rules.parents(batch);
        self.numbering.keep(ways[..kept].iter_mut().map(move |way| {
            let edge = &edges[way.parent as usize];
            way.parent = parent(edge.from);
            edge.to.clone()
        }));
        tree.extend_from_slice(&ways[..kept]);
        done
    }

    #[inline(never)]
    fn relax_interned<P>(&mut self, problem: &P, rules: &Rules<S, C>, edges: &mut Edges<P>)
    where
        P: Weighted<State = S, Cost: Cost<Sum = C>>,
    {
        let (Work { batch, ways, .. }, states) = (&mut *self.work, self.numbering.states());
        let (usual, parent) = (rules.usual(), rules.parents(batch));
        let are_usual = ways.iter_mut().zip(&*edges).all(|(way, edge)| {
            way.cost =
                batch.costs[edge.from as usize % BATCH].plus(price(problem, states, &batch.numbers, edge)).0;
            way.parent = parent(edge.from);
            way.cost.fits_in(usual)
        });
        if !are_usual {
            // Before they are interned, or states that are never reached could fill the memory.
            let mut kept = 0;
            edges.retain(|edge| {
                let node = rules.node(batch, edge.from, price(problem, states, &batch.numbers, edge));
                node.map(|node| (ways[kept], kept) = (node, kept + 1)).is_some()
            });
        }
        self.numbering.intern(edges, &mut self.work.numbers);
        self.work.sift(self.numbering.len(), are_usual);
    }
}

impl<C: Sum, F: Frontier<C>> Work<C, F> {
    #[cold]
    fn make_room(&mut self, edges: usize) {
        self.ways.resize(edges.next_multiple_of(32), Node::default());
    }

    /// Adds to the tree those of the ways that are the cheapest yet to their numbers, which are below `len`.
    #[inline(never)]
    fn sift(&mut self, len: usize, are_usual: bool) {
        let (marks, context) = self.frontier.marks(len);
        if marks.is_empty() || !are_usual {
            for place in 0..self.numbers.len() {
                self.sift_one(Node { number: self.numbers[place], ..self.ways[place] }, len);
            }
            return;
        }
        let (ways, mut kept, mut new) = (&mut self.ways[..self.numbers.len()], 0, 0);
        for (place, &number) in self.numbers.iter().enumerate() {
            let (Node { cost, parent, .. }, mark) = (ways[place], &mut marks[number as usize]);
            new += u64::from(*mark == F::Mark::default());
            let is_kept = F::offer(mark, cost, context);
            ways[kept] = Node { cost, parent, number };
            kept += usize::from(is_kept);
        }
        self.reached += new;
        self.tree.extend_from_slice(&ways[..kept]);
    }

    /// The same for one way, of any cost. It says whether it was added.
    #[inline(never)]
    fn sift_one(&mut self, way: Node<C>, len: usize) -> bool {
        let (marks, context) = self.frontier.marks(len);
        let (is_new, is_kept) = match marks.get_mut(way.number as usize) {
            Some(mark) if way.cost.fits_in(C::MAX_MARKED) => {
                (*mark == F::Mark::default(), F::offer(mark, way.cost, context))
            }
            _ => self.frontier.offer_wide(way),
        };
        self.reached += u64::from(is_new);
        push_if(&mut self.tree, is_kept, way);
        is_kept
    }
}
