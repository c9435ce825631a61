//! Shortest-path search over implicit state spaces: puzzles, grids, game states.
//!
//! Describe a problem once, and search it several times as fast as `pathfinding` does. With bounds for its states, a large
//! search marks them in a flat array, and runs about as fast as a hand-written loop. The engines for grids are many times
//! as fast as that. A program written for `pathfinding` needs only another `use` line: see [`compat`].
//!
//! # A first search
//!
//! Give [`from_fn`] the starts, and a closure that pushes each move with the state that it leads to.
//!
//! ```
//! use flatsearch::{bfs, from_fn};
//!
//! // Measure four litres with jugs of three and five.
//! let jugs = from_fn([(0u8, 0u8)], |&(small, big), out| {
//!     let (into_big, into_small) = (small.min(5 - big), big.min(3 - small));
//!     out.push("fill small", (3, big));
//!     out.push("fill big", (small, 5));
//!     out.push("empty small", (0, big));
//!     out.push("empty big", (small, 0));
//!     out.push("pour into big", (small - into_big, big + into_big));
//!     out.push("pour into small", (small + into_small, big - into_small));
//! })
//! .within((0..4, 0..6))
//! .goal(|&(_, big)| big == 4);
//!
//! let path = bfs(&jugs).unwrap();
//! assert_eq!((path.cost(), path.moves()[0]), (6, "fill big"));
//! ```
//!
//! A problem with data and a name of its own implements [`Problem`] instead. For anything but one path, go
//! through [`Search`]: pick an engine, set limits, ask a question.
//!
//! ```
//! # use flatsearch::{Search, from_fn};
//! let collatz = from_fn([27u64], |&n, out| out.push((), if n % 2 == 0 { n / 2 } else { 3 * n + 1 }));
//! let to_one = collatz.goal(|&n| n == 1);
//! assert_eq!(Search::bfs(&to_one).cost(), Some(111));
//! assert_eq!(Search::bfs(&to_one).max_cost(2).distances().get(&41), Some(2));
//! assert!(Search::bfs(&to_one).max_states(50).path().is_err());
//! ```
//!
//! "No path" is `None`, a limit or a bad board is a typed error, and a broken law (of [`State`],
//! [`Problem`], [`Weighted`] or [`Reversible`]) that a search notices is a panic that names it. Only debug builds notice
//! two states that share an index, or a move that cannot be followed backwards.
//!
//! # Choosing an engine
//!
//! Take the first that fits.
//!
//! | Your moves | Engine |
//! |---|---|
//! | go eight ways on a map, and cut no corner | [`Search::jump_points`], on a [`grid::OctileMap`] |
//! | are fixed offsets on a grid, and all cost the same | [`Search::wavefront`], on a [`grid::Lattice`] |
//! | all cost the same, and you want most of a huge space | [`Search::dense`] |
//! | all cost the same, can be undone, and lead to known goals | [`Search::bidirectional_bfs`] |
//! | all cost the same | [`Search::bfs`] |
//! | cost zero or one | [`Search::zero_one_bfs`] |
//! | have any costs, and you have a heuristic for what is left | [`Search::astar`] or, if its states will not fit in memory, [`Search::ida_star`] |
//! | have any costs, can be followed backwards, and lead to known goals | [`Search::bidirectional_dijkstra`] |
//! | have any costs | [`Search::dijkstra`] |
//!
//! # Asking a question
//!
//! A question that an engine cannot answer does not compile.
//!
//! | Question | Answer | Engines |
//! |---|---|---|
//! | [`cost`](Search::cost), [`nearest_goal`](Search::nearest_goal) | the least cost of a goal, or that and the goal | all |
//! | [`path`](Search::path); [`resume`](Search::resume), [`start`](Search::start) | a cheapest path, at once or a little at a time | all but `dense` |
//! | [`outcome`](Search::outcome) | a cheapest path, or else whether `max_cost` has cut the search off | `bfs`, `zero_one_bfs`, `dijkstra`, `wavefront` |
//! | [`closest`](Search::closest), [`try_closest`](Search::try_closest) | a path to a goal, or as near to one as it gets | `astar`, `jump_points` |
//! | [`distances`](Search::distances) | the cost and the parent of every state | `bfs`, `zero_one_bfs`, `dijkstra`, `wavefront` |
//! | [`layers`](Search::layers), [`counts`](Search::counts) | the states of each cost in turn, or how many they are | `bfs`, `zero_one_bfs`, `dijkstra`, `wavefront`, `dense` |
//! | [`table`](Search::table) | the cost of each flat index | `bfs`, `zero_one_bfs`, `dijkstra`, `wavefront`, `dense` |
//! | [`shortest_paths`](Search::shortest_paths) | every cheapest path | `bfs`, `zero_one_bfs`, `dijkstra`, `astar`, `wavefront`, `dense` |
//! | [`goal_paths`](Search::goal_paths) | a path to each goal, nearest first | `bfs`, `zero_one_bfs`, `dijkstra` |
//! | [`ranked_paths`](Search::ranked_paths) | every path, by rising cost | `dijkstra` |
//! | [`regions`](Search::regions) | what each start reaches that no earlier one did | `bfs` |
//!
//! For many trips over one map, [`Landmarks`] make a heuristic for you. Where a good path will do, give A* a
//! [`weight`](Search::weight). The [`grid`] module has a guide for games.
//!
//! A [`Cost`] is an integer, a float, or a pair whose second part breaks ties. In a game, keep a [`Workspace`] so that
//! searches reuse their memory, and spread a long one over frames with [`Paused`]. When the map changes,
//! [repair](Table::repair) a table or landmarks.
//!
//! # The order of calls
//!
//! BFS, 0-1 BFS, Dijkstra and A* promise what the textbook's do, so a closure may keep state of its own:
//!
//! - `successors` is called once for a state, in order of cost. A* goes by cost plus heuristic, and expands a state
//!   again only if an inconsistent heuristic has hidden a cheaper way.
//! - The search ends at the first goal in that order, whatever the heuristic says there. That goal is not expanded, and
//!   no closure is called after it is found.
//! - A path is made from the search's own records, moves included.
//! - Limits, pauses, bounds and threads never change which path is found.
//!
//! # Giving a state a flat index
//!
//! Integers, tuples, arrays, [`grid::Cell`] and [`Permutation`] have one as soon as you give their bounds;
//! [`State`] has the table. For your own struct or enum, list its parts to [`impl_state!`]. Anything else
//! is hashed, and so is any state outside the bounds: wrong bounds cost speed, never correctness. The hash's seed is
//! fixed, so every run does the same work, but states that are chosen to collide can make a search slow. If strangers
//! choose your states, set a `timeout`.
//!
//! To see that it worked, look at [`Stats::interned`] at the end of a long search. If that is not zero,
//! [`Stats::hashed`] tells whether states lie outside the bounds. If none do, the bounds are too generous to pay.
//!
//! ```
//! use flatsearch::{Search, from_fn, impl_state};
//! use std::ops::ControlFlow;
//!
//! #[derive(Clone, Copy, PartialEq, Eq, Hash)]
//! struct Hero { room: u32, has_key: bool }
//! impl_state!(struct Hero { room: u32, has_key: bool });
//!
//! let castle = from_fn([Hero { room: 0, has_key: false }], |&hero, out| {
//!     out.push_if(hero.room < 999, "walk", Hero { room: hero.room + 1, ..hero });
//!     out.push_if(hero.room == 500, "take the key", Hero { has_key: true, ..hero });
//! })
//! .within((0..1000, ())); // a bound for each field
//!
//! let mut interned = 0;
//! let search = Search::bfs(&castle).watch(|stats| {
//!     interned = stats.interned;
//!     ControlFlow::Continue(())
//! });
//! assert_eq!(search.distances()?.len(), 1500);
//! assert_eq!(interned, 0);
//! # Ok::<(), flatsearch::Stopped>(())
//! ```
//!
//! Bounds may be generous. A large bit set is allocated only once the search has reached enough states to
//! pay for it, so a short search in a space of 2^60 states is instant.
//!
//! For the most speed, keep states small (one integer is best), use [`push_if`](Successors::push_if) where
//! a move's legality is hard to predict, and ask for [`cost`](Search::cost) when you need no path.
//!
//! # Coming from `pathfinding`
//!
//! [`compat`] has all of its searches as they are, so a program needs only another `use` line. For moves, limits
//! and the most speed, describe a problem. With `p = from_fn([start], successors).within(bounds).goal(success)`,
//! and `.with_cost(..)` for weights:
//!
//! | `pathfinding` | `flatsearch` |
//! |---|---|
//! | `bfs` | [`bfs(&p)`](bfs) |
//! | `bfs_bidirectional` | [`bidirectional_bfs(&p)`](bidirectional_bfs), with [`.undirected([goal])`](FromFn::undirected) or a [`Reversible`] problem |
//! | `bfs_reach` | `Search::bfs(&p).layers()` |
//! | `bfs_loop` | [`bfs(&p)`](bfs), with the start's successors as starts and the start as goal |
//! | `dijkstra` | `Search::dijkstra(&p).path()` |
//! | `dijkstra_bidirectional` | `Search::bidirectional_dijkstra(&p).path()`, with [`.backwards([goal], ..)`](FromFn::backwards) |
//! | `dijkstra_all`, `build_path` | `Search::dijkstra(&p).distances()`, [`Distances::states_to`] |
//! | `dijkstra_partial` | `Search::dijkstra(&p).max_cost(c).distances()`, which stops at a cost and not at a goal |
//! | `dijkstra_reach` | `Search::dijkstra(&p).layers()`, for whole-number costs |
//! | `astar`, `fringe` | `Search::astar(&p, heuristic).path()` |
//! | `astar_bag` | `Search::astar(&p, heuristic).shortest_paths()` |
//! | `idastar`, `iddfs` | `Search::ida_star(&p, heuristic).path()`, with `\|_\| 0` for `iddfs` |
//! | `yen` | `Search::dijkstra(&p).ranked_paths().take(k)` |
//! | `count_paths` | [`count_paths(&p)`](count_paths) |
//! | `connected_components` | `Search::bfs(&p).regions()`, with every state as a start; [`grid::Grid::label_regions`] |
//! | `Grid`, `Matrix` | [`grid::Lattice`], [`grid::Grid`] |
//!
//! Only `compat` has `dfs` and cost types of your own. This crate has none of the algorithms that are
//! not searches: flows, matchings, strongly connected components, spanning trees and topological sorts.
//!
//! # Puzzles
//!
//! The modules `sokoban`, `push_box` and `rolling_block` (Bloxorz) are complete solvers built on these engines, with
//! readers for the boards that people really have.
//!
//! # Features
//!
//! `std` and `puzzles` are on by default. Without `std` the crate needs only `alloc`, and lacks `Search::timeout`,
//! the parts of `compat` that use a `HashMap`, and the puzzles' `read` functions. Without `puzzles` it lacks the three solvers, and builds
//! sooner. `rayon` adds `Search::parallel` and `compat::parallel`, which run BFS, Dijkstra, A* or the dense engine on
//! every core.
//!
//! `serde` saves and loads a [`Path`], a [`Table`] with its bounds, [`Landmarks`], a [`grid::Grid`], and the built-in
//! states, moves and sizes that they hold. Loading checks what it is given, and every later release will read what this one
//! has saved.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Each module uses only those above it.
mod state;

