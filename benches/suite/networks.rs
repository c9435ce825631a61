//! Stored graphs with costs that differ by direction, and trips across them.

use super::Answer;
use super::maps::Rng;
use flatsearch::{Reversible, Weighted, Workspace, from_fn};
use std::cell::RefCell;

/// The arcs of node `n`, each with its other end and its cost, are `arcs[firsts[n]..firsts[n + 1]]`.
struct Lists {
    firsts: Vec<u32>,
    arcs: Vec<(u32, u32)>,
}

impl Lists {
    fn new(nodes: u32, mut arcs: Vec<(u32, u32, u32)>) -> Self {
        arcs.sort_unstable();
        let firsts = (0..=nodes)
            .map(|node| arcs.partition_point(|arc| arc.0 < node) as u32)
            .collect();
        Self {
            firsts,
            arcs: arcs.into_iter().map(|(_, to, cost)| (to, cost)).collect(),
        }
    }

    fn of(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        self.arcs[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
            .iter()
            .copied()
    }
}

pub struct Network {
    forward: Lists,
    backward: Lists,
    /// The nodes lie in rows of `side`, and no step between them costs less than `least`.
    side: u32,
    least: u32,
    pub trips: Vec<(u32, u32)>,
    workspace: RefCell<Workspace>,
}

impl Network {
    fn new(
        nodes: u32,
        arcs: Vec<(u32, u32, u32)>,
        (side, least): (u32, u32),
        trips: usize,
    ) -> Self {
        let backward = Lists::new(
            nodes,
            arcs.iter()
                .map(|&(from, to, cost)| (to, from, cost))
                .collect(),
        );
        let mut rng = Rng::new(11);
        let trips = (0..trips)
            .map(|_| [(); 2].map(|()| rng.below(nodes as usize) as u32).into())
            .collect();
        Self {
            forward: Lists::new(nodes, arcs),
            backward,
            side,
            least,
            trips,
            workspace: RefCell::default(),
        }
    }

    /// The pairs of nodes that lie side by side in a square, with the row or the column that both are in.
    fn neighbours(side: u32) -> impl Iterator<Item = (u32, u32, u32)> {
        let pairs = move |at| {
            [
                (at % side + 1 < side, at, at + 1, at / side),
                (at / side + 1 < side, at, at + side, at % side),
            ]
        };
        (0..side * side)
            .flat_map(pairs)
            .filter(|pair| pair.0)
            .map(|(_, a, b, line)| (a, b, line))
    }

    /// Each cell costs from one to nine to enter.
    pub fn terrain(side: u32) -> Self {
        let mut rng = Rng::new(3);
        let tolls = Vec::from_iter((0..side * side).map(|_| 1 + rng.below(9) as u32));
        let arcs = Self::neighbours(side)
            .flat_map(|(a, b, _)| [(a, b, tolls[b as usize]), (b, a, tolls[a as usize])]);
        Self::new(side * side, arcs.collect(), (side, 1), 20)
    }

    /// Lanes, of which some are missing and some one-way, with a faster road every eighth line and a motorway every 64th.
    pub fn roads(side: u32) -> Self {
        let mut rng = Rng::new(5);
        let mut arcs = Vec::new();
        for (a, b, line) in Self::neighbours(side) {
            let (pace, kind) = if line % 8 > 0 {
                (4, rng.below(10))
            } else {
                (1 + u32::from(line % 64 > 0), 9)
            };
            let cost = pace * (50 + rng.below(50) as u32);
            arcs.extend(
                [
                    (kind >= 2, (a, b, cost)),
                    (kind >= 3 || kind == 1, (b, a, cost)),
                ]
                .iter()
                .filter(|arc| arc.0)
                .map(|arc| arc.1),
            );
        }
        Self::new(side * side, arcs, (side, 50), 20)
    }

    /// Five arcs from each node, to anywhere.
    pub fn random(nodes: u32) -> Self {
        let mut rng = Rng::new(9);
        let arcs = (0..5 * nodes).map(|arc| {
            (
                arc / 5,
                rng.below(nodes as usize) as u32,
                1 + rng.below(1000) as u32,
            )
        });
        Self::new(nodes, arcs.collect(), (1, 0), 200)
    }

    pub fn len(&self) -> u32 {
        self.forward.firsts.len() as u32 - 1
    }

    pub fn out_of(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        self.forward.of(node)
    }

    pub fn in_to(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        self.backward.of(node)
    }

    /// A lower bound on the cost between two nodes.
    pub fn distance(&self, a: u32, b: u32) -> u32 {
        self.least
            * ((a / self.side).abs_diff(b / self.side) + (a % self.side).abs_diff(b % self.side))
    }

    pub fn trip(
        &self,
        start: u32,
        goal: u32,
    ) -> impl Weighted<State = u32, Move = u32, Cost = u32> + Reversible {
        from_fn([start], |&at, out| {
            self.out_of(at).for_each(|(to, cost)| out.push(cost, to))
        })
        .backwards([goal], |&at, out| {
            self.in_to(at).for_each(|(from, cost)| out.push(cost, from))
        })
        .within(0..self.len())
        .weighted()
    }

    pub fn from(
        &self,
        start: u32,
        is_goal: impl Fn(&u32) -> bool,
    ) -> impl Weighted<State = u32, Move = u32, Cost = u32> {
        let moves = from_fn([start], |&at, out| {
            self.out_of(at).for_each(|(to, cost)| out.push(cost, to))
        });
        moves.within(0..self.len()).goal(is_goal).weighted()
    }

    /// What the trips that can be made cost together.
    pub fn total(&self, mut cost: impl FnMut(u32, u32, &mut Workspace) -> Option<u64>) -> Answer {
        Some(
            self.trips
                .iter()
                .filter_map(|&(start, goal)| cost(start, goal, &mut self.workspace.borrow_mut()))
                .sum(),
        )
    }
}
