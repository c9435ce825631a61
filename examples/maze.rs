//! A maze where turning is dear: `from_fn`, `Grid`, a packed state, and every best path at once.

mod shared;

use clap::Parser;
use flatsearch::grid::{Cell, Direction, Grid};
use flatsearch::{Search, from_fn, impl_state};
use std::path::PathBuf;
use std::process::ExitCode;

/// Marks with "o" every tile that lies on a cheapest way from S, facing right, to E. A step costs one.
#[derive(Parser)]
#[command(name = "maze")]
struct Args {
    /// A grid of # and . with one S and one E, of up to 2^24 cells [default: standard input or, if that is a terminal, a built-in maze]
    file: Option<PathBuf>,

    /// The cost of a quarter turn
    #[arg(long, default_value_t = 1000, value_name = "COST")]
    turn: u32,
}

const MAX_CELLS: usize = 1 << 24;

/// A cell and the way that the walker faces, in four bytes. `(Cell, Direction)` is a state too, but takes 24.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pose(u32);
impl_state!(struct Pose(u32));

impl Pose {
    fn new(cell: Cell, facing: Direction, cols: usize) -> Self {
        Self((4 * (cell.row * cols + cell.col) + facing as usize) as u32)
    }

    fn parts(self, cols: usize) -> (Cell, Direction) {
        let number = self.0 as usize / 4;
        (
            Cell::new(number / cols, number % cols),
            Direction::ALL[self.0 as usize % 4],
        )
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run_on(
        args.file.as_deref(),
        include_str!("boards/maze.txt"),
        |input, out| {
            let text = shared::read_text(input)?;
            let maze = Grid::parse(&text, |tile| {
                Some(tile.to_ascii_uppercase()).filter(|&tile| "#.SE".contains(tile))
            })?;
            let [start, end] = ['S', 'E'].map(|marker| {
                let mut cells = maze
                    .iter()
                    .filter(|&(_, &tile)| tile == marker)
                    .map(|(cell, _)| cell);
                cells
                    .next()
                    .filter(|_| cells.next().is_none())
                    .ok_or(format!("the maze needs exactly one {marker}"))
            });
            let (start, end) = (start?, end?);

            let cols = maze.size().cols;
            let cells = maze.as_slice().len();
            if cells > MAX_CELLS {
                return Err(
                    format!("the maze is too large: the limit is {MAX_CELLS} cells").into(),
                );
            }

            let walk = from_fn([Pose::new(start, Direction::Right, cols)], |pose, out| {
                let (cell, facing) = pose.parts(cols);
                if maze.get(cell.step(facing)).is_some_and(|&tile| tile != '#') {
                    out.push(1, Pose::new(cell.step(facing), facing, cols));
                }
                out.push(args.turn, Pose::new(cell, facing.turn_left(), cols));
                out.push(args.turn, Pose::new(cell, facing.turn_right(), cols));
            })
            .within((0..4 * cells as u32,))
            .goal(|pose| pose.parts(cols).0 == end)
            .weighted();

            // With free turns every state can lie on a best path, and 2 GiB holds only so many of those.
            let most = if args.turn == 0 { 1 << 25 } else { u64::MAX };
            let best = Search::dijkstra(&walk).max_states(most).shortest_paths();
            let Some(best) = best.map_err(|_| {
                format!(
                    "the maze is too large for free turns: the limit is {} open cells",
                    most / 4
                )
            })?
            else {
                return Ok(writeln!(out, "There is no way through.")?);
            };
            let mut picture = maze.clone();
            for cell in best
                .states()
                .map(|pose| pose.parts(cols).0)
                .filter(|&cell| maze[cell] == '.')
            {
                picture[cell] = 'o';
            }
            let tiles = picture
                .iter()
                .filter(|(_, tile)| !"#.".contains(**tile))
                .count();
            let paths = best
                .count()
                .map_or("too many to count".into(), |count| count.to_string());
            Ok(writeln!(
                out,
                "{picture}cost: {}, best paths: {paths}, tiles on them: {tiles}",
                best.cost()
            )?)
        },
    )
}
