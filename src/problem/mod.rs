//! How a user describes a search space: where it starts, where it ends, and what follows each state.

mod cost;
mod pointers;
mod successors;
mod sum;

use crate::state::{Bounds, State};
use alloc::vec::Vec;

pub use cost::{Cost, ZeroOne};
pub use successors::{Edge, Sink, Step, Successors, is_plain, push_if};
pub use sum::{Arithmetic, ExactSum, Seal, Sum, WideCosts};

/// A search space. For a quick one made of closures, see [`from_fn`](crate::from_fn).
///
/// # Laws
///
/// BFS, 0-1 BFS, Dijkstra and A* have none: they [call a problem in the textbook's order](crate#the-order-of-calls), and
/// make a path from their own records.
///
/// Some searches expand a state again: `shortest_paths`, `ranked_paths`, a table's paths, IDA*, the backward half of a
/// bidirectional search, and a search that has been paused. For those, [`successors`](Problem::successors) must be
/// pure: for equal states it pushes the same moves, in any order. If a move has vanished they panic, but for a paused
/// search, which lets the problem change.
///
/// # Example
///
/// ```
/// use flatsearch::{Problem, Successors, bfs};
/// use std::ops::Range;
///
/// /// Reach a number from 1, by doubling or adding one.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Move = &'static str;
///
///     fn bounds(&self) -> Range<u32> { 0..self.0 + 1 }
///     fn starts(&self) -> impl IntoIterator<Item = u32> { [1] }
///     fn is_goal(&self, &n: &u32) -> bool { n == self.0 }
///
///     fn successors(&self, &n: &u32, out: &mut impl Successors<&'static str, u32>) {
///         out.push_if(2 * n <= self.0, "double", 2 * n);
///         out.push_if(n < self.0, "add one", n + 1);
///     }
/// }
///
/// assert_eq!(bfs(&Reach(10)).unwrap().moves(), ["double", "double", "add one", "double"]);
/// ```
///
/// # Problems of several types
///
/// A reference, a `Box`, an `Rc` or an `Arc` of a problem is a problem too, but `dyn Problem` is no type. Put a trait of
/// your own behind the `dyn`, with a [`Sink`] for its moves, and search it through [`from_fn`](crate::from_fn):
///
/// ```
/// use flatsearch::{Sink, bfs, from_fn};
///
/// trait Game {
///     fn moves(&self, from: &u32, out: &mut Sink<'_, char, u32>);
/// }
///
/// struct Adding(u32);
/// impl Game for Adding {
///     fn moves(&self, from: &u32, out: &mut Sink<'_, char, u32>) { out.push('+', from + self.0) }
/// }
///
/// struct Doubling;
/// impl Game for Doubling {
///     fn moves(&self, from: &u32, out: &mut Sink<'_, char, u32>) { out.push('*', from * 2) }
/// }
///
/// let games: [Box<dyn Game>; 2] = [Box::new(Adding(3)), Box::new(Doubling)];
/// let costs = games.map(|game| {
///     let problem = from_fn([1], |from, out| game.moves(from, out)).goal(|&n| n == 16);
///     bfs(problem).unwrap().cost()
/// });
/// assert_eq!(costs, [5, 4]);
/// ```
pub trait Problem {
    /// A point in the space.
    type State: State;

    /// What leads from one state to the next, as it should appear in a [`Path`](crate::Path). Use `()` if
    /// the states say enough.
    type Move;

    /// The part of the space that gets flat indices. States outside it are still searched, more slowly.
    fn bounds(&self) -> Bounds<Self::State>;

    /// The states that cost nothing to reach. There may be none, and they may repeat.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Whether a path may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Pushes each move from `state`, with the state that it leads to.
    fn successors(&self, state: &Self::State, out: &mut impl Successors<Self::Move, Self::State>);

    /// Whether the problem has given up, as one from [`try_from_fn`](crate::try_from_fn) does at an error. A search
    /// then takes a missing move for no broken law, and its answer means nothing.
    fn has_failed(&self) -> bool {
        false
    }
}

