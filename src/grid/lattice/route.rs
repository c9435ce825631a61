//! A lattice with starts and goals, as an ordinary problem.

use super::{Lattice, Piece, Placement, Step};
use crate::problem::{Problem, Reversible, Seal, Successors, Weighted, ZeroOne};
use crate::state::Bounds;
use alloc::vec::Vec;
use core::fmt;

/// The problem of moving a piece over a [`Lattice`], made by [`Lattice::route`].
///
/// [`Search::wavefront`](crate::Search::wavefront) is made for it, but it suits every engine: each [`Step`]
/// costs one.
///
/// ```
/// use flatsearch::grid::{Cell, King, Lattice, Size, Step};
/// use flatsearch::{Search, bfs};
///
/// let board = Lattice::<King>::new(Size::new(8, 8), |_| true);
/// let route = board.route([Cell::new(0, 0)], [Cell::new(2, 2)]);
/// assert_eq!(bfs(&route).unwrap().moves(), [Step::by(1, 1); 2]);
/// assert_eq!(Search::dijkstra(&route).cost(), Some(2));
/// ```
#[must_use = "a problem does nothing until it is searched"]
pub struct Route<'map, P: Piece> {
    pub(crate) lattice: &'map Lattice<P>,
    /// All open.
    pub(crate) starts: Vec<P::State>,
    /// All open, and sorted by address.
    pub(crate) goals: Vec<P::State>,
}

impl<P: Piece> Lattice<P> {
    /// The problem of getting from any of `starts` to any of `goals`. Those that are not open are left out.
    /// For [`distances`](crate::Search::distances), `goals` may be `[]`.
    pub fn route(
        &self,
        starts: impl IntoIterator<Item = P::State>,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Route<'_, P> {
        let is_open = |state: &P::State| self.is_open(*state);
        let mut goals: Vec<_> = goals.into_iter().filter(is_open).collect();
        goals.sort_unstable_by_key(|&goal| self.address(goal));
        Route {
            lattice: self,
            starts: starts.into_iter().filter(is_open).collect(),
            goals,
        }
    }
}

/// A [`Route`], or a reference to one: what the wavefront can search. This trait is sealed.
pub trait OnLattice: Problem<State: Placement, Move = Step> {
    /// The piece that moves.
    type Piece: Piece<State = Self::State>;

    #[doc(hidden)]
    fn route(&self, _: Seal) -> &Route<'_, Self::Piece>;
}

impl<P: Piece> OnLattice for Route<'_, P> {
    type Piece = P;

    fn route(&self, _: Seal) -> &Route<'_, P> {
        self
    }
}

impl<R: OnLattice> OnLattice for &R {
    type Piece = R::Piece;

    fn route(&self, seal: Seal) -> &Route<'_, R::Piece> {
        (**self).route(seal)
    }
}

impl<P: Piece> Problem for Route<'_, P> {
    type State = P::State;
    type Move = Step;

    fn bounds(&self) -> Bounds<P::State> {
        P::State::bounds(self.lattice.size())
    }

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.starts.iter().copied()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        if let [goal] = self.goals[..] {
            return goal == *state;
        }
        self.goals
            .binary_search_by_key(&self.lattice.address(*state), |&goal| {
                self.lattice.address(goal)
            })
            .is_ok()
    }

    #[inline]
    fn successors(&self, state: &P::State, out: &mut impl Successors<Step, P::State>) {
        for &step in self.lattice.steps_from(state.pose()) {
            let next = step.after(*state);
            out.push_if(self.lattice.is_open(next), step, next);
        }
    }
}

impl<P: Piece> Weighted for Route<'_, P> {
    type Cost = ZeroOne;

    #[inline]
    fn cost(&self, _: &P::State, _: &Step, _: &P::State) -> ZeroOne {
        ZeroOne::One
    }
}

impl<P: Piece> Reversible for Route<'_, P> {
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.goals.iter().copied()
    }

    #[inline]
    fn predecessors(&self, state: &P::State, out: &mut impl Successors<(), P::State>) {
        for step in P::STEPS.iter().filter(|step| step.to == state.pose()) {
            let before = step.before(*state);
            out.push_if(self.lattice.is_open(before), (), before);
        }
    }
}

impl<P: Piece> Clone for Route<'_, P> {
    fn clone(&self) -> Self {
        Self {
            lattice: self.lattice,
            starts: self.starts.clone(),
            goals: self.goals.clone(),
        }
    }
}

impl<P: Piece> fmt::Debug for Route<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            lattice,
            starts,
            goals,
        } = self;
        f.debug_struct("Route")
            .field("lattice", lattice)
            .field("starts", starts)
            .field("goals", goals)
            .finish()
    }
}
