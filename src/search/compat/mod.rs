//! The searches of [`pathfinding`](https://docs.rs/pathfinding) 4.18, at the same paths, on this crate's engines.
//!
//! Add one `use` line, and leave the rest as it is. A state is any type that is `Clone + Eq + Hash`, and a cost is any
//! [`Number`], so floats need no wrapper.
//!
//! ```
//! use flatsearch::compat as pathfinding;
//!
//! #[derive(Clone, Debug, PartialEq, Eq, Hash)]
//! struct Square(i32, i32);
//!
//! let jumps = |&Square(x, y): &Square| {
//!     [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)].map(|(dx, dy)| Square(x + dx, y + dy))
//! };
//! let path = pathfinding::prelude::bfs(&Square(1, 1), jumps, |at| *at == Square(4, 6));
//! assert_eq!(path.unwrap().len(), 5);
//! ```
//!
//! In `bfs`, `dijkstra`, `astar` and the reaches, a closure that keeps state sees what it would see in `pathfinding`,
//! ties aside. With the feature `rayon`, the module `parallel` runs the first three on every core.
//!
//! # What differs
//!
//! - States that tie may be taken in another order, so of equally cheap paths another may be chosen.
//! - A negative cost is a panic, where `pathfinding` may give a wrong answer. So is an answer that overflows.
//! - The other functions may call a closure more or less often. `astar_bag` expands states twice.
//!
//! # The rest of `pathfinding`
//!
//! `Matrix`, `Grid`, flows and matchings are not searches, and are not here. Keep both crates, and name the searches.
//! A name that is imported by itself hides one from a glob:
//!
//! ```
//! # mod pathfinding { pub mod prelude { pub struct Matrix; pub fn bfs() {} } }
//! use flatsearch::compat::{bfs, dijkstra};
//! use pathfinding::prelude::*;
//! # assert!(bfs(&0, |&n| [n + 1], |&n| n == 3).is_some());
//! ```
//!
//! # Going further
//!
//! [`from_fn`](crate::from_fn) and [`Search`](crate::Search) take much the same closures. They add moves, limits,
//! many more questions and, if you can give bounds for the states, up to several times the speed.

mod cheapest;
mod node_refs;
mod number;
#[cfg(feature = "rayon")]
pub mod parallel;
mod space;

/// The searches, a module for each kind.
pub mod directed {
    pub mod astar;
    pub mod bfs;
    pub mod count_paths;
    pub mod dfs;
    pub mod dijkstra;
    pub mod fringe;
    pub mod idastar;
    pub mod iddfs;
    pub mod yen;
}

/// Every search, and the types that they return.
pub mod prelude {
    #[doc(no_inline)]
    pub use super::directed::astar::*;
    #[doc(no_inline)]
    pub use super::directed::bfs::*;
    #[doc(no_inline)]
    pub use super::directed::count_paths::*;
    #[doc(no_inline)]
    pub use super::directed::dfs::*;
    #[doc(no_inline)]
    pub use super::directed::dijkstra::*;
    #[doc(no_inline)]
    pub use super::directed::fringe::*;
    #[doc(no_inline)]
    pub use super::directed::idastar::*;
    #[doc(no_inline)]
    pub use super::directed::iddfs::*;
    #[doc(no_inline)]
    pub use super::directed::yen::*;
}

pub use node_refs::NodeRefs;
#[doc(hidden)]
pub use num_traits;
pub use number::Number;
#[doc(no_inline)]
pub use prelude::*;
