//! A map with a start and a goal, as an ordinary problem.

use super::map::OctileMap;
use crate::grid::geometry::{Cell, Size};
use crate::grid::lattice::Step;
use crate::problem::{Problem, Reversible, Seal, Successors, Weighted};
use alloc::vec::Vec;
use core::f64::consts::SQRT_2;
use core::ops::Deref;

/// The problem of crossing an [`OctileMap`], made by [`OctileMap::between`]. `M` is a reference to the map, or an `Arc`.
///
/// [`Search::jump_points`](crate::Search::jump_points) is made for it, but it suits any engine for costs:
///
/// ```
/// use flatsearch::Search;
/// use flatsearch::grid::{Cell, OctileMap, Size};
///
/// let map = OctileMap::new(Size::new(5, 9), |cell| cell.col != 4);
/// let (hero, treasure) = (Cell::new(0, 0), Cell::new(2, 8));
/// let trip = map.between(hero, treasure);
///
/// let as_near_as_may_be = Search::astar(&trip, |cell| cell.octile_distance(treasure)).closest().unwrap();
/// assert_eq!(as_near_as_may_be.goal(), &Cell::new(2, 3));
/// let way_to_hero = Search::dijkstra(&trip).distances();
/// assert_eq!(way_to_hero.parent(&Cell::new(3, 3)), Some(&Cell::new(2, 2)));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a problem does nothing until it is searched"]
pub struct Trip<M> {
    map: M,
    start: Cell,
    goal: Cell,
}

impl OctileMap {
    /// The problem of getting from `start` to `goal`. A cell that is closed or outside the map is never entered, as
    /// either of them.
    pub fn between(&self, start: Cell, goal: Cell) -> Trip<&Self> {
        Trip::new(self, start, goal)
    }
}

impl<M: Deref<Target = OctileMap>> Trip<M> {
    /// The same as [`OctileMap::between`]. With an `Arc`, a [`Running`](crate::Running) search can own its trip.
    pub fn new(map: M, start: Cell, goal: Cell) -> Self {
        Self { map, start, goal }
    }
}

impl<M: Deref<Target = OctileMap>> Problem for Trip<M> {
    type State = Cell;
    type Move = Step;

    fn bounds(&self) -> Size {
        self.map.size()
    }

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.map.is_open(self.start).then_some(self.start)
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.goal
    }

    #[inline]
    fn successors(&self, &cell: &Cell, out: &mut impl Successors<Step, Cell>) {
        if self.map.is_open(cell) {
            self.map
                .for_each_step(cell, |legal, step, to| out.push_if(legal, step, to));
        }
    }
}

impl<M: Deref<Target = OctileMap>> Weighted for Trip<M> {
    type Cost = f64;

    #[inline]
    fn cost(&self, _: &Cell, step: &Step, _: &Cell) -> f64 {
        if step.rows == 0 || step.cols == 0 {
            1.0
        } else {
            SQRT_2
        }
    }

    fn open_cells(&self, _: Seal) -> Option<Vec<u64>> {
        Some(self.map.open_words().collect())
    }
}

impl<M: Deref<Target = OctileMap>> Reversible for Trip<M> {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.map.is_open(self.goal).then_some(self.goal)
    }

    #[inline]
    fn predecessors(&self, &cell: &Cell, out: &mut impl Successors<(), Cell>) {
        if self.map.is_open(cell) {
            self.map
                .for_each_step(cell, |legal, _, from| out.push_if(legal, (), from));
        }
    }

    #[inline]
    fn moves_into(&self, &cell: &Cell, out: &mut impl Successors<Step, Cell>) {
        if self.map.is_open(cell) {
            self.map.for_each_step(cell, |legal, step, from| {
                out.push_if(legal, Step::by(-step.rows, -step.cols), from)
            });
        }
    }
}

/// A [`Trip`], or a reference to one: what jump points can search. This trait is sealed.
pub trait OnOctileMap: Problem<State = Cell, Move = Step> {
    /// The map, the start and the goal.
    #[doc(hidden)]
    fn parts(&self, _: Seal) -> (&OctileMap, Cell, Cell);
}

impl<M: Deref<Target = OctileMap>> OnOctileMap for Trip<M> {
    fn parts(&self, _: Seal) -> (&OctileMap, Cell, Cell) {
        (&self.map, self.start, self.goal)
    }
}

impl<T: OnOctileMap> OnOctileMap for &T {
    fn parts(&self, seal: Seal) -> (&OctileMap, Cell, Cell) {
        (**self).parts(seal)
    }
}
