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
//!
//! For a unit that moves in eight directions and cuts no corner, use an [`OctileMap`].
//!
//! # Ending next to a closed goal
//!
//! To walk up to a chest or an enemy, make its neighbours the goals, and take a step off the estimate.
//!
//! ```
//! use flatsearch::grid::Grid;
//! use flatsearch::{astar, from_fn};
//!
//! let room: Grid<char> = "S..#\n.#.C".parse()?;
//! let chest = room.find(&'C').unwrap();
//! let walk = from_fn(room.find(&'S'), |&cell, out| {
//!     room.neighbors(cell).for_each(|(next, &tile)| out.push_if(tile == '.', 1, next));
//! });
//! let walk = walk.within(room.size()).goal(|cell| cell.manhattan(chest) == 1).weighted();
//! assert_eq!(astar(&walk, |cell| cell.manhattan(chest).saturating_sub(1)).unwrap().cost(), 3);
//! # Ok::<(), flatsearch::grid::BoardError>(())
//! ```
//!
//! # A flow field, when costs depend on direction
//!
//! One search from the destination steers any number of units. It runs against their direction of travel, so each
//! of its moves must cost what the opposite move does.
//!
//! ```
//! use flatsearch::grid::{Cell, Grid};
//! use flatsearch::{Search, from_fn};
//!
//! let heights = Grid::parse("591\n431", |digit| digit.to_digit(10))?;
//! let effort = |from: Cell, to: Cell| 1 + heights[to].saturating_sub(heights[from]); // uphill is dear
//! let camp = Cell::new(0, 2);
//! let backwards = from_fn([camp], |&cell, out| {
//!     heights.neighbors(cell).for_each(|(before, _)| out.push(effort(before, cell), before));
//! });
//! let field = Search::dijkstra(backwards.within(heights.size()).weighted()).distances();
//!
//! let unit = Cell::new(0, 0);
//! assert_eq!((field.get(&unit), field.parent(&unit)), (Some(4), Some(&Cell::new(1, 0)))); // its next step
//! # Ok::<(), flatsearch::grid::BoardError>(())
//! ```

pub(crate) mod geometry;
pub(crate) mod lattice;
pub(crate) mod octile;
pub(crate) mod text;

#[cfg(all(feature = "puzzles", feature = "std"))]
pub use crate::puzzles::text::{Boards, ReadError};
#[cfg(feature = "puzzles")]
pub use crate::puzzles::text::{Drawing, MoveError, MoveFault};
pub use geometry::{Cell, Direction, Entries, Grid, Size};
pub use lattice::{King, Knight, Lattice, Piece, Placement, Posed, Route, Step, Walker};
pub use octile::{OctileMap, Trip};
pub use text::{BoardError, BoardFault, MAX_CELLS, MAX_LINE_BYTES};
