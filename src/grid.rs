//! Rectangular maps, and pieces that move over them.
//!
//! [`Cell`] is a search state whose bounds are a [`Size`], and a [`Grid`] holds a value for each cell:
//!
//! ```
//! use flatsearch::grid::{Direction, Grid};
//! use flatsearch::{bfs, from_fn};
//!
//! let maze: Grid<char> = "S.#\n#.#\n#.E".parse()?;
//! let walk = from_fn(maze.find(&'S'), |&cell, out| {
//!     for direction in Direction::ALL {
//!         let next = cell.step(direction);
//!         out.push_if(maze.get(next).is_some_and(|&tile| tile != '#'), direction, next);
//!     }
//! });
//! let path = bfs(&walk.within(maze.size()).goal(|&cell| maze[cell] == 'E')).unwrap();
//! assert_eq!(path.moves().iter().map(|d| d.letter()).collect::<String>(), "RDDR");
//! # Ok::<(), flatsearch::grid::BoardError>(())
//! ```
//!
//! Where every move is a fixed offset, a [`Lattice`] is shorter to write and several times as fast:
//!
//! ```
//! use flatsearch::Search;
//! use flatsearch::grid::{Grid, Lattice, Walker};
//!
//! let maze: Grid<char> = "S.#\n#.#\n#.E".parse()?;
//! let map = Lattice::<Walker>::from_grid(&maze, |&tile| tile != '#');
//! assert_eq!(Search::wavefront(&map.route(maze.find(&'S'), maze.find(&'E'))).cost(), Some(4));
//! # Ok::<(), flatsearch::grid::BoardError>(())
//! ```

pub use crate::geometry::{Cell, Direction, Grid, Size};
pub use crate::lattice::{King, Knight, Lattice, Piece, Placement, Posed, Route, Step, Walker};
pub use crate::text::{BoardError, BoardFault, Drawing, MAX_CELLS, MAX_LINE_BYTES, MoveError, MoveFault};
#[cfg(feature = "std")]
pub use crate::text::{Boards, ReadError};
