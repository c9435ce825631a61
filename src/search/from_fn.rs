//! A problem made of closures.

use crate::engine::Expand;
use crate::problem::{Cost, Problem, Reversible, Sink, Successors, Weighted};
use crate::state::{Bounds, State};
use crate::store::Interner;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

/// Makes a [`Problem`] from its starts and a closure that pushes the moves from a state.
///
/// Each further step is optional:
///
/// | Step | Without it |
/// |---|---|
/// | [`.within(bounds)`](FromFn::within) | the bounds are `Default::default()`: an empty range, so states are hashed |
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
/// threads can share it: keep what it changes in a `Cell` or a `RefCell`. [`compat`](crate::compat) takes closures that
/// are `FnMut`, or that return a list.
pub fn from_fn<S, M, F>(starts: impl IntoIterator<Item = S>, successors: F) -> FromFn<S, M, F>
where
    S: State<Bounds: Clone + Default>,
    F: Fn(&S, &mut Sink<'_, M, S>),
{
    let mut starts = starts.into_iter().fuse();
    let starts = (starts.next(), starts.collect());
    FromFn { starts, bounds: Default::default(), successors, goal: Unset, cost: Unset, moves: PhantomData }
}

/// A problem made by [`from_fn`].
#[derive(Clone)]
#[must_use = "a problem does nothing until it is searched"]
pub struct FromFn<S: State, M, F, G = Unset, C = Unset> {
    /// The first, which needs no allocation, and the rest.
    starts: (Option<S>, Vec<S>),
    bounds: S::Bounds,
    successors: F,
    goal: G,
    cost: C,
    moves: PhantomData<fn() -> M>,
}

/// A closure that was not given.
#[derive(Clone, Copy, Debug)]
pub struct Unset;

/// A goal closure, or none.
pub trait Goal<S> {
    /// Whether `state` is a goal.
    fn holds(&self, state: &S) -> bool;
}

impl<S> Goal<S> for Unset {
    #[inline]
    fn holds(&self, _: &S) -> bool {
        false
    }
}

impl<S, G: Fn(&S) -> bool> Goal<S> for G {
    #[inline]
    fn holds(&self, state: &S) -> bool {
        self(state)
    }
}

/// The goals of a problem whose every move can be undone.
#[derive(Clone, Debug)]
pub struct Undirected<S>(Interner<S>);

impl<S: State> Goal<S> for Undirected<S> {
    #[inline]
    fn holds(&self, state: &S) -> bool {
        // A few comparisons are quicker than a hash.
        if self.0.len() <= 4 { self.0.contains(state) } else { self.0.number_of(state).is_some() }
    }
}

/// The goals of a problem, and the closure that leads back from a state.
#[derive(Clone)]
pub struct Backwards<S, B>(Undirected<S>, B);

impl<S: State, B> Goal<S> for Backwards<S, B> {
    #[inline]
    fn holds(&self, state: &S) -> bool {
        self.0.holds(state)
    }
}

impl<S: fmt::Debug, B> fmt::Debug for Backwards<S, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backwards").field(&self.0.0).finish_non_exhaustive()
    }
}

/// A cost closure that was given. Being a type of its own lets the compiler say that one is missing.
#[derive(Clone, Copy, Debug)]
pub struct Given<C>(C);

/// Each move is its own cost.
#[derive(Clone, Copy, Debug)]
pub struct MoveIsCost;

impl<S: State, M, F, G, C> FromFn<S, M, F, G, C> {
    /// Gives flat indices to the states within the bounds. It does not confine the search to them.
    ///
    /// A range leaves out its end: write `0..n + 1`, and not `0..=n`.
    pub fn within(self, half_open_bounds: Bounds<S>) -> Self {
        Self { bounds: half_open_bounds, ..self }
    }

