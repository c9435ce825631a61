//! The flat-array loops that a good programmer would write by hand, each keeping no more than its question needs.

use super::Answer;
use super::spaces::Space;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hint::black_box;

const UNSEEN: u32 = u32::MAX;

pub fn bfs_cost(space: &impl Space) -> Answer {
    let mut seen = vec![false; space.len()];
    seen[space.start() as usize] = true;
    let mut layer = vec![space.start()];
    let mut next = Vec::new();
    let mut depth = 0;
    while !layer.is_empty() {
        for &state in &layer {
            if space.is_goal(state) {
                return Some(depth);
            }
            space.moves(
                state,
                #[inline(always)]
                |to, _| {
                    if !seen[to as usize] {
                        seen[to as usize] = true;
                        next.push(to);
                    }
                },
            );
        }
        std::mem::swap(&mut layer, &mut next);
        next.clear();
        depth += 1;
    }
    None
}

/// Breadth-first search that gives each state a label made from its parent and the parent's label.
#[inline(always)]
fn label(
    space: &impl Space,
    stops: bool,
    label: impl Fn(u32, u32) -> u32,
) -> (Vec<u32>, Option<u32>) {
    let mut labels = vec![UNSEEN; space.len()];
    labels[space.start() as usize] = 0;
    let mut queue = VecDeque::from([space.start()]);
    while let Some(state) = queue.pop_front() {
        if stops && space.is_goal(state) {
            return (labels, Some(state));
        }
        let label = label(state, labels[state as usize]);
        space.moves(
            state,
            #[inline(always)]
            |to, _| {
                if labels[to as usize] == UNSEEN {
                    labels[to as usize] = label;
                    queue.push_back(to);
                }
            },
        );
    }
    (labels, None)
}

fn trace(parents: &[u32], start: u32, goal: u32) -> Vec<u32> {
    let back = std::iter::successors(Some(goal), |&state| {
        (state != start).then(|| parents[state as usize])
    });
    let mut path: Vec<u32> = back.collect();
    path.reverse();
    black_box(path)
}

pub fn bfs_path(space: &impl Space) -> Answer {
    let (parents, goal) = label(space, true, |parent, _| parent);
    Some(trace(&parents, space.start(), goal?).len() as u64 - 1)
}

/// The sum of all distances.
pub fn bfs_distances(space: &impl Space) -> Answer {
    let (distances, _) = label(space, false, |_, distance| distance + 1);
    Some(
        distances
            .into_iter()
            .filter(|&distance| distance != UNSEEN)
            .map(u64::from)
            .sum(),
    )
}

/// The best known costs, and the parents if `PATH`.
struct Labels<const PATH: bool> {
    costs: Vec<u32>,
    parents: Vec<u32>,
}

impl<const PATH: bool> Labels<PATH> {
    fn new(space: &impl Space) -> Self {
        let mut costs = vec![UNSEEN; space.len()];
        costs[space.start() as usize] = 0;
        Self {
            costs,
            parents: vec![0; if PATH { space.len() } else { 0 }],
        }
    }

    #[inline(always)]
    fn improve(&mut self, from: u32, to: u32, cost: u32) -> bool {
        let improves = cost < self.costs[to as usize];
        if improves {
            self.costs[to as usize] = cost;
            if PATH {
                self.parents[to as usize] = from;
            }
        }
        improves
    }

    fn answer(&self, space: &impl Space, goal: u32) -> Answer {
        if PATH {
            trace(&self.parents, space.start(), goal);
        }
        Some(self.costs[goal as usize].into())
    }
}

pub fn zero_one<const PATH: bool>(space: &impl Space) -> Answer {
    let mut labels = Labels::<PATH>::new(space);
    let mut deque = VecDeque::from([space.start()]);
    while let Some(state) = deque.pop_front() {
        if space.is_goal(state) {
            return labels.answer(space, state);
        }
        let cost = labels.costs[state as usize];
        space.moves(
            state,
            #[inline(always)]
            |to, step| match labels.improve(state, to, cost + step) {
                true if step == 0 => deque.push_front(to),
                true => deque.push_back(to),
                false => {}
            },
        );
    }
    None
}

/// A* on a binary heap. With no goal in reach it returns all the costs instead.
#[inline(always)]
fn best_first<const PATH: bool>(
    space: &impl Space,
    stops: bool,
    heuristic: impl Fn(u32) -> u32,
) -> Result<Answer, Vec<u32>> {
    let mut labels = Labels::<PATH>::new(space);
    let entry = |key: u32, state: u32| Reverse(u64::from(key) << 32 | u64::from(!state));
    let mut heap = BinaryHeap::from([entry(heuristic(space.start()), space.start())]);
    while let Some(Reverse(least)) = heap.pop() {
        let key = (least >> 32) as u32;
        let state = !(least as u32);
        let cost = labels.costs[state as usize];
        if key > cost + heuristic(state) {
            continue;
        }
        if stops && space.is_goal(state) {
            return Ok(labels.answer(space, state));
        }
        space.moves(
            state,
            #[inline(always)]
            |to, step| {
                if labels.improve(state, to, cost + step) {
                    heap.push(entry(cost + step + heuristic(to), to));
                }
            },
        );
    }
    Err(labels.costs)
}

pub fn astar<const PATH: bool>(space: &impl Space, heuristic: impl Fn(u32) -> u32) -> Answer {
    best_first::<PATH>(space, true, heuristic).ok()?
}

/// The sum of all distances.
pub fn dijkstra_distances(space: &impl Space) -> Answer {
    let costs = best_first::<false>(space, false, |_| 0).err()?;
    Some(
        costs
            .into_iter()
            .filter(|&cost| cost != UNSEEN)
            .map(u64::from)
            .sum(),
    )
}