/// A problem whose moves have costs.
///
/// # Laws
///
/// [`cost`](Weighted::cost) is never negative or NaN: a search that meets such a cost panics. One that ends
/// first knows nothing of it, even if it would have made a path cheaper. An infinite cost is no move.
///
/// # Example
///
/// ```
/// # use flatsearch::{Problem, Search, Successors, Weighted};
/// /// Climb stairs one or two at a time, paying the toll of each stair that you land on.
/// struct Stairs(Vec<u32>);
/// # impl Problem for Stairs {
/// #     type State = usize;
/// #     type Move = ();
/// #     fn bounds(&self) -> std::ops::Range<usize> { 0..self.0.len() }
/// #     fn starts(&self) -> impl IntoIterator<Item = usize> { [0] }
/// #     fn is_goal(&self, &at: &usize) -> bool { at + 1 == self.0.len() }
/// #     fn successors(&self, &at: &usize, out: &mut impl Successors<(), usize>) {
/// #         for to in [at + 1, at + 2] { out.push_if(to < self.0.len(), (), to) }
/// #     }
/// # }
///
/// impl Weighted for Stairs {
///     type Cost = u32;
///
///     fn cost(&self, _from: &usize, _move: &(), &to: &usize) -> u32 { self.0[to] }
/// }
///
/// assert_eq!(Search::dijkstra(&Stairs(vec![0, 9, 1, 1, 9, 2])).cost(), Some(4));
/// ```
///
/// An engine that needs costs does not take a problem without them:
///
/// ```
/// # use flatsearch::{Search, from_fn};
/// Search::dijkstra(&from_fn([0u8], |&n, out| out.push((), n / 2)).with_cost(|_, _, _| 1)).cost();
/// ```
///
/// ```compile_fail,E0277
/// # use flatsearch::{Search, from_fn};
/// Search::dijkstra(&from_fn([0u8], |&n, out| out.push((), n / 2))).cost();
/// ```
#[diagnostic::on_unimplemented(
    message = "the moves of `{Self}` have no costs",
    note = "on a problem made by `from_fn`, call `.weighted()` if you push `(cost, state)`, or else `.with_cost(|from, mv, to| ..)`",
    note = "for a type of your own, implement `flatsearch::Weighted`",
    note = "if every move costs the same, use `bfs`"
)]
pub trait Weighted: Problem {
    /// [`ZeroOne`] for 0-1 BFS; otherwise an integer, a float or a pair.
    type Cost: Cost;

    /// The cost of the legal move `mv`, which leads from `from` to `to`.
    fn cost(&self, from: &Self::State, mv: &Self::Move, to: &Self::State) -> Self::Cost;

    /// What it costs to begin at `start`. Only Dijkstra and A* ask, so only this crate may answer.
    #[doc(hidden)]
    #[inline]
    fn start_cost(&self, _start: &Self::State, _: Seal) -> SumOf<Self> {
        Default::default()
    }

    /// If this is a trip over an octile map: a bit for each open cell. Landmarks know their map by these.
    #[doc(hidden)]
    fn open_cells(&self, _: Seal) -> Option<Vec<u64>> {
        None
    }
}

/// What the costs of `P` add up to.
pub type SumOf<P> = <<P as Weighted>::Cost as Cost>::Sum;

/// A problem that can also be searched backwards, by [`bidirectional_bfs`](crate::bidirectional_bfs) or
/// [`bidirectional_dijkstra`](crate::Search::bidirectional_dijkstra).
///
/// # Laws
///
/// `goals` lists exactly the states for which `is_goal` is true, and `predecessors` of `b` pushes `a`
/// exactly when `successors` of `a` pushes `b`.
///
/// Debug builds check these on the first few dozen moves of each bidirectional search and each repair, and panic with
/// the law that was broken. A search overlooks a fault in `predecessors` that it has not seen join the two ends.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    note = "implement `flatsearch::Reversible`, or call `.undirected(goals)` or `.backwards(goals, ..)` on a problem made by `from_fn`"
)]
pub trait Reversible: Problem {
    /// Every goal.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;

    /// Pushes each state from which one move leads to `state`.
    fn predecessors(&self, state: &Self::State, out: &mut impl Successors<(), Self::State>);

    /// Pushes each move that leads to `state`, with the state that it leads from. A search with costs needs the moves.
    ///
    /// By default they are found among the successors of each predecessor, which is as many times slower as a state has
    /// moves. Override it if you can name them.
    fn moves_into(&self, state: &Self::State, out: &mut impl Successors<Self::Move, Self::State>) {
        let mut earlier = Sink::new(Vec::new());
        let mut moves = Sink::new(Vec::new());
        self.predecessors(state, &mut earlier);
        earlier.edges.dedup_by(|a, b| a.to == b.to);
        for Edge { to: from, .. } in earlier.edges {
            self.successors(&from, &mut moves);
            for edge in moves.edges.drain(..).filter(|edge| edge.to == *state) {
                out.push(edge.into_parts().0, from.clone());
            }
        }
    }

    /// Whether the predecessors of every state are its successors. If so, a search may ask for those instead.
    fn is_undirected(&self) -> bool {
        false
    }
}
