//! The search tree. A *node* is a state's position in the order of the search, and a parent comes before its children.

use crate::problem::{Step, push_if};
use alloc::vec::Vec;

/// The parent of a start.
pub const NO_PARENT: u32 = u32::MAX;

/// How a node was reached. A start has no step. `T` is the node's cost, in whatever form the engine keeps it.
#[derive(Clone)]
pub struct Link<M, T> {
    pub step: Option<Step<M>>,
    pub cost: T,
}

impl<M, T> Link<M, T> {
    #[inline]
    pub fn parent(&self) -> u32 {
        self.step
            .as_ref()
            .map_or(NO_PARENT, |step| step.node() as u32)
    }
}

/// `S` is the state, or else what finds it in the interner.
///
/// The state comes first. After the padding of a link, it would be copied by way of the stack, which takes
/// "rolling block, `bfs`" nearly twice as long.
#[derive(Clone)]
#[repr(C)]
pub struct Node<S, M, T> {
    pub state: S,
    pub link: Link<M, T>,
}

/// Makes room in the empty or small `tree` of a flat search for most of the nodes that it could come to have.
///
/// A tree that is seldom copied leaves few holes in the heap. The allocator then keeps its pages for the next
/// search, and fresh pages cost more than the search does.
#[inline]
pub fn reserve_nodes<N>(tree: &mut Vec<N>, flat_len: usize) {
    const MOST_BYTES: usize = 2 << 20;
    // One spare node takes the writes that are not kept.
    let nodes = flat_len.min(MOST_BYTES / size_of::<N>()) + 1;
    tree.reserve_exact(nodes.saturating_sub(tree.len()));
}

/// A store that has a tree.
pub trait Tree {
    type State: Clone;
    type Move;
    type Cost;

    fn state(&self, node: usize) -> &Self::State;

    fn link(&mut self, node: usize) -> &mut Link<Self::Move, Self::Cost>;

    /// How many moves lead to `node`.
    #[inline]
    fn depth(&mut self, mut node: usize) -> usize {
        let mut depth = 0;
        while let Some(step) = &self.link(node).step {
            node = step.node();
            depth += 1;
        }
        depth
    }

    /// The states from a start to `node`, which is about `depth` moves from it, and the moves between them.
    /// `visit` is shown the cost of each, from `node` back.
    #[inline]
    fn trace<R: ReadMove<Self::Move>>(
        &mut self,
        mut node: usize,
        depth: usize,
        _: R,
        mut visit: impl FnMut(&Self::Cost),
    ) -> (Vec<Self::State>, Vec<R::Move>) {
        let mut states = Vec::with_capacity(depth + 1);
        let mut moves = Vec::with_capacity(depth);
        loop {
            push_if(&mut states, true, self.state(node).clone());
            let link = self.link(node);
            visit(&link.cost);
            node = link.parent() as usize;
            let Some(mv) = R::read(&mut link.step) else {
                break;
            };
            push_if(&mut moves, true, mv);
        }
        states.reverse();
        moves.reverse();
        (states, moves)
    }
}

/// How a path gets its moves from a tree.
pub trait ReadMove<M> {
    type Move;

    fn read(step: &mut Option<Step<M>>) -> Option<Self::Move>;
}

/// Takes them out, which spoils the tree for any other path.
pub struct TakeMoves;

pub struct CloneMoves;

pub struct SkipMoves;

impl<M> ReadMove<M> for TakeMoves {
    type Move = M;

    #[inline]
    fn read(step: &mut Option<Step<M>>) -> Option<M> {
        Some(step.take()?.mv)
    }
}

impl<M: Clone> ReadMove<M> for CloneMoves {
    type Move = M;

    #[inline]
    fn read(step: &mut Option<Step<M>>) -> Option<M> {
        Some(step.as_ref()?.mv.clone())
    }
}

impl<M> ReadMove<M> for SkipMoves {
    type Move = ();

    #[inline]
    fn read(step: &mut Option<Step<M>>) -> Option<()> {
        step.as_ref().map(|_| ())
    }
}