mod problem;

mod store;

pub mod grid;

mod engine;

mod search;

#[cfg(feature = "puzzles")]
mod puzzles;

#[cfg(feature = "puzzles")]
pub use puzzles::{push_box, rolling_block, sokoban};

// The parts of a problem that is made from closures. A program names them only to write out that problem's type.
#[doc(hidden)]
pub mod closures {
    pub use crate::search::from_fn::parts::*;
    pub use crate::search::start_costs::StartCosts;
    pub use crate::state::DefaultBounds;
}

/// The engines, as they appear in the type of a [`Search`], and the traits that say what each can do.
///
/// You need these names only to store a search, or to write a function that is generic over engines. Each trait has a
/// type `Sum`, which is what the engine's paths cost.
///
/// ```
/// use flatsearch::engines::Engine;
/// use flatsearch::{Problem, Search, from_fn};
///
/// fn moves<P: Problem, E: Engine<P>>(search: Search<'_, P, E>) -> Option<usize> {
///     Some(search.path()?.moves().len())
/// }
///
/// let count = from_fn([0u8], |&n, out| out.push(2, n + 1)).goal(|&n| n == 3).weighted();
/// assert_eq!([moves(Search::bfs(&count)), moves(Search::dijkstra(&count))], [Some(3); 2]);
/// ```
pub mod engines {
    pub use crate::search::engines::{
        AStar, Bfs, Bidirectional, BidirectionalDijkstra, Dense, Dijkstra, Engine, Exhaustive,
        IdaStar, Informed, JumpPoints, Layered, Wavefront, ZeroOneBfs,
    };

