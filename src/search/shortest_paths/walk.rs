//! Lists the paths by a depth-first walk on a stack of its own.
//!
//! Among zero-cost cycles a branch can be a dead end, because its only way on is through the path so far.
//! Such a node stays blocked for as long as that holds, as in Johnson's listing of circuits. Otherwise the
//! walk could try every ordering of a clique between one path and the next.

use super::{Node, ShortestPaths};
use alloc::vec::Vec;
use core::slice;
use fixedbitset::FixedBitSet;

struct Frame<'a> {
    node: Node,
    untried: slice::Iter<'a, Node>,
    /// Whether some path has run through this node.
    fruitful: bool,
    /// How many dead ends there were before this node was entered.
    earlier_dead_ends: usize,
}

pub struct Walk<'a, S, C> {
    graph: &'a ShortestPaths<S, C>,
    starts: slice::Iter<'a, Node>,
    path: Vec<Frame<'a>>,
    dead_ends: Vec<Node>,
    /// The nodes of the path, and the dead ends.
    blocked: FixedBitSet,
}

impl<'a, S, C: Copy> Walk<'a, S, C> {
    pub fn new(graph: &'a ShortestPaths<S, C>) -> Self {
        let blocked = FixedBitSet::with_capacity(graph.states.len());
        Self { graph, starts: graph.starts.iter(), path: Vec::new(), dead_ends: Vec::new(), blocked }
    }

    /// Leaves the last node of the path. `None` if there is none.
    fn back_up(&mut self) -> Option<()> {
        let frame = self.path.pop()?;
        self.dead_ends.push(frame.node);
        if frame.fruitful {
            for node in self.dead_ends.drain(frame.earlier_dead_ends..) {
                self.blocked.remove(node as usize);
            }
            if let Some(parent) = self.path.last_mut() {
                parent.fruitful = true;
            }
        }
        Some(())
    }
}

impl<S: Clone, C: Copy> Iterator for Walk<'_, S, C> {
    type Item = Vec<S>;

    fn next(&mut self) -> Option<Vec<S>> {
        loop {
            let untried = self.path.last_mut().map_or(&mut self.starts, |frame| &mut frame.untried);
            let Some(&node) = untried.find(|&&node| !self.blocked.put(node as usize)) else {
                self.back_up()?;
                continue;
            };
            let is_goal = self.graph.is_goal[node as usize];
            let untried = self.graph.targets_of(node).iter();
            self.path.push(Frame {
                node,
                untried,
                fruitful: is_goal,
                earlier_dead_ends: self.dead_ends.len(),
            });
            if is_goal {
                return Some(
                    self.path.iter().map(|frame| self.graph.states[frame.node as usize].clone()).collect(),
                );
            }
        }
    }
}
