//! The ways and the nodes of a search with costs.
//!
//! Each carries its state, unless the state is large and the interner has it. Then its number finds it there.

use super::tree::{Link, Node, reserve_nodes};
use crate::problem::{Step, is_plain, push_if};
use crate::state::State;
use alloc::vec::Vec;
use core::mem::take;

/// Whether a way always carries its `S`, since a copy is about as cheap to keep as its number.
pub const fn is_small<S>() -> bool {
    /// A larger state would make a way too long to pass in registers.
    const MOST_BYTES: usize = 16;
    is_plain::<S>() && size_of::<S>() <= MOST_BYTES
}

/// Whether a node does too. A type with no bounds is nearly always interned, and a tree is too large for a second copy.
pub const fn is_always_carried<S: State>() -> bool {
    is_small::<S>() && size_of::<S::Bounds>() > 0
}

/// A way to a state, which was the best when it was found. A start has no `step`.
#[derive(Clone)]
pub struct Way<S, M, T> {
    pub cost: T,
    pub step: Option<Step<M>>,
    pub number: u32,
    pub(super) state: Option<S>,
}

impl<S, M, T> Way<S, M, T> {
    #[inline]
    pub fn state<'a>(&'a self, interned: &'a [S]) -> &'a S {
        self.state
            .as_ref()
            .unwrap_or_else(|| &interned[self.number as usize])
    }
}

/// A list of nodes, each with an `N`. One of the two vectors is always empty.
#[derive(Clone)]
pub struct Nodes<S, M, N> {
    carried: Vec<Node<S, M, N>>,
    numbered: Vec<Node<u32, M, N>>,
}

impl<S, M, N> Default for Nodes<S, M, N> {
    fn default() -> Self {
        Self {
            carried: Vec::new(),
            numbered: Vec::new(),
        }
    }
}

impl<S: State, M, N> Nodes<S, M, N> {
    #[inline]
    fn carries_states(&self) -> bool {
        (const { is_always_carried::<S>() }) || self.numbered.is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        if self.carries_states() {
            self.carried.len()
        } else {
            self.numbered.len()
        }
    }

    /// The state of each node, as a closure that a loop can keep in registers.
    #[inline]
    pub fn states<'a>(&'a self, interned: &'a [S]) -> impl Fn(usize) -> &'a S + Copy {
        let carried = &self.carried[..];
        let numbered = &self.numbered[..];
        let carries_states = self.carries_states();
        move |node| {
            if carries_states {
                &carried[node].state
            } else {
                &interned[numbered[node].state as usize]
            }
        }
    }

    /// The same with no panic to check for, so that a caller which ignores the state does not fetch it.
    #[inline]
    pub fn get_state<'a>(&'a self, node: usize, interned: &'a [S]) -> Option<&'a S> {
        if self.carries_states() {
            Some(&self.carried.get(node)?.state)
        } else {
            interned.get(self.numbered.get(node)?.state as usize)
        }
    }

    #[inline]
    pub fn link(&self, node: usize) -> &Link<M, N> {
        if self.carries_states() {
            &self.carried[node].link
        } else {
            &self.numbered[node].link
        }
    }

    #[inline]
    pub fn link_mut(&mut self, node: usize) -> &mut Link<M, N> {
        if self.carries_states() {
            &mut self.carried[node].link
        } else {
            &mut self.numbered[node].link
        }
    }

    /// Makes `way` the next node, if it `is_wanted`. As a call, this would take a tenth more of "terrain 1000², path".
    #[inline(always)]
    pub fn push_if<T>(&mut self, is_wanted: bool, way: Way<S, M, T>, cost: N) {
        let link = Link {
            step: way.step,
            cost,
        };
        match way.state {
            Some(state) => push_if(&mut self.carried, is_wanted, Node { state, link }),
            None if const { is_always_carried::<S>() } => {
                unreachable!("a small state is always carried")
            }
            None => push_if(
                &mut self.numbered,
                is_wanted,
                Node {
                    state: way.number,
                    link,
                },
            ),
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.carried.clear();
        self.numbered.clear();
    }

    /// Forgets the first `count` nodes.
    #[inline]
    pub fn forget(&mut self, count: usize) {
        if self.carries_states() {
            self.carried.drain(..count);
        } else {
            self.numbered.drain(..count);
        }
    }

    /// Makes room for the tree of a search with `flat_len` indices.
    #[inline]
    pub(super) fn reserve(&mut self, flat_len: usize) {
        reserve_nodes(&mut self.carried, flat_len);
    }

    /// Has each node carry its state, as the interner is giving them up.
    pub(super) fn carry(&mut self, interned: &[S]) {
        for Node {
            state: number,
            link,
        } in take(&mut self.numbered)
        {
            self.carried.push(Node {
                state: interned[number as usize].clone(),
                link,
            });
        }
    }
}

impl<S: State, M> Nodes<S, M, u32> {
    /// Empties a list whose nodes were pushed with their numbers as costs, and gives each back as a way.
    #[inline]
    pub fn drain(&mut self, mut take: impl FnMut(Way<S, M, ()>)) {
        for Node { state, link } in self.carried.drain(..) {
            take(Way {
                cost: (),
                step: link.step,
                number: link.cost,
                state: Some(state),
            });
        }
        if const { !is_always_carried::<S>() } {
            for Node { link, .. } in self.numbered.drain(..) {
                take(Way {
                    cost: (),
                    step: link.step,
                    number: link.cost,
                    state: None,
                });
            }
        }
    }
}
