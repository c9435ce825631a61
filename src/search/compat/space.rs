//! Closures in the style of `pathfinding`, as a problem.

use crate::problem::{Cost, Problem, Successors, Weighted};
use crate::state::Hashed;
use core::cell::RefCell;
use core::hash::Hash;

/// Each move is its own cost, or `()`. The closures may change what they capture, and a search calls one at a time.
pub struct Space<'a, N, FN, FS> {
    start: Option<&'a N>,
    successors: RefCell<FN>,
    success: RefCell<FS>,
}

impl<'a, N, FN, FS> Space<'a, N, FN, FS> {
    pub fn new(start: Option<&'a N>, successors: FN, success: FS) -> Self {
        Self { start, successors: RefCell::new(successors), success: RefCell::new(success) }
    }
}

impl<N, M, FN, IN, FS> Problem for Space<'_, N, FN, FS>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, M)>,
    FS: FnMut(&N) -> bool,
{
    type State = Hashed<N>;
    type Move = M;

    fn bounds(&self) {}

    fn starts(&self) -> impl IntoIterator<Item = Hashed<N>> {
        self.start.cloned().map(Hashed)
    }

    #[inline]
    fn is_goal(&self, state: &Hashed<N>) -> bool {
        self.success.borrow_mut()(state)
    }

    #[inline]
    fn successors(&self, state: &Hashed<N>, out: &mut impl Successors<M, Hashed<N>>) {
        // An adapter such as `filter` is one plain loop under `for_each`, and a loop within a loop under `for`.
        self.successors.borrow_mut()(state).into_iter().for_each(|(to, mv)| out.push(mv, Hashed(to)));
    }
}

impl<N, C, FN, IN, FS> Weighted for Space<'_, N, FN, FS>
where
    N: Eq + Hash + Clone,
    C: Cost,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    type Cost = C;

    #[inline]
    fn cost(&self, _: &Hashed<N>, &cost: &C, _: &Hashed<N>) -> C {
        cost
    }
}
