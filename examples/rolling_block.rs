//! Solves rolling-block boards: `cargo run --release --example rolling_block -- --help`.

mod shared;

use clap::Parser;
use flatsearch::rolling_block::game::{self, Level};
use shared::puzzle::PuzzleArgs;
use shared::{Outcome, Output};
use std::process::ExitCode;

/// Rolls a 1×1×2 block onto the goal. Prints a line for each board: the fewest moves, or "Impossible".
///
/// Tiles: # hole, . firm, E fragile, X the block, O the goal. A board may follow a line with its rows and
/// columns; otherwise blank lines part the boards. Moves are the letters UDLR.
///
/// Rules may follow a board, with cells as row,column from 1: "soft 1,2 toggles 2,4 2,5", "heavy 1,7 opens 2,9" (or
/// closes), and "split 1,11 to 2,11 1,12". S then turns to the other cube. Pictures show s and h for the switches, % for a
/// split, = and - for open and closed bridges, and x for the cube that waits.
#[derive(Parser)]
#[command(name = "rolling_block")]
struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

fn main() -> ExitCode {
    let args = Args::parse();
    shared::run_on(
        args.puzzle.file.as_deref(),
        include_str!("boards/bridge.txt"),
        |input, out| game::read(input).try_for_each(|level| answer(&level?, &args, out)),
    )
}

fn answer(level: &Level, Args { puzzle }: &Args, out: &Output) -> Outcome {
    if let Some(letters) = &puzzle.check {
        let end = level.play(letters)?;
        return shared::puzzle::print_check(out, level.is_solved(end), &level.picture(end));
    }
    let gave_up = |_| {
        format!(
            "gave up on a level: the limit is {} positions",
            game::MAX_POSITIONS
        )
    };
    if puzzle.wants_solution() {
        if let Some(solution) = level.solve().map_err(gave_up)? {
            return puzzle
                .print_solution(out, solution.moves().len(), &solution, || solution.draw());
        }
    } else if let Some(moves) = level.min_moves().map_err(gave_up)? {
        return Ok(writeln!(out, "{moves}")?);
    }
    Ok(writeln!(out, "Impossible")?)
}