    /// Says which states are goals.
    pub fn goal<H: Fn(&S) -> bool>(self, goal: H) -> FromFn<S, M, F, H, C> {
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
    pub fn undirected(self, goals: impl IntoIterator<Item = S>) -> FromFn<S, M, F, Undirected<S>, C> {
        self.with_goal(Undirected(goals.into_iter().collect()))
    }

    /// Lists the goals, and gives a closure that pushes each move that leads to a state, with the state that it leads
    /// from. That makes the problem [`Reversible`]; [`Search::bidirectional_dijkstra`](crate::Search::bidirectional_dijkstra)
    /// has an example.
    pub fn backwards<B>(
        self,
        goals: impl IntoIterator<Item = S>,
        moves_into: B,
    ) -> FromFn<S, M, F, Backwards<S, B>, C>
    where
        B: Fn(&S, &mut Sink<'_, M, S>),
    {
        self.with_goal(Backwards(Undirected(goals.into_iter().collect()), moves_into))
    }

    fn with_goal<H>(self, goal: H) -> FromFn<S, M, F, H, C> {
        let Self { starts, bounds, successors, cost, moves, .. } = self;
        FromFn { starts, bounds, successors, goal, cost, moves }
    }

    /// Makes the problem [`Weighted`]. The closure is given the state before, the move and the state after.
    pub fn with_cost<K: Cost, D: Fn(&S, &M, &S) -> K>(self, cost: D) -> FromFn<S, M, F, G, Given<D>> {
        self.priced(Given(cost))
    }

    /// Makes the problem [`Weighted`], with each move as its own cost.
    pub fn weighted(self) -> FromFn<S, M, F, G, MoveIsCost>
    where
        M: Cost,
    {
        self.priced(MoveIsCost)
    }

    fn priced<D>(self, cost: D) -> FromFn<S, M, F, G, D> {
        let Self { starts, bounds, successors, goal, moves, .. } = self;
        FromFn { starts, bounds, successors, goal, cost, moves }
    }
}

impl<S, M, F, G, C> Problem for FromFn<S, M, F, G, C>
where
    S: State<Bounds: Clone>,
    F: Fn(&S, &mut Sink<'_, M, S>),
    G: Goal<S>,
{
    type State = S;
    type Move = M;

    fn bounds(&self) -> Bounds<S> {
        self.bounds.clone()
    }

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.starts.0.iter().chain(&self.starts.1).cloned()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        self.goal.holds(state)
    }

    #[inline]
    fn successors(&self, state: &S, out: &mut impl Successors<M, S>) {
        out.with_sink(|sink| (self.successors)(state, sink));
    }
}

impl<S, M, F, G, C, K> Weighted for FromFn<S, M, F, G, Given<C>>
where
    S: State<Bounds: Clone>,
    F: Fn(&S, &mut Sink<'_, M, S>),
    G: Goal<S>,
    C: Fn(&S, &M, &S) -> K,
    K: Cost,
{
    type Cost = K;

    #[inline]
    fn cost(&self, from: &S, mv: &M, to: &S) -> K {
        (self.cost.0)(from, mv, to)
    }
}

impl<S, M, F, G> Weighted for FromFn<S, M, F, G, MoveIsCost>
where
    S: State<Bounds: Clone>,
    M: Cost,
    F: Fn(&S, &mut Sink<'_, M, S>),
    G: Goal<S>,
{
    type Cost = M;

    #[inline]
    fn cost(&self, _: &S, mv: &M, _: &S) -> M {
        *mv
    }
}

impl<S, M, F, C> Reversible for FromFn<S, M, F, Undirected<S>, C>
where
    S: State<Bounds: Clone>,
    F: Fn(&S, &mut Sink<'_, M, S>),
{
    fn goals(&self) -> impl IntoIterator<Item = S> {
        self.goal.0.iter().cloned()
    }

    #[inline]
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S>) {
        self.moves_from(state, &mut Vec::new()).drain(..).for_each(|edge| out.push((), edge.to));
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

impl<S, M, F, B, C> Reversible for FromFn<S, M, F, Backwards<S, B>, C>
where
    S: State<Bounds: Clone>,
    F: Fn(&S, &mut Sink<'_, M, S>),
    B: Fn(&S, &mut Sink<'_, M, S>),
{
    fn goals(&self) -> impl IntoIterator<Item = S> {
        self.goal.0.0.iter().cloned()
    }

    #[inline]
    fn predecessors(&self, state: &S, out: &mut impl Successors<(), S>) {
        let mut moves = Sink::new(Vec::new());
        self.moves_into(state, &mut moves);
        moves.edges.into_iter().for_each(|edge| out.push((), edge.to));
    }

    #[inline]
    fn moves_into(&self, state: &S, out: &mut impl Successors<M, S>) {
        out.with_sink(|sink| (self.goal.1)(state, sink));
    }
}

impl<S: State<Bounds: fmt::Debug> + fmt::Debug, M, F, G, C> fmt::Debug for FromFn<S, M, F, G, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn")
            .field("starts", &Vec::from_iter(self.starts.0.iter().chain(&self.starts.1)))
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