    // These stand in the bounds of questions, or come of a call that changes an engine, so they can be named too.
    #[doc(hidden)]
    pub use crate::engine::{Recall, Resume, Run, Settle, Trace};
    #[doc(hidden)]
    pub use crate::grid::{lattice::OnLattice, octile::OnOctileMap};
    #[doc(hidden)]
    pub use crate::problem::Arithmetic;
    #[doc(hidden)]
    pub use crate::search::GuidedJumpPoints;
    #[doc(hidden)]
    pub use crate::search::engines::{Algorithm, TakesStartCosts};
    #[cfg(feature = "rayon")]
    #[doc(hidden)]
    pub use crate::search::parallel::*;
}

/// The iterators that questions and answers return. You need these names only to store one.
pub mod iter {
    #[doc(no_inline)]
    pub use crate::Layers;
    pub use crate::search::{DistancesIter, GoalPaths, RankedPaths, Regions};
}

/// What goes with a [`Table`].
pub mod table {
    pub use crate::search::table::{Entry, WrongLength};
}

pub use engine::{Path, Stats, Uncountable, count_paths};
pub use problem::{Cost, ExactSum, Problem, Reversible, Sink, Successors, Sum, Weighted, ZeroOne};
pub use search::from_fn::{FromFn, from_fn, from_fn_mut, try_from_fn};
pub use search::table::Table;
pub use search::{
    Distances, Landmarks, Layers, Outcome, Paused, Running, Search, ShortestPaths, Stopped,
    Workspace,
};
pub use search::{astar, bfs, bidirectional_bfs, compat, dijkstra, limits, zero_one_bfs};
pub use state::{Bounds, Decode, Hashed, NotAPermutation, Permutation, State};

#[doc(hidden)]
pub use state::{append_digit as __append_digit, digits as __digits};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
