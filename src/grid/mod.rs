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
//! # A guide for games
//!
//! The example `siege` is a whole game loop to copy from: units cross terrain to a keep, while walls are built and
//! knocked down. Its parts are the first recipes here.
//!
//! | You have | Use |
//! |---|---|
//! | many units with one destination | [a flow field](#a-flow-field-that-is-repaired) |
//! | a long trip that must not stall a frame | [a paused search](#a-trip-that-is-planned-a-little-each-frame) |
//! | many trips over one map | [landmarks](#many-trips-over-terrain) |
//! | open ground and walls, with no terrain | [an octile map](#wide-units-and-doors) |
//!
//! # A flow field that is repaired
//!
//! One search from the destination steers any number of units. It runs against their direction of travel, so each of
//! its moves must cost what the opposite move does. When cells change, [repair](crate::Table::repair) the table with
//! those cells and their neighbours.
//!
//! ```
//! use flatsearch::grid::{Cell, Grid};
//! use flatsearch::{Reversible, Search, Weighted, from_fn};
//!
//! /// A step costs the toll of the cell that a unit enters, and a toll of zero is a wall.
//! fn flow(tolls: &Grid<u32>, keep: Cell) -> impl Weighted<State = Cell, Cost = u32> + Reversible {
//!     let steps = from_fn([keep], |&cell, out| {
//!         for (next, &toll) in tolls.neighbors(cell) {
//!             out.push_if(toll > 0 && tolls[cell] > 0, (), next);
//!         }
//!     });
//!     steps.within(tolls.size()).undirected([]).with_cost(|&entered, _, _| tolls[entered])
//! }
//!
//! let mut tolls = Grid::parse("111\n151\n191", |digit| digit.to_digit(10))?;
//! let (keep, unit, wall) = (Cell::new(0, 0), Cell::new(1, 2), Cell::new(0, 1));
//! let mut field = Search::dijkstra(flow(&tolls, keep)).table::<u32>()?;
//! assert_eq!(field.get(&unit), Some(3));
//!
//! tolls[wall] = 0;
//! field.repair(flow(&tolls, keep), wall.neighbors().into_iter().chain([wall]))?;
//!
//! // A unit's next step, or else its whole way, which is the path to it read backwards.
//! let cost_by = |(next, toll): (Cell, &u32)| Some((toll + field.get(&next)?, next));
//! assert_eq!(tolls.neighbors(unit).filter_map(cost_by).min(), Some((7, Cell::new(1, 1))));
//! let way = field.path_to(flow(&tolls, keep), &unit).unwrap().into_iter().rev();
//! assert!(way.eq([unit, Cell::new(1, 1), Cell::new(1, 0), keep]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A trip that is planned a little each frame
//!
//! Give each unit a [`Paused`](crate::Paused), and build its search anew on each frame, from plain borrows of the world.
//! The world may change between frames, and the path that comes out is legal now.
//!
//! ```
//! use flatsearch::grid::{Cell, Grid, Size};
//! use flatsearch::{Paused, Search, from_fn};
//! use std::task::Poll;
//!
//! let mut is_open = Grid::new(Size::new(40, 40), true);
//! let (unit, target, wall) = (Cell::new(0, 0), Cell::new(0, 39), Cell::new(0, 3));
//! let mut planning = Paused::new();
//! let path = loop {
//!     let steps = from_fn([unit], |&cell, out| {
//!         for (next, &open) in is_open.neighbors(cell) {
//!             out.push_if(open, 1, next);
//!         }
//!     });
//!     let trip = steps.within(is_open.size()).goal(|&cell| cell == target).weighted();
//!     if let Poll::Ready(path) = Search::astar(trip, |cell| cell.manhattan(target)).resume(&mut planning, 20) {
//!         planning.reset();
//!         break path.unwrap();
//!     }
//!     is_open[wall] = false; // the rest of the frame
//! };
//! assert!(!path.states().contains(&wall));
//! ```
//!
//! # Many trips over terrain
//!
//! Work out [`Landmarks`](crate::Landmarks) once, [repair](crate::Landmarks::repair) them as you would a flow field, and
//! keep a [`Workspace`](crate::Workspace) for each thread. For the nearest few of many targets, ask for
//! [`goal_paths`](crate::Search::goal_paths).
//!
//! ```
//! use flatsearch::grid::{Cell, Grid};
//! use flatsearch::{Landmarks, Reversible, Search, Weighted, Workspace, from_fn};
//!
//! fn trip(tolls: &Grid<u32>, from: Cell, to: Cell) -> impl Weighted<State = Cell, Move = (), Cost = u32> + Reversible {
//!     let steps = from_fn([from], |cell, out| cell.neighbors().into_iter().for_each(|next| out.push((), next)));
//!     steps.confined_to(tolls.size()).undirected([to]).with_cost(|_, _, &next| tolls[next])
//! }
//!
//! let mut tolls = Grid::parse("1191\n1991\n1111", |digit| digit.to_digit(10))?;
//! let (unit, target, bridge) = (Cell::new(0, 0), Cell::new(0, 3), Cell::new(0, 2));
//! let mut landmarks = Landmarks::new(trip(&tolls, unit, unit), 8)?;
//! let mut workspace = Workspace::new();
//! for (toll, cost) in [(9, 7), (1, 3)] {
//!     tolls[bridge] = toll;
//!     landmarks.repair(trip(&tolls, unit, unit), bridge.neighbors().into_iter().chain([bridge]))?;
//!     let search = Search::astar(trip(&tolls, unit, target), landmarks.towards(&target));
//!     assert_eq!(search.reuse(&mut workspace).cost(), Some(cost));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! If a large network never changes and gets many thousands of queries, as a road map does, a contraction hierarchy such
//! as [`fast_paths`](https://docs.rs/fast_paths) is the better tool. It must be built again after any change.
//!
//! # Wide units, and doors
//!
//! [`OctileMap::set`] builds or removes a wall at once, and [`OctileMap::for_unit`] gives a map for each width of unit.
//! Jump points that are [`guided_by`](crate::Search::guided_by) landmarks notice when a wall has gone, and do without
//! them until they are repaired.
//!
//! ```
//! use flatsearch::Search;
//! use flatsearch::grid::{Cell, OctileMap, Size};
//!
//! let mut map = OctileMap::new(Size::new(9, 12), |cell| cell.col != 6);
//! map.set(Cell::new(4, 6), true);
//! map.set(Cell::new(5, 6), true);
//!
//! let cart = map.for_unit(2);
//! let path = Search::jump_points(cart.between(Cell::new(0, 0), Cell::new(0, 10))).path().unwrap();
//! let waypoints = cart.smooth(path.states()); // of its top left cell
//! assert!(waypoints.len() == 4 && waypoints[1].row == 4 && waypoints[2].row == 4);
//! ```
//!
//! # Positions of another crate's type
//!
//! A type such as `glam::IVec2` is a state once it is wrapped in [`Hashed`](crate::Hashed), and
//! [`compat`](crate::compat) takes it as it is. For landmarks and the most speed, search over `(pos.x, pos.y)`, with
//! `.confined_to((0..width, 0..height))`.
//!
//! ```
//! use flatsearch::{bfs, from_fn};
//!
//! struct Position { x: i32, y: i32 }
//! let (unit, target) = (Position { x: 1, y: 1 }, Position { x: 4, y: 0 });
//! let steps = from_fn([(unit.x, unit.y)], |&(x, y), out| {
//!     for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
//!         out.push((), next);
//!     }
//! });
//! let path = bfs(steps.confined_to((0..5, 0..5)).goal(|&at| at == (target.x, target.y))).unwrap();
//! let positions: Vec<Position> = path.into_iter().map(|(x, y)| Position { x, y }).collect();
//! assert_eq!(positions.len(), 5);
//! ```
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
