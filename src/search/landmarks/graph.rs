//! A problem written out as a graph, which is quick to search again and can be turned round.

use alloc::vec;
use alloc::vec::Vec;

/// The arcs from node `n` are `arcs[firsts[n]..firsts[n + 1]]`, each with its head and its cost, in order.
#[derive(PartialEq)]
pub struct Graph {
    firsts: Vec<usize>,
    arcs: Vec<(u32, f32)>,
}

impl Graph {
    pub fn new() -> Self {
        Self {
            firsts: vec![0],
            arcs: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    /// Adds a node with the cheapest of `arcs` to each head, and empties that list.
    pub fn push(&mut self, arcs: &mut Vec<(u32, f32)>) {
        arcs.sort_unstable_by_key(|&(head, cost)| (head, cost.to_bits()));
        arcs.dedup_by_key(|&mut (head, _)| head);
        self.arcs.append(arcs);
        self.firsts.push(self.arcs.len());
    }

    #[inline]
    pub fn arcs(&self, node: u32) -> &[(u32, f32)] {
        &self.arcs[self.firsts[node as usize]..self.firsts[node as usize + 1]]
    }

    /// The same graph with every arc turned round, by a counting sort.
    pub fn reversed(&self) -> Self {
        let mut firsts = vec![0; self.firsts.len()];
        let mut arcs = vec![(0, 0.0); self.arcs.len()];
        for &(head, _) in self.arcs.iter() {
            firsts[head as usize] += 1;
        }
        for node in 1..firsts.len() {
            firsts[node] += firsts[node - 1];
        }
        for tail in (0..self.len() as u32).rev() {
            for &(head, cost) in self.arcs(tail) {
                firsts[head as usize] -= 1;
                arcs[firsts[head as usize]] = (tail, cost);
            }
        }
        Self { firsts, arcs }
    }
}
