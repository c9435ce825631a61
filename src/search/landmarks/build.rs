//! Picks landmarks, farthest first, and measures the distances from and to them.
//!
//! No path joins two regions, so one search serves a landmark in each, and a small region takes none from a large one.

use super::Landmarks;
use super::graph::Graph;
use super::rows::{Rows, after_move, rounded_down};
use crate::engine::{Expand, Metric, Stats, Stopped, Weights};
use crate::problem::{Seal, Sum, SumOf, Weighted};
use crate::search::engines::Dijkstra;
use crate::search::from_fn::from_fn;
use crate::search::limits::{Limits, tick};
use crate::search::{Search, Workspace};
use crate::state::State;
use crate::store::{checked_index, narrow};
use alloc::collections::VecDeque;
use alloc::sync::Arc;
use alloc::vec::Vec;
use bytemuck::try_zeroed_vec;
use core::cell::Cell;
use core::marker::PhantomData;

impl<P: Weighted, L: Limits> Search<'_, P, Dijkstra, L> {
    /// [`Landmarks::new`], within limits. `max_states` bounds the states that the starts reach, and `timeout` the whole
    /// work. A watcher sees one search after another. Goals and `max_cost` are ignored.
    ///
    /// # Errors
    ///
    /// At a limit, or for the causes of [`Landmarks::new`].
    pub fn landmarks(self, count: usize) -> Result<Landmarks<P::State, SumOf<P>>, Stopped> {
        let bounds = self.problem.bounds();
        let mut limits = self.limits.into_limited();
        let len = P::State::flat_len(&bounds).ok_or(Stopped::OutOfBounds)?;
        let mut regions = try_zeroed_vec(len).map_err(|()| Stopped::OutOfMemory)?;
        let (forward, indices) = explore(&self.problem, &mut regions, &mut limits)?;
        let backward = Some(forward.reversed()).filter(|backward| *backward != forward);

        let count = count.min(indices.len());
        let mut rows = Rows::new(bounds, regions, count, backward.is_none())?;
        rows.open_cells = self.problem.open_cells(Seal);

        let members = weak_regions(&forward, backward.as_ref());
        for (nodes, region) in members.iter().zip(1..) {
            for &node in nodes.iter() {
                rows.regions[indices[node as usize]] = region;
            }
        }
        let mut workspace = Workspace::new();
        let mut sources = Vec::from_iter(members.iter().map(|nodes| nodes[0]));
        let (mut nearest, mut limits) = measure(&forward, &sources, &mut workspace, limits)?;
        let mut found;
        for landmark in 0..count {
            // A node that no landmark is joined to is likely a dead end, and a poor landmark.
            let remoteness = |node: &&u32| {
                Some(nearest[**node as usize])
                    .filter(|far| far.is_finite())
                    .map(f32::to_bits)
            };
            sources = members
                .iter()
                .filter_map(|nodes| nodes.iter().max_by_key(remoteness))
                .copied()
                .collect();
            if landmark == 0 {
                nearest.fill(f32::INFINITY);
            }
            for (graph, lane) in [&forward]
                .into_iter()
                .chain(&backward)
                .zip([landmark, count + landmark])
            {
                (found, limits) = measure(graph, &sources, &mut workspace, limits)?;
                for ((&distance, &index), nearest) in found.iter().zip(&indices).zip(&mut nearest) {
                    rows.row_mut(index)[lane] = distance;
                    *nearest = nearest.min(distance);
                }
            }
        }
        Ok(Landmarks(Arc::new(rows), PhantomData))
    }
}

/// The graph of all that the starts reach, and the flat index of each node. It leaves in `nodes`, by flat index, one more
/// than each node.
fn explore<P: Weighted>(
    problem: &P,
    nodes: &mut [u32],
    limits: &mut impl Limits<Error = Stopped>,
) -> Result<(Graph, Vec<usize>), Stopped> {
    let bounds = problem.bounds();
    let mut indices = Vec::new();
    let mut queue = VecDeque::new();
    let mut node_of = |state: P::State, queue: &mut VecDeque<P::State>| {
        let index = checked_index(&state, &bounds, nodes.len()).ok_or(Stopped::OutOfBounds)?;
        if nodes[index] == 0 {
            indices.push(index);
            queue.push_back(state);
            nodes[index] = narrow(indices.len());
        }
        Ok::<_, Stopped>(nodes[index] - 1)
    };
    problem
        .starts()
        .into_iter()
        .try_for_each(|start| node_of(start, &mut queue).map(drop))?;
    let mut graph = Graph::new();
    let mut edges = Vec::new();
    let mut arcs = Vec::new();
    let mut fuel = 0;
    while let Some(state) = queue.pop_front() {
        tick(
            limits,
            &Stats {
                reached: (graph.len() + 1 + queue.len()) as u64,
                ..Stats::default()
            },
            &mut fuel,
        )?;
        for edge in problem.moves_from(&state, &mut edges).drain(..) {
            if let Some(cost) = Weights::cost(problem, &state, &edge) {
                arcs.push((node_of(edge.to, &mut queue)?, rounded_down(cost.leading())));
            }
        }
        graph.push(&mut arcs);
    }
    Ok((graph, indices))
}

/// The nodes of each part of the graph that no arc joins to another, either way.
#[inline]
fn weak_regions(forward: &Graph, backward: Option<&Graph>) -> Vec<Vec<u32>> {
    let nodes = 0..forward.len() as u32;
    let both_ways = from_fn(nodes.clone(), |&node, out| {
        for graph in [forward].into_iter().chain(backward) {
            for &(head, _) in graph.arcs(node).iter() {
                out.push((), head);
            }
        }
    });
    Search::bfs(both_ways.within(nodes)).regions().collect()
}

/// The distance of each node from the nearest source.
fn measure<L: Limits<Error = Stopped>>(
    graph: &Graph,
    sources: &[u32],
    workspace: &mut Workspace,
    limits: L,
) -> Result<(Vec<f32>, L), Stopped> {
    let distances = alloc::vec![Cell::new(f32::INFINITY); graph.len()];
    for &source in sources {
        distances[source as usize].set(0.0);
    }
    // The search adds up the bits of the distances, which order as the distances do.
    let arcs = from_fn(sources.iter().copied(), |&node, out| {
        let distance = distances[node as usize].get();
        for &(head, cost) in graph.arcs(node) {
            let offer = after_move(distance, cost).to_bits();
            let known = distances[head as usize].get().to_bits();
            distances[head as usize].set(f32::from_bits(offer.min(known)));
            out.push_if(offer < known, offer - distance.to_bits(), head);
        }
    });
    let search = Search::dijkstra(arcs.within(0..graph.len() as u32).weighted()).limit(|_| limits);
    let mut driver = search.reuse(workspace).begin(|plan| plan);
    driver.drive(&mut ())?;
    Ok((distances.iter().map(Cell::get).collect(), driver.limits))
}
