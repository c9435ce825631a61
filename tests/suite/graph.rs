//! Random multigraphs, and naive answers for them.

use flatsearch::{Path, Problem, Reversible, Successors, Weighted, ZeroOne, from_fn};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeSet;
use std::ops::Range;

pub const NODES: u32 = 10;

/// A move is an edge's place in the list.
#[derive(Clone, Debug)]
pub struct Graph {
    pub edges: Vec<(u32, u32, u64)>,
    pub starts: Vec<u32>,
    pub goals: Vec<u32>,
    pub bounds: Range<u32>,
}

/// Graphs with loops, parallel edges, any number of starts and goals, and bounds that are often too small
/// or too large to allocate.
pub fn graphs(costs: impl Strategy<Value = u64>) -> impl Strategy<Value = Graph> {
    let ends = || vec(0..NODES, 0..4);
    (
        vec((0..NODES, 0..NODES, costs), 0..28),
        ends(),
        ends(),
        0..4u32,
        prop_oneof![4 => 0..2 * NODES, 1 => Just(u32::MAX)],
    )
        .prop_map(|(edges, starts, goals, low, high)| Graph {
            edges,
            starts,
            goals,
            bounds: low..high,
        })
}

/// Costs of every magnitude, up to those whose sums overflow.
pub fn any_cost() -> impl Strategy<Value = u64> {
    prop_oneof![
        0..4u64,
        0..200u64,
        (any::<u64>(), 0..64u32).prop_map(|(bits, shift)| bits >> shift)
    ]
}

impl Graph {
    pub fn new(edges: &[(u32, u32, u64)], start: u32, goal: u32) -> Self {
        Self {
            edges: edges.to_vec(),
            starts: vec![start],
            goals: vec![goal],
            bounds: 0..NODES,
        }
    }

    /// The cost of each node that costs at most `max_cost`, by relaxing every edge until nothing changes.
    pub fn costs(&self, max_cost: u64) -> Vec<Option<u64>> {
        let mut costs: Vec<_> = (0..NODES)
            .map(|node| self.starts.contains(&node).then_some(0u64))
            .collect();
        while let Some((to, cost)) = self.edges.iter().find_map(|&(from, to, step)| {
            let cost = costs[from as usize]?.checked_add(step)?;
            (cost <= max_cost && costs[to as usize].is_none_or(|known| cost < known))
                .then_some((to, cost))
        }) {
            costs[to as usize] = Some(cost);
        }
        costs
    }

    pub fn best(&self, max_cost: u64) -> Option<u64> {
        let costs = self.costs(max_cost);
        self.goals
            .iter()
            .filter_map(|&goal| costs[goal as usize])
            .min()
    }

    /// Every cheapest path that repeats no node, by trying them all.
    pub fn cheapest_paths(&self) -> BTreeSet<Vec<u32>> {
        let Some(best) = self.best(u64::MAX) else {
            return BTreeSet::new();
        };
        let mut found = BTreeSet::new();
        let mut partial: Vec<_> = self.starts.iter().map(|&start| (vec![start], 0)).collect();
        while let Some((path, cost)) = partial.pop() {
            let end = path[path.len() - 1];
            for &(from, to, step) in &self.edges {
                if from == end && step <= best - cost && !path.contains(&to) {
                    partial.push(([&path[..], &[to]].concat(), cost + step));
                }
            }
            if cost == best && self.goals.contains(&end) {
                found.insert(path);
            }
        }
        found
    }

    /// Replays `path`, which must be a cheapest one.
    #[track_caller]
    pub fn check(&self, path: Option<Path<u32, usize>>, max_cost: u64) {
        assert_eq!(path.as_ref().map(Path::cost), self.best(max_cost));
        for path in path.iter() {
            self.replay(path);
        }
    }

    #[track_caller]
    pub fn replay(&self, path: &Path<u32, usize>) {
        assert!(self.starts.contains(&path.states()[0]) && self.goals.contains(path.goal()));
        let mut replayed = vec![path.states()[0]];
        let mut cost = 0;
        for &edge in path.moves() {
            let (from, to, step) = self.edges[edge];
            assert_eq!(Some(&from), replayed.last());
            replayed.push(to);
            cost += step;
        }
        assert_eq!((&replayed[..], cost), (path.states(), path.cost()));
    }

    /// The same graph through closures, for costs of zero and one.
    pub fn zero_one(&self) -> impl Weighted<State = u32, Move = usize, Cost = ZeroOne> {
        from_fn(self.starts.clone(), |node, out| self.successors(node, out))
            .within(self.bounds())
            .goal(|node| self.is_goal(node))
            .with_cost(|from, edge, to| ZeroOne::from(self.cost(from, edge, to) == 1))
    }

    /// The same graph, with states that own memory.
    pub fn boxed<C: flatsearch::Cost>(
        &self,
        cost: fn(u64) -> C,
    ) -> impl Weighted<State = Box<u32>, Move = usize, Cost = C> {
        from_fn(
            self.starts.iter().map(|&node| Box::new(node)),
            |node, out| {
                for (edge, &(from, to, _)) in self.edges.iter().enumerate() {
                    out.push_if(from == **node, edge, Box::new(to));
                }
            },
        )
        .goal(|node| self.is_goal(node))
        .with_cost(move |from, edge, to| cost(self.cost(from, edge, to)))
    }
}

impl Problem for Graph {
    type State = u32;
    type Move = usize;

    fn bounds(&self) -> Range<u32> {
        self.bounds.clone()
    }

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.starts.clone()
    }

    fn is_goal(&self, node: &u32) -> bool {
        assert!(*node < NODES, "is_goal was shown an illegal state");
        self.goals.contains(node)
    }

    fn successors(&self, node: &u32, out: &mut impl Successors<usize, u32>) {
        out.push_if(false, usize::MAX, NODES);
        out.push_some(usize::MAX, None);
        for (edge, &(from, to, _)) in self.edges.iter().enumerate() {
            match edge % 3 {
                0 if from == *node => out.push(edge, to),
                1 => out.push_some(edge, (from == *node).then_some(to)),
                _ => out.push_if(from == *node, edge, to),
            }
        }
    }
}

impl Weighted for Graph {
    type Cost = u64;

    fn cost(&self, &from: &u32, &edge: &usize, &to: &u32) -> u64 {
        let (tail, head, cost) = self.edges[edge];
        assert_eq!((tail, head), (from, to), "cost was shown an illegal move");
        cost
    }
}

impl Reversible for Graph {
    fn goals(&self) -> impl IntoIterator<Item = u32> {
        self.goals.clone()
    }

    fn predecessors(&self, node: &u32, out: &mut impl Successors<(), u32>) {
        for &(from, to, _) in &self.edges {
            out.push_if(to == *node, (), from);
        }
    }
}
