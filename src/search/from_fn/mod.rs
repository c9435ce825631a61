//! A problem made of closures.

pub mod parts;
mod problem;

use crate::problem::{Cost, Sink};
#[cfg(doc)]
use crate::problem::{Problem, Reversible, Weighted};
use crate::state::{Bounds, DefaultBounds, State};
use alloc::vec::Vec;
use core::cell::{OnceCell, RefCell};
use core::fmt;
use core::marker::PhantomData;
use parts::{Backwards, Fallible, Given, MoveIsCost, Mutable, Trying, Undirected, Unset};

/// Makes a [`Problem`] from its starts and a closure that pushes the moves from a state.
///
/// Each further step is optional:
///
/// | Step | Without it |
/// |---|---|
/// | [`.within(bounds)`](FromFn::within) or [`.confined_to(bounds)`](FromFn::confined_to) | the bounds are `Default::default()`: an empty range, so states are hashed |
/// | [`.goal(..)`](FromFn::goal) | no state is a goal |
/// | [`.undirected(goals)`](FromFn::undirected) or [`.backwards(goals, ..)`](FromFn::backwards), instead of `.goal` | the problem is not [`Reversible`] |
/// | [`.weighted()`](FromFn::weighted) or [`.with_cost(..)`](FromFn::with_cost) | the problem is not [`Weighted`] |
///
/// ```
/// use flatsearch::{Search, from_fn};
///
/// let roads = [vec![(1, 7), (2, 2)], vec![(3, 1)], vec![(1, 3), (3, 9)], vec![]];
/// let trip = from_fn([0usize], |&town, out| {
///     for &(next, miles) in &roads[town] {
///         out.push(miles, next); // a cost known now travels as the move
///     }
/// })
/// .within(0..roads.len())
/// .goal(|&town| town == 3)
/// .weighted();
///
/// assert_eq!(Search::dijkstra(&trip).path().unwrap().states(), [0, 2, 1, 3]);
/// ```
///
/// Give the start a type (`0usize`, not `0`) if the closure calls methods on the state. The closure is `Fn`, so that
/// threads can share it. For one that changes what it captures, use [`from_fn_mut`], and for one that can fail,
/// [`try_from_fn`].
pub fn from_fn<S, M, F>(starts: impl IntoIterator<Item = S>, successors: F) -> FromFn<S, M, F>
where
    S: State<Bounds: Clone + DefaultBounds>,
    F: Fn(&S, &mut Sink<'_, M, S>),
{
    FromFn::new(starts, successors)
}

/// The same as [`from_fn`], for a closure that changes what it captures, such as a cache. It runs on one thread.
///
/// ```
/// use flatsearch::{bfs, from_fn_mut};
///
/// let mut expanded = Vec::new();
/// let count = from_fn_mut([1u32], |&n, out| {
///     expanded.push(n);
///     out.push("double", 2 * n);
/// });
/// assert_eq!(bfs(count.goal(|&n| n == 8)).unwrap().cost(), 3);
/// assert_eq!(expanded, [1, 2, 4]);
/// ```
pub fn from_fn_mut<S, M, F>(
    starts: impl IntoIterator<Item = S>,
    successors: F,
) -> FromFn<S, M, Mutable<F>>
where
    S: State<Bounds: Clone + DefaultBounds>,
    F: FnMut(&S, &mut Sink<'_, M, S>),
{
    FromFn::new(starts, Mutable(RefCell::new(successors)))
}

/// The same as [`from_fn_mut`], for a closure that can fail. It is a problem only inside [`run`](FromFn::run), so no
/// error can be missed.
///
/// ```
/// use flatsearch::{bfs, try_from_fn};
///
/// let doubling = |goal: u8| {
///     let steps = try_from_fn([1u8], |&n, out| {
///         out.push((), n.checked_mul(2).ok_or("too great")?);
///         Ok(())
///     });
///     steps.goal(|&n| n == goal).run(|problem| bfs(problem).map(|path| path.cost()))
/// };
/// assert_eq!(doubling(64), Ok(Some(6)));
/// assert_eq!(doubling(65), Err("too great"));
/// ```
///
/// Outside `run` it does not compile:
///
/// ```compile_fail,E0277
/// flatsearch::bfs(flatsearch::try_from_fn([1u8], |&n, out| Ok::<_, ()>(out.push((), n / 2))));
/// ```
pub fn try_from_fn<S, M, E, F>(
    starts: impl IntoIterator<Item = S>,
    successors: F,
) -> FromFn<S, M, Fallible<F>>
where
    S: State<Bounds: Clone + DefaultBounds>,
    F: FnMut(&S, &mut Sink<'_, M, S>) -> Result<(), E>,
{
    FromFn::new(starts, Fallible(successors))
}

/// A problem made by [`from_fn`], [`from_fn_mut`] or [`try_from_fn`].
#[derive(Clone)]
#[must_use = "a problem does nothing until it is searched"]
pub struct FromFn<S: State, M, F, G = Unset, C = Unset, const CONFINED: bool = false> {
    /// The first, which needs no allocation, and the rest.
    starts: (Option<S>, Vec<S>),
    bounds: S::Bounds,
    /// Whether any start is out of bounds. It is known only if the problem is confined.
    has_start_outside: bool,
    successors: F,
    goal: G,
    cost: C,
    moves: PhantomData<fn() -> M>,
}

impl<S: State<Bounds: Default>, M, F> FromFn<S, M, F> {
    fn new(starts: impl IntoIterator<Item = S>, successors: F) -> Self {
        let mut starts = starts.into_iter().fuse();
        Self {
            starts: (starts.next(), starts.collect()),
            bounds: Default::default(),
            has_start_outside: false,
            successors,
            goal: Unset,
            cost: Unset,
            moves: PhantomData,
        }
    }
}

impl<S: State, M, F, G, C, const CONFINED: bool> FromFn<S, M, Fallible<F>, G, C, CONFINED> {
    /// Lends the problem to `search`, and gives what that returns.
    ///
    /// # Errors
    ///
    /// The first error of the closure. From then on the problem has no moves and no goals, so the search ends.
    pub fn run<E, R>(
        self,
        search: impl FnOnce(&FromFn<S, M, Trying<F, E>, G, C, CONFINED>) -> R,
    ) -> Result<R, E>
    where
        F: FnMut(&S, &mut Sink<'_, M, S>) -> Result<(), E>,
    {
        let problem = self.change(|Fallible(closure), goal, cost| {
            (
                Trying {
                    closure: RefCell::new(closure),
                    error: OnceCell::new(),
                },
                goal,
                cost,
            )
        });
        let answer = search(&problem);
        problem
            .successors
            .error
            .into_inner()
            .map_or(Ok(answer), Err)
    }
}

impl<S: State, M, F, G, C, const CONFINED: bool> FromFn<S, M, F, G, C, CONFINED> {
    /// Gives flat indices to the states within the bounds. The search may still leave them, more slowly: to prevent
    /// that, use [`confined_to`](Self::confined_to).
    ///
    /// A range leaves out its end: write `0..n + 1`, and not `0..=n`.
    pub fn within(self, half_open_bounds: Bounds<S>) -> FromFn<S, M, F, G, C> {
        Self {
            bounds: half_open_bounds,
            ..self
        }
        .change(|successors, goal, cost| (successors, goal, cost))
    }

    /// The same as [`within`](Self::within), and drops each move that leads out of the bounds. So the closure need not
    /// look out for edges.
    ///
    /// ```
    /// use flatsearch::{Search, from_fn};
    ///
    /// let line = from_fn([0i32], |&n, out| {
    ///     out.push("left", n - 1);
    ///     out.push("right", n + 1);
    /// });
    /// assert_eq!(Search::bfs(line.confined_to(-2..5)).distances().len(), 7);
    /// ```
    ///
    /// # Panics
    ///
    /// If the bounds give no flat indices, because the type of state has none or they do not fit a `usize`.
    #[track_caller]
    pub fn confined_to(self, half_open_bounds: Bounds<S>) -> FromFn<S, M, F, G, C, true> {
        assert!(
            S::flat_len(&half_open_bounds).is_some(),
            "a law of confined_to is broken: the bounds must give flat indices, at most usize::MAX of them"
        );
        let mut problem = self.within(half_open_bounds);
        let has_start_outside = problem.each_start().any(|start| !problem.is_within(start));
        problem.has_start_outside = has_start_outside;
        problem.change(|successors, goal, cost| (successors, goal, cost))
    }

    /// Says which states are goals.
    pub fn goal<H: Fn(&S) -> bool>(self, goal: H) -> FromFn<S, M, F, H, C, CONFINED> {
        self.with_goal(goal)
    }

    /// Lists the goals, and promises that every move can be undone by another. That makes the problem
    /// [`Reversible`], with its successors as its predecessors.
    ///
    /// ```
    /// use flatsearch::{bidirectional_bfs, from_fn};
    ///
    /// let lamps = from_fn([0u32], |&lit, out| (0..30).for_each(|lamp| out.push(lamp, lit ^ 1 << lamp)));
    /// assert_eq!(bidirectional_bfs(&lamps.undirected([0b1011_0110])).unwrap().cost(), 5);
    /// ```
    pub fn undirected(
        self,
        goals: impl IntoIterator<Item = S>,
    ) -> FromFn<S, M, F, Undirected<S>, C, CONFINED> {
        self.with_goal(Undirected(goals.into_iter().collect()))
    }

    /// Lists the goals, and gives a closure that pushes each move that leads to a state, with the state that it leads
    /// from. That makes the problem [`Reversible`]; [`Search::bidirectional_dijkstra`](crate::Search::bidirectional_dijkstra)
    /// has an example.
    pub fn backwards<B>(
        self,
        goals: impl IntoIterator<Item = S>,
        moves_into: B,
    ) -> FromFn<S, M, F, Backwards<S, B>, C, CONFINED>
    where
        B: Fn(&S, &mut Sink<'_, M, S>),
    {
        self.with_goal(Backwards(
            Undirected(goals.into_iter().collect()),
            moves_into,
        ))
    }

    fn with_goal<H>(self, goal: H) -> FromFn<S, M, F, H, C, CONFINED> {
        self.change(|successors, _, cost| (successors, goal, cost))
    }

    /// Makes the problem [`Weighted`]. The closure is given the state before, the move and the state after.
    pub fn with_cost<K: Cost, D: Fn(&S, &M, &S) -> K>(
        self,
        cost: D,
    ) -> FromFn<S, M, F, G, Given<D>, CONFINED> {
        self.priced(Given(cost))
    }

    /// Makes the problem [`Weighted`], with each move as its own cost.
    pub fn weighted(self) -> FromFn<S, M, F, G, MoveIsCost, CONFINED>
    where
        M: Cost,
    {
        self.priced(MoveIsCost)
    }

    fn priced<D>(self, cost: D) -> FromFn<S, M, F, G, D, CONFINED> {
        self.change(|successors, goal, _| (successors, goal, cost))
    }

    /// The same starts and bounds, with other closures.
    fn change<F2, G2, C2, const CONFINED2: bool>(
        self,
        closures: impl FnOnce(F, G, C) -> (F2, G2, C2),
    ) -> FromFn<S, M, F2, G2, C2, CONFINED2> {
        let Self {
            starts,
            bounds,
            has_start_outside,
            successors,
            goal,
            cost,
            moves,
        } = self;
        let (successors, goal, cost) = closures(successors, goal, cost);
        FromFn {
            starts,
            bounds,
            has_start_outside,
            successors,
            goal,
            cost,
            moves,
        }
    }

    fn each_start(&self) -> impl Iterator<Item = &S> {
        self.starts.0.iter().chain(&self.starts.1)
    }

    #[inline]
    fn is_within(&self, state: &S) -> bool {
        state.flat_index(&self.bounds).is_some()
    }
}

impl<S: State<Bounds: fmt::Debug> + fmt::Debug, M, F, G, C, const CONFINED: bool> fmt::Debug
    for FromFn<S, M, F, G, C, CONFINED>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn")
            .field("starts", &Vec::from_iter(self.each_start()))
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
