//! A maze where turning is dear: `from_fn`, `Grid`, a (cell, direction) state, and every best path at once.

mod shared;

use clap::Parser;
use flatsearch::grid::{Direction, Grid};
use flatsearch::{Search, from_fn};
use std::path::PathBuf;
use std::process::ExitCode;

/// Marks with "o" every tile that lies on a cheapest way from S, facing right, to E. A step costs one.
#[derive(Parser)]
#[command(name = "maze")]
struct Args {
    /// A grid of # and . with one S and one E [default: standard input or, if that is a terminal, a built-in maze]
    file: Option<PathBuf>,

    /// The cost of a quarter turn
    #[arg(long, default_value_t = 1000, value_name = "COST")]
    turn: u32,
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run_on(args.file.as_deref(), include_str!("boards/maze.txt"), |input, out| {
        let text = shared::read_text(input)?;
        let maze =
            Grid::parse(&text, |tile| Some(tile.to_ascii_uppercase()).filter(|&tile| "#.SE".contains(tile)))?;
        let [start, end] = ['S', 'E'].map(|marker| {
            let mut cells = maze.iter().filter(|&(_, &tile)| tile == marker).map(|(cell, _)| cell);
            cells
                .next()
                .filter(|_| cells.next().is_none())
                .ok_or(format!("the maze needs exactly one {marker}"))
        });
        let (start, end) = (start?, end?);

        let walk = from_fn([(start, Direction::Right)], |&(cell, facing), out| {
            let ahead = cell.step(facing);
            out.push_if(maze.get(ahead).is_some_and(|&tile| tile != '#'), 1, (ahead, facing));
            out.push(args.turn, (cell, facing.turn_left()));
            out.push(args.turn, (cell, facing.turn_right()));
        })
        .within((maze.size(), ()))
        .goal(|&(cell, _)| cell == end)
        .with_cost(|_, &cost, _| cost);

        let Some(best) = Search::dijkstra(&walk).shortest_paths() else {
            return Ok(writeln!(out, "There is no way through.")?);
        };
        let mut picture = maze.clone();
        best.states().filter(|(cell, _)| maze[*cell] == '.').for_each(|&(cell, _)| picture[cell] = 'o');
        let tiles = picture.iter().filter(|(_, tile)| !"#.".contains(**tile)).count();
        let paths = best.count().map_or("too many to count".into(), |count| count.to_string());
        Ok(writeln!(out, "{picture}cost: {}, best paths: {paths}, tiles on them: {tiles}", best.cost())?)
    })
}
