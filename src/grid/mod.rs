//! Rectangular maps and pieces that move over them, with a guide for games.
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
//! For a unit that moves in eight directions and cuts no corner, use an [`OctileMap`]. It also has
//! [lines of sight](OctileMap::sees), and [smooths](OctileMap::smooth) a path into waypoints.
//!
//! # Terrain costs, and many units
//!
//! Push what a step costs as its move. For many trips over one map, work out [`Landmarks`](crate::Landmarks) once, and
//! keep a [`Workspace`](crate::Workspace) for each thread. For the nearest few of many targets, ask for
//! [`goal_paths`](crate::Search::goal_paths).
//!
//! ```
//! use flatsearch::grid::{Cell, Grid};
//! use flatsearch::{Landmarks, Search, Workspace, from_fn};
//!
//! let tolls = Grid::parse("1191\n1991\n1111", |digit| digit.to_digit(10))?;
//! let walk = |start: Cell| {
//!     let steps = from_fn([start], |&cell, out| tolls.neighbors(cell).for_each(|(next, &toll)| out.push(toll, next)));
//!     steps.within(tolls.size()).weighted()
//! };
//! let (landmarks, mut workspace) = (Landmarks::new(walk(Cell::new(0, 0)), 8)?, Workspace::new());
//! for (unit, target, cost) in [(Cell::new(0, 0), Cell::new(0, 3), 7), (Cell::new(2, 3), Cell::new(0, 1), 6)] {
//!     let search = Search::astar(walk(unit).goal(|&cell| cell == target), landmarks.towards(&target));
//!     assert_eq!(search.reuse(&mut workspace).cost(), Some(cost));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! If a large network never changes and gets many thousands of queries, as a road map does, a contraction hierarchy such
//! as [`fast_paths`](https://docs.rs/fast_paths) is the better tool. It must be built again after any change.
//!
//! # Wide units, and walls built during play
//!
//! [`OctileMap::for_unit`] gives a map for each width of unit. [`OctileMap::set`] builds or removes a wall at once, even
//! while a [`Running`](crate::Running) search is paused. Landmarks outlive new walls and higher costs, but not a wall
//! that goes, so work them out with every door open.
//!
//! # Positions of another crate's type
//!
//! A type such as `glam::IVec2` is a state once it is wrapped in [`Hashed`](crate::Hashed), and
//! [`compat`](crate::compat) takes it as it is. For landmarks and the most speed, search over `(pos.x, pos.y)`, with
//! `.within((0..width, 0..height))`.
//!
//! # Ending next to a closed goal
//!
//! To walk up to a chest or an enemy, make its neighbours the goals, and take a step off the heuristic.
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
//!
//! # A flee map
//!
//! To run away well, a unit should head for a safe place, even past the threat, and not just into the nearest corner.
//! Make every cell a start that costs the less the further it is from the threat, and follow the parents.
//!
//! ```
//! use flatsearch::grid::{Cell, Grid};
//! use flatsearch::{Search, from_fn};
//!
//! let hall = Grid::parse("........................", |_| Some(()))?;
//! let walk = |starts: Vec<Cell>| {
//!     let steps = from_fn(starts, |&cell, out| hall.neighbors(cell).for_each(|(next, _)| out.push(1.0, next)));
//!     Search::dijkstra(steps.within(hall.size()).weighted())
//! };
//! let (unit, wolf) = (Cell::new(0, 1), Cell::new(0, 2));
//! let danger = walk(vec![wolf]).distances();
//! let far = danger.iter().last().unwrap().1;
//! let everywhere = walk(danger.iter().map(|(&cell, _)| cell).collect());
//! let flee = everywhere.start_costs(|cell| 1.5 * (far - danger.get(cell).unwrap())).distances();
//! assert_eq!(flee.parent(&unit), Some(&wolf)); // a dash for the far end
//! # Ok::<(), flatsearch::grid::BoardError>(())
//! ```

pub(crate) mod geometry;
pub(crate) mod lattice;
pub(crate) mod octile;
pub(crate) mod text;

#[cfg(all(feature = "puzzles", feature = "std"))]
pub use crate::puzzles::text::{Boards, ReadError};
#[cfg(feature = "puzzles")]
pub use crate::puzzles::text::{Drawing, MoveError, MoveFault, Puzzle};
pub use geometry::{Cell, Direction, Entries, Grid, Size};
pub use lattice::{King, Knight, Lattice, Piece, Placement, Posed, Route, Step, Walker};
pub use octile::{OctileMap, Trip};
pub use text::{BoardError, BoardFault, MAX_CELLS, MAX_LINE_BYTES};
