//! Lists the paths by a depth-first walk on a stack of its own.
//!
//! Among zero-cost cycles a branch can be a dead end, because its only way on is through the path so far.
//! Such a node stays blocked for as long as that holds, as in Johnson's listing of circuits. Otherwise the
//! walk could try every ordering of a clique between one path and the next.

use super::{Node, ShortestPaths};
use alloc::vec::Vec;
use core::ops::Range;
use fixedbitset::FixedBitSet;

#[derive(Clone)]
struct Frame {
    node: Node,
    /// Places in the graph's targets.
    untried: Range<usize>,
    /// Whether some path has run through this node.
    fruitful: bool,
    /// How many dead ends there were before this node was entered.
    earlier_dead_ends: usize,
}

/// Each call must be given the same graph.
#[derive(Clone)]
pub struct Walk {
    untried_starts: Range<usize>,
    path: Vec<Frame>,
    dead_ends: Vec<Node>,
    /// The nodes of the path, and the dead ends.
    blocked: FixedBitSet,
}

impl Walk {
    pub fn new<S, C>(graph: &ShortestPaths<S, C>) -> Self {
        let blocked = FixedBitSet::with_capacity(graph.states.len());
        Self {
            untried_starts: 0..graph.starts.len(),
            path: Vec::new(),
            dead_ends: Vec::new(),
            blocked,
        }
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

    /// The states of the next path.
    pub fn next<'a, S, C>(
        &mut self,
        graph: &'a ShortestPaths<S, C>,
    ) -> Option<impl Iterator<Item = &'a S>> {
        loop {
            let (untried, nodes) = match self.path.last_mut() {
                Some(frame) => (&mut frame.untried, &graph.targets),
                None => (&mut self.untried_starts, &graph.starts),
            };
            let Some(node) = untried
                .map(|position| nodes[position])
                .find(|&node| !self.blocked.put(node as usize))
            else {
                self.back_up()?;
                continue;
            };
            let is_goal = graph.is_goal[node as usize];
            let untried = graph.first_target[node as usize] as usize
                ..graph.first_target[node as usize + 1] as usize;
            self.path.push(Frame {
                node,
                untried,
                fruitful: is_goal,
                earlier_dead_ends: self.dead_ends.len(),
            });
            if is_goal {
                return Some(
                    self.path
                        .iter()
                        .map(|frame| &graph.states[frame.node as usize]),
                );
            }
        }
    }
}
